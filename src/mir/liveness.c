/* One backward walk that ignores back edges, then one forward walk that makes what is live into a
 * loop live throughout it (Boissinot et al., "Computing Liveness Sets for SSA-Form Programs").
 * Sets are sorted arrays, and a block that changes nothing shares its neighbour's. */
#include "mir/liveness.h"

/* A use in another block than the definition, or by a phi at the end of a block. */
struct far_use {
    uint32_t next; /* of the same value, and later of the same list */
    uint32_t list; /* later the value */
};

/* Each block has a list for each bank, and another for the phis of its successors. */
enum { AT_END = MIR_BANK_COUNT, LISTS_PER_BLOCK = 2 * MIR_BANK_COUNT };

struct finder {
    const struct mir_func *func;
    struct arena *arena, *scratch;
    struct mir_liveness liveness;
    uint32_t *last_far_use; /* by value; 0 ends a list */
    VEC(struct far_use) far_uses;
    uint32_t *lists;
    uint8_t *defines; /* by block: a bit for each bank with a value that has a far use */
    vec_u32 spare;    /* where a set is put together */
    uint64_t members, most_members;
};

static inline void add_far_use(struct finder *finder, uint32_t value, uint32_t list)
{
    uint32_t *last = &finder->last_far_use[value];
    if (finder->far_uses.data[*last].list == list)
        return;
    vec_push(finder->scratch, &finder->far_uses, (struct far_use){*last, list});
    *last = finder->far_uses.count - 1;
}

static void collect_phi(struct finder *finder, const struct mir_block *block,
                        const struct mir_inst *phi)
{
    for (uint32_t k = 1; k < phi->operand_count; k++) {
        enum mir_bank bank = mir_bank_of(phi->operands[k]);
        if (mir_is_value(phi->operands[k]))
            add_far_use(finder, phi->operands[k].number,
                        mir_edges_of(block, bank)->predecessors.data[k - 1] * LISTS_PER_BLOCK +
                            AT_END + bank);
    }
}

static void collect_block(struct finder *finder, uint32_t index)
{
    const struct mir_block *block = mir_block(finder->func, index);
    uint32_t *def_block = finder->liveness.def_block;
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct mir_inst *inst = block->insts.data[i];
        const struct mir_operand *operand = inst->operands, *end = operand + inst->operand_count;
        prefetch_beyond(inst, PREFETCH_FORWARD);
        if (inst->op == MIR_NOP)
            continue;
        for (const struct mir_operand *uses = operand + inst->def_count; operand < uses; operand++)
            if (mir_is_value(*operand))
                def_block[operand->number] = index;
        if (inst->op == MIR_PHI) {
            collect_phi(finder, block, inst);
            continue;
        }
        for (; operand < end; operand++)
            if (mir_is_value(*operand) && def_block[operand->number] != index)
                add_far_use(finder, operand->number,
                            index * LISTS_PER_BLOCK + mir_bank_of(*operand));
    }
}

/* Relinks the uses by block, which sorts them. */
static void list_by_block(struct finder *finder)
{
    for (uint32_t value = finder->func->value_count; value; value--) {
        for (uint32_t at = finder->last_far_use[value], next; at; at = next) {
            struct far_use *use = &finder->far_uses.data[at];
            uint32_t *list = &finder->lists[use->list], block = finder->liveness.def_block[value];
            next = use->next;
            if (block < finder->func->blocks.count)
                finder->defines[block] |= (uint8_t)(1U << use->list % MIR_BANK_COUNT);
            if (!*list || finder->far_uses.data[*list].list != value) {
                *use = (struct far_use){*list, value};
                *list = at;
            }
        }
    }
}

static uint32_t *start_set(struct finder *finder, uint32_t most)
{
    vec_reserve(finder->scratch, &finder->spare, most + 1);
    return finder->spare.data;
}

static struct mir_value_set keep_set(struct finder *finder, const uint32_t *end)
{
    uint32_t count = (uint32_t)(end - finder->spare.data);
    uint32_t *values = arena_new_uninit(finder->arena, uint32_t, count);
    return (struct mir_value_set){memcpy(values, finder->spare.data, count * sizeof *values),
                                  count};
}

static struct mir_value_set unite(struct finder *finder, struct mir_value_set first,
                                  struct mir_value_set second)
{
    if (!first.count || !second.count || first.values == second.values)
        return first.count ? first : second;
    uint32_t *out = start_set(finder, first.count + second.count);
    const uint32_t *x = first.values, *x_end = x + first.count;
    const uint32_t *y = second.values, *y_end = y + second.count;
    while (x < x_end && y < y_end) {
        if (*x == *y) {
            *out++ = *x++;
            y++;
        } else {
            *out++ = *x < *y ? *x++ : *y++;
        }
    }
    out = mempcpy(out, x, (size_t)(x_end - x) * sizeof *x);
    out = mempcpy(out, y, (size_t)(y_end - y) * sizeof *y);
    if (out - finder->spare.data == first.count)
        return first;
    return out - finder->spare.data == second.count ? second : keep_set(finder, out);
}

