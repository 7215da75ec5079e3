/* The allocator's stages in order, and how many registers each file gets. */
#include "abi/convention.h"
#include "mir/verify.h"
#include "regalloc/allocation.h"
#include "regalloc/check.h"

static void remeasure(struct allocation *a)
{
    arena_rewind(a->arena, a->unmeasured);
    arena_clear(&a->survey);
    memset(&a->segments, 0, sizeof a->segments);
    memset(&a->sites, 0, sizeof a->sites);
    memset(&a->calls, 0, sizeof a->calls);
    memset(&a->groups, 0, sizeof a->groups);
    a->liveness = mir_find_liveness(a->func, a->arena);
    regalloc_measure(a);
}

static void allow_only(struct allocation *a, enum file file, uint32_t count)
{
    a->allowed[file] = regset_common(regset_below(count), &a->allowed[file]);
}

static void find_callee_saved(struct allocation *a)
{
    for (isa_code reg = ISA_SGPR0; reg < ISA_REGISTER_COUNT; reg += ABI_SAVED_STRIPE)
        if (abi_is_callee_saved(reg))
            a->callee_saved[file_of_register(reg)].words[regset_bit(reg) / 64] |=
                low_mask(ABI_SAVED_STRIPE) << regset_bit(reg) % 64;
    a->callee_saved[FILE_SGPR] =
        regset_common(regset_below(regset_bit(ISA_VCC)), &a->callee_saved[FILE_SGPR]);
}

static void open_files(struct allocation *a)
{
    static const isa_code abi_registers[] = {ABI_SCRATCH_RESOURCE,     ABI_SCRATCH_RESOURCE + 1,
                                             ABI_SCRATCH_RESOURCE + 2, ABI_SCRATCH_RESOURCE + 3,
                                             ABI_STACK_POINTER,        ABI_FRAME_POINTER};
    const struct mir_func *func = a->func;
    uint32_t sgprs = MIN(func->budget.sgprs, isa_addressable_sgprs(a->target));
    struct regset special = regset_below(regset_bit(ISA_SGPR0)), *scalars = &a->allowed[FILE_SGPR];
    *scalars = regset_without(regset_below(regset_bit(ISA_SGPR(sgprs))), &special);
    for (size_t i = 0; i < COUNT_OF(abi_registers); i++)
        if (abi_is_reserved(func, abi_registers[i]))
            regset_remove(scalars, abi_registers[i]);
    regset_add(scalars, ISA_VCC);
    if (a->target->wave_size == 64)
        regset_add(scalars, ISA_VCC_HI);
    a->allowed[FILE_VGPR] = a->allowed[FILE_AGPR] = regset_below(FILE_SIZE);
    if (a->calls.count || !func->is_kernel)
        find_callee_saved(a);
}

static uint32_t vgpr_ceiling(const struct allocation *a)
{
    return MIN(a->func->budget.vector_registers, (uint32_t)FILE_SIZE);
}

/* The AGPRs that cost no VGPR. */
static uint32_t free_agprs(const struct allocation *a)
{
    const struct mir_budget *budget = &a->func->budget;
    if (!isa_has(a->target, FEATURE_AGPRS))
        return 0;
    return MIN(MIN(budget->vector_registers - vgpr_ceiling(a), budget->max_agprs),
               (uint32_t)FILE_SIZE);
}

/* The most that one instruction needs of the file, with the gaps that alignment may leave. */
static uint32_t widest_need(const struct allocation *a, enum file file)
{
    uint32_t widest =
        MAX(regset_end(&a->fixed[file]), MIN(a->peak[file], (uint32_t)PLAIN_OPERANDS));
    for (uint32_t i = 0; i < a->sites.count; i++) {
        const struct mir_inst *inst = a->sites.data[i].inst;
        uint32_t need = 0;
        for (uint32_t k = 0; inst->op != MIR_PHI && k < inst->operand_count;
             k += inst->operands[k].width)
            if (regalloc_file_of_slot(a, inst, &inst->operands[k]) == file)
                need +=
                    (uint32_t)round_up(inst->operands[k].width, MIN(inst->operands[k].width, 2));
        widest = MAX(widest, need);
    }
    return widest;
}

