/* Memory that lasts as long as one request and is freed all at once. */
#ifndef SERVER_API_BASE_ARENA_H
#define SERVER_API_BASE_ARENA_H

#include "lightsout.h"

typedef struct arena_chunk arena_chunk;

typedef struct {
    lo_context *ctx;
    char *next;
    size_t left, chunk_size;
    arena_chunk *chunks;
    _Alignas(8) char first[4096]; /* enough for a small request */
} arena;

void arena_init(arena *memory, lo_context *ctx);
void arena_clear(arena *memory);

/* Aligned for pointers, doubles and 64-bit integers, and not zeroed. NULL without memory. */
void *arena_alloc(arena *memory, uint64_t size);

#endif
