/* Timing and reporting for the benchmarks. Each prints one figure a line, beside its baseline. */
#ifndef TESTS_BENCH_MEASURE_H
#define TESTS_BENCH_MEASURE_H

#include "base/random.h"
#include "lightsout.h"

/* Seconds. The spread runs from the first quartile to the third. */
typedef struct {
    double median, low, high;
} timing;

typedef struct {
    void (*run)(void *data);   /* timed */
    void (*after)(void *data); /* not timed: checks the answer and frees it; may be NULL */
    void *data;
} work;

timing measure(work job, unsigned runs);

/* The jobs take turns, so that a machine whose speed drifts treats them alike. Each turn is one
 * run to warm the caches, if it has several, and then `runs` timed ones. */
typedef struct {
    work job;
    unsigned runs;
    timing time; /* the result */
} contestant;

void measure_in_turns(contestant *contestants, size_t count, unsigned turns);

timing scaled(timing time, double factor);

void report(const char *name, timing time);
/* Prints both timings, their ratio, and whether it meets the target. */
void report_faster(const char *name, timing ours, const char *baseline_name, timing baseline,
                   double at_least);
void report_within(const char *name, timing ours, const char *baseline_name, timing baseline,
                   double at_most);
void report_with_memory(const char *name, timing time, size_t peak_bytes);

/* Ends the program unless the condition holds: no wrong answer is ever reported as a time. */
#define check(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
_Noreturn void check_failed(const char *condition, const char *file, int line);

/* A context that records its peak memory. It must not be moved once begun. */
typedef struct {
    lo_context ctx;
    size_t peak;
} metered_context;

lo_context *meter(metered_context *metered);

lo_board noise(lo_context *ctx, lo_random *random, size_t rows, size_t cols, unsigned states);

#endif
