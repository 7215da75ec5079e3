/* Most vector instructions take whole dwords to a whole dword or a mask. Their lines of
 * operations.h run here on the registers as they are, with no widening to 64 bits and back. */
#include "sim/operations.h"

ALWAYS_INLINE const uint32_t *fetch(const struct sim_wave *wave, const struct sim_operand *source,
                                    uint32_t *restrict room, size_t lanes)
{
    uint32_t keep = UINT32_MAX >> (32 - sim_formats[source->type].bits + source->abs);
    uint32_t flip = (uint32_t)source->neg << 31;
    if (isa_is_vector(source->code)) {
        const uint32_t *row = sim_vector(wave, source->code);
        if (keep == UINT32_MAX && !flip)
            return row;
        for (size_t lane = 0; lane < lanes; lane++)
            room[lane] = (row[lane] & keep) ^ flip;
        return room;
    }
    uint64_t bits = sim_source_bits(wave, source, source->is_mask && lanes == 64);
    for (size_t half = 0; half < lanes; half += 32) {
        for (uint32_t lane = 0; lane < 32; lane++)
            room[half + lane] = source->is_mask ? (uint32_t)(bits >> half) >> lane & 1
                                                : ((uint32_t)bits & keep) ^ flip;
    }
    return room;
}

#define INTEGER_CASE(name, expression)                                                             \
    case SIM_OP_##name:                                                                            \
        for (size_t lane = 0; lane < lanes; lane++) {                                              \
            __attribute__((unused)) uint32_t a = rows[0][lane], b = rows[1][lane],                 \
                                             c = rows[2][lane], shift = b % bits;                  \
            __attribute__((unused)) int32_t sa = (int32_t)(a ^ bias), sb = (int32_t)(b ^ bias);    \
            __attribute__((unused)) float x = sim_float(a), y = sim_float(b), z = sim_float(c);    \
            result[lane] = (expression);                                                           \
        }                                                                                          \
        break;
#define FLOAT_CASE(name, expression) INTEGER_CASE(name, sim_float_bits(expression))

ALWAYS_INLINE void operate(const struct sim_wave *wave, const struct sim_part *part,
                           uint32_t *restrict result, size_t lanes)
{
    const uint32_t bits = 32, detail = part->detail;
    /* It puts unsigned numbers in the order of signed ones. */
    uint32_t bias = part->sources[0].type == SIM_I32 ? 0 : UINT32_C(1) << 31;
    _Alignas(SIM_ALIGNMENT) sim_row room[3];
    const uint32_t *rows[3] = {wave->vectors[0], wave->vectors[0], wave->vectors[0]};
#pragma GCC unroll 3
    for (unsigned i = 0; i < MIN(part->source_count, 3); i++)
        rows[i] = fetch(wave, &part->sources[i], room[i], lanes);
    switch (part->operation) {
        SIM_DIRECT_INTEGER_OPERATIONS(INTEGER_CASE)
        SIM_DIRECT_FLOAT_OPERATIONS(FLOAT_CASE)
        SIM_FLOAT_COMPARISON(INTEGER_CASE)
    default:
        break;
    }
}

ALWAYS_INLINE void run_parts(struct sim_wave *wave, const struct sim_step *step, size_t lanes)
{
    _Alignas(SIM_ALIGNMENT) sim_row results[2];
    uint64_t exec = sim_exec(wave), flags = 0;
    for (unsigned i = 0; i < step->part_count; i++)
        operate(wave, &step->parts[i], results[i], lanes);
    if (step->parts->result.code) {
        for (unsigned i = 0; i < step->part_count; i++)
            sim_write_row(wave, step->parts[i].result.code, results[i], exec, UINT32_MAX);
        return;
    }
    for (size_t half = 0; half < lanes; half += 32) {
        uint32_t own = 0;
        for (uint32_t lane = 0; lane < 32; lane++)
            own |= results[0][half + lane] << lane;
        flags |= (uint64_t)own << half;
    }
    sim_set_scalar(wave, step->parts->flag, lanes / 32, flags & exec);
}

static SIM_VECTORIZED(void, run_directly, (struct sim_wave * wave, const struct sim_step *step),
                      (wave, step))
{
    if (wave->size == 64)
        run_parts(wave, step, 64);
    else
        run_parts(wave, step, 32);
}

/* The host's floats round to the nearest, and keep denormals. */
static void run_directly_if_mode_allows(struct sim_wave *wave, const struct sim_step *step)
{
    enum { ROUNDING = 3, KEEPS_DENORMALS = 3 << SIM_MODE_DENORMALS_SHIFT };
    bool is_like_host = (wave->scalars[ISA_MODE] & (ROUNDING | KEEPS_DENORMALS)) == KEEPS_DENORMALS;
    (is_like_host ? run_directly : sim_run_vector)(wave, step);
}

static bool is_direct_operation(enum sim_operation operation)
{
#define LABEL(name, expression) case SIM_OP_##name:
    switch (operation) {
        SIM_DIRECT_INTEGER_OPERATIONS(LABEL)
        SIM_DIRECT_FLOAT_OPERATIONS(LABEL)
        SIM_FLOAT_COMPARISON(LABEL)
        return true;
    default:
        return false;
    }
}

static bool is_plain(const struct sim_operand *operand, bool is_float)
{
    enum sim_type type = operand->type;
    bool fits = is_float ? type == SIM_F32
                         : type == SIM_U32 || type == SIM_I32 ||
                               ((type == SIM_U24 || type == SIM_U16) && !operand->neg);
    return fits && !operand->shift && !operand->select && !operand->takes_dpp;
}

static bool is_direct(const struct sim_part *part)
{
    bool is_float = part->operation >= SIM_OP_FADD;
    bool compares = part->operation == SIM_OP_COMPARE || part->operation == SIM_OP_FCOMPARE;
    for (unsigned i = 0; i < part->source_count; i++) {
        if (!is_plain(&part->sources[i], is_float))
            return false;
    }
    if (!is_direct_operation(part->operation) || part->traits & ~SIM_REVERSED || part->clamp ||
        part->omod)
        return false;
    if (compares)
        return part->flag_rule == SIM_FLAG_NONZERO;
    return isa_is_vector(part->result.code) && is_plain(&part->result, is_float) &&
           sim_formats[part->result.type].bits == 32 && !part->flag;
}

sim_action *sim_plan_direct(const struct sim_step *step)
{
    bool has_floats = false;
    for (const struct sim_part *part = step->parts; part < step->parts + step->part_count; part++) {
        if (!is_direct(part))
            return sim_run_vector;
        has_floats |= part->operation >= SIM_OP_FADD;
    }
    return has_floats ? run_directly_if_mode_allows : run_directly;
}
