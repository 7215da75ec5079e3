/* Floating-point arithmetic and conversions. */
#include "abi/abi.h"
#include "ir/known.h"
#include "select/alu.h"

enum { ONE_F32 = 0x3f800000 };

struct forms {
    uint16_t scalar, f16, f32, f64, v2f16, v2f32;
};

static const struct forms float_forms[] = {
    [IR_FADD] = {S_ADD_F32, V_ADD_F16, V_ADD_F32, V_ADD_F64, V_PK_ADD_F16, V_PK_ADD_F32},
    [IR_FMUL] = {S_MUL_F32, V_MUL_F16, V_MUL_F32, V_MUL_F64, V_PK_MUL_F16, V_PK_MUL_F32},
    [IR_FMA] = {S_FMAC_F32, V_FMA_F16, V_FMA_F32, V_FMA_F64, V_PK_FMA_F16, V_PK_FMA_F32},
    [IR_FMIN] = {S_MIN_F32, V_MIN_F16, V_MIN_F32, V_MIN_F64, V_PK_MIN_F16},
    [IR_FMAX] = {S_MAX_F32, V_MAX_F16, V_MAX_F32, V_MAX_F64, V_PK_MAX_F16},
    [IR_FFLOOR] = {S_FLOOR_F32, V_FLOOR_F16, V_FLOOR_F32, V_FLOOR_F64},
    [IR_FCEIL] = {S_CEIL_F32, V_CEIL_F16, V_CEIL_F32, V_CEIL_F64},
    [IR_FTRUNC] = {S_TRUNC_F32, V_TRUNC_F16, V_TRUNC_F32, V_TRUNC_F64},
    [IR_FRINT] = {S_RNDNE_F32, V_RNDNE_F16, V_RNDNE_F32, V_RNDNE_F64},
};

static unsigned vector_form(enum ir_op op, ir_type type)
{
    const struct forms *forms = &float_forms[op];
    return type == IR_F32     ? forms->f32
           : type == IR_F16   ? forms->f16
           : type == IR_F64   ? forms->f64
           : type == IR_V2F16 ? forms->v2f16
                              : forms->v2f32;
}

/* Reached only where no user could fold it. */
static void change_sign(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    const struct ir_inst *inner = select_inst(s, inst->few[0]);
    bool sets = inst->op == IR_FNEG && inner->op == IR_FABS && inner->type == inst->type;
    struct mir_slot source = select_value(s, sets ? inner->few[0] : inst->few[0]);
    uint32_t sign = inst->type == IR_F16 ? 0x8000 : inst->type == IR_V2F16 ? 0x80008000 : SIGN_F32;
    struct mir_operand result[2];
    for (uint32_t i = 0; i < source.count; i++) {
        result[i] = source.dwords[i];
        if (inst->type == IR_F64 && i == 0)
            continue;
        bool is_vector = source.dwords[i].kind == MIR_VGPR;
        unsigned op = sets                  ? (is_vector ? V_OR_B32 : S_OR_B32)
                      : inst->op == IR_FNEG ? (is_vector ? V_XOR_B32 : S_XOR_B32)
                                            : (is_vector ? V_AND_B32 : S_AND_B32);
        result[i] = select_compute(s, op,
                                   MIR_SLOTS(CONSTANT_SLOT(inst->op == IR_FABS ? ~sign : sign),
                                             select_part(source, i, 1)))
                        .dwords[0];
    }
    select_bind(s, value, (struct mir_slot){result, source.count});
}

/* a * b + c, where `negated` has a bit for each. Value 0 stands for what changes nothing. */
struct product {
    ir_value operands[3];
    unsigned negated;
};

static bool has_fast_fma(const struct selection *s, ir_type type)
{
    return type != IR_F32 || isa_has(s->target, FEATURE_FAST_FMA_F32) ||
           isa_supports(s->target, V_FMAC_F32);
}

static bool match_contraction(const struct selection *s, const struct ir_inst *sum,
                              struct product *product)
{
    if (!(sum->flags & IR_CONTRACT) || !has_fast_fma(s, sum->type))
        return false;
    /* A product with other uses is worth fusing too: they may all do the same. */
    for (uint32_t most_uses = 1; most_uses <= 2; most_uses++) {
        for (int side = 0; side < 2; side++) {
            const struct ir_inst *negation = select_foldable(s, sum->few[side], IR_FNEG);
            ir_value term =
                negation && negation->type == sum->type ? negation->few[0] : sum->few[side];
            const struct ir_inst *multiply = select_inst(s, term);
            if (multiply->op == IR_FMUL && multiply->type == sum->type &&
                multiply->flags & IR_CONTRACT && multiply->block == s->ir_block &&
                s->use_counts[term] <= most_uses) {
                *product = (struct product){{multiply->few[0], multiply->few[1], sum->few[!side]},
                                            term != sum->few[side]};
                return true;
            }
        }
    }
    return false;
}

