/* The replies for people: sentences, and the boards that they speak of. A picture has the sentences
 * up to the first board, and that board. */
#include "api/encode/members.h"
#include "api/encode/replies.h"
#include "api/encode/scene.h"
#include "api/encode/steps.h"

enum { MOST_PLACED_IN_TEXT = 1000 };

typedef struct {
    api_call *call;
    const reply_form *form;
    output *out;
    size_t start; /* of the reply */
    bool is_picture, drawn;
    scene view;
} telling;

static bool begin(telling *t, api_call *call, const reply_form *form)
{
    *t = (telling){call, form, call->out, call->out->size,
                   .is_picture = call->report->medium == MEDIUM_SVG};
    bool opened = scene_open(call, &t->view, &form->puzzle->shape, form->layout,
                             t->is_picture ? MAX_PICTURE_LIGHTS : MOST_PLACED_IN_TEXT);
    t->view.numerals = are_numerals(form->symbols) ? form->symbols : (character_list){0};
    return opened;
}

static bool show(telling *t, lo_lights lights, const lo_board *marks, bool weights)
{
    /* With stops, a button's net turn says little of what is done with it. */
    const lo_shape *shape = t->view.shape;
    bool on_lights = marks && marks->words && (weights || (!shape->graph.first && !shape->stops));
    t->view.lights = lights;
    t->view.marks = on_lights ? marks : NULL;
    t->view.weights = weights;
    if (!t->is_picture)
        return draw_text(t->call, &t->view);
    size_t size = t->out->size - t->start;
    char *caption = arena_alloc(&t->call->memory, size + 1);
    if (!allocated(t->call, t->out->failed ? NULL : caption))
        return false;
    memcpy(caption, t->out->bytes + t->start, size);
    t->out->size = t->start;
    draw_svg(t->call, &t->view, (span){caption, caption + size});
    t->drawn = true;
    return true;
}

static void say_amount(output *out, const char *prefix, uint64_t count, const char *one,
                       const char *many)
{
    put_number(out, prefix, count);
    put_text(out, count == 1 ? one : many);
}

static void say_count(output *out, const char *prefix, const lo_count *count)
{
    char decimal[LO_DECIMAL_SIZE], power[LO_POWER_SIZE];
    size_t digits = lo_count_decimal(count, decimal);
    lo_count_power(count, power);
    put_text(out, prefix);
    put_text(out, digits > 0 && digits <= MAX_DIGITS ? decimal : power);
}

static void say_price(telling *t, const char *prefix, uint64_t presses, uint64_t cost)
{
    say_amount(t->out, prefix, presses, " press", " presses");
    if (t->view.shape->costs)
        put_number(t->out, " at a cost of ", cost);
}

static void say_verdict(telling *t, const lo_minimality *minimality)
{
    note_minimality(t->call, minimality);
    put_text(t->out, minimality->verdict == LO_MINIMAL   ? ", proved the "
                     : minimality->verdict == LO_UNKNOWN ? ", not proved the "
                                                         : ", which is not the ");
    put_text(t->out, t->view.shape->costs ? "cheapest" : "fewest");
    if (minimality->verdict == LO_UNKNOWN)
        put_number(t->out, "; no way takes less than ", minimality->lower_bound);
    put_text(t->out, ".");
}

static bool show_presses(telling *t, lo_lights lights, const lo_board *presses,
                         const lo_pair_list *order, const int8_t *turns)
{
    move_list list = {t->view.shape, order && order->pairs ? order : NULL, turns,
                      .presses = presses};
    return say_steps(t->call, list, t->is_picture) && show(t, lights, presses, false);
}

static bool show_list(telling *t, const char *name, lo_lights lights, const lo_board_list *list,
                      size_t first)
{
    for (size_t i = first; i < list->count && !t->drawn; i++) {
        put_number(t->out, name, i + 1);
        put_text(t->out, ":");
        if (!show_presses(t, lights, &list->boards[i], NULL, NULL))
            return false;
    }
    return true;
}

static void say_explanation(telling *t, const char *explanation)
{
    put_text(t->out, explanation ? "\n" : "");
    put_plain(t->out, span_of(explanation ? explanation : ""), false);
}

/* A row of a chase, with a space between its cells. */
static bool show_row(telling *t, const char *prefix, const lo_board *row, bool of_presses)
{
    size_t size = row->cols * (decimal_length(row->states - 1) + 1);
    if (!reply_has_room(t->call, size, AT("chase"), "ask for JSON, which is smaller"))
        return false;
    t->call->spent += size;
    put_text(t->out, prefix);
    for (size_t col = 0; col < row->cols; col++) {
        unsigned value = lo_board_get(row, 0, col);
        if (row->states == 2)
            put_text(t->out, !value ? " ." : of_presses ? " x" : " #");
        else
            put_number(t->out, " ", of_presses ? value : numeral_for(&t->view, value));
    }
    return true;
}

