#include "sched/sched.h"

#include "combine/combine.h"
#include "sched/graph.h"
#include "sched/recompute.h"

enum {
    VGPR_FILE = 256,
    LOOP_WEIGHT = 16,
    ROOM_IN_AGPRS = 32,
    FEWEST_TO_ORDER = 3,
    SPARE_SGPRS = 8, /* for alignment, and for what the allocator reserves */
};

static uint32_t registers_for(const struct mir_func *func, uint32_t waves)
{
    return MIN(isa_vgprs_for_waves(func->target, MIN(waves, func->budget.max_waves)),
               func->budget.vector_registers);
}

/* Tuples leave gaps, so the allocator needs a little more than the pressure. */
static uint32_t less_gaps(uint32_t registers)
{
    return registers - registers / 32 - 1;
}

static uint32_t choose_goal(const struct mir_func *func, uint32_t peak)
{
    uint32_t needed = MIN(peak + peak / 64, func->budget.vector_registers);
    uint32_t waves = MAX(1, isa_waves_for_vgprs(func->target, needed));
    return registers_for(func, waves);
}

/* Beyond the VGPRs, what arithmetic touches would have to be copied, so those are not spent freely.
 */
static uint32_t vector_limit(uint32_t goal, uint32_t peak)
{
    uint32_t limit = less_gaps(goal);
    return MIN(limit, peak <= VGPR_FILE ? less_gaps(VGPR_FILE) : peak + ROOM_IN_AGPRS);
}

static void reorder(const struct sched_graph *graph, const uint32_t *order, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct mir_inst **original =
        arena_new_uninit(scratch, struct mir_inst *, graph->block->insts.count);
    struct mir_inst **insts = graph->block->insts.data;

    uint32_t next = graph->nodes[0].first_inst;
    memcpy(original, insts, graph->block->insts.count * sizeof *original);
    for (uint32_t i = 0; i < graph->count; i++) {
        const struct sched_node *node = &graph->nodes[order[i]];
        for (uint32_t k = node->first_inst; k < node[1].first_inst; k++)
            insts[next++] = original[k];
    }
    arena_rewind(scratch, mark);
}

/* In issue slots. Loops count for more. */
struct estimate {
    float busy, stalled;
    bool lacked_registers;
};

struct plan {
    VEC(struct sched_graph) graphs; /* of the blocks whose order depends on the budget */
    struct estimate others;
    uint32_t peak;    /* of vector pressure */
    uint32_t *excess; /* for each block: over the budget */
};

static const uint32_t *order_for_latency(const struct mir_func *func,
                                         const struct sched_graph *graph,
                                         struct sched_pressure limit, struct estimate *estimate,
                                         struct arena *scratch)
{
    struct sched_time time = {.busy = graph->count};
    uint32_t *order = graph->order;
    if (graph->has_stalls) {
        order = arena_new_uninit(scratch, uint32_t, graph->count);
        time = sched_hide_latency(graph, func->target, limit, order, scratch);
    }
    float weight = graph->block->loop ? LOOP_WEIGHT : 1;
    estimate->busy += weight * (float)time.busy;
    estimate->stalled += weight * (float)time.stalled;
    estimate->lacked_registers |= time.lacked_registers && time.stalled > time.busy / 8;
    return order;
}

static uint32_t most_scalars(const struct mir_func *func)
{
    return MAX(func->budget.sgprs, 2 * SPARE_SGPRS) - SPARE_SGPRS;
}

static void find_next_values(const struct mir_func *func, struct sched_place *places)
{
    for (uint32_t loop = 1; loop < func->loops.count; loop++) {
        const struct mir_block *header = mir_block(func, func->loops.data[loop].first);
        for (uint32_t i = 0; i < header->insts.count && header->insts.data[i]->op == MIR_PHI; i++) {
            const struct mir_operand *operands = header->insts.data[i]->operands;
            if (mir_is_value(operands[2]))
                places[operands[2].number].replaces = operands[0].number;
        }
    }
}

/* No block need be tighter than the occupancy that the worst one allows. One that fits in any order
 * is finished at once. */
