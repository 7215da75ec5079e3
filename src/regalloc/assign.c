/* The walk, and the common case: the uses are in place, and the defs find their registers free. */
#include "regalloc/assignment.h"
#include "regalloc/check.h"

isa_code regalloc_pick(struct assignment *s, const struct value *value, struct regset candidates)
{
    enum file file = value->file;
    if (value->end > s->next_call)
        regset_prefer(&candidates, regset_common(candidates, &s->a->callee_saved[file]));
    else if (!s->a->func->is_kernel)
        regset_prefer(&candidates, regset_without(candidates, &s->a->callee_saved[file]));
    regset_prefer(&candidates, regset_without(regset_without(candidates, &s->promised[file]),
                                              &s->shadowed[file]));

    isa_code best = ISA_NONE;
    uint32_t best_until = 0;
    for (isa_code reg; (reg = regset_pop(&candidates, file));) {
        uint32_t until = reserved_from(s, reg);
        if (until >= value->end)
            return reg;
        if (!best || until > best_until) {
            best = reg;
            best_until = until;
        }
    }
    return best;
}

static uint32_t crowding(struct assignment *s, const struct group *group, isa_code home,
                         uint32_t end)
{
    uint32_t cost = 0;
    for (isa_code reg = home; reg < home + group->width; reg++) {
        if (!regset_has(&s->a->allowed[group->file], reg) || (reg == ISA_VCC && reg != home))
            return UINT32_MAX;
        if (s->occupant[reg])
            cost += is_at_home(s, &s->a->values[s->occupant[reg]]) ? 8 : 2;
        cost += regset_has(&s->promised[group->file], reg) ? 4 : 0;
        cost += can_stay(s, reg, end) ? 0 : 3;
    }
    return cost;
}

static bool can_stay_together(struct assignment *s, const struct group *group, isa_code home)
{
    const struct segment *segments = s->a->segments.data;
    for (uint32_t k = 0; k < group->width; k++)
        if (!can_stay(s, (isa_code)(home + k), segments[group->columns[k].segments].end) ||
            (k && home + k == ISA_VCC))
            return false;
    return true;
}

/* A free place in which a simple group is never disturbed, or ISA_NONE. */
static isa_code pick_for_group(struct assignment *s, const struct group *group)
{
    struct regset vacant =
        regset_without(free_registers(s, group->file), &s->promised[group->file]);
    if (!s->a->func->is_kernel && s->next_call == UINT32_MAX)
        vacant = regset_without(vacant, &s->a->callee_saved[group->file]);
    struct regset homes = regset_common(regset_aligned(group->align_mask, group->phase), &vacant);
    for (uint32_t k = 1; k < group->width; k++) {
        vacant = regset_lowered(vacant, 1);
        homes = regset_common(homes, &vacant);
    }
    if (group->hint && regset_has(&homes, ISA_VCC) && can_stay_together(s, group, ISA_VCC))
        return ISA_VCC;
    for (isa_code home; (home = regset_pop(&homes, group->file));)
        if (can_stay_together(s, group, home))
            return home;
    return ISA_NONE;
}

static void settle_homeless(struct assignment *s, struct group *group, uint32_t end)
{
    struct regset homes =
        regset_common(regset_aligned(group->align_mask, group->phase), &s->a->allowed[group->file]);
    uint32_t best_cost = UINT32_MAX;
    for (isa_code home; best_cost && (home = regset_pop(&homes, group->file));) {
        uint32_t cost = regset_bit(home) + group->width <= FILE_SIZE ? crowding(s, group, home, end)
                                                                     : UINT32_MAX;
        if (cost < best_cost) {
            best_cost = cost;
            group->home = home;
        }
    }
    for (uint32_t k = 0; group->home && k < group->width; k++)
        regset_add(&s->promised[group->file], (isa_code)(group->home + k));
}

isa_code regalloc_find_home(struct assignment *s, const struct value *value)
{
    struct group *group = &s->a->groups.data[value->group];
    if (value->group && !group->home) {
        if (group->is_simple)
            group->home = pick_for_group(s, group);
        if (!group->home)
            settle_homeless(s, group, value->end);
    }
    return home_of(s->a, value);
}

isa_code regalloc_home_of_def(struct assignment *s, const struct mir_operand *slot)
{
    for (uint32_t k = 0; k < slot->width; k++) {
        const struct value *value = &s->a->values[slot[k].number];
        if (!value->is_astray) {
            isa_code home = regalloc_find_home(s, value);
            return home ? (isa_code)(home - k) : ISA_NONE;
        }
    }
    return ISA_NONE;
}

