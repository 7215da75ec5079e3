#include "sched/graph.h"

/* How many stores an access may move past. It bounds the alias queries. */
enum { STORE_WINDOW = 16 };

enum memory_kind { MEMORY_LDS, MEMORY_OTHER, MEMORY_KINDS };

struct access {
    uint32_t node;
    uint32_t record; /* 0 touches everything */
    uint32_t stores_before;
};

/* Stores stay in order, so a load needs an edge from one store and to one store. */
struct memory_order {
    VEC(struct access) stores, loose_loads;
};

/* The classes that a barrier tells apart. */
static const uint16_t barrier_classes[] = {
    SCHED_ALU | SCHED_VALU,   SCHED_ALU | SCHED_SALU,       SCHED_ALU | SCHED_MATRIX,
    SCHED_ALU | SCHED_TRANS,  SCHED_VMEM | SCHED_VMEM_READ, SCHED_VMEM | SCHED_VMEM_WRITE,
    SCHED_DS | SCHED_DS_READ, SCHED_DS | SCHED_DS_WRITE,    0,
};

enum {
    CLASS_VALU,
    CLASS_SALU,
    CLASS_MATRIX,
    CLASS_TRANS,
    CLASS_VMEM_READ,
    CLASS_VMEM_WRITE,
    CLASS_DS_READ,
    CLASS_DS_WRITE,
    CLASS_OTHER,
    CLASS_COUNT
};

struct use {
    uint32_t node, previous; /* of the same value, plus 1 */
};

struct builder {
    struct sched_graph *graph;
    const struct mir_func *func;
    struct sched_place *places;
    struct arena *arena;
    uint32_t stamp, node;
    vec_u32 predecessors;
    uint32_t use_count;
    struct use *earlier_uses;
    uint32_t *last_successor; /* for each node, plus 1 */
    uint8_t *class_of;
    struct memory_order memory[MEMORY_KINDS];
    uint32_t last_barrier[CLASS_COUNT]; /* that the class may not cross, plus 1 */
};

static inline void add_edge(struct builder *builder, uint32_t from, uint32_t kind)
{
    if (from != builder->node && builder->last_successor[from] != builder->node + 1) {
        builder->last_successor[from] = builder->node + 1;
        builder->graph->nodes[from].first_successor++;
        vec_push(builder->arena, &builder->predecessors, from | kind);
    }
}

static inline struct sched_place *place_of(struct builder *builder, struct mir_operand operand)
{
    struct sched_place *place = &builder->places[operand.number];
    if (place->block != builder->stamp) {
        struct sched_graph *graph = builder->graph;
        *place = (struct sched_place){builder->stamp, graph->value_count, IR_NONE, IR_NONE, 0,
                                      place->replaces};
        graph->values[graph->value_count++] = (struct sched_value){.bank = mir_bank_of(operand)};
    }
    return place;
}

/* While a phi and its next value are both live they cannot share a register, which costs a copy. */
static void follow_users(struct builder *builder, const struct sched_place *phi)
{
    for (uint32_t use = phi->block == builder->stamp ? phi->last_use : 0; use;
         use = builder->earlier_uses[use - 1].previous)
        add_edge(builder, builder->earlier_uses[use - 1].node, SCHED_EDGE_ORDER);
}

static void add_operands(struct builder *builder, const struct mir_inst *inst)
{
    struct sched_graph *graph = builder->graph;
    for (uint32_t i = inst->def_count; i < inst->operand_count; i++) {
        if (!mir_is_value(inst->operands[i]))
            continue;
        struct sched_place *place = place_of(builder, inst->operands[i]);
        if (place->last_user == builder->node || place->definer == builder->node)
            continue;
        place->last_user = builder->node;
        builder->earlier_uses[builder->use_count] = (struct use){builder->node, place->last_use};
        graph->uses[builder->use_count++] = place->value;
        place->last_use = builder->use_count;
        struct sched_value *value = &graph->values[place->value];
        value->users_xor ^= builder->node;
        if (place->definer != IR_NONE) {
            graph->nodes[place->definer].results[value->bank] += !value->users;
            add_edge(builder, place->definer, 0);
        }
        value->users++;
    }
    for (uint32_t i = 0; i < inst->def_count; i++)
        if (mir_is_value(inst->operands[i])) {
            struct sched_place *place = place_of(builder, inst->operands[i]);
            place->definer = builder->node;
            if (place->replaces)
                follow_users(builder, &builder->places[place->replaces]);
            graph->defined.dwords[mir_bank_of(inst->operands[i])]++;
        }
}

