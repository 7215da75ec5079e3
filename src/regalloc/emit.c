/* Turns MIR instructions, whose operands have registers, into real ones. */
#include "abi/convention.h"
#include "mir/print.h"
#include "regalloc/allocation.h"

static inline struct isa_inst *append(struct mir_code *code, unsigned op, struct mir_note note)
{
    vec_push(code->arena, &code->notes, note);
    struct isa_inst *inst = vec_extend(code->arena, &code->insts, 1);
    *inst = (struct isa_inst){.op = (uint16_t)op};
    return inst;
}

struct isa_inst *regalloc_append(struct allocation *a, unsigned op)
{
    return append(a->code, op, (struct mir_note){.location = a->source_location});
}

void regalloc_append_simple(struct allocation *a, unsigned op, isa_code def, isa_code first_use,
                            isa_code second_use)
{
    struct isa_inst *inst = regalloc_append(a, op);
    a->is_used[def] = true;
    inst->defs[0] = def;
    inst->uses[0] = first_use;
    inst->uses[1] = second_use;
}

unsigned regalloc_mask_op(const struct allocation *a, unsigned op)
{
    if (a->target->wave_size == 32)
        return op;
    switch (op) {
    case S_AND_SAVEEXEC_B32:
        return S_AND_SAVEEXEC_B64;
    case S_OR_SAVEEXEC_B32:
        return S_OR_SAVEEXEC_B64;
    case S_AND_NOT1_B32:
        return S_AND_NOT1_B64;
    default:
        return S_MOV_B64;
    }
}

static struct isa_inst *append_for(struct allocation *a, const struct mir_inst *inst, unsigned op)
{
    return append(a->code, op, (struct mir_note){inst->aux, inst->location, inst->flags});
}

static void emit_copy(struct allocation *a, const struct mir_inst *inst, const isa_code *regs)
{
    uint32_t count = 0;
    struct move *moves = arena_new_uninit(a->arena, struct move, inst->def_count);
    for (uint32_t def = 0, use = inst->def_count; def < inst->def_count; def++, use++)
        if (!(inst->operands[def].flags & MIR_KILL))
            moves[count++] = (struct move){location_of(a, inst->operands[def], regs[def]),
                                           location_of(a, inst->operands[use], regs[use]),
                                           inst->operands[use].number};
    regalloc_emit_moves(a, moves, count);
}

static void emit_asm(struct allocation *a, const struct mir_inst *inst, const isa_code *regs)
{
    struct mir_inst *placed = mir_new_blank(a->func, MIR_ASM, inst->def_count, inst->operand_count);
    *placed = *inst;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        placed->operands[i] = inst->operands[i];
        placed->operands[i].reg = regs[i];
    }
    abi_expand_asm(a->code, placed);
}

/* Rematerialization leaves the first definition of a constant behind. */
static bool is_unused_constant(const struct mir_inst *inst)
{
    uint32_t bits[2];
    return inst->def_count && inst->operands[0].flags & MIR_KILL &&
           regalloc_moves_constant(inst, bits) && regalloc_slot_dies(inst->operands);
}

/* Guarded accesses in a row set exec back only once. */
static void emit_guarded(struct allocation *a, const struct mir_inst *inst, const isa_code *regs)
{
    struct mir_code *code = a->code;
    uint32_t mask_dwords = isa_lane_mask_dwords(a->target);
    isa_code mask = regs[inst->operand_count - 2 * mask_dwords],
             all = regs[inst->operand_count - mask_dwords];
    bool follows = a->guard_end && a->guard_end == code->insts.count;
    if (follows) {
        code->insts.count--;
        code->notes.count--;
    }
    if (!follows || a->guard_mask != mask)
        regalloc_append_simple(a, a->target->wave_size == 32 ? S_AND_B32 : S_AND_B64, ISA_EXEC, all,
                               mask);
    mir_to_isa(a->target, inst, regs, append_for(a, inst, inst->op));
    regalloc_append_simple(a, regalloc_mask_op(a, S_MOV_B32), ISA_EXEC, all, ISA_NONE);
    a->guard_end = code->insts.count;
    a->guard_mask = mask;
}

void regalloc_emit(struct allocation *a, const struct mir_inst *inst, const isa_code *regs)
{
    struct isa_inst *out;
    switch (inst->op) {
    case MIR_ENTRY:
    case MIR_FORK:
    case MIR_SCHED_GROUP:
    case MIR_SCHED_STRATEGY:
        break;
    case MIR_COPY:
        emit_copy(a, inst, regs);
        break;
    case MIR_ASM:
        emit_asm(a, inst, regs);
        break;
    case MIR_CALL:
        out = append_for(a, inst, S_SWAPPC_B64);
        out->defs[0] = ABI_RETURN_ADDRESS;
        out->uses[0] = regs[inst->def_count];
        break;
    case MIR_RETURN:
        append_for(a, inst, S_SETPC_B64)->uses[0] = regs[0];
        break;
    default:
        if (inst->flags & MIR_GUARDED)
            emit_guarded(a, inst, regs);
        else if (!is_unused_constant(inst) &&
                 !mir_to_isa(a->target, inst, regs, append_for(a, inst, inst->op)))
            diag_fail(a->arena->diag, "internal error: %s cannot encode its constant",
                      mir_op_name(inst->op));
    }
}
