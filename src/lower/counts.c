/* Counting and reversing bits. */
#include "lower/integers.h"

static bool has_left_loop(const struct lower *lower, uint32_t block)
{
    uint32_t loop = block == IR_NONE ? 0 : ir_block(lower->low, block)->loop;
    return loop && !ir_loop_contains(&lower->low->loops.data[loop], lower->block);
}

ir_value lower_count_ones(struct lower *lower, uint32_t bits, ir_value a)
{
    const struct ir_inst *inst = lower_inst(lower, a);
    if (bits == 64 && inst->flags & IR_UNIFORM && !has_left_loop(lower, inst->block)) {
        /* Such as a ballot. It stays in this block, where its operand is sure to be scalar. */
        ir_value count = lower_machine(lower, S_BCNT1_I32_B64, 0, NULL, IR_I32,
                                       IR_UNIFORM | IR_CONVERGENT, &a, 1);
        lower_assume_zeros(lower, count, ~low_mask(7));
        return count;
    }
    a = lower_clean(lower, a, bits, false);
    ir_value count = lower_i32(lower, 0);
    for (uint32_t i = 0; i < lower_dwords_for(bits); i++)
        count = lower_op(lower, IR_ADD, count,
                         lower_unary(lower, IR_CTPOP, IR_I32, lower_dword(lower, a, i)));
    return count;
}

/* An empty word finds -1, which an unsigned minimum passes over. */
ir_value lower_count_zeros(struct lower *lower, enum ir_op op, uint32_t bits, ir_value a,
                           bool may_be_zero)
{
    uint32_t dwords = lower_dwords_for(bits);
    if (op == IR_FIND_HIGH)
        a = lower_shift(lower, IR_SHL, a, lower_i32(lower, dwords * 32 - bits));
    ir_value count = lower_i32(lower, UINT32_MAX);
    for (uint32_t i = 0; i < dwords; i++) {
        ir_value word = lower_dword(lower, a, op == IR_FIND_HIGH ? dwords - 1 - i : i);
        ir_value found =
            lower_op_constant(lower, IR_OR, lower_unary(lower, op, IR_I32, word), i * 32);
        count = lower_op(lower, IR_UMIN, count, found);
    }
    return may_be_zero ? lower_op_constant(lower, IR_UMIN, count, bits) : count;
}

ir_value lower_reverse_bits(struct lower *lower, uint32_t bits, ir_value a)
{
    uint32_t dwords = lower_dwords_for(bits);
    ir_value *words = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = 0; i < dwords; i++)
        words[dwords - 1 - i] = lower_unary(lower, IR_BITREVERSE, IR_I32, lower_dword(lower, a, i));
    ir_value padding = lower_i32(lower, dwords * 32 - bits);
    return lower_shift(lower, IR_LSHR, lower_concat(lower, words, dwords), padding);
}
