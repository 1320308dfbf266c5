/* Two-state search problems with the basis written out, and their answers by plain enumeration. */
#ifndef TESTS_CORE_BINARY_CASE_H
#define TESTS_CORE_BINARY_CASE_H

#include "search/search.h"
#include "support.h"

typedef struct {
    lo_context ctx;
    lo_quiet_space quiet;
    lo_board *basis;
    lo_board presses;  /* some solution */
    lo_board shortest; /* after case_enumerate: the best solution */
    uint64_t minimum;  /* its cost */
    uint32_t *costs;   /* or NULL */
} binary_case;

/* Each has random presses, and a basis mixed at random.
 * random: each generator presses about one cell in `sparseness`.
 * joinable: each parity class sees `rank` digits of its own; `extra` more are seen by all four
 * classes, or by one pair alone.
 * classic: the quiet patterns of a plain grid with up to 64 columns. */
binary_case *case_random(lo_random *random, size_t rows, size_t cols, size_t generators,
                         unsigned sparseness);
binary_case *case_joinable(lo_random *random, size_t rows, size_t cols, unsigned rank,
                           unsigned extra);
binary_case *case_classic(lo_random *random, size_t rows, size_t cols);
void case_free(binary_case *c);

/* Makes the presses a solution far from one with up to that many presses. */
void case_plant(binary_case *c, lo_random *random, unsigned press_count);

/* Gives each cell a random cost in that range. */
void case_price(binary_case *c, lo_random *random, uint32_t least, uint32_t most);

void case_enumerate(binary_case *c);

/* Whether the presses differ from the case's by a quiet pattern. */
bool case_is_solved_by(binary_case *c, const lo_board *presses);

/* Fails the test unless the presses are a solution and all that the outcome claims is true. */
void case_check(binary_case *c, const lo_board *presses, const lo_search_outcome *outcome);

#endif
