/* From an ALU instruction's mnemonic and modifiers to the parts that alu.c runs. */
#include "sim/meanings.h"

static enum sim_type type_for(const struct sim_name *name, char letter)
{
    switch (letter) {
    case 'd':
        return name->types[0];
    case 's':
    case 'K':
        return sim_last_type(name);
    case 'b':
        return SIM_U8;
    case 'h':
        return SIM_U16;
    case 'w':
        return SIM_U64;
    case 'i':
        return name->types[0] == SIM_F16 ? SIM_I16 : SIM_I32;
    case 'f':
        return SIM_F32;
    default:
        return SIM_U32;
    }
}

static struct sim_operand constant_source(enum sim_type type, uint64_t value)
{
    return (struct sim_operand){ISA_LITERAL, type, .value = value};
}

/* RDNA3 and RDNA4 ISA manuals, Input Operands; for v_pk_fmac_f16, LLVM issue 94116. */
static bool repeats_inline_constant(const struct isa_target *target, unsigned op,
                                    enum isa_type type)
{
    return target->generation >= (op == V_DOT2_F32_F16 ? GFX12 : GFX11) &&
           (type == TYPE_V2F16 || type == TYPE_V2BF16) &&
           (op == V_PK_FMAC_F16 || isa_is(op, IS_DOT));
}

/* `half` picks the part of a packed instruction. */
static struct sim_operand plan_use(const struct isa_target *target, const struct isa_inst *inst,
                                   const struct sim_form *form, unsigned use, enum sim_type type,
                                   unsigned half)
{
    const struct isa_modifiers *mods = &inst->mods;
    struct isa_operand declared = isa_shape(inst->op)->uses[use];
    struct sim_operand source = {inst->uses[use], type, .is_mask = declared.type == TYPE_MASK};
    bool op_sel_hi = isa_op_sel_hi(inst->op, mods) >> use & 1 || inst->op == V_PK_FMAC_F16;
    bool is_high = half ? op_sel_hi : mods->op_sel >> use & 1;
    if (declared.tied)
        is_high = form->is_packed ? half : mods->op_sel & OP_SEL_DESTINATION;
    if (form->is_mix) {
        source.type = op_sel_hi ? SIM_F16 : SIM_F32;
        declared.type = op_sel_hi ? TYPE_F16 : TYPE_F32;
    }
    if (!source.is_mask && (declared.flags & OPERAND_NEG_ABS || sim_is_float(type))) {
        source.neg = (half ? mods->neg_hi : mods->neg) >> use & 1;
        source.abs = !form->is_packed && mods->abs >> use & 1;
    }
    if (source.code == ISA_LITERAL || isa_is_inline(source.code)) {
        source.value = isa_constant_bits(target, declared.type, source.code, inst->literal);
        if (source.code == ISA_LITERAL && type == SIM_I64)
            source.value = (uint64_t)sign_extend(source.value, 32);
        if (source.code != ISA_LITERAL && repeats_inline_constant(target, inst->op, declared.type))
            source.value = (source.value & 0xffff) * 0x10001;
        source.code = ISA_LITERAL;
    }
    if (form->is_packed && sim_formats[type].bits == 32) {
        source.value >>= is_high ? 32 : 0;
        source.code += is_high && isa_is_register(source.code) && source.code != ISA_NULL;
    } else if (is_high && (sim_formats[source.type].bits == 16 || declared.type == TYPE_B16 ||
                           declared.flags & OPERAND_HALF)) {
        source.shift = 16;
    }
    if (use < 2)
        source.shift += form->source_shifts[use];
    if (inst->encoding == ENCODING_SDWA && use < 2) {
        source.select = mods->src_sel[use];
        source.sext = mods->sext >> use & 1;
    }
    source.takes_dpp = use == 0 && isa_has_dpp(inst);
    return source;
}

static void plan_sources(const struct isa_target *target, const struct isa_inst *inst,
                         const struct sim_form *form, unsigned half, struct sim_part *part)
{
    unsigned use = 0;
    for (const char *letter = form->meaning->signature + 1; *letter; letter++) {
        enum sim_type type = type_for(form->name, *letter);
        struct sim_operand *source = &part->sources[part->source_count++];
        if (*letter == 'C')
            *source = (struct sim_operand){.code = ISA_SCC, type};
        else if (*letter == 'K' || *letter == 'Z')
            *source = constant_source(type, *letter == 'K' ? (uint32_t)inst->mods.imm : 0);
        else if (use == 1 && (form->saves_exec || form->copies_exec))
            *source = (struct sim_operand){.code = ISA_EXEC, type};
        else
            *source = plan_use(target, inst, form, use++, type, half);
    }
    if (part->traits & SIM_REVERSED)
        SWAP(part->sources[0], part->sources[1]);
}

