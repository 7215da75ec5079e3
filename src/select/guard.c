/* A short stretch of divergent branches needs no blocks of its own. Its arithmetic runs in all
 * lanes, each access carries its block's condition as a mask, and its phis become selects. Masked
 * loads then schedule together, like any others. */
#include "select/join.h"

enum {
    MOST_BLOCKS = 24,
    MOST_ACCESSES = 8,
    MOST_WORK = 10,
    WORK_FOR_EACH_ACCESS = 6,
    MOST_PHI_DWORDS = 16
};

struct cost {
    uint32_t accesses, work;
};

/* The lanes in the mask, or those not in it. Without a mask: all of them. */
struct lanes {
    struct mir_slot mask;
    bool inverted;
};

/* Blocks `first` up to `end`, which control enters at the first and leaves for `exit` alone. The
 * lanes of a block or an edge are computed when they are first needed. */
struct region {
    uint32_t first, end, exit;
    struct lanes lanes[MOST_BLOCKS], edges[MOST_BLOCKS][2];
};

static bool is_plain_access(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    const struct ir_access *access = &s->func->module->accesses.data[inst->aux];
    /* Idle lanes get no result, so it must not be read from just any lane. */
    return (inst->type == IR_VOID || !select_is_uniform(s, value)) &&
           access->ordering <= (inst->op == IR_ATOMIC ? IR_MONOTONIC : IR_NOT_ATOMIC) &&
           !(access->flags & (IR_ACCESS_VOLATILE | IR_ACCESS_INTO_LDS)) &&
           (access->space == IR_SPACE_GLOBAL || access->space == IR_SPACE_LDS ||
            access->space == IR_SPACE_CONSTANT || access->space == IR_SPACE_FLAT);
}

/* Whether the block does no harm if run for no lane, and keeps the cost in bounds. */
static bool add_cost(const struct selection *s, uint32_t block, struct cost *cost)
{
    const vec_u32 *insts = &ir_block(s->func, block)->insts;
    for (uint32_t i = 0; i < insts->count; i++) {
        ir_value value = insts->data[i];
        const struct ir_inst *inst = select_inst(s, value);
        if (inst->op == IR_LOAD || inst->op == IR_STORE || inst->op == IR_ATOMIC) {
            if (++cost->accesses > MOST_ACCESSES || !is_plain_access(s, value))
                return false;
        } else if (inst->op == IR_BRANCH || inst->op == IR_GLOBAL ||
                   (inst->op == IR_PHI && !select_is_uniform(s, value))) {
            cost->work += 2;
        } else if (inst->op >= IR_ADD && inst->op <= IR_CONCAT) {
            cost->work += inst->op < IR_EXTRACT;
        } else if (inst->op != IR_JUMP) {
            return false;
        }
        if (cost->work > MOST_WORK + WORK_FOR_EACH_ACCESS * MOST_ACCESSES)
            return false;
    }
    return true;
}

static bool is_cheap(struct cost cost)
{
    return cost.work <= MOST_WORK + WORK_FOR_EACH_ACCESS * cost.accesses;
}

bool select_is_harmless(const struct selection *s, uint32_t block)
{
    struct cost cost = {0};
    return ir_block(s->func, block)->predecessors.count == 1 &&
           ir_block(s->func, block)->successors.count == 1 && add_cost(s, block, &cost) &&
           is_cheap(cost);
}

static bool has_few_phis(const struct selection *s, uint32_t block)
{
    uint32_t dwords = 0;
    FOR_EACH_PHI(s, phi, block)
    {
        dwords += select_value(s, *phi).count;
        if (dwords > MOST_PHI_DWORDS || select_is_uniform(s, *phi))
            return false;
    }
    return true;
}

/* Takes in blocks until every edge that is still open goes to the same one. */
static bool find_region(const struct selection *s, struct region *region)
{
    uint32_t open[2 * MOST_BLOCKS], open_count = 0;
    struct cost cost = {0};
    for (region->first = region->end = s->ir_block;;) {
        const struct ir_block *block = ir_block(s->func, region->end);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < block->successors.count; i++)
            open[open_count++] = block->successors.data[i];
        bool agree = true;
        for (uint32_t i = 0; i < open_count; i++) {
            if (open[i] < region->end)
                return false;
            if (open[i] > region->end)
                agree &= (open[kept++] = open[i]) == open[0];
        }
        if (s->func->loops.data[block->loop].latch == region->end++)
            return false;
        open_count = kept;
        region->exit = open[0];
        if (agree)
            return is_cheap(cost) && has_few_phis(s, region->exit);

        const vec_u32 *sources = &ir_block(s->func, region->end)->predecessors;
        if (region->end - region->first == MOST_BLOCKS || sources->data[0] < region->first ||
            vec_last(sources) >= region->end || !add_cost(s, region->end, &cost))
            return false;
    }
}

static struct lanes inverse(struct lanes lanes)
{
    return (struct lanes){lanes.mask, !lanes.inverted};
}

