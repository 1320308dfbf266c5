/* The chase with symbols. */
#include "engine/sparse/chase.h"

#include "engine/sparse/tableau.h"

#include <string.h>

/* Works out a visit's result from its other buttons, which get a symbol if they are new. */
static lo_status evaluate(lo_sparse_chase *chase, lo_tableau *tableau, lo_visit visit,
                          const uint32_t *buttons, size_t count, uint32_t *rows)
{
    size_t terms = 0;
    for (size_t i = 0; i < count; i++) {
        if (buttons[i] == visit.result)
            continue;
        if (chase->row_of[buttons[i]] == LO_NONE)
            LO_TRY(lo_tableau_add_symbol(tableau, buttons[i], &chase->row_of[buttons[i]]));
        rows[terms++] = chase->row_of[buttons[i]];
    }
    LO_TRY(lo_tableau_add_row(tableau, &chase->row_of[visit.result]));
    const lo_matrix *m = &tableau->matrix;
    const uint8_t *steps = lo_wiring_steps(chase->wiring, visit.light);
    lo_matrix_negate_sum(m, chase->row_of[visit.result], rows, steps ? 0 : terms);
    unsigned scale = lo_visit_scale(visit, buttons, steps, count, m->q);
    for (size_t i = 0; steps && i < count; i++)
        if (buttons[i] != visit.result)
            lo_residues_subtract(m->q, lo_matrix_row(m, chase->row_of[visit.result]),
                                 lo_matrix_row(m, *rows++), steps[i] * scale % m->q, m->words);
    return LO_OK;
}

static lo_status submit_check(lo_tableau *tableau, uint32_t *row)
{
    const lo_matrix *matrix = &tableau->matrix;
    if (lo_words_first_bit(lo_matrix_row(matrix, *row), matrix->words) != SIZE_MAX)
        return lo_tableau_add_check(tableau, *row);
    lo_tableau_drop_row(tableau, *row);
    *row = LO_NONE;
    return LO_OK;
}

static lo_status follow_tour(lo_context *ctx, lo_sparse_chase *chase)
{
    const lo_tour *tour = chase->tour;
    LO_TEMPORARY(ctx, uint32_t, buttons, 2 * chase->wiring->longest);
    lo_tableau tableau;
    LO_TRY(lo_tableau_init(ctx, &tableau, &chase->journal, tour->rows, tour->symbols));
    LO_FREE_AT_END(ctx, tableau.block);
    for (uint32_t at = 0; at < tour->count; at++) {
        lo_visit visit = tour->visits[at];
        size_t count = lo_wiring_equation(chase->wiring, visit.light, buttons);
        LO_TRY(evaluate(chase, &tableau, visit, buttons, count, buttons + count));
        tableau.time = at + 1;
        for (size_t i = 0; i < count; i++)
            if (tour->last_use[buttons[i]] == at)
                lo_tableau_drop_row(&tableau, chase->row_of[buttons[i]]);
        if (visit.result >= chase->wiring->buttons)
            LO_TRY(submit_check(&tableau, &chase->row_of[visit.result]));
        if (lo_tableau_live_rows(&tableau) == tableau.check_count)
            LO_TRY(lo_tableau_finish(&tableau));
        LO_TRY(lo_pace(ctx, &tableau.done, (count + 1) * (4 + tableau.matrix.words / 4)));
    }
    return LO_OK;
}

lo_status lo_sparse_chase_init(lo_context *ctx, lo_sparse_chase *chase, const lo_wiring *wiring,
                               const lo_tour *tour, unsigned q)
{
    size_t results = (size_t)wiring->buttons + tour->checks;
    *chase = (lo_sparse_chase){
        wiring, tour, {.q = q}, .row_of = lo_alloc(ctx, results, sizeof *chase->row_of)};
    if (!chase->row_of)
        return LO_NO_MEMORY;
    memset(chase->row_of, 0xFF, results * sizeof *chase->row_of);
    LO_TRY(follow_tour(ctx, chase));
    /* Patterns that cross the whole board are no more than the symbols that cross it. */
    if (wiring->links.first || chase->journal.generators <= chase->journal.columns)
        return LO_OK;
    if (!(chase->visit_of = lo_alloc(ctx, wiring->lights, sizeof *chase->visit_of)))
        return LO_NO_MEMORY;
    for (uint32_t at = 0; at < tour->count; at++)
        chase->visit_of[tour->visits[at].light] = at;
    return LO_OK;
}

void lo_sparse_chase_clear(lo_context *ctx, lo_sparse_chase *chase)
{
    lo_journal_clear(ctx, &chase->journal);
    lo_free(ctx, chase->row_of);
    lo_free(ctx, chase->visit_of);
    *chase = (lo_sparse_chase){0};
}
