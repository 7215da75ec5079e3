/* Integer division, without branches. The hardware's reciprocals may be off by an ulp or, in f64,
 * right to only 22 bits; each method leaves room for that. */
#include "lower/floats.h"
#include "lower/integers.h"

#include <math.h>

enum {
    MOST_FLOAT_DIVIDEND_BITS = 20,
    MOST_DIVIDEND_DWORDS = 31, /* it must be finite as an f64 */
};

typedef unsigned __int128 uint128;

struct division {
    ir_value quotient, remainder; /* a remainder of 0 is left to the caller */
};

/* Division by a constant: x / divisor is (x * factor) >> shift. */
struct magic {
    uint128 factor;
    unsigned shift;
};

/* The least shift from `least` on whose rounding error stays below one step for x up to `most`
 * (Granlund and Montgomery, 1994). The divisor is no power of two. */
static struct magic find_magic(uint64_t divisor, uint64_t most, unsigned least)
{
    uint128 quotient = 0, remainder = 1;
    for (unsigned shift = 0;; shift++) {
        if (shift >= least && (shift == 128 || !((divisor - remainder) * most >> shift)))
            return (struct magic){quotient + 1, shift};
        quotient = 2 * quotient + (2 * remainder >= divisor);
        remainder = 2 * remainder % divisor;
    }
}

static ir_value shift_by(struct lower *lower, enum ir_op op, ir_value a, unsigned count)
{
    return lower_shift(lower, op, a, lower_i32(lower, count));
}

static ir_value like(struct lower *lower, ir_value model, uint64_t constant)
{
    return lower_integer_constant(lower, (int64_t)constant, lower_dwords(lower, model));
}

static struct division by_power_of_two(struct lower *lower, ir_value x, unsigned count,
                                       bool is_signed)
{
    uint32_t dwords = lower_dwords(lower, x);
    ir_value mask = lower_low_mask(lower, count, dwords);
    if (!is_signed || !count)
        return (struct division){shift_by(lower, IR_LSHR, x, count),
                                 lower_wide(lower, IR_AND, x, mask)};
    ir_value bias =
        shift_by(lower, IR_LSHR, count == 1 ? x : lower_sign_mask(lower, x), dwords * 32 - count);
    return (struct division){shift_by(lower, IR_ASHR, lower_wide(lower, IR_ADD, x, bias), count),
                             0};
}

static ir_value divide_by_unsigned(struct lower *lower, ir_value x, uint64_t divisor)
{
    unsigned bits = lower_dwords(lower, x) * 32;
    uint64_t most = lower_maximum(lower, x);
    if (most / 2 < divisor) {
        ir_value fits = lower_compare_integers(lower, IR_UGE, bits, x, like(lower, x, divisor));
        return lower_extend(lower, fits, 1, false, bits / 32);
    }
    struct magic magic = find_magic(divisor, most, 0);
    if (bits == 32 && !(magic.factor * most >> 32))
        return shift_by(lower, IR_LSHR, lower_op_constant(lower, IR_MUL, x, (uint32_t)magic.factor),
                        magic.shift);
    magic = find_magic(divisor, most, bits);
    if (magic.factor >> bits && divisor % 2 == 0)
        return divide_by_unsigned(lower, shift_by(lower, IR_LSHR, x, trailing_zeros(divisor)),
                                  divisor >> trailing_zeros(divisor));
    ir_value high = lower_multiply_high(lower, x, like(lower, x, (uint64_t)magic.factor), false);
    if (!(magic.factor >> bits))
        return shift_by(lower, IR_LSHR, high, magic.shift - bits);
    /* The factor's top bit did not fit: add x, halving on the way so that the sum does. */
    ir_value half = shift_by(lower, IR_LSHR, lower_wide(lower, IR_SUB, x, high), 1);
    return shift_by(lower, IR_LSHR, lower_wide(lower, IR_ADD, half, high), magic.shift - bits - 1);
}