static struct lanes intersect(struct selection *s, struct lanes a, struct lanes b)
{
    if (!a.mask.count)
        return b;
    if (a.inverted)
        SWAP(a, b);
    unsigned op = a.inverted   ? MASK_OP(s, S_OR)
                  : b.inverted ? MASK_OP(s, S_AND_NOT1)
                               : MASK_OP(s, S_AND);
    return (struct lanes){select_compute(s, op, MIR_SLOTS(a.mask, b.mask)), a.inverted};
}

static struct lanes unite(struct selection *s, struct lanes a, struct lanes b)
{
    return inverse(intersect(s, inverse(a), inverse(b)));
}

static struct mir_slot mask_of(struct selection *s, struct lanes lanes)
{
    return lanes.inverted ? select_compute(s, MASK_OP(s, S_NOT), MIR_SLOTS(lanes.mask))
                          : lanes.mask;
}

/* The block's test, if it branches on how an integer compares with a constant. */
static const struct ir_inst *constant_test(const struct selection *s, uint32_t block)
{
    const struct ir_inst *branch = select_inst(s, ir_terminator(s->func, block));
    const struct ir_inst *test = branch->op == IR_BRANCH ? select_inst(s, branch->few[0]) : NULL;
    return test && test->op == IR_ICMP && select_inst(s, test->few[1])->op == IR_CONSTANT ? test
                                                                                          : NULL;
}

/* In a switch, a lane that has a case's value can only have taken the way to that case's test. */
static bool implies_its_block(const struct selection *s, const struct region *region,
                              uint32_t block)
{
    const struct ir_inst *own = constant_test(s, block);
    if (!own || ir_predicate_of(own) != IR_EQ)
        return false;
    ir_type type = ir_compared_type(own);
    while (block != region->first) {
        const vec_u32 *sources = &ir_block(s->func, block)->predecessors;
        const struct ir_inst *earlier = constant_test(s, sources->data[0]);
        if (sources->count > 1 || !earlier || earlier->few[0] != own->few[0] ||
            ir_compared_type(earlier) != type)
            return false;
        bool passes = ir_integers_satisfy(
            ir_predicate_of(earlier), ir_type_info(s->func->module, type)->bits,
            select_inst(s, own->few[1])->bits, select_inst(s, earlier->few[1])->bits);
        if (ir_block(s->func, sources->data[0])->successors.data[!passes] != block)
            return false;
        block = sources->data[0];
    }
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): each turn goes to an earlier block of the region. */
static struct lanes lanes_in(struct selection *s, struct region *region, uint32_t block);

static struct lanes lanes_on_edge(struct selection *s, struct region *region, uint32_t from,
                                  uint32_t to)
{
    const struct ir_inst *terminator = select_inst(s, ir_terminator(s->func, from));
    if (terminator->op == IR_JUMP)
        return lanes_in(s, region, from);
    bool is_false = ir_block(s->func, from)->successors.data[0] != to;
    struct lanes *lanes = &region->edges[from - region->first][is_false];
    if (lanes->mask.count)
        return *lanes;
    ir_value condition = terminator->few[0];
    lanes->inverted = select_strip_nots(s, &condition) != is_false;
    lanes->mask = select_copy_here(s, MIR_SGPR, select_value(s, condition));
    if (is_false || !implies_its_block(s, region, from))
        *lanes = intersect(s, lanes_in(s, region, from), *lanes);
    return *lanes;
}

static struct lanes lanes_in(struct selection *s, struct region *region, uint32_t block)
{
    struct lanes *lanes = &region->lanes[block - region->first];
    if (block == region->first || lanes->mask.count)
        return *lanes;
    uint32_t restores = s->uniformity.blocks[block].restores;
    if (restores != IR_NONE)
        return *lanes = lanes_in(s, region, restores);
    const vec_u32 *sources = &ir_block(s->func, block)->predecessors;
    *lanes = lanes_on_edge(s, region, sources->data[0], block);
    for (uint32_t i = 1; i < sources->count; i++)
        *lanes = unite(s, *lanes, lanes_on_edge(s, region, sources->data[i], block));
    return *lanes;
}
/* NOLINTEND(misc-no-recursion) */

static struct mir_operand choose_dword(struct selection *s, struct lanes lanes,
                                       struct mir_operand own, struct mir_operand others)
{
    if (others.kind == MIR_UNDEF)
        return own;
    if (lanes.inverted)
        SWAP(own, others);
    return select_compute(s, V_CNDMASK_B32, MIR_SLOTS(MIR_ONE(others), MIR_ONE(own), lanes.mask))
        .dwords[0];
}

