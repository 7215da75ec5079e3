/* An order for low pressure, built from the end: always the node that makes the fewest dwords live,
 * and of those the one that last became so cheap. That keeps the users of a value together. */
#include "sched/orders.h"

enum {
    BUCKETS = 64,
    FREE = 1, /* the bucket for no growth; below it is any gain */
};

#define TAKEN UINT32_MAX

static const int32_t weights[MIR_BANK_COUNT] = {[MIR_SCALAR] = 1, [MIR_VECTOR] = 2};

struct candidate {
    uint32_t missing; /* successors still to come, or TAKEN */
    int32_t growth;
    uint32_t bucket, above, below; /* links are node numbers plus 1 */
};

struct ordering {
    const struct sched_graph *graph;
    struct candidate *nodes;
    uint32_t *first_user, *users; /* of each value */
    bool *is_live;
    uint32_t tops[BUCKETS];
    uint64_t filled;
    struct sched_pressure now;
};

static inline void push(struct ordering *ordering, uint32_t index)
{
    struct candidate *node = &ordering->nodes[index];
    node->bucket = (uint32_t)MIN(MAX(node->growth + FREE, 0), BUCKETS - 1);
    node->above = 0;
    node->below = ordering->tops[node->bucket];
    if (node->below)
        ordering->nodes[node->below - 1].above = index + 1;
    ordering->tops[node->bucket] = index + 1;
    ordering->filled |= UINT64_C(1) << node->bucket;
}

static inline void unlink_node(struct ordering *ordering, uint32_t index)
{
    const struct candidate *node = &ordering->nodes[index];
    if (node->below)
        ordering->nodes[node->below - 1].above = node->above;
    if (node->above)
        ordering->nodes[node->above - 1].below = node->below;
    else if (!(ordering->tops[node->bucket] = node->below))
        ordering->filled &= ~(UINT64_C(1) << node->bucket);
}

static void make_live(struct ordering *ordering, uint32_t value)
{
    enum mir_bank bank = ordering->graph->values[value].bank;
    ordering->is_live[value] = true;
    ordering->now.dwords[bank]++;
    for (uint32_t i = ordering->first_user[value]; i < ordering->first_user[value + 1]; i++) {
        uint32_t user = ordering->users[i];
        ordering->nodes[user].growth -= weights[bank];
        if (!ordering->nodes[user].missing) {
            unlink_node(ordering, user);
            push(ordering, user);
        }
    }
}

static void take(struct ordering *ordering, uint32_t index)
{
    const struct sched_graph *graph = ordering->graph;
    const struct sched_node *node = &graph->nodes[index];
    unlink_node(ordering, index);
    ordering->nodes[index].missing = TAKEN;
    for (enum mir_bank bank = 0; bank < MIR_BANK_COUNT; bank++)
        ordering->now.dwords[bank] -= node->results[bank];
    for (uint32_t i = node->first_predecessor; i < node[1].first_predecessor; i++) {
        uint32_t predecessor = graph->predecessors[i] & ~SCHED_EDGE_ORDER;
        if (!--ordering->nodes[predecessor].missing)
            push(ordering, predecessor);
    }
    for (uint32_t i = node->first_use; i < node[1].first_use; i++)
        if (!ordering->is_live[graph->uses[i]])
            make_live(ordering, graph->uses[i]);
}

static void start_at_end(struct ordering *ordering, struct arena *scratch)
{
    const struct sched_graph *graph = ordering->graph;
    uint32_t total = 0;
    for (uint32_t i = 0; i < graph->value_count; i++) {
        const struct sched_value *value = &graph->values[i];
        ordering->is_live[i] = value->leaves;
        ordering->first_user[i] = total += value->leaves ? 0 : value->users;
        ordering->now.dwords[value->bank] -= value->users && !value->leaves;
    }
    ordering->first_user[graph->value_count] = total;
    ordering->users = arena_new_uninit(scratch, uint32_t, total);
    for (uint32_t index = graph->count; index-- > 0;) {
        const struct sched_node *node = &graph->nodes[index];
        int32_t growth = 0;
        for (enum mir_bank bank = 0; bank < MIR_BANK_COUNT; bank++) {
            ordering->now.dwords[bank] += node->results[bank];
            growth -= weights[bank] * node->results[bank];
        }
        for (uint32_t i = node->first_use; i < node[1].first_use; i++) {
            uint32_t value = graph->uses[i];
            if (!ordering->is_live[value]) {
                ordering->users[--ordering->first_user[value]] = index;
                growth += weights[graph->values[value].bank];
            }
        }
        ordering->nodes[index] = (struct candidate){
            .missing = node[1].first_successor - node->first_successor, .growth = growth};
    }
    for (uint32_t index = 0; index < graph->count; index++)
        if (!ordering->nodes[index].missing)
            push(ordering, index);
}

void sched_order_backward(const struct sched_graph *graph, struct sched_order *result,
                          struct arena *scratch)
{
    struct ordering ordering = {
        .graph = graph,
        .nodes = arena_new_uninit(scratch, struct candidate, graph->count),
        .first_user = arena_new_uninit(scratch, uint32_t, graph->value_count + 1),
        .is_live = arena_new_uninit(scratch, bool, graph->value_count),
        .now = graph->on_entry,
    };
    start_at_end(&ordering, scratch);
    for (uint32_t position = graph->count; position-- > 0;) {
        uint32_t node = ordering.tops[trailing_zeros(ordering.filled)] - 1;
        sched_record(result, position, node, ordering.now);
        take(&ordering, node);
    }
}
