/* Visits callees before their callers, so that what is inlined has been simplified already. */
#include "opt/module.h"

#include "ir/verify.h"
#include "opt/cfg.h"
#include "opt/dead.h"
#include "opt/edit.h"

enum {
    SMALL_CALLEE = 400,      /* instructions; a larger one is inlined only if it is used once */
    LARGEST_CALLER = 100000, /* beyond which only such callees are */
    MOST_ROUNDS = 8,
    DEEPEST_COPYING = 8, /* see `defers` */
};

enum sign {
    HAS_CALLS = 1 << 0,
    HAS_ALLOCAS = 1 << 1,
    HAS_FLAT_ACCESSES = 1 << 2,
    READS_CONSTANTS = 1 << 3,
    IS_UNOPTIMIZED = 1 << 4,
    HAS_SCALAR_ALLOCAS = 1 << 5,
};

enum progress { WAITING, OPEN, DONE, INLINABLE, NOT_INLINABLE };

struct summary {
    uint8_t signs, progress;
    bool is_recursive, is_normalized, is_idle_twin;
    /* Each level of a chain of calls copies all below it. So a function that will vanish into its
     * one caller leaves the callees that are deep already for that caller to inline. */
    bool defers;
    uint8_t depth; /* of inlining */
    uint32_t uses;
    vec_u32 callees;
};

struct optimizer {
    struct ir_module *module;
    struct opt_choices choices;
    struct arena *scratch;
    struct summary *summaries; /* for each global */
    bool changed;
};

/* IR_NONE unless the call is a direct one, of a function with a body. */
static uint32_t callee_of(const struct ir_func *func, const struct ir_inst *call)
{
    const struct ir_inst *target = ir_inst(func, ir_operands(call)[call->operand_count - 1]);
    if (target->op != IR_GLOBAL)
        return IR_NONE;
    const struct ir_global *global = &func->module->globals.data[target->aux];
    return global->kind == IR_FUNCTION && global->defined ? target->aux : IR_NONE;
}

static unsigned signs_of_access(const struct ir_func *func, const struct ir_inst *access)
{
    const struct ir_inst *pointer = ir_inst(func, access->few[0]);
    if (pointer->op == IR_GLOBAL && opt_has_known_bytes(&func->module->globals.data[pointer->aux]))
        return READS_CONSTANTS;
    if (pointer->type != IR_POINTER + IR_SPACE_FLAT)
        return 0;
    /* LLVM's passes leave no access through a kernel's flat argument. */
    bool is_raw = func->signature.convention == IR_CONVENTION_KERNEL &&
                  ir_inst(func, opt_base_of(func, access->few[0]))->op == IR_ARGUMENT;
    return HAS_FLAT_ACCESSES | (is_raw ? IS_UNOPTIMIZED : 0);
}

static void survey(struct optimizer *optimizer, const struct ir_func *func)
{
    struct summary *summary = &optimizer->summaries[func->global];
    for (const struct ir_inst *inst = func->insts.data, *end = inst + func->insts.count; inst < end;
         inst++) {
        if (inst->op < IR_ALLOCA || inst->op > IR_CALL)
            continue;
        if (inst->op == IR_ALLOCA) {
            bool is_scalar = func->module->accesses.data[inst->aux].size <= sizeof(uint64_t);
            summary->signs |= HAS_ALLOCAS | (is_scalar ? HAS_SCALAR_ALLOCAS : 0);
        } else if (inst->op <= IR_CMPXCHG) {
            summary->signs |= signs_of_access(func, inst);
        } else if (inst->op == IR_CALL && callee_of(func, inst) != IR_NONE) {
            summary->signs |= HAS_CALLS;
            vec_push(optimizer->scratch, &summary->callees, callee_of(func, inst));
            optimizer->summaries[vec_last(&summary->callees)].uses++;
        }
    }
}

static void normalize_input(struct optimizer *optimizer, struct ir_func *func)
{
    if (optimizer->summaries[func->global].is_normalized)
        return;
    optimizer->summaries[func->global].is_normalized = true;
    opt_normalize_cfg(func, optimizer->scratch);
    ir_verify_dominance(func, optimizer->scratch);
}

static bool may_be_inlined(struct optimizer *optimizer, const struct ir_global *global)
{
    if (optimizer->summaries[global->func->global].is_recursive || global->linkage == IR_WEAK ||
        ir_find_attribute(global->func, "noinline") || ir_find_attribute(global->func, "naked"))
        return false;
    normalize_input(optimizer, global->func);
    return opt_can_be_inlined(global->func);
}

static bool is_inlinable(struct optimizer *optimizer, const struct ir_global *global)
{
    struct summary *summary = &optimizer->summaries[global->func->global];
    if (summary->progress == DONE)
        summary->progress = may_be_inlined(optimizer, global) ? INLINABLE : NOT_INLINABLE;
    return summary->progress == INLINABLE;
}

