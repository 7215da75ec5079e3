/* Packs the groups into their files for their whole lives, before any loner has a register.
 * Wide ones go first, and among equals those that live around a loop; each takes the lowest
 * place that fits. A group that fits nowhere has to find a place during assignment. */
#include "regalloc/allocation.h"

enum {
    SPAN = 16, /* moments that share a summary */
    WIDTH_CLASSES = 7,
    CLASS_COUNT = 1 + 2 * WIDTH_CLASSES,
};

struct span {
    struct regset sometimes, throughout;
};

/* Which registers are taken when. Two segments overlap only if one holds the other's start, so
 * only the starts count as moments. */
struct calendar {
    uint32_t *steps; /* the moments before each, shifted past a bit for each of its points */
    uint32_t moment_count;
    struct regset *taken;
    struct span *spans;
};

struct planner {
    struct allocation *a;
    enum file file;
    struct calendar calendar;
    vec_u32 groups;         /* those of the file that need a plan */
    uint32_t *next;         /* links groups into lists */
    uint32_t *loops_before; /* by step: how many loops have started */
};

static const uint8_t ones[1 << POINTS_PER_STEP] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static inline uint32_t moment_at(const struct calendar *calendar, uint32_t point)
{
    uint32_t step = calendar->steps[point / POINTS_PER_STEP];
    return (step >> POINTS_PER_STEP) + ones[step & ((1U << point % POINTS_PER_STEP) - 1)];
}

static void add_moment(struct calendar *calendar, uint32_t point)
{
    calendar->steps[point / POINTS_PER_STEP] |= 1U << point % POINTS_PER_STEP;
}

static void add_taken(const struct calendar *calendar, const struct segment *segment,
                      struct regset *taken)
{
    uint32_t end = moment_at(calendar, segment->end);
    for (uint32_t at = moment_at(calendar, segment->start); at < end;) {
        const struct span *span = &calendar->spans[at / SPAN];
        uint32_t stop = MIN(end, at - at % SPAN + SPAN);
        if (stop - at == SPAN) {
            regset_unite(taken, &span->sometimes);
            at = stop;
            continue;
        }
        regset_unite(taken, &span->throughout);
        for (; at < stop; at++)
            regset_unite(taken, &calendar->taken[at]);
    }
}

static void take(struct calendar *calendar, const struct segment *segment, isa_code reg)
{
    unsigned word = regset_bit(reg) / 64;
    uint64_t bit = UINT64_C(1) << regset_bit(reg) % 64;
    uint32_t end = moment_at(calendar, segment->end);
    for (uint32_t at = moment_at(calendar, segment->start); at < end;) {
        struct span *span = &calendar->spans[at / SPAN];
        uint32_t stop = MIN(end, at - at % SPAN + SPAN);
        span->sometimes.words[word] |= bit;
        if (stop - at == SPAN) {
            span->throughout.words[word] |= bit;
            at = stop;
        }
        for (; at < stop; at++)
            calendar->taken[at].words[word] |= bit;
    }
}

static void open_calendar(struct planner *p)
{
    struct allocation *a = p->a;
    struct calendar *calendar = &p->calendar;
    uint32_t step_count = a->first_step[a->func->blocks.count] + 1;
    calendar->steps = arena_new(a->arena, uint32_t, step_count);
    for (uint32_t i = 0; i < p->groups.count; i++) {
        const struct group *group = &a->groups.data[p->groups.data[i]];
        for (uint32_t k = 0; k < group->width; k++)
            for (uint32_t at = group->columns[k].segments; at; at = a->segments.data[at].next)
                add_moment(calendar, a->segments.data[at].start);
    }
    for (uint32_t i = 0; i < a->calls.count; i++)
        add_moment(calendar, point_at(a->calls.data[i].step, POINT_CLOBBER));

    uint32_t count = 0;
    for (uint32_t i = 0; i < step_count; i++) {
        uint32_t points = calendar->steps[i];
        calendar->steps[i] = count << POINTS_PER_STEP | points;
        count += ones[points];
    }
    calendar->moment_count = count;
    calendar->taken = arena_new(a->arena, struct regset, calendar->moment_count);
    calendar->spans = arena_new(a->arena, struct span, calendar->moment_count / SPAN + 1);

    struct regset clobbered = regset_without(a->allowed[p->file], &a->callee_saved[p->file]);
    for (uint32_t i = 0; i < a->calls.count; i++) {
        uint32_t at = moment_at(calendar, point_at(a->calls.data[i].step, POINT_CLOBBER));
        calendar->taken[at] = clobbered;
        regset_unite(&calendar->spans[at / SPAN].sometimes, &clobbered);
    }
}

