/* Machine SSA. Each value is one dword; a tuple is a run of operands that must lie side by side.
 *
 * Blocks are in layout order: all edges but a loop's go forward, and loops are contiguous. Scalar
 * values follow the linear edges and vector values the logical ones, each in strict SSA. `exec`
 * changes only in blocks that are not logical, and those touch no vector value.
 *
 * No linear edge is critical. A logical edge is critical only if it leaves a MIR_FORK. */
#ifndef WAVEC_MIR_MIR_H
#define WAVEC_MIR_MIR_H

#include "base/prefetch.h"
#include "ir/module.h"
#include "isa/isa.h"

enum mir_pseudo_op {
    MIR_NOP,    /* a removed instruction */
    MIR_PHI,    /* one dword; a use of its own kind, a constant or undef for each predecessor */
    MIR_ENTRY,  /* first of all; its fixed defs are the registers that are set on entry */
    MIR_RETURN, /* of a function that is no kernel: the return address, then the results, fixed */
    MIR_CALL,   /* the callee's address, then fixed arguments; fixed results; ABI clobbers */
    MIR_ASM,    /* aux: in `asms`; a clobber is a fixed def that nothing uses */
    MIR_FORK,   /* ends a logical block: lanes in the mask take successor 0, the rest 1 */
    MIR_SOFT_WAIT,      /* aux: enum mir_wait; finish drops the kinds that are not under way */
    MIR_SCHED_BARRIER,  /* mods.words[0]: the intrinsic's mask of what may cross */
    MIR_SCHED_GROUP,    /* mods.words: the intrinsic's mask, size and sync id */
    MIR_SCHED_STRATEGY, /* mods.words[0]: of iglp.opt */
    MIR_ORDER,          /* no code, but no memory access or effect moves across it */
    MIR_WORD,           /* after allocation: `literal` is data from inline asm */
    MIR_LABEL,          /* after allocation: a label inside inline asm; aux: its number */
    MIR_COPY,           /* inside the allocator: each def gets its use, all at once */
    MIR_PSEUDO_COUNT
};

enum mir_wait {
    MIR_WAIT_LOADS = 1 << 0, /* vector memory; samples and loads into LDS too */
    MIR_WAIT_STORES = 1 << 1,
    MIR_WAIT_LDS = 1 << 2,
    MIR_WAIT_SCALAR = 1 << 3,
    MIR_WAIT_INTO_LDS = 1 << 4, /* loads into LDS alone */
};

enum mir_kind {
    MIR_NONE,     /* an optional slot, left empty */
    MIR_UNDEF,    /* any register will do; `number` is the bank, MIR_SGPR or MIR_VGPR */
    MIR_CONSTANT, /* `number` is the bits. A 64-bit one is two operands; any other is one. */
    MIR_PHYSICAL, /* `reg` names a register that is not allocated, or a tuple's first; one operand
                   */
    MIR_SPILLED,  /* inside the allocator: `number` is a spill slot */
    MIR_SGPR,     /* `number` is a value */
    MIR_VGPR,     /* the allocator may put it in an AGPR where every slot allows that */
};

enum mir_operand_flag {
    MIR_FIXED = 1 << 0,         /* must lie in `reg` */
    MIR_TIED = 1 << 1,          /* a use that must lie where operand number `reg`, a def, does */
    MIR_EARLY_CLOBBER = 1 << 2, /* a def that overlaps no use, but for a tied one... */
    MIR_MAY_BE_DEF = 1 << 3,    /* ...or this one, a matrix op's accumulator, exactly */
    MIR_MAY_BE_AGPR = 1 << 4,
    MIR_MUST_BE_AGPR = 1 << 5,
    MIR_WHOLE_WAVE = 1 << 6, /* a def that writes inactive lanes too */
    MIR_KILL = 1 << 7, /* from the allocator, for each dword: a last use, or a def without one */
};

struct mir_operand {
    uint32_t number;
    uint16_t reg : 13; /* an isa_code; after allocation, of every value */
    uint16_t kind : 3;
    uint8_t width; /* how many operands the slot that starts here has; 0 inside a slot */
    uint8_t flags; /* the same on all of a slot */
};

enum mir_inst_flag {
    MIR_GLUED = 1 << 0,     /* reads scc, m0 or the pc of the one before: nothing that writes those
                             * comes between, and the scheduler moves them as one */
    MIR_EFFECT = 1 << 1,    /* stays even if unused, and in order with other effects and accesses */
    MIR_ACCESSES = 1 << 2,  /* aux is an index into the module's accesses */
    MIR_RELOCATED = 1 << 3, /* aux is an index into `references`, and gives the literal */
    MIR_IN_ASM = 1 << 4,    /* the user wrote it: keep it as it is */
    MIR_SPILL = 1 << 5,     /* the allocator made it, to spill or reload */
    MIR_GUARDED =
        1 << 6, /* an access for some lanes only: two last uses are their mask, and exec */
};

/* Slots are those of the op's row, in order; trailing empty ones may be left out. A VALU op is in
 * its long form unless `encoding` says DPP or SDWA. Where long forms take no literal, one appears
 * only as use 0 of an op that has a short form and is otherwise fit for it. An op that
 * reads vcc without naming it has one more use, fixed there. */
struct mir_inst {
    uint16_t op; /* enum isa_op or enum mir_pseudo_op */
    uint8_t encoding;
    uint8_t flags;
    uint32_t def_count; /* in operands, which the defs open */
    uint32_t operand_count;
    uint32_t aux;
    uint32_t location;
    struct isa_modifiers mods;
    struct mir_operand operands[];
};