static void plan_result(const struct isa_target *target, const struct isa_inst *inst,
                        const struct sim_form *form, struct sim_part *part)
{
    const struct isa_modifiers *mods = &inst->mods;
    struct sim_operand *result = &part->result;
    bool is_compare = form->meaning->signature[0] == '-';
    *result = (struct sim_operand){.code = is_compare || inst->defs[0] == ISA_NULL ? ISA_NONE
                                                                                   : inst->defs[0],
                                   type_for(form->name, form->meaning->signature[0])};
    part->written_bits = UINT32_MAX;
    if (isa_is(inst->op, IS_SALU)) {
        part->flag = isa_row(inst->op)->writes & IMPLICIT_SCC ? ISA_SCC : ISA_NONE;
        return;
    }
    part->flag = inst->defs[!is_compare];
    part->clamp = mods->clamp && !is_compare;
    part->omod = mods->omod;
    if (!isa_is_vector(result->code))
        return;
    part->written_bits = ~isa_kept_bits(target, inst->op, inst->encoding, mods);
    if (inst->encoding == ENCODING_SDWA) {
        result->select = mods->dst_sel;
        result->sext = mods->dst_unused == SDWA_UNUSED_SEXT && mods->dst_sel;
    } else if (sim_formats[result->type].bits <= 16 && !form->is_packed) {
        result->shift = form->is_mix                        ? form->result_shift
                        : mods->op_sel & OP_SEL_DESTINATION ? 16
                                                            : 0;
    }
}

/* The sources hold several elements each. neg and neg_hi negate floats, or make integers signed. */
static void plan_dot(const struct isa_target *target, const struct isa_inst *inst,
                     const struct sim_name *name, struct sim_part *part)
{
    for (unsigned i = 0; i < 2; i++) {
        enum sim_type type =
            sim_target_type(target, name->types[MIN(i + 1, name->type_count - 1U)]);
        struct sim_operand *source = &part->sources[i];
        bool low = inst->mods.neg >> i & 1, high = inst->mods.neg_hi >> i & 1;
        part->elements[i] = sim_name_has(name, "_iu") && low ? type + (SIM_I4 - SIM_U4) : type;
        source->neg = source->abs = false;
        if (isa_is(inst->op, IS_PACKED) && sim_formats[type].bits == 16)
            source->crossed_halves =
                (inst->mods.op_sel >> i & 1) | (inst->mods.op_sel_hi_flip >> i & 1) << 1;
        if (sim_is_float(type) && isa_row(inst->op)->format == FORMAT_VOP3P)
            source->flipped_bits = (uint32_t)low << 15 | (uint32_t)high << 31;
        else if (sim_is_float(type))
            source->flipped_bits = low ? 0x80008000 : 0;
    }
    if (isa_row(inst->op)->format == FORMAT_VOP3P && sim_formats[part->elements[0]].bits == 16)
        part->sources[2].abs = false;
}

/* Where a row's operation is right for most types but not for these. */
static void refine_operation(const struct isa_target *target, const struct isa_inst *inst,
                             const struct sim_form *form, struct sim_part *part)
{
    struct sim_operand *first = &part->sources[0];
    bool is_to_float = sim_is_float(part->result.type);
    switch (part->operation) {
    case SIM_OP_TO_FLOAT:
        part->operation = is_to_float ? SIM_OP_TO_FLOAT : SIM_OP_MOVE;
        break;
    case SIM_OP_TO_INTEGER:
        part->operation = is_to_float ? SIM_OP_MOVE : SIM_OP_TO_INTEGER;
        break;
    case SIM_OP_COMPARE:
        part->operation = first->type == SIM_U64 ? SIM_OP_COMPARE_UNSIGNED : SIM_OP_COMPARE;
        break;
    case SIM_OP_FMA:
        part->operation = first->type == SIM_F32 || form->is_mix ? SIM_OP_FMA_SINGLE : SIM_OP_FMA;
        break;
    case SIM_OP_FMAD:
        part->operation = first->type == SIM_F32 || form->is_mix ? SIM_OP_FMAD_SINGLE : SIM_OP_FMAD;
        break;
    case SIM_OP_LDEXP:
        part->operation = first->type == SIM_F64 ? SIM_OP_LDEXP : SIM_OP_LDEXP_NARROW;
        break;
    case SIM_OP_LOGIC:
        part->detail = part->detail ? part->detail : inst->mods.bitop3;
        break;
    case SIM_OP_FIELD_MASK:
        part->detail = sim_formats[part->result.type].bits - 1;
        break;
    case SIM_OP_SUM_DISTANCES:
        part->elements[0] = form->name->types[0];
        break;
    case SIM_OP_DOT:
    case SIM_OP_FDOT:
        plan_dot(target, inst, form->name, part);
        break;
    case SIM_OP_CLASSIFY:
        part->elements[0] = first->type;
        first->type = first->type == SIM_F16 ? SIM_U16 : first->type == SIM_F32 ? SIM_U32 : SIM_U64;
        break;
    default:
        break;
    }
}

