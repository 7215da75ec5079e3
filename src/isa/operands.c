/* The sizes, classes and registers of an instruction's operands. */
#include "isa/opcode.h"

bool isa_has_encoding(const struct isa_target *target, unsigned op, enum isa_encoding encoding)
{
    if (encoding >= ENCODING_VOPD_X)
        return isa_has(target, FEATURE_VOPD) && target->wave_size == 32 &&
               isa_dual_number(op) < (encoding == ENCODING_VOPD_X ? DUAL_Y_ONLY : DUAL_COUNT);
    if (!isa_is(op, IS_VALU))
        return encoding == ENCODING_PLAIN && isa_supports(target, op);
    return isa_opcode(target, op)->forms >> encoding & 1;
}

bool isa_has_op_sel(const struct isa_target *target, unsigned op)
{
    return isa_opcode(target, op)->op_sel_mask;
}

static unsigned ray_dwords(unsigned op, bool a16)
{
    if (op == IMAGE_BVH_DUAL_INTERSECT_RAY || op == IMAGE_BVH8_INTERSECT_RAY)
        return op == IMAGE_BVH8_INTERSECT_RAY ? 11 : 12;
    return (a16 ? 8U : 11U) + (op == IMAGE_BVH64_INTERSECT_RAY);
}

unsigned isa_image_address_dwords(const struct isa_target *target, unsigned op,
                                  const struct isa_modifiers *mods)
{
    static const struct {
        uint8_t coordinates, slopes; /* the slopes are given twice: along x and along y */
    } dimensions[] = {
        [DIM_1D] = {1, 1},       [DIM_2D] = {2, 2},
        [DIM_3D] = {3, 3},       [DIM_CUBE] = {3, 2},
        [DIM_1D_ARRAY] = {2, 1}, [DIM_2D_ARRAY] = {3, 2},
        [DIM_2D_MSAA] = {3, 2},  [DIM_2D_MSAA_ARRAY] = {4, 2},
    };
    if (isa_row(op)->kind == KIND_RAY)
        return ray_dwords(op, mods->a16);
    unsigned parts = isa_row(op)->image_address, slopes = dimensions[mods->dimension & 7].slopes;
    unsigned dwords = count_ones(parts & (IMAGE_OFFSET | IMAGE_BIAS | IMAGE_COMPARE));
    if (parts & IMAGE_GRADIENTS) {
        bool packed = parts & IMAGE_G16 || (mods->a16 && target->generation == GFX9);
        dwords += 2 * (packed ? (slopes + 1) / 2 : slopes);
    }
    unsigned rest = (parts & IMAGE_COORDINATES ? dimensions[mods->dimension & 7].coordinates : 0U) +
                    !!(parts & IMAGE_LEVEL);
    return dwords + (mods->a16 ? (rest + 1) / 2 : rest);
}

unsigned isa_image_address_limit(const struct isa_target *target, unsigned op)
{
    if (target->generation <= GFX10)
        return isa_has(target, FEATURE_IMAGE_NSA) ? ISA_MAX_USES - SLOT_IMAGE_ADDRESS : 1;
    return target->generation >= GFX12 && (isa_is(op, IS_SAMPLE) || op == IMAGE_MSAA_LOAD) ? 4 : 5;
}

/* Of an address operand that is not the last. From gfx11 on, a ray's come in groups. */
static unsigned address_part_dwords(const struct isa_target *target, unsigned op, unsigned part)
{
    if (isa_row(op)->kind != KIND_RAY || target->generation < GFX11)
        return 1;
    if (part == 0)
        return op == IMAGE_BVH_INTERSECT_RAY ? 1 : 2;
    if (part == 1)
        return op == IMAGE_BVH_INTERSECT_RAY || op == IMAGE_BVH64_INTERSECT_RAY ? 1 : 2;
    return 3;
}

static unsigned image_address_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                     unsigned index)
{
    unsigned part = index - SLOT_IMAGE_ADDRESS;
    if (index + 1 < ISA_MAX_USES && inst->uses[index + 1])
        return address_part_dwords(target, inst->op, part);
    int rest = inst->mods.address_dwords
                   ? inst->mods.address_dwords
                   : (int)isa_image_address_dwords(target, inst->op, &inst->mods);
    while (part-- > 0)
        rest -= (int)address_part_dwords(target, inst->op, part);
    return (unsigned)MAX(rest, 1);
}

static unsigned data_dwords(const struct isa_target *target, const struct isa_inst *inst,
                            unsigned usual)
{
    const struct isa_row *row = isa_row(inst->op);
    const struct isa_modifiers *mods = &inst->mods;
    if (row->format == FORMAT_IMAGE && row->kind != KIND_RAY) {
        bool has_four = row->kind == KIND_GATHER ||
                        (inst->op == IMAGE_MSAA_LOAD && target->generation >= GFX11);
        usual = has_four ? 4 : MAX(count_ones(mods->dmask), 1U);
        usual = mods->d16 ? (usual + 1) / 2 : usual;
    }
    return usual + (mods->tfe || mods->lwe);
}

