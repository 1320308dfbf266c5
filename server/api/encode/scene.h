/* A board with marks on it, as a person is shown it: in text, or as a picture. */
#ifndef SERVER_API_ENCODE_SCENE_H
#define SERVER_API_ENCODE_SCENE_H

#include "api/call/call.h"

#define MAX_PICTURE_LIGHTS 10000

typedef struct {
    double x, y;
} point;

typedef struct {
    const lo_shape *shape;
    size_t rows, cols;
    const uint8_t *holes; /* a byte for each cell, or NULL */
    const point *points;  /* of the lights, from 0 and at least a unit apart; NULL for rows */
    point extent;         /* the furthest of those */

    lo_lights lights;
    const lo_board *marks; /* or NULL */
    bool weights;          /* the marks are a certificate, not presses */
} scene;

/* Sets the first group of fields. A shape with more than `most_placed` lights is left in rows. */
bool scene_open(api_call *call, scene *view, const lo_shape *shape, const lo_layout *layout,
                size_t most_placed);

static inline bool is_hole(const scene *view, size_t row, size_t col)
{
    return view->holes && view->holes[row * view->cols + col];
}

static inline unsigned light_at(const scene *view, size_t row, size_t col)
{
    return view->lights.board ? lo_board_get(view->lights.board, row, col) : view->lights.value;
}

static inline unsigned mark_at(const scene *view, size_t row, size_t col)
{
    return view->marks ? lo_board_get(view->marks, row, col) : 0;
}

/* Each line of the text starts with a line end. */
bool draw_text(api_call *call, const scene *view);
void draw_svg(api_call *call, const scene *view, span caption);

#endif
