/* Each motion of the rectangle round the cells is tried on the solutions themselves, so nothing
 * here depends on what the puzzle is called. */
#include "search/binary/motions.h"

enum { FLIP_ROWS = 1, FLIP_COLS = 2, TRANSPOSE = 4, ALL_KINDS = 255 };

#define NO_CELL UINT32_MAX

typedef struct {
    lo_searcher *searcher;
    const lo_bit_coset *coset;
    const lo_columns *columns;
    lo_view leaders;
    uint32_t *rows, *cols; /* of each cell, on the board */
    uint32_t top, left, height, width;
    uint32_t *cell_at; /* in the rectangle */
    uint32_t *source;  /* the cell whose press each takes, in the motion in hand */
} surveyor;

typedef struct {
    uint32_t row, col;
} spot;

/* Within the rectangle. Outside it the numbers wrap, which keeps their parity. */
static spot source_of(const surveyor *s, unsigned kind, spot at)
{
    at = kind & TRANSPOSE ? (spot){at.col, at.row} : at;
    return (spot){kind & FLIP_ROWS ? s->height - 1 - at.row : at.row,
                  kind & FLIP_COLS ? s->width - 1 - at.col : at.col};
}

static uint8_t class_at(const surveyor *s, spot at)
{
    return (uint8_t)lo_parity_class((s->top + at.row) & 1U, (s->left + at.col) & 1U);
}

/* Whether each cell has a source, and one that costs the same. */
static bool find_sources(const surveyor *s, unsigned kind)
{
    const uint32_t *costs = s->coset->costs;
    if ((kind & TRANSPOSE && s->height != s->width) || (kind & FLIP_ROWS && s->height == 1) ||
        (kind & FLIP_COLS && s->width == 1))
        return false;
    for (size_t cell = 0; cell < s->coset->cells; cell++) {
        spot from = source_of(s, kind, (spot){s->rows[cell] - s->top, s->cols[cell] - s->left});
        s->source[cell] = s->cell_at[(size_t)from.row * s->width + from.col];
        if (s->source[cell] == NO_CELL || (costs && costs[s->source[cell]] != costs[cell]))
            return false;
    }
    return true;
}

/* The digits that agree with a moved vector on the leaders. */
static lo_digits digits_of_moved(const surveyor *s, const uint64_t *vector, lo_digits offset)
{
    for (unsigned i = 0; i < s->columns->dimension; i++)
        offset ^= (lo_digits)lo_bit(vector, s->source[s->columns->leader_cells[i]]) << i;
    return lo_subspace_vector(&s->leaders.axes, offset);
}

/* Whether they agree everywhere. The image of a solution is the first one plus those digits. */
static bool moves_to(const surveyor *s, const uint64_t *vector, bool is_solution, lo_digits digits)
{
    const lo_bit_coset *coset = s->coset;
    uint64_t *expected = coset->spare[0];
    for (size_t i = 0; i < coset->words; i++)
        expected[i] = is_solution ? coset->presses[i] : 0;
    lo_rows_add(coset, digits, expected);
    uint64_t differs = 0;
    for (size_t cell = 0; cell < coset->cells; cell++)
        differs |= lo_bit(expected, cell) ^ lo_bit(vector, s->source[cell]);
    return !differs;
}

/* LO_NO_USE if it is no symmetry. One that is known to be needs no check. */
static lo_ending try_motion(const surveyor *s, unsigned kind, bool known, lo_motion *motion)
{
    const lo_bit_coset *coset = s->coset;
    LO_TRY(lo_spend(s->searcher, 4 * coset->cells));
    if (!find_sources(s, kind))
        return LO_NO_USE;
    motion->shift = digits_of_moved(s, coset->presses, s->columns->leaders_pressed);
    if (!known && !moves_to(s, coset->presses, true, motion->shift))
        return LO_NO_USE;
    motion->images.dimension = s->columns->dimension;
    for (size_t row = 0; row < coset->dimension; row++) {
        motion->images.basis[row] = digits_of_moved(s, coset->rows[row], 0);
        if (!known && !moves_to(s, coset->rows[row], false, motion->images.basis[row]))
            return LO_NO_USE;
        LO_TRY(lo_spend(s->searcher, known ? 2 * coset->dimension : coset->cells));
    }
    for (uint32_t corner = 0; corner < LO_CLASSES; corner++) {
        spot at = {corner / 2, corner % 2};
        motion->class_image[class_at(s, source_of(s, kind, at))] = class_at(s, at);
    }
    return LO_FINISHED;
}

static bool moves_nothing(const lo_motion *motion)
{
    lo_digits moved = motion->shift;
    for (unsigned i = 0; i < motion->images.dimension; i++)
        moved |= motion->images.basis[i] ^ (lo_digits)1 << i;
    return !moved;
}

static lo_ending try_motions(const surveyor *s, lo_component *component, lo_motions *motions)
{
    unsigned kinds = 1, possible = component->motion_kinds ? component->motion_kinds : ALL_KINDS;
    for (unsigned kind = 1; kind <= LO_MOST_MOTIONS; kind++) {
        lo_motion *motion = &motions->list[motions->count];
        lo_ending ending = possible >> kind & 1U
                               ? try_motion(s, kind, component->motion_kinds, motion)
                               : LO_NO_USE;
        if (ending == LO_NO_USE)
            continue;
        LO_TRY(ending);
        if (moves_nothing(motion)) { /* orbits would be shorter than the search counts on */
            motions->count = 0;
            kinds = 1;
            break;
        }
        motions->count++;
        kinds |= 1U << kind;
    }
    motions->within = motions->count;
    component->motion_kinds = (uint8_t)kinds;
    return LO_FINISHED;
}

static void frame_cells(surveyor *s)
{
    uint32_t right = 0;
    s->left = UINT32_MAX;
    for (size_t cell = 0; cell < s->coset->cells; cell++) {
        s->left = (uint32_t)lo_least(s->left, s->cols[cell]);
        right = (uint32_t)lo_most(right, s->cols[cell]);
    }
    s->top = s->rows[0];
    s->height = s->rows[s->coset->cells - 1] - s->top + 1;
    s->width = right - s->left + 1;
}

lo_ending lo_find_motions(lo_searcher *searcher, lo_component *component, const lo_bit_coset *coset,
                          const lo_columns *columns, lo_motions *motions)
{
    motions->count = motions->within = 0;
    if (component->motion_kinds == 1)
        return LO_FINISHED;
    LO_WORKSPACE(searcher->ctx, uint32_t, numbers, 3 * coset->cells);
    surveyor s = {searcher,
                  coset,
                  columns,
                  .rows = numbers,
                  .cols = numbers + coset->cells,
                  .source = numbers + 2 * coset->cells};
    lo_component_places(component, searcher->board, s.rows, s.cols);
    frame_cells(&s);
    size_t area = (size_t)s.height * s.width;
    LO_WORKSPACE(searcher->ctx, uint32_t, cell_at, area);
    s.cell_at = memset(cell_at, 0xFF, area * sizeof *cell_at);
    for (size_t cell = 0; cell < coset->cells; cell++)
        cell_at[(size_t)(s.rows[cell] - s.top) * s.width + s.cols[cell] - s.left] = (uint32_t)cell;
    LO_TRY(lo_spend(searcher, area + 8 * coset->cells));
    lo_view_leaders(&s.leaders, columns);
    return try_motions(&s, component, motions);
}
