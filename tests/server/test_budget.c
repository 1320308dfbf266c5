/* The memory budget, and the blocks behind it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "service/blocks.h"
#include "service/budget.h"
#include "service/units.h"

#include <string.h>
#include <sys/mman.h>

#define TOTAL (64 * MIB)

/* Opens accounts of one size until the budget refuses, and returns how full it then is. */
static size_t fill_with(size_t size, bool uploading)
{
    static account accounts[1025];
    static void *blocks[1025];
    size_t count = 0;
    for (;; count++) {
        accounts[count] = (account){.uploading = uploading};
        bool expected = account_has_room(&accounts[count], size);
        blocks[count] = account_allocate(&accounts[count], size);
        assert_int_equal(blocks[count] != NULL, expected);
        if (!blocks[count])
            break;
    }
    size_t used = budget_used();
    while (count--)
        account_release(&accounts[count], blocks[count], size);
    assert_int_equal(budget_used(), 0);
    return used;
}

static void larger_requests_leave_more_for_others(void **state)
{
    (void)state;
    assert_int_equal(fill_with(64 * KIB, false), TOTAL);
    assert_int_equal(fill_with(MIB, false), 62 * MIB);
    assert_int_equal(fill_with(14 * MIB, false), 56 * MIB);
    assert_int_equal(fill_with(MIB, true), 56 * MIB);
    assert_int_equal(fill_with(2 * MIB, true), 32 * MIB);
    assert_int_equal(fill_with(budget_request_limit(), false), budget_request_limit());
    assert_int_equal(fill_with(budget_request_limit() + 1, false), 0);
}

static void only_what_passes_the_allowance_is_charged(void **state)
{
    (void)state;
    account mine = {.allowance = MIB};
    account other = {0};
    void *block = account_allocate(&mine, MIB);
    assert_int_equal(budget_used(), 0);
    assert_true(account_set_allowance(&mine, KIB));
    assert_int_equal(budget_used(), MIB - KIB);
    assert_null(account_allocate(&other, budget_request_limit()));
    account_release(&mine, block, MIB);
    assert_int_equal(budget_used(), 0);
}

static bool is_mapped(char *start)
{
    return msync(start, 1, MS_ASYNC) == 0;
}

static void a_freed_block_is_reused_and_then_returned(void **state)
{
    (void)state;
    blocks_trim(UINT64_MAX);
    char *block = block_allocate(9 * MIB, TOTAL);
    memset(block, 1, 9 * MIB);
    block_release(block, 9 * MIB, TOTAL);
    assert_ptr_equal(block_allocate(8 * MIB, TOTAL), block);
    assert_int_equal(block[8 * MIB - 1], 1);
    assert_false(is_mapped(block + 8 * MIB));
    block_release(block, 8 * MIB, TOTAL);
    blocks_trim(read_clock(CLOCK_MONOTONIC) + 2 * SECOND);
    assert_false(is_mapped(block));
}

static void spare_blocks_stay_within_their_room(void **state)
{
    (void)state;
    char *blocks[40];
    for (size_t i = 0; i < 40; i++)
        blocks[i] = block_allocate(MIB, 0);
    for (size_t i = 0; i < 40; i++)
        block_release(blocks[i], MIB, i < 36 ? TOTAL : 3 * MIB);
    for (size_t i = 0; i < 40; i++)
        assert_int_equal(is_mapped(blocks[i]), i >= 37);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(larger_requests_leave_more_for_others),
        cmocka_unit_test(only_what_passes_the_allowance_is_charged),
        cmocka_unit_test(a_freed_block_is_reused_and_then_returned),
        cmocka_unit_test(spare_blocks_stay_within_their_room),
    };
    budget_init(TOTAL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
