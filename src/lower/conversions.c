/* Conversions among floats, and between floats and integers. Each rounds once. */
#include "lower/floats.h"
#include "lower/integers.h"

#include <math.h>

enum { F32_PRECISION = 24, F32_RANGE_BITS = 128, F64_RANGE_BITS = 1024 };

static ir_value f32_to_bf16(struct lower *lower, unsigned flags, ir_value a)
{
    if (!(lower_maximum(lower, a) & 0xffff))
        return lower_op_constant(lower, IR_LSHR, a, 16);
    if (lower_supports(lower, V_CVT_PK_BF16_F32))
        return lower_valu(lower, V_CVT_PK_BF16_F32, IR_V2BF16, OPERANDS(a, a));
    ir_value is_odd = lower_op_constant(lower, IR_AND, lower_op_constant(lower, IR_LSHR, a, 16), 1);
    ir_value rounded = lower_op_constant(lower, IR_ADD, lower_op(lower, IR_ADD, a, is_odd), 0x7fff);
    if (!(flags & IR_NO_NANS)) {
        ir_value is_number = lower_compare(lower, IR_ORD, IR_F32, a, a);
        rounded = lower_select(lower, is_number, rounded, lower_float(lower, IR_F32, NAN));
    }
    return lower_op_constant(lower, IR_LSHR, rounded, 16);
}

/* Truncates, and sets the last bit if any was lost. A second rounding then goes the right way. */
static ir_value f64_to_odd_f32(struct lower *lower, ir_value a)
{
    ir_value nearest = lower_convert(lower, IR_FPTRUNC, IR_F32, IR_F64, a);
    ir_value back = lower_convert(lower, IR_FPEXT, IR_F64, IR_F32, nearest);
    ir_value magnitude = lower_unary(lower, IR_FABS, IR_F64, a);
    ir_value grew =
        lower_compare(lower, IR_OGT, IR_F64, lower_unary(lower, IR_FABS, IR_F64, back), magnitude);
    ir_value truncated = lower_op(lower, IR_SUB, nearest, lower_extend(lower, grew, 1, false, 1));
    ir_value inexact = lower_compare(lower, IR_ONE, IR_F64, back, a);
    return lower_op(lower, IR_OR, truncated, lower_extend(lower, inexact, 1, false, 1));
}

ir_value lower_resize_float(struct lower *lower, ir_type to, ir_type from, unsigned flags,
                            ir_value a)
{
    if (to == from)
        return a;
    if (from == IR_BF16)
        a = lower_op_constant(lower, IR_SHL, a, 16);
    else if (from == IR_F16)
        a = lower_emit(lower, IR_FPEXT, IR_F32, flags, from, &a, 1);
    else if (from == IR_F64 && to != IR_F32 && !(flags & IR_APPROXIMATE))
        a = f64_to_odd_f32(lower, a);
    else if (from == IR_F64)
        a = lower_emit(lower, IR_FPTRUNC, IR_F32, flags, from, &a, 1);

    if (to == IR_F32)
        return a;
    if (to == IR_BF16)
        return f32_to_bf16(lower, flags, a);
    return lower_emit(lower, to == IR_F16 ? IR_FPTRUNC : IR_FPEXT, to, flags, IR_F32, &a, 1);
}

/* Rounds to nearest, and steps to the neighbour if that went the wrong way. */
ir_value lower_round_float(struct lower *lower, ir_type to, ir_type from, struct str mode,
                           ir_value a)
{
    bool to_zero = str_is(mode, "round.towardzero"), upward = str_is(mode, "round.upward");
    if (to_zero && to == IR_F16 && from == IR_F32)
        return lower_valu(lower, V_CVT_PK_RTZ_F16_F32, IR_V2F16, OPERANDS(a, a));
    ir_value nearest = lower_resize_float(lower, to, from, 0, a);
    if (to == from || str_is(mode, "round.tonearest"))
        return nearest;
    if (!to_zero && !upward && !str_is(mode, "round.downward"))
        diag_fail(lower->diag, "the rounding mode \"%.*s\" is not supported", STR_ARG(mode));
    ir_value back = lower_resize_float(lower, from, to, 0, nearest);
    ir_value sign = lower_dword(lower, lower_sign_mask(lower, a), 0);
    ir_value step = lower_op_constant(lower, IR_OR, sign, 1);
    if (to_zero) {
        back = lower_unary(lower, IR_FABS, from, back);
        a = lower_unary(lower, IR_FABS, from, a);
        step = lower_i32(lower, 1);
    }
    ir_value is_wrong = lower_compare(lower, upward ? IR_OLT : IR_OGT, from, back, a);
    return lower_select(lower, is_wrong, lower_op(lower, upward ? IR_ADD : IR_SUB, nearest, step),
                        nearest);
}

