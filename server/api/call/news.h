/* How a request that is still running stands. */
#ifndef SERVER_API_CALL_NEWS_H
#define SERVER_API_CALL_NEWS_H

#include "lightsout.h"

#define NEWS_INTERVAL_NS UINT64_C(250000000)

typedef struct {
    uint64_t elapsed_ns;
    bool has_solution;
    lo_progress progress;
} request_news;

enum { NEWS_SIZE = 160 };

/* As a JSON object. Returns its length. */
size_t news_write(char text[NEWS_SIZE], const request_news *news);

#endif
