/* Users follow their operands, so one backward walk marks what is needed. Only a loop's phi points
 * to what the walk has passed; a search marks that, so a cycle that nothing else needs goes too. */
#include "opt/dead.h"

static void search_from(const struct ir_func *func, ir_value root, bool *live, ir_value *stack)
{
    uint32_t depth = 0;
    stack[depth++] = root;
    while (depth) {
        const struct ir_inst *inst = ir_inst(func, stack[--depth]);
        const ir_value *operands = ir_operands(inst);
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            if (!live[operands[i]]) {
                live[operands[i]] = true;
                stack[depth++] = operands[i];
            }
        }
    }
}

static void mark_block(const struct ir_func *func, uint32_t block, bool *live, ir_value *stack)
{
    const vec_u32 *insts = &ir_block(func, block)->insts;
    bool is_header = block && vec_last(&ir_block(func, block)->predecessors) >= block;
    for (uint32_t i = insts->count; i-- > 0;) {
        ir_value value = insts->data[i];
        const struct ir_inst *inst = ir_inst(func, value);
        prefetch_beyond(inst, PREFETCH_BACKWARD);
        live[value] |= ir_has_effect(inst);
        if (!live[value])
            continue;
        if (is_header && inst->op == IR_PHI)
            search_from(func, value, live, stack);
        else if (inst->operand_count <= IR_INLINE_OPERANDS)
            live[ir_few(inst, 0)] = live[ir_few(inst, 1)] = live[ir_few(inst, 2)] = true;
        else
            for (uint32_t k = 0; k < inst->operand_count; k++)
                live[inst->many[k]] = true;
    }
}

static void sweep_block(struct ir_func *func, uint32_t block, const bool *live)
{
    vec_u32 *insts = &ir_block(func, block)->insts;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < insts->count; i++) {
        ir_value value = insts->data[i];
        if (live[value])
            insts->data[kept++] = value;
        else
            *ir_inst(func, value) = (struct ir_inst){.op = IR_NOP, .block = IR_NONE};
    }
    insts->count = kept;
}

void opt_remove_dead(struct ir_func *func, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool *live = arena_new(scratch, bool, func->insts.count);
    ir_value *stack = arena_new_uninit(scratch, ir_value, func->insts.count);
    for (uint32_t block = func->blocks.count; block-- > 0;)
        mark_block(func, block, live, stack);
    for (uint32_t block = 0; block < func->blocks.count; block++)
        sweep_block(func, block, live);
    arena_rewind(scratch, mark);
}
