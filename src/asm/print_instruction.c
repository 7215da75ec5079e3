/* An instruction as text that LLVM assembles to the same bytes. */
#include "asm/instruction.h"
#include "asm/syntax.h"

struct printer {
    struct buffer *out;
    const struct isa_target *target;
    const struct isa_inst *inst;
    const struct isa_opcode *opcode;
    struct str symbol;
};

static void put_hex(struct buffer *out, uint32_t value)
{
    unsigned digits = (bit_length(value | 1) + 3) / 4;
    char *text = buffer_extend(out, 2 + digits);
    text[0] = '0';
    text[1] = 'x';
    for (; digits; value >>= 4)
        text[1 + digits--] = "0123456789abcdef"[value & 15];
}

static void put_signed_hex(struct buffer *out, int32_t value)
{
    if (value < 0)
        buffer_put_char(out, '-');
    put_hex(out, value < 0 ? -(uint32_t)value : (uint32_t)value);
}

static void put_number_after(struct buffer *out, const char *text, int64_t value)
{
    buffer_put_text(out, text);
    buffer_put_decimal(out, value);
}

static void put_unless_zero(struct buffer *out, const char *text, int64_t value)
{
    if (value)
        put_number_after(out, text, value);
}

/* The number itself if it has no name. */
static void put_word(const struct printer *printer, const char *before,
                     enum asm_vocabulary vocabulary, unsigned number)
{
    const char *word = asm_word(printer->target, vocabulary, number);
    buffer_put_text(printer->out, before);
    if (word)
        buffer_put_text(printer->out, word);
    else
        buffer_put_decimal(printer->out, number);
}

static void put_list(struct buffer *out, const char *name, unsigned packed, unsigned count,
                     unsigned width)
{
    buffer_put_text(out, name);
    for (unsigned i = 0; i < count; i++) {
        buffer_put_char(out, i ? ',' : '[');
        buffer_put_char(out, (char)('0' + (packed >> i * width & low_mask(width))));
    }
    buffer_put_char(out, ']');
}

static void put_family(struct buffer *out, const struct asm_family *family, const char *separator,
                       unsigned value)
{
    while (family->name[0] && value - family->first > (unsigned)(family->most - family->least))
        family++;
    buffer_put_text(out, family->name);
    if (!family->is_bare)
        put_number_after(out, separator, value - family->first + family->least);
}

/* Registers are most of the text, so their numbers go straight into the buffer. */
static char *write_small_number(char *text, unsigned number)
{
    if (number >= 100)
        *text++ = (char)('0' + number / 100);
    if (number >= 10)
        *text++ = (char)('0' + number / 10 % 10);
    *text++ = (char)('0' + number % 10);
    return text;
}

static void put_numbered_register(struct buffer *out, char bank, unsigned number, unsigned dwords)
{
    char *text = buffer_extend(out, sizeof "v[255:255]");
    *text++ = bank;
    if (dwords > 1)
        *text++ = '[';
    text = write_small_number(text, number);
    if (dwords > 1) {
        *text++ = ':';
        text = write_small_number(text, number + dwords - 1);
        *text++ = ']';
    }
    out->size = (size_t)(text - out->data);
}

void asm_print_register(struct buffer *out, isa_code first, unsigned dwords)
{
    if (isa_is_vector(first)) {
        put_numbered_register(out, isa_is_vgpr(first) ? 'v' : 'a', (first - ISA_VGPR0) & 255,
                              dwords);
    } else if (isa_is_sgpr(first)) {
        put_numbered_register(out, 's', first - ISA_SGPR0, dwords);
    } else if (first >= ISA_TTMP0 && first < ISA_M0) {
        buffer_put_text(out, "ttm");
        put_numbered_register(out, 'p', first - ISA_TTMP0, dwords);
    } else {
        const char *name =
            dwords > 1 ? asm_word(NULL, WORDS_REGISTER, first + REGISTER_PAIR) : NULL;
        name = name ? name : asm_word(NULL, WORDS_REGISTER, first);
        buffer_put_text(out, name ? name : "mode");
    }
}

