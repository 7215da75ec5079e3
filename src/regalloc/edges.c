/* Where each block expects its values, and the copies that get them there. */
#include "regalloc/assignment.h"

/* One bank of a block's `entry_regs`. */
struct entry {
    struct assignment *s;
    const struct mir_block *block;
    enum mir_bank bank;
    struct mir_value_set in;
    uint32_t count;
    bool is_header;
    isa_code *regs;
    uint32_t edge; /* the current block's place among the predecessors */
};

static struct entry entry_of(struct assignment *s, uint32_t block, enum mir_bank bank)
{
    struct entry entry = {.s = s,
                          .block = mir_block(s->a->func, block),
                          .bank = bank,
                          .is_header = is_loop_header(s->a->func, block),
                          .in = s->a->liveness.blocks[block].in[bank],
                          .regs = s->a->entry_regs[block][bank]};
    entry.count = entry.in.count + count_phis(entry.block);
    return entry;
}

/* NULL unless this is a phi of the entry's bank. */
static const struct mir_inst *phi_at(const struct entry *entry, uint32_t index)
{
    const struct mir_inst *inst = entry->block->insts.data[index - entry->in.count];
    return is_phi_of(inst, entry->bank) ? inst : NULL;
}

/* The value that needs a register here, or 0. */
static uint32_t number_at(const struct entry *entry, uint32_t index)
{
    if (index < entry->in.count)
        return entry->in.values[index];
    const struct mir_inst *phi = phi_at(entry, index);
    return phi && mir_is_value(phi->operands[0]) && !(phi->operands[0].flags & MIR_KILL)
               ? phi->operands[0].number
               : 0;
}

/* Where it is now, or ISA_NONE. */
static isa_code source_at(const struct entry *entry, uint32_t index)
{
    const struct value *values = entry->s->a->values;
    if (index < entry->in.count)
        return values[entry->in.values[index]].reg;
    struct mir_operand use = phi_at(entry, index)->operands[1 + entry->edge];
    return mir_is_value(use) ? values[use.number].reg : ISA_NONE;
}

enum wish { WISH_STAY_HOME, WISH_HOME, WISH_STAY_FOR_GOOD, WISH_STAY, WISH_ANY };

static isa_code wished_register(struct entry *entry, uint32_t index, const struct value *value,
                                enum wish wish)
{
    struct assignment *s = entry->s;
    isa_code source = source_at(entry, index);
    if (source && file_of_register(source) != value->file)
        source = ISA_NONE;
    switch (wish) {
    case WISH_STAY_HOME:
        return source == home_of(s->a, value) ? source : ISA_NONE;
    case WISH_HOME:
        return regalloc_find_home(s, value);
    case WISH_STAY_FOR_GOOD:
        return source && can_stay(s, source, value->end) ? source : ISA_NONE;
    case WISH_STAY:
        return source;
    default:
        return regalloc_pick(
            s, value, regset_without(s->a->allowed[value->file], &entry->s->taken[value->file]));
    }
}

/* Grants the wish to those from `first` up to `end` that have no register yet, where it can. */
static void grant(struct entry *entry, uint32_t first, uint32_t end, enum wish wish)
{
    for (uint32_t i = first; i < end; i++) {
        uint32_t number = entry->regs[i] ? 0 : number_at(entry, i);
        if (!number)
            continue;
        const struct value *value = &entry->s->a->values[number];
        isa_code reg = wished_register(entry, i, value, wish);
        diag_assert(entry->s->a->arena->diag, reg || wish != WISH_ANY);
        if (reg && !regset_has(&entry->s->taken[value->file], reg)) {
            regset_add(&entry->s->taken[value->file], reg);
            entry->regs[i] = reg;
        }
    }
}