static struct product as_product(const struct selection *s, const struct ir_inst *inst)
{
    struct product product = {{inst->few[0], inst->few[1], inst->op == IR_FMA ? inst->few[2] : 0},
                              0};
    if (inst->op == IR_FADD && !match_contraction(s, inst, &product))
        SWAP(product.operands[1], product.operands[2]);
    return product;
}

/* The half that an operand of f32 arithmetic was widened from, or 0. */
static ir_value widened_half(const struct selection *s, ir_value value, bool *negated)
{
    const struct ir_inst *inst = select_inst(s, value);
    *negated = inst->op == IR_FNEG && inst->type == IR_F32;
    if (*negated)
        inst = select_inst(s, value = inst->few[0]);
    return inst->op == IR_FPEXT && inst->type == IR_F32 && !select_is_scalar(s, value)
               ? inst->few[0]
               : 0;
}

/* Whether a mixed-precision FMA would save a conversion. */
static bool gains_from_mix(const struct selection *s, const struct product *product)
{
    enum { MOST_USES = 3 };
    bool negated, is_whole = product->operands[1] && product->operands[2];
    for (int i = 0; i < 3; i++) {
        ir_value operand = product->operands[i];
        if (operand && widened_half(s, operand, &negated) &&
            s->use_counts[operand] <= (is_whole ? MOST_USES : 1) &&
            select_inst(s, operand)->block == s->ir_block)
            return true;
    }
    return false;
}

static bool is_literal(const struct selection *s, const struct select_source *source)
{
    struct mir_operand dword = source->slot.dwords[0];
    return dword.kind == MIR_CONSTANT && !isa_inline_constant(s->target, TYPE_F32, dword.number);
}

/* Where f32 denormals are flushed, a mixed-precision FMA was seen to flush those of its f16
 * sources too (LLVM pull request 205101), which a conversion keeps. And adding -0 changes a product
 * in one rounding mode. */
static bool may_mix(const struct selection *s, const struct ir_inst *inst)
{
    return isa_supports(s->target, V_FMA_MIX_F32) && !(inst->flags & IR_READS) &&
           (s->abi->f32_denormals || !s->abi->f16_f64_denormals);
}

/* Whether it is an inline constant from 0.5 to -4, which means the same as an f16 or an f32. */
static bool is_round_constant(const struct selection *s, struct mir_operand constant)
{
    isa_code code = isa_inline_constant(s->target, TYPE_F32, constant.number);
    return code >= ISA_FLOAT0 && code < ISA_INVERSE_TWO_PI;
}

/* op_sel_hi says which operands are halves. Adding -0 leaves every product as it is. */
static void emit_mix(struct selection *s, ir_value value, unsigned op,
                     const struct product *product)
{
    struct isa_modifiers mods = {0};
    struct mir_slot uses[4] = {[3] = MIR_ONE(mir_undef(MIR_VGPR))};
    unsigned halves = 0;
    for (unsigned i = 0; i < 3; i++) {
        ir_value operand = product->operands[i];
        bool negated = !operand && i == 2;
        ir_value half = operand ? widened_half(s, operand, &negated) : 0;
        struct select_source source =
            !operand ? select_plain(select_keep(s, mir_constant(i == 1 ? ONE_F32 : 0)))
            : half   ? select_source(s, half, TYPE_F16)
                     : select_source(s, operand, TYPE_F32);
        negated = (negated && (half || !operand)) ^ source.negated ^ (product->negated >> i & 1);
        uses[i] = source.slot;
        /* LLVM's assembler takes no 32-bit literal here, and the manuals do not say that an
         * inline constant can be an f32. */
        struct mir_operand first = source.slot.dwords[0];
        bool is_round = first.kind == MIR_CONSTANT && !half && is_round_constant(s, first);
        if (first.kind == MIR_CONSTANT && first.number && !is_round)
            uses[i] = select_slot_in(s, MIR_SGPR, source.slot);
        halves |= (unsigned)(half || is_round) << i;
        mods.neg |= (uint8_t)(negated << i);
        mods.abs |= (uint8_t)(source.absolute << i);
        mods.op_sel |= (uint8_t)((source.field == SDWA_WORD_1) << i);
    }
    isa_set_op_sel_hi(op, &mods, halves);
    select_modified(s, op, ENCODING_PLAIN, &mods, MIR_SLOTS(select_define(s, value, MIR_VGPR)),
                    (struct mir_slots){uses, isa_shape(op)->use_count});
}

