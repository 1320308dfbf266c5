/* The command line's words become a request, and say which input goes with it. */
#include "api/router.h"
#include "cli/commands.h"
#include "cli/field.h"
#include "cli/file.h"
#include "cli/merge.h"
#include "cli/piece.h"
#include "cli/route_help.h"
#include "cli/signals.h"
#include "cli/words.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define GIVES_LIGHTS (ONLY(GRID) | ONLY(STATE) | ONLY(LIT) | ONLY(SCRAMBLE))
#define GIVES_SHAPE                                                                                \
    (ONLY(ROWS) | ONLY(N) | ONLY(LIGHTS) | ONLY(EDGES) | ONLY(BUTTONS) | ONLY(MATRIX) |            \
     ONLY(OBSERVED) | ONLY(SHAPE) | ONLY(TILES))

static bool has_any(char **fields, field_set wanted)
{
    for (; *fields; fields++)
        if (field_of(*fields) != NO_FIELD && wanted >> field_of(*fields) & 1)
            return true;
    return false;
}

static bool depends_on_lights(const char *route)
{
    const char *question = strrchr(route, '/') + 1;
    return strcmp(question, "solve") == 0 || strcmp(question, "verify") == 0;
}

static int answer_without_files(const errand *e, const sorted_words *words)
{
    if (!route_takes_body(route_of(words->route)) || has_any(words->fields, GIVES_LIGHTS))
        return answer_fields(e);
    bool is_terminal = isatty(STDIN_FILENO);
    if (e->many || !has_any(words->fields, GIVES_SHAPE)) {
        if (is_terminal)
            fputs("Type the puzzle, and then Ctrl-D.\n", stderr);
        return answer_file(e, "-");
    }
    if (is_terminal || !depends_on_lights(words->route))
        return answer_fields(e);
    return answer_input_if_any(e, has_any(words->fields, ONLY(SYMBOLS) | ONLY(HOLE)));
}

static int answer_all(const errand *e, const sorted_words *words)
{
    if (strcmp(words->route, "/v1/merge") == 0)
        return answer_merge(e, words->files);
    catch_interruptions();
    if (!*words->files)
        return answer_without_files(e, words);
    int status = 0;
    for (char **path = words->files; *path && !is_interrupted(); path++) {
        int own = answer_file(e, *path);
        status = own > status ? own : status;
    }
    return status;
}

/* Returns an exit status. */
static int prepare(errand *e, output *query, char **fields)
{
    bool has_limits = ask_for_limits(&e->limits);
    for (; has_limits && *fields; fields++) {
        int status = put_field(query, *fields, e);
        if (status != 0)
            return status;
    }
    put_bytes(query, "", 1);
    e->query = query->bytes;
    return (has_limits && !query->failed) || complain("there is no memory to start with")
               ? 0
               : EXIT_PAST_LIMIT;
}

static int answer(const sorted_words *words)
{
    output query = {.ctx = &(lo_context){0}};
    errand e = {words->route, .as_json = words->as_json, .lists_in_json = words->as_json};
    int status = prepare(&e, &query, words->fields);
    if (status == 0)
        status = answer_all(&e, words);
    output_clear(&query);
    return status;
}

static int help(const char *route)
{
    if (*route)
        return route_help_print(route) ? 0 : EXIT_PAST_LIMIT;
    settings_print_help();
    return 0;
}

int ask(char **words)
{
    signal(SIGPIPE, SIG_DFL);
    sorted_words sorted;
    int status = EXIT_BAD_INPUT;
    if (words_sort(words, &sorted))
        status = sorted.wants_help ? help(sorted.route) : answer(&sorted);
    words_clear(&sorted);
    return status;
}
