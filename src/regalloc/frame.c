/* What can only be settled once all registers are known: which ones a function has to save, where
 * the helpers end up, and the totals. */
#include "abi/convention.h"
#include "regalloc/allocation.h"

struct saves {
    VEC(isa_code) scalars, vectors, whole_waves;
    uint32_t first_dword;
    uint32_t frame_size;
};

static bool is_helper(const struct allocation *a, isa_code reg)
{
    return regset_has(&a->helpers.all[file_of_register(reg)], reg);
}

static struct saves list_saves(struct allocation *a)
{
    struct saves saves = {.first_dword = a->scratch_dwords};
    if (abi_moves_stack_pointer(&a->func->frame))
        vec_push(a->arena, &saves.scalars, ABI_FRAME_POINTER);
    for (const bool *used = a->is_used, *end = used + ISA_REGISTER_COUNT;
         (used = memchr(used, true, (size_t)(end - used))); used++) {
        isa_code reg = (isa_code)(used - a->is_used);
        if (!abi_is_callee_saved(reg) || is_helper(a, reg) || abi_is_reserved(a->func, reg))
            continue;
        if (isa_is_scalar(reg))
            vec_push(a->arena, &saves.scalars, reg);
        else
            vec_push(a->arena, &saves.vectors, reg);
    }
    uint32_t lanes = a->lane_count + saves.scalars.count;
    for (uint32_t i = 0; i < divide_up(lanes, a->target->wave_size); i++)
        vec_push(a->arena, &saves.whole_waves, a->helpers.lanes.data[i]);
    for (uint32_t i = 0; i < a->helpers.whole_wave.count; i++)
        vec_push(a->arena, &saves.whole_waves, a->helpers.whole_wave.data[i]);
    a->scratch_dwords += saves.vectors.count + saves.whole_waves.count;
    saves.frame_size =
        (uint32_t)round_up(regalloc_scratch_offset(a, a->scratch_dwords), ABI_STACK_ALIGNMENT);
    return saves;
}

static void move_whole_waves(struct allocation *a, const struct saves *saves, bool is_store)
{
    isa_code exec = a->helpers.scalar_pair;
    if (!saves->whole_waves.count)
        return;
    regalloc_append_simple(a, regalloc_mask_op(a, S_OR_SAVEEXEC_B32), exec, ISA_INTEGER(-1),
                           ISA_NONE);
    for (uint32_t i = 0; i < saves->whole_waves.count; i++)
        regalloc_emit_scratch(
            a, is_store, saves->whole_waves.data[i], 1, ABI_STACK_POINTER,
            regalloc_scratch_offset(a, saves->first_dword + saves->vectors.count + i));
    regalloc_append_simple(a, regalloc_mask_op(a, S_MOV_B32), ISA_EXEC, exec, ISA_NONE);
}

static void move_saved(struct allocation *a, const struct saves *saves, bool is_store)
{
    const isa_code *regs = saves->vectors.data;
    for (uint32_t i = 0, dwords; i < saves->vectors.count; i += dwords) {
        uint32_t most = regs[i] % alignment_of(a, FILE_VGPR, 2) ? 1 : abi_scratch_dwords(a->target);
        for (dwords = 1; dwords < MIN(most, saves->vectors.count - i); dwords++)
            if (regs[i + dwords] != regs[i] + dwords)
                break;
        regalloc_emit_scratch(a, is_store, regs[i], dwords, ABI_STACK_POINTER,
                              regalloc_scratch_offset(a, saves->first_dword + i));
    }
    for (uint32_t i = 0; i < saves->scalars.count; i++)
        regalloc_emit_lane(a, is_store, saves->scalars.data[i], a->lane_count + i);
}

static void emit_prologue(struct allocation *a, const struct saves *saves)
{
    move_whole_waves(a, saves, true);
    move_saved(a, saves, true);
    if (!abi_moves_stack_pointer(&a->func->frame))
        return;
    uint32_t size = saves->frame_size * abi_stack_scale(a->target);
    isa_code amount = isa_inline_constant(a->target, TYPE_B32, size);
    regalloc_append_simple(a, S_MOV_B32, ABI_FRAME_POINTER, ABI_STACK_POINTER, ISA_NONE);
    regalloc_append_simple(a, S_ADD_I32, ABI_STACK_POINTER, ABI_STACK_POINTER,
                           amount ? amount : ISA_LITERAL);
    vec_last(&a->code->insts).literal = amount ? 0 : size;
}

static void emit_epilogue(struct allocation *a, const struct saves *saves)
{
    if (abi_moves_stack_pointer(&a->func->frame))
        regalloc_append_simple(a, S_MOV_B32, ABI_STACK_POINTER, ABI_FRAME_POINTER, ISA_NONE);
    move_saved(a, saves, false);
    move_whole_waves(a, saves, false);
}

