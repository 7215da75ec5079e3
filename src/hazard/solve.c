/* Stepping along one path, and along all paths of a stream.
 *
 * The state at a run's entry only ever gets worse, and a run is walked again when it does. So the
 * fixes of each run's last walk are enough for every path, and a loop is mostly walked twice. */
#include "hazard/engine.h"

#include "base/prefetch.h"

struct hazard_fix hazard_step(struct hazard_model *model, struct hazard_state *state,
                              const struct hazard_inst *inst, hazard_findings *findings)
{
    struct hazard_fix fix = {0};
    hazard_step_counters(model, state, inst, &fix, findings);
    hazard_step_gaps(model, state, inst, &fix, findings);
    return fix;
}

struct hazard_fix hazard_step_rules(struct hazard_model *model, struct hazard_state *state,
                                    const struct hazard_inst *inst, hazard_findings *findings)
{
    struct hazard_fix fix = {0};
    hazard_step_gaps(model, state, inst, &fix, findings);
    return fix;
}

#define COPY_ELEMENTS(arena, to, from)                                                             \
    ((to)->count = 0, (from)->count                                                                \
                          ? (void)memcpy(vec_extend(arena, to, (from)->count), (from)->data,       \
                                         (from)->count * sizeof *(from)->data)                     \
                          : (void)0)

void hazard_copy_state(struct hazard_model *model, struct hazard_state *to,
                       const struct hazard_state *from)
{
    __typeof__(to->pending) pending = to->pending;
    __typeof__(to->recent) recent = to->recent;
    COPY_ELEMENTS(model->arena, &pending, &from->pending);
    COPY_ELEMENTS(model->arena, &recent, &from->recent);
    *to = *from;
    to->pending = pending;
    to->recent = recent;
}

bool hazard_wait_matters(const struct hazard_state *state, const struct hazard_inst *wait)
{
    for (unsigned counter = 0; hazard_is(wait, CLASS_WAIT) && counter < COUNTER_COUNT; counter++) {
        if (wait->wait.count[counter] != ISA_NO_WAIT && state->counting >> counter & 1)
            return true;
    }
    return wait->kind->ends & state->open;
}

struct solver {
    struct hazard_model *model;
    const struct hazard_stream *stream;
    struct hazard_solution solution;
    uint32_t *run_at; /* for each instruction that starts a run */
    struct hazard_state state;
};

static void find_runs(struct solver *solver)
{
    const struct hazard_stream *stream = solver->stream;
    struct arena *arena = solver->model->arena;
    uint64_t *starts = bitset_new(arena, stream->count);
    for (uint32_t i = 0; i < stream->entry_count; i++)
        bitset_add(starts, stream->entries[i].index);
    vec_u32 back_jumps = {0};
    for (uint32_t i = 0; i < stream->count; i++) {
        prefetch_beyond(&stream->insts[i], PREFETCH_FORWARD);
        if (stream->insts[i].target != HAZARD_NO_TARGET)
            bitset_add(starts, stream->insts[i].target);
        if (stream->insts[i].target > i)
            continue;
        vec_push(arena, &back_jumps, i);
        if (i + 1 < stream->count) /* or a nest's latches would share a run, each walked for all */
            bitset_add(starts, i + 1);
    }

    VEC(struct hazard_run) runs = {0};
    solver->run_at = arena_new_uninit(arena, uint32_t, stream->count);
    for (size_t first = bitset_next(starts, stream->count, 0), end; first < stream->count;
         first = end) {
        end = bitset_next(starts, stream->count, first + 1);
        solver->run_at[first] = runs.count;
        vec_push(arena, &runs, (struct hazard_run){.first = (uint32_t)first, .end = (uint32_t)end});
    }
    for (uint32_t i = 0; i < back_jumps.count; i++) {
        uint32_t jump = back_jumps.data[i];
        runs.data[solver->run_at[stream->insts[jump].target]].loop_end = jump + 1;
    }
    solver->solution.runs = runs.data;
    solver->solution.run_count = runs.count;
}

