/* Builds high IR for both formats, and checks the types of all that it is given.
 *
 * An instruction takes `reader->notes` as they stand; the format clears them for the next. A
 * function here may give an existing value, or 0 where there is no result. */
#ifndef WAVEC_READ_BUILD_H
#define WAVEC_READ_BUILD_H

#include "read/reader.h"

enum {
    READ_FAST_MATH = IR_NO_NANS | IR_NO_INFINITIES | IR_NO_SIGNED_ZEROS | IR_RECIPROCAL |
                     IR_CONTRACT | IR_APPROXIMATE | IR_REASSOCIATE
};

static inline ir_type read_type_of(const struct reader *reader, ir_value value)
{
    return ir_inst(reader->func, value)->type;
}

static inline const struct ir_type_info *read_info_of(const struct reader *reader, ir_value value)
{
    return read_info(reader, read_type_of(reader, value));
}

/* Of a scalar, or of a vector's elements. */
static inline enum ir_type_kind read_scalar_kind(const struct reader *reader, ir_type type)
{
    const struct ir_type_info *info = read_info(reader, type);
    return info->kind == IR_KIND_VECTOR ? read_info(reader, info->element)->kind : info->kind;
}

/* function.c */

/* Makes the symbol's function the current one. The signature's parameters are copied. */
void read_begin_function(struct reader *reader, const struct read_symbol *symbol,
                         const struct ir_signature *signature, size_t expected_values);
/* Starts a function that lasts until the scratch arena is rewound, to hold constants. */
void read_begin_constants(struct reader *reader);
/* The same, and gives the variable its size and the alignment it has unless it states one. */
void read_begin_variable(struct reader *reader, const struct read_symbol *symbol, ir_type type);
/* Starts the next block. The one before must have ended. */
void read_begin_block(struct reader *reader);
/* Ends the block. Targets are blocks by the time of read_end_function. */
void read_terminate(struct reader *reader, enum ir_op op, const ir_value *operands, uint32_t count,
                    const uint32_t *targets, uint32_t target_count);
/* Stands for a value that is used before its definition. */
ir_value read_placeholder(struct reader *reader, ir_type type);
void read_resolve_placeholder(struct reader *reader, ir_value placeholder, ir_value value);
void read_end_function(struct reader *reader);
/* A function grows in the scratch arena. This gives a lasting copy, no larger than it need be. */
struct ir_func *read_keep_function(struct reader *reader);

/* instructions.c */

/* Checks nothing. */
ALWAYS_INLINE ir_value read_emit(struct reader *reader, enum ir_op op, ir_type type, unsigned flags,
                                 uint32_t aux, const ir_value *operands, uint32_t count)
{
    struct ir_func *func = reader->func;
    ir_value value = func->insts.count;
    *vec_extend(func->arena, &func->insts, 1) = (struct ir_inst){
        .op = op,
        .operand_count = count,
        .flags = (uint16_t)flags,
        .type = type,
        .aux = aux,
        .block = reader->block,
        .few = {count > 0 ? operands[0] : 0, count > 1 ? operands[1] : 0,
                count > 2 ? operands[2] : 0},
        .location = reader->notes.location,
    };
    if (count > IR_INLINE_OPERANDS)
        ir_set_operands(func, value, operands, count);
    if (reader->block != IR_NONE)
        vec_push(reader->scratch, &reader->block_insts, value);
    return value;
}
/* Fails unless an instruction can have or take the type. */
void read_check_value_type(struct reader *reader, ir_type type);
ir_type read_vector_type(struct reader *reader, ir_type element, uint64_t count);
uint8_t read_alignment_log2(struct reader *reader, uint64_t alignment);

ir_value read_binary(struct reader *reader, enum ir_op op, unsigned flags, ir_value a, ir_value b);
/* FNEG or FREEZE. */
ir_value read_unary(struct reader *reader, enum ir_op op, unsigned flags, ir_value operand);
ir_value read_compare(struct reader *reader, enum ir_predicate predicate, unsigned flags,
                      ir_value a, ir_value b);
