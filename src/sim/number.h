/* The hardware's number formats. A double holds every value of every float format exactly, so the
 * simulator computes in doubles and rounds once, on the way back to a register. */
#ifndef WAVEC_SIM_NUMBER_H
#define WAVEC_SIM_NUMBER_H

#include "base/bits.h"

#include <math.h>

enum sim_type {
    SIM_NONE,
    SIM_U4,
    SIM_U8,
    SIM_U16,
    SIM_U24,
    SIM_U32,
    SIM_U64,
    SIM_I4,
    SIM_I8,
    SIM_I16,
    SIM_I24,
    SIM_I32,
    SIM_I64,
    SIM_F16,
    SIM_F32,
    SIM_F64,
    SIM_BF16,
    SIM_FP8,
    SIM_BF8,
    SIM_FP8_FNUZ, /* what gfx942 means by fp8 */
    SIM_BF8_FNUZ,
    SIM_FP6,
    SIM_BF6,
    SIM_FP4,
    SIM_TYPE_COUNT
};

enum sim_kind {
    SIM_UNSIGNED,
    SIM_SIGNED,
    SIM_IEEE,              /* the top exponent holds infinities and NaNs */
    SIM_NAN_ALL_ONES,      /* no infinity */
    SIM_NAN_NEGATIVE_ZERO, /* no infinity and one zero */
    SIM_FINITE
};

/* In the order of the MODE register. */
enum sim_rounding { SIM_TO_NEAREST, SIM_UPWARD, SIM_DOWNWARD, SIM_TOWARD_ZERO };

struct sim_format {
    uint8_t bits, kind, fraction_bits;
    uint16_t bias;
};

static const struct sim_format sim_formats[SIM_TYPE_COUNT] = {
    [SIM_U4] = {.bits = 4, SIM_UNSIGNED},
    [SIM_U8] = {.bits = 8, SIM_UNSIGNED},
    [SIM_U16] = {.bits = 16, SIM_UNSIGNED},
    [SIM_U24] = {.bits = 24, SIM_UNSIGNED},
    [SIM_U32] = {.bits = 32, SIM_UNSIGNED},
    [SIM_U64] = {.bits = 64, SIM_UNSIGNED},
    [SIM_I4] = {.bits = 4, SIM_SIGNED},
    [SIM_I8] = {.bits = 8, SIM_SIGNED},
    [SIM_I16] = {.bits = 16, SIM_SIGNED},
    [SIM_I24] = {.bits = 24, SIM_SIGNED},
    [SIM_I32] = {.bits = 32, SIM_SIGNED},
    [SIM_I64] = {.bits = 64, SIM_SIGNED},
    [SIM_F16] = {.bits = 16, SIM_IEEE, .fraction_bits = 10, .bias = 15},
    [SIM_F32] = {.bits = 32, SIM_IEEE, .fraction_bits = 23, .bias = 127},
    [SIM_F64] = {.bits = 64, SIM_IEEE, .fraction_bits = 52, .bias = 1023},
    [SIM_BF16] = {.bits = 16, SIM_IEEE, .fraction_bits = 7, .bias = 127},
    [SIM_FP8] = {.bits = 8, SIM_NAN_ALL_ONES, .fraction_bits = 3, .bias = 7},
    [SIM_BF8] = {.bits = 8, SIM_IEEE, .fraction_bits = 2, .bias = 15},
    [SIM_FP8_FNUZ] = {.bits = 8, SIM_NAN_NEGATIVE_ZERO, .fraction_bits = 3, .bias = 8},
    [SIM_BF8_FNUZ] = {.bits = 8, SIM_NAN_NEGATIVE_ZERO, .fraction_bits = 2, .bias = 16},
    [SIM_FP6] = {.bits = 6, SIM_FINITE, .fraction_bits = 3, .bias = 1},
    [SIM_BF6] = {.bits = 6, SIM_FINITE, .fraction_bits = 2, .bias = 3},
    [SIM_FP4] = {.bits = 4, SIM_FINITE, .fraction_bits = 1, .bias = 1},
};

#define SIM_DOUBLE_INFINITY UINT64_C(0x7ff0000000000000)
#define SIM_DOUBLE_QUIET UINT64_C(0x0008000000000000)

/* Lane loops call these with a constant type, and vectorize only once they are inlined. */

ALWAYS_INLINE bool sim_is_float(enum sim_type type)
{
    return type >= SIM_F16;
}

ALWAYS_INLINE double sim_double(uint64_t bits)
{
    return (union {
               uint64_t bits;
               double value;
           }){.bits = bits}
        .value;
}