/* A plain number would be read as an inline constant if one has the same bits. */
static void put_literal(const struct printer *printer, const struct isa_operand *operand)
{
    uint32_t literal = printer->inst->literal;
    uint64_t bits = isa_constant_bits(printer->target, operand->type, ISA_LITERAL, literal);
    bool needs_mark = operand->classes & ALLOW_INLINE &&
                      (isa_inline_constant(printer->target, operand->type, bits) ||
                       (operand->type == TYPE_F64 && literal <= 64));
    if (printer->symbol.size) {
        buffer_put_str(printer->out, printer->symbol);
        return;
    }
    if (needs_mark)
        buffer_put_text(printer->out, "lit(");
    put_hex(printer->out, operand->type <= TYPE_BF16 ? (uint32_t)bits : literal);
    if (needs_mark)
        buffer_put_char(printer->out, ')');
}

static void put_constant(const struct printer *printer, const struct isa_operand *operand,
                         isa_code code)
{
    bool is_wide = operand->type == TYPE_B64 || operand->type == TYPE_F64 ||
                   (operand->type == TYPE_MASK && printer->target->wave_size == 64);
    if (code == ISA_LITERAL)
        put_literal(printer, operand);
    else if (code < ISA_FLOAT0)
        buffer_put_decimal(printer->out,
                           (int32_t)isa_constant_bits(printer->target, TYPE_B32, code, 0));
    else /* 1/(2 pi) has a longer spelling for 64 bits. */
        put_word(printer, "", WORDS_FLOAT,
                 code - ISA_FLOAT0 + (code == ISA_INVERSE_TWO_PI && is_wide));
}

static void put_operand(const struct printer *printer, const struct isa_operand *operand,
                        isa_code code, unsigned dwords, bool high)
{
    if (code == ISA_LITERAL || isa_is_inline(code))
        put_constant(printer, operand, code);
    else
        asm_print_register(printer->out, code, dwords);
    if (operand->flags & OPERAND_HALF && isa_is_vgpr(code) &&
        isa_has(printer->target, FEATURE_TRUE16))
        buffer_put(printer->out, high ? ".h" : ".l", 2);
}

static void put_use(const struct printer *printer, unsigned index)
{
    const struct isa_inst *inst = printer->inst;
    const struct isa_modifiers *mods = &inst->mods;
    isa_code code = inst->uses[index];
    bool modified = isa_is(inst->op, IS_VALU) && asm_has_operand_modifiers(inst->op);
    bool neg = modified && mods->neg >> index & 1, abs = modified && mods->abs >> index & 1;
    bool sext = inst->encoding == ENCODING_SDWA && mods->sext >> index & 1;
    bool neg_call = neg && !abs && code >= ISA_REGISTER_COUNT; /* -1 is not the same as neg(1) */
    if (sext)
        buffer_put_text(printer->out, "sext(");
    if (neg)
        buffer_put_text(printer->out, neg_call ? "neg(" : "-");
    if (abs)
        buffer_put_char(printer->out, '|');
    put_operand(printer, &isa_shape(inst->op)->uses[index],
                code || !isa_is(inst->op, IS_SMEM) ? code : ISA_NULL,
                isa_use_dwords(printer->target, inst, index), mods->op_sel >> index & 1);
    if (abs)
        buffer_put_char(printer->out, '|');
    for (unsigned i = 0; i < (unsigned)neg_call + sext; i++)
        buffer_put_char(printer->out, ')');
}

static void put_waitcnt(const struct printer *printer, uint16_t imm)
{
    static const uint8_t order[] = {COUNTER_LOAD, COUNTER_EXPORT, COUNTER_DS};
    struct isa_wait wait = isa_unpack_waitcnt(printer->target, imm);
    if (isa_pack_waitcnt(printer->target, wait) != imm) {
        put_hex(printer->out, imm);
        return;
    }
    bool show_all = imm == isa_pack_waitcnt(printer->target, ISA_WAIT_NOTHING);
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (wait.count[order[i]] == ISA_NO_WAIT && !show_all)
            continue;
        put_word(printer, separator, WORDS_WAITCNT, order[i]);
        put_number_after(printer->out, "(",
                         show_all ? isa_counter_limit(printer->target, order[i])
                                  : wait.count[order[i]]);
        buffer_put_char(printer->out, ')');
        separator = " ";
    }
}

static void put_depctr(const struct printer *printer, unsigned imm)
{
    unsigned known = 0;
    for (unsigned i = asm_first_depctr_field(printer->target); i < DEPCTR_FIELDS; i++)
        known |= (unsigned)low_mask(asm_depctr_fields[i].width) << asm_depctr_fields[i].shift;
    if (imm & ~known || imm == known) {
        put_hex(printer->out, imm);
        return;
    }
    const char *separator = "";
    for (unsigned i = asm_first_depctr_field(printer->target); i < DEPCTR_FIELDS; i++) {
        const struct asm_bit_field *field = &asm_depctr_fields[i];
        unsigned value = imm >> field->shift & (unsigned)low_mask(field->width);
        if (value == low_mask(field->width))
            continue;
        buffer_put_text(printer->out, separator);
        buffer_put_text(printer->out, field->name);
        put_number_after(printer->out, "(", value);
        buffer_put_char(printer->out, ')');
        separator = " ";
    }
}