static bool may_alias(const struct builder *builder, uint32_t a, uint32_t b)
{
    return !a || !b || ir_may_alias(builder->func->module, a, b);
}

static void order_load(struct builder *builder, struct memory_order *order, uint32_t record)
{
    uint32_t count = order->stores.count;
    for (uint32_t i = count; i-- > 0;) {
        if (count - i > STORE_WINDOW || may_alias(builder, order->stores.data[i].record, record)) {
            add_edge(builder, order->stores.data[i].node, SCHED_EDGE_ORDER);
            break;
        }
    }
    vec_push(builder->arena, &order->loose_loads, (struct access){builder->node, record, count});
}

static void order_store(struct builder *builder, struct memory_order *order, uint32_t record)
{
    if (order->stores.count)
        add_edge(builder, vec_last(&order->stores).node, SCHED_EDGE_ORDER);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < order->loose_loads.count; i++) {
        struct access load = order->loose_loads.data[i];
        if (order->stores.count - load.stores_before >= STORE_WINDOW ||
            may_alias(builder, load.record, record))
            add_edge(builder, load.node, SCHED_EDGE_ORDER);
        else
            order->loose_loads.data[kept++] = load;
    }
    order->loose_loads.count = kept;
    vec_push(builder->arena, &order->stores, (struct access){builder->node, record, 0});
}

static void add_memory_order(struct builder *builder, const struct mir_inst *inst)
{
    uint32_t record = inst->flags & MIR_ACCESSES ? inst->aux : 0;
    const struct ir_access *access = &builder->func->module->accesses.data[record];
    bool has_effect = inst->flags & MIR_EFFECT;
    bool into_lds = access->flags & IR_ACCESS_INTO_LDS;
    bool writes = has_effect || into_lds || isa_is(inst->op, IS_STORE | IS_LDS_DMA);
    if (!writes && (!isa_is(inst->op, IS_LOAD) || access->flags & IR_ACCESS_INVARIANT ||
                    access->space == IR_SPACE_CONSTANT))
        return;
    bool in_both = has_effect || into_lds || !record || access->space == IR_SPACE_FLAT;
    builder->graph->nodes[builder->node].is_root |= writes;
    for (enum memory_kind kind = 0; kind < MEMORY_KINDS; kind++) {
        if (!in_both && (kind == MEMORY_LDS) != (access->space == IR_SPACE_LDS))
            continue;
        if (writes)
            order_store(builder, &builder->memory[kind], has_effect ? 0 : record);
        else
            order_load(builder, &builder->memory[kind], record);
    }
}

static unsigned class_of(const struct mir_inst *inst)
{
    uint32_t flags = isa_row(inst->op)->flags;
    if (flags & IS_VALU)
        return flags & (IS_MFMA | IS_WMMA) ? CLASS_MATRIX
               : flags & IS_TRANS          ? CLASS_TRANS
                                           : CLASS_VALU;
    if (flags & IS_VMEM)
        return flags & IS_STORE ? CLASS_VMEM_WRITE : CLASS_VMEM_READ;
    if (flags & IS_DS)
        return flags & IS_STORE ? CLASS_DS_WRITE : CLASS_DS_READ;
    return flags & IS_SALU ? CLASS_SALU : CLASS_OTHER;
}

/* Whether the instruction stops arithmetic from moving too. Sets the classes that may still cross.
 */
static bool is_barrier(const struct mir_inst *inst, uint32_t *crossing)
{
    *crossing = inst->op == MIR_SCHED_BARRIER ? inst->mods.words[0] : 0;
    return inst->flags & MIR_EFFECT &&
           (inst->op == MIR_SCHED_BARRIER || inst->op == MIR_CALL || inst->op == MIR_ASM ||
            inst->op == S_SETPRIO || isa_row(inst->op)->writes & (IMPLICIT_MODE | IMPLICIT_EXEC) ||
            (inst->def_count && inst->operands[0].kind == MIR_PHYSICAL &&
             inst->operands[0].reg == ISA_EXEC));
}

static void add_barrier(struct builder *builder, uint32_t crossing)
{
    uint32_t earliest = builder->node;
    for (unsigned kind = 0; kind < CLASS_COUNT; kind++)
        if (!(crossing & barrier_classes[kind]))
            earliest = MIN(earliest, builder->last_barrier[kind]);
    for (uint32_t node = earliest; node < builder->node; node++) {
        unsigned kind = builder->class_of[node];
        if (!(crossing & barrier_classes[kind]) && node >= builder->last_barrier[kind])
            add_edge(builder, node, SCHED_EDGE_ORDER);
    }
    for (unsigned kind = 0; kind < CLASS_COUNT; kind++)
        if (!(crossing & barrier_classes[kind]))
            builder->last_barrier[kind] = builder->node + 1;
}

