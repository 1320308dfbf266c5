/* Tries the leans in the order of their signatures, transforming each aligned block as it is
 * completed. If no score is over the floor, then averaging scores shows that a block's transform,
 * either way up, plus that of the first block of its size, is not over it either. */
#include "search/hardest/balance.h"

#include <stdlib.h>

enum { MOST = 1 << LO_MOST_EXHAUSTED };

typedef struct {
    lo_balance *balance;
    uint64_t limit;
    uint64_t signature[MOST]; /* of each place in the order */
    int32_t leans[MOST];
    int32_t blocks[MOST][MOST]; /* the transform of the largest block that ends at each place */
} prover;

static bool fits(prover *p, size_t place)
{
    int32_t *block = p->blocks[place], floor = p->balance->floor;
    block[0] = p->leans[place];
    for (size_t size = 1; size <= place; size *= 2) {
        const int32_t *first = p->blocks[size - 1], *sibling = p->blocks[place - size];
        for (size_t z = 0; z < size; z++)
            if (abs(block[z]) + first[z] > floor)
                return false;
        if (!(place & size))
            break;
        for (size_t z = 0; z < size; z++) {
            block[size + z] = sibling[z] - block[z];
            block[z] += sibling[z];
        }
    }
    return true;
}

/* Adding a quiet pattern can turn the lean of each basis vector to the positive side. */
static lo_status try_from(prover *p, size_t place)
{
    lo_balance *balance = p->balance;
    if (place == balance->size) {
        for (size_t i = 0; i < place; i++)
            balance->leans[p->signature[i]] = p->leans[i];
        balance->peak = balance->floor;
        return LO_OK;
    }
    int32_t cells = balance->cells[p->signature[place]];
    for (int32_t size = cells % 2; size <= cells && size <= balance->floor; size += 2)
        for (int32_t lean = size; lean >= -size && balance->peak > balance->floor;
             lean -= 2 * size + 1 - (size > 0)) {
            p->leans[place] = lean;
            LO_TRY(lo_spend(balance->searcher, 12));
            if ((lean >= 0 || (place & (place - 1))) && fits(p, place))
                LO_TRY(balance->searcher->spent > p->limit ? LO_NOT_REACHED
                                                           : try_from(p, place + 1));
        }
    return LO_OK;
}

/* Odd groups cannot lean by 0, so each step of the basis takes in as many of them as it can. */
static void choose_order(prover *p)
{
    const lo_balance *balance = p->balance;
    bool taken[MOST] = {true};
    for (size_t size = 1; size < balance->size; size *= 2) {
        size_t chosen = 0, most = 0;
        for (size_t next = 1; next < balance->size; next++) {
            size_t odd = 1;
            for (size_t i = 0; i < size; i++)
                odd += (size_t)balance->cells[p->signature[i] ^ next] % 2;
            if (!taken[next] && odd > most) {
                most = odd;
                chosen = next;
            }
        }
        for (size_t i = 0; i < size; i++)
            taken[p->signature[size + i] = p->signature[i] ^ chosen] = true;
    }
}

lo_status lo_balance_prove(lo_balance *balance, uint64_t budget)
{
    if (balance->size > MOST || balance->peak <= balance->floor)
        return LO_OK;
    LO_TEMPORARY(balance->searcher->ctx, prover, p, 1);
    p->balance = balance;
    p->limit = balance->searcher->spent + budget;
    choose_order(p);
    while (balance->floor < balance->peak) {
        lo_status status = try_from(p, 1);
        if (status != LO_OK)
            return status == LO_NOT_REACHED ? LO_OK : status;
        balance->floor += balance->floor < balance->peak ? 2 : 0;
    }
    return LO_OK;
}
