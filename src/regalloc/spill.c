#include "abi/convention.h"
#include "regalloc/spiller.h"

static uint32_t call_limit(const struct allocation *a, enum file file)
{
    struct regset saved = regset_common(a->allowed[file], &a->callee_saved[file]);
    return regset_count(&saved);
}

bool regalloc_must_spill(const struct allocation *a, enum file file)
{
    uint32_t survivors = 0;
    for (uint32_t i = 0; i < a->calls.count; i++)
        survivors = MAX(survivors, a->calls.data[i].survivors[file]);
    return a->peak[file] > regset_count(&a->allowed[file]) || survivors > call_limit(a, file);
}

/* Before the lists have storage, this only counts. */
static void add_use(struct spiller *s, struct mir_operand use, uint32_t step)
{
    if (!is_value_in(s->a, use, s->file))
        return;
    uint32_t at = s->values[use.number].cursor++;
    if (s->uses)
        s->uses[at] = step;
}

static void add_uses_of_block(struct spiller *s, uint32_t index)
{
    const struct allocation *a = s->a;
    const struct mir_block *block = mir_block(a->func, index);
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct mir_inst *inst = block->insts.data[i];
        for (uint32_t k = inst->def_count; inst->op > MIR_PHI && k < inst->operand_count; k++)
            add_use(s, inst->operands[k], a->first_step[index] + 1 + i);
    }
    const struct mir_edges *edges = mir_edges_of(block, s->bank);
    for (uint32_t k = 0; k < edges->successor_count; k++) {
        const struct mir_block *successor = mir_block(a->func, edges->successors[k]);
        for (uint32_t i = 0, count = count_phis(successor); i < count; i++)
            if (is_phi_of(successor->insts.data[i], s->bank))
                add_use(s, successor->insts.data[i]->operands[1 + a->edge_index[index][s->bank][k]],
                        a->first_step[index + 1]);
    }
}

static void list_uses(struct spiller *s)
{
    const struct mir_func *func = s->a->func;
    for (uint32_t index = 0; index < func->blocks.count; index++)
        add_uses_of_block(s, index);
    uint32_t total = 0;
    for (uint32_t number = 0; number <= func->value_count + 1; number++) {
        uint32_t count = s->values[number].cursor;
        s->values[number].first_use = s->values[number].cursor = total;
        total += count;
    }
    s->uses = arena_new_uninit(s->a->arena, uint32_t, total + 1);
    for (uint32_t index = 0; index < func->blocks.count; index++)
        add_uses_of_block(s, index);
    for (uint32_t number = 0; number <= func->value_count; number++)
        s->values[number].cursor = s->values[number].first_use;
}

static void note_excess(struct spill_loop *loop, int32_t excess, uint32_t step)
{
    if (excess <= 0)
        return;
    loop->first_excess = loop->excess ? MIN(loop->first_excess, step) : step;
    loop->excess = MAX(loop->excess, excess);
}

static void measure_loops(struct spiller *s)
{
    const struct allocation *a = s->a;
    const struct mir_func *func = a->func;
    s->loops = arena_new(a->arena, struct spill_loop, func->loops.count + 1);
    for (uint32_t index = 0, calls = a->calls.count; index < func->blocks.count; index++) {
        struct spill_loop *loop = &s->loops[mir_block(func, index)->loop];
        for (uint32_t step = a->first_step[index]; step < a->first_step[index + 1]; step++) {
            note_excess(loop, (int32_t)(a->demand[step][s->file] - s->limit), step);
            if (calls && a->calls.data[calls - 1].step == step)
                note_excess(loop,
                            (int32_t)(a->calls.data[--calls].survivors[s->file] - s->call_limit),
                            step);
        }
    }
    for (uint32_t index = func->blocks.count; index-- > 0;) {
        uint32_t loop = mir_block(func, index)->loop;
        if (is_loop_header(func, index))
            note_excess(&s->loops[func->loops.data[loop].parent], s->loops[loop].excess,
                        s->loops[loop].first_excess);
    }
}

