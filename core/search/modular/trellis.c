/* Dynamic programming, for a component with very many solutions but few constraints: any ring, or a
 * graph with far more buttons than lights.
 *
 * Cells with the same entries are shifted alike, and form a class. The class of a pivot that is a
 * unit is shifted by its own row alone. The shifts of the other classes are the state, and the
 * table holds the fewest presses that the rows from each one on can leave, for each state. */
#include "search/modular/coset.h"

enum {
    PRESS_BITS = 24,
    MAX_TABLE = 1 << PRESS_BITS,
    MAX_SHARED = 15 /* 3^16 is over the table's size */
};

typedef struct {
    lo_coset *coset;
    uint32_t *leader;            /* of each column's class */
    uint32_t shared[MAX_SHARED]; /* the leaders of the classes in the state */
    size_t shared_count, states;
    /* Each entry is a cost above PRESS_BITS bits of presses. */
    uint64_t *presses; /* [leader][shift] */
    uint64_t *fewest;  /* [row][state] */
    uint32_t *next;    /* [state], after one more of the row in hand */
} trellis;

/* The number of states with so many classes, or 0 if the table would be too large. */
static size_t state_count(const lo_coset *coset, size_t shared)
{
    size_t states = 1;
    for (; shared > 0 && states <= MAX_TABLE; shared--)
        states *= coset->form.matrix.q;
    return states * (coset->form.rows + 2) + coset->columns * coset->form.matrix.q <= MAX_TABLE
               ? states
               : 0;
}

static size_t find_shared(trellis *t)
{
    const lo_coset *coset = t->coset;
    size_t count = 0;
    for (uint32_t column = 0, row = 0; column < coset->columns; column++) {
        bool pivot = row < coset->form.rows && coset->form.pivots[row].column == column;
        bool own = pivot && coset->form.pivots[row++].step == 1;
        if (!own && t->leader[column] == column && count++ < MAX_SHARED)
            t->shared[count - 1] = column;
    }
    return count;
}

static uint32_t shifted(const trellis *t, uint32_t state, size_t row)
{
    const uint8_t *entries = (const uint8_t *)lo_matrix_row(&t->coset->form.matrix, row);
    uint32_t m = t->coset->form.matrix.q, result = 0, place = 1;
    for (size_t i = 0; i < t->shared_count; i++, state /= m, place *= m)
        result += (state % m + entries[t->shared[i]]) % m * place;
    return result;
}

/* The fewest presses with this digit in a row, which leads to this state. */
static uint64_t fewest_with(const trellis *t, size_t row, unsigned digit, uint32_t state)
{
    const lo_pivot *pivot = &t->coset->form.pivots[row];
    uint64_t own =
        pivot->step == 1 ? t->presses[pivot->column * t->coset->form.matrix.q + digit] : 0;
    return own + t->fewest[(row + 1) * t->states + state];
}

static lo_status fill_presses(const trellis *t)
{
    const lo_coset *coset = t->coset;
    uint32_t m = coset->form.matrix.q;
    const uint32_t *costs = coset->searcher->tariff.costs;
    uint64_t *last = t->fewest + coset->form.rows * t->states;
    for (size_t column = 0; column < coset->columns; column++) {
        uint64_t press = costs ? (uint64_t)costs[column] << PRESS_BITS | 1 : 1;
        for (uint32_t shift = 0; shift < m; shift++)
            t->presses[t->leader[column] * m + shift] += (coset->best[column] + shift) % m * press;
        LO_TRY(lo_spend(coset->searcher, 2 * m));
    }
    for (uint32_t state = 0; state < t->states; state++) {
        for (uint32_t i = 0, rest = state; i < t->shared_count; i++, rest /= m)
            last[state] += t->presses[t->shared[i] * m + rest % m];
        LO_TRY(lo_spend(coset->searcher, 4 * t->shared_count));
    }
    return LO_OK;
}

