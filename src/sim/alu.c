/* Runs the parts of an ALU instruction: sources into 64-bit lanes, the operation, and the results
 * back into registers. A scalar instruction is the same with one lane. */
#include "sim/operations.h"

#include <fenv.h>

enum { KEEPS_INPUT_DENORMALS = 1, KEEPS_OUTPUT_DENORMALS = 2 };

/* What a part leaves for the registers. All parts read before any writes. */
struct outcome {
    _Alignas(SIM_ALIGNMENT) sim_row rows[2];
    uint64_t lanes, flags;
};

/* MODE has two bits for f32, then two for the other formats. */
ALWAYS_INLINE unsigned mode_field(const struct sim_wave *wave, enum sim_type type, unsigned shift)
{
    return wave->scalars[ISA_MODE] >> (shift + (type == SIM_F32 ? 0 : 2)) & 3;
}

ALWAYS_INLINE unsigned denormal_mode(const struct sim_wave *wave, const struct sim_part *part,
                                     enum sim_type type)
{
    if (part->traits & SIM_FLUSHES || (part->traits & SIM_APPROXIMATES && type == SIM_F32))
        return 0;
    unsigned mode = type == SIM_BF16 ? 3 : mode_field(wave, type, SIM_MODE_DENORMALS_SHIFT);
    return mode | (part->traits & SIM_READS_DENORMALS ? KEEPS_INPUT_DENORMALS : 0);
}

static unsigned select_shift(unsigned select)
{
    return select >= SDWA_WORD_0 ? (select - SDWA_WORD_0) * 16 : (select - SDWA_BYTE_0) * 8;
}

static unsigned select_bits(unsigned select)
{
    return select >= SDWA_WORD_0 ? 16 : 8;
}

/* Applies an SDWA source selection to a row. */
static SIM_VECTORIZED(void, select_field,
                      (const uint32_t *restrict row, unsigned select, bool sext,
                       uint32_t *restrict field),
                      (row, select, sext, field))
{
    uint32_t shift = select_shift(select), mask = (uint32_t)low_mask(select_bits(select));
    uint32_t sign = sext ? mask ^ mask >> 1 : 0;
    for (size_t lane = 0; lane < SIM_LANES; lane++)
        field[lane] = ((row[lane] >> shift & mask) ^ sign) - sign;
}

#define EACH(field, expression)                                                                    \
    for (size_t lane = 0; lane < lanes; lane++)                                                    \
    out->field[lane] = (expression)

ALWAYS_INLINE void flush_lanes(enum sim_type type, size_t lanes, union sim_lanes *out)
{
    EACH(floats, sim_flush(type, out->floats[lane]));
}

/* From the bits of `rows` to values. */
ALWAYS_INLINE void widen(const struct sim_wave *wave, const struct sim_part *part,
                         const struct sim_operand *source, const uint32_t *restrict rows,
                         size_t lanes, union sim_lanes *restrict out)
{
    enum sim_type type = source->type;
    unsigned bits = sim_formats[type].bits, shift = source->shift;
    uint64_t top = UINT64_C(1) << (bits - 1), sign = sim_formats[type].kind == SIM_SIGNED ? top : 0;
    uint64_t keep = source->abs ? top - 1 : top | (top - 1), flip = source->neg ? top : 0;
    uint32_t narrow_keep = (uint32_t)keep, narrow_flip = (uint32_t)flip;
#define NARROW_BITS ((rows[lane] >> shift & narrow_keep) ^ narrow_flip)
    if (bits == 64)
        EACH(integers, ((rows[lane] | (uint64_t)rows[SIM_LANES + lane] << 32) & keep) ^ flip);
    else if (!sim_is_float(type))
        EACH(integers, (NARROW_BITS ^ sign) - sign);
    else if (type == SIM_F16)
        EACH(floats, sim_widen(SIM_F16, NARROW_BITS));
    else if (type == SIM_BF16)
        EACH(floats, sim_float(NARROW_BITS << 16));
    else if (part->traits & SIM_SEES_SIGNALS)
        EACH(floats, sim_widen(SIM_F32, NARROW_BITS));
    else
        EACH(floats, sim_float(NARROW_BITS));
#undef NARROW_BITS
    if (sim_is_float(type) && !(denormal_mode(wave, part, type) & KEEPS_INPUT_DENORMALS))
        flush_lanes(type, lanes, out);
}

ALWAYS_INLINE void fetch_scalar(const struct sim_wave *wave, const struct sim_part *part,
                                const struct sim_operand *source, size_t lanes,
                                union sim_lanes *out)
{
    uint64_t bits = sim_source_bits(
        wave, source, source->is_mask ? wave->size == 64 : sim_formats[source->type].bits == 64);
    if (source->is_mask) {
        EACH(integers, bits >> lane & 1);
        return;
    }
    if (source->select) {
        bits >>= select_shift(source->select);
        unsigned width = select_bits(source->select);
        bits = source->sext ? (uint64_t)sign_extend(bits, width) : bits & low_mask(width);
    }
    uint32_t rows[SIM_LANES + 1];
    rows[0] = (uint32_t)bits;
    rows[SIM_LANES] = (uint32_t)(bits >> 32);
    widen(wave, part, source, rows, 1, out);
    uint64_t value = out->integers[0];
    EACH(integers, value);
}

