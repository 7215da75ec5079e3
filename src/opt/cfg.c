#include "opt/cfg.h"

enum { DEEPEST_LOOP_NEST = 4096 }; /* several passes visit a block once for each loop around it */

bool opt_is_dead_end(const struct ir_func *func, uint32_t block)
{
    return ir_inst(func, ir_block(func, block)->insts.data[0])->op == IR_UNREACHABLE;
}

static void make_jump(struct ir_func *func, uint32_t block, uint32_t target)
{
    vec_u32 *successors = &ir_block(func, block)->successors;
    struct ir_inst *terminator = ir_inst(func, ir_terminator(func, block));
    if (terminator->operand_count > IR_INLINE_OPERANDS)
        terminator->location = 0;
    terminator->op = IR_JUMP;
    terminator->operand_count = 0;
    successors->count = 0;
    vec_push(func->arena, successors, target);
}

static void fold_branch(struct ir_func *func, uint32_t block)
{
    const struct ir_inst *branch = ir_inst(func, ir_terminator(func, block));
    const struct ir_inst *condition = ir_inst(func, branch->few[0]);
    const uint32_t *targets = ir_block(func, block)->successors.data;
    if (condition->op == IR_CONSTANT)
        make_jump(func, block, targets[!(condition->bits & 1)]);
    else if (targets[0] == targets[1] || opt_is_dead_end(func, targets[1]))
        make_jump(func, block, targets[0]);
    else if (opt_is_dead_end(func, targets[0]))
        make_jump(func, block, targets[1]);
}

static struct flow_graph order_graph(const struct ir_func *func, struct arena *scratch)
{
    struct flow_graph graph = {
        .nodes = arena_new_uninit(scratch, struct flow_node, func->blocks.count),
        .count = func->blocks.count,
    };
    for (uint32_t block = 0; block < graph.count; block++) {
        const vec_u32 *successors = &ir_block(func, block)->successors;
        graph.nodes[block].successors = (struct flow_edges){successors->data, successors->count};
    }
    flow_order(&graph, scratch);
    return graph;
}

static uint32_t add_words(struct ir_module *module, struct flow_edges words)
{
    uint32_t first = module->words.count;
    memcpy(vec_extend(module->arena, &module->words, words.count), words.nodes,
           words.count * sizeof(uint32_t));
    return first;
}

/* Gives the block's phis one operand for each of `sources`. A phi knows source N as `known_as[N]`.
 * Both other arrays have room for every block. */
static void align_phis(struct ir_func *func, uint32_t block, struct flow_edges sources,
                       const uint32_t *known_as, ir_value *value_from, ir_value *values)
{
    const vec_u32 *insts = &ir_block(func, block)->insts;
    prefetch_beyond(ir_inst(func, insts->data[0]), PREFETCH_FORWARD);
    for (uint32_t i = 0; ir_inst(func, insts->data[i])->op == IR_PHI; i++) {
        struct ir_inst *phi = ir_inst(func, insts->data[i]);
        const uint32_t *blocks = ir_phi_blocks(func, phi);
        if (phi->operand_count == sources.count &&
            !memcmp(blocks, sources.nodes, sources.count * sizeof *blocks)) {
            uint32_t same = 0;
            while (same < sources.count && known_as[blocks[same]] == blocks[same])
                same++;
            if (same == sources.count)
                continue;
        }
        for (uint32_t k = 0; k < sources.count; k++)
            value_from[known_as[sources.nodes[k]]] = 0;
        for (uint32_t k = 0; k < phi->operand_count; k++)
            value_from[blocks[k]] = ir_operands(phi)[k];
        for (uint32_t k = 0; k < sources.count; k++) {
            values[k] = value_from[known_as[sources.nodes[k]]];
            if (!values[k])
                diag_fail(func->arena->diag, "a phi has no value for one of its predecessors");
        }
        phi->aux = add_words(func->module, sources);
        ir_set_operands(func, insts->data[i], values, sources.count);
    }
}