static bool same_segments(const struct segment *segments, uint32_t x, uint32_t y)
{
    while (x && segments[x].start == segments[y].start && segments[x].end == segments[y].end) {
        x = segments[x].next;
        y = segments[y].next;
    }
    return x == y;
}

/* The registers at which the group's first column could lie. */
static struct regset find_homes(const struct planner *p, const struct group *group)
{
    const struct segment *segments = p->a->segments.data;
    struct regset homes = regset_aligned(group->align_mask, group->phase), open = {0};
    for (uint32_t k = 0; k < group->width; k++) {
        uint32_t first = group->columns[k].segments;
        if (!k || !same_segments(segments, first, group->columns[k - 1].segments)) {
            struct regset taken = {0};
            for (uint32_t at = first; at; at = segments[at].next)
                add_taken(&p->calendar, &segments[at], &taken);
            open = regset_without(p->a->allowed[p->file], &taken);
        }
        struct regset lowered = regset_lowered(open, k);
        homes = regset_common(homes, &lowered);
    }
    for (uint32_t k = 1; p->file == FILE_SGPR && k < group->width; k++)
        regset_remove(&homes, (isa_code)(ISA_VCC - k));
    return homes;
}

static isa_code hint_of(const struct planner *p, const struct group *group)
{
    const struct segment *segment = &p->a->segments.data[group->columns[0].segments];
    if (!group->hint && group->wants_vcc && !segment->next &&
        segment->end - segment->start <= VCC_LIFETIME)
        return ISA_VCC;
    return (isa_code)MAX(group->hint, 0);
}

/* A group prefers registers that its function need not save. A wide one prefers a multiple of its
 * width, so that it leaves a gap which its like can use. */
static isa_code lowest_home(const struct planner *p, const struct group *group, struct regset homes)
{
    if (!p->a->func->is_kernel) {
        struct regset unsaved = homes;
        for (uint32_t k = 0; k < group->width; k++) {
            struct regset saved = regset_lowered(p->a->callee_saved[p->file], k);
            unsaved = regset_without(unsaved, &saved);
        }
        regset_prefer(&homes, unsaved);
    }
    if (p->file != FILE_SGPR && group->width >= 4)
        regset_prefer(&homes, regset_common(regset_aligned(group->width >= 8 ? 7 : 3, 0), &homes));
    return regset_pop(&homes, p->file);
}

static void place_group(struct planner *p, struct group *group)
{
    struct regset homes = find_homes(p, group);
    if (p->file == FILE_VGPR && regset_is_empty(&homes) && !regset_is_empty(&p->a->overflow)) {
        p->a->allowed[FILE_VGPR] = p->a->overflow;
        p->a->overflow = (struct regset){0};
        homes = find_homes(p, group);
    }
    isa_code hint = hint_of(p, group);
    bool takes_hint = hint && file_of_register(hint) == p->file && regset_has(&homes, hint);
    group->home = takes_hint ? hint : lowest_home(p, group, homes);
    group->is_planned = group->home != ISA_NONE;
    for (uint32_t k = 0; group->home && k < group->width; k++)
        for (uint32_t at = group->columns[k].segments; at; at = p->a->segments.data[at].next)
            take(&p->calendar, &p->a->segments.data[at], (isa_code)(group->home + k));
}

static bool enters_loop(const struct planner *p, const struct group *group)
{
    const struct segment *segments = p->a->segments.data;
    for (uint32_t k = 0; p->loops_before && k < group->width; k++)
        for (uint32_t at = group->columns[k].segments; at; at = segments[at].next)
            if (p->loops_before[divide_up(segments[at].start, POINTS_PER_STEP)] !=
                p->loops_before[divide_up(segments[at].end, POINTS_PER_STEP)])
                return true;
    return false;
}

/* Lower classes are placed first. */
static uint32_t class_of(const struct planner *p, const struct group *group)
{
    if (group->hint)
        return 0;
    return 1 + 2 * (WIDTH_CLASSES - bit_length(group->width)) + !enters_loop(p, group);
}

static uint32_t start_of(const struct planner *p, const struct group *group)
{
    uint32_t start = UINT32_MAX;
    for (uint32_t k = 0; k < group->width; k++)
        start = MIN(start, p->a->segments.data[group->columns[k].segments].start);
    return start;
}

