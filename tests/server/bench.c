/* Times router_handle alone, without sockets, beside cJSON's parse and print of the same body. */
#include "../bench/measure.h"
#include "client.h"

#include "api/base/output.h"

#include <cJSON.h>
#include <stdlib.h>

typedef struct {
    request in;
    unsigned repeats;
    reply out;
} sample;

static void route(void *data)
{
    sample *each = data;
    each->out = answer(each->in);
    for (unsigned i = 1; i < each->repeats; i++) {
        lo_free(each->in.ctx, each->out.block);
        each->out = answer(each->in);
    }
}

/* The core has played every solution before it gives a verdict. */
static void check_reply(void *data)
{
    sample *each = data;
    check(each->out.status == 200 && each->out.verdicts.minimal > 0);
    check(!reply_holds(&each->out, "\"status\":4"));
    lo_free(each->in.ctx, each->out.block);
}

static void parse_and_print(void *data)
{
    const sample *each = data;
    for (unsigned i = 0; i < each->repeats; i++) {
        cJSON *tree = cJSON_ParseWithLength(each->in.body, each->in.body_size);
        char *text = cJSON_PrintUnformatted(tree);
        check(text);
        free(text);
        cJSON_Delete(tree);
    }
}

/* The times are for each of the body's puzzles. */
static void compare(const char *name, const char *target, output *body, unsigned puzzles,
                    unsigned repeats)
{
    put_bytes(body, "", 1);
    check(!body->failed);
    sample each = {post_request(body->ctx, target, body->bytes, body->size - 1), repeats, {0}};
    contestant both[] = {{.job = {route, check_reply, &each}, .runs = 1},
                         {.job = {parse_and_print, NULL, &each}, .runs = 1}};
    measure_in_turns(both, 2, 11);
    double share = 1.0 / puzzles / repeats;
    report_within(name, scaled(both[0].time, share), "cJSON parse and print",
                  scaled(both[1].time, share), 1);
    output_clear(body);
}

static void put_row(output *body, lo_random *random, size_t cols, bool as_numbers)
{
    put_text(body, as_numbers ? "[" : "\"");
    for (size_t col = 0; col < cols; col++)
        put_number(body, as_numbers && col ? "," : "", lo_random_next(random) & 1);
    put_text(body, as_numbers ? "]" : "\"");
}

static void put_grid(output *body, lo_random *random, size_t rows, size_t cols, bool as_numbers)
{
    for (size_t row = 0; row < rows; row++) {
        put_text(body, row ? "," : "{\"grid\":[");
        put_row(body, random, cols, as_numbers);
    }
    put_text(body, as_numbers ? "]}" : "],\"format\":\"strings\"}");
}

int main(void)
{
    lo_context ctx = {.cache = lo_cache_new()};
    lo_random random = {0};
    output body = {.ctx = &ctx};
    router_init(NULL);

    put_grid(&body, &random, 5, 6, true);
    compare("router, 5x6 as numbers", "/v1/grid/solve", &body, 1, 500);

    for (size_t i = 0; i < 10000; i++) {
        put_text(&body, i ? "}," : "{\"requests\":[");
        put_text(&body, "{\"path\":\"/v1/grid/solve\",\"body\":");
        put_grid(&body, &random, 5, 5, true);
    }
    put_text(&body, "}]}");
    compare("router, each 5x5 of a batch of 10,000", "/v1/batch", &body, 10000, 1);

    put_grid(&body, &random, 4000, 4000, false);
    compare("router, 4000x4000 as strings", "/v1/grid/solve", &body, 1, 1);

    put_text(&body, "{\"k\":3,\"format\":\"strings\",\"state\":");
    put_row(&body, &random, 10000000, false);
    put_text(&body, "}");
    compare("router, a ring of 10,000,000 as a string", "/v1/ring/solve", &body, 1, 1);

    lo_cache_free(ctx.cache);
    return 0;
}
