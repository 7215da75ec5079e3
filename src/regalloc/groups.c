/* Gathers values into groups that need no copies among them, the hottest affinities first.
 *
 * Where a value cannot join the group of a tuple or tie, the column is kept free for that moment,
 * so that the copy has somewhere to go. */
#include "regalloc/allocation.h"

enum {
    FREE_SEARCH_STEPS = 32, /* longer searches of a column draw on a budget */
    BUDGET_PER_STEP = 64,
    LOOSE_WIDTH = 8, /* overlapping tuples may chain up to this width */
};

struct grouper {
    struct allocation *a;
    uint64_t search_budget;
};

/* A column of a root group. */
struct place {
    uint32_t group;
    int32_t offset;
};

static struct group *group_at(const struct grouper *g, uint32_t group)
{
    return &g->a->groups.data[group];
}

static struct place place_of(struct grouper *g, uint32_t number)
{
    struct value *value = &g->a->values[number];
    while (group_at(g, value->group)->parent) {
        struct group *group = group_at(g, value->group);
        const struct group *parent = group_at(g, group->parent);
        if (parent->parent) {
            group->shift = (int16_t)(group->shift + parent->shift);
            group->parent = parent->parent;
        }
        value->offset = (int16_t)(value->offset + group->shift);
        value->group = group->parent;
    }
    return (struct place){value->group, value->offset};
}

/* NULL if the group does not reach that far. */
static struct column *column_at(const struct group *group, int32_t offset)
{
    uint32_t index = (uint32_t)(offset - group->first);
    return index < group->width ? &group->columns[index] : NULL;
}

/* The last segment of the column that starts before `start`, as far as the finger knows. */
static uint32_t search_start(const struct segment *segments, struct column column, uint32_t start)
{
    return segments[column.finger].start <= start ? column.finger : column.segments;
}

static bool columns_clash(struct grouper *g, struct column first, struct column second)
{
    const struct segment *segments = g->a->segments.data;
    if (!first.segments || !second.segments)
        return false;
    if (segments[second.segments].start < segments[first.segments].start)
        SWAP(first, second);
    uint32_t x = search_start(segments, first, segments[second.segments].start);
    for (uint32_t y = second.segments, steps = 0; x && y; steps++) {
        if (steps > FREE_SEARCH_STEPS) {
            if (!g->search_budget)
                return true;
            g->search_budget--;
        }
        if (segments[x].end <= segments[y].start)
            x = segments[x].next;
        else if (segments[y].end <= segments[x].start)
            y = segments[y].next;
        else
            return true;
    }
    return false;
}

static void fuse_with_next(struct segment *segments, uint32_t at)
{
    const struct segment *next = &segments[segments[at].next];
    if (segments[at].end == next->start)
        segments[at] = (struct segment){segments[at].start, next->end, next->next};
}

static struct column merge_columns(struct segment *segments, struct column first,
                                   struct column second)
{
    if (segments[second.segments].start < segments[first.segments].start)
        SWAP(first, second);
    if (!second.segments)
        return first;
    uint32_t at = search_start(segments, first, segments[second.segments].start);
    for (uint32_t rest = second.segments; rest;) {
        while (segments[segments[at].next].start < segments[rest].start)
            at = segments[at].next;
        uint32_t other = segments[at].next;
        segments[at].next = rest;
        fuse_with_next(segments, at);
        first.finger = at;
        rest = other;
    }
    return first;
}

static uint32_t new_group(struct grouper *g, enum file file, uint32_t width)
{
    struct allocation *a = g->a;
    struct column *columns = arena_new(a->arena, struct column, width);
    vec_push(a->arena, &a->groups,
             (struct group){.columns = columns,
                            .width = (uint8_t)width,
                            .file = (uint8_t)file,
                            .align_mask = (uint8_t)(alignment_of(a, file, width) - 1)});
    return a->groups.count - 1;
}

static void widen(struct grouper *g, struct group *group, int32_t first, int32_t end)
{
    first = MIN(first, group->first);
    end = MAX(end, group->first + group->width);
    if (end - first == group->width)
        return;
    struct column *columns = arena_new(g->a->arena, struct column, (size_t)(end - first));
    memcpy(columns + (group->first - first), group->columns, group->width * sizeof *columns);
    group->columns = columns;
    group->first = (int16_t)first;
    group->width = (uint8_t)(end - first);
}

/* Whether the group can take on `width` columns from `first` on, aligned by mask and phase. */
static bool can_cover(const struct group *group, int32_t first, uint32_t width, unsigned align_mask,
                      unsigned phase)
{
    int32_t end = MAX(first + (int32_t)width, group->first + group->width);
    uint32_t total = (uint32_t)(end - MIN(first, group->first));
    return total <= MAX(MAX(width, group->width), (uint32_t)LOOSE_WIDTH) &&
           !((phase ^ group->phase) & align_mask & group->align_mask);
}

