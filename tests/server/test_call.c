/* lightsout_call: the router's replies, its events and options, threads, and a host's locale. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "bindings/lightsout_call.h"
#include "client.h"

#include <cJSON.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENDLESS "grid/solve?rows=256&cols=256&time_limit_ms=600000&threads=2&format=packed"
#define LEVELS "A\n11\n11\n\nB\n11\n1x\n"

enum { EVENT_COUNT = LIGHTSOUT_UNSOLVED + 1, THREADS = 4 };

typedef struct {
    int answer; /* given once progress has told of a solution */
    bool has_solution;
    pthread_t thread;
    size_t counts[EVENT_COUNT];
    char last[EVENT_COUNT][1000];
} hearing;

static int listen_in(void *self, int event, const char *text, size_t size)
{
    hearing *h = self;
    assert_true(pthread_equal(h->thread, pthread_self()));
    assert_int_equal(strlen(text), size);
    h->counts[event]++;
    snprintf(h->last[event], sizeof h->last[event], "%s", text);
    h->has_solution |= event == LIGHTSOUT_PROGRESS && !strstr(text, "\"press_count\":null");
    return h->has_solution ? h->answer : LIGHTSOUT_CONTINUE;
}

/* The caller frees the reply. */
static char *ask(const char *route, const char *body, hearing *h, int status)
{
    char *text = NULL;
    size_t size = 0;
    if (h)
        h->thread = pthread_self();
    assert_int_equal(
        lightsout_call(route, body, body ? strlen(body) : 0, &text, &size, h ? listen_in : NULL, h),
        status);
    assert_int_equal(strlen(text), size);
    return text;
}

static void expect(const char *route, const char *body, hearing *h, int status, const char *part)
{
    char *text = ask(route, body, h, status);
    if (!strstr(text, part))
        fail_msg("%s gave %.300s", route, text);
    lightsout_free(text);
}

/* Those that give the limits, or pick a seed, differ by design. */
static bool is_comparable(const request *in)
{
    return strncmp(in->target, "/v1/", 4) == 0 && strcmp(in->method, "OPTIONS") != 0 &&
           !strstr(in->target, "info") && !strstr(in->body, "/v1/info") &&
           (!strstr(in->target, "generate") || strstr(in->body, "seed"));
}

static void replies_are_the_routers(void **state)
{
    (void)state;
    FILE *requests = fopen("tests/server/requests.txt", "re");
    assert_non_null(requests);
    char line[4096];
    size_t compared = 0;
    while (fgets(line, sizeof line, requests)) {
        lo_context ctx = {0};
        request in = request_from_line(&ctx, line, strlen(line));
        if (!is_comparable(&in))
            continue;
        reply out = answer(in);
        char *text = ask(in.target + 4, in.body, &(hearing){0}, (int)out.status);
        assert_int_equal(strlen(text), out.body_size);
        assert_memory_equal(text, out.body, out.body_size);
        lightsout_free(text);
        lo_free(&ctx, out.block);
        compared++;
    }
    fclose(requests);
    assert_true(compared > 60);
}

static void a_body_may_be_null_and_needs_no_nul(void **state)
{
    (void)state;
    expect("grid/solve?rows=5&cols=5", NULL, NULL, 200, "\"press_count\":15");
    expect("grid/solve", NULL, NULL, 400, "missing_field");
    char *text = NULL;
    size_t size = 0;
    assert_int_equal(lightsout_call("grid/solve", "[[1]]]", 5, &text, &size, NULL, NULL), 200);
    lightsout_free(text);
}

static void bad_routes_are_not_found(void **state)
{
    (void)state;
    static const char *const routes[] = {"",
                                         "?",
                                         "grid",
                                         "/v1/info",
                                         "../healthz",
                                         "info/",
                                         "info;",
                                         "info;json",
                                         "info;text;text2",
                                         "info;piece=",
                                         "info;piece=-1",
                                         "info;piece=1x",
                                         "in;textfo"};
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        expect(routes[i], NULL, NULL, 404, "not_found");
}

