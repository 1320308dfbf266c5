#include "referee.h"

#include "../server/pieces.h"
#include "api/decode/question/question.h"
#include "api/family/family.h"

#include <assert.h>
#include <stdlib.h>

/* Counting polls, not time, keeps each run short and repeatable. */
enum { POLLS_OF_SEARCH = 30, POLLS_IN_ALL = 200, MEMORY = 4 << 20, REPLY = 20000 };

char *terminated(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    assert(text);
    return memcpy(text, data, size);
}

static lo_signal count_poll(void *user)
{
    size_t polls = ++*(size_t *)user;
    return polls > POLLS_IN_ALL ? LO_ABANDON : polls > POLLS_OF_SEARCH ? LO_WRAP_UP : LO_CONTINUE;
}

/* The server's own reader says what was asked; the rules say whether the answer is right. */
static void check_route(api_call *call, const char *target, const cJSON *answer)
{
    const char *path = route_label(route_of(target)), *mark = strchr(target, '?');
    call->query = mark ? mark + 1 : "";
    if (strstr(path, "/generate")) {
        call->entry = cJSON_GetObjectItem(answer, "puzzle");
        call->query = "";
    } else if (!strstr(path, "/solve") && !strstr(path, "/verify")) {
        return;
    }
    question asked = {0};
    if (cJSON_HasObjectItem(answer, "results") || cJSON_HasObjectItem(answer, "levels"))
        return;
    call->family = strstr(path, "/grid/")   ? &grid_family
                   : strstr(path, "/ring/") ? &ring_family
                                            : &graph_family;
    field_set others = start_fields(call) | ONLY(MOVES) | ONLY(MAX_SOLUTIONS) | ONLY(PRESSES);
    bool read = read_fields(call,
                            question_fields(call) | others | ONLY(MANY) | ONLY(NEAREST) |
                                ONLY(COUNT_SHORTEST) | ONLY(EXPLAIN) | ONLY(PART),
                            &asked.fields) &&
                read_question(call, &asked) && question_layout(call, &asked);
    assert(read);
    check_answer(&asked.puzzle, &asked.layout, &call->naming, answer);
    question_clear(call, &asked);
}

static void check_batch(api_call *call, const cJSON *answer)
{
    field_values fields;
    bool read = read_fields(call, ONLY(REQUESTS), &fields);
    const cJSON *requests = fields.node[FIELD_REQUESTS];
    read = read && read_array(call, &requests, NOWHERE, "");
    assert(read);
    const cJSON *response = cJSON_GetObjectItem(answer, "responses")->child;
    for (const cJSON *entry = requests->child; entry; entry = entry->next) {
        static const cJSON no_fields = {.type = cJSON_Object};
        const char *path = NULL;
        int status = cJSON_GetObjectItem(response, "status")->valueint;
        assert(status < 500);
        if (status == 200 &&
            read_string(call, cJSON_GetObjectItem(entry, "path"), NOWHERE, &path)) {
            const cJSON *body = cJSON_GetObjectItem(entry, "body");
            call->entry = body ? body : &no_fields;
            check_route(call, path, cJSON_GetObjectItem(response, "body"));
        }
        response = response->next;
    }
    assert(!response);
}

static cJSON *check_json(request in, const reply *out)
{
    lo_context ctx = {0};
    api_call call;
    in.ctx = &ctx;
    output unused = {0};
    reply_report report = {0};
    call_begin(&call, &in, &unused, &report, 0, 0);
    char *text = terminated((const uint8_t *)out->body, out->body_size);
    cJSON *answer = cJSON_Parse(text);
    bool strict = scan_json(&call, (span){text, text + out->body_size}, NULL);
    assert(answer && strict);
    const char *mark = strchr(in.target, '?');
    call.query = mark ? mark + 1 : "";
    if (out->status != 200)
        assert(cJSON_GetObjectItem(answer, "status")->valueint == (int)out->status);
    else if (strcmp(route_label(out->route), "/v1/batch") == 0)
        check_batch(&call, answer);
    else
        check_route(&call, in.target, answer);
    arena_clear(&call.memory);
    free(text);
    return answer;
}

cJSON *referee(request in)
{
    size_t polls = 0;
    lo_context ctx = {.poll = count_poll, .user = &polls, .memory_limit = MEMORY};
    router_init();
    arena_separates_pieces = in.body_size % 2;
    test_limits.max_body = REPLY;
    in.ctx = &ctx;
    reply out = answer(in);
    /* No allocation fails here, so memory_full would be cJSON refusing what the scan passed. */
    assert(out.status < 500 || reply_holds(&out, "\"unavailable\""));
    bool is_json = out.content_type && strstr(out.content_type, "json");
    cJSON *json = is_json ? check_json(in, &out) : NULL;
    lo_free(&ctx, out.block);
    assert(ctx.memory_used == 0);
    return json;
}
