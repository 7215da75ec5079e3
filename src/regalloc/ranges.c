/* One backward walk that finds when each value is live, and how many registers each step needs. */
#include "regalloc/allocation.h"

struct walk {
    struct allocation *a;
    struct value *values;
    struct segment *segments;
    uint32_t segment_count;
    uint32_t live[FILE_COUNT];
    uint32_t block;
    uint8_t depth;
    /* What the block after this one, on each graph's layout, starts with, and when. */
    struct mir_value_set later[MIR_BANK_COUNT];
    uint32_t later_start[MIR_BANK_COUNT];
};

bool regalloc_slot_dies(const struct mir_operand *slot)
{
    for (uint32_t i = 0; i < slot->width; i++)
        if (mir_is_value(slot[i]) ? !(slot[i].flags & MIR_KILL) : slot[i].kind != MIR_UNDEF)
            return false;
    return true;
}

/* An undefined operand that may lie in either bank follows the rest of its instruction. */
static enum file file_of_undef(const struct allocation *a, const struct mir_inst *inst,
                               const struct mir_operand *slot)
{
    if (slot->number == MIR_SGPR)
        return FILE_SGPR;
    if (slot->flags & MIR_MUST_BE_AGPR)
        return FILE_AGPR;
    for (uint32_t i = 0; slot->flags & MIR_MAY_BE_AGPR && i < inst->operand_count; i++)
        if (inst->operands[i].kind == MIR_VGPR && inst->operands[i].flags & MIR_MAY_BE_AGPR)
            return a->values[inst->operands[i].number].file;
    return FILE_VGPR;
}

enum file regalloc_file_of_slot(const struct allocation *a, const struct mir_inst *inst,
                                const struct mir_operand *slot)
{
    if (slot->kind == MIR_PHYSICAL || slot->kind == MIR_NONE)
        return FILE_COUNT;
    if (slot->flags & MIR_FIXED)
        return file_of_register(slot->reg);
    if (slot->flags & MIR_TIED)
        slot = &inst->operands[slot->reg];
    for (uint32_t i = 0; i < slot->width; i++)
        if (mir_is_value(slot[i]))
            return a->values[slot[i].number].file;
    return slot->kind == MIR_UNDEF ? file_of_undef(a, inst, slot) : FILE_COUNT;
}

/* What an instruction needs of one file, beyond the values that are live before it. */
struct overhead {
    uint32_t defs, shared, copies;
    bool has_kill;
};

/* `stamp` tells this instruction's visit from all others. */
static inline void add_use_slot(const struct allocation *a, const struct mir_operand *slot,
                                uint32_t stamp, struct overhead *overhead)
{
    uint32_t kills = 0, copies = 0;
    for (uint32_t k = slot->width; k-- > 0;) {
        if (!mir_is_value(slot[k])) {
            copies++;
            continue;
        }
        struct value *value = &a->values[slot[k].number];
        kills += (slot[k].flags & MIR_KILL) != 0;
        copies += value->stamp == stamp;
        value->stamp = stamp;
    }
    overhead->has_kill |= kills != 0;
    overhead->copies += slot->flags & MIR_TIED ? 0 : copies;
    if (slot->flags & MIR_TIED)
        overhead->shared += kills;
    else if (slot->flags & MIR_MAY_BE_DEF && regalloc_slot_dies(slot))
        overhead->shared += slot->width;
}

/* Defs are counted as if they could not take the place of a use, but for the cases in which that
 * always works: ties, a dying accumulator, and a lone dword. A value counts once for each use. */