static ir_value divide_by_positive(struct lower *lower, ir_value x, uint64_t divisor)
{
    unsigned bits = lower_dwords(lower, x) * 32;
    if (is_power_of_two(divisor))
        return by_power_of_two(lower, x, trailing_zeros(divisor), true).quotient;
    uint64_t most = UINT64_C(1) << (lower_signed_width(lower, x) - 1);
    struct magic magic = find_magic(divisor, most, 0);
    ir_value floor;
    if (bits == 32 && !(magic.factor * most >> 31) && magic.shift < 32) {
        floor = shift_by(lower, IR_ASHR,
                         lower_op_constant(lower, IR_MUL, x, (uint32_t)magic.factor), magic.shift);
    } else {
        magic = find_magic(divisor, most, bits);
        floor = lower_multiply_high(lower, x, like(lower, x, (uint64_t)magic.factor), true);
        if (magic.factor >> (bits - 1))
            floor = lower_wide(lower, IR_ADD, floor, x);
        floor = shift_by(lower, IR_ASHR, floor, magic.shift - bits);
    }
    return lower_wide(lower, IR_ADD, floor, shift_by(lower, IR_LSHR, x, bits - 1));
}

/* With no remainder, the odd part of the divisor has an inverse. */
static ir_value divide_exactly(struct lower *lower, ir_value x, uint64_t divisor, bool is_signed)
{
    unsigned twos = trailing_zeros(divisor);
    uint64_t odd = is_signed ? (uint64_t)((int64_t)divisor >> twos) : divisor >> twos,
             inverse = odd;
    while (odd * inverse != 1)
        inverse *= 2 - odd * inverse;
    x = shift_by(lower, is_signed ? IR_ASHR : IR_LSHR, x, twos);
    return lower_multiply(lower, x, like(lower, x, inverse));
}

static struct division by_constant(struct lower *lower, ir_value x, uint64_t divisor,
                                   bool is_signed, unsigned flags)
{
    if (is_signed)
        divisor = (uint64_t)sign_extend(divisor, lower_dwords(lower, x) * 32);
    if (flags & IR_EXACT)
        return (struct division){divide_exactly(lower, x, divisor, is_signed), 0};
    if (!is_signed)
        return (struct division){divide_by_unsigned(lower, x, divisor), 0};
    if ((int64_t)divisor > 0)
        return (struct division){divide_by_positive(lower, x, divisor), 0};
    ir_value negated = divide_by_positive(lower, x, -divisor);
    return (struct division){lower_wide(lower, IR_SUB, like(lower, x, 0), negated), 0};
}

static ir_value reciprocal_of_dword(struct lower *lower, enum ir_op conversion, ir_value y)
{
    return lower_valu(lower, V_RCP_IFLAG_F32, IR_F32,
                      OPERANDS(lower_convert(lower, conversion, IR_F32, IR_I32, y)));
}

/* (x + 1/2) / y is at least 1/2y from an integer, and for a short x the float's error is less. */
static struct division in_floats(struct lower *lower, ir_value x, ir_value y, bool is_signed)
{
    enum ir_op conversion = is_signed ? IR_SITOFP : IR_UITOFP;
    ir_value dividend = lower_convert(lower, conversion, IR_F32, IR_I32, x);
    ir_value half = lower_float(lower, IR_F32, 0.5);
    if (is_signed)
        half = lower_copy_sign(lower, IR_F32, half, x);
    dividend = lower_binary(lower, IR_FADD, IR_F32, dividend, half);
    ir_value ratio =
        lower_binary(lower, IR_FMUL, IR_F32, dividend, reciprocal_of_dword(lower, conversion, y));
    return (struct division){
        lower_convert(lower, is_signed ? IR_FPTOSI : IR_FPTOUI, IR_I32, IR_F32, ratio), 0};
}

/* Raises a quotient that may be one too small. */
static struct division correct(struct lower *lower, struct division estimate, ir_value y)
{
    uint32_t dwords = lower_dwords(lower, y);
    ir_value is_short = lower_compare_integers(lower, IR_UGE, dwords * 32, estimate.remainder, y);
    ir_value quotient = lower_wide(lower, IR_ADD, estimate.quotient,
                                   lower_extend(lower, is_short, 1, false, dwords));
    ir_value reduced = lower_wide(lower, IR_SUB, estimate.remainder, y);
    return (struct division){
        quotient, dwords == 1 ? lower_op(lower, IR_UMIN, reduced, estimate.remainder)
                              : lower_select(lower, is_short, reduced, estimate.remainder)};
}

/* Rodeheffer, "Software Integer Division" (2008): a fixed-point reciprocal from below and one
 * Newton step leave the quotient at most two short. */
