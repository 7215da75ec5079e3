/* The lane loops of operations.h, and the longer definitions, after the ISA manuals' pseudo-code.
 */
#include "sim/operations.h"

#include <float.h>

/* Bit 4a + 2b + c of the table is the result for those inputs. */
ALWAYS_INLINE uint64_t truth_table(uint64_t table, uint64_t a, uint64_t b, uint64_t c)
{
    uint64_t result = 0;
#pragma GCC unroll 8
    for (unsigned row = 0; row < 8; row++)
        result |=
            -(table >> row & 1) & (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

ALWAYS_INLINE uint64_t permute_bytes(uint64_t bytes, uint64_t selectors)
{
    uint64_t result = 0;
#pragma GCC unroll 4
    for (unsigned at = 0; at < 32; at += 8) {
        uint64_t selector = selectors >> at & 0xff, sign = bytes >> (selector % 4 * 16 + 15) & 1;
        uint64_t byte = selector < 8    ? bytes >> selector % 8 * 8
                        : selector < 12 ? -sign
                                        : -(uint64_t)(selector > 12);
        result |= (byte & 0xff) << at;
    }
    return result;
}

ALWAYS_INLINE uint64_t extract_field(uint64_t value, uint64_t offset, uint64_t width,
                                     bool is_signed)
{
    uint64_t mask = width < 64 ? ~(UINT64_MAX << width % 64) : UINT64_MAX;
    uint64_t sign = is_signed ? mask ^ mask >> 1 : 0, fill = is_signed ? -(value >> 63) : 0;
    return ((((value ^ fill) >> offset ^ fill) & mask) ^ sign) - sign;
}

static uint64_t reverse_bits(uint64_t value)
{
    value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
    value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
    value = (value & 0x0f0f0f0f0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(value);
}

static uint64_t first_one(uint64_t value)
{
    return value ? trailing_zeros(value) : UINT64_MAX;
}

static uint64_t any_in_quad(uint64_t mask)
{
    return (mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111111111111111;
}

static uint64_t quad_mask(uint64_t mask)
{
    uint64_t quads = 0;
    SIM_EACH_LANE (bit, any_in_quad(mask))
        quads |= UINT64_C(1) << bit / 4;
    return quads;
}

static uint64_t double_bits(uint64_t value)
{
    uint64_t doubled = 0;
    SIM_EACH_LANE (bit, value)
        doubled |= UINT64_C(3) << bit * 2;
    return doubled;
}

static uint64_t lerp_bytes(uint64_t a, uint64_t b, uint64_t round)
{
    uint64_t result = 0;
    for (unsigned at = 0; at < 32; at += 8)
        result |= ((a >> at & 0xff) + (b >> at & 0xff) + (round >> at & 1)) / 2 << at;
    return result;
}

static uint64_t sum_distances(uint64_t a, uint64_t b, enum sim_type type, bool skips_zeros,
                              uint64_t shift)
{
    uint64_t sum = 0;
    for (unsigned at = 0, bits = sim_formats[type].bits; at < 32; at += bits) {
        uint64_t x = a >> at & low_mask(bits), y = b >> at & low_mask(bits);
        sum += skips_zeros && !y ? 0 : MAX(x, y) - MIN(x, y);
    }
    return sum << shift;
}

static uint64_t sliding_distances(uint64_t window, uint64_t reference, uint64_t sums,
                                  bool skips_zeros)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++)
        result |= ((sum_distances(window >> 8 * i, reference, SIM_U8, skips_zeros, 0) +
                    (sums >> 16 * i)) &
                   0xffff)
                  << 16 * i;
    return result;
}

static uint32_t dot_elements(const struct sim_operand *source, uint32_t bits)
{
    uint32_t low = source->crossed_halves & 1 ? bits >> 16 : bits & 0xffff;
    uint32_t high = source->crossed_halves & 2 ? bits << 16 : bits & 0xffff0000;
    return (low | high) ^ source->flipped_bits;
}

static double dot_product(const struct sim_part *part, uint64_t a, uint64_t b)
{
    double sum = -0.0;
    a = dot_elements(&part->sources[0], (uint32_t)a);
    b = dot_elements(&part->sources[1], (uint32_t)b);
    for (unsigned at = 0; at < 32; at += sim_formats[part->elements[0]].bits)
        sum += sim_number(part->elements[0], a >> at) * sim_number(part->elements[1], b >> at);
    return sum;
}

ALWAYS_INLINE bool is_signaling(double value)
{
    return isnan(value) && !(sim_double_bits(value) & SIM_DOUBLE_QUIET);
}

/* The classes run from the NaNs through minus infinity to plus infinity. */
static unsigned float_class(enum sim_type type, uint64_t bits)
{
    double value = sim_widen(type, bits);
    if (isnan(value))
        return !is_signaling(value);
    unsigned rank = isinf(value) ? 3 : fabs(value) >= sim_least_normal(type) ? 2 : value != 0;
    return signbit(value) ? 5 - rank : 6 + rank;
}

/* Adding this to a double below 2^51 leaves the nearest integer in its low bits. Unlike a cast,
 * that vectorizes. */
#define INTEGER_BIAS 0x1.8p52

ALWAYS_INLINE double to_double(int64_t value)
{
    double result = sim_double(sim_double_bits(INTEGER_BIAS) + (uint64_t)value) - INTEGER_BIAS;
    return value ? result : 0; /* rounding downward would give -0 */
}

ALWAYS_INLINE uint64_t to_integer(double value, double low, double high)
{
    double clamped = value > high ? high : value < low ? low : value;
    return isnan(value) ? 0
                        : sim_double_bits(clamped + INTEGER_BIAS) - sim_double_bits(INTEGER_BIAS);
}

/* Whatever the rounding mode. */
ALWAYS_INLINE double round_even(double value)
{
    double below = floor(value), rest = value - below;
    bool is_odd = floor(below / 2) * 2 != below;
    return copysign(rest > 0.5 || (rest == 0.5 && is_odd) ? below + 1 : below, value);
}

ALWAYS_INLINE double round_and_flush(enum sim_type type, double value)
{
    if (type == SIM_F32)
        return sim_flush(SIM_F32, (float)value);
    return sim_flush(SIM_F16,
                     sim_widen(SIM_F16, sim_narrow(SIM_F16, value, SIM_TO_NEAREST, false)));
}

/* Which NaNs win over a number: none, signaling ones, or all. */
enum nan_rule { NANS_LOSE, SIGNALS_WIN, NANS_WIN };

/* Masks in place of branches let this vectorize. */
ALWAYS_INLINE double choose(double x, double y, double of_numbers, enum nan_rule nans)
{
    uint64_t a = sim_double_bits(x), b = sim_double_bits(y);
    uint64_t x_is_nan = isnan(x) ? UINT64_MAX : 0, y_is_nan = isnan(y) ? UINT64_MAX : 0;
    uint64_t all = nans == NANS_WIN ? SIM_DOUBLE_QUIET : 0;
    uint64_t signals = nans == SIGNALS_WIN ? SIM_DOUBLE_QUIET : 0;
    uint64_t x_wins = x_is_nan & (all | (signals & ~a)), y_wins = y_is_nan & (all | (signals & ~b));
    uint64_t chosen = x_is_nan ? b : sim_double_bits(of_numbers);
    chosen = y_is_nan ? a : chosen;
    chosen = y_wins ? b : chosen;
    chosen = x_wins ? a : chosen;
    return sim_double(chosen | ((x_wins | y_wins | (x_is_nan & y_is_nan)) & SIM_DOUBLE_QUIET));
}

/* -0 is less than 0. */
ALWAYS_INLINE double least(double x, double y, enum nan_rule nans)
{
    return choose(x, y, x == y ? sim_double(sim_double_bits(x) | sim_double_bits(y)) : MIN(x, y),
                  nans);
}

ALWAYS_INLINE double greatest(double x, double y, enum nan_rule nans)
{
    return choose(x, y, x == y ? sim_double(sim_double_bits(x) & sim_double_bits(y)) : MAX(x, y),
                  nans);
}

static double median(double x, double y, double z, enum nan_rule nans)
{
    if (isnan(x) || isnan(y) || isnan(z))
        return least(least(x, y, nans), z, nans);
    return greatest(least(x, y, nans), least(greatest(x, y, nans), z, nans), nans);
}

/* The fraction of a tiny negative number must not round up to 1. */
static double fraction(enum sim_type type, double value)
{
    double limit = 1 - sim_power_of_two(-1 - sim_formats[type].fraction_bits),
           rest = value - floor(value);
    return rest > limit ? limit : rest;
}

/* These two split a number as frexp does, in a way that vectorizes. */

ALWAYS_INLINE uint64_t normalized_bits(double value)
{
    return sim_double_bits(fabs(value) < DBL_MIN ? value * 0x1p54 : value);
}

ALWAYS_INLINE double mantissa(double value)
{
    uint64_t bits = (normalized_bits(value) & ~SIM_DOUBLE_INFINITY) | sim_double_bits(0.5);
    return isfinite(value) && value != 0 ? sim_double(bits) : value + value;
}

ALWAYS_INLINE uint64_t exponent(double value)
{
    uint64_t bias = fabs(value) < DBL_MIN ? 1022 + 54 : 1022;
    return isfinite(value) && value != 0 ? (normalized_bits(value) >> 52 & 0x7ff) - bias : 0;
}

/* The angle is in turns; `quarters` adds to it. */
static double sine(double turns, uint64_t quarters, bool has_reduced_range)
{
    if (has_reduced_range && isfinite(turns) && fabs(turns) > 256)
        turns = 0;
    if (turns == 0 && !quarters)
        return turns;
    double angle = remainder(remainder(turns, 1) + (double)quarters / 4, 1);
    return sin(2 * M_PI * (fabs(angle) > 0.25 ? copysign(0.5, angle) - angle : angle)) + 0;
}

/* 53 bits of 2/pi, from where they start to matter for the range reduction of `value`. */
static double two_over_pi_segment(double value, uint64_t segment)
{
    enum { KNOWN_BITS = 1201 };
    static const uint64_t digits[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
    };
    int biased = (int)(sim_double_bits(value) >> 52 & 0x7ff);
    int first = (int)(segment & 31) * 53 + MAX(biased - 1077, 0);
    uint64_t bits = 0;
    for (int at = first; at < first + 53; at++)
        bits = bits << 1 | (at < KNOWN_BITS ? digits[at / 64] >> (63 - at % 64) & 1 : 0);
    return ldexp((double)bits, -53 - first + (biased >= 1968 ? 128 : 0));
}

static int biased_exponent(enum sim_type type, double value)
{
    int bias = sim_formats[type].bias;
    return !isfinite(value)                       ? 2 * bias + 1
           : fabs(value) < sim_least_normal(type) ? 0
                                                  : (int)exponent(value) - 1 + bias;
}

static double division_scale(enum sim_type type)
{
    return type == SIM_F64 ? 0x1p128 : 0x1p64;
}

/* Scales the numerator or the denominator, whichever `value` is, so that no step of the division
 * meets a denormal. The flag says that the quotient is then scaled too. */
static double divide_scale(enum sim_type type, double value, double denominator, double numerator,
                           size_t lane, uint64_t *flags)
{
    double factor = division_scale(type), normal = sim_least_normal(type);
    if (numerator == 0 || denominator == 0)
        return NAN;
    int top = biased_exponent(type, numerator), bottom = biased_exponent(type, denominator);
    bool is_huge = top - bottom >= (type == SIM_F64 ? 768 : 96);
    bool is_tiny = bottom && fabs(numerator / denominator) < normal;
    bool has_tiny_reciprocal = fabs(denominator) > 1 / normal;
    *flags |= (uint64_t)(is_huge || is_tiny) << lane;
    if (is_huge)
        return value == denominator ? value * factor : value;
    if (is_tiny && has_tiny_reciprocal)
        return value == denominator ? value / factor : value;
    if (is_tiny)
        return value == numerator ? value * factor : value;
    if (has_tiny_reciprocal)
        return value / factor;
    return !bottom || top <= (type == SIM_F64 ? 53 : 23) ? value * factor : value;
}

/* The last step of a division, which undoes the scaling before its one rounding. */
static double divide_fma(enum sim_type type, double x, double y, double quotient, bool is_scaled)
{
    if (!is_scaled)
        return type == SIM_F64 ? fma(x, y, quotient) : fmaf((float)x, (float)y, (float)quotient);
    double sum = fma(x, y, quotient), error = fma(x, y, quotient - sum);
    long double nudge = type == SIM_F64 ? 0x1p-60L : 0x1p-52L; /* it must outlast the cast below */
    long double nudged = sum + (error != 0 ? copysignl(sum * nudge, error) : 0);
    return (double)(fabs(quotient) >= 2 ? nudged * division_scale(type)
                                        : nudged / division_scale(type));
}

static double divide_fixup(enum sim_type type, double quotient, double denominator,
                           double numerator)
{
    struct sim_format format = sim_formats[type];
    double sign = copysign(1, denominator) * copysign(1, numerator);
    if (!isfinite(numerator) || !isfinite(denominator) || numerator == 0 || denominator == 0)
        return numerator / denominator;
    if (biased_exponent(type, numerator) - biased_exponent(type, denominator) <
        -format.bias - format.fraction_bits)
        return sign * 0;
    return copysign(isfinite(quotient) ? quotient : INFINITY, sign);
}

static double cube(double x, double y, double z, enum sim_cube_result wanted)
{
    if (fabs(z) >= fabs(x) && fabs(z) >= fabs(y))
        return (double[]){4 + (z < 0), z < 0 ? -x : x, -y, 2 * z}[wanted];
    if (fabs(y) >= fabs(x))
        return (double[]){2 + (y < 0), x, y < 0 ? -z : z, 2 * y}[wanted];
    return (double[]){x < 0, x < 0 ? z : -z, -y, 2 * x}[wanted];
}

#define EACH_LANE(name, field, expression)                                                         \
    case SIM_OP_##name:                                                                            \
        for (size_t lane = 0; lane < lanes; lane++) {                                              \
            __attribute__((unused)) uint64_t a = sources[0].integers[lane],                        \
                                             b = sources[1].integers[lane],                        \
                                             c = sources[2].integers[lane],                        \
                                             shift = b & (bits - 1);                               \
            __attribute__((unused)) int64_t sa = (int64_t)a, sb = (int64_t)b, sc = (int64_t)c;     \
            __attribute__((unused)) double x = sources[0].floats[lane],                            \
                                           y = sources[1].floats[lane],                            \
                                           z = sources[2].floats[lane];                            \
            result->field[lane] = (expression);                                                    \
        }                                                                                          \
        break;
#define INTEGER_CASE(name, expression) EACH_LANE(name, integers, expression)
#define FLOAT_CASE(name, expression) EACH_LANE(name, floats, expression)

/* The carry is bit 64 of the exact sum. */
static uint64_t multiply_add(const struct sim_part *part, uint64_t a, uint64_t b, uint64_t c,
                             size_t lane, uint64_t *flags)
{
    bool is_signed = part->result.type == SIM_I64;
    __int128 sum = is_signed ? (__int128)(int64_t)(a * b) + (int64_t)c : (__int128)(a * b) + c;
    __int128 low = is_signed ? INT64_MIN : 0, high = is_signed ? INT64_MAX : UINT64_MAX;
    *flags |= (uint64_t)(sum >> 64 & 1) << lane;
    return (uint64_t)(part->clamp ? MAX(low, MIN(sum, high)) : sum);
}

static SIM_VECTORIZED(void, operate_on_integers,
                      (const struct sim_part *part, size_t lanes,
                       const union sim_lanes *restrict sources, union sim_lanes *restrict result,
                       uint64_t *flags),
                      (part, lanes, sources, result, flags))
{
    uint64_t bits = sim_formats[part->sources[0].type].bits, detail = part->detail;
    bool is_signed = sim_formats[part->sources[0].type].kind == SIM_SIGNED;
    switch (part->operation) {
        SIM_INTEGER_OPERATIONS(INTEGER_CASE)
        INTEGER_CASE(MULTIPLY_ADD_CARRY, multiply_add(part, a, b, c, lane, flags))
    default:
        break;
    }
}

static SIM_VECTORIZED(void, operate_on_floats,
                      (const struct sim_wave *wave, const struct sim_part *part, size_t lanes,
                       const union sim_lanes *restrict sources, union sim_lanes *restrict result,
                       uint64_t *flags),
                      (wave, part, lanes, sources, result, flags))
{
    enum sim_type type = part->sources[0].type;
    uint64_t bits = sim_formats[type].bits, detail = part->detail;
    bool is_ieee =
        isa_has(wave->target, FEATURE_IEEE_MODE) && wave->scalars[ISA_MODE] & SIM_MODE_IEEE;
    enum nan_rule nans = part->traits & SIM_SPREADS_NANS ? NANS_WIN
                         : is_ieee                       ? SIGNALS_WIN
                                                         : NANS_LOSE;
    double low = (double)sim_least_integer(part->result.type),
           high = (double)sim_greatest_integer(part->result.type);
    switch (part->operation) {
        SIM_FLOAT_OPERATIONS(FLOAT_CASE)
        SIM_ROUNDING_OPERATIONS(INTEGER_CASE)
    default:
        break;
    }
}

uint64_t sim_operate(const struct sim_wave *wave, const struct sim_part *part, size_t lanes,
                     const union sim_lanes sources[3], union sim_lanes *result)
{
    uint64_t flags = 0;
    if (part->operation < SIM_OP_FADD)
        operate_on_integers(part, lanes, sources, result, &flags);
    else
        operate_on_floats(wave, part, lanes, sources, result, &flags);
    return flags;
}