/* A copy before a loop is cheap, so there everything moves to where it can stay. */
static void decide_entry(struct entry *entry, uint32_t block)
{
    struct allocation *a = entry->s->a;
    entry->regs = a->entry_regs[block][entry->bank] = arena_new(a->arena, isa_code, entry->count);
    if (entry->is_header || entry->count > entry->in.count)
        memset(entry->s->taken, 0, sizeof entry->s->taken);
    if (entry->is_header) {
        grant(entry, 0, entry->count, WISH_STAY_HOME);
        grant(entry, entry->in.count, entry->count, WISH_HOME);
        grant(entry, 0, entry->in.count, WISH_HOME);
        grant(entry, 0, entry->count, WISH_STAY_FOR_GOOD);
        grant(entry, 0, entry->count, WISH_ANY);
        return;
    }
    for (uint32_t i = 0; i < entry->in.count; i++)
        entry->regs[i] = a->values[entry->in.values[i]].reg;
    if (entry->count == entry->in.count)
        return;
    for (uint32_t i = 0; i < entry->in.count; i++)
        regset_add(&entry->s->taken[file_of_register(entry->regs[i])], entry->regs[i]);
    grant(entry, entry->in.count, entry->count, WISH_HOME);
    grant(entry, entry->in.count, entry->count, WISH_STAY);
    grant(entry, entry->in.count, entry->count, WISH_ANY);
}

/* Lists a move for all that the successor needs, but for live-ins that are in place. */
static void list_moves(struct assignment *s, enum mir_bank bank, uint32_t successor,
                       vec_move *moves)
{
    struct allocation *a = s->a;
    uint32_t block = mir_edges_of(mir_block(a->func, s->block), bank)->successors[successor];
    struct entry entry = entry_of(s, block, bank);
    entry.edge = a->edge_index[s->block][bank][successor];
    bool is_first = !entry.regs;
    if (is_first)
        decide_entry(&entry, block);

    moves->count = 0;
    vec_reserve(a->arena, moves, entry.count);
    for (uint32_t i = 0; (!is_first || entry.is_header) && i < entry.in.count; i++) {
        isa_code source = a->values[entry.in.values[i]].reg;
        if (source != entry.regs[i])
            moves->data[moves->count++] = (struct move){entry.regs[i], source, 0};
    }
    for (uint32_t i = entry.in.count; i < entry.count; i++) {
        const struct mir_inst *phi = phi_at(&entry, i);
        if (!phi)
            continue;
        struct mir_operand use = phi->operands[1 + entry.edge];
        struct move move = {location_of(a, phi->operands[0], entry.regs[i]),
                            location_of(a, use, source_at(&entry, i)), use.number};
        if (use.kind == MIR_PHYSICAL)
            move.from = use.reg;
        if (move.to && use.kind != MIR_UNDEF)
            moves->data[moves->count++] = move;
    }
}

/* A slot may be an AGPR that no value gets. */
static bool is_slot(const struct allocation *a, location place)
{
    return place >= ISA_REGISTER_COUNT ||
           !regset_has(&a->allowed[file_of_register((isa_code)place)], (isa_code)place);
}

/* Whether the moves overwrite what the lanes on the other edge need: the sources of their moves
 * if those are still to come, else the targets. The other edge's slots are not listed. */
static bool harms(struct assignment *s, const vec_move *moves, uint32_t other_edge,
                  const vec_move *others, bool others_are_done)
{
    bool has_effect = false;
    for (uint32_t i = 0; i < moves->count; i++)
        has_effect |= moves->data[i].to != moves->data[i].from;
    if (!has_effect)
        return false;
    struct entry entry =
        entry_of(s, mir_block(s->a->func, s->block)->logical.successors[other_edge], MIR_VECTOR);
    uint64_t needed[BITSET_WORDS(ISA_REGISTER_COUNT)] = {0};
    for (uint32_t i = 0; i < entry.in.count; i++)
        bitset_add(needed, others_are_done ? entry.regs[i] : source_at(&entry, i));
    for (uint32_t i = 0; i < others->count; i++) {
        location place = others_are_done ? others->data[i].to : others->data[i].from;
        if (place < ISA_REGISTER_COUNT)
            bitset_add(needed, place);
    }
    for (uint32_t i = 0; i < moves->count; i++) {
        struct move move = moves->data[i];
        if (move.to != move.from && (is_slot(s->a, move.to) || bitset_has(needed, move.to)))
            return true;
    }
    return false;
}