static void put_delay(const struct printer *printer, unsigned imm)
{
    static const char names[][10] = {"instid0(", "instskip(", "instid1("};
    const unsigned parts[] = {imm & 15, imm >> 4 & 7, imm >> 7};
    if (!imm || !asm_word(NULL, WORDS_DELAY_ID, parts[0]) ||
        !asm_word(NULL, WORDS_DELAY_SKIP, parts[1]) || !asm_word(NULL, WORDS_DELAY_ID, parts[2])) {
        buffer_put_decimal(printer->out, imm);
        return;
    }
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i])
            continue;
        buffer_put_text(printer->out, separator);
        put_word(printer, names[i], i == 1 ? WORDS_DELAY_SKIP : WORDS_DELAY_ID, parts[i]);
        buffer_put_char(printer->out, ')');
        separator = " | ";
    }
}

static void put_hwreg(const struct printer *printer, unsigned imm)
{
    unsigned first_bit = imm >> 6 & 31, bits = (imm >> 11) + 1;
    put_word(printer, "hwreg(", WORDS_HWREG, imm & 63);
    if (first_bit || bits != 32) {
        put_number_after(printer->out, ", ", first_bit);
        put_number_after(printer->out, ", ", bits);
    }
    buffer_put_char(printer->out, ')');
}

/* A message that takes an operation is left as a number. */
static void put_message(const struct printer *printer, unsigned imm)
{
    bool takes_operation =
        printer->target->generation < GFX11 && (imm == 2 || imm == 3 || imm == 15);
    if (takes_operation || !asm_word(printer->target, WORDS_MESSAGE, imm)) {
        buffer_put_decimal(printer->out, imm);
        return;
    }
    put_word(printer, "sendmsg(", WORDS_MESSAGE, imm);
    buffer_put_char(printer->out, ')');
}

static void put_index_mode(const struct printer *printer, unsigned imm)
{
    buffer_put_text(printer->out, "gpr_idx(");
    for (unsigned bit = 0; bit < 4; bit++)
        if (imm >> bit & 1)
            put_word(printer, imm & low_mask(bit) ? "," : "", WORDS_INDEX_MODE, bit);
    buffer_put_char(printer->out, ')');
}

static void put_immediate(const struct printer *printer)
{
    uint16_t imm = (uint16_t)printer->inst->mods.imm;
    switch (isa_row(printer->inst->op)->kind) {
    case KIND_TARGET:
        if (printer->symbol.size)
            buffer_put_str(printer->out, printer->symbol);
        else
            buffer_put_decimal(printer->out, (int16_t)imm);
        break;
    case KIND_DECIMAL:
    case KIND_OPTIONAL:
        buffer_put_decimal(printer->out, imm);
        break;
    case KIND_WAITCNT:
        put_waitcnt(printer, imm);
        break;
    case KIND_DEPCTR:
        put_depctr(printer, imm);
        break;
    case KIND_DELAY:
        put_delay(printer, imm);
        break;
    case KIND_HWREG:
        put_hwreg(printer, imm);
        break;
    case KIND_MESSAGE:
        put_message(printer, imm);
        break;
    case KIND_INDEX_MODE:
        put_index_mode(printer, imm);
        break;
    default:
        put_hex(printer->out, imm);
    }
}

static void put_smem_offset(const struct printer *printer)
{
    const struct isa_inst *inst = printer->inst;
    if (inst->uses[SLOT_SMEM_OFFSET]) {
        put_use(printer, SLOT_SMEM_OFFSET);
        if (!inst->mods.offset && !inst->mods.offen && printer->target->generation < GFX12)
            return;
        buffer_put_text(printer->out, " offset:");
    }
    put_signed_hex(printer->out, inst->mods.offset);
}

static void put_image_address(const struct printer *printer)
{
    const isa_code *uses = printer->inst->uses;
    bool is_list = uses[SLOT_IMAGE_ADDRESS + 1];
    for (unsigned slot = SLOT_IMAGE_ADDRESS; slot < ISA_MAX_USES && uses[slot]; slot++) {
        if (is_list)
            buffer_put_text(printer->out, slot == SLOT_IMAGE_ADDRESS ? "[" : ", ");
        put_use(printer, slot);
    }
    if (is_list)
        buffer_put_char(printer->out, ']');
}

