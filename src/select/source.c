/* Negation, absolute values and parts of a dword, folded into the instructions that use them. */
#include "select/alu.h"

enum { MOST_SOURCES = 4 };

static bool is_half(enum isa_type type)
{
    return type == TYPE_F16 || type == TYPE_B16 || type == TYPE_BF16;
}

void select_negate(struct select_source *source)
{
    source->negated = !source->negated;
    source->high_negated = !source->high_negated;
}

/* `paired` is the packed type whose elements are of `type`, or `type` again. */
static ir_value peel_signs(const struct selection *s, ir_value value, ir_type type, ir_type paired,
                           struct select_source *source)
{
    for (;;) {
        const struct ir_inst *inst = select_inst(s, value);
        if ((inst->op != IR_FNEG && inst->op != IR_FABS) ||
            (inst->type != type && inst->type != paired))
            return value;
        if (inst->op == IR_FABS)
            source->absolute = true;
        else if (!source->absolute)
            select_negate(source);
        value = inst->few[0];
    }
}

/* The dword of which a 16-bit value is the high half, or 0. */
static ir_value high_half_of(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    return (inst->op == IR_LSHR || inst->op == IR_ASHR) && inst->type == IR_I32 &&
                   select_is_constant(s, inst->few[1], 16)
               ? inst->few[0]
               : 0;
}

static struct select_source half_source(struct selection *s, ir_value value, enum isa_type type)
{
    struct select_source source = {0};
    uint64_t bits;
    if (type == TYPE_F16)
        value = peel_signs(s, value, IR_F16, IR_V2F16, &source);
    source.slot = source.whole = select_constant(s, value, &bits)
                                     ? select_keep(s, mir_constant(bits & UINT16_MAX))
                                     : select_value(s, value);
    ir_value pair = high_half_of(s, value);
    if (pair) {
        source.slot = select_value(s, pair);
        source.field = SDWA_WORD_1;
    }
    return source;
}

static uint8_t field_at(uint64_t offset, uint64_t width)
{
    if ((width != 8 && width != 16) || offset % width || offset + width > 32)
        return SDWA_DWORD;
    return (uint8_t)((width == 8 ? SDWA_BYTE_0 : SDWA_WORD_0) + offset / width);
}

static struct select_source dword_source(struct selection *s, ir_value value)
{
    struct select_source source = select_plain(select_value(s, value));
    const struct ir_inst *inst = select_inst(s, value);
    uint64_t offset = 0, mask;
    if (inst->type != IR_I32 || inst->block != s->ir_block || s->use_counts[value] > 1 ||
        select_is_scalar(s, value))
        return source;
    ir_value whole = inst->few[0];
    if (inst->op == IR_AND && select_constant(s, inst->few[1], &mask) && !(mask & (mask + 1))) {
        const struct ir_inst *shift = select_inst(s, whole);
        if (shift->op == IR_LSHR && shift->type == IR_I32 &&
            select_constant(s, shift->few[1], &offset))
            whole = shift->few[0];
        else
            offset = 0;
        source.field = field_at(offset, bit_length(mask));
    } else if ((inst->op == IR_LSHR || inst->op == IR_ASHR) &&
               select_constant(s, inst->few[1], &offset)) {
        source.field = field_at(offset, 32 - offset);
    } else if (inst->op == IR_SIGNED_FIELD) {
        source.field =
            field_at(select_inst(s, inst->few[1])->bits, select_inst(s, inst->few[2])->bits);
    }
    if (source.field != SDWA_DWORD) {
        source.slot = select_value(s, whole);
        source.sign_extends = inst->op == IR_ASHR || inst->op == IR_SIGNED_FIELD;
    }
    return source;
}

