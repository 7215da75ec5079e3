/* List scheduling by deadline. A node's deadline is when it must issue for the low-pressure order
 * to run without a stall, so a load comes up just far enough, with its address, and no farther.
 * That order's next node always fits in the registers; any other must show that it does. */
#include "sched/graph.h"
#include "sched/profile.h"

#include "base/bitset.h"

enum {
    MOST_CANDIDATES = 12, /* looked at in one step */
    FARTHEST_MOVE = 1024, /* in positions */
    NEAR_MOVE = 24,
    SPARE_FOR_NEAR_MOVES = 3, /* registers that a far move leaves */
    RETRY_DELAY = 4,          /* positions to go before a node that did not fit is tried again */
};

#define TAKEN UINT32_MAX

struct state {
    uint32_t position, rank;
    uint32_t missing; /* predecessors still to come, or TAKEN */
    uint32_t ready_at;
    uint32_t retry_at;
    int32_t moved_scalars;
};

struct scheduler {
    const struct sched_graph *graph;
    struct sched_pressure limit;
    struct sched_tracker tracker;
    struct sched_profile profile;
    struct state *states;
    uint32_t *by_rank;
    uint16_t *latencies;        /* of the edges, as the successors list them */
    uint64_t *available;        /* by rank: nodes whose operands have arrived */
    uint64_t *available_matrix; /* the same for matrix ops, which are kept apart */
    uint64_t *stalled;          /* a heap of time and node */
    uint32_t stalled_count;
    uint32_t next, first_rank; /* the earliest position and rank not taken */
    uint32_t now, matrix_free_at;
    int32_t spare_scalars;
    bool matrix_runs_apart, lacked_registers;
    uint32_t issued, matrix_busy;
    uint32_t group, in_group; /* the first that is not full, and how many it has */
    uint32_t grouped_classes;
};

static bool is_matrix(const struct sched_node *node)
{
    return node->classes & SCHED_MATRIX;
}

static uint32_t edge_latency(const struct sched_node *from, uint32_t edge,
                             const struct sched_node *to)
{
    if (edge & SCHED_EDGE_ORDER)
        return from->classes & to->awaits ? from->latency : 0;
    return is_matrix(from) && is_matrix(to) ? from->cost : from->latency;
}

static uint32_t *sort_by_key(uint32_t *nodes, const int32_t *keys, uint32_t count,
                             struct arena *arena)
{
    enum { DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS, FEW = 24 };
    for (uint32_t i = 1; count <= FEW && i < count; i++)
        for (uint32_t k = i; k && keys[nodes[k - 1]] > keys[nodes[k]]; k--)
            SWAP(nodes[k - 1], nodes[k]);
    if (count <= FEW)
        return nodes;
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        least = MIN(least, keys[i]);
        most = MAX(most, keys[i]);
    }
    uint32_t *sorted = arena_new_uninit(arena, uint32_t, count);
    for (unsigned shift = 0; shift < bit_length((uint32_t)(most - least)); shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[((uint32_t)(keys[i] - least) >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 0; digit < DIGITS; digit++)
            starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            sorted[starts[((uint32_t)(keys[nodes[i]] - least) >> shift) % DIGITS]++] = nodes[i];
        SWAP(nodes, sorted);
    }
    return nodes;
}

static void rank_by_deadline(struct scheduler *scheduler, struct arena *arena)
{
    const struct sched_graph *graph = scheduler->graph;
    int32_t *deadline = arena_new_uninit(arena, int32_t, graph->count);
    int32_t time = 0;
    for (uint32_t position = graph->count; position-- > 0;) {
        uint32_t index = graph->order[position];
        const struct sched_node *node = &graph->nodes[index];
        time -= node->cost;
        int32_t latest = node->results[MIR_VECTOR] || node->results[MIR_SCALAR]
                             ? MIN(time, -(int32_t)node->latency)
                             : time;
        for (uint32_t i = node->first_successor; i < node[1].first_successor; i++) {
            uint32_t edge = graph->successors[i], successor = edge & ~SCHED_EDGE_ORDER;
            scheduler->latencies[i] = (uint16_t)edge_latency(node, edge, &graph->nodes[successor]);
            latest = MIN(latest, deadline[successor] - scheduler->latencies[i]);
        }
        deadline[index] = latest;
    }
    uint32_t *nodes = arena_new_uninit(arena, uint32_t, graph->count);
    memcpy(nodes, graph->order, graph->count * sizeof *nodes);
    scheduler->by_rank = sort_by_key(nodes, deadline, graph->count, arena);
    for (uint32_t rank = 0; rank < graph->count; rank++)
        scheduler->states[scheduler->by_rank[rank]].rank = rank;
}