unsigned isa_variable_def_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                 unsigned index)
{
    return data_dwords(target, inst, isa_shape(inst->op)->defs[index].dwords);
}

unsigned isa_variable_use_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                 unsigned index)
{
    static const uint8_t dwords_of_format[8] = {8, 8, 6, 6,
                                                4, 8, 8, 8}; /* fp8, bf8, fp6, bf6, fp4 */

    if (isa_is(inst->op, IS_MFMA))
        return dwords_of_format[(index ? inst->mods.blgp : inst->mods.cbsz) & 7];
    if (index == SLOT_DATA)
        return data_dwords(target, inst, isa_shape(inst->op)->uses[index].dwords);
    switch (isa_row(inst->op)->format) {
    case FORMAT_GLOBAL:
        return inst->uses[SLOT_FLAT_BASE] ? 1 : 2;
    case FORMAT_IMAGE:
        return image_address_dwords(target, inst, index);
    default:
        return inst->mods.offen && inst->mods.idxen ? 2 : 1;
    }
}

static unsigned classes_on(const struct isa_target *target, const struct isa_operand *operand)
{
    return isa_has(target, FEATURE_AGPRS) ? operand->classes
                                          : operand->classes & ~(unsigned)ALLOW_AGPR;
}

unsigned isa_def_classes(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                         unsigned index)
{
    (void)encoding;
    if (isa_is(op, IS_VALU) && isa_row(op)->writes & IMPLICIT_EXEC &&
        !isa_has(target, FEATURE_CMPX_WRITES_MASK))
        return ALLOW_NONE;
    return classes_on(target, &isa_shape(op)->defs[index]);
}

unsigned isa_use_classes(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                         unsigned index)
{
    const struct isa_operand *operand = &isa_shape(op)->uses[index];
    unsigned classes = classes_on(target, operand);
    if (!isa_is(op, IS_VALU)) {
        bool is_soffset = index == SLOT_BUFFER_OFFSET && classes == (ALLOW_SGPR | ALLOW_INLINE);
        return is_soffset && isa_has(target, FEATURE_BUFFER_SOFFSET_REGISTER) ? ALLOW_SGPR
                                                                              : classes;
    }
    if (operand->tied || operand->type == TYPE_MASK || classes == ALLOW_LITERAL)
        return classes;
    unsigned no_literal = classes & ~(unsigned)ALLOW_LITERAL,
             vector = classes & (ALLOW_VGPR | ALLOW_AGPR);
    switch (isa_true_encoding(isa_opcode(target, op), encoding)) {
    case ENCODING_E64:
        return isa_has(target, FEATURE_VOP3_LITERAL) ? classes : no_literal;
    case ENCODING_SDWA:
        return no_literal;
    case ENCODING_DPP:
    case ENCODING_DPP8:
        return vector;
    case ENCODING_E64_DPP:
    case ENCODING_E64_DPP8:
        return index == 2 || (index == 1 && isa_has(target, FEATURE_DPP_SCALAR_SRC1)) ? no_literal
                                                                                      : vector;
    default:
        return index == 0 ? classes : vector;
    }
}

unsigned isa_op_constant_bus_limit(const struct isa_target *target, unsigned op)
{
    bool is_wide_shift = op == V_LSHLREV_B64 || op == V_LSHRREV_B64 || op == V_ASHRREV_I64;
    return is_wide_shift ? 1 : isa_constant_bus_limit(target);
}

bool isa_early_clobber(const struct isa_target *target, unsigned op)
{
    if (op == V_MAD_U64_U32 || op == V_MAD_I64_I32)
        return isa_has(target, FEATURE_MAD64_OVERLAP_BUG);
    return isa_is(op, HAS_EARLY_CLOBBER);
}

bool isa_dpp_moves_second_source(const struct isa_target *target, unsigned op)
{
    switch (op) {
    case V_SUBREV_NC_U16:
    case V_SUBREV_NC_U32:
    case V_SUBREV_CO_U32:
    case V_SUBREV_CO_CI_U32:
        return true;
    case V_LSHLREV_B16:
    case V_LSHLREV_B32:
    case V_LSHRREV_B16:
    case V_LSHRREV_B32:
    case V_ASHRREV_I16:
    case V_ASHRREV_I32:
        return target->generation < GFX11;
    default:
        return false;
    }
}

#define LOW_HALF 0x0000ffffU
#define HIGH_HALF 0xffff0000U

/* gfx9 zeroes the high half in the ops that it took over from gfx8. */
static bool keeps_high_half(const struct isa_target *target, unsigned op)
{
    if (op == V_SAT_PK_U8_I16)
        return isa_has(target, FEATURE_TRUE16);
    return target->generation >= GFX10 || isa_has_op_sel(target, op) || op == V_MAC_F16 ||
           op == V_MADAK_F16 || op == V_MADMK_F16;
}

