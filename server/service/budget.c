#include "service/budget.h"

#include "service/blocks.h"

#include <stdatomic.h>

static size_t total_bytes;
static _Alignas(64) atomic_size_t used_bytes;

void budget_init(size_t total)
{
    total_bytes = total;
}

size_t budget_total(void)
{
    return total_bytes;
}

size_t budget_used(void)
{
    return atomic_load_explicit(&used_bytes, memory_order_relaxed);
}

size_t budget_request_limit(void)
{
    return total_bytes - total_bytes / 8;
}

/* How full the budget may be once this account holds that much. */
static size_t ceiling(const account *a, size_t held)
{
    if (held <= total_bytes / 1024)
        return total_bytes;
    if (a->uploading)
        return held <= total_bytes / 64 ? budget_request_limit() : total_bytes / 2;
    return held <= total_bytes / 8 ? total_bytes - total_bytes / 32 : budget_request_limit();
}

static bool take(size_t bytes, size_t limit)
{
    size_t used = budget_used();
    do {
        if (used > limit || bytes > limit - used)
            return false;
    } while (!atomic_compare_exchange_weak(&used_bytes, &used, used + bytes));
    return true;
}

static bool settle(account *a, size_t held, size_t allowance)
{
    size_t due = held > allowance ? held - allowance : 0;
    if (due > a->charged && !take(due - a->charged, ceiling(a, held)))
        return false;
    if (due < a->charged)
        atomic_fetch_sub(&used_bytes, a->charged - due);
    a->held = held;
    a->allowance = allowance;
    a->charged = due;
    return true;
}

/* Freed blocks that are kept for reuse fit in the unused part of the budget. */
static size_t room_for_spares(void)
{
    size_t unused = total_bytes - budget_used();
    return unused < total_bytes / 8 ? unused : total_bytes / 8;
}

void *account_allocate(account *a, size_t size)
{
    if (!settle(a, a->held + size, a->allowance))
        return NULL;
    void *block = block_allocate(size, room_for_spares());
    if (!block)
        settle(a, a->held - size, a->allowance);
    return block;
}

void account_release(account *a, void *block, size_t size)
{
    block_release(block, size, room_for_spares());
    settle(a, a->held - size, a->allowance);
}

bool account_has_room(const account *a, size_t size)
{
    size_t held = a->held + size;
    return held <= a->allowance || budget_used() + size <= ceiling(a, held);
}

bool account_set_allowance(account *a, size_t allowance)
{
    return settle(a, a->held, allowance);
}