static struct plan plan_for_pressure(const struct mir_func *func,
                                     const struct mir_liveness *liveness, struct arena *scratch)
{
    struct sched_place *places = arena_new(scratch, struct sched_place, func->value_count + 1);
    find_next_values(func, places);
    struct plan plan = {.excess = arena_new(scratch, uint32_t, func->blocks.count)};
    for (uint32_t block = 0; block < func->blocks.count; block++)
        plan.peak = MAX(plan.peak, liveness->blocks[block].in[MIR_VECTOR].count);
    struct sched_pressure enough = {
        {most_scalars(func), vector_limit(choose_goal(func, plan.peak), plan.peak)}};
    uint32_t ceiling = less_gaps(func->budget.vector_registers);
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        if (!mir_block(func, block)->is_logical ||
            mir_block(func, block)->insts.count < FEWEST_TO_ORDER)
            continue;
        struct arena_mark mark = arena_mark(scratch);
        struct sched_graph graph;
        sched_build_graph(&graph, func, block, liveness, places, scratch);
        sched_lower_pressure(&graph, enough, scratch);
        uint32_t peak = graph.peak.dwords[MIR_VECTOR];
        if (peak > plan.peak) {
            plan.peak = peak;
            enough.dwords[MIR_VECTOR] = vector_limit(choose_goal(func, peak), peak);
        }
        plan.excess[block] = MAX(peak, ceiling) - ceiling;
        if (graph.count > 1 && graph.profile) {
            vec_push(scratch, &plan.graphs, graph);
            continue;
        }
        if (graph.count > 1)
            reorder(&graph, order_for_latency(func, &graph, enough, &plan.others, scratch),
                    scratch);
        arena_rewind(scratch, mark);
    }
    return plan;
}

struct schedule {
    uint32_t goal, waves;
    const uint32_t **orders; /* for each graph */
    struct estimate time;
};

static struct schedule plan_for_latency(const struct mir_func *func, const struct plan *plan,
                                        uint32_t goal, struct arena *scratch)
{
    struct schedule schedule = {
        .goal = goal,
        .waves = MAX(1, MIN(isa_waves_for_vgprs(func->target, goal), func->budget.max_waves)),
        .orders = arena_new_uninit(scratch, const uint32_t *, plan->graphs.count),
        .time = plan->others,
    };
    struct sched_pressure limit = {{most_scalars(func), vector_limit(goal, plan->peak)}};
    for (uint32_t i = 0; i < plan->graphs.count; i++)
        schedule.orders[i] =
            order_for_latency(func, &plan->graphs.data[i], limit, &schedule.time, scratch);
    return schedule;
}

/* Other waves run while one is stalled. */
static float time_of(const struct schedule *schedule)
{
    return schedule->time.busy + schedule->time.stalled / (float)schedule->waves;
}

/* Tries one wave fewer where registers keep loads from moving, and stalls are a real share. */
static struct schedule choose_schedule(const struct mir_func *func, const struct plan *plan,
                                       struct arena *scratch)
{
    struct schedule tight = plan_for_latency(func, plan, choose_goal(func, plan->peak), scratch);
    if (!tight.time.lacked_registers || tight.waves == 1 ||
        time_of(&tight) < 1.08F * tight.time.busy)
        return tight;
    uint32_t goal = tight.goal;
    for (uint32_t waves = tight.waves - 1; waves && goal == tight.goal; waves--)
        goal = registers_for(func, waves);
    if (vector_limit(goal, plan->peak) == vector_limit(tight.goal, plan->peak))
        return tight;
    struct schedule roomy = plan_for_latency(func, plan, goal, scratch);
    return time_of(&roomy) < 0.97F * time_of(&tight) ? roomy : tight;
}

void sched_function(struct mir_func *func, struct mir_liveness *liveness, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct plan plan = plan_for_pressure(func, liveness, scratch);
    if (plan.peak > less_gaps(func->budget.vector_registers) &&
        sched_recompute(func, liveness, plan.excess, scratch)) {
        arena_rewind(scratch, mark);
        combine_remove_dead(func, scratch);
        *liveness = mir_find_liveness(func, scratch);
        mark = arena_mark(scratch);
        plan = plan_for_pressure(func, liveness, scratch);
    }

    struct schedule schedule = choose_schedule(func, &plan, scratch);
    func->budget.vector_goal = schedule.goal;
    for (uint32_t i = 0; i < plan.graphs.count; i++)
        reorder(&plan.graphs.data[i], schedule.orders[i], scratch);
    arena_rewind(scratch, mark);
}