/* Adds the present path to a run's entry. Gives the run if it must be walked again. */
static uint32_t flow_into(struct solver *solver, uint32_t index)
{
    struct hazard_run *run = &solver->solution.runs[solver->run_at[index]];
    if (!run->entry) {
        run->entry = arena_new(solver->model->arena, struct hazard_state, 1);
        run->is_stale = true;
    }
    run->is_stale |= hazard_join_counters(solver->model, run->entry, &solver->state);
    run->is_stale |= hazard_join_gaps(solver->model, run->entry, &solver->state);
    return run->is_stale ? solver->run_at[index] : UINT32_MAX;
}

static void prepare_for_loop(const struct solver *solver, const struct hazard_run *before,
                             struct hazard_fix *fix)
{
    if (!solver->model->is_cautious || !solver->state.pending.count ||
        before->end == solver->stream->count)
        return;
    const struct hazard_inst *insts = solver->stream->insts;
    const struct hazard_run *loop = before + 1;
    uint32_t entry =
        insts[before->end - 1].op == S_BRANCH ? insts[before->end - 1].target : loop->first;
    if (loop->first <= entry && entry < loop->loop_end) {
        hazard_await_before_loop(solver->model, &solver->state, &insts[loop->first],
                                 loop->loop_end - loop->first, fix);
    }
}

/* As hazard_step, but with no call for the many instructions that only take time. */
static inline void step(struct hazard_model *model, struct hazard_state *state,
                        const struct hazard_inst *inst, struct hazard_fix *fix)
{
    const struct hazard_kind *kind = inst->kind;
    if (fix->counters || hazard_concerns_counters(state, inst))
        hazard_step_counters(model, state, inst, fix, NULL);
    if (fix->counters || hazard_concerns_gaps(model, state, kind)) {
        hazard_step_gaps(model, state, inst, fix, NULL);
        return;
    }
    state->now += kind->ticks;
    if (kind->produces & model->consumed)
        hazard_add_producer(model, state, inst, kind->produces & model->consumed);
}

/* Gives the first run that the walk made stale. */
static uint32_t walk(struct solver *solver, struct hazard_run *run)
{
    struct hazard_model *model = solver->model;
    const struct hazard_inst *inst = &solver->stream->insts[run->first];
    const struct hazard_inst *last = &solver->stream->insts[run->end - 1];
    struct hazard_fix *fix = &solver->solution.fixes[run->first];
    uint32_t first_stale = UINT32_MAX;
    run->is_stale = false;
    hazard_copy_state(model, &solver->state, run->entry);
    for (; inst <= last; inst++, fix++) {
        *fix = (struct hazard_fix){0};
        if (inst == last && (inst->op < ISA_FIRST_OP || inst->op == S_BRANCH))
            prepare_for_loop(solver, run, fix);
        step(model, &solver->state, inst, fix);
        if (!hazard_is(inst, CLASS_SALU))
            continue;
        if (inst->target != HAZARD_NO_TARGET) {
            uint32_t stale = flow_into(solver, inst->target);
            first_stale = MIN(first_stale, stale);
            /* What follows a loop can wait until the loop is settled. */
            if (inst->target <= run->first && stale != UINT32_MAX) {
                run->is_stale = true;
                return first_stale;
            }
        }
        if (isa_is(inst->op, IS_TERMINAL))
            return first_stale;
    }
    if (run->end < solver->stream->count)
        flow_into(solver, run->end);
    return first_stale;
}

static void enter(struct solver *solver, struct hazard_entry entry)
{
    const struct hazard_model *model = solver->model;
    solver->state = (struct hazard_state){0};
    if (entry.is_called) {
        for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
            solver->state.counting |= (uint8_t)((model->longest_wait[counter] > 0) << counter);
        hazard_distrust_latches(model, &solver->state);
    }
    flow_into(solver, entry.index);
}

struct hazard_solution hazard_solve(struct hazard_model *model, const struct hazard_stream *stream)
{
    struct solver solver = {.model = model, .stream = stream};
    solver.solution.fixes = arena_new(model->arena, struct hazard_fix, stream->count);
    find_runs(&solver);
    for (uint32_t i = 0; i < stream->entry_count; i++)
        enter(&solver, stream->entries[i]);

    for (uint32_t index = 0; index < solver.solution.run_count;) {
        struct hazard_run *run = &solver.solution.runs[index];
        uint32_t first_stale = run->is_stale ? walk(&solver, run) : UINT32_MAX;
        index = MIN(first_stale, index + 1);
    }
    return solver.solution;
}
