/* The constants that choose between methods and share out the work. They change how soon an answer
 * is proved, never which answer. Work is in the units of lo_spend. */
#ifndef LO_SEARCH_TUNING_H
#define LO_SEARCH_TUNING_H

/* A search that has no deadline gives up after the first amount of work, a few seconds, unless it
 * foresees a proof that takes no more than the second, about ten minutes. */
#define LO_UNHOPEFUL_WORK ((uint64_t)1 << 32)
#define LO_WORK_IN_REACH ((uint64_t)1 << 39)
#define LO_WORK_NEARBY ((uint64_t)1 << 35) /* a proof that a caller may well wait for */
#define LO_LAST_BUDGET ((uint64_t)1 << 50)

enum {
    /* ---- The driver ---- */
    LO_POLL_INTERVAL = 1 << 17,    /* work between cancellation points */
    LO_FIRST_BUDGET = 1 << 15,     /* work for each component in the first round */
    LO_PROOF_ALLOWANCE = 32,       /* a method that is sure to settle may take so many budgets */
    LO_FEW_GENERATORS = 3,         /* with no more, a proof is too near for an early gain to pay */
    LO_FEW_SOLUTIONS = 1 << 16,    /* a component with no more is not worth taking apart */
    LO_MAX_BRANCHES = 256,         /* choices of the wide generators of one component */
    LO_GRACE = 1 << 23,            /* work for the best solution, when any shorter one would do */
    LO_TIE_GRACE = 300000000,      /* work for the first of the ties, once their cost is proved */
    LO_LEAST_SHARED_WORK = 500000, /* less is not worth a thread */
    LO_LEAST_TILE_BUDGET = 1 << 24,
    LO_LARGEST_TILE = 24,            /* a side */
    LO_LEAST_WORK_TO_HALVE = 500000, /* if another proof takes less, planning does not pay */
    LO_MOST_HALVED_GENERATORS = 256,
    LO_MOST_HALVED_CELLS = 8192,

    /* ---- Two states: the most generators for each method ---- */
    LO_ENUMERATED = 3,
    LO_ENUMERATED_IF_LARGE = 6, /* on a board too large for a coset */
    LO_TRANSFORMED = 18,        /* with no split into components */
    LO_ENUMERATED_AT_LAST = 24, /* when nothing else has the memory */

    /* ---- Lists, and the hardest puzzle ---- */
    LO_MOST_RANKED_BY_TRANSFORM = 44, /* generators */
    LO_MOST_TABULATED = 16,           /* generators of a component whose every pattern is weighed */
    LO_MOST_EXHAUSTED = 8,            /* and of one for which a proof is tried */
    LO_HARDEST_WORK = 1200000000,     /* levels made from a seed may depend on this */

    /* ---- Two states: other limits ---- */
    LO_MAX_BIT_BASIS_BYTES = 48 << 20,
    LO_MAX_BIT_COSET_BYTES = 32 << 20,
    LO_LEAST_WORK_TO_JOIN = 300000, /* if the transform takes less, planning a join does not pay */
    LO_MOST_TREE_ROWS = 2048,
    LO_MOST_TREE_DEPTH = 6,      /* rows on the average cell; with more, no tree is narrow */
    LO_CHEAP_SET_PRESSES = 2,    /* an information set with fewer to prove is almost free */
    LO_HOPELESS_SET_PRESSES = 8, /* and one with so many is seldom within reach */
    LO_FIRST_STEPS = 16,         /* generators tried singly on a large board, for an early gain */
    LO_MAX_SAMPLES = 256,
    LO_MOST_MISSED = 16,     /* generators that a sample may miss, beyond three in four */
    LO_HOPEFUL_SAMPLES = 4,  /* a solution too long to prove after so many will stay so */
    LO_PIVOTS_PER_STEP = 64, /* of local search */
    LO_LEAST_FREE_ROWS = 8,  /* that a parity class must leave for a leap by class to pay */

    /* ---- Information sets ---- */
    LO_MOST_SET_CELLS = 1 << 20, /* from which the sets are chosen */

    /* ---- Where the order matters ---- */
    LO_LEAST_HUNT = 1 << 17,     /* work before a chart, beside a unit for each state */
    LO_UNCHARTED_HUNT = 1 << 27, /* work before a game too large to chart is refused */
    LO_LONGEST_GREEDY_LINE = 16, /* moves for each cell, after which it gives up */

    /* ---- More states ---- */
    LO_MAX_BASIS_BYTES = 128 << 20,
    LO_MAX_COSET_BYTES = 128 << 20,
    LO_MOST_SOLUTIONS_PER_WORK = 16, /* no way of trying them all is quicker */
    LO_MAX_CLASS_LIST_BYTES = 64 << 20,
    LO_WORTH_MERGING = 256, /* solutions, from which alike columns are merged first */
    LO_PATIENCE = 64        /* fruitless wanderings, for each state, before giving up */
};

#endif
