#include "base/bits.h"

#include "base/cpu.h"

LO_DISPATCHED(extern, uint64_t, lo_words_weight, (const uint64_t *words, size_t count),
              (words, count))
{
    uint64_t weight = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        weight += lo_popcount(words[i]);
    return weight;
}

LO_DISPATCHED_VOID(extern, lo_words_xor,
                   (uint64_t *restrict into, const uint64_t *restrict from, size_t count),
                   (into, from, count))
{
    for (size_t i = 0; i < count; i++)
        into[i] ^= from[i];
}

size_t lo_words_first_bit(const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i])
            return i * 64 + lo_lowest_bit(words[i]);
    return SIZE_MAX;
}

uint64_t lo_bits_weight(const uint64_t *words, size_t start, size_t count)
{
    uint64_t weight = 0;
    for (size_t done = 0; done < count; done += 64)
        weight +=
            lo_popcount(lo_bits_read(words, start + done, count - done < 64 ? count - done : 64));
    return weight;
}

void lo_bits_xor(uint64_t *into, size_t to, const uint64_t *from, size_t start, size_t count)
{
    while (count > 0) {
        size_t room = 64 - to % 64;
        size_t step = count < room ? count : room;
        into[to / 64] ^= lo_bits_read(from, start, step) << (to % 64);
        to += step;
        start += step;
        count -= step;
    }
}

void lo_bits_accumulate(uint64_t *words, size_t count, size_t stride)
{
    if (stride >= count)
        return;
    if (stride >= 64) {
        lo_bits_xor(words, stride, words, 0, count - stride);
        return;
    }
    uint64_t word = 0;
    for (size_t i = 0; i < lo_words_for(count); i++) {
        word = words[i] ^ word >> (64 - stride);
        for (size_t shift = stride; shift < 64; shift *= 2)
            word ^= word << shift;
        words[i] = word;
    }
    words[(count - 1) / 64] &= lo_last_word_mask(count);
}

/* Swaps the off-diagonal quarters of the block, then of each quarter, and so on. */
LO_DISPATCHED_VOID(extern, lo_transpose_64, (uint64_t block[64]), (block))
{
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (unsigned half = 32; half > 0; half /= 2) {
        for (unsigned base = 0; base < 64; base += 2 * half)
            for (unsigned i = 0; i < half; i++) {
                uint64_t *upper = block + base + i;
                uint64_t swapped = ((upper[0] >> half) ^ upper[half]) & mask;
                upper[0] ^= swapped << half;
                upper[half] ^= swapped;
            }
        mask ^= mask << (half / 2);
    }
}
