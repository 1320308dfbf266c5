#include "question/in_order.h"

#include "base/board.h"
#include "base/count.h"
#include "search/lit/play.h"
#include "search/stops/stops.h"
#include "shape/cells.h"
#include "shape/wiring.h"

static unsigned light_at(lo_lights lights, size_t row, size_t col)
{
    return lights.board ? lo_board_get(lights.board, row, col) : lights.value;
}

static lo_status wire_lit_only(lo_context *ctx, lo_game *game, const lo_model *model)
{
    LO_TRY(lo_model_effects(ctx, model, "play", &game->lights_of));
    const lo_links links = game->lights_of;
    for (size_t cell = 0; cell < game->cells; cell++)
        for (uint32_t i = links.first[cell]; i < links.first[cell + 1]; i++)
            game->traits[cell] |= links.reach[i] == cell ? LO_FLIPS_ITSELF : 0;
    return lo_links_turn(ctx, &links, game->cells, game->cells, &game->buttons_of);
}

/* A button that is jammed, or does nothing, is left out of the game. */
static lo_status wire_stops(lo_context *ctx, lo_game *game, const lo_model *model)
{
    LO_TRY(lo_model_signed_effects(ctx, model, "play", &game->lights_of, &game->steps));
    const uint32_t *first = game->lights_of.first;
    for (size_t button = 0; button < game->buttons; button++) {
        bool is_jammed = false;
        for (uint32_t i = first[button]; i < first[button + 1]; i++)
            is_jammed |= game->steps[i] == (int)game->states;
        game->has_jammed |= is_jammed;
        if (is_jammed || first[button] == first[button + 1])
            game->traits[button] &= (uint8_t)~LO_HAS_BUTTON;
    }
    return LO_OK;
}

lo_status lo_game_init(lo_context *ctx, lo_game *game, const lo_model *model, lo_lights target,
                       bool uniform)
{
    const lo_shape *shape = model->shape;
    size_t cols = model->layout.lights_per_row, cells = model->layout.rows * cols;
    size_t button_cols = model->layout.buttons_per_row, buttons = model->layout.rows * button_cols;
    *game = (lo_game){.cells = cells,
                      .lights = cells - (size_t)model->holes.count,
                      .buttons = buttons,
                      .states = model->states,
                      .stops = shape->stops,
                      .two_way = shape->stops && shape->reversible,
                      .uniform = uniform,
                      .costs = shape->costs,
                      .traits = lo_alloc_zeroed(ctx, lo_most(cells, buttons) + cells, 1)};
    if (!game->traits)
        return LO_NO_MEMORY;
    game->target = game->traits + lo_most(cells, buttons);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t row = cell / cols, col = cell % cols;
        if (lo_mask_has(&model->holes, row, col))
            continue;
        game->traits[cell] =
            LO_HAS_LIGHT | (lo_mask_has(&model->ignored, row, col) ? LO_ENDS_ANY_WAY : 0);
        game->target[cell] = uniform ? 0 : (uint8_t)light_at(target, row, col);
    }
    for (size_t button = 0; button < buttons; button++)
        if (!lo_mask_has(&model->locked, button / button_cols, button % button_cols))
            game->traits[button] |= LO_HAS_BUTTON;
    return shape->stops ? wire_stops(ctx, game, model) : wire_lit_only(ctx, game, model);
}

void lo_game_clear(lo_context *ctx, lo_game *game)
{
    lo_links_clear(ctx, &game->lights_of);
    lo_links_clear(ctx, &game->buttons_of);
    lo_free(ctx, game->steps);
    lo_free(ctx, game->traits);
    *game = (lo_game){0};
}

lo_count lo_game_states(const lo_model *model)
{
    lo_count states = {0};
    lo_count_multiply(&states, model->states,
                      model->lights + model->ignored.count - model->holes.count);
    return states;
}

lo_status lo_check_chart_size(lo_context *ctx, const char *field, const lo_model *model)
{
    lo_count all = lo_game_states(model);
    if (lo_count_value(&all) <= LO_MAX_CHARTED_STATES)
        return LO_OK;
    if (model->shape->lit_only)
        return lo_too_large(ctx, field,
                            "in lit-only play every state must be searched, and the shape has too "
                            "many lights for that",
                            LO_MAX_LIT_ONLY_ANALYSIS, all.exponent[0]);
    return lo_too_large(ctx, field,
                        "with stops this needs a search of every state, and the puzzle has too "
                        "many states for that",
                        LO_MAX_CHARTED_STATES, lo_count_value(&all));
}

lo_status lo_line_as_attempt(lo_context *ctx, const lo_game *game, const lo_line *line, size_t cols,
                             lo_attempt *attempt)
{
    int64_t(*pairs)[2] = lo_alloc(ctx, line->count, sizeof *pairs + 1);
    if (!pairs)
        return LO_NO_MEMORY;
    int8_t *turns = (int8_t *)(pairs + line->count);
    for (size_t i = 0; i < line->count; i++) {
        pairs[i][0] = (int64_t)(lo_button_of(game, line->moves[i]) / cols);
        pairs[i][1] = (int64_t)(lo_button_of(game, line->moves[i]) % cols);
        turns[i] = (int8_t)lo_way_of(game, line->moves[i]);
    }
    *attempt = (lo_attempt){NULL, {(const int64_t(*)[2])pairs, line->count}, turns};
    return LO_OK;
}

