#include "question/explain.h"

#include "base/board.h"
#include "base/context.h"
#include "base/count.h"
#include "search/generator.h"

#include <inttypes.h>

enum { MOST_NAMED = 12 };

static lo_status finish(lo_context *ctx, const lo_words *words, char **text)
{
    if (!(*text = lo_alloc(ctx, words->length, 1)))
        return LO_NO_MEMORY;
    memcpy(*text, words->text, words->length - 1); /* without the last space */
    (*text)[words->length - 1] = '\0';
    return LO_OK;
}

static void name_marked(lo_words *words, const lo_model *model, const lo_options *options,
                        const lo_board *weights, uint64_t marked)
{
    size_t first = options->count_from;
    for (size_t row = 0, named = 0; row < weights->rows; row++)
        for (size_t col = 0; col < weights->cols; col++) {
            if (!lo_board_get(weights, row, col))
                continue;
            named++;
            lo_say(words, named == 1 ? ": " : named == marked ? "; and " : "; ");
            if (model->table->axes == 2)
                lo_say(words, "row %zu, column %zu", first + row, first + col);
            else if (options->light_names)
                lo_say(words, "%.*s", LO_MAX_NAME, options->light_names[col]);
            else
                lo_say(words, "light %zu", first + col);
            if (model->states > 2)
                lo_say(words, " with weight %u", lo_board_get(weights, row, col));
        }
    if (model->table->axes == 2 || !options->light_names)
        lo_say(words, " (counting from %zu)", first);
}

static void explain_certificate(lo_words *words, const lo_task *task, const lo_options *options,
                                const lo_board *weights)
{
    uint64_t marked = 0, wrong = 0;
    for (size_t i = 0; i < lo_board_words(weights); i++) {
        uint64_t cells = lo_pressed_cells(weights->states, weights->words[i]);
        marked += lo_popcount(cells) / (weights->states == 2 ? 1 : 8);
        wrong += lo_popcount(cells & task->aim.change->words[i]);
    }
    lo_say_number(words, "This cannot be solved. Look at the ", marked, "marked light");
    if (marked <= MOST_NAMED)
        name_marked(words, &task->model, options, weights, marked);
    else
        lo_say(words, " in the proof that comes with this answer");
    if (weights->states == 2)
        lo_say(words,
               ". Every press flips an even number of them, or none. But %" PRIu64
               " of them must change, "
               "and even numbers never add up to an odd one. ",
               wrong);
    else
        lo_say(words,
               ". Multiply the colour of each by its weight, and add them up. Every press changes "
               "that total by "
               "a multiple of %u. But it must change by %u more than such a multiple. ",
               weights->states, lo_board_dot(weights, task->aim.change));
}

static void explain_count(lo_words *words, const lo_task *task, const lo_solution *solution)
{
    const lo_shape *shape = task->model.shape;
    bool costs = shape->costs, is_free = !lo_order_matters(shape);
    lo_say_number(words, "This can be solved in ", solution->press_count, "press");
    if (costs)
        lo_say(words, ", at a cost of %" PRIu64, solution->cost);
    lo_say(words, shape->lit_only             ? ", each on a button that is lit by then. "
                  : shape->stops              ? ", in an order that passes no stop. "
                  : solution->press_count > 1 ? ", in any order. "
                                              : ". ");
    if (is_free && task->quiet.generators == 0) {
        if (task->tariff.turn_presses)
            lo_say(words, "That is the only way, short of turning a button the other way round");
        else
            lo_say(words, "That is the only way, short of pressing a button %u times for nothing",
                   task->model.states);
        lo_say(words, ", so none is %s. ", costs ? "cheaper" : "shorter");
        return;
    }
    if (is_free) {
        lo_say_count(words, "There are ", &solution->solutions);
        lo_say(words, " ways in all. ");
    }
    if (solution->minimality.verdict == LO_MINIMAL)
        lo_say(words, "No other way is %s: each was either tried or ruled out. ",
               costs ? "cheaper" : "shorter");
    else
        lo_say(words, "A %s way may exist, but none %s than %" PRIu64 ". ",
               costs ? "cheaper" : "shorter", costs ? "costs less" : "takes fewer",
               solution->minimality.lower_bound);
}

