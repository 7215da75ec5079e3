/* Float division, remainder and square root, as accurate as the IR asks. */
#include "lower/floats.h"

#include <math.h>

static ir_value reciprocal_estimate(struct lower *lower, ir_type type, ir_value a)
{
    double number;
    if (type != IR_F16 && lower_float_value(lower, a, type, &number) &&
        isnormal((float)(1 / number)))
        return lower_float(lower, type, 1 / number);
    return lower_valu(lower, lower_form(type, V_RCP_F16, V_RCP_F32, V_RCP_F64), type, OPERANDS(a));
}

/* A Newton step from an estimate of a / b, given one of 1 / b. */
static ir_value refine(struct lower *lower, ir_type type, ir_value estimate, ir_value a, ir_value b,
                       ir_value inverse)
{
    return lower_fma(lower, type, lower_residual(lower, type, b, estimate, a), inverse, estimate);
}

/* As good as the type holds, if nothing overflows or is denormal. */
static ir_value refined_reciprocal(struct lower *lower, ir_type type, ir_value b)
{
    ir_value inverse = reciprocal_estimate(lower, type, b), one = lower_float(lower, type, 1);
    if (lower_is_constant(lower, inverse))
        return inverse;
    inverse = refine(lower, type, inverse, one, b, inverse);
    return type == IR_F64 ? refine(lower, type, inverse, one, b, inverse) : inverse;
}

static ir_value fix_special_cases(struct lower *lower, ir_type type, ir_value quotient, ir_value a,
                                  ir_value b)
{
    return lower_valu(lower, lower_form(type, V_DIV_FIXUP_F16, V_DIV_FIXUP_F32, V_DIV_FIXUP_F64),
                      type, OPERANDS(quotient, b, a));
}

/* The hardware's own sequence. Its steps need denormals. */
static ir_value divide_scaled(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    unsigned scale = type == IR_F32 ? V_DIV_SCALE_F32 : V_DIV_SCALE_F64;
    ir_value divisor = lower_valu(lower, scale, type, OPERANDS(b, b, a));
    lower_result(lower, divisor, 1, IR_I1);
    ir_value inverse = refined_reciprocal(lower, type, divisor);
    ir_value dividend = lower_valu(lower, scale, type, OPERANDS(a, b, a));
    ir_value was_scaled = lower_result(lower, dividend, 1, IR_I1);
    ir_value quotient = lower_fmul(lower, type, dividend, inverse);
    if (type == IR_F32)
        quotient = refine(lower, type, quotient, dividend, divisor, inverse);
    ir_value error = lower_residual(lower, type, divisor, quotient, dividend);
    quotient = lower_valu(lower, type == IR_F32 ? V_DIV_FMAS_F32 : V_DIV_FMAS_F64, type,
                          OPERANDS(error, inverse, quotient, was_scaled));
    return fix_special_cases(lower, type, quotient, a, b);
}

static ir_value scale_quotient(struct lower *lower, ir_type type, ir_value quotient, ir_value a,
                               ir_value b)
{
    ir_value exponent = lower_exponent(lower, type, a);
    return lower_scale(lower, type, quotient,
                       lower_op(lower, IR_SUB, exponent, lower_exponent(lower, type, b)));
}

/* Where denormals are flushed, the mantissas are divided: no step meets one, so the mode need not
 * change, and the result is either exactly scaled or flushed. */
static ir_value divide_mantissas(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    ir_value dividend = lower_mantissa(lower, type, a), divisor = lower_mantissa(lower, type, b);
    ir_value inverse = refined_reciprocal(lower, type, divisor);
    ir_value quotient = lower_fmul(lower, type, dividend, inverse);
    for (unsigned step = 0; step < 2; step++)
        quotient = refine(lower, type, quotient, dividend, divisor, inverse);
    return fix_special_cases(lower, type, scale_quotient(lower, type, quotient, a, b), a, b);
}

