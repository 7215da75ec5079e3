/* Moves between lanes: DPP, permutes, swizzles, and one lane by number. */
#include "sim/machine.h"

enum { NO_LANE = -1 };

static int dpp_source(unsigned control, int lane)
{
    int row = lane & ~15, place = lane & 15, amount = (int)(control & 15);
    if (control < DPP_ROW_SHL)
        return (lane & ~3) | (int)(control >> 2 * (lane & 3) & 3);
    switch (control & ~15U) {
    case DPP_ROW_SHL:
        return place + amount < 16 ? lane + amount : NO_LANE;
    case DPP_ROW_SHR:
        return place >= amount ? lane - amount : NO_LANE;
    case DPP_ROW_ROR:
        return row | ((place - amount) & 15);
    case DPP_ROW_SHARE:
        return row | amount;
    case DPP_ROW_XMASK:
        return lane ^ amount;
    default:
        break;
    }
    switch (control) {
    case DPP_WAVE_SHL1:
        return lane < 63 ? lane + 1 : NO_LANE;
    case DPP_WAVE_ROL1:
        return (lane + 1) & 63;
    case DPP_WAVE_SHR1:
        return lane - 1;
    case DPP_WAVE_ROR1:
        return (lane - 1) & 63;
    case DPP_ROW_MIRROR:
        return lane ^ 15;
    case DPP_ROW_HALF_MIRROR:
        return lane ^ 7;
    case DPP_ROW_BCAST15:
        return row - 1;
    case DPP_ROW_BCAST31:
        return lane >= 32 ? 31 : NO_LANE;
    default:
        return NO_LANE;
    }
}

void sim_plan_dpp(struct sim_step *step)
{
    const struct isa_modifiers *mods = &step->inst->mods;
    struct sim_dpp *dpp = &step->dpp;
    bool is_dpp8 =
        step->inst->encoding == ENCODING_DPP8 || step->inst->encoding == ENCODING_E64_DPP8;
    *dpp = (struct sim_dpp){.reads_zeros = is_dpp8 || mods->bound_ctrl};
    for (int lane = 0; lane < SIM_LANES; lane++) {
        int source = is_dpp8 ? (lane & ~7) | (int)(mods->dpp8 >> 3 * (lane & 7) & 7)
                             : dpp_source(mods->dpp_control, lane);
        bool is_off =
            !is_dpp8 && (mods->rows_off >> lane / 16 | mods->banks_off >> lane / 4 % 4) & 1;
        dpp->sources[lane] = (uint8_t)MAX(source, 0);
        dpp->with_source |= (uint64_t)(source != NO_LANE) << lane;
        dpp->enabled |= (uint64_t)!is_off << lane;
    }
}

SIM_VECTORIZED(uint64_t, sim_apply_dpp,
               (const struct sim_wave *wave, const struct sim_step *step,
                const uint32_t *restrict rows, unsigned dwords, sim_row moved[restrict 2]),
               (wave, step, rows, dwords, moved))
{
    const struct sim_dpp *dpp = &step->dpp;
    uint64_t exec = sim_exec(wave), valid = dpp->with_source;
    if (!step->inst->mods.fetch_inactive && exec != low_mask(wave->size)) {
        SIM_EACH_LANE (lane, valid)
            valid ^= (~exec >> dpp->sources[lane] & 1) << lane;
    }
    for (size_t i = 0; i < dwords; i++) {
        SIM_ALL_LANES (lane, wave)
            moved[i][lane] = rows[i * SIM_LANES + dpp->sources[lane]];
        SIM_EACH_LANE (lane, ~valid & exec)
            moved[i][lane] = 0;
    }
    return exec & dpp->enabled & (dpp->reads_zeros ? UINT64_MAX : valid);
}

static unsigned chosen_lane(const struct sim_wave *wave, const struct isa_inst *inst)
{
    return (unsigned)(sim_scalar_use(wave, inst, 1) % wave->size);
}

static void read_lane(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    sim_row room[2];
    unsigned lane =
        inst->op == V_READLANE_B32 ? chosen_lane(wave, inst) : trailing_zeros(sim_exec(wave)) % 64;
    sim_set_scalar(wave, inst->defs[0], 1, sim_use_rows(wave, inst, 0, room)[lane]);
}

static void write_lane(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    sim_vector(wave, inst->defs[0])[chosen_lane(wave, inst)] =
        (uint32_t)sim_scalar_use(wave, inst, 0);
}

/* Each lane takes a lane of its own row of 16, or of the neighbouring one. */
static void permute_rows(struct sim_wave *wave, const struct sim_step *step)
{
    enum { FETCH_INACTIVE = 1, BOUND_CONTROL = 2 };
    const struct isa_inst *inst = step->inst;
    bool is_variable = isa_is_vector(inst->uses[1]);
    unsigned across = inst->op == V_PERMLANEX16_B32 || inst->op == V_PERMLANEX16_VAR_B32 ? 16 : 0;
    uint64_t exec = sim_exec(wave), written = exec;
    uint64_t selectors =
        is_variable ? 0
                    : (uint32_t)sim_scalar_use(wave, inst, 1) | sim_scalar_use(wave, inst, 2) << 32;
    sim_row moved, room[2];
    const uint32_t *values = sim_use_rows(wave, inst, 0, room);
    for (unsigned lane = 0; lane < wave->size; lane++) {
        uint64_t selector =
            is_variable ? sim_vector(wave, inst->uses[1])[lane] : selectors >> lane % 16 * 4;
        unsigned source = ((lane & ~15U) ^ across) | (selector & 15);
        bool is_valid = exec >> source & 1 || inst->mods.op_sel & FETCH_INACTIVE;
        moved[lane] = is_valid ? values[source] : 0;
        if (!is_valid && !(inst->mods.op_sel & BOUND_CONTROL))
            written &= ~(UINT64_C(1) << lane);
    }
    sim_write_row(wave, inst->defs[0], moved, written, UINT32_MAX);
}

