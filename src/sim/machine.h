/* The simulated machine: a launch, the workgroup that each thread is running, and its waves. */
#ifndef WAVEC_SIM_MACHINE_H
#define WAVEC_SIM_MACHINE_H

#include "sim/hostcall.h"
#include "sim/sim.h"
#include "sim/step.h"
#include "sim/vectorized.h"

#include <pthread.h>
#include <stdatomic.h>

#define SIM_EACH_LANE(lane, mask)                                                                  \
    for (uint64_t rest_ = (mask), lane; rest_ && (lane = trailing_zeros(rest_), true);             \
         rest_ &= rest_ - 1)

/* The idle ones too, which lets the loop vectorize. */
#define SIM_ALL_LANES(lane, wave)                                                                  \
    for (size_t lane = 0, lanes_ = (wave)->size == 64 ? 64 : 32; lane < lanes_; lane++)

enum { SIM_LANES = 64, SIM_ALIGNMENT = 64, SIM_GARBAGE_BYTE = 0xcd };

#define SIM_SHARED_APERTURE (UINT64_C(1) << 48)
#define SIM_PRIVATE_APERTURE (UINT64_C(2) << 48)
/* Each wave finds its scratch at the sum of these, so code that forgets either one faults. */
#define SIM_SCRATCH_BASE UINT64_C(0x8000ffff0000)
#define SIM_SCRATCH_WAVE_OFFSET UINT32_C(0x20000)

/* The MODE register. */
enum {
    SIM_MODE_DENORMALS_SHIFT = 4, /* two bits for f32, then two for f16 and f64, as for rounding */
    SIM_MODE_DX10_CLAMP = 1 << 8,
    SIM_MODE_IEEE = 1 << 9,
    SIM_MODE_SATURATE = 1 << 23,
};

typedef uint32_t sim_row[SIM_LANES];

struct sim_region {
    uint64_t address, size;
    uint8_t *bytes;
    bool is_read_only;
    const char *name;
    size_t index; /* among the arguments, or SIZE_MAX */
};

struct sim_launch {
    const struct isa_target *target; /* with the kernel's wave size */
    const struct object_kernel *kernel;
    struct wavec_simulate_options options; /* with the defaults filled in */
    struct object_image image;
    VEC(struct sim_region) regions;
    uint64_t entry, kernarg_address, dispatch_address, queue_address;
    const uint8_t *kernarg;
    uint32_t lds_size, scratch_size, wave_count; /* of a workgroup, a lane, a workgroup */
    uint32_t sgpr_count, vgpr_count, agpr_count;
    struct sim_hostcall hostcall;
    struct buffer *log;

    uint64_t group_count;
    _Atomic uint64_t next_group;
    atomic_bool is_stopped;
    pthread_mutex_t atomics;
};

/* A load takes its queue's next ticket, and has landed once a wait has retired that ticket. */
struct sim_waits {
    uint32_t issued[SIM_QUEUE_COUNT], retired[SIM_QUEUE_COUNT];
    uint32_t last_load[SIM_QUEUE_COUNT];
    uint32_t tickets[SIM_QUEUE_COUNT][ISA_REGISTER_COUNT];
};

enum sim_wave_state { SIM_RUNNING, SIM_YIELDING, SIM_AT_BARRIER, SIM_ENDED };

struct sim_wave {
    struct sim_group *group;
    const struct isa_target *target;
    struct sim_step *step;
    uint64_t jump; /* where the running step sends the wave, or 0 */
    uint8_t index, size;
    uint8_t lds_mark;         /* stands for the wave in `lds_writers` and `lds_readers` */
    uint8_t state;            /* enum sim_wave_state */
    bool indexes_vgprs;       /* s_set_gpr_idx_on */
    uint64_t awaited_barrier; /* the count of barriers that lets it go on */
    uint32_t scalars[ISA_VGPR0];
    sim_row *vectors; /* from v0; a0 follows v255 */
    uint8_t *scratch; /* one lane after another */
    uint64_t masked_lanes;
    sim_row lane_masks; /* all ones for each of `masked_lanes` */
    struct sim_waits waits;
    struct hazard_state hazards;
};

struct sim_lds_load {
    uint32_t ticket, wave;
};

struct sim_group {
    struct sim_launch *launch;
    struct arena *arena;
    struct map step_by_address;
    VEC(struct sim_step *) steps;
    const struct sim_region *recent_region;
    struct hazard_model hazard_model;
    hazard_findings findings;
    uint64_t instructions;
    bool has_faulted, has_raced;

    uint64_t number, steps_run, barriers;
    uint32_t id[3];
    uint32_t live_waves, arrived_waves;
    struct sim_wave *waves;
    uint8_t *lds;
    uint8_t *lds_writers, *lds_readers; /* for each byte, who touched it since the last barrier */
    struct sim_lds_load *lds_loads;     /* for each dword, the last load into it; or NULL */
};

static inline uint32_t *sim_vector(const struct sim_wave *wave, unsigned code)
{
    return wave->vectors[code - ISA_VGPR0];
}

static inline uint64_t sim_pair(const struct sim_wave *wave, unsigned code)
{
    return wave->scalars[code] | (uint64_t)wave->scalars[code + 1] << 32;
}

static inline uint64_t sim_mask(const struct sim_wave *wave, unsigned code)
{
    return wave->size == 32 ? wave->scalars[code] : sim_pair(wave, code);
}

