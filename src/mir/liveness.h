/* Which values are live where. Each bank follows its own graph: scalar values the linear one, and
 * vector values the logical one, so a block that is not logical has no vector sets. */
#ifndef WAVEC_MIR_LIVENESS_H
#define WAVEC_MIR_LIVENESS_H

#include "mir/mir.h"

enum mir_bank { MIR_SCALAR, MIR_VECTOR, MIR_BANK_COUNT };

/* In ascending order. Equal sets often share their storage. */
struct mir_value_set {
    uint32_t *values;
    uint32_t count;
};

/* A phi is not in its block's `in`; its uses are in the `out` of the predecessors. */
struct mir_live_block {
    struct mir_value_set in[MIR_BANK_COUNT], out[MIR_BANK_COUNT];
};

struct mir_liveness {
    struct mir_live_block *blocks;
    uint32_t *def_block; /* by value */
};

static inline enum mir_bank mir_bank_of(struct mir_operand value)
{
    return value.kind == MIR_VGPR ? MIR_VECTOR : MIR_SCALAR;
}

static inline const struct mir_edges *mir_edges_of(const struct mir_block *block,
                                                   enum mir_bank bank)
{
    return bank == MIR_VECTOR ? &block->logical : &block->linear;
}

/* How many members are below the number. */
static inline uint32_t mir_set_rank(struct mir_value_set set, uint32_t number)
{
    uint32_t low = 0, high = set.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (set.values[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline bool mir_set_has(struct mir_value_set set, uint32_t number)
{
    uint32_t rank = mir_set_rank(set, number);
    return rank < set.count && set.values[rank] == number;
}

/* A quick test, which may miss sets that are equal. */
static inline bool mir_same_set(struct mir_value_set a, struct mir_value_set b)
{
    return a.count == b.count && (!a.count || a.values == b.values);
}

/* Takes time and memory in proportion to the function and the sets. Reordering inside blocks
 * leaves the result valid. */
struct mir_liveness mir_find_liveness(const struct mir_func *func, struct arena *arena);
/* The same, but gives up once the sets at the blocks' starts have over `most` members in all. */
bool mir_find_small_liveness(const struct mir_func *func, uint64_t most, struct arena *arena,
                             struct mir_liveness *liveness);

#endif
