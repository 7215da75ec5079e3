/* Exponentials, logarithms and sines, from the hardware's base-2 and whole-turn forms. */
#include "lower/floats.h"

#include <math.h>

/* A constant to 48 bits, as the sum of two floats. */
struct long_constant {
    double head, tail;
};

static struct long_constant long_constant_of(double value)
{
    return (struct long_constant){(float)value, value - (float)value};
}

static ir_value f32(struct lower *lower, double value)
{
    return lower_float(lower, IR_F32, value);
}

/* What the rounded product of `a` and the constant's head lacks. */
static ir_value product_error(struct lower *lower, ir_value a, struct long_constant factor,
                              ir_value product)
{
    ir_value negated = lower_unary(lower, IR_FNEG, IR_F32, product);
    ir_value error = lower_fma(lower, IR_F32, a, f32(lower, factor.head), negated);
    return lower_fma(lower, IR_F32, a, f32(lower, factor.tail), error);
}

static ir_value or_zero(struct lower *lower, ir_value condition, ir_value value)
{
    return lower_select(lower, condition, value, lower_i32(lower, 0));
}

/* v_exp_f32 gives no denormals, so those are made larger and scaled back. */
static ir_value power_of_two(struct lower *lower, ir_value a, bool keeps_denormals)
{
    if (!keeps_denormals)
        return lower_valu(lower, V_EXP_F32, IR_F32, OPERANDS(a));
    ir_value is_small = lower_compare(lower, IR_OLT, IR_F32, a, f32(lower, -126));
    a = lower_binary(lower, IR_FADD, IR_F32, a, or_zero(lower, is_small, f32(lower, 64)));
    ir_value power = lower_valu(lower, V_EXP_F32, IR_F32, OPERANDS(a));
    return lower_scale(lower, IR_F32, power,
                       or_zero(lower, is_small, lower_i32(lower, (uint32_t)-64)));
}

static double binary_logarithm_of(enum lower_base base)
{
    return base == BASE_2 ? 1 : base == BASE_E ? M_LOG2E : M_LN10 / M_LN2;
}

static ir_value accurate_exponential(struct lower *lower, enum lower_base base, unsigned flags,
                                     ir_value a)
{
    double scale = binary_logarithm_of(base);
    struct long_constant factor = long_constant_of(scale);
    ir_value product = lower_fmul(lower, IR_F32, a, f32(lower, factor.head));
    ir_value whole = lower_unary(lower, IR_FRINT, IR_F32, product);
    ir_value fraction = lower_fsub(lower, IR_F32, product, whole);
    fraction =
        lower_binary(lower, IR_FADD, IR_F32, fraction, product_error(lower, a, factor, product));
    ir_value power = power_of_two(lower, fraction, false);
    power =
        lower_scale(lower, IR_F32, power, lower_convert(lower, IR_FPTOSI, IR_I32, IR_F32, whole));
    /* Far out, the fraction is not small or no number. */
    power =
        or_zero(lower, lower_compare(lower, IR_FUGE, IR_F32, a, f32(lower, -160 / scale)), power);
    if (flags & IR_NO_INFINITIES)
        return power;
    ir_value is_near = lower_compare(lower, IR_FULE, IR_F32, a, f32(lower, 160 / scale));
    return lower_select(lower, is_near, power, f32(lower, INFINITY));
}

ir_value lower_exponential(struct lower *lower, enum lower_base base, ir_type type, unsigned flags,
                           ir_value a)
{
    if (type == IR_F16 && base == BASE_2)
        return lower_valu(lower, V_EXP_F16, type, OPERANDS(a));
    if (type == IR_F32 && base != BASE_2 && !(flags & IR_APPROXIMATE))
        return accurate_exponential(lower, base, flags, a);
    a = lower_resize_float(lower, IR_F32, type, 0, a);
    if (base != BASE_2)
        a = lower_fmul(lower, IR_F32, a, f32(lower, binary_logarithm_of(base)));
    return lower_resize_float(lower, type, IR_F32, 0,
                              power_of_two(lower, a, type == IR_F32 && lower->f32_denormals));
}