static bool is_available(struct assignment *s, isa_code reg, const struct value *value)
{
    return !s->occupant[reg] && file_of_register(reg) == value->file &&
           regset_has(&s->a->allowed[value->file], reg) && can_stay(s, reg, value->end);
}

/* With its result in place of the addend, a multiply-add has a short form. */
static bool has_accumulating_form(unsigned op)
{
    return op == V_FMA_F32 || op == V_FMA_F16 || op == V_MAD_F32 || op == V_DOT2_F32_F16;
}

/* What regalloc_pick would try first. */
static inline isa_code lowest_unclaimed(const struct assignment *s, enum file file)
{
    for (unsigned i = file == FILE_SGPR ? regset_bit(ISA_SGPR0) / 64 : 0; i < REGSET_WORDS; i++) {
        uint64_t word =
            s->a->allowed[file].words[i] &
            ~(s->occupied[file].words[i] | s->promised[file].words[i] | s->shadowed[file].words[i]);
        if (word)
            return (isa_code)(file_base(file) + (int32_t)(64 * i + trailing_zeros(word)));
    }
    return ISA_NONE;
}

static isa_code pick_for_loner(struct assignment *s, const struct mir_inst *inst,
                               const struct value *value)
{
    enum { ADDEND = 3 };
    if (value->wants_vcc && value->end - point_at(s->step, POINT_USE) <= VCC_LIFETIME &&
        is_available(s, ISA_VCC, value))
        return ISA_VCC;
    if (has_accumulating_form(inst->op) && inst->operands[ADDEND].kind == MIR_VGPR &&
        is_available(s, s->regs[ADDEND], value))
        return s->regs[ADDEND];
    isa_code lowest = lowest_unclaimed(s, value->file);
    if (lowest && !s->clause_kind && can_stay(s, lowest, value->end) &&
        (s->a->func->is_kernel || !regset_has(&s->a->callee_saved[value->file], lowest)))
        return lowest;
    struct regset candidates = free_registers(s, value->file);
    if (s->clause_kind)
        regset_prefer(&candidates, regset_without(candidates, &s->clause_sources[value->file]));
    return regalloc_pick(s, value, candidates);
}

static bool is_killed(struct mir_operand operand)
{
    return operand.flags & MIR_KILL && mir_is_value(operand);
}

/* Whether the values of a tuple are side by side. Those that die leave their registers. */
static bool read_tuple(struct assignment *s, const struct mir_operand *slot, isa_code *regs)
{
    const struct value *values = s->a->values;
    uint32_t first = 0, width = slot->width;
    while (first < width && slot[first].kind == MIR_UNDEF)
        first++;
    if (first == width || !mir_is_value(slot[first]))
        return false;
    enum file file = values[slot[first].number].file;
    isa_code base = (isa_code)(values[slot[first].number].reg - first),
             end = (isa_code)(base + width);
    if (base & (alignment_of(s->a, file, width) - 1) || (base < ISA_VCC && end > ISA_VCC) ||
        file_of_register(base) != file_of_register(end - 1))
        return false;
    for (isa_code reg = base; reg < end; reg++, slot++) {
        *regs++ = reg;
        if (!mir_is_value(*slot)) {
            if (slot->kind != MIR_UNDEF || !regset_has(&s->a->allowed[file], reg))
                return false;
            s->a->is_used[reg] = true;
        } else if (values[slot->number].reg != reg) {
            return false;
        } else if (slot->flags & MIR_KILL) {
            vacate_register(s, reg);
        }
    }
    return true;
}

/* Gives the flags of all uses; MIR_FIXED also if one has to move. */
static inline unsigned read_uses(struct assignment *s, const struct mir_inst *inst)
{
    const struct value *values = s->a->values;
    const struct mir_operand *slot = inst->operands + inst->def_count,
                             *end = inst->operands + inst->operand_count;
    isa_code *regs = s->regs + inst->def_count;
    unsigned flags = 0;
    while (slot < end) {
        struct mir_operand use = *slot;
        flags |= use.flags;
        if (use.width == 1 && mir_is_value(use)) {
            *regs = values[use.number].reg;
            if (use.flags & MIR_KILL)
                vacate_register(s, *regs);
        } else if (use.width == 1 && use.kind != MIR_UNDEF) {
            *regs = use.kind == MIR_PHYSICAL ? use.reg : ISA_NONE;
        } else if (use.kind == MIR_CONSTANT && use.width == 2 && !mir_is_value(slot[1])) {
            regs[0] = regs[1] = ISA_NONE;
        } else if (!read_tuple(s, slot, regs)) {
            return MIR_FIXED;
        }
        slot += use.width;
        regs += use.width;
    }
    return flags;
}

