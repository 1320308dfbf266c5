#include "poly/clmul.h"

#include "base/cpu.h"

#if LO_X86
#include <immintrin.h>

LO_AVX2 static void clmul_add_x86(uint64_t *into, const uint64_t *from, size_t count,
                                  uint64_t factor)
{
    __m128i multiplier = _mm_cvtsi64_si128((long long)factor);
    __m128i previous = _mm_setzero_si128();
    size_t i = 0;
    for (; i + 2 <= count; i += 2) {
        __m128i pair = _mm_loadu_si128((const __m128i *)(from + i));
        __m128i even = _mm_clmulepi64_si128(pair, multiplier, 0x00);
        __m128i odd = _mm_clmulepi64_si128(pair, multiplier, 0x01);
        __m128i product = even ^ _mm_alignr_epi8(odd, previous, 8);
        _mm_storeu_si128((__m128i *)(into + i), _mm_loadu_si128((__m128i *)(into + i)) ^ product);
        previous = odd;
    }
    into[i] ^= (uint64_t)_mm_extract_epi64(previous, 1);
    if (i < count) {
        __m128i last = _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)from[i]), multiplier, 0);
        into[i] ^= (uint64_t)_mm_cvtsi128_si64(last);
        into[i + 1] ^= (uint64_t)_mm_extract_epi64(last, 1);
    }
}
#endif

/* Horner's rule, four bits at a time, from a table of the factor's first sixteen multiples. */
static void clmul_add_portable(uint64_t *into, const uint64_t *from, size_t count, uint64_t factor)
{
    lo_double_word multiples[16] = {0};
    for (unsigned i = 1; i < 16; i++)
        multiples[i] = multiples[i / 2] << 1 ^ (i % 2 ? factor : 0);
    for (size_t i = 0; i < count; i++) {
        lo_double_word product = 0;
        for (int shift = 60; shift >= 0; shift -= 4)
            product = product << 4 ^ multiples[from[i] >> shift & 15];
        into[i] ^= (uint64_t)product;
        into[i + 1] ^= (uint64_t)(product >> 64);
    }
}

void lo_clmul_add(uint64_t *restrict into, const uint64_t *restrict from, size_t count,
                  uint64_t factor)
{
#if LO_X86
    if (lo_use_avx2()) {
        clmul_add_x86(into, from, count, factor);
        return;
    }
#endif
    clmul_add_portable(into, from, count, factor);
}
