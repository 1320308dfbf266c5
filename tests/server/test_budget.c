/* The memory budget, and the mappings behind it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "scheduler/budget.h"

#include <string.h>
#include <sys/mman.h>

#define TOTAL (64 * MIB)

static memory_budget budget = MEMORY_BUDGET(TOTAL);

/* Opens accounts of one size until the budget refuses, and returns how full it then is. */
static size_t fill_with(size_t size, bool uploading)
{
    static account accounts[1025];
    static void *memory[1025];
    size_t count = 0;
    for (;; count++) {
        accounts[count] = (account){.budget = &budget, .uploading = uploading};
        bool expected = account_has_room(&accounts[count], size);
        memory[count] = account_allocate(&accounts[count], size);
        assert_int_equal(memory[count] != NULL, expected);
        if (!memory[count])
            break;
    }
    size_t used = budget.used;
    while (count--)
        account_release(&accounts[count], memory[count], size);
    assert_int_equal(budget.used, 0);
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
    assert_int_equal(fill_with(budget_request_limit(&budget), false),
                     budget_request_limit(&budget));
    assert_int_equal(fill_with(budget_request_limit(&budget) + 1, false), 0);
}

static void only_what_passes_the_allowance_is_charged(void **state)
{
    (void)state;
    account mine = {.budget = &budget, .allowance = MIB};
    account other = {.budget = &budget};
    void *memory = account_allocate(&mine, MIB);
    assert_int_equal(budget.used, 0);
    assert_true(account_set_allowance(&mine, KIB));
    assert_int_equal(budget.used, MIB - KIB);
    assert_null(account_allocate(&other, budget_request_limit(&budget)));
    account_release(&mine, memory, MIB);
    assert_int_equal(budget.used, 0);
}

static bool is_mapped(char *start)
{
    return msync(start, 1, MS_ASYNC) == 0;
}

static void a_freed_mapping_is_reused_and_then_returned(void **state)
{
    (void)state;
    pages_trim(&budget.pages, 0, 0);
    char *memory = pages_allocate(&budget.pages, 9 * MIB, TOTAL);
    memset(memory, 1, 9 * MIB);
    pages_release(&budget.pages, memory, 9 * MIB, TOTAL);
    assert_ptr_equal(pages_allocate(&budget.pages, 8 * MIB, TOTAL), memory);
    assert_int_equal(memory[8 * MIB - 1], 1);
    assert_false(is_mapped(memory + 8 * MIB));
    pages_release(&budget.pages, memory, 8 * MIB, TOTAL);
    pages_trim(&budget.pages, TOTAL, 1);
    assert_true(is_mapped(memory));
    pages_trim(&budget.pages, TOTAL, read_clock(CLOCK_MONOTONIC) + 1);
    assert_false(is_mapped(memory));
}

static void spare_mappings_stay_within_their_room(void **state)
{
    (void)state;
    char *memory[40];
    for (size_t i = 0; i < 40; i++)
        memory[i] = pages_allocate(&budget.pages, MIB, 0);
    for (size_t i = 0; i < 40; i++)
        pages_release(&budget.pages, memory[i], MIB, i < 36 ? TOTAL : 3 * MIB);
    for (size_t i = 0; i < 40; i++)
        assert_int_equal(is_mapped(memory[i]), i >= 37);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(larger_requests_leave_more_for_others),
        cmocka_unit_test(only_what_passes_the_allowance_is_charged),
        cmocka_unit_test(a_freed_mapping_is_reused_and_then_returned),
        cmocka_unit_test(spare_mappings_stay_within_their_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
