/* Describes the stream, and puts it to the hazard engine. */
#include "finish/stream.h"

static uint8_t counters_of_soft_wait(const struct isa_target *target, uint32_t kinds)
{
    unsigned counters = 0;
    if (kinds == FINISH_WAIT_AT_ENTRY)
        return (uint8_t)(low_mask(COUNTER_COUNT) & ~(1U << COUNTER_STORE));
    if (kinds & MIR_WAIT_LOADS)
        counters |= 1 << COUNTER_LOAD | 1 << COUNTER_SAMPLE | 1 << COUNTER_BVH;
    if (kinds & MIR_WAIT_STORES)
        counters |= 1 << (isa_has(target, FEATURE_STORE_COUNTER) ? COUNTER_STORE : COUNTER_LOAD);
    if (kinds & MIR_WAIT_INTO_LDS)
        counters |= HAZARD_FENCE_LDS_DMA;
    if (kinds & MIR_WAIT_LDS)
        counters |= 1 << COUNTER_DS;
    if (kinds & MIR_WAIT_SCALAR)
        counters |= 1 << (isa_has(target, FEATURE_SPLIT_COUNTERS) ? COUNTER_SCALAR : COUNTER_DS);
    return (uint8_t)counters;
}

static unsigned vopd_marks(const struct isa_target *target, const struct isa_inst *inst)
{
    if (!isa_has_encoding(target, inst->op, ENCODING_VOPD_Y))
        return 0;
    return MARK_HALF_Y | (isa_has_encoding(target, inst->op, ENCODING_VOPD_X) ? MARK_HALF_X : 0) |
           (inst->defs[0] % 2 ? MARK_ODD_RESULT : 0);
}

static unsigned marks_of(const struct hazard_inst *inst, const struct finish_item *item)
{
    const struct hazard_kind *kind = inst->kind;
    if (inst->op < ISA_FIRST_OP)
        return inst->op == MIR_ORDER || inst->op == MIR_SOFT_WAIT || inst->op == MIR_NOP
                   ? 0
                   : MARK_WALL;
    if ((isa_row(inst->op)->flags & HAS_EFFECT) | (kind->classes & (CLASS_CONTROL | CLASS_LEAVES)) |
        (kind->roles & (READS_SETTING | WRITES_EXEC)) | inst->fence | item->flags |
        (item->mir_flags & (MIR_IN_ASM | MIR_RELOCATED)) | (inst->op == S_GETPC_B64))
        return MARK_WALL;
    const uint64_t fixed = CLASS_VECTOR_MEMORY | CLASS_SMEM | CLASS_MFMA | CLASS_WMMA;
    return (kind->classes & fixed) | (item->mir_flags & MIR_EFFECT) ? 0 : MARK_MOVABLE;
}

void finish_describe(struct finish_stream *stream, uint32_t first, struct hazard_inst *described)
{
    bool has_pairs = isa_has_encoding(stream->target, V_MOV_B32, ENCODING_VOPD_X);
    for (uint32_t i = first; i < stream->items.count; i++, described++) {
        const struct finish_item *item = &stream->items.data[i];
        hazard_describe(stream->model, item->inst, described);
        described->tag = i;
        described->access = item->mir_flags & MIR_ACCESSES ? item->aux : 0;
        described->marks = (uint8_t)marks_of(described, item);
        if (has_pairs && described->marks == MARK_MOVABLE && item->inst->encoding == ENCODING_E32)
            described->marks |= (uint8_t)vopd_marks(stream->target, item->inst);
        if (item->inst->op == MIR_SOFT_WAIT)
            described->fence = counters_of_soft_wait(stream->target, item->aux);
        else if (item->inst->op == MIR_WORD) /* it may be an instruction, and use any register */
            described->fence = counters_of_soft_wait(stream->target, FINISH_WAIT_AT_ENTRY);
    }
}

/* A fence orders memory, so arithmetic may run first; and the wait then merges with whatever the
 * next access needs for itself. */
static void delay_fence(struct finish_stream *stream, struct hazard_inst *fence)
{
    enum { FARTHEST = 32 };
    const struct hazard_inst *end = stream->described.data + stream->described.count;
    struct hazard_inst *next = fence + 1;
    while (next + 1 < end && next < fence + FARTHEST &&
           (next->op == MIR_NOP ||
            (!(next->marks & MARK_WALL) && hazard_is(next, CLASS_VALU | CLASS_SALU))))
        next++;
    if (next == end || next->op == MIR_LABEL ||
        finish_item_of(stream, next)->mir_flags & MIR_IN_ASM)
        next--;
    uint8_t counters = fence->fence;
    fence->fence = 0;
    next->fence |= counters;
}

static bool may_alias(const void *module, uint32_t earlier, uint32_t later)
{
    return !((const struct ir_module *)module)->accesses.data[earlier].is_async &&
           ir_may_alias(module, earlier, later);
}

/* The way to tell a missing wait from any other fault. */
static void force_waits(struct finish_stream *stream)
{
    for (uint32_t i = 1; i < stream->described.count; i++) {
        if (!(finish_item_of(stream, &stream->described.data[i - 1])->mir_flags & MIR_IN_ASM))
            stream->described.data[i].fence = (uint8_t)low_mask(COUNTER_COUNT);
    }
}

void finish_find_fixes(struct finish_stream *stream)
{
    struct hazard_inst *described = stream->described.data;
    uint32_t *label_index = arena_new_uninit(stream->arena, uint32_t, stream->label_count);
    vec_u32 jumps = {0};
    for (uint32_t i = 0; i < stream->described.count; i++) {
        prefetch_beyond(&described[i], PREFETCH_FORWARD);
        if (hazard_is(&described[i], CLASS_VECTOR))
            continue;
        const struct finish_item *item = finish_item_of(stream, &described[i]);
        if (described[i].op == MIR_LABEL)
            label_index[item->aux] = i;
        else if (described[i].op == MIR_SOFT_WAIT && item->aux != FINISH_WAIT_AT_ENTRY)
            delay_fence(stream, &described[i]);
        else if (item->flags & FINISH_JUMPS)
            vec_push(stream->arena, &jumps, i);
    }
    for (uint32_t i = 0; i < jumps.count; i++) {
        struct hazard_inst *jump = &described[jumps.data[i]];
        hazard_set_target(stream->model, jump, label_index[finish_item_of(stream, jump)->aux]);
    }
    if (stream->options->force_waits)
        force_waits(stream);

    stream->model->may_alias = may_alias;
    stream->model->alias_context = stream->code->func->module;
    struct hazard_entry entry = {0, !stream->code->func->is_kernel};
    struct hazard_stream code = {described, stream->described.count, &entry, 1};
    stream->fixes = hazard_solve(stream->model, &code).fixes;
}
