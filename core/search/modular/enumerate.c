/* Trying every solution of a part: one by one, or a subgroup at a time by the transform. */
#include "search/modular/hunt.h"

enum { WORTH_MERGING = 256 /* solutions */ };

static uint64_t step_cost(const lo_coset *coset)
{
    return 6 + coset->matrix.words / 3;
}

lo_status lo_coset_visit_all(lo_coset *coset)
{
    uint64_t cost = step_cost(coset);
    for (const uint64_t *row; (row = lo_coset_next_turn(coset, coset->rows));) {
        uint32_t press_count = lo_coset_step(coset, row);
        if (press_count <= coset->part->press_count)
            lo_coset_offer(coset, press_count);
        LO_TRY(lo_hunt_spend(coset->hunt, cost));
    }
    return LO_OK;
}

lo_status lo_coset_enumerate(lo_coset *coset, uint64_t budget)
{
    lo_hunt_part *part = coset->part;
    if (part->solutions > budget || part->enumeration_cost > budget)
        return LO_OK;
    LO_TRY(lo_coset_load(coset));
    if (part->solutions >= WORTH_MERGING && coset->matrix.words > LO_BLOCK_WORDS)
        LO_TRY(lo_coset_merge(coset));
    LO_TRY(lo_coset_chain(coset));
    part->enumeration_cost = part->solutions * step_cost(coset);
    size_t inner = lo_transform_choose(coset, &part->enumeration_cost);
    if (part->enumeration_cost > budget)
        return LO_OK;
    lo_status status = inner > 0 ? lo_coset_transform(coset, inner) : LO_NO_MEMORY;
    LO_TRY(status == LO_NO_MEMORY ? lo_coset_visit_all(coset) : status);
    lo_hunt_part_settle(part);
    return LO_OK;
}