static void a_search_tells_its_progress_and_wraps_up(void **state)
{
    (void)state;
    hearing h = {.answer = LIGHTSOUT_WRAP_UP};
    expect(ENDLESS, NULL, &h, 200, "\"verdict\":\"unknown\"");
    cJSON *news = cJSON_Parse(h.last[LIGHTSOUT_PROGRESS]);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(news, "elapsed_ms")) >= 250);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(news, "press_count")) >
                cJSON_GetNumberValue(cJSON_GetObjectItem(news, "lower_bound")));
    assert_true(h.counts[LIGHTSOUT_TICK] > h.counts[LIGHTSOUT_PROGRESS]);
    cJSON_Delete(news);
}

static void a_search_can_be_cancelled(void **state)
{
    (void)state;
    expect(ENDLESS, NULL, &(hearing){.answer = LIGHTSOUT_CANCEL}, 503, "unavailable");
}

static void entries_and_their_problems_are_told(void **state)
{
    (void)state;
    hearing h = {0};
    char *text = ask("grid/solve?many=true", LEVELS, &h, 200);
    assert_int_equal(h.counts[LIGHTSOUT_ENTRY], 2);
    assert_int_equal(h.counts[LIGHTSOUT_PROBLEM], 1);
    assert_int_equal(h.counts[LIGHTSOUT_UNSOLVED], 0);
    assert_string_equal(strstr(text, "{\"title\":\"B\"") + strlen(h.last[LIGHTSOUT_ENTRY]), "]}\n");
    assert_non_null(strstr(text, h.last[LIGHTSOUT_ENTRY]));
    assert_non_null(strstr(h.last[LIGHTSOUT_PROBLEM], "\"line\":7,"));
    lightsout_free(text);
}

static void an_unsolved_puzzle_is_told(void **state)
{
    (void)state;
    hearing h = {0};
    expect("ring/solve?k=3&state=100000000", NULL, &h, 200, "\"solvable\":false");
    expect("grid/verify?grid=11/11&presses=00/00", NULL, &h, 200, "\"solves\":false");
    assert_int_equal(h.counts[LIGHTSOUT_UNSOLVED], 2);
}

static void a_piece_counts_on_and_leaves_its_entries_to_the_listener(void **state)
{
    (void)state;
    hearing h = {0};
    expect("grid/solve;piece=100?many=true", LEVELS, &h, 200, "{\"results\":[]}");
    assert_non_null(strstr(h.last[LIGHTSOUT_ENTRY], "\"line\":107,"));
    expect("grid/solve;piece=100?many=true", LEVELS, NULL, 200, "\"line\":107,");
}

static void text_is_only_preferred(void **state)
{
    (void)state;
    expect("grid/solve;text", "[[1]]", NULL, 200, "Solved in 1 press");
    expect("grid/solve;text", "{\"grid\":[[1]],\"output\":\"svg\"}", NULL, 200, "<svg");
    expect("info;text", NULL, NULL, 200, "{\"version\"");
    expect("grid/solve;text?many=true", LEVELS, NULL, 200, "Not answered.");
    expect("grid/solve?many=true&output=text", LEVELS, NULL, 200, "Not answered: 7:2: ");
}

static int call_again(void *count, int event, const char *text, size_t size)
{
    (void)event, (void)text, (void)size;
    expect("grid/solve", "{\"rows\":5,\"cols\":5}", NULL, 200, "\"press_count\":15");
    ++*(size_t *)count;
    return LIGHTSOUT_CONTINUE;
}

