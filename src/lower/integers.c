#include "lower/integers.h"

ir_value lower_integer_constant(struct lower *lower, int64_t value, uint32_t dwords)
{
    if (dwords == 1)
        return lower_i32(lower, (uint32_t)value);
    return lower_extend(lower, lower_i64(lower, (uint64_t)value), 64, true, dwords);
}

ir_value lower_low_mask(struct lower *lower, uint32_t count, uint32_t dwords)
{
    ir_value *words = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = 0; i < dwords; i++)
        words[i] = lower_i32(lower, (uint32_t)low_mask(count - MIN(count, i * 32)));
    return lower_concat(lower, words, dwords);
}

ir_value lower_wide(struct lower *lower, enum ir_op op, ir_value a, ir_value b)
{
    uint32_t dwords = lower_dwords(lower, a);
    if (dwords <= 2)
        return lower_binary(lower, op, dwords == 1 ? IR_I32 : IR_I64, a, b);
    if (op == IR_ADD || op == IR_SUB) {
        /* Low words that are zero take no part. */
        uint32_t idle = 0;
        while (idle < dwords && lower_equals(lower, lower_dword(lower, b, idle), 0))
            idle++;
        if (idle == dwords || (op == IR_ADD && lower_equals(lower, a, 0)))
            return idle == dwords ? a : b;
        ir_value upper_a = lower_extract(lower, a, idle, dwords - idle);
        ir_value upper_b = lower_extract(lower, b, idle, dwords - idle);
        ir_value sum = lower_binary(lower, op, ir_dwords_type(&lower->module->types, dwords - idle),
                                    upper_a, upper_b);
        return idle ? lower_concat(lower, OPERANDS(lower_extract(lower, a, 0, idle), sum)) : sum;
    }
    ir_value *words = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = 0; i < dwords; i++) {
        ir_value word = lower_dword(lower, a, i);
        words[i] = lower_op(lower, op, word, lower_dword(lower, b, i));
    }
    return lower_concat(lower, words, dwords);
}

static ir_value sign_word(struct lower *lower, ir_value a)
{
    return lower_op_constant(lower, IR_ASHR, lower_dword(lower, a, lower_dwords(lower, a) - 1), 31);
}

ir_value lower_sign_mask(struct lower *lower, ir_value a)
{
    return lower_extend(lower, sign_word(lower, a), 32, true, lower_dwords(lower, a));
}

ir_value lower_negate_if(struct lower *lower, ir_value a, ir_value sign_mask)
{
    return lower_wide(lower, IR_SUB, lower_wide(lower, IR_XOR, a, sign_mask), sign_mask);
}

uint32_t lower_width(struct lower *lower, ir_value a, bool is_signed)
{
    uint32_t dwords = lower_dwords(lower, a);
    if (dwords <= 2)
        return is_signed ? lower_signed_width(lower, a) : lower_unsigned_width(lower, a);
    for (uint32_t top = dwords - 1;; top--) {
        ir_value word = lower_dword(lower, a, top);
        uint32_t width = lower_width(lower, word, is_signed);
        if (!top || width > is_signed)
            return top * 32 + width;
        if (is_signed && word != sign_word(lower, lower_dword(lower, a, top - 1)))
            return top * 32 + 1;
    }
}

int lower_exact_logarithm(struct lower *lower, ir_value a)
{
    if (lower_is_constant(lower, a))
        return is_power_of_two(lower_bits(lower, a)) ? (int)trailing_zeros(lower_bits(lower, a))
                                                     : -1;
    int logarithm = -1;
    for (uint32_t i = 0; i < lower_dwords(lower, a) && lower_dwords(lower, a) > 2; i++) {
        ir_value word = lower_dword(lower, a, i);
        if (lower_equals(lower, word, 0))
            continue;
        if (logarithm >= 0 || lower_exact_logarithm(lower, word) < 0)
            return -1;
        logarithm = (int)i * 32 + lower_exact_logarithm(lower, word);
    }
    return logarithm;
}

