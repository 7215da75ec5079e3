/* Register allocation: from MIR to instructions in real registers. */
#ifndef WAVEC_REGALLOC_REGALLOC_H
#define WAVEC_REGALLOC_REGALLOC_H

#include "mir/code.h"
#include "mir/liveness.h"

/* Finds the liveness. Where the sets would be too large, it first spills the values that travel
 * far. */
struct mir_liveness regalloc_bound_liveness(struct mir_func *func, struct arena *arena);

/* Keeps within `func->budget`, rewriting the function as it needs. The liveness must hold for it;
 * kill flags need not. `code` is filled in its own `arena`, which the caller sets. With `verify`, a
 * symbolic check proves that each use reads the value that SSA says. */
void regalloc_function(struct mir_func *func, struct mir_liveness liveness, struct mir_code *code,
                       bool verify, struct arena *scratch);

#endif