void regalloc_find_overhead(struct allocation *a, const struct mir_inst *inst,
                            uint32_t extra[FILE_COUNT])
{
    struct overhead files[FILE_COUNT + 1] = {0};
    unsigned flags = 0;
    a->stamp++;
    for (uint32_t i = inst->operand_count; i-- > 0;) {
        const struct mir_operand *slot = &inst->operands[i];
        if (!slot->width || (!mir_is_value(*slot) && slot->kind != MIR_UNDEF &&
                             !(slot->flags & (MIR_FIXED | MIR_TIED)) && slot->width == 1))
            continue;
        enum file file = mir_is_value(*slot) ? a->values[slot->number].file
                                             : regalloc_file_of_slot(a, inst, slot);
        flags |= slot->flags;
        if (i < inst->def_count)
            files[file].defs += slot->width;
        else if (file != FILE_COUNT)
            add_use_slot(a, slot, a->stamp, &files[file]);
    }
    for (unsigned file = 0; file < FILE_COUNT; file++) {
        const struct overhead *overhead = &files[file];
        bool reuses = overhead->defs == 1 && overhead->has_kill &&
                      !(flags & (MIR_FIXED | MIR_TIED | MIR_EARLY_CLOBBER));
        extra[file] = overhead->defs + overhead->copies -
                      (reuses ? 1 : MIN(overhead->shared, overhead->defs));
    }
}

static inline void make_room(struct walk *walk, uint32_t extra)
{
    struct allocation *a = walk->a;
    a->segments.count = walk->segment_count;
    vec_reserve(a->arena, &a->segments, extra);
    walk->segments = a->segments.data;
}

/* The walk goes backward, so a segment opens at its end. */
static inline void open_segment(struct walk *walk, struct value *value, uint32_t end)
{
    value->is_live = true;
    walk->live[value->file]++;
    if (!value->segments)
        value->end = end;
    walk->segments[walk->segment_count] = (struct segment){0, end, value->segments};
    value->segments = walk->segment_count++;
}

static inline void close_segment(struct walk *walk, struct value *value, uint32_t start)
{
    value->is_live = false;
    walk->live[value->file]--;
    walk->segments[value->segments].start = start;
}

/* Gives the operand its kill flag, and its value a segment that reaches `end`. */
static inline struct value *touch(struct walk *walk, struct mir_operand *operand, uint32_t end)
{
    struct value *value = &walk->values[operand->number];
    if (value->is_live) {
        operand->flags &= ~(unsigned)MIR_KILL;
        return value;
    }
    if (operand->kind == MIR_SGPR)
        value->file = FILE_SGPR;
    operand->flags |= MIR_KILL;
    open_segment(walk, value, end);
    return value;
}

static void note_fixed(struct allocation *a, const struct mir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i];
        for (uint32_t k = 0; slot->flags & MIR_FIXED && k < slot->width; k++)
            regset_add(&a->fixed[file_of_register(slot->reg)], (isa_code)(slot->reg + k));
    }
}

/* The short forms of compares, carries and selects name vcc. */
static void note_lane_masks(struct allocation *a, const struct mir_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    if (row->format == FORMAT_VOPC && inst->def_count && inst->operands[0].kind == MIR_SGPR)
        a->values[inst->operands[0].number].wants_vcc = true;
    if (row->format == FORMAT_VOP2 && inst->def_count > 1 && inst->operands[1].kind == MIR_SGPR)
        a->values[inst->operands[1].number].wants_vcc = true;
}

/* A def that takes over a use's registers need not start early: the use keeps others out. */
static bool inherits_registers(const struct mir_inst *inst, uint32_t def)
{
    for (uint32_t i = inst->def_count; i < inst->operand_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i];
        if (slot->flags & MIR_TIED ? def - slot->reg < slot->width
                                   : slot->flags & MIR_MAY_BE_DEF && regalloc_slot_dies(slot))
            return true;
    }
    return false;
}

static void start_early_defs(struct allocation *a, const struct mir_inst *inst, uint32_t step)
{
    for (uint32_t i = 0; i < inst->def_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i];
        if (!(slot->flags & MIR_EARLY_CLOBBER) || inherits_registers(inst, i))
            continue;
        for (uint32_t k = 0; k < slot->width && mir_is_value(slot[k]); k++)
            a->segments.data[a->values[slot[k].number].segments].start = point_at(step, POINT_USE);
    }
}

