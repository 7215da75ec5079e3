/* What the files of this folder share. Selection walks forward and emits for every used value;
 * what a pattern makes needless is removed afterwards, with other dead code. */
#ifndef WAVEC_SELECT_SELECTION_H
#define WAVEC_SELECT_SELECTION_H

#include "ir/uniformity.h"
#include "mir/mir.h"

struct abi_function;

/* A value's dwords in another bank, for use wherever IR block `block` dominates. */
struct select_copy {
    const struct mir_operand *dwords;
    uint32_t block;
};

struct selection {
    const struct ir_func *func;
    const struct isa_target *target;
    struct abi_function *abi;
    struct mir_func *mir;
    struct arena *scratch;
    struct ir_uniformity uniformity;
    uint32_t mask_dwords;

    uint32_t *use_counts;
    uint8_t *async_counts; /* see async.c; made when first needed */
    uint32_t whole_wave_values;
    vec_u32 blockless;
    uint32_t *first_dword; /* where each value starts in `dwords`; the next value ends it */
    struct mir_operand *dwords;
    struct map copy_of;          /* from a value and a bank to the index in `copies`, plus 1 */
    struct map copy_of_constant; /* the same, since the last block outside all loops */
    VEC(struct select_copy) copies;
    uint32_t *body;                 /* the MIR block of each IR block */
    uint32_t *values_before_loop;   /* for each loop: MIR values up to this are made outside it */
    struct select_join *joins;      /* for each IR block */
    struct select_pending *pending; /* what the path being followed carries to later blocks */

    uint32_t ir_block, block; /* being selected, and being filled */
    uint32_t location;
    struct mir_slot block_lanes; /* a copy of exec, if the MIR block has one yet */
    struct mir_inst *scc_writer; /* the last of a glued run that left `scc_holds` in scc */
    ir_value scc_holds;
    bool scc_is_inverted;
};

static inline const struct ir_inst *select_inst(const struct selection *s, ir_value value)
{
    return ir_inst(s->func, value);
}

static inline bool select_is_uniform(const struct selection *s, ir_value value)
{
    return s->uniformity.spread[value] != IR_VARYING;
}

/* A scalar value must be given SGPRs or constants. Any other may have dwords of any kind. */
static inline bool select_is_scalar(const struct selection *s, ir_value value)
{
    return s->uniformity.spread[value] == IR_SCALAR;
}

/* operands.c: the dwords of values. Slots last as long as the selection. */

/* Each dword may be a constant, undefined, an SGPR or a VGPR. An i1 is a lane mask. */
static inline struct mir_slot select_value(const struct selection *s, ir_value value)
{
    return (struct mir_slot){&s->dwords[s->first_dword[value]],
                             s->first_dword[value + 1] - s->first_dword[value]};
}

static inline struct mir_slot select_part(struct mir_slot slot, uint32_t first, uint32_t count)
{
    return (struct mir_slot){slot.dwords + first, count};
}

/* Makes these the value's dwords. */
void select_bind(struct selection *s, ir_value value, struct mir_slot slot);
/* Gives the value new registers, for the caller to define. */
struct mir_slot select_define(struct selection *s, ir_value value, enum mir_kind kind);
struct mir_slot select_fresh(struct selection *s, enum mir_kind kind, uint32_t count);
struct mir_slot select_keep(struct selection *s, struct mir_operand operand);
/* The value with every dword in `bank`. Copies are made once, outside the loops in which the value
 * does not change. A VGPR comes to an SGPR by v_readfirstlane. */
struct mir_slot select_in(struct selection *s, enum mir_kind bank, ir_value value);
/* The same for loose dwords. */
struct mir_slot select_slot_in(struct selection *s, enum mir_kind bank, struct mir_slot slot);
/* The same with copies that are made here, and are not shared. */
struct mir_slot select_copy_here(struct selection *s, enum mir_kind bank, struct mir_slot slot);

/* emit.c: instructions, at the end of the current block. */

void select_append(struct selection *s, struct mir_inst *inst);
/* Takes the operands as they are. */
struct mir_inst *select_emit(struct selection *s, unsigned op, struct mir_slots defs,
                             struct mir_slots uses);
struct mir_inst *select_emit_in(struct selection *s, uint32_t block, unsigned op,
                                struct mir_slots defs, struct mir_slots uses);
/* Glues everything after `writer` to it. */
void select_glue_since(struct selection *s, const struct mir_inst *writer);
/* A scalar or vector ALU op with one def. Copies operands that its row, the constant bus or the
 * literal limit forbid. `defs` may be empty, for a scalar compare. */
struct mir_inst *select_alu(struct selection *s, unsigned op, struct mir_slots defs,
                            struct mir_slots uses);
/* The same with modifiers, and the number of slots that the row has or fewer. */
struct mir_inst *select_modified(struct selection *s, unsigned op, enum isa_encoding encoding,
                                 const struct isa_modifiers *mods, struct mir_slots defs,
                                 struct mir_slots uses);
/* The same with new registers for the result, which it gives. */
struct mir_slot select_compute(struct selection *s, unsigned op, struct mir_slots uses);
/* The sum of two equally wide integers, by the scalar unit if it can. */
struct mir_slot select_sum(struct selection *s, struct mir_slot a, struct mir_slot b);

_Noreturn void select_fail(const struct selection *s, ir_value value, const char *why);

/* Any instruction but a terminator. `rest` is what follows it in its block. */
void select_one(struct selection *s, ir_value value, const ir_value *rest);

/* One function for each family of operations. */

/* Emits MIR_ENTRY and binds every IR_INPUT. */
void select_entry(struct selection *s);
void select_global(struct selection *s, ir_value value);
void select_memory(struct selection *s, ir_value value); /* IR_ALLOCA to IR_FENCE, IR_INTRINSIC */
void select_call(struct selection *s, ir_value value);
/* Also binds the IR_RESULTs that follow the value in its block, which is at `rest`. */
void select_asm(struct selection *s, ir_value value, const ir_value *rest);
void select_return(struct selection *s, ir_value value);

#endif