/* Whether a def at `base` meets its ties and its early clobber. */
static bool suits_uses(const struct assignment *s, const struct mir_inst *inst, uint32_t def,
                       isa_code base)
{
    const struct mir_operand *operands = inst->operands;
    for (uint32_t i = inst->def_count; i < inst->operand_count; i += operands[i].width) {
        isa_code use = s->regs[i];
        if (operands[i].flags & MIR_TIED && operands[i].reg == def) {
            if (use != base)
                return false;
        } else if (operands[def].flags & MIR_EARLY_CLOBBER && use < base + operands[def].width &&
                   base < use + operands[i].width &&
                   !(operands[i].flags & MIR_MAY_BE_DEF && use == base)) {
            return false;
        }
    }
    return true;
}

static inline bool try_def(struct assignment *s, const struct mir_inst *inst, uint32_t index,
                           unsigned use_flags)
{
    const struct mir_operand *slot = &inst->operands[index];
    if (!mir_is_value(*slot)) {
        s->regs[index] = slot->kind == MIR_PHYSICAL ? slot->reg : ISA_NONE;
        return true;
    }
    const struct value *value = &s->a->values[slot->number];
    if (!value->group && slot->width == 1) {
        isa_code reg = s->regs[index] = pick_for_loner(s, inst, value);
        if (!reg || (slot->flags & MIR_EARLY_CLOBBER && !suits_uses(s, inst, index, reg)))
            return false;
        occupy(s, slot->number, reg);
        return true;
    }
    isa_code base = regalloc_home_of_def(s, slot);
    if (!base || slot->flags & MIR_FIXED)
        return false;
    if ((use_flags & MIR_TIED || slot->flags & MIR_EARLY_CLOBBER) &&
        !suits_uses(s, inst, index, base))
        return false;
    for (uint32_t k = 0; k < slot->width; k++)
        if (s->occupant[base + k])
            return false;
    for (uint32_t k = 0; k < slot->width; k++) {
        s->regs[index + k] = (isa_code)(base + k);
        occupy(s, slot[k].number, s->regs[index + k]);
        regset_remove(&s->promised[value->file], s->regs[index + k]);
    }
    return true;
}

/* Changes nothing if it fails. */
static inline bool try_in_place(struct assignment *s, const struct mir_inst *inst)
{
    const struct mir_operand *operands = inst->operands;
    unsigned use_flags = read_uses(s, inst);
    uint32_t done = 0;
    if (!(use_flags & MIR_FIXED) && inst->op != MIR_CALL) {
        while (done < inst->def_count && try_def(s, inst, done, use_flags))
            done += operands[done].width;
        if (done >= inst->def_count)
            return true;
    }
    for (uint32_t i = 0; i < done; i++)
        if (mir_is_value(operands[i]))
            vacate(s, operands[i].number);
    for (uint32_t i = inst->def_count; i < inst->operand_count; i++)
        if (is_killed(operands[i]))
            occupy(s, operands[i].number, s->a->values[operands[i].number].reg);
    return false;
}

static void place_with_moves(struct assignment *s, const struct mir_inst *inst)
{
    unsigned files = inst->op == MIR_CALL ? (1U << FILE_COUNT) - 1 : 0;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        s->regs[i] = inst->operands[i].kind == MIR_PHYSICAL ? inst->operands[i].reg : ISA_NONE;
    for (uint32_t i = 0; i < inst->operand_count; i += inst->operands[i].width)
        files |= 1U << regalloc_file_of_slot(s->a, inst, &inst->operands[i]);
    for (unsigned file = FILE_COUNT; file-- > 0;)
        if (files >> file & 1)
            regalloc_place(s, inst, file);
}

/* Inline asm may leave a result in m0 or exec, where it would not last. */
static void rescue_from_special(struct assignment *s, uint32_t number)
{
    const struct value *value = &s->a->values[number];
    struct move move = {regalloc_pick(s, value, free_registers(s, FILE_SGPR)), value->reg, 0};
    diag_assert(s->a->arena->diag, move.to);
    vacate(s, number);
    occupy(s, number, (isa_code)move.to);
    regalloc_emit_moves(s->a, &move, 1);
}

static void find_next_call(struct assignment *s)
{
    s->next_call = s->calls_left ? point_at(s->a->calls.data[s->calls_left - 1].step, POINT_CLOBBER)
                                 : UINT32_MAX;
}

