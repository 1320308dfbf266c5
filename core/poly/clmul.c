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

/* The same, four words at a time. Count is a multiple of four. */
__attribute__((target("avx2,pclmul,vpclmulqdq"))) static void
clmul_add_wide(uint64_t *into, const uint64_t *from, size_t count, uint64_t factor)
{
    __m256i multiplier = _mm256_set1_epi64x((long long)factor);
    __m256i previous = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i += 4) {
        __m256i four = _mm256_loadu_si256((const __m256i *)(from + i));
        __m256i even = _mm256_clmulepi64_epi128(four, multiplier, 0x00);
        __m256i odd = _mm256_clmulepi64_epi128(four, multiplier, 0x01);
        __m256i rotated = _mm256_permute4x64_epi64(odd, _MM_SHUFFLE(2, 1, 0, 3));
        __m256i product = even ^ _mm256_blend_epi32(rotated, previous, 0x03);
        _mm256_storeu_si256((__m256i *)(into + i),
                            _mm256_loadu_si256((__m256i *)(into + i)) ^ product);
        previous = rotated;
    }
    into[count] ^= (uint64_t)_mm256_extract_epi64(previous, 0);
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
        size_t wide = count >= 4 && __builtin_cpu_supports("vpclmulqdq") ? count / 4 * 4 : 0;
        if (wide > 0)
            clmul_add_wide(into, from, wide, factor);
        clmul_add_x86(into + wide, from + wide, count - wide, factor);
        return;
    }
#endif
    clmul_add_portable(into, from, count, factor);
}