/* Where the hardware does not interlock, the wait states that mostly follow count as latency. */
static unsigned latency_of(const struct isa_target *target, const struct mir_inst *inst)
{
    unsigned latency = isa_latency(target, inst->op);
    if (isa_is(inst->op, IS_VMEM | IS_DS | IS_SMEM)) /* the table has the best case */
        return isa_is(inst->op, IS_VMEM) ? latency * 3 / 2 : latency * 2;
    if (isa_is(inst->op, IS_MFMA))
        return latency + 3;
    if (!isa_has(target, FEATURE_TRANS_FORWARDING_HAZARD) || !isa_is(inst->op, IS_VALU))
        return latency;
    if (inst->def_count && inst->operands[inst->def_count - 1].kind == MIR_SGPR)
        return MAX(latency, 3);
    return isa_is(inst->op, IS_PACKED | IS_TRANS) ? isa_issue_cost(target, inst->op) + 1 : latency;
}

static uint16_t awaited_by(const struct isa_target *target, const struct mir_inst *inst)
{
    if (inst->op == MIR_SOFT_WAIT)
        return (inst->aux & MIR_WAIT_LOADS ? SCHED_VMEM_READ : 0) |
               (inst->aux & MIR_WAIT_STORES ? SCHED_VMEM_WRITE : 0) |
               (inst->aux & MIR_WAIT_LDS ? SCHED_DS : 0);
    struct isa_wait wait =
        isa_wait_of(target, &(struct isa_inst){.op = inst->op, .mods = inst->mods});
    return (wait.count[COUNTER_LOAD] ? 0 : SCHED_VMEM_READ) |
           (wait.count[COUNTER_DS] ? 0 : SCHED_DS);
}

static void add_instruction(struct builder *builder, const struct mir_inst *inst)
{
    const struct isa_target *target = builder->func->target;
    struct sched_node *node = &builder->graph->nodes[builder->node];
    add_operands(builder, inst);
    if (inst->op == MIR_SCHED_GROUP) {
        vec_push(builder->arena, &builder->graph->groups,
                 (struct sched_group){builder->node, inst->mods.words[0], inst->mods.words[1]});
    } else if (inst->op == MIR_SCHED_STRATEGY) {
        /* It asks for matrix ops to be interleaved with their loads, as deadlines always do. */
    } else if (inst->flags & (MIR_EFFECT | MIR_ACCESSES) || isa_is(inst->op, IS_LOAD | IS_STORE)) {
        uint32_t crossing;
        if (inst->op != MIR_SCHED_BARRIER)
            add_memory_order(builder, inst);
        if (is_barrier(inst, &crossing)) {
            add_barrier(builder, crossing);
            node->is_root = true;
        }
    }
    if (inst->op == MIR_SOFT_WAIT || isa_is(inst->op, IS_WAIT))
        node->awaits |= awaited_by(target, inst);
    node->cost += inst->flags & MIR_GUARDED ? 1 : 0;
    if (inst->op >= ISA_FIRST_OP) {
        node->latency = (uint16_t)(node->cost + latency_of(target, inst));
        node->cost += (uint16_t)isa_issue_cost(target, inst->op);
    }
    builder->class_of[builder->node] = (uint8_t)class_of(inst);
}

static void keep_past_end(struct builder *builder, uint32_t number)
{
    const struct sched_place *place = &builder->places[number];
    if (place->block != builder->stamp)
        return;
    struct sched_value *value = &builder->graph->values[place->value];
    if (place->definer != IR_NONE) {
        struct sched_node *definer = &builder->graph->nodes[place->definer];
        definer->results[value->bank] += !value->users;
        definer->is_root = true;
    }
    value->users += !value->leaves;
    value->leaves = true;
}

static void link_successors(struct sched_graph *graph, uint32_t edge_count, struct arena *arena)
{
    /* Each node has counted its successors. Filling from the back leaves the starts. */
    graph->successors = arena_new_uninit(arena, uint32_t, edge_count);
    for (uint32_t i = 0, end = 0; i <= graph->count; i++)
        graph->nodes[i].first_successor = end += graph->nodes[i].first_successor;
    for (uint32_t i = graph->count; i-- > 0;) {
        for (uint32_t k = graph->nodes[i].first_predecessor;
             k < graph->nodes[i + 1].first_predecessor; k++) {
            uint32_t edge = graph->predecessors[k];
            graph->successors[--graph->nodes[edge & ~SCHED_EDGE_ORDER].first_successor] =
                i | (edge & SCHED_EDGE_ORDER);
        }
    }
}

