/* A switch becomes a search tree. Its depth bounds how many masks a divergent one keeps. */
#include "opt/cfg.h"

#include <stdlib.h>

enum { LONGEST_CHAIN = 6 };

/* Cases `low` to `high`. One that is wider than 64 bits has only its constant. */
struct range {
    uint64_t low, high;
    ir_value constant;
    uint32_t target;
};

struct search {
    struct ir_func *func;
    vec_u32 *origins;
    struct arena *scratch;
    ir_value value;
    ir_type type;
    uint32_t origin, otherwise;
    bool sorted, always_matches;
};

static int compare_ranges(const void *a, const void *b)
{
    uint64_t left = ((const struct range *)a)->low, right = ((const struct range *)b)->low;
    return (left > right) - (left < right);
}

static uint32_t new_block(struct search *search)
{
    vec_push(search->scratch, search->origins, search->origin);
    return ir_new_block(search->func);
}

static ir_value compare(struct search *search, uint32_t block, enum ir_predicate predicate,
                        ir_value left, ir_value right)
{
    return ir_emit(search->func, block, IR_ICMP, IR_I1, ir_compare_aux(predicate, search->type),
                   (ir_value[]){left, right}, 2);
}

static ir_value test(struct search *search, uint32_t block, const struct range *range)
{
    struct ir_func *func = search->func;
    if (range->low == range->high)
        return compare(search, block, IR_EQ, search->value, range->constant);
    ir_value offset = ir_emit(func, block, IR_SUB, search->type, 0,
                              (ir_value[]){search->value, range->constant}, 2);
    return compare(search, block, IR_ULE, offset,
                   ir_constant(func, search->type, range->high - range->low));
}

static void emit_chain(struct search *search, uint32_t block, const struct range *ranges,
                       uint32_t count)
{
    uint32_t last = search->always_matches && count ? ranges[--count].target : search->otherwise;
    if (!count)
        ir_emit_jump(search->func, block, last);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? new_block(search) : last;
        ir_emit_branch(search->func, block, test(search, block, &ranges[i]), ranges[i].target,
                       next);
        block = next;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): each level halves the count. */
static void emit_tree(struct search *search, uint32_t block, const struct range *ranges,
                      uint32_t count)
{
    if (count <= LONGEST_CHAIN || !search->sorted) {
        emit_chain(search, block, ranges, count);
        return;
    }
    uint32_t half = count / 2, below = new_block(search), above = new_block(search);
    ir_value is_below = compare(search, block, IR_ULT, search->value, ranges[half].constant);
    ir_emit_branch(search->func, block, is_below, below, above);
    emit_tree(search, below, ranges, half);
    emit_tree(search, above, ranges + half, count - half);
}

static uint32_t join_neighbours(struct range *ranges, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept && ranges[kept - 1].target == ranges[i].target &&
            ranges[kept - 1].high + 1 == ranges[i].low)
            ranges[kept - 1].high++;
        else
            ranges[kept++] = ranges[i];
    }
    return kept;
}

void opt_lower_switch(struct ir_func *func, uint32_t block, vec_u32 *origins, struct arena *scratch)
{
    struct ir_block *source = ir_block(func, block);
    struct ir_inst *inst = ir_inst(func, vec_pop(&source->insts));
    const ir_value *operands = ir_operands(inst);
    ir_type type = ir_inst(func, operands[0])->type;
    struct search search = {
        .func = func,
        .origins = origins,
        .scratch = scratch,
        .value = operands[0],
        .type = type,
        .origin = origins->data[block],
        .otherwise = source->successors.data[0],
        .sorted = ir_type_info(func->module, type)->bits <= 64,
    };
    search.always_matches = search.otherwise != block && opt_is_dead_end(func, search.otherwise);

    struct range *ranges = arena_new_uninit(scratch, struct range, inst->operand_count);
    uint32_t count = 0;
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        uint64_t bits = search.sorted ? ir_inst(func, operands[i])->bits : 0;
        if (source->successors.data[i] != search.otherwise)
            ranges[count++] = (struct range){bits, bits, operands[i], source->successors.data[i]};
    }
    *inst = (struct ir_inst){.op = IR_NOP, .block = IR_NONE};
    source->successors.count = 0;
    if (search.sorted) {
        qsort(ranges, count, sizeof *ranges, compare_ranges);
        count = join_neighbours(ranges, count);
    }
    emit_tree(&search, block, ranges, count);
}
