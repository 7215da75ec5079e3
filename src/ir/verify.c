#include "ir/verify.h"

#include "base/bitset.h"
#include "ir/print.h"

static void require(const struct ir_func *func, bool condition, ir_value value, const char *fault)
{
    const struct ir_inst *inst = ir_inst(func, value);
    if (!condition)
        diag_fail(func->arena->diag, "internal error: %s IR value %u (%s in b%d) %s",
                  func->low ? "low" : "high", value, ir_op_name(inst->op), (int)inst->block, fault);
}

static void verify_operands(const struct ir_func *func, ir_value value, const uint64_t *placed)
{
    const struct ir_inst *inst = ir_inst(func, value);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_value operand = ir_operands(inst)[i];
        require(func, operand < func->insts.count, value, "has an operand that does not exist");
        if (operand == 0 && func->low) /* an empty slot */
            continue;
        const struct ir_inst *source = ir_inst(func, operand);
        require(func,
                source->op != IR_NOP && (source->block == IR_NONE || bitset_has(placed, operand)),
                value, "uses a value that was removed");
        require(func, source->type != IR_VOID || inst->op == IR_RESULT, value, "uses a void value");
    }
}

static bool has_same_width(const struct ir_func *func, ir_value a, ir_value b)
{
    if (!func->low)
        return ir_inst(func, a)->type == ir_inst(func, b)->type;
    return ir_dwords(func, a) == ir_dwords(func, b) &&
           (ir_inst(func, a)->type == IR_I1) == (ir_inst(func, b)->type == IR_I1);
}

static void verify_types(const struct ir_func *func, ir_value value)
{
    const struct ir_inst *inst = ir_inst(func, value);
    const ir_value *operands = ir_operands(inst);
    uint32_t first = inst->op == IR_SELECT;
    uint32_t end = 0;
    if (inst->op >= IR_SHL && inst->op <= IR_ASHR)
        end = 1;
    else if ((inst->op >= IR_ADD && inst->op <= IR_SMUL_HIGH) ||
             (inst->op >= IR_FADD && inst->op <= IR_FREM) || inst->op == IR_PHI ||
             inst->op == IR_SELECT)
        end = inst->operand_count;
    for (uint32_t i = first; i < end; i++)
        require(func, has_same_width(func, value, operands[i]), value,
                "has an operand of another type");
    if (inst->op == IR_BRANCH || (inst->op == IR_SELECT && func->low))
        require(func, ir_inst(func, operands[0])->type == IR_I1, value,
                "has a condition that is no i1");
    if (inst->op == IR_EXTRACT)
        require(func, inst->aux + ir_dwords(func, value) <= ir_dwords(func, operands[0]), value,
                "reaches past its operand");
    if (inst->op == IR_CONCAT) {
        uint32_t dwords = 0;
        for (uint32_t i = 0; i < inst->operand_count; i++)
            dwords += ir_dwords(func, operands[i]);
        require(func, dwords == ir_dwords(func, value), value, "is not as wide as its operands");
    }
}

static uint32_t successor_count(const struct ir_inst *terminator)
{
    if (terminator->op == IR_SWITCH)
        return terminator->operand_count;
    return terminator->op == IR_BRANCH ? 2 : terminator->op == IR_JUMP;
}

static void verify_block(const struct ir_func *func, uint32_t index, const uint64_t *placed)
{
    const struct ir_block *block = ir_block(func, index);
    diag_assert(func->arena->diag, block->insts.count > 0);
    for (uint32_t i = 0; i < block->insts.count; i++) {
        ir_value value = block->insts.data[i];
        const struct ir_inst *inst = ir_inst(func, value);
        require(func, inst->block == index, value, "names another block than the one it is in");
        require(func,
                (inst->op > IR_ARGUMENT || (func->low && inst->op == IR_GLOBAL)) &&
                    ir_op_properties[inst->op] & (func->low ? IR_OP_LOW : IR_OP_HIGH),
                value, "may not appear in a block at this level");
        require(func, (inst->op >= IR_JUMP) == (i + 1 == block->insts.count), value,
                "must be a terminator exactly if it is last");
        if (inst->op == IR_PHI) {
            require(func, i == 0 || ir_inst(func, block->insts.data[i - 1])->op == IR_PHI, value,
                    "follows something that is no phi");
            require(func, !func->low || inst->operand_count == block->predecessors.count, value,
                    "does not match the predecessors");
        }
        verify_operands(func, value, placed);
        verify_types(func, value);
    }
    ir_value last = vec_last(&block->insts);
    require(func, block->successors.count == successor_count(ir_inst(func, last)), last,
            "has the wrong number of targets");
    for (uint32_t i = 0; i < block->successors.count; i++)
        require(func, block->successors.data[i] < func->blocks.count, last, "leads to no block");
}

/* The first instruction that uses a value which need not have been computed, or 0. */
static ir_value find_early_use(const struct ir_func *func, struct arena *scratch)
{
    uint64_t *seen = bitset_new(scratch, func->insts.count);
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        const struct ir_block *block = ir_block(func, index);
        for (uint32_t i = 0; i < block->insts.count; i++) {
            const struct ir_inst *inst = ir_inst(func, block->insts.data[i]);
            const ir_value *operands = ir_operands(inst);
            for (uint32_t k = 0; k < inst->operand_count; k++) {
                uint32_t source = ir_inst(func, operands[k])->block;
                bool is_ready = source == IR_NONE;
                if (!is_ready && inst->op == IR_PHI)
                    is_ready = ir_dominates(func, source, block->predecessors.data[k]);
                else if (!is_ready)
                    is_ready = bitset_has(seen, operands[k]) &&
                               (source == index || ir_dominates(func, source, index));
                if (!is_ready)
                    return block->insts.data[i];
            }
            bitset_add(seen, block->insts.data[i]);
        }
    }
    return 0;
}

void ir_verify_dominance(const struct ir_func *func, struct arena *scratch)
{
    ir_value user = find_early_use(func, scratch);
    if (user)
        diag_fail(scratch->diag, "a '%s' uses a value whose definition does not dominate it",
                  ir_op_name(ir_inst(func, user)->op));
}

void ir_verify(const struct ir_func *func, struct arena *scratch)
{
    uint64_t *placed = bitset_new(scratch, func->insts.count);
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        const vec_u32 *insts = &ir_block(func, index)->insts;
        for (uint32_t i = 0; i < insts->count; i++) {
            require(func, !bitset_has(placed, insts->data[i]), insts->data[i], "is placed twice");
            bitset_add(placed, insts->data[i]);
        }
    }
    for (uint32_t index = 0; index < func->blocks.count; index++)
        verify_block(func, index, placed);
    ir_value user = func->loops.count ? find_early_use(func, scratch) : 0;
    require(func, !user, user, "uses a value that does not dominate it");
}