/* Moves whole words in stages, one for each bit of the count, and then the bits within them. */
static ir_value shift_words(struct lower *lower, enum ir_op op, ir_value a, ir_value count)
{
    uint32_t dwords = lower_dwords(lower, a);
    bool left = op == IR_SHL;
    ir_value fill = op == IR_ASHR ? sign_word(lower, a) : lower_i32(lower, 0);
    /* Words move towards index 0, and the fill follows them. */
    ir_value *words = arena_new_uninit(lower->scratch, ir_value, 2 * dwords + 1);
    for (uint32_t i = 0; i < dwords; i++)
        words[i] = lower_dword(lower, a, left ? dwords - 1 - i : i);
    words[dwords] = fill;
    for (uint32_t step = 1; step < dwords; step *= 2) {
        ir_value bit = lower_op_constant(lower, IR_AND, count, step * 32);
        ir_value moves = lower_compare(lower, IR_NE, IR_I32, bit, lower_i32(lower, 0));
        for (uint32_t i = 0; i < dwords; i++)
            words[i] = lower_select(lower, moves, words[MIN(i + step, dwords)], words[i]);
    }
    ir_value *result = words + dwords + 1;
    for (uint32_t i = 0; i < dwords; i++) {
        ir_value *word = &result[left ? dwords - 1 - i : i];
        if (i == dwords - 1)
            *word = lower_op(lower, op, words[i], count);
        else if (left)
            *word = lower_integer(lower, IR_FSHL, 32, 0, words[i], words[i + 1], count);
        else
            *word =
                lower_emit(lower, IR_FSHR, IR_I32, 0, 0, OPERANDS(words[i + 1], words[i], count));
    }
    return lower_concat(lower, result, dwords);
}

ir_value lower_shift(struct lower *lower, enum ir_op op, ir_value a, ir_value count)
{
    uint32_t dwords = lower_dwords(lower, a);
    if (dwords > 2)
        return shift_words(lower, op, a, count);
    return lower_binary(lower, op, dwords == 1 ? IR_I32 : IR_I64, a, count);
}

static bool is_clean(const struct lower *lower, ir_value dword, uint32_t bits, bool is_signed)
{
    return lower_is_constant(lower, dword) ||
           (is_signed ? lower_signed_width(lower, dword) : lower_unsigned_width(lower, dword)) <=
               bits;
}

/* Whether a 16-bit instruction saves extending an operand. */
static bool prefers_16_bits(const struct lower *lower, uint32_t bits, bool is_signed, ir_value a,
                            ir_value b)
{
    return bits == 16 && (lower_is_vector(lower, a) || lower_is_vector(lower, b)) &&
           !(is_clean(lower, a, 16, is_signed) && is_clean(lower, b, 16, is_signed));
}

static ir_value compare_halves(struct lower *lower, enum ir_predicate predicate, ir_value a,
                               ir_value b)
{
    static const uint16_t compares[] = {V_CMP_EQ_U16, V_CMP_NE_U16, V_CMP_GT_U16, V_CMP_GE_U16,
                                        V_CMP_LT_U16, V_CMP_LE_U16, V_CMP_GT_I16, V_CMP_GE_I16,
                                        V_CMP_LT_I16, V_CMP_LE_I16};
    return lower_valu(lower, compares[predicate - IR_EQ], IR_I1,
                      OPERANDS(lower_demand(lower, a, 0xffff), lower_demand(lower, b, 0xffff)));
}

