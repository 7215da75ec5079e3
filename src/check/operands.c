/* Faults that lie in one instruction, or in a kernel's use of registers. */
#include "check/program.h"

/* LLVM allows this where it wants the low half of the result alone. */
static bool overlaps_only_high_addend(const struct isa_target *target, const struct isa_inst *inst)
{
    struct isa_inst without_addend = *inst;
    without_addend.uses[2] = ISA_ZERO;
    return (inst->op == V_MAD_U64_U32 || inst->op == V_MAD_I64_I32) &&
           inst->uses[2] + 1 == inst->defs[0] && !isa_check_operands(target, &without_addend);
}

static bool first_half_overwrites_source(const struct isa_target *target,
                                         const struct isa_inst *inst)
{
    if (!isa_issues_in_halves(target) || !isa_is(inst->op, IS_VALU))
        return false;
    const struct isa_shape *shape = isa_shape(inst->op);
    unsigned last = shape->defs[1].type == TYPE_MASK;
    isa_code mask = inst->defs[last];
    if (shape->defs[last].type != TYPE_MASK || !mask || mask == ISA_NULL)
        return false;
    for (unsigned i = 0; i < shape->source_count; i++)
        if (shape->uses[i].type != TYPE_MASK && inst->uses[i] == mask)
            return true;
    return false;
}

static bool may_lose_high_dword(const struct isa_target *target, const struct isa_inst *inst)
{
    return isa_has(target, FEATURE_CDNA4) && isa_is(inst->op, IS_PACKED) &&
           isa_shape(inst->op)->uses[1].type == TYPE_V2F32 && (inst->mods.op_sel & 3) == 2 &&
           isa_is_vgpr(inst->uses[1]);
}

static void check_instruction(struct check_program *program, uint32_t index)
{
    const struct isa_target *target = program->target;
    const struct isa_inst *inst = check_inst(program, index);
    const char *fault = isa_check_operands(target, inst);
    if (fault && overlaps_only_high_addend(target, inst))
        check_add_finding(program, CHECK_WARNING, "illegal-operand", index,
                          "%s; the result's high half may be wrong", fault);
    else if (fault)
        check_add_finding(program, CHECK_ERROR, "illegal-operand", index, "%s", fault);
    else if (inst->encoding == ENCODING_VOPD_X &&
             hazard_pair_loses_interlock(target, inst, inst + 1))
        check_add_finding(program, CHECK_WARNING, "vopd-source-parity", index,
                          "the two VGPRs in one source slot are both odd or both even, so one may "
                          "be read before it is ready");
    else if (isa_has_dpp(inst) && isa_dpp_moves_second_source(target, inst->op))
        check_add_finding(program, CHECK_WARNING, "dpp-on-reversed", index,
                          "this GPU applies DPP to the second source here, not to the first");
    else if (first_half_overwrites_source(target, inst))
        check_add_finding(program, CHECK_WARNING, "wave64-overwrites-source", index,
                          "the lower lanes may overwrite a source before the upper lanes read it");
    else if (may_lose_high_dword(target, inst))
        check_add_finding(program, CHECK_WARNING, "packed-high-second", index,
                          "while another wave runs an MFMA, the second source's high dword may "
                          "read as 0: swap the first two sources");

    if (program->items.data[index].jumps_astray)
        check_add_finding(program, CHECK_ERROR, "stray-branch", index,
                          "no instruction starts where this goes");
    if (isa_is(inst->op, IS_BRANCH) && inst->mods.imm == HAZARD_FAULTY_BRANCH_OFFSET &&
        isa_has(target, FEATURE_BRANCH_OFFSET_3F_BUG))
        check_add_finding(program, CHECK_ERROR, "branch-offset-3f", index,
                          "this GPU mishandles a branch by 0x3f words: put s_nop 0 after it");
}

void check_instructions(struct check_program *program)
{
    for (uint32_t i = 0; i < program->items.count; i++) {
        const struct check_item *item = &program->items.data[i];
        if (item->is_reached && item->kind == ITEM_INSTRUCTION)
            check_instruction(program, i);
        else if (item->is_reached && item->kind == ITEM_UNDECODABLE)
            check_add_finding(program, CHECK_ERROR, "illegal-instruction", i,
                              "these bytes are no instruction of %s", program->target->gpu->name);
    }
}

/* Kernels. */

typedef uint64_t register_set[BITSET_WORDS(HAZARD_REGISTER_COUNT)];

struct kernel_check {
    struct check_program *program;
    uint32_t first, end;          /* items */
    unsigned sgprs, vgprs, agprs; /* that a wave has */
    register_set written, reported;
    bool writes_unseen; /* by a call or an index */
};

static void add_range(uint64_t *set, unsigned first, unsigned end)
{
    for (unsigned code = first; code < end; code++)
        bitset_add(set, code);
}