static void put_place(const struct printer *printer, struct asm_place place)
{
    const struct isa_inst *inst = printer->inst;
    const struct isa_modifiers *mods = &inst->mods;
    switch (place.role) {
    case ROLE_DEF: /* The second of v_swap's lies in the field of the first source. */
        put_operand(printer, &isa_shape(inst->op)->defs[place.index], inst->defs[place.index],
                    isa_def_dwords(printer->target, inst, place.index),
                    mods->op_sel & (place.index ? 1 : OP_SEL_DESTINATION));
        break;
    case ROLE_USE:
        put_use(printer, place.index);
        break;
    case ROLE_IMMEDIATE:
        put_immediate(printer);
        break;
    case ROLE_SMEM_OFFSET:
        put_smem_offset(printer);
        break;
    case ROLE_OFFSET:
        put_signed_hex(printer->out, mods->offset);
        break;
    case ROLE_SMALL_NUMBER:
        buffer_put_decimal(printer->out, mods->format);
        break;
    case ROLE_IMAGE_ADDRESS:
        put_image_address(printer);
        break;
    case ROLE_ATTRIBUTE:
        put_number_after(printer->out, "attr", mods->attribute);
        buffer_put_char(printer->out, '.');
        buffer_put_char(printer->out, "xyzw"[mods->channel & 3]);
        break;
    case ROLE_PARAMETER:
        put_word(printer, "", WORDS_PARAMETER, mods->parameter);
        break;
    default:
        put_family(printer->out, asm_export_targets, "", mods->export_target);
    }
}

static void put_operands(const struct printer *printer)
{
    const struct isa_inst *inst = printer->inst;
    if (isa_row(inst->op)->kind == KIND_OPTIONAL && !inst->mods.imm)
        return;
    struct asm_operand_list list =
        asm_list_operands(printer->target, inst->op, inst->defs[0] != ISA_NONE);
    bool is_dual = inst->encoding >= ENCODING_VOPD_X;
    for (unsigned i = 0; i < list.count - (unsigned)(is_dual && inst->op == V_CNDMASK_B32); i++) {
        if (i && list.places[i - 1].role != ROLE_EXPORT_TARGET)
            buffer_put_char(printer->out, ',');
        buffer_put_char(printer->out, ' ');
        put_place(printer, list.places[i]);
    }
}

static void put_dpp(const struct printer *printer)
{
    const struct isa_modifiers *mods = &printer->inst->mods;
    struct buffer *out = printer->out;
    if (isa_is_dpp8(printer->inst->encoding)) {
        put_list(out, " dpp8:", mods->dpp8, 8, 3);
    } else {
        buffer_put_char(out, ' ');
        if (mods->dpp_control < DPP_ROW_SHL)
            put_list(out, "quad_perm:", mods->dpp_control, 4, 2);
        else if ((mods->dpp_control & ~15) == DPP_ROW_SHARE &&
                 isa_has(printer->target, FEATURE_DPP_64BIT))
            put_number_after(out, "row_newbcast:", mods->dpp_control & 15);
        else
            put_family(out, asm_dpp_controls, ":", mods->dpp_control);
        buffer_put_text(out, " row_mask:");
        put_hex(out, ~mods->rows_off & 15U);
        buffer_put_text(out, " bank_mask:");
        put_hex(out, ~mods->banks_off & 15U);
        put_unless_zero(out, " bound_ctrl:", mods->bound_ctrl);
    }
    put_unless_zero(out, " fi:", mods->fetch_inactive);
}

static void put_sdwa(const struct printer *printer)
{
    const struct isa_inst *inst = printer->inst;
    if (!isa_is(inst->op, IS_COMPARE) && !(printer->opcode->forms & FORM_NO_DST_SEL)) {
        put_word(printer, " dst_sel:", WORDS_SDWA_SELECT, inst->mods.dst_sel);
        put_word(printer, " dst_unused:", WORDS_SDWA_UNUSED, inst->mods.dst_unused);
    }
    put_word(printer, " src0_sel:", WORDS_SDWA_SELECT, inst->mods.src_sel[0]);
    if (isa_shape(inst->op)->source_count > 1)
        put_word(printer, " src1_sel:", WORDS_SDWA_SELECT, inst->mods.src_sel[1]);
}

