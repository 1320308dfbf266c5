/* The best price of every state of a small model, by relaxing moves until nothing improves. */
#ifndef TESTS_CORE_ORACLE_H
#define TESTS_CORE_ORACLE_H

#include "puzzles.h"

#include "search/objective.h"

enum { ORACLE_STATES = 1 << 14, ORACLE_CELLS = 16 };

/* A state is its lights as the digits of a number. */
typedef struct {
    const puzzle_model *model;
    size_t states;
    lo_price best[ORACLE_STATES]; /* to reach the target; a cost of UINT64_MAX if nothing does */
} oracle;

/* A NULL target is uniform. Without `weigh_costs` every press costs 1. */
void oracle_solve(oracle *truth, const puzzle_model *model, const uint8_t *target,
                  bool weigh_costs);

size_t oracle_number(const puzzle_model *model, const uint8_t *lights);
void oracle_lights(const puzzle_model *model, size_t number, uint8_t *lights);
lo_price price_of_press(const puzzle_model *model, size_t button);

#endif
