/* The state of the one walk that gives out registers. It runs in layout order; the first
 * predecessor of a block settles where the block expects its values, and the others comply. */
#ifndef WAVEC_REGALLOC_ASSIGNMENT_H
#define WAVEC_REGALLOC_ASSIGNMENT_H

#include "regalloc/allocation.h"

typedef VEC(struct move) vec_move;

/* The registers of a def, a use, or both. */
struct window {
    uint32_t def, use;
    uint32_t width;
    isa_code fixed;
    bool is_early;
};

struct assignment {
    struct allocation *a;
    uint32_t occupant[ISA_REGISTER_COUNT];
    uint32_t shadow[ISA_REGISTER_COUNT]; /* a value of which a free register still has a copy */
    struct regset occupied[FILE_COUNT], shadowed[FILE_COUNT];
    struct regset promised[FILE_COUNT]; /* to groups that the plan had no room for */

    struct regset taken[FILE_COUNT]; /* at the block entry that is being decided */

    bool minds_clauses;
    unsigned clause_kind;
    struct regset clause_sources[FILE_COUNT]; /* what the current run of loads has read */
    uint32_t block, step;
    uint32_t calls_left, next_call; /* the point of its clobber, or UINT32_MAX */
    isa_code *regs;                 /* of the instruction's operands */
    vec_move moves, other_moves;
    struct window *windows; /* room for one for each operand */
};

static inline struct regset free_registers(const struct assignment *s, enum file file)
{
    return regset_without(s->a->allowed[file], &s->occupied[file]);
}

static inline void occupy(struct assignment *s, uint32_t number, isa_code reg)
{
    struct value *value = &s->a->values[number];
    value->reg = reg;
    s->occupant[reg] = number;
    regset_add(&s->occupied[file_of_register(reg)], reg);
    regset_remove(&s->shadowed[file_of_register(reg)], reg);
    s->a->is_used[reg] = true;
}

/* The value still names the register afterwards. */
static inline void vacate_register(struct assignment *s, isa_code reg)
{
    s->occupant[reg] = 0;
    regset_remove(&s->occupied[file_of_register(reg)], reg);
}

static inline void vacate(struct assignment *s, uint32_t number)
{
    vacate_register(s, s->a->values[number].reg);
}

/* From when the plan next needs the register. */
static inline uint32_t reserved_from(struct assignment *s, isa_code reg)
{
    const struct segment *segments = s->a->segments.data;
    uint32_t *at = &s->a->reservations[reg];
    while (segments[*at].end <= point_at(s->step, POINT_DEF))
        *at = segments[*at].next;
    return segments[*at].start;
}

/* Whether a value could stay in the register until the point, undisturbed. */
static inline bool can_stay(struct assignment *s, isa_code reg, uint32_t end)
{
    return reserved_from(s, reg) >= end &&
           (end <= s->next_call || regset_has(&s->a->callee_saved[file_of_register(reg)], reg));
}

static inline bool is_at_home(const struct assignment *s, const struct value *value)
{
    return value->reg == home_of(s->a, value);
}

/* assign.c */

/* The candidate in which the value can stay longest, or ISA_NONE if there is none. */
isa_code regalloc_pick(struct assignment *s, const struct value *value, struct regset candidates);
/* The value's home. If its group has none yet, this finds the least crowded place. */
isa_code regalloc_find_home(struct assignment *s, const struct value *value);

/* Where a def slot belongs, or ISA_NONE. */
isa_code regalloc_home_of_def(struct assignment *s, const struct mir_operand *slot);

/* place.c: fills `regs` for the operands in one file, whatever has to move for that. Afterwards
 * the uses that die have left, and the defs have arrived. */
void regalloc_place(struct assignment *s, const struct mir_inst *inst, enum file file);

/* edges.c */

void regalloc_enter_block(struct assignment *s, enum mir_bank bank);
/* `fork` is the MIR_FORK that has just been placed, or NULL. */
void regalloc_leave_block(struct assignment *s, enum mir_bank bank, const struct mir_inst *fork);

#endif
