/* The proof by teams (teams.h). Each lists its solutions one level of weights after another. One
 * that has not been listed for any team weighs at least the sum of the levels that they have
 * reached. */
#include "base/cpu.h"
#include "search/modular/teams.h"

enum {
    WIDEST_LEVEL = 64, /* in weight */
    MOST_READ = 18     /* vectors of cells, so that their presses fit 8 bits and their weights 16 */
};

typedef int8_t residues __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint16_t pairs __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint64_t quad __attribute__((vector_size(32)));

/* The weight of from − sum on the first so many vectors of cells. The flags say what the tariff
 * has, so that each kind of tariff gets a loop of its own. */
LO_KERNEL uint64_t weigh_difference(const lo_joiner *j, const residues *from, const residues *sum,
                                    size_t vectors, bool has_costs, bool has_turns)
{
    const pairs *weights = (const pairs *)j->in_hand->weights;
    int8_t states = (int8_t)j->coset->form.matrix.q;
    residues all_presses = {0};
    pairs total = {0};
    for (size_t i = 0; i < vectors; i++) {
        residues turns = from[i] - sum[i];
        turns += states & (turns < 0);
        residues presses = has_turns ? (residues){0} : turns;
        for (int8_t turn = 1; has_turns && turn < states; turn++)
            presses |= (turns == turn) &
                       (int8_t)lo_turn_presses(&j->coset->searcher->tariff, (unsigned)turn);
        all_presses += presses;
        total += ((pairs)presses & 0xFF) * (weights[i] & 0xFF) +
                 ((pairs)presses >> 8) * (weights[i] >> 8);
    }
    if (!has_costs) {
        quad counts = (quad)(((pairs)all_presses & 0xFF) + ((pairs)all_presses >> 8));
        return (counts[0] + counts[1] + counts[2] + counts[3]) * 0x0001000100010001U >> 48;
    }
    quad halves = ((quad)total & 0x0000FFFF0000FFFFU) + ((quad)total >> 16 & 0x0000FFFF0000FFFFU);
    return (halves[0] + halves[1] + halves[2] + halves[3]) * 0x0000000100000001U >> 32;
}

LO_KERNEL size_t scan(const lo_joiner *j, const uint64_t *from, const uint64_t *sums, size_t at,
                      size_t end, bool has_costs, bool has_turns)
{
    size_t words = j->coset->form.matrix.words, read = lo_least(words / LO_QUAD_WORDS, MOST_READ);
    uint64_t bar = lo_weigh(j->scale, j->coset->searcher->found.price);
    for (; at < end; at++) {
        const residues *point = (const residues *)from,
                       *sum = (const residues *)(sums + at * words);
        if (j->on_team + weigh_difference(j, point, sum, j->glance, has_costs, has_turns) <= bar &&
            weigh_difference(j, point, sum, read, has_costs, has_turns) <= bar)
            break;
    }
    return at;
}

/* The first of the sums that may leave a solution as good as the best, or else `end`. */
LO_DISPATCHED(static, size_t, find_light,
              (const lo_joiner *j, const uint64_t *from, const uint64_t *sums, size_t at,
               size_t end),
              (j, from, sums, at, end))
{
    const lo_tariff *tariff = &j->coset->searcher->tariff;
    if (tariff->turn_presses)
        return scan(j, from, sums, at, end, true, true);
    return tariff->costs ? scan(j, from, sums, at, end, true, false)
                         : scan(j, from, sums, at, end, false, false);
}

/* Writes from − sum as the vector after `from`. */
LO_DISPATCHED_VOID(static, take_sum, (const lo_joiner *j, uint64_t *from, const uint64_t *sum),
                   (j, from, sum))
{
    size_t vectors = j->coset->form.matrix.words / LO_QUAD_WORDS;
    int8_t states = (int8_t)j->coset->form.matrix.q;
    residues *before = (residues *)from, *after = before + vectors;
    for (size_t i = 0; i < vectors; i++) {
        residues turns = before[i] - ((const residues *)sum)[i];
        after[i] = turns + (states & (turns < 0));
    }
}

static void offer_difference(const lo_joiner *j, uint64_t *from, const uint64_t *sum)
{
    lo_coset *coset = j->coset;
    take_sum(j, from, sum);
    const uint8_t *in_order = (const uint8_t *)(from + coset->form.matrix.words);
    for (size_t place = 0; place < coset->columns; place++)
        ((uint8_t *)coset->point)[j->in_hand->cell_at[place]] = in_order[place];
    coset->searcher->spent += coset->columns;
    lo_coset_offer(coset, lo_coset_step(coset, coset->zero));
}

static lo_ending spend_on_sum(const lo_joiner *j)
{
    lo_searcher *searcher = j->coset->searcher;
    return searcher->spent > j->limit ? LO_OVER_BUDGET
                                      : lo_spend(searcher, 6 + j->coset->form.matrix.words / 3);
}

/* The first sum of the list with at least this weight. */
static size_t first_from(const lo_class_list *list, int64_t weight)
{
    return list->first[weight < 0 ? 0 : lo_least((uint64_t)weight, list->most + 1)];
}

static lo_ending try_last_class(const lo_joiner *j, const lo_class_list *list, uint64_t *from,
                                int64_t low, int64_t high)
{
    for (size_t i = first_from(list, low), end = first_from(list, high); i < end; i++) {
        size_t light = find_light(j, from, list->sums, i, end);
        j->coset->searcher->spent += (light - i) * (2 + j->glance / 2);
        i = light;
        if (i < end)
            offer_difference(j, from, list->sums + i * j->coset->form.matrix.words);
        LO_TRY(spend_on_sum(j));
    }
    return LO_FINISHED;
}