uint32_t regalloc_next_use(struct spiller *s, uint32_t number)
{
    const struct allocation *a = s->a;
    struct spill_value *value = &s->values[number];
    uint32_t last = value[1].first_use;
    while (value->cursor < last && s->uses[value->cursor] <= s->step)
        value->cursor++;
    uint32_t next = value->cursor < last ? s->uses[value->cursor] : s->step + FAR_AWAY;
    uint32_t loop_index = mir_block(a->func, s->block)->loop;
    if (!loop_index)
        return next;
    const struct mir_loop *loop = &a->func->loops.data[loop_index];
    uint32_t start = a->first_step[loop->first], end = a->first_step[loop->last + 1];
    if (next <= end)
        return next;
    if (a->liveness.def_block[number] < loop->first && s->blocks[loop->first].in) {
        struct mir_value_set uses = uses_from(s, number, start + 1);
        uint32_t index = mir_set_rank(a->liveness.blocks[loop->first].in[s->bank], number);
        if (uses.count && uses.values[0] <= end && s->blocks[loop->first].in[index].name)
            return end + uses.values[0] - start;
    }
    return next + FAR_AWAY;
}

/* Cheapest to evict is a constant, then what needs no store, then what needs no new slot. */
static uint8_t bias_of(const struct spiller *s, uint32_t number)
{
    if (s->a->facts.data[number].is_constant)
        return 5;
    if (s->values[number].now.is_stored)
        return 4;
    return regalloc_has_slot(&s->slots, number) ? 3 : 0;
}

void regalloc_admit(struct spiller *s, uint32_t number, uint32_t name)
{
    struct spill_value *value = &s->values[number];
    value->now.name = name;
    value->next_use = 0;
    value->resident_index = s->residents.count;
    vec_push(s->a->arena, &s->residents, number);
}

static void dismiss(struct spiller *s, uint32_t number)
{
    struct spill_value *value = &s->values[number];
    if (!value->now.name)
        return;
    uint32_t last = vec_pop(&s->residents);
    s->residents.data[value->resident_index] = last;
    s->values[last].resident_index = value->resident_index;
    value->now.name = 0;
    s->prefetched -= value->is_prefetched;
    value->is_prefetched = false;
}

static void store(struct spiller *s, uint32_t number)
{
    struct spill_value *value = &s->values[number];
    if (!value->now.is_stored && !s->a->facts.data[number].is_constant &&
        !regalloc_store_before_loop(s, number)) {
        struct mir_operand slot = regalloc_slot(&s->slots, number, s->block, s->step);
        vec_push(s->a->arena, &s->stores, slot);
        vec_push(s->a->arena, &s->stores, spiller_operand(s, value->now.name));
    }
    value->now.is_stored = !s->a->facts.data[number].is_constant;
    value->next_use = 0;
}

/* The last step whose reloads have started. */
static uint32_t horizon(const struct spiller *s)
{
    return s->a->first_step[s->block] + s->ahead;
}

static uint32_t choose_victim(struct spiller *s, uint32_t needed_until)
{
    uint32_t victim = 0;
    uint64_t best = 0;
    for (uint32_t i = 0; i < s->residents.count; i++) {
        uint32_t number = s->residents.data[i];
        struct spill_value *value = &s->values[number];
        if (value->pinned_at == s->step)
            continue;
        if (!value->next_use) {
            value->next_use = regalloc_next_use(s, number);
            value->bias = bias_of(s, number);
        }
        uint64_t score = ((uint64_t)(value->next_use - s->step) + 1) << value->bias;
        if (score > best && value->next_use > needed_until) {
            best = score;
            victim = number;
        }
    }
    return victim;
}

/* Neighbours that will not be needed soon either come along, since one access can store them all.
 */
static void evict(struct spiller *s, uint32_t victim)
{
    const struct allocation *a = s->a;
    uint32_t stores = s->stores.count, distance = s->values[victim].next_use - s->step;
    store(s, victim);
    dismiss(s, victim);
    if (s->stores.count == stores || s->slots.run_width == 1 || !a->values[victim].group)
        return;
    for (uint32_t i = 0; i < s->residents.count; i++) {
        uint32_t number = s->residents.data[i];
        if (a->values[number].group == a->values[victim].group &&
            regalloc_run_key(&s->slots, number) == regalloc_run_key(&s->slots, victim) &&
            s->values[number].next_use >= s->step + distance - distance / 4)
            store(s, number);
    }
}