/* An unsigned number as `top` times two to the `exponent`. The last bit of `top` says whether any
 * below it was set, which is all that rounding needs of them. */
struct normalized {
    ir_value top, exponent;
};

static struct normalized normalize(struct lower *lower, ir_value a, uint32_t top_dwords)
{
    uint32_t dwords = lower_dwords(lower, a), rest = dwords - top_dwords;
    ir_value upper = lower_extract(lower, a, top_dwords, rest);
    ir_value zeros = lower_count_zeros(lower, IR_FIND_HIGH, rest * 32, upper, true);
    a = lower_shift(lower, IR_SHL, a, zeros);
    ir_value lost = lower_i32(lower, 0);
    for (uint32_t i = 0; i < rest; i++)
        lost = lower_op(lower, IR_OR, lost, lower_dword(lower, a, i));
    ir_value sticky =
        lower_extend(lower, lower_op_constant(lower, IR_UMIN, lost, 1), 32, false, top_dwords);
    return (struct normalized){
        lower_wide(lower, IR_OR, lower_extract(lower, a, rest, top_dwords), sticky),
        lower_op(lower, IR_SUB, lower_i32(lower, rest * 32), zeros)};
}

/* One dword to f32 or f64, or two to f64. */
static ir_value convert_words(struct lower *lower, ir_type type, ir_value a, bool is_signed)
{
    uint32_t top = lower_dwords(lower, a) - 1;
    ir_value high = lower_convert(lower, is_signed ? IR_SITOFP : IR_UITOFP, type, IR_I32,
                                  lower_dword(lower, a, top));
    if (!top)
        return high;
    ir_value low = lower_convert(lower, IR_UITOFP, type, IR_I32, lower_dword(lower, a, 0));
    return lower_fma(lower, type, high, lower_float(lower, type, 0x1p32), low);
}

ir_value lower_integer_to_float(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                bool is_signed)
{
    a = lower_clean(lower, a, bits, is_signed);
    is_signed &= lower_width(lower, a, false) == lower_dwords_for(bits) * 32;
    bits = MAX(lower_width(lower, a, is_signed), 1);
    uint32_t dwords = lower_dwords_for(bits);
    a = lower_extract(lower, a, 0, dwords);
    if (type == IR_F16 && bits <= 16 && bits > 1 && !lower_is_constant(lower, a))
        return lower_valu(lower, is_signed ? V_CVT_F16_I16 : V_CVT_F16_U16, type,
                          OPERANDS(lower_demand(lower, a, 0xffff)));
    /* What an f32 would round is too large for an f16 anyway, but not for a bf16. */
    ir_type first = type == IR_F64 || (type == IR_BF16 && bits > F32_PRECISION) ? IR_F64 : IR_F32;
    uint32_t top_dwords = type == IR_F64 ? 2 : 1;
    if (dwords <= top_dwords)
        return lower_resize_float(lower, type, first, IR_NO_NANS,
                                  convert_words(lower, first, a, is_signed));

    ir_value sign = lower_dword(lower, a, dwords - 1);
    if (is_signed)
        a = lower_negate_if(lower, a, lower_sign_mask(lower, a));
    struct normalized number = normalize(lower, a, top_dwords);
    ir_value result =
        lower_scale(lower, first, convert_words(lower, first, number.top, false), number.exponent);
    if (is_signed)
        result = lower_copy_sign(lower, first, result,
                                 lower_extend(lower, sign, 32, true, first == IR_F64 ? 2 : 1));
    return lower_resize_float(lower, type, first, IR_NO_NANS, result);
}

/* Of a float that is not negative. Each word is taken off exactly, from the top. */
static ir_value split_into_words(struct lower *lower, ir_type type, ir_value a, uint32_t dwords)
{
    ir_value *words = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = dwords - 1; i > 0; i--) {
        ir_value scaled =
            lower_fmul(lower, type, a, lower_float(lower, type, ldexp(1, -32 * (int)i)));
        words[i] = lower_convert(lower, IR_FPTOUI, IR_I32, type, scaled);
        ir_value weight = lower_float(lower, type, -ldexp(1, 32 * (int)i));
        a = lower_fma(lower, type, lower_unary(lower, IR_FTRUNC, type, scaled), weight, a);
    }
    words[0] = lower_convert(lower, IR_FPTOUI, IR_I32, type, a);
    return lower_concat(lower, words, dwords);
}

