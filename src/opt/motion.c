#include "opt/motion.h"

/* How far up the dominator tree the search for a common block goes. */
enum { LONGEST_CLIMB = 64 };

static bool is_movable(const struct ir_func *func, const struct ir_inst *inst)
{
    bool is_float = inst->op >= IR_FADD && inst->op <= IR_FPTOSI && inst->op != IR_ICMP &&
                    inst->op != IR_SELECT;
    if (func->changes_float_mode && (is_float || inst->op == IR_MACHINE))
        return false;
    if (inst->flags & (IR_EFFECT | IR_READS | IR_CONVERGENT))
        return false;
    if (inst->op == IR_MACHINE)
        return inst->type != IR_VOID;
    return inst->op >= IR_ADD && inst->op <= IR_CONCAT;
}

/* A second result must stay right behind its instruction. */
static bool has_results(const struct ir_func *func, const vec_u32 *insts, uint32_t position)
{
    return position + 1 < insts->count && ir_inst(func, insts->data[position + 1])->op == IR_RESULT;
}

static uint32_t latest_operand_block(const struct ir_func *func, const struct ir_inst *inst)
{
    uint32_t latest = 0;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint32_t block = ir_inst(func, ir_operands(inst)[i])->block;
        if (block != IR_NONE)
            latest = MAX(latest, block);
    }
    return latest;
}

static uint32_t hoisted_block(const struct ir_func *func, const struct ir_inst *inst)
{
    uint32_t block = inst->block, latest = latest_operand_block(func, inst);
    for (;;) {
        const struct ir_loop *loop = &func->loops.data[ir_block(func, block)->loop];
        if (latest >= loop->header || !ir_dominates(func, block, loop->latch))
            return block;
        block = loop->header - 1;
    }
}

void opt_hoist(struct ir_func *func)
{
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        if (!ir_block(func, block)->loop)
            continue;
        vec_u32 *insts = &ir_block(func, block)->insts;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < insts->count; i++) {
            ir_value value = insts->data[i];
            const struct ir_inst *inst = ir_inst(func, value);
            uint32_t target = is_movable(func, inst) && !has_results(func, insts, i)
                                  ? hoisted_block(func, inst)
                                  : block;
            if (target == block)
                insts->data[kept++] = value;
            else
                ir_insert_before_terminator(func, target, value);
        }
        insts->count = kept;
    }
}

struct sinking {
    struct ir_func *func;
    uint8_t *weight;     /* the vector dwords that computing the value late would keep live */
    uint32_t *needed_in; /* the deepest block that dominates the uses seen so far, plus 1 */
    vec_u32 *arrivals;   /* for each block, last first */
    bool *has_departures;
};

static void weigh(struct sinking *sinking, const uint8_t *spread)
{
    const struct ir_func *func = sinking->func;
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const struct ir_block *own = ir_block(func, block);
        const vec_u32 *insts = &own->insts;
        if (own->tree_leave == own->tree_enter + 1) /* it dominates nothing to sink to */
            continue;
        for (uint32_t i = 0; i < insts->count; i++) {
            ir_value value = insts->data[i];
            const struct ir_inst *inst = ir_inst(func, value);
            uint32_t weight = 0;
            prefetch_beyond(inst, PREFETCH_FORWARD);
            if (spread[value] == IR_SCALAR || inst->op == IR_INPUT)
                weight = 0;
            else if (!is_movable(func, inst) || inst->op == IR_EXTRACT)
                weight = ir_dwords(func, value);
            else
                for (uint32_t k = 0; k < inst->operand_count; k++)
                    weight += sinking->weight[ir_operands(inst)[k]];
            if (inst->op == IR_EXTRACT)
                weight = MIN(weight, sinking->weight[inst->few[0]]);
            sinking->weight[value] = (uint8_t)MIN(weight, UINT8_MAX);
        }
    }
}

static void note_use(struct sinking *sinking, ir_value value, uint32_t block)
{
    const struct ir_func *func = sinking->func;
    uint32_t home = ir_inst(func, value)->block, common = sinking->needed_in[value] - 1;
    if (home == IR_NONE || common == home)
        return;
    for (int climbed = 0; common != IR_NONE && !ir_dominates(func, block, common); climbed++)
        block = climbed < LONGEST_CLIMB ? ir_block(func, block)->dominator : home;
    sinking->needed_in[value] = block + 1;
}

