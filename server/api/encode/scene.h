/* A board with marks on it, as a person is shown it: in text, or as a picture. */
#ifndef SERVER_API_ENCODE_SCENE_H
#define SERVER_API_ENCODE_SCENE_H

#include "api/call/alphabet.h"
#include "api/encode/cells.h"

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

    character_list numerals; /* what the request wrote for 0, 1, 2 and so on, if it used digits */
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

static inline unsigned numeral_for(const scene *view, unsigned light)
{
    return light < view->numerals.count ? view->numerals.codes[light] - '0' : light;
}

/* Negative for presses that go backwards. */
static inline int mark_at(const scene *view, size_t row, size_t col)
{
    unsigned mark = view->marks ? lo_board_get(view->marks, row, col) : 0;
    return view->weights ? (int)mark : presses_for(view->shape, mark);
}

/* Each line of the text starts with a line end. */
bool draw_text(api_call *call, const scene *view);
void draw_svg(api_call *call, const scene *view, span caption);

#endif
