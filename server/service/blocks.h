/* Where requests' memory comes from. Large blocks are mapped one by one, so that freeing them
 * really returns them, and are kept for a second first, since fresh pages cost more than most of
 * what is done with them. */
#ifndef SERVICE_BLOCKS_H
#define SERVICE_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

/* `room` is how much may be kept beside what is in use; any more spare blocks are unmapped. */
void *block_allocate(size_t size, size_t room);
void block_release(void *block, size_t size, size_t room);

/* Gives the system whatever has not been reused for a while. */
void blocks_trim(uint64_t now_ns);

#endif
