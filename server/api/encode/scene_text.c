/* With two states a light is # or a full stop, and its mark is the brackets round it. With more it
 * is a number, and its mark is a number in brackets after it. */
#include "api/encode/scene.h"

enum { FLAT_ROW = 20 };

static size_t cell_width(const scene *view)
{
    size_t digits = decimal_length(view->shape->states - 1);
    return view->shape->states == 2 ? 3 : 2 * digits + 3;
}

/* The place holds spaces already. */
static void draw_cell(const scene *view, size_t row, size_t col, char *at)
{
    const char *brackets = view->weights ? "()" : "[]";
    unsigned light = light_at(view, row, col), mark = mark_at(view, row, col);
    if (is_hole(view, row, col))
        return;
    if (view->shape->states == 2) {
        at[1] = ".#"[light];
        if (mark)
            at[0] = brackets[0], at[2] = brackets[1];
        return;
    }
    at = write_decimal(at + 1 + decimal_length(view->shape->states - 1) - decimal_length(light),
                       light);
    if (mark) {
        *at = brackets[0];
        *write_decimal(at + 1, mark) = brackets[1];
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

bool draw_text(api_call *call, const scene *view)
{
    size_t width = cell_width(view), step = view->points ? (width + 2) / 2 * 2 : width;
    size_t cols = call->family->flat && view->cols > FLAT_ROW ? FLAT_ROW : view->cols;
    double pitch = view->points ? line_pitch(view) : 1;
    size_t lines = view->points ? (size_t)(view->extent.y / pitch + 1.5)
                                : (view->rows * view->cols + cols - 1) / cols;
    size_t length = 1 + step * (view->points ? (size_t)(view->extent.x + 2) : cols);
    if (!reply_has_room(call, lines * length, AT("output"), "ask for JSON, which is smaller"))
        return false;
    call->spent += lines * length;
    char *canvas = output_space(call->out, lines * length);
    if (!allocated(call, canvas))
        return false;
    memset(canvas, ' ', lines * length);
    for (size_t row = 0, line = 0, slot = 0; row < view->rows; row++)
        for (size_t col = 0; col < view->cols; col++) {
            size_t at = view->points ? (size_t)(view->points[col].y / pitch + 0.501) * length +
                                           (size_t)(view->points[col].x * (double)step + 0.501)
                                     : line * length + slot * step;
            draw_cell(view, row, col, canvas + at + 1);
            if (++slot == cols)
                slot = 0, line++;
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
