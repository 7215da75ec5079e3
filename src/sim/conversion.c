/* Conversions to and from the 8-, 6- and 4-bit floats, and those that scale or round at random. */
#include "sim/operations.h"

/* Where in its register a group of `bits` bits lies. */
static unsigned source_position(const struct isa_target *target, const struct isa_inst *inst,
                                unsigned bits)
{
    unsigned op_sel = inst->mods.op_sel;
    if (inst->encoding == ENCODING_SDWA) {
        unsigned select = inst->mods.src_sel[0];
        return select >= SDWA_WORD_0 ? (select - SDWA_WORD_0) * 16
               : select && bits == 8 ? (select - SDWA_BYTE_0) * 8
                                     : 0;
    }
    if (bits == 8 && target->generation >= GFX12)
        return (op_sel & 1) * 16 + (op_sel & 2) * 4;
    return bits == 8 ? (op_sel & 3) * 8 : bits == 16 ? (op_sel & 1) * 16 : 0;
}

static unsigned result_position(const struct isa_inst *inst, unsigned bits)
{
    unsigned op_sel = inst->mods.op_sel;
    return bits == 8 ? (op_sel >> 2 & 3) * 8 : bits == 16 ? (op_sel >> 3 & 1) * 16 : 0;
}

/* Adds the seed's top bits below the last place that the format keeps. */
static double dither(enum sim_type to, double value, uint32_t seed)
{
    if (!isfinite(value))
        return value;
    struct sim_format format = sim_formats[to];
    int exponent = fabs(value) < sim_least_normal(to) ? 1 - format.bias : ilogb(value);
    int dropped = 23 - format.fraction_bits;
    double unit = ldexp(1, exponent - format.fraction_bits);
    return trunc(value / unit + copysign(ldexp(seed >> (32 - dropped), -dropped), value)) * unit;
}

static double with_modifiers(const struct isa_inst *inst, unsigned use, double value)
{
    value = inst->mods.abs >> use & 1 ? fabs(value) : value;
    return inst->mods.neg >> use & 1 ? -value : value;
}

/* The scale is the exponent of an f32. It divides what is packed and multiplies what is unpacked.
 */
static double scale_factor(const struct sim_conversion *plan, uint32_t scale)
{
    int exponent = (int)(scale >> 23 & 0xff) - 127;
    return exponent == 128 ? NAN : ldexp(1, plan->to >= SIM_FP8 ? -exponent : exponent);
}

static void convert(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    const struct sim_conversion *plan = &step->conversion;
    unsigned from_bits = sim_formats[plan->from].bits, to_bits = sim_formats[plan->to].bits;
    unsigned sources = plan->source_count, scale = sources + plan->is_stochastic;
    unsigned from = source_position(wave->target, inst, from_bits * plan->count / sources);
    unsigned to = result_position(inst, to_bits * plan->count);
    bool saturates = wave->scalars[ISA_MODE] & SIM_MODE_SATURATE && plan->to != SIM_F32;
    uint64_t lanes = sim_exec(wave);
    sim_row rooms[3][2];
    const uint32_t *rows[3] = {0};
    for (unsigned i = 0; i < scale + plan->is_scaled; i++)
        rows[i] = sim_use_rows(wave, inst, i, rooms[i]);
    if (isa_has_dpp(inst) && rows[0] != rooms[0][0]) {
        lanes = sim_apply_dpp(wave, step, rows[0], 1, rooms[0]);
        rows[0] = rooms[0][0];
    }
    SIM_EACH_LANE (lane, lanes) {
        double values[32], factor = plan->is_scaled ? scale_factor(plan, rows[scale][lane]) : 1;
        uint32_t seed = plan->is_stochastic ? rows[sources][lane] : 0;
        for (unsigned i = 0; i < plan->count; i++, seed = sim_next_random(seed)) {
            uint64_t bits =
                sim_tuple_bits(rows[i % sources], lane, from + i / sources * from_bits, from_bits);
            values[i] = with_modifiers(inst, i % sources, sim_widen(plan->from, bits)) * factor;
            values[i] = plan->is_stochastic ? dither(plan->to, values[i], seed) : values[i];
        }
        for (unsigned i = 0; i < plan->count; i++)
            sim_set_tuple_bits(sim_vector(wave, inst->defs[0]), lane, to + i * to_bits, to_bits,
                               sim_narrow(plan->to, values[i], SIM_TO_NEAREST, saturates));
    }
}

sim_action *sim_plan_conversion(const struct isa_target *target, const struct sim_name *name,
                                struct sim_step *step)
{
    struct str stem = name->stem;
    if (!sim_take_prefix(&stem, "cvt") || name->type_count != 2)
        return NULL;
    struct sim_conversion *plan = &step->conversion;
    *plan = (struct sim_conversion){sim_target_type(target, name->types[1]),
                                    sim_target_type(target, name->types[0]), .count = 1};
    plan->is_scaled = sim_take_prefix(&stem, "_scalef32");
    plan->is_stochastic = sim_take_prefix(&stem, "_sr");
    if (stem.size)
        plan->count = str_is(stem, "_pk") ? 2 : 32;
    bool takes_two = str_is(stem, "_2xpk16") ||
                     (plan->count == 2 && plan->from == SIM_F32 && !plan->is_stochastic);
    plan->source_count = takes_two ? 2 : 1;
    return convert;
}
