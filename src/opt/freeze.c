/* All users of a frozen value must see the same bits, though a promise on the way to it was broken.
 * So whatever it is computed from loses its promises, and its undefined operands become zero. */
#include "opt/freeze.h"

#include "ir/module.h"

enum { POISONING_FLAGS = IR_NUW | IR_NSW | IR_EXACT | IR_NO_NANS | IR_NO_INFINITIES };

/* Memory and other functions give plain bits, but a masked load hands on its last operand. */
static bool reaches_result(const struct ir_func *func, const struct ir_inst *inst, ir_value operand)
{
    if (inst->op == IR_INTRINSIC)
        return !(inst->flags & (IR_EFFECT | IR_READS)) ||
               ir_inst(func, operand)->type == inst->type;
    return inst->op < IR_ALLOCA || inst->op == IR_PHI;
}

static void drop_promises(struct ir_func *func, struct ir_inst *inst)
{
    inst->flags &= ~POISONING_FLAGS;
    if (inst->op == IR_NARROW)
        inst->op = IR_FREEZE;
    if (inst->op != IR_SHUFFLE)
        return;
    uint32_t *mask = &func->module->words.data[inst->aux];
    for (uint32_t i = 0; i < ir_type_info(func->module, inst->type)->count; i++)
        mask[i] = mask[i] == IR_NONE ? 0 : mask[i];
}

void opt_settle_frozen(struct ir_func *func, struct arena *scratch)
{
    if (!func->module->may_freeze)
        return;
    struct arena_mark mark = arena_mark(scratch);
    uint32_t count = func->insts.count;
    bool *is_seen = arena_new(scratch, bool, count);
    vec_u32 work = {0};
    for (ir_value value = 1; value < count; value++)
        if (ir_inst(func, value)->op == IR_FREEZE)
            vec_push(scratch, &work, value);
    while (work.count) {
        ir_value value = vec_pop(&work);
        if (value >= count || is_seen[value])
            continue;
        is_seen[value] = true;
        drop_promises(func, ir_inst(func, value));
        for (uint32_t i = 0; i < ir_inst(func, value)->operand_count; i++) {
            ir_value operand = ir_operands(ir_inst(func, value))[i];
            if (!reaches_result(func, ir_inst(func, value), operand))
                continue;
            if (ir_inst(func, operand)->op == IR_UNDEF)
                operand = ir_constant(func, ir_inst(func, operand)->type, 0);
            ir_operands(ir_inst(func, value))[i] = operand;
            vec_push(scratch, &work, operand);
        }
    }
    arena_rewind(scratch, mark);
}