/* `origins` says under which name the phis know each block. It is the identity afterwards. */
static struct flow_graph analyse(struct ir_func *func, vec_u32 *origins, struct arena *scratch)
{
    struct flow_graph graph = order_graph(func, scratch);
    while (origins->count < graph.count)
        vec_push(scratch, origins, origins->count);
    ir_value *value_from = arena_new_uninit(scratch, ir_value, graph.count);
    ir_value *values = arena_new_uninit(scratch, ir_value, graph.count);
    for (uint32_t rank = 0; rank < graph.reachable; rank++) {
        uint32_t block = graph.by_rank[rank];
        align_phis(func, block, graph.nodes[block].predecessors, origins->data, value_from, values);
    }
    for (uint32_t block = 0; block < graph.count; block++)
        origins->data[block] = block;
    return graph;
}

uint32_t opt_funnel(struct ir_func *func, uint32_t target, struct flow_edges sources,
                    struct arena *scratch)
{
    uint32_t funnel = ir_new_block(func);
    ir_value *moved = arena_new_uninit(scratch, ir_value, sources.count);
    for (uint32_t i = 0;; i++) {
        ir_value value = ir_block(func, target)->insts.data[i];
        struct ir_inst *phi = ir_inst(func, value);
        if (phi->op != IR_PHI)
            break;
        /* The entries that move stay behind as stale ones, but for the first. */
        uint32_t first = 0, count = 0;
        bool differ = false;
        for (uint32_t k = 0; k < phi->operand_count && count < sources.count; k++) {
            if (ir_phi_blocks(func, phi)[k] != sources.nodes[count])
                continue;
            first = count ? first : k;
            moved[count] = ir_operands(phi)[k];
            differ |= moved[count++] != moved[0];
        }
        if (differ) {
            ir_value merged = ir_new_phi(func, phi->type, moved, sources.nodes, count);
            ir_append(func, funnel, merged);
            phi = ir_inst(func, value);
            ir_operands(phi)[first] = merged;
        }
        ir_phi_blocks(func, phi)[first] = funnel;
    }
    ir_emit_jump(func, funnel, target);
    for (uint32_t i = 0; i < sources.count; i++) {
        vec_u32 *successors = &ir_block(func, sources.nodes[i])->successors;
        for (uint32_t k = 0; k < successors->count; k++)
            if (successors->data[k] == target)
                successors->data[k] = funnel;
    }
    return funnel;
}

/* For each header, whether control can never leave its loop. */
static bool *find_endless_loops(const struct flow_graph *graph, struct arena *scratch)
{
    uint32_t *outermost = arena_new_uninit(scratch, uint32_t, graph->count);
    bool *is_endless = arena_new(scratch, bool, graph->count);
    for (uint32_t rank = 0; rank < graph->reachable; rank++) {
        uint32_t block = graph->by_rank[rank];
        const struct flow_node *node = &graph->nodes[block];
        uint32_t around = node->header == block ? node->outer_header : node->header;
        outermost[block] = around == FLOW_NONE ? block : outermost[around];
        is_endless[block] = node->header == block && around == FLOW_NONE;
        for (uint32_t i = 0; i < node->predecessors.count; i++) {
            uint32_t from = node->predecessors.nodes[i];
            if (!flow_goes_back(graph, from, block) && outermost[from] != outermost[block])
                is_endless[outermost[from]] = false;
        }
    }
    return is_endless;
}

/* The return ends the wave, so it must come after even an endless loop. An exit that is never taken
 * sees to that. */
static void add_false_exit(struct ir_func *func, uint32_t latch, uint32_t header)
{
    uint32_t exit = ir_new_block(func);
    ir_emit(func, exit, IR_UNREACHABLE, IR_VOID, 0, NULL, 0);
    *ir_inst(func, vec_pop(&ir_block(func, latch)->insts)) =
        (struct ir_inst){.op = IR_NOP, .block = IR_NONE};
    ir_block(func, latch)->successors.count = 0;
    ir_emit_branch(func, latch, ir_constant(func, IR_I1, 1), header, exit);
}

