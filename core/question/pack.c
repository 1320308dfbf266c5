/* Packs of different levels. Stored packs depend on every draw here, as seeds do on scramble.c. */
#include "question/generate.h"
#include "question/spread.h"

#include <inttypes.h>
#include <stdio.h>

enum { REPEATS_AT_LEAST = 300, REPEATS_PER_LEVEL = 100 };

typedef struct {
    lo_maker maker;
    lo_order order;
    bool skip_search;
    lo_random random;
    uint64_t *seen; /* a hash table of fingerprints, with 0 for none */
    size_t buckets;
    uint64_t hardest, bound; /* of the levels made, or as the last refusal had them */
} packer;

/* The place where the hash is, or else where it would go. */
static uint64_t *place_of(const packer *p, uint64_t hash)
{
    size_t bucket = hash % p->buckets;
    while (p->seen[bucket] && p->seen[bucket] != hash)
        bucket = (bucket + 1) % p->buckets;
    return &p->seen[bucket];
}

/* Each ignored light gets a value that no other has, so that only mirror images which keep those
 * lights in place count as the same. */
static lo_status fingerprint_heeded(lo_context *ctx, const lo_model *model, const lo_board *start,
                                    uint64_t *hash)
{
    LO_TEMPORARY_BOARD(ctx, heeded);
    LO_TRY(lo_board_init(ctx, &heeded, start->rows, start->cols, LO_MAX_STATES));
    for (size_t row = 0; row < start->rows; row++)
        for (size_t col = 0; col < start->cols; col++)
            lo_board_set(&heeded, row, col,
                         lo_mask_has(&model->ignored, row, col) ? model->states % LO_MAX_STATES
                                                                : lo_board_get(start, row, col));
    return model->table->fingerprint(ctx, model, &heeded, hash);
}

/* A level repeats another that looks the same, or that differs only in ignored lights. Where order
 * matters those lights still decide which moves are legal. */
static lo_status is_new(lo_context *ctx, const packer *p, const lo_level *level, bool *fresh)
{
    const lo_model *model = &p->maker.task.model;
    uint64_t looks = 0;
    LO_TRY(model->table->fingerprint(ctx, model, &level->start, &looks));
    uint64_t plays = looks;
    if (model->ignored.count > model->holes.count && !lo_order_matters(model->shape))
        LO_TRY(fingerprint_heeded(ctx, model, &level->start, &plays));
    looks += looks == 0;
    plays += plays == 0;
    *fresh = !*place_of(p, looks) && !*place_of(p, plays);
    if (*fresh) {
        *place_of(p, looks) = looks;
        *place_of(p, plays) = plays;
    }
    return LO_OK;
}

/* A slot is taken to be used up after more repeats in a row than chance would give. */
static lo_status add_level(lo_context *ctx, packer *p, lo_spread *s, lo_pack *pack)
{
    size_t slot = lo_spread_next(s);
    lo_level *level = &pack->levels[pack->count];
    p->order.press_count = lo_spread_count(s, slot);
    p->order.seed = pack->seeds[pack->count];
    for (uint64_t left = REPEATS_AT_LEAST + (uint64_t)REPEATS_PER_LEVEL * s->made[slot]; left > 0;
         left--) {
        bool fresh = false;
        snprintf(pack->seeds[pack->count], LO_SEED_SIZE, "%" PRIu64,
                 lo_random_next(&p->random) >> 11);
        lo_status status = lo_make_level(ctx, &p->maker, &p->order, p->skip_search, level);
        if (status == LO_OK)
            status = is_new(ctx, p, level, &fresh);
        if (status == LO_OK && fresh) {
            p->hardest = lo_most(p->hardest, level->press_count);
            s->made[slot]++;
            pack->count++;
            return LO_OK;
        }
        lo_level_clear(ctx, level);
        if (status == LO_NOT_REACHED) {
            p->hardest = lo_most(p->hardest, p->maker.shortfall.hardest_found);
            p->bound = p->maker.shortfall.upper_bound;
            lo_spread_close(s, slot, p->hardest);
            return LO_OK;
        }
        LO_TRY(status);
    }
    lo_spread_close(s, slot, UINT64_MAX);
    return LO_OK;
}

static lo_status fill_pack(lo_context *ctx, packer *p, uint64_t count, lo_pack *pack)
{
    LO_TRY(lo_check_size(ctx, "count", count, LO_MAX_PACK, "the pack has too many levels"));
    pack->levels = lo_alloc_zeroed(ctx, count, sizeof *pack->levels);
    pack->seeds = lo_alloc(ctx, count, sizeof *pack->seeds);
    if (!pack->levels || !pack->seeds)
        return LO_NO_MEMORY;
    LO_TEMPORARY(ctx, uint64_t, seen, 4 * count);
    p->seen = seen;
    p->buckets = 4 * (size_t)count;
    p->bound = lo_maker_ceiling(&p->maker);
    lo_spread s = {0};
    LO_FREE_AT_END(ctx, s.made);
    LO_TRY(lo_spread_init(ctx, &p->maker, &p->order, &s));
    while (pack->count < count && s.open > 0) {
        LO_TRY(lo_checkpoint(ctx));
        LO_TRY(add_level(ctx, p, &s, pack));
    }
    if (pack->count == count || pack->count == 0)
        return pack->count ? LO_OK : lo_spread_refuse(ctx, &p->order, &s);
    lo_too_large(
        ctx, "count",
        "too few different levels were found; ask for fewer, or allow more counts of presses",
        pack->count, count);
    ctx->fault.hardest_found = p->hardest;
    ctx->fault.upper_bound = p->bound;
    return LO_NOT_REACHED;
}

lo_status lo_generate_pack(lo_context *ctx, const lo_puzzle *puzzle, const lo_order *order,
                           uint64_t count, const lo_options *options, lo_pack *pack)
{
    *pack = (lo_pack){0};
    packer p = {.order = *order,
                .skip_search = lo_options_or_default(options)->skip_search,
                .random = lo_random_from_text(order->seed ? order->seed : "")};
    lo_status status = lo_maker_open(ctx, &p.maker, puzzle);
    if (status == LO_OK)
        status = fill_pack(ctx, &p, count, pack);
    lo_maker_close(ctx, &p.maker);
    if (status != LO_OK)
        lo_pack_clear(ctx, pack);
    return status;
}

void lo_pack_clear(lo_context *ctx, lo_pack *pack)
{
    for (size_t i = 0; i < pack->count; i++)
        lo_level_clear(ctx, &pack->levels[i]);
    lo_free(ctx, pack->levels);
    lo_free(ctx, pack->seeds);
    *pack = (lo_pack){0};
}
