/* Streaming through a large board, four words at a time. */
#ifndef LO_ENGINE_CLASSIC_STREAM_H
#define LO_ENGINE_CLASSIC_STREAM_H

#include <stdint.h>

/* At any word's address. The portable build splits it into whatever vectors the CPU has. */
typedef uint64_t lo_four_words __attribute__((vector_size(32), aligned(8), may_alias));

#define LO_FOUR(words) (*(const lo_four_words *)(words))

/* Hardware prefetch stops at each page, so ask for the words half a page on. They may lie past the
 * board, which is harmless for a prefetch but not for pointer arithmetic. */
static inline void lo_read_ahead(const uint64_t *words)
{
    __builtin_prefetch(
        (const void *)((uintptr_t)words + 2048)); // NOLINT(performance-no-int-to-ptr)
}

#endif
