#include "api/encode/scene.h"

#define PI 3.141592653589793

/* By their series, since the server links no mathematics library. */
static point on_circle(double angle)
{
    point sum = {0, 0}, term = {1, 0};
    for (int i = 1; i < 40; i++) {
        sum = (point){sum.x + term.x, sum.y + term.y};
        term = (point){-term.y * angle / i, term.x * angle / i};
    }
    return sum;
}

/* Clockwise from the top. */
static void place_on_circle(point *points, size_t count)
{
    double radius = count < 2 ? 0 : 0.6 / on_circle(PI / (double)count).y;
    for (size_t i = 0; i < count; i++) {
        point turned = on_circle(2 * PI * (double)i / (double)count);
        points[i] = (point){radius * turned.y, -radius * turned.x};
    }
}

static bool place_as_named(api_call *call, const lo_shape *shape, point *points)
{
    lo_analysis found;
    lo_shape plain = {shape->family, .graph = shape->graph};
    bool done =
        succeeded(call, lo_analyze(call->ctx, &plain, &(lo_options){.diagram = true}, &found));
    for (size_t i = 0; done && i < found.diagram.lights; i++)
        points[i] = (point){found.diagram.positions[i][0], found.diagram.positions[i][1]};
    lo_analysis_clear(call->ctx, &found);
    return done;
}

static point move_to_corner(point *points, size_t count)
{
    point least = points[0], most = points[0];
    for (const point *p = points; p < points + count; p++) {
        least = (point){p->x < least.x ? p->x : least.x, p->y < least.y ? p->y : least.y};
        most = (point){p->x > most.x ? p->x : most.x, p->y > most.y ? p->y : most.y};
    }
    for (point *p = points; p < points + count; p++)
        *p = (point){p->x - least.x, p->y - least.y};
    return (point){most.x - least.x, most.y - least.y};
}

static bool find_holes(api_call *call, scene *view)
{
    const lo_grid *grid = &view->shape->grid;
    size_t cells = view->rows * view->cols;
    uint8_t *holes = arena_alloc(&call->memory, cells);
    if (!allocated(call, holes))
        return false;
    for (size_t i = 0; i < cells; i++)
        holes[i] =
            grid->tiles && grid->tiles[i] && grid->legend[grid->tiles[i] - 1].role == LO_TILE_HOLE;
    for (size_t i = 0; i < grid->holes.count; i++)
        holes[(size_t)grid->holes.pairs[i][0] * view->cols + (size_t)grid->holes.pairs[i][1]] = 1;
    view->holes = holes;
    return true;
}

bool scene_open(api_call *call, scene *view, const lo_shape *shape, const lo_layout *layout,
                size_t most_placed)
{
    *view = (scene){shape, layout->rows, .cols = layout->lights_per_row};
    if (view->rows == 0) /* counts alone have no board */
        return true;
    if (!call->family->flat)
        return (shape->grid.holes.count == 0 && !shape->grid.tiles) || find_holes(call, view);
    bool named = shape->graph.figure.kind != LO_NO_FIGURE;
    if (shape->ring.line || view->cols > (named ? most_placed : most_placed / 20))
        return true;
    point *points = arena_alloc(&call->memory, view->cols * sizeof *points);
    if (!allocated(call, points) || (named && !place_as_named(call, shape, points)))
        return false;
    if (!named)
        place_on_circle(points, view->cols);
    view->extent = move_to_corner(points, view->cols);
    view->points = points;
    return true;
}
