/* The dependences of one block, and the two orders that are made from them. */
#ifndef WAVEC_SCHED_GRAPH_H
#define WAVEC_SCHED_GRAPH_H

#include "mir/liveness.h"

/* The bits of the masks of sched.barrier and sched.group.barrier. */
enum sched_class {
    SCHED_ALU = 1 << 0,
    SCHED_VALU = 1 << 1,
    SCHED_SALU = 1 << 2,
    SCHED_MATRIX = 1 << 3,
    SCHED_VMEM = 1 << 4,
    SCHED_VMEM_READ = 1 << 5,
    SCHED_VMEM_WRITE = 1 << 6,
    SCHED_DS = 1 << 7,
    SCHED_DS_READ = 1 << 8,
    SCHED_DS_WRITE = 1 << 9,
    SCHED_TRANS = 1 << 10,
};

#define SCHED_EDGE_ORDER (1U << 31) /* on an edge that carries no value */

/* An instruction with all that are glued to it. Its lists end where the next node's start. */
struct sched_node {
    uint32_t first_inst, first_predecessor, first_successor, first_use;
    uint16_t results[MIR_BANK_COUNT]; /* the dwords that it defines and that are used */
    uint16_t latency, cost;           /* in issue slots */
    uint16_t classes;
    uint16_t awaits; /* the classes of accesses that must be over before it */
    bool is_root;    /* it has an effect, or a later block needs its result */
};

/* A dword that the block uses or defines. */
struct sched_value {
    uint32_t users;     /* how many nodes; one more if a later block needs it */
    uint32_t users_xor; /* of their numbers, so that the last one is known */
    uint8_t bank;
    bool leaves;
};

struct sched_pressure {
    uint32_t dwords[MIR_BANK_COUNT];
};

/* A sched.group.barrier: `size` nodes of these classes are to come next. */
struct sched_group {
    uint32_t node, classes, size;
};

struct sched_graph {
    struct mir_block *block;
    struct sched_node *nodes; /* and one more, which ends the lists */
    uint32_t count;
    uint32_t *predecessors, *successors; /* node numbers, perhaps with SCHED_EDGE_ORDER */
    uint32_t *uses;                      /* into `values` */
    struct sched_value *values;
    uint32_t value_count;
    struct sched_pressure on_entry, peak;
    struct sched_pressure defined; /* by all nodes together */
    uint32_t classes;
    bool has_stalls;   /* some result is not ready for the next instruction */
    uint32_t *profile; /* the vector pressure after each position, if it can matter */
    uint32_t *order;
    VEC(struct sched_group) groups;
};

/* What building needs for each value of the function. It starts zeroed, but for `replaces`. */
struct sched_place {
    uint32_t block;               /* plus 1; the rest holds only for that block */
    uint32_t value;               /* in the graph */
    uint32_t definer;             /* a node, or IR_NONE */
    uint32_t last_user, last_use; /* the use is an index into the graph's, plus 1 */
    uint32_t replaces;            /* in any block: the loop's phi that this value is the next of */
};

/* Leaves `order` as the block has it. Phis, MIR_ENTRY and the block's ending are no nodes. */
void sched_build_graph(struct sched_graph *graph, const struct mir_func *func, uint32_t block,
                       const struct mir_liveness *liveness, struct sched_place *places,
                       struct arena *arena);

/* Follows what is live as nodes are taken in some order. */
struct sched_tracker {
    const struct sched_graph *graph;
    struct sched_value *values;
    uint16_t (*frees)[MIR_BANK_COUNT]; /* for each node: the dwords that only it still needs */
    struct sched_pressure now;
};

struct sched_tracker sched_start_tracker(const struct sched_graph *graph, struct arena *arena);

static inline int sched_growth(const struct sched_tracker *tracker, uint32_t node,
                               enum mir_bank bank)
{
    return tracker->graph->nodes[node].results[bank] - tracker->frees[node][bank];
}

/* Adds to `freeing`, if given, each node that becomes a value's last user. */
static inline void sched_take(struct sched_tracker *tracker, uint32_t index, uint32_t **freeing)
{
    const struct sched_node *node = &tracker->graph->nodes[index];
    for (enum mir_bank bank = 0; bank < MIR_BANK_COUNT; bank++)
        tracker->now.dwords[bank] += (uint32_t)sched_growth(tracker, index, bank);
    for (uint32_t i = node->first_use; i < node[1].first_use; i++) {
        struct sched_value *value = &tracker->values[tracker->graph->uses[i]];
        value->users_xor ^= index;
        if (--value->users == 1 && !value->leaves) {
            tracker->frees[value->users_xor][value->bank]++;
            if (freeing)
                *(*freeing)++ = value->users_xor;
        }
    }
}

/* Sets `peak` and `profile`. Changes the order if it finds a lower peak, unless the present one is
 * within `enough`. */
void sched_lower_pressure(struct sched_graph *graph, struct sched_pressure enough,
                          struct arena *scratch);
/* In issue slots. */
struct sched_time {
    uint32_t busy, stalled;
    bool lacked_registers;
};

/* Fills `order` by moving nodes up from where the graph's order has them, as far as `limit` allows.
 */
struct sched_time sched_hide_latency(const struct sched_graph *graph,
                                     const struct isa_target *target, struct sched_pressure limit,
                                     uint32_t *order, struct arena *scratch);

#endif