static bool is_plain_vgpr(const struct select_source *source)
{
    return source->slot.dwords[0].kind == MIR_VGPR && !source->negated && !source->absolute;
}

/* Where the long form takes no literal, v_fmaak and v_fmamk are the only way to have one. */
static bool emit_literal_fma(struct selection *s, struct mir_slot result,
                             struct select_source *sources)
{
    if (isa_has(s->target, FEATURE_VOP3_LITERAL) || !isa_supports(s->target, V_FMAAK_F32))
        return false;
    if (is_literal(s, &sources[0]))
        SWAP(sources[0], sources[1]);
    bool adds = is_literal(s, &sources[2]);
    if (adds && is_plain_vgpr(&sources[0]))
        SWAP(sources[0], sources[1]);
    const struct select_source *constant = &sources[adds ? 2 : 1], *free = &sources[0];
    struct mir_operand first = free->slot.dwords[0];
    bool is_free_constant = first.kind == MIR_CONSTANT && !free->negated && !free->absolute &&
                            (!is_literal(s, free) || mir_same(first, constant->slot.dwords[0]));
    if (!is_literal(s, constant) || constant->negated || constant->absolute ||
        !is_plain_vgpr(&sources[adds ? 1 : 2]) || !(is_plain_vgpr(free) || is_free_constant))
        return false;
    return select_emit(s, adds ? V_FMAAK_F32 : V_FMAMK_F32, MIR_SLOTS(result),
                       MIR_SLOTS(sources[0].slot, sources[1].slot, sources[2].slot));
}

/* A subtraction has short forms, which a negated operand would rule out. */
static void add_or_subtract(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    unsigned op = vector_form(IR_FADD, inst->type);
    enum isa_type type = isa_shape(op)->uses[0].type;
    struct select_source sources[] = {select_source(s, inst->few[0], type),
                                      select_source(s, inst->few[1], type)};
    if (sources[0].negated != sources[1].negated && (op == V_ADD_F32 || op == V_ADD_F16)) {
        if (sources[0].negated)
            SWAP(sources[0], sources[1]);
        select_negate(&sources[1]);
        op = op == V_ADD_F32 ? V_SUB_F32 : V_SUB_F16;
    }
    select_vector(s, op, NULL, MIR_SLOTS(select_define(s, value, MIR_VGPR)), sources, 2);
}

static void multiply_or_add(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    struct product product = as_product(s, inst);
    if (inst->type == IR_F32 && may_mix(s, inst) && gains_from_mix(s, &product)) {
        emit_mix(s, value, V_FMA_MIX_F32, &product);
        return;
    }
    if (!product.operands[1]) {
        add_or_subtract(s, value, inst);
        return;
    }
    if (!product.operands[2]) {
        select_vector_of(s, value, vector_form(IR_FMUL, inst->type), inst->few, 2);
        return;
    }
    unsigned op = vector_form(IR_FMA, inst->type);
    struct select_source sources[3];
    for (int i = 0; i < 3; i++)
        sources[i] = select_source(s, product.operands[i], isa_shape(op)->uses[i].type);
    if (product.negated)
        select_negate(&sources[0]);
    /* A constant factor can take the sign, which keeps the short forms in reach. */
    struct mir_operand factor = sources[1].slot.dwords[0];
    if (op == V_FMA_F32 && sources[0].negated && is_literal(s, &sources[1])) {
        select_negate(&sources[0]);
        sources[1].slot = sources[1].whole = select_keep(s, mir_constant(factor.number ^ SIGN_F32));
    }
    struct mir_slot result = select_define(s, value, MIR_VGPR);
    if (op != V_FMA_F32 || !emit_literal_fma(s, result, sources))
        select_vector(s, op, NULL, MIR_SLOTS(result), sources, 3);
}

static void scalar_float(struct selection *s, ir_value value, const struct ir_inst *inst)
{
    const struct ir_inst *negation = select_inst(s, inst->few[1]);
    if (inst->op == IR_FADD && negation->op == IR_FNEG && negation->type == IR_F32)
        select_scalar_of(s, value, S_SUB_F32, VALUES(inst->few[0], negation->few[0]));
    else
        select_scalar_of(s, value, float_forms[inst->op].scalar, inst->few, inst->operand_count);
}

