/* Picks a block's order for the least pressure. */
#include "sched/orders.h"

struct sched_tracker sched_start_tracker(const struct sched_graph *graph, struct arena *arena)
{
    struct sched_tracker tracker = {
        .graph = graph,
        .values = arena_new_uninit(arena, struct sched_value, graph->value_count),
        .frees = arena_take_zeroed(arena, graph->count * sizeof *tracker.frees),
        .now = graph->on_entry,
    };
    for (uint32_t i = 0; i < graph->value_count; i++) {
        struct sched_value value = tracker.values[i] = graph->values[i];
        if (value.users == 1 && !value.leaves)
            tracker.frees[value.users_xor][value.bank]++;
    }
    return tracker;
}

static void keep_order(const struct sched_graph *graph, struct sched_order *result,
                       struct arena *scratch)
{
    struct sched_tracker tracker = sched_start_tracker(graph, scratch);
    for (uint32_t node = 0; node < graph->count; node++) {
        sched_take(&tracker, node, NULL);
        sched_record(result, node, node, tracker.now);
    }
}

static uint32_t excess(struct sched_pressure peak, struct sched_pressure enough)
{
    uint32_t vector =
        MAX(peak.dwords[MIR_VECTOR], enough.dwords[MIR_VECTOR]) - enough.dwords[MIR_VECTOR];
    uint32_t scalar =
        MAX(peak.dwords[MIR_SCALAR], enough.dwords[MIR_SCALAR]) - enough.dwords[MIR_SCALAR];
    return 2 * vector + scalar;
}

enum method { AS_WRITTEN, BACKWARD, FORWARD, METHOD_COUNT };

static void try_method(struct sched_graph *graph, enum method method, struct sched_pressure enough,
                       struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct sched_order order = {graph->order, graph->profile, graph->on_entry};
    if (method == AS_WRITTEN) {
        keep_order(graph, &order, scratch);
        graph->peak = order.peak;
    } else {
        order.nodes = arena_new_uninit(scratch, uint32_t, graph->count);
        order.profile = arena_new_uninit(scratch, uint32_t, graph->count);
        if (method == BACKWARD)
            sched_order_backward(graph, &order, scratch);
        else
            sched_order_forward(graph, &order, scratch);
    }
    if (excess(order.peak, enough) < excess(graph->peak, enough)) {
        graph->peak = order.peak;
        memcpy(graph->profile, order.profile, graph->count * sizeof *graph->profile);
        memcpy(graph->order, order.nodes, graph->count * sizeof *graph->order);
    }
    arena_rewind(scratch, mark);
}

void sched_lower_pressure(struct sched_graph *graph, struct sched_pressure enough,
                          struct arena *scratch)
{
    for (enum mir_bank bank = 0; bank < MIR_BANK_COUNT; bank++)
        graph->peak.dwords[bank] = graph->on_entry.dwords[bank] + graph->defined.dwords[bank];
    if (!excess(graph->peak, enough))
        return; /* no order can matter */
    /* What is live on entry no order can change. */
    for (enum mir_bank bank = 0; bank < MIR_BANK_COUNT; bank++)
        enough.dwords[bank] = MAX(enough.dwords[bank], graph->on_entry.dwords[bank]);

    graph->profile = arena_new_uninit(scratch, uint32_t, graph->count);
    try_method(graph, AS_WRITTEN, enough, scratch);
    for (enum method method = BACKWARD; method < METHOD_COUNT && excess(graph->peak, enough);
         method++)
        try_method(graph, method, enough, scratch);
}
