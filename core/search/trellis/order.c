/* Chooses the order of a sweep. To close a light is to take all the cells that reach it, and that
 * opens its neighbours: the lights that share a cell with it. A beam search looks for an order of
 * closing that keeps few open, which is to say a narrow path decomposition. */
#include "base/cpu.h"
#include "base/sort.h"
#include "search/trellis/checks.h"

enum { WIDEST_BEAM = 1 << 13, MOST_TRAIL = 1 << 22 };

/* A set of closed lights, made by closing one more in an earlier set. */
typedef struct {
    uint64_t hash;
    double work;       /* of a sweep this far */
    uint32_t open;     /* while the light is being closed */
    uint32_t distance; /* of all its lights along the guide, which keeps a front together */
    uint32_t parent, light;
} closing;

typedef struct {
    uint32_t parent, light;
} footprint;

typedef struct {
    lo_searcher *searcher;
    const lo_checks *checks;
    size_t words, beam;
    uint64_t *neighbours;          /* a set for each light, itself included */
    uint32_t *low_word, *end_word; /* outside which that set is empty */
    uint32_t *by_distance, *distance_of;
    double *table_sizes; /* for each number of open lights */

    closing *kept, *offered;
    size_t kept_count, offered_count, capacity;
    uint32_t *buckets; /* a hash table of places among the offered, plus one */
    uint64_t *sets;    /* for each that is kept: its closed lights, then those and the open ones */
} orderer;

static lo_ending find_neighbours(const orderer *o)
{
    const lo_links cells = o->checks->cells_of, lights = o->checks->lights_of;
    for (size_t light = 0; light < o->checks->lights; light++) {
        uint64_t *set = o->neighbours + light * o->words, work = 0;
        o->low_word[light] = UINT32_MAX;
        for (uint32_t i = cells.first[light]; i < cells.first[light + 1]; i++)
            for (uint32_t j = lights.first[cells.reach[i]]; j < lights.first[cells.reach[i] + 1];
                 j++, work += 3) {
                uint32_t word = lights.reach[j] / 64;
                set[word] |= (uint64_t)1 << lights.reach[j] % 64;
                o->low_word[light] = (uint32_t)lo_least(o->low_word[light], word);
                o->end_word[light] = (uint32_t)lo_most(o->end_word[light], word + 1);
            }
        LO_TRY(lo_spend(o->searcher, work));
    }
    return LO_FINISHED;
}

/* Lists the lights breadth first, and returns the last, which is as far from the start as any. */
static uint32_t spread_from(const orderer *o, uint32_t start)
{
    uint64_t *seen = memset(o->sets, 0, o->words * sizeof *seen);
    size_t count = 0;
    for (size_t at = 0; at < o->checks->lights; at++) {
        if (at == count) {
            while (lo_bit(seen, start))
                start = (start + 1) % (uint32_t)o->checks->lights;
            lo_bit_flip(seen, o->by_distance[count++] = start);
        }
        uint32_t light = o->by_distance[at];
        o->distance_of[light] = (uint32_t)at;
        for (uint32_t word = o->low_word[light]; word < o->end_word[light]; word++) {
            uint64_t fresh = o->neighbours[light * o->words + word] & ~seen[word];
            for (seen[word] |= fresh; fresh; fresh &= fresh - 1)
                o->by_distance[count++] = word * 64 + lo_lowest_bit(fresh);
        }
    }
    return o->by_distance[count - 1];
}

LO_KERNEL uint32_t count_opened(const orderer *o, const uint64_t *reached, uint32_t light)
{
    uint32_t count = 0;
    for (uint32_t word = o->low_word[light]; word < o->end_word[light]; word++)
        count += lo_popcount(o->neighbours[light * o->words + word] & ~reached[word]);
    return count;
}