/* The body has so many values that the listener is called in the middle of parsing it. */
static void a_listener_may_call_again(void **state)
{
    (void)state;
    enum { MOVES = 20000 };
    static char body[2 * MOVES + 100];
    char *end = stpcpy(body, "{\"n\":20,\"k\":3,\"moves\":[10"), *text = NULL;
    for (size_t i = 0; i < MOVES; i++)
        end = stpcpy(end, ",1");
    end = stpcpy(end, "]}");
    size_t size = 0, calls = 0;
    assert_int_equal(
        lightsout_call("ring/verify", body, (size_t)(end - body), &text, &size, call_again, &calls),
        200);
    assert_true(calls >= 2);
    lightsout_free(text);
}

/* cmocka's assertions belong to the main thread, so the replies are only gathered here. */
static void *solve_each_size(void *replies)
{
    for (size_t i = 0; i < 30; i++) {
        char body[64];
        size_t size = (size_t)sprintf(body, "{\"rows\":%zu,\"cols\":%zu}", i + 1, i % 12 + 1);
        lightsout_call("grid/solve", body, size, (char **)replies + i, &size, NULL, NULL);
    }
    return NULL;
}

static void threads_get_the_same_replies(void **state)
{
    (void)state;
    char *replies[THREADS][30], *alone[30];
    pthread_t threads[THREADS];
    for (size_t t = 0; t < THREADS; t++)
        assert_int_equal(pthread_create(&threads[t], NULL, solve_each_size, (void *)replies[t]), 0);
    for (size_t t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
    solve_each_size((void *)alone);
    for (size_t i = 0; i < 30; i++) {
        assert_non_null(strstr(alone[i], "\"verdict\":\"minimal\""));
        for (size_t t = 0; t < THREADS; t++) {
            assert_string_equal(replies[t][i], alone[i]);
            lightsout_free(replies[t][i]);
        }
        lightsout_free(alone[i]);
    }
}

static int expect_comma(void *count, int event, const char *text, size_t size)
{
    (void)event, (void)text, (void)size;
    assert_string_equal(localeconv()->decimal_point, ",");
    ++*(size_t *)count;
    return LIGHTSOUT_CONTINUE;
}

/* The makefile builds the locale. LOCPATH is set only here, since with it glibc's newlocale leaks
 * as other libraries start. */
static void a_decimal_comma_changes_no_reply(void **state)
{
    (void)state;
    static const char *const requests[][2] = {
        {"graph/analyze", "{\"shape\":{\"kind\":\"hexagon\",\"side\":2},\"layout\":true}"},
        {"graph/solve?output=svg", "{\"shape\":{\"kind\":\"hexagon\",\"side\":2}}"},
        {"grid/solve?many=true", "[{\"id\":1.5,\"grid\":[[1.0]]},{\"rows\":2.5,\"cols\":2}]"}};
    size_t events = 0, size = 0;
    const char *folder = getenv("TEST_LOCALES");
    assert_true(folder && setenv("LOCPATH", folder, 1) == 0);
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        const char *route = requests[i][0], *body = requests[i][1];
        char *plain = ask(route, body, NULL, 200), *german = NULL;
        assert_non_null(setlocale(LC_ALL, "de_DE"));
        lightsout_call(route, body, strlen(body), &german, &size, expect_comma, &events);
        assert_string_equal(localeconv()->decimal_point, ",");
        setlocale(LC_ALL, "C");
        assert_string_equal(german, plain);
        lightsout_free(plain);
        lightsout_free(german);
    }
    assert_true(events > 0);
}

int main(void)
{
    router_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replies_are_the_routers),
        cmocka_unit_test(a_body_may_be_null_and_needs_no_nul),
        cmocka_unit_test(bad_routes_are_not_found),
        cmocka_unit_test(a_search_tells_its_progress_and_wraps_up),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(entries_and_their_problems_are_told),
        cmocka_unit_test(an_unsolved_puzzle_is_told),
        cmocka_unit_test(a_piece_counts_on_and_leaves_its_entries_to_the_listener),
        cmocka_unit_test(text_is_only_preferred),
        cmocka_unit_test(a_listener_may_call_again),
        cmocka_unit_test(threads_get_the_same_replies),
        cmocka_unit_test(a_decimal_comma_changes_no_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
