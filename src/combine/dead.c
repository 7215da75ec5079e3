/* Users follow their operands, so one backward walk removes a whole dead chain. Only a loop's phi
 * points forward, and what it takes is kept: the IR had no dead cycles. */
#include "combine/combine.h"

static bool is_root(const struct mir_inst *inst)
{
    return inst->flags & MIR_EFFECT || isa_is(inst->op, IS_STORE | IS_LDS_DMA) ||
           (inst->flags & MIR_ACCESSES && (!inst->def_count || inst->operands[0].kind == MIR_NONE));
}

/* In a glued run, whether it only passes on what an earlier instruction set. */
static bool is_bystander(const struct mir_inst *inst)
{
    return inst->flags & MIR_GLUED && !isa_row(inst->op)->writes && inst->op >= ISA_FIRST_OP &&
           inst->def_count && mir_is_value(inst->operands[0]);
}

static bool is_used(const struct mir_inst *inst, const uint32_t *use_counts)
{
    for (uint32_t i = 0; i < inst->def_count; i++)
        if (mir_is_value(inst->operands[i]) && use_counts[inst->operands[i].number])
            return true;
    return false;
}

static void count_uses(const struct mir_inst *inst, uint32_t *use_counts)
{
    for (uint32_t i = inst->def_count; i < inst->operand_count; i++)
        use_counts[mir_is_value(inst->operands[i]) ? inst->operands[i].number : 0]++;
}

static void sweep(struct mir_block *block, bool keeps_phis, uint32_t *use_counts)
{
    struct mir_inst **insts = block->insts.data;
    uint32_t first_kept = block->insts.count;
    bool is_awaited = false; /* a later instruction of the glued run is kept */
    for (uint32_t i = block->insts.count; i-- > 0;) {
        struct mir_inst *inst = insts[i];
        prefetch_beyond(inst, PREFETCH_BACKWARD);
        if (inst->op == MIR_PHI && keeps_phis) {
            insts[--first_kept] = inst;
        } else if (is_used(inst, use_counts) || is_root(inst) ||
                   (is_awaited && !is_bystander(inst))) {
            insts[--first_kept] = inst;
            is_awaited = inst->flags & MIR_GLUED;
            count_uses(inst, use_counts);
        }
    }
    if (first_kept) {
        block->insts.data += first_kept;
        block->insts.count -= first_kept;
        block->insts.capacity -= first_kept;
    }
}

uint32_t *combine_remove_dead(struct mir_func *func, struct arena *scratch)
{
    uint32_t *use_counts = arena_new(scratch, uint32_t, func->value_count + 1);
    for (uint32_t loop = 1; loop < func->loops.count; loop++) {
        const struct mir_block *header = mir_block(func, func->loops.data[loop].first);
        for (uint32_t i = 0; i < header->insts.count && header->insts.data[i]->op == MIR_PHI; i++)
            count_uses(header->insts.data[i], use_counts);
    }
    for (uint32_t index = func->blocks.count; index-- > 0;) {
        struct mir_block *block = mir_block(func, index);
        sweep(block, block->loop && func->loops.data[block->loop].first == index, use_counts);
    }
    return use_counts;
}
