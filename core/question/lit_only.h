/* What the questions need for lit-only play. */
#ifndef LO_QUESTION_LIT_ONLY_H
#define LO_QUESTION_LIT_ONLY_H

#include "question/shortest.h"
#include "search/lit/game.h"

/* Clear the game even if this fails. A uniform target is given as all off. */
lo_status lo_game_init(lo_context *ctx, lo_game *game, const lo_model *model, lo_lights target,
                       bool uniform);
void lo_game_clear(lo_context *ctx, lo_game *game);

typedef struct {
    bool solvable;
    lo_pair_list moves; /* the caller frees them, also after a failure */
    lo_price price;
    lo_minimality minimality;
} lo_played;

/* As lo_shorten, for a task that is aimed from this start. `presses`, a free solution, become the
 * parity of the best line, if there is one. `known` is a legal line, or NULL. */
lo_status lo_find_line(lo_context *ctx, const lo_task *task, const lo_game *game, lo_lights start,
                       lo_effort effort, const lo_pair_list *known, lo_board *presses,
                       lo_played *played);

/* The same for a puzzle, whose game it makes. */
lo_status lo_play_puzzle(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                         lo_effort effort, const lo_pair_list *known, lo_board *presses,
                         lo_played *played);

/* Cells as (row, column), for the caller to free. */
lo_status lo_line_as_moves(lo_context *ctx, const lo_line *line, size_t cols, lo_pair_list *moves);

static inline void lo_moves_clear(lo_context *ctx, lo_pair_list *moves)
{
    lo_free(ctx, (void *)moves->pairs);
    *moves = (lo_pair_list){0};
}

#endif
