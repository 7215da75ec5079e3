/* Which waits and wait states a stream of instructions needs.
 *
 * Describe each instruction once. Then either step a state along one path, as the simulator does,
 * or solve a whole stream over all its paths, as the compiler and the checker do. A step goes on as
 * if whatever it found missing had been put in, so each fault is found once. */
#ifndef WAVEC_HAZARD_HAZARD_H
#define WAVEC_HAZARD_HAZARD_H

#include "base/bitset.h"
#include "base/vec.h"
#include "hazard/rules.h"

#define FOR_EACH_BIT(index, set)                                                                   \
    for (uint64_t rest_##index = (set), index;                                                     \
         rest_##index && (index = (unsigned)__builtin_ctzll(rest_##index), true);                  \
         rest_##index &= rest_##index - 1)

/* A bit for each of the model's rules. */
typedef uint64_t hazard_rule_set;

/* A reading of each enum hazard_clock. */
typedef uint32_t hazard_time
    __attribute__((vector_size(CLOCK_COUNT * sizeof(uint32_t)), aligned(8)));

/* What all instructions with the same classes and roles share. */
struct hazard_kind {
    uint64_t classes;
    uint32_t roles;
    uint8_t pass_index; /* into a rule's distances */
    uint8_t reach[2];   /* the longest distance that it produces, in states and in VALUs */
    hazard_rule_set sets_up, produces, consumes, ends;
    hazard_time ticks;
    const struct hazard_kind *next;
};

enum { HAZARD_MAX_RULES = 64, HAZARD_MAX_LATCHES = 8, HAZARD_KIND_BUCKETS = 64 };

/* The rules of one target. */
struct hazard_model {
    struct arena *arena;      /* for descriptions, states and findings */
    struct arena *kind_arena; /* the same, unless the model is reused */
    const struct isa_target *target;
    bool is_cautious; /* for the compiler: obeys HAZARD_CAUTION and distrusts unseen code */

    /* If set, whether two instructions' `access` values may name the same memory. A load into LDS,
     * or a scalar load, is then waited for before an access that could overtake it. */
    bool (*may_alias)(const void *context, uint32_t earlier, uint32_t later);
    const void *alias_context;

    const struct hazard_rule *rules[HAZARD_MAX_RULES]; /* latches first */
    uint8_t rule_count, latch_count;
    uint8_t longest_wait[COUNTER_COUNT];
    hazard_rule_set latches, need_overlap;
    hazard_rule_set consumed; /* by some instruction described so far */
    const struct hazard_kind *placeholder, *nop;
    struct hazard_operand *spare_operands, *spare_end;
    const struct hazard_kind *kinds[HAZARD_KIND_BUCKETS];
};

void hazard_model_init(struct hazard_model *model, struct arena *arena,
                       const struct isa_target *target, bool is_cautious);

/* Starts on other code, with another arena, and keeps what was learnt about kinds. */
void hazard_model_reuse(struct hazard_model *model, struct arena *arena);

/* Hardware registers, as s_setreg numbers them, follow the ordinary ones. */
enum { HAZARD_SETTING0 = ISA_REGISTER_COUNT, HAZARD_REGISTER_COUNT = HAZARD_SETTING0 + 64 };

struct hazard_operand {
    isa_code first, end;
    uint32_t roles; /* enum hazard_role */
};

#define HAZARD_NO_TARGET UINT32_MAX
/* In a fence: wait for the loads into LDS alone. */
enum { HAZARD_FENCE_LDS_DMA = 1 << COUNTER_COUNT };

struct hazard_inst {
    const struct hazard_kind *kind;
    const struct hazard_operand *operands; /* the writes first */
    uint64_t touched, written;             /* hashed registers: no bit in common means no overlap */
    uint32_t tag;                          /* the caller's own */
    uint32_t access;                       /* the caller's own, for may_alias */
    uint32_t target;                       /* the index that it may jump to, or HAZARD_NO_TARGET */
    uint16_t op;
    uint8_t operand_count, write_count;
    uint8_t marks;        /* the caller's own */
    uint8_t extra_states; /* of an s_nop */
    uint8_t counters;     /* a bit for each enum isa_counter that it raises */
    uint8_t in_order;     /* those of them on which it takes its turn */
    uint8_t fence;        /* counters that a cautious model drains before it */
    struct isa_wait wait; /* of a CLASS_WAIT */
};

/* For ENCODING_VOPD_X this describes the pair, inst[0] and inst[1]. Op 0 is a placeholder, which
 * takes no time and can carry a fence. */
void hazard_describe(struct hazard_model *model, const struct isa_inst *inst,
                     struct hazard_inst *described);
/* Makes `x` stand for the VOPD of the two. */
void hazard_describe_pair(struct hazard_model *model, struct hazard_inst *x,
                          const struct hazard_inst *y);
/* Makes a branch, or an s_setpc that stays in the stream, jump to an index. */
void hazard_set_target(struct hazard_model *model, struct hazard_inst *inst, uint32_t target);

static inline bool hazard_is(const struct hazard_inst *inst, uint64_t classes)
{
    return inst->kind->classes & classes;
}

static inline bool hazard_overlaps(const struct hazard_operand *operand, isa_code first,
                                   isa_code end)
{
    return operand->first < end && first < operand->end;
}

/* Whether the one writes a register that the other reads or writes. */
static inline bool hazard_writes_into(const struct hazard_inst *writer,
                                      const struct hazard_inst *other)
{
    if (!(writer->written & other->touched))
        return false;
    for (unsigned i = 0; i < writer->write_count; i++) {
        for (unsigned j = 0; j < other->operand_count; j++) {
            if (hazard_overlaps(&other->operands[j], writer->operands[i].first,
                                writer->operands[i].end))
                return true;
        }
    }
    return false;
}

static inline bool hazard_conflicts(const struct hazard_inst *a, const struct hazard_inst *b)
{
    return hazard_writes_into(a, b) || hazard_writes_into(b, a);
}

/* The wait states that must lie between the two, if nothing else does. */
unsigned hazard_distance(const struct hazard_model *model, const struct hazard_inst *producer,
                         const struct hazard_inst *consumer);

/* Whether this is a 64-bit shift whose count is the last VGPR of a granule. On a GPU with
 * FEATURE_SHIFT64_HIGH_REGISTER_BUG, the wave must then have the next register too. */
static inline bool hazard_shifts_by_eighth_register(const struct isa_inst *inst)
{
    return (inst->op == V_LSHLREV_B64 || inst->op == V_LSHRREV_B64 || inst->op == V_ASHRREV_I64) &&
           isa_is_vgpr(inst->uses[0]) && (inst->uses[0] - ISA_VGPR0) % 8 == 7;
}

/* Whether these halves of a VOPD have two VGPRs of one parity in a source slot. gfx11 may then
 * fail to wait for one of them (LLVM pull request 220348). */
static inline bool hazard_pair_loses_interlock(const struct isa_target *target,
                                               const struct isa_inst *x, const struct isa_inst *y)
{
    for (unsigned slot = 0; target->generation == GFX11 && slot < 2; slot++) {
        if (isa_is_vgpr(x->uses[slot]) && isa_is_vgpr(y->uses[slot]) &&
            (x->uses[slot] ^ y->uses[slot]) % 2 == 0)
            return true;
    }
    return false;
}

enum { HAZARD_FAULTY_BRANCH_OFFSET = 0x3f /* with FEATURE_BRANCH_OFFSET_3F_BUG */ };

/* What must go before an instruction, in this order. */
struct hazard_fix {
    struct isa_wait wait; /* has meaning only for `counters` */
    uint8_t counters;
    uint8_t nops;      /* wait states */
    uint16_t remedies; /* a bit for each enum hazard_remedy beyond those */
};

struct hazard_finding {
    const struct hazard_rule *rule;     /* NULL for a missing wait on a counter */
    const struct hazard_inst *producer; /* NULL for a latch: ask hazard_could_cause */
    const struct hazard_inst *consumer;
    isa_code first, end; /* the registers in question, if any */
    uint8_t severity;    /* enum hazard_severity */
    uint8_t counter;     /* of a missing wait */
    uint8_t needed;      /* the count to wait for, or the rule's distance */
    uint8_t found;       /* the distance that there is */
};

typedef VEC(struct hazard_finding) hazard_findings;

/* Such as "missing-wait" and "valu-sgpr-then-vmem". */
const char *hazard_finding_name(const struct hazard_finding *finding);
/* One clause each, with no full stop: what is wrong, and what to put before the consumer. */
void hazard_put_problem(struct buffer *out, const struct hazard_finding *finding);
void hazard_put_fix(struct buffer *out, const struct isa_target *target,
                    const struct hazard_finding *finding);
bool hazard_could_cause(const struct hazard_finding *finding, const struct hazard_inst *inst);

/* The state of a wave. A zeroed one has nothing under way. It points to the described
 * instructions, which must stay where they are. */

/* An access that may not have finished. */
struct hazard_pending {
    const struct hazard_inst *source;
    uint32_t turn; /* what `issued` was just after it */
    isa_code first, end;
    uint8_t counter;
    bool in_order;
    bool only_reads; /* it has yet to read the registers, not to write them */
};

/* A recent producer. */
struct hazard_recent {
    const struct hazard_inst *source;
    hazard_rule_set open;
    hazard_time time;
};

/* A bit for each scalar register from ISA_SGPR0 on. */
typedef unsigned __int128 hazard_scalars __attribute__((aligned(8)));

struct hazard_latch {
    hazard_scalars set_up, open;
};

typedef uint8_t hazard_register_set[HAZARD_REGISTER_COUNT / 8 + sizeof(uint64_t)];

struct hazard_state {
    VEC(struct hazard_pending) pending;
    uint64_t pending_classes, pending_hash; /* of their sources' classes and registers */
    hazard_register_set busy;               /* the registers in `pending` */
    uint32_t issued[COUNTER_COUNT];         /* in-order accesses so far */
    uint8_t counting;                       /* the counters that may be above zero */

    VEC(struct hazard_recent) recent;
    hazard_time now;
    bool has_just_returned;
    hazard_rule_set open, set_up; /* no fewer than `recent` and `latches` hold */
    struct hazard_latch latches[HAZARD_MAX_LATCHES];
};

/* Moves the state past one instruction. `findings` may be NULL; it grows in the model's arena. */
struct hazard_fix hazard_step(struct hazard_model *model, struct hazard_state *state,
                              const struct hazard_inst *inst, hazard_findings *findings);
/* The same for the table's rules alone, for a caller that follows the counters itself. */
struct hazard_fix hazard_step_rules(struct hazard_model *model, struct hazard_state *state,
                                    const struct hazard_inst *inst, hazard_findings *findings);
/* `to` keeps its own storage. */
void hazard_copy_state(struct hazard_model *model, struct hazard_state *to,
                       const struct hazard_state *from);
/* Whether a wait on counters, or an s_waitcnt_depctr, can change anything in this state. */
bool hazard_wait_matters(const struct hazard_state *state, const struct hazard_inst *wait);

/* All paths at once. */

struct hazard_entry {
    uint32_t index;
    bool is_called; /* a function, not a kernel */
};

struct hazard_stream {
    const struct hazard_inst *insts;
    uint32_t count;
    const struct hazard_entry *entries;
    uint32_t entry_count;
};

/* Control enters a run at its first instruction only, and may leave at any branch. */
struct hazard_run {
    uint32_t first, end;
    uint32_t loop_end;          /* after the last jump back to it, or 0 */
    struct hazard_state *entry; /* the worst of all paths; NULL if there is none */
    bool is_stale;
};

struct hazard_solution {
    struct hazard_fix *fixes; /* for each instruction */
    struct hazard_run *runs;
    uint32_t run_count;
};

/* With a cautious model, a placeholder or jump that leads into the loop just after it takes the
 * waits that only the first trip would need. */
struct hazard_solution hazard_solve(struct hazard_model *model, const struct hazard_stream *stream);

#endif