static lo_status fill_row(const trellis *t, size_t row)
{
    unsigned radix = lo_form_radix(&t->coset->form, row);
    for (uint32_t state = 0; state < t->states; state++) {
        t->next[state] = shifted(t, state, row);
        LO_TRY(lo_spend(t->coset->searcher, 4 * t->shared_count));
    }
    for (uint32_t state = 0; state < t->states; state++) {
        uint64_t least = UINT64_MAX;
        for (uint32_t digit = 0, at = state; digit < radix; digit++, at = t->next[at]) {
            uint64_t presses = fewest_with(t, row, digit, at);
            least = presses < least ? presses : least;
        }
        t->fewest[row * t->states + state] = least;
        LO_TRY(lo_spend(t->coset->searcher, 2 * radix));
    }
    return LO_OK;
}

/* Two solutions first differ at a pivot, so the fewest presses at each give the earliest. */
static lo_status follow_table(const trellis *t)
{
    lo_coset *coset = t->coset;
    const lo_matrix *m = &coset->form.matrix;
    uint32_t state = 0;
    for (size_t row = 0; row < coset->form.rows; row++) {
        const lo_pivot *pivot = &coset->form.pivots[row];
        uint64_t target = t->fewest[row * t->states + state];
        uint32_t least = UINT32_MAX, chosen = 0;
        for (uint32_t digit = 0, at = state; digit < lo_form_radix(&coset->form, row); digit++) {
            uint32_t presses =
                (((uint8_t *)coset->point)[pivot->column] + digit * pivot->step) % m->q;
            if (fewest_with(t, row, digit, at) == target && presses < least) {
                least = presses;
                chosen = digit;
                state = at;
            }
            at = shifted(t, at, row);
        }
        lo_residues_subtract(m->q, coset->point, lo_matrix_row(m, row), lo_minus(m->q, 0, chosen),
                             m->words);
        LO_TRY(lo_spend(coset->searcher, m->words + 16 * m->q));
    }
    lo_coset_offer(coset, t->fewest[0] % MAX_TABLE);
    lo_settle(coset->searcher);
    return LO_OK;
}

lo_status lo_coset_trellis(lo_coset *coset, uint64_t budget)
{
    lo_notes *notes = coset->notes;
    if (coset->searcher->tariff.total * coset->form.matrix.q >> (64 - PRESS_BITS) ||
        notes->trellis_work > budget ||
        (uint64_t)4 * coset->component->generator_count * coset->component->cells > budget)
        return LO_OK;
    notes->trellis_work = UINT64_MAX;
    LO_TEMPORARY(coset->searcher->ctx, uint32_t, leader, coset->component->cells);
    trellis t = {coset, .leader = leader};
    LO_FREE_AT_END(coset->searcher->ctx, t.presses);
    unsigned m = coset->form.matrix.q;
    LO_TRY(lo_coset_load(coset));
    LO_TRY(lo_coset_find_alike(coset, false, t.leader));
    size_t classes = 0;
    for (uint32_t column = 0; column < coset->columns; column++)
        classes += t.leader[column] == column;
    if (!state_count(coset, classes - notes->primes / lo_prime_count(m)))
        return LO_OK;
    LO_TRY(lo_form_echelon(&coset->form, NULL, coset->columns, NULL));
    t.shared_count = find_shared(&t);
    t.states = state_count(coset, t.shared_count);
    uint64_t work = coset->form.rows * t.states * (2 * m + 4 * t.shared_count);
    if (t.states == 0 || work > budget) {
        notes->trellis_work = t.states ? work : UINT64_MAX;
        return LO_OK;
    }
    t.presses =
        lo_alloc_zeroed(coset->searcher->ctx,
                        coset->columns * m + (coset->form.rows + 2) * t.states, sizeof *t.presses);
    if (!t.presses)
        return LO_OK;
    t.next = (uint32_t *)(t.presses + coset->columns * m);
    t.fewest = t.presses + coset->columns * m + t.states;
    LO_TRY(fill_presses(&t));
    for (size_t row = coset->form.rows; row-- > 0;)
        LO_TRY(fill_row(&t, row));
    return follow_table(&t);
}