static void place_groups(struct planner *p)
{
    struct allocation *a = p->a;
    uint32_t *starting = arena_new(a->arena, uint32_t, p->calendar.moment_count);
    for (uint32_t k = 0; k < p->groups.count; k++) {
        uint32_t i = p->groups.data[k], start = start_of(p, &a->groups.data[i]);
        if (start != UINT32_MAX) {
            uint32_t *list = &starting[moment_at(&p->calendar, start)];
            p->next[i] = *list;
            *list = i;
        }
    }
    uint32_t classes[CLASS_COUNT] = {0};
    for (uint32_t moment = p->calendar.moment_count; moment-- > 0;) {
        for (uint32_t i = starting[moment], next; i; i = next) {
            uint32_t *list = &classes[class_of(p, &a->groups.data[i])];
            next = p->next[i];
            p->next[i] = *list;
            *list = i;
        }
    }
    for (uint32_t rank = 0; rank < CLASS_COUNT; rank++)
        for (uint32_t i = classes[rank]; i; i = p->next[i])
            place_group(p, &a->groups.data[i]);
}

/* Relinks the planned segments into one sorted list for each register. */
static void list_reservations(struct planner *p)
{
    struct allocation *a = p->a;
    struct segment *segments = a->segments.data;
    uint32_t *starting = arena_new(a->arena, uint32_t, p->calendar.moment_count);
    isa_code *regs = arena_new_uninit(a->arena, isa_code, a->segments.count);
    for (uint32_t i = 0; i < p->groups.count; i++) {
        const struct group *group = &a->groups.data[p->groups.data[i]];
        for (uint32_t k = 0; group->home && k < group->width; k++) {
            for (uint32_t at = group->columns[k].segments, next; at; at = next) {
                uint32_t *list = &starting[moment_at(&p->calendar, segments[at].start)];
                regs[at] = (isa_code)(group->home + k);
                next = segments[at].next;
                segments[at].next = *list;
                *list = at;
            }
        }
    }
    for (uint32_t moment = p->calendar.moment_count; moment-- > 0;) {
        for (uint32_t at = starting[moment], next; at; at = next) {
            next = segments[at].next;
            segments[at].next = a->reservations[regs[at]];
            a->reservations[regs[at]] = at;
        }
    }
}

static uint32_t *count_loops(const struct allocation *a)
{
    const struct mir_func *func = a->func;
    uint32_t *before = arena_new_uninit(a->arena, uint32_t, a->first_step[func->blocks.count] + 1);
    before[0] = 0;
    for (uint32_t block = 0, count = 0; block < func->blocks.count; block++) {
        count += is_loop_header(func, block);
        for (uint32_t step = a->first_step[block]; step < a->first_step[block + 1]; step++)
            before[step + 1] = count;
    }
    return before;
}

static bool is_simple(const struct allocation *a, const struct group *group)
{
    const struct segment *segments = a->segments.data;
    uint32_t start = segments[group->columns[0].segments].start;
    if (group->hint || start % POINTS_PER_STEP != POINT_DEF)
        return false;
    for (uint32_t k = 0; k < group->width; k++)
        if (segments[group->columns[k].segments].start != start ||
            segments[group->columns[k].segments].next)
            return false;
    return true;
}

/* Where registers are plenty, planning the simple groups would only cost time. */
static void list_groups(struct planner *p)
{
    enum { SPARE = 8, WIDEST_SIMPLE = 4 };
    struct allocation *a = p->a;
    uint32_t peak = a->peak[p->file];
    bool is_roomy = peak + peak / 4 + SPARE <= regset_count(&a->allowed[p->file]);
    p->groups.count = 0;
    for (uint32_t i = 1; i < a->groups.count; i++) {
        struct group *group = &a->groups.data[i];
        if (group->parent || group->file != p->file)
            continue;
        group->is_simple = is_roomy && group->width <= WIDEST_SIMPLE && is_simple(a, group);
        if (group->is_simple)
            group->hint = (int16_t)hint_of(p, group);
        else
            p->groups.data[p->groups.count++] = i;
    }
}

void regalloc_plan(struct allocation *a)
{
    struct arena_mark start = arena_mark(a->arena);
    struct planner p = {
        .a = a,
        .groups.data = arena_new_uninit(a->arena, uint32_t, a->groups.count),
        .next = arena_new_uninit(a->arena, uint32_t, a->groups.count),
        .loops_before = a->func->loops.count > 1 ? count_loops(a) : NULL,
    };
    for (p.file = 0; p.file < FILE_COUNT; p.file++) {
        if (!a->peak[p.file])
            continue;
        struct arena_mark mark = arena_mark(a->arena);
        list_groups(&p);
        if (!p.groups.count)
            continue;
        open_calendar(&p);
        place_groups(&p);
        list_reservations(&p);
        arena_rewind(a->arena, mark);
    }
    arena_rewind(a->arena, start);
}