/* Both kinds are cut from one file, at a multiple of four. */
static void split_vector_file(struct allocation *a)
{
    enum { FOR_HELPERS = 8, WITH_A_SAVED_STRIPE = 48 };
    uint32_t total = a->func->budget.vector_registers, agprs = free_agprs(a);
    uint32_t wanted = MAX(a->peak[FILE_AGPR], regset_end(&a->fixed[FILE_AGPR]));
    if (wanted > agprs) {
        uint32_t vgprs = MIN(a->peak[FILE_VGPR] + FOR_HELPERS, total / 2);
        vgprs = MAX(vgprs, widest_need(a, FILE_VGPR) + FOR_HELPERS);
        vgprs = MAX(vgprs, a->calls.count ? WITH_A_SAVED_STRIPE : 0);
        agprs = MAX(MIN((uint32_t)round_up(wanted, 4), total - MIN(vgprs, total)),
                    widest_need(a, FILE_AGPR));
    }
    agprs = MIN(agprs, (uint32_t)FILE_SIZE);
    allow_only(a, FILE_AGPR, agprs);
    allow_only(a, FILE_VGPR, agprs ? (total - MIN(agprs, total - 4)) / 4 * 4 : total);
}

static void reserve_vector_temporary(struct allocation *a)
{
    if (!a->helpers.vector_temporary)
        a->helpers.vector_temporary = regalloc_take_helper(a, FILE_VGPR, 1, false);
}

static uint32_t most_lanes(const struct allocation *a)
{
    struct regset holders = a->allowed[FILE_VGPR];
    if (a->calls.count)
        holders = regset_common(holders, &a->callee_saved[FILE_VGPR]);
    return MAX(regset_count(&holders) / 4, 1) * a->target->wave_size;
}

/* Scratch follows the lanes, so the slots past the last lane are its first dwords as they are. */
static void overflow_lanes(struct allocation *a)
{
    uint32_t lanes = most_lanes(a);
    a->scratch_dwords = a->scalar_dwords = a->lane_count - lanes;
    a->lane_count = lanes;
    a->helpers.ferry = regalloc_take_helper(a, FILE_VGPR, 1, false);
    vec_push(a->func->arena, &a->helpers.whole_wave, a->helpers.ferry);
}

/* Scratch comes after the lanes, so its places hold only once all lanes are counted. */
static void locate_parked(struct allocation *a)
{
    const uint32_t *counts = a->func->parked_slots;
    for (uint32_t i = 0; i < counts[MIR_SCALAR]; i++)
        a->slot_locations.data[MIR_BANK_COUNT * i + MIR_SCALAR] = regalloc_lane_location(i);
    for (uint32_t i = 0; i < counts[MIR_VECTOR]; i++)
        a->slot_locations.data[MIR_BANK_COUNT * i + MIR_VECTOR] =
            regalloc_scratch_location(a, a->scratch_dwords++);
}

static void fit_scalars(struct allocation *a)
{
    const uint32_t *parked = a->func->parked_slots;
    a->lane_count = parked[MIR_SCALAR];
    if (parked[MIR_SCALAR] || parked[MIR_VECTOR])
        (void)vec_extend(a->func->arena, &a->slot_locations,
                         MIR_BANK_COUNT * MAX(parked[MIR_SCALAR], parked[MIR_VECTOR]));
    struct helpers *helpers = &a->helpers;
    helpers->scalar_pair = regalloc_take_helper(a, FILE_SGPR, 2, false);
    helpers->scalar_address = regalloc_take_helper(a, FILE_SGPR, 1, false);
    /* There are no more slots than values. */
    if ((a->lane_count || regalloc_must_spill(a, FILE_SGPR)) &&
        a->lane_count + a->func->value_count > most_lanes(a))
        helpers->ferry_exec =
            regalloc_take_helper(a, FILE_SGPR, isa_lane_mask_dwords(a->target), false);
    if (regalloc_spill(a, FILE_SGPR, (struct regset){0}))
        remeasure(a);
    if (a->lane_count > most_lanes(a))
        overflow_lanes(a);

    locate_parked(a);

    uint32_t lanes = a->lane_count;
    if (!a->func->is_kernel) {
        struct regset savable = a->allowed[FILE_SGPR];
        regset_unite(&savable, &a->fixed[FILE_SGPR]);
        savable = regset_common(savable, &a->callee_saved[FILE_SGPR]);
        lanes += regset_count(&savable) + 1; /* and the frame pointer */
    }
    for (uint32_t i = 0; i < divide_up(lanes, a->target->wave_size); i++) {
        isa_code reg = regalloc_take_helper(a, FILE_VGPR, 1, a->calls.count);
        vec_push(a->func->arena, &helpers->lanes, reg);
    }
}