/* An f32 that is right to nearly half an ulp rounds to the right f16. */
static ir_value divide_halves(struct lower *lower, ir_value a, ir_value b)
{
    ir_value dividend = lower_resize_float(lower, IR_F32, IR_F16, 0, a);
    ir_value divisor = lower_resize_float(lower, IR_F32, IR_F16, 0, b);
    ir_value inverse = reciprocal_estimate(lower, IR_F32, divisor);
    ir_value quotient = lower_fmul(lower, IR_F32, dividend, inverse);
    quotient = refine(lower, IR_F32, quotient, dividend, divisor, inverse);
    return fix_special_cases(lower, IR_F16, lower_resize_float(lower, IR_F16, IR_F32, 0, quotient),
                             a, b);
}

/* With the reciprocal as the sum of two f64s, a product is near enough to round as the quotient
 * does, and exact where that is a tie. Each further dividend takes half the usual instructions. */
static ir_value divide_in_f64(struct lower *lower, ir_value a, ir_value b)
{
    ir_value divisor = lower_resize_float(lower, IR_F64, IR_F32, 0, b);
    ir_value head = refined_reciprocal(lower, IR_F64, divisor);
    ir_value error = lower_residual(lower, IR_F64, divisor, head, lower_float(lower, IR_F64, 1));
    ir_value tail = lower_fmul(lower, IR_F64, error, head);
    ir_value dividend = lower_resize_float(lower, IR_F64, IR_F32, 0, a);
    ir_value quotient =
        lower_fma(lower, IR_F64, dividend, head, lower_fmul(lower, IR_F64, dividend, tail));
    return fix_special_cases(lower, IR_F32, lower_resize_float(lower, IR_F32, IR_F64, 0, quotient),
                             a, b);
}

static bool is_unit(const struct lower *lower, ir_type type, ir_value a)
{
    double number;
    return lower_float_value(lower, a, type, &number) && fabs(number) == 1;
}

/* By the unit's value, since a half's constant may have other bits above it. */
static ir_value times_unit(struct lower *lower, ir_type type, ir_value unit, ir_value b)
{
    double number = 0;
    lower_float_value(lower, unit, type, &number);
    return number < 0 ? lower_unary(lower, IR_FNEG, type, b) : b;
}

/* a * (1 / b), with no product if `a` is 1 or -1. */
static ir_value times_reciprocal(struct lower *lower, ir_type type, unsigned flags, ir_value a,
                                 ir_value b)
{
    if (!is_unit(lower, type, a))
        return lower_emit(lower, IR_FMUL, type, flags, 0,
                          OPERANDS(a, reciprocal_estimate(lower, type, b)));
    return reciprocal_estimate(lower, type, times_unit(lower, type, a, b));
}

/* 1 / b to an ulp; v_rcp_f32 alone takes and gives no denormals. */
static ir_value full_range_reciprocal(struct lower *lower, ir_value b)
{
    if (!lower->f32_denormals)
        return reciprocal_estimate(lower, IR_F32, b);
    ir_value inverse = reciprocal_estimate(lower, IR_F32, lower_mantissa(lower, IR_F32, b));
    ir_value exponent = lower_exponent(lower, IR_F32, b);
    return lower_scale(lower, IR_F32, inverse,
                       lower_op(lower, IR_SUB, lower_i32(lower, 0), exponent));
}

/* Gives 0 if the accuracy allows no shortcut. */
static ir_value divide_roughly(struct lower *lower, struct lower_accuracy accuracy, ir_value a,
                               ir_value b)
{
    if (accuracy.ulps < 1)
        return 0;
    if (is_unit(lower, IR_F32, a))
        return full_range_reciprocal(lower, times_unit(lower, IR_F32, a, b));
    if (accuracy.flags & IR_RECIPROCAL)
        return lower_emit(lower, IR_FMUL, IR_F32, accuracy.flags, 0,
                          OPERANDS(a, full_range_reciprocal(lower, b)));
    if (accuracy.ulps < 2.5F)
        return 0;
    ir_value inverse = reciprocal_estimate(lower, IR_F32, b);
    if (lower_is_constant(lower, inverse))
        return lower_fmul(lower, IR_F32, a, inverse);
    inverse = reciprocal_estimate(lower, IR_F32, lower_mantissa(lower, IR_F32, b));
    return scale_quotient(
        lower, IR_F32, lower_fmul(lower, IR_F32, lower_mantissa(lower, IR_F32, a), inverse), a, b);
}

