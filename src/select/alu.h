/* Selection of arithmetic, compares and control flow. */
#ifndef WAVEC_SELECT_ALU_H
#define WAVEC_SELECT_ALU_H

#include "select/selection.h"

#define SIGN_F32 0x80000000U

#define CONSTANT_SLOT(bits) MIR_ONE(mir_constant(bits))

static inline bool select_constant(const struct selection *s, ir_value value, uint64_t *bits)
{
    const struct ir_inst *inst = select_inst(s, value);
    *bits = inst->bits;
    return inst->op == IR_CONSTANT;
}

static inline bool select_is_constant(const struct selection *s, ir_value value, uint64_t wanted)
{
    uint64_t bits;
    return select_constant(s, value, &bits) && bits == wanted;
}

/* The value's instruction, if it is `op` and folding it into its one user would remove it. */
static inline const struct ir_inst *select_foldable(const struct selection *s, ir_value value,
                                                    enum ir_op op)
{
    const struct ir_inst *inst = select_inst(s, value);
    return inst->op == op && s->use_counts[value] == 1 && inst->block == s->ir_block ? inst : NULL;
}

/* The operand of a `not`, or 0. */
static inline ir_value select_inverted(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    return inst->op == IR_XOR &&
                   select_is_constant(s, inst->few[1], inst->type == IR_I1 ? 1 : UINT32_MAX)
               ? inst->few[0]
               : 0;
}

/* Strips each `not` from the condition, and gives whether that inverted it. */
static inline bool select_strip_nots(const struct selection *s, ir_value *condition)
{
    bool inverted = false;
    for (ir_value inner; (inner = select_inverted(s, *condition)); *condition = inner)
        inverted = !inverted;
    return inverted;
}

static inline unsigned select_for_mask(const struct selection *s, unsigned b32, unsigned b64)
{
    return s->mask_dwords == 1 ? b32 : b64;
}

#define MASK_OP(s, name) select_for_mask(s, name##_B32, name##_B64)
#define EXEC_SLOT MIR_ONE(mir_physical(ISA_EXEC))

/* source.c: operands with what a vector instruction can do to them for free. */

struct select_source {
    struct mir_slot slot;
    struct mir_slot whole; /* the value without `field`, for an op that cannot pick one */
    uint8_t field;         /* enum isa_sdwa_select */
    bool sign_extends, negated, absolute;
    /* Of a packed operand: `field` and `negated` are the low element's. */
    bool high_from_low, high_negated;
};

static inline struct select_source select_plain(struct mir_slot slot)
{
    return (struct select_source){.slot = slot, .whole = slot};
}

/* The value as an operand of this type. */
struct select_source select_source(struct selection *s, ir_value value, enum isa_type type);
void select_negate(struct select_source *source);
/* `mods` may be NULL. `defs` are made by the caller. */
struct mir_inst *select_vector(struct selection *s, unsigned op, const struct isa_modifiers *mods,
                               struct mir_slots defs, const struct select_source *sources,
                               uint32_t count);
/* Defines `value` by a vector op of these operands. */
struct mir_inst *select_vector_of(struct selection *s, ir_value value, unsigned op,
                                  const ir_value *operands, uint32_t count);
struct mir_inst *select_scalar_of(struct selection *s, ir_value value, unsigned op,
                                  const ir_value *operands, uint32_t count);

#define VALUES(...) (const ir_value[]){__VA_ARGS__}, COUNT_OF(((const ir_value[]){__VA_ARGS__}))

/* condition.c */

/* Sets scc from a uniform i1, and gives the instruction to glue its reader to. */
struct mir_inst *select_into_scc(struct selection *s, ir_value condition, bool *inverted);
void select_compare(struct selection *s, ir_value value);
void select_choice(struct selection *s, ir_value value);
void select_mask_logic(struct selection *s, ir_value value);
/* Whether the mask is sure to be 0 in every lane that is idle in the current block. */
bool select_is_masked(const struct selection *s, ir_value condition);

void select_scalar_integer(struct selection *s, ir_value value);
void select_vector_integer(struct selection *s, ir_value value);
/* Defines the value by one instruction that does several operations, if there is one. */
bool select_fused(struct selection *s, ir_value value);
/* One of the two ops if both factors fit its 24 bits, else 0. */
unsigned select_narrow_multiply(const struct selection *s, const struct ir_inst *multiply,
                                unsigned if_unsigned, unsigned if_signed);
void select_wide(struct selection *s, ir_value value);
void select_bytes(struct selection *s, ir_value value);
void select_float(struct selection *s, ir_value value);
void select_conversion(struct selection *s, ir_value value);
void select_machine(struct selection *s, ir_value value, const ir_value *rest);

#endif
