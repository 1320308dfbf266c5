#include "base/cpu.h"

enum { UNDETECTED = -1 };
atomic_int lo_cpu_chosen = UNDETECTED;

static lo_cpu best_available(void)
{
#if LO_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
        __builtin_cpu_supports("pclmul"))
        return LO_CPU_AVX2;
#endif
    return LO_CPU_PORTABLE;
}

lo_cpu lo_cpu_in_use(void)
{
    int kernels = atomic_load_explicit(&lo_cpu_chosen, memory_order_relaxed);
    if (kernels == UNDETECTED) {
        atomic_compare_exchange_strong(&lo_cpu_chosen, &kernels, (int)best_available());
        kernels = atomic_load(&lo_cpu_chosen);
    }
    return (lo_cpu)kernels;
}

bool lo_cpu_use(lo_cpu kernels)
{
    if (kernels > best_available())
        return false;
    atomic_store(&lo_cpu_chosen, (int)kernels);
    return true;
}

const char *lo_cpu_name(lo_cpu kernels)
{
    return kernels == LO_CPU_AVX2 ? "avx2" : "portable";
}
