/* Rules out the buttons that no line can press, and then runs the methods in rounds. */
#include "search/lit/play.h"

#include "base/board.h"
#include "search/game/chart.h"
#include "search/lit/methods.h"

/* Keeps the live buttons that a chain of presses can light, starting from the seeds. */
static lo_ending keep_reachable(const lo_play_state *play, uint8_t *seeds)
{
    const lo_game *game = play->game;
    const lo_links links = game->lights_of;
    LO_WORKSPACE(play->searcher->ctx, uint32_t, queue, game->cells);
    size_t count = 0;
    for (uint32_t cell = 0; cell < game->cells; cell++)
        if (seeds[cell])
            queue[count++] = cell;
    for (size_t at = 0; at < count; at++)
        for (uint32_t i = links.first[queue[at]];
             play->live[queue[at]] && i < links.first[queue[at] + 1]; i++)
            if (!seeds[links.reach[i]]) {
                seeds[links.reach[i]] = 1;
                queue[count++] = links.reach[i];
            }
    for (size_t cell = 0; cell < game->cells; cell++)
        play->live[cell] &= seeds[cell];
    return LO_FINISHED;
}

/* A button must be within reach of a first move, and played backwards, of a last. */
static lo_ending find_live(const lo_play_state *play)
{
    const lo_game *game = play->game;
    LO_WORKSPACE(play->searcher->ctx, uint8_t, seeds, game->cells);
    for (size_t cell = 0; cell < game->cells; cell++) {
        play->live[cell] = !!(game->traits[cell] & LO_HAS_BUTTON);
        seeds[cell] = play->start[cell];
    }
    LO_TRY(keep_reachable(play, seeds));
    for (size_t cell = 0; cell < game->cells; cell++) {
        seeds[cell] = game->target[cell];
        seeds[cell] = game->uniform || (game->traits[cell] & LO_ENDS_ANY_WAY) ||
                      lo_game_can_undo(game, cell, seeds);
    }
    return keep_reachable(play, seeds);
}

static void flatten(const lo_board *board, uint64_t *bits)
{
    for (size_t row = 0; row < board->rows; row++)
        lo_bits_xor(bits, row * board->cols, lo_board_row(board, row), 0, board->cols);
}

static lo_ending load_solutions(lo_context *ctx, const lo_play_state *play,
                                const lo_quiet_space *quiet, const lo_board *first)
{
    LO_WORKSPACE(ctx, uint8_t, digits, quiet->generators);
    LO_TEMPORARY_BOARD(ctx, pattern);
    LO_TRY(lo_ending_of(lo_board_clone(ctx, &pattern, first)));
    flatten(first, play->solution);
    for (size_t i = 0; i < quiet->generators; i++) {
        LO_TRY(lo_ending_of(lo_checkpoint(ctx)));
        lo_board_fill(&pattern, 0);
        digits[i] = 1;
        LO_TRY(lo_ending_of(quiet->add(ctx, quiet, digits, &pattern)));
        digits[i] = 0;
        flatten(&pattern, play->solution + (i + 1) * play->words);
    }
    return LO_FINISHED;
}

/* Each dead button uses up a pattern, or else proves that there is no line if it must be pressed.
 */
static lo_ending avoid_dead(lo_context *ctx, lo_play_state *play)
{
    size_t words = play->words, done = 0;
    for (size_t cell = 0; cell < play->game->cells; cell++) {
        size_t holder = play->live[cell] ? 0 : play->dimension;
        while (holder > 0 && !lo_bit(play->solution + holder * words, cell))
            holder--;
        uint64_t *pivot = play->solution + holder * words;
        if (holder == 0 && !play->live[cell] && lo_bit(pivot, cell))
            play->floor = LO_UNREACHABLE;
        for (size_t row = 0; row < holder; row++)
            if (lo_bit(play->solution + row * words, cell))
                lo_words_xor(play->solution + row * words, pivot, words);
        if (holder > 0)
            memmove(pivot, play->solution + play->dimension-- * words, words * sizeof *pivot);
        LO_TRY(lo_ending_of(lo_pace(ctx, &done, play->live[cell] ? 1 : play->dimension * words)));
    }
    return LO_FINISHED;
}