static struct division of_dwords(struct lower *lower, ir_value x, ir_value y)
{
    uint32_t block = lower_leave_loops(lower, y);
    ir_value scale = lower_float(lower, IR_F32, 0x1p32 - 512);
    ir_value scaled =
        lower_binary(lower, IR_FMUL, IR_F32, reciprocal_of_dword(lower, IR_UITOFP, y), scale);
    ir_value inverse = lower_convert(lower, IR_FPTOUI, IR_I32, IR_F32, scaled);
    ir_value error =
        lower_op(lower, IR_MUL, lower_op(lower, IR_SUB, lower_i32(lower, 0), y), inverse);
    inverse = lower_op(lower, IR_ADD, inverse, lower_op(lower, IR_UMUL_HIGH, inverse, error));
    lower->block = block;
    ir_value quotient = lower_op(lower, IR_UMUL_HIGH, x, inverse);
    struct division estimate = {quotient,
                                lower_op(lower, IR_SUB, x, lower_op(lower, IR_MUL, quotient, y))};
    return correct(lower, correct(lower, estimate, y), y);
}

/* Within a few ulps. */
static ir_value approximate_f64(struct lower *lower, ir_value x)
{
    ir_value sum = 0;
    for (uint32_t i = MAX(lower_dwords_for(lower_width(lower, x, false)), 1); i-- > 0;) {
        ir_value word = lower_convert(lower, IR_UITOFP, IR_F64, IR_I32, lower_dword(lower, x, i));
        sum = sum ? lower_fma(lower, IR_F64, sum, lower_float(lower, IR_F64, 0x1p32), word) : word;
    }
    return sum;
}

/* Takes a digit of `size` words, at word `position` of the quotient, off the remainder. */
static struct division take_digit(struct lower *lower, struct division state, ir_value y,
                                  ir_value inverse, uint32_t position, uint32_t size)
{
    uint32_t dwords = lower_dwords(lower, y);
    ir_value ratio =
        lower_binary(lower, IR_FMUL, IR_F64, approximate_f64(lower, state.remainder), inverse);
    if (position)
        ratio = lower_binary(lower, IR_FMUL, IR_F64, ratio,
                             lower_float(lower, IR_F64, ldexp(1, -32 * (int)position)));
    ir_value digit = lower_float_to_integer(lower, IR_F64, ratio, size * 32, false);
    digit = shift_by(lower, IR_SHL, lower_extend(lower, digit, size * 32, false, dwords),
                     position * 32);
    ir_value quotient = lower_wide(lower, IR_ADD, state.quotient, digit);
    return (struct division){
        quotient, lower_wide(lower, IR_SUB, state.remainder, lower_multiply(lower, digit, y))};
}

/* Long division. The reciprocal is low by 2^-45 to 2^-42, more than all roundings can add, so no
 * digit is ever too large, and each leaves a remainder whose next digit fits two words. */
static struct division of_many_words(struct lower *lower, ir_value x, ir_value y)
{
    uint32_t dwords = lower_dwords(lower, x);
    if (dwords > MOST_DIVIDEND_DWORDS)
        diag_fail(lower->diag, "a division is wider than %d bits", MOST_DIVIDEND_DWORDS * 32);
    uint32_t block = lower_leave_loops(lower, y);
    ir_value divisor = approximate_f64(lower, y);
    ir_value inverse = lower_valu(lower, V_RCP_F64, IR_F64, OPERANDS(divisor));
    ir_value nearly_one = lower_float(lower, IR_F64, 1 - 0x1p-44);
    ir_value error =
        lower_fma(lower, IR_F64, lower_unary(lower, IR_FNEG, IR_F64, divisor), inverse, nearly_one);
    inverse = lower_fma(lower, IR_F64, inverse, error, inverse);
    lower->block = block;

    struct division state = {lower_zero(lower, dwords), x};
    for (uint32_t position = dwords - 1; position-- > 0;)
        state = take_digit(lower, state, y, inverse, position, 2);
    return correct(lower, take_digit(lower, state, y, inverse, 0, 1), y);
}

static struct division of_unsigned(struct lower *lower, ir_value x, ir_value y)
{
    return lower_dwords(lower, x) == 1 ? of_dwords(lower, x, y) : of_many_words(lower, x, y);
}

static struct division of_signed(struct lower *lower, ir_value x, ir_value y)
{
    uint32_t bits = lower_dwords(lower, x) * 32;
    ir_value dividend = lower_integer(lower, IR_ABS, bits, 0, x, 0, 0);
    uint32_t block = lower_leave_loops(lower, y);
    ir_value divisor = lower_integer(lower, IR_ABS, bits, 0, y, 0, 0);
    lower->block = block;
    struct division result = of_unsigned(lower, dividend, divisor);
    ir_value differ = lower_sign_mask(lower, lower_wide(lower, IR_XOR, x, y));
    result.quotient = lower_negate_if(lower, result.quotient, differ);
    result.remainder = lower_negate_if(lower, result.remainder, lower_sign_mask(lower, x));
    return result;
}

