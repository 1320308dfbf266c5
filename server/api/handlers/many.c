#include "api/handlers/many.h"

#include "api/decode/generated.h"
#include "api/decode/question/notation.h"
#include "api/decode/text/levels.h"
#include "api/handlers/entries.h"

typedef struct {
    entry_list entries;
    field_values shared;
    field_set allowed;
    responder *respond;

    const char *counted; /* the text has so many lines and columns up to here */
    size_t line, column;
} many_puzzles;

static bool answer_one(api_call *call, question *asked, responder *respond)
{
    bool done = read_question(call, asked) && respond(call, asked);
    question_clear(call, asked);
    if (call->report->medium == MEDIUM_JSON)
        put_text(call->out, "}");
    return done;
}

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

/* More text may add to the last level. An array that spans lines cannot be cut at all, nor can a
 * text whose titles were decided by the whole of it. */
static size_t lines_before_last(span text, const level_text *levels, size_t count)
{
    span rest = trimmed(text), first = take_line(&rest);
    ptrdiff_t open = 0;
    for (const char *at = first.start; at < first.end; at++)
        open += (*at == '[') - (*at == ']');
    size_t line = 0, last = 0, column = 0;
    if (count < 2 || open != 0 || levels[0].titled_by_file)
        return 0;
    locate(text.start, levels[count - 2].text.end, &line, &column);
    locate(levels[count - 2].text.end, levels[count - 1].text.start, &last, &column);
    return last > 1 ? line : 0;
}

static bool answer_texts(many_puzzles *many, api_call *call, output *found, bool is_body)
{
    const level_text *levels = (const level_text *)found->bytes;
    size_t count = found->size / sizeof *levels;
    if (call->in->local && call->in->local->whole_lines) {
        *call->in->local->whole_lines = lines_before_last(call->text, levels, count);
        return true;
    }
    if (!unpack_levels(call, found))
        return false;
    levels = (const level_text *)found->bytes;
    count = found->size / sizeof *levels;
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

/* The puzzles are the body, or else the start board's field. The other fields apply to each. */
static bool answer_many(api_call *call, question *asked, field_set allowed, responder *respond)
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
    board_draft draft;
    output levels = {.ctx = call->ctx};
    field_id cols = call->family->cols.field;
    const cJSON *width = asked->fields.node[cols];
    bool lists_names = width && json_is(width, cJSON_Array);
    many.counted = text.start;
    bool done = read_notation(call, asked, &draft) &&
                read_count(call, GIVEN(&asked->fields, ROWS), 1, &draft.rows) &&
                (lists_names || read_count(call, width, AT(field_names[cols]), 1, &draft.cols));
    draft.cols = lists_names ? json_length(width) : draft.cols;
    done = done && find_levels(call, text, &draft, &levels) &&
           answer_texts(&many, call, &levels, is_body);
    output_clear(&levels);
    return done;
}

bool read_delivery(api_call *call, const field_values *fields, bool many)
{
    static const char *const medium_names[] = {"json", "text", "svg", NULL};
    unsigned medium = call->in->local ? call->in->local->medium : MEDIUM_JSON;
    bool progress = false;
    if (!read_choice(call, GIVEN(fields, OUTPUT), medium_names, &medium) ||
        !read_flag(call, GIVEN(fields, PROGRESS), &progress))
        return false;
    if (many && medium == MEDIUM_SVG)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("output"),
                      "a picture shows one puzzle, not \"many\"");
    if (many && fields->node[FIELD_PART])
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("part"),
                      "a part is a share of one puzzle's proof; to spread \"many\" puzzles, "
                      "split their list");
    if (progress && (many || medium != MEDIUM_JSON) && !call->in->local)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("progress"),
                      "it is for one puzzle, answered in JSON");
    call->report->medium = medium;
    if (progress && call->in->progress)
        call->ctx->progress = call->in->progress;
    return true;
}

bool answer_question(api_call *call, field_set others, responder *respond)
{
    field_set allowed = question_fields(call) | others;
    question asked = {0};
    bool many = false;
    if (!read_fields(call, allowed | (call->entry ? 0 : ONLY(MANY) | ONLY(OUTPUT)),
                     &asked.fields) ||
        !read_flag(call, GIVEN(&asked.fields, MANY), &many))
        return false;
    many |= asked.fields.is_pack;
    if (!call->entry && !read_delivery(call, &asked.fields, many))
        return false;
    return many ? answer_many(call, &asked, allowed & ~ONLY(PROGRESS), respond)
                : answer_one(call, &asked, respond);
}