/* The second pass is shown on the lights that the first one leaves. */
static bool show_second_pass(telling *t, const lo_chase *chase)
{
    lo_board left;
    const lo_board *row = &chase->left_over;
    if (!succeeded(t->call,
                   lo_board_init(t->call->ctx, &left, t->view.rows, row->cols, row->states)))
        return false;
    memcpy(lo_board_row(&left, left.rows - 1), row->words, row->stride * sizeof *row->words);
    bool shown = show(t, (lo_lights){.board = &left}, &chase->second_pass, false);
    lo_board_clear(t->call->ctx, &left);
    return shown;
}

static bool tell_chase(telling *t, const lo_chase *chase)
{
    if (!chase || t->drawn)
        return true;
    put_text(t->out, "\nBy hand: chase down the rows, pressing below each light until it is off.");
    if (!show(t, t->form->puzzle->start, &chase->first_pass, false) ||
        !show_row(t, "\nThat leaves the bottom row:", &chase->left_over, false))
        return false;
    bool is_dark = true;
    for (size_t col = 0; col < chase->left_over.cols; col++)
        is_dark &= lo_board_get(&chase->left_over, 0, col) == 0;
    if (is_dark || !chase->top_row.words) {
        put_text(t->out, is_dark ? "\nThe board is solved."
                                 : "\nNo presses in the top row can clear that.");
        return true;
    }
    if (!show_row(t, "\nFor that, press the top row:", &chase->top_row, true))
        return false;
    put_text(t->out, "\nThen chase again. With the top row, that is:");
    return show_second_pass(t, chase);
}

static bool tell_chase_table(telling *t, const lo_analysis *found)
{
    if (!t->form->options->chase || t->is_picture)
        return true;
    put_text(t->out,
             "\nChase the lights down and find the bottom row here. Press the top row as it "
             "says, and chase again.");
    for (size_t i = 0; i < found->left_overs.count; i++)
        if (!show_row(t, "\nBottom", &found->left_overs.boards[i], false) ||
            !show_row(t, "   top", &found->top_rows.boards[i], true))
            return false;
    return true;
}

static bool tell_why_not(telling *t, const lo_solution *found)
{
    const lo_nearest *nearest = found->nearest;
    t->call->report->verdicts.unsolvable++;
    put_text(t->out, "There is no solution.");
    if (t->view.shape->stops)
        put_text(t->out,
                 found->only_order_lacks
                     ? " Only the stops are to blame: the lights could get there if they wrapped."
                     : " The counts are to blame: no order of presses would help.");
    if (found->certificate.words)
        put_text(t->out,
                 t->view.shape->states == 2
                     ? " Every press flips an even number of the marked lights, but an odd number "
                       "of them must change."
                     : " Multiply each marked light by its mark and add them up: no press changes "
                       "that sum's remainder by the number of colours, but the target's differs.");
    say_explanation(t, found->explanation);
    if (!show(t, t->form->puzzle->start, &found->certificate, true))
        return false;
    if (!nearest || t->drawn)
        return true;
    say_amount(t->out, "\nThe nearest board that can be solved differs in ", nearest->wrong_lights,
               " light", " lights");
    put_text(t->out, nearest->minimality.verdict == LO_MINIMAL ? ":" : ", as far as was found:");
    return show_presses(t, (lo_lights){.board = &nearest->repaired}, &nearest->presses, NULL, NULL);
}

static void say_part(output *out, lo_part part, const lo_solution *found)
{
    put_number(out, "Part ", part.index);
    put_number(out, " of ", part.count);
    put_text(out, lo_part_is_done(found) ? " is done." : " is not done; give it more time.");
    put_text(out, " To merge it, ask for JSON.\n");
}

static void say_merge_facts(output *out, const merge_facts *merged)
{
    say_amount(out, "Merged from ", merged->parts, " part", " parts");
    put_text(out, ": the presses were played again, and the bounds are taken on trust.\n");
    for (size_t first = 0, last = 0; first < merged->missing_count; first = ++last) {
        while (last + 1 < merged->missing_count &&
               merged->missing[last + 1] == merged->missing[last] + 1)
            last++;
        put_number(out, first ? ", " : "Parts missing or not done: ", merged->missing[first]);
        if (last > first)
            put_number(out, "-", merged->missing[last]);
    }
    put_text(out, merged->missing_count ? ".\n" : "");
}