ALWAYS_INLINE void fetch_vector(const struct sim_wave *wave, const struct sim_part *part,
                                const struct sim_step *step, const struct sim_operand *source,
                                size_t lanes, union sim_lanes *out, uint64_t *active)
{
    _Alignas(SIM_ALIGNMENT) sim_row moved[2];
    const uint32_t *rows = sim_vector(wave, source->code);
    if (source->takes_dpp) {
        *active =
            sim_apply_dpp(wave, step, rows, sim_formats[source->type].bits == 64 ? 2 : 1, moved);
        rows = moved[0];
    } else if (source->select) {
        select_field(rows, source->select, source->sext, moved[0]);
        rows = moved[0];
    }
    widen(wave, part, source, rows, lanes, out);
}

ALWAYS_INLINE uint64_t flags_of(const struct sim_part *part, size_t lanes,
                                const union sim_lanes *sources, const union sim_lanes *result)
{
    uint64_t flags = 0, mask = low_mask(sim_formats[part->result.type].bits);
    uint64_t least = (uint64_t)sim_least_integer(part->result.type);
    if (part->flag_rule == SIM_FLAG_LESS || part->flag_rule == SIM_FLAG_NOT_LESS)
        return ((int64_t)sources[0].integers[0] < (int64_t)sources[1].integers[0]) ==
               (part->flag_rule == SIM_FLAG_LESS);
    if (part->flag_rule == SIM_FLAG_OVERFLOW)
        mask = ~mask;
    else
        least = 0;
    for (uint64_t lane = 0; lane < lanes; lane++)
        flags |= (uint64_t)(((result->integers[lane] - least) & mask) != 0) << lane;
    return flags;
}

static double worst_approximation(double exact)
{
    float nearest = (float)exact;
    return isnormal(nearest) && nearest != exact
               ? nextafterf(nearest, exact > nearest ? INFINITY : -INFINITY)
               : exact;
}

/* Output modifiers. Hardware ignores omod in IEEE mode and where it keeps denormals. */
ALWAYS_INLINE void modify_floats(const struct sim_wave *wave, const struct sim_part *part,
                                 bool flushes, size_t lanes, union sim_lanes *out)
{
    bool has_mode_bits = isa_has(wave->target, FEATURE_IEEE_MODE);
    uint32_t mode = has_mode_bits ? wave->scalars[ISA_MODE] : SIM_MODE_DX10_CLAMP;
    if (part->omod && (!has_mode_bits || (flushes && !(mode & SIM_MODE_IEEE)))) {
        double factor = part->omod == OMOD_DIV2 ? 0.5 : part->omod * 2;
        EACH(floats, out->floats[lane] * factor + 0);
    }
    if (part->clamp) {
        double nan = mode & SIM_MODE_DX10_CLAMP ? 0 : NAN;
        EACH(floats, isnan(out->floats[lane]) ? nan
                     : out->floats[lane] > 0  ? MIN(out->floats[lane], 1)
                                              : 0);
    }
    if (part->traits & SIM_APPROXIMATES && part->result.type == SIM_F32 &&
        wave->group->launch->options.worst_approximations)
        EACH(floats, worst_approximation(out->floats[lane]));
}

ALWAYS_INLINE void round_floats(const struct sim_wave *wave, const struct sim_part *part,
                                enum sim_rounding rounding, size_t lanes, union sim_lanes *out,
                                uint32_t *restrict row)
{
    enum sim_type type = part->result.type;
    bool flushes = !(denormal_mode(wave, part, type) & KEEPS_OUTPUT_DENORMALS);
    bool saturates = wave->scalars[ISA_MODE] & SIM_MODE_SATURATE;
    modify_floats(wave, part, flushes, lanes, out);
    if (type == SIM_F64) {
        if (flushes)
            flush_lanes(SIM_F64, lanes, out);
        return;
    }
#define EACH_ROW(expression)                                                                       \
    for (size_t lane = 0; lane < lanes; lane++)                                                    \
    row[lane] = (uint32_t)(expression)
    if (type == SIM_F32)
        EACH_ROW(sim_float_bits((float)out->floats[lane]));
    else if (type == SIM_BF16)
        EACH_ROW(sim_narrow(SIM_BF16, out->floats[lane], SIM_TO_NEAREST, false));
    else if (rounding == SIM_TO_NEAREST && !saturates)
        EACH_ROW(sim_narrow(SIM_F16, out->floats[lane], SIM_TO_NEAREST, false));
    else
        EACH_ROW(sim_narrow(SIM_F16, out->floats[lane], rounding, saturates));
    uint32_t sign = 1U << (sim_formats[type].bits - 1),
             normal = 1U << sim_formats[type].fraction_bits;
    if (flushes)
        EACH_ROW((row[lane] & ~sign) < normal ? row[lane] & sign : row[lane]);
#undef EACH_ROW
}