static void swap_halves(struct sim_wave *wave, const struct sim_step *step)
{
    sim_row moved, room[2];
    if (wave->size == 32)
        return;
    const uint32_t *values = sim_use_rows(wave, step->inst, 0, room);
    for (unsigned lane = 0; lane < SIM_LANES; lane++)
        moved[lane] = values[lane ^ 32];
    sim_write_row(wave, step->inst->defs[0], moved, sim_exec(wave), UINT32_MAX);
}

/* The odd rows or the upper half of the first register trade with the others of the second. */
static void trade_rows(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    unsigned distance = inst->op == V_PERMLANE16_SWAP_B32 ? 16 : 32;
    uint64_t exec = sim_exec(wave), written[2] = {0};
    sim_row moved[2] = {0};
    SIM_EACH_LANE (lane, exec) {
        unsigned taker = !(lane & distance), source = (unsigned)lane ^ distance;
        bool is_valid = exec >> source & 1 || inst->mods.fetch_inactive;
        moved[taker][lane] = is_valid ? sim_vector(wave, inst->defs[!taker])[source] : 0;
        written[taker] |= (uint64_t)(is_valid || inst->mods.bound_ctrl) << lane;
    }
    for (unsigned i = 0; i < 2; i++)
        sim_write_row(wave, inst->defs[i], moved[i], written[i], UINT32_MAX);
}

static unsigned swizzle_source(unsigned pattern, unsigned lane)
{
    enum { QUAD = 0x8000, ROTATE = 0xc000, FFT = 0xe000, ROTATE_RIGHT = 0x400 };
    unsigned mask = pattern & 31, amount = pattern >> 5 & 31, half = lane & 32;
    if (pattern >= FFT) {
        unsigned reversed = 0;
        for (unsigned bit = 0; bit < 5; bit++)
            reversed |= (lane >> bit & 1) << (4 - bit);
        return half | reversed >> count_ones(mask) | (lane & mask);
    }
    if (pattern >= ROTATE)
        return half | (lane & mask) |
               ((pattern & ROTATE_RIGHT ? lane - amount : lane + amount) & ~mask & 31);
    if (pattern >= QUAD)
        return (lane & ~3U) | (pattern >> 2 * (lane & 3) & 3);
    return half | (((lane & mask) | amount) ^ (pattern >> 10 & 31));
}

/* The LDS crossbar, without its memory. Before gfx12, RDNA permutes each half of a wave64 alone. */
static void permute_through_lds(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    unsigned generation = wave->target->generation, offset = (uint16_t)inst->mods.offset;
    unsigned reach = generation == GFX10 || generation == GFX11 ? 31 : wave->size - 1U;
    bool is_swizzle = inst->op == DS_SWIZZLE_B32;
    const uint32_t *addresses = sim_vector(wave, inst->uses[SLOT_ADDRESS]);
    const uint32_t *values = is_swizzle ? addresses : sim_vector(wave, inst->uses[SLOT_DATA]);
    uint64_t exec = sim_exec(wave), readable = inst->op == DS_BPERMUTE_FI_B32 ? UINT64_MAX : exec;
    sim_row moved = {0};
    SIM_EACH_LANE (lane, exec) {
        unsigned other = is_swizzle
                             ? swizzle_source(offset, (unsigned)lane)
                             : ((unsigned)lane & ~reach) | ((addresses[lane] + offset) / 4 & reach);
        if (inst->op == DS_PERMUTE_B32)
            moved[other] = values[lane];
        else if (readable >> other & 1)
            moved[lane] = values[other];
    }
    sim_write_row(wave, inst->defs[0], moved, exec, UINT32_MAX);
}

sim_action *sim_plan_lanes(struct sim_step *step)
{
    switch (step->inst->op) {
    case V_READLANE_B32:
    case V_READFIRSTLANE_B32:
        return read_lane;
    case V_WRITELANE_B32:
        return write_lane;
    case V_PERMLANE16_B32:
    case V_PERMLANEX16_B32:
    case V_PERMLANE16_VAR_B32:
    case V_PERMLANEX16_VAR_B32:
        return permute_rows;
    case V_PERMLANE64_B32:
        return swap_halves;
    case V_PERMLANE16_SWAP_B32:
    case V_PERMLANE32_SWAP_B32:
        return trade_rows;
    case DS_SWIZZLE_B32:
    case DS_PERMUTE_B32:
    case DS_BPERMUTE_B32:
    case DS_BPERMUTE_FI_B32:
        step->queues = 1 << SIM_QUEUE_LDS;
        return permute_through_lds;
    default:
        return NULL;
    }
}