struct mir_edges {
    vec_u32 predecessors; /* in the order of the phis' uses; a loop's back edge is the last */
    uint32_t successors[2];
    uint32_t successor_count;
};

/* With two linear successors, the last instruction is a conditional branch, taken to the first.
 * Jumps are implied. A block without a successor ends in s_endpgm or MIR_RETURN. */
struct mir_block {
    VEC(struct mir_inst *) insts; /* phis first */
    struct mir_edges linear, logical;
    bool is_logical;
    uint32_t loop; /* the innermost; 0 is the whole function */
};

/* Blocks `first` to `last`. Scalar phis are in `first`, and so are vector ones: it is logical, and
 * so is `first - 1`, its one other predecessor in both graphs. */
struct mir_loop {
    uint32_t first, last;
    uint32_t parent, depth;
};

/* A pc-relative one counts from the end of the s_getpc_b64 before it; finish adds the distance. */
struct mir_reference {
    uint32_t symbol; /* of the object */
    uint32_t kind;   /* enum object_relocation_kind */
    int64_t addend;
};

struct abi_module;

/* What $N stands for in inline asm. */
struct mir_asm_slot {
    uint32_t operand, dwords;
    isa_code reg; /* if set, there is no operand */
    char half;    /* 'l' or 'h' where the text names one, else 0 */
};

struct mir_asm {
    struct str text;
    const struct mir_asm_slot *slots;
    uint32_t slot_count;
    struct abi_module *module; /* has the assembler */
};

/* What the function may use. The ABI sets the ceilings; the scheduler picks the goals. */
struct mir_budget {
    uint32_t sgprs;                /* not counting vcc */
    uint32_t vector_registers;     /* VGPRs and AGPRs together */
    uint32_t min_agprs, max_agprs; /* of "amdgpu-agpr-alloc" */
    uint32_t max_waves;            /* beyond which fewer registers gain nothing */
    uint32_t vector_goal;          /* stay within this where that needs no spill */
    bool prefers_agpr_mfma, forbids_agpr_mfma;
};

struct mir_frame {
    uint32_t size, alignment; /* bytes for each lane: allocas; the allocator adds its own after */
    bool has_calls, has_dynamic_alloca;
    bool is_naked; /* its inline assembly saves registers itself */
};

struct mir_func {
    struct arena *arena;
    const struct isa_target *target;
    const struct ir_module *module;
    struct str name;
    bool is_kernel;
    uint32_t value_count; /* values are numbered from 1, both kinds together */
    VEC(struct mir_block) blocks;
    VEC(struct mir_loop) loops;
    VEC(struct mir_reference) references;
    VEC(struct mir_asm) asms;
    struct mir_budget budget;
    struct mir_frame frame;
    uint32_t
        parked_slots[2]; /* by bank: the even and the odd slots that regalloc_bound_liveness took */
};

/* Operands that make one slot. */
struct mir_slot {
    const struct mir_operand *dwords;
    uint32_t count;
};

#define MIR_ONE(operand) ((struct mir_slot){(struct mir_operand[]){operand}, 1})
#define MIR_EMPTY ((struct mir_slot){NULL, 0})

struct mir_slots {
    const struct mir_slot *slots;
    uint32_t count;
};

#define MIR_SLOTS(...)                                                                             \
    ((struct mir_slots){(struct mir_slot[]){__VA_ARGS__},                                          \
                        sizeof((struct mir_slot[]){__VA_ARGS__}) / sizeof(struct mir_slot)})
#define MIR_NO_SLOTS ((struct mir_slots){NULL, 0})

static inline struct mir_operand mir_constant(uint32_t bits)
{
    return (struct mir_operand){.number = bits, .kind = MIR_CONSTANT};
}

static inline struct mir_operand mir_physical(isa_code reg)
{
    return (struct mir_operand){.reg = reg, .kind = MIR_PHYSICAL};
}

static inline struct mir_operand mir_undef(enum mir_kind bank)
{
    return (struct mir_operand){.number = bank, .kind = MIR_UNDEF};
}

static inline struct mir_operand mir_new_value(struct mir_func *func, enum mir_kind kind)
{
    return (struct mir_operand){.number = ++func->value_count, .kind = kind};
}

static inline bool mir_is_value(struct mir_operand operand)
{
    return operand.kind >= MIR_SGPR;
}

static inline bool mir_same(struct mir_operand a, struct mir_operand b)
{
    return a.kind == b.kind && (a.kind == MIR_PHYSICAL ? a.reg == b.reg : a.number == b.number);
}

static inline struct mir_block *mir_block(const struct mir_func *func, uint32_t block)
{
    return &func->blocks.data[block];
}

/* An instruction with room for its operands, which the caller fills. */
struct mir_inst *mir_new_blank(struct mir_func *func, unsigned op, uint32_t def_count,
                               uint32_t operand_count);
/* A copy with room for `extra` more operands, which it does not count yet. */
struct mir_inst *mir_copy_inst(struct mir_func *func, const struct mir_inst *inst, uint32_t extra);
/* Adds a slot to an instruction that has room for it, and gives its first operand. */
struct mir_operand *mir_add_use(struct mir_inst *inst, struct mir_slot slot);
/* Copies the slots, and adds the flags that the row gives: ties, early clobbers, AGPRs, effects.
 * A use after the row's last is the old destination, and is tied to the first def. */
struct mir_inst *mir_new_inst(struct mir_func *func, unsigned op, struct mir_slots defs,
                              struct mir_slots uses);

#endif
