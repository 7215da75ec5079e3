/* Reading any source. */
#include "sim/machine.h"

uint64_t sim_scalar_source(const struct sim_wave *wave, isa_code code, bool is_wide)
{
    if (code == ISA_NONE || code == ISA_NULL)
        return 0;
    if (isa_is_scalar(code))
        return is_wide && code != ISA_SCC ? sim_pair(wave, code) : wave->scalars[code];
    uint64_t width = low_mask(is_wide ? 64 : 32);
    switch (code) {
    case ISA_VCCZ:
        return !sim_mask(wave, ISA_VCC);
    case ISA_EXECZ:
        return !sim_exec(wave);
    case ISA_SHARED_BASE:
        return SIM_SHARED_APERTURE & width;
    case ISA_SHARED_LIMIT:
        return (SIM_SHARED_APERTURE + UINT32_MAX) & width;
    case ISA_PRIVATE_BASE:
        return SIM_PRIVATE_APERTURE & width;
    case ISA_PRIVATE_LIMIT:
        return (SIM_PRIVATE_APERTURE + UINT32_MAX) & width;
    default:
        sim_refuse(wave, "an instruction with this source");
    }
}

uint64_t sim_scalar_use(const struct sim_wave *wave, const struct isa_inst *inst, unsigned use)
{
    isa_code code = inst->uses[use];
    if (code == ISA_LITERAL || isa_is_inline(code))
        return isa_constant_bits(wave->target, isa_shape(inst->op)->uses[use].type, code,
                                 inst->literal);
    if (isa_is_vector(code))
        sim_fault(wave, "illegal instruction: an operand must be scalar");
    return sim_scalar_source(wave, code, code && isa_use_dwords(wave->target, inst, use) > 1);
}

const uint32_t *sim_use_rows(const struct sim_wave *wave, const struct isa_inst *inst, unsigned use,
                             sim_row room[2])
{
    if (isa_is_vector(inst->uses[use]))
        return sim_vector(wave, inst->uses[use]);
    uint64_t value = sim_scalar_use(wave, inst, use);
    for (unsigned lane = 0; lane < SIM_LANES; lane++) {
        room[0][lane] = (uint32_t)value;
        room[1][lane] = (uint32_t)(value >> 32);
    }
    return room[0];
}
