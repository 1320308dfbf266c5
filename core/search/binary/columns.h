/* A search among up to LO_MAX_DIGITS quiet patterns, with the board boiled down to a list of
 * columns.
 *
 * A solution is named by its digits z: bit i says whether pattern i is added to a first solution.
 * A cell's signature has bit i set if pattern i presses it, so z changes the cell exactly when
 * signature · z is odd. The score of z is the cost of the unpressed cells less that of the pressed
 * ones, Σ weight × (−1)^(signature · z), so each 2 of score save 1 of cost. The press score is the
 * same with every cost 1, and decides between equal scores.
 *
 * The kernels add 32-bit numbers. Where the costs are too large for that, they work with weights
 * that have lost their low bits, pass every solution whose rough score could stand for the best,
 * and leave those to be scored exactly. */
#ifndef LO_SEARCH_BINARY_COLUMNS_H
#define LO_SEARCH_BINARY_COLUMNS_H

#include "search/binary/coset.h"

enum {
    LO_CLASSES = 4,
    LO_MOST_SCORE = 1000000000 /* of rough ones, so that the difference of two fits 32 bits */
};

static inline uint32_t lo_parity_class(uint64_t odd_row, uint64_t odd_col)
{
    return (uint32_t)((odd_row ^ odd_col) * 2 + odd_row);
}

/* All the cells of one signature, which is not zero, in one parity class. */
typedef struct __attribute__((packed, aligned(4))) {
    lo_digits signature;
    int64_t exact_weight;  /* their score in the first solution */
    int32_t weight;        /* the same, less the dropped bits */
    int32_t press_weight;  /* their press score */
    uint32_t parity_class; /* by row and column, each odd or even */
} lo_column;

/* A turn or a mirror of the board that maps the solutions to solutions of the same price. */
typedef struct {
    lo_digits shift;
    lo_subspace images;              /* of each digit alone, less the shift */
    uint8_t class_image[LO_CLASSES]; /* the class to which each one's score moves */
} lo_motion;

static inline lo_digits lo_move(const lo_motion *motion, lo_digits digits)
{
    return motion->shift ^ lo_subspace_vector(&motion->images, digits);
}

enum { LO_MOST_MOTIONS = 7 };

/* With the identity, which is not listed, they form a group. So do the first `within`: those that
 * keep the region that is being searched. */
typedef struct {
    unsigned count, within;
    lo_motion list[LO_MOST_MOTIONS];
} lo_motions;

typedef struct {
    lo_column *list;
    size_t count, capacity;
    uint32_t *buckets; /* a hash table of positions in the list, plus one */
    unsigned dimension;
    bool has_costs;
    unsigned dropped_bits;

    /* The cells whose signatures are independent of all before them: two solutions first differ in
     * one of these. Bit i of leaders_pressed is the first solution's press on leader i. */
    lo_subspace leaders;
    lo_echelon leaders_echelon;
    lo_digits leaders_pressed;
    uint32_t leader_cells[LO_MAX_DIGITS]; /* each in the coset that it came from */

    /* Unless NULL, a solution that is offered stands for all its images, so a search need find only
     * one of them. */
    const lo_motions *motions;

    lo_digits best;     /* digits */
    int64_t best_score; /* exact */
    int32_t best_press_score;
    lo_price *price; /* unless NULL, falls as the score rises */
} lo_columns;

/* Dropping bits moves each column's weight by less than one rough unit. */
static inline int64_t lo_columns_slack(const lo_columns *columns)
{
    return columns->dropped_bits ? (int64_t)columns->count : 0;
}

/* No solution with at least this exact score has a lower rough one. */
static inline int32_t lo_columns_floor(const lo_columns *columns, int64_t exact)
{
    return (int32_t)((exact >> columns->dropped_bits) - lo_columns_slack(columns));
}

/* No solution with at most this rough score has a higher exact one. */
static inline int64_t lo_columns_ceiling(const lo_columns *columns, int64_t rough)
{
    return (rough + lo_columns_slack(columns)) * ((int64_t)1 << columns->dropped_bits);
}

/* Takes in the cells of a coset, all or those of a mask, which must follow any taken before.
 * Start from all zero, and free the list at the end. The coset's presses are the first solution. */
lo_ending lo_columns_add(lo_searcher *searcher, lo_columns *columns, const lo_bit_coset *coset,
                         const uint64_t *mask);

/* The rough score. */
int32_t lo_columns_score(const lo_columns *columns, lo_digits digits);

/* Keeps a solution of this rough score if it is better than the best. */
void lo_columns_offer(lo_columns *columns, lo_digits digits, int32_t rough);

/* Where weights cancel, some quiet patterns change no score at all. Of the solutions that differ
 * only by those, the region holds just the smallest. */
lo_ending lo_columns_find_contenders(lo_searcher *searcher, const lo_columns *columns,
                                     lo_region *region);

#endif