/* An f64 holds the low word of a negative number exactly, so the sign needs no other care. */
static ir_value f64_to_signed_pair(struct lower *lower, ir_value a)
{
    ir_value whole = lower_unary(lower, IR_FTRUNC, IR_F64, a);
    ir_value scaled = lower_fmul(lower, IR_F64, whole, lower_float(lower, IR_F64, 0x1p-32));
    ir_value high = lower_unary(lower, IR_FFLOOR, IR_F64, scaled);
    ir_value low = lower_fma(lower, IR_F64, high, lower_float(lower, IR_F64, -0x1p32), whole);
    low = lower_convert(lower, IR_FPTOUI, IR_I32, IR_F64, low);
    return lower_pair(lower, low, lower_convert(lower, IR_FPTOSI, IR_I32, IR_F64, high));
}

static uint32_t range_bits(ir_type type)
{
    return type == IR_F16 ? 16 : type == IR_F64 ? F64_RANGE_BITS : F32_RANGE_BITS;
}

ir_value lower_float_to_integer(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                bool is_signed)
{
    uint32_t dwords = lower_dwords_for(bits),
             words = MIN(dwords, lower_dwords_for(range_bits(type)));
    ir_type wide = type == IR_F64 ? IR_F64 : IR_F32;
    a = lower_resize_float(lower, wide, type, 0, a);
    const struct ir_inst *inst = lower_inst(lower, a);
    if (inst->op == IR_FTRUNC && inst->type == wide)
        a = inst->few[0];
    if (words == 2 && is_signed &&
        (wide == IR_F64 || isa_has(lower->target, FEATURE_FULL_RATE_FP64)))
        return f64_to_signed_pair(lower, lower_resize_float(lower, IR_F64, wide, 0, a));
    if (words == 1)
        return lower_extend(
            lower, lower_convert(lower, is_signed ? IR_FPTOSI : IR_FPTOUI, IR_I32, wide, a), 32,
            is_signed, dwords);
    ir_value result =
        split_into_words(lower, wide, is_signed ? lower_unary(lower, IR_FABS, wide, a) : a, words);
    result = lower_extend(lower, result, words * 32, false, dwords);
    if (!is_signed)
        return result;
    return lower_negate_if(lower, result,
                           lower_extend(lower, lower_sign_mask(lower, a), 32, true, dwords));
}

ir_value lower_saturate_to_integer(struct lower *lower, ir_type type, ir_value a, uint32_t bits,
                                   bool is_signed)
{
    uint32_t dwords = lower_dwords_for(bits), magnitude_bits = bits - is_signed;
    ir_value result = lower_float_to_integer(lower, type, a, MAX(bits, 32), is_signed);
    ir_value most = lower_low_mask(lower, magnitude_bits, dwords);
    ir_value least =
        is_signed ? lower_wide(lower, IR_XOR, most, lower_integer_constant(lower, -1, dwords))
                  : lower_zero(lower, dwords);
    /* The instruction saturates, and gives 0 for a NaN. */
    if (dwords == 1)
        return is_signed ? lower_op(lower, IR_SMAX, lower_op(lower, IR_SMIN, result, most), least)
                         : lower_op(lower, IR_UMIN, result, most);
    ir_type wide = type == IR_F64 ? IR_F64 : IR_F32;
    a = lower_resize_float(lower, wide, type, 0, a);
    double limit = magnitude_bits < range_bits(wide) ? ldexp(1, (int)magnitude_bits) : INFINITY;
    ir_value is_high = lower_compare(lower, IR_OGE, wide, a, lower_float(lower, wide, limit));
    ir_value is_low =
        lower_compare(lower, IR_OLE, wide, a, lower_float(lower, wide, is_signed ? -limit : 0));
    result = lower_select(lower, is_high, most, lower_select(lower, is_low, least, result));
    ir_value zero = lower_zero(lower, dwords);
    return lower_select(lower, lower_compare(lower, IR_ORD, wide, a, a), result, zero);
}
