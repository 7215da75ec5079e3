/* Live sets cost blocks times the values that cross them. Where thousands cross thousands, nearly
 * all must be spilled anyway, so they are stored at once and reloaded in each block that uses them.
 */
#include "regalloc/allocation.h"

enum {
    SURELY_CHEAP = 1 << 20, /* crossings of a block by a value */
    CROSSINGS_PER_VALUE = 128,
    LONG_WAY = 32, /* blocks */
};

struct traveller {
    uint32_t first, last; /* blocks */
    uint32_t slot;        /* or the bits of a constant, which needs none */
    uint32_t copy, copy_block;
    uint8_t kind; /* MIR_NONE if it cannot be stored */
    bool is_parked, is_constant;
};

struct parker {
    struct mir_func *func;
    struct arena *arena;
    struct traveller *values;
    uint32_t value_count;
    VEC(struct mir_inst *) * phi_reloads; /* by block */
};

/* A value that a loop uses but does not define stays to the end of that loop. */
static void note_use(const struct parker *p, struct mir_operand use, uint32_t block)
{
    if (!mir_is_value(use))
        return;
    struct traveller *value = &p->values[use.number];
    const struct mir_loop *loops = p->func->loops.data;
    if (block <= value->last)
        return;
    value->last = block;
    for (uint32_t loop = mir_block(p->func, block)->loop; loop && loops[loop].first > value->first;
         loop = loops[loop].parent)
        value->last = loops[loop].last;
}

static uint32_t block_of_use(const struct mir_func *func, uint32_t block,
                             const struct mir_inst *inst, uint32_t index)
{
    if (inst->op != MIR_PHI)
        return block;
    const struct mir_edges *edges =
        mir_edges_of(mir_block(func, block), mir_bank_of(inst->operands[0]));
    return edges->predecessors.data[index - 1];
}

/* Nothing can follow a run that ends in the block's branch. */
static void note_defs(const struct parker *p, uint32_t index)
{
    const struct mir_block *block = mir_block(p->func, index);
    bool is_in_last_run = block->linear.successor_count != 1;
    for (uint32_t i = block->insts.count; i-- > 0;) {
        const struct mir_inst *inst = block->insts.data[i];
        if (inst->op == MIR_NOP)
            continue;
        uint32_t bits[2] = {0};
        bool is_constant = regalloc_moves_constant(inst, bits);
        for (uint32_t k = 0; k < inst->def_count; k++) {
            struct mir_operand def = inst->operands[k];
            bool can_leave = !is_in_last_run && !(def.flags & MIR_WHOLE_WAVE);
            if (mir_is_value(def))
                p->values[def.number] = (struct traveller){.first = index,
                                                           .last = index,
                                                           .slot = is_constant ? bits[k] : 0,
                                                           .kind = can_leave ? def.kind : MIR_NONE,
                                                           .is_constant = is_constant};
        }
        is_in_last_run &= (inst->flags & MIR_GLUED) != 0;
    }
}

static void find_ways(const struct parker *p)
{
    const struct mir_func *func = p->func;
    for (uint32_t index = 0; index < func->blocks.count; index++)
        note_defs(p, index);
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        const struct mir_block *block = mir_block(func, index);
        for (uint32_t i = 0; i < block->insts.count; i++) {
            const struct mir_inst *inst = block->insts.data[i];
            for (uint32_t k = inst->def_count; inst->op != MIR_NOP && k < inst->operand_count; k++)
                note_use(p, inst->operands[k], block_of_use(func, index, inst, k));
        }
    }
}

/* A slot serves again once the last block of its value has passed. */
static void give_slots(const struct parker *p, enum mir_bank bank)
{
    VEC(uint64_t) events = {0};
    for (uint32_t number = 1; number <= p->value_count; number++) {
        struct traveller *value = &p->values[number];
        if (value->kind != (bank == MIR_VECTOR ? MIR_VGPR : MIR_SGPR) ||
            value->last - value->first < LONG_WAY)
            continue;
        if (value->is_constant) {
            value->is_parked = true;
            continue;
        }
        vec_push(p->arena, &events, (uint64_t)(2 * value->first) << 32 | number);
        vec_push(p->arena, &events, (uint64_t)(2 * value->last + 1) << 32 | number);
    }
    sort_words(events.data, events.count);
    vec_u32 unused = {0};
    for (uint32_t i = 0; i < events.count; i++) {
        struct traveller *value = &p->values[(uint32_t)events.data[i]];
        if (value->is_parked)
            vec_push(p->arena, &unused, value->slot);
        else if (unused.count)
            value->slot = vec_pop(&unused);
        else
            value->slot = MIR_BANK_COUNT * p->func->parked_slots[bank]++ + bank;
        value->is_parked = true;
    }
}

