/* An order for low pressure: nothing is computed until a root or a matrix op needs it, except that
 * whatever frees as many registers as it takes is computed at once. */
#include "sched/orders.h"

#define TAKEN UINT32_MAX

struct demand {
    uint32_t node, next_edge;
};

struct ordering {
    const struct sched_graph *graph;
    struct sched_tracker tracker;
    struct sched_order *result;
    uint32_t *missing; /* for each node: its predecessors that are still to come, or TAKEN */
    uint32_t count;
    uint32_t *to_check;
    struct demand *demands;
};

static bool is_free(const struct ordering *ordering, uint32_t node)
{
    return !ordering->missing[node] && sched_growth(&ordering->tracker, node, MIR_VECTOR) <= 0 &&
           sched_growth(&ordering->tracker, node, MIR_SCALAR) <= 0;
}

static void take_and_cascade(struct ordering *ordering, uint32_t index)
{
    const struct sched_graph *graph = ordering->graph;
    uint32_t *top = ordering->to_check;
    for (;;) {
        ordering->missing[index] = TAKEN;
        sched_take(&ordering->tracker, index, &top);
        sched_record(ordering->result, ordering->count++, index, ordering->tracker.now);
        for (uint32_t i = graph->nodes[index + 1].first_successor;
             i-- > graph->nodes[index].first_successor;) {
            uint32_t successor = graph->successors[i] & ~SCHED_EDGE_ORDER;
            if (!--ordering->missing[successor])
                *top++ = successor;
        }
        do {
            if (top == ordering->to_check)
                return;
            index = *--top;
        } while (!is_free(ordering, index));
    }
}

/* Each node's predecessors must be listed in the order in which to make them. */
static void take_with_ancestors(struct ordering *ordering, uint32_t root)
{
    const struct sched_graph *graph = ordering->graph;
    struct demand *top = ordering->demands;
    *top++ = (struct demand){root, graph->nodes[root].first_predecessor};
    while (top > ordering->demands) {
        struct demand *demand = top - 1;
        if (ordering->missing[demand->node] == TAKEN) {
            top--;
        } else if (!ordering->missing[demand->node]) {
            take_and_cascade(ordering, demand->node);
        } else {
            uint32_t needed = graph->predecessors[demand->next_edge++] & ~SCHED_EDGE_ORDER;
            *top++ = (struct demand){needed, graph->nodes[needed].first_predecessor};
        }
    }
}

/* The deepest operand is made first, so that the others are not kept waiting in registers. */
static void sort_predecessors(const struct sched_graph *graph, struct arena *scratch)
{
    enum { MOST_SORTED = 40 };
    uint32_t *depth = arena_new_uninit(scratch, uint32_t, graph->count);
    for (uint32_t node = 0; node < graph->count; node++) {
        uint32_t *edges = graph->predecessors + graph->nodes[node].first_predecessor;
        uint32_t count =
            graph->nodes[node + 1].first_predecessor - graph->nodes[node].first_predecessor;
        depth[node] = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t edge = edges[i], own = depth[edge & ~SCHED_EDGE_ORDER], k = i;
            depth[node] = MAX(depth[node], own + 1);
            for (; count <= MOST_SORTED && k && depth[edges[k - 1] & ~SCHED_EDGE_ORDER] < own; k--)
                edges[k] = edges[k - 1];
            edges[k] = edge;
        }
    }
}

void sched_order_forward(const struct sched_graph *graph, struct sched_order *result,
                         struct arena *scratch)
{
    sort_predecessors(graph, scratch);
    struct ordering ordering = {
        .graph = graph,
        .tracker = sched_start_tracker(graph, scratch),
        .result = result,
        .missing = arena_new_uninit(scratch, uint32_t, graph->count),
        .to_check = arena_new_uninit(scratch, uint32_t, graph->count + graph->value_count),
        .demands = arena_new_uninit(scratch, struct demand, graph->count + 1),
    };
    for (uint32_t i = 0; i < graph->count; i++)
        ordering.missing[i] =
            graph->nodes[i + 1].first_predecessor - graph->nodes[i].first_predecessor;
    for (uint32_t i = 0; i < graph->count; i++) {
        const struct sched_node *node = &graph->nodes[i];
        if (ordering.missing[i] != TAKEN &&
            (node->is_root || node->classes & SCHED_MATRIX || is_free(&ordering, i) ||
             node->first_successor == node[1].first_successor))
            take_with_ancestors(&ordering, i);
    }
}