static bool has_one_use(const struct optimizer *optimizer, uint32_t index)
{
    return optimizer->summaries[index].uses == 1 &&
           optimizer->module->globals.data[index].linkage != IR_EXTERNAL;
}

static const struct ir_func *callee_to_inline(struct optimizer *optimizer,
                                              const struct ir_func *func,
                                              const struct ir_inst *call)
{
    uint32_t index = callee_of(func, call);
    if (index == IR_NONE)
        return NULL;
    const struct ir_global *global = &optimizer->module->globals.data[index];
    if (!is_inlinable(optimizer, global) || !opt_call_fits(func, call, global->func))
        return NULL;
    bool vanishes =
        has_one_use(optimizer, index) && !optimizer->summaries[func->global].is_idle_twin;
    bool is_wanted = global->func->insts.count <= SMALL_CALLEE ||
                     ir_find_attribute(global->func, "alwaysinline");
    return vanishes || (is_wanted && func->insts.count < LARGEST_CALLER) ? global->func : NULL;
}

struct inliner {
    struct ir_func *func;
    struct summary *summary;
    bool will_vanish, changed;
    vec_u32 blocks; /* that are still to be searched */
    vec_u32 allocas;
};

static void add_blocks(struct optimizer *optimizer, struct inliner *inliner, uint32_t first)
{
    for (uint32_t block = first; block < inliner->func->blocks.count; block++)
        vec_push(optimizer->scratch, &inliner->blocks, block);
}

/* Backwards, so that each split moves only the instructions up to the last one. */
static void inline_in_block(struct optimizer *optimizer, struct inliner *inliner, uint32_t block)
{
    struct ir_func *func = inliner->func;
    struct summary *own = inliner->summary;
    for (uint32_t i = ir_block(func, block)->insts.count; i-- > 0;) {
        const struct ir_inst *inst = ir_inst(func, ir_block(func, block)->insts.data[i]);
        const struct ir_func *callee =
            inst->op == IR_CALL ? callee_to_inline(optimizer, func, inst) : NULL;
        if (!callee)
            continue;
        const struct summary *called = &optimizer->summaries[callee->global];
        if (inliner->will_vanish && called->depth >= DEEPEST_COPYING) {
            own->defers = true;
            continue;
        }
        own->signs |= called->signs;
        own->depth = (uint8_t)MIN(MAX(own->depth, called->depth + 1), DEEPEST_COPYING);
        uint32_t entry =
            opt_inline_call(func, block, i, callee, &inliner->allocas, optimizer->scratch);
        if (called->defers)
            add_blocks(optimizer, inliner, entry);
        inliner->changed = true;
    }
}

static bool inline_calls(struct optimizer *optimizer, struct ir_func *func)
{
    struct inliner inliner = {
        .func = func,
        .summary = &optimizer->summaries[func->global],
        .will_vanish = has_one_use(optimizer, func->global) &&
                       may_be_inlined(optimizer, &optimizer->module->globals.data[func->global]),
    };
    add_blocks(optimizer, &inliner, 0);
    while (inliner.blocks.count)
        inline_in_block(optimizer, &inliner, vec_pop(&inliner.blocks));
    if (inliner.allocas.count)
        inliner.summary->signs |= HAS_ALLOCAS;
    opt_move_to_entry(func, inliner.allocas);
    return inliner.changed;
}

static bool renormalize_if(bool changed, struct ir_func *func, struct arena *scratch)
{
    if (changed)
        opt_normalize_cfg(func, scratch);
    return changed;
}

static void tidy(struct ir_func *func, struct arena *scratch)
{
    renormalize_if(opt_fold(func, scratch), func, scratch);
    opt_remove_dead(func, scratch);
}

static void join_blocks(struct ir_func *func, struct arena *scratch)
{
    enum { MOST_NESTED_DIAMONDS = 3 };
    for (unsigned depth = 0; depth < MOST_NESTED_DIAMONDS; depth++)
        if (!renormalize_if(opt_join_blocks(func, scratch), func, scratch))
            break;
}

