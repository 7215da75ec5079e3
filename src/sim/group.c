/* One workgroup: its waves take turns, each until it ends, sleeps or meets a barrier. */
#include "sim/races.h"

/* A turn also ends after this many steps, so that a wave can spin on what another writes. */
enum { TURN_STEPS = 1 << 14 };

void sim_group_init(struct sim_group *group, struct sim_launch *launch, struct arena *arena)
{
    enum { CACHE_LINE = 64 };
    *group =
        (struct sim_group){.launch = launch, .arena = arena, .recent_region = launch->regions.data};
    hazard_model_init(&group->hazard_model, arena, launch->target, false);
    group->lds = arena_new_uninit(arena, uint8_t, launch->lds_size);
    group->lds_writers = arena_new_uninit(arena, uint8_t, launch->lds_size);
    group->lds_readers = arena_new_uninit(arena, uint8_t, launch->lds_size);
    group->waves = arena_new(arena, struct sim_wave, launch->wave_count);
    unsigned rows =
        launch->agpr_count ? ISA_AGPR0 - ISA_VGPR0 + launch->agpr_count : launch->vgpr_count;
    for (uint8_t i = 0; i < launch->wave_count; i++) {
        struct sim_wave *wave = &group->waves[i];
        char *vectors = arena_take(arena, (rows + 1) * sizeof(sim_row));
        wave->group = group;
        wave->target = launch->target;
        wave->index = i;
        wave->lds_mark = sim_lds_mark(i);
        wave->size = launch->target->wave_size;
        wave->vectors = (sim_row *)(vectors + -(uintptr_t)vectors % CACHE_LINE);
        wave->scratch = arena_new_uninit(arena, uint8_t, (size_t)launch->scratch_size * wave->size);
    }
}

/* A barrier waits only for the waves that have not ended. */
static void open_barrier_if_full(struct sim_group *group)
{
    if (!group->arrived_waves || group->arrived_waves < group->live_waves)
        return;
    group->arrived_waves = 0;
    group->barriers++;
    sim_forget_lds_users(group);
}

void sim_arrive_at_barrier(struct sim_wave *wave)
{
    wave->awaited_barrier = wave->group->barriers + 1;
    wave->group->arrived_waves++;
    open_barrier_if_full(wave->group);
}

ALWAYS_INLINE void run_step(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_waits *waits = &wave->waits;
    bool is_loading = false;
    for (unsigned queue = 0; queue < SIM_QUEUE_COUNT; queue++)
        is_loading |= waits->last_load[queue] > waits->retired[queue];
    if (is_loading)
        sim_check_landed(wave, step);
    step->run(wave, step);
    if (step->queues)
        sim_issue(wave, step);
}

/* Hardware ignores an index out of range, and code may compute with one and discard the result. */
static bool add_index(const struct sim_wave *wave, isa_code *code, unsigned dwords, uint32_t index)
{
    if (!index)
        return true;
    unsigned end = isa_is_vgpr(*code) ? ISA_AGPR0 : isa_is_sgpr(*code) ? ISA_VCC : 0;
    if ((uint64_t)*code + index >= end)
        return false;
    *code += index;
    return sim_has_registers(wave->group->launch, *code, dwords);
}

void sim_run_indexed(struct sim_wave *wave, struct isa_inst inst, uint32_t def_index,
                     const uint32_t use_indexes[3])
{
    if (def_index &&
        !add_index(wave, &inst.defs[0], isa_def_dwords(wave->target, &inst, 0), def_index))
        return;
    for (unsigned i = 0; i < 3; i++) {
        if (use_indexes[i] &&
            !add_index(wave, &inst.uses[i], isa_use_dwords(wave->target, &inst, i), use_indexes[i]))
            return;
    }
    struct sim_step step = {.inst = {inst}};
    sim_plan(wave, &step);
    run_step(wave, &step);
}