void select_float(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (inst->op == IR_FNEG || inst->op == IR_FABS) {
        change_sign(s, value, inst);
    } else if (inst->op == IR_FCANONICALIZE) {
        if (select_is_scalar(s, value))
            select_scalar_of(s, value, S_MAX_F32, VALUES(inst->few[0], inst->few[0]));
        else
            select_vector_of(s, value, vector_form(IR_FMAX, inst->type),
                             VALUES(inst->few[0], inst->few[0]));
    } else if (select_is_scalar(s, value)) {
        scalar_float(s, value, inst);
    } else if (inst->op <= IR_FMA) {
        multiply_or_add(s, value, inst);
    } else if (!select_fused(s, value)) {
        select_vector_of(s, value, vector_form(inst->op, inst->type), inst->few,
                         inst->operand_count);
    }
}

static const struct conversion {
    uint8_t op;
    ir_type from, to;
    uint16_t scalar, vector;
} conversions[] = {
    {IR_FPEXT, IR_F16, IR_F32, S_CVT_F32_F16, V_CVT_F32_F16},
    {IR_FPTRUNC, IR_F32, IR_F16, S_CVT_F16_F32, V_CVT_F16_F32},
    {IR_FPEXT, IR_F32, IR_F64, 0, V_CVT_F64_F32},
    {IR_FPTRUNC, IR_F64, IR_F32, 0, V_CVT_F32_F64},
    {IR_UITOFP, IR_I32, IR_F32, S_CVT_F32_U32, V_CVT_F32_U32},
    {IR_SITOFP, IR_I32, IR_F32, S_CVT_F32_I32, V_CVT_F32_I32},
    {IR_UITOFP, IR_I32, IR_F64, 0, V_CVT_F64_U32},
    {IR_SITOFP, IR_I32, IR_F64, 0, V_CVT_F64_I32},
    {IR_FPTOUI, IR_F32, IR_I32, S_CVT_U32_F32, V_CVT_U32_F32},
    {IR_FPTOSI, IR_F32, IR_I32, S_CVT_I32_F32, V_CVT_I32_F32},
    {IR_FPTOUI, IR_F64, IR_I32, 0, V_CVT_U32_F64},
    {IR_FPTOSI, IR_F64, IR_I32, 0, V_CVT_I32_F64},
};

static bool convert_byte(struct selection *s, ir_value value, ir_value byte)
{
    static const uint16_t by_position[] = {V_CVT_F32_UBYTE0, V_CVT_F32_UBYTE1, V_CVT_F32_UBYTE2,
                                           V_CVT_F32_UBYTE3};
    if (ir_unsigned_width(s->func, byte) > 8)
        return false;
    const struct ir_inst *inst = select_inst(s, byte);
    if (inst->op == IR_AND && select_is_constant(s, inst->few[1], UINT8_MAX))
        inst = select_inst(s, byte = inst->few[0]);
    uint64_t offset;
    if (inst->op == IR_LSHR && inst->type == IR_I32 && select_constant(s, inst->few[1], &offset) &&
        offset % 8 == 0 && offset < 32)
        byte = inst->few[0];
    else
        offset = 0;
    return select_alu(s, by_position[offset / 8], MIR_SLOTS(select_define(s, value, MIR_VGPR)),
                      MIR_SLOTS(select_value(s, byte)));
}

static bool round_product(struct selection *s, ir_value value, ir_value operand)
{
    const struct ir_inst *inner = select_inst(s, operand);
    if (inner->op < IR_FADD || inner->op > IR_FMA || inner->type != IR_F32 ||
        !select_foldable(s, operand, inner->op) || !may_mix(s, inner) ||
        !may_mix(s, select_inst(s, value)))
        return false;
    struct product product = as_product(s, inner);
    emit_mix(s, value, V_FMA_MIXLO_F16, &product);
    return true;
}

void select_conversion(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    const struct conversion *row = conversions;
    while (row->op != inst->op || row->from != inst->aux || row->to != inst->type)
        if (++row == conversions + COUNT_OF(conversions))
            select_fail(s, value, "no instruction converts these types");
    ir_value operand = inst->few[0];
    if (select_is_scalar(s, value)) {
        if (row->scalar && isa_supports(s->target, row->scalar) && select_is_scalar(s, operand)) {
            select_scalar_of(s, value, row->scalar, &operand, 1);
            return;
        }
        select_vector_of(s, value, row->vector, &operand, 1);
        select_bind(s, value, select_copy_here(s, MIR_SGPR, select_value(s, value)));
    } else if (!(row->from == IR_I32 && row->to == IR_F32 && convert_byte(s, value, operand)) &&
               !(row->to == IR_F16 && round_product(s, value, operand))) {
        select_vector_of(s, value, row->vector, &operand, 1);
    }
}
