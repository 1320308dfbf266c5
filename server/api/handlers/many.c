#include "api/handlers/many.h"

#include "api/decode/generated.h"
#include "api/decode/question/level_list.h"
#include "api/handlers/entries.h"

typedef struct {
    entry_list entries;
    field_values shared;
    field_set allowed;
    responder *respond;

    const char *counted; /* the text has so many lines and columns up to here */
    size_t line, column;
} many_puzzles;

static bool run_puzzle(many_puzzles *many, api_call *entry)
{
    question asked = {0};
    bool read = read_fields(entry, many->allowed | ONLY(ID), &asked.fields);
    problem refusal = entry->problem;
    if (!entry_keep_id(&many->entries, entry, asked.fields.node[FIELD_ID]))
        return false;
    if (!read)
        entry->problem = refusal;
    return read && answer_one(entry, &asked, many->respond);
}

static void begin_puzzle(many_puzzles *many, api_call *entry, span title)
{
    const api_call *whole = many->entries.whole;
    if (whole->report->medium != MEDIUM_JSON) {
        put_plain(whole->out, title, false);
        put_text(whole->out, span_size(title) ? "\n" : "");
    } else if (span_size(title)) {
        put_text(whole->out, "{\"title\":");
        put_span(whole->out, title);
        put_text(whole->out, ",");
    } else {
        put_text(whole->out, "{\"title\":null,");
    }
    entry_begin(&many->entries, entry);
    entry->family = whole->family;
    entry->shared = &many->shared;
}

/* Lines are counted on from the last problem, so that many problems take one pass in all. A problem
 * that has no line of its own gets the puzzle's first. */
static void place_problem(many_puzzles *many, problem *what, const char *start)
{
    size_t line = 0, column = 0;
    locate(many->counted, start, &line, &column);
    many->column = line > 1 ? column : many->column + column - 1;
    many->line += line - 1;
    many->counted = start;
    what->column = what->line > 1 ? what->column : many->column + what->column - (what->line > 0);
    what->line = many->line + what->line - (what->line > 0);
}

/* A puzzle from a body is read as a body of its own, which needs a NUL after it. */
static bool copy_text(api_call *entry, span text)
{
    char *copy = arena_alloc(&entry->memory, span_size(text) + 1);
    if (!allocated(entry, copy))
        return false;
    *(char *)mempcpy(copy, text.start, span_size(text)) = '\0';
    entry->text = (span){copy, copy + span_size(text)};
    return true;
}

static bool answer_texts(many_puzzles *many, api_call *call, output *found, bool is_body)
{
    if (!unpack_levels(call, found))
        return false;
    const level_text *levels = (const level_text *)found->bytes;
    size_t count = found->size / sizeof *levels;
    /* A list's brackets part its states, so it needs no line ends. */
    if (call->family->flat && count > 0)
        many->shared.unended &= spans_equal(trimmed(levels[0].text), trimmed(call->text));
    bool done = entries_open(&many->entries, call, count, AT("many"), "{\"results\":[");
    for (size_t i = 0; done && i < count; i++) {
        api_call entry;
        begin_puzzle(many, &entry, levels[i].title);
        many->shared.typed = is_body ? (span){0} : levels[i].text;
        bool handled = check_title(&entry, &levels[i]) &&
                       (!is_body || copy_text(&entry, levels[i].text)) && run_puzzle(many, &entry);
        if (!handled)
            place_problem(many, &entry.problem, levels[i].text.start);
        done = entry_end(&many->entries, &entry, handled);
    }
    return entries_close(&many->entries, done);
}

static bool answer_nodes(many_puzzles *many, api_call *call, const cJSON *array)
{
    bool done =
        entries_open(&many->entries, call, json_length(array), AT("many"), "{\"results\":[");
    for (const cJSON *node = array->child; done && node; node = node->next) {
        api_call entry;
        begin_puzzle(many, &entry, (span){0});
        entry.entry = node;
        done = entry_end(&many->entries, &entry, run_puzzle(many, &entry));
    }
    return entries_close(&many->entries, done);
}

bool answer_many(api_call *call, question *asked, field_set allowed, responder *respond)
{
    field_id start = call->family->start_field;
    const cJSON *node = asked->fields.node[start];
    span text = asked->fields.typed;
    bool is_body = text.start;
    many_puzzles many = {
        .shared = asked->fields, .allowed = allowed, .respond = respond, .line = 1, .column = 1};
    many.line += call->in->local ? call->in->local->lines_before : 0;
    many.shared.node[start] = NULL;
    many.shared.unended &= is_body;
    if (is_body == (node != NULL))
        return REFUSE(call, is_body ? PROBLEM_DUPLICATE_FIELD : PROBLEM_MISSING_FIELD,
                      AT(field_names[start]),
                      "with \"many\", give the puzzles once: as the body, or in this field");
    if (node && !json_text(call, node, &text))
        return read_array(call, &node, AT(field_names[start]), "puzzles") &&
               answer_nodes(&many, call, node);
    output levels = {.ctx = call->ctx};
    many.counted = text.start;
    bool done =
        read_levels(call, asked, (level_source){text, .has_before = many.line > 1}, &levels) &&
        answer_texts(&many, call, &levels, is_body);
    output_clear(&levels);
    return done;
}
