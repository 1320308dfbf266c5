#include "measure.h"

#include "base/bits.h"

#include <stdio.h>
#include <stdlib.h>

void check_failed(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
    exit(1);
}

static int by_value(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double time_once(work job)
{
    uint64_t start = lo_now_ns();
    job.run(job.data);
    uint64_t end = lo_now_ns();
    if (job.after)
        job.after(job.data);
    return (double)(end - start) / 1e9;
}

void measure_in_turns(contestant *contestants, size_t count, unsigned turns)
{
    enum { MAX_CONTESTANTS = 8, MAX_SAMPLES = 1024 };
    static double seconds[MAX_CONTESTANTS][MAX_SAMPLES];
    check(count <= MAX_CONTESTANTS);
    for (size_t turn = 0; turn < turns; turn++)
        for (size_t i = 0; i < count; i++) {
            size_t runs = contestants[i].runs;
            check(runs * turns <= MAX_SAMPLES);
            if (runs > 1)
                time_once(contestants[i].job);
            for (size_t run = 0; run < runs; run++)
                seconds[i][turn * runs + run] = time_once(contestants[i].job);
        }
    for (size_t i = 0; i < count; i++) {
        size_t samples = (size_t)contestants[i].runs * turns;
        double *sorted = seconds[i];
        qsort(sorted, samples, sizeof *sorted, by_value);
        contestants[i].time =
            (timing){sorted[samples / 2], sorted[samples / 4], sorted[samples - 1 - samples / 4]};
    }
}

timing measure(work job, unsigned runs)
{
    contestant alone = {job, .runs = 1};
    measure_in_turns(&alone, 1, runs);
    return alone.time;
}

timing scaled(timing time, double factor)
{
    return (timing){time.median * factor, time.low * factor, time.high * factor};
}

static void print_timing(const char *prefix, const char *name, timing time)
{
    const char *units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; unit < 3 && time.median < 0.9995; unit++)
        time = scaled(time, 1000);
    int decimals = (time.median < 99.95) + (time.median < 9.995);
    printf("%s%-*s %6.*f %-2s (%.*f to %.*f)", prefix, *prefix ? 55 : 60, name, decimals,
           time.median, units[unit], decimals, time.low, decimals, time.high);
}

static void end_line(void)
{
    putchar('\n');
    fflush(stdout);
}

void report(const char *name, timing time)
{
    print_timing("", name, time);
    end_line();
}

void report_with_memory(const char *name, timing time, size_t peak_bytes)
{
    print_timing("", name, time);
    printf("  peak %.3g MiB", (double)peak_bytes / (1 << 20));
    end_line();
}

void report_faster(const char *name, timing ours, const char *baseline_name, timing baseline,
                   double at_least)
{
    double ratio = baseline.median / ours.median;
    report(name, ours);
    print_timing("  vs ", baseline_name, baseline);
    printf("  %.1fx faster, target %gx: %s", ratio, at_least, ratio >= at_least ? "met" : "MISSED");
    end_line();
}

void report_within(const char *name, timing ours, const char *baseline_name, timing baseline,
                   double at_most)
{
    double ratio = ours.median / baseline.median;
    report(name, ours);
    print_timing("  vs ", baseline_name, baseline);
    printf("  %.2fx the time, target %gx: %s", ratio, at_most, ratio <= at_most ? "met" : "MISSED");
    end_line();
}

static void *metered_allocate(void *user, size_t size)
{
    metered_context *metered = user;
    if (metered->ctx.memory_used + size > metered->peak)
        metered->peak = metered->ctx.memory_used + size;
    return malloc(size);
}

static void metered_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

lo_context *meter(metered_context *metered)
{
    metered->ctx.allocate = metered_allocate;
    metered->ctx.release = metered_release;
    metered->ctx.user = metered;
    return &metered->ctx;
}

lo_board noise(lo_context *ctx, lo_random *random, size_t rows, size_t cols, unsigned states)
{
    lo_board board;
    check(lo_board_init(ctx, &board, rows, cols, states) == LO_OK);
    for (size_t row = 0; row < rows; row++) {
        uint64_t *words = lo_board_row(&board, row);
        for (size_t col = 0; states > 2 && col < cols; col++)
            lo_board_set(&board, row, col, (unsigned)lo_random_below(random, states));
        for (size_t i = 0; states == 2 && i < board.stride; i++)
            words[i] = lo_random_next(random) & lo_low_bits(cols - 64 * i);
    }
    return board;
}
