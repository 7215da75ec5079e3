/* Short encodings. They narrow what an operand may be, so they are chosen last. */
#include "finish/stream.h"

/* Scalar ALU. */

static bool fits_signed(uint32_t literal)
{
    return (int32_t)literal == (int16_t)literal;
}

static void use_immediate(const struct isa_target *target, struct isa_inst *inst, unsigned op,
                          isa_code operand)
{
    if (isa_supports(target, op)) {
        *inst = (struct isa_inst){.op = (uint16_t)op,
                                  .defs = {inst->defs[0]},
                                  .uses = {operand},
                                  .mods.imm = (int32_t)inst->literal};
    }
}

static void shorten_compare(const struct isa_target *target, struct isa_inst *inst)
{
    /* For a literal that fits as signed, and for one that fits as unsigned. */
    static const uint16_t forms[][3] = {
        {S_CMP_EQ_I32, S_CMPK_EQ_I32, S_CMPK_EQ_U32},
        {S_CMP_EQ_U32, S_CMPK_EQ_I32, S_CMPK_EQ_U32},
        {S_CMP_LG_I32, S_CMPK_LG_I32, S_CMPK_LG_U32},
        {S_CMP_LG_U32, S_CMPK_LG_I32, S_CMPK_LG_U32},
        {S_CMP_LT_I32, S_CMPK_LT_I32, 0},
        {S_CMP_LE_I32, S_CMPK_LE_I32, 0},
        {S_CMP_GT_I32, S_CMPK_GT_I32, 0},
        {S_CMP_GE_I32, S_CMPK_GE_I32, 0},
        {S_CMP_LT_U32, 0, S_CMPK_LT_U32},
        {S_CMP_LE_U32, 0, S_CMPK_LE_U32},
        {S_CMP_GT_U32, 0, S_CMPK_GT_U32},
        {S_CMP_GE_U32, 0, S_CMPK_GE_U32},
    };
    bool is_swapped = inst->uses[0] == ISA_LITERAL;
    unsigned op = is_swapped ? isa_row(inst->op)->swapped : inst->op;
    isa_code other = inst->uses[is_swapped];
    for (size_t i = 0; i < COUNT_OF(forms) && isa_is_sgpr(other); i++) {
        if (forms[i][0] != op)
            continue;
        if (forms[i][1] && fits_signed(inst->literal))
            use_immediate(target, inst, forms[i][1], other);
        else if (forms[i][2] && inst->literal <= UINT16_MAX)
            use_immediate(target, inst, forms[i][2], other);
    }
}

static void shorten_salu(const struct isa_target *target, struct isa_inst *inst)
{
    isa_code other = inst->uses[inst->uses[0] == ISA_LITERAL];
    if (isa_row(inst->op)->format == FORMAT_SOPC)
        shorten_compare(target, inst);
    else if (inst->op == S_MOV_B32 && fits_signed(inst->literal))
        use_immediate(target, inst, S_MOVK_I32, ISA_NONE);
    else if (inst->op == S_ADD_I32 && fits_signed(inst->literal) && other == inst->defs[0])
        use_immediate(target, inst, S_ADDK_I32, other);
    else if (inst->op == S_MUL_I32 && fits_signed(inst->literal) && other == inst->defs[0])
        use_immediate(target, inst, S_MULK_I32, other);
}

/* Vector ALU. */

static void swap_sources(struct isa_inst *inst)
{
    SWAP(inst->uses[0], inst->uses[1]);
    uint8_t halves = inst->mods.op_sel;
    inst->mods.op_sel = (uint8_t)((halves & ~3) | (halves >> 1 & 1) | (halves << 1 & 2));
}

static bool has_long_modifiers(const struct isa_modifiers *mods)
{
    return mods->neg | mods->abs | mods->clamp | mods->omod;
}

/* Takes the candidate if it is legal, and leaves the same bits of the destination alone. */
static bool try_form(const struct isa_target *target, struct isa_inst *inst,
                     struct isa_inst candidate)
{
    candidate.encoding = ENCODING_E32;
    if (!isa_supports(target, candidate.op) || isa_check_operands(target, &candidate) ||
        isa_kept_bits(target, candidate.op, ENCODING_E32, &candidate.mods) !=
            isa_kept_bits(target, inst->op, inst->encoding, &inst->mods))
        return false;
    *inst = candidate;
    return true;
}

struct multiply_add_forms {
    uint16_t accumulating, literal_addend, literal_factor;
};

static void shorten_multiply_add(const struct isa_target *target, struct isa_inst *inst,
                                 struct multiply_add_forms forms)
{
    struct isa_inst candidate = *inst;
    if (!isa_is_vgpr(candidate.uses[1]))
        swap_sources(&candidate);

