/* MFMA and WMMA, dense and sparse: D = A B + C over the whole wave, whatever exec says.
 * The layouts are those of AMD's Matrix Instruction Calculator. */
#include "sim/machine.h"

#include <stdlib.h>

/* The lines of A are its rows and those of B its columns, numbered through all blocks. Both are
 * kept by k, then by line. */
enum { MAX_INPUTS = 2048, MAX_OUTPUTS = 2048 };

struct product {
    const struct sim_wave *wave;
    const struct isa_inst *inst;
    const struct sim_matrix *shape;
    unsigned lines;
    bool is_wmma;
};

#define EACH_NUMBER(type)                                                                          \
    case type:                                                                                     \
        for (size_t lane = 0; lane < lanes / 32 * 32; lane++)                                      \
            values[lane] = sim_number(type, row[lane] >> position % 32);                           \
        return;

/* One element of 32 or 64 lanes. */
static SIM_VECTORIZED(void, read_elements,
                      (const uint32_t *rows, enum sim_type type, unsigned position, size_t lanes,
                       double *restrict values),
                      (rows, type, position, lanes, values))
{
    const uint32_t *row = rows + position / 32 * SIM_LANES;
    switch (type) {
        EACH_NUMBER(SIM_F16)
        EACH_NUMBER(SIM_BF16)
        EACH_NUMBER(SIM_F32)
        EACH_NUMBER(SIM_I32)
    default:
        for (unsigned lane = 0; lane < lanes; lane++)
            values[lane] =
                sim_number(type, sim_tuple_bits(rows, lane, position, sim_formats[type].bits));
    }
}

/* gfx12 fills the quarters of a wave64 in the order 0, 2, 1, 3. */
static unsigned group_rank(const struct product *product, unsigned group, unsigned groups)
{
    return product->wave->target->generation >= GFX12 && groups == 4 ? (group & 1) << 1 | group >> 1
                                                                     : group;
}

static unsigned broadcast_b_lane(unsigned lane, unsigned pattern)
{
    switch (pattern) {
    case 0:
        return lane;
    case 1:
        return lane % 32;
    case 2:
        return lane % 32 + 32;
    case 3:
        return (lane + 16) % 64;
    default:
        return lane % 16 + (pattern - 4) * 16;
    }
}

/* The lane whose registers stand in for this one's. */
static unsigned input_lane(const struct product *product, unsigned operand, unsigned lane)
{
    const struct isa_modifiers *mods = &product->inst->mods;
    const struct sim_matrix *shape = product->shape;
    if (!shape->broadcasts)
        return lane;
    if (operand == 1)
        return broadcast_b_lane(lane, mods->blgp);
    unsigned span = shape->side << mods->cbsz;
    return !mods->cbsz
               ? lane
               : (lane / span * span + mods->abid * shape->side + lane % shape->side) % SIM_LANES;
}

static bool is_negated(const struct product *product, unsigned operand, unsigned element)
{
    const struct isa_modifiers *mods = &product->inst->mods;
    if (!product->is_wmma)
        return product->shape->result_type == SIM_F64 && !product->shape->broadcasts &&
               mods->blgp >> operand & 1;
    if (!sim_is_float(product->shape->result_type))
        return false;
    return (operand < 2 && element % 2 ? mods->neg_hi : mods->neg) >> operand & 1;
}

/* Of each four elements of a sparse A, two are stored, with two bits each to say where. */
static unsigned sparse_position(const struct product *product, unsigned lane, unsigned element,
                                unsigned stored)
{
    const struct isa_modifiers *mods = &product->inst->mods;
    unsigned set = product->is_wmma ? mods->op_sel : mods->cbsz ? 0 : mods->abid;
    uint32_t indexes = sim_vector(product->wave, product->inst->uses[2])[lane];
    return element / 2 * 4 + (indexes >> (set * stored + element) * 2 % 32 & 3);
}