static void add_saves(struct allocation *a)
{
    struct saves saves = list_saves(a);
    struct mir_code *code = a->code, old = *code;
    if (!saves.scalars.count && !saves.vectors.count && !saves.whole_waves.count)
        return;
    memset(&code->insts, 0, sizeof code->insts);
    memset(&code->notes, 0, sizeof code->notes);
    a->source_location = 0;
    for (uint32_t index = 0; index < code->blocks.count; index++) {
        struct mir_code_block *block = &code->blocks.data[index];
        uint32_t first = code->insts.count;
        if (!index)
            emit_prologue(a, &saves);
        for (uint32_t i = block->first; i < block->first + block->count; i++) {
            if (old.insts.data[i].op == S_SETPC_B64 && !(old.notes.data[i].flags & MIR_IN_ASM))
                emit_epilogue(a, &saves);
            vec_push(code->arena, &code->insts, old.insts.data[i]);
            vec_push(code->arena, &code->notes, old.notes.data[i]);
        }
        block->first = first;
        block->count = code->insts.count - first;
    }
}

/* A helper keeps its kind: whether it survives calls, and whether callers expect it to. */
static bool can_stand_in(const struct allocation *a, isa_code reg, isa_code helper)
{
    bool kind_matters =
        a->func->frame.has_calls || (!a->func->is_kernel && !abi_is_callee_saved(helper));
    return !a->is_used[reg] && !abi_is_reserved(a->func, reg) &&
           (!kind_matters || abi_is_callee_saved(reg) == abi_is_callee_saved(helper));
}

static void sink_helper(struct allocation *a, isa_code *renamed, struct helper helper)
{
    memset(&a->is_used[helper.first], false, helper.width);
    isa_code reg = isa_is_scalar(helper.first) ? ISA_SGPR0 : ISA_VGPR0;
    for (uint32_t k = 0; reg < helper.first && k < helper.width;) {
        bool fits = can_stand_in(a, (isa_code)(reg + k), helper.first);
        k = fits ? k + 1 : 0;
        reg = fits ? reg : (isa_code)(reg + helper.width);
    }
    for (uint32_t k = 0; k < helper.width; k++) {
        renamed[helper.first + k] = (isa_code)(reg + k);
        a->is_used[reg + k] = true;
    }
}

static void rename_all(isa_code *codes, uint32_t count, const isa_code *renamed)
{
    for (uint32_t i = 0; i < count; i++)
        if (codes[i] < ISA_REGISTER_COUNT && renamed[codes[i]])
            codes[i] = renamed[codes[i]];
}

static void sink_helpers(struct allocation *a)
{
    struct helpers *helpers = &a->helpers;
    isa_code renamed[ISA_REGISTER_COUNT] = {0};
    /* A kernel's long branches take SGPRs past those in use; a function's need the pair. */
    bool is_mentioned = a->is_used[helpers->scalar_pair];
    a->is_used[helpers->scalar_pair] |= !a->func->is_kernel && a->func->blocks.count > 1;
    uint32_t used = 0;
    for (uint32_t i = 0; i < helpers->taken.count; i++) {
        struct helper helper = helpers->taken.data[i];
        if (memchr(&a->is_used[helper.first], true, helper.width)) {
            is_mentioned |= helper.first != helpers->scalar_pair || a->is_used[helper.first + 1];
            memset(&a->is_used[helper.first], true, helper.width);
            helpers->taken.data[used++] = helper;
        }
    }
    for (uint32_t i = 0; i < used; i++)
        sink_helper(a, renamed, helpers->taken.data[i]);
    a->code->spare_sgprs = renamed[helpers->scalar_pair];
    for (uint32_t i = 0; is_mentioned && i < a->code->insts.count; i++) {
        struct isa_inst *inst = &a->code->insts.data[i];
        rename_all(inst->defs, isa_shape(inst->op)->def_count, renamed);
        rename_all(inst->uses, isa_shape(inst->op)->use_count, renamed);
    }
}

static uint32_t count_used(const struct allocation *a, isa_code first, isa_code end)
{
    const bool *last = memrchr(&a->is_used[first], true, (size_t)(end - first));
    return last ? (uint32_t)(last - &a->is_used[first]) + 1 : 0;
}

void regalloc_finish_frame(struct allocation *a)
{
    struct mir_code *code = a->code;
    const struct mir_func *func = a->func;
    if (!func->is_kernel && !func->frame.is_naked)
        add_saves(a);
    code->frame_size = regalloc_scratch_offset(a, a->scratch_dwords);
    if (abi_moves_stack_pointer(&func->frame))
        code->frame_size = (uint32_t)round_up(code->frame_size, ABI_STACK_ALIGNMENT);
    sink_helpers(a);

    bool has_stack = !func->is_kernel || code->frame_size || abi_moves_stack_pointer(&func->frame);
    for (isa_code reg = ISA_SGPR0; has_stack && reg <= ABI_FRAME_POINTER; reg++)
        a->is_used[reg] |= abi_is_reserved(func, reg);
    code->sgprs = count_used(a, ISA_SGPR0, ISA_VCC);
    code->vgprs = count_used(a, ISA_VGPR0, ISA_AGPR0);
    code->agprs = count_used(a, ISA_AGPR0, ISA_REGISTER_COUNT);
    code->uses_vcc |= a->is_used[ISA_VCC] || a->is_used[ISA_VCC_HI];
}
