/* Random puzzles of every family, and the rules of the game written out plainly as a matrix. */
#ifndef TESTS_CORE_PUZZLES_H
#define TESTS_CORE_PUZZLES_H

#include "support.h"

enum { MODEL_CELLS = 1024, MODEL_LINKS = 16384 };

/* It points into itself, so it must not be moved. */
typedef struct {
    lo_shape shape;
    int64_t offsets[8][2], holes[MODEL_CELLS][2], locked[MODEL_CELLS][2], edges[MODEL_LINKS][2];
    size_t first[MODEL_CELLS + 1];
    uint64_t reach[MODEL_LINKS];

    int64_t steps[MODEL_LINKS], ignored_cells[MODEL_CELLS][2];
    uint32_t costs[MODEL_CELLS];
    uint8_t tiles[MODEL_CELLS];
    lo_tile legend[4];

    unsigned states;
    size_t rows, lights, buttons; /* holes and locked buttons included */
    bool hole[MODEL_CELLS], unusable[MODEL_CELLS], ignored[MODEL_CELLS];
    int8_t step[MODEL_CELLS][MODEL_CELLS];    /* [button][light], as it was given */
    uint8_t effect[MODEL_CELLS][MODEL_CELLS]; /* the same, modulo the states */
} puzzle_model;

/* Draws a shape with from half of `cells` up to `cells` lights, and works out its matrix. */
void model_draw(puzzle_model *model, lo_random *random, unsigned states, size_t cells);

/* Draws a graph in which each button moves one light, and now and then others, up or down. */
void model_draw_lock(puzzle_model *model, lo_random *random, unsigned states, size_t lights,
                     size_t buttons);

/* Gives a drawn shape some of: ignored lights, costs, steps, tiles, a twist, clipping, no self.
 * If it has stops, most steps are small enough to be made. */
void model_add_rules(puzzle_model *model, lo_random *random);

/* Works out the matrix for a shape that the caller has set. */
void model_wire(puzzle_model *model);

/* Values are a byte each, row by row. */
void model_press(const puzzle_model *model, const uint8_t *presses, uint8_t *lights);
bool model_move(const puzzle_model *model, size_t button, int turn, uint8_t *lights); /* if legal */
unsigned model_presses_for(const puzzle_model *model, unsigned turn);
lo_board model_board(lo_context *ctx, const puzzle_model *model, const uint8_t *values,
                     size_t count);
void model_read(const lo_board *board, uint8_t *values);
void model_random_lights(const puzzle_model *model, lo_random *random, uint8_t *lights);
void model_random_presses(const puzzle_model *model, lo_random *random, uint8_t *presses);

/* Each fails the test unless the board is what its name says. Ignored lights may differ. */
void require_presses_make(const puzzle_model *model, const lo_board *presses,
                          const uint8_t *change);
void require_certificate(const puzzle_model *model, const lo_board *weights, const uint8_t *change);

#endif
