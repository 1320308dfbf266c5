/* One memory budget for all requests. The more a request holds, the more of the budget it must
 * leave free, so searches cannot starve ordinary requests, nor those the smallest. */
#ifndef SERVER_SCHEDULER_BUDGET_H
#define SERVER_SCHEDULER_BUDGET_H

#include "scheduler/pages.h"

#include <stdatomic.h>

typedef struct {
    _Alignas(CACHE_LINE) atomic_size_t used;
    size_t total;
    page_cache pages;
} memory_budget;

#define MEMORY_BUDGET(bytes)                                                                       \
    {                                                                                              \
        .total = (bytes), .pages.lock = PTHREAD_MUTEX_INITIALIZER                                  \
    }

/* One request's share. Only one thread uses it at a time. */
typedef struct {
    memory_budget *budget;
    size_t held;
    size_t allowance; /* held outside the budget, so that a tiny request writes nothing shared */
    bool uploading;   /* a body that is still arriving must leave room for solving it */
} account;

size_t budget_request_limit(const memory_budget *budget); /* the most that one request may hold */

void *account_allocate(account *a, size_t size);
void account_release(account *a, void *memory, size_t size);
bool account_has_room(const account *a, size_t size); /* at this moment; it reserves nothing */

/* Charges what is held beyond the new allowance. If the budget lacks that, returns false, and the
 * old allowance stays. */
bool account_set_allowance(account *a, size_t allowance);

#endif
