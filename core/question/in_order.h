/* What the questions need where the order of moves matters: in lit-only play, and with stops. */
#ifndef LO_QUESTION_IN_ORDER_H
#define LO_QUESTION_IN_ORDER_H

#include "question/shortest.h"
#include "search/game/chart.h"

/* Clear the game even if this fails. */
lo_status lo_game_init(lo_context *ctx, lo_game *game, const lo_model *model, lo_lights target,
                       bool uniform);
void lo_game_clear(lo_context *ctx, lo_game *game);

/* Ignored lights count here, since they decide which moves are legal. */
lo_count lo_game_states(const lo_model *model);
lo_status lo_check_chart_size(lo_context *ctx, const char *field, const lo_model *model);

typedef struct {
    const lo_task *task; /* aimed from the start */
    const lo_game *game;
    const lo_chart *chart; /* whole and with costs; or NULL */
    lo_lights start;
    const lo_attempt *known; /* a legal line, or NULL */
} lo_line_question;

typedef struct {
    bool solvable;
    bool counts_fail; /* unsolvable whatever the order */
    lo_attempt line;  /* the caller clears its moves, also after a failure */
    lo_price price;
    lo_minimality minimality;
} lo_played;

/* As lo_shorten. `presses`, a free solution, become the sum of the best line, if there is one. */
lo_status lo_find_line(lo_context *ctx, const lo_line_question *asked, lo_effort effort,
                       lo_board *presses, lo_played *played);

/* The same for a puzzle, whose game it makes. */
lo_status lo_play_puzzle(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                         lo_effort effort, const lo_attempt *known, lo_board *presses,
                         lo_played *played);

/* The moves as (row, column), and their turns. One block holds both. */
lo_status lo_line_as_attempt(lo_context *ctx, const lo_game *game, const lo_line *line, size_t cols,
                             lo_attempt *attempt);

static inline void lo_moves_clear(lo_context *ctx, lo_pair_list *moves, const int8_t **turns)
{
    lo_free(ctx, (void *)moves->pairs);
    *moves = (lo_pair_list){0};
    *turns = NULL;
}

#endif
