/* Two orders in which to chase the lights. Any order gives the right answer; a good one keeps few
 * buttons waiting for their last light. */
#include "engine/sparse/tour.h"

void lo_order_by_sweep(const lo_wiring *wiring, lo_tour *tour)
{
    uint32_t rows = (uint32_t)wiring->layout.rows, cols = (uint32_t)wiring->layout.lights_per_row;
    bool downwards = wiring->sweep == LO_SWEEP_DOWN;
    uint32_t lines = downwards ? rows : cols, length = downwards ? cols : rows, count = 0;
    for (uint32_t line = 0; line < lines; line++)
        for (uint32_t i = 0; i < length; i++) {
            uint32_t light = downwards ? line * cols + i : i * cols + line;
            if (!(wiring->flags[light] & LO_NO_LIGHT))
                tour->visits[count++].light = light;
        }
    tour->count = count;
}

/* Lights that share a button with a chased one, queued by how many unknown buttons they have.
 * The lists are circular, and list n has its head at node lights + n. */
typedef struct {
    const lo_wiring *wiring;
    uint32_t *next, *previous; /* next is LO_NONE outside the queues */
    uint32_t *unknown;         /* LO_NONE once chased */
    uint32_t *known;           /* for each button */
    lo_links turned;           /* of a stored wiring: the lights of each button */
    uint32_t *buttons, *lights;
    uint32_t lowest; /* the queues before this one are empty */
} frontier;

static void dequeue(frontier *f, uint32_t light)
{
    if (f->next[light] == LO_NONE)
        return;
    f->next[f->previous[light]] = f->next[light];
    f->previous[f->next[light]] = f->previous[light];
}

static void learn_button(frontier *f, uint32_t button)
{
    const uint32_t *first = f->turned.first;
    const uint32_t *lights = first ? f->turned.reach + first[button] : f->lights;
    size_t count = first ? first[button + 1] - first[button]
                         : lo_stencil_neighbours(f->wiring, button, LO_BUTTONS_TO_LIGHTS,
                                                 LO_NO_LIGHT, f->lights);
    f->known[button] = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t light = lights[i];
        if (f->unknown[light] == LO_NONE)
            continue;
        dequeue(f, light);
        uint32_t left = --f->unknown[light], head = f->wiring->lights + left;
        f->next[light] = head;
        f->previous[light] = f->previous[head];
        f->next[f->previous[head]] = light;
        f->previous[head] = light;
        f->lowest = left < f->lowest ? left : f->lowest;
    }
}

static uint32_t best_queued(frontier *f)
{
    for (; f->lowest <= f->wiring->longest; f->lowest++) {
        uint32_t head = f->wiring->lights + f->lowest;
        if (f->next[head] != head)
            return f->next[head];
    }
    return LO_NONE;
}

/* Always takes the light with the fewest unknown buttons, one component after another. */
lo_status lo_order_greedily(lo_context *ctx, const lo_wiring *wiring, lo_tour *tour)
{
    size_t nodes = wiring->lights + wiring->longest + 1;
    LO_TEMPORARY(ctx, uint32_t, block, 3 * nodes + wiring->buttons + 2 * wiring->longest);
    frontier f = {wiring, block, block + nodes, block + 2 * nodes, .known = block + 3 * nodes};
    f.buttons = f.known + wiring->buttons;
    f.lights = f.buttons + wiring->longest;
    LO_FREE_AT_END(ctx, f.turned.first);
    LO_FREE_AT_END(ctx, f.turned.reach);
    if (wiring->links.first)
        LO_TRY(lo_links_turn(ctx, &(lo_links){wiring->links.first, wiring->links.reach, NULL},
                             wiring->lights, wiring->buttons, &f.turned));

    size_t done = 0, symbols = 0;
    for (uint32_t light = 0; light < wiring->lights; light++) {
        size_t count = lo_wiring_equation(wiring, light, f.buttons);
        f.next[light] = LO_NONE;
        f.unknown[light] = wiring->flags[light] & LO_NO_LIGHT ? LO_NONE : (uint32_t)count;
        LO_TRY(lo_pace(ctx, &done, wiring->longest + 4));
    }
    for (uint32_t head = wiring->lights; head <= wiring->lights + wiring->longest; head++)
        f.next[head] = f.previous[head] = head;
    for (uint32_t seed = 0; seed < wiring->lights; seed++)
        for (uint32_t light = seed; light != LO_NONE && f.unknown[light] != LO_NONE;
             light = best_queued(&f)) {
            size_t count = lo_wiring_equation(wiring, light, f.buttons);
            LO_TRY(lo_pace(ctx, &done, 8 * (f.unknown[light] + 1) * (count + 1)));
            if (!lo_tour_count_symbols(tour, &symbols, f.unknown[light]))
                return LO_OK;
            dequeue(&f, light);
            f.unknown[light] = LO_NONE;
            tour->visits[tour->count++].light = light;
            for (size_t i = 0; i < count; i++)
                if (!f.known[f.buttons[i]])
                    learn_button(&f, f.buttons[i]);
        }
    return LO_OK;
}
