/* A search among up to 64 quiet patterns, with the board boiled down to a list of columns.
 *
 * A solution is named by its digits z: bit i says whether pattern i is added to a first solution.
 * A cell's signature has bit i set if pattern i presses it, so z changes the cell exactly when
 * signature · z is odd. The score of z is the number of unpressed cells less the number of pressed
 * ones, Σ weight × (−1)^(signature · z), and each 2 of score are one press fewer. */
#ifndef LO_SEARCH_BINARY_COLUMNS_H
#define LO_SEARCH_BINARY_COLUMNS_H

#include "search/binary/linear.h"
#include "search/binary/part.h"

enum { LO_MAX_DIGITS = 64, LO_CLASSES = 4 };

/* All the cells of one signature, which is not zero, in one parity class. */
typedef struct {
    uint64_t signature;
    int32_t weight;        /* their score in the first solution */
    uint32_t parity_class; /* 0 and 1 are one diagonal pair, 2 and 3 the other */
} lo_column;

typedef struct {
    lo_column *list;
    size_t count, capacity;
    uint32_t *slots; /* a hash table of positions in the list, plus one */
    unsigned dimension;

    /* The cells whose signatures are independent of all before them: two solutions first differ in
     * one of these. Bit i of leaders_pressed is the first solution's press on leader i. */
    lo_span leaders;
    lo_echelon leaders_echelon;
    uint64_t leaders_pressed;

    uint64_t best; /* digits */
    int32_t best_score;
    uint64_t *press_count; /* unless NULL, falls as the score rises */
} lo_columns;

/* Takes in the cells of a part, all or those of a mask, which must follow any taken before.
 * Start from all zero. The part's presses are the first solution. */
lo_status lo_columns_add(lo_progress *progress, lo_columns *columns, const lo_part *part,
                         const uint64_t *mask);
void lo_columns_clear(lo_context *ctx, lo_columns *columns);

int32_t lo_columns_score(const lo_columns *columns, uint64_t digits);

/* Keeps a solution if it is shorter, or as short and smaller. */
void lo_columns_offer(lo_columns *columns, uint64_t digits, int32_t score);

/* Where weights cancel, some quiet patterns change no score at all. Of the solutions that differ
 * only by those, origin + span holds just the smallest. */
lo_status lo_columns_find_contenders(lo_progress *progress, const lo_columns *columns,
                                     uint64_t *origin, lo_span *span);

/* Turns the part's presses into the best solution. */
void lo_columns_apply(const lo_columns *columns, lo_part *part);

#endif