static void cover(struct grouper *g, struct group *group, int32_t first, uint32_t width,
                  unsigned align_mask, unsigned phase)
{
    widen(g, group, first, first + (int32_t)width);
    if (align_mask > group->align_mask) {
        group->align_mask = (uint8_t)align_mask;
        group->phase = (uint8_t)(phase & align_mask);
    }
}

/* Offset 0 of the absorbed group becomes `shift` of the other. */
static bool absorb_group(struct grouper *g, uint32_t into, uint32_t from, int32_t shift)
{
    struct group *kept = group_at(g, into), *gone = group_at(g, from);
    int32_t first = gone->first + shift;
    unsigned phase = (unsigned)(gone->phase - shift);
    if (!can_cover(kept, first, gone->width, gone->align_mask, phase))
        return false;
    for (int32_t i = 0; i < gone->width; i++) {
        const struct column *column = column_at(kept, first + i);
        if (column && columns_clash(g, *column, gone->columns[i]))
            return false;
    }
    cover(g, kept, first, gone->width, gone->align_mask, phase);
    for (int32_t i = 0; i < gone->width; i++) {
        struct column *column = column_at(kept, first + i);
        *column = merge_columns(g->a->segments.data, *column, gone->columns[i]);
    }
    if (!kept->hint && gone->hint)
        kept->hint = (int16_t)(gone->hint - shift);
    kept->wants_vcc |= gone->wants_vcc;
    gone->parent = into;
    gone->shift = (int16_t)shift;
    return true;
}

/* Puts a loner into a column that it does not clash with. */
static inline void enrol(struct grouper *g, struct place target, struct value *value)
{
    struct group *group = group_at(g, target.group);
    struct column *column = column_at(group, target.offset), own = {value->segments, 0};
    *column = column->segments ? merge_columns(g->a->segments.data, *column, own) : own;
    value->group = target.group;
    value->offset = (int16_t)target.offset;
    group->wants_vcc |= value->wants_vcc;
}

/* Puts the value, with its group if it has one, into a column that exists. */
static bool join(struct grouper *g, struct place target, uint32_t number)
{
    struct value *value = &g->a->values[number];
    struct group *group = group_at(g, target.group);
    struct place place = place_of(g, number);
    if (place.group == target.group)
        return place.offset == target.offset;
    if (value->file != group->file)
        return false;
    if (place.group)
        return absorb_group(g, target.group, place.group, target.offset - place.offset);

    if (columns_clash(g, *column_at(group, target.offset), (struct column){value->segments, 0}))
        return false;
    enrol(g, target, value);
    return true;
}

static struct place grouped_place_of(struct grouper *g, uint32_t number)
{
    if (!g->a->values[number].group)
        join(g, (struct place){new_group(g, g->a->values[number].file, 1), 0}, number);
    return place_of(g, number);
}

/* Whether the column is free during the points. With `reserve` it then stops being so. */
static bool column_is_free(struct grouper *g, struct place place, uint32_t start, uint32_t end,
                           bool reserve)
{
    struct allocation *a = g->a;
    struct column *column = column_at(group_at(g, place.group), place.offset);
    if (!column)
        return true;
    vec_push(a->arena, &a->segments, (struct segment){start, end, 0});
    struct column moment = {a->segments.count - 1, 0};
    bool is_free = !columns_clash(g, *column, moment);
    if (is_free && reserve)
        *column = merge_columns(a->segments.data, *column, moment);
    else
        a->segments.count--;
    return is_free;
}

static bool is_free_at(struct grouper *g, struct place place, uint32_t point, bool reserve)
{
    return column_is_free(g, place, point, point + 1, reserve);
}

static bool join_or_reserve(struct grouper *g, struct place target, struct mir_operand operand,
                            uint32_t point)
{
    if (mir_is_value(operand) && join(g, target, operand.number))
        return true;
    is_free_at(g, target, point, true);
    return false;
}

static void hint(struct grouper *g, struct place place, const struct mir_operand *slot)
{
    struct group *group = group_at(g, place.group);
    if (slot->flags & MIR_FIXED && !group->hint)
        group->hint = (int16_t)(slot->reg - place.offset);
}

/* The def whose registers the use should have, or NULL. */
static const struct mir_operand *heir_of(const struct mir_inst *inst,
                                         const struct mir_operand *slot)
{
    if (slot->flags & MIR_TIED)
        return &inst->operands[slot->reg];
    return slot->flags & MIR_MAY_BE_DEF && regalloc_slot_dies(slot) ? inst->operands : NULL;
}

