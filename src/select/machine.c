/* Operations that lowering has already named an instruction for. */
#include "select/alu.h"

enum { MOST_OPERANDS = 7 };

static void ballot(struct selection *s, ir_value value, ir_value condition)
{
    struct mir_slot mask = select_value(s, condition);
    if (select_is_constant(s, condition, 1))
        mask = select_compute(s, MASK_OP(s, S_MOV), MIR_SLOTS(EXEC_SLOT));
    else if (!select_is_masked(s, condition))
        mask = select_compute(s, MASK_OP(s, S_AND), MIR_SLOTS(mask, EXEC_SLOT));
    struct mir_operand dwords[] = {mask.dwords[0],
                                   mask.count > 1 ? mask.dwords[1] : mir_constant(0)};
    select_bind(s, value, (struct mir_slot){dwords, select_value(s, value).count});
}

static void bind_results(struct selection *s, ir_value value, const ir_value *rest,
                         const struct mir_slot *defs)
{
    if (select_inst(s, value)->type != IR_VOID)
        select_bind(s, value, defs[0]);
    for (; select_inst(s, *rest)->op == IR_RESULT && select_inst(s, *rest)->few[0] == value; rest++)
        select_bind(s, *rest, defs[select_inst(s, *rest)->aux]);
}

/* Whether selection is free to set the op's source modifiers. */
static bool takes_sources(unsigned op, const struct ir_inst *inst, uint32_t count)
{
    return isa_is(op, IS_VALU) && !isa_is(op, IS_MFMA | IS_WMMA | IS_CROSS_LANE | IS_DOT) &&
           !ir_machine_encoding(inst) && !ir_machine_modifiers(inst) &&
           count <= MIN(isa_shape(op)->use_count, 3) &&
           (isa_row(op)->format != FORMAT_VOP3P || isa_is(op, IS_PACKED));
}

static struct select_source source_for(struct selection *s, unsigned op, uint32_t index,
                                       ir_value operand)
{
    const struct isa_shape *shape = isa_shape(op);
    const struct isa_operand *use = &shape->uses[index];
    struct select_source source = select_source(s, operand, use->type);
    bool refuses_abs = shape->def_count > 1; /* its bits name the second result */
    if (use->tied || ((source.negated || source.absolute) && !(use->flags & OPERAND_NEG_ABS)) ||
        (source.absolute && refuses_abs) || (source.field && use->type == TYPE_B32))
        return select_plain(select_value(s, operand));
    return source;
}

/* Adds a use for the mask that the op reads from vcc without naming it. */
static void add_vcc_use(struct selection *s, struct mir_slot mask)
{
    struct mir_inst **last = &vec_last(&mir_block(s->mir, s->block)->insts);
    *last = mir_copy_inst(s->mir, *last, mask.count);
    struct mir_operand *use = mir_add_use(*last, mask);
    for (uint32_t i = 0; i < mask.count; i++) {
        use[i].reg = ISA_VCC + i;
        use[i].flags = MIR_FIXED;
    }
}

static struct mir_inst *emit_plain(struct selection *s, const struct ir_inst *inst,
                                   struct mir_slots defs, uint32_t count)
{
    unsigned op = ir_machine_op(inst);
    struct mir_slot uses[MOST_OPERANDS];
    for (uint32_t i = 0; i < count; i++)
        uses[i] = select_value(s, ir_operands(inst)[i]);
    /* Where the constant bus carries one scalar, the lane's number can still come in m0. */
    if (op == V_WRITELANE_B32 && isa_constant_bus_limit(s->target) == 1 &&
        uses[1].dwords[0].kind != MIR_CONSTANT) {
        struct mir_slot m0 = select_keep(s, mir_physical(ISA_M0));
        uses[0] = select_slot_in(s, MIR_SGPR, uses[0]);
        uses[2] = select_slot_in(s, MIR_VGPR, uses[2]);
        select_alu(s, S_MOV_B32, MIR_SLOTS(m0), MIR_SLOTS(uses[1]));
        struct mir_inst *write = select_emit(s, op, defs, MIR_SLOTS(uses[0], m0, uses[2]));
        write->flags |= MIR_GLUED;
        return write;
    }
    return select_modified(s, op, ir_machine_encoding(inst),
                           &s->func->modifiers.data[ir_machine_modifiers(inst)], defs,
                           (struct mir_slots){uses, count});
}

void select_machine(struct selection *s, ir_value value, const ir_value *rest)
{
    const struct ir_inst *inst = select_inst(s, value);
    const ir_value *operands = ir_operands(inst);
    unsigned op = ir_machine_op(inst);
    uint32_t count = inst->operand_count;
    if ((op == S_AND_B32 || op == S_AND_B64) && count == 1) {
        ballot(s, value, operands[0]);
        return;
    }
    const struct isa_shape *shape = isa_shape(op);
    struct mir_slot defs[ISA_MAX_DEFS];
    for (uint32_t i = 0; i < shape->def_count; i++)
        defs[i] = select_fresh(
            s, shape->defs[i].classes & (ALLOW_VGPR | ALLOW_AGPR) ? MIR_VGPR : MIR_SGPR,
            isa_operand_dwords(s->target, &shape->defs[i]));

    /* A last operand beyond the row's goes to the register that the op reads without naming it. */
    struct mir_inst *sets_m0 = NULL, *emitted;
    struct mir_slot vcc = MIR_EMPTY;
    if (count > shape->use_count && isa_row(op)->reads & IMPLICIT_VCC)
        vcc = select_in(s, MIR_SGPR, operands[--count]);
    else if (count > shape->use_count && isa_row(op)->reads & IMPLICIT_M0)
        sets_m0 = select_alu(s, S_MOV_B32, MIR_SLOTS(MIR_ONE(mir_physical(ISA_M0))),
                             MIR_SLOTS(select_value(s, operands[count - 1])));
    count -= sets_m0 != NULL;
    diag_assert(s->scratch->diag, count <= MOST_OPERANDS);
    if (takes_sources(op, inst, count)) {
        struct select_source sources[3];
        for (uint32_t i = 0; i < count; i++)
            sources[i] = source_for(s, op, i, operands[i]);
        emitted =
            select_vector(s, op, NULL, (struct mir_slots){defs, shape->def_count}, sources, count);
    } else {
        emitted = emit_plain(s, inst, (struct mir_slots){defs, shape->def_count}, count);
    }
    if (sets_m0)
        select_glue_since(s, sets_m0);
    if (inst->flags & (IR_EFFECT | IR_READS))
        emitted->flags |= MIR_EFFECT;
    if (vcc.count)
        add_vcc_use(s, vcc);
    if (shape->def_count && select_is_scalar(s, value))
        defs[0] = select_copy_here(s, MIR_SGPR, defs[0]);
    bind_results(s, value, rest, defs);
}
