/* Compares, selects and the logic of lane masks. A scalar compare is made again where scc is
 * needed, and its mask is then mostly dead. */
#include "select/alu.h"

#define INTEGER_COMPARES(prefix, unequal, bits)                                                    \
    {prefix##EQ_U##bits, prefix##unequal##_U##bits, prefix##GT_U##bits, prefix##GE_U##bits,        \
     prefix##LT_U##bits, prefix##LE_U##bits,        prefix##GT_I##bits, prefix##GE_I##bits,        \
     prefix##LT_I##bits, prefix##LE_I##bits}
#define FLOAT_COMPARES(prefix, type)                                                               \
    {0,                                                                                            \
     prefix##EQ_##type,                                                                            \
     prefix##GT_##type,                                                                            \
     prefix##GE_##type,                                                                            \
     prefix##LT_##type,                                                                            \
     prefix##LE_##type,                                                                            \
     prefix##LG_##type,                                                                            \
     prefix##O_##type,                                                                             \
     prefix##U_##type,                                                                             \
     prefix##NLG_##type,                                                                           \
     prefix##NLE_##type,                                                                           \
     prefix##NLT_##type,                                                                           \
     prefix##NGE_##type,                                                                           \
     prefix##NGT_##type,                                                                           \
     prefix##NEQ_##type,                                                                           \
     0}

/* Indexed by predicate; the integer ones from IR_EQ. */
static const uint16_t scalar_i32[] = INTEGER_COMPARES(S_CMP_, LG, 32);
static const uint16_t vector_i32[] = INTEGER_COMPARES(V_CMP_, NE, 32);
static const uint16_t vector_i64[] = INTEGER_COMPARES(V_CMP_, NE, 64);
static const uint16_t scalar_f32[] = FLOAT_COMPARES(S_CMP_, F32);
static const uint16_t vector_f16[] = FLOAT_COMPARES(V_CMP_, F16);
static const uint16_t vector_f32[] = FLOAT_COMPARES(V_CMP_, F32);
static const uint16_t vector_f64[] = FLOAT_COMPARES(V_CMP_, F64);

static struct mir_slot mask_constant(const struct selection *s, bool value)
{
    static const struct mir_operand masks[2][2] = {
        {{.kind = MIR_CONSTANT}, {.kind = MIR_CONSTANT}},
        {{.number = UINT32_MAX, .kind = MIR_CONSTANT},
         {.number = UINT32_MAX, .kind = MIR_CONSTANT}},
    };
    return (struct mir_slot){masks[value], s->mask_dwords};
}

static struct mir_slot flip_sign(struct selection *s, struct mir_slot dword)
{
    if (dword.dwords[0].kind == MIR_CONSTANT)
        return select_keep(s, mir_constant(dword.dwords[0].number ^ SIGN_F32));
    return select_compute(s, S_XOR_B32, MIR_SLOTS(dword, CONSTANT_SLOT(SIGN_F32)));
}

/* The scalar unit orders no pairs, but a subtraction's borrow does. */
static struct mir_inst *order_pairs(struct selection *s, const struct ir_inst *compare,
                                    bool *inverted)
{
    enum ir_predicate predicate = ir_predicate_of(compare);
    bool is_signed = predicate >= IR_SGT;
    predicate -= is_signed ? IR_SGT - IR_UGT : 0;
    bool swapped = predicate == IR_UGT || predicate == IR_ULE;
    *inverted ^= predicate == IR_UGE || predicate == IR_ULE;
    struct mir_slot a = select_value(s, compare->few[swapped]);
    struct mir_slot b = select_value(s, compare->few[!swapped]);
    struct mir_slot a_high = select_part(a, 1, 1), b_high = select_part(b, 1, 1);
    if (is_signed) {
        a_high = flip_sign(s, a_high);
        b_high = flip_sign(s, b_high);
    }
    struct mir_inst *low = select_alu(s, S_CMP_LT_U32, MIR_NO_SLOTS,
                                      MIR_SLOTS(select_part(a, 0, 1), select_part(b, 0, 1)));
    struct mir_inst *high = select_alu(s, S_SUBB_U32, MIR_SLOTS(select_fresh(s, MIR_SGPR, 1)),
                                       MIR_SLOTS(a_high, b_high));
    select_glue_since(s, low);
    return high;
}

static struct mir_inst *compare_scalars(struct selection *s, const struct ir_inst *compare,
                                        bool *inverted)
{
    enum ir_predicate predicate = ir_predicate_of(compare);
    unsigned op;
    if (compare->op == IR_FCMP)
        op = scalar_f32[predicate];
    else if (ir_compared_type(compare) == IR_I32)
        op = scalar_i32[predicate - IR_EQ];
    else if (predicate <= IR_NE)
        op = predicate == IR_EQ ? S_CMP_EQ_U64 : S_CMP_LG_U64;
    else
        return order_pairs(s, compare, inverted);

    const struct ir_inst *masked = select_inst(s, compare->few[0]);
    uint64_t bit;
    if ((op == S_CMP_EQ_U32 || op == S_CMP_LG_U32) && masked->op == IR_AND &&
        s->use_counts[compare->few[0]] == 1 && select_is_constant(s, compare->few[1], 0) &&
        select_constant(s, masked->few[1], &bit) && is_power_of_two(bit))
        return select_alu(
            s, op == S_CMP_EQ_U32 ? S_BITCMP0_B32 : S_BITCMP1_B32, MIR_NO_SLOTS,
            MIR_SLOTS(select_value(s, masked->few[0]), CONSTANT_SLOT(trailing_zeros(bit))));
    return select_alu(
        s, op, MIR_NO_SLOTS,
        MIR_SLOTS(select_value(s, compare->few[0]), select_value(s, compare->few[1])));
}

static bool is_compare(const struct ir_inst *inst)
{
    return inst->op == IR_ICMP || (inst->op == IR_FCMP && ir_predicate_of(inst) != IR_FALSE &&
                                   ir_predicate_of(inst) != IR_TRUE);
}

static void remember_scc(struct selection *s, ir_value condition, bool inverted)
{
    s->scc_holds = condition;
    s->scc_is_inverted = inverted;
    s->scc_writer = vec_last(&mir_block(s->mir, s->block)->insts);
}

struct mir_inst *select_into_scc(struct selection *s, ir_value condition, bool *inverted)
{
    *inverted = select_strip_nots(s, &condition);
    const struct mir_block *block = mir_block(s->mir, s->block);
    if (s->scc_holds == condition && block->insts.count &&
        vec_last(&block->insts) == s->scc_writer) {
        *inverted ^= s->scc_is_inverted;
        return s->scc_writer;
    }

    const struct ir_inst *inst = select_inst(s, condition);
    struct mir_slot mask = select_value(s, condition);
    bool flipped = false;
    if (select_is_scalar(s, condition) && is_compare(inst))
        compare_scalars(s, inst, &flipped);
    else if (select_is_scalar(s, condition) || select_is_masked(s, condition))
        select_alu(s, select_for_mask(s, S_CMP_LG_U32, S_CMP_LG_U64), MIR_NO_SLOTS,
                   MIR_SLOTS(mask, mask_constant(s, false)));
    else
        select_compute(s, MASK_OP(s, S_AND), MIR_SLOTS(mask, EXEC_SLOT));
    remember_scc(s, condition, flipped);
    *inverted ^= flipped;
    return s->scc_writer;
}

static void choose_scalars(struct selection *s, ir_value condition, struct mir_slot result,
                           struct mir_slot if_true, struct mir_slot if_false, uint32_t step)
{
    bool inverted;
    struct mir_inst *writer = select_into_scc(s, condition, &inverted);
    if (inverted)
        SWAP(if_true, if_false);
    for (uint32_t i = 0; i < result.count; i += step)
        select_alu(s, step == 2 ? S_CSELECT_B64 : S_CSELECT_B32,
                   MIR_SLOTS(select_part(result, i, step)),
                   MIR_SLOTS(select_part(if_true, i, step), select_part(if_false, i, step)));
    select_glue_since(s, writer);
    remember_scc(s, s->scc_holds, s->scc_is_inverted);
}

static unsigned vector_compare(const struct ir_inst *inst)
{
    enum ir_predicate predicate = ir_predicate_of(inst);
    switch (ir_compared_type(inst)) {
    case IR_F16:
        return vector_f16[predicate];
    case IR_F32:
        return vector_f32[predicate];
    case IR_F64:
        return vector_f64[predicate];
    case IR_I32:
        return vector_i32[predicate - IR_EQ];
    default:
        return vector_i64[predicate - IR_EQ];
    }
}

void select_compare(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (!is_compare(inst))
        select_bind(s, value, mask_constant(s, ir_predicate_of(inst) == IR_TRUE));
    else if (select_is_scalar(s, value))
        choose_scalars(s, value, select_define(s, value, MIR_SGPR), mask_constant(s, true),
                       mask_constant(s, false), s->mask_dwords);
    else
        select_vector_of(s, value, vector_compare(inst), inst->few, 2);
}

static bool is_vector_compare_here(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    return inst->block == s->ir_block && !select_is_scalar(s, value) &&
           (is_compare(inst) ||
            (inst->op == IR_MACHINE && isa_is(ir_machine_op(inst), IS_COMPARE)));
}

bool select_is_masked(const struct selection *s, ir_value condition)
{
    const struct ir_inst *inst = select_inst(s, condition);
    if (inst->op == IR_AND)
        return is_vector_compare_here(s, inst->few[0]) || is_vector_compare_here(s, inst->few[1]);
    if (inst->op == IR_OR)
        return is_vector_compare_here(s, inst->few[0]) && is_vector_compare_here(s, inst->few[1]);
    return is_vector_compare_here(s, condition);
}

void select_mask_logic(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    ir_value a = inst->few[0], b = inst->few[1];
    if (select_inverted(s, value)) {
        select_scalar_of(s, value, MASK_OP(s, S_NOT), &a, 1);
    } else {
        if (select_inverted(s, a))
            SWAP(a, b);
        ir_value not_b = select_inverted(s, b);
        unsigned op = inst->op == IR_AND  ? (not_b ? MASK_OP(s, S_AND_NOT1) : MASK_OP(s, S_AND))
                      : inst->op == IR_OR ? (not_b ? MASK_OP(s, S_OR_NOT1) : MASK_OP(s, S_OR))
                                          : (not_b ? MASK_OP(s, S_XNOR) : MASK_OP(s, S_XOR));
        select_scalar_of(s, value, op, VALUES(a, not_b ? not_b : b));
        if (select_is_scalar(s, value) || select_is_masked(s, value))
            remember_scc(s, value, false);
    }
}

/* Where the long form takes no literal, the sign bit alone is a negated 0. */
static struct select_source choice_source(struct selection *s, ir_value value)
{
    uint64_t bits;
    if (isa_has(s->target, FEATURE_VOP3_LITERAL) || !select_constant(s, value, &bits) ||
        bits != SIGN_F32)
        return select_source(s, value, TYPE_F32);
    struct select_source source = select_plain(select_keep(s, mir_constant(0)));
    select_negate(&source);
    return source;
}

void select_choice(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    ir_value condition = inst->few[0], if_true = inst->few[1], if_false = inst->few[2];
    if (select_strip_nots(s, &condition))
        SWAP(if_true, if_false);
    struct mir_slot mask = select_value(s, condition);
    struct mir_slot yes = select_value(s, if_true), no = select_value(s, if_false);
    if (select_is_scalar(s, value)) {
        choose_scalars(s, condition, select_define(s, value, MIR_SGPR), yes, no, 1);
        return;
    }

    struct select_source sources[] = {choice_source(s, if_false), choice_source(s, if_true),
                                      select_plain(mask)};
    select_vector(s, V_CNDMASK_B32, NULL, MIR_SLOTS(select_define(s, value, MIR_VGPR)), sources, 3);
}