/* After s_set_gpr_idx_on, m0 holds an index and a bit for each operand that takes it. */
static void run_with_vgpr_index(struct sim_wave *wave, const struct isa_inst *inst)
{
    uint32_t index = wave->scalars[ISA_M0] & 0xff, operands = wave->scalars[ISA_M0] >> 12, uses[3];
    for (unsigned i = 0; i < 3; i++)
        uses[i] = operands >> i & 1 && isa_is_vgpr(inst->uses[i]) ? index : 0;
    sim_run_indexed(wave, *inst, operands & 8 && isa_is_vgpr(inst->defs[0]) ? index : 0, uses);
}

static struct sim_step *step_after(struct sim_wave *wave, struct sim_step *step)
{
    if (!wave->jump) {
        if (!step->next)
            step->next = sim_step_at(wave, step->address + step->size);
        return step->next;
    }
    if (!step->taken || step->taken->address != wave->jump)
        step->taken = sim_step_at(wave, wave->jump);
    wave->jump = 0;
    return step->taken;
}

static void check_hazards(struct sim_wave *wave, struct sim_step *step)
{
    hazard_findings *findings = &wave->group->findings;
    hazard_step_rules(&wave->group->hazard_model, &wave->hazards, &step->hazards, findings);
    while (findings->count) {
        struct hazard_finding finding = vec_pop(findings);
        if (finding.severity == HAZARD_ERROR || !step->has_warned)
            sim_report_hazard(wave, &finding);
        step->has_warned = true;
    }
}

static void take_turn(struct sim_wave *wave)
{
    struct sim_group *group = wave->group;
    const struct sim_launch *launch = group->launch;
    bool is_traced = launch->options.trace &&
                     launch->options.trace_wave == group->number * launch->wave_count + wave->index;
    uint64_t allowed = MIN(TURN_STEPS, launch->options.step_limit - group->steps_run);
    if (!allowed)
        sim_fault(wave, "the workgroup has not ended after %llu instructions",
                  (long long)group->steps_run);
    uint32_t steps = 0, counted = 0;
    for (wave->state = SIM_RUNNING; wave->state == SIM_RUNNING && steps < allowed; steps++) {
        struct sim_step *step = wave->step;
        check_hazards(wave, step);
        if (wave->indexes_vgprs && isa_is(step->inst->op, IS_VALU))
            run_with_vgpr_index(wave, step->inst);
        else
            run_step(wave, step);
        counted += step->is_counted;
        if (is_traced)
            sim_trace(wave, step);
        if (wave->state != SIM_ENDED)
            wave->step = step_after(wave, step);
    }
    group->steps_run += steps;
    group->instructions += counted;
    if (wave->state == SIM_ENDED) {
        group->live_waves--;
        open_barrier_if_full(group);
    }
}

static void start_group(struct sim_group *group, uint64_t number)
{
    const struct sim_launch *launch = group->launch;
    group->number = number;
    for (unsigned i = 0; i < 3; i++) {
        group->id[i] = (uint32_t)(number % launch->options.groups[i]);
        number /= launch->options.groups[i];
    }
    group->steps_run = group->barriers = group->arrived_waves = 0;
    group->live_waves = launch->wave_count;
    sim_reset_lds(group);
    for (unsigned i = 0; i < launch->wave_count; i++)
        sim_start_wave(&group->waves[i]);
}

void sim_run_group(struct sim_group *group, uint64_t number)
{
    start_group(group, number);
    while (group->live_waves && !group->launch->is_stopped) {
        const struct sim_wave *blocked = NULL;
        bool has_run = false;
        for (struct sim_wave *wave = group->waves; wave < group->waves + group->launch->wave_count;
             wave++) {
            if (wave->state == SIM_AT_BARRIER && group->barriers < wave->awaited_barrier) {
                blocked = wave;
            } else if (wave->state != SIM_ENDED) {
                if (wave->state == SIM_AT_BARRIER)
                    wave->awaited_barrier = UINT64_MAX;
                take_turn(wave);
                has_run = true;
            }
        }
        if (!has_run && blocked)
            sim_fault(blocked, "deadlock: every wave waits for a barrier that cannot open");
    }
}