static void note_uses(struct sinking *sinking, const struct ir_inst *inst)
{
    const ir_value *operands = ir_operands(inst);
    /* What reads other lanes may count on lanes that are idle in its own block. */
    bool stays = inst->flags & IR_CONVERGENT || inst->op == IR_RESULT;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint32_t home = ir_inst(sinking->func, operands[i])->block;
        if (stays || home == inst->block || home == IR_NONE)
            sinking->needed_in[operands[i]] = home + 1;
        else
            note_use(sinking, operands[i], inst->block);
    }
}

static void note_phi_uses(struct sinking *sinking, const struct ir_inst *phi)
{
    for (uint32_t i = 0; i < phi->operand_count; i++)
        note_use(sinking, ir_operands(phi)[i], ir_phi_blocks(sinking->func, phi)[i]);
}

/* Never into a loop, nor out of one. */
static uint32_t sunk_block(const struct ir_func *func, uint32_t home, uint32_t needed_in)
{
    const struct ir_loop *own = &func->loops.data[ir_block(func, home)->loop];
    if (!ir_loop_contains(own, needed_in))
        return home;
    for (const struct ir_loop *loop;
         (loop = &func->loops.data[ir_block(func, needed_in)->loop]) != own;)
        needed_in = loop->header - 1;
    return needed_in;
}

static void sink_from(struct sinking *sinking, uint32_t block, struct arena *scratch)
{
    struct ir_func *func = sinking->func;
    const vec_u32 *insts = &ir_block(func, block)->insts;
    for (uint32_t i = insts->count; i-- > 0;) {
        ir_value value = insts->data[i];
        struct ir_inst *inst = ir_inst(func, value);
        uint32_t needed_in = sinking->needed_in[value] - 1;
        prefetch_beyond(inst, PREFETCH_BACKWARD);
        if (needed_in != IR_NONE && needed_in != block && is_movable(func, inst) &&
            sinking->weight[value] <= ir_dwords(func, value))
            inst->block = sunk_block(func, block, needed_in);
        if (inst->block != block) {
            vec_push(scratch, &sinking->arrivals[inst->block], value);
            sinking->has_departures[block] = true;
        }
        if (inst->op != IR_PHI)
            note_uses(sinking, inst);
    }
}

static void rebuild(struct sinking *sinking, uint32_t block)
{
    struct ir_func *func = sinking->func;
    vec_u32 *insts = &ir_block(func, block)->insts;
    const vec_u32 *arrivals = &sinking->arrivals[block];
    if (!arrivals->count && !sinking->has_departures[block])
        return;
    uint32_t kept = 0, phis = 0;
    for (uint32_t i = 0; i < insts->count; i++) {
        const struct ir_inst *inst = ir_inst(func, insts->data[i]);
        phis += inst->op == IR_PHI;
        if (inst->block == block)
            insts->data[kept++] = insts->data[i];
    }
    insts->count = kept;
    if (!arrivals->count)
        return;
    (void)vec_extend(func->arena, insts, arrivals->count);
    memmove(insts->data + phis + arrivals->count, insts->data + phis,
            (kept - phis) * sizeof(ir_value));
    for (uint32_t i = 0; i < arrivals->count; i++)
        insts->data[phis + i] = arrivals->data[arrivals->count - 1 - i];
}

void opt_sink(struct ir_func *func, const struct ir_uniformity *uniformity, struct arena *scratch)
{
    if (func->blocks.count == 1)
        return;
    struct arena_mark mark = arena_mark(scratch);
    struct sinking sinking = {func, arena_new(scratch, uint8_t, func->insts.count),
                              arena_new(scratch, uint32_t, func->insts.count),
                              arena_new(scratch, vec_u32, func->blocks.count),
                              arena_new(scratch, bool, func->blocks.count)};
    weigh(&sinking, uniformity->spread);
    for (uint32_t block = 0; block < func->blocks.count; block++)
        for (const ir_value *phi = ir_block(func, block)->insts.data;
             ir_inst(func, *phi)->op == IR_PHI; phi++)
            note_phi_uses(&sinking, ir_inst(func, *phi));
    for (uint32_t block = func->blocks.count; block-- > 0;)
        sink_from(&sinking, block, scratch);
    for (uint32_t block = 0; block < func->blocks.count; block++)
        rebuild(&sinking, block);
    arena_rewind(scratch, mark);
}
