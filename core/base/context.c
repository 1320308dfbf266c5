#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#endif

#include "base/context.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

/* Each block starts with its size, so that freeing it can give the bytes back to the budget. */
typedef struct {
    _Alignas(max_align_t) size_t size;
} block_header;

uint64_t lo_now_ns(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

size_t lo_memory_left(const lo_context *ctx)
{
    size_t limit = ctx->memory_limit ? ctx->memory_limit : SIZE_MAX / 2;
    return limit > ctx->memory_used ? limit - ctx->memory_used : 0;
}

/* On a huge board, faults on small pages would take most of the time. */
static void *allocate_by_default(size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20,
                 rounded = (bytes + huge_page - 1) / huge_page * huge_page;
    if (bytes >= 2 * huge_page) {
        void *block = aligned_alloc(huge_page, rounded);
        if (block)
            madvise(block, rounded, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(bytes);
}

void *lo_alloc(lo_context *ctx, uint64_t count, size_t size)
{
    size_t bytes = 0;
    size_t left = lo_memory_left(ctx);
    if (__builtin_mul_overflow(count, size, &bytes) || left < sizeof(block_header) ||
        bytes > left - sizeof(block_header)) {
        ctx->over_limit = true;
        return NULL;
    }
    bytes += sizeof(block_header);
    block_header *header =
        ctx->allocate ? ctx->allocate(ctx->user, bytes) : allocate_by_default(bytes);
    if (!header) {
        ctx->over_limit = false;
        return NULL;
    }
    header->size = bytes;
    ctx->memory_used += bytes;
    return header + 1;
}

void *lo_alloc_zeroed(lo_context *ctx, uint64_t count, size_t size)
{
    void *block = lo_alloc(ctx, count, size);
    return block ? memset(block, 0, (size_t)count * size) : NULL;
}

void lo_free(lo_context *ctx, void *block)
{
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    assert(ctx->memory_used >= header->size);
    ctx->memory_used -= header->size;
    if (ctx->release)
        ctx->release(ctx->user, header, header->size);
    else
        free(header);
}

bool lo_has_passed(uint64_t deadline_ns)
{
    return deadline_ns && lo_now_ns() >= deadline_ns;
}

lo_status lo_checkpoint(lo_context *ctx)
{
    if (ctx->poll && ctx->poll(ctx->user) == LO_ABANDON)
        return LO_CANCELLED;
    return lo_has_passed(ctx->deadline_ns) ? LO_TIMED_OUT : LO_OK;
}

lo_status lo_bad_field(lo_context *ctx, const char *field, const char *message)
{
    ctx->fault = (lo_fault){field, .message = message};
    return LO_INVALID;
}

lo_status lo_bad_entry(lo_context *ctx, const char *field, size_t index, const char *message)
{
    ctx->fault = (lo_fault){field, 1, {index}, .message = message};
    return LO_INVALID;
}

lo_status lo_bad_member(lo_context *ctx, const char *field, size_t index, size_t position,
                        const char *message)
{
    ctx->fault = (lo_fault){field, 2, {index, position}, .message = message};
    return LO_INVALID;
}

lo_status lo_misnumbered(lo_context *ctx, lo_status refusal)
{
    ctx->fault.misnumbered = true;
    return refusal;
}

lo_status lo_too_large(lo_context *ctx, const char *field, const char *message, uint64_t limit,
                       uint64_t received)
{
    received = received == UINT64_MAX ? 0 : received; /* a count that saturated is not known */
    ctx->fault = (lo_fault){.field = field,
                            .message = message,
                            .has_limit = true,
                            .limit = limit,
                            .received = received};
    return LO_TOO_LARGE;
}

lo_status lo_grow(lo_context *ctx, void *array_at, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return LO_OK;
    void *old, *grown = lo_alloc(ctx, 2 * count + 32, size);
    if (!grown)
        return LO_NO_MEMORY;
    memcpy(&old, array_at, sizeof old);
    if (count > 0)
        memcpy(grown, old, count * size);
    lo_free(ctx, old);
    memcpy(array_at, &grown, sizeof grown);
    *capacity = 2 * count + 32;
    return LO_OK;
}