/* Adds the values of a list of far uses. */
static struct mir_value_set add_list(struct finder *finder, struct mir_value_set set, uint32_t list)
{
    const struct far_use *uses = finder->far_uses.data;
    uint32_t at = finder->lists[list], count = 0;
    while (at && mir_set_has(set, uses[at].list))
        at = uses[at].next;
    if (!at)
        return set;
    for (uint32_t rest = at; rest; rest = uses[rest].next)
        count++;
    uint32_t *out = start_set(finder, set.count + count), i = 0;
    for (; at; at = uses[at].next) {
        while (i < set.count && set.values[i] < uses[at].list)
            *out++ = set.values[i++];
        i += i < set.count && set.values[i] == uses[at].list;
        *out++ = uses[at].list;
    }
    if (i < set.count)
        out = mempcpy(out, set.values + i, (set.count - i) * sizeof *out);
    return keep_set(finder, out);
}

static struct mir_value_set remove_defs(struct finder *finder, struct mir_value_set set,
                                        uint32_t block)
{
    uint32_t *out = start_set(finder, set.count);
    for (uint32_t i = 0; i < set.count; i++) {
        *out = set.values[i];
        out += finder->liveness.def_block[set.values[i]] != block;
    }
    return keep_set(finder, out);
}

static bool is_small(const struct finder *finder)
{
    return finder->members <= finder->most_members;
}

static void flow_backward(struct finder *finder, uint32_t block, enum mir_bank bank)
{
    struct mir_live_block *blocks = finder->liveness.blocks;
    const struct mir_edges *edges = mir_edges_of(mir_block(finder->func, block), bank);
    struct mir_value_set live = {0};
    for (uint32_t i = 0; i < edges->successor_count; i++)
        if (edges->successors[i] > block)
            live = unite(finder, live, blocks[edges->successors[i]].in[bank]);
    live = blocks[block].out[bank] =
        add_list(finder, live, block * LISTS_PER_BLOCK + AT_END + bank);
    if (finder->defines[block] >> bank & 1)
        live = remove_defs(finder, live, block);
    blocks[block].in[bank] = add_list(finder, live, block * LISTS_PER_BLOCK + bank);
    finder->members += blocks[block].in[bank].count;
}

static void spread_over_loops(struct finder *finder, enum mir_bank bank)
{
    const struct mir_func *func = finder->func;
    struct mir_live_block *blocks = finder->liveness.blocks;
    struct mir_value_set before = {0}, after = {0}; /* the last union, which often repeats */
    for (uint32_t index = 0, last_loop = 0; index < func->blocks.count && is_small(finder);
         index++) {
        const struct mir_block *block = mir_block(func, index);
        if (!block->loop || (bank == MIR_VECTOR && !block->is_logical))
            continue;
        const struct mir_loop *loop = &func->loops.data[block->loop];
        struct mir_value_set *sets[] = {&blocks[index].in[bank], &blocks[index].out[bank]};
        finder->members -= sets[0]->count;
        if (loop->first == index && loop->parent)
            *sets[0] =
                unite(finder, *sets[0], blocks[func->loops.data[loop->parent].first].in[bank]);
        for (size_t i = 0; i < COUNT_OF(sets); i++) {
            if (last_loop != block->loop || !mir_same_set(*sets[i], before)) {
                before = *sets[i];
                after = unite(finder, before, blocks[loop->first].in[bank]);
                last_loop = block->loop;
            }
            *sets[i] = after;
        }
        finder->members += sets[0]->count;
    }
}

bool mir_find_small_liveness(const struct mir_func *func, uint64_t most, struct arena *arena,
                             struct mir_liveness *liveness)
{
    uint32_t block_count = func->blocks.count;
    struct arena scratch = arena_beside(arena);
    struct finder finder = {
        .func = func,
        .arena = arena,
        .scratch = &scratch,
        .liveness.blocks = arena_new(arena, struct mir_live_block, block_count),
        .liveness.def_block = arena_new_uninit(arena, uint32_t, func->value_count + 1),
        .last_far_use = arena_new(&scratch, uint32_t, func->value_count + 1),
        .lists = arena_new(&scratch, uint32_t, block_count *LISTS_PER_BLOCK),
        .defines = arena_new(&scratch, uint8_t, block_count),
        .most_members = most,
    };
    memset(finder.liveness.def_block, 0xff, (func->value_count + 1) * sizeof(uint32_t));
    vec_push(&scratch, &finder.far_uses, (struct far_use){.list = UINT32_MAX});
    for (uint32_t block = 0; block < block_count; block++)
        collect_block(&finder, block);
    list_by_block(&finder);
    for (unsigned bank = 0; bank < MIR_BANK_COUNT; bank++) {
        for (uint32_t block = block_count; block-- > 0 && is_small(&finder);)
            if (bank == MIR_SCALAR || mir_block(func, block)->is_logical)
                flow_backward(&finder, block, bank);
        spread_over_loops(&finder, bank);
    }
    arena_clear(&scratch);
    *liveness = finder.liveness;
    return is_small(&finder);
}

struct mir_liveness mir_find_liveness(const struct mir_func *func, struct arena *arena)
{
    struct mir_liveness liveness;
    mir_find_small_liveness(func, UINT64_MAX, arena, &liveness);
    return liveness;
}
