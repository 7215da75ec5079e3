/* Compiles a function's lane loops for each of the host's vector widths. `target_clones` would do
 * the same, but it picks when the program starts, which adds a twentieth to a small compile. */
#ifndef WAVEC_SIM_VECTORIZED_H
#define WAVEC_SIM_VECTORIZED_H

#include "base/bits.h"

#include <stdatomic.h>

enum sim_host_width { SIM_HOST_PLAIN, SIM_HOST_AVX2, SIM_HOST_AVX512 };

extern _Atomic enum sim_host_width sim_host_width; /* plain until it is found */
void sim_find_host_width(void);

/* Sanitizers object to a shift in that header. */
#if __has_include(<sys/platform/x86.h>) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define SIM_HAS_WIDTHS 1
#define SIM_AVX2 "avx2,bmi,bmi2,f16c,fma,lzcnt,popcnt"
#define SIM_AVX512 SIM_AVX2 ",avx512f,avx512bw,avx512cd,avx512dq,avx512vl"

/* Stands for the head of a definition; the body follows. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pieces of declarations. */
#define SIM_VECTORIZED(result, name, parameters, arguments)                                        \
    result name parameters;                                                                        \
    ALWAYS_INLINE result name##_body parameters;                                                   \
    static result name##_plain parameters                                                          \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    __attribute__((target(SIM_AVX2))) static result name##_avx2 parameters                         \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    __attribute__((target(SIM_AVX512))) static result name##_avx512 parameters                     \
    {                                                                                              \
        return name##_body arguments;                                                              \
    }                                                                                              \
    result name parameters                                                                         \
    {                                                                                              \
        static result(*const by_width[]) parameters = {name##_plain, name##_avx2, name##_avx512};  \
        return by_width[atomic_load_explicit(&sim_host_width, memory_order_relaxed)] arguments;    \
    }                                                                                              \
    ALWAYS_INLINE result name##_body parameters
/* NOLINTEND(bugprone-macro-parentheses) */
#else
#define SIM_VECTORIZED(result, name, parameters, arguments) result name parameters
#endif

#endif