    if (inst->uses[2] == inst->defs[0]) {
        candidate.op = forms.accumulating;
        if (try_form(target, inst, candidate))
            return;
    }
    if (inst->uses[2] == ISA_LITERAL) {
        candidate.op = forms.literal_addend;
        try_form(target, inst, candidate);
    } else if (inst->uses[0] == ISA_LITERAL || inst->uses[1] == ISA_LITERAL) {
        if (candidate.uses[1] != ISA_LITERAL)
            swap_sources(&candidate);
        candidate.op = forms.literal_factor;
        try_form(target, inst, candidate);
    }
}

static bool is_16_bit(const struct isa_operand *operand)
{
    return operand->flags & OPERAND_HALF ||
           (operand->type >= TYPE_B16 && operand->type <= TYPE_BF16);
}

/* An op that has both a long and a short form. */
static void shorten_plain(const struct isa_target *target, struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    const struct isa_shape *shape = isa_shape(inst->op);
    for (unsigned i = 0; i < shape->def_count; i++) {
        if (shape->defs[i].type == TYPE_MASK && inst->defs[i] != ISA_VCC && inst->defs[i])
            return;
    }
    if (shape->uses[2].type == TYPE_MASK && inst->uses[2] != ISA_VCC)
        return;
    if (row->format != FORMAT_VOP1 && !isa_is_vgpr(inst->uses[1])) {
        if (!row->swapped || !isa_is_vgpr(inst->uses[0]) ||
            !isa_has_encoding(target, row->swapped, ENCODING_E32))
            return;
        swap_sources(inst);
        inst->op = row->swapped;
    }
    if (!isa_has_encoding(target, inst->op, ENCODING_E32))
        return;
    if (inst->mods.op_sel || inst->mods.bound_ctrl || inst->mods.fetch_inactive ||
        is_16_bit(&shape->defs[0]) || is_16_bit(&shape->uses[0]))
        try_form(target, inst, *inst);
    else
        inst->encoding = ENCODING_E32;
}

/* A short form reads a constant's halves in another way than a packed one. */
static bool has_plain_vgpr_halves(const struct isa_inst *inst)
{
    return !inst->mods.op_sel && !inst->mods.op_sel_hi_flip && isa_is_vgpr(inst->uses[0]) &&
           isa_is_vgpr(inst->uses[1]);
}

/* An accumulating form has one half for both the addend and the result. */
static bool adds_into_own_half(const struct isa_inst *inst)
{
    enum { OP_SEL_ADDEND = 4 };
    return !(inst->mods.op_sel & OP_SEL_ADDEND) == !(inst->mods.op_sel & OP_SEL_DESTINATION);
}

static void shorten_valu(const struct isa_target *target, struct isa_inst *inst)
{
    typedef struct multiply_add_forms forms;
    switch (inst->op) {
    case V_FMA_F32:
        shorten_multiply_add(target, inst, (forms){V_FMAC_F32, V_FMAAK_F32, V_FMAMK_F32});
        break;
    case V_FMA_F16:
        if (adds_into_own_half(inst))
            shorten_multiply_add(target, inst, (forms){V_FMAC_F16, V_FMAAK_F16, V_FMAMK_F16});
        break;
    case V_FMA_F64:
        shorten_multiply_add(target, inst, (forms){.accumulating = V_FMAC_F64});
        break;
    case V_DOT2_F32_F16:
        if (isa_has(target, FEATURE_VOPD) && has_plain_vgpr_halves(inst))
            shorten_multiply_add(target, inst, (forms){.accumulating = V_DOT2ACC_F32_F16});
        break;
    case V_MAD_F32:
        shorten_multiply_add(target, inst, (forms){V_MAC_F32, V_MADAK_F32, V_MADMK_F32});
        break;
    case V_MAD_LEGACY_F16:
        shorten_multiply_add(target, inst, (forms){V_MAC_F16, V_MADAK_F16, V_MADMK_F16});
        break;
    default:
        if (isa_row(inst->op)->format <= FORMAT_VOPC)
            shorten_plain(target, inst);
    }
}

void finish_shorten(const struct isa_target *target, struct isa_inst *inst)
{
    if (isa_is(inst->op, IS_VALU)) {
        if (inst->encoding == ENCODING_E64 && !has_long_modifiers(&inst->mods))
            shorten_valu(target, inst);
    } else if (inst->op == S_WAITCNT) { /* an intrinsic's operand may have stray bits */
        inst->mods.imm =
            isa_pack_waitcnt(target, isa_unpack_waitcnt(target, (uint16_t)inst->mods.imm));
    } else if (isa_is(inst->op, IS_SALU) &&
               (inst->uses[0] == ISA_LITERAL || inst->uses[1] == ISA_LITERAL)) {
        shorten_salu(target, inst);
    }
}