/* Promotion uncovers constants and further allocas, and unrolling uncovers constant indices. */
static void simplify(struct ir_func *func, unsigned signs, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    uint32_t old_blocks = func->blocks.count;
    tidy(func, scratch);
    for (unsigned round = 0; round < MOST_ROUNDS && signs & (HAS_ALLOCAS | IS_UNOPTIMIZED);
         round++) {
        arena_rewind(scratch, mark);
        bool promoted = signs & HAS_ALLOCAS && opt_promote_allocas(func, false, scratch);
        if (promoted && signs & HAS_SCALAR_ALLOCAS) /* LLVM's passes would have done that */
            signs |= IS_UNOPTIMIZED;
        if (!promoted &&
            !renormalize_if(
                opt_unroll(func,
                           signs & IS_UNOPTIMIZED ? OPT_UNROLL_FULLY : OPT_UNROLL_OVER_ALLOCAS,
                           scratch),
                func, scratch))
            break;
        tidy(func, scratch);
    }
    if (signs & HAS_ALLOCAS && opt_promote_allocas(func, true, scratch))
        tidy(func, scratch);
    if (signs & IS_UNOPTIMIZED &&
        renormalize_if(opt_unroll(func, OPT_UNROLL_PARTLY, scratch), func, scratch))
        tidy(func, scratch);
    if (signs & HAS_FLAT_ACCESSES && opt_infer_spaces(func, scratch))
        opt_remove_dead(func, scratch);
    if (func->blocks.count != old_blocks || signs & (HAS_CALLS | READS_CONSTANTS | IS_UNOPTIMIZED))
        join_blocks(func, scratch);
}

/* Leaves only the values that the blocks use. */
static void compact(struct ir_func *func, struct arena *scratch)
{
    struct ir_func old = *func;
    struct opt_cloner cloner = {func, &old, arena_new(scratch, ir_value, old.insts.count), true};
    memset(&func->insts, 0, sizeof func->insts);
    memset(&func->blocks, 0, sizeof func->blocks);
    func->constants = (struct map){0};
    for (ir_value value = 0; value <= func->signature.count; value++) {
        vec_push(func->arena, &func->insts, *ir_inst(&old, value));
        cloner.copies[value] = value;
    }
    opt_clone_blocks(&cloner, 0, old.blocks.count - 1);
    func->loops.count = 0;
}

static void optimize(struct optimizer *optimizer, struct ir_func *func)
{
    struct arena *scratch = optimizer->scratch;
    struct summary *summary = &optimizer->summaries[func->global];
    if (!summary->signs)
        return;
    struct arena_mark mark = arena_mark(scratch);
    scratch->diag->function = optimizer->module->globals.data[func->global].name;
    normalize_input(optimizer, func);
    if (summary->signs & READS_CONSTANTS && optimizer->choices.simplifies)
        tidy(func, scratch);
    if (summary->signs & HAS_CALLS &&
        !renormalize_if(optimizer->choices.inlines && inline_calls(optimizer, func), func, scratch))
        summary->signs &= ~HAS_CALLS;
    if (summary->signs) {
        if (optimizer->choices.simplifies)
            simplify(func, summary->signs, scratch);
        compact(func, scratch);
        optimizer->changed = true;
    }
    scratch->diag->function = (struct str){0};
    arena_rewind(scratch, mark);
}

static void visit_call_tree(struct optimizer *optimizer, uint32_t root, uint32_t *stack)
{
    uint32_t depth = 0;
    stack[depth++] = root;
    while (depth) {
        uint32_t index = stack[depth - 1];
        struct summary *summary = &optimizer->summaries[index];
        summary->progress = OPEN;
        if (summary->callees.count == 0) {
            optimize(optimizer, optimizer->module->globals.data[index].func);
            summary->progress = DONE;
            depth--;
            continue;
        }
        uint32_t callee = vec_pop(&summary->callees);
        optimizer->summaries[callee].is_recursive |= optimizer->summaries[callee].progress == OPEN;
        if (optimizer->summaries[callee].progress == WAITING)
            stack[depth++] = callee;
    }
}

static bool has_body(const struct ir_global *global)
{
    return global->kind == IR_FUNCTION && global->defined;
}

/* A kernel gets the same code whether or not the output keeps its twin. */
static void discount_idle_twins(struct optimizer *optimizer)
{
    const struct ir_module *module = optimizer->module;
    for (uint32_t i = 0; i < module->globals.count; i++)
        optimizer->summaries[i].is_idle_twin =
            !optimizer->summaries[i].uses && ir_is_kernel_twin(module->globals.data[i].name);
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const struct summary *summary = &optimizer->summaries[i];
        for (uint32_t k = 0; summary->is_idle_twin && k < summary->callees.count; k++)
            optimizer->summaries[summary->callees.data[k]].uses--;
    }
}

void opt_module(struct ir_module *module, struct opt_choices choices, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    uint32_t count = module->globals.count;
    struct optimizer optimizer = {module, choices, scratch,
                                  arena_new(scratch, struct summary, count), false};
    uint32_t *stack = arena_new_uninit(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        if (has_body(&module->globals.data[i]))
            survey(&optimizer, module->globals.data[i].func);
    discount_idle_twins(&optimizer);
    for (uint32_t i = 0; i < count; i++)
        if (has_body(&module->globals.data[i]) && optimizer.summaries[i].progress == WAITING)
            visit_call_tree(&optimizer, i, stack);
    if (optimizer.changed)
        opt_drop_unused_globals(module, scratch);
    arena_rewind(scratch, mark);
}
