/* Folds of integer arithmetic on pairs of dwords. Most find that one dword does the work. */
#include "lower/fold.h"

static ir_value zero_extended(struct lower *lower, ir_value dword)
{
    return lower_pair(lower, dword, lower_i32(lower, 0));
}

static ir_value on_dwords(struct lower *lower, const struct lower_node *node, uint32_t index)
{
    ir_value a = lower_dword(lower, node->a, index);
    return lower_op(lower, node->op, a, lower_dword(lower, node->b, index));
}

static ir_value fold_pair_sum(struct lower *lower, struct lower_node *node)
{
    if (node->op == IR_SUB && lower_is_constant(lower, node->b))
        return lower_binary(lower, IR_ADD, IR_I64, node->a,
                            lower_i64(lower, -lower_bits(lower, node->b)));
    if (node->op == IR_SUB && node->a == node->b)
        return lower_i64(lower, 0);
    uint64_t left = lower_maximum(lower, node->a), right = lower_maximum(lower, node->b);
    if (!right)
        return node->a;
    if (!(uint32_t)right || (node->op == IR_ADD && !(uint32_t)left)) {
        ir_value low = lower_dword(lower, (uint32_t)right ? node->b : node->a, 0);
        return lower_pair(lower, low, on_dwords(lower, node, 1));
    }
    if (node->op == IR_SUB)
        return 0;
    if (!((left | right) >> 32) && !((left + right) >> 32))
        return zero_extended(lower, on_dwords(lower, node, 0));
    return lower_fold_add(lower, node);
}

static ir_value above_zeros(struct lower *lower, ir_value high)
{
    return lower_pair(lower, lower_i32(lower, 0), high);
}

static ir_value fold_pair_shift_left(struct lower *lower, struct lower_node *node, uint32_t most)
{
    bool exact = lower_is_constant(lower, node->b);
    if (exact && most >= 32)
        return above_zeros(lower, lower_op(lower, IR_SHL, lower_dword(lower, node->a, 0), node->b));
    if (most < 32 && lower_unsigned_width(lower, node->a) + most <= 32)
        return zero_extended(lower,
                             lower_op(lower, IR_SHL, lower_dword(lower, node->a, 0), node->b));
    if (most < 32 && !(uint32_t)lower_maximum(lower, node->a))
        return above_zeros(lower, lower_op(lower, IR_SHL, lower_dword(lower, node->a, 1), node->b));
    if (!exact)
        return 0;
    struct lower_match inner = lower_match(lower, node->a, IR_SHL, IR_I64);
    if (!inner.operand)
        return 0;
    return lower_binary(lower, IR_SHL, IR_I64, inner.operand,
                        lower_i32(lower, most + (uint32_t)inner.constant));
}

static ir_value fold_pair_shift(struct lower *lower, struct lower_node *node)
{
    node->b = lower_demand(lower, node->b, 63);
    uint32_t most = lower_maximum(lower, node->b) % 64;
    if (!most)
        return node->a;
    bool exact = lower_is_constant(lower, node->b);
    if (exact)
        node->b = lower_i32(lower, most);
    if (node->op == IR_SHL)
        return fold_pair_shift_left(lower, node, most);
    if (lower_unsigned_width(lower, node->a) < 64)
        node->op = IR_LSHR;
    bool is_signed = node->op == IR_ASHR;
    unsigned width =
        is_signed ? lower_signed_width(lower, node->a) : lower_unsigned_width(lower, node->a);
    if (most >= 32 ? !exact : width > 32)
        return 0;
    ir_value low = lower_op(lower, node->op, lower_dword(lower, node->a, most / 32), node->b);
    if (!is_signed || most < 32)
        return lower_extend(lower, low, 32, is_signed, 2);
    return lower_pair(lower, low, lower_op_constant(lower, IR_ASHR, low, 31));
}

static ir_value fold_wide_product(struct lower *lower, struct lower_node *node)
{
    uint64_t left = lower_maximum(lower, node->a), right = lower_maximum(lower, node->b);
    if (!((left | right) >> 31))
        node->op = IR_UMAD_WIDE;
    bool is_signed = node->op == IR_SMAD_WIDE;
    ir_value product;
    if (lower_is_constant(lower, node->b) && is_power_of_two(right) &&
        !(is_signed && right >> 31)) {
        ir_value count = lower_i32(lower, trailing_zeros(right));
        product = lower_binary(lower, IR_SHL, IR_I64,
                               lower_extend(lower, node->a, 32, is_signed, 2), count);
    } else if (!(left * right >> 32) && (!is_signed || !right))
        product = zero_extended(lower, lower_op(lower, IR_MUL, node->a, node->b));
    else
        return 0;
    return lower_binary(lower, IR_ADD, IR_I64, product, node->c);
}

static uint64_t evaluate_pair(enum ir_op op, uint64_t a, uint64_t b, uint64_t c)
{
    switch (op) {
    case IR_ADD:
        return a + b;
    case IR_SUB:
        return a - b;
    case IR_SHL:
        return a << b % 64;
    case IR_LSHR:
        return a >> b % 64;
    case IR_ASHR:
        return (uint64_t)((int64_t)a >> b % 64);
    case IR_UMAD_WIDE:
        return a * b + c;
    default: /* IR_SMAD_WIDE */
        return (uint64_t)(sign_extend(a, 32) * sign_extend(b, 32)) + c;
    }
}

ir_value lower_fold_pair(struct lower *lower, struct lower_node *node)
{
    if (node->op == IR_AND || node->op == IR_OR || node->op == IR_XOR) {
        ir_value low = on_dwords(lower, node, 0);
        return lower_pair(lower, low, on_dwords(lower, node, 1));
    }
    if (lower_has_constant_operands(lower, node))
        return lower_i64(lower,
                         evaluate_pair(node->op, lower_bits(lower, node->a),
                                       lower_bits(lower, node->b), lower_bits(lower, node->c)));
    switch (node->op) {
    case IR_ADD:
    case IR_SUB:
        return fold_pair_sum(lower, node);
    case IR_UMAD_WIDE:
    case IR_SMAD_WIDE:
        return fold_wide_product(lower, node);
    default:
        return fold_pair_shift(lower, node);
    }
}
