/* From an instruction to what the rules ask about: its classes, operand roles and counters. */
#include "hazard/operands.h"

enum { SETTING_MODE = 1, SETTING_TRAP_STATUS = 3, MODE_VSKIP_BIT = 28 };
enum { SHORTEST_LONG_IMAGE = 6 /* address operands */ };

static void mark_halves(struct hazard_operand *operands, unsigned count,
                        const struct isa_inst *inst)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    for (struct hazard_operand *operand = operands; operand < operands + count; operand++) {
        uint32_t halves = 0;
        for (unsigned slot = 0; slot < 4; slot++) { /* in the order of op_sel's bits */
            bool is_result = 1U << slot == OP_SEL_DESTINATION;
            if ((is_result ? inst->defs[0] : inst->uses[slot]) != operand->first ||
                !(operand->roles & (is_result ? WRITES_VECTOR : READS_VECTOR)))
                continue;
            if ((is_result ? shape->defs[0] : shape->uses[slot]).type > TYPE_BF16)
                halves = USES_LOW_HALF | USES_HIGH_HALF;
            halves |= inst->mods.op_sel >> slot & 1 ? USES_HIGH_HALF : USES_LOW_HALF;
        }
        if (is_power_of_two(halves))
            operand->roles |= halves;
    }
}

/* Vector ALU. */

static uint64_t valu_op_classes(const struct isa_inst *inst)
{
    enum { OP_SEL_ODD_BYTE = 4 };
    switch (inst->op) {
    case V_DIV_FMAS_F32:
    case V_DIV_FMAS_F64:
        return CLASS_DIV_FMAS;
    case V_FMA_F64:
    case V_FMAC_F64:
        return CLASS_FMA_F64;
    case V_READLANE_B32:
    case V_READFIRSTLANE_B32:
        return CLASS_READ_LANE;
    case V_WRITELANE_B32:
        return CLASS_WRITE_LANE;
    case V_PERMLANE16_B32:
    case V_PERMLANEX16_B32:
    case V_PERMLANE16_VAR_B32:
    case V_PERMLANEX16_VAR_B32:
    case V_PERMLANE64_B32:
    case V_PERMLANE16_SWAP_B32:
    case V_PERMLANE32_SWAP_B32:
        return CLASS_PERMLANE;
    case V_NOP:
        return CLASS_V_NOP;
    case V_FMA_MIXHI_F16:
        return CLASS_PACKS_RESULT;
    case V_CVT_PK_FP8_F32:
    case V_CVT_PK_BF8_F32:
        return CLASS_TO_FP8;
    case V_CVT_SR_FP8_F32:
    case V_CVT_SR_BF8_F32:
        return CLASS_TO_FP8 | (inst->mods.op_sel & OP_SEL_ODD_BYTE ? CLASS_MOVES_RESULT : 0);
    case V_CVT_SCALEF32_SR_FP8_F32:
    case V_CVT_SCALEF32_SR_FP8_F16:
    case V_CVT_SCALEF32_SR_FP8_BF16:
    case V_CVT_SCALEF32_SR_BF8_F32:
    case V_CVT_SCALEF32_SR_BF8_F16:
    case V_CVT_SCALEF32_SR_BF8_BF16:
    case V_CVT_SCALEF32_PK_FP4_F32:
    case V_CVT_SCALEF32_PK_FP4_F16:
    case V_CVT_SCALEF32_PK_FP4_BF16:
        return inst->mods.op_sel & OP_SEL_ODD_BYTE ? CLASS_MOVES_RESULT : 0;
    case V_CVT_SCALEF32_SR_PK_FP4_F32:
    case V_CVT_SCALEF32_SR_PK_FP4_F16:
    case V_CVT_SCALEF32_SR_PK_FP4_BF16:
        return CLASS_MOVES_RESULT;
    default:
        return 0;
    }
}

static uint64_t mfma_class(const struct isa_target *target, unsigned op)
{
    if (isa_is(op, IS_DGEMM))
        return CLASS_DGEMM;
    return !isa_has(target, FEATURE_CDNA3) || isa_is_xdl(target, op) ? CLASS_XDL : CLASS_SGEMM;
}