static void shape_loop(struct ir_func *func, const struct flow_graph *graph, uint32_t header,
                       bool is_endless, struct arena *scratch)
{
    struct flow_edges in = graph->nodes[header].predecessors;
    uint32_t entries = 0;
    while (!flow_goes_back(graph, in.nodes[entries], header))
        entries++;
    if (entries > 1 || graph->nodes[in.nodes[0]].successors.count > 1)
        opt_funnel(func, header, (struct flow_edges){in.nodes, entries}, scratch);
    struct flow_edges back = {in.nodes + entries, in.count - entries};
    if (is_endless)
        add_false_exit(func, opt_funnel(func, header, back, scratch), header);
    else if (back.count > 1 || graph->nodes[back.nodes[0]].header != header)
        opt_funnel(func, header, back, scratch);
}

/* Lanes that reach `unreachable` leave as if they returned. */
static void merge_exits(struct ir_func *func, const struct flow_graph *graph, struct arena *scratch)
{
    vec_u32 exits = {0};
    const struct ir_inst *model = NULL;
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        if (ir_block(func, block)->successors.count ||
            (block < graph->count && graph->nodes[block].rank == FLOW_NONE))
            continue;
        vec_push(scratch, &exits, block);
        if (ir_inst(func, ir_terminator(func, block))->op == IR_RETURN)
            model = ir_inst(func, ir_terminator(func, block));
    }
    if (!exits.count || (exits.count == 1 && model))
        return;
    diag_assert(func->arena->diag, !func->low);

    uint32_t last = ir_new_block(func);
    ir_type type = func->signature.result.type;
    ir_value result = 0;
    if (type != IR_VOID) {
        ir_value *values = arena_new_uninit(scratch, ir_value, exits.count);
        for (uint32_t i = 0; i < exits.count; i++) {
            const struct ir_inst *exit = ir_inst(func, ir_terminator(func, exits.data[i]));
            values[i] = exit->operand_count ? exit->few[0] : ir_undef(func, type);
        }
        result = ir_new_phi(func, type, values, exits.data, exits.count);
        ir_append(func, last, result);
    }
    ir_emit(func, last, IR_RETURN, IR_VOID, 0, &result, result != 0);
    for (uint32_t i = 0; i < exits.count; i++)
        make_jump(func, exits.data[i], last);
}

/* Takes the dominator tree's preorder, and moves the blocks of each loop up to its header. Fills in
 * the function's loops, and gives each block's new number. */
static uint32_t *place_blocks(struct ir_func *func, const struct flow_graph *graph,
                              struct arena *scratch)
{
    uint32_t *preorder = arena_new_uninit(scratch, uint32_t, graph->reachable);
    uint32_t *size = arena_new(scratch, uint32_t, graph->count);
    for (uint32_t rank = graph->reachable; rank-- > 0;) {
        uint32_t block = graph->by_rank[rank];
        const struct flow_node *node = &graph->nodes[block];
        preorder[node->tree_enter] = block;
        if (node->header != FLOW_NONE)
            size[node->header]++;
        if (node->header == block && node->outer_header != FLOW_NONE)
            size[node->outer_header] += size[block];
    }

    uint32_t *number = arena_new_uninit(scratch, uint32_t, graph->count);
    uint32_t *cursor = arena_new_uninit(scratch, uint32_t, graph->count);
    uint32_t *by_number = arena_new_uninit(scratch, uint32_t, graph->reachable);
    uint32_t top_cursor = 0;
    for (uint32_t i = 0; i < graph->reachable; i++) {
        uint32_t block = preorder[i];
        const struct flow_node *node = &graph->nodes[block];
        if (node->header == block) {
            uint32_t *outer =
                node->outer_header == FLOW_NONE ? &top_cursor : &cursor[node->outer_header];
            cursor[block] = *outer;
            *outer += size[block];
        }
        number[block] = node->header == FLOW_NONE ? top_cursor++ : cursor[node->header]++;
        by_number[number[block]] = block;
    }