/* v_log_f32 takes no denormals either. */
static ir_value logarithm_of_f32(struct lower *lower, enum lower_base base, unsigned flags,
                                 ir_value a, bool keeps_denormals)
{
    enum { SHIFT = 32 };
    struct long_constant factor = long_constant_of(1 / binary_logarithm_of(base));
    ir_value is_small = lower_i1(lower, false);
    if (keeps_denormals)
        is_small = lower_compare(lower, IR_OLT, IR_F32, a, f32(lower, 0x1p-126));
    a = lower_scale(lower, IR_F32, a, or_zero(lower, is_small, lower_i32(lower, SHIFT)));
    ir_value binary = lower_valu(lower, V_LOG_F32, IR_F32, OPERANDS(a));
    ir_value result =
        base == BASE_2 ? binary : lower_fmul(lower, IR_F32, binary, f32(lower, factor.head));
    if (base != BASE_2 && !(flags & IR_APPROXIMATE)) {
        result = lower_binary(lower, IR_FADD, IR_F32, result,
                              product_error(lower, binary, factor, result));
        if (!(flags & IR_NO_INFINITIES)) {
            ir_value magnitude = lower_unary(lower, IR_FABS, IR_F32, binary);
            ir_value is_finite =
                lower_compare(lower, IR_OLT, IR_F32, magnitude, f32(lower, INFINITY));
            result = lower_select(lower, is_finite, result, binary);
        }
    }
    if (!keeps_denormals)
        return result;
    return lower_fsub(lower, IR_F32, result,
                      or_zero(lower, is_small, f32(lower, SHIFT * factor.head)));
}

ir_value lower_logarithm(struct lower *lower, enum lower_base base, ir_type type, unsigned flags,
                         ir_value a)
{
    if (type == IR_F32)
        return logarithm_of_f32(lower, base, flags, a, lower->f32_denormals);
    if (base == BASE_2)
        return lower_valu(lower, V_LOG_F16, type, OPERANDS(a));
    a = lower_resize_float(lower, IR_F32, type, 0, a);
    return lower_resize_float(lower, type, IR_F32, 0,
                              logarithm_of_f32(lower, base, IR_APPROXIMATE, a, false));
}

/* The multiply makes 0 of 0 times anything, which gives the right power of 1 and to the 0. */
static ir_value power_of_magnitude(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    bool keeps_denormals = type == IR_F32 && lower->f32_denormals;
    a = lower_resize_float(lower, IR_F32, type, 0, lower_unary(lower, IR_FABS, type, a));
    ir_value logarithm = logarithm_of_f32(lower, BASE_2, 0, a, keeps_denormals);
    ir_value exponent = lower_valu(lower, V_MUL_DX9_ZERO_F32, IR_F32, OPERANDS(b, logarithm));
    return lower_resize_float(lower, type, IR_F32, 0,
                              power_of_two(lower, exponent, keeps_denormals));
}

static ir_value is_whole(struct lower *lower, ir_value a)
{
    return lower_compare(lower, IR_OEQ, IR_F32, lower_unary(lower, IR_FTRUNC, IR_F32, a), a);
}

ir_value lower_power(struct lower *lower, ir_type type, ir_value a, ir_value b)
{
    b = lower_resize_float(lower, IR_F32, type, 0, b);
    ir_value magnitude = power_of_magnitude(lower, type, a, b);
    ir_value is_even = is_whole(lower, lower_fmul(lower, IR_F32, b, f32(lower, 0.5)));
    ir_value of_whole =
        lower_select(lower, is_even, magnitude, lower_copy_sign(lower, type, magnitude, a));
    ir_value has_no_root = lower_test_class(lower, type, a, CLASS_NEGATIVE_NUMBER);
    ir_value of_fraction =
        lower_select(lower, has_no_root, lower_float(lower, type, NAN), magnitude);
    return lower_select(lower, is_whole(lower, b), of_whole, of_fraction);
}

ir_value lower_integer_power(struct lower *lower, ir_type type, ir_value a, ir_value count)
{
    ir_value times = lower_integer_to_float(lower, IR_F32, count, 32, true);
    ir_value magnitude = power_of_magnitude(lower, type, a, times);
    ir_value odd_sign = lower_op_constant(lower, IR_SHL, count, type == IR_F32 ? 31 : 15);
    return lower_copy_sign(lower, type, magnitude, lower_op(lower, IR_AND, odd_sign, a));
}

ir_value lower_sine(struct lower *lower, ir_type type, ir_value a, bool is_cosine)
{
    a = lower_resize_float(lower, IR_F32, type, 0, a);
    ir_value turns = lower_fmul(lower, IR_F32, a, f32(lower, M_1_PI / 2));
    if (isa_has(lower->target, FEATURE_TRIG_REDUCED_RANGE))
        turns = lower_valu(lower, V_FRACT_F32, IR_F32, OPERANDS(turns));
    ir_value result = lower_valu(lower, is_cosine ? V_COS_F32 : V_SIN_F32, IR_F32, OPERANDS(turns));
    return lower_resize_float(lower, type, IR_F32, 0, result);
}
