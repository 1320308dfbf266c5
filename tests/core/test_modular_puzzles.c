/* Whole puzzles with more than two states, too large to enumerate, that must be proved. */
#include "support.h"

/* ---- Independent pieces, tied together by a uniform target ---- */

enum { PIECES = 60, PIECE_LIGHTS = 3, PIECE_BUTTONS = 5 };

typedef struct {
    size_t first[PIECES * PIECE_BUTTONS + 1];
    uint64_t reach[PIECES * PIECE_BUTTONS * PIECE_LIGHTS];
} pieces;

/* The first buttons of a piece form a triangular matrix, so every board can be solved. */
static lo_shape wire_pieces(pieces *p, lo_random *random, unsigned states)
{
    size_t at = 0;
    for (size_t button = 0; button < PIECES * PIECE_BUTTONS; button++) {
        size_t own = button % PIECE_BUTTONS;
        p->first[button] = at;
        for (size_t light = 0; light < PIECE_LIGHTS; light++)
            if (light == own % PIECE_LIGHTS ||
                ((light < own || own >= PIECE_LIGHTS) && below(random, 2)))
                p->reach[at++] = button / PIECE_BUTTONS * PIECE_LIGHTS + light;
    }
    p->first[PIECES * PIECE_BUTTONS] = at;
    return (lo_shape){
        LO_GRAPH, states,
        .graph = {PIECES * PIECE_LIGHTS, PIECES * PIECE_BUTTONS, p->first, .reach = p->reach}};
}

static lo_solution proved(lo_context *ctx, const lo_puzzle *puzzle)
{
    lo_solution answer;
    require_ok(lo_solve(ctx, puzzle, NULL, &answer));
    require(answer.solvable && answer.minimality.verdict == LO_MINIMAL);
    return answer;
}

/* The answer must be the best of those for each colour, which need no branching. */
static void pieces_with_a_uniform_target_are_proved(void **state)
{
    static const unsigned states[] = {3, 3, 4, 6, 8, /* and reversible: */ 3, 4, 5, 8};
    static pieces wiring;
    lo_random random = {31};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        rigged_context rigged = {.signal_from = 5000, .signal = LO_WRAP_UP};
        lo_context *ctx = rig(&rigged);
        lo_board start = random_board(ctx, &random, 1, PIECES * PIECE_LIGHTS, states[i]);
        lo_puzzle puzzle = {wire_pieces(&wiring, &random, states[i]), .start.board = &start,
                            .uniform = true};
        puzzle.shape.reversible = i >= 5;
        lo_solution any = proved(ctx, &puzzle);
        size_t equal = 0;
        for (puzzle.uniform = false; puzzle.target.value < states[i]; puzzle.target.value++) {
            lo_solution one = proved(ctx, &puzzle);
            require(any.press_count < one.press_count ||
                    (any.press_count == one.press_count &&
                     lo_board_compare(&any.presses, &one.presses) <= 0));
            equal += lo_board_compare(&any.presses, &one.presses) == 0;
            lo_solution_clear(ctx, &one);
        }
        require(equal == 1);
        lo_solution_clear(ctx, &any);
        lo_board_clear(ctx, &start);
    }
}

/* ---- Scrambled boards ---- */

/* Solves the board that so many random presses make, with a limit counted in polls, not time. */
static void require_proof(lo_shape shape, unsigned presses)
{
    rigged_context rigged = {.signal_from = 20000, .signal = LO_WRAP_UP};
    lo_context *ctx = rig(&rigged);
    lo_random random = {presses};
    lo_layout size;
    lo_board scramble;
    require_ok(lo_shape_layout(ctx, &shape, &size));
    require_ok(lo_board_init(ctx, &scramble, size.rows, size.buttons_per_row, shape.states));
    for (unsigned i = 0; i < presses; i++)
        lo_board_set(&scramble, below(&random, scramble.rows), below(&random, scramble.cols),
                     1 + below(&random, 2));
    lo_puzzle puzzle = {.shape = shape};
    lo_verification played;
    lo_solution answer;
    require_ok(lo_verify(ctx, &puzzle, &(lo_attempt){.presses = &scramble}, NULL, &played));
    puzzle.target.board = &played.result;
    require_ok(lo_solve(ctx, &puzzle, NULL, &answer));
    require(answer.minimality.verdict == LO_MINIMAL &&
            answer.press_count <= lo_board_sum(&scramble));
    lo_solution_clear(ctx, &answer);
    lo_verification_clear(ctx, &played);
    lo_board_clear(ctx, &scramble);
}

static void proves_what_games_send(void **state)
{
    (void)state;
    require_proof((lo_shape){LO_GRID, 3, .grid = {45, 45, .wrap = LO_WRAP_TORUS}}, 20); /* 3^72 */
    require_proof((lo_shape){LO_GRID, 6, .grid = {20, 20, .wrap = LO_WRAP_TORUS}},
                  12);                                                    /* 2^32 × 3^13 */
    require_proof((lo_shape){LO_GRID, 4, .grid = {19, .cols = 19}}, 900); /* 2^24 */
    require_proof((lo_shape){LO_RING, 12, .ring = {300, .k = 100}}, 900); /* 12^99 */
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pieces_with_a_uniform_target_are_proved),
                                       cmocka_unit_test(proves_what_games_send)};
    return run_on_every_cpu(tests);
}
