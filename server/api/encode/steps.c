#include "api/encode/steps.h"

#include <stdlib.h>

enum { MOST_IN_PICTURE = 40 };

/* One button, pressed so many times running; a negative number of times is backwards. */
typedef struct {
    size_t row, col;
    int64_t times;
} run;

static int turn_at(move_list list, size_t at)
{
    return list.turns ? list.turns[at] : 1;
}

/* Gives no times once there are no more. */
static run next_run(move_list list, size_t *at)
{
    for (; !list.in_order && *at < list.presses->cols; ++*at)
        if (lo_board_get(list.presses, 0, *at)) {
            size_t col = (*at)++;
            return (run){0, col, presses_for(list.shape, lo_board_get(list.presses, 0, col))};
        }
    if (!list.in_order || *at == list.in_order->count)
        return (run){0};
    const int64_t(*moves)[2] = list.in_order->pairs;
    size_t first = *at;
    while (*at < list.in_order->count && turn_at(list, *at) == turn_at(list, first) &&
           moves[*at][0] == moves[first][0] && moves[*at][1] == moves[first][1])
        ++*at;
    return (run){(size_t)moves[first][0], (size_t)moves[first][1],
                 turn_at(list, first) * (int64_t)(*at - first)};
}

/* With two states that wrap, backwards is the same as forwards. */
static bool has_directions(const lo_shape *shape)
{
    return shape->reversible && (shape->states > 2 || shape->stops);
}

static void say_heading(const api_call *call, move_list list)
{
    put_text(call->out, list.in_order ? "\nIn this order" : "\nButtons");
    if (!call->naming.buttons.count)
        put_number(call->out, ", counting from ", call->naming.count_from);
    put_text(call->out, has_directions(list.shape) ? " (right is forwards):" : ":");
}

static void say_run(const api_call *call, const lo_shape *shape, run step)
{
    output *out = call->out;
    const name_list *names = &call->naming.buttons;
    size_t first = call->naming.count_from;
    bool in_words = has_directions(shape) || shape->stops;
    if (names->count)
        put_plain(out, span_of(names->names[step.col]), false);
    else if (call->family->flat)
        put_number(out, in_words ? "button " : "", first + step.col);
    else
        put_format(out, "(%zu, %zu)", first + step.row, first + step.col);
    if (has_directions(shape))
        put_text(out, step.times < 0 ? " left" : " right");
    if (llabs(step.times) > 1)
        put_number(out, in_words || names->count ? " ×" : "×", (uint64_t)llabs(step.times));
}

bool say_steps(api_call *call, move_list list, bool in_picture)
{
    output *out = call->out;
    size_t before = out->size, said = 0, at = 0;
    bool numbered = list.shape->stops && list.in_order && !in_picture;
    if (!list.in_order && !call->family->flat)
        return true;
    for (run step = next_run(list, &at); step.times; step = next_run(list, &at)) {
        if (said++ == 0)
            say_heading(call, list);
        if (numbered)
            put_format(out, "\n%3zu. ", said);
        else
            put_text(out, said > 1 ? ", " : " ");
        if (in_picture && said > MOST_IN_PICTURE) {
            put_text(out, "…");
            break;
        }
        say_run(call, list.shape, step);
        if (said % 4096 == 0 &&
            !reply_has_room(call, out->size - before, AT("output"), "ask for JSON"))
            return false;
    }
    call->spent += out->size - before;
    return true;
}
