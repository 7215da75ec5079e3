/* What the stages of the allocator share. regalloc.c lists them in order. */
#ifndef WAVEC_REGALLOC_ALLOCATION_H
#define WAVEC_REGALLOC_ALLOCATION_H

#include "base/sort.h"
#include "regalloc/regalloc.h"
#include "regalloc/regset.h"

/* Time runs in layout order. Each block has one step for its entry and one for each
 * instruction, and each step has these points. */
enum point { POINT_USE, POINT_CLOBBER, POINT_DEF, POINTS_PER_STEP = 4 };

enum { VCC_LIFETIME = 48 * POINTS_PER_STEP }; /* a mask that lives longer leaves vcc to others */

static inline uint32_t point_at(uint32_t step, enum point point)
{
    return step * POINTS_PER_STEP + point;
}

/* The points from `start` up to `end`. Lists of them are sorted, and end at index 0. */
struct segment {
    uint32_t start, end, next;
};

/* Facts that outlast a rewrite of the function. */
struct value_facts {
    uint32_t origin; /* the value that this one is a copy of, or 0 */
    uint32_t constant;
    bool is_constant, in_agpr;
};

struct value {
    uint32_t segments; /* until its group takes them over */
    uint32_t end;      /* of the last segment */
    uint32_t group;    /* 0 for a loner, which needs no particular register or neighbour */
    uint32_t stamp;    /* of the last count of an overhead that met it */
    int16_t offset;    /* its column in the group */
    isa_code reg;      /* where it is now, during assignment */
    uint8_t file;
    bool is_live : 1; /* during the measuring walk */
    bool wants_vcc : 1;
    bool is_astray : 1; /* defined away from home, in a tuple of another group */
};

/* Values that take turns in one register. */
struct column {
    uint32_t segments;
    uint32_t finger; /* a segment near the last change, where the next search may start */
};

enum { MAX_GROUP_WIDTH = 64 };

/* Columns that lie side by side, so that tuples, ties and phis need no copy. */
struct group {
    struct column *columns;
    uint32_t parent; /* the group that absorbed this one, or 0 */
    int16_t shift;   /* from this group's offsets to the parent's */
    int16_t first;   /* the offset of columns[0]; 0 once grouping is done */
    int16_t hint;    /* the register that a fixed operand asks for offset 0, or 0 */
    isa_code home;   /* of columns[0], or ISA_NONE */
    uint8_t width, file;
    uint8_t align_mask, phase; /* the register of offset 0, masked, must equal the phase */
    bool wants_vcc, is_planned;
    bool is_simple; /* born in one instruction, and left to find its place then */
};

enum { PLAIN_OPERANDS = 6, SITES_AHEAD = 24 /* how far a walk over them prefetches */ };

/* An instruction with a tuple, a tie, a fixed operand or more than PLAIN_OPERANDS; or a phi. */
struct site {
    struct mir_inst *inst;
    uint32_t step, block;
    /* These spare most walks over the sites a look at the instruction. */
    uint16_t op;
    uint16_t flags;       /* of all its operands */
    uint8_t depth;        /* as heat_of_block gives it */
    bool has_special_def; /* false if none is fixed or wider than a dword */
};

struct call {
    uint32_t step;
    uint32_t survivors[FILE_COUNT];
};

/* A register; past those a spill lane; past those a dword of scratch. */
typedef uint32_t location;

/* `from` is 0 for a constant. */
struct move {
    location to, from;
    uint32_t constant;
};

struct helper {
    isa_code first;
    uint8_t width;
};

/* Registers that no value gets. They start at the top of their file and sink at the end. */
struct helpers {
    isa_code scalar_pair, scalar_address, vector_temporary;
    isa_code ferry, ferry_exec; /* for scalars in scratch: a VGPR, and a pair that keeps exec */
    VEC(isa_code) lanes;        /* their lanes hold spilled SGPRs */
    VEC(isa_code) whole_wave;   /* for MIR_WHOLE_WAVE values */
    VEC(struct helper) taken;
    struct regset all[FILE_COUNT];
};

struct trace;

struct allocation {
    struct mir_func *func;
    const struct isa_target *target;
    struct arena *arena; /* what outlasts a rewrite lies in the function's own */
    struct arena_mark unmeasured;
    struct arena survey; /* of `demand` and `sites`, which assignment does without */
    struct mir_liveness liveness;
    VEC(struct value_facts) facts;

    uint32_t (*edge_index)[MIR_BANK_COUNT][2]; /* a block's place among each successor's edges */