static struct select_source packed_half_source(struct selection *s, ir_value value,
                                               enum isa_type type)
{
    const struct ir_inst *inst = select_inst(s, value);
    struct select_source source = {0};
    for (; inst->op == IR_FNEG && inst->type == IR_V2F16 && type == TYPE_V2F16;
         inst = select_inst(s, value = inst->few[0]))
        select_negate(&source);
    source.slot = select_value(s, value);
    if (inst->op == IR_CONSTANT && inst->bits >> 16 == (inst->bits & UINT16_MAX)) {
        uint32_t half = (uint32_t)inst->bits & UINT16_MAX;
        uint32_t extended = (uint32_t)sign_extend(half, 16);
        source.slot = select_keep(
            s, mir_constant(isa_inline_constant(s->target, type, extended) ? extended : half));
        source.high_from_low = true;
    } else if (inst->op == IR_PACK) {
        ir_value low = high_half_of(s, inst->few[0]), high = high_half_of(s, inst->few[1]);
        if ((low ? low : inst->few[0]) == (high ? high : inst->few[1])) {
            source.slot = select_value(s, low ? low : inst->few[0]);
            source.field = low ? SDWA_WORD_1 : SDWA_DWORD;
            source.high_from_low = !high;
        }
    }
    return source;
}

/* One register of a pair can feed both elements. */
static struct select_source packed_dword_source(struct selection *s, ir_value value)
{
    struct select_source source = {0};
    const struct ir_inst *inst = select_inst(s, value);
    for (; inst->op == IR_FNEG && inst->type == IR_V2F32;
         inst = select_inst(s, value = inst->few[0]))
        select_negate(&source);
    source.slot = select_value(s, value);
    struct mir_operand low = source.slot.dwords[0];
    if (!mir_same(low, source.slot.dwords[1]) || low.kind == MIR_UNDEF)
        return source;
    if (low.kind == MIR_CONSTANT && isa_inline_constant(s->target, TYPE_V2F32, low.number)) {
        source.slot.count = 1;
        source.high_from_low = true;
        return source;
    }
    const struct ir_inst *element = inst->op == IR_CONCAT ? select_inst(s, inst->few[0]) : inst;
    bool is_odd = element->op == IR_EXTRACT && element->aux % 2;
    if (low.kind == MIR_CONSTANT)
        low = select_slot_in(s, MIR_SGPR, MIR_ONE(low)).dwords[0];
    struct mir_operand *pair = arena_new_uninit(s->scratch, struct mir_operand, 2);
    pair[is_odd] = low;
    pair[!is_odd] = mir_undef(low.kind);
    source.slot.dwords = pair;
    source.field = is_odd ? SDWA_WORD_1 : SDWA_DWORD;
    source.high_from_low = !is_odd;
    return source;
}

struct select_source select_source(struct selection *s, ir_value value, enum isa_type type)
{
    switch (type) {
    case TYPE_F32:
    case TYPE_F64: {
        ir_type own = type == TYPE_F32 ? IR_F32 : IR_F64;
        struct select_source signs = {0};
        struct mir_slot slot = select_value(s, peel_signs(s, value, own, own, &signs));
        return (struct select_source){slot, slot, .negated = signs.negated,
                                      .absolute = signs.absolute,
                                      .high_negated = signs.high_negated};
    }
    case TYPE_V2B16:
    case TYPE_V2F16:
        return packed_half_source(s, value, type);
    case TYPE_V2F32:
        return packed_dword_source(s, value);
    default:
        if (is_half(type))
            return half_source(s, value, type);
        return type == TYPE_B32 && isa_has(s->target, FEATURE_SDWA)
                   ? dword_source(s, value)
                   : select_plain(select_value(s, value));
    }
}

static bool suits_sdwa(const struct selection *s, unsigned op, const struct select_source *sources,
                       uint32_t count)
{
    if (!isa_has_encoding(s->target, op, ENCODING_SDWA) || count > 2)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct mir_operand first = sources[i].slot.dwords[0];
        if (first.kind == MIR_CONSTANT &&
            !isa_inline_constant(s->target, isa_shape(op)->uses[i].type, first.number))
            return false;
    }
    return true;
}

/* On gfx950, an op on pairs of f32 may read 0 for the high dword of its second source if only that
 * source has op_sel (rocMLIR pull request 2459). All such ops commute, which is safe. */