/* Evicts until at most `room` values are resident. Gives false if too many are pinned. */
static bool evict_down_to(struct spiller *s, int64_t room)
{
    while (s->residents.count > room) {
        uint32_t victim = choose_victim(s, horizon(s));
        victim = victim ? victim : choose_victim(s, 0);
        if (!victim)
            return false;
        evict(s, victim);
    }
    return true;
}

static void reload(struct spiller *s, uint32_t number)
{
    struct allocation *a = s->a;
    struct mir_operand copy = regalloc_new_copy(a, spiller_operand(s, number));
    const struct value_facts *facts = &a->facts.data[number];
    struct mir_operand source = facts->is_constant
                                    ? mir_constant(facts->constant)
                                    : regalloc_slot(&s->slots, number, s->block, s->step);
    vec_push(a->arena, &s->reloads, copy);
    vec_push(a->arena, &s->reloads, source);
    regalloc_admit(s, number, copy.number);
}

/* Gives whether the instruction has an operand in the file. */
static bool pin_uses(struct spiller *s, const struct mir_inst *inst)
{
    bool is_affected = false;
    for (uint32_t k = 0; k < inst->operand_count; k++) {
        struct mir_operand use = inst->operands[k];
        is_affected |= use.kind == MIR_UNDEF || use.flags & MIR_FIXED;
        if (!is_value_in(s->a, use, s->file))
            continue;
        is_affected = true;
        if (k < inst->def_count)
            continue;
        struct spill_value *value = &s->values[use.number];
        value->pinned_at = s->step;
        s->prefetched -= value->is_prefetched;
        value->is_prefetched = false;
        if (!value->now.name)
            reload(s, use.number);
    }
    return is_affected;
}

/* While exec is widened no vector can be spilled, so the head of the run loads all it needs. */
static void pin_whole_wave_run(struct spiller *s, const struct mir_block *block, uint32_t head)
{
    struct mir_inst **insts = block->insts.data;
    for (uint32_t i = head + 1; i < block->insts.count && insts[i]->flags & MIR_GLUED; i++)
        if (insts[i]->op != MIR_NOP)
            pin_uses(s, insts[i]);
}

/* Makes the instruction the last use of its operands in registers. */
static void release_uses(struct spiller *s, struct mir_inst *inst)
{
    for (uint32_t k = inst->operand_count; k-- > inst->def_count;) {
        struct mir_operand *use = &inst->operands[k];
        if (!is_value_in(s->a, *use, s->file) || s->values[use->number].pinned_at != s->step)
            continue;
        s->values[use->number].pinned_at = 0;
        if (!(use->flags & MIR_KILL))
            store(s, use->number);
        use->flags |= MIR_KILL;
    }
    pin_uses(s, inst);
}

static uint32_t count_kills(const struct spiller *s, const struct mir_inst *inst)
{
    uint32_t kills = 0;
    for (uint32_t k = inst->def_count; k < inst->operand_count; k++)
        kills +=
            is_value_in(s->a, inst->operands[k], s->file) && inst->operands[k].flags & MIR_KILL;
    return kills;
}

/* Nothing may leave at a step whose demand fits: a loop without excess keeps its values' names. */
static int64_t room_at(const struct spiller *s, const struct mir_inst *inst)
{
    uint32_t extra[FILE_COUNT] = {0};
    if (s->a->demand[s->step][s->file] > s->limit)
        regalloc_find_overhead(s->a, inst, extra);
    int64_t room = (int64_t)s->limit - extra[s->file];
    return inst->op == MIR_CALL ? MIN(room, s->call_limit + count_kills(s, inst)) : room;
}

static bool awaits_reload(const struct spiller *s, struct mir_operand use)
{
    return is_value_in(s->a, use, s->file) && !s->values[use.number].now.name &&
           s->values[use.number].now.is_stored;
}

