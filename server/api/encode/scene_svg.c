/* A press is a ring on its light, and a certificate's weight a diamond. With more than two states a
 * light shows its number, and its mark's after a plus or a times sign. */
#include "api/encode/scene.h"

#include <stdio.h>
#include <unistr.h>

enum { UNIT = 40, MARGIN = 30, LEAST_WIDTH = 440, WIDEST_SHOWN = 1000, FLAT_ROW = 50 };

static point centre_of(const api_call *call, const scene *view, size_t cell)
{
    size_t cols = call->family->flat ? FLAT_ROW : view->cols, row = cell / cols;
    point spot = view->points ? view->points[cell] : (point){(double)(cell % cols), (double)row};
    double unit = call->naming.lights.count ? 2 * UNIT : UNIT; /* which leaves room for names */
    return (point){spot.x * unit, spot.y * unit};
}

static void draw_edges(const api_call *call, const scene *view)
{
    const lo_pair_list *edges = &view->shape->graph.edges;
    if (edges->count == 0 || edges->count > MAX_PICTURE_LIGHTS)
        return;
    put_text(call->out, "<path stroke=\"#8b949e\" d=\"");
    for (size_t i = 0; i < 2 * edges->count; i++) {
        point end = centre_of(call, view, (size_t)edges->pairs[i / 2][i % 2]);
        put_format(call->out, "%c%.0f %.0f", "ML"[i % 2], end.x, end.y);
    }
    put_text(call->out, "\"/>\n");
}

/* Under its light, and cut short if it would reach the next; pointing at it shows the whole. */
static void draw_name(output *out, const char *name)
{
    enum { MOST_CHARACTERS = 11 };
    span shown = {name, name};
    for (size_t count = 0; *shown.end && count < MOST_CHARACTERS; count++)
        shown.end += u8_strmblen((const uint8_t *)shown.end);
    put_text(out, "<title>");
    put_plain(out, span_of(name), true);
    put_text(out, "</title><text y=\"32\" font-size=\"12\" fill=\"#fff\">");
    put_plain(out, shown, true);
    put_text(out, *shown.end ? "…</text>" : "</text>");
}

static void draw_light(const api_call *call, const scene *view, size_t cell)
{
    output *out = call->out;
    unsigned states = view->shape->states,
             light = light_at(view, cell / view->cols, cell % view->cols);
    int mark = mark_at(view, cell / view->cols, cell % view->cols);
    point at = centre_of(call, view, cell);
    const char *ink = light ? "#11151c" : "#fff";
    char fill[32] = "#39424e";
    if (light)
        snprintf(fill, sizeof fill, "hsl(%u,90%%,68%%)",
                 (46 + 360 * (light - 1) / (states - 1)) % 360);
    put_format(out,
               "<g transform=\"translate(%.0f %.0f)\"><rect x=\"-18\" y=\"-18\" width=\"36\" "
               "height=\"36\" rx=\"%d\" fill=\"%s\"/>",
               at.x, at.y, call->family->flat ? 18 : 5, fill);
    int radius = states == 2 ? 10 : 16;
    if (mark && view->weights)
        put_format(out, "<path d=\"M0 -%d %d 0 0 %d -%d 0Z\"", radius + 2, radius + 2, radius + 2,
                   radius + 2);
    else if (mark)
        put_format(out, "<circle r=\"%d\"", radius);
    if (mark)
        put_format(out, " fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>", ink,
                   states == 2 ? 4 : 1);
    if (states > 2)
        put_format(out, "<text y=\"%d\" fill=\"%s\">%u</text>", mark ? -1 : 4, ink,
                   numeral_for(view, light));
    if (states > 2 && mark)
        put_format(out,
                   "<text y=\"10\" font-size=\"10\" font-weight=\"bold\" fill=\"%s\">%s%d</text>",
                   ink,
                   view->weights ? "×"
                   : mark > 0    ? "+"
                                 : "",
                   mark);
    if (call->naming.lights.count)
        draw_name(out, call->naming.lights.names[cell]);
    put_text(out, "</g>\n");
}

/* Takes words up to about so many bytes, or to a line end. */
static span take_words(span *text, size_t most)
{
    span rest = *text, line = take_line(&rest);
    if (span_size(line) > most) {
        const char *space = memrchr(line.start, ' ', most);
        line.end = space ? space : line.start + most;
        while (u8_mblen((const uint8_t *)line.end, (size_t)(text->end - line.end)) < 0 &&
               line.end > line.start + 1)
            line.end--;
        rest.start = line.end + (space != NULL);
    }
    *text = rest;
    return line;
}

void draw_svg(api_call *call, const scene *view, span caption)
{
    output *out = call->out;
    size_t cells = view->rows * view->cols, lines = 0;
    point last = {0};
    for (size_t cell = 0; cell < cells; cell++) {
        point at = centre_of(call, view, cell);
        last = (point){at.x > last.x ? at.x : last.x, at.y > last.y ? at.y : last.y};
    }
    double margin = call->naming.lights.count ? 1.5 * MARGIN : MARGIN;
    double width = last.x + 2 * margin < LEAST_WIDTH ? LEAST_WIDTH : last.x + 2 * margin;
    double zoom = width > WIDEST_SHOWN ? width / WIDEST_SHOWN : 1, leading = 20 * zoom;
    size_t per_line = (size_t)(width / zoom / 8.5);
    for (span rest = caption; span_size(rest); lines++)
        take_words(&rest, per_line);
    double top = leading * ((double)lines + 0.5) + MARGIN, height = top + last.y + margin;
    put_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" width=\"%.0f\" "
        "height=\"%.0f\" role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>",
        width, height, width / zoom, height / zoom);
    span rest = caption;
    put_plain(out, take_line(&rest), true);
    put_text(out, "</title><rect width=\"100%\" height=\"100%\" fill=\"#11151c\"/>\n");
    for (size_t line = 1; line <= lines; line++) {
        put_format(out, "<text x=\"50%%\" y=\"%.0f\" font-size=\"%.0f\" fill=\"#fff\">",
                   leading * ((double)line + 0.2), 14 * zoom);
        put_plain(out, take_words(&caption, per_line), true);
        put_text(out, "</text>\n");
    }
    put_format(out, "<g transform=\"translate(%.0f %.0f)\" font-size=\"13\">\n",
               (width - last.x) / 2, top);
    draw_edges(call, view);
    for (size_t cell = 0; cell < cells; cell++)
        if (!is_hole(view, cell / view->cols, cell % view->cols))
            draw_light(call, view, cell);
    put_text(out, "</g></svg>");
}
