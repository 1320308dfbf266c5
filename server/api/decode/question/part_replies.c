#include "api/decode/question/part_replies.h"

#include "api/decode/question/attempt.h"
#include "api/decode/question/part.h"
#include "api/decode/question/question.h"

#include <stdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    api_call *whole;
    const api_family *const *families;
    field_set options;
    question *asked;
    part_replies *replies;
    const cJSON *first_request;
    reply_place here;
    const char *member; /* of the reply in hand, in which a problem lies */
} gathering;

bool blame_reply(api_call *call, reply_place where, const char *member)
{
    problem *what = &call->problem;
    const problem inner = *what;
    if (!inner.detail[0])
        return false; /* the server's time or memory ran out */
    snprintf(what->pointer, sizeof what->pointer, "/%zu%.20s%.150s", where.position, member,
             inner.pointer);
    snprintf(what->detail, sizeof what->detail, "Reply %zu: %.360s", where.position + 1,
             inner.detail);
    record_position(call, call->text.start, where.start);
    return false;
}

static const cJSON *member_of(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* The node and place of a member, as two arguments of a reader in json.h. */
#define MEMBER(object, key) member_of(object, key), AT(#object "/" key)

static bool check_is_part(api_call *call, const cJSON *tree)
{
    static const char *const needed[] = {"index",  "count",         "done",   "release",
                                         "family", "time_limit_ms", "request"};
    const cJSON *part = member_of(tree, "part");
    const char *detail = cJSON_GetStringValue(member_of(tree, "detail"));
    char path[sizeof call->problem.pointer];
    if (!part && detail)
        return REFUSE_VALUE(call, NOWHERE,
                            "this is an error, not an answer; remove it, or run that part again. "
                            "It says: %.200s",
                            detail);
    if (!cJSON_IsObject(part))
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("part"),
                      "this is not the reply of a part; ask solve for each with a field such as "
                      "part=3/16");
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (!member_of(part, needed[i]))
            return REFUSE(call, PROBLEM_MISSING_FIELD, place_of_key(path, "part", needed[i]),
                          "it is missing; give each reply as solve wrote it");
    return true;
}

static bool check_release(api_call *call, const cJSON *part)
{
    const char *release = LO_VERSION;
    return read_string(call, MEMBER(part, "release"), &release) &&
           (strcmp(release, LO_VERSION) == 0 ||
            REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("part/release"),
                   "this part is from %.20s, but this is " LO_VERSION "; releases share out a "
                   "proof differently, so run and merge all parts with one",
                   release));
}

static bool read_family(const gathering *g, api_call *call, const cJSON *part)
{
    const char *name = "";
    if (!read_string(call, MEMBER(part, "family"), &name))
        return false;
    for (const api_family *const *family = g->families; *family; family++)
        if (strcmp(name, (*family)->name) == 0) {
            call->family = *family;
            return true;
        }
    return REFUSE_VALUE(call, AT("part/family"), "there is no such family");
}

static bool read_first_request(gathering *g, api_call *call, const cJSON *body, size_t count)
{
    part_replies *replies = g->replies;
    replies->first = g->here;
    replies->parts = lo_alloc_zeroed(call->ctx, count, sizeof *replies->parts);
    replies->places = lo_alloc_zeroed(call->ctx, count, sizeof *replies->places);
    if (!allocated(call, replies->parts) || !allocated(call, replies->places))
        return false;
    replies->count = count;
    g->first_request = body;
    g->member = "/part/request";
    field_set allowed = question_fields(call) | start_fields(call) | g->options;
    return read_members(call, body, NULL, allowed, &g->asked->fields) &&
           read_question(call, g->asked) && question_layout(call, g->asked);
}

/* The key of a member that the other object lacks, or has otherwise; or NULL. One of the two has
 * been read as fields, so the search is short. */
static const char *find_difference(const cJSON *object, const cJSON *other)
{
    for (const cJSON *member = object->child; member; member = member->next)
        if (!json_equal(member, member_of(other, member->string)))
            return member->string;
    return NULL;
}

static bool check_same_request(const gathering *g, api_call *call, const cJSON *body, size_t count)
{
    char path[sizeof call->problem.pointer];
    const char *key = find_difference(g->first_request, body);
    if (!key && cJSON_IsObject(body))
        key = find_difference(body, g->first_request);
    if (key || call->family != g->whole->family)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS,
                      call->family != g->whole->family ? AT("part/family")
                                                       : place_of_key(path, "part/request", key),
                      "this differs from the first reply's; merge only the parts of one request");
    return count == g->replies->count ||
           REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("part/count"),
                  "this is one of %zu parts, but the first reply is one of %zu; merge only the "
                  "parts of one run",
                  count, g->replies->count);
}