static bool tell_solution(api_call *call, const reply_form *form, const lo_solution *found)
{
    telling t;
    if (!begin(&t, call, form))
        return false;
    if (form->options->part.count)
        say_part(t.out, form->options->part, found);
    /* Merging a single part is how a reply that was kept gets its picture. */
    if (form->merged && !(t.is_picture && form->merged->parts == 1))
        say_merge_facts(t.out, form->merged);
    if (!found->solvable)
        return tell_why_not(&t, found) && tell_chase(&t, found->chase);
    say_price(&t, "Solved in ", found->press_count, found->cost);
    say_verdict(&t, &found->minimality);
    const lo_written_count *ties = &found->shortest_solutions;
    if (ties->power) {
        put_text(t.out, " Solutions as good, this one included: ");
        put_text(t.out, ties->decimal ? ties->decimal : ties->power);
        put_text(t.out, ".");
    }
    say_explanation(&t, found->explanation);
    return show_presses(&t, form->puzzle->start, &found->presses, &found->moves, found->turns) &&
           show_list(&t, "\nSolution ", form->puzzle->start, &found->all_solutions, 1) &&
           tell_chase(&t, found->chase);
}

static bool tell_verification(api_call *call, const reply_form *form, const lo_verification *found)
{
    telling t;
    if (!begin(&t, call, form))
        return false;
    if (found->solves) {
        say_price(&t, "That solves it in ", found->press_count, found->cost);
        say_verdict(&t, &found->minimality);
    } else if (found->illegal) {
        put_number(t.out, "Move ", found->illegal_move + 1);
        put_text(t.out, form->puzzle->shape.stops ? " would take a light past its stop."
                                                  : " presses a light that is off.");
        put_text(t.out, " The lights by then:");
    } else {
        put_text(t.out, "That does not solve it. It leaves:");
    }
    if (!found->shorter.words)
        return show(&t, (lo_lights){.board = &found->result}, NULL, false);
    put_text(t.out, " This is better:");
    return show_presses(&t, form->puzzle->start, &found->shorter, &found->shorter_moves,
                        found->shorter_turns);
}

static bool tell_analysis(api_call *call, const reply_form *form, const lo_analysis *found)
{
    telling t;
    if (!begin(&t, call, form))
        return false;
    say_count(t.out, "Of ", &found->total_states);
    if (!lo_order_matters(&form->puzzle->shape)) {
        say_count(t.out, " states, ", &found->reachable_states);
        say_count(t.out, " can be reached. Solutions for each: ", &found->solutions_per_state);
    } else {
        put_text(t.out, form->puzzle->shape.stops ? " states, play within the stops can solve "
                                                  : " states, lit-only play can solve ");
        put_text(t.out, found->playable_states.decimal
                            ? found->playable_states.decimal
                            : "a number that would take too long to count");
    }
    put_text(t.out, ".");
    say_explanation(&t, found->explanation);
    for (size_t i = 0; i < found->distance_count && !t.is_picture; i++) {
        if (!reply_has_room(call, t.out->size - t.start, AT("distances"),
                            "ask about a smaller shape"))
            return false;
        say_amount(t.out, "\nNeeding ", i, " press: ", " presses: ");
        put_text(t.out, found->exact_distances[i]);
    }
    if (form->options->hardest) {
        say_amount(t.out, "\nThe hardest puzzle found needs ", found->hardest.press_count, " press",
                   " presses");
        put_number(t.out, ", and none needs over ", found->upper_bound);
        put_text(t.out, ":");
        if (!show(&t, (lo_lights){.board = &found->hardest.start}, NULL, false))
            return false;
    }
    return show_list(&t, "\nPresses that change nothing, set ", (lo_lights){0},
                     &found->quiet_patterns, 0) &&
           tell_chase_table(&t, found) &&
           (!t.is_picture || t.drawn || show(&t, (lo_lights){0}, NULL, false));
}

static bool show_level(telling *t, const lo_level *level, const char *seed)
{
    put_text(t->out, "Seed ");
    put_plain(t->out, span_of(seed), false);
    say_price(t, ": solved in ", level->press_count, level->cost);
    say_verdict(t, &level->minimality);
    return show_presses(t, (lo_lights){.board = &level->start}, &level->presses, &level->moves,
                        level->turns);
}

static bool tell_level(api_call *call, const reply_form *form, const lo_level *level,
                       const char *seed)
{
    telling t;
    return begin(&t, call, form) && show_level(&t, level, seed);
}

static bool tell_pack(api_call *call, const reply_form *form, const lo_pack *pack, const char *seed)
{
    telling t;
    bool done = begin(&t, call, form);
    put_text(t.out, "Pack ");
    put_plain(t.out, span_of(seed), false);
    for (size_t i = 0; done && i < pack->count; i++) {
        put_text(t.out, "\n\n");
        done = show_level(&t, &pack->levels[i], pack->seeds[i]);
    }
    return done;
}

const reply_writer prose_writer = {tell_solution, tell_verification, tell_analysis, tell_level,
                                   tell_pack};