ALWAYS_INLINE uint64_t sim_double_bits(double value)
{
    return (union {
               uint64_t bits;
               double value;
           }){.value = value}
        .bits;
}

ALWAYS_INLINE float sim_float(uint32_t bits)
{
    return (union {
               uint32_t bits;
               float value;
           }){.bits = bits}
        .value;
}

ALWAYS_INLINE uint32_t sim_float_bits(float value)
{
    return (union {
               uint32_t bits;
               float value;
           }){.value = value}
        .bits;
}

ALWAYS_INLINE double sim_power_of_two(int64_t exponent)
{
    return sim_double((uint64_t)(exponent + 1023) << 52);
}

ALWAYS_INLINE double sim_least_normal(enum sim_type type)
{
    return sim_power_of_two(1 - sim_formats[type].bias);
}

/* The bits of the largest finite value. */
ALWAYS_INLINE uint64_t sim_largest(enum sim_type type)
{
    struct sim_format format = sim_formats[type];
    uint64_t reserved = format.kind == SIM_IEEE ? UINT64_C(1) << format.fraction_bits
                                                : format.kind == SIM_NAN_ALL_ONES;
    return low_mask(format.bits - 1U) - reserved;
}

/* The value of a float. A NaN keeps its payload, and signals if it did. */
ALWAYS_INLINE double sim_widen(enum sim_type type, uint64_t bits)
{
    struct sim_format format = sim_formats[type];
    uint64_t magnitude = bits & low_mask(format.bits - 1U), sign = bits >> (format.bits - 1) << 63;
    uint64_t aligned = magnitude << (52 - format.fraction_bits);
    uint64_t wide = sim_double_bits(sim_double(aligned) * sim_power_of_two(1023 - format.bias));
    bool is_special =
        format.kind == SIM_NAN_NEGATIVE_ZERO ? sign && !magnitude : magnitude > sim_largest(type);
    uint64_t special = SIM_DOUBLE_INFINITY | (format.kind == SIM_IEEE ? aligned : SIM_DOUBLE_QUIET);
    return sim_double(sign | (is_special ? special : wide));
}

/* The bits of a float narrower than a double. With `saturate` no finite value overflows. */
ALWAYS_INLINE uint64_t sim_narrow(enum sim_type type, double value, enum sim_rounding rounding,
                                  bool saturate)
{
    struct sim_format format = sim_formats[type];
    uint64_t wide = sim_double_bits(value), sign_bit = UINT64_C(1) << (format.bits - 1);
    uint64_t sign = wide >> 63 << (format.bits - 1), largest = sim_largest(type);
    int64_t least = 1 - format.bias, exponent = MAX((int64_t)(wide >> 52 & 0x7ff) - 1023, least);
    double units = fabs(value) * sim_power_of_two(format.fraction_bits - exponent);
    bool away = rounding == (sign ? SIM_DOWNWARD : SIM_UPWARD);
    double whole = rounding == SIM_TO_NEAREST ? units : away ? ceil(units) : floor(units);
    /* Adding 2^52 rounds to the nearest even integer and leaves it in the low bits. */
    uint64_t magnitude = ((uint64_t)(exponent - least) << format.fraction_bits) +
                         (sim_double_bits(whole + 0x1p52) & UINT32_MAX);
    bool stays_finite = exponent < 1024 && (saturate || (rounding != SIM_TO_NEAREST && !away));
    uint64_t limit = largest + (format.kind != SIM_FINITE && !stays_finite);
    magnitude = exponent < 1024 ? MIN(magnitude, limit) : limit;
    if (format.kind == SIM_NAN_NEGATIVE_ZERO)
        return magnitude > largest ? sign_bit : magnitude ? sign | magnitude : 0;
    uint64_t payload = ((wide | SIM_DOUBLE_QUIET) & low_mask(52)) >> (52 - format.fraction_bits);
    return sign | magnitude | (isnan(value) ? payload : 0);
}

/* The value of an integer or a float. */
ALWAYS_INLINE double sim_number(enum sim_type type, uint64_t bits)
{
    struct sim_format format = sim_formats[type];
    if (sim_is_float(type))
        return sim_widen(type, bits);
    return format.kind == SIM_SIGNED ? (double)sign_extend(bits, format.bits)
                                     : (double)(bits & low_mask(format.bits));
}

ALWAYS_INLINE double sim_flush(enum sim_type type, double value)
{
    return fabs(value) < sim_least_normal(type) ? copysign(0, value) : value;
}

#endif
