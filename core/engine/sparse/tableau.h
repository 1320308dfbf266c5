/* The dense part of a chase, modulo a prime power: a row for each button that is still needed and
 * for each check that is not yet settled, and a column for each symbol. Settling a
 * check frees a column, so the tableau stays about as wide as the board however many holes there
 * are. */
#ifndef LO_ENGINE_SPARSE_TABLEAU_H
#define LO_ENGINE_SPARSE_TABLEAU_H

#include "engine/sparse/journal.h"

typedef struct {
    lo_context *ctx;
    lo_journal *journal;
    uint32_t time; /* given to the events */
    size_t done;   /* for lo_pace */
    uint64_t work;

    lo_matrix matrix;
    void *block; /* holds the matrix and everything below */
    size_t row_capacity;
    size_t rows;         /* every row in use is below this */
    uint64_t *live;      /* a bit for each row */
    uint32_t *free_rows; /* those below `rows` */
    size_t free_row_count;
    uint32_t *checks; /* rows that must be zero; the first `deferred` hold no unit */
    size_t check_count, deferred;
    uint64_t *taken; /* a bit for each column */
    size_t symbols;
    uint64_t *spare_row, *spare_factors;
} lo_tableau;

/* The sizes are a first guess. The caller frees the block. */
lo_status lo_tableau_init(lo_context *ctx, lo_tableau *tableau, lo_journal *journal, size_t rows,
                          size_t symbols);

static inline size_t lo_tableau_live_rows(const lo_tableau *tableau)
{
    return tableau->rows - tableau->free_row_count;
}

/* A row, which the caller fills in. */
lo_status lo_tableau_add_row(lo_tableau *tableau, uint32_t *row);

static inline void lo_tableau_drop_row(lo_tableau *tableau, uint32_t row)
{
    lo_bit_flip(tableau->live, row);
    tableau->free_rows[tableau->free_row_count++] = row;
}

/* A row that is a new symbol, for a free button. */
lo_status lo_tableau_add_symbol(lo_tableau *tableau, uint32_t button, uint32_t *row);

/* Says that a row must be zero. It is dropped when it is settled. */
lo_status lo_tableau_add_check(lo_tableau *tableau, uint32_t row);

/* Settles every check and retires every symbol, once no other row is left. */
lo_status lo_tableau_finish(lo_tableau *tableau);

/* ---- Between tableau.c, which keeps the room, and the algebra in eliminate.c and panel.c ---- */

/* Adds an event to the journal, and takes or frees its column and its row. */
lo_status lo_tableau_record(lo_tableau *tableau, lo_event event);

/* The same for a pivot or a rebase, which is given its combination and a column of zeros. */
lo_status lo_tableau_record_row(lo_tableau *tableau, lo_event *event, const uint64_t *entries);

/* Counts words of row arithmetic against the limits, and may pass a checkpoint. */
lo_status lo_tableau_account(lo_tableau *tableau, size_t words);

/* Settles each check that has an entry of divisor times a unit. Past 1, the divisor must divide
 * the whole tableau. */
lo_status lo_tableau_settle(lo_tableau *tableau, unsigned divisor);

/* The same modulo 2, for a tableau with enough rows to pay for the tables. */
enum { LO_MIN_PANEL_ROWS = 128 };
lo_status lo_tableau_settle_in_panels(lo_tableau *tableau);

/* Changes the symbols so that the rows mention no more of them than there are rows. */
lo_status lo_tableau_rebase(lo_tableau *tableau);

#endif
