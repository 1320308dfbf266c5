#include "search/basis.h"

/* Adds a multiple of the generator to the board for as long as that helps. */
static lo_ending add_while_better(lo_searcher *searcher, const lo_generator *generator,
                                  unsigned factor)
{
    for (;;) {
        lo_price price = lo_generator_quote(searcher, generator, factor, searcher->found.price);
        if (lo_price_compare(price, searcher->found.price) >= 0)
            return LO_FINISHED;
        lo_generator_add(generator, factor, searcher->board);
        searcher->found.price = price;
        if (searcher->board->states == 2)
            return LO_FINISHED;
        LO_TRY(lo_spend(searcher, 4 * generator->width));
    }
}

static lo_ending fetch(lo_searcher *searcher, lo_scratch *scratch, size_t index,
                       lo_generator *generator)
{
    generator->radix = lo_quiet_radix(searcher->goal->quiet, index, searcher->board->states);
    LO_TRY(lo_scratch_add(searcher, scratch, index));
    return lo_generator_take(searcher->ctx, generator, &scratch->board);
}

static lo_ending use_if_better(lo_searcher *searcher, const lo_generator *generator)
{
    unsigned states = searcher->board->states;
    LO_TRY(add_while_better(searcher, generator, 1));
    return states == 2 ? LO_FINISHED : add_while_better(searcher, generator, states - 1);
}

/* Gives up as soon as the generators so far are well over their share of the bytes. */
lo_ending lo_basis_load(lo_searcher *searcher, lo_basis *basis, size_t max_bytes)
{
    *basis = (lo_basis){0};
    LO_TEMPORARY_SCRATCH(searcher, scratch, NULL);
    const lo_quiet_space *quiet = searcher->goal->quiet;
    bool early_gain_pays = quiet->generators > LO_FEW_GENERATORS || searcher->goal->to_beat;
    basis->generators = lo_alloc_zeroed(searcher->ctx, quiet->generators, sizeof(lo_generator));
    if (!basis->generators)
        return LO_NO_ROOM;
    for (size_t i = 0; i < quiet->generators; i++) {
        if (lo_quiet_radix(quiet, i, searcher->board->states) == 1)
            continue;
        lo_generator *generator = &basis->generators[basis->count++];
        LO_TRY(fetch(searcher, &scratch, i, generator));
        if (early_gain_pays)
            LO_TRY(use_if_better(searcher, generator));
        basis->bytes += generator->count * sizeof(lo_patch);
        uint64_t share = (uint64_t)max_bytes * (i + 1) / quiet->generators;
        if (basis->bytes > lo_least(share + max_bytes / 8, max_bytes))
            return lo_refuse_room(searcher->ctx);
    }
    return LO_FINISHED;
}

void lo_basis_clear(lo_context *ctx, lo_basis *basis)
{
    for (size_t i = 0; i < basis->count; i++)
        lo_free(ctx, basis->generators[i].patches);
    lo_free(ctx, basis->generators);
}

lo_ending lo_descend(lo_searcher *searcher, uint64_t steps)
{
    size_t count = searcher->goal->quiet->generators;
    lo_generator generator = {0};
    LO_FREE_AT_END(searcher->ctx, generator.patches);
    LO_TEMPORARY_SCRATCH(searcher, scratch, NULL);
    for (size_t step = 0, idle = 0; step < steps && idle < count; step++) {
        lo_price before = searcher->found.price;
        LO_TRY(fetch(searcher, &scratch, count - 1 - step % count, &generator));
        LO_TRY(use_if_better(searcher, &generator));
        idle = lo_price_compare(searcher->found.price, before) < 0 ? 0 : idle + 1;
    }
    return LO_FINISHED;
}