static uint64_t valu_classes(const struct isa_target *target, const struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    if (row->flags & (IS_MFMA | IS_WMMA))
        return CLASS_VALU | (row->flags & IS_WMMA ? CLASS_WMMA : mfma_class(target, inst->op));

    uint64_t classes = CLASS_VALU | valu_op_classes(inst);
    if (row->flags & (IS_TRANS | IS_DOT))
        classes |= row->flags & IS_TRANS ? CLASS_TRANS : CLASS_DOT;
    if (isa_has_dpp(inst))
        classes |= CLASS_DPP;
    if (inst->encoding == ENCODING_SDWA ? inst->mods.dst_sel != SDWA_DWORD
                                        : inst->mods.op_sel & OP_SEL_DESTINATION)
        classes |= CLASS_MOVES_RESULT;
    if (row->format == FORMAT_VOP3P && isa_op_sel_hi(inst->op, &inst->mods) & 1)
        classes |= CLASS_PACKS_RESULT;
    return row->format == FORMAT_VINTRP ? classes | CLASS_READS_M0_EARLY : classes;
}

/* Scalar ALU. */

static uint64_t wait_classes(const struct isa_inst *inst, struct isa_wait wait)
{
    uint64_t classes = CLASS_WAIT | CLASS_CONTROL;
    if (wait.count[COUNTER_DS] == 0)
        classes |= CLASS_WAITS_LGKM;
    if (wait.count[COUNTER_STORE] == 0)
        classes |= CLASS_WAITS_VSCNT;
    if (inst->op == S_WAITCNT && inst->mods.imm == 0)
        classes |= CLASS_WAITS_ALL;
    return classes;
}

static uint64_t depctr_classes(const struct isa_inst *inst)
{
    uint64_t classes = 0;
    for (unsigned remedy = REMEDY_VA_VDST; remedy <= REMEDY_VM_VSRC; remedy++) {
        if (!(inst->mods.imm & hazard_remedies[remedy].depctr_field))
            classes |= hazard_remedies[remedy].classes;
    }
    return classes;
}

static bool sets_vskip(int32_t field)
{
    int32_t first_bit = field >> 6 & 31;
    int32_t last_bit = first_bit + (field >> 11 & 31);
    return (field & 63) == SETTING_MODE && first_bit <= MODE_VSKIP_BIT &&
           MODE_VSKIP_BIT <= last_bit;
}

/* The hardware register that a SALU reads or writes, if there is one. */
static struct hazard_operand setting_of(const struct isa_inst *inst)
{
    isa_code named = (isa_code)(HAZARD_SETTING0 + (inst->mods.imm & 63));
    switch (inst->op) {
    case S_SETREG_B32:
    case S_SETREG_IMM32_B32:
        return (struct hazard_operand){.first = named, .roles = WRITES_SETTING};
    case S_GETREG_B32:
        return (struct hazard_operand){.first = named, .roles = READS_SETTING};
    case S_SETVSKIP:
        return (struct hazard_operand){.first = HAZARD_SETTING0 + SETTING_MODE,
                                       .roles = WRITES_SETTING};
    case S_RFE_B64:
    case S_RFE_RESTORE_B64:
        return (struct hazard_operand){.first = HAZARD_SETTING0 + SETTING_TRAP_STATUS,
                                       .roles = READS_SETTING};
    default:
        return (struct hazard_operand){0};
    }
}

static uint64_t salu_op_classes(const struct isa_inst *inst)
{
    switch (inst->op) {
    case S_WAITCNT_DEPCTR:
        return depctr_classes(inst);
    case S_SETREG_B32:
    case S_SETREG_IMM32_B32:
        return sets_vskip(inst->mods.imm) ? CLASS_SETS_VSKIP : 0;
    case S_RFE_B64:
    case S_RFE_RESTORE_B64:
    case S_SETPC_B64:
    case S_SWAPPC_B64:
    case S_CALL_B64:
        return CLASS_LEAVES;
    case S_SENDMSG:
    case S_SENDMSGHALT:
    case S_TTRACEDATA:
    case S_MOVRELS_B32:
    case S_MOVRELS_B64:
    case S_MOVRELD_B32:
    case S_MOVRELD_B64:
        return CLASS_READS_M0_EARLY;
    case S_DENORM_MODE:
        return CLASS_DENORM_MODE;
    case S_VERSION:
    case S_SETVSKIP:
        return CLASS_CONTROL;
    default:
        return isa_is(inst->op, IS_BRANCH) ? CLASS_BRANCH : 0;
    }
}

/* Memory. */

