/* Kernels with x86 intrinsics go under `#ifdef __x86_64__`, are marked AVX2, and run if
 * use_avx2 says so. It follows the library's choice, so --cpu governs both. */
#ifndef SERVER_API_BASE_SIMD_H
#define SERVER_API_BASE_SIMD_H

#include "lightsout.h"

#ifdef __x86_64__
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2")))
#else
#define AVX2
#endif

static inline bool use_avx2(void)
{
    return lo_cpu_in_use() == LO_CPU_AVX2;
}

#endif
