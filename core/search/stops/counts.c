/* Each row of the matrix is some presses: first what they add to the lights that matter, and then
 * the presses themselves. Euclid's algorithm down each light's column brings the rows to echelon
 * form. The rows that are then left adding nothing are a basis of the quiet patterns. */
#include "search/stops/counts.h"

#include <stdlib.h>

enum { MOST_ENTRIES = 1 << 18, MOST_DESCENTS = 64 };

#define LARGEST ((int64_t)1 << 61) /* of an entry, so that sizes and sums cannot overflow */
#define LARGEST_NET (1 << 30)

typedef struct {
    lo_searcher *searcher;
    int64_t *entries;
    size_t rows, width, lights; /* one more row holds the change that is still to be made */
} matrix;

static int64_t *row_at(const matrix *m, size_t row)
{
    return m->entries + row * m->width;
}

/* LO_NO_USE if a number grows too large. */
static lo_ending subtract(const matrix *m, size_t into, size_t from, int64_t times)
{
    int64_t *entries = row_at(m, into);
    const int64_t *other = row_at(m, from);
    for (size_t i = 0; times != 0 && i < m->width; i++) {
        int64_t product = 0;
        if (__builtin_mul_overflow(other[i], times, &product) ||
            __builtin_sub_overflow(entries[i], product, &entries[i]) || entries[i] > LARGEST ||
            entries[i] < -LARGEST)
            return LO_NO_USE;
    }
    return lo_spend(m->searcher, times ? 2 * m->width : 1);
}

/* A uniform target is all off, with one more button that raises every light. */
static void fill(const matrix *m, const lo_play_state *play)
{
    const lo_game *game = play->game;
    const lo_links links = game->lights_of;
    size_t row = 0;
    for (size_t button = 0; button < game->buttons; button++) {
        if (!(game->traits[button] & LO_HAS_BUTTON))
            continue;
        int64_t *entries = row_at(m, row++);
        entries[m->lights + button] = 1;
        for (uint32_t i = links.first[button]; i < links.first[button + 1]; i++)
            entries[links.reach[i]] = lo_game_heeds(game, links.reach[i]) ? game->steps[i] : 0;
    }
    for (size_t cell = 0; cell < game->cells; cell++) {
        if (!lo_game_heeds(game, cell))
            continue;
        if (game->uniform)
            row_at(m, row)[cell] = 1;
        row_at(m, m->rows)[cell] = game->target[cell] - play->start[cell];
    }
}

static void swap_rows(const matrix *m, size_t a, size_t b)
{
    for (size_t i = 0; a != b && i < m->width; i++) {
        int64_t held = row_at(m, a)[i];
        row_at(m, a)[i] = row_at(m, b)[i];
        row_at(m, b)[i] = held;
    }
}

static int64_t nearest_quotient(int64_t number, int64_t divisor)
{
    int64_t half = llabs(divisor) / 2;
    return (number < 0 ? number - half : number + half) / divisor;
}

/* Leaves no row below the top with an entry in the column. Dividing always by the least entry keeps
 * the numbers small. */
static lo_ending clear_column(const matrix *m, size_t top, size_t column)
{
    for (;;) {
        size_t least = top, used = 0;
        for (size_t row = top; row < m->rows; row++) {
            int64_t size = llabs(row_at(m, row)[column]);
            if (size > 0 && (used++ == 0 || size < llabs(row_at(m, least)[column])))
                least = row;
        }
        swap_rows(m, top, least);
        if (used < 2)
            return LO_FINISHED;
        for (size_t row = top + 1; row < m->rows; row++)
            LO_TRY(subtract(m, row, top,
                            nearest_quotient(row_at(m, row)[column], row_at(m, top)[column])));
    }
}

/* Takes each pivot's row from the change. LO_FOUND if some light is left with a remainder. */
static lo_ending eliminate(const matrix *m, size_t *rank)
{
    const int64_t *change = row_at(m, m->rows);
    for (size_t column = 0; column < m->lights; column++) {
        if (*rank < m->rows)
            LO_TRY(clear_column(m, *rank, column));
        int64_t pivot = *rank < m->rows ? row_at(m, *rank)[column] : 0;
        if (pivot)
            LO_TRY(subtract(m, m->rows, (*rank)++, change[column] / pivot));
        if (change[column] != 0)
            return LO_FOUND;
    }
    return LO_FINISHED;
}