static bool is_float_atomic(unsigned op)
{
    return isa_is(op, IS_ATOMIC) && strstr(isa_op_name(op) + strlen("flat_atomic"), "_f");
}

static bool is_ray_tracing(unsigned op)
{
    return op == IMAGE_BVH_INTERSECT_RAY || op == IMAGE_BVH64_INTERSECT_RAY ||
           op == IMAGE_BVH8_INTERSECT_RAY || op == IMAGE_BVH_DUAL_INTERSECT_RAY;
}

static uint64_t vmem_classes(const struct isa_target *target, const struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    uint64_t classes = row->flags & IS_FLAT ? CLASS_FLAT : CLASS_BUFFER;
    bool is_buffer = row->format == FORMAT_MUBUF || row->format == FORMAT_MTBUF;
    if (row->flags & IS_LDS_DMA || inst->mods.lds)
        return classes | CLASS_LDS_DMA | CLASS_READS_M0_EARLY;

    if (row->format == FORMAT_FLAT)
        classes |= CLASS_MAY_REACH_LDS;
    if (is_buffer && inst->mods.offset & 6)
        classes |= CLASS_UNALIGNED_OFFSET;
    if (row->format == FORMAT_IMAGE) {
        if (row->flags & IS_SAMPLE || is_ray_tracing(inst->op) ||
            (inst->op == IMAGE_MSAA_LOAD && target->generation >= GFX12))
            classes |= CLASS_SAMPLE;
        if (inst->uses[SLOT_IMAGE_ADDRESS + SHORTEST_LONG_IMAGE - 1] != ISA_NONE)
            classes |= CLASS_LONG_IMAGE;
    }
    if (!(row->flags & IS_STORE))
        return classes;

    if (isa_has(target, FEATURE_FP_ATOMIC_TO_DENORM_MODE_HAZARD) && is_float_atomic(inst->op))
        classes |= CLASS_FLOAT_ATOMIC;
    if (row->format != FORMAT_IMAGE && isa_use_dwords(target, inst, SLOT_DATA) > 2) {
        classes |= CLASS_WIDE_STORE;
        if (is_buffer && isa_is_register(inst->uses[SLOT_BUFFER_OFFSET]))
            classes |= CLASS_SGPR_OFFSET;
    }
    return classes | CLASS_STORE;
}

static uint64_t ds_classes(const struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    return CLASS_DS | (row->flags & (IS_LOAD | IS_STORE) ? CLASS_MAY_REACH_LDS : 0) |
           (row->flags & IS_STORE ? CLASS_STORE : 0) |
           (inst->mods.gds || inst->op == DS_LOAD_ADDTID_B32 || inst->op == DS_STORE_ADDTID_B32
                ? CLASS_READS_M0_EARLY
                : 0);
}

static bool overwrites_input(const struct hazard_inst *load)
{
    const struct hazard_operand *result = load->operands;
    for (unsigned i = 1; load->write_count && i < load->operand_count; i++) {
        if (load->operands[i].roles & (READS_VECTOR | READS_SCALAR) &&
            hazard_overlaps(&load->operands[i], result->first, result->end))
            return true;
    }
    return false;
}

/* Counters. */

static void count_on(struct hazard_inst *described, enum isa_counter counter, bool in_order)
{
    described->counters |= (uint8_t)(1 << counter);
    described->in_order |= (uint8_t)(in_order << counter);
}

static enum isa_counter scalar_counter(const struct isa_target *target)
{
    return isa_has(target, FEATURE_SPLIT_COUNTERS) ? COUNTER_SCALAR : COUNTER_DS;
}

static void count_vmem(const struct isa_target *target, const struct isa_inst *inst,
                       struct hazard_inst *described)
{
    bool only_stores = hazard_is(described, CLASS_STORE) && inst->defs[0] == ISA_NONE;
    bool writes_back = inst->op == GLOBAL_WB || inst->op == GLOBAL_WBINV;
    enum isa_counter counter = COUNTER_LOAD;
    if ((only_stores || writes_back) && isa_has(target, FEATURE_STORE_COUNTER))
        counter = COUNTER_STORE;
    else if (hazard_is(described, CLASS_SAMPLE) && isa_has(target, FEATURE_SPLIT_COUNTERS))
        counter = is_ray_tracing(inst->op) ? COUNTER_BVH : COUNTER_SAMPLE;