/* Of two ways to the same set, the one with less work stays. */
LO_KERNEL void offer(orderer *o, uint32_t parent, uint32_t light, uint32_t open)
{
    const closing *from = &o->kept[parent];
    closing next = {from->hash ^ lo_random_next(&(lo_random){light}),
                    from->work + o->table_sizes[open],
                    open,
                    from->distance + o->distance_of[light],
                    parent,
                    light};
    size_t buckets = 2 * o->capacity, bucket = (next.hash >> 32) * buckets >> 32;
    while (o->buckets[bucket] && o->offered[o->buckets[bucket] - 1].hash != next.hash)
        bucket = bucket + 1 < buckets ? bucket + 1 : 0;
    if (o->buckets[bucket] && next.work < o->offered[o->buckets[bucket] - 1].work)
        o->offered[o->buckets[bucket] - 1] = next;
    if (!o->buckets[bucket] && o->offered_count < o->capacity) {
        o->offered[o->offered_count++] = next;
        o->buckets[bucket] = (uint32_t)o->offered_count;
    }
}

/* Offers the ways to go on that open few more lights than the best does. A light that opens none
 * is closed at once. With none open, a sweep starts from one of the first that are left. */
LO_DISPATCHED_VOID(static, extend, (orderer * o, uint32_t parent, size_t step), (o, parent, step))
{
    enum { SLACK = 1, MOST_WEIGHED = 256 };
    const uint64_t *closed = o->sets + 2 * o->words * parent, *reached = closed + o->words;
    uint32_t lights[MOST_WEIGHED], opened[MOST_WEIGHED], count = 0, open = 0, fewest = UINT32_MAX;
    for (uint32_t word = 0; word < o->words; word++)
        for (uint64_t left = reached[word] & ~closed[word]; left; left &= left - 1, open++)
            if (count < MOST_WEIGHED)
                lights[count++] = word * 64 + lo_lowest_bit(left);
    size_t starts = step ? 1 : lo_least(lo_least(o->beam, MOST_WEIGHED), o->checks->lights / 4 + 1);
    for (size_t i = 0; open == 0 && count < starts; i++)
        if (!lo_bit(closed, o->by_distance[i]))
            lights[count++] = o->by_distance[i];
    for (uint32_t i = 0; i < count && fewest > 0; i++) {
        opened[i] = count_opened(o, reached, lights[i]);
        fewest = (uint32_t)lo_least(fewest, opened[i]);
        if (fewest == 0)
            offer(o, parent, lights[i], open);
    }
    for (uint32_t i = 0; i < count && fewest > 0; i++)
        if (opened[i] <= fewest + SLACK || open == 0)
            offer(o, parent, lights[i], open + opened[i]);
}

static int compare_closings(const void *user, const void *first, const void *second)
{
    const closing *a = first, *b = second;
    (void)user;
    return a->open != b->open ? (a->open > b->open) - (a->open < b->open)
                              : (a->distance > b->distance) - (a->distance < b->distance);
}

/* Keeps the best of the offered, and makes their sets in `sets`. */
static lo_ending keep_best(orderer *o, uint64_t *sets, footprint *trail)
{
    LO_TRY(lo_ending_of(lo_sort(o->searcher->ctx, o->offered, o->offered_count, sizeof(closing),
                                compare_closings, NULL)));
    o->kept_count = lo_least(o->offered_count, o->beam);
    for (size_t i = 0; i < o->kept_count; i++) {
        closing next = o->kept[i] = o->offered[i];
        uint64_t *closed = memcpy(sets + 2 * o->words * i, o->sets + 2 * o->words * next.parent,
                                  2 * o->words * sizeof *closed);
        lo_bit_flip(closed, next.light);
        for (uint32_t word = o->low_word[next.light]; word < o->end_word[next.light]; word++)
            closed[o->words + word] |= o->neighbours[next.light * o->words + word];
        trail[i] = (footprint){next.parent, next.light};
    }
    return LO_FINISHED;
}

static uint64_t work_of_step(const orderer *o)
{
    return 500 + 4 * o->words;
}

