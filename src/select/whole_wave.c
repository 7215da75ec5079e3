/* `strict.wwm` asks for its operand as all lanes of the wave would compute it, the idle ones too.
 * So the arithmetic behind it is selected a second time, in one glued run with every lane on, back
 * to each `set.inactive`, which says what the idle lanes start from.
 *
 * The allocator cannot copy a value that lives in all lanes, so the run has its own copy of
 * whatever an instruction needs in a certain place. */
#include "ir/intrinsic.h"
#include "select/alu.h"
#include "select/memory.h"

/* Runs that share arithmetic each repeat it, so their sum needs a limit too. */
enum { LONGEST_RUN = 4096, MOST_IN_ALL_RUNS = 1 << 17 };

struct run {
    vec_u32 values;           /* each after its operands */
    struct mir_slot *outside; /* what each of them is elsewhere */
    struct mir_slot active;
};

static enum ir_intrinsic intrinsic_of(const struct selection *s, ir_value value)
{
    return ir_intrinsic_of(s->func, select_inst(s, value));
}

static bool is_arithmetic(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (inst->op == IR_INTRINSIC)
        return intrinsic_of(s, value) == INTRINSIC_AMDGCN_SET_INACTIVE ||
               intrinsic_of(s, value) == INTRINSIC_AMDGCN_STRICT_WWM;
    if (inst->op == IR_RESULT)
        inst = select_inst(s, inst->few[0]);
    if (inst->op == IR_MACHINE)
        return !(inst->flags & IR_EFFECT);
    return inst->op >= IR_ADD && inst->op <= IR_CONCAT;
}

static void find_values(struct selection *s, struct run *run, ir_value root)
{
    struct visit {
        ir_value value;
        uint32_t next_operand;
    };
    VEC(struct visit) path = {0};
    struct map seen = {0};
    vec_push(s->scratch, &path, (struct visit){root, 0});
    while (path.count) {
        struct visit *top = &vec_last(&path);
        const struct ir_inst *inst = select_inst(s, top->value);
        if (top->next_operand == inst->operand_count) {
            vec_push(s->scratch, &run->values, vec_pop(&path).value);
            continue;
        }
        ir_value operand = ir_operands(inst)[top->next_operand++];
        if (!is_arithmetic(s, operand) || (*map_slot(s->scratch, &seen, operand))++)
            continue;
        /* The active lanes' part is an ordinary value. */
        vec_push(
            s->scratch, &path,
            (struct visit){operand, intrinsic_of(s, operand) == INTRINSIC_AMDGCN_SET_INACTIVE});
        if (seen.count > LONGEST_RUN || ++s->whole_wave_values > MOST_IN_ALL_RUNS)
            select_fail(s, root, "too much is computed in the whole wave");
    }
}

static struct mir_slot copy_of(struct selection *s, struct mir_slot slot)
{
    struct mir_operand *dwords = arena_new_uninit(s->scratch, struct mir_operand, slot.count);
    return (struct mir_slot){memcpy(dwords, slot.dwords, slot.count * sizeof *dwords), slot.count};
}

/* The dwords that the value has outside the run. */
static struct mir_slot ordinary_value(struct selection *s, const struct run *run, ir_value value)
{
    for (uint32_t i = 0; i < run->values.count; i++)
        if (run->values.data[i] == value)
            return run->outside[i];
    return select_value(s, value);
}

static void select_again(struct selection *s, const struct run *run, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (intrinsic_of(s, value) == INTRINSIC_AMDGCN_SET_INACTIVE) {
        select_bind(s, value,
                    select_compute(s, V_CNDMASK_B32,
                                   MIR_SLOTS(select_value(s, inst->few[1]),
                                             ordinary_value(s, run, inst->few[0]), run->active)));
    } else if (inst->op == IR_INTRINSIC) {
        select_bind(s, value, select_value(s, inst->few[0]));
    } else {
        ir_value results[ISA_MAX_DEFS + 1] = {0};
        for (uint32_t i = 0, count = 0;
             inst->op == IR_MACHINE && i < run->values.count && count < ISA_MAX_DEFS; i++)
            if (select_inst(s, run->values.data[i])->op == IR_RESULT &&
                select_inst(s, run->values.data[i])->few[0] == value)
                results[count++] = run->values.data[i];
        select_one(s, value, results);
    }
}