/* The self-check: by the rules, each move is legal, and together they meet the aim. */
static lo_status confirm_line(lo_context *ctx, const lo_line_question *asked,
                              const lo_attempt *line, lo_board *presses)
{
    const lo_task *task = asked->task;
    LO_TEMPORARY_BOARD(ctx, lights);
    size_t played = 0;
    LO_TRY(lo_lights_make(ctx, &task->model, asked->start, &lights));
    LO_TRY(lo_play_in_order(ctx, &task->model, line, &lights, &played));
    if (played < line->moves.count)
        return LO_INTERNAL;
    lo_board_fill(presses, 0);
    for (size_t i = 0; i < played; i++)
        lo_board_raise(presses, (size_t)line->moves.pairs[i][0], (size_t)line->moves.pairs[i][1],
                       lo_turn_of(line, i) > 0 ? 1 : presses->states - 1);
    return lo_confirm_presses(ctx, &task->aim, presses, &(uint64_t){0});
}

static lo_status offer_known(lo_context *ctx, lo_play_state *play, const lo_attempt *known,
                             size_t cols)
{
    const lo_game *game = play->game;
    lo_line line = {0};
    LO_FREE_AT_END(ctx, line.moves);
    for (size_t i = 0; i < known->moves.count; i++) {
        size_t button = (size_t)known->moves.pairs[i][0] * cols + (size_t)known->moves.pairs[i][1];
        if (lo_line_add(ctx, &line, lo_move_of(game, button, lo_turn_of(known, i))))
            return LO_NO_MEMORY;
    }
    lo_play_offer(play, &line);
    return LO_OK;
}

/* A legal line in lit-only play is a free solution too, so the free minimum is a first floor. */
static lo_status start_from_free_play(lo_context *ctx, const lo_task *task, lo_effort effort,
                                      lo_board *presses, lo_play_state *play)
{
    lo_minimality free_play;
    LO_TRY(lo_shorten(ctx, task, (lo_effort){effort.skip_search, .unhurried = effort.unhurried},
                      presses, &play->floor, &free_play));
    if (free_play.verdict != LO_MINIMAL || (free_play.ties_open && play->game->costs))
        play->floor = (lo_price){free_play.lower_bound, 0};
    play->free_is_first = free_play.verdict == LO_MINIMAL && !free_play.ties_open;
    return LO_OK;
}

/* For a search that has no line: LO_OK if it has proved that there is none. */
static lo_status refuse_undecided(lo_context *ctx, const lo_model *model, lo_ending ending)
{
    if (ending == LO_OUT_OF_TIME) {
        lo_bad_field(ctx, "play",
                     "in the time allowed no legal order was found, nor ruled out; raise "
                     "\"time_limit_ms\"");
        return LO_TIMED_OUT;
    }
    if (ending == LO_OVER_BUDGET)
        LO_TRY(lo_check_chart_size(ctx, "play", model));
    return lo_status_without_answer(ctx, ending);
}

lo_status lo_find_line(lo_context *ctx, const lo_line_question *asked, lo_effort effort,
                       lo_board *presses, lo_played *played)
{
    const lo_task *task = asked->task;
    const lo_game *game = asked->game;
    size_t cols = task->model.layout.lights_per_row;
    LO_TEMPORARY(ctx, uint8_t, lights, game->cells);
    for (size_t cell = 0; cell < game->cells; cell++)
        if (game->traits[cell] & LO_HAS_LIGHT)
            lights[cell] = (uint8_t)light_at(asked->start, cell / cols, cell % cols);
    lo_play_state play = {game,
                          lights,
                          .cost_only = effort.to_beat > 0,
                          .wants_first = !effort.to_beat && !effort.skip_search && !effort.for_seed,
                          .any_will_do = effort.skip_search,
                          .unhurried = effort.unhurried,
                          .price = LO_UNREACHABLE};
    LO_FREE_AT_END(ctx, play.best.moves);
    if (asked->known)
        LO_TRY(offer_known(ctx, &play, asked->known, presses->cols));
    if (!game->stops)
        LO_TRY(start_from_free_play(ctx, task, effort, presses, &play));
    lo_ending ending = game->stops ? lo_play_within_stops(ctx, &play, asked->chart)
                                   : lo_play_lit_only(ctx, &play, &task->quiet, presses);

    *played = (lo_played){lo_play_has_line(&play), .counts_fail = play.counts_fail};
    LO_TRY(lo_status_with_best(ending));
    if (effort.for_seed && effort.unhurried && !lo_play_is_settled(&play))
        return lo_status_without_answer(ctx, ending);
    bool was_stopped = ending == LO_OUT_OF_TIME || ending == LO_OUT_OF_PATIENCE;
    if (!played->solvable && was_stopped && effort.must_decide && !effort.unhurried) {
        lo_effort any_line = {.skip_search = true, .unhurried = true};
        return lo_find_line(ctx, asked, any_line, presses, played);
    }
    if (!played->solvable)
        return refuse_undecided(ctx, &task->model, ending);
    played->price = play.price;
    played->minimality =
        lo_play_is_settled(&play)
            ? (lo_minimality){LO_MINIMAL, LO_PROOF_SEARCH, play.price.cost, !play.is_first}
            : (lo_minimality){LO_UNKNOWN, LO_PROOF_NONE, .lower_bound = play.floor.cost};
    LO_TRY(lo_line_as_attempt(ctx, game, &play.best, presses->cols, &played->line));
    return play.floor.cost > play.price.cost ? LO_INTERNAL
                                             : confirm_line(ctx, asked, &played->line, presses);
}

lo_status lo_play_puzzle(lo_context *ctx, const lo_task *task, const lo_puzzle *puzzle,
                         lo_effort effort, const lo_attempt *known, lo_board *presses,
                         lo_played *played)
{
    lo_game game;
    lo_line_question asked = {task, &game, NULL, puzzle->start, known};
    lo_status status = lo_game_init(ctx, &game, &task->model, puzzle->target, puzzle->uniform);
    if (status == LO_OK)
        status = lo_find_line(ctx, &asked, effort, presses, played);
    lo_game_clear(ctx, &game);
    return status;
}