/* The price only chooses between two replies of one part: the core works out its own. */
static bool read_answer(const gathering *g, api_call *call, const cJSON *tree, lo_solution *answer)
{
    const cJSON *part = member_of(tree, "part"), *presses = member_of(tree, "presses"),
                *minimality = member_of(tree, "minimality");
    if (!read_flag(call, MEMBER(part, "done"), &answer->part_is_settled))
        return false;
    if (cJSON_IsNull(presses))
        return true;
    if (!presses)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("presses"), "a part's reply needs them");
    const char *price = member_of(tree, "cost") ? "cost" : "press_count";
    return read_count(call, member_of(tree, price), AT(price), 0, &answer->cost) &&
           read_count(call, MEMBER(minimality, "lower_bound"), 0,
                      &answer->minimality.lower_bound) &&
           read_flag(call, MEMBER(part, "ties_open"), &answer->part_ties_open) &&
           read_presses(call, g->asked, presses, &answer->presses);
}

static bool is_better(const lo_solution *a, const lo_solution *b)
{
    if (a->part_is_settled != b->part_is_settled)
        return a->part_is_settled;
    if (a->cost != b->cost)
        return a->cost < b->cost;
    if (a->part_ties_open != b->part_ties_open)
        return b->part_ties_open;
    return a->minimality.lower_bound > b->minimality.lower_bound;
}

static bool keep_answer(const gathering *g, api_call *call, const cJSON *tree, size_t slot)
{
    lo_solution answer = {0}, *kept = &g->replies->parts[slot];
    bool read = read_answer(g, call, tree, &answer);
    if (read && (!g->replies->places[slot].start || is_better(&answer, kept))) {
        lo_board_clear(call->ctx, &kept->presses);
        *kept = answer;
        g->replies->places[slot] = g->here;
    } else {
        lo_board_clear(call->ctx, &answer.presses);
    }
    return read;
}

static const cJSON *take_reply(api_call *call, span *rest)
{
    if (*rest->start != '{') {
        record_problem(call, PROBLEM_INVALID_JSON, NOWHERE,
                       "expected a reply in JSON; run each part with --json, and keep only its "
                       "standard output");
        return NULL;
    }
    const cJSON *tree = json_take(call, rest);
    if (!tree && call->problem.kind == PROBLEM_INVALID_JSON)
        record_problem(call, PROBLEM_INVALID_JSON, NOWHERE,
                       "this is not valid JSON, as when a part is killed while it writes; remove "
                       "it, or run that part again");
    return tree;
}

static bool read_reply(gathering *g, api_call *call, span *rest)
{
    const cJSON *tree = take_reply(call, rest);
    /* With `progress`, such lines come first, and the reply is the body of the last. */
    if (member_of(tree, "progress"))
        return true;
    tree = member_of(tree, "body") ? member_of(tree, "body") : tree;
    const cJSON *part = member_of(tree, "part");
    uint64_t index = 0, count = 0, limit_ms = 0;
    lo_part share;
    if (!tree || !check_is_part(call, tree) || !check_release(call, part) ||
        !read_family(g, call, part) || !read_count(call, MEMBER(part, "index"), 0, &index) ||
        !read_count(call, MEMBER(part, "count"), 0, &count) ||
        !make_part(call, index, count, &share) ||
        !read_count(call, MEMBER(part, "time_limit_ms"), 0, &limit_ms) ||
        !(g->first_request ? check_same_request(g, call, member_of(part, "request"), share.count)
                           : read_first_request(g, call, member_of(part, "request"), share.count)))
        return false;
    g->member = "";
    if (limit_ms > g->replies->time_limit_ms)
        g->replies->time_limit_ms = limit_ms;
    return keep_answer(g, call, tree, share.index - 1);
}

/* Only the first reply's tree is kept. Each later one is read in a call of its own. */
static bool read_later_reply(gathering *g, span *rest)
{
    api_call *whole = g->whole, own;
    call_begin(&own, whole->in, whole->out, whole->report, whole->start_ns,
               whole->ctx->deadline_ns);
    bool read = call_end(&own, read_reply(g, &own, rest));
    if (!read)
        whole->problem = own.problem;
    return read;
}

/* Files that were joined bring their own brackets and byte order marks, so whatever may stand
 * between two replies is passed over, in any order. */
static bool find_reply(span *rest)
{
    for (;;) {
        rest->start += strspn(rest->start, " \t\r\n[],");
        if (!starts_with(*rest, BYTE_ORDER_MARK))
            return span_size(*rest) > 0;
        rest->start += strlen(BYTE_ORDER_MARK);
    }
}

bool read_part_replies(api_call *call, const api_family *const *families, field_set options,
                       question *asked, part_replies *replies)
{
    gathering g = {call, families, options, asked, replies, .member = ""};
    for (span rest = call->text; find_reply(&rest); g.here.position++) {
        g.here.start = rest.start;
        if (!(g.first_request ? read_later_reply(&g, &rest) : read_reply(&g, call, &rest)))
            return blame_reply(call, g.here, g.member);
        if (!may_continue(call))
            return false;
    }
    return g.first_request ||
           REFUSE(call, PROBLEM_MISSING_FIELD, NOWHERE,
                  "there is no reply to merge; give the JSON replies of the parts, in an array or "
                  "one after another");
}

void part_replies_clear(api_call *call, part_replies *replies)
{
    for (size_t i = 0; i < replies->count; i++)
        lo_board_clear(call->ctx, &replies->parts[i].presses);
    lo_free(call->ctx, replies->parts);
    lo_free(call->ctx, replies->places);
}