/* A lane's scale, an exponent, serves 32 consecutive elements of its line. */
static void apply_scales(const struct product *product, unsigned operand, double *matrix)
{
    const struct isa_inst *inst = product->inst;
    sim_row room[2];
    const uint32_t *scales = sim_use_rows(product->wave, inst, 3 + operand, room);
    unsigned byte = (inst->mods.op_sel >> operand & 1) +
                    (isa_op_sel_hi(inst->op, &inst->mods) >> operand & 1) * 2;
    unsigned shift = isa_is_inline(inst->uses[3 + operand]) ? 23 : byte * 8;
    for (unsigned k = 0; k < product->shape->depth; k++) {
        for (unsigned line = 0; line < product->lines; line++) {
            int64_t exponent = scales[k / 32 * product->lines + line] >> shift & 0xff;
            matrix[k * product->lines + line] *=
                exponent == 0xff ? NAN : sim_power_of_two(exponent - 127);
        }
    }
}

/* Groups of lanes share a line's elements between them, in runs of consecutive k. */
static SIM_VECTORIZED(void, gather,
                      (const struct product *product, unsigned operand, double *matrix),
                      (product, operand, matrix))
{
    const struct sim_matrix *shape = product->shape;
    const struct isa_inst *inst = product->inst;
    enum sim_type type = shape->types[operand];
    unsigned bits = sim_formats[type].bits, lines = product->lines,
             spread = shape->is_sparse && operand == 0 ? 2 : 1;
    unsigned stored = product->is_wmma
                          ? isa_use_dwords(product->wave->target, inst, operand) * 32 / bits
                          : shape->depth * lines / SIM_LANES / spread;
    unsigned groups = shape->depth / (stored * spread);
    unsigned run =
        product->is_wmma || bits < 8 || spread > 1 ? stored * spread : MIN(stored, 128 / bits);
    if (spread > 1)
        memset(matrix, 0, sizeof *matrix * shape->depth * lines);
    bool is_moved = shape->broadcasts && (inst->mods.cbsz || inst->mods.blgp);
    for (unsigned element = 0; element < stored; element++) {
        _Alignas(SIM_ALIGNMENT) double values[SIM_LANES];
        bool negates = is_negated(product, operand, element);
        read_elements(sim_vector(product->wave, inst->uses[operand]), type, element * bits,
                      groups * lines > 32 || is_moved ? 64 : 32, values);
        for (unsigned group = 0; group < groups; group++) {
            unsigned first = (element / run * groups + group_rank(product, group, groups)) * run,
                     place = element % run;
            if (spread == 1 && !is_moved && !negates && lines % 16 == 0) {
                for (unsigned line = 0; line < lines; line += 16)
                    memcpy(&matrix[(first + place) * lines + line], &values[group * lines + line],
                           16 * sizeof *values);
                continue;
            }
            for (unsigned line = 0, lane = group * lines; line < lines; line++, lane++) {
                unsigned k =
                    first + (spread > 1 ? sparse_position(product, lane, element, stored) : place);
                double value = values[input_lane(product, operand, lane)];
                matrix[k * lines + line] = negates ? -value : value;
            }
        }
    }
    if (shape->is_scaled)
        apply_scales(product, operand, matrix);
}

/* The row, through all blocks, that a group of `side` lanes holds as its element. */
static unsigned output_row(const struct product *product, unsigned element, unsigned group,
                           unsigned count)
{
    const struct sim_matrix *shape = product->shape;
    unsigned groups = product->wave->size / shape->side,
             generation = product->wave->target->generation;
    if (shape->result_type == SIM_F64 && shape->blocks > 1)
        return group % 4 * 4 + group / 4;
    unsigned run = generation >= GFX12                                    ? count
                   : generation == GFX11 || shape->result_type == SIM_F64 ? 1
                                                                          : 4;
    return (element / run * groups + group_rank(product, group, groups)) * run + element % run;
}