static struct sim_part plan_part(const struct isa_target *target, const struct isa_inst *inst,
                                 const struct sim_form *form, unsigned half)
{
    const struct sim_meaning *meaning = form->meaning;
    struct sim_part part = {
        .operation =
            sim_is_float(sim_last_type(form->name)) ? meaning->on_floats : meaning->on_integers,
        .detail = meaning->detail | form->detail,
        .traits = meaning->traits,
    };
    plan_sources(target, inst, form, half, &part);
    plan_result(target, inst, form, &part);
    refine_operation(target, inst, form, &part);
    if (part.flag || part.traits & SIM_SETS_EXEC)
        part.flag_rule = meaning->flag_rule;
    return part;
}

/* The parts write the two halves of one result. The first also clears what neither keeps. */
static void split_result(struct sim_part parts[2])
{
    struct sim_operand *second = &parts[1].result;
    unsigned bits = sim_formats[second->type].bits;
    if (bits == 32) {
        second->code++;
        return;
    }
    second->shift += bits;
    parts[1].written_bits = (uint32_t)low_mask(bits) << second->shift;
}

/* The second source goes through the same conversion as the first. */
static void plan_packing(struct sim_part parts[2])
{
    parts[1] = parts[0];
    if (parts[0].source_count == 1) {
        parts[1].sources[0].shift = 16;
    } else {
        parts[1].sources[0] = parts[0].sources[1];
        parts[0].sources[1] = parts[1].sources[1] = parts[0].sources[2];
        parts[0].source_count = --parts[1].source_count;
    }
    if (sim_formats[parts[0].result.type].bits == 16)
        parts[0].result.shift = parts[1].result.shift = 0;
    split_result(parts);
}

/* Each half of v_swap_b16 has its own bit of op_sel. */
static void plan_swap(const struct isa_inst *inst, struct sim_part parts[2])
{
    enum sim_type type = parts[0].result.type;
    bool is_half = type == SIM_U16;
    struct sim_operand places[2] = {
        {inst->defs[0], type, .shift = is_half && inst->mods.op_sel & OP_SEL_DESTINATION ? 16 : 0},
        {inst->defs[1], type, .shift = is_half && inst->mods.op_sel & 3 ? 16 : 0},
    };
    for (unsigned i = 0; i < 2; i++)
        parts[i] = (struct sim_part){
            SIM_OP_MOVE, .source_count = 1, .result = places[i], .sources = {places[!i]},
            .written_bits = (uint32_t)low_mask(sim_formats[type].bits) << places[i].shift};
}

/* Gives the number of parts, or 0 if the table lacks the instruction. */
static uint8_t plan_parts(const struct isa_target *target, const struct isa_inst *inst,
                          const struct sim_name *name, struct sim_part parts[2])
{
    struct sim_form form = sim_parse_form(name);
    bool has_small_floats = name->types[0] >= SIM_FP8 || sim_last_type(name) >= SIM_FP8;
    if (!form.meaning || (has_small_floats && !isa_is(inst->op, IS_DOT)))
        return 0;
    parts[0] = plan_part(target, inst, &form, 0);
    if (form.is_packed) {
        parts[1] = plan_part(target, inst, &form, 1);
        if (inst->op == V_PK_MOV_B32)
            parts[1].sources[0] = plan_use(target, inst, &form, 1, SIM_U32, 0);
        split_result(parts);
    } else if (parts[0].traits & SIM_PACKS) {
        plan_packing(parts);
    } else if (str_is(name->stem, "swap")) {
        plan_swap(inst, parts);
    } else if (form.saves_exec || form.copies_exec) {
        parts[1] = parts[0];
        parts[1].result.code = ISA_EXEC;
        if (form.saves_exec) {
            parts[0].operation = SIM_OP_MOVE;
            parts[0].sources[0] = parts[0].sources[1];
        }
    } else {
        return 1;
    }
    return 2;
}

sim_action *sim_plan_alu(const struct isa_target *target, const struct sim_name *name,
                         struct sim_step *step)
{
    step->part_count = plan_parts(target, step->inst, name, step->parts);
    if (step->inst->encoding == ENCODING_VOPD_X) {
        struct sim_name second = sim_parse_name(isa_op_name(step->inst[1].op));
        struct sim_part parts[2];
        step->part_count += plan_parts(target, step->inst + 1, &second, parts);
        step->parts[1] = parts[0];
    }
    if (!step->part_count)
        return NULL;
    return isa_is(step->inst->op, IS_SALU) || str_starts_with(name->stem, "s_")
               ? sim_run_scalar
               : sim_plan_direct(step);
}
