#include "api/decode/question/part.h"

#include "api/decode/question/start.h"

#include <stdlib.h>

bool make_part(api_call *call, uint64_t index, uint64_t count, lo_part *part)
{
    if (count > LO_MAX_PARTS)
        return REFUSE_OVER(call, LO_MAX_PARTS, count, PROBLEM_PUZZLE_TOO_LARGE, AT("part"),
                           "there are too many parts");
    *part = (lo_part){(uint32_t)index, (uint32_t)count};
    return (index >= 1 && index <= count) ||
           REFUSE_VALUE(call, AT("part"), "parts count from 1, up to their number");
}

static bool take_number(span *text, uint64_t *number)
{
    const char *start = text->start;
    for (; text->start < text->end && is_digit_at(text->start); text->start++) {
        *number = *number * 10 + (uint64_t)(*text->start - '0');
        if (*number > LARGEST_EXACT_INTEGER)
            return false;
    }
    return text->start > start;
}

static bool is_fraction(span text, uint64_t *index, uint64_t *count)
{
    if (!take_number(&text, index) || !starts_with(text, "/"))
        return false;
    text.start++;
    return take_number(&text, count) && span_size(text) == 0;
}

static int compare_cells(const void *left, const void *right)
{
    const int64_t *a = left, *b = right;
    size_t axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* Into reading order, each once. */
static bool sort_cells(api_call *call, lo_pair_list *cells)
{
    if (cells->count == 0)
        return true;
    int64_t(*sorted)[2] = arena_alloc(&call->memory, cells->count * sizeof *sorted);
    if (!allocated(call, sorted))
        return false;
    memcpy(sorted, cells->pairs, cells->count * sizeof *sorted);
    qsort(sorted, cells->count, sizeof *sorted, compare_cells);
    size_t kept = 1;
    for (size_t i = 1; i < cells->count; i++)
        if (compare_cells(sorted[i], sorted[kept - 1]) != 0)
            memmove(sorted[kept++], sorted[i], sizeof *sorted);
    *cells = (lo_pair_list){(const int64_t(*)[2])sorted, kept};
    return true;
}

static bool prefer_constant(api_call *call, const question *asked, lo_lights *lights,
                            lo_pair_list exempt, unsigned largest)
{
    light_range range;
    if (!lights->board)
        return true;
    if (!find_range(call, asked, lights->board, exempt, &range))
        return false;
    if (range.least == range.most && range.most <= largest)
        *lights = (lo_lights){.value = range.most};
    return true;
}

/* The core sees the puzzle as it was sent first, so that a fault is named where it stood. */
static bool make_canonical(api_call *call, question *asked)
{
    lo_puzzle *puzzle = &asked->puzzle;
    lo_shape *shape = &puzzle->shape;
    lo_verification untouched;
    lo_status status = lo_verify(call->ctx, puzzle, &(lo_attempt){0},
                                 &(lo_options){.skip_search = true}, &untouched);
    lo_verification_clear(call->ctx, &untouched);
    return succeeded(call, status) && sort_cells(call, &shape->grid.holes) &&
           sort_cells(call, &shape->grid.locked) && sort_cells(call, &shape->ignored) &&
           prefer_constant(call, asked, &puzzle->start, (lo_pair_list){0}, 1) &&
           prefer_constant(call, asked, &puzzle->target, shape->ignored, shape->states - 1);
}

bool read_part(api_call *call, question *asked)
{
    const cJSON *node = asked->fields.node[FIELD_PART];
    uint64_t index = 0, count = 0;
    span text;
    if (!node)
        return true;
    if (!json_text(call, node, &text) || !is_fraction(trimmed(text), &index, &count))
        return REFUSE_VALUE(call, AT("part"), "expected a part and their number, such as \"3/16\"");
    return make_part(call, index, count, &asked->options.part) && make_canonical(call, asked);
}
