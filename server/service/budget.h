/* One memory budget for all requests. The more a request holds, the more of the budget it must
 * leave free, so searches cannot starve ordinary requests, nor those the smallest. */
#ifndef SERVICE_BUDGET_H
#define SERVICE_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

/* One request's share. Only one thread uses it at a time. */
typedef struct {
    size_t held;
    size_t allowance; /* held outside the budget, so that a tiny request touches nothing shared */
    size_t charged;
    bool uploading; /* bodies leave room for solving them */
} account;

void budget_init(size_t total);
size_t budget_total(void);
size_t budget_used(void);
size_t budget_request_limit(void); /* the most that one request can ever hold */

void *account_allocate(account *a, size_t size);
void account_release(account *a, void *block, size_t size);
bool account_has_room(const account *a, size_t size); /* at this moment; it reserves nothing */

/* Charges what is held beyond the new allowance. If the budget lacks that, returns false, and the
 * old allowance stays. */
bool account_set_allowance(account *a, size_t allowance);

#endif