static struct division divide(struct lower *lower, ir_value x, ir_value y, bool is_signed,
                              unsigned flags)
{
    uint32_t dwords = lower_dwords(lower, x);
    if (lower_equals(lower, y, 0))
        return (struct division){y, y};
    int twos = lower_exact_logarithm(lower, y);
    if (twos >= 0 && !(is_signed && (flags & IR_EXACT || twos == (int)dwords * 32 - 1)))
        return by_power_of_two(lower, x, (unsigned)twos, is_signed);
    if (lower_is_constant(lower, y))
        return by_constant(lower, x, lower_bits(lower, y), is_signed, flags);
    if (dwords == 1 && lower_width(lower, x, is_signed) <= MOST_FLOAT_DIVIDEND_BITS)
        return in_floats(lower, x, y, is_signed);
    return is_signed ? of_signed(lower, x, y) : of_unsigned(lower, x, y);
}

/* A divisor whose upper words are not all zero is larger than this dividend. */
static ir_value divide_short_by_long(struct lower *lower, enum ir_op op, ir_value a, ir_value b,
                                     uint32_t kept)
{
    uint32_t dwords = lower_dwords(lower, a);
    ir_value x = lower_extract(lower, a, 0, kept),
             upper = lower_extract(lower, b, kept, dwords - kept);
    ir_value is_short = lower_compare_integers(lower, IR_EQ, (dwords - kept) * 32, upper,
                                               lower_zero(lower, dwords - kept));
    ir_value result = lower_divide(lower, op, 0, x, lower_extract(lower, b, 0, kept));
    result = lower_select(lower, is_short, result, op == IR_UDIV ? lower_zero(lower, kept) : x);
    return lower_extend(lower, result, kept * 32, false, dwords);
}

ir_value lower_divide(struct lower *lower, enum ir_op op, unsigned flags, ir_value a, ir_value b)
{
    uint32_t dwords = lower_dwords(lower, a);
    bool wants_quotient = op == IR_UDIV || op == IR_SDIV;
    bool is_signed =
        (op == IR_SDIV || op == IR_SREM) && (lower_width(lower, a, false) == dwords * 32 ||
                                             lower_width(lower, b, false) == dwords * 32);
    /* The lowest dividend over -1 takes one more bit than it had. */
    bool may_grow = is_signed && wants_quotient && lower_width(lower, b, false) == dwords * 32;
    uint32_t result_bits = lower_width(lower, a, is_signed) + may_grow;
    uint32_t divisor_bits = lower_width(lower, b, is_signed);
    uint32_t needed = MIN(dwords, lower_dwords_for(MAX(MAX(result_bits, divisor_bits), 1)));
    uint32_t dividend_dwords = lower_dwords_for(MAX(result_bits, 1));
    if (!is_signed && dividend_dwords < needed)
        return divide_short_by_long(lower, wants_quotient ? IR_UDIV : IR_UREM, a, b,
                                    dividend_dwords);
    ir_value x = lower_extract(lower, a, 0, needed), y = lower_extract(lower, b, 0, needed);

    struct division result = divide(lower, x, y, is_signed, flags);
    if (needed == 1 && !is_signed && !lower_is_constant(lower, y))
        lower_assume_zeros(lower, result.quotient, ~low_mask(result_bits));
    if (wants_quotient)
        return lower_extend(lower, result.quotient, needed * 32, is_signed, dwords);
    /* A remainder is below its divisor, so its upper words need no arithmetic. */
    uint32_t kept = MIN(needed, lower_dwords_for(MAX(divisor_bits, 1)));
    ir_value remainder = result.remainder;
    if (!remainder) {
        ir_value quotient = lower_extract(lower, result.quotient, 0, kept);
        ir_value product = lower_multiply(lower, quotient, lower_extract(lower, y, 0, kept));
        remainder = lower_wide(lower, IR_SUB, lower_extract(lower, x, 0, kept), product);
    }
    if (kept == 1 && !is_signed && lower_is_constant(lower, y))
        lower_assume_zeros(lower, remainder, ~low_mask(bit_length(lower_bits(lower, y) - 1)));
    return lower_extend(lower, remainder, kept * 32, is_signed, dwords);
}