static void note_constants(struct allocation *a, const struct mir_inst *inst)
{
    uint32_t bits[2];
    if (!regalloc_moves_constant(inst, bits))
        return;
    for (uint32_t i = 0; i < inst->def_count; i++) {
        struct value_facts *facts = &a->facts.data[inst->operands[i].number];
        facts->is_constant = true;
        facts->constant = bits[i];
    }
}

static void note_site(struct walk *walk, struct site site)
{
    struct allocation *a = walk->a;
    uint32_t extra[FILE_COUNT];
    regalloc_find_overhead(a, site.inst, extra);
    for (unsigned file = 0; file < FILE_COUNT; file++)
        a->demand[site.step][file] = walk->live[file] + extra[file];
    vec_push(&a->survey, &a->sites, site);
    if (site.flags & MIR_FIXED)
        note_fixed(a, site.inst);
    if (site.flags & MIR_EARLY_CLOBBER)
        start_early_defs(a, site.inst, site.step);
}

static void note_call(struct walk *walk, uint32_t step)
{
    struct call call = {.step = step};
    memcpy(call.survivors, walk->live, sizeof walk->live);
    vec_push(walk->a->arena, &walk->a->calls, call);
}

static inline void walk_inst(struct walk *walk, struct mir_inst *inst, uint32_t step)
{
    struct allocation *a = walk->a;
    struct mir_operand *defs = inst->operands, *uses = defs + inst->def_count;
    uint32_t *demand = a->demand[step], end = point_at(step, POINT_DEF);
    unsigned flags = 0, def_widths = 0, use_widths = 0;
    bool is_site = inst->op == MIR_COPY;
    prefetch_beyond(inst, PREFETCH_BACKWARD);
    make_room(walk, inst->operand_count);
    memcpy(demand, walk->live, sizeof walk->live);
    for (struct mir_operand *def = defs; def < uses; def++) {
        flags |= def->flags;
        def_widths |= def->width;
        if (!mir_is_value(*def))
            continue;
        struct value *value = touch(walk, def, point_at(step + 1, POINT_USE));
        demand[value->file] += (def->flags & MIR_KILL) != 0;
        close_segment(walk, value, end);
    }
    if (inst->op == MIR_CALL) {
        note_call(walk, step);
        end = point_at(step, POINT_CLOBBER);
    }
    for (struct mir_operand *use = defs + inst->operand_count; use-- > uses;) {
        flags |= use->flags;
        if (mir_is_value(*use)) {
            use_widths |= use->width;
            touch(walk, use, end);
        } else if (use->kind == MIR_UNDEF) {
            is_site = true;
        } else if (use == uses && use->kind == MIR_CONSTANT) {
            note_constants(a, inst);
        }
    }

    a->all_flags |= flags;
    note_lane_masks(a, inst);
    if (is_site || inst->operand_count > PLAIN_OPERANDS || (def_widths | use_widths) > 1 ||
        flags & (MIR_FIXED | MIR_TIED | MIR_EARLY_CLOBBER)) {
        note_site(walk,
                  (struct site){inst, step, walk->block, inst->op, (uint16_t)flags, walk->depth,
                                .has_special_def = def_widths > 1 || flags & MIR_FIXED});
        a->most_operands = MAX(a->most_operands, inst->operand_count);
    } else {
        for (unsigned file = 0; file < FILE_COUNT; file++)
            demand[file] = MAX(demand[file], walk->live[file]);
    }
}