static uint32_t start_of_ending(const struct mir_block *block, uint32_t first)
{
    uint32_t end = block->insts.count;
    if (end == first)
        return end;
    unsigned last = block->insts.data[end - 1]->op;
    if (last != MIR_FORK && last != MIR_RETURN && !isa_is(last, IS_BRANCH | IS_TERMINAL))
        return end;
    do
        end--;
    while (block->insts.data[end]->flags & MIR_GLUED);
    return end;
}

static void add_nodes(struct builder *builder, uint32_t first, uint32_t end)
{
    struct sched_graph *graph = builder->graph;
    struct mir_inst *const *insts = graph->block->insts.data;
    for (uint32_t i = first;; builder->node++) {
        struct sched_node *node = &graph->nodes[builder->node];
        *node = (struct sched_node){.first_inst = i,
                                    .first_predecessor = builder->predecessors.count,
                                    .first_use = builder->use_count};
        if (i == end)
            break;
        builder->last_successor[builder->node] = 0;
        graph->order[builder->node] = builder->node;
        do
            add_instruction(builder, insts[i++]);
        while (i < end && insts[i]->flags & MIR_GLUED);
        unsigned kind = builder->class_of[builder->node];
        graph->classes |= node->classes = barrier_classes[kind];
        graph->has_stalls |= node->latency > node->cost || kind == CLASS_MATRIX;
        if (builder->last_barrier[kind])
            add_edge(builder, builder->last_barrier[kind] - 1, SCHED_EDGE_ORDER);
    }
    graph->count = builder->node;
    graph->predecessors = builder->predecessors.data;
}

void sched_build_graph(struct sched_graph *graph, const struct mir_func *func, uint32_t index,
                       const struct mir_liveness *liveness, struct sched_place *places,
                       struct arena *arena)
{
    struct mir_block *block = mir_block(func, index);
    const struct mir_live_block *live = &liveness->blocks[index];
    *graph = (struct sched_graph){
        .block = block, .on_entry = {{live->in[MIR_SCALAR].count, live->in[MIR_VECTOR].count}}};
    struct mir_inst *const *insts = block->insts.data;
    uint32_t first = 0, operands = 0, use_operands = 0;
    for (; first < block->insts.count &&
           (insts[first]->op == MIR_PHI || insts[first]->op == MIR_ENTRY);
         first++)
        for (uint32_t i = 0; i < insts[first]->def_count; i++)
            graph->on_entry.dwords[mir_bank_of(insts[first]->operands[i])]++;
    uint32_t end = start_of_ending(block, first);
    for (uint32_t i = first; i < end; i++) {
        prefetch_beyond(insts[i], PREFETCH_FORWARD);
        operands += insts[i]->operand_count;
        use_operands += insts[i]->operand_count - insts[i]->def_count;
    }

    graph->nodes = arena_new_uninit(arena, struct sched_node, end - first + 1);
    graph->order = arena_new_uninit(arena, uint32_t, end - first);
    graph->uses = arena_new_uninit(arena, uint32_t, use_operands);
    graph->values =
        arena_new_uninit(arena, struct sched_value,
                         MIN(operands, operands - use_operands + graph->on_entry.dwords[0] +
                                           graph->on_entry.dwords[1]));
    struct builder builder = {
        .graph = graph,
        .func = func,
        .places = places,
        .arena = arena,
        .stamp = index + 1,
        .last_successor = arena_new_uninit(arena, uint32_t, end - first),
        .earlier_uses = arena_new_uninit(arena, struct use, use_operands),
        .class_of = arena_new_uninit(arena, uint8_t, end - first),
    };
    vec_reserve(arena, &builder.predecessors, 2 * (end - first));
    add_nodes(&builder, first, end);
    link_successors(graph, builder.predecessors.count, arena);

    for (enum mir_bank bank = 0; graph->count && bank < MIR_BANK_COUNT; bank++)
        for (uint32_t i = 0; i < live->out[bank].count; i++)
            keep_past_end(&builder, live->out[bank].values[i]);
    for (uint32_t i = end; i < block->insts.count; i++)
        for (uint32_t k = insts[i]->def_count; k < insts[i]->operand_count; k++)
            if (mir_is_value(insts[i]->operands[k]))
                keep_past_end(&builder, insts[i]->operands[k].number);
}
