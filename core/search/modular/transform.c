/* Scores a whole subgroup of solutions at once, in a time that does not grow with the board.
 *
 * Cells with the same entries in the last, inner, rows of the chain are shifted alike by
 * them, so a table can hold the weight (scale.h) of each such class for each shift. Choosing the
 * digit of one row joins the classes that differed only there, and leaves the table no larger: a
 * subgroup has no more classes than members. After the last row there is one class, and an entry
 * for each choice of digits. It is the Walsh–Hadamard transform, for terms that are not characters.
 * Classes whose entries differ only by a unit factor are folded into one first.
 *
 * The other rows turn as an odometer, and each element of a vector starts from one of its points.
 * All steps are linear, so where weights fit 16 bits, each element carries two points at once.
 */
#include "base/cpu.h"
#include "search/modular/coset.h"

#include <string.h>

enum { ELEMENTS = 8, MAX_TABLE = 1 << 18 /* vectors */, MAX_INNER = 18 };

typedef uint32_t scores __attribute__((vector_size(4 * ELEMENTS), aligned(4), may_alias));

/* The classes by the rows from one on, each with its entry there and its class by the later rows.
 */
typedef struct {
    size_t count;
    uint32_t *parent_and_entry; /* parent × 256 + entry / unit */
} classes;

typedef struct {
    lo_coset *coset;
    size_t outer, inner;
    size_t members, width; /* how many points are scored at once */
    unsigned unit, shifts; /* the inner rows' entries are multiples of unit = states / shifts */
    classes stages[MAX_INNER];
    size_t unfolded;    /* classes */
    uint32_t *class_of; /* for each column, before folding */
    uint32_t *folds;    /* for each of those classes: what it folds into × 256 + its factor */
    scores *table, *next;
    uint8_t *points; /* of the elements */
    lo_scale scale;
    uint32_t *weights;             /* of one press of each column */
    size_t bins;                   /* in the tally of each class */
    uint8_t bin_of[LO_MAX_STATES]; /* for each turn */
} transform;

static void take_in_row(transform *t)
{
    const lo_coset *coset = t->coset;
    const uint8_t *entries = (const uint8_t *)lo_matrix_row(&coset->form.matrix, --t->outer);
    for (size_t column = 0; column < coset->columns && t->unit > 1; column++)
        t->unit = (unsigned)lo_gcd(entries[column], t->unit);
    t->shifts = coset->form.matrix.q / t->unit;
    t->bins = coset->searcher->tariff.turn_presses ? coset->form.matrix.q : t->shifts;
    t->members *= lo_form_radix(&coset->form, t->outer);
    t->inner++;
}

static transform with_no_rows(lo_coset *coset)
{
    const lo_tariff *tariff = &coset->searcher->tariff;
    size_t cells = coset->component->cells;
    unsigned states = coset->form.matrix.q;
    lo_scale scale = lo_scale_within(tariff, cells, states, UINT32_MAX);
    lo_price dearest = {tariff->total * states, (uint64_t)cells * states};
    bool small = lo_weigh(scale, dearest) <= UINT16_MAX;
    return (transform){coset,          coset->form.rows,
                       .members = 1,   .width = small ? 2 * ELEMENTS : ELEMENTS,
                       .unit = states, .scale = scale};
}

static unsigned count_units(unsigned modulus)
{
    unsigned count = 1;
    for (unsigned i = 2; i < modulus; i++)
        count += lo_gcd(i, modulus) == 1;
    return count;
}

size_t lo_transform_choose(lo_coset *coset, uint64_t *work)
{
    enum { SET_UP = 2000 };
    size_t best = 0, passes = 3;
    for (transform t = with_no_rows(coset); t.outer > 0;) {
        take_in_row(&t);
        if (t.members * t.bins > MAX_TABLE)
            break;
        passes += t.inner > 1 ? lo_form_radix(&coset->form, t.outer) : 0;
        uint64_t vectors = (coset->component->solutions / t.members + t.width - 1) / t.width;
        uint64_t each_shift = coset->searcher->tariff.turn_presses ? t.bins : 2;
        uint64_t each = (uint64_t)coset->columns * t.width +
                        each_shift * lo_least(coset->columns, t.members) * t.shifts +
                        t.members * (2 + t.shifts * passes * 2 / 3 /
                                             lo_least(count_units(t.shifts), t.members));
        if (vectors * each + SET_UP < *work) {
            *work = vectors * each + SET_UP;
            best = t.inner;
        }
    }
    return best;
}

