#include "search/modular/teams.h"

/* The echelon form with pivots in the classes of a mask first. Returns through `rank` how many are.
 */
static lo_ending pivot_on(const lo_joiner *j, uint64_t classes, size_t *rank)
{
    size_t cells = j->coset->component->cells, count = 0;
    for (uint64_t left = classes; left; left &= left - 1)
        for (uint32_t cell = 0; cell < cells; cell++)
            if (j->class_of[cell] == lo_lowest_bit(left))
                j->order[count++] = cell;
    LO_TRY(lo_coset_load(j->coset));
    LO_TRY(lo_form_echelon(&j->coset->form, j->order, count, NULL));
    *rank = j->coset->form.rows;
    return LO_FINISHED;
}

/* The weight of origin − sum on the cells of one class. */
static uint32_t weight_on(const lo_joiner *j, const uint32_t *cells, size_t count,
                          const uint64_t *sum)
{
    const lo_tariff tariff = j->coset->searcher->tariff;
    const uint8_t *origin = (const uint8_t *)j->origin, *taken = (const uint8_t *)sum;
    uint32_t weight = 0, q = j->coset->form.matrix.q;
    for (const uint32_t *cell = cells; cell < cells + count; cell++)
        weight +=
            lo_turn_presses(&tariff, lo_minus(q, origin[*cell], taken[*cell])) * j->weights[*cell];
    return weight;
}

static void put_in_order(const lo_joiner *j, const lo_team *t, void *vector, const void *by_cell)
{
    uint8_t *restrict into = memset(vector, 0, 8 * j->coset->form.matrix.words);
    for (size_t place = 0, cells = j->coset->columns; place < cells; place++)
        into[place] = ((const uint8_t *)by_cell)[t->cell_at[place]];
}

static lo_ending order_cells(lo_joiner *j, lo_team *t, uint64_t classes)
{
    size_t words = j->coset->form.matrix.words, cells = j->coset->columns, inside = cells;
    t->origin = lo_alloc(j->coset->searcher->ctx, 16 * words + 4 * cells, 1);
    if (!t->origin)
        return LO_NO_ROOM;
    t->weights = (uint8_t *)(t->origin + words);
    t->cell_at = (uint32_t *)(t->origin + 2 * words);
    for (unsigned weight = LO_MOST_TEAM_WEIGHT + 1; weight-- > 0;) {
        for (uint32_t cell = 0; cell < cells; cell++)
            if (j->weights[cell] == weight)
                t->cell_at[classes >> j->class_of[cell] & 1U ? --inside : t->outside++] = cell;
        LO_TRY(lo_spend(j->coset->searcher, cells / 2));
    }
    put_in_order(j, t, t->origin, j->origin);
    put_in_order(j, t, t->weights, j->weights);
    return LO_FINISHED;
}

/* A counting sort, in two laps of the odometer. The sums are to be taken from the origin. */
static lo_ending list_class(lo_joiner *j, const lo_team *t, unsigned class, size_t first_row,
                            size_t rows)
{
    lo_form own = j->coset->form;
    lo_class_list *list = &j->lists[j->list_count++];
    size_t words = own.matrix.words;
    own.matrix.base = lo_matrix_row(&own.matrix, first_row);
    own.pivots += first_row;
    *list = (lo_class_list){.count = 1};
    size_t cells = 0;
    for (uint32_t cell = 0; cell < j->coset->columns; cell++)
        if (j->class_of[cell] == class) {
            j->order[cells++] = cell;
            list->most += (size_t)j->weights[cell] * own.matrix.q;
        }
    for (size_t row = 0; row < rows; row++)
        list->count *= own.matrix.q;
    list->sums =
        lo_alloc(own.searcher->ctx, 8 * (uint64_t)list->count * words + 4 * (list->most + 2), 1);
    if (!list->sums)
        return LO_NO_ROOM;
    list->first = memset(list->sums + list->count * words, 0, 4 * (list->most + 2));
    uint64_t *sum = memset(j->partial, 0, 8 * words);
    for (unsigned lap = 0; lap < 2; lap++) {
        for (size_t row = 0; row != SIZE_MAX;) {
            uint32_t *place = &list->first[weight_on(j, j->order, cells, sum)];
            if (lap == 0)
                ++*place;
            else
                put_in_order(j, t, list->sums + --*place * words, sum);
            if ((row = lo_form_turn(&own, rows)) != SIZE_MAX)
                lo_form_add(&own, row, 1, sum);
            LO_TRY(lo_spend(own.searcher, 4 * words));
        }
        for (size_t weight = 0; lap == 0 && weight <= list->most; weight++)
            list->first[weight + 1] += list->first[weight];
    }
    while (list->first[list->most] == list->count)
        list->most--;
    while (list->first[list->least + 1] == 0)
        list->least++;
    return LO_FINISHED;
}

/* Takes classes in turn while their ranks add up, and lists them if they then see every digit. */
static lo_ending add_team(lo_joiner *j, const size_t *ranks, uint64_t *free_classes)
{
    size_t dimension = j->coset->component->generator_count, rank = 0, sum = 0;
    uint64_t taken = 0;
    for (uint64_t left = *free_classes; left && sum < dimension; left &= left - 1) {
        size_t own = ranks[lo_lowest_bit(left)];
        if (sum + own <= dimension)
            LO_TRY(pivot_on(j, taken | (left & (0 - left)), &rank));
        if (sum + own <= dimension && rank == sum + own) {
            taken |= left & (0 - left);
            sum = rank;
        }
    }
    if (sum < dimension)
        return LO_NO_USE;
    *free_classes &= ~taken;
    lo_team *t = &j->teams[j->team_count++];
    *t = (lo_team){j->list_count, .lists = lo_popcount(taken)};
    LO_TRY(order_cells(j, t, taken));
    for (size_t row = 0; taken; row += ranks[lo_lowest_bit(taken)], taken &= taken - 1)
        LO_TRY(list_class(j, t, lo_lowest_bit(taken), row, ranks[lo_lowest_bit(taken)]));
    return LO_FINISHED;
}

lo_ending lo_form_teams(lo_joiner *j)
{
    lo_coset *coset = j->coset;
    size_t p = coset->form.matrix.q, ranks[LO_MOST_TEAM_CLASSES], bytes = 0;
    uint64_t usable = 0;
    lo_component_places(coset->component, coset->searcher->board, j->class_of, j->order);
    for (size_t cell = 0; cell < coset->component->cells; cell++)
        j->class_of[cell] = (uint32_t)(j->class_of[cell] % p * p + j->order[cell] % p);
    for (size_t class = 0; class < p * p; class ++) {
        LO_TRY(pivot_on(j, (uint64_t)1 << class, &ranks[class]));
        size_t own = 8 * coset->form.matrix.words;
        for (size_t i = 0; i < ranks[class] && own <= LO_MAX_CLASS_LIST_BYTES; i++)
            own *= p;
        bool fits = ranks[class] > 0 && bytes + own <= LO_MAX_CLASS_LIST_BYTES;
        usable |= (uint64_t)fits << class;
        bytes += fits ? own : 0;
    }
    if (coset->searcher->spent + bytes > j->limit)
        return LO_OVER_BUDGET;
    lo_ending ending = LO_FINISHED;
    while (ending == LO_FINISHED)
        ending = add_team(j, ranks, &usable);
    return ending == LO_NO_USE && j->team_count >= 2 ? LO_FINISHED : ending;
}
