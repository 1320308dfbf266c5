/* With two states a light is # or a full stop, and its mark is the brackets round it. With more it
 * is a number, and its mark is a number in brackets after it. */
#include "api/encode/scene.h"

#include <stdlib.h>

enum { FLAT_ROW = 20 };

static size_t cell_width(const scene *view)
{
    size_t digits = decimal_length(view->shape->states - 1);
    return view->shape->states == 2 ? 3 : 2 * digits + 3 + view->shape->reversible;
}

/* The place holds spaces already. */
static inline void draw_cell(const scene *view, size_t row, size_t col, char *at)
{
    const char *brackets = view->weights ? "() " : "[] ";
    unsigned light = light_at(view, row, col);
    int mark = mark_at(view, row, col);
    if (is_hole(view, row, col))
        return;
    if (view->shape->states == 2) {
        at[1] = ".#"[light];
        at[0] = brackets[2 - 2 * mark];
        at[2] = brackets[2 - mark];
        return;
    }
    light = numeral_for(view, light);
    at = write_decimal(at + 1 + decimal_length(view->shape->states - 1) - decimal_length(light),
                       light);
    if (mark) {
        *at++ = brackets[0];
        if (mark < 0)
            *at++ = '-';
        *write_decimal(at, (uint64_t)abs(mark)) = brackets[1];
    }
}

/* Lines are a whole step apart where the lights lie in rows, and otherwise half of one. */
static double line_pitch(const scene *view)
{
    double pitch = 1;
    for (size_t i = 0; i < view->cols; i++)
        if (view->points[i].y > 0.01 && view->points[i].y < pitch)
            pitch = view->points[i].y;
    if (pitch >= 0.8 && view->shape->graph.figure.kind != LO_NO_FIGURE)
        return pitch;
    size_t gaps = (size_t)(2 * view->extent.y + 0.999);
    return gaps > 0 ? view->extent.y / (double)gaps : 1;
}

/* A line for each light, with its name last, since names differ in width. */
static bool list_named_lights(api_call *call, const scene *view)
{
    const name_list *lights = &call->naming.lights;
    size_t width = cell_width(view);
    uint64_t size = (uint64_t)lights->count * (width + lights->longest + 2);
    if (!reply_has_room(call, size, AT("output"), "ask for JSON, which is smaller"))
        return false;
    call->spent += size;
    for (size_t i = 0; i < lights->count; i++) {
        char line[] = "\n            ";
        draw_cell(view, 0, i, line + 1);
        put_bytes(call->out, line, width + 2);
        put_plain(call->out, span_of(lights->names[i]), false);
    }
    return may_continue(call);
}

bool draw_text(api_call *call, const scene *view)
{
    if (call->naming.lights.count)
        return list_named_lights(call, view);
    size_t width = cell_width(view), step = view->points ? (width + 2) / 2 * 2 : width;
    size_t cols = call->family->flat && view->cols > FLAT_ROW ? FLAT_ROW : view->cols;
    double pitch = view->points ? line_pitch(view) : 1;
    size_t lines = view->points ? (size_t)(view->extent.y / pitch + 1.5)
                                : (view->rows * view->cols + cols - 1) / cols;
    size_t length = 1 + step * (view->points ? (size_t)(view->extent.x + 2) : cols);
    if (!reply_has_room(call, (uint64_t)lines * length, AT("output"),
                        "ask for JSON, which is smaller"))
        return false;
    call->spent += lines * length;
    char *canvas = output_space(call->out, lines * length);
    if (!allocated(call, canvas))
        return false;
    memset(canvas, ' ', lines * length);
    const scene own = *view; /* which no write to the canvas can change */
    view = &own;
    for (size_t i = 0; view->points && i < view->cols; i++)
        draw_cell(view, 0, i,
                  canvas + 1 + (size_t)(view->points[i].y / pitch + 0.501) * length +
                      (size_t)(view->points[i].x * (double)step + 0.501));
    for (size_t line = 0; !view->points && line < lines; line++) {
        size_t row = view->rows > 1 ? line : 0, first = view->rows > 1 ? 0 : line * cols;
        for (size_t i = 0; i < cols && first + i < view->cols; i++)
            draw_cell(view, row, first + i, canvas + 1 + line * length + i * step);
    }
    char *end = canvas;
    for (const char *line = canvas; line < canvas + lines * length; line += length) {
        size_t used = length;
        while (used > 1 && line[used - 1] == ' ')
            used--;
        *(char *)memmove(end, line, used) = '\n';
        end += used;
    }
    output_end(call->out, end);
    return may_continue(call);
}
