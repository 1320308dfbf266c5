/* A file of many puzzles is cut into pieces as it is read. Each thread takes the next piece,
 * answers it, and waits for its turn to print, so memory does not grow with the file. */
#include "cli/file.h"

#include "cli/cut.h"
#include "cli/piece.h"
#include "cli/signals.h"
#include "monitor/log.h"
#include "os/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WINDOW (64 * KIB)
#define PAUSE_MS 100
#define BRIEF_PAUSE_MS 1

typedef struct {
    const errand *errand;
    const char *name;
    int file;
    bool may_be_empty;
    const char *blanks; /* if not NULL, input of only these characters is empty too */

    pthread_mutex_t reading;
    char *held; /* read, and in no piece yet */
    size_t size, lines_taken, pieces_taken;
    bool at_end;
    bool awaited; /* all that is held should be answered now */

    pthread_mutex_t printing;
    pthread_cond_t turn;
    size_t pieces_printed;
    bool list_is_open, has_answers;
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

static bool has_input(const reader *r, int patience_ms)
{
    return poll(&(struct pollfd){r->file, .events = POLLIN}, 1, patience_ms) > 0;
}

/* The writer may be waiting for this level's answer before it writes another. */
static bool answer_is_awaited(const reader *r)
{
    return r->errand->many && r->size > 0 && !has_input(r, BRIEF_PAUSE_MS) &&
           is_whole_json_level(r->errand, (span){r->held, r->held + r->size});
}

/* It stops short if the writer pauses. A signal may reach another thread, so no wait is long. */
static bool read_up_to(reader *r, size_t size)
{
    char *larger = r->size > r->errand->limits.max_body ? NULL : realloc(r->held, size + 1);
    if (!larger)
        return complain("%s is too large for the memory here", r->name) || stop(r, EXIT_PAST_LIMIT);
    r->held = larger;
    for (size_t before = r->size; r->size < size && !r->at_end;) {
        r->held[r->size] = '\0';
        r->awaited = answer_is_awaited(r);
        bool ready = !r->awaited && has_input(r, PAUSE_MS);
        if (is_interrupted())
            return stop(r, 0);
        if (r->awaited || (!ready && r->size > before))
            break;
        if (!ready)
            continue;
        ssize_t got = read(r->file, r->held + r->size, size - r->size);
        if (got < 0)
            return complain("cannot read %s: %s", r->name, strerror(errno)) ||
                   stop(r, EXIT_BAD_INPUT);
        r->size += (size_t)got;
        r->at_end = got == 0;
    }
    r->held[r->size] = '\0';
    if (r->at_end && r->blanks && strspn(r->held, r->blanks) == r->size)
        r->size = 0;
    if (r->size > 0 || r->pieces_taken > 0)
        return true;
    if (!r->may_be_empty)
        return complain("%s is empty; give it a puzzle", r->name) || stop(r, EXIT_BAD_INPUT);
    r->name = NO_FILE_NAME;
    return true;
}

/* How many of the held bytes make a piece. If the request is refused, all are taken, to be refused
 * again in their turn. */
static size_t find_cut(reader *r)
{
    if (r->at_end || r->awaited)
        return r->size;
    size_t cut = r->errand->many ? cut_before_last_level(r->errand, r->held, r->size) : 0;
    r->at_end = cut == CUT_REFUSED;
    return r->at_end ? r->size : cut;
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
        cut = find_cut(r);
    } while (cut == 0 && !r->at_end);
    if (r->pieces_taken > 0 && span_size(trimmed((span){r->held, r->held + cut})) == 0)
        return false;
    char *text = malloc(cut + 1);
    if (!text)
        return complain("%s is too large for the memory here", r->name) || stop(r, EXIT_PAST_LIMIT);
    *(char *)mempcpy(text, r->held, cut) = '\0'; /* count_line_ends looks one ahead */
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

/* The entries of all pieces make one list. */
static void print_entries(reader *r, const output *entries)
{
    bool in_json = r->errand->lists_in_json;
    if (in_json && !r->list_is_open)
        fputs("{\"results\":[", stdout);
    r->list_is_open = in_json;
    if (entries->size == 0)
        return;
    if (r->has_answers)
        putchar(in_json ? ',' : '\n');
    fwrite(entries->bytes, 1, entries->size, stdout);
    if (!in_json)
        putchar('\n');
    r->has_answers = true;
}

static void print_piece(reader *r, const piece *p)
{
    if (p->answered && !p->alone)
        print_entries(r, p->entries);
    else if (p->reply_size > 0 && (p->answered || (r->errand->as_json && r->pieces_printed == 0)))
        fwrite(p->reply, 1, p->reply_size, stdout);
    r->stopped |= fflush(stdout) != 0 || !p->answered;
    if (p->complaints.size > 0)
        fwrite(p->complaints.bytes, 1, p->complaints.size, stderr);
    r->status = p->status > r->status ? p->status : r->status;
}

static void *answer_pieces(void *self)
{
    reader *r = self;
    output entries = {.ctx =
                          &(lo_context){0}}; /* kept, since fresh pages for each piece are slow */
    for (;;) {
        piece p;
        pthread_mutex_lock(&r->reading);
        size_t place = r->pieces_taken;
        bool failed = !take_piece(r, &p);
        pthread_mutex_unlock(&r->reading);
        if (failed)
            break;
        entries.size = 0;
        p.entries = &entries;
        piece_answer(&p);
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
    output_clear(&entries);
    return NULL;
}

static int answer_all_pieces(reader *r)
{
    const errand *e = r->errand;
    pthread_t helpers[LO_MAX_THREADS];
    size_t count = 0;
    while (e->many && count + 1 < lesser(e->limits.workers, LO_MAX_THREADS) &&
           thread_start(&helpers[count], answer_pieces, r))
        count++;
    answer_pieces(r);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    if (r->list_is_open)
        puts("]}");
    free(r->held);
    return r->status;
}

#define READER(e, path, descriptor)                                                                \
    {                                                                                              \
        (e), name_of_file(path), (descriptor), .reading = PTHREAD_MUTEX_INITIALIZER,               \
                                               .printing = PTHREAD_MUTEX_INITIALIZER,              \
                                               .turn = PTHREAD_COND_INITIALIZER                    \
    }

int answer_fields(const errand *e)
{
    reader r = READER(e, NO_FILE_NAME, -1);
    r.at_end = r.may_be_empty = true;
    return answer_all_pieces(&r);
}

int open_input(const char *path)
{
    int file = is_standard_input(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        complain("cannot open %s: %s; a field is written name=value", path, strerror(errno));
    return file;
}

int answer_file(const errand *e, const char *path)
{
    int file = open_input(path);
    if (file < 0)
        return EXIT_BAD_INPUT;
    reader r = READER(e, path, file);
    int status = answer_all_pieces(&r);
    if (!is_standard_input(path))
        close(file);
    return status;
}

/* Standard input may be closed, or open only for writing, as nohup leaves it. */
int answer_input_if_any(const errand *e, bool spaces_may_be_cells)
{
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    reader r = READER(e, "-", STDIN_FILENO);
    r.may_be_empty = true;
    r.blanks = spaces_may_be_cells ? "\r\n" : " \t\r\n";
    r.at_end = flags < 0 || (flags & O_ACCMODE) == O_WRONLY;
    return answer_all_pieces(&r);
}
