#include "cli/piece.h"

#include "api/call/problem.h"
#include "bindings/lightsout_call.h"
#include "cli/signals.h"

#include <cJSON.h>
#include <stdio.h>
#include <unistd.h>

static double number_in(const cJSON *object, const char *key, double otherwise)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : otherwise;
}

static const char *string_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}

bool ask_for_limits(service_limits *limits)
{
    char *text = NULL;
    size_t size = 0;
    lightsout_call("info", NULL, 0, &text, &size, NULL, NULL);
    cJSON *info = cJSON_Parse(text);
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(info, "limits");
    *limits = (service_limits){.max_body = (size_t)number_in(given, "max_body", 0),
                               .max_memory = (size_t)number_in(given, "max_memory", 0),
                               .workers = (unsigned)number_in(given, "workers", 0)};
    cJSON_Delete(info);
    lightsout_free(text);
    return limits->workers > 0;
}

static void draw_progress(piece *p, const char *text)
{
    cJSON *news = cJSON_Parse(text);
    double presses = number_in(news, "press_count", 0);
    lo_progress now = {(uint64_t)presses, (uint64_t)number_in(news, "lower_bound", 0),
                       number_in(news, "fraction", -1), (uint64_t)number_in(news, "cost", presses)};
    bar_draw(&p->bar, &now, number_in(news, "elapsed_ms", 0) / 1000);
    cJSON_Delete(news);
}

/* With no memory to read the document, the problem is the lack of memory. */
static problem problem_in(const cJSON *document)
{
    problem what = {PROBLEM_MEMORY_FULL, .line = (size_t)number_in(document, "line", 0),
                    .column = (size_t)number_in(document, "column", 0),
                    .has_limit = cJSON_HasObjectItem(document, "limit"),
                    .limit = (uint64_t)number_in(document, "limit", 0)};
    snprintf(what.detail, sizeof what.detail, "%s", string_in(document, "detail"));
    snprintf(what.pointer, sizeof what.pointer, "%s", string_in(document, "pointer"));
    return what;
}

/* A problem in a field whose value came from a file is in that file. */
static const char *file_of_problem(const piece *p, const problem *what)
{
    const char *key = what->pointer + (what->pointer[0] == '/');
    span field = {key, key + strcspn(key, "/")};
    for (unsigned id = 0; id < NO_FIELD; id++)
        if (p->errand->field_files[id] && spans_equal(field, span_of(field_names[id])))
            return p->errand->field_files[id];
    return p->file;
}

static void raise_status(piece *p, int status)
{
    p->status = status > p->status ? status : p->status;
}

static void note_problem(piece *p, const char *text)
{
    cJSON *document = cJSON_Parse(text);
    problem what = problem_in(document);
    const char *file = file_of_problem(p, &what);
    for (size_t i = 0, line = what.line; i < p->source_count && p->sources[i].lines_before < line;
         i++) {
        file = p->sources[i].name;
        what.line = line - p->sources[i].lines_before;
    }
    put_plain(&p->complaints, span_of(file), false);
    put_text(&p->complaints, what.line ? ":" : ": ");
    if (strcmp(string_in(document, "code"), "unavailable") == 0 && is_interrupted())
        put_text(&p->complaints, "Interrupted before there was an answer.");
    else
        problem_tell(&p->complaints, &what);
    put_text(&p->complaints, "\n");
    raise_status(p, number_in(document, "status", 503) < 413 ? EXIT_BAD_INPUT : EXIT_PAST_LIMIT);
    cJSON_Delete(document);
}

static int hear(void *self, int event, const char *text, size_t size)
{
    piece *p = self;
    if (event == LIGHTSOUT_ENTRY && !p->alone) {
        if (p->entries->size > 0)
            put_text(p->entries, p->errand->lists_in_json ? "," : "\n\n");
        put_bytes(p->entries, text, size);
    } else if (event == LIGHTSOUT_PROBLEM) {
        note_problem(p, text);
    } else if (event == LIGHTSOUT_UNSOLVED) {
        raise_status(p, EXIT_UNSOLVED);
    } else if (event == LIGHTSOUT_PROGRESS && p->alone && isatty(STDERR_FILENO)) {
        draw_progress(p, text);
    }
    return is_interrupted() ? LIGHTSOUT_WRAP_UP : LIGHTSOUT_CONTINUE;
}

static void put_route(output *route, const piece *p)
{
    put_text(route, p->errand->path + strlen("/v1/"));
    put_text(route, p->errand->as_json ? "" : ";text");
    if (!p->alone)
        put_number(route, ";piece=", p->lines_before);
    put_text(route, "?");
    put_bytes(route, p->errand->query, strlen(p->errand->query) + 1);
}

void piece_answer(piece *p)
{
    output route = p->complaints = (output){.ctx = &p->memory};
    put_route(&route, p);
    p->answered = !route.failed && lightsout_call(route.bytes, p->text.start, span_size(p->text),
                                                  &p->reply, &p->reply_size, hear, p) == 200;
    output_clear(&route);
    bar_erase(&p->bar);
    if (p->answered && !p->alone && p->entries->failed) {
        p->answered = false;
        p->reply_size = 0;
    }
    if (!p->answered)
        note_problem(p, p->reply_size > 0 ? p->reply : NULL);
}

void piece_clear(piece *p)
{
    output_clear(&p->complaints);
    lightsout_free(p->reply);
}
