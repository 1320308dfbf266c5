/* The generators as lists of cells: fetching them, moving by them, and grouping them into parts. */
#include "base/board.h"
#include "search/modular/hunt.h"

#include <string.h>

enum { MAX_STORED_ENTRIES = 1 << 25 };

typedef struct {
    uint8_t *cells;
    uint64_t *press_count;
} solution;

/* Adds factor × generator, if that leaves the solution at least `gain` shorter. */
static bool try_move(const lo_hunt *hunt, solution moved, const lo_generator *generator,
                     unsigned factor, uint64_t gain)
{
    uint64_t before = 0, after = 0;
    for (uint32_t i = 0; i < generator->count; i++) {
        unsigned presses = moved.cells[generator->entries[i] / 256];
        before += presses;
        after += (presses + factor * (generator->entries[i] % 256)) % hunt->states;
    }
    if (after + gain > before)
        return false;
    for (uint32_t i = 0; i < generator->count; i++) {
        uint8_t *cell = &moved.cells[generator->entries[i] / 256];
        *cell = (uint8_t)((*cell + factor * (generator->entries[i] % 256)) % hunt->states);
    }
    *moved.press_count -= before - after;
    return true;
}

static void copy_part(const lo_hunt_part *part, uint8_t *into, const uint8_t *from)
{
    for (uint32_t i = 0; i < part->size; i++)
        into[part->cells[i]] = from[part->cells[i]];
}

/* The walker goes on from where it was, unless something shorter has been found since. */
static void catch_up(lo_hunt *hunt, const lo_hunt_part *part)
{
    uint64_t press_count = 0;
    for (uint32_t i = 0; i < part->size; i++)
        press_count += hunt->walker[part->cells[i]];
    if (press_count > part->press_count)
        copy_part(part, hunt->walker, hunt->cells);
}

lo_status lo_hunt_wander(lo_hunt *hunt, lo_hunt_part *part)
{
    catch_up(hunt, part);
    uint64_t press_count = part->press_count;
    solution walker = {hunt->walker, &press_count};
    lo_status status = LO_OK;
    for (uint32_t i = part->first_generator; i != LO_NO_GENERATOR && status == LO_OK;
         i = hunt->generators[i].next) {
        uint64_t draw = lo_random_next(&hunt->random);
        unsigned factor = 1 + (unsigned)(draw / 4 % (hunt->states - 1));
        if (draw % 4 != 0)
            try_move(hunt, walker, &hunt->generators[i], factor, 0);
        status = lo_hunt_spend(hunt, 4 * hunt->generators[i].count + 16);
    }
    if (press_count < part->press_count) {
        copy_part(part, hunt->cells, hunt->walker);
        hunt->press_count -= part->press_count - press_count;
        part->press_count = press_count;
    }
    return status;
}

/* Moves a pattern from a board, which is left zero, into a list. */
static lo_status take_entries(lo_context *ctx, lo_board *pattern, lo_generator *generator)
{
    const uint8_t *cells = lo_board_bytes(pattern, 0);
    size_t words = lo_board_words(pattern), count = 0;
    for (size_t cell = 0; cell < words * 8; cell++)
        count += cells[cell] != 0;
    generator->entries = lo_alloc(ctx, count + 1, sizeof *generator->entries);
    if (!generator->entries)
        return LO_NO_MEMORY;
    for (size_t word = 0; word < words; word++) {
        for (size_t cell = word * 8; pattern->words[word] && cell < word * 8 + 8; cell++) {
            generator->entries[generator->count] = (uint32_t)cell * 256 + cells[cell];
            generator->count += cells[cell] != 0;
        }
        pattern->words[word] = 0;
    }
    return LO_OK;
}

static lo_status fetch_generators(lo_hunt *hunt, lo_board *pattern, uint8_t *digits)
{
    const lo_quiet_space *quiet = hunt->goal->quiet;
    solution best = {hunt->cells, &hunt->press_count};
    size_t stored = 0;
    for (size_t i = 0; i < quiet->generators; i++) {
        lo_generator *generator = &hunt->generators[i];
        LO_TRY(lo_hunt_spend(hunt, 8 * hunt->size));
        digits[i] = lo_quiet_radix(quiet, i, hunt->states) > 1;
        LO_TRY(quiet->add(hunt->ctx, quiet, digits, pattern));
        digits[i] = 0;
        LO_TRY(take_entries(hunt->ctx, pattern, generator));
        while (try_move(hunt, best, generator, 1, 1) ||
               try_move(hunt, best, generator, hunt->states - 1, 1))
            LO_TRY(lo_hunt_spend(hunt, 8 * generator->count));
        stored += generator->count;
        if (stored > MAX_STORED_ENTRIES) {
            lo_free(hunt->ctx, generator->entries);
            generator->entries = NULL;
        }
    }
    return stored > MAX_STORED_ENTRIES ? LO_NO_MEMORY : LO_OK;
}

static uint32_t root_of(uint32_t *parent, uint32_t cell)
{
    while (parent[cell] != cell)
        cell = parent[cell] = parent[parent[cell]];
    return cell;
}

