/* SSA functions, at two levels that share one form.
 *
 * High IR is what LLVM wrote. A constant expression is an instruction that lies in no block.
 *
 * Low IR is what lowering makes of it. Each value is an i1 or a whole number of dwords, and has no
 * meaning but its bits: a type says what the operation does, and operands need only be as wide.
 * Anything narrower than a dword lies in the low bits of one, and the bits above it are arbitrary.
 */
#ifndef WAVEC_IR_IR_H
#define WAVEC_IR_IR_H

#include "base/prefetch.h"
#include "ir/module.h"

/* An index into the function's `insts`. 0 is no value. */
typedef uint32_t ir_value;

enum ir_op {
#define OP(name, text, properties) IR_##name,
#include "ir/ops.inc"
#undef OP
    IR_OP_COUNT
};

enum ir_op_property {
    IR_OP_HIGH = 1 << 0,
    IR_OP_LOW = 1 << 1,
    IR_OP_COMMUTES = 1 << 2, /* in its first two operands */
    IR_OP_ACCESSES = 1 << 3,
    IR_OP_EFFECT = 1 << 4,
};

enum ir_flag {
    IR_NUW = 1 << 0,   /* also nneg */
    IR_NSW = 1 << 1,   /* also inbounds and nusw */
    IR_EXACT = 1 << 2, /* also disjoint */
    IR_NO_NANS = 1 << 3,
    IR_NO_INFINITIES = 1 << 4,
    IR_NO_SIGNED_ZEROS = 1 << 5,
    IR_RECIPROCAL = 1 << 6,
    IR_CONTRACT = 1 << 7,
    IR_APPROXIMATE = 1 << 8,
    IR_REASSOCIATE = 1 << 9,
    IR_EFFECT = 1 << 10, /* stays, in its order, even if unused; set for a volatile load too */
    IR_READS = 1 << 11,  /* of memory or other state: removed if unused, never merged or moved */
    IR_CONVERGENT = 1 << 12,  /* depends on which lanes run it, so it stays in its block */
    IR_DIVERGENT = 1 << 13,   /* differs among lanes, whatever its operands */
    IR_UNIFORM = 1 << 14,     /* the same in all lanes and in scalar registers, likewise */
    IR_VECTOR_UNIT = 1 << 15, /* a MACHINE or INTRINSIC whose result only a VGPR can take */
};

/* LLVM's numbers. The bits of a float predicate are: equal, greater, less, unordered. */
enum ir_predicate {
    IR_FALSE,
    IR_OEQ,
    IR_OGT,
    IR_OGE,
    IR_OLT,
    IR_OLE,
    IR_ONE,
    IR_ORD,
    IR_UNO,
    IR_FUEQ,
    IR_FUGT,
    IR_FUGE,
    IR_FULT,
    IR_FULE,
    IR_FUNE,
    IR_TRUE,
    IR_EQ = 32,
    IR_NE,
    IR_UGT,
    IR_UGE,
    IR_ULT,
    IR_ULE,
    IR_SGT,
    IR_SGE,
    IR_SLT,
    IR_SLE,
};

enum { IR_INLINE_OPERANDS = 3 };

struct ir_inst {
    uint32_t op : 8;
    uint32_t operand_count : 24;
    uint16_t flags;
    ir_type type;
    uint32_t aux;   /* see ops.inc */
    uint32_t block; /* IR_NONE for a constant or argument */
    union {
        struct {
            ir_value few[IR_INLINE_OPERANDS];
            uint32_t location;
        };
        ir_value *many;
        uint64_t bits;
    };
};

struct ir_block {
    vec_u32 insts; /* phis first, the terminator last */
    vec_u32 successors;
    /* The rest holds after opt_normalize_cfg, until an edge changes. */
    vec_u32 predecessors; /* ascending, and each phi's operands are in this order */
    uint32_t dominator;   /* IR_NONE for the entry */
    uint32_t tree_enter, tree_leave;
    uint32_t loop; /* the innermost; 0 is the whole function */
};

/* Blocks `header` to `latch`. Block `header - 1` is its only way in, and has no other successor. */
struct ir_loop {
    uint32_t header, latch;
    uint32_t parent; /* an earlier loop */
    uint32_t depth;
};

struct ir_func {
    struct ir_module *module;
    struct arena *arena;
    uint32_t global;
    struct ir_signature signature;
    const struct ir_attribute *attributes;
    uint32_t attribute_count;
    uint32_t withdrawn_flags; /* that the attributes give, but those of an inlined callee do not */
    VEC(struct ir_annotation) annotations;

    VEC(struct ir_inst) insts;   /* in high IR, argument N is value N + 1 */
    VEC(struct ir_block) blocks; /* 0 is the entry; a declaration has none */
    VEC(struct ir_loop) loops;   /* in the order of their headers */
    struct map constants;
    /* Until opt_normalize_cfg: from a block that was split off to the one that phis still name in
     * its place, plus 1. */
    struct map phi_names;

    bool low;
    bool changes_float_mode;             /* low: so what depends on the mode stays in its block */
    VEC(struct ir_known) known;          /* low: for each value; see ir/known.h */
    VEC(struct isa_modifiers) modifiers; /* low: of MACHINE instructions; entry 0 is all zero */
};

extern const uint8_t ir_op_properties[IR_OP_COUNT];

/* The pointer holds until the function gains a value. */
static inline struct ir_inst *ir_inst(const struct ir_func *func, ir_value value)
{
    return &func->insts.data[value];
}