static struct mir_inst *new_transfer(const struct parker *p, struct mir_operand value,
                                     uint32_t slot, bool is_store)
{
    struct mir_inst *copy = mir_new_blank(p->func, MIR_COPY, 1, 2);
    copy->flags = MIR_SPILL | (is_store ? MIR_EFFECT : 0);
    copy->operands[is_store] = single(value);
    copy->operands[!is_store] =
        (struct mir_operand){.number = slot, .kind = MIR_SPILLED, .width = 1};
    return copy;
}

/* Makes the use read a copy in its block, and gives the reload if that is new. */
static struct mir_inst *reload_for(const struct parker *p, struct mir_operand *use, uint32_t block)
{
    if (!mir_is_value(*use) || use->number > p->value_count)
        return NULL;
    struct traveller *value = &p->values[use->number];
    if (!value->is_parked || value->first == block)
        return NULL;
    bool is_new = !value->copy || value->copy_block != block;
    if (is_new)
        value->copy = mir_new_value(p->func, use->kind).number;
    value->copy_block = block;
    use->number = value->copy;
    if (is_new && value->is_constant)
        return mir_new_inst(p->func, use->kind == MIR_VGPR ? V_MOV_B32 : S_MOV_B32,
                            MIR_SLOTS(MIR_ONE(single(*use))),
                            MIR_SLOTS(MIR_ONE(mir_constant(value->slot))));
    return is_new ? new_transfer(p, *use, value->slot, false) : NULL;
}

static void reload_for_phis(const struct parker *p, uint32_t index)
{
    const struct mir_block *block = mir_block(p->func, index);
    for (uint32_t i = 0, count = count_phis(block); i < count; i++) {
        struct mir_inst *phi = block->insts.data[i];
        for (uint32_t k = 1; phi->op == MIR_PHI && k < phi->operand_count; k++) {
            uint32_t predecessor = block_of_use(p->func, index, phi, k);
            struct mir_inst *reload = reload_for(p, &phi->operands[k], predecessor);
            if (reload)
                vec_push(p->arena, &p->phi_reloads[predecessor], reload);
        }
    }
}

/* Appends instructions that nothing may come between, with their reloads and stores around. */
static void append_run(const struct parker *p, uint32_t index, struct mir_inst **run,
                       uint32_t count)
{
    struct mir_block *block = mir_block(p->func, index);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = run[i]->def_count; run[i]->op > MIR_PHI && k < run[i]->operand_count;
             k++) {
            struct mir_inst *reload = reload_for(p, &run[i]->operands[k], index);
            if (reload)
                vec_push(p->func->arena, &block->insts, reload);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        vec_push(p->func->arena, &block->insts, run[i]);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; run[i]->op != MIR_NOP && k < run[i]->def_count; k++) {
            struct mir_operand def = run[i]->operands[k];
            if (!mir_is_value(def) || !p->values[def.number].is_parked ||
                p->values[def.number].is_constant)
                continue;
            struct mir_inst *store = new_transfer(p, def, p->values[def.number].slot, true);
            vec_push(p->func->arena, &block->insts, store);
        }
    }
}

static void rewrite_block(const struct parker *p, uint32_t index)
{
    struct mir_block *block = mir_block(p->func, index), old = *block;
    uint32_t first = count_phis(&old);
    memset(&block->insts, 0, sizeof block->insts);
    append_run(p, index, old.insts.data, first);
    for (uint32_t i = 0; i < p->phi_reloads[index].count; i++)
        vec_push(p->func->arena, &block->insts, p->phi_reloads[index].data[i]);
    for (uint32_t end = first + 1; first < old.insts.count; first = end++) {
        while (end < old.insts.count &&
               (old.insts.data[end]->flags & MIR_GLUED || old.insts.data[end]->op == MIR_NOP))
            end++;
        append_run(p, index, old.insts.data + first, end - first);
    }
}

static void park_values(struct mir_func *func, struct arena *scratch)
{
    struct parker p = {
        .func = func,
        .arena = scratch,
        .values = arena_new(scratch, struct traveller, func->value_count + 1),
        .value_count = func->value_count,
        .phi_reloads = arena_take_zeroed(scratch, func->blocks.count * sizeof *p.phi_reloads),
    };
    find_ways(&p);
    give_slots(&p, MIR_SCALAR);
    give_slots(&p, MIR_VECTOR);
    for (uint32_t index = 0; index < func->blocks.count; index++)
        reload_for_phis(&p, index);
    for (uint32_t index = 0; index < func->blocks.count; index++)
        rewrite_block(&p, index);
}

struct mir_liveness regalloc_bound_liveness(struct mir_func *func, struct arena *arena)
{
    struct arena_mark mark = arena_mark(arena);
    struct mir_liveness liveness;
    uint64_t most = SURELY_CHEAP + (uint64_t)CROSSINGS_PER_VALUE * func->value_count;
    if (mir_find_small_liveness(func, most, arena, &liveness))
        return liveness;
    arena_rewind(arena, mark);
    park_values(func, arena);
    arena_rewind(arena, mark);
    return mir_find_liveness(func, arena);
}