lo_status lo_explain_solution(lo_context *ctx, const lo_task *task, const lo_options *options,
                              lo_solution *solution)
{
    lo_words words = {0};
    if (solution->solvable && solution->press_count == 0)
        lo_say(&words, "This is already solved. ");
    else if (solution->solvable)
        explain_count(&words, task, solution);
    else if (solution->certificate.words)
        explain_certificate(&words, task, options, &solution->certificate);
    else if (solution->only_order_lacks && task->model.shape->stops)
        lo_say(&words, "This cannot be solved. It could be if the lights went round, but every way "
                       "there runs into a stop. ");
    else if (solution->only_order_lacks)
        lo_say(&words, "This cannot be solved. It could be if any button worked, but no order of "
                       "presses gets there by lit buttons alone. ");
    else if (task->model.shape->stops)
        lo_say(&words, "This cannot be solved. No counts of presses add up to the change that the "
                       "lights need, so no order would help. ");
    else
        lo_say(&words,
               "This cannot be solved. Each of the %u colours was tried, and no presses turn all "
               "the lights "
               "to any one of them. ",
               task->model.states);
    if (task->model.table->describe)
        task->model.table->describe(&task->model, &words);
    return finish(ctx, &words, &solution->explanation);
}

static void explain_states(lo_words *words, bool uniform, const lo_analysis *analysis)
{
    lo_count ratio = analysis->total_states;
    lo_count_divide(&ratio, &analysis->reachable_states);
    lo_say(words, uniform ? ". For any one colour as the goal," : ", and");
    if (analysis->all_reachable)
        lo_say(words, " every one can be solved");
    else
        lo_say_count(words, " 1 in ", &ratio);
    lo_say(words, analysis->all_reachable ? ". " : " can be solved. ");
    if (lo_count_value(&analysis->solutions_per_state) == 1) {
        lo_say(words, "There is exactly one way to solve each of those. ");
        return;
    }
    lo_say_count(words, "Each of those has ", &analysis->solutions_per_state);
    lo_say(words, " ways, because some sets of presses change nothing. ");
}

lo_status lo_explain_analysis(lo_context *ctx, const lo_model *model, bool uniform,
                              lo_analysis *analysis)
{
    lo_words words = {0};
    bool is_free = !lo_order_matters(model->shape);
    const char *legally = model->shape->stops ? "within the stops" : "by pressing only lit buttons";
    if (model->table->describe)
        model->table->describe(model, &words);
    lo_say_count(&words,
                 model->ignored.count > model->holes.count && is_free
                     ? "The lights that matter can show "
                     : "The lights can show ",
                 &analysis->total_states);
    lo_say(&words, lo_count_value(&analysis->total_states) == 1 ? " pattern" : " patterns");
    if (is_free)
        explain_states(&words, uniform, analysis);
    else if (analysis->playable_states.decimal)
        lo_say(&words, ", and %s can be solved %s. ", analysis->playable_states.decimal, legally);
    else
        lo_say(&words, ", too many to count those that can be solved %s. ", legally);
    if (analysis->ring.defined && analysis->ring.all_on_solvable)
        lo_say_number(&words, "From all off, lighting everything takes ",
                      analysis->ring.all_on_presses, "press");
    if (analysis->ring.defined)
        lo_say(&words, analysis->ring.all_on_solvable
                           ? ". "
                           : "From all off, it is not possible to light everything. ");
    if (analysis->hardest.start.words) {
        bool known = analysis->hardest.press_count == analysis->upper_bound;
        lo_say(&words, "%s hardest one%s", uniform ? "With any colour as the goal, the" : "The",
               known ? "" : " found");
        lo_say_number(&words, " takes ", analysis->hardest.press_count, "press");
        if (!known)
            lo_say(&words, ", and none takes more than %" PRIu64, analysis->upper_bound);
        lo_say(&words, ". ");
    }
    return finish(ctx, &words, &analysis->explanation);
}
