#include "api/call/news.h"

#include <inttypes.h>
#include <stdio.h>

size_t news_write(char text[NEWS_SIZE], const request_news *news)
{
    const lo_progress *now = &news->progress;
    char found[64] = "null,\"lower_bound\":null", fraction[16] = "null", cost[32] = "";
    if (news->has_solution)
        snprintf(found, sizeof found, "%" PRIu64 ",\"lower_bound\":%" PRIu64, now->press_count,
                 now->lower_bound);
    if (news->has_solution && now->cost != now->press_count)
        snprintf(cost, sizeof cost, ",\"cost\":%" PRIu64, now->cost);
    /* Not as a float, which would follow the locale of a program that has loaded the library. */
    if (news->has_solution && now->fraction >= 0)
        snprintf(fraction, sizeof fraction, "0.%03u", (unsigned)(now->fraction * 1000) % 1000);
    return (size_t)snprintf(text, NEWS_SIZE,
                            "{\"elapsed_ms\":%" PRIu64 ",\"press_count\":%s,\"fraction\":%s%s}",
                            news->elapsed_ns / 1000000, found, fraction, cost);
}