/* gfx11 keeps a 16-bit result in one half of each register. */
static unsigned output_position(const struct product *product, unsigned element)
{
    unsigned bits = sim_formats[product->shape->result_type].bits;
    if (product->wave->target->generation == GFX11 && bits == 16)
        return element * 32 + (product->inst->mods.op_sel & 4 ? 16 : 0);
    return element * bits;
}

static void read_addends(const struct product *product, unsigned element, double *sums)
{
    const struct isa_inst *inst = product->inst;
    enum sim_type type = product->shape->result_type;
    isa_code addend = product->shape->is_sparse ? inst->defs[0] : inst->uses[2];
    unsigned lanes = product->wave->size;
    sim_row room[2];
    if (isa_is_vector(addend))
        read_elements(sim_vector(product->wave, addend), type, output_position(product, element),
                      lanes, sums);
    else
        read_elements(sim_use_rows(product->wave, inst, 2, room), type, 0, lanes, sums);
    for (unsigned lane = 0; product->is_wmma && inst->mods.neg_hi & 4 && lane < lanes; lane++)
        sums[lane] = fabs(sums[lane]);
    bool negates = is_negated(product, 2, element);
    for (unsigned lane = 0; negates && lane < lanes; lane++)
        sums[lane] = -sums[lane];
}

/* Below f64 each product is exact, and only the whole sum is rounded. 64 sums of one block go
 * together, since each step of one must wait for the last. */
ALWAYS_INLINE void accumulate_rows(double *restrict sums, const double *a, const double *b,
                                   const uint8_t *rows, size_t count, size_t side, size_t depth,
                                   size_t lines)
{
    _Alignas(SIM_ALIGNMENT) double own[SIM_LANES];
    memcpy(own, sums, count * side * sizeof *own);
    size_t run = MIN(side, SIM_ALIGNMENT / sizeof *own);
    b += rows[0] / side * side;
    for (size_t k = 0; k < depth; k++, a += lines, b += lines) {
#pragma GCC unroll 8 /* so that the sums stay in registers */
        for (size_t first = 0; first < count * side; first += run) {
#pragma GCC unroll 1 /* or it does not vectorize */
            for (size_t i = 0; i < run; i++)
                own[first + i] = fma(a[rows[first / side]], b[first % side + i], own[first + i]);
        }
    }
    memcpy(sums, own, count * side * sizeof *own);
}

/* `sums` holds one row after another, and `rows` their numbers. */
static SIM_VECTORIZED(void, accumulate,
                      (const struct product *product, double *sums, const double *a,
                       const double *b, const uint8_t *rows),
                      (product, sums, a, b, rows))
{
    size_t side = product->shape->side, depth = product->shape->depth, lines = product->lines;
    for (size_t row = 0; row < lines; row += side == 4 ? 1 : SIM_LANES / side) {
        if (side == 32)
            accumulate_rows(sums + row * 32, a, b, rows + row, 2, 32, depth, lines);
        else if (side == 16)
            accumulate_rows(sums + row * 16, a, b, rows + row, 4, 16, depth, lines);
        else
            accumulate_rows(sums + row * 4, a, b, rows + row, 1, 4, depth, lines);
    }
}

static SIM_VECTORIZED(void, write_results,
                      (const struct product *product, unsigned element, const double *sums),
                      (product, element, sums))
{
    enum sim_type type = product->shape->result_type;
    unsigned position = output_position(product, element), lanes = product->wave->size;
    uint32_t *rows = sim_vector(product->wave, product->inst->defs[0]);
    if (type == SIM_F32) {
        for (size_t lane = 0; lane < lanes; lane++)
            rows[(size_t)element * SIM_LANES + lane] = sim_float_bits((float)sums[lane]);
        return;
    }
    for (unsigned lane = 0; lane < lanes; lane++) {
        double sum = type == SIM_I32 && product->inst->mods.clamp
                         ? MAX(MIN(sums[lane], INT32_MAX), INT32_MIN)
                         : sums[lane];
        uint64_t bits = type == SIM_I32   ? (uint64_t)(int64_t)sum
                        : type == SIM_F64 ? sim_double_bits(sum)
                                          : sim_narrow(type, sum, SIM_TO_NEAREST, false);
        sim_set_tuple_bits(rows, lane, position, sim_formats[type].bits, bits);
    }
}

