#ifndef WAVEC_OPT_DEAD_H
#define WAVEC_OPT_DEAD_H

#include "ir/ir.h"

/* Removes what no effect depends on. The graph must be normalized. */
void opt_remove_dead(struct ir_func *func, struct arena *scratch);

#endif
