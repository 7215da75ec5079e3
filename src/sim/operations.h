/* What the ALUs compute, once for all widths, units and encodings.
 *
 * An integer is extended to 64 bits as its type says, and a float becomes a double. The result is
 * cut, saturated or rounded to its own type afterwards. */
#ifndef WAVEC_SIM_OPERATIONS_H
#define WAVEC_SIM_OPERATIONS_H

#include "sim/machine.h"

/* a, b and c are the sources, and sa, sb and sc the same as signed. `bits` is the width of a, and
 * `shift` is b modulo that. The first list holds in 32 bits too, for direct.c. */
#define SIM_DIRECT_INTEGER_OPERATIONS(X)                                                           \
    X(MOVE, a)                                                                                     \
    X(SELECT, c ? b : a)                                                                           \
    X(ADD, a + b)                                                                                  \
    X(ADD3, a + b + c)                                                                             \
    X(SUBTRACT, a - b)                                                                             \
    X(MULTIPLY, a *b)                                                                              \
    X(MULTIPLY_ADD, a *b + c)                                                                      \
    X(COMPARE, ((sa < sb ? SIM_LESS : a == b ? SIM_EQUAL : SIM_GREATER) & detail) != 0)            \
    X(NOT, ~a)                                                                                     \
    X(AND, a &b)                                                                                   \
    X(OR, a | b)                                                                                   \
    X(XOR, a ^ b)                                                                                  \
    X(XOR_ADD, (a ^ b) + c)                                                                        \
    X(SHIFT_LEFT, a << shift)                                                                      \
    X(SHIFT_RIGHT, a >> shift)                                                                     \
    X(SHIFT_RIGHT_SIGNED, sa >> shift)                                                             \
    X(SHIFT_ADD, (a << (b & (bits == 64 ? 7 : 31))) + c)                                           \
    X(SHIFT_OR, a << shift | c)                                                                    \
    X(ADD_SHIFT, (a + b) << (c & 31))

#define SIM_INTEGER_OPERATIONS(X)                                                                  \
    SIM_DIRECT_INTEGER_OPERATIONS(X)                                                               \
    X(SUBTRACT3, a - b - c)                                                                        \
    X(MULTIPLY_HIGH, a *b >> 32)                                                                   \
    X(ABSOLUTE, sa < 0 ? -a : a)                                                                   \
    X(DISTANCE, (uint32_t)(a - b) >> 31 ? b - a : a - b)                                           \
    X(MIN, MIN(sa, sb))                                                                            \
    X(MAX, MAX(sa, sb))                                                                            \
    X(MIN3, MIN(MIN(sa, sb), sc))                                                                  \
    X(MAX3, MAX(MAX(sa, sb), sc))                                                                  \
    X(MEDIAN, MAX(MIN(sa, sb), MIN(MAX(sa, sb), sc)))                                              \
    X(MIN_MAX, MAX(MIN(sa, sb), sc))                                                               \
    X(MAX_MIN, MIN(MAX(sa, sb), sc))                                                               \
    X(COMPARE_UNSIGNED, ((a < b ? SIM_LESS : a == b ? SIM_EQUAL : SIM_GREATER) & detail) != 0)     \
    X(LOGIC, truth_table(detail, a, b, c))                                                         \
    X(SCALE_ADD, (a << detail) + b)                                                                \
    X(ALIGN_BITS, (a << 32 | b) >> (c & 31))                                                       \
    X(ALIGN_BYTES, (a << 32 | b) >> (c & 3) * 8)                                                   \
    X(PERMUTE_BYTES, permute_bytes(a << 32 | b, c))                                                \
    X(FIELD, extract_field(a, shift, c & 31, is_signed))                                           \
    X(FIELD_PACKED, extract_field(a, shift, b >> 16 & 127, is_signed))                             \
    X(FIELD_MASK, low_mask(a &detail) << (b & detail))                                             \
    X(TEST_BIT, (a >> shift & 1) == detail)                                                        \
    X(SET_BIT, (a & ~(UINT64_C(1) << shift)) | detail << shift)                                    \
    X(REVERSE, reverse_bits(a) >> (64 - bits))                                                     \
    X(COUNT_BITS, count_ones(detail ? a : ~a &low_mask(bits)) + b)                                 \
    X(COUNT_LOWER_LANES, count_ones(a << detail & low_mask(lane)) + b)                             \
    X(FIRST_BIT, first_one(detail ? a : ~a &low_mask(bits)))                                       \
    X(LEADING_ZEROS, a ? bits - bit_length(a) : UINT64_MAX)                                        \
    X(LEADING_SIGNS, a + 1 > 1 ? bits - bit_length(sa < 0 ? ~a : a) : UINT64_MAX)                  \
    X(QUAD_MASK, quad_mask(a))                                                                     \
    X(WHOLE_QUADS, any_in_quad(a) * 15)                                                            \
    X(DOUBLE_BITS, double_bits(a))                                                                 \
    X(NEXT_RANDOM, sim_next_random((uint32_t)a))                                                   \
    X(LERP_BYTES, lerp_bytes(a, b, c))                                                             \
    X(SUM_DISTANCES, sum_distances(a, b, part->elements[0], false, detail) + c)                    \
    X(SUM_DISTANCES_MASKED, sum_distances(a, b, SIM_U8, true, 0) + c)                              \
    X(SLIDING_DISTANCES, sliding_distances(a, b, c, detail))                                       \
    X(DOT, (uint64_t)(int64_t)dot_product(part, a, b) + c)                                         \
    X(CLASSIFY, b >> float_class(part->elements[0], a) & 1)                                        \
    X(TO_FLOAT, sim_double_bits(to_double(sa)))                                                    \
    X(SIXTEENTHS, sim_double_bits(to_double(sa) / 16))