static void multiply(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_matrix *shape = &step->matrix;
    struct product product = {wave, step->inst, shape, (unsigned)shape->side * shape->blocks,
                              isa_is(step->inst->op, IS_WMMA)};
    _Alignas(SIM_ALIGNMENT) double a[MAX_INPUTS], b[MAX_INPUTS], sums[MAX_OUTPUTS];
    uint8_t rows[SIM_LANES];
    gather(&product, 0, a);
    gather(&product, 1, b);
    unsigned count = product.lines * shape->side / wave->size, groups = wave->size / shape->side;
    for (unsigned element = 0; element < count; element++) {
        read_addends(&product, element, &sums[(size_t)element * wave->size]);
        for (unsigned group = 0; group < groups; group++)
            rows[element * groups + group] = (uint8_t)output_row(&product, element, group, count);
    }
    accumulate(&product, sums, a, b, rows);
    for (unsigned element = 0; element < count; element++)
        write_results(&product, element, &sums[(size_t)element * wave->size]);
}

static void plan_input_types(const struct isa_target *target, const struct isa_modifiers *mods,
                             struct str types, struct sim_matrix *shape)
{
    static const uint8_t chosen[8] = {SIM_FP8, SIM_BF8, SIM_FP6, SIM_BF6,
                                      SIM_FP4, SIM_FP4, SIM_FP4, SIM_FP4};
    const char *gap = memchr(types.data, '_', types.size);
    for (unsigned i = 0; i < 2; i++) {
        struct str word = !gap ? types
                          : i  ? str_after(types, gap + 1 - types.data)
                               : (struct str){types.data, gap - types.data};
        enum sim_type type = sim_target_type(target, sim_type_named(word));
        if (str_is(word, "f8f6f4"))
            type = chosen[(i ? mods->blgp : mods->cbsz) & 7];
        else if (str_starts_with(word, "iu") && mods->neg >> i & 1)
            type += SIM_I4 - SIM_U4;
        shape->types[i] = type;
    }
}

/* The mnemonic ends in the result's type, MxNxK, the number of blocks, and the inputs' types. */
sim_action *sim_plan_matrix(const struct isa_target *target, const struct sim_name *name,
                            struct sim_step *step)
{
    struct sim_matrix *shape = &step->matrix;
    struct str text = str_of(name->stem.data);
    *shape = (struct sim_matrix){.is_sparse = text.data[0] == 's', .blocks = 1};
    text = str_of(strchr(text.data, '_') + 1);
    shape->is_scaled = sim_take_prefix(&text, "scale_");
    shape->result_type = sim_type_named((struct str){text.data, strcspn(text.data, "_")});
    if (!shape->result_type)
        return NULL;
    char *end;
    shape->side = (uint8_t)strtoul(strchr(text.data, '_') + 1, &end, 10);
    shape->depth = (uint8_t)strtoul(strchr(end + 1, 'x') + 1, &end, 10);
    if (strstr(end, "b_")) {
        shape->blocks = (uint8_t)strtoul(end + 1, &end, 10);
        end++;
    } else if (*end != '_') {
        shape->blocks =
            (uint8_t)(shape->depth > 2 ? 1 : SIM_LANES / shape->side); /* gfx90a's old bf16 */
    }
    text = str_of(end + (*end == '_'));
    sim_take_suffix(&text, "_gfx12");
    plan_input_types(target, &step->inst->mods, text, shape);
    shape->broadcasts = isa_is(step->inst->op, IS_MFMA) && !shape->is_sparse &&
                        !str_is(text, "f8f6f4") &&
                        !(shape->result_type == SIM_F64 && isa_has(target, FEATURE_CDNA3));
    return multiply;
}
