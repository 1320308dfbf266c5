#include "support.h"

int run_group_on_every_cpu(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (lo_cpu cpu = LO_CPU_PORTABLE; lo_cpu_use(cpu); cpu++)
        failures += _cmocka_run_group_tests(lo_cpu_name(cpu), tests, count, NULL, NULL);
    return failures != 0;
}

lo_board random_board(lo_context *ctx, lo_random *random, size_t rows, size_t cols, unsigned states)
{
    lo_board board;
    require_ok(lo_board_init(ctx, &board, rows, cols, states));
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            lo_board_set(&board, row, col, (unsigned)lo_random_below(random, states));
    return board;
}

static void *rigged_allocate(void *user, size_t size)
{
    rigged_context *rigged = user;
    return ++rigged->allocations == rigged->fail_allocation ? NULL : malloc(size);
}

static void rigged_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

static lo_signal rigged_poll(void *user)
{
    rigged_context *rigged = user;
    rigged->polls++;
    return rigged->signal_from && rigged->polls >= rigged->signal_from ? rigged->signal
                                                                       : LO_CONTINUE;
}

lo_context *rig(rigged_context *rigged)
{
    rigged->ctx.allocate = rigged_allocate;
    rigged->ctx.release = rigged_release;
    rigged->ctx.poll = rigged_poll;
    rigged->ctx.user = rigged;
    return &rigged->ctx;
}
