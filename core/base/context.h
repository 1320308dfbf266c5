/* What the core's own code needs from a context, beyond the public header. */
#ifndef LO_BASE_CONTEXT_H
#define LO_BASE_CONTEXT_H

#include "lightsout.h"

#include <string.h>

/* Returns from the calling function unless the result is 0, as LO_OK is. */
#define LO_TRY(call)                                                                               \
    do {                                                                                           \
        __auto_type tried = (call);                                                                \
        if (tried != 0)                                                                            \
            return tried;                                                                          \
    } while (0)

typedef struct {
    lo_context *ctx;
    const void *pointer_at;
} lo_scope_guard;

static inline void lo_scope_ends(const lo_scope_guard *guard)
{
    void *block;
    memcpy(&block, guard->pointer_at, sizeof block);
    lo_free(guard->ctx, block);
}

/* Frees whatever the pointer holds when the enclosing scope ends, so that LO_TRY cannot leak it. */
#define LO_FREE_AT_END(ctx, pointer) LO_GUARD_AT(__COUNTER__, ctx, pointer)
#define LO_GUARD_AT(number, ...) LO_GUARD(number, __VA_ARGS__)
#define LO_GUARD(number, ctx, pointer)                                                             \
    __attribute__((cleanup(lo_scope_ends), unused))                                                \
    const lo_scope_guard guard##number = {ctx, &(pointer)}

/* These declare a zeroed array, or an empty board, that lasts as long as the enclosing scope. */
#define LO_TEMPORARY(...) LO_TEMPORARY_OR(LO_NO_MEMORY, __VA_ARGS__)
#define LO_TEMPORARY_OR(failure, ctx, type, name, count)                                           \
    __typeof__(type) *name = lo_alloc_zeroed(ctx, count, sizeof(type)); /* NOLINT */               \
    if (!(name))                                                                                   \
        return failure;                                                                            \
    LO_FREE_AT_END(ctx, name)
#define LO_TEMPORARY_BOARD(ctx, name)                                                              \
    lo_board name = {0};                                                                           \
    LO_FREE_AT_END(ctx, (name).words)

#define LO_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes a checkpoint once in so many units of work, each a nanosecond or two. */
static inline lo_status lo_pace(lo_context *ctx, size_t *done, size_t work)
{
    *done += work;
    if (*done < 200000)
        return LO_OK;
    *done = 0;
    return lo_checkpoint(ctx);
}

bool lo_has_passed(uint64_t deadline_ns); /* 0 never does */

/* Makes room for entry `count` of an array that starts as NULL and gains one entry at a time. */
lo_status lo_grow(lo_context *ctx, void *array_at, size_t count, size_t *capacity, size_t size);

/* Bytes left under memory_limit. The allocator may still refuse them. */
size_t lo_memory_left(const lo_context *ctx);

/* Each records a fault and returns its status: LO_INVALID for field, field[index] or
 * field[index][position], or LO_TOO_LARGE. */
lo_status lo_bad_field(lo_context *ctx, const char *field, const char *message);
lo_status lo_bad_entry(lo_context *ctx, const char *field, size_t index, const char *message);
lo_status lo_bad_member(lo_context *ctx, const char *field, size_t index, size_t position,
                        const char *message);
lo_status lo_misnumbered(lo_context *ctx, lo_status refusal); /* marks one of those */
lo_status lo_too_large(lo_context *ctx, const char *field, const char *message, uint64_t limit,
                       uint64_t received);

#endif
