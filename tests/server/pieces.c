#include "pieces.h"

#include "api/base/arena.h"

bool arena_separates_pieces;

void *__real_arena_alloc(arena *memory, size_t size);

/* An arena with no room left gives a chunk of its own to a piece that is large beside a chunk. */
void *__wrap_arena_alloc(arena *memory, size_t size)
{
    if (arena_separates_pieces)
        memory->left = memory->chunk_size = 0;
    return __real_arena_alloc(memory, size);
}
