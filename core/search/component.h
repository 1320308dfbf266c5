/* A component: generators that share no cell with any others, and the cells that they press.
 * The best solution of a board is the best on each component, so each is searched alone.
 *
 * A vector of a component has just its cells, in reading order, packed like one row of a board. */
#ifndef LO_SEARCH_COMPONENT_H
#define LO_SEARCH_COMPONENT_H

#include "search/generator.h"

enum { LO_MOST_METHODS = 24 };

typedef struct {
    lo_generator *generators;
    size_t generator_count;
    uint64_t solutions; /* UINT64_MAX if it is that or more */

    lo_patch *masks; /* all the bits of its cells, by rising place */
    size_t mask_count;
    size_t cells;
    lo_tariff tariff;

    bool is_shared; /* among the parts of a proof */

    lo_board best; /* a vector */
    lo_search_outcome found;
    lo_ending given_up;               /* why no method is left for it; otherwise 0 */
    uint8_t put_off[LO_MOST_METHODS]; /* for each method, log2 of the budget that it waits for */

    /* What methods keep between visits. Each pointer is one allocation. */
    uint64_t halves_work; /* by the best banding; 0 until that is known */
    unsigned banding;
    uint64_t tree_work;
    uint8_t motion_kinds; /* a bit for each turn or mirror that leaves it alone; 0 until known */
    size_t tile_side;     /* the largest that has given a bound */
    void *notes, *trellis_notes;
} lo_component;

/* Writes the bits of a word that lie in the mask at bit `filled` of a vector, which is zero there.
 * Returns how many bits are then filled. */
size_t lo_squeeze(uint64_t *vector, size_t filled, uint64_t word, uint64_t mask);

/* Each copies the component's cells: from a board, to a board, or from one of its generators to a
 * vector that is zero. */
void lo_component_read(const lo_component *component, const lo_board *board, uint64_t *vector);
void lo_component_write(const lo_component *component, const uint64_t *vector, lo_board *board);
lo_ending lo_component_row(lo_searcher *searcher, const lo_component *component, size_t generator,
                           uint64_t *vector);

/* The row and the column of each of its cells. */
void lo_component_places(const lo_component *component, const lo_board *board, uint32_t *rows,
                         uint32_t *cols);

/* Whether the radices of a component's generators multiply to its number of solutions. In a branch
 * with composite states they may fall short: radix × generator can involve a fixed generator. */
static inline bool lo_radices_are_exact(const lo_searcher *searcher)
{
    return !searcher->in_branch || lo_prime_count(searcher->board->states) == 1;
}

#endif
