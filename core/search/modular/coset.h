/* The methods for more than two states, which see a component as a matrix with a byte for each
 * entry. Each keeps the promises in search/methods.h. docs/sparse.md has the arguments. */
#ifndef LO_SEARCH_MODULAR_COSET_H
#define LO_SEARCH_MODULAR_COSET_H

#include "search/form.h"

/* What the methods remember about a component from one visit to the next. */
typedef struct {
    size_t primes; /* in the number of solutions, with repeats; an upper bound until counted */
    bool counted;
    uint64_t improving, proving;             /* work so far */
    uint64_t enumeration_work, trellis_work; /* 0 until they are known */
    bool has_no_classes;
    uint64_t levels_joined; /* by all teams of classes together */

    lo_board walker;    /* a second solution, free to drift among ties */
    uint32_t fruitless; /* wanderings since the last that helped */

    /* The proof has tried every solution with under `depth` presses on any of `sets` disjoint
     * information sets, and those with `depth` on the first `sets_done`. Every other solution has
     * at least `unseen` presses. */
    uint32_t depth, sets, sets_done, columns_done;
    uint64_t unseen, step_work;
    /* Two orders of the columns: the proof's, with its sets first, and one for random sets. */
    uint32_t *order;
    bool ordered;
} lo_notes;

/* Makes component->notes, unless they exist. */
lo_status lo_notes_open(lo_searcher *searcher, lo_component *component);

/* Adds a random multiple of most generators to the walker, each unless it raises the price. */
lo_status lo_wander(lo_searcher *searcher, lo_component *component);

/* ---- A component as a dense matrix ---- */

enum { LO_MAX_REPEATS = 64 }; /* keeps the sum of two products within a signed 16-bit number */

typedef struct {
    lo_searcher *searcher;
    lo_component *component;
    lo_notes *notes;
    lo_form form;
    size_t columns;
    uint64_t *point; /* a solution on its way through the others */
    const uint64_t *zero;
    uint8_t *best;
    uint8_t *repeats;    /* how many cells each column stands for */
    uint32_t *merged_to; /* for each cell of the component, its column */
} lo_coset;

/* The component must have notes. The caller frees form.matrix.base. */
lo_status lo_coset_init(lo_coset *coset, lo_searcher *searcher, lo_component *component);

/* The generators and the best solution, with a column for each cell. */
lo_status lo_coset_load(lo_coset *coset);

/* point −= row, and returns its press count. */
uint32_t lo_coset_step(const lo_coset *coset, const uint64_t *row);

/* Makes the point the component's best if it is better. */
void lo_coset_offer(lo_coset *coset, uint64_t press_count);

/* For each column, the first with the same entries, and if asked, the same presses in the best. */
lo_status lo_coset_find_alike(const lo_coset *coset, bool in_best_too, uint32_t *leader);

/* Merges the columns that have the same presses in every solution. */
lo_status lo_coset_merge(lo_coset *coset);

/* ---- The methods ---- */

/* Each settles the component, unless that would take more than the budget. The transform cannot
 * weigh costs, and is not used with them. */
lo_status lo_coset_enumerate(lo_coset *coset, uint64_t budget);
lo_status lo_coset_trellis(lo_coset *coset, uint64_t budget);

/* The two ways to enumerate, from the chain. lo_transform_choose returns the best number of
 * inner rows and lowers the work to theirs, or returns 0 if it cannot. */
lo_status lo_coset_visit_all(lo_coset *coset);
lo_status lo_coset_transform(lo_coset *coset, size_t inner);
size_t lo_transform_choose(lo_coset *coset, uint64_t *work);

/* A third, for an even number of states, with its choice of rows made likewise. */
lo_status lo_coset_doubles(lo_coset *coset, size_t inner);
size_t lo_doubles_choose(const lo_coset *coset, uint64_t *work);

/* Raises the bound by classes of cells, and settles the component if the budget lasts. */
lo_status lo_coset_join(lo_coset *coset, uint64_t budget);

/* One step of the proof by information sets, and one random information set. */
lo_status lo_coset_prove(lo_coset *coset);
lo_status lo_coset_improve(lo_coset *coset);

/* Settles a component whose press count is proved, by taking the first solution that has it. Not
 * for costs. */
lo_status lo_coset_break_tie(lo_coset *coset);

#endif