/* Gives each light its turn to be closed. */
static lo_ending search_beam(orderer *o, lo_guide guide, uint32_t *turn_of)
{
    lo_context *ctx = o->searcher->ctx;
    size_t lights = o->checks->lights, set_words = 2 * o->words * o->beam;
    o->capacity = 8 * o->beam + 32;
    LO_WORKSPACE(ctx, closing, closings, o->beam + o->capacity);
    LO_WORKSPACE(ctx, uint32_t, buckets, 2 * o->capacity);
    LO_WORKSPACE(ctx, uint64_t, sets, 2 * set_words);
    LO_WORKSPACE(ctx, footprint, trail, lights * o->beam);
    o->kept = closings, o->offered = closings + o->beam, o->buckets = buckets;
    o->sets = sets + set_words;
    for (uint32_t light = 0; light < lights; light++)
        o->by_distance[light] = o->distance_of[light] = light;
    if (guide == LO_FROM_AN_END)
        spread_from(o, spread_from(o, spread_from(o, 0)));
    o->sets = sets;
    o->kept_count = 1;
    for (size_t step = 0; step < lights; step++) {
        uint64_t *next_sets = sets + (step + 1) % 2 * set_words;
        memset(buckets, 0, 2 * o->capacity * sizeof *buckets);
        o->offered_count = 0;
        for (uint32_t parent = 0; parent < o->kept_count; parent++)
            extend(o, parent, step);
        LO_TRY(keep_best(o, next_sets, trail + step * o->beam));
        o->sets = next_sets;
        LO_TRY(lo_spend(o->searcher, o->kept_count * work_of_step(o)));
    }
    for (size_t step = lights, at = 0; step-- > 0; at = trail[step * o->beam + at].parent)
        turn_of[trail[step * o->beam + at].light] = (uint32_t)step;
    return LO_FINISHED;
}

static int compare_keys(const void *keys, const void *a, const void *b)
{
    uint64_t x = ((const uint64_t *)keys)[*(const uint32_t *)a];
    uint64_t y = ((const uint64_t *)keys)[*(const uint32_t *)b];
    return (x > y) - (x < y);
}

/* A cell goes with the first of its lights to close. Cells that reach the same lights end up side
 * by side, where the pattern that ties them is open for no time. */
static lo_ending list_cells(const orderer *o, const uint32_t *turn_of, uint32_t *cells)
{
    const lo_links links = o->checks->lights_of;
    LO_WORKSPACE(o->searcher->ctx, uint64_t, keys, o->checks->cells);
    for (uint32_t cell = 0; cell < o->checks->cells; cell++) {
        uint64_t first = UINT16_MAX, last = 0, hash = 0;
        for (uint32_t i = links.first[cell]; i < links.first[cell + 1]; i++) {
            first = lo_least(first, turn_of[links.reach[i]]);
            last = lo_most(last, turn_of[links.reach[i]]);
            hash += lo_random_next(&(lo_random){links.reach[i]});
        }
        keys[cell] = first << 48 | last << 32 | hash >> 32;
        cells[cell] = cell;
    }
    LO_TRY(lo_ending_of(
        lo_sort(o->searcher->ctx, cells, o->checks->cells, sizeof *cells, compare_keys, keys)));
    return lo_spend(o->searcher, 100 * o->checks->cells);
}

lo_ending lo_find_order(lo_searcher *searcher, const lo_checks *checks, lo_guide guide,
                        uint64_t budget, uint32_t *cells)
{
    size_t lights = checks->lights, words = lo_words_for(lights);
    LO_WORKSPACE(searcher->ctx, uint64_t, neighbours, (uint64_t)lights * words);
    LO_WORKSPACE(searcher->ctx, uint32_t, numbers, 5 * lights);
    LO_WORKSPACE(searcher->ctx, double, table_sizes, lights + 1);
    orderer o = {searcher,
                 checks,
                 words,
                 .neighbours = neighbours,
                 .low_word = numbers,
                 .end_word = numbers + lights,
                 .by_distance = numbers + 2 * lights,
                 .distance_of = numbers + 3 * lights,
                 .table_sizes = table_sizes};
    uint32_t *turn_of = numbers + 4 * lights;
    if (lights > 0) {
        o.beam = lo_least(budget / work_of_step(&o), MOST_TRAIL) / lights;
        o.beam = lo_least(lo_most(o.beam, 1), WIDEST_BEAM);
        table_sizes[0] = 1;
        for (size_t open = 1; open <= lights; open++)
            table_sizes[open] =
                table_sizes[open - 1] * (table_sizes[open - 1] < 1e200 ? checks->states : 1);
        LO_TRY(find_neighbours(&o));
        LO_TRY(search_beam(&o, guide, turn_of));
    }
    return list_cells(&o, turn_of, cells);
}
