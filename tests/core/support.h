/* What the core's test programs share. */
#ifndef TESTS_CORE_SUPPORT_H
#define TESTS_CORE_SUPPORT_H

#include "base/board.h"
#include "base/random.h"
#include "search/objective.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Ends the test. Unlike cmocka's own assertions, it is known to analysers not to return. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define require_ok(call) require((call) == 0) /* LO_OK, or a search's LO_FINISHED */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline unsigned below(lo_random *random, size_t bound)
{
    return (unsigned)lo_random_below(random, bound);
}

static inline lo_price price_by_costs(const uint32_t *costs, const lo_board *presses)
{
    return lo_board_price(&(lo_tariff){.costs = costs}, presses);
}

/* Runs the tests once for each set of kernels that this CPU has. */
#define run_on_every_cpu(tests) run_group_on_every_cpu(tests, COUNT_OF(tests))
int run_group_on_every_cpu(const struct CMUnitTest *tests, size_t count);

lo_board random_board(lo_context *ctx, lo_random *random, size_t rows, size_t cols,
                      unsigned states);

/* A context that goes wrong on cue. A cue of 0 never comes. It must not be moved once begun. */
typedef struct {
    lo_context ctx;
    size_t fail_allocation; /* this one allocation fails, counting from 1 */
    size_t signal_from;     /* this poll and all later ones give the signal */
    lo_signal signal;
    size_t allocations, polls;
} rigged_context;

lo_context *rig(rigged_context *rigged);

#endif
