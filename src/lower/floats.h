/* Floating-point operations on low scalars of type f16, bf16, f32 and f64. */
#ifndef WAVEC_LOWER_FLOATS_H
#define WAVEC_LOWER_FLOATS_H

#include "lower/fold.h"

/* The masks of v_cmp_class, which llvm.is.fpclass shares. */
enum lower_float_class {
    CLASS_NAN = 0x3,
    CLASS_NEGATIVE_INFINITY = 0x4,
    CLASS_NEGATIVE_NUMBER = 0x18, /* normal or denormal */
    CLASS_ZERO = 0x60,
    CLASS_POSITIVE_INFINITY = 0x200,
    CLASS_ANY = 0x3ff,
};

/* What the IR lets one operation get wrong. */
struct lower_accuracy {
    unsigned flags;
    float ulps; /* 0 asks for correct rounding */
    bool is_divisor_shared;
};

/* fold_float.c */

/* The type must hold the value exactly, if it is narrower than f32. */
ir_value lower_float(struct lower *lower, ir_type type, double value);
/* False if it is no constant, or a denormal, whose meaning depends on the mode. */
bool lower_float_value(const struct lower *lower, ir_value value, ir_type type, double *number);
/* The f32 x if `a` is x - floor(x) and `b` the float below 1, whose minimum is v_fract; or 0. */
ir_value lower_fraction_source(const struct lower *lower, ir_value a, ir_value b);

/* floats.c */

/* FADD to FREM. Unused operands are 0. FADD to FSUB also take the packed types of ops.inc. */
ir_value lower_float_operation(struct lower *lower, enum ir_op op, ir_type type,
                               struct lower_accuracy accuracy, ir_value a, ir_value b, ir_value c);
ir_value lower_compare_floats(struct lower *lower, enum ir_predicate predicate, ir_type type,
                              unsigned flags, ir_value a, ir_value b);
ir_value lower_copy_sign(struct lower *lower, ir_type type, ir_value magnitude, ir_value sign);
/* FMIN or FMAX, but a NaN wins. */
ir_value lower_propagating_extremum(struct lower *lower, enum ir_op op, ir_type type,
                                    unsigned flags, ir_value a, ir_value b);
/* The rest of these take no bf16. */
ir_value lower_test_class(struct lower *lower, ir_type type, ir_value a, unsigned classes);
ir_value lower_round_away(struct lower *lower, ir_type type, ir_value a);
/* Exponents are whole dwords. */
ir_value lower_scale(struct lower *lower, ir_type type, ir_value a, ir_value exponent);
ir_value lower_mantissa(struct lower *lower, ir_type type, ir_value a);
ir_value lower_exponent(struct lower *lower, ir_type type, ir_value a);

/* quieting.c */

/* FMIN or FMAX, where a number wins over any NaN. */
ir_value lower_extremum(struct lower *lower, enum ir_op op, ir_type type, unsigned flags,
                        ir_value a, ir_value b);
void lower_drop_needless_quieting(struct lower *lower);

/* conversions.c */

ir_value lower_resize_float(struct lower *lower, ir_type to, ir_type from, unsigned flags,
                            ir_value a);
/* `mode` is as llvm.fptrunc.round spells it. */
ir_value lower_round_float(struct lower *lower, ir_type to, ir_type from, struct str mode,
                           ir_value a);
ir_value lower_integer_to_float(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                bool is_signed);
ir_value lower_float_to_integer(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                bool is_signed);
ir_value lower_saturate_to_integer(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                   bool is_signed);

/* quotients.c and elementary.c take no bf16. */

ir_value lower_divide_floats(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                             ir_value a, ir_value b);
ir_value lower_float_remainder(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                               ir_value a, ir_value b);
ir_value lower_square_root(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                           ir_value a);

enum lower_base { BASE_2, BASE_E, BASE_10 };

/* These take no f64 either: the device libraries have those. */
ir_value lower_exponential(struct lower *lower, enum lower_base base, ir_type type, unsigned flags,
                           ir_value a);
ir_value lower_logarithm(struct lower *lower, enum lower_base base, ir_type type, unsigned flags,
                         ir_value a);
ir_value lower_power(struct lower *lower, ir_type type, ir_value a, ir_value b);
ir_value lower_integer_power(struct lower *lower, ir_type type, ir_value a, ir_value count);
ir_value lower_sine(struct lower *lower, ir_type type, ir_value a, bool is_cosine);

/* Single operations that round exactly once, whatever their neighbours allow. */

static inline ir_value lower_fma(struct lower *lower, ir_type type, ir_value a, ir_value b,
                                 ir_value c)
{
    return lower_emit(lower, IR_FMA, type, 0, 0, OPERANDS(a, b, c));
}

/* c - a * b */
static inline ir_value lower_residual(struct lower *lower, ir_type type, ir_value a, ir_value b,
                                      ir_value c)
{
    return lower_fma(lower, type, lower_unary(lower, IR_FNEG, type, a), b, c);
}

static inline ir_value lower_fmul(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    return lower_binary(lower, IR_FMUL, type, a, b);
}

static inline ir_value lower_fsub(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    return lower_binary(lower, IR_FADD, type, a, lower_unary(lower, IR_FNEG, type, b));
}

static inline ir_value lower_convert(struct lower *lower, enum ir_op op, ir_type to, ir_type from,
                                     ir_value a)
{
    return lower_emit(lower, op, to, 0, from, &a, 1);
}

/* One of an instruction's three forms. */
static inline unsigned lower_form(ir_type type, unsigned f16, unsigned f32, unsigned f64)
{
    return type == IR_F16 ? f16 : type == IR_F32 ? f32 : f64;
}

#endif
