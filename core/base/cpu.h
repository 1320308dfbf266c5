/* A kernel is written once and compiled twice; the CPU picks one at run time:
 *
 *     LO_DISPATCHED(static, uint64_t, sum, (const uint64_t *words, size_t count), (words, count))
 *     { ... }
 *
 * What it calls is marked LO_KERNEL, and so is compiled twice with it. Code with x86 intrinsics
 * goes under `#if LO_X86`, is marked LO_AVX2, and runs if lo_use_avx2. */
#ifndef LO_BASE_CPU_H
#define LO_BASE_CPU_H

#include "lightsout.h"

#include <stdatomic.h>

#if defined(__x86_64__)
#define LO_X86 1
#define LO_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))
#else
#define LO_X86 0
#define LO_AVX2
#endif

#define LO_KERNEL static inline __attribute__((always_inline))

extern atomic_int lo_cpu_chosen; /* an lo_cpu, or negative before the first use */

static inline bool lo_use_avx2(void)
{
    int chosen = atomic_load_explicit(&lo_cpu_chosen, memory_order_relaxed);
    return LO_X86 && (chosen == LO_CPU_AVX2 || (chosen < 0 && lo_cpu_in_use() == LO_CPU_AVX2));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations and argument lists
#define LO_DISPATCH(keyword, linkage, type, name, parameters, arguments)                           \
    LO_KERNEL type name##_body parameters;                                                         \
    LO_AVX2 static type name##_avx2 parameters                                                     \
    {                                                                                              \
        keyword name##_body arguments;                                                             \
    }                                                                                              \
    __attribute__((noinline)) static type name##_portable parameters                               \
    {                                                                                              \
        keyword name##_body arguments;                                                             \
    }                                                                                              \
    linkage type name parameters                                                                   \
    {                                                                                              \
        keyword(lo_use_avx2() ? name##_avx2 : name##_portable) arguments;                          \
    }                                                                                              \
    LO_KERNEL type name##_body parameters

#define LO_DISPATCHED(...) LO_DISPATCH(return, __VA_ARGS__)
#define LO_DISPATCHED_VOID(linkage, ...) LO_DISPATCH(, linkage, void, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

#endif
