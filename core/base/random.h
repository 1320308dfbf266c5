/* SplitMix64. Stored seeds depend on every bit of this file's arithmetic: it must never change. */
#ifndef LO_BASE_RANDOM_H
#define LO_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} lo_random;

static inline uint64_t lo_random_next(lo_random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

/* Uniform below a positive bound: draws from the incomplete first block are thrown away. */
static inline uint64_t lo_random_below(lo_random *random, uint64_t bound)
{
    uint64_t draw = lo_random_next(random);
    while (draw < bound && draw < (0 - bound) % bound)
        draw = lo_random_next(random);
    return draw % bound;
}

static inline size_t lo_random_index(lo_random *random, size_t count)
{
    return (size_t)lo_random_below(random, count);
}

static inline lo_random lo_random_from_text(const char *text)
{
    lo_random random = {0};
    for (; *text; text++)
        random.state = lo_random_next(&random) ^ (unsigned char)*text;
    return random;
}

#endif