static void read_descriptor(struct kernel_check *check, const struct object_descriptor *descriptor)
{
    const struct isa_target *target = check->program->target;
    unsigned total =
        (unsigned)round_up(MAX(descriptor->next_free_vgpr, 1), isa_vgpr_encoding_granule(target));
    check->vgprs = isa_has(target, FEATURE_AGPRS) ? MIN(descriptor->accum_offset, total) : total;
    check->agprs = total - check->vgprs;
    check->sgprs = target->generation == GFX9
                       ? (unsigned)round_up(MAX(descriptor->next_free_sgpr, 1), 8)
                       : isa_addressable_sgprs(target);

    unsigned sgprs = descriptor->user_sgpr_count + descriptor->system_sgpr_workgroup_id_x +
                     descriptor->system_sgpr_workgroup_id_y +
                     descriptor->system_sgpr_workgroup_id_z +
                     descriptor->system_sgpr_workgroup_info + descriptor->enable_private_segment;
    unsigned ids =
        isa_has(target, FEATURE_PACKED_WORKITEM_IDS) ? 1 : descriptor->system_vgpr_workitem_id + 1;
    add_range(check->written, 0, ISA_SGPR(sgprs));
    add_range(check->written, ISA_VCC, ISA_VGPR(ids));
    add_range(check->written, HAZARD_SETTING0, HAZARD_REGISTER_COUNT);
}

static void find_writes(struct kernel_check *check)
{
    for (uint32_t i = check->first; i < check->end; i++) {
        const struct hazard_inst *inst = &check->program->described[i];
        check->writes_unseen |=
            hazard_is(inst, CLASS_LEAVES) || (inst->fence && inst->op != S_BARRIER);
        for (unsigned j = 0; j < inst->operand_count; j++) {
            if (inst->operands[j].roles & WRITES_ANY)
                add_range(check->written, inst->operands[j].first, inst->operands[j].end);
        }
    }
}

/* A packed op names a register pair, but may pick the same dword for both its halves. */
static bool is_passed_over(const struct isa_inst *inst, isa_code code)
{
    for (unsigned slot = 0; slot < 3; slot++) {
        unsigned type = isa_shape(inst->op)->uses[slot].type;
        unsigned low = inst->mods.op_sel >> slot & 1;
        if ((type == TYPE_V2F32 || type == TYPE_V2B32) &&
            low == (isa_op_sel_hi(inst->op, &inst->mods) >> slot & 1) &&
            code == inst->uses[slot] + !low)
            return true;
    }
    return false;
}

static void check_register(struct kernel_check *check, uint32_t index, isa_code code)
{
    isa_code base = isa_is_agpr(code) ? ISA_AGPR0 : isa_is_vgpr(code) ? ISA_VGPR0 : ISA_SGPR0;
    unsigned limit = isa_is_agpr(code)   ? check->agprs
                     : isa_is_vgpr(code) ? check->vgprs
                                         : check->sgprs;
    struct check_finding *finding = NULL;
    if ((isa_is_vector(code) || isa_is_sgpr(code)) && (unsigned)(code - base) >= limit) {
        finding = check_add_finding(check->program, CHECK_ERROR, "undeclared-register", index,
                                    "the descriptor gives a wave only %u of this kind of register",
                                    limit);
    } else if (!check->writes_unseen && !bitset_has(check->written, code)) {
        finding = check_add_finding(check->program, CHECK_WARNING, "never-written", index,
                                    "nothing in the kernel writes a register that this reads");
    }
    if (finding)
        finding->registers = check_register_name(check->program, code, code + 1);
}

static void check_uses(struct kernel_check *check, uint32_t index)
{
    const struct hazard_inst *described = &check->program->described[index];
    const struct isa_inst *inst = check_inst(check->program, index);
    for (unsigned i = 0; i < described->operand_count; i++) {
        for (isa_code code = described->operands[i].first; code < described->operands[i].end;
             code++) {
            if (bitset_has(check->reported, code) || is_passed_over(inst, code))
                continue;
            check_register(check, index, code);
            bitset_add(check->reported, code);
        }
    }
    /* LLVM 22 guards gfx90a alone; its pull request 183839 adds the later GPUs. */
    bool is_disputed = isa_has(check->program->target, FEATURE_CDNA3);
    if (isa_has(check->program->target, FEATURE_SHIFT64_HIGH_REGISTER_BUG) &&
        hazard_shifts_by_eighth_register(inst) &&
        inst->uses[0] == ISA_VGPR(check->vgprs + check->agprs - 1))
        check_add_finding(check->program, is_disputed ? CHECK_WARNING : CHECK_ERROR,
                          "shift-by-last-register", index,
                          "this GPU misreads a 64-bit shift's count in a wave's last VGPR");
}

void check_kernel_registers(struct check_program *program, const struct object_kernel *kernel)
{
    struct kernel_check check = {
        .program = program,
        .first = check_item_at(program, program->object->symbols.data[kernel->entry_symbol].value),
    };
    for (check.end = check.first; check.end < program->items.count; check.end++) {
        if (program->items.data[check.end].kind == ITEM_BOUNDARY)
            break;
    }
    read_descriptor(&check, &kernel->descriptor);
    find_writes(&check);
    for (uint32_t i = check.first; i < check.end; i++) {
        if (program->items.data[i].is_reached)
            check_uses(&check, i);
    }
}