/* The divisor's reciprocal if it is exact, or 0. */
static ir_value exact_reciprocal(struct lower *lower, ir_type type, ir_value b)
{
    double number;
    int exponent;
    if (!lower_float_value(lower, b, type, &number) || fabs(frexp(number, &exponent)) != 0.5 ||
        exponent > (int)lower_form(type, 15, 127, 1023))
        return 0;
    return lower_float(lower, type, 1 / number);
}

ir_value lower_divide_floats(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                             ir_value a, ir_value b)
{
    ir_value inverse = exact_reciprocal(lower, type, b);
    if (inverse)
        return lower_fmul(lower, type, a, inverse);
    bool is_rough = accuracy.flags & IR_APPROXIMATE;
    if (type == IR_F16)
        return is_rough || accuracy.flags & IR_RECIPROCAL || is_unit(lower, type, a)
                   ? times_reciprocal(lower, type, accuracy.flags, a, b)
                   : divide_halves(lower, a, b);
    if (is_rough && type == IR_F32)
        return times_reciprocal(lower, type, accuracy.flags, a, b);
    if (is_rough) {
        inverse = refined_reciprocal(lower, type, b);
        return refine(lower, type, lower_fmul(lower, type, a, inverse), a, b, inverse);
    }
    ir_value rough = type == IR_F32 ? divide_roughly(lower, accuracy, a, b) : 0;
    if (rough)
        return rough;
    /* Quotients with one divisor then share their reciprocal. */
    if (accuracy.flags & IR_RECIPROCAL && !is_unit(lower, type, a)) {
        inverse = lower_divide_floats(lower, type, accuracy, lower_float(lower, type, 1), b);
        return lower_emit(lower, IR_FMUL, type, accuracy.flags, 0, OPERANDS(a, inverse));
    }
    if (is_unit(lower, type, a) && lower_is_constant(lower, reciprocal_estimate(lower, type, b)))
        return times_reciprocal(lower, type, 0, a, b);
    if (type == IR_F32 && (accuracy.is_divisor_shared || lower_is_constant(lower, b)) &&
        isa_has(lower->target, FEATURE_FULL_RATE_FP64))
        return divide_in_f64(lower, a, b);
    return (type == IR_F32 ? lower->f32_denormals : lower->f16_f64_denormals)
               ? divide_scaled(lower, type, a, b)
               : divide_mantissas(lower, type, a, b);
}

/* |a| modulo |b|, for finite f64s whose exponents differ by 0 to `most_gap`. Each step closes some
 * of the gap and takes off a multiple of the divisor, which an FMA does exactly. */
static ir_value reduce_magnitudes(struct lower *lower, ir_value a, ir_value b, unsigned most_gap)
{
    enum { BITS_PER_STEP = 48 };
    ir_value rest = lower_unary(lower, IR_FABS, IR_F64, lower_mantissa(lower, IR_F64, a));
    ir_value divisor = lower_unary(lower, IR_FABS, IR_F64, lower_mantissa(lower, IR_F64, b));
    ir_value inverse = refined_reciprocal(lower, IR_F64, divisor);
    ir_value exponent = lower_exponent(lower, IR_F64, b);
    ir_value gap = lower_op(lower, IR_SUB, lower_exponent(lower, IR_F64, a), exponent);
    for (unsigned closed = 0; closed < most_gap; closed += BITS_PER_STEP) {
        ir_value step = lower_op_constant(lower, IR_SMIN, gap, BITS_PER_STEP);
        gap = lower_op(lower, IR_SUB, gap, step);
        rest = lower_scale(lower, IR_F64, rest, step);
        ir_value multiple =
            lower_unary(lower, IR_FRINT, IR_F64, lower_fmul(lower, IR_F64, rest, inverse));
        rest = lower_residual(lower, IR_F64, multiple, divisor, rest);
    }
    ir_value is_negative =
        lower_compare(lower, IR_OLT, IR_F64, rest, lower_float(lower, IR_F64, 0));
    rest =
        lower_select(lower, is_negative, lower_binary(lower, IR_FADD, IR_F64, rest, divisor), rest);
    return lower_scale(lower, IR_F64, rest, exponent);
}

