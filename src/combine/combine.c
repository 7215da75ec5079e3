/* Folds an instruction into its only user, where that needs an encoding or a tie rather than a
 * pattern of operations. The folded one is left for dead-code removal. */
#include "combine/combine.h"

struct definition {
    const struct mir_inst *inst;
    uint32_t span; /* a stretch of code with one mask and one float mode */
};

struct combiner {
    struct mir_func *func;
    struct definition *definitions;
    const uint32_t *use_counts;
    uint32_t span;
    bool changed;
};

static const struct mir_inst *sole_source(const struct combiner *combiner, struct mir_operand use)
{
    if (use.kind != MIR_VGPR || use.width != 1)
        return NULL;
    const struct definition *definition = &combiner->definitions[use.number];
    return definition->span == combiner->span && combiner->use_counts[use.number] == 1
               ? definition->inst
               : NULL;
}

static struct mir_operand as_use(struct mir_operand operand)
{
    return (struct mir_operand){.number = operand.number, .kind = operand.kind, .width = 1};
}

/* A copy of a one-dword instruction, whose destination starts as `old`. */
static struct mir_inst *with_old_value(struct combiner *combiner, const struct mir_inst *model,
                                       struct mir_operand old)
{
    struct mir_inst *inst = mir_copy_inst(combiner->func, model, 1);
    mir_add_use(inst, MIR_ONE(as_use(old)))->flags = MIR_TIED;
    return inst;
}

static bool is_plain_valu(const struct mir_inst *inst)
{
    return isa_is(inst->op, IS_VALU) && inst->def_count == 1 && !inst->flags &&
           inst->operands[0].kind == MIR_VGPR &&
           inst->operand_count == 1U + isa_shape(inst->op)->use_count &&
           (inst->op == V_FMA_MIXLO_F16 ||
            !(inst->operands[inst->operand_count - 1].flags & MIR_TIED));
}

/* Whether op(old, other) is `other`, so that lanes which the move skips may keep `other`. */
static bool is_neutral(unsigned op, struct mir_operand old, const struct mir_inst *old_source,
                       struct mir_operand other)
{
    bool is_constant = old_source && old_source->op == V_MOV_B32 && !old_source->encoding &&
                       old_source->operands[1].kind == MIR_CONSTANT;
    uint32_t bits = is_constant ? old_source->operands[1].number : 1;
    switch (op) {
    case V_ADD_NC_U32:
    case V_XOR_B32:
        return bits == 0;
    case V_OR_B32:
    case V_MAX_U32:
        return bits == 0 || mir_same(old, other);
    case V_AND_B32:
    case V_MIN_U32:
        return bits == UINT32_MAX || mir_same(old, other);
    case V_MAX_I32:
        return bits == (uint32_t)INT32_MIN || mir_same(old, other);
    case V_MIN_I32:
        return bits == INT32_MAX || mir_same(old, other);
    default:
        return false;
    }
}

static struct mir_inst *fold_lane_move(struct combiner *combiner, const struct mir_inst *inst,
                                       uint32_t side)
{
    const struct mir_inst *move = sole_source(combiner, inst->operands[1 + side]);
    if (!move || move->op != V_MOV_B32 || move->encoding != ENCODING_DPP || move->flags)
        return NULL;
    unsigned op = side ? isa_row(inst->op)->swapped : inst->op;
    const struct isa_target *target = combiner->func->target;
    if (!op || !isa_supports(target, op) || !isa_has_encoding(target, op, ENCODING_DPP) ||
        isa_dpp_moves_second_source(target, op) || isa_shape(op)->uses[0].type == TYPE_F64 ||
        inst->operand_count > 3 || inst->encoding || inst->mods.op_sel || inst->mods.clamp ||
        inst->mods.omod)
        return NULL;
    struct mir_operand other = inst->operands[inst->operand_count - 1 - side];
    if (other.kind != MIR_VGPR)
        return NULL;

    struct mir_operand old = move->operand_count > 2 ? move->operands[2] : mir_undef(MIR_VGPR);
    const struct mir_inst *old_source =
        old.kind == MIR_VGPR ? combiner->definitions[old.number].inst : NULL;
    struct isa_modifiers mods = move->mods;
    struct mir_inst *folded;
    if (!mods.rows_off && !mods.banks_off && (mods.bound_ctrl || old.kind == MIR_UNDEF)) {
        mods.bound_ctrl = true;
        folded = with_old_value(combiner, inst, mir_undef(MIR_VGPR));
    } else if (inst->operand_count == 3 && is_neutral(op, old, old_source, other)) {
        folded = with_old_value(combiner, inst, other);
    } else {
        return NULL;
    }
    mods.neg = side ? (inst->mods.neg >> 1 | inst->mods.neg << 1) & 3 : inst->mods.neg;
    mods.abs = side ? (inst->mods.abs >> 1 | inst->mods.abs << 1) & 3 : inst->mods.abs;
    folded->op = (uint16_t)op;
    folded->encoding = ENCODING_DPP;
    folded->mods = mods;
    folded->operands[1] = as_use(move->operands[1]);
    if (inst->operand_count == 3)
        folded->operands[2] = as_use(other);
    return folded;
}

