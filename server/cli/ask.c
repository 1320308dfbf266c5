/* The command line's words become a route and a query string. */
#include "api/router.h"
#include "cli/commands.h"
#include "cli/file.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define NO_CEILING_MS (UINT64_C(100) * 365 * 86400000)

static atomic_bool interrupted; /* a signal handler can reach nothing else */

static void note_interrupt(int number)
{
    (void)number;
    interrupted = true;
}

static bool is_field(const char *word)
{
    size_t name = strspn(word, "abcdefghijklmnopqrstuvwxyz_");
    return name > 0 && word[name] == '=';
}

static bool is_file(const char *word)
{
    return !is_field(word) && (word[0] != '-' || !word[1]);
}

static bool gives_puzzle(const char *field, bool many)
{
    static const char *const names[] = {
        "grid=", "state=", "rows=", "n=", "lights=", "edges=", "buttons=", "shape=", "tiles="};
    for (size_t i = 0; i < (many ? 2 : sizeof names / sizeof *names); i++)
        if (starts_with(span_of(field), names[i]))
            return true;
    return false;
}

static void put_field(output *target, const char *field)
{
    const char *value = strchr(field, '=') + 1;
    put_bytes(target, field, (size_t)(value - field));
    for (; *value; value++)
        put_format(target, "%%%02X", (uint8_t)*value);
    put_text(target, "&");
}

/* Returns the words after the route's, or NULL. */
static char **put_route(output *target, char **words)
{
    put_text(target, "/v1");
    for (size_t i = 0; i < 2 && words[i] && !strchr(words[i], '?'); i++) {
        put_format(target, "/%.20s", words[i]);
        put_bytes(target, "", 1);
        if (!target->failed && route_is_question(route_of(target->bytes))) {
            target->bytes[target->size - 1] = '?';
            return words + i + 1;
        }
        target->size -= !target->failed;
    }
    return NULL;
}

static int answer_files(errand *e, char **words)
{
    bool has_files = false, has_puzzle = false, takes_body = route_takes_body(route_of(e->target));
    for (char **word = words; *word; word++) {
        has_files |= is_file(*word);
        has_puzzle |= gives_puzzle(*word, e->many);
    }
    e->method = takes_body ? "POST" : "GET";
    if (!has_files && takes_body && !has_puzzle && isatty(STDIN_FILENO))
        fputs("Type the puzzle, and then Ctrl-D.\n", stderr);
    if (!has_files)
        return answer_file(e, takes_body && !has_puzzle ? "-" : NULL);
    int status = 0;
    for (char **word = words; *word; word++) {
        int own = !is_file(*word) ? 0 : interrupted ? EXIT_INTERRUPTED : answer_file(e, *word);
        status = own > status ? own : status;
    }
    return status;
}

static bool read_words(errand *e, output *target, char ***words)
{
    e->as_json = strcmp(**words, "--json") == 0;
    *words = put_route(target, *words + e->as_json);
    if (!*words)
        return complain("there is no such command; try 'lightsout grid solve FILE', or --help");
    for (char **word = *words; *word; word++) {
        e->many |= strcmp(*word, "many=true") == 0;
        if (is_field(*word))
            put_field(target, *word);
        else if (strcmp(*word, "--json") == 0)
            e->as_json = true;
        else if (!is_file(*word))
            return complain("unknown option '%s'; a field is written name=value", *word);
    }
    put_bytes(target, "", 1);
    e->target = target->bytes;
    return !target->failed || complain("there is no memory to start with");
}

int ask(char **words, machine available)
{
    /* The first Ctrl-C ends a search with its best so far, and a second ends the program. */
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND},
              NULL);
    signal(SIGPIPE, SIG_DFL);
    router_init();
    output target = {.ctx = &(lo_context){0}};
    errand e = {.limits = {available.memory / 8, available.memory / 2, NO_CEILING_MS,
                           (unsigned)available.cpus},
                .cache = lo_cache_new(),
                .interrupted = &interrupted};
    int status = read_words(&e, &target, &words) ? answer_files(&e, words) : EXIT_BAD_INPUT;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write all of the answer");
        status = EXIT_PAST_LIMIT;
    }
    output_clear(&target);
    lo_cache_free(e.cache);
    return status;
}