static inline uint64_t sim_exec(const struct sim_wave *wave)
{
    return sim_mask(wave, ISA_EXEC);
}

/* All ones in each of these lanes, and zero in the others. */
ALWAYS_INLINE const uint32_t *sim_lane_masks(struct sim_wave *wave, uint64_t lanes)
{
    if (wave->masked_lanes != lanes) {
        wave->masked_lanes = lanes;
        for (unsigned lane = 0; lane < 32; lane++) {
            wave->lane_masks[lane] = -((uint32_t)lanes >> lane & 1);
            wave->lane_masks[lane + 32] = -((uint32_t)(lanes >> 32) >> lane & 1);
        }
    }
    return wave->lane_masks;
}

ALWAYS_INLINE void sim_write_row(struct sim_wave *wave, unsigned code,
                                 const uint32_t *restrict values, uint64_t lanes, uint32_t bits)
{
    uint32_t *restrict row = sim_vector(wave, code);
    const uint32_t *restrict masks = sim_lane_masks(wave, lanes);
    SIM_ALL_LANES (lane, wave)
        row[lane] ^= (row[lane] ^ values[lane]) & masks[lane] & bits;
}

static inline void sim_set_scalar(struct sim_wave *wave, unsigned code, unsigned dwords,
                                  uint64_t value)
{
    if (code == ISA_NONE || code == ISA_NULL)
        return;
    wave->scalars[code] = (uint32_t)value;
    if (dwords > 1)
        wave->scalars[code + 1] = (uint32_t)(value >> 32);
}

/* The `bits` bits at `position` in a lane's part of a tuple; up to 32, or 64 on a dword. */
ALWAYS_INLINE uint64_t sim_tuple_bits(const uint32_t *rows, unsigned lane, unsigned position,
                                      unsigned bits)
{
    const uint32_t *low = rows + position / 32 * SIM_LANES + lane;
    uint64_t high = position % 32 + bits > 32 ? low[SIM_LANES] : 0;
    return (*low | high << 32) >> position % 32 & low_mask(bits);
}

ALWAYS_INLINE void sim_set_tuple_bits(uint32_t *rows, unsigned lane, unsigned position,
                                      unsigned bits, uint64_t value)
{
    uint32_t *low = rows + position / 32 * SIM_LANES + lane;
    uint64_t mask = low_mask(bits) << position % 32;
    value = value << position % 32 & mask;
    *low = (*low & ~(uint32_t)mask) | (uint32_t)value;
    if (mask >> 32)
        low[SIM_LANES] = (low[SIM_LANES] & ~(uint32_t)(mask >> 32)) | (uint32_t)(value >> 32);
}

/* group.c */
void sim_group_init(struct sim_group *group, struct sim_launch *launch, struct arena *arena);
void sim_run_group(struct sim_group *group, uint64_t number);
void sim_arrive_at_barrier(struct sim_wave *wave);
/* Runs the step with an index added to its first def and to its uses, as m0 asks. */
void sim_run_indexed(struct sim_wave *wave, struct isa_inst inst, uint32_t def_index,
                     const uint32_t use_indexes[3]);

/* start.c */
void sim_start_wave(struct sim_wave *wave);

/* decode.c */
struct sim_step *sim_step_at(struct sim_wave *wave, uint64_t address);
/* Fills in all that follows from step->inst. */
void sim_plan(const struct sim_wave *wave, struct sim_step *step);
/* Whether the kernel's descriptor gives a wave these registers. */
bool sim_has_registers(const struct sim_launch *launch, unsigned first, unsigned count);

/* registers.c */
/* Any source but a VGPR, with its upper half if `is_wide`. */
uint64_t sim_scalar_source(const struct sim_wave *wave, isa_code code, bool is_wide);
/* Like sim_scalar_source, for a use of the running instruction that may be a literal. */
uint64_t sim_scalar_use(const struct sim_wave *wave, const struct isa_inst *inst, unsigned use);
/* The rows of any use. Those of a scalar are made in `room`. */
const uint32_t *sim_use_rows(const struct sim_wave *wave, const struct isa_inst *inst, unsigned use,
                             sim_row room[2]);

/* lanes.c */
void sim_plan_dpp(struct sim_step *step);
/* Moves `dwords` rows as the instruction's DPP control says. Gives the lanes that take part. */
uint64_t sim_apply_dpp(const struct sim_wave *wave, const struct sim_step *step,
                       const uint32_t *rows, unsigned dwords, sim_row moved[2]);

/* waits.c */
void sim_check_landed(const struct sim_wave *wave, const struct sim_step *step);
void sim_issue(struct sim_wave *wave, const struct sim_step *step);
sim_action sim_wait;

/* report.c */
_Noreturn void sim_fault(const struct sim_wave *wave, const char *format, ...) PRINTF_LIKE(2);
void sim_warn(const struct sim_wave *wave, const char *format, ...) PRINTF_LIKE(2);
/* Ends the run with an error that is the simulator's, not the kernel's. */
_Noreturn void sim_refuse(const struct sim_wave *wave, const char *what);
const char *sim_register_name(const struct sim_wave *wave, unsigned code);
void sim_report_hazard(const struct sim_wave *wave, const struct hazard_finding *finding);
void sim_trace(const struct sim_wave *wave, const struct sim_step *step);

#endif