static void emit_on_edge(struct assignment *s, vec_move *moves, bool needs_mask, uint32_t successor,
                         isa_code mask)
{
    struct allocation *a = s->a;
    isa_code saved = a->helpers.scalar_pair;
    unsigned move_op = regalloc_mask_op(a, S_MOV_B32);
    if (needs_mask && successor == 0) {
        regalloc_append_simple(a, regalloc_mask_op(a, S_AND_SAVEEXEC_B32), saved, mask, ISA_NONE);
    } else if (needs_mask) {
        regalloc_append_simple(a, move_op, saved, ISA_EXEC, ISA_NONE);
        regalloc_append_simple(a, regalloc_mask_op(a, S_AND_NOT1_B32), ISA_EXEC, ISA_EXEC, mask);
    }
    regalloc_emit_moves(a, moves->data, moves->count);
    if (needs_mask)
        regalloc_append_simple(a, move_op, ISA_EXEC, saved, ISA_NONE);
}

static void leave_by_fork(struct assignment *s, const struct mir_inst *fork)
{
    isa_code mask = s->regs[0];
    if (!mask)
        mask = ISA_INTEGER(fork->operands[0].number ? -1 : 0);
    list_moves(s, MIR_VECTOR, 0, &s->moves);
    list_moves(s, MIR_VECTOR, 1, &s->other_moves);
    bool first_harms = harms(s, &s->moves, 1, &s->other_moves, false);
    bool second_harms = harms(s, &s->other_moves, 0, &s->moves, true);
    emit_on_edge(s, &s->moves, first_harms, 0, mask);
    emit_on_edge(s, &s->other_moves, second_harms, 1, mask);
}

/* Whether the successor comes next and can go on with the registers as they are. */
static bool falls_through(const struct assignment *s, enum mir_bank bank, uint32_t successor)
{
    const struct allocation *a = s->a;
    const vec_u32 *predecessors = &mir_edges_of(mir_block(a->func, successor), bank)->predecessors;
    return predecessors->count == 1 && predecessors->data[0] + 1 == successor &&
           mir_same_set(a->liveness.blocks[successor - 1].out[bank],
                        a->liveness.blocks[successor].in[bank]);
}

void regalloc_leave_block(struct assignment *s, enum mir_bank bank, const struct mir_inst *fork)
{
    const struct mir_edges *edges = mir_edges_of(mir_block(s->a->func, s->block), bank);
    if (fork && edges->successor_count == 2) {
        leave_by_fork(s, fork);
        return;
    }
    for (uint32_t i = 0; i < edges->successor_count; i++) {
        uint32_t code_size = s->a->code->insts.count;
        /* The checker wants its claims even so. */
        if (falls_through(s, bank, edges->successors[i]) && !s->a->trace)
            continue;
        list_moves(s, bank, i, &s->moves);
        regalloc_emit_moves(s->a, s->moves.data, s->moves.count);
        diag_assert(s->a->arena->diag,
                    edges->successor_count == 1 || code_size == s->a->code->insts.count);
    }
}

void regalloc_enter_block(struct assignment *s, enum mir_bank bank)
{
    struct allocation *a = s->a;
    bool keeps_state = falls_through(s, bank, s->block);
    for (unsigned file = 0; file < FILE_COUNT; file++) {
        if (bank_of_file(file) != bank)
            continue;
        s->promised[file] = s->shadowed[file] = (struct regset){0};
        if (keeps_state)
            continue;
        int32_t first = MAX(file_base(file), 0),
                end = file_base(file) + (int32_t)regset_end(&s->occupied[file]);
        if (end > first)
            memset(&s->occupant[first], 0, (size_t)(end - first) * sizeof(uint32_t));
        s->occupied[file] = (struct regset){0};
    }
    if (keeps_state)
        return;
    struct entry entry = entry_of(s, s->block, bank);
    diag_assert(a->arena->diag, entry.regs || !entry.in.count);
    for (uint32_t i = 0; i < entry.in.count; i++) {
        uint32_t number = s->occupant[entry.regs[i]] = entry.in.values[i];
        a->values[number].reg = entry.regs[i];
        regset_add(&s->occupied[a->values[number].file], entry.regs[i]);
        a->is_used[entry.regs[i]] = true;
    }
    for (uint32_t i = entry.in.count; entry.regs && i < entry.count; i++)
        if (entry.regs[i])
            occupy(s, number_at(&entry, i), entry.regs[i]);
}
