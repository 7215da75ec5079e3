#include "sim/vectorized.h"

#ifdef SIM_HAS_WIDTHS
#include <sys/platform/x86.h>
#endif

_Atomic enum sim_host_width sim_host_width;

void sim_find_host_width(void)
{
#ifdef SIM_HAS_WIDTHS
    bool has_avx2 = CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) &&
                    CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(F16C) &&
                    CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(LZCNT) &&
                    CPU_FEATURE_ACTIVE(POPCNT);
    bool has_avx512 = CPU_FEATURE_ACTIVE(AVX512F) && CPU_FEATURE_ACTIVE(AVX512BW) &&
                      CPU_FEATURE_ACTIVE(AVX512CD) && CPU_FEATURE_ACTIVE(AVX512DQ) &&
                      CPU_FEATURE_ACTIVE(AVX512VL);
    if (has_avx2)
        sim_host_width = has_avx512 ? SIM_HOST_AVX512 : SIM_HOST_AVX2;
#endif
}