static void group_ties(struct grouper *g, const struct site *site)
{
    const struct mir_inst *inst = site->inst;
    for (uint32_t i = 0; inst->op == MIR_COPY && i < inst->def_count; i++) {
        struct mir_operand def = inst->operands[i], use = inst->operands[inst->def_count + i];
        if (mir_is_value(def) && is_value_in(g->a, use, g->a->values[def.number].file))
            join(g, grouped_place_of(g, def.number), use.number);
    }
    for (uint32_t i = inst->def_count; i < inst->operand_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i], *heir = heir_of(inst, slot);
        for (uint32_t k = 0; heir && k < slot->width && mir_is_value(heir[k]); k++)
            join_or_reserve(g, grouped_place_of(g, heir[k].number), slot[k],
                            point_at(site->step, POINT_USE));
    }
}

/* How many dwords are in their columns if the slot starts at `start`; 0 if it cannot be there. */
static uint32_t rate_anchor(struct grouper *g, struct place start, const struct mir_operand *slot,
                            unsigned align_mask, uint32_t point)
{
    if (!can_cover(group_at(g, start.group), start.offset, slot->width, align_mask,
                   (unsigned)-start.offset))
        return 0;
    uint32_t present = 0;
    for (int32_t k = 0; k < slot->width; k++) {
        struct place wanted = {start.group, start.offset + k};
        struct place place =
            mir_is_value(slot[k]) ? place_of(g, slot[k].number) : (struct place){0};
        if (place.group == wanted.group && place.offset == wanted.offset)
            present++;
        else if (slot[k].kind != MIR_UNDEF && !is_free_at(g, wanted, point, false))
            return 0;
    }
    return present;
}

static void group_tuple(struct grouper *g, const struct mir_operand *slot, enum file file,
                        uint32_t point)
{
    unsigned align_mask = slot->flags & MIR_FIXED ? 0 : alignment_of(g->a, file, slot->width) - 1;
    struct place best = {0}, tried = {0};
    uint32_t best_rating = 0;
    for (int32_t k = 0; k < slot->width && best_rating < slot->width; k++) {
        if (!is_value_in(g->a, slot[k], file))
            continue;
        struct place start = place_of(g, slot[k].number);
        start.offset -= k;
        if (!start.group || (start.group == tried.group && start.offset == tried.offset))
            continue;
        tried = start;
        uint32_t rating = rate_anchor(g, start, slot, align_mask, point);
        if (rating > best_rating) {
            best = start;
            best_rating = rating;
        }
    }
    if (!best.group)
        best.group = new_group(g, file, slot->width);
    cover(g, group_at(g, best.group), best.offset, slot->width, align_mask, (unsigned)-best.offset);
    for (int32_t k = 0; k < slot->width && best_rating < slot->width; k++)
        if (slot[k].kind != MIR_UNDEF &&
            !join_or_reserve(g, (struct place){best.group, best.offset + k}, slot[k], point) &&
            point % POINTS_PER_STEP == POINT_DEF)
            g->a->values[slot[k].number].is_astray = true;
    hint(g, best, slot);
}

static bool has_group(const struct grouper *g, const struct mir_operand *slot)
{
    for (uint32_t k = 0; k < slot->width; k++)
        if (g->a->values[slot[k].number].group)
            return true;
    return false;
}

/* A dword that hotter uses have claimed is defined astray, and moves once. */
static void group_defs(struct grouper *g, const struct site *site)
{
    const struct mir_inst *inst = site->inst;
    for (uint32_t i = 0; i < inst->def_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i];
        if (!mir_is_value(*slot) || (slot->width == 1 && !(slot->flags & MIR_FIXED)) ||
            slot->width > MAX_GROUP_WIDTH)
            continue;
        enum file file = g->a->values[slot->number].file;
        if (slot->flags & MIR_FIXED || has_group(g, slot)) {
            group_tuple(g, slot, file, point_at(site->step, POINT_DEF));
            continue;
        }
        uint32_t group = new_group(g, file, slot->width);
        for (int32_t k = 0; k < slot->width; k++)
            enrol(g, (struct place){group, k}, &g->a->values[slot[k].number]);
    }
}

/* Scalar loads fetch unrelated things together, so all uses of their results come first. */
static bool is_loose_def(const struct site *site)
{
    return isa_is(site->op, IS_SMEM) && !isa_is(site->op, IS_ATOMIC);
}

/* The common case: the tuple was defined as one, or has been used as one before. */
static bool is_settled(const struct grouper *g, const struct mir_operand *slot)
{
    const struct value *values = g->a->values;
    if (!mir_is_value(*slot) || slot->flags & MIR_FIXED)
        return false;
    const struct value *first = &values[slot->number];
    const struct group *group = group_at(g, first->group);
    unsigned align_mask = alignment_of(g->a, first->file, slot->width) - 1;
    if (!first->group || align_mask > group->align_mask ||
        (unsigned)(group->phase + first->offset) & align_mask)
        return false;
    for (int32_t k = 1; k < slot->width; k++)
        if (!mir_is_value(slot[k]) || values[slot[k].number].group != first->group ||
            values[slot[k].number].offset != first->offset + k)
            return false;
    return true;
}

