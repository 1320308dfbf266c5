#include "api/base/arena.h"

enum { FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

struct arena_chunk {
    _Alignas(8) arena_chunk *previous; /* so that what follows is aligned too */
};

void arena_init(arena *memory, lo_context *ctx)
{
    memory->ctx = ctx;
    memory->next = memory->first;
    memory->left = sizeof memory->first;
    memory->chunk_size = FIRST_CHUNK;
    memory->chunks = NULL;
}

void arena_clear(arena *memory)
{
    while (memory->chunks) {
        arena_chunk *chunk = memory->chunks;
        memory->chunks = chunk->previous;
        lo_free(memory->ctx, chunk);
    }
}

static char *add_chunk(arena *memory, uint64_t size)
{
    arena_chunk *chunk = lo_alloc(memory->ctx, sizeof *chunk + size, 1);
    if (!chunk)
        return NULL;
    chunk->previous = memory->chunks;
    memory->chunks = chunk;
    return (char *)(chunk + 1);
}

void *arena_alloc(arena *memory, uint64_t size)
{
    uint64_t rounded = (size + 7) & ~(uint64_t)7;
    if (rounded >= memory->left) {
        if (rounded > memory->chunk_size / 4)
            return add_chunk(memory, size);
        char *chunk = add_chunk(memory, memory->chunk_size);
        if (!chunk)
            return NULL;
        memory->next = chunk;
        memory->left = memory->chunk_size;
        if (memory->chunk_size < LARGEST_CHUNK)
            memory->chunk_size *= 2;
    }
    char *piece = memory->next;
    memory->next += rounded;
    memory->left -= (size_t)rounded;
    return piece;
}
