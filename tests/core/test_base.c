/* Counts, bit vectors and the memory budget. */
#include "support.h"

#include "base/bits.h"
#include "base/count.h"

static lo_count power_of_two(uint64_t exponent)
{
    lo_count count;
    lo_count_set_power_of_two(&count, exponent);
    return count;
}

static void require_count(lo_count count, const char *power, const char *decimal)
{
    char text[LO_DECIMAL_SIZE];
    lo_count_power(&count, text);
    assert_string_equal(text, power);
    lo_count_decimal(&count, text);
    assert_string_equal(text, decimal);
}

static void counts_are_exact(void **state)
{
    (void)state;
    require_count((lo_count){0}, "1", "1");
    require_count((lo_count){.zero = true}, "0", "0");
    require_count(power_of_two(100), "2^100", "1267650600228229401496703205376");
    lo_count count = {0};
    lo_count_multiply(&count, 35, 1);
    lo_count_multiply(&count, 6, 9);
    lo_count_multiply(&count, 5, 8);
    require_count(count, "2^9*3^9*5^9*7^1", "137781000000000");
    assert_int_equal(lo_count_value(&count), 137781000000000);
}

static void decimals_stop_past_1000_digits(void **state)
{
    (void)state;
    char text[LO_DECIMAL_SIZE];
    lo_count count = {0};
    lo_count_multiply(&count, 10, 999);
    assert_int_equal(lo_count_decimal(&count, text), 1000);
    lo_count_multiply(&count, 10, 1);
    assert_int_equal(lo_count_decimal(&count, text), 0);
    require_count(power_of_two(LO_MAX_RING_ANALYSIS), "2^9007199254740991", "");
    require(lo_count_value(&count) == UINT64_MAX);
}

static void running_sums_match_a_plain_loop(void **state)
{
    (void)state;
    lo_context ctx = {0};
    lo_random random = {1};
    for (size_t stride = 1; stride < 200; stride++) {
        size_t count = 1 + lo_random_below(&random, 500);
        lo_board fast = random_board(&ctx, &random, 1, count, 2), slow;
        require_ok(lo_board_clone(&ctx, &slow, &fast));
        lo_bits_accumulate(fast.words, count, stride);
        for (size_t i = stride; i < count; i++)
            if (lo_bit(slow.words, i - stride))
                lo_bit_flip(slow.words, i);
        require(lo_board_compare(&fast, &slow) == 0);
        lo_board_clear(&ctx, &fast);
        lo_board_clear(&ctx, &slow);
    }
}

static void the_budget_refuses_and_recovers(void **state)
{
    (void)state;
    lo_context ctx = {.memory_limit = 1000};
    void *block = lo_alloc(&ctx, 600, 1);
    require(block && !lo_alloc(&ctx, 600, 1) && ctx.over_limit);
    lo_free(&ctx, block);
    require(ctx.memory_used == 0);

    lo_board board;
    ctx.memory_limit = 0;
    require(!lo_alloc(&ctx, SIZE_MAX / 2 + 2, 2));
    require(lo_board_init(&ctx, &board, SIZE_MAX / 2 + 2, 128, 2) == LO_NO_MEMORY);

    rigged_context rigged = {.fail_allocation = 1};
    require(!lo_alloc(rig(&rigged), 1, 1) && !rigged.ctx.over_limit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_exact),
        cmocka_unit_test(decimals_stop_past_1000_digits),
        cmocka_unit_test(running_sums_match_a_plain_loop),
        cmocka_unit_test(the_budget_refuses_and_recovers),
    };
    return run_on_every_cpu(tests);
}
