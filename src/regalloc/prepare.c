/* Takes special cases out of the way of the later stages. */
#include "abi/convention.h"
#include "regalloc/allocation.h"

static bool has_one_predecessor(const struct mir_block *block, const struct mir_inst *phi)
{
    return mir_edges_of(block, mir_bank_of(phi->operands[0]))->predecessors.count == 1;
}

static void turn_into_copy(struct allocation *a, struct mir_inst *phi)
{
    struct value_facts *facts = &a->facts.data[phi->operands[0].number];
    struct mir_operand *use = &phi->operands[1];
    phi->op = MIR_COPY;
    if (use->kind == MIR_UNDEF)
        *use = single(mir_constant(0));
    if (mir_is_value(*use))
        facts->origin = origin_of(a, use->number);
    facts->is_constant = use->kind == MIR_CONSTANT;
    facts->constant = use->number;
}

/* With one predecessor a phi is a copy, so edge code only ever ends a block. */
static bool remove_lone_phis(struct allocation *a, struct mir_block *block)
{
    uint32_t count = count_phis(block), kept = 0;
    bool has_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        struct mir_inst *inst = block->insts.data[i];
        if (inst->op == MIR_PHI && has_one_predecessor(block, inst)) {
            turn_into_copy(a, inst);
            has_changed = true;
        } else {
            SWAP(block->insts.data[i], block->insts.data[kept]);
            kept++;
        }
    }
    return has_changed;
}

/* The epilogue restores saved registers, so the address may not be in one. */
static void fix_return_address(const struct mir_block *block)
{
    for (uint32_t i = 0; i < block->insts.count; i++) {
        struct mir_inst *inst = block->insts.data[i];
        for (uint32_t k = 0; inst->op == MIR_RETURN && k < 2; k++) {
            inst->operands[k].flags |= MIR_FIXED;
            inst->operands[k].reg = ABI_RETURN_ADDRESS + k;
        }
    }
}

static void number_edges_into(struct allocation *a, uint32_t block, enum mir_bank bank)
{
    const vec_u32 *from = &mir_edges_of(mir_block(a->func, block), bank)->predecessors;
    for (uint32_t i = 0; i < from->count; i++) {
        const struct mir_edges *edges = mir_edges_of(mir_block(a->func, from->data[i]), bank);
        for (uint32_t k = 0; k < edges->successor_count; k++)
            if (edges->successors[k] == block)
                a->edge_index[from->data[i]][bank][k] = i;
    }
}

bool regalloc_prepare(struct allocation *a)
{
    bool has_changed = false;
    a->edge_index = arena_take(a->arena, a->func->blocks.count * sizeof *a->edge_index);
    for (uint32_t index = 0; index < a->func->blocks.count; index++) {
        struct mir_block *block = mir_block(a->func, index);
        prefetch_beyond(block, PREFETCH_FORWARD);
        if (block->insts.count)
            prefetch_beyond(block->insts.data[0], PREFETCH_FORWARD);
        number_edges_into(a, index, MIR_SCALAR);
        number_edges_into(a, index, MIR_VECTOR);
        has_changed |= remove_lone_phis(a, block);
        if (!a->func->is_kernel && !block->linear.successor_count)
            fix_return_address(block);
    }
    return has_changed;
}

static bool can_help(const struct allocation *a, isa_code reg, bool survives_calls)
{
    enum file file = file_of_register(reg);
    if (regset_has(&a->fixed[file], reg) || regset_has(&a->helpers.all[file], reg) ||
        abi_is_reserved(a->func, reg))
        return false;
    if (survives_calls)
        return abi_is_callee_saved(reg);
    return a->func->is_kernel || !abi_is_callee_saved(reg);
}

/* The highest that is allowed, or failing that the lowest that is not. */
static isa_code find_helper(const struct allocation *a, enum file file, uint32_t width,
                            bool survives_calls)
{
    isa_code first = file == FILE_SGPR ? ISA_SGPR0 : ISA_VGPR0, found = ISA_NONE;
    isa_code end = file == FILE_SGPR ? ISA_SGPR(isa_addressable_sgprs(a->target)) : ISA_AGPR0;
    for (isa_code reg = (isa_code)(end - width); reg >= first; reg = (isa_code)(reg - width)) {
        uint32_t k = 0;
        while (k < width && can_help(a, (isa_code)(reg + k), survives_calls))
            k++;
        if (k < width)
            continue;
        found = reg;
        if (regset_has(&a->allowed[file], (isa_code)(reg + width - 1)))
            break;
    }
    return found;
}

isa_code regalloc_take_helper(struct allocation *a, enum file file, uint32_t width,
                              bool survives_calls)
{
    isa_code first = find_helper(a, file, width, survives_calls);
    if (!first)
        diag_fail(a->arena->diag, "no %s is left for the compiler's own use",
                  file == FILE_SGPR ? "SGPR" : "VGPR");
    for (isa_code reg = first; reg < first + width; reg++) {
        regset_remove(&a->allowed[file], reg);
        regset_add(&a->helpers.all[file], reg);
    }
    vec_push(a->func->arena, &a->helpers.taken, (struct helper){first, (uint8_t)width});
    return first;
}