/* x, y and z are the sources as doubles; for the first list, floats do as well. */
#define SIM_DIRECT_FLOAT_OPERATIONS(X)                                                             \
    X(FADD, x + y)                                                                                 \
    X(FSUBTRACT, x - y)                                                                            \
    X(FMULTIPLY, x *y)                                                                             \
    X(FMA_SINGLE, fmaf((float)x, (float)y, (float)z))

#define SIM_FLOAT_OPERATIONS(X)                                                                    \
    SIM_DIRECT_FLOAT_OPERATIONS(X)                                                                 \
    X(FMULTIPLY_DX9, x == 0 || y == 0 ? 0 : x * y)                                                 \
    X(FMA, fma(x, y, z))                                                                           \
    X(FMA_DX9, x == 0 || y == 0 ? z : fmaf((float)x, (float)y, (float)z))                          \
    X(FMAD, round_and_flush(SIM_F16, x *y) + z)                                                    \
    X(FMAD_SINGLE, round_and_flush(SIM_F32, round_and_flush(SIM_F32, x *y) + z))                   \
    X(FMAD_DX9, (x == 0 || y == 0 ? 0 : round_and_flush(SIM_F32, x * y)) + z)                      \
    X(FMULTIPLY_LIGHT, y <= -FLT_MAX || isnan(y) || !(z > 0) ? -FLT_MAX : x * y)                   \
    X(FMIN, least(x, y, nans))                                                                     \
    X(FMAX, greatest(x, y, nans))                                                                  \
    X(FMIN3, least(least(x, y, nans), z, nans))                                                    \
    X(FMAX3, greatest(greatest(x, y, nans), z, nans))                                              \
    X(FMEDIAN, median(x, y, z, nans))                                                              \
    X(FMIN_MAX, greatest(least(x, y, nans), z, nans))                                              \
    X(FMAX_MIN, least(greatest(x, y, nans), z, nans))                                              \
    X(FLOOR, floor(x))                                                                             \
    X(CEILING, ceil(x))                                                                            \
    X(TRUNCATE, trunc(x))                                                                          \
    X(ROUND, round_even(x))                                                                        \
    X(FRACTION, fraction(type, x))                                                                 \
    X(MANTISSA, mantissa(x))                                                                       \
    X(LDEXP, ldexp(x, (int)sb))                                                                    \
    X(LDEXP_NARROW, x *sim_power_of_two(MAX(MIN(sb, 600), -600)))                                  \
    X(RECIPROCAL, 1 / x)                                                                           \
    X(ROOT, sqrt(x))                                                                               \
    X(RECIPROCAL_ROOT, 1 / sqrt(x))                                                                \
    X(EXP2, exp2(x))                                                                               \
    X(LOG2, log2(x))                                                                               \
    X(SINE, sine(x, detail, isa_has(wave->target, FEATURE_TRIG_REDUCED_RANGE)))                    \
    X(TRIG_SEGMENT, two_over_pi_segment(x, b))                                                     \
    X(DIVIDE_SCALE, divide_scale(type, x, y, z, lane, flags))                                      \
    X(DIVIDE_FMA, divide_fma(type, x, y, z, sim_mask(wave, ISA_VCC) >> lane & 1))                  \
    X(DIVIDE_FIXUP, divide_fixup(type, x, y, z))                                                   \
    X(CUBE, cube(x, y, z, detail))                                                                 \
    X(FDOT, dot_product(part, a, b) + z)

