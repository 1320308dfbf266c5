/* A file of many puzzles is cut into pieces as it is read. Each thread takes the next piece,
 * answers it, and waits for its turn to print, so memory does not grow with the file. */
#include "cli/file.h"

#include "monitor/log.h"
#include "os/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WINDOW (64 * KIB)
#define TAIL (2 * KIB)
#define PAUSE_MS 100
#define OPENING "{\"results\":["
#define CLOSING "]}\n"

typedef struct {
    const errand *errand;
    const char *name;
    int file;

    pthread_mutex_t reading;
    char *held; /* read, and in no piece yet */
    size_t size, lines_taken, pieces_taken;
    bool at_end;

    pthread_mutex_t printing;
    pthread_cond_t turn;
    size_t pieces_printed;
    bool list_is_open;
    int status;
    atomic_bool stopped;
} reader;

static bool stop(reader *r, int status)
{
    pthread_mutex_lock(&r->printing);
    r->status = status > r->status ? status : r->status;
    pthread_mutex_unlock(&r->printing);
    r->stopped = true;
    return false;
}

/* It stops short if the writer pauses. Ctrl-C may reach another thread, so no wait here is long. */
static bool read_up_to(reader *r, size_t size)
{
    char *larger = r->size > r->errand->limits.max_body ? NULL : realloc(r->held, size + 1);
    if (!larger)
        return complain("%s is too large for the memory here", r->name) || stop(r, EXIT_PAST_LIMIT);
    r->held = larger;
    for (size_t before = r->size; r->size < size && !r->at_end;) {
        bool ready = poll(&(struct pollfd){r->file, .events = POLLIN}, 1, PAUSE_MS) > 0;
        if (*r->errand->interrupted)
            return stop(r, EXIT_INTERRUPTED);
        if (!ready && r->size > before)
            break;
        if (!ready)
            continue;
        ssize_t got = read(r->file, r->held + r->size, size - r->size);
        if (got < 0)
            return complain("cannot read %s: %s", r->name, strerror(errno)) ||
                   stop(r, EXIT_BAD_INPUT);
        r->size += (size_t)got;
        r->at_end = got == 0;
        if (r->size == 0 && r->pieces_taken == 0)
            return complain("%s is empty; give it a puzzle", r->name) || stop(r, EXIT_BAD_INPUT);
    }
    return true;
}

/* The API's own reader says which lines hold whole puzzles. If it refuses the request, all is
 * taken, to be refused again in its turn. UTF-16 is never cut, since its line ends are not bytes.
 */
static size_t cut_from(reader *r, char *start, char *end)
{
    size_t lines = 0;
    piece trial = {r->errand, r->name, .text = {start, end}};
    *end = '\0';
    piece_answer(&trial, &lines);
    *end = '\n';
    r->at_end = trial.out.status != 200;
    piece_clear(&trial);
    span rest = {start, end + 1};
    for (size_t i = 0; i < lines; i++)
        take_line(&rest);
    return lines > 0 ? (size_t)(rest.start - r->held) : 0;
}

/* Where no bracket, quote or fence can be open, the last lines are enough to go by. */
static size_t find_cut(reader *r)
{
    char *end = memrchr(r->held, '\n', r->size);
    if (!r->errand->many || !end || (uint8_t)*r->held >= 0xFE)
        return 0;
    r->held[r->size] = '\0';
    char *tail = (size_t)(end - r->held) > TAIL && !strpbrk(r->held, "[{(\"`")
                     ? memmem(end - TAIL, TAIL, "\n\n", 2)
                     : NULL;
    size_t cut = tail && tail + 2 < end ? cut_from(r, tail + 2, end) : 0;
    return cut > 0 || r->at_end ? cut : cut_from(r, r->held, end);
}

static size_t count_line_ends(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += (size_t)(text[i] == '\n') + (size_t)((text[i] == '\r') & (text[i + 1] != '\n'));
    return count;
}

/* The caller frees the piece's text. */
static bool take_piece(reader *r, piece *p)
{
    size_t cut = 0;
    if (r->stopped || (r->at_end && r->pieces_taken > 0))
        return false;
    do {
        if (!read_up_to(r, 2 * r->size + WINDOW))
            return false;
        cut = r->at_end ? 0 : find_cut(r);
    } while (cut == 0 && !r->at_end);
    cut = r->at_end ? r->size : cut;
    char *text = malloc(cut + 1);
    if (!text)
        return complain("%s is too large for the memory here", r->name) || stop(r, EXIT_PAST_LIMIT);
    *(char *)mempcpy(text, r->held, cut) = '\0';
    memmove(r->held, r->held + cut, r->size -= cut);
    *p = (piece){r->errand,
                 r->name,
                 {text, text + cut},
                 r->lines_taken,
                 .alone = r->at_end && r->pieces_taken == 0};
    r->lines_taken += count_line_ends(text, cut);
    r->pieces_taken++;
    return true;
}

/* The pieces' lists of results are joined into one. */
static void print_piece(reader *r, const piece *p)
{
    span body = {p->out.body, p->out.body + p->out.body_size};
    bool answered = p->out.status == 200;
    if (answered && !p->alone && starts_with(body, OPENING)) {
        fputs(r->list_is_open ? "," : OPENING, stdout);
        body = (span){body.start + strlen(OPENING), body.end - strlen(CLOSING)};
        r->list_is_open = true;
    } else if (answered && r->pieces_printed > 0) {
        putchar('\n');
    }
    if (answered || (r->errand->as_json && r->pieces_printed == 0))
        fwrite(body.start, 1, span_size(body), stdout);
    r->stopped |= fflush(stdout) != 0 || !answered;
    if (p->complaints.size > 0)
        fwrite(p->complaints.bytes, 1, p->complaints.size, stderr);
    r->status = p->status > r->status ? p->status : r->status;
}

static void *answer_pieces(void *self)
{
    reader *r = self;
    for (;;) {
        piece p;
        pthread_mutex_lock(&r->reading);
        size_t place = r->pieces_taken;
        bool failed = !take_piece(r, &p);
        pthread_mutex_unlock(&r->reading);
        if (failed)
            return NULL;
        piece_answer(&p, NULL);
        pthread_mutex_lock(&r->printing);
        while (r->pieces_printed < place)
            pthread_cond_wait(&r->turn, &r->printing);
        print_piece(r, &p);
        r->pieces_printed++;
        pthread_cond_broadcast(&r->turn);
        pthread_mutex_unlock(&r->printing);
        free((char *)p.text.start);
        piece_clear(&p);
    }
}

int answer_file(const errand *e, const char *path)
{
    bool is_named = path && strcmp(path, "-") != 0;
    reader r = {e,
                is_named ? path
                : path   ? "<stdin>"
                         : "lightsout",
                is_named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO,
                .reading = PTHREAD_MUTEX_INITIALIZER,
                .at_end = !path,
                .printing = PTHREAD_MUTEX_INITIALIZER,
                .turn = PTHREAD_COND_INITIALIZER};
    if (r.file < 0) {
        complain("cannot open %s: %s; a field is written name=value", path, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    pthread_t helpers[LO_MAX_THREADS];
    size_t count = 0;
    while (e->many && count + 1 < lesser(e->limits.workers, LO_MAX_THREADS) &&
           thread_start(&helpers[count], answer_pieces, &r))
        count++;
    answer_pieces(&r);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    if (r.list_is_open)
        fputs(CLOSING, stdout);
    free(r.held);
    if (is_named)
        close(r.file);
    return r.status;
}
