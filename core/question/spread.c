#include "question/spread.h"

enum { MOST_COUNTS = 1 << 16 };

#define CLOSED UINT32_MAX /* in `made`, for a slot that has no more levels */

lo_status lo_spread_init(lo_context *ctx, const lo_maker *maker, const lo_order *order,
                         lo_spread *s)
{
    uint64_t most = order->exact ? lo_least(order->most_presses, lo_maker_ceiling(maker)) : 0;
    if (maker->blank.shape.lit_only) /* the lit-only ceiling is far above any real count */
        most = lo_least(most, 4 * maker->task.model.buttons);
    uint64_t span = most > order->press_count ? most - order->press_count : 0;
    size_t slots = lo_least(span + 1, MOST_COUNTS);
    *s = (lo_spread){order->press_count, span, slots, slots,
                     .made = lo_alloc_zeroed(ctx, slots, sizeof *s->made)};
    return s->made ? LO_OK : LO_NO_MEMORY;
}

uint64_t lo_spread_count(const lo_spread *s, size_t slot)
{
    return s->least + (slot ? slot * s->span / (s->slots - 1) : 0);
}

size_t lo_spread_next(lo_spread *s)
{
    for (;;) {
        size_t slot = 0;
        uint64_t turn = s->turn++;
        for (size_t bit = 1; bit < s->slots; bit *= 2)
            slot = 2 * slot + !!(turn & bit);
        if (slot < s->slots && s->made[slot] != CLOSED)
            return slot;
    }
}

void lo_spread_close(lo_spread *s, size_t slot, uint64_t hardest)
{
    for (size_t i = 0; i < s->slots; i++)
        if (s->made[i] != CLOSED && (i == slot || lo_spread_count(s, i) > hardest)) {
            s->made[i] = CLOSED;
            s->open--;
        }
}

lo_status lo_spread_refuse(lo_context *ctx, const lo_order *order, const lo_spread *s)
{
    if (order->exact && order->most_presses > s->least) {
        ctx->fault.field = "min_presses";
        ctx->fault.received = s->least;
    }
    return LO_NOT_REACHED;
}
