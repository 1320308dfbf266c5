/* What the core's own code needs from a context, beyond the public header. */
#ifndef LO_BASE_CONTEXT_H
#define LO_BASE_CONTEXT_H

#include "lightsout.h"

/* Returns from the calling function unless the status is LO_OK. */
#define LO_TRY(call)                                                                               \
    do {                                                                                           \
        lo_status tried = (call);                                                                  \
        if (tried != LO_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* The cancellation point of a search: LO_TIMED_OUT once it should return its best so far, for any
 * reason, and LO_CANCELLED once it should fail. */
lo_status lo_search_checkpoint(lo_context *ctx);

/* Bytes left under memory_limit. The allocator may still refuse them. */
size_t lo_memory_left(const lo_context *ctx);

/* Each records a fault and returns its status. */
lo_status lo_invalid(lo_context *ctx, lo_fault fault);
lo_status lo_too_large(lo_context *ctx, const char *field, const char *message, uint64_t limit,
                       uint64_t received);

#endif