static void walk_phis(struct walk *walk, const struct mir_block *block, uint32_t phi_count)
{
    struct allocation *a = walk->a;
    uint32_t step = a->first_step[walk->block];
    make_room(walk, phi_count);
    for (uint32_t i = 0; i < phi_count; i++) {
        struct mir_inst *phi = block->insts.data[i];
        if (phi->op == MIR_PHI && mir_is_value(phi->operands[0]))
            touch(walk, &phi->operands[0], point_at(step + 1, POINT_USE));
    }
    for (uint32_t i = 0; i <= phi_count; i++)
        memcpy(a->demand[step + i], walk->live, sizeof walk->live);
    for (uint32_t i = phi_count; i-- > 0;) {
        struct mir_inst *phi = block->insts.data[i];
        if (phi->op != MIR_PHI || !mir_is_value(phi->operands[0]))
            continue;
        close_segment(walk, &a->values[phi->operands[0].number], point_at(step, POINT_USE));
        vec_push(&a->survey, &a->sites,
                 (struct site){phi, step, walk->block, MIR_PHI, .depth = walk->depth});
    }
}

/* Goes from the start of the later block to the end of this one. A vector value thus stays live
 * through the blocks up to the next logical one. */
static void cross_boundary(struct walk *walk, enum mir_bank bank)
{
    struct value *values = walk->a->values;
    const struct mir_live_block *sets = &walk->a->liveness.blocks[walk->block];
    struct mir_value_set later = walk->later[bank], out = sets->out[bank];
    uint32_t point = walk->later_start[bank];
    walk->later[bank] = sets->in[bank];
    walk->later_start[bank] = point_at(walk->a->first_step[walk->block], POINT_USE);
    if (mir_same_set(later, out))
        return;
    make_room(walk, out.count);
    const uint32_t *x = later.values, *y = out.values;
    for (uint32_t i = 0, k = 0; i < later.count || k < out.count;) {
        for (uint32_t left = MIN(later.count - i, out.count - k); left && x[i] == y[k]; left--)
            i++, k++;
        if (i < later.count && (k == out.count || x[i] < y[k])) {
            close_segment(walk, &values[x[i++]], point);
        } else if (k < out.count) {
            if (bank == MIR_SCALAR)
                values[y[k]].file = FILE_SGPR;
            open_segment(walk, &values[y[k++]], point);
        }
    }
}

static void walk_block(struct walk *walk)
{
    struct allocation *a = walk->a;
    const struct mir_block *block = mir_block(a->func, walk->block);
    uint32_t first_step = a->first_step[walk->block], phi_count = count_phis(block);
    prefetch_beyond(block, PREFETCH_BACKWARD);
    walk->depth = (uint8_t)heat_of_block(a->func, walk->block);
    cross_boundary(walk, MIR_SCALAR);
    if (block->is_logical)
        cross_boundary(walk, MIR_VECTOR);
    for (uint32_t i = block->insts.count; i-- > phi_count;) {
        if (block->insts.data[i]->op == MIR_NOP)
            memcpy(a->demand[first_step + 1 + i], walk->live, sizeof walk->live);
        else
            walk_inst(walk, block->insts.data[i], first_step + 1 + i);
    }
    walk_phis(walk, block, phi_count);
}

static void number_steps(struct allocation *a)
{
    uint32_t block_count = a->func->blocks.count, step = 0;
    a->first_step = arena_new_uninit(a->arena, uint32_t, block_count + 1);
    for (uint32_t block = 0; block < block_count; block++) {
        a->first_step[block] = step;
        step += 1 + mir_block(a->func, block)->insts.count;
    }
    a->first_step[block_count] = step;
}

void regalloc_measure(struct allocation *a)
{
    uint32_t value_count = a->func->value_count + 1, block_count = a->func->blocks.count;
    number_steps(a);
    uint32_t step_count = a->first_step[block_count];
    a->demand = arena_take(&a->survey, step_count * sizeof *a->demand);
    a->values = arena_new_uninit(a->arena, struct value, value_count);
    for (uint32_t i = 0; i < value_count; i++)
        a->values[i] = (struct value){.file = FILE_VGPR + a->facts.data[i].in_agpr};
    a->most_operands = PLAIN_OPERANDS;
    a->all_flags = 0;
    vec_reserve(a->arena, &a->segments, value_count + value_count / 4);
    vec_push(a->arena, &a->segments, (struct segment){UINT32_MAX, UINT32_MAX, 0});

    uint32_t end = point_at(step_count, POINT_USE), peak[FILE_COUNT] = {0};
    struct walk walk = {.a = a, .values = a->values, .segment_count = 1, .later_start = {end, end}};
    for (walk.block = block_count; walk.block-- > 0;)
        walk_block(&walk);
    make_room(&walk, 0);
    for (uint32_t step = 0; step < step_count; step++) {
        peak[FILE_SGPR] = MAX(peak[FILE_SGPR], a->demand[step][FILE_SGPR]);
        peak[FILE_VGPR] = MAX(peak[FILE_VGPR], a->demand[step][FILE_VGPR]);
        peak[FILE_AGPR] = MAX(peak[FILE_AGPR], a->demand[step][FILE_AGPR]);
    }
    memcpy(a->peak, peak, sizeof peak);
}

