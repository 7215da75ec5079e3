/* Products of several words. A pair of words costs one multiply, unless one is known to be zero or
 * the product lands above the result. */
#include "lower/integers.h"

static ir_value zero_extended(struct lower *lower, ir_value dword)
{
    return lower_pair(lower, dword, lower_i32(lower, 0));
}

/* Adds `factor` times the first `count` words of `b` to `count` words of the sum. */
static void add_row(struct lower *lower, ir_value *sum, ir_value factor, ir_value b, uint32_t count)
{
    ir_value carry = lower_i32(lower, 0);
    for (uint32_t j = 0; j + 1 < count; j++) {
        ir_value addend = zero_extended(lower, sum[j]);
        addend = lower_binary(lower, IR_ADD, IR_I64, addend, zero_extended(lower, carry));
        ir_value column = lower_emit(lower, IR_UMAD_WIDE, IR_I64, 0, 0,
                                     OPERANDS(factor, lower_dword(lower, b, j), addend));
        sum[j] = lower_dword(lower, column, 0);
        carry = lower_dword(lower, column, 1);
    }
    ir_value top = lower_op(lower, IR_MUL, factor, lower_dword(lower, b, count - 1));
    sum[count - 1] = lower_op(lower, IR_ADD, lower_op(lower, IR_ADD, sum[count - 1], carry), top);
}

ir_value lower_multiply_add(struct lower *lower, ir_value a, ir_value b, ir_value addend)
{
    bool is_signed = lower_signed_width(lower, a) <= 32 && lower_signed_width(lower, b) <= 32;
    ir_value a_low = lower_dword(lower, a, 0), b_low = lower_dword(lower, b, 0);
    ir_value sum = lower_emit(lower, is_signed ? IR_SMAD_WIDE : IR_UMAD_WIDE, IR_I64, 0, 0,
                              OPERANDS(a_low, b_low, addend));
    if (is_signed)
        return sum;
    ir_value high = lower_dword(lower, sum, 1);
    high = lower_op(lower, IR_ADD, high, lower_op(lower, IR_MUL, a_low, lower_dword(lower, b, 1)));
    high = lower_op(lower, IR_ADD, high, lower_op(lower, IR_MUL, b_low, lower_dword(lower, a, 1)));
    return lower_pair(lower, lower_dword(lower, sum, 0), high);
}

static ir_value multiply_words(struct lower *lower, ir_value a, ir_value b)
{
    uint32_t dwords = lower_dwords(lower, a);
    uint32_t b_width = lower_width(lower, b, false);
    if (b_width < lower_width(lower, a, false))
        SWAP(a, b);
    ir_value *sum = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = 0; i < dwords; i++)
        sum[i] = lower_i32(lower, 0);
    for (uint32_t i = 0; i < dwords; i++) {
        ir_value factor = lower_dword(lower, a, i);
        if (!lower_equals(lower, factor, 0))
            add_row(lower, sum + i, factor, b, dwords - i);
    }
    return lower_concat(lower, sum, dwords);
}

/* A factor whose upper half is only its sign counts as unsigned: where it is negative, that makes
 * the product too large by the other factor, shifted. */
static ir_value drop_sign(struct lower *lower, ir_value *factor, ir_value other)
{
    uint32_t dwords = lower_dwords(lower, other);
    uint32_t kept = lower_dwords_for(lower_width(lower, *factor, true));
    if (kept * 2 > dwords || lower_width(lower, *factor, false) < dwords * 32)
        return lower_zero(lower, dwords);
    ir_value excess = lower_wide(lower, IR_AND, other, lower_sign_mask(lower, *factor));
    *factor = lower_extend(lower, *factor, kept * 32, false, dwords);
    return lower_shift(lower, IR_SHL, excess, lower_i32(lower, kept * 32));
}

ir_value lower_multiply(struct lower *lower, ir_value a, ir_value b)
{
    uint32_t dwords = lower_dwords(lower, a);
    if (dwords == 1)
        return lower_op(lower, IR_MUL, a, b);
    if (lower_is_constant(lower, a))
        SWAP(a, b);
    int twos = lower_exact_logarithm(lower, b);
    if (twos >= 0)
        return lower_shift(lower, IR_SHL, a, lower_i32(lower, (uint32_t)twos));
    if (dwords == 2 || (lower_width(lower, a, true) <= 32 && lower_width(lower, b, true) <= 32)) {
        ir_value low = lower_extract(lower, a, 0, 2), zero = lower_i64(lower, 0);
        ir_value product = lower_multiply_add(lower, low, lower_extract(lower, b, 0, 2), zero);
        return lower_extend(lower, product, 64, true, dwords);
    }
    ir_value first_excess = drop_sign(lower, &a, b);
    ir_value second_excess = drop_sign(lower, &b, a);
    ir_value product = lower_wide(lower, IR_SUB, multiply_words(lower, a, b), first_excess);
    return lower_wide(lower, IR_SUB, product, second_excess);
}

ir_value lower_multiply_high(struct lower *lower, ir_value a, ir_value b, bool is_signed)
{
    uint32_t dwords = lower_dwords(lower, a);
    if (dwords == 1)
        return lower_op(lower, is_signed ? IR_SMUL_HIGH : IR_UMUL_HIGH, a, b);
    a = lower_extend(lower, a, dwords * 32, is_signed, 2 * dwords);
    b = lower_extend(lower, b, dwords * 32, is_signed, 2 * dwords);
    return lower_extract(lower, lower_multiply(lower, a, b), dwords, dwords);
}