/* From floats to an integer. */
#define SIM_FLOAT_COMPARISON(X)                                                                    \
    X(FCOMPARE, ((x < y    ? SIM_LESS                                                              \
                  : x == y ? SIM_EQUAL                                                             \
                  : x > y  ? SIM_GREATER                                                           \
                           : SIM_UNORDERED) &                                                      \
                 detail) != 0)

#define SIM_ROUNDING_OPERATIONS(X)                                                                 \
    SIM_FLOAT_COMPARISON(X)                                                                        \
    X(TO_INTEGER, to_integer(trunc(x), low, high))                                                 \
    X(FLOOR_TO_INTEGER, to_integer(floor(x), low, high))                                           \
    X(NEAREST_INTEGER, to_integer(floor(x + 0.5), low, high))                                      \
    X(NORMALIZE, to_integer(round_even(x *high), low ? -high : 0, high))                           \
    X(EXPONENT, exponent(x))                                                                       \
    X(INSERT_BYTE, (c & ~(UINT64_C(0xff) << b % 4 * 8)) | to_integer(round_even(x), 0, 255)        \
                                                              << b % 4 * 8)

enum sim_operation {
    SIM_NO_OPERATION,
#define X(name, expression) SIM_OP_##name,
    SIM_INTEGER_OPERATIONS(X) SIM_OP_MULTIPLY_ADD_CARRY,
    SIM_FLOAT_OPERATIONS(X) SIM_ROUNDING_OPERATIONS(X)
#undef X
};

enum sim_relation { SIM_LESS = 1, SIM_EQUAL = 2, SIM_GREATER = 4, SIM_UNORDERED = 8 };
enum sim_cube_result { SIM_CUBE_FACE, SIM_CUBE_S, SIM_CUBE_T, SIM_CUBE_AXIS };

enum sim_flag_rule {
    SIM_FLAG_NONE,
    SIM_FLAG_NONZERO,
    SIM_FLAG_OVERFLOW, /* the exact result does not fit its type: a carry, if that is unsigned */
    SIM_FLAG_LESS,
    SIM_FLAG_NOT_LESS,
    SIM_FLAG_OWN, /* the operation sets it */
};

enum sim_trait {
    SIM_REVERSED = 1 << 0,        /* the first two sources change places */
    SIM_SATURATES = 1 << 1,       /* as if `clamp` were set on an integer */
    SIM_ROUNDS_TO_ZERO = 1 << 2,  /* whatever MODE says */
    SIM_FLUSHES = 1 << 3,         /* denormals, whatever MODE says */
    SIM_APPROXIMATES = 1 << 4,    /* to 1 ulp, and flushes f32 denormals */
    SIM_READS_DENORMALS = 1 << 5, /* whatever MODE says */
    SIM_SEES_SIGNALS = 1 << 6,    /* tells a signaling NaN from a quiet one */
    SIM_SPREADS_NANS = 1 << 7,    /* IEEE 754-2019's minimum and maximum */
    SIM_PACKS = 1 << 8,           /* converts two sources into the halves of its result */
    SIM_SETS_EXEC = 1 << 9,
};

union sim_lanes {
    _Alignas(SIM_ALIGNMENT) uint64_t integers[SIM_LANES];
    double floats[SIM_LANES];
};

/* Gives the lanes whose flag a SIM_FLAG_OWN operation sets. */
uint64_t sim_operate(const struct sim_wave *wave, const struct sim_part *part, size_t lanes,
                     const union sim_lanes sources[3], union sim_lanes *result);

static inline uint32_t sim_next_random(uint32_t seed)
{
    return seed << 1 ^ (seed >> 31 ? 197 : 0);
}

ALWAYS_INLINE int64_t sim_greatest_integer(enum sim_type type)
{
    return (int64_t)low_mask(sim_formats[type].bits - (sim_formats[type].kind == SIM_SIGNED));
}

ALWAYS_INLINE int64_t sim_least_integer(enum sim_type type)
{
    return sim_formats[type].kind == SIM_SIGNED ? ~sim_greatest_integer(type) : 0;
}

/* Of a source that is not a vector register. */
ALWAYS_INLINE uint64_t sim_source_bits(const struct sim_wave *wave,
                                       const struct sim_operand *source, bool is_wide)
{
    if (source->code == ISA_LITERAL)
        return source->value;
    if (source->code >= ISA_SGPR0 && source->code < ISA_NULL)
        return is_wide ? sim_pair(wave, source->code) : wave->scalars[source->code];
    return sim_scalar_source(wave, source->code, is_wide);
}

/* alu.c: the actions for planned parts. */
sim_action sim_run_scalar, sim_run_vector;
/* direct.c: a quicker action, if the planned parts allow it; else sim_run_vector. */
sim_action *sim_plan_direct(const struct sim_step *step);

#endif