ir_value lower_compare_integers(struct lower *lower, enum ir_predicate predicate, uint32_t bits,
                                ir_value a, ir_value b)
{
    if (bits == 32 || bits == 64)
        return lower_compare(lower, predicate, bits == 32 ? IR_I32 : IR_I64, a, b);
    bool is_signed = predicate >= IR_SGT;
    if (prefers_16_bits(lower, bits, is_signed, a, b))
        return compare_halves(lower, predicate, a, b);
    a = lower_clean(lower, a, bits, is_signed);
    b = lower_clean(lower, b, bits, is_signed);

    /* Pair by pair from the bottom; a higher pair decides unless it is equal. */
    uint32_t dwords = lower_dwords_for(bits);
    ir_value result = 0;
    for (uint32_t first = 0; first < dwords; first += 2) {
        uint32_t size = MIN(2, dwords - first);
        ir_type type = size == 1 ? IR_I32 : IR_I64;
        ir_value left = lower_extract(lower, a, first, size),
                 right = lower_extract(lower, b, first, size);
        bool has_sign = first + size == dwords;
        ir_value here =
            lower_compare(lower, is_signed && !has_sign ? predicate - (IR_SGT - IR_UGT) : predicate,
                          type, left, right);
        if (!result)
            result = here;
        else if (predicate <= IR_NE)
            result = lower_binary(lower, predicate == IR_EQ ? IR_AND : IR_OR, IR_I1, result, here);
        else
            result =
                lower_select(lower, lower_compare(lower, IR_EQ, type, left, right), result, here);
    }
    return result;
}

static ir_value shift(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a, ir_value b)
{
    /* A count that matters is below the width, so only a very narrow one has stray bits in reach.
     */
    ir_value count = bits < 5 ? lower_clean(lower, b, bits, false) : lower_dword(lower, b, 0);
    if (op == IR_SHL)
        return lower_shift(lower, op, a, count);
    if (lower_is_constant(lower, count) && bits < 32 && op == IR_LSHR) {
        uint32_t distance = (uint32_t)MIN(lower_bits(lower, count) % 32, bits);
        return lower_op_constant(lower, IR_AND, lower_op(lower, op, a, count),
                                 (uint32_t)low_mask(bits - distance));
    }
    if (!lower_is_constant(lower, count) && prefers_16_bits(lower, bits, op == IR_ASHR, a, a))
        return lower_binary(lower, op, IR_V2I16, a, count);
    return lower_shift(lower, op, lower_clean(lower, a, bits, op == IR_ASHR), count);
}

static ir_value extremum(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a, ir_value b)
{
    static const uint8_t keeps_first[] = {IR_ULT, IR_UGT, IR_SLT, IR_SGT};
    bool is_signed = op >= IR_SMIN;
    if (prefers_16_bits(lower, bits, is_signed, a, b))
        return lower_binary(lower, op, IR_V2I16, a, b);
    a = lower_clean(lower, a, bits, is_signed);
    b = lower_clean(lower, b, bits, is_signed);
    if (lower_width(lower, a, is_signed) <= 32 && lower_width(lower, b, is_signed) <= 32) {
        ir_value low = lower_dword(lower, a, 0);
        return lower_extend(lower, lower_op(lower, op, low, lower_dword(lower, b, 0)), 32,
                            is_signed, lower_dwords_for(bits));
    }
    return lower_select(lower, lower_compare_integers(lower, keeps_first[op - IR_UMIN], bits, a, b),
                        a, b);
}

static ir_value saturate_narrow(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a,
                                ir_value b)
{
    if (op == IR_USUB_SAT)
        return lower_op(lower, op, a, b);
    ir_value exact = lower_op(lower, op == IR_SSUB_SAT ? IR_SUB : IR_ADD, a, b);
    if (op == IR_UADD_SAT)
        return lower_op_constant(lower, IR_UMIN, exact, (uint32_t)low_mask(bits));
    uint32_t most = (uint32_t)low_mask(bits - 1);
    return lower_op_constant(lower, IR_SMAX, lower_op_constant(lower, IR_SMIN, exact, most), ~most);
}