    /* ranges.c */
    struct value *values;
    VEC(struct segment) segments;
    uint32_t *first_step;            /* by block, and one past the last */
    uint32_t (*demand)[FILE_COUNT];  /* by step */
    uint32_t peak[FILE_COUNT];       /* of the demand */
    VEC(struct site) sites;          /* last first */
    VEC(struct call) calls;          /* last first */
    struct regset fixed[FILE_COUNT]; /* what some operand asks for by name */
    uint32_t all_flags, most_operands, stamp;

    /* regalloc.c */
    struct regset allowed[FILE_COUNT], callee_saved[FILE_COUNT];
    struct regset overflow; /* VGPRs that cost a wave, for a plan that needs them */
    struct helpers helpers;

    /* groups.c and plan.c */
    VEC(struct group) groups;
    uint32_t reservations[ISA_REGISTER_COUNT]; /* the segments that are planned for each */

    /* spill.c and slots.c */
    VEC(location) slot_locations;
    uint32_t lane_count, scratch_dwords;
    uint32_t scalar_dwords; /* the first of scratch, for scalars that found no lane */

    /* The output. */
    struct mir_code *code;
    uint32_t guard_end; /* in the code: just past the last guarded access, and its mask */
    isa_code guard_mask;
    /* By block: the registers of its live-ins, then one for each instruction among its phis. */
    isa_code *(*entry_regs)[MIR_BANK_COUNT];
    bool is_used[ISA_REGISTER_COUNT];
    uint32_t source_location; /* for the notes of inserted code */
    struct move_marks *move_marks;
    location spare_scratch;
    struct trace *trace; /* for the checker, or NULL */
};

static inline enum mir_bank bank_of_file(enum file file)
{
    return file == FILE_SGPR ? MIR_SCALAR : MIR_VECTOR;
}

static inline bool is_value_in(const struct allocation *a, struct mir_operand operand,
                               enum file file)
{
    return mir_is_value(operand) && a->values[operand.number].file == file;
}

static inline isa_code home_of(const struct allocation *a, const struct value *value)
{
    isa_code home = a->groups.data[value->group].home;
    return home ? (isa_code)(home + value->offset) : ISA_NONE;
}

static inline uint32_t origin_of(const struct allocation *a, uint32_t number)
{
    while (a->facts.data[number].origin)
        number = a->facts.data[number].origin;
    return number;
}

static inline location location_of(const struct allocation *a, struct mir_operand operand,
                                   isa_code reg)
{
    return operand.kind == MIR_SPILLED ? a->slot_locations.data[operand.number] : reg;
}

static inline uint32_t alignment_of(const struct allocation *a, enum file file, uint32_t width)
{
    if (width == 1)
        return 1;
    if (file == FILE_SGPR)
        return width == 2 ? 2 : 4;
    return isa_has(a->target, FEATURE_ALIGNED_VGPRS) ? 2 : 1;
}

static inline uint32_t depth_of_block(const struct mir_func *func, uint32_t block)
{
    uint32_t loop = mir_block(func, block)->loop;
    return loop ? func->loops.data[loop].depth : 0;
}

enum { DEEPEST_LOOP = 3 }; /* deeper ones count as no hotter */

static inline uint32_t heat_of_block(const struct mir_func *func, uint32_t block)
{
    return MIN(depth_of_block(func, block), (uint32_t)DEEPEST_LOOP);
}

/* How often the block runs, by a guess. */
static inline uint32_t weight_of_block(const struct mir_func *func, uint32_t block)
{
    return 1U << 4 * heat_of_block(func, block);
}

static inline bool is_loop_header(const struct mir_func *func, uint32_t block)
{
    uint32_t loop = mir_block(func, block)->loop;
    return loop && func->loops.data[loop].first == block;
}

/* How many instructions it takes to hold all the block's phis. */
static inline uint32_t count_phis(const struct mir_block *block)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->insts.count && block->insts.data[i]->op <= MIR_PHI; i++)
        count = block->insts.data[i]->op == MIR_PHI ? i + 1 : count;
    return count;
}

static inline bool starts_whole_wave_run(const struct mir_inst *inst)
{
    return inst->op == S_OR_SAVEEXEC_B32 || inst->op == S_OR_SAVEEXEC_B64;
}

/* A phi whose result is spilled names its bank in `aux`. */
static inline bool is_phi_of(const struct mir_inst *inst, enum mir_bank bank)
{
    if (inst->op != MIR_PHI)
        return false;
    return (inst->operands[0].kind == MIR_SPILLED ? inst->aux : mir_bank_of(inst->operands[0])) ==
           bank;
}

static inline struct mir_operand single(struct mir_operand operand)
{
    return (struct mir_operand){.number = operand.number, .kind = operand.kind, .width = 1};
}