/* What `count` edges, from edge `first` on, bring to a phi. */
static struct mir_slot choose(struct selection *s, struct region *region, ir_value value,
                              uint32_t first, uint32_t count)
{
    const struct ir_inst *phi = select_inst(s, value);
    const ir_value *operands = ir_operands(phi);
    uint32_t usual = first; /* needs no select; a constant is the likeliest to repeat */
    for (uint32_t edge = first; edge < first + count; edge++)
        usual = select_inst(s, operands[edge])->op == IR_CONSTANT ? edge : usual;
    struct mir_slot base = select_value(s, operands[usual]);
    struct mir_operand *result = arena_new_uninit(s->scratch, struct mir_operand, base.count);
    memcpy(result, base.dwords, base.count * sizeof *result);
    for (uint32_t edge = first; edge < first + count; edge++) {
        if (operands[edge] == operands[usual])
            continue;
        struct lanes lanes =
            lanes_on_edge(s, region, ir_phi_blocks(s->func, phi)[edge], phi->block);
        struct mir_slot own = select_value(s, operands[edge]);
        if (phi->type == IR_I1) {
            struct lanes kept =
                intersect(s, (struct lanes){{result, base.count}, false}, inverse(lanes));
            struct lanes both = unite(s, intersect(s, (struct lanes){own, false}, lanes), kept);
            memcpy(result, mask_of(s, both).dwords, base.count * sizeof *result);
            continue;
        }
        for (uint32_t i = 0; i < base.count; i++)
            if (own.dwords[i].kind != MIR_UNDEF && !mir_same(own.dwords[i], base.dwords[i]))
                result[i] = choose_dword(s, lanes, own.dwords[i], result[i]);
    }
    return (struct mir_slot){result, base.count};
}

static struct mir_inst *with_guard(struct selection *s, const struct mir_inst *access,
                                   struct mir_slot mask)
{
    uint32_t empty_slots = isa_shape(access->op)->use_count;
    for (uint32_t i = access->def_count; i < access->operand_count; i += access->operands[i].width)
        empty_slots -= empty_slots > 0;
    struct mir_inst *inst = mir_copy_inst(s->mir, access, empty_slots + 2 * mask.count);
    while (empty_slots--)
        mir_add_use(inst, MIR_EMPTY);
    mir_add_use(inst, mask);
    mir_add_use(inst, s->block_lanes);
    inst->flags |= MIR_GUARDED;
    return inst;
}

static void guard_accesses(struct selection *s, uint32_t first, struct mir_slot mask)
{
    const struct mir_block *block = mir_block(s->mir, s->block);
    for (uint32_t i = first; i < block->insts.count; i++)
        if (isa_is(block->insts.data[i]->op, IS_VMEM | IS_DS))
            block->insts.data[i] = with_guard(s, block->insts.data[i], mask);
}

/* Makes a block whose predecessors all lie in the region the current one. */
static void enter(struct selection *s, struct region *region, uint32_t block)
{
    s->ir_block = block;
    s->body[block] = s->block;
    FOR_EACH_PHI(s, phi, block)
    select_bind(s, *phi, choose(s, region, *phi, 0, select_inst(s, *phi)->operand_count));
}

static void select_guarded(struct selection *s, struct region *region, uint32_t block)
{
    struct cost cost = {0};
    add_cost(s, block, &cost);
    enter(s, region, block);
    struct mir_slot guard = cost.accesses ? mask_of(s, lanes_in(s, region, block)) : MIR_EMPTY;
    uint32_t first = mir_block(s->mir, s->block)->insts.count;
    select_instructions(s);
    guard_accesses(s, first, guard);
}

/* To the exit's phis, the region is one predecessor. */
static void leave(struct selection *s, struct region *region)
{
    const vec_u32 *sources = &ir_block(s->func, region->exit)->predecessors;
    uint32_t first = s->joins[region->exit].edges_taken, count = 0;
    while (first + count < sources->count && sources->data[first + count] < region->end)
        count++;
    VEC(struct mir_slot) sent = {0};
    FOR_EACH_PHI(s, phi, region->exit)
    {
        struct mir_slot chosen = choose(s, region, *phi, first, count);
        vec_push(s->scratch, &sent, chosen);
    }
    s->ir_block = region->first;
    select_jump(s, region->exit, (struct select_sent){count, sent.data});
    s->ir_block = region->end - 1;
}

enum select_guarding select_guard(struct selection *s)
{
    struct region region;
    ir_value terminator = ir_terminator(s->func, s->ir_block);
    if (select_inst(s, terminator)->op != IR_BRANCH || select_is_uniform(s, terminator) ||
        !find_region(s, &region))
        return SELECT_NO_GUARD;
    if (!s->block_lanes.count)
        s->block_lanes = select_compute(s, MASK_OP(s, S_MOV), MIR_SLOTS(EXEC_SLOT));
    memset(region.lanes, 0, (region.end - region.first) * sizeof region.lanes[0]);
    memset(region.edges, 0, (region.end - region.first) * sizeof region.edges[0]);
    for (uint32_t block = region.first + 1; block < region.end; block++)
        select_guarded(s, &region, block);

    const vec_u32 *sources = &ir_block(s->func, region.exit)->predecessors;
    if (region.exit != region.end || sources->data[0] < region.first) {
        leave(s, &region);
        return SELECT_LEFT;
    }
    enter(s, &region, region.exit);
    return SELECT_AT_JOIN;
}
