/* Arithmetic that rounds as the mode says, which may not be to nearest. While it is lowered, the
 * builder neither folds nor reuses an operation that rounds. */
#include "ir/intrinsic.h"
#include "lower/values.h"

bool lower_is_constrained(const struct lower *lower, const struct ir_inst *inst)
{
    if (inst->op == IR_INTRINSIC)
        return ir_intrinsic_group(ir_intrinsic_of(lower->high, inst)) == INTRINSIC_GROUP_GENERIC;
    return inst->op >= IR_FADD && inst->op <= IR_SITOFP;
}

/* The other expansions count on rounding to nearest, or round a magnitude. */
static bool follows_any_mode(const struct lower *lower, ir_value high)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    ir_type type = lower_type_of(lower, high)->element;
    if (type == IR_BF16)
        return false;
    switch (inst->op) {
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
    case IR_FMA:
    case IR_FPTRUNC:
    case IR_UITOFP:
        return true;
    case IR_SITOFP:
        return ir_type_info(lower->module, lower_type_of(lower, inst->few[0])->element)->bits <=
               (type == IR_F64 ? 64 : 32);
    case IR_INTRINSIC:
        return ir_intrinsic_of(lower->high, inst) == INTRINSIC_FMULADD ||
               ir_intrinsic_of(lower->high, inst) == INTRINSIC_LDEXP;
    default:
        return false;
    }
}

void lower_constrained(struct lower *lower, ir_value high)
{
    if (lower->module->may_set_rounding && !follows_any_mode(lower, high))
        diag_fail(lower->diag, "a constrained operation here can only round to nearest, but the "
                               "program sets the rounding mode");
    lower->low->changes_float_mode = true; /* if not here, then perhaps in a callee */
    lower->reads_mode = true;
    lower_instruction(lower, high);
    lower->reads_mode = false;
}