static inline ir_value *ir_operands(const struct ir_inst *inst)
{
    return inst->operand_count <= IR_INLINE_OPERANDS ? (ir_value *)inst->few : inst->many;
}

/* Operand `index` of an instruction that has few, or 0 past the last. A walk that takes all three
 * has no loop whose length the processor must guess. */
static inline ir_value ir_few(const struct ir_inst *inst, uint32_t index)
{
    return inst->few[index] & -(uint32_t)(index < inst->operand_count);
}

static inline struct ir_block *ir_block(const struct ir_func *func, uint32_t block)
{
    return &func->blocks.data[block];
}

static inline ir_value ir_terminator(const struct ir_func *func, uint32_t block)
{
    return vec_last(&ir_block(func, block)->insts);
}

/* The pointer holds until the module gains words. */
static inline uint32_t *ir_phi_blocks(const struct ir_func *func, const struct ir_inst *phi)
{
    return &func->module->words.data[phi->aux];
}

static inline bool ir_has_effect(const struct ir_inst *inst)
{
    return ir_op_properties[inst->op] & IR_OP_EFFECT || inst->flags & IR_EFFECT;
}

static inline uint32_t ir_compare_aux(enum ir_predicate predicate, ir_type operand_type)
{
    return (uint32_t)predicate | (uint32_t)operand_type << 8;
}

static inline enum ir_predicate ir_predicate_of(const struct ir_inst *compare)
{
    return (enum ir_predicate)(compare->aux & 0xff);
}

static inline ir_type ir_compared_type(const struct ir_inst *compare)
{
    return (ir_type)(compare->aux >> 8);
}

static inline uint32_t ir_machine_aux(uint16_t isa_op, uint8_t encoding, uint32_t modifiers)
{
    return isa_op | (uint32_t)encoding << 12 | modifiers << 16;
}

static inline uint16_t ir_machine_op(const struct ir_inst *machine)
{
    return machine->aux & 0xfff;
}

/* 0 leaves the choice to selection. */
static inline uint8_t ir_machine_encoding(const struct ir_inst *machine)
{
    return machine->aux >> 12 & 0xf;
}

static inline uint32_t ir_machine_modifiers(const struct ir_inst *machine)
{
    return machine->aux >> 16;
}

/* How many dwords a low value has. An i1 counts as one. */
static inline uint32_t ir_dwords(const struct ir_func *func, ir_value value)
{
    return (ir_type_info(func->module, ir_inst(func, value)->type)->bits + 31) / 32;
}

static inline bool ir_dominates(const struct ir_func *func, uint32_t above, uint32_t below)
{
    const struct ir_block *outer = ir_block(func, above);
    uint32_t enter = ir_block(func, below)->tree_enter;
    return outer->tree_enter <= enter && enter < outer->tree_leave;
}

static inline bool ir_loop_contains(const struct ir_loop *loop, uint32_t block)
{
    return loop->header <= block && block <= loop->latch;
}

/* An empty function, in which value 0 is a NOP. */
struct ir_func *ir_new_func(struct ir_module *module, struct arena *arena, uint32_t global);
uint32_t ir_new_block(struct ir_func *func);
/* Adds an instruction that is in no block yet. NULL `operands` leaves them 0, to be filled. */
ir_value ir_new_inst(struct ir_func *func, enum ir_op op, ir_type type, uint32_t aux,
                     const ir_value *operands, uint32_t count);
void ir_set_operands(struct ir_func *func, ir_value value, const ir_value *operands,
                     uint32_t count);
void ir_append(struct ir_func *func, uint32_t block, ir_value value);
void ir_insert_before_terminator(struct ir_func *func, uint32_t block, ir_value value);
/* ir_new_inst, then ir_append. */
ir_value ir_emit(struct ir_func *func, uint32_t block, enum ir_op op, ir_type type, uint32_t aux,
                 const ir_value *operands, uint32_t count);
/* A phi in no block yet, with copies of both arrays. */
ir_value ir_new_phi(struct ir_func *func, ir_type type, const ir_value *values,
                    const uint32_t *blocks, uint32_t count);
void ir_emit_jump(struct ir_func *func, uint32_t block, uint32_t target);
void ir_emit_branch(struct ir_func *func, uint32_t block, ir_value condition, uint32_t if_true,
                    uint32_t if_false);
/* The block that the phis of its successors name for it. */
uint32_t ir_phi_name(const struct ir_func *func, uint32_t block);
/* Moves the instructions from `position` on, and the successors, to a new block, which it gives.
 * Their phis hold again after opt_normalize_cfg. */
uint32_t ir_split_block(struct ir_func *func, uint32_t block, uint32_t position);

/* Both are interned, though not with those that the readers made. */
ir_value ir_constant(struct ir_func *func, ir_type type, uint64_t bits);
ir_value ir_undef(struct ir_func *func, ir_type type);

/* NULL if the function lacks it. */
const struct str *ir_find_attribute(const struct ir_func *func, const char *key);
/* What its attributes promise of all its arithmetic. */
unsigned ir_float_flags(const struct ir_func *func);
const char *ir_predicate_name(enum ir_predicate predicate);
/* Only the low `bits` of each count. */
bool ir_integers_satisfy(enum ir_predicate predicate, unsigned bits, uint64_t a, uint64_t b);
enum ir_predicate ir_inverse_predicate(enum ir_predicate predicate);
enum ir_predicate ir_swapped_predicate(enum ir_predicate predicate);

#endif