uint32_t isa_kept_bits(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                       const struct isa_modifiers *mods)
{
    static const uint32_t selected[] = {[SDWA_DWORD] = UINT32_MAX,  [SDWA_BYTE_0] = 0xff,
                                        [SDWA_BYTE_1] = 0xff00,     [SDWA_BYTE_2] = 0xff0000,
                                        [SDWA_BYTE_3] = 0xff000000, [SDWA_WORD_0] = LOW_HALF,
                                        [SDWA_WORD_1] = HIGH_HALF};
    const struct isa_operand *result = isa_shape(op)->defs;
    if (!(result->classes & ALLOW_VGPR))
        return 0;
    if (isa_is(op, IS_D16_LOW | IS_D16_HIGH))
        return !isa_d16_preserves(target) ? 0 : isa_is(op, IS_D16_LOW) ? HIGH_HALF : LOW_HALF;
    if (encoding == ENCODING_SDWA)
        return mods->dst_unused == SDWA_UNUSED_PRESERVE ? ~selected[mods->dst_sel] : 0;
    if (op == V_WMMA_F16_16X16X16_F16 || op == V_WMMA_BF16_16X16X16_BF16)
        return mods->op_sel & 4 ? LOW_HALF : HIGH_HALF;
    if (result->type > TYPE_BF16)
        return 0;
    if (mods->op_sel & OP_SEL_DESTINATION || op == V_FMA_MIXHI_F16 || op == V_MAD_MIXHI_F16)
        return LOW_HALF;
    return keeps_high_half(target, op) ? HIGH_HALF : 0;
}

static uint8_t add_range(struct isa_range *ranges, uint8_t count, isa_code first, unsigned dwords,
                         unsigned slot)
{
    ranges[count] = (struct isa_range){first, (uint8_t)dwords, (uint8_t)slot};
    return count + 1;
}

static uint8_t add_implicit(const struct isa_target *target, struct isa_range *ranges,
                            uint8_t count, unsigned implicit)
{
    static const isa_code registers[] = {ISA_SCC, ISA_VCC, ISA_EXEC, ISA_M0, ISA_MODE};
    for (; implicit; implicit &= implicit - 1) {
        isa_code code = registers[trailing_zeros(implicit)];
        unsigned dwords = code == ISA_VCC || code == ISA_EXEC ? isa_lane_mask_dwords(target) : 1;
        count = add_range(ranges, count, code, dwords, RANGE_IMPLICIT);
    }
    return count;
}

static bool dpp_may_skip_lanes(const struct isa_inst *inst)
{
    const struct isa_modifiers *mods = &inst->mods;
    return (inst->encoding == ENCODING_DPP || inst->encoding == ENCODING_E64_DPP) &&
           (!mods->bound_ctrl || mods->rows_off || mods->banks_off);
}

void isa_list_accesses(const struct isa_target *target, const struct isa_inst *inst,
                       struct isa_accesses *accesses)
{
    const struct isa_row *row = isa_row(inst->op);
    const struct isa_shape *shape = isa_shape(inst->op);
    unsigned implicit_reads = row->reads;
    uint8_t reads = 0, writes = 0;
    for (unsigned i = 0; i < shape->def_count; i++)
        if (inst->defs[i] != ISA_NONE && inst->defs[i] != ISA_NULL)
            writes = add_range(accesses->writes, writes, inst->defs[i],
                               isa_def_dwords(target, inst, i), i);
    for (unsigned i = 0; i < shape->use_count; i++) {
        isa_code code = inst->uses[i];
        if (isa_is_register(code) && code != ISA_NULL)
            reads = add_range(accesses->reads, reads, code,
                              code == ISA_SCC ? 1 : isa_use_dwords(target, inst, i), i);
        else if (code == ISA_VCCZ || code == ISA_EXECZ)
            implicit_reads |= code == ISA_VCCZ ? IMPLICIT_VCC : IMPLICIT_EXEC;
    }
    if (!(row->flags & IS_VALU)) {
        if (row->flags & (IS_VMEM | IS_DS) && (inst->mods.lds || inst->mods.gds))
            implicit_reads |= IMPLICIT_M0;
    } else if (isa_is_vgpr(inst->defs[0]) && shape->source_count == shape->use_count &&
               (dpp_may_skip_lanes(inst) ||
                isa_kept_bits(target, inst->op, inst->encoding, &inst->mods))) {
        reads =
            add_range(accesses->reads, reads, inst->defs[0], accesses->writes[0].count, RANGE_KEPT);
    }
    accesses->read_count = add_implicit(target, accesses->reads, reads, implicit_reads);
    accesses->write_count = add_implicit(target, accesses->writes, writes, row->writes);
}
