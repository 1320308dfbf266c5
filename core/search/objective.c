#include "search/objective.h"

#include "base/board.h"
#include "base/residues.h"

static uint64_t sum_of_bytes(uint64_t word)
{
    uint64_t pairs = (word & lo_lower_halves(8)) + (word >> 8 & lo_lower_halves(8));
    return pairs * 0x0001000100010001U >> 48;
}

lo_price lo_price_of_word(const uint32_t *costs, const lo_board *board, size_t place,
                          uint64_t presses)
{
    uint64_t count = board->states == 2 ? lo_popcount(presses) : sum_of_bytes(presses);
    if (!costs)
        return (lo_price){count, count};
    size_t per_word = lo_residues_per_word(board->states), cell_bits = 64 / per_word;
    costs += place / board->stride * board->cols + place % board->stride * per_word;
    uint64_t cost = 0;
    for (; presses; presses >>= cell_bits)
        cost += *costs++ * (presses & lo_low_bits(cell_bits));
    return (lo_price){cost, count};
}

lo_price lo_price_of(const uint32_t *costs, const lo_board *presses)
{
    if (!costs) {
        uint64_t count = lo_board_sum(presses);
        return (lo_price){count, count};
    }
    lo_price price = {0};
    for (size_t i = 0; i < lo_board_words(presses); i++)
        price = lo_price_plus(price, lo_price_of_word(costs, presses, i, presses->words[i]));
    return price;
}

int lo_objective_compare(const uint32_t *costs, const lo_board *a, const lo_board *b)
{
    int order = lo_price_compare(lo_price_of(costs, a), lo_price_of(costs, b));
    return order ? order : lo_board_compare(a, b);
}