static unsigned entry_of(const transform *t, size_t stage, size_t column)
{
    return ((const uint8_t *)lo_matrix_row(&t->coset->form.matrix, t->outer + stage))[column] /
           t->unit;
}

/* Unless `folded` is NULL, it takes each column times its class's factor, and writes the result
 * there. */
static void classify(transform *t, uint32_t *storage, uint32_t *folded)
{
    const lo_coset *coset = t->coset;
    uint32_t *number_of = (uint32_t *)t->table, *class_of = folded ? folded : t->class_of;
    size_t parents = 1;
    memset(class_of, 0, coset->columns * sizeof *class_of);
    for (size_t i = t->inner; i-- > 0;) {
        classes *stage = &t->stages[i];
        *stage = (classes){0, storage};
        memset(number_of, 0, parents * t->shifts * sizeof *number_of);
        for (size_t column = 0; column < coset->columns; column++) {
            uint32_t factor = folded ? t->folds[t->class_of[column]] : 1;
            uint32_t parent = class_of[column], entry = entry_of(t, i, column) * factor % t->shifts;
            uint32_t key = parent * t->shifts + entry;
            if (!number_of[key]) {
                stage->parent_and_entry[stage->count++] = parent * 256 + entry;
                number_of[key] = (uint32_t)stage->count;
            }
            class_of[column] = number_of[key] - 1;
        }
        parents = stage->count;
        storage += parents;
    }
}

/* The unit that makes a column's entries smallest, read from the last row. */
static uint32_t choose_factor(const transform *t, size_t column)
{
    uint32_t best = 1;
    for (uint32_t factor = 2; factor < t->shifts; factor++) {
        int order = 0;
        for (size_t i = t->inner; order == 0 && i-- > 0;)
            order = (int)(entry_of(t, i, column) * factor % t->shifts) -
                    (int)(entry_of(t, i, column) * best % t->shifts);
        best = order < 0 && lo_gcd(factor, t->shifts) == 1 ? factor : best;
    }
    return best;
}

static lo_ending fold_classes(transform *t, uint32_t *storage)
{
    size_t columns = t->coset->columns;
    LO_WORKSPACE(t->coset->searcher->ctx, uint32_t, folded, columns);
    classify(t, storage, NULL);
    t->unfolded = t->stages[0].count;
    memset(t->folds, 0, t->unfolded * sizeof *t->folds);
    for (size_t column = 0; column < columns; column++)
        if (!t->folds[t->class_of[column]])
            t->folds[t->class_of[column]] = choose_factor(t, column);
    classify(t, storage, folded);
    for (size_t column = 0; column < columns; column++)
        t->folds[t->class_of[column]] |= folded[column] * 256;
    return LO_FINISHED;
}

/* Adds up the weights of the columns in each bin of each class. */
static void tally(const transform *t, size_t element)
{
    const uint8_t *point = (const uint8_t *)t->coset->point;
    const uint32_t *class_of = t->class_of, *weights = t->weights;
    uint32_t *restrict counts = (uint32_t *)t->table + element % ELEMENTS;
    uint32_t one = 1U << element / ELEMENTS * 16;
    size_t bins = t->bins, columns = t->coset->columns;
    for (size_t column = 0; column < columns; column++)
        counts[(class_of[column] * bins + t->bin_of[point[column]]) * ELEMENTS] +=
            one * weights[column];
    memcpy(t->points + element * columns, point, columns);
}

/* Where a turn is its own number of presses, a bin holds the cells that wrap round after so many
 * shifts. A shift adds a unit to every cell, and takes the states from those that wrap. These
 * changes of weight are folded into the next table, and the first class also carries the points'
 * own weights. */