/* Where a run of loads may be replayed, a result that overlaps an address of the run costs a
 * break. Loads of one run have the same kind; all else has 0. */
static inline unsigned regalloc_clause_kind(unsigned op)
{
    return isa_is(op, IS_LOAD) ? isa_row(op)->flags & (IS_VMEM | IS_SMEM) : 0;
}

/* regalloc.c: all stages but the check and the frame. */
struct allocation *regalloc_allocate(struct mir_func *func, struct mir_liveness liveness,
                                     struct mir_code *code, bool traces, struct arena *scratch);

/* prepare.c */

/* Gives true if the liveness no longer holds. */
bool regalloc_prepare(struct allocation *a);
/* `width` is a power of two. */
isa_code regalloc_take_helper(struct allocation *a, enum file file, uint32_t width,
                              bool survives_calls);

/* whole_wave.c: turns MIR_WHOLE_WAVE values into physical registers. */
void regalloc_place_whole_waves(struct allocation *a);

/* ranges.c */

/* Finds the segments of each value, kill flags and the demand for registers. */
void regalloc_measure(struct allocation *a);
/* What the instruction needs beyond the values that are live before it. Reads kill flags. */
void regalloc_find_overhead(struct allocation *a, const struct mir_inst *inst,
                            uint32_t extra[FILE_COUNT]);
/* Starts the tuples of a run of loads with the run, where there are registers to spare. */
void regalloc_widen_clauses(struct allocation *a);
/* The file that the slot lies in, or FILE_COUNT if it takes no register. */
enum file regalloc_file_of_slot(const struct allocation *a, const struct mir_inst *inst,
                                const struct mir_operand *slot);
/* Whether no dword of the slot is needed afterwards. */
bool regalloc_slot_dies(const struct mir_operand *slot);
/* A new value that holds what `source` does. */
struct mir_operand regalloc_new_copy(struct allocation *a, struct mir_operand source);
/* A MIR_COPY of pairs: a destination, then its source. */
struct mir_inst *regalloc_copy_inst(struct allocation *a, const struct mir_operand *pairs,
                                    uint32_t pair_count, uint32_t source_location);
/* Whether the instruction only gives its defs constants. If so, `bits` gets them. */
bool regalloc_moves_constant(const struct mir_inst *inst, uint32_t bits[2]);

/* These rewrite the function; measure it again if they give true. */

/* banks.c: moves values to AGPRs where operands demand it, or until the rest fit `vgprs`. */
bool regalloc_choose_banks(struct allocation *a, uint32_t vgprs, uint32_t agprs);
/* remat.c: repeats cheap moves near their uses, to get the VGPRs down to the limit. */
bool regalloc_rematerialize(struct allocation *a, uint32_t limit, bool all_or_nothing);
/* spill.c: gets the demand within the allowed registers. Slots take `spare_agprs` first. */
bool regalloc_spill(struct allocation *a, enum file file, struct regset spare_agprs);
bool regalloc_must_spill(const struct allocation *a, enum file file);

void regalloc_form_groups(struct allocation *a);
/* Gives groups their homes. */
void regalloc_plan(struct allocation *a);
/* Gives every operand a register, and writes the code. */
void regalloc_assign(struct allocation *a);

/* emit.c */

/* Gives a cleared instruction at the end of the code. */
struct isa_inst *regalloc_append(struct allocation *a, unsigned op);
void regalloc_append_simple(struct allocation *a, unsigned op, isa_code def, isa_code first_use,
                            isa_code second_use);
/* The variant of a 32-bit scalar op that works on a lane mask. */
unsigned regalloc_mask_op(const struct allocation *a, unsigned op);
/* `regs` has the register of each operand, or ISA_NONE. */
void regalloc_emit(struct allocation *a, const struct mir_inst *inst, const isa_code *regs);

/* moves.c */

location regalloc_lane_location(uint32_t lane);
location regalloc_scratch_location(const struct allocation *a, uint32_t dword);
/* Where a dword of spill scratch lies in the frame. */
uint32_t regalloc_scratch_offset(const struct allocation *a, uint32_t dword);
void regalloc_emit_scratch(struct allocation *a, bool is_store, isa_code data, uint32_t dwords,
                           isa_code base, uint32_t offset);
void regalloc_emit_lane(struct allocation *a, bool is_store, isa_code data, uint32_t lane);
/* Emits code that does all the moves at once, and keeps scc and m0. It may reorder them. */
void regalloc_emit_moves(struct allocation *a, struct move *moves, uint32_t count);

/* frame.c: adds the prologue and epilogues, sinks the helpers, and counts the registers. */
void regalloc_finish_frame(struct allocation *a);

#endif