static void put_op_sel(const struct printer *printer)
{
    const struct isa_opcode *opcode = printer->opcode;
    unsigned op_sel = printer->inst->mods.op_sel, listed = 0;
    if (!op_sel)
        return;
    if (opcode->forms & FORM_BYTE_SEL) {
        for (unsigned byte = 1; byte < 4; byte++)
            if (asm_byte_sel_bits(opcode, byte) == op_sel)
                put_number_after(printer->out, " byte_sel:", byte);
    } else if (opcode->op_sel_printed) {
        for (unsigned entry = 0; entry < opcode->op_sel_printed; entry++)
            listed |= (op_sel >> asm_op_sel_bit(opcode, entry) & 1) << entry;
        put_list(printer->out, " op_sel:", listed, opcode->op_sel_printed, 1);
    } else if (isa_is(opcode->op, IS_WMMA)) {
        put_number_after(printer->out, " index_key:", op_sel);
    }
}

static void put_packed_modifiers(const struct printer *printer)
{
    const struct isa_inst *inst = printer->inst;
    const struct isa_modifiers *mods = &inst->mods;
    unsigned count = MIN(isa_shape(inst->op)->source_count, 3U);
    if (mods->op_sel_hi_flip & low_mask(count) || isa_row(inst->op)->kind == KIND_SCALED_MFMA ||
        isa_row(inst->op)->kind == KIND_SCALE_LOAD)
        put_list(printer->out, " op_sel_hi:", isa_op_sel_hi(inst->op, mods), count, 1);
    if (mods->neg && !asm_has_operand_modifiers(inst->op))
        put_list(printer->out, " neg_lo:", mods->neg, count, 1);
    if (mods->neg_hi && !asm_has_operand_modifiers(inst->op))
        put_list(printer->out, " neg_hi:", mods->neg_hi, count, 1);
    if (!isa_is(inst->op, IS_MFMA))
        return;
    put_unless_zero(printer->out, " cbsz:", mods->cbsz);
    put_unless_zero(printer->out, " abid:", mods->abid);
    if (mods->blgp && isa_is(inst->op, IS_DGEMM) && isa_has(printer->target, FEATURE_CDNA3))
        put_list(printer->out, " neg:", mods->blgp, 3, 1);
    else
        put_unless_zero(printer->out, " blgp:", mods->blgp);
}

static void put_valu_modifiers(const struct printer *printer, enum isa_encoding encoding)
{
    static const char omods[][8] = {"", " mul:2", " mul:4", " div:2"};
    const struct isa_row *row = isa_row(printer->inst->op);
    const struct isa_modifiers *mods = &printer->inst->mods;
    struct buffer *out = printer->out;
    if (mods->attribute_high)
        buffer_put_text(out, " high");
    if (row->kind == KIND_BITOP3 && mods->bitop3) {
        buffer_put_text(out, " bitop3:");
        put_hex(out, mods->bitop3);
    }
    if (row->kind == KIND_LANE_SWAP) {
        put_unless_zero(out, " bound_ctrl:", mods->bound_ctrl);
        put_unless_zero(out, " fi:", mods->fetch_inactive);
    }
    bool clamp_first = row->format == FORMAT_VINTERP || row->kind == KIND_ATTRIBUTE;
    if (mods->clamp && clamp_first)
        buffer_put_text(out, " clamp");
    if (isa_is_long(encoding))
        put_op_sel(printer);
    if (row->format == FORMAT_VOP3P)
        put_packed_modifiers(printer);
    if (mods->clamp && !clamp_first)
        buffer_put_text(out, " clamp");
    if (mods->omod)
        buffer_put_text(out, omods[mods->omod & 3]);
    if (row->format == FORMAT_VINTERP)
        put_number_after(out, " wait_exp:", mods->wait_count);
    if (encoding == ENCODING_SDWA)
        put_sdwa(printer);
    if (isa_is_dpp(encoding))
        put_dpp(printer);
}

