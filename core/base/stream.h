/* Streaming through a large board, four words at a time. */
#ifndef LO_BASE_STREAM_H
#define LO_BASE_STREAM_H

#include "base/bits.h"

#define LO_QUAD_AT(words) (*(const lo_quad *)(words))

/* Hardware prefetch stops at each page, so ask for the words half a page on. They may lie past the
 * board, which is harmless for a prefetch but not for pointer arithmetic. */
static inline void lo_read_ahead(const uint64_t *words)
{
    __builtin_prefetch(
        (const void *)((uintptr_t)words + 2048)); // NOLINT(performance-no-int-to-ptr)
}

#endif