static ir_value saturate(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a, ir_value b)
{
    bool is_signed = op >= IR_SADD_SAT, adds = op == IR_UADD_SAT || op == IR_SADD_SAT;
    if (bits == 16 && (lower_is_vector(lower, a) || lower_is_vector(lower, b)))
        return lower_binary(lower, op, IR_V2I16, a, b);
    a = lower_clean(lower, a, bits, is_signed);
    b = lower_clean(lower, b, bits, is_signed);
    if (bits < 32)
        return saturate_narrow(lower, op, bits, a, b);
    uint32_t dwords = lower_dwords_for(bits);
    ir_value result = lower_wide(lower, adds ? IR_ADD : IR_SUB, a, b);
    ir_value overflows =
        lower_overflows(lower, adds ? IR_ADD : IR_SUB, is_signed, bits, a, b, result);
    ir_value limit = lower_integer_constant(lower, adds ? -1 : 0, dwords);
    if (is_signed) {
        ir_value greatest = lower_low_mask(lower, bits - 1, dwords);
        limit = lower_wide(lower, IR_XOR, lower_sign_mask(lower, a), greatest);
    }
    return lower_select(lower, overflows, limit, result);
}

ir_value lower_overflows(struct lower *lower, enum ir_op op, bool is_signed, uint32_t bits,
                         ir_value a, ir_value b, ir_value result)
{
    if (!is_signed)
        return op == IR_ADD ? lower_compare_integers(lower, IR_ULT, bits, result, a)
                            : lower_compare_integers(lower, IR_ULT, bits, a, b);
    ir_value should_fall = lower_compare_integers(lower, op == IR_ADD ? IR_SLT : IR_SGT, bits, b,
                                                  lower_zero(lower, lower_dwords_for(bits)));
    return lower_binary(lower, IR_XOR, IR_I1, should_fall,
                        lower_compare_integers(lower, IR_SLT, bits, result, a));
}

static ir_value absolute(struct lower *lower, uint32_t bits, ir_value a)
{
    a = lower_clean(lower, a, bits, true);
    if (lower_width(lower, a, true) > 32)
        return lower_negate_if(lower, a, lower_sign_mask(lower, a));
    return lower_extend(lower, lower_unary(lower, IR_ABS, IR_I32, lower_dword(lower, a, 0)), 32,
                        false, lower_dwords_for(bits));
}

static ir_value funnel_dwords(struct lower *lower, enum ir_op op, ir_value a, ir_value b,
                              ir_value count)
{
    if (op == IR_FSHR)
        return lower_emit(lower, IR_FSHR, IR_I32, 0, 0, OPERANDS(a, b, count));
    if (lower_is_constant(lower, count) && lower_bits(lower, count) % 32 == 0)
        return a;
    if (a == b || lower_is_constant(lower, count))
        return funnel_dwords(lower, IR_FSHR, a, b,
                             lower_op(lower, IR_SUB, lower_i32(lower, 0), count));
    count = lower_op_constant(lower, IR_AND, count, 31);
    return lower_dword(lower, lower_shift(lower, IR_SHL, lower_pair(lower, b, a), count), 1);
}

/* A right funnel shift of two pairs is two funnel shifts of three of their words. */
static ir_value funnel_pairs(struct lower *lower, enum ir_op op, ir_value a, ir_value b,
                             ir_value count)
{
    ir_value all = lower_concat(lower, OPERANDS(b, a));
    ir_value bit = lower_op_constant(lower, IR_AND, count, 32);
    ir_value upper =
        lower_compare(lower, op == IR_FSHR ? IR_NE : IR_EQ, IR_I32, bit, lower_i32(lower, 0));
    ir_value words[3];
    for (uint32_t i = 0; i < 3; i++) {
        ir_value above = lower_dword(lower, all, i + 1);
        words[i] = lower_select(lower, upper, above, lower_dword(lower, all, i));
    }
    ir_value low = funnel_dwords(lower, op, words[1], words[0], count);
    return lower_pair(lower, low, funnel_dwords(lower, op, words[2], words[1], count));
}