LO_DISPATCHED_VOID(static, accumulate, (const transform *t, const scores *point_weights),
                   (t, point_weights))
{
    uint32_t states = t->coset->form.matrix.q, unit = t->unit, shifts = t->shifts;
    scores *row = t->table, change = *point_weights;
    memset(t->next, 0, t->stages[0].count * shifts * sizeof *row);
    for (const uint32_t *fold = t->folds; fold < t->folds + t->unfolded;
         fold++, row += shifts, change = (scores){0}) {
        scores *into = t->next + *fold / 256 * shifts;
        scores rise = {0};
        for (size_t shift = 0; shift < shifts; shift++)
            rise += row[shift];
        rise *= unit;
        for (size_t shift = 0, at = 0, factor = *fold % 256; shift < shifts; shift++) {
            into[at] += change;
            change += rise - row[shift] * states;
            at += at + factor < shifts ? factor : factor - shifts;
        }
    }
}

/* With any other presses for the turns, a bin holds the cells of one turn, and each shift of a
 * class is weighed afresh. */
LO_DISPATCHED_VOID(static, convolve, (const transform *t), (t))
{
    const lo_tariff tariff = t->coset->searcher->tariff;
    uint32_t states = t->coset->form.matrix.q, shifts = t->shifts;
    const scores *row = t->table;
    memset(t->next, 0, t->stages[0].count * shifts * sizeof *row);
    for (const uint32_t *fold = t->folds; fold < t->folds + t->unfolded; fold++, row += states) {
        scores *into = t->next + *fold / 256 * shifts;
        for (uint32_t shift = 0, at = 0, factor = *fold % 256; shift < shifts; shift++) {
            for (uint32_t turn = 0, shifted = shift * t->unit; turn < states; turn++) {
                into[at] += row[turn] * lo_turn_presses(&tariff, shifted);
                shifted = shifted + 1 < states ? shifted + 1 : 0;
            }
            at += at + factor < shifts ? factor : factor - shifts;
        }
    }
}

/* The weight of the point, if each turn is its own number of presses. */
LO_DISPATCHED(static, uint32_t, weigh_point, (const transform *t), (t))
{
    const uint8_t *point = (const uint8_t *)t->coset->point;
    uint32_t weight = 0;
    for (size_t column = 0; column < t->coset->columns; column++)
        weight += t->weights[column] * point[column];
    return weight;
}

/* The table is [class][shift][earlier digits], and the next is [parent][shift][digit][earlier]. */
LO_DISPATCHED_VOID(static, choose_digit, (const transform *t, size_t stage, size_t earlier),
                   (t, stage, earlier))
{
    const classes own = t->stages[stage];
    bool last = stage + 1 == t->inner;
    size_t shifts = t->shifts, wanted = last ? 1 : shifts,
           radix = lo_form_radix(&t->coset->form, t->outer + stage);
    scores *next = t->next;
    const scores *from = t->table;
    memset(next, 0,
           (last ? 1 : t->stages[stage + 1].count) * wanted * radix * earlier * sizeof *next);
    for (size_t index = 0; index < own.count; index++, from += shifts * earlier) {
        uint32_t entry = own.parent_and_entry[index] % 256;
        scores *into = next + own.parent_and_entry[index] / 256 * shifts * radix * earlier;
        for (size_t shift = 0; shift < wanted; shift++)
            for (size_t digit = 0, at = shift; digit < radix; digit++, into += earlier) {
                for (size_t i = 0; i < earlier; i++)
                    into[i] += from[at * earlier + i];
                at += at + entry < shifts ? entry : entry - shifts;
            }
    }
}

LO_DISPATCHED(static, uint32_t, least_of, (const uint32_t *counts, size_t count, uint32_t mask),
              (counts, count, mask))
{
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        least = (counts[i] & mask) < least ? counts[i] & mask : least;
    return least;
}

static void read_element(const transform *t, size_t element)
{
    memcpy(t->coset->point, t->points + element * t->coset->columns, t->coset->columns);
}

static lo_ending offer_entry(const transform *t, size_t index, size_t half)
{
    lo_coset *coset = t->coset;
    const lo_matrix *m = &coset->form.matrix;
    read_element(t, half * ELEMENTS + index % ELEMENTS);
    index /= ELEMENTS;
    for (size_t row = t->outer; row < coset->form.rows; index /= lo_form_radix(&coset->form, row++))
        lo_residues_subtract(
            m->q, coset->point, lo_matrix_row(m, row),
            lo_minus(m->q, 0, (unsigned)(index % lo_form_radix(&coset->form, row))), m->words);
    lo_coset_offer(coset, lo_coset_step(coset, coset->zero));
    return lo_spend(coset->searcher, 2 * coset->columns);
}

