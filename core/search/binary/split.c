#include "search/binary/split.h"

#include "search/binary/rows.h"

#include <string.h>

/* A row in the union-find forest. */
typedef struct {
    size_t parent;
    size_t size, next; /* of a root: its rows, and where the next of them goes */
    uint64_t *row;
} member;

/* Gives each row a cell that no other has. The overlaps that then remain are unavoidable. */
static lo_status reduce(lo_progress *progress, lo_part *whole)
{
    uint64_t *reached = whole->spare[0];
    uint64_t *shared = whole->spare[1];
    memset(reached, 0, whole->words * sizeof *reached);
    memset(shared, 0, whole->words * sizeof *shared);
    for (size_t row = 0; row < whole->dimension; row++) {
        for (size_t i = 0; i < whole->words; i++) {
            shared[i] |= reached[i] & whole->rows[row][i];
            reached[i] |= whole->rows[row][i];
        }
        LO_TRY(lo_spend(progress, whole->words));
    }
    /* Rows that have such a cell from the start keep it, and go to the end. */
    size_t lacking = 0;
    for (size_t row = 0; row < whole->dimension; row++) {
        if (lo_rows_pick(progress, whole, row, shared) == SIZE_MAX)
            lo_rows_swap(whole, row, lacking++);
        LO_TRY(lo_spend(progress, whole->words));
    }
    for (size_t row = 0; row < lacking; row++)
        LO_TRY(lo_rows_pivot(progress, whole, row, lo_rows_pick(progress, whole, row, NULL), NULL));
    return LO_OK;
}

static size_t root_of(member *members, size_t row)
{
    while (members[row].parent != row)
        row = members[row].parent = members[members[row].parent].parent;
    return row;
}

/* Unites the rows that overlap in one word, by keeping the disjoint groups of cells seen in it. */
static lo_status unite(lo_progress *progress, const lo_part *whole, member *members, size_t word)
{
    uint64_t group_cells[64];
    size_t group_row[64];
    size_t groups = 0;
    for (size_t row = 0; row < whole->dimension; row++) {
        uint64_t cells = whole->rows[row][word];
        if (!cells)
            continue;
        size_t kept = 0;
        for (size_t g = 0; g < groups; g++)
            if (group_cells[g] & cells) {
                cells |= group_cells[g];
                members[root_of(members, row)].parent = root_of(members, group_row[g]);
            } else {
                group_cells[kept] = group_cells[g];
                group_row[kept++] = group_row[g];
            }
        group_cells[kept] = cells;
        group_row[kept] = row;
        groups = kept + 1;
        LO_TRY(lo_spend(progress, 8 + groups));
    }
    return lo_spend(progress, 4 * whole->dimension);
}

static lo_status gather(lo_progress *progress, lo_part *whole, member *members,
                        lo_components *components)
{
    for (size_t row = 0; row < whole->dimension; row++)
        members[row] = (member){.parent = row, .row = whole->rows[row]};
    for (size_t word = 0; word < whole->words; word++)
        LO_TRY(unite(progress, whole, members, word));
    for (size_t row = 0; row < whole->dimension; row++)
        members[root_of(members, row)].size++;
    for (size_t row = 0, first = 0; row < whole->dimension; first += members[row++].size)
        if (members[row].size) {
            members[row].next = first;
            components->list[components->count++] =
                (lo_component){.first_row = first, .rows = members[row].size};
            components->most_rows = lo_most(components->most_rows, members[row].size);
        }
    for (size_t row = 0; row < whole->dimension; row++)
        whole->rows[members[root_of(members, row)].next++] = members[row].row;
    return LO_OK;
}

lo_status lo_split(lo_progress *progress, lo_part *whole, lo_components *components)
{
    *components = (lo_components){0};
    LO_TRY(reduce(progress, whole));
    components->list = lo_alloc(progress->ctx, whole->dimension, sizeof(lo_component));
    member *members = lo_alloc(progress->ctx, whole->dimension, sizeof *members);
    lo_status status =
        components->list && members ? gather(progress, whole, members, components) : LO_NO_MEMORY;
    lo_free(progress->ctx, members);
    return status;
}