ir_value read_select(struct reader *reader, unsigned flags, const ir_value operands[3]);
ir_value read_cast(struct reader *reader, enum ir_op op, unsigned flags, ir_value operand,
                   ir_type type);
ir_value read_narrow(struct reader *reader, ir_value value, unsigned bits);
ir_value read_phi(struct reader *reader, ir_type type, unsigned flags, const ir_value *values,
                  const uint32_t *blocks, uint32_t count);
ir_value read_extract_element(struct reader *reader, ir_value vector, ir_value index);
ir_value read_insert_element(struct reader *reader, const ir_value operands[3]);
ir_value read_shuffle(struct reader *reader, ir_value a, ir_value b, const uint32_t *mask,
                      uint32_t count);
/* insertvalue, or extractvalue if `member` is 0. */
ir_value read_member(struct reader *reader, ir_value aggregate, ir_value member,
                     const uint32_t *indices, uint32_t count);

/* memory.c. An alignment of 0 is the type's own. */

ir_value read_element_pointer(struct reader *reader, unsigned flags, ir_type type, ir_value base,
                              const ir_value *indices, uint32_t count);
ir_value read_alloca(struct reader *reader, ir_type type, ir_value count, uint64_t alignment,
                     enum ir_space space);
/* LOAD to FENCE. `access` has what the instruction itself says, and `loaded` is for a LOAD. */
ir_value read_access(struct reader *reader, enum ir_op op, ir_type loaded, struct ir_access access,
                     uint64_t alignment, const ir_value *operands, uint32_t count);
ir_value read_va_arg(struct reader *reader, ir_value list, ir_type type);
/* Adds the notes, and gives the index of the record. */
uint32_t read_intern_access(struct reader *reader, struct ir_access access);

/* calls.c */

struct read_call {
    struct ir_signature signature; /* copied if it is kept */
    ir_value *operands;            /* with room for one more */
    unsigned flags;
    struct str text, constraints; /* as in struct ir_call */
    struct str rounding;          /* the rounding mode among its metadata arguments */
};

/* INTRINSIC_NONE if the symbol is an ordinary one. Fails if wavec does not support it. */
enum ir_intrinsic read_intrinsic_of(struct reader *reader, struct read_symbol *symbol);
/* Whether a call can be dropped without a look at its arguments. */
bool read_intrinsic_vanishes(enum ir_intrinsic intrinsic);
void read_add_metadata_argument(struct read_call *call, struct str text);
ir_value read_intrinsic_call(struct reader *reader, struct read_symbol *symbol,
                             struct read_call *call);
ir_value read_asm_call(struct reader *reader, struct read_call *call, bool has_side_effects);
ir_value read_plain_call(struct reader *reader, ir_value callee, struct read_call *call);

/* constants.c */

/* ir_constant, behind a cache. `bits` must fit the type. */
ir_value read_new_constant(struct reader *reader, ir_type type, uint64_t bits);

static inline ir_value read_constant(struct reader *reader, ir_type type, uint64_t bits)
{
    ir_value *recent = &reader->recent_constants[hash_mix(type, bits << 8) % READ_RECENT_CONSTANTS];
    const struct ir_inst *inst = ir_inst(reader->func, *recent);
    if (inst->type != type || inst->bits != bits)
        *recent = read_new_constant(reader, type, bits);
    return *recent;
}

/* An integer of any width, from the lowest `count` words; the last one's sign fills the rest. */
ir_value read_integer(struct reader *reader, ir_type type, const uint64_t *words, uint32_t count);
ir_value read_aggregate(struct reader *reader, ir_type type, const ir_value *members, size_t count);
ir_value read_splat(struct reader *reader, ir_type type, ir_value element);
ir_value read_address(struct reader *reader, struct read_symbol *symbol, ir_type type);
/* Gives a variable or an alias the bytes and relocations of a constant. */
void read_initialize(struct reader *reader, const struct read_symbol *symbol, ir_value value);

#endif