static bool has_literal(const struct isa_target *target, const struct mir_inst *inst)
{
    for (uint32_t i = 1; i < inst->operand_count; i++)
        if (inst->operands[i].kind == MIR_CONSTANT &&
            !isa_inline_constant(target, isa_shape(inst->op)->uses[i - 1].type,
                                 inst->operands[i].number))
            return true;
    return false;
}

static uint32_t constant_in(const struct combiner *combiner, struct mir_operand operand)
{
    const struct mir_inst *source =
        mir_is_value(operand) ? combiner->definitions[operand.number].inst : NULL;
    if (source && (source->op == S_MOV_B32 || source->op == V_MOV_B32) && !source->encoding)
        operand = source->operands[1];
    return operand.kind == MIR_CONSTANT ? operand.number : 0;
}

/* A 16-bit result that is only packed above another can be written there. */
static struct mir_inst *write_high_half(struct combiner *combiner, const struct mir_inst *pack)
{
    enum { LOW_HALVES = 0x05040100 };
    const struct isa_target *target = combiner->func->target;
    const struct mir_inst *high = sole_source(combiner, pack->operands[1]);
    if (!high || !is_plain_valu(high) || isa_shape(high->op)->defs[0].type != TYPE_F16 ||
        !sole_source(combiner, pack->operands[2]) ||
        constant_in(combiner, pack->operands[3]) != LOW_HALVES)
        return NULL;
    struct mir_inst *inst = with_old_value(combiner, high, pack->operands[2]);
    inst->operands[0] = pack->operands[0];
    if (high->op == V_FMA_MIXLO_F16) {
        inst->op = V_FMA_MIXHI_F16;
        inst->operand_count--;
        inst->operands[inst->operand_count - 1] = inst->operands[inst->operand_count];
    } else if (!high->encoding && isa_has_op_sel(target, high->op)) {
        inst->mods.op_sel |= OP_SEL_DESTINATION;
    } else if (isa_has_encoding(target, high->op, ENCODING_SDWA) && !has_literal(target, high)) {
        inst->encoding = ENCODING_SDWA;
        inst->mods.dst_sel = SDWA_WORD_1;
        inst->mods.dst_unused = SDWA_UNUSED_PRESERVE;
    } else {
        return NULL;
    }
    return inst;
}

static struct mir_inst *combine(struct combiner *combiner, const struct mir_inst *inst)
{
    if (!is_plain_valu(inst) || inst->operand_count < 2)
        return NULL;
    if (inst->op == V_PERM_B32)
        return write_high_half(combiner, inst);
    struct mir_inst *folded = fold_lane_move(combiner, inst, 0);
    return folded || inst->operand_count != 3 ? folded : fold_lane_move(combiner, inst, 1);
}

static bool has_candidates(const struct mir_block *block)
{
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct mir_inst *inst = block->insts.data[i];
        prefetch_beyond(inst, PREFETCH_FORWARD);
        if (inst->op == V_PERM_B32 || inst->encoding == ENCODING_DPP)
            return true;
    }
    return false;
}

static void combine_block(struct combiner *combiner, struct mir_block *block)
{
    combiner->span++;
    for (uint32_t i = 0; i < block->insts.count; i++) {
        struct mir_inst *inst = combine(combiner, block->insts.data[i]);
        combiner->changed |= inst != NULL;
        inst = block->insts.data[i] = inst ? inst : block->insts.data[i];
        if (inst->op == MIR_ASM || inst->op == MIR_CALL ||
            isa_row(inst->op)->writes & (IMPLICIT_MODE | IMPLICIT_EXEC))
            combiner->span++;
        if (inst->def_count == 1 && mir_is_value(inst->operands[0]))
            combiner->definitions[inst->operands[0].number] =
                (struct definition){inst, combiner->span};
    }
}

/* Constants may have been made anywhere. */
static void find_constants(struct combiner *combiner)
{
    for (uint32_t index = 0; index < combiner->func->blocks.count; index++) {
        const struct mir_block *block = mir_block(combiner->func, index);
        for (uint32_t i = 0; i < block->insts.count; i++) {
            const struct mir_inst *inst = block->insts.data[i];
            if ((inst->op == S_MOV_B32 || inst->op == V_MOV_B32) && mir_is_value(inst->operands[0]))
                combiner->definitions[inst->operands[0].number].inst = inst;
        }
    }
}

void combine_function(struct mir_func *func, const uint32_t *use_counts, struct arena *scratch)
{
    struct combiner combiner = {.func = func, .use_counts = use_counts};
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        if (!has_candidates(mir_block(func, index)))
            continue;
        if (!combiner.definitions) {
            combiner.definitions = arena_new(scratch, struct definition, func->value_count + 1);
            find_constants(&combiner);
        }
        combine_block(&combiner, mir_block(func, index));
    }
    if (combiner.changed)
        combine_remove_dead(func, scratch);
}