/* A zero divisor or an infinite dividend makes a NaN on the way. */
ir_value lower_float_remainder(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                               ir_value a, ir_value b)
{
    if (accuracy.flags & IR_APPROXIMATE) {
        ir_value quotient = lower_divide_floats(lower, type, accuracy, a, b);
        return lower_residual(lower, type, lower_unary(lower, IR_FTRUNC, type, quotient), b, a);
    }
    ir_value dividend = lower_resize_float(lower, IR_F64, type, 0, a);
    ir_value rest =
        reduce_magnitudes(lower, dividend, lower_resize_float(lower, IR_F64, type, 0, b),
                          lower_form(type, 15 + 24, 127 + 149, 1023 + 1074));
    rest = lower_copy_sign(lower, type,
                           lower_resize_float(lower, type, IR_F64, IR_APPROXIMATE, rest), a);
    ir_value magnitude = lower_unary(lower, IR_FABS, type, a);
    ir_value is_smaller =
        lower_compare(lower, IR_OLT, type, magnitude, lower_unary(lower, IR_FABS, type, b));
    return lower_select(lower, is_smaller, a, rest);
}

/* Tries the neighbours of an estimate that is right to an ulp. */
static ir_value root_from_neighbours(struct lower *lower, ir_value a)
{
    ir_value estimate = lower_valu(lower, V_SQRT_F32, IR_F32, OPERANDS(a)),
             zero = lower_i32(lower, 0);
    ir_value below = lower_op_constant(lower, IR_SUB, estimate, 1);
    ir_value above = lower_op_constant(lower, IR_ADD, estimate, 1);
    ir_value is_high = lower_compare(lower, IR_OLE, IR_F32,
                                     lower_residual(lower, IR_F32, below, estimate, a), zero);
    ir_value is_low = lower_compare(lower, IR_OGT, IR_F32,
                                    lower_residual(lower, IR_F32, above, estimate, a), zero);
    return lower_select(lower, is_low, above, lower_select(lower, is_high, below, estimate));
}

/* Goldschmidt's iteration, then Newton's. */
static ir_value root_from_reciprocal(struct lower *lower, ir_type type, ir_value a)
{
    ir_value inverse = lower_valu(lower, type == IR_F32 ? V_RSQ_F32 : V_RSQ_F64, type, OPERANDS(a));
    ir_value half = lower_float(lower, type, 0.5);
    ir_value root = lower_fmul(lower, type, a, inverse),
             slope = lower_fmul(lower, type, inverse, half);
    ir_value error = lower_residual(lower, type, slope, root, half);
    root = lower_fma(lower, type, root, error, root);
    slope = lower_fma(lower, type, slope, error, slope);
    for (unsigned steps = type == IR_F32 ? 1 : 2; steps > 0; steps--)
        root = refine(lower, type, root, a, root, slope);
    return lower_select(
        lower, lower_test_class(lower, type, a, CLASS_ZERO | CLASS_POSITIVE_INFINITY), a, root);
}

ir_value lower_square_root(struct lower *lower, ir_type type, struct lower_accuracy accuracy,
                           ir_value a)
{
    bool is_rough = type == IR_F32 && accuracy.ulps >= 1;
    if (type == IR_F16 || (type == IR_F32 && accuracy.flags & IR_APPROXIMATE) ||
        (is_rough && !lower->f32_denormals))
        return lower_valu(lower, type == IR_F16 ? V_SQRT_F16 : V_SQRT_F32, type, OPERANDS(a));

    /* A small operand is scaled up, so that neither it nor a residual is denormal. */
    double small = type == IR_F64 ? 0x1p-767 : is_rough ? 0x1p-126 : 0x1p-96;
    uint32_t shift = type == IR_F64 ? 128 : 16;
    ir_value is_small = lower_compare(lower, IR_OLT, type, a, lower_float(lower, type, small));
    ir_value zero = lower_i32(lower, 0);
    a = lower_scale(lower, type, a,
                    lower_select(lower, is_small, lower_i32(lower, 2 * shift), zero));
    ir_value root = is_rough ? lower_valu(lower, V_SQRT_F32, type, OPERANDS(a))
                    : type == IR_F32 && lower->f32_denormals ? root_from_neighbours(lower, a)
                                                             : root_from_reciprocal(lower, type, a);
    return lower_scale(lower, type, root,
                       lower_select(lower, is_small, lower_i32(lower, -shift), zero));
}