/* Only the lightest entries can be the best, unless the weights were rounded. */
static lo_ending offer_lightest(const transform *t, size_t half)
{
    const uint32_t *entries = (const uint32_t *)t->next;
    const lo_price *best = &t->coset->searcher->found.price;
    uint32_t mask = t->width == ELEMENTS ? UINT32_MAX : 0xFFFFU << 16 * half;
    uint32_t least = least_of(entries, t->members * ELEMENTS, mask) >> 16 * half;
    if (least > lo_weigh(t->scale, *best))
        return LO_FINISHED;
    for (size_t i = 0; i < t->members * ELEMENTS; i++) {
        uint32_t weight = (entries[i] & mask) >> 16 * half;
        if (t->scale.dropped_bits ? weight <= lo_weigh(t->scale, *best) : weight == least)
            LO_TRY(offer_entry(t, i, half));
    }
    return LO_FINISHED;
}

static lo_ending score_elements(transform *t)
{
    lo_coset *coset = t->coset;
    for (size_t stage = 0, earlier = 1; stage < t->inner; stage++) {
        scores *spent = t->table;
        t->table = t->next;
        t->next = spent;
        choose_digit(t, stage, earlier);
        earlier *= lo_form_radix(&coset->form, t->outer + stage);
        LO_TRY(lo_spend(coset->searcher,
                        t->stages[stage].count * earlier * (stage + 1 < t->inner ? t->shifts : 3)));
    }
    for (size_t half = 0; half < t->width / ELEMENTS; half++)
        LO_TRY(offer_lightest(t, half));
    return LO_FINISHED;
}

/* Once the odometer has run out, its last point fills the elements that are left. */
static lo_ending score_all(transform *t)
{
    lo_coset *coset = t->coset;
    const lo_tariff *tariff = &coset->searcher->tariff;
    for (const uint64_t *turn = coset->zero; turn;) {
        scores point_weights = {0};
        memset(t->table, 0, t->unfolded * t->bins * sizeof(scores));
        for (size_t element = 0; element < t->width; element++) {
            uint32_t presses = lo_coset_step(coset, turn ? turn : coset->zero);
            uint32_t weight = tariff->costs ? weigh_point(t) : presses;
            point_weights[element % ELEMENTS] += weight << element / ELEMENTS * 16;
            turn = turn ? lo_form_next_turn(&coset->form, t->outer) : NULL;
            tally(t, element);
            LO_TRY(lo_spend(coset->searcher, coset->columns));
        }
        if (tariff->turn_presses) {
            convolve(t);
            coset->searcher->spent += t->unfolded * t->shifts * t->bins;
        } else {
            accumulate(t, &point_weights);
        }
        LO_TRY(score_elements(t));
        read_element(t, t->width - 1);
    }
    return LO_FINISHED;
}

lo_ending lo_coset_transform(lo_coset *coset, size_t inner)
{
    transform t = with_no_rows(coset);
    while (t.inner < inner)
        take_in_row(&t);
    size_t table = t.members * t.bins, numbers = 2 * coset->columns + 3 * t.members;
    void *memory = lo_alloc(coset->searcher->ctx,
                            LO_CACHE_LINE + 2 * table * sizeof(scores) +
                                numbers * sizeof(uint32_t) + t.width * coset->columns,
                            1);
    if (!memory)
        return LO_NO_ROOM;
    LO_FREE_AT_END(coset->searcher->ctx, memory);
    t.table = (scores *)lo_align_to_line(memory);
    t.next = t.table + table;
    t.class_of = (uint32_t *)(t.next + table);
    t.points = (uint8_t *)(t.class_of + numbers);
    for (unsigned turn = 0, states = coset->form.matrix.q; turn < states; turn++)
        t.bin_of[turn] =
            (uint8_t)(coset->searcher->tariff.turn_presses ? turn : (states - 1 - turn) / t.unit);
    t.weights = memset(t.class_of + coset->columns, 0, coset->columns * sizeof *t.weights);
    lo_coset_weigh(coset, t.scale, t.weights);
    t.folds = t.weights + coset->columns;
    LO_TRY(fold_classes(&t, t.folds + t.members));
    return score_all(&t);
}
