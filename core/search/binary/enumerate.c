/* Tries every solution in the order of a Gray code, in which each step adds one generator. */
#include "search/binary/binary.h"

#include <assert.h>
#include <string.h>

lo_ending lo_enumerate_board(lo_searcher *searcher)
{
    size_t generators = searcher->goal->quiet->generators;
    assert(generators < LO_INDEX_BITS);
    LO_TEMPORARY_SCRATCH(searcher, walker, searcher->board);
    for (uint64_t step = 1; !(step >> generators); step++) {
        LO_TRY(lo_scratch_add(searcher, &walker, lo_lowest_bit(step)));
        lo_offer(searcher, searcher->board, &walker.board);
    }
    lo_settle(searcher);
    return LO_FINISHED;
}

lo_ending lo_enumerate_coset(lo_searcher *searcher, lo_bit_coset *coset)
{
    uint64_t *walker = memcpy(coset->spare[0], coset->presses, coset->words * sizeof *walker);
    for (uint64_t step = 1; !(step >> coset->dimension); step++) {
        lo_words_xor(walker, coset->rows[lo_lowest_bit(step)], coset->words);
        lo_rows_offer(searcher, coset, walker);
        LO_TRY(lo_spend(searcher, 2 * lo_row_work(coset)));
    }
    lo_settle(searcher);
    return LO_FINISHED;
}
