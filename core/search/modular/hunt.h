/* The search with more than two states. See docs/sparse.md.
 *
 * Generators that share no button are independent, so the board falls into parts, each searched
 * alone. Every function returns LO_TIMED_OUT when the search should give its best so far, which is
 * always on the board. */
#ifndef LO_SEARCH_MODULAR_HUNT_H
#define LO_SEARCH_MODULAR_HUNT_H

#include "base/context.h"
#include "base/random.h"
#include "base/residues.h"
#include "search/search.h"

typedef struct {
    uint32_t *entries; /* cell × 256 + presses, for each cell that it presses */
    uint32_t count;
    uint32_t next; /* the next generator of its part */
} lo_generator;

#define LO_NO_GENERATOR UINT32_MAX

typedef struct {
    uint32_t first_generator, generators;
    uint32_t *cells; /* ascending */
    uint32_t size;
    uint32_t primes;    /* in the number of solutions, with repeats */
    uint64_t solutions; /* UINT64_MAX if it is that or more */
    uint64_t press_count, bound;
    bool finished, settled;

    uint64_t improving, proving;             /* work so far */
    uint32_t fruitless;                      /* wanderings since the last that helped */
    uint64_t enumeration_cost, trellis_cost; /* 0 until they are known */

    /* The proof has tried every solution with under `depth` presses on any of `sets` disjoint
     * information sets, and those with `depth` on the first `sets_done`. */
    uint32_t *order; /* columns, those of the sets first */
    uint32_t depth, sets, sets_done, columns_done;
    uint64_t step_cost;
} lo_hunt_part;

static inline void lo_hunt_part_settle(lo_hunt_part *part)
{
    part->bound = part->press_count;
    part->finished = part->settled = true;
}

typedef struct {
    lo_context *ctx;
    const lo_search_goal *goal;
    unsigned states;
    uint8_t *cells; /* the board's bytes */
    size_t size;
    uint64_t press_count;
    uint64_t work, next_checkpoint; /* in units of about a nanosecond */
    lo_random random;

    lo_generator *generators;
    uint32_t *column_of; /* for each cell, its place in its part */
    lo_hunt_part *parts;
    size_t part_count;
    uint32_t *part_cells;
    uint8_t *walker; /* a second solution, free to drift among ties */
} lo_hunt;

static inline lo_status lo_hunt_spend(lo_hunt *hunt, uint64_t work)
{
    hunt->work += work;
    if (hunt->work < hunt->next_checkpoint)
        return LO_OK;
    hunt->next_checkpoint = hunt->work + 100000;
    return hunt->press_count < hunt->goal->to_beat ? LO_TIMED_OUT : lo_search_checkpoint(hunt->ctx);
}

lo_hunt lo_hunt_begin(lo_context *ctx, const lo_search_goal *goal, lo_board *presses);

/* Fetches the generators, taking any that shortens the solution, and finds the parts. */
lo_status lo_hunt_load(lo_hunt *hunt, const lo_board *presses);
void lo_hunt_clear(lo_hunt *hunt);

/* Adds random multiples of the part's generators to the walker, each unless it makes it longer.
 * The board takes only what is shorter: a proof may not come back to the tie that it holds. */
lo_status lo_hunt_wander(lo_hunt *hunt, lo_hunt_part *part);

/* ---- A part as a dense matrix ---- */

enum { LO_MAX_REPEATS = 64 }; /* keeps the sum of two products within a signed 16-bit lane */

typedef struct {
    uint32_t column;
    uint16_t step;   /* the row's entry there, which divides the states */
    uint16_t turned; /* for an odometer */
} lo_pivot;

typedef struct {
    lo_hunt *hunt;
    lo_hunt_part *part;
    lo_matrix matrix;
    size_t rows, columns;
    lo_pivot *pivots; /* for each row, once in echelon form */
    uint64_t *point;  /* a solution on its way through the others */
    const uint64_t *zero;
    uint8_t *best;
    uint8_t *repeats;    /* how many cells each column stands for */
    uint32_t *merged_to; /* for each cell of the part, its column */
} lo_coset;

size_t lo_coset_bytes(const lo_hunt *hunt, const lo_hunt_part *part);
lo_status lo_coset_init(lo_coset *coset, lo_hunt *hunt, lo_hunt_part *part);
void lo_coset_clear(lo_coset *coset);

/* The generators and the best solution, with a column for each cell. */
lo_status lo_coset_load(lo_coset *coset);

/* The Howell form, with pivots taken from the listed columns in order, or from all if NULL. Each
 * row is zero at the pivots before its own, and the rows from any one on generate all the quiet
 * patterns that are. If the columns run out first, `complete`, which may be NULL, is false. */
lo_status lo_coset_echelon(lo_coset *coset, const uint32_t *columns, size_t count, bool *complete);

/* Rows of prime radix, with the last generating the quiet patterns of the smallest orders. A
 * pivot's step then gives only its radix. */
lo_status lo_coset_chain(lo_coset *coset);

/* point −= row, and returns its press count. */
uint32_t lo_coset_step(const lo_coset *coset, const uint64_t *row);
uint32_t lo_coset_press_count(const lo_coset *coset);

/* Puts the point on the board if it is shorter than the best, or as short and earlier. */
void lo_coset_offer(lo_coset *coset, uint64_t press_count);

static inline unsigned lo_coset_radix(const lo_coset *coset, size_t row)
{
    return coset->matrix.q / coset->pivots[row].step;
}

/* An odometer over the first rows: the row to step by next, or NULL at the end. It never turns
 * back: the rows after any one generate a subgroup, so a lap may start from any of its members. */
static inline const uint64_t *lo_coset_next_turn(lo_coset *coset, size_t rows)
{
    while (rows > 0) {
        lo_pivot *pivot = &coset->pivots[--rows];
        pivot->turned = (uint16_t)(pivot->turned + pivot->step);
        if (pivot->turned < coset->matrix.q)
            return lo_matrix_row(&coset->matrix, rows);
        pivot->turned = 0;
    }
    return NULL;
}

/* For each column, the first with the same entries, and if asked, the same presses in the best. */
lo_status lo_coset_find_alike(const lo_coset *coset, bool in_best_too, uint32_t *leader);

/* Merges the columns that have the same presses in every solution. */
lo_status lo_coset_merge(lo_coset *coset);

/* ---- The methods ---- */

/* Each settles the part, unless that would cost more than the budget. */
lo_status lo_coset_enumerate(lo_coset *coset, uint64_t budget);
lo_status lo_coset_trellis(lo_coset *coset, uint64_t budget);

/* The two ways to enumerate, from the chain. lo_transform_choose returns the best number of
 * inner rows and lowers the cost to theirs, or returns 0 if it cannot. */
lo_status lo_coset_visit_all(lo_coset *coset);
lo_status lo_coset_transform(lo_coset *coset, size_t inner);
size_t lo_transform_choose(lo_coset *coset, uint64_t *cost);

/* One step of the proof by information sets, and one random information set. */
lo_status lo_coset_prove(lo_coset *coset);
lo_status lo_coset_improve(lo_coset *coset);

/* Settles a part whose press count is proved, by taking the first solution that has it. */
lo_status lo_coset_break_tie(lo_coset *coset);

#endif