static void note_clause(struct assignment *s, const struct mir_inst *inst)
{
    unsigned kind = regalloc_clause_kind(inst->op);
    if (kind && kind != s->clause_kind)
        memset(s->clause_sources, 0, sizeof s->clause_sources);
    s->clause_kind = kind;
    for (uint32_t i = inst->def_count; kind && i < inst->operand_count; i++) {
        if (!mir_is_value(inst->operands[i]))
            continue;
        const struct value *value = &s->a->values[inst->operands[i].number];
        regset_add(&s->clause_sources[value->file], value->reg);
    }
}

static void assign_inst(struct assignment *s, const struct mir_inst *inst)
{
    struct allocation *a = s->a;
    a->source_location = inst->location;
    prefetch_beyond(inst, PREFETCH_FORWARD);
    if (s->minds_clauses)
        note_clause(s, inst);
    if (!try_in_place(s, inst))
        place_with_moves(s, inst);
    uint32_t first = a->code->insts.count;
    regalloc_emit(a, inst, s->regs);
    if (a->trace)
        regalloc_trace_inst(a, inst, s->regs, first);
    for (uint32_t i = 0; i < inst->def_count; i++) {
        struct mir_operand def = inst->operands[i];
        if (is_killed(def))
            vacate(s, def.number);
        else if (def.flags & MIR_FIXED && def.kind == MIR_SGPR &&
                 (s->regs[i] >= ISA_M0 || s->regs[i] < ISA_SGPR0))
            rescue_from_special(s, def.number);
    }
    if (inst->op == MIR_CALL) {
        s->calls_left--;
        find_next_call(s);
    }
}

static void leave_vectors(struct assignment *s, const struct mir_inst *fork)
{
    regalloc_leave_block(s, MIR_VECTOR, fork);
    if (s->a->trace)
        regalloc_trace_logical_end(s->a);
}

static void assign_block(struct assignment *s)
{
    struct allocation *a = s->a;
    const struct mir_block *block = mir_block(a->func, s->block);
    struct mir_code_block *out = &a->code->blocks.data[s->block];
    *out = (struct mir_code_block){
        .first = a->code->insts.count,
        .successors = {block->linear.successors[0], block->linear.successors[1]},
        .successor_count = block->linear.successor_count,
        .loop_depth = depth_of_block(a->func, s->block),
    };
    prefetch_beyond(block, PREFETCH_FORWARD);
    prefetch_beyond(&a->liveness.blocks[s->block], PREFETCH_FORWARD);
    a->guard_end = 0;
    s->step = a->first_step[s->block];
    regalloc_enter_block(s, MIR_SCALAR);
    if (block->is_logical)
        regalloc_enter_block(s, MIR_VECTOR);

    bool has_vectors = block->is_logical;
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct mir_inst *inst = block->insts.data[i];
        if (has_vectors && block->linear.successor_count == 2 && isa_is(inst->op, IS_BRANCH)) {
            leave_vectors(s, NULL);
            has_vectors = false;
        }
        s->step++;
        if (inst->op <= MIR_PHI)
            continue;
        assign_inst(s, inst);
        if (inst->op == MIR_FORK) {
            leave_vectors(s, inst);
            has_vectors = false;
        }
    }
    if (has_vectors)
        leave_vectors(s, NULL);
    regalloc_leave_block(s, MIR_SCALAR, NULL);
    out->count = a->code->insts.count - out->first;
    if (a->trace)
        regalloc_trace_block_end(a);
}

void regalloc_assign(struct allocation *a)
{
    struct mir_func *func = a->func;
    struct assignment *s = arena_new(a->arena, struct assignment, 1);
    s->a = a;
    s->minds_clauses = isa_may_replay(a->target);
    s->regs = arena_new_uninit(a->arena, isa_code, a->most_operands);
    s->calls_left = a->calls.count;
    find_next_call(s);
    s->windows = arena_new_uninit(a->arena, struct window, a->most_operands);
    a->entry_regs = arena_take_zeroed(a->arena, func->blocks.count * sizeof *a->entry_regs);

    uint32_t count = a->first_step[func->blocks.count] - func->blocks.count;
    vec_reserve(a->code->arena, &a->code->insts, count + count / 8 + 16);
    vec_reserve(a->code->arena, &a->code->notes, count + count / 8 + 16);
    (void)vec_extend(a->code->arena, &a->code->blocks, func->blocks.count);
    for (s->block = 0; s->block < func->blocks.count; s->block++)
        assign_block(s);
}