static void place_packed(unsigned op, const struct select_source *sources, uint32_t count,
                         struct mir_slot *uses, struct isa_modifiers *mods)
{
    unsigned op_sel_hi = isa_op_sel_hi(op, mods);
    bool commutes = isa_shape(op)->uses[1].type == TYPE_V2F32 && sources[1].field == SDWA_WORD_1;
    for (uint32_t i = 0; i < count; i++) {
        const struct select_source *source = &sources[i < 2 ? i ^ commutes : i];
        uses[i] = source->slot;
        mods->neg |= (uint8_t)(source->negated << i);
        mods->neg_hi |= (uint8_t)(source->high_negated << i);
        mods->op_sel |= (uint8_t)((source->field == SDWA_WORD_1) << i);
        op_sel_hi &= ~((unsigned)source->high_from_low << i);
    }
    isa_set_op_sel_hi(op, mods, op_sel_hi);
}

struct mir_inst *select_vector(struct selection *s, unsigned op, const struct isa_modifiers *given,
                               struct mir_slots defs, const struct select_source *sources,
                               uint32_t count)
{
    struct isa_modifiers mods = given ? *given : (struct isa_modifiers){0};
    struct mir_slot uses[MOST_SOURCES];
    enum isa_encoding encoding = ENCODING_PLAIN;
    bool is_modified = false;
    for (uint32_t i = 0; i < count; i++) {
        uses[i] = sources[i].slot;
        is_modified |= sources[i].field | sources[i].negated | sources[i].absolute;
    }
    if (isa_is(op, IS_PACKED)) {
        place_packed(op, sources, count, uses, &mods);
        return select_modified(s, op, encoding, &mods, defs, (struct mir_slots){uses, count});
    }
    if (!is_modified)
        return select_modified(s, op, encoding, &mods, defs, (struct mir_slots){uses, count});

    unsigned with_field = 0, with_half = 0;
    for (uint32_t i = 0; i < count; i++) {
        with_field |= (unsigned)(sources[i].field != SDWA_DWORD) << i;
        with_half |= (unsigned)is_half(isa_shape(op)->uses[i].type) << i;
    }
    if (with_field && !(with_field & ~with_half) && isa_has_op_sel(s->target, op))
        mods.op_sel |= (uint8_t)with_field;
    else if (with_field && suits_sdwa(s, op, sources, count))
        encoding = ENCODING_SDWA;
    else
        for (uint32_t i = 0; i < count; i++)
            uses[i] = sources[i].whole;
    for (uint32_t i = 0; i < count; i++) {
        mods.neg |= (uint8_t)(sources[i].negated << i);
        mods.abs |= (uint8_t)(sources[i].absolute << i);
        if (encoding == ENCODING_SDWA) {
            mods.src_sel[i] = sources[i].field;
            mods.sext |= (uint8_t)(sources[i].sign_extends << i);
        }
    }
    return select_modified(s, op, encoding, &mods, defs, (struct mir_slots){uses, count});
}

struct mir_inst *select_vector_of(struct selection *s, ir_value value, unsigned op,
                                  const ir_value *operands, uint32_t count)
{
    const struct isa_shape *shape = isa_shape(op);
    struct select_source sources[MOST_SOURCES];
    for (uint32_t i = 0; i < count; i++)
        sources[i] = select_source(s, operands[i], shape->uses[i].type);
    enum mir_kind bank = shape->defs[0].classes & ALLOW_VGPR ? MIR_VGPR : MIR_SGPR;
    return select_vector(s, op, NULL, MIR_SLOTS(select_define(s, value, bank)), sources, count);
}

struct mir_inst *select_scalar_of(struct selection *s, ir_value value, unsigned op,
                                  const ir_value *operands, uint32_t count)
{
    struct mir_slot uses[MOST_SOURCES];
    for (uint32_t i = 0; i < count; i++)
        uses[i] = select_value(s, operands[i]);
    return select_alu(s, op, MIR_SLOTS(select_define(s, value, MIR_SGPR)),
                      (struct mir_slots){uses, count});
}