static void group_uses(struct grouper *g, const struct site *site)
{
    const struct mir_inst *inst = site->inst;
    for (uint32_t i = inst->def_count; i < inst->operand_count; i += inst->operands[i].width) {
        const struct mir_operand *slot = &inst->operands[i];
        if ((slot->width == 1 && !(slot->flags & MIR_FIXED)) || slot->width > MAX_GROUP_WIDTH ||
            heir_of(inst, slot))
            continue;
        if (is_settled(g, slot))
            continue;
        enum file file = regalloc_file_of_slot(g->a, inst, slot);
        if (file != FILE_COUNT)
            group_tuple(g, slot, file, point_at(site->step, POINT_USE));
    }
}

static void group_phi(struct grouper *g, const struct site *site, uint32_t depth)
{
    const struct allocation *a = g->a;
    const struct mir_operand *operands = site->inst->operands;
    const struct mir_edges *edges =
        mir_edges_of(mir_block(a->func, site->block), mir_bank_of(operands[0]));
    for (uint32_t i = 0; i < edges->predecessors.count; i++) {
        uint32_t predecessor = edges->predecessors.data[i];
        if (heat_of_block(a->func, predecessor) != depth || operands[1 + i].kind == MIR_UNDEF)
            continue;
        struct place place = grouped_place_of(g, operands[0].number);
        if (mir_is_value(operands[1 + i]) && join(g, place, operands[1 + i].number))
            continue;
        /* A copy at a fork needs no mask of its own if the other side has no use for its target. */
        uint32_t end = point_at(a->first_step[predecessor + 1], POINT_USE);
        if (operands[0].kind == MIR_VGPR &&
            mir_block(a->func, predecessor)->logical.successor_count > 1)
            column_is_free(g, place, end - 1, end, true);
    }
}

ALWAYS_INLINE void prefetch_site(const struct site *const *sites, uint32_t count, uint32_t present)
{
    prefetch_at((uintptr_t)sites[MIN(present + SITES_AHEAD, count - 1)]->inst);
}

static void group_depth(struct grouper *g, const struct site **sites, uint32_t depth)
{
    const struct site *all = g->a->sites.data;
    uint32_t count = 0;
    for (uint32_t i = g->a->sites.count; i-- > 0;)
        if (all[i].depth == depth && all[i].op != MIR_PHI)
            sites[count++] = &all[i];
    for (uint32_t i = 0; i < count; i++) {
        prefetch_site(sites, count, i);
        if (sites[i]->has_special_def && !is_loose_def(sites[i]))
            group_defs(g, sites[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (sites[i]->flags & (MIR_TIED | MIR_MAY_BE_DEF) || sites[i]->op == MIR_COPY)
            group_ties(g, sites[i]);
    for (uint32_t i = 0; i < count; i++) {
        prefetch_site(sites, count, i);
        group_uses(g, sites[i]);
    }
    for (uint32_t i = g->a->sites.count; i-- > 0;)
        if (all[i].op == MIR_PHI)
            group_phi(g, &all[i], depth);
}

/* Leaves each value in a root group, and counts offsets from the first column. */
static void settle(struct grouper *g)
{
    struct allocation *a = g->a;
    for (uint32_t number = 1; number <= a->func->value_count; number++) {
        if (a->values[number].group) {
            struct place place = place_of(g, number);
            a->values[number].offset = (int16_t)(place.offset - group_at(g, place.group)->first);
        }
    }
    for (uint32_t i = 1; i < a->groups.count; i++) {
        struct group *group = group_at(g, i);
        group->phase = (uint8_t)((group->phase + group->first) & group->align_mask);
        group->hint = (int16_t)(group->hint ? group->hint + group->first : 0);
        group->first = 0;
    }
}

void regalloc_form_groups(struct allocation *a)
{
    struct grouper g = {a, (uint64_t)a->first_step[a->func->blocks.count] * BUDGET_PER_STEP};
    a->groups.count = 0;
    vec_reserve(a->arena, &a->groups, a->sites.count + 1);
    vec_push(a->arena, &a->groups, (struct group){0});
    if (!a->sites.count)
        return;
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < a->func->loops.count; i++)
        deepest = MAX(deepest, a->func->loops.data[i].depth);
    const struct site **sites = arena_new_uninit(a->arena, const struct site *, a->sites.count);
    for (uint32_t depth = MIN(deepest, DEEPEST_LOOP) + 1; depth-- > 0;)
        group_depth(&g, sites, depth);
    for (uint32_t i = a->sites.count; i-- > 0;)
        if (is_loose_def(&a->sites.data[i]))
            group_defs(&g, &a->sites.data[i]);
    settle(&g);
}
