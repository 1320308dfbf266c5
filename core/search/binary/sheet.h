/* The two-state methods as the driver calls them. They work on a sheet: the cells in hand, unpacked
 * when the first of them needs that. */
#ifndef LO_SEARCH_BINARY_SHEET_H
#define LO_SEARCH_BINARY_SHEET_H

#include "search/binary/join_plan.h"

typedef struct {
    lo_searcher *searcher;
    lo_component
        *component; /* NULL for the whole board, which is read in strips and has no coset */
    lo_bit_coset coset;
    size_t strip_bytes;

    bool has_columns, has_plan;
    lo_columns columns;
    lo_digits applied; /* the digits that the presses have */
    lo_region region;  /* the contenders, or a part's share of them */
    lo_motions motions;
    lo_join_plan plan;
} lo_sheet;

void lo_sheet_begin(lo_sheet *sheet, lo_searcher *searcher, lo_component *component);
void lo_sheet_clear(lo_sheet *sheet);

lo_ending lo_estimate_enumeration(const lo_sheet *sheet, double *work);
lo_ending lo_estimate_transform(lo_sheet *sheet, uint64_t budget, double *work);
lo_ending lo_estimate_join(lo_sheet *sheet, uint64_t budget, double *work);
lo_ending lo_estimate_tree(lo_sheet *sheet, uint64_t budget, double *work);

/* Each follows its own estimate. */
lo_ending lo_prove_by_enumeration(lo_sheet *sheet);
lo_ending lo_prove_by_transform(lo_sheet *sheet);
lo_ending lo_prove_by_join(lo_sheet *sheet);
lo_ending lo_prove_by_tree(lo_sheet *sheet);

/* These two change the coset's rows, and so leave its columns useless. */
lo_ending lo_try_information_sets(lo_sheet *sheet, uint64_t budget);
lo_ending lo_try_local_search(lo_sheet *sheet, uint64_t budget);

#endif