static uint32_t time_of(const struct spiller *s, const struct mir_inst *inst)
{
    return inst->op < ISA_FIRST_OP ? 0 : isa_issue_cost(s->a->target, inst->op);
}

static bool prefetch_uses(struct spiller *s, const struct mir_inst *inst, int64_t room)
{
    for (uint32_t k = inst->def_count; inst->op > MIR_PHI && k < inst->operand_count; k++) {
        uint32_t number = inst->operands[k].number;
        if (!awaits_reload(s, inst->operands[k]))
            continue;
        if (s->residents.count >= room) {
            uint32_t victim = choose_victim(s, 2 * horizon(s) - s->step);
            if (!victim)
                return false;
            evict(s, victim);
        }
        reload(s, number);
        s->values[number].is_prefetched = true;
        s->values[number].pinned_at = s->step;
        s->prefetched++;
    }
    return true;
}

/* Looks ahead by the latency of a load, in batches, so that neighbours come in one access. */
static void prefetch(struct spiller *s, const struct mir_block *block, uint32_t index, int64_t room)
{
    uint32_t latency = isa_latency(s->a->target, GLOBAL_LOAD_B32);
    if (s->ahead <= index) {
        s->ahead = index + 1;
        s->lead_time = 0;
    }
    if (s->lead_time > latency || s->prefetched > s->prefetch_limit - s->prefetch_limit / 4)
        return;
    while (s->ahead < block->insts.count && s->lead_time < latency + latency / 4 &&
           s->prefetched < s->prefetch_limit) {
        const struct mir_inst *inst = block->insts.data[s->ahead];
        if (inst->op == MIR_CALL || !prefetch_uses(s, inst, room))
            return;
        s->lead_time += time_of(s, inst);
        s->ahead++;
    }
}

/* Makes one tuple of the reloads from neighbouring slots. */
static void widen_reloads(struct spiller *s)
{
    struct mir_operand *pairs = s->reloads.data;
    for (uint32_t i = 2; i < s->reloads.count; i += 2) {
        for (uint32_t k = i; k && pairs[k + 1].number < pairs[k - 1].number; k -= 2) {
            SWAP(pairs[k], pairs[k - 2]);
            SWAP(pairs[k + 1], pairs[k - 1]);
        }
    }
    for (uint32_t i = 2, first = 0; i < s->reloads.count; i += 2) {
        bool follows = pairs[i + 1].kind == MIR_SPILLED && pairs[i - 1].kind == MIR_SPILLED &&
                       pairs[i + 1].number == pairs[i - 1].number + 1 &&
                       (pairs[i + 1].number - s->a->slot_locations.count) % s->slots.run_width &&
                       !((pairs[first + 1].number - s->a->slot_locations.count) %
                         alignment_of(s->a, s->file, 2));
        first = follows ? first : i;
        pairs[first].width += follows;
        pairs[i].width -= follows;
    }
}

static void append_copy(struct spiller *s, const struct mir_operand *pairs, uint32_t count,
                        uint32_t source_location)
{
    enum { MOST_PAIRS = 512 };
    for (uint32_t done = 0; done < count; done += 2 * MOST_PAIRS) {
        struct mir_inst *copy = regalloc_copy_inst(
            s->a, pairs + done, MIN((count - done) / 2, MOST_PAIRS), source_location);
        vec_push(s->a->arena, &s->blocks[s->block].body, copy);
    }
}

static void update_residents(struct spiller *s, struct mir_inst *inst)
{
    for (uint32_t k = inst->def_count; k < inst->operand_count; k++) {
        struct mir_operand *use = &inst->operands[k];
        if (!is_value_in(s->a, *use, s->file))
            continue;
        uint32_t number = use->number;
        use->number = s->values[number].now.name;
        if (use->flags & MIR_KILL)
            dismiss(s, number);
        else
            s->values[number].next_use = 0;
    }
    for (uint32_t k = 0; k < inst->def_count; k++) {
        struct mir_operand def = inst->operands[k];
        if (is_value_in(s->a, def, s->file) && !(def.flags & MIR_KILL)) {
            s->values[def.number].now.is_stored = false;
            regalloc_admit(s, def.number, def.number);
        }
    }
}