/* Joins the cells of each generator. The root of a part is its first cell. */
static lo_status join_cells(lo_hunt *hunt, uint32_t *parent)
{
    memset(parent, 0xFF, hunt->size * sizeof *parent);
    for (size_t i = 0; i < hunt->goal->quiet->generators; i++) {
        const lo_generator *generator = &hunt->generators[i];
        for (uint32_t j = 0; j < generator->count; j++) {
            uint32_t cell = generator->entries[j] / 256;
            if (parent[cell] == UINT32_MAX) {
                parent[cell] = cell;
                hunt->part_count++;
            }
            uint32_t a = root_of(parent, generator->entries[0] / 256), b = root_of(parent, cell);
            hunt->part_count -= a != b;
            parent[a > b ? a : b] = a > b ? b : a;
        }
        LO_TRY(lo_hunt_spend(hunt, 4 * generator->count));
    }
    return LO_OK;
}

static void add_generator(lo_hunt *hunt, lo_hunt_part *part, uint32_t index)
{
    unsigned radix = lo_quiet_radix(hunt->goal->quiet, index, hunt->states);
    hunt->generators[index].next = part->first_generator;
    part->first_generator = index;
    part->generators++;
    if (__builtin_mul_overflow(part->solutions, radix, &part->solutions))
        part->solutions = UINT64_MAX;
    part->primes += lo_prime_count(radix);
}

/* A parent comes before its cell, so one pass turns parents into the numbers of parts. */
static void fill_parts(lo_hunt *hunt, uint32_t *part_of)
{
    uint32_t parts = 0, *cells = hunt->part_cells;
    for (uint32_t cell = 0; cell < hunt->size; cell++) {
        if (part_of[cell] == UINT32_MAX)
            continue;
        if (part_of[cell] == cell)
            hunt->parts[parts] = (lo_hunt_part){.first_generator = LO_NO_GENERATOR, .solutions = 1};
        part_of[cell] = part_of[cell] == cell ? parts++ : part_of[part_of[cell]];
        hunt->column_of[cell] = hunt->parts[part_of[cell]].size++;
        hunt->parts[part_of[cell]].press_count += hunt->cells[cell];
    }
    for (uint32_t i = 0; i < parts; cells += hunt->parts[i++].size)
        hunt->parts[i].cells = cells;
    for (uint32_t cell = 0; cell < hunt->size; cell++)
        if (part_of[cell] != UINT32_MAX)
            hunt->parts[part_of[cell]].cells[hunt->column_of[cell]] = cell;
    for (uint32_t i = 0; i < hunt->goal->quiet->generators; i++)
        if (hunt->generators[i].count > 0)
            add_generator(hunt, &hunt->parts[part_of[hunt->generators[i].entries[0] / 256]], i);
}

static lo_status find_parts(lo_hunt *hunt)
{
    hunt->column_of = lo_alloc(hunt->ctx, hunt->size, 3 * sizeof(uint32_t) + 1);
    if (!hunt->column_of)
        return LO_NO_MEMORY;
    hunt->part_cells = hunt->column_of + hunt->size;
    uint32_t *parent = hunt->part_cells + hunt->size;
    hunt->walker = memcpy(parent + hunt->size, hunt->cells, hunt->size);
    LO_TRY(join_cells(hunt, parent));
    hunt->parts = lo_alloc(hunt->ctx, hunt->part_count, sizeof *hunt->parts);
    if (!hunt->parts)
        return LO_NO_MEMORY;
    fill_parts(hunt, parent);
    return LO_OK;
}

lo_hunt lo_hunt_begin(lo_context *ctx, const lo_search_goal *goal, lo_board *presses)
{
    return (lo_hunt){ctx,
                     goal,
                     presses->states,
                     lo_board_bytes(presses, 0),
                     .size = 8 * lo_board_words(presses),
                     .press_count = lo_board_sum(presses)};
}

lo_status lo_hunt_load(lo_hunt *hunt, const lo_board *presses)
{
    lo_context *ctx = hunt->ctx;
    size_t count = hunt->goal->quiet->generators;
    lo_board pattern;
    LO_TRY(lo_board_init(ctx, &pattern, presses->rows, presses->cols, presses->states));
    uint8_t *digits = lo_alloc_zeroed(ctx, count, 1);
    hunt->generators = lo_alloc_zeroed(ctx, count, sizeof *hunt->generators);
    lo_status status =
        digits && hunt->generators ? fetch_generators(hunt, &pattern, digits) : LO_NO_MEMORY;
    lo_free(ctx, digits);
    lo_board_clear(ctx, &pattern);
    return status == LO_OK ? find_parts(hunt) : status;
}

void lo_hunt_clear(lo_hunt *hunt)
{
    for (size_t i = 0; hunt->generators && i < hunt->goal->quiet->generators; i++)
        lo_free(hunt->ctx, hunt->generators[i].entries);
    for (size_t i = 0; hunt->parts && i < hunt->part_count; i++)
        lo_free(hunt->ctx, hunt->parts[i].order);
    lo_free(hunt->ctx, hunt->generators);
    lo_free(hunt->ctx, hunt->column_of);
    lo_free(hunt->ctx, hunt->parts);
}