    func->loops.count = 0;
    vec_push(func->arena, &func->loops, (struct ir_loop){.latch = graph->reachable - 1});
    for (uint32_t i = 0, loop = 0; i < graph->reachable; i++) {
        uint32_t block = by_number[i];
        while (func->loops.data[loop].latch < i)
            loop = func->loops.data[loop].parent;
        if (graph->nodes[block].header == block) {
            struct ir_loop inner = {i, i + size[block] - 1, loop, func->loops.data[loop].depth + 1};
            if (inner.depth > DEEPEST_LOOP_NEST)
                diag_fail(func->arena->diag, "loops nest more than %d deep", DEEPEST_LOOP_NEST);
            loop = func->loops.count;
            vec_push(func->arena, &func->loops, inner);
        }
        ir_block(func, block)->loop = loop;
    }
    return number;
}

static void renumber(struct ir_func *func, const struct flow_graph *graph, const uint32_t *number,
                     struct arena *scratch)
{
    struct ir_block *old = arena_new_uninit(scratch, struct ir_block, graph->count);
    memcpy(old, func->blocks.data, graph->count * sizeof *old);
    uint32_t *old_number = arena_new_uninit(scratch, uint32_t, graph->count);
    func->blocks.count = graph->reachable;
    for (uint32_t from = 0; from < graph->count; from++) {
        const struct flow_node *node = &graph->nodes[from];
        const vec_u32 *insts = &old[from].insts;
        uint32_t to = node->rank == FLOW_NONE ? IR_NONE : number[from];
        for (uint32_t i = 0; to != from && i < insts->count; i++)
            ir_inst(func, insts->data[i])->block = to;
        if (to == IR_NONE)
            continue;
        struct ir_block *block = ir_block(func, to);
        *block = old[from];
        old_number[to] = from;
        block->dominator = from ? number[node->dominator] : IR_NONE;
        block->tree_enter = node->tree_enter;
        block->tree_leave = node->tree_leave;
        block->predecessors.count = 0;
        vec_reserve(func->arena, &block->predecessors, node->predecessors.count);
    }
    for (uint32_t from = 0; from < graph->reachable; from++) {
        vec_u32 *successors = &ir_block(func, from)->successors;
        for (uint32_t i = 0; i < successors->count; i++) {
            successors->data[i] = number[successors->data[i]];
            vec_push(func->arena, &ir_block(func, successors->data[i])->predecessors, from);
        }
    }
    ir_value *value_from = arena_new_uninit(scratch, ir_value, graph->count);
    ir_value *values = arena_new_uninit(scratch, ir_value, graph->count);
    for (uint32_t block = 0; block < graph->reachable; block++) {
        const vec_u32 *in = &ir_block(func, block)->predecessors;
        align_phis(func, block, (struct flow_edges){in->data, in->count}, old_number, value_from,
                   values);
    }
}

void opt_normalize_cfg(struct ir_func *func, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    uint32_t original_count = func->blocks.count;
    vec_u32 origins = {0};
    for (uint32_t block = 0; block < original_count; block++)
        vec_push(scratch, &origins, ir_phi_name(func, block));
    map_clear(&func->phi_names);
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        if (!ir_block(func, block)->insts.count)
            continue;
        if (ir_inst(func, ir_terminator(func, block))->op == IR_SWITCH)
            opt_lower_switch(func, block, &origins, scratch);
        if (ir_inst(func, ir_terminator(func, block))->op == IR_BRANCH && !func->low)
            fold_branch(func, block);
    }

    struct flow_graph graph = analyse(func, &origins, scratch);
    while (!flow_find_dominators(&graph, scratch)) {
        opt_merge_cycle_entries(func, &graph, scratch);
        graph = analyse(func, &origins, scratch);
    }
    flow_find_loops(&graph, scratch);

    const bool *is_endless = find_endless_loops(&graph, scratch);
    for (uint32_t rank = 0; rank < graph.reachable; rank++) {
        uint32_t block = graph.by_rank[rank];
        if (graph.nodes[block].header == block)
            shape_loop(func, &graph, block, is_endless[block], scratch);
    }
    merge_exits(func, &graph, scratch);
    if (func->blocks.count != graph.count) {
        graph = analyse(func, &origins, scratch);
        flow_find_dominators(&graph, scratch);
        flow_find_loops(&graph, scratch);
    }
    renumber(func, &graph, place_blocks(func, &graph, scratch), scratch);
    arena_rewind(scratch, mark);
}
