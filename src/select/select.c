#include "select/select.h"

#include "abi/abi.h"
#include "select/join.h"

static void survey_values(struct selection *s)
{
    uint32_t count = s->func->insts.count, total = 0;
    for (ir_value value = 0; value < count; value++) {
        const struct ir_inst *inst = select_inst(s, value);
        s->first_dword[value] = total;
        if (inst->op == IR_NOP)
            continue;
        total += inst->type == IR_I1 ? s->mask_dwords : ir_dwords(s->func, value);
        const ir_value *operands = ir_operands(inst);
        if (inst->block == IR_NONE)
            vec_push(s->scratch, &s->blockless, value);
        else
            for (uint32_t i = 0; i < inst->operand_count; i++)
                s->use_counts[operands[i]]++;
    }
    s->first_dword[count] = total;
    s->dwords = arena_new_uninit(s->scratch, struct mir_operand, total);
}

static void bind_blockless(struct selection *s)
{
    for (uint32_t next = 0; next < s->blockless.count; next++) {
        ir_value value = s->blockless.data[next];
        const struct ir_inst *inst = select_inst(s, value);
        if (!s->use_counts[value])
            continue;

        uint64_t bits = inst->type == IR_I1 ? -(inst->bits & 1) : inst->bits;
        for (uint32_t i = s->first_dword[value]; i < s->first_dword[value + 1]; i++, bits >>= 32)
            s->dwords[i] =
                inst->op == IR_UNDEF ? mir_undef(MIR_SGPR) : mir_constant((uint32_t)bits);
    }
}

static void concatenate(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    struct mir_operand *out = &s->dwords[s->first_dword[value]];
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        struct mir_slot part = select_value(s, ir_operands(inst)[i]);
        for (uint32_t k = 0; k < part.count; k++)
            *out++ = part.dwords[k];
    }
}

static void select_integer(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    if (inst->type == IR_I1)
        select_mask_logic(s, value);
    else if (select_value(s, value).count > 1)
        select_wide(s, value);
    else if (select_is_scalar(s, value))
        select_scalar_integer(s, value);
    else
        select_vector_integer(s, value);
}

void select_one(struct selection *s, ir_value value, const ir_value *rest)
{
    const struct ir_inst *inst = select_inst(s, value);
    switch (inst->op) {
    case IR_ADD ... IR_SIGNED_FIELD:
        select_integer(s, value, inst);
        break;
    case IR_PACK:
    case IR_PERMUTE:
        select_bytes(s, value);
        break;
    case IR_FADD ... IR_FRINT:
        select_float(s, value);
        break;
    case IR_ICMP:
    case IR_FCMP:
        select_compare(s, value);
        break;
    case IR_SELECT:
        select_choice(s, value);
        break;
    case IR_FPEXT ... IR_FPTOSI:
        select_conversion(s, value);
        break;
    case IR_EXTRACT:
        select_bind(
            s, value,
            select_part(select_value(s, inst->few[0]), inst->aux, select_value(s, value).count));
        break;
    case IR_CONCAT:
        concatenate(s, value, inst);
        break;
    case IR_PER_LANE:
        select_bind(s, value, select_copy_here(s, MIR_VGPR, select_value(s, inst->few[0])));
        break;
    case IR_ALLOCA ... IR_INTRINSIC:
        select_memory(s, value);
        break;
    case IR_GLOBAL:
        select_global(s, value);
        break;
    case IR_CALL:
        select_call(s, value);
        break;
    case IR_ASM:
        select_asm(s, value, rest);
        s->block_lanes = MIR_EMPTY;
        break;
    case IR_MACHINE:
        select_machine(s, value, rest);
        break;
    case IR_PHI:
    case IR_INPUT:
    case IR_RESULT:
    case IR_JUMP:
    case IR_BRANCH:
    case IR_RETURN:
        break;
    default:
        select_fail(s, value, "lowering left it");
    }
}

void select_instructions(struct selection *s)
{
    const vec_u32 *insts = &ir_block(s->func, s->ir_block)->insts;
    vec_reserve(s->mir->arena, &mir_block(s->mir, s->block)->insts,
                insts->count + insts->count / 4);
    for (uint32_t i = 0; i < insts->count; i++) {
        const struct ir_inst *inst = select_inst(s, insts->data[i]);
        if (inst->operand_count <= IR_INLINE_OPERANDS && inst->location)
            s->location = inst->location;
        select_one(s, insts->data[i], &insts->data[i + 1]);
    }
}

static struct mir_func *new_function(const struct ir_func *func, const struct abi_function *abi,
                                     struct arena *arena)
{
    struct mir_func *mir = arena_new(arena, struct mir_func, 1);
    *mir = (struct mir_func){
        .arena = arena,
        .target = &abi->target,
        .module = func->module,
        .name = func->module->globals.data[func->global].name,
        .is_kernel = abi->is_kernel,
        .budget = abi->budget,
    };
    vec_reserve(arena, &mir->blocks, func->blocks.count);
    for (uint32_t i = 0; i < func->loops.count; i++) {
        const struct ir_loop *loop = &func->loops.data[i];
        vec_push(arena, &mir->loops,
                 (struct mir_loop){.parent = loop->parent, .depth = loop->depth});
    }
    return mir;
}

struct mir_func *select_function(const struct ir_func *func, const struct ir_uniformity *uniformity,
                                 struct abi_function *abi, struct arena *arena,
                                 struct arena *scratch)
{
    struct selection s = {
        .func = func,
        .target = &abi->target,
        .abi = abi,
        .mir = new_function(func, abi, arena),
        .scratch = scratch,
        .uniformity = *uniformity,
        .mask_dwords = isa_lane_mask_dwords(&abi->target),
        .use_counts = arena_new(scratch, uint32_t, func->insts.count),
        .first_dword = arena_new_uninit(scratch, uint32_t, func->insts.count + 1),
        .body = arena_new(scratch, uint32_t, func->blocks.count),
        .values_before_loop = arena_new(scratch, uint32_t, func->loops.count),
        .joins = arena_new(scratch, struct select_join, func->blocks.count),
    };
    survey_values(&s);
    select_plan_joins(&s);
    for (uint32_t block = 0; block < func->blocks.count; block = s.ir_block + 1) {
        select_enter_block(&s, block);
        if (!block) {
            select_entry(&s);
            bind_blockless(&s);
        }
        enum select_guarding guarding;
        do
            select_instructions(&s);
        while ((guarding = select_guard(&s)) == SELECT_AT_JOIN);
        if (guarding == SELECT_NO_GUARD)
            select_leave_block(&s);
    }
    s.mir->loops.data[0].last = s.mir->blocks.count - 1;
    return s.mir;
}