static uint32_t start_of_clause(const struct allocation *a, const struct site *site)
{
    enum { LONGEST_CLAUSE = 8 };
    const struct site *first = site, *end = a->sites.data + a->sites.count;
    while (first + 1 < end && first < site + LONGEST_CLAUSE && first[1].step + 1 == first->step &&
           regalloc_clause_kind(first[1].op) == regalloc_clause_kind(site->op))
        first++;
    return first->step;
}

void regalloc_widen_clauses(struct allocation *a)
{
    enum { SPARE = 2 };
    uint32_t capacity[FILE_COUNT];
    for (unsigned file = 0; file < FILE_COUNT; file++)
        capacity[file] = regset_count(&a->allowed[file]);
    for (uint32_t i = 0; i < a->sites.count; i++) {
        const struct site *site = &a->sites.data[i];
        const struct mir_operand *defs = site->inst->operands;
        prefetch_at((uintptr_t)a->sites.data[MIN(i + SITES_AHEAD, a->sites.count - 1)].inst);
        if (!regalloc_clause_kind(site->op) || site->flags & MIR_TIED || !mir_is_value(*defs))
            continue;
        uint32_t start = start_of_clause(a, site), addresses = site->step - start + 1;
        enum file file = a->values[defs->number].file;
        if (a->demand[site->step][file] + addresses + SPARE > capacity[file])
            continue;
        for (uint32_t k = 0; k < site->inst->def_count; k++)
            a->segments.data[a->values[defs[k].number].segments].start = point_at(start, POINT_USE);
    }
}

bool regalloc_moves_constant(const struct mir_inst *inst, uint32_t bits[2])
{
    if (inst->op != V_MOV_B32 && inst->op != S_MOV_B32 && inst->op != V_MOV_B64 &&
        inst->op != S_MOV_B64)
        return false;
    uint32_t count = inst->def_count;
    if (inst->encoding || inst->flags & ~(unsigned)MIR_GLUED || inst->mods.words[0] ||
        inst->operand_count != 2 * count || count > 2)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct mir_operand *def = &inst->operands[i];
        if (!mir_is_value(*def) || def->flags & MIR_WHOLE_WAVE || def[count].kind != MIR_CONSTANT)
            return false;
        bits[i] = def[count].number;
    }
    return true;
}

struct mir_operand regalloc_new_copy(struct allocation *a, struct mir_operand source)
{
    struct value_facts facts = a->facts.data[source.number];
    facts.origin = origin_of(a, source.number);
    vec_push(a->func->arena, &a->facts, facts);
    return single(mir_new_value(a->func, source.kind));
}

struct mir_inst *regalloc_copy_inst(struct allocation *a, const struct mir_operand *pairs,
                                    uint32_t pair_count, uint32_t source_location)
{
    struct mir_inst *copy = mir_new_blank(a->func, MIR_COPY, pair_count, 2 * pair_count);
    copy->location = source_location;
    for (uint32_t i = 0; i < pair_count; i++, pairs += 2) {
        copy->operands[i] = single(pairs[0]);
        copy->operands[i].width = pairs[0].width;
        copy->operands[pair_count + i] = single(pairs[1]);
    }
    return copy;
}
