/* What `opt` would have done to IR that comes unoptimized or unlinked. A function that shows no
 * sign of needing it is only looked at once. */
#ifndef WAVEC_OPT_MODULE_H
#define WAVEC_OPT_MODULE_H

#include "ir/ir.h"

struct opt_choices {
    bool inlines, simplifies;
};

/* Also drops and renumbers globals. */
void opt_module(struct ir_module *module, struct opt_choices choices, struct arena *scratch);

/* Its parts. */

/* Replaces the call by a copy of the normalized callee. Later instructions move to a new block.
 * `allocas` gains those of the copy, for opt_move_to_entry. Gives the first block of the copy. */
uint32_t opt_inline_call(struct ir_func *func, uint32_t block, uint32_t position,
                         const struct ir_func *callee, vec_u32 *allocas, struct arena *scratch);
void opt_move_to_entry(struct ir_func *func, vec_u32 allocas);
bool opt_can_be_inlined(const struct ir_func *callee);
bool opt_call_fits(const struct ir_func *func, const struct ir_inst *call,
                   const struct ir_func *callee);

/* Each of these needs a normalized graph, and gives whether it changed anything. */

/* Turns allocas into values; those with variable indices only if `indexed`. */
bool opt_promote_allocas(struct ir_func *func, bool indexed, struct arena *scratch);
/* Folds constants, branches and loads of constants. Leaves the graph to be normalized again. */
bool opt_fold(struct ir_func *func, struct arena *scratch);
/* Joins chains of blocks and turns small diamonds into selects. Likewise. */
bool opt_join_blocks(struct ir_func *func, struct arena *scratch);
enum opt_unrolling {
    OPT_UNROLL_OVER_ALLOCAS, /* fully, those of few trips that index an alloca */
    OPT_UNROLL_FULLY,        /* fully, all of few trips */
    OPT_UNROLL_PARTLY,       /* those with a small body and a known count of trips */
};

/* Unrolls innermost loops. Likewise. */
bool opt_unroll(struct ir_func *func, enum opt_unrolling kind, struct arena *scratch);
bool opt_infer_spaces(struct ir_func *func, struct arena *scratch);
void opt_drop_unused_globals(struct ir_module *module, struct arena *scratch);

static inline bool opt_has_known_bytes(const struct ir_global *global)
{
    return global->kind == IR_VARIABLE && global->constant && global->defined &&
           global->linkage != IR_WEAK && !global->relocations.count;
}

/* The result of an integer instruction for these bits of its operands, if it has one. */
bool opt_evaluate(const struct ir_func *func, const struct ir_inst *inst, const uint64_t *operands,
                  uint64_t *result);

#endif
