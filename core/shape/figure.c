#include "shape/figure.h"

#include "base/context.h"

#include <assert.h>

static const double triangle_height = 0.8660254037844386;

static uint64_t times(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static lo_status count_box(lo_context *ctx, const lo_figure *box, uint64_t *lights)
{
    if (box->dimensions == 0)
        return lo_bad_field(ctx, "shape/sides", "list at least one side");
    if (box->dimensions > LO_MAX_BOX_DIMENSIONS)
        return lo_too_large(ctx, "shape/sides", "the box has too many dimensions",
                            LO_MAX_BOX_DIMENSIONS, box->dimensions);
    *lights = 1;
    for (size_t i = 0; i < box->dimensions; i++) {
        if (box->sides[i] == 0)
            return lo_bad_entry(ctx, "shape/sides", i, "it must be at least 1");
        *lights = times(*lights, box->sides[i]);
    }
    return LO_OK;
}

lo_status lo_figure_count(lo_context *ctx, const lo_figure *figure, uint64_t *lights)
{
    uint64_t side = figure->side;
    if (figure->kind == LO_BOX)
        return count_box(ctx, figure, lights);
    if ((unsigned)figure->kind > LO_ICOSAHEDRON)
        return lo_bad_field(ctx, "shape/kind", "the kind is not a known one");
    if (side == 0 && figure->kind != LO_ICOSAHEDRON)
        return lo_bad_field(ctx, "shape/side", "it must be at least 1");
    *lights = figure->kind == LO_ICOSAHEDRON ? 12
              : side > INT32_MAX / 2         ? UINT64_MAX
              : figure->kind == LO_HEXAGON   ? 3 * side * (side - 1) + 1
              : figure->kind == LO_TRIANGLE  ? side * (side + 1) / 2
                                             : 6 * side * side;
    return LO_OK;
}

typedef struct {
    int64_t (*edges)[2];
    double (*positions)[2];
    size_t count;
} drawing;

static void join(drawing *d, int64_t a, int64_t b)
{
    if (d->edges && a != b) {
        d->edges[d->count][0] = a;
        d->edges[d->count][1] = b;
    }
    d->count += a != b;
}

static void place(const drawing *d, int64_t light, double x, double y)
{
    if (d->positions) {
        d->positions[light][0] = x;
        d->positions[light][1] = y;
    }
}

/* Centred rows that grow by a cell up to the widest, and then shrink. */
static void draw_honeycomb(drawing *d, int64_t length, int64_t widest, int64_t rows)
{
    int64_t widest_row = widest - length;
    for (int64_t row = 0, light = 0; row < rows; row++) {
        int64_t growth = row < widest_row ? 1 : -1, below = light + length;
        for (int64_t i = 0; i < length; i++, light++) {
            place(d, light, (double)(widest - length + 2 * i) / 2, (double)row * triangle_height);
            if (i > 0)
                join(d, light - 1, light);
            for (int64_t j = i - (growth < 0); row + 1 < rows && j <= i + (growth > 0); j++)
                if (j >= 0 && j < length + growth)
                    join(d, light, below + j);
        }
        length += growth;
    }
}

/* From the last index back, the dimensions run across and down in turn, with a gap between slices.
 */
static void draw_box(drawing *d, const lo_figure *box)
{
    int64_t lights = 1;
    for (size_t i = 0; i < box->dimensions; i++)
        lights *= (int64_t)box->sides[i];
    for (int64_t light = 0; light < lights; light++) {
        int64_t stride = 1, at[2] = {0, 0}, pitch[2] = {1, 1};
        for (size_t i = box->dimensions, axis = 0; i-- > 0; axis ^= 1) {
            int64_t side = (int64_t)box->sides[i];
            assert(side > 0 && stride > 0);
            int64_t index = light / stride % side;
            if (index + 1 < side || box->wrap)
                join(d, light, light + (index + 1 < side ? 1 : -index) * stride);
            at[axis] += index * pitch[axis];
            pitch[axis] = pitch[axis] * side + 1;
            stride *= side;
        }
        place(d, light, (double)at[0], (double)at[1]);
    }
}

/* The net is a cross: a belt of four faces, with the top and the bottom on the second. */
static void draw_cube_surface(drawing *d, int64_t side)
{
    static const int64_t corner[6][2] = {{1, 0}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {1, 2}};
    int64_t area = side * side, last = side - 1;
    for (int64_t light = 0; light < 6 * area; light++) {
        int64_t face = light / area, row = light % area / side, col = light % side;
        place(d, light, (double)(corner[face][0] * side + col),
              (double)(corner[face][1] * side + row));
        if (col < last)
            join(d, light, light + 1);
        if (row < last)
            join(d, light, light + side);
        if (face == 0 || face == 5)
            continue;
        if (col == last)
            join(d, light, (face % 4 + 1) * area + row * side);
        /* Round the belt, the rim of the top runs anticlockwise from its top left corner. */
        int64_t rim[4][2] = {{col, 0}, {last, col}, {last - col, last}, {0, last - col}};
        if (row == 0)
            join(d, light, rim[face - 1][0] * side + rim[face - 1][1]);
        if (row == last)
            join(d, light, 5 * area + (last - rim[face - 1][0]) * side + rim[face - 1][1]);
    }
}

static void draw_icosahedron(drawing *d)
{
    place(d, 0, 2.5, 0);
    place(d, 11, 2, 3 * triangle_height);
    for (int64_t i = 0; i < 5; i++) {
        int64_t next = (i + 1) % 5;
        place(d, 1 + i, (double)i, triangle_height);
        place(d, 6 + i, (double)i + 0.5, 2 * triangle_height);
        join(d, 0, 1 + i);
        join(d, 1 + i, 1 + next);
        join(d, 1 + i, 6 + i);
        join(d, 1 + next, 6 + i);
        join(d, 6 + i, 6 + next);
        join(d, 6 + i, 11);
    }
}

size_t lo_figure_draw(const lo_figure *figure, int64_t (*edges)[2], double (*positions)[2])
{
    drawing d = {edges, positions, 0};
    int64_t side = (int64_t)figure->side;
    if (figure->kind == LO_HEXAGON)
        draw_honeycomb(&d, side, 2 * side - 1, 2 * side - 1);
    else if (figure->kind == LO_TRIANGLE)
        draw_honeycomb(&d, 1, side, side);
    else if (figure->kind == LO_BOX)
        draw_box(&d, figure);
    else if (figure->kind == LO_CUBE_SURFACE)
        draw_cube_surface(&d, side);
    else
        draw_icosahedron(&d);
    return d.count;
}