static ir_value funnel_shift(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a,
                             ir_value b, ir_value c)
{
    if (bits == 32)
        return funnel_dwords(lower, op, a, b, c);
    if (bits == 64)
        return funnel_pairs(lower, op, a, b, lower_dword(lower, c, 0));
    ir_value width = lower_integer_constant(lower, bits, lower_dwords_for(bits));
    ir_value count = lower_dword(
        lower, lower_divide(lower, IR_UREM, 0, lower_clean(lower, c, bits, false), width), 0);
    /* The other shift is split in two, so that neither count reaches the width. */
    ir_value rest = lower_op(lower, IR_SUB, lower_i32(lower, bits - 1), count),
             one = lower_i32(lower, 1);
    b = lower_clean(lower, b, bits, false);
    if (op == IR_FSHL)
        b = lower_shift(lower, IR_LSHR, b, one);
    else
        a = lower_shift(lower, IR_SHL, a, one);
    a = lower_shift(lower, IR_SHL, a, op == IR_FSHL ? count : rest);
    return lower_wide(lower, IR_OR, a,
                      lower_shift(lower, IR_LSHR, b, op == IR_FSHL ? rest : count));
}

static ir_value multiply_low(struct lower *lower, uint32_t bits, ir_value a, ir_value b)
{
    if (bits > 32)
        return lower_multiply(lower, a, b);
    uint32_t mask = (uint32_t)low_mask(bits);
    bool is_short = lower_signed_width(lower, a) <= 24 && lower_signed_width(lower, b) <= 24;
    bool is_shift = lower_is_constant(lower, b) && is_power_of_two(lower_bits(lower, b));
    if (bits > 24 || is_short || is_shift ||
        !(lower_is_vector(lower, a) || lower_is_vector(lower, b)))
        return lower_op(lower, IR_MUL, a, b);
    return lower_valu(lower, V_MUL_U32_U24, IR_I32,
                      OPERANDS(lower_demand(lower, a, mask), lower_demand(lower, b, mask)));
}

ir_value lower_integer(struct lower *lower, enum ir_op op, uint32_t bits, unsigned flags,
                       ir_value a, ir_value b, ir_value c)
{
    if (bits == 32 && op == IR_MUL)
        return lower_multiply_near(lower, flags, a, b);
    if (bits == 32 && op <= IR_BITREVERSE)
        return lower_emit(lower, op, IR_I32, flags, 0, (const ir_value[]){a, b},
                          op >= IR_ABS ? 1 : 2);
    switch (op) {
    case IR_ADD:
    case IR_XOR:
        /* A small negative constant needs no literal. */
        if (bits < 32 && lower_is_constant(lower, b) &&
            sign_extend(lower_bits(lower, b), bits) >= -16)
            b = lower_clean(lower, b, bits, true);
        return lower_wide(lower, op, a, b);
    case IR_OR:
        if (bits == 64 && flags & IR_EXACT && lower_is_constant(lower, b) &&
            !(lower_bits(lower, b) >> 32)) {
            ir_value b_low = lower_dword(lower, b, 0);
            ir_value low = lower_integer(lower, op, 32, flags, lower_dword(lower, a, 0), b_low, 0);
            return lower_pair(lower, low, lower_dword(lower, a, 1));
        }
        return lower_wide(lower, op, a, b);
    case IR_SUB:
    case IR_AND:
        return lower_wide(lower, op, a, b);
    case IR_MUL:
        return multiply_low(lower, bits, a, b);
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
        return shift(lower, op, bits, a, b);
    case IR_UMIN:
    case IR_UMAX:
    case IR_SMIN:
    case IR_SMAX:
        return extremum(lower, op, bits, a, b);
    case IR_UADD_SAT:
    case IR_USUB_SAT:
    case IR_SADD_SAT:
    case IR_SSUB_SAT:
        return saturate(lower, op, bits, a, b);
    case IR_ABS:
        return absolute(lower, bits, a);
    case IR_CTPOP:
        return lower_extend(lower, lower_count_ones(lower, bits, a), 32, false,
                            lower_dwords_for(bits));
    case IR_BITREVERSE:
        return lower_reverse_bits(lower, bits, a);
    case IR_FSHL:
    case IR_FSHR:
        return funnel_shift(lower, op, bits, a, b, c);
    default:
        a = lower_clean(lower, a, bits, op == IR_SDIV || op == IR_SREM);
        b = lower_clean(lower, b, bits, op == IR_SDIV || op == IR_SREM);
        return lower_divide(lower, op, flags, a, b);
    }
}