static struct mir_operand move_vector(struct selection *s, struct mir_operand from)
{
    struct mir_operand to = mir_new_value(s->mir, MIR_VGPR);
    from.flags = 0;
    select_emit(s, V_MOV_B32, MIR_SLOTS(MIR_ONE(to)), MIR_SLOTS(MIR_ONE(from)));
    return to;
}

/* Emits the instructions from `first` on again, each after the copies that it needs. */
static void copy_for_ties_and_tuples(struct selection *s, uint32_t first)
{
    struct mir_block *block = mir_block(s->mir, s->block);
    uint32_t count = block->insts.count - first;
    struct mir_inst **insts = arena_new_uninit(s->scratch, struct mir_inst *, count);
    memcpy((void *)insts, (void *)(block->insts.data + first), count * sizeof *insts);
    block->insts.count = first;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = insts[i]->def_count; k < insts[i]->operand_count; k++) {
            struct mir_operand *use = &insts[i]->operands[k];
            if (use->kind == MIR_VGPR && (use->width != 1 || use->flags & MIR_TIED))
                use->number = move_vector(s, *use).number;
        }
        vec_push(s->mir->arena, &block->insts, insts[i]);
    }
}

static void mark_as_whole_wave(struct selection *s, uint32_t first)
{
    const struct mir_block *block = mir_block(s->mir, s->block);
    for (uint32_t i = first; i < block->insts.count; i++) {
        struct mir_inst *inst = block->insts.data[i];
        for (uint32_t k = 0; k < inst->operand_count; k++) {
            inst->operands[k].flags &= ~MIR_MAY_BE_AGPR;
            if (k < inst->def_count && inst->operands[k].kind == MIR_VGPR)
                inst->operands[k].flags |= MIR_WHOLE_WAVE;
        }
    }
}

void select_in_whole_wave(struct selection *s, ir_value value)
{
    struct run run = {.active = select_fresh(s, MIR_SGPR, s->mask_dwords)};
    find_values(s, &run, value);
    run.outside = arena_new_uninit(s->scratch, struct mir_slot, run.values.count);
    for (uint32_t i = 0; i + 1 < run.values.count; i++)
        run.outside[i] = copy_of(s, select_value(s, run.values.data[i]));

    /* No copy made here may be shared or hoisted, and none made elsewhere has the idle lanes. */
    const struct selection outside = *s;
    s->copy_of = (struct map){0};
    s->ir_block = 0;
    s->scc_writer = NULL;
    const struct mir_operand all[] = {mir_constant(UINT32_MAX), mir_constant(UINT32_MAX)};
    struct mir_inst *widens = select_emit(s, MASK_OP(s, S_OR_SAVEEXEC), MIR_SLOTS(run.active),
                                          MIR_SLOTS({all, s->mask_dwords}));
    uint32_t first = mir_block(s->mir, s->block)->insts.count;
    for (uint32_t i = 0; i < run.values.count; i++)
        select_again(s, &run, run.values.data[i]);
    copy_for_ties_and_tuples(s, first);
    mark_as_whole_wave(s, first);
    select_emit(s, MASK_OP(s, S_MOV), MIR_SLOTS(EXEC_SLOT), MIR_SLOTS(run.active))->flags |=
        MIR_EFFECT;
    widens->flags |= MIR_EFFECT;
    select_glue_since(s, widens);
    s->copy_of = outside.copy_of;
    s->ir_block = outside.ir_block;
    s->scc_writer = NULL;

    struct mir_slot result = select_value(s, value);
    if (result.dwords[0].kind == MIR_VGPR)
        select_bind(s, value, MIR_ONE(move_vector(s, result.dwords[0])));
    for (uint32_t i = 0; i + 1 < run.values.count; i++)
        select_bind(s, run.values.data[i], run.outside[i]);
}