static void fit_vectors(struct allocation *a)
{
    if (a->peak[FILE_AGPR] || regalloc_must_spill(a, FILE_VGPR))
        reserve_vector_temporary(a);
    if (regalloc_spill(a, FILE_AGPR, (struct regset){0}))
        remeasure(a);
    if (!regalloc_must_spill(a, FILE_VGPR))
        return;
    struct regset spare = a->allowed[FILE_AGPR];
    /* What lives across a call must find room past the unsaved ones. */
    struct regset unsaved = regset_without(spare, &a->callee_saved[FILE_AGPR]);
    uint32_t kept = a->peak[FILE_AGPR] + (a->calls.count ? regset_count(&unsaved) : 0);
    allow_only(a, FILE_AGPR, (uint32_t)round_up(kept, 4));
    spare = regset_without(regset_without(spare, &a->allowed[FILE_AGPR]), &a->fixed[FILE_AGPR]);

    regalloc_spill(a, FILE_VGPR, spare);
    remeasure(a);
}

static void allow_for_waves(struct allocation *a, uint32_t waves, uint32_t needed)
{
    uint32_t helpers = regset_count(&a->helpers.all[FILE_VGPR]);
    uint32_t end = MAX(isa_vgprs_for_waves(a->target, waves), needed) - helpers;
    struct regset taken = a->helpers.all[FILE_VGPR];
    for (isa_code reg; (reg = regset_pop(&taken, FILE_VGPR)) && regset_bit(reg) < end;)
        end++;
    allow_only(a, FILE_VGPR, end);
}

/* Of what is left, VGPRs are used only up to the next step in occupancy. One of many waves is
 * worth less than a loop without copies. */
static void aim_at_occupancy(struct allocation *a)
{
    enum { MANY_WAVES = 5 };
    if (a->calls.count || a->peak[FILE_AGPR] || a->scratch_dwords)
        return;
    uint32_t needed = a->peak[FILE_VGPR] + regset_count(&a->helpers.all[FILE_VGPR]);
    needed = MAX(MAX(needed, regset_end(&a->fixed[FILE_VGPR])), 1);
    uint32_t waves = MAX(MIN(isa_waves_for_vgprs(a->target, needed), a->func->budget.max_waves), 1);
    if (waves >= MANY_WAVES && a->func->loops.count > 1) {
        allow_for_waves(
            a, isa_waves_for_vgprs(a->target, isa_vgprs_for_waves(a->target, waves) + 1), needed);
        a->overflow = a->allowed[FILE_VGPR];
    }
    allow_for_waves(a, waves, needed);
}

struct allocation *regalloc_allocate(struct mir_func *func, struct mir_liveness liveness,
                                     struct mir_code *code, bool traces, struct arena *scratch)
{
    struct allocation *a = arena_new(scratch, struct allocation, 1);
    a->func = func;
    a->target = func->target;
    a->arena = scratch;
    a->survey = arena_beside(scratch);
    a->liveness = liveness;
    a->code = code;
    *code = (struct mir_code){.func = func, .arena = code->arena};
    memset(vec_extend(func->arena, &a->facts, func->value_count + 1), 0,
           (func->value_count + 1) * sizeof *a->facts.data);

    bool has_changed = regalloc_prepare(a);
    a->unmeasured = arena_mark(scratch);
    if (has_changed)
        remeasure(a);
    else
        regalloc_measure(a);
    open_files(a);
    if (func->budget.vector_goal && regalloc_rematerialize(a, func->budget.vector_goal, true))
        remeasure(a);
    if (regalloc_choose_banks(a, vgpr_ceiling(a), free_agprs(a)))
        remeasure(a);
    split_vector_file(a);
    if (a->all_flags & MIR_WHOLE_WAVE) {
        regalloc_place_whole_waves(a);
        remeasure(a);
    }
    if (regalloc_rematerialize(a, regset_count(&a->allowed[FILE_VGPR]) - 1, false))
        remeasure(a);

    if (traces)
        regalloc_start_trace(a);
    fit_scalars(a);
    fit_vectors(a);
    aim_at_occupancy(a);
    if (isa_may_replay(a->target))
        regalloc_widen_clauses(a);
    regalloc_form_groups(a);
    arena_clear(&a->survey);
    regalloc_plan(a);
    regalloc_assign(a);
    return a;
}

void regalloc_function(struct mir_func *func, struct mir_liveness liveness, struct mir_code *code,
                       bool verify, struct arena *scratch)
{
    struct allocation *a = regalloc_allocate(func, liveness, code, verify, scratch);
    if (verify)
        regalloc_check(a);
    regalloc_finish_frame(a);
    if (verify)
        mir_verify_code(code, "allocation", scratch);
}
