#include "regalloc/relief.h"

enum { RECENT_STEPS = 24 };

void regalloc_find_peaks(const struct allocation *a, uint32_t limit, struct peaks *peaks)
{
    uint32_t step_count = a->first_step[a->func->blocks.count], over = 0;
    for (uint32_t step = 0; step < step_count; step++)
        over += a->demand[step][FILE_VGPR] > limit;
    uint32_t steps_per_peak = (uint32_t)divide_up(over, MAX_PEAKS);
    peaks->count = 0;
    for (uint32_t step = 0, seen = 0; step < step_count; step++) {
        int32_t excess = (int32_t)a->demand[step][FILE_VGPR] - (int32_t)limit;
        if (excess <= 0)
            continue;
        if (seen++ % steps_per_peak == 0)
            peaks->excess[peaks->count++] = 0;
        if (excess > peaks->excess[peaks->count - 1]) {
            peaks->excess[peaks->count - 1] = excess;
            peaks->steps[peaks->count - 1] = step;
        }
    }
}

static uint32_t first_peak_from(const struct peaks *peaks, uint32_t point)
{
    uint32_t low = 0, high = peaks->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (point_at(peaks->steps[middle], POINT_DEF) < point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void regalloc_add_to_profile(const struct allocation *a, const struct peaks *peaks, uint32_t number,
                             struct profile *profile)
{
    for (uint32_t at = a->values[number].segments; at; at = a->segments.data[at].next) {
        profile->changes[first_peak_from(peaks, a->segments.data[at].start)]++;
        profile->changes[first_peak_from(peaks, a->segments.data[at].end)]--;
    }
}

bool regalloc_relieves(const struct peaks *peaks, const struct profile *profile, int32_t tolerated)
{
    int32_t live = 0;
    for (uint32_t i = 0; i < peaks->count; i++) {
        live += profile->changes[i];
        if (live && peaks->excess[i] > tolerated)
            return true;
    }
    return false;
}

void regalloc_relieve(struct peaks *peaks, const struct profile *profile)
{
    int32_t live = 0;
    for (uint32_t i = 0; i < peaks->count; i++) {
        live += profile->changes[i];
        peaks->excess[i] -= live;
    }
}

static struct mir_operand new_copy_in(struct rewriter *rewriter, struct mir_operand original,
                                      bool in_agpr)
{
    struct mir_operand copy = regalloc_new_copy(rewriter->a, original);
    rewriter->a->facts.data[copy.number].in_agpr = in_agpr;
    rewriter->recent[original.number] = (struct recent_copy){copy.number, rewriter->step};
    return copy;
}

void regalloc_copy_for_use(struct rewriter *rewriter, struct mir_operand *use,
                           struct mir_operand source, bool in_agpr)
{
    struct recent_copy *recent = &rewriter->recent[use->number];
    bool is_recent = recent->step > rewriter->block_step &&
                     recent->step + RECENT_STEPS >= rewriter->step &&
                     rewriter->a->facts.data[recent->number].in_agpr == in_agpr;
    /* Another dword of the same tuple needs a copy of its own. */
    if (!is_recent || (recent->step == rewriter->step && use->width != 1)) {
        struct mir_operand copy = new_copy_in(rewriter, *use, in_agpr);
        vec_push(rewriter->a->arena, &rewriter->before, copy);
        vec_push(rewriter->a->arena, &rewriter->before, source);
    }
    recent->step = rewriter->step;
    use->number = recent->number;
}

void regalloc_copy_from_def(struct rewriter *rewriter, struct mir_operand *def, bool in_agpr)
{
    struct mir_operand copy = new_copy_in(rewriter, *def, in_agpr);
    vec_push(rewriter->a->arena, &rewriter->after, single(*def));
    vec_push(rewriter->a->arena, &rewriter->after, copy);
    def->number = copy.number;
}

static void insert_copy(struct rewriter *rewriter, uint32_t position,
                        const struct mir_operand *pairs, uint32_t count, uint32_t source_location)
{
    struct mir_block *block = rewriter->block;
    (void)vec_extend(rewriter->a->func->arena, &block->insts, 1);
    struct mir_inst **place = &block->insts.data[position];
    memmove((void *)(place + 1), (void *)place,
            (block->insts.count - 1 - position) * sizeof *place);
    *place = regalloc_copy_inst(rewriter->a, pairs, count / 2, source_location);
}

/* While exec is widened a copy would overwrite the lanes that wait, so it goes before that. */
static uint32_t place_for_copies(const struct mir_block *block, const struct mir_inst *user)
{
    uint32_t head = block->insts.count;
    for (const struct mir_inst *inst = user; head && inst->flags & MIR_GLUED;)
        inst = block->insts.data[--head];
    bool is_widened = head < block->insts.count && starts_whole_wave_run(block->insts.data[head]);
    return is_widened ? head : block->insts.count;
}

void regalloc_rewrite(struct allocation *a, inst_rewriter *rewrite, const void *context)
{
    struct rewriter r = {
        .a = a, .recent = arena_new(a->arena, struct recent_copy, a->func->value_count + 1)};
    for (uint32_t index = 0; index < a->func->blocks.count; index++) {
        r.block = mir_block(a->func, index);
        r.step = r.block_step = a->first_step[index];
        struct mir_block old = *r.block;
        memset(&r.block->insts, 0, sizeof old.insts);
        vec_reserve(a->func->arena, &r.block->insts, old.insts.count);
        for (uint32_t i = 0; i < old.insts.count; i++) {
            struct mir_inst *inst = old.insts.data[i];
            r.step++;
            r.before.count = r.after.count = 0;
            if (inst->op == MIR_NOP)
                continue;
            rewrite(&r, inst, context);
            if (r.before.count)
                insert_copy(&r, place_for_copies(r.block, inst), r.before.data, r.before.count,
                            inst->location);
            vec_push(a->func->arena, &r.block->insts, inst);
            if (r.after.count)
                insert_copy(&r, r.block->insts.count, r.after.data, r.after.count, inst->location);
        }
    }
}