static void spill_inst(struct spiller *s, const struct mir_block *block, uint32_t index)
{
    struct mir_inst *inst = block->insts.data[index];
    s->stores.count = s->reloads.count = 0;
    s->lead_time -= MIN(s->lead_time, time_of(s, inst));
    bool is_affected = pin_uses(s, inst) || inst->op == MIR_CALL;
    if (s->bank == MIR_VECTOR && starts_whole_wave_run(inst)) {
        pin_whole_wave_run(s, block, index);
        is_affected = true;
    }
    if (is_affected && !evict_down_to(s, room_at(s, inst))) {
        release_uses(s, inst);
        evict_down_to(s, room_at(s, inst));
    }
    if (s->prefetch_limit && is_affected && !(inst->flags & MIR_GLUED) && inst->op != MIR_CALL)
        prefetch(s, block, index, room_at(s, inst));
    if (s->slots.run_width > 1)
        widen_reloads(s);
    append_copy(s, s->stores.data, s->stores.count, inst->location);
    append_copy(s, s->reloads.data, s->reloads.count, inst->location);
    vec_push(s->a->arena, &s->blocks[s->block].body, inst);
    if (is_affected)
        update_residents(s, inst);
}

static void spill_block(struct spiller *s)
{
    const struct mir_block *block = mir_block(s->a->func, s->block);
    s->step = s->a->first_step[s->block];
    s->ahead = s->lead_time = 0;
    regalloc_spill_enter(s);
    vec_reserve(s->a->arena, &s->blocks[s->block].body, block->insts.count);
    for (uint32_t i = 0; i < block->insts.count; i++) {
        s->step++;
        if (block->insts.data[i]->op > MIR_PHI)
            spill_inst(s, block, i);
    }
    regalloc_spill_leave(s);
    while (s->residents.count)
        dismiss(s, vec_last(&s->residents));
}

/* The more there is to spill, the less a few more cost: they leave gaps for tuples, and registers
 * for reloads under way. */
static void leave_room(struct spiller *s, bool uses_scratch)
{
    enum { LEAST_PREFETCH = 8 };
    uint32_t peak = s->a->peak[s->file], excess = peak - MIN(peak, s->limit);
    if (uses_scratch)
        s->prefetch_limit = MIN(MAX(excess / 2, (uint32_t)LEAST_PREFETCH), s->limit / 7);
    s->limit -= MIN(excess / 12, s->limit / 16);
}

bool regalloc_spill(struct allocation *a, enum file file, struct regset spare_agprs)
{
    if (!regalloc_must_spill(a, file))
        return false;
    regalloc_form_groups(a);
    uint32_t block_count = a->func->blocks.count;
    bool is_wide = file != FILE_SGPR &&
                   a->peak[file] > regset_count(&spare_agprs) + regset_count(&a->allowed[file]);
    struct spiller s = {
        .a = a,
        .file = file,
        .bank = bank_of_file(file),
        .limit = regset_count(&a->allowed[file]),
        .call_limit = call_limit(a, file),
        .slots = {.a = a, .file = file, .run_width = is_wide ? abi_scratch_dwords(a->target) : 1},
        .values = arena_new(a->arena, struct spill_value, a->func->value_count + 2),
        .blocks = arena_new(a->arena, struct spill_block, block_count),
    };
    if (file != FILE_SGPR)
        leave_room(&s, is_wide);
    list_uses(&s);
    measure_loops(&s);
    for (s.block = 0; s.block < block_count; s.block++)
        if (s.bank == MIR_SCALAR || mir_block(a->func, s.block)->is_logical)
            spill_block(&s);
    for (uint32_t block = 0; block < block_count; block++)
        if (s.bank == MIR_SCALAR || mir_block(a->func, block)->is_logical)
            regalloc_spill_connect(&s, block);
    regalloc_place_slots(&s.slots, spare_agprs);
    return true;
}