/* Tries every way to leave a weight from `low` to below `high` on these classes. */
static lo_ending try_level(const lo_joiner *j, const lo_class_list *list, size_t lists,
                           uint64_t *from, int64_t low, int64_t high)
{
    if (lists == 1)
        return try_last_class(j, list, from, low, high);
    size_t words = j->coset->form.matrix.words;
    int64_t others = 0;
    for (size_t i = 1; i < lists; i++)
        others += (int64_t)list[i].least;
    for (int64_t own = (int64_t)list->least; own + others < high && own <= (int64_t)list->most;
         own++)
        for (size_t i = list->first[own]; i < list->first[own + 1]; i++) {
            take_sum(j, from, list->sums + i * words);
            LO_TRY(try_level(j, list + 1, lists - 1, from + words, low - own, high - own));
            LO_TRY(spend_on_sum(j));
        }
    return LO_FINISHED;
}

static int64_t heaviest_of(const lo_joiner *j, const lo_team *t)
{
    size_t weight = 0;
    for (size_t i = 0; i < t->lists; i++)
        weight += j->lists[t->first_list + i].most;
    return (int64_t)weight;
}

/* A glance takes in cells until random turns on them would pass the bar by a quarter. */
static void take_in_hand(lo_joiner *j, const lo_team *t, uint64_t on_team)
{
    const lo_searcher *searcher = j->coset->searcher;
    uint64_t states = searcher->board->states, presses_of_all_turns = 0;
    for (unsigned turn = 0; turn < states; turn++)
        presses_of_all_turns += lo_turn_presses(&searcher->tariff, turn);
    uint64_t bar = lo_weigh(j->scale, searcher->found.price), needed = bar - lo_least(bar, on_team);
    size_t cells = 0;
    for (uint64_t weight = 0;
         cells < t->outside && 4 * weight * presses_of_all_turns <= 5 * needed * states; cells++)
        weight += t->weights[cells];
    size_t whole_vectors = lo_least(t->outside / sizeof(residues), MOST_READ);
    j->glance = lo_least((cells + sizeof(residues) - 1) / sizeof(residues), whole_vectors);
    j->in_hand = t;
    j->on_team = on_team;
    memcpy(j->partial, t->origin, 8 * j->coset->form.matrix.words);
}

static lo_ending join(lo_joiner *j)
{
    lo_searcher *searcher = j->coset->searcher;
    lo_notes *notes = j->coset->notes;
    LO_TRY(lo_form_teams(j));
    uint64_t width = notes->level_cost >> j->scale.dropped_bits;
    while (!searcher->found.settled) {
        const lo_team *t = &j->teams[notes->levels_joined % j->team_count];
        int64_t low = (int64_t)(notes->levels_joined / j->team_count * width);
        int64_t high = low + (int64_t)width;
        take_in_hand(j, t, (uint64_t)low);
        LO_TRY(try_level(j, j->lists + t->first_list, t->lists, j->partial, low, high));
        if (high > heaviest_of(j, t))
            lo_settle(searcher);
        else
            lo_prove_cost(searcher, ++notes->levels_joined * width << j->scale.dropped_bits);
    }
    return LO_FINISHED;
}

/* A level is worth about one press of the best solution. Later visits count on the levels of
 * earlier ones, so that is decided once. */
static void weigh_cells(lo_joiner *j)
{
    const lo_searcher *searcher = j->coset->searcher;
    lo_notes *notes = j->coset->notes;
    lo_price best = searcher->found.price;
    if (notes->level_cost == 0)
        notes->level_cost = lo_most(best.cost / lo_most(best.presses, 1), 1);
    j->scale = (lo_scale){1, .dropped_bits = lo_bits_to_drop(notes->level_cost, WIDEST_LEVEL)};
    for (size_t cell = 0; cell < j->coset->component->cells; cell++) {
        lo_price press = {lo_press_cost(&searcher->tariff, cell), 1};
        j->weights[cell] = (uint8_t)lo_least(lo_weigh(j->scale, press), LO_MOST_TEAM_WEIGHT);
    }
}

bool lo_teams_apply(const lo_searcher *searcher)
{
    unsigned p = searcher->board->states;
    return p <= LO_LARGEST_TEAM_PRIME && lo_prime_count(p) == 1 && searcher->board->rows >= p;
}

lo_ending lo_coset_join(lo_coset *coset, uint64_t budget)
{
    lo_searcher *searcher = coset->searcher;
    size_t p = searcher->board->states, cells = coset->component->cells,
           rows = coset->component->generator_count;
    if (16 * (uint64_t)p * p * rows * rows * cells > budget)
        return LO_OVER_BUDGET;
    LO_TRY(lo_coset_open(coset));
    size_t words = coset->form.matrix.stride;
    LO_WORKSPACE(searcher->ctx, uint32_t, numbers, 2 * cells);
    LO_WORKSPACE(searcher->ctx, uint64_t, vectors, (LO_MOST_TEAM_CLASSES + 3) * words);
    lo_joiner j = {coset,
                   numbers,
                   numbers + cells,
                   vectors,
                   vectors + 2 * words,
                   .limit = searcher->spent + budget,
                   .weights = (uint8_t *)(vectors + words)};
    weigh_cells(&j);
    memcpy(j.origin, coset->component->best.words, cells);
    lo_ending ending = join(&j);
    for (size_t i = 0; i < j.list_count; i++)
        lo_free(searcher->ctx, j.lists[i].sums);
    for (size_t i = 0; i < j.team_count; i++)
        lo_free(searcher->ctx, j.teams[i].origin);
    return ending;
}
