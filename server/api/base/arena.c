#include "api/base/arena.h"

enum { FIRST_BLOCK = 16 << 10, LARGEST_BLOCK = 1 << 20 };

struct arena_block {
    arena_block *previous;
};

bool arena_separates_pieces;

void arena_init(arena *memory, lo_context *ctx)
{
    memory->ctx = ctx;
    memory->next = memory->first;
    memory->left = arena_separates_pieces ? 0 : sizeof memory->first;
    memory->block_size = FIRST_BLOCK;
    memory->blocks = NULL;
}

void arena_clear(arena *memory)
{
    while (memory->blocks) {
        arena_block *block = memory->blocks;
        memory->blocks = block->previous;
        lo_free(memory->ctx, block);
    }
}

static char *add_block(arena *memory, size_t size)
{
    arena_block *block = lo_alloc(memory->ctx, sizeof *block + size, 1);
    if (!block)
        return NULL;
    block->previous = memory->blocks;
    memory->blocks = block;
    return (char *)(block + 1);
}

void *arena_alloc(arena *memory, size_t size)
{
    size_t rounded = (size + 7) & ~(size_t)7;
    if (rounded >= memory->left) {
        if (arena_separates_pieces || rounded > memory->block_size / 4)
            return add_block(memory, size);
        char *block = add_block(memory, memory->block_size);
        if (!block)
            return NULL;
        memory->next = block;
        memory->left = memory->block_size;
        if (memory->block_size < LARGEST_BLOCK)
            memory->block_size *= 2;
    }
    char *piece = memory->next;
    memory->next += rounded;
    memory->left -= rounded;
    return piece;
}
