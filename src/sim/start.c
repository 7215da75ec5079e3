/* What a wave's registers hold at the entry: "Initial Kernel Execution State" in LLVM's guide.
 * All that the descriptor does not ask for is garbage. */
#include "sim/machine.h"

enum { PRELOAD_ENTRY_OFFSET = 256 };

/* Differs from lane to lane, and is a wild address, a huge float, and neither 0 nor -1. */
static uint32_t garbage(unsigned code, unsigned lane)
{
    return 0x7ead0001 + (code << 7) + (lane << 1);
}

static SIM_VECTORIZED(void, fill_rows, (struct sim_wave * wave, unsigned first, unsigned count),
                      (wave, first, count))
{
    for (unsigned code = first; code < first + count; code++) {
        uint32_t *row = sim_vector(wave, code);
        for (unsigned lane = 0; lane < SIM_LANES; lane++)
            row[lane] = garbage(code, lane);
    }
}

static void put(struct sim_wave *wave, unsigned *sgpr, bool is_enabled, unsigned dwords,
                uint64_t value)
{
    if (!is_enabled)
        return;
    sim_set_scalar(wave, ISA_SGPR(*sgpr), dwords, value);
    *sgpr += dwords;
}

static void set_user_sgprs(struct sim_wave *wave)
{
    const struct sim_launch *launch = wave->group->launch;
    const struct object_descriptor *asked = &launch->kernel->descriptor;
    /* A swizzled buffer without bounds, which adds the lane to the index. */
    uint64_t index_stride = wave->size == 64 ? 3 : 2, swizzle = UINT64_C(1) << 63;
    uint64_t format = UINT32_MAX | (index_stride << 21 | 1 << 23 | 2 << 28) << 32;
    unsigned sgpr = 0;
    put(wave, &sgpr, asked->user_sgpr_private_segment_buffer, 2, SIM_SCRATCH_BASE | swizzle);
    put(wave, &sgpr, asked->user_sgpr_private_segment_buffer, 2, format);
    put(wave, &sgpr, asked->user_sgpr_dispatch_ptr, 2, launch->dispatch_address);
    put(wave, &sgpr, asked->user_sgpr_queue_ptr, 2, launch->queue_address);
    put(wave, &sgpr, asked->user_sgpr_kernarg_segment_ptr, 2, launch->kernarg_address);
    put(wave, &sgpr, asked->user_sgpr_dispatch_id, 2, 0);
    put(wave, &sgpr, asked->user_sgpr_flat_scratch_init, 2, SIM_SCRATCH_BASE);
    put(wave, &sgpr, asked->user_sgpr_private_segment_size, 1, launch->scratch_size);
    if (sgpr + asked->user_sgpr_kernarg_preload_length > asked->user_sgpr_count)
        sim_fault(wave, "the descriptor enables more user SGPRs than it counts");
    memcpy(&wave->scalars[ISA_SGPR(sgpr)],
           launch->kernarg + 4 * (size_t)asked->user_sgpr_kernarg_preload_offset,
           4 * (size_t)asked->user_sgpr_kernarg_preload_length);
}

static void set_system_sgprs(struct sim_wave *wave)
{
    const struct sim_launch *launch = wave->group->launch;
    const struct object_descriptor *asked = &launch->kernel->descriptor;
    const uint32_t *id = wave->group->id;
    unsigned sgpr = asked->user_sgpr_count;
    if (isa_has(wave->target, FEATURE_ARCHITECTED_SGPRS)) {
        wave->scalars[ISA_TTMP(9)] = id[0];
        wave->scalars[ISA_TTMP(8)] = (uint32_t)wave->index << 25;
        if (asked->system_sgpr_workgroup_id_y || asked->system_sgpr_workgroup_id_z)
            wave->scalars[ISA_TTMP(7)] =
                id[1] | (asked->system_sgpr_workgroup_id_z ? id[2] << 16 : 0);
    } else {
        put(wave, &sgpr, asked->system_sgpr_workgroup_id_x, 1, id[0]);
        put(wave, &sgpr, asked->system_sgpr_workgroup_id_y, 1, id[1]);
        put(wave, &sgpr, asked->system_sgpr_workgroup_id_z, 1, id[2]);
    }
    put(wave, &sgpr, asked->system_sgpr_workgroup_info, 1,
        (uint32_t)!wave->index << 31 | wave->index << 6 | launch->wave_count);
    if (isa_has(wave->target, FEATURE_ARCHITECTED_FLAT_SCRATCH))
        sim_set_scalar(wave, ISA_FLAT_SCRATCH, 2, SIM_SCRATCH_BASE + SIM_SCRATCH_WAVE_OFFSET);
    else
        put(wave, &sgpr, asked->enable_private_segment, 1, SIM_SCRATCH_WAVE_OFFSET);
}

