#include "scheduler/budget.h"

#include <assert.h>

size_t budget_request_limit(const memory_budget *budget)
{
    return budget->total - budget->total / 8;
}

/* How full the budget may be once this account holds that much. */
static size_t ceiling(const account *a, size_t held)
{
    size_t total = a->budget->total;
    if (held <= total / 1024)
        return total;
    if (a->uploading)
        return held <= total / 64 ? budget_request_limit(a->budget) : total / 2;
    return held <= total / 8 ? total - total / 32 : budget_request_limit(a->budget);
}

static bool charge(memory_budget *budget, size_t bytes, size_t limit)
{
    size_t used = budget->used;
    do {
        if (used > limit || bytes > limit - used)
            return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + bytes));
    return true;
}

/* Changes the account, and charges or refunds the difference in what lies past its allowance. */
static bool update(account *a, size_t held, size_t allowance)
{
    size_t before = a->held - lesser(a->held, a->allowance);
    size_t after = held - lesser(held, allowance);
    assert(before <= a->budget->used);
    if (after > before && !charge(a->budget, after - before, ceiling(a, held)))
        return false;
    if (after < before)
        a->budget->used -= before - after;
    a->held = held;
    a->allowance = allowance;
    return true;
}

/* Spare mappings must fit in what is left of the budget. */
static size_t room_for_spares(const memory_budget *budget)
{
    return lesser(budget->total - budget->used, budget->total / 8);
}

void *account_allocate(account *a, size_t size)
{
    if (!update(a, a->held + size, a->allowance))
        return NULL;
    void *memory = pages_allocate(&a->budget->pages, size, room_for_spares(a->budget));
    if (!memory)
        update(a, a->held - size, a->allowance);
    return memory;
}

void account_release(account *a, void *memory, size_t size)
{
    assert(size <= a->held);
    pages_release(&a->budget->pages, memory, size, room_for_spares(a->budget));
    update(a, a->held - size, a->allowance);
}

bool account_has_room(const account *a, size_t size)
{
    size_t held = a->held + size;
    return held <= a->allowance || a->budget->used + size <= ceiling(a, held);
}

bool account_set_allowance(account *a, size_t allowance)
{
    return update(a, a->held, allowance);
}
