/* The rules of the classic grid, many words at a time. */
#include "base/bits.h"
#include "base/cpu.h"
#include "shape/rules.h"

/* A row of presses and its neighbours, which are NULL off the board. */
typedef struct {
    const uint64_t *above, *row, *below;
    size_t last;
    uint64_t last_mask;
} band;

LO_KERNEL band band_at(const lo_board *presses, size_t row)
{
    return (band){row > 0 ? lo_board_row(presses, row - 1) : NULL, lo_board_row(presses, row),
                  row + 1 < presses->rows ? lo_board_row(presses, row + 1) : NULL,
                  presses->stride - 1, lo_last_word_mask(presses->cols)};
}

LO_KERNEL uint64_t flips(const band *at, size_t i, uint64_t before, uint64_t after)
{
    uint64_t from_left = at->row[i] << 1 | before >> 63;
    uint64_t from_right = at->row[i] >> 1 | after << 63;
    return at->row[i] ^ from_left ^ from_right ^ (at->above ? at->above[i] : 0) ^
           (at->below ? at->below[i] : 0);
}

LO_KERNEL uint64_t inner_flips(const band *at, size_t i)
{
    return flips(at, i, at->row[i - 1], at->row[i + 1]);
}

LO_KERNEL uint64_t last_flips(const band *at)
{
    return flips(at, at->last, at->last > 0 ? at->row[at->last - 1] : 0, 0) & at->last_mask;
}

LO_DISPATCHED_VOID(extern, lo_classic_press, (const lo_board *presses, lo_board *lights),
                   (presses, lights))
{
    for (size_t row = 0; row < presses->rows; row++) {
        band at = band_at(presses, row);
        uint64_t *restrict into = lo_board_row(lights, row);
        if (at.last > 0)
            into[0] ^= flips(&at, 0, 0, at.row[1]);
        for (size_t i = 1; i < at.last; i++)
            into[i] ^= inner_flips(&at, i);
        into[at.last] ^= last_flips(&at);
    }
}

typedef struct {
    lo_quad wrong;
    uint64_t count;
} audit;

/* Checks and counts the inner words of an inner row in eights, and returns where it stopped. */
LO_KERNEL size_t audit_bulk(audit *sum, const band *at, const uint64_t *wanted)
{
    size_t start = 1;
    for (; at->above && at->below && start + 8 <= at->last; start += 8) {
        lo_read_ahead(wanted + start);
        lo_read_ahead(at->below + start);
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++) {
            size_t i = start + 4 * half;
            const uint64_t *row = at->row + i;
            lo_quad from_left = (LO_QUAD_AT(row) + LO_QUAD_AT(row)) | LO_QUAD_AT(row - 1) >> 63;
            lo_quad from_right = LO_QUAD_AT(row) >> 1 | LO_QUAD_AT(row + 1) << 63;
            sum->wrong |= LO_QUAD_AT(row) ^ from_left ^ from_right ^ LO_QUAD_AT(at->above + i) ^
                          LO_QUAD_AT(at->below + i) ^ LO_QUAD_AT(wanted + i);
            sum->count += lo_popcount(row[0]) + lo_popcount(row[1]) + lo_popcount(row[2]) +
                          lo_popcount(row[3]);
        }
    }
    return start;
}

LO_DISPATCHED(extern, bool, lo_classic_check,
              (const lo_board *presses, const lo_board *change, uint64_t *press_count),
              (presses, change, press_count))
{
    audit sum = {0};
    uint64_t wrong = 0;
    for (size_t row = 0; row < presses->rows; row++) {
        band at = band_at(presses, row);
        const uint64_t *wanted = lo_board_row(change, row);
        if (at.last > 0) {
            wrong |= wanted[0] ^ flips(&at, 0, 0, at.row[1]);
            sum.count += lo_popcount(at.row[0]);
        }
        for (size_t i = audit_bulk(&sum, &at, wanted); i < at.last; i++) {
            wrong |= wanted[i] ^ inner_flips(&at, i);
            sum.count += lo_popcount(at.row[i]);
        }
        wrong |= (wanted[at.last] ^ last_flips(&at)) | (at.row[at.last] & ~at.last_mask);
        sum.count += lo_popcount(at.row[at.last]);
    }
    *press_count = sum.count;
    return (wrong | sum.wrong[0] | sum.wrong[1] | sum.wrong[2] | sum.wrong[3]) == 0;
}