static void set_workitem_ids(struct sim_wave *wave)
{
    const struct sim_launch *launch = wave->group->launch;
    const uint32_t *block = launch->options.block;
    bool is_packed = isa_has(wave->target, FEATURE_PACKED_WORKITEM_IDS);
    unsigned dimensions = MIN(launch->kernel->descriptor.system_vgpr_workitem_id, 2) + 1;
    unsigned first = wave->index * wave->size;
    unsigned count = MIN(wave->size, block[0] * block[1] * block[2] - first);
    uint32_t id[3] = {first % block[0], first / block[0] % block[1], first / block[0] / block[1]};
    sim_set_scalar(wave, ISA_EXEC, 2, low_mask(count));
    for (unsigned lane = 0; lane < count; lane++) {
        wave->vectors[0][lane] = 0;
        for (unsigned i = 0; i < dimensions; i++) {
            if (is_packed)
                wave->vectors[0][lane] |= id[i] << 10 * i;
            else
                wave->vectors[i][lane] = id[i];
        }
        for (unsigned i = 0; i < 3 && ++id[i] == block[i]; i++)
            id[i] = 0;
    }
}

static uint32_t initial_mode(const struct object_descriptor *asked)
{
    return asked->float_round_mode_32 | asked->float_round_mode_16_64 << 2 |
           (asked->float_denorm_mode_32 | asked->float_denorm_mode_16_64 << 2)
               << SIM_MODE_DENORMALS_SHIFT |
           (asked->dx10_clamp ? SIM_MODE_DX10_CLAMP : 0) | (asked->ieee_mode ? SIM_MODE_IEEE : 0) |
           (asked->fp16_overflow ? SIM_MODE_SATURATE : 0);
}

void sim_start_wave(struct sim_wave *wave)
{
    const struct sim_launch *launch = wave->group->launch;
    const struct object_descriptor *asked = &launch->kernel->descriptor;
    wave->step = NULL;
    wave->state = SIM_RUNNING;
    wave->indexes_vgprs = false;
    wave->awaited_barrier = UINT64_MAX;
    memset(&wave->waits, 0, sizeof wave->waits);
    hazard_copy_state(&wave->group->hazard_model, &wave->hazards, &(struct hazard_state){0});
    for (unsigned code = 0; code < ISA_VGPR0; code++)
        wave->scalars[code] = garbage(code, 0);
    fill_rows(wave, ISA_VGPR0, launch->vgpr_count);
    fill_rows(wave, ISA_AGPR0, launch->agpr_count);
    memset(wave->scratch, SIM_GARBAGE_BYTE, (size_t)launch->scratch_size * wave->size);

    wave->scalars[ISA_SCC] = wave->index & 1;
    wave->scalars[ISA_NULL] = 0;
    wave->scalars[ISA_MODE] = initial_mode(asked);
    set_user_sgprs(wave);
    set_system_sgprs(wave);
    set_workitem_ids(wave);
    wave->step = sim_step_at(
        wave, launch->entry + (asked->user_sgpr_kernarg_preload_length ? PRELOAD_ENTRY_OFFSET : 0));
}
