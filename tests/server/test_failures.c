/* Each request of requests.txt, with something going wrong at each point in turn. */
#include "../core/support.h"
#include "client.h"
#include "pieces.h"

#include <stdio.h>
#include <string.h>

typedef void trial(request in, const reply *normal);

static void with_each_request(trial *try_it)
{
    FILE *file = fopen("tests/server/requests.txt", "r");
    require(file);
    uint64_t routes_seen = 0;
    for (char line[1000]; fgets(line, sizeof line, file);) {
        lo_context ctx = {0};
        request in = request_from_line(&ctx, line, strlen(line));
        reply normal = answer(in);
        require(normal.route == route_of(in.target) && normal.status != 500);
        if (normal.status == 200 || !normal.block)
            routes_seen |= (uint64_t)1 << normal.route;
        try_it(in, &normal);
        lo_free(&ctx, normal.block);
    }
    fclose(file);
    require(routes_seen == ((uint64_t)1 << route_count()) - 1);
}

static bool is_same(const reply *a, const reply *b)
{
    return a->status == b->status && a->body_size == b->body_size &&
           memcmp(a->body, b->body, a->body_size) == 0;
}

static bool is_problem(const reply *out, unsigned status, const char *code)
{
    static const verdict_tally none = {0};
    return out->status == status && strcmp(out->content_type, "application/problem+json") == 0 &&
           reply_holds(out, code) && reply_holds(out, "}\n") &&
           memcmp(&out->report.verdicts, &none, sizeof none) == 0;
}

/* A search short of memory may settle for less, and an error may lose its particulars. */
static bool is_leaner(const reply *out, const reply *normal)
{
    return out->status == normal->status &&
           (out->report.verdicts.unknown > 0 ||
            out->report.may_change > normal->report.may_change || !out->block);
}

static void finish(lo_context *ctx, const reply *out)
{
    lo_free(ctx, out->block);
    require(ctx->memory_used == 0);
}

static void fail_each_allocation(request in, const reply *normal)
{
    for (size_t turn = 1;; turn++) {
        rigged_context rigged = {.fail_allocation = turn};
        in.ctx = rig(&rigged);
        reply out = answer(in);
        bool failed = rigged.allocations >= turn;
        require(is_same(&out, normal) ||
                (failed && (is_problem(&out, 503, "memory_full") || is_leaner(&out, normal))));
        finish(in.ctx, &out);
        if (!failed)
            return;
    }
}

/* The arena's pieces include every node and string of cJSON's. */
static void any_allocation_may_fail(void **state)
{
    (void)state;
    arena_separates_pieces = true;
    with_each_request(fail_each_allocation);
    arena_separates_pieces = false;
    with_each_request(fail_each_allocation);
}

static void raise_the_limit(request in, const reply *normal)
{
    for (size_t limit = 1;; limit += limit / 8 + 16) {
        lo_context ctx = {.memory_limit = limit};
        in.ctx = &ctx;
        reply out = answer(in);
        bool enough = is_same(&out, normal);
        bool entry_failed = out.status == 200 && (reply_holds(&out, "memory_limit") ||
                                                  reply_holds(&out, "needs more memory"));
        require(enough || is_problem(&out, 422, "memory_limit") || is_leaner(&out, normal) ||
                entry_failed);
        finish(&ctx, &out);
        if (enough)
            return;
    }
}

static void a_request_that_can_never_fit_gets_422(void **state)
{
    (void)state;
    with_each_request(raise_the_limit);
}

static void abandon_at_each_poll(request in, const reply *normal)
{
    for (size_t turn = 1;; turn++) {
        rigged_context rigged = {.signal_from = turn, .signal = LO_ABANDON};
        in.ctx = rig(&rigged);
        reply out = answer(in);
        bool signalled = rigged.polls >= turn;
        require(signalled ? is_problem(&out, 503, "unavailable") : is_same(&out, normal));
        require(rigged.polls <= turn + 2);
        finish(in.ctx, &out);
        if (!signalled)
            return;
    }
}

static void any_poll_may_abandon_the_request(void **state)
{
    (void)state;
    with_each_request(abandon_at_each_poll);
}

static char *repeated(const char *before, const char *item, size_t times, const char *after)
{
    char *text = malloc(strlen(before) + times * strlen(item) + strlen(after) + 1);
    require(text);
    char *end = stpcpy(text, before);
    while (times-- > 0)
        end = stpcpy(end, item);
    stpcpy(end, after);
    return text;
}

/* Each body has a mistake at its very end, so only the API's own loops can poll. */
static void long_bodies_are_read_with_polls(void **state)
{
    (void)state;
    char *bodies[] = {
        repeated("[", "[0,1,0],", 30000, "x"),   repeated("{\"x\":[", "true,", 20000, "0]}"),
        repeated("[", "[0,1,0],", 4100, "[2]]"), repeated("", "\n", 70000, "2"),
        repeated("", ".#", 20000, "x"),
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        lo_context ctx = {0};
        rigged_context rigged = {.signal_from = 1, .signal = LO_ABANDON};
        request in = post_request(&ctx, "/v1/grid/solve", bodies[i], strlen(bodies[i]));
        reply normal = answer(in);
        require(normal.status == 400);
        abandon_at_each_poll(in, &normal);
        finish(&ctx, &normal);
        in.ctx = rig(&rigged);
        reply out = answer(in);
        require(out.status == 503);
        finish(in.ctx, &out);
        free(bodies[i]);
    }
}

static void a_late_request_gets_422_and_a_late_batch_a_422_for_each(void **state)
{
    (void)state;
    static const char entries[] =
        "{\"requests\":[{\"path\":\"/v1/info\"},{\"path\":\"/v1/info\"}]}";
    lo_context ctx = {0};
    service_limits hasty = {.max_body = 1 << 20, .max_time_ms = 1};
    request in = post_request(&ctx, "/v1/batch", entries, strlen(entries));
    in.limits = &hasty;
    in.arrival_ns = 1;
    reply out;
    router_handle(&in, &out);
    require(out.status == 200 && reply_holds(&out, "[{\"status\":422") &&
            reply_holds(&out, ",{\"status\":422"));
    finish(&ctx, &out);
    in = (request){"GET",           "/v1/ring/table", .body = "",
                   .arrival_ns = 1, .limits = &hasty, .ctx = &ctx};
    router_handle(&in, &out);
    require(is_problem(&out, 422, "timed_out"));
    finish(&ctx, &out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_request_that_can_never_fit_gets_422),
        cmocka_unit_test(any_poll_may_abandon_the_request),
        cmocka_unit_test(long_bodies_are_read_with_polls),
        cmocka_unit_test(a_late_request_gets_422_and_a_late_batch_a_422_for_each),
    };
    router_init();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
