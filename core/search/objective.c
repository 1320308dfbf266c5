#include "search/objective.h"

#include "base/board.h"
#include "base/cpu.h"
#include "base/residues.h"

#include <assert.h>

lo_tariff lo_tariff_of(const uint32_t *costs, size_t cells)
{
    if (!costs)
        return (lo_tariff){.cheapest = 1, .total = cells};
    lo_tariff tariff = {.costs = costs, .cheapest = LO_MAX_PRESS_COST};
    for (size_t i = 0; i < cells; i++) {
        assert(costs[i] <= LO_MAX_PRESS_COST);
        tariff.cheapest = lo_least(tariff.cheapest, costs[i]);
        tariff.total += costs[i];
    }
    return tariff;
}

static uint64_t sum_of_bytes(uint64_t word)
{
    uint64_t pairs = (word & lo_lower_halves(8)) + (word >> 8 & lo_lower_halves(8));
    return pairs * 0x0001000100010001U >> 48;
}

LO_DISPATCHED(static, uint64_t, sum_of_turns, (const lo_board *board), (board))
{
    typedef uint64_t quad __attribute__((vector_size(32), aligned(8), may_alias));
    size_t words = lo_board_words(board), i = 0;
    quad sums = {0};
    for (; i + 4 <= words; i += 4) {
        quad own = *(const quad *)(board->words + i);
        own = (own & lo_lower_halves(8)) + (own >> 8 & lo_lower_halves(8));
        own += own >> 16;
        sums += (own + (own >> 32)) & 0xFFFF;
    }
    uint64_t sum = sums[0] + sums[1] + sums[2] + sums[3];
    for (; i < words; i++)
        sum += sum_of_bytes(board->words[i]);
    return sum;
}

lo_price lo_word_price(const lo_tariff *tariff, const lo_board *board, size_t place, uint64_t turns)
{
    if (lo_tariff_is_plain(tariff)) {
        uint64_t count = board->states == 2 ? lo_popcount(turns) : sum_of_bytes(turns);
        return (lo_price){count, count};
    }
    size_t per_word = lo_residues_per_word(board->states), cell_bits = 64 / per_word;
    size_t cell = place / board->stride * board->cols + place % board->stride * per_word;
    lo_price price = {0};
    for (; turns; turns >>= cell_bits, cell++) {
        unsigned turn = (unsigned)(turns & lo_low_bits(cell_bits));
        price = lo_price_plus(price, lo_turn_price(tariff, cell, turn));
    }
    return price;
}

lo_price lo_board_price(const lo_tariff *tariff, const lo_board *turns)
{
    if (lo_tariff_is_plain(tariff)) {
        uint64_t count = turns->states == 2 ? lo_board_sum(turns) : sum_of_turns(turns);
        return (lo_price){count, count};
    }
    lo_price price = {0};
    if (!tariff->costs && turns->states > 2) {
        for (size_t i = 0; i < 8 * lo_board_words(turns); i++)
            price.presses += tariff->turn_presses[lo_board_bytes(turns, 0)[i]];
        return (lo_price){price.presses, price.presses};
    }
    for (size_t i = 0; i < lo_board_words(turns); i++)
        price = lo_price_plus(price, lo_word_price(tariff, turns, i, turns->words[i]));
    return price;
}

int lo_objective_compare(const lo_tariff *tariff, const lo_board *a, const lo_board *b)
{
    int order = lo_price_compare(lo_board_price(tariff, a), lo_board_price(tariff, b));
    return order ? order : lo_board_compare(a, b);
}