static lo_ending unless_spent(lo_ending ending)
{
    return ending == LO_OVER_BUDGET ? LO_FINISHED : ending;
}

static lo_ending search_every_state(lo_play_state *play, bool with_costs)
{
    lo_chart chart = {0};
    lo_ending ending = lo_play_by_chart(play, &chart, with_costs);
    lo_chart_clear(play->searcher->ctx, &chart);
    return ending;
}

static lo_ending run_rounds(lo_play_state *play)
{
    size_t lights = play->game->lights;
    bool states_fit = lights <= LO_MAX_LIT_ONLY_ANALYSIS;
    for (uint64_t budget = LO_FIRST_BUDGET; !lo_play_is_done(play);
         budget = lo_least(4 * budget, (uint64_t)1 << 50)) {
        LO_TRY(lo_searcher_poll(play->searcher));
        LO_TRY(unless_spent(lo_play_try_repeats(play, budget)));
        /* Without any line, the likeliest reason is that there is none. */
        unsigned patience = lo_play_has_line(play) ? 1 : LO_PROOF_ALLOWANCE;
        if (states_fit && !lo_play_is_done(play) && budget * patience >> lights >= 4) {
            lo_ending ending = search_every_state(play, false);
            if (ending == LO_FINISHED && !lo_play_is_settled(play))
                ending = search_every_state(play, true);
            LO_TRY(ending == LO_NO_ROOM ? LO_FINISHED : ending);
            states_fit = ending == LO_NO_ROOM; /* memory may be free by the next round */
        }
        if (!lo_play_is_done(play))
            LO_TRY(unless_spent(lo_play_guess_repeats(play, budget / 2)));
        for (uint64_t end = play->searcher->spent + budget / 8;
             play->searcher->spent < end && !lo_play_is_done(play);) {
            LO_TRY(lo_play_greedily(play));
            LO_TRY(lo_spend(play->searcher, play->game->cells));
        }
    }
    return LO_FINISHED;
}

/* Whether the best line makes just these presses, each once. */
static bool is_played_as_it_is(const lo_play_state *play, const lo_board *presses)
{
    bool same = play->price.presses == lo_board_sum(presses);
    for (size_t i = 0; same && i < play->best.count; i++) {
        uint32_t button = play->best.moves[i];
        same = lo_board_get(presses, button / presses->cols, button % presses->cols);
        for (size_t earlier = 0; earlier < i; earlier++)
            same &= play->best.moves[earlier] != button;
    }
    return same;
}

/* The budget grows as in the rounds, since the memory for ordering grows with it. */
static lo_ending settle_ties(lo_play_state *play)
{
    if (play->dimension > LO_ENUMERATED_AT_LAST)
        return LO_FINISHED;
    for (uint64_t budget = LO_FIRST_BUDGET; !play->is_first && budget < LO_TIE_GRACE; budget *= 4)
        LO_TRY(unless_spent(lo_play_break_tie(play, budget)));
    return LO_FINISHED;
}

lo_ending lo_play_lit_only(lo_context *ctx, lo_play_state *play, const lo_quiet_space *quiet,
                           lo_board *free_solution)
{
    lo_search_goal goal = {
        .quiet = quiet, .costs = play->game->costs, .unhurried = play->unhurried};
    lo_searcher searcher = lo_searcher_begin(ctx, &goal, free_solution);
    play->words = lo_words_for(play->game->cells);
    play->dimension = quiet->generators;
    LO_WORKSPACE(ctx, uint8_t, live, play->game->cells);
    LO_WORKSPACE(ctx, uint64_t, solution, (play->dimension + 1) * play->words);
    play->searcher = &searcher;
    play->live = live;
    play->solution = solution;
    LO_TRY(find_live(play));
    LO_TRY(load_solutions(ctx, play, quiet, free_solution));
    LO_TRY(avoid_dead(ctx, play));
    if (!lo_play_is_settled(play))
        LO_TRY(lo_play_greedily(play));
    lo_ending ending = run_rounds(play);
    play->is_first = play->dimension == 0 || play->price.presses == 0 ||
                     (play->free_is_first && is_played_as_it_is(play, free_solution));
    if (ending == LO_FINISHED && play->wants_first && lo_play_has_line(play))
        ending = settle_ties(play);
    return ending;
}
