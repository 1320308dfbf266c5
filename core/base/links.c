#include "base/links.h"

lo_status lo_links_turn(lo_context *ctx, const lo_links *links, size_t count, size_t others,
                        lo_links *turned)
{
    uint32_t total = links->first[count];
    *turned = (lo_links){lo_alloc_zeroed(ctx, others + 1, sizeof(uint32_t)),
                         lo_alloc(ctx, total, sizeof(uint32_t)),
                         links->steps ? lo_alloc(ctx, total, 1) : NULL};
    if (!turned->first || !turned->reach || (links->steps && !turned->steps))
        return LO_NO_MEMORY;
    for (uint32_t i = 0; i < total; i++)
        turned->first[links->reach[i]]++;
    for (size_t other = 0; other < others; other++)
        turned->first[other + 1] += turned->first[other];
    for (uint32_t each = (uint32_t)count; each-- > 0;)
        for (uint32_t i = links->first[each]; i < links->first[each + 1]; i++) {
            uint32_t at = --turned->first[links->reach[i]];
            turned->reach[at] = each;
            if (links->steps)
                turned->steps[at] = links->steps[i];
        }
    return lo_checkpoint(ctx);
}

void lo_links_clear(lo_context *ctx, lo_links *links)
{
    lo_free(ctx, links->first);
    lo_free(ctx, links->reach);
    lo_free(ctx, links->steps);
    *links = (lo_links){0};
}
