/* IR as text, for people and for tests. Nothing reads it back. */
#ifndef WAVEC_IR_PRINT_H
#define WAVEC_IR_PRINT_H

#include "base/buffer.h"
#include "ir/ir.h"

const char *ir_op_name(enum ir_op op);
void ir_print(struct buffer *out, const struct ir_func *func);

#endif
