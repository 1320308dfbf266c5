/* Breadth first from both ends: from 0, and from the syndrome that is wanted. */
#include "search/syndromes.h"

#include "base/board.h"
#include "base/context.h"
#include "base/residues.h"

_Static_assert(LO_MAX_SYNDROMES == 1 << LO_MOST_CERTIFICATES,
               "each certificate at least doubles the size");

bool lo_syndromes_add(lo_syndromes *syndromes, lo_board *certificate, uint64_t most)
{
    unsigned states = certificate->states, unit = states == 2 ? 1 : states;
    for (size_t i = 0; unit > 1 && i < 8 * lo_board_words(certificate); i++)
        unit = (unsigned)lo_gcd(lo_board_bytes(certificate, 0)[i], unit);
    if (syndromes->size * (states / unit) > most)
        return false;
    syndromes->size *= syndromes->radix[syndromes->count] = states / unit;
    lo_board_swap(&syndromes->certificates[syndromes->count++], certificate);
    return true;
}

typedef struct {
    uint32_t syndrome, cell;
    unsigned amount;
} edit;

typedef struct {
    const lo_syndromes *of;
    unsigned states;
    edit *edits;
    size_t count, capacity;
    uint32_t *via; /* for each syndrome: 0, or twice (2 + the edit that reached it) plus its end */
    uint32_t *queue; /* filled from the front for one end, and from the back for the other */
} decoder;

enum { ROOT = 2, FIRST_EDIT = 4 };

/* a + times × b */
static uint32_t combine(const decoder *d, uint32_t a, uint32_t b, unsigned times)
{
    if (d->states == 2)
        return a ^ b;
    uint32_t sum = 0, place = 1;
    for (const unsigned *radix = d->of->radix; radix < d->of->radix + d->of->count;
         a /= *radix, b /= *radix, place *= *radix++)
        sum += (a % *radix + times * (b % *radix)) % *radix * place;
    return sum;
}

/* Of the cells in one word of a board. */
static void read_syndromes(const decoder *d, size_t word, uint64_t found[64])
{
    memset(found, 0, 64 * sizeof *found);
    for (size_t i = d->of->count; i-- > 0;) {
        uint64_t weights = d->of->certificates[i].words[word];
        found[i] = d->states == 2 ? weights : found[i];
        for (unsigned cell = 0, radix = d->of->radix[i]; d->states > 2 && cell < 8;
             cell++, weights >>= 8)
            found[cell] = found[cell] * radix + (uint8_t)weights / (d->states / radix);
    }
    if (d->states == 2)
        lo_transpose_64(found);
}

/* The distinct edits are also the first layer from 0. */
static lo_ending list_edits(lo_context *ctx, decoder *d, const lo_board *board)
{
    size_t per_word = lo_residues_per_word(d->states);
    for (size_t word = 0; word < lo_board_words(board); word++) {
        uint64_t found[64];
        read_syndromes(d, word, found);
        for (size_t cell = 0; cell < per_word; cell++)
            for (unsigned amount = 1, known = d->via[found[cell]]; !known && amount < d->states;
                 amount++) {
                uint32_t syndrome = combine(d, 0, (uint32_t)found[cell], amount);
                if (d->via[syndrome])
                    continue;
                LO_TRY(lo_ending_of(
                    lo_grow(ctx, &d->edits, d->count, &d->capacity, sizeof *d->edits)));
                d->via[d->queue[d->count] = syndrome] = (uint32_t)(FIRST_EDIT + 2 * d->count);
                d->edits[d->count++] = (edit){syndrome, (uint32_t)(word * per_word + cell), amount};
            }
        LO_TRY(word % 1024 == 1023 ? lo_search_checkpoint(ctx, d->of->unhurried) : LO_FINISHED);
    }
    return LO_FINISHED;
}

static void apply(const decoder *d, const edit *made, unsigned times, lo_board *wrong)
{
    size_t per_row = wrong->stride * lo_residues_per_word(d->states);
    lo_board_raise(wrong, made->cell / per_row, made->cell % per_row, times * made->amount);
}

/* Adds the edits that led from an end to this syndrome; those from the wanted one are taken away.
 */
static void trace(const decoder *d, uint32_t syndrome, lo_board *wrong)
{
    while (d->via[syndrome] >= FIRST_EDIT) {
        const edit *made = &d->edits[(d->via[syndrome] - FIRST_EDIT) / 2];
        apply(d, made, d->via[syndrome] % 2 ? d->states - 1 : 1, wrong);
        syndrome = combine(d, syndrome, made->syndrome, d->states - 1);
    }
}

static lo_ending meet(lo_context *ctx, const decoder *d, uint32_t wanted, lo_board *wrong,
                      uint64_t *fewest)
{
    size_t start[2] = {0, 0}, end[2] = {d->count, 1}, last = (size_t)d->of->size - 1, steps = 0;
    d->via[d->queue[last] = wanted] = ROOT + 1;
    for (uint64_t length = 2; start[0] < end[0] && start[1] < end[1]; length++) {
        unsigned side = end[1] - start[1] < end[0] - start[0];
        *fewest = lo_most(*fewest, length);
        for (size_t layer_end = end[side]; start[side] < layer_end; start[side]++) {
            uint32_t from = d->queue[side ? last - start[side] : start[side]];
            for (uint32_t i = 0; i < d->count; i++) {
                uint32_t to = combine(d, from, d->edits[i].syndrome, 1);
                if (!d->via[to]) {
                    d->via[d->queue[side ? last - end[side] : end[side]] = to] =
                        FIRST_EDIT + 2 * i + side;
                    end[side]++;
                } else if (d->via[to] % 2 != side) {
                    trace(d, from, wrong);
                    apply(d, &d->edits[i], side ? d->states - 1 : 1, wrong);
                    trace(d, to, wrong);
                    return LO_FINISHED;
                }
                LO_TRY(++steps % (1 << 14) ? LO_FINISHED
                                           : lo_search_checkpoint(ctx, d->of->unhurried));
            }
        }
    }
    return LO_BROKEN; /* the change itself has the wanted syndrome */
}

lo_ending lo_syndromes_decode(lo_context *ctx, const lo_syndromes *syndromes,
                              const lo_board *change, lo_board *wrong, uint64_t *fewest)
{
    LO_WORKSPACE(ctx, uint32_t, tables, 2 * syndromes->size);
    decoder d = {syndromes, change->states, .via = tables, .queue = tables + syndromes->size};
    LO_FREE_AT_END(ctx, d.edits);
    uint32_t wanted = 0;
    for (size_t i = syndromes->count; i-- > 0;)
        wanted = wanted * syndromes->radix[i] + lo_board_dot(&syndromes->certificates[i], change) /
                                                    (d.states / syndromes->radix[i]);
    d.via[0] = ROOT;
    LO_TRY(list_edits(ctx, &d, change));
    lo_board_fill(wrong, 0);
    if (!d.via[wanted])
        return meet(ctx, &d, wanted, wrong, fewest);
    trace(&d, wanted, wrong);
    return LO_FINISHED;
}