static void put_cache_policy(const struct printer *printer)
{
    enum { HINT_BYPASS = 3 }; /* with system scope */
    const struct isa_inst *inst = printer->inst;
    bool returns = isa_is(inst->op, IS_ATOMIC) && !isa_is(inst->op, IS_DS) && inst->defs[0];
    unsigned cache = inst->mods.cache | returns, hint = cache & CACHE_TH_MASK,
             scope = cache & CACHE_SCOPE_MASK;
    if (!isa_has(printer->target, FEATURE_TEMPORAL_HINTS)) {
        for (; cache; cache &= cache - 1)
            put_word(printer, " ", asm_cache_words(inst->op), cache & -cache);
        return;
    }
    if (hint == HINT_BYPASS && scope == CACHE_SCOPE_SYS && !isa_is(inst->op, IS_ATOMIC))
        buffer_put_text(printer->out,
                        isa_is(inst->op, IS_STORE) ? " th:TH_STORE_BYPASS" : " th:TH_LOAD_BYPASS");
    else if (hint)
        put_word(printer, " th:", asm_hint_words(inst->op), hint);
    if (scope)
        put_word(printer, " scope:", WORDS_SCOPE, scope >> 3);
}

static void put_memory_modifiers(const struct printer *printer)
{
    const struct isa_row *row = isa_row(printer->inst->op);
    const struct isa_modifiers *mods = &printer->inst->mods;
    struct buffer *out = printer->out;
    bool is_plain_image = row->format == FORMAT_IMAGE && row->kind != KIND_RAY;
#define PUT_FLAG(member, word, formats)                                                            \
    if (mods->member)                                                                              \
        buffer_put_text(out, " " word);
    if (row->format == FORMAT_MTBUF && mods->format != 1)
        put_number_after(out, " format:", mods->format);
    if (is_plain_image && mods->dmask) {
        buffer_put_text(out, " dmask:");
        put_hex(out, mods->dmask);
    }
    if (is_plain_image && printer->target->generation >= GFX10)
        put_word(printer, " dim:SQ_RSRC_IMG_", WORDS_DIMENSION, mods->dimension);
    if (row->format != FORMAT_SMEM) {
        ASM_EARLY_FLAGS(PUT_FLAG)
        put_unless_zero(out, row->flags & IS_TWO_OFFSETS ? " offset0:" : " offset:", mods->offset);
        put_unless_zero(out, " offset1:", mods->offset1);
    }
    put_cache_policy(printer);
    ASM_LATE_FLAGS(PUT_FLAG)
    if (is_plain_image && printer->target->generation == GFX9 && mods->dimension >= DIM_CUBE &&
        mods->dimension != DIM_2D_MSAA)
        buffer_put_text(out, " da");
    ASM_LAST_FLAGS(PUT_FLAG)
}

static void put_lds_direct_modifiers(const struct printer *printer)
{
    const struct isa_modifiers *mods = &printer->inst->mods;
    bool is_gfx12 = printer->target->generation >= GFX12;
    put_number_after(printer->out, is_gfx12 ? " wait_va_vdst:" : " wait_vdst:", mods->wait_count);
    if (is_gfx12)
        put_number_after(printer->out, " wait_vm_vsrc:", mods->wait_vm_vsrc);
}

void asm_print_instruction(struct buffer *out, const struct isa_target *target,
                           const struct isa_inst *inst, struct str symbol)
{
    static const char suffixes[][10] = {
        [ENCODING_E64] = "_e64",         [ENCODING_E32] = "_e32",  [ENCODING_SDWA] = "_sdwa",
        [ENCODING_DPP] = "_dpp",         [ENCODING_DPP8] = "_dpp", [ENCODING_E64_DPP] = "_e64_dpp",
        [ENCODING_E64_DPP8] = "_e64_dpp"};
    struct printer printer = {out, target, inst, isa_opcode(target, inst->op), symbol};
    if (inst->encoding >= ENCODING_VOPD_X) {
        for (unsigned half = 0; half < 2 && inst->encoding == ENCODING_VOPD_X; half++) {
            printer.inst = inst + half;
            buffer_put_text(out, half ? " :: " : "");
            buffer_put_text(out, isa_dual_mnemonic(target, isa_dual_number(inst[half].op)));
            put_operands(&printer);
        }
        return;
    }
    enum isa_encoding encoding = isa_true_encoding(printer.opcode, inst->encoding);
    buffer_put_str(out, isa_mnemonic(target, inst->op));
    if (encoding > ENCODING_E32 || printer.opcode->forms & FORM_SUFFIX)
        buffer_put_text(out, suffixes[encoding]);
    put_operands(&printer);
    if (isa_is(inst->op, IS_VALU))
        put_valu_modifiers(&printer, encoding);
    else if (printer.opcode->format == FORMAT_LDSDIR)
        put_lds_direct_modifiers(&printer);
    else if (!isa_is(inst->op, IS_SALU))
        put_memory_modifiers(&printer);
}