    /* On gfx9, whichever half of a flat access has nothing to do finishes early. No manual gives a
     * cache control its place in the order. */
    bool is_generic = hazard_is(described, CLASS_MAY_REACH_LDS);
    bool is_cache_control = !isa_is(inst->op, IS_LOAD | IS_STORE) && inst->defs[0] == ISA_NONE;
    bool in_order = !(is_generic && target->generation == GFX9) && !is_cache_control;
    /* The memory model never has a fence wait for a buffer op that only invalidates. */
    if (is_cache_control && hazard_is(described, CLASS_BUFFER) && inst->op != BUFFER_WBL2)
        return;
    count_on(described, counter, in_order);
    if (is_generic && !target->tgsplit)
        count_on(described, COUNTER_DS, in_order);
}

static void count_others(const struct isa_target *target, const struct isa_inst *inst,
                         struct hazard_inst *described)
{
    switch (inst->op) {
    case S_SENDMSG:
    case S_SENDMSGHALT:
    case S_SENDMSG_RTN_B32:
    case S_SENDMSG_RTN_B64:
    case S_GET_BARRIER_STATE:
    case S_BARRIER_SIGNAL_ISFIRST:
        count_on(described, scalar_counter(target), false);
        break;
    case LDS_DIRECT_LOAD:
    case LDS_PARAM_LOAD:
    case EXP:
        count_on(described, COUNTER_EXPORT, inst->op != EXP);
        break;
    case S_BARRIER:
        described->fence = isa_has(target, FEATURE_BACK_OFF_BARRIER) ? 0 : ALL_COUNTERS;
        break;
    /* A function leaves nothing under way but stores. An indexed register may be any. */
    case S_SETPC_B64:
    case S_SET_GPR_IDX_ON:
    case S_MOVRELS_B32:
    case S_MOVRELS_B64:
    case S_MOVRELD_B32:
    case S_MOVRELD_B64:
    case V_MOVRELS_B32:
    case V_MOVRELD_B32:
    case V_MOVRELSD_B32:
    case V_MOVRELSD_2_B32:
    case V_SWAPREL_B32:
        described->fence = ALL_COUNTERS & ~(1 << COUNTER_STORE);
        break;
    default:
        break;
    }
}

static uint64_t classify(const struct isa_target *target, const struct isa_inst *inst,
                         struct hazard_inst *described)
{
    const struct isa_row *row = isa_row(inst->op);
    if (row->flags & IS_VALU)
        return valu_classes(target, inst);
    if (row->flags & IS_WAIT && inst->op != S_WAITCNT_DEPCTR) {
        described->wait = isa_wait_of(target, inst);
        return CLASS_SALU | wait_classes(inst, described->wait);
    }
    if (row->flags & IS_SALU) {
        if (inst->op == S_NOP)
            described->extra_states = (uint8_t)(inst->mods.imm & 15);
        return CLASS_SALU | (row->format == FORMAT_SOPP ? CLASS_CONTROL : 0) |
               salu_op_classes(inst);
    }
    if (row->flags & IS_VMEM)
        return vmem_classes(target, inst);
    if (row->flags & IS_DS)
        return ds_classes(inst);
    if (row->flags & IS_SMEM)
        return CLASS_SMEM | (row->flags & IS_STORE ? CLASS_STORE : 0);
    return row->format == FORMAT_PSEUDO ? 0 : CLASS_EXPORT;
}

/* Room for one instruction's. The caller moves `spare_operands` past those that it uses. */
static struct hazard_operand *reserve_operands(struct hazard_model *model)
{
    enum { BATCH = 8 * MOST_OPERANDS };
    if (model->spare_end - model->spare_operands < MOST_OPERANDS) {
        model->spare_operands = arena_new_uninit(model->arena, struct hazard_operand, BATCH);
        model->spare_end = model->spare_operands + BATCH;
    }
    return model->spare_operands;
}