/* Takes from the solution the multiple of each quiet pattern that leaves the least sum of squares,
 * until none is worth taking. */
static lo_ending shorten(const matrix *m, size_t rank)
{
    const int64_t *solution = row_at(m, m->rows);
    for (size_t idle = 0, step = 0, patterns = m->rows - rank;
         idle < patterns && step < MOST_DESCENTS * patterns; step++) {
        size_t row = rank + step % patterns;
        double along = 0, length = 0;
        for (size_t i = m->lights; i < m->width; i++) {
            along += (double)row_at(m, row)[i] * (double)solution[i];
            length += (double)row_at(m, row)[i] * (double)row_at(m, row)[i];
        }
        double times = length > 0 ? along / length : 0;
        if (times > (double)LARGEST || times < -(double)LARGEST)
            return LO_NO_USE;
        int64_t whole = (int64_t)(times < 0 ? times - 0.49 : times + 0.49);
        LO_TRY(subtract(m, m->rows, row, whole));
        idle = whole ? 0 : idle + 1;
    }
    return LO_FINISHED;
}

/* The last row has lost the presses that make the change, so it holds them negated. */
static void read_solution(const matrix *m, size_t rank, const lo_game *game, lo_counts *counts)
{
    const int64_t *negated = row_at(m, m->rows) + m->lights;
    for (size_t button = 0; button < game->buttons; button++)
        if (llabs(negated[button]) > LARGEST_NET)
            return;
    counts->outcome = LO_COUNTS_FOUND;
    for (size_t button = 0; button < game->buttons; button++) {
        counts->net[button] = (int32_t)-negated[button];
        counts->fixed[button] = true;
        for (size_t row = rank; row < m->rows; row++) {
            int64_t entry = row_at(m, row)[m->lights + button];
            if (entry != 0)
                counts->drift[button] =
                    (int16_t)(row == rank && llabs(entry) <= INT16_MAX ? entry : 0);
            counts->fixed[button] &= entry == 0;
        }
        if (counts->fixed[button] && counts->net[button] < 0 && !game->two_way)
            counts->outcome = LO_COUNTS_FAIL;
    }
}

/* Where buttons work one way: whether some light must rise, or fall, and no press does that. */
static lo_ending lacks_a_way(const lo_play_state *play, bool *lacks)
{
    enum { RISES = 1, FALLS = 2 };
    const lo_game *game = play->game;
    LO_WORKSPACE(play->searcher->ctx, uint8_t, ways, game->cells);
    for (uint32_t i = 0; i < game->lights_of.first[game->buttons]; i++)
        ways[game->lights_of.reach[i]] |= game->steps[i] > 0 ? RISES : FALLS;
    for (size_t cell = 0; cell < game->cells; cell++) {
        int change = lo_game_heeds(game, cell) ? game->target[cell] - play->start[cell] : 0;
        *lacks |= change != 0 && !(ways[cell] & (change > 0 ? RISES : FALLS));
    }
    return LO_FINISHED;
}

lo_ending lo_solve_counts(const lo_play_state *play, lo_counts *counts)
{
    const lo_game *game = play->game;
    bool fails = false;
    if (!game->two_way && !game->uniform)
        LO_TRY(lacks_a_way(play, &fails));
    counts->outcome = fails ? LO_COUNTS_FAIL : LO_COUNTS_UNKNOWN;
    matrix m = {play->searcher, NULL, game->uniform, game->cells + game->buttons, game->cells};
    for (size_t button = 0; button < game->buttons; button++)
        m.rows += !!(game->traits[button] & LO_HAS_BUTTON);
    if (fails || m.rows * m.width > MOST_ENTRIES)
        return LO_FINISHED;
    LO_WORKSPACE(play->searcher->ctx, int64_t, entries, (m.rows + 1) * m.width);
    m.entries = entries;
    fill(&m, play);
    size_t rank = 0;
    lo_ending ending = eliminate(&m, &rank);
    if (ending == LO_FOUND)
        counts->outcome = LO_COUNTS_FAIL;
    if (ending == LO_FINISHED && (ending = shorten(&m, rank)) == LO_FINISHED)
        read_solution(&m, rank, game, counts);
    return ending == LO_FOUND || ending == LO_NO_USE ? LO_FINISHED : ending;
}
