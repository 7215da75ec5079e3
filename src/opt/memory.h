/* The passes that rewrite memory accesses. */
#ifndef WAVEC_OPT_MEMORY_H
#define WAVEC_OPT_MEMORY_H

#include "abi/abi.h"
#include "ir/uniformity.h"

/* High IR, before opt_normalize_cfg. Rewrites what takes several accesses or branches: atomics
 * that have no instruction, block copies and fills, masked accesses. */
void opt_expand_memory(struct ir_func *func, const struct abi_function *abi);
/* Low IR without dead code. Lets the scalar unit load what the kernel has not
 * written, drops repeated loads, and makes wide accesses of adjacent ones. Gives false if it has
 * left no dead code. */
bool opt_merge_accesses(struct ir_func *func, const struct abi_function *abi,
                        struct arena *scratch);
/* Lets one lane do the atomics that are the same in all. Gives whether that changed the graph. */
bool opt_combine_atomics(struct ir_func *func, const struct ir_uniformity *uniformity,
                         const struct abi_function *abi, struct arena *scratch);
/* Where an operand that must be scalar differs among lanes, runs the instruction in a loop, once
 * for each value. Gives whether it did, and so changed the graph. */
bool opt_waterfall(struct ir_func *func, const struct ir_uniformity *uniformity);

#endif