ALWAYS_INLINE void describe_as(struct hazard_model *model, const struct isa_inst *inst,
                               struct hazard_inst *described, uint64_t classes)
{
    const struct isa_target *target = model->target;
    struct hazard_operand *operands = reserve_operands(model);
    struct hazard_operand setting =
        classes & CLASS_SALU ? setting_of(inst) : (struct hazard_operand){0};
    struct operand_list list = {.next = operands};
    uint64_t shown = add_writes(&list, target, inst);
    if (setting.roles == WRITES_SETTING)
        add_operand(&list, setting.first, 1, WRITES_SETTING);
    described->written = list.hash;
    described->write_count = (uint8_t)(list.next - operands);
    shown |= add_reads(&list, target, inst, classes);
    if (setting.roles == READS_SETTING)
        add_operand(&list, setting.first, 1, READS_SETTING);
    described->touched = list.hash;
    described->operands = operands;
    described->operand_count = (uint8_t)(list.next - operands);
    model->spare_operands = list.next;

    unsigned pass_index = 0;
    if (classes & CLASS_MFMA)
        pass_index = MIN(MAX(bit_length(isa_passes(target, inst->op, &inst->mods)), 2) - 2, 3);
    else if (classes & (CLASS_VMEM | CLASS_SMEM) && overwrites_input(described))
        shown |= classes & CLASS_VMEM ? CLASS_SELF_OVERWRITING_VMEM : CLASS_SELF_OVERWRITING_SMEM;
    else if (!model->is_cautious && target->generation == GFX11 && classes & CLASS_VALU &&
             isa_row(inst->op)->format != FORMAT_VOP3P)
        mark_halves(operands, described->operand_count, inst);
    described->kind = hazard_kind(model, classes | shown, list.roles, pass_index);
    model->consumed |= described->kind->consumes;
}

static void describe_any(struct hazard_model *model, const struct isa_inst *inst,
                         struct hazard_inst *described)
{
    const struct isa_target *target = model->target;
    uint64_t classes = classify(target, inst, described);
    describe_as(model, inst, described, classes);
    if (classes & CLASS_VMEM)
        count_vmem(target, inst, described);
    else if (classes & CLASS_SMEM)
        count_on(described, scalar_counter(target), false);
    else if (classes & CLASS_DS)
        count_on(described, COUNTER_DS, !inst->mods.gds);
    else
        count_others(target, inst, described);
}

static bool is_plain_valu(const struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    return row->format >= FORMAT_VOP1 && row->format <= FORMAT_VOP3 &&
           !(row->flags & (IS_TRANS | IS_DOT)) && !(row->reads & IMPLICIT_M0) &&
           inst->encoding <= ENCODING_E32 && !inst->mods.op_sel && !valu_op_classes(inst);
}

static inline void describe_one(struct hazard_model *model, const struct isa_inst *inst,
                                struct hazard_inst *described)
{
    *described = (struct hazard_inst){.op = inst->op, .target = HAZARD_NO_TARGET};
    if (is_plain_valu(inst)) /* the commonest kind gets a copy of its own */
        describe_as(model, inst, described, CLASS_VALU);
    else
        describe_any(model, inst, described);
}

void hazard_describe_pair(struct hazard_model *model, struct hazard_inst *x,
                          const struct hazard_inst *y)
{
    struct hazard_operand *operands = reserve_operands(model);
    struct hazard_operand *next = operands;
    for (unsigned i = 0; i < y->write_count; i++)
        *next++ = y->operands[i];
    for (unsigned i = 0; i < x->operand_count; i++)
        *next++ = x->operands[i];
    for (unsigned i = y->write_count; i < y->operand_count; i++)
        *next++ = y->operands[i];
    model->spare_operands = next;

    x->kind =
        hazard_kind(model, x->kind->classes | y->kind->classes, x->kind->roles | y->kind->roles, 0);
    x->operands = operands;
    x->operand_count += y->operand_count;
    x->write_count += y->write_count;
    x->touched |= y->touched;
    x->written |= y->written;
}

void hazard_describe(struct hazard_model *model, const struct isa_inst *inst,
                     struct hazard_inst *described)
{
    describe_one(model, inst, described);
    if (inst->encoding == ENCODING_VOPD_X) {
        struct hazard_inst y;
        describe_one(model, &inst[1], &y);
        hazard_describe_pair(model, described, &y);
    }
}

void hazard_set_target(struct hazard_model *model, struct hazard_inst *inst, uint32_t target)
{
    inst->target = target;
    if (hazard_is(inst, CLASS_LEAVES)) {
        uint64_t classes = (inst->kind->classes & ~CLASS_LEAVES) | CLASS_BRANCH;
        inst->kind = hazard_kind(model, classes, inst->kind->roles, 0);
        model->consumed |= inst->kind->consumes;
        inst->fence = 0;
    }
}
