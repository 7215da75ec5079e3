#ifndef WAVEC_OPT_FREEZE_H
#define WAVEC_OPT_FREEZE_H

#include "ir/ir.h"

/* High IR. Leaves no poison behind a freeze, so that later stages may look through it. */
void opt_settle_frozen(struct ir_func *func, struct arena *scratch);

#endif
