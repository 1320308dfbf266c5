/* The best price of every state of a small model, by relaxing moves until nothing improves. */
#ifndef TESTS_CORE_ORACLE_H
#define TESTS_CORE_ORACLE_H

#include "puzzles.h"

#include "search/objective.h"

enum { ORACLE_STATES = 1 << 17, ORACLE_CELLS = 16 };

/* A state is its lights as the digits of a number. */
typedef struct {
    const puzzle_model *model;
    size_t states;
    lo_price best[ORACLE_STATES]; /* to reach the target; a cost of UINT64_MAX if nothing does */
    uint16_t runs[ORACLE_STATES]; /* 0 until they are asked for */
} oracle;

/* A NULL target is uniform. Without `weigh_costs` every press costs 1. */
void oracle_solve(oracle *truth, const puzzle_model *model, const uint8_t *target,
                  bool weigh_costs);

/* Makes a move, and says whether it was legal and kept to a best line. */
bool oracle_move_closer(const oracle *truth, size_t button, int turn, uint8_t *lights);

/* With stops: the fewest runs of one button in any best line from a state that has one. */
uint64_t oracle_runs(oracle *truth, const uint8_t *lights);

lo_price oracle_price(const oracle *truth, const uint8_t *lights);
size_t oracle_number(const puzzle_model *model, const uint8_t *lights);
void oracle_lights(const puzzle_model *model, size_t number, uint8_t *lights);
lo_price price_of_press(const puzzle_model *model, size_t button);
lo_price price_of_turns(const puzzle_model *model, const uint8_t *turns);

/* Plays an answer by the rules, in order if that matters, and returns its price. The test fails
 * unless each move is legal and the board holds their sum. */
lo_price play_answer(const puzzle_model *model, const lo_attempt *answer, uint8_t *lights);
uint64_t runs_in(lo_pair_list moves);

#endif