static uint64_t *set_for(const struct scheduler *scheduler, uint32_t node)
{
    return scheduler->matrix_runs_apart && is_matrix(&scheduler->graph->nodes[node])
               ? scheduler->available_matrix
               : scheduler->available;
}

static void release(struct scheduler *scheduler, uint32_t node)
{
    const struct state *state = &scheduler->states[node];
    if (state->ready_at <= scheduler->now) {
        bitset_add(set_for(scheduler, node), state->rank);
        return;
    }
    uint64_t *heap = scheduler->stalled, entry = (uint64_t)state->ready_at << 32 | node;
    uint32_t hole = scheduler->stalled_count++;
    for (; hole && heap[(hole - 1) / 2] > entry; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static void wake_stalled(struct scheduler *scheduler)
{
    uint64_t *heap = scheduler->stalled;
    while (scheduler->stalled_count && heap[0] >> 32 <= scheduler->now) {
        const struct state *state = &scheduler->states[(uint32_t)heap[0]];
        if (state->missing != TAKEN)
            bitset_add(set_for(scheduler, (uint32_t)heap[0]), state->rank);
        uint32_t count = --scheduler->stalled_count, hole = 0;
        for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
            child += child + 1 < count && heap[child + 1] < heap[child];
            if (heap[child] >= heap[count])
                break;
            heap[hole] = heap[child];
        }
        heap[hole] = heap[count];
    }
}

static bool fits(struct scheduler *scheduler, uint32_t node, bool may_grow_far)
{
    struct state *state = &scheduler->states[node];
    uint32_t distance = state->position - scheduler->next;
    if (!distance || !scheduler->graph->profile)
        return true;
    if (distance > FARTHEST_MOVE ||
        sched_growth(&scheduler->tracker, node, MIR_SCALAR) > scheduler->spare_scalars)
        return false;
    int32_t growth = sched_growth(&scheduler->tracker, node, MIR_VECTOR);
    if (growth <= 0)
        return true;
    if (scheduler->next < state->retry_at || (distance > NEAR_MOVE && !may_grow_far))
        return false;
    int32_t room = (int32_t)scheduler->limit.dwords[MIR_VECTOR] - growth -
                   (distance > NEAR_MOVE ? SPARE_FOR_NEAR_MOVES : 0);
    if ((int32_t)scheduler->tracker.now.dwords[MIR_VECTOR] <= room &&
        !sched_profile_exceeds(&scheduler->profile, scheduler->next, state->position, room))
        return true;
    scheduler->lacked_registers = true;
    state->retry_at = scheduler->next + (distance > NEAR_MOVE ? RETRY_DELAY : 1);
    return false;
}

/* The most urgent node that can issue now, or IR_NONE. Registers that one lacks are not given to
 * a less urgent one. */
static uint32_t pick_from(struct scheduler *scheduler, const uint64_t *available, int most)
{
    uint32_t end = MIN(scheduler->graph->count, scheduler->first_rank + 2 * FARTHEST_MOVE);
    bool may_grow_far = true;
    size_t rank = scheduler->first_rank;
    for (int tried = 0; tried < most; tried++, rank++) {
        rank = bitset_next(available, end, rank);
        if (rank >= end)
            break;
        uint32_t node = scheduler->by_rank[rank];
        if (fits(scheduler, node, may_grow_far))
            return node;
        may_grow_far = false;
    }
    return IR_NONE;
}

/* Other instructions issue while a matrix op runs, so its unit is fed first. */
static uint32_t pick(struct scheduler *scheduler)
{
    uint32_t node = IR_NONE;
    if (scheduler->matrix_runs_apart && scheduler->now >= scheduler->matrix_free_at)
        node = pick_from(scheduler, scheduler->available_matrix, 2);
    return node != IR_NONE ? node : pick_from(scheduler, scheduler->available, MOST_CANDIDATES);
}

/* A node for the open group, else one that no group wants; else IR_NONE. */
static uint32_t pick_for(struct scheduler *scheduler, const struct sched_group *group)
{
    const struct sched_node *nodes = scheduler->graph->nodes;
    uint32_t end = MIN(scheduler->graph->count, scheduler->first_rank + 2 * FARTHEST_MOVE);
    uint32_t neutral = IR_NONE;
    size_t rank = scheduler->first_rank;
    for (int tried = 0; tried < 8 * MOST_CANDIDATES; tried++, rank++) {
        rank = MIN(bitset_next(scheduler->available, end, rank),
                   bitset_next(scheduler->available_matrix, end, rank));
        if (rank >= end)
            break;
        uint32_t node = scheduler->by_rank[rank];
        bool is_wanted = nodes[node].classes & group->classes;
        bool is_neutral = neutral == IR_NONE && !(nodes[node].classes & scheduler->grouped_classes);
        if ((!is_wanted && !is_neutral) || !fits(scheduler, node, true))
            continue;
        if (is_wanted) {
            scheduler->in_group++;
            return node;
        }
        neutral = node;
    }
    return neutral;
}

static uint32_t soonest_for(const struct scheduler *scheduler, const struct sched_group *group)
{
    uint64_t soonest = UINT64_MAX;
    for (uint32_t i = 0; i < scheduler->stalled_count; i++)
        if (scheduler->graph->nodes[(uint32_t)scheduler->stalled[i]].classes & group->classes)
            soonest = MIN(soonest, scheduler->stalled[i]);
    return (uint32_t)(soonest >> 32);
}

/* Fills the groups in turn. One that dependences or registers keep from filling is left short. */
static uint32_t pick_by_groups(struct scheduler *scheduler)
{
    while (scheduler->group < scheduler->graph->groups.count) {
        const struct sched_group *group = &scheduler->graph->groups.data[scheduler->group];
        uint32_t missing = scheduler->states[group->node].missing;
        if (missing && missing != TAKEN)
            break; /* it lies past a barrier */
        if (scheduler->in_group < group->size) {
            wake_stalled(scheduler);
            uint32_t node = pick_for(scheduler, group), soonest = soonest_for(scheduler, group);
            if (node != IR_NONE)
                return node;
            if (soonest != IR_NONE) {
                scheduler->now = soonest;
                continue;
            }
        }
        scheduler->group++;
        scheduler->in_group = 0;
    }
    return IR_NONE;
}

static uint32_t pick_or_wait(struct scheduler *scheduler)
{
    uint32_t fallback = scheduler->graph->order[scheduler->next];
    uint32_t fallback_at = scheduler->states[fallback].ready_at;
    if (is_matrix(&scheduler->graph->nodes[fallback]))
        fallback_at = MAX(fallback_at, scheduler->matrix_free_at);
    for (;;) {
        wake_stalled(scheduler);
        uint32_t node = pick(scheduler);
        if (node != IR_NONE)
            return node;
        if (fallback_at <= scheduler->now)
            return fallback;
        uint32_t event =
            scheduler->stalled_count ? (uint32_t)(scheduler->stalled[0] >> 32) : fallback_at;
        if (scheduler->matrix_free_at > scheduler->now)
            event = MIN(event, scheduler->matrix_free_at);
        scheduler->now = MIN(event, fallback_at);
    }
}

static void account_for_move(struct scheduler *scheduler, uint32_t node)
{
    struct state *state = &scheduler->states[node];
    int32_t growth = sched_growth(&scheduler->tracker, node, MIR_VECTOR);
    if (growth)
        sched_profile_add(&scheduler->profile, scheduler->next, state->position, growth);
    state->moved_scalars = MAX(0, sched_growth(&scheduler->tracker, node, MIR_SCALAR));
    scheduler->spare_scalars -= state->moved_scalars;
}

static void issue(struct scheduler *scheduler, uint32_t index)
{
    const struct sched_graph *graph = scheduler->graph;
    const struct sched_node *node = &graph->nodes[index];
    struct state *states = scheduler->states;
    if (graph->profile) {
        if (states[index].position != scheduler->next)
            account_for_move(scheduler, index);
        sched_take(&scheduler->tracker, index, NULL);
    }
    states[index].missing = TAKEN;
    bitset_remove(set_for(scheduler, index), states[index].rank);

    uint32_t start = scheduler->now;
    uint32_t cost = node->cost;
    if (is_matrix(node) && scheduler->matrix_runs_apart) {
        scheduler->matrix_free_at = start + cost;
        scheduler->matrix_busy += cost;
        cost = 1;
    }
    scheduler->now += cost;
    scheduler->issued += cost;
    for (uint32_t i = node->first_successor; i < node[1].first_successor; i++) {
        uint32_t successor = graph->successors[i] & ~SCHED_EDGE_ORDER;
        states[successor].ready_at =
            MAX(states[successor].ready_at, start + scheduler->latencies[i]);
        if (!--states[successor].missing)
            release(scheduler, successor);
    }
    uint32_t next = scheduler->next, rank = scheduler->first_rank;
    for (; next < graph->count && states[graph->order[next]].missing == TAKEN; next++)
        scheduler->spare_scalars += states[graph->order[next]].moved_scalars;
    while (rank < graph->count && states[scheduler->by_rank[rank]].missing == TAKEN)
        rank++;
    scheduler->next = next;
    scheduler->first_rank = rank;
}

struct sched_time sched_hide_latency(const struct sched_graph *graph,
                                     const struct isa_target *target, struct sched_pressure limit,
                                     uint32_t *order, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    uint32_t count = graph->count;

    struct scheduler scheduler = {
        .graph = graph,
        .limit = limit,
        .states = arena_new(scratch, struct state, count),
        .latencies = arena_new_uninit(scratch, uint16_t, graph->nodes[count].first_successor),
        .available = bitset_new(scratch, count),
        .available_matrix = bitset_new(scratch, count),
        .matrix_runs_apart = graph->classes & SCHED_MATRIX && isa_has(target, FEATURE_AGPRS),
        .stalled = arena_new_uninit(scratch, uint64_t, count),
        .spare_scalars =
            MAX(0, (int32_t)(limit.dwords[MIR_SCALAR] - graph->peak.dwords[MIR_SCALAR])),
    };
    if (graph->profile) {
        scheduler.tracker = sched_start_tracker(graph, scratch);
        scheduler.profile = sched_new_profile(graph->profile, count, scratch);
    }
    for (uint32_t i = 0; i < graph->groups.count; i++)
        scheduler.grouped_classes |= graph->groups.data[i].classes;
    rank_by_deadline(&scheduler, scratch);
    for (uint32_t position = 0; position < count; position++) {
        uint32_t node = graph->order[position];
        scheduler.states[node].position = position;
        scheduler.states[node].missing =
            graph->nodes[node + 1].first_predecessor - graph->nodes[node].first_predecessor;
        if (!scheduler.states[node].missing)
            release(&scheduler, node);
    }

    for (uint32_t i = 0; i < count; i++) {
        order[i] = pick_by_groups(&scheduler);
        if (order[i] == IR_NONE)
            order[i] = pick_or_wait(&scheduler);
        issue(&scheduler, order[i]);
    }
    arena_rewind(scratch, mark);
    uint32_t busy = MAX(scheduler.issued, scheduler.matrix_busy);
    return (struct sched_time){busy, MAX(scheduler.now, busy) - busy, scheduler.lacked_registers};
}