/* From values to the bits of the outcome's rows. */
ALWAYS_INLINE void narrow(const struct sim_wave *wave, const struct sim_part *part,
                          enum sim_rounding rounding, size_t lanes, union sim_lanes *restrict out,
                          struct outcome *restrict outcome)
{
    enum sim_type type = part->result.type;
    bool is_wide = sim_formats[type].bits == 64;
    if (sim_is_float(type)) {
        round_floats(wave, part, rounding, lanes, out, outcome->rows[0]);
    } else if (!is_wide && (part->clamp || part->traits & SIM_SATURATES)) {
        int64_t low = sim_least_integer(type), high = sim_greatest_integer(type);
        EACH(integers, (uint64_t)MAX(low, MIN((int64_t)out->integers[lane], high)));
    }
    if (is_wide || !sim_is_float(type)) {
        for (size_t lane = 0; lane < lanes; lane++)
            outcome->rows[0][lane] = (uint32_t)out->integers[lane];
    }
    for (size_t lane = 0; is_wide && lane < lanes; lane++)
        outcome->rows[1][lane] = (uint32_t)(out->integers[lane] >> 32);
    const struct sim_operand *result = &part->result;
    uint32_t mask =
        (uint32_t)low_mask(result->select ? select_bits(result->select) : sim_formats[type].bits);
    uint32_t sign = result->sext ? mask ^ mask >> 1 : 0,
             shift = result->select ? select_shift(result->select) : result->shift;
    for (size_t lane = 0; mask != UINT32_MAX && lane < lanes; lane++)
        outcome->rows[0][lane] = (((outcome->rows[0][lane] & mask) ^ sign) - sign) << shift;
}

ALWAYS_INLINE void compute(const struct sim_wave *wave, const struct sim_part *part,
                           const struct sim_step *step, size_t lanes, struct outcome *outcome)
{
    static const int host_roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    union sim_lanes sources[3], result;
    outcome->lanes = sim_exec(wave);
    for (unsigned i = 0; i < part->source_count; i++) {
        if (lanes > 1 && isa_is_vector(part->sources[i].code))
            fetch_vector(wave, part, step, &part->sources[i], lanes, &sources[i], &outcome->lanes);
        else
            fetch_scalar(wave, part, &part->sources[i], lanes, &sources[i]);
    }
    enum sim_rounding rounding = part->traits & SIM_ROUNDS_TO_ZERO ? SIM_TOWARD_ZERO
                                 : sim_is_float(part->result.type)
                                     ? mode_field(wave, part->result.type, 0)
                                     : SIM_TO_NEAREST;
    if (rounding)
        fesetround(host_roundings[rounding]);
    outcome->flags = sim_operate(wave, part, lanes, sources, &result);
    if (part->flag_rule && part->flag_rule != SIM_FLAG_OWN)
        outcome->flags = flags_of(part, lanes, sources, &result);
    if (part->result.code)
        narrow(wave, part, rounding, lanes, &result, outcome);
    if (rounding)
        fesetround(FE_TONEAREST);
}

SIM_VECTORIZED(void, sim_run_scalar, (struct sim_wave * wave, const struct sim_step *step),
               (wave, step))
{
    struct outcome outcomes[2];
    for (unsigned i = 0; i < step->part_count; i++)
        compute(wave, &step->parts[i], step, 1, &outcomes[i]);
    for (unsigned i = 0; i < step->part_count; i++) {
        const struct sim_part *part = &step->parts[i];
        isa_code code = part->result.code;
        if (part->flag)
            wave->scalars[ISA_SCC] = (uint32_t)outcomes[i].flags;
        if (!code)
            continue;
        wave->scalars[code] ^= (wave->scalars[code] ^ outcomes[i].rows[0][0]) & part->written_bits;
        if (sim_formats[part->result.type].bits == 64)
            wave->scalars[code + 1] = outcomes[i].rows[1][0];
    }
}

SIM_VECTORIZED(void, sim_run_vector, (struct sim_wave * wave, const struct sim_step *step),
               (wave, step))
{
    struct outcome outcomes[2];
    size_t lanes = wave->size == 64 ? 64 : 32;
    for (unsigned i = 0; i < step->part_count; i++)
        compute(wave, &step->parts[i], step, lanes, &outcomes[i]);
    for (unsigned i = 0; i < step->part_count; i++) {
        const struct sim_part *part = &step->parts[i];
        const struct outcome *outcome = &outcomes[i];
        if (part->flag)
            sim_set_scalar(wave, part->flag, lanes / 32, outcome->flags & outcome->lanes);
        if (part->traits & SIM_SETS_EXEC)
            sim_set_scalar(wave, ISA_EXEC, lanes / 32, outcome->flags & outcome->lanes);
        if (!part->result.code)
            continue;
        sim_write_row(wave, part->result.code, outcome->rows[0], outcome->lanes,
                      part->written_bits);
        if (sim_formats[part->result.type].bits == 64)
            sim_write_row(wave, part->result.code + 1, outcome->rows[1], outcome->lanes,
                          UINT32_MAX);
    }
}
