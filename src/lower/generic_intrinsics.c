/* The llvm.* intrinsics that are only arithmetic. */
#include "ir/intrinsic.h"
#include "lower/arithmetic.h"
#include "lower/floats.h"
#include "lower/integers.h"

#include <math.h>

/* One element of a call. */
struct element_call {
    enum ir_intrinsic intrinsic;
    struct lower_accuracy accuracy;
    struct str text;
    ir_type type; /* of the first operand */
    ir_type result_types[2];
    uint32_t bits, second_bits; /* of the first two operands */
    ir_value a, b, c;           /* an i1 is a dword here */
};

struct results {
    ir_value first, second;
};

static uint32_t bits_of(const struct lower *lower, ir_type type)
{
    return ir_type_info(lower->module, type)->bits;
}

static ir_value swap_bytes(struct lower *lower, uint32_t bits, ir_value a)
{
    struct lower_part *bytes = arena_new_uninit(lower->scratch, struct lower_part, bits / 8);
    for (uint32_t i = 0; i < bits / 8; i++)
        bytes[i] = (struct lower_part){a, bits - 8 - i * 8};
    return lower_pack(lower, bytes, bits / 8, 8);
}

static struct results add_with_overflow(struct lower *lower, const struct element_call *call,
                                        enum ir_op op, bool is_signed)
{
    ir_value result = lower_wide(lower, op, call->a, call->b);
    return (struct results){
        result, lower_overflows(lower, op, is_signed, call->bits, call->a, call->b, result)};
}

static ir_value full_product(struct lower *lower, const struct element_call *call, bool is_signed)
{
    uint32_t dwords = lower_dwords_for(2 * call->bits);
    ir_value a = lower_extend(lower, call->a, call->bits, is_signed, dwords);
    return lower_multiply(lower, a, lower_extend(lower, call->b, call->bits, is_signed, dwords));
}

/* The low `bits` of a longer number, and whether they lose any of it. */
static struct results narrow(struct lower *lower, ir_value wide, uint32_t bits, bool is_signed)
{
    uint32_t dwords = lower_dwords(lower, wide), first = bits / 32;
    ir_value kept = lower_extract(lower, lower_extend(lower, wide, bits, is_signed, dwords), first,
                                  dwords - first);
    ir_value lost = lower_compare_integers(lower, IR_NE, (dwords - first) * 32, kept,
                                           lower_extract(lower, wide, first, dwords - first));
    return (struct results){lower_extract(lower, wide, 0, lower_dwords_for(bits)), lost};
}

static ir_value saturate(struct lower *lower, ir_value wide, uint32_t bits, bool is_signed)
{
    struct results narrowed = narrow(lower, wide, bits, is_signed);
    uint32_t dwords = lower_dwords_for(bits);
    ir_value limit = lower_low_mask(lower, bits - is_signed, dwords);
    if (is_signed)
        limit = lower_wide(lower, IR_XOR, limit,
                           lower_extract(lower, lower_sign_mask(lower, wide), 0, dwords));
    return lower_select(lower, narrowed.second, limit, narrowed.first);
}

static ir_value saturating_shift(struct lower *lower, const struct element_call *call,
                                 bool is_signed)
{
    ir_value wide =
        lower_extend(lower, call->a, call->bits, is_signed, lower_dwords_for(2 * call->bits));
    ir_value count = lower_extend(lower, call->b, call->bits, false, 1);
    return saturate(lower, lower_shift(lower, IR_SHL, wide, count), call->bits, is_signed);
}

static ir_value fixed_point_product(struct lower *lower, const struct element_call *call,
                                    bool is_signed, bool saturates)
{
    ir_value wide = lower_shift(lower, is_signed ? IR_ASHR : IR_LSHR,
                                full_product(lower, call, is_signed), call->c);
    return saturates ? saturate(lower, wide, call->bits, is_signed) : wide;
}

static ir_value carryless_product(struct lower *lower, const struct element_call *call)
{
    ir_value zero = lower_zero(lower, lower_dwords_for(call->bits)), product = zero;
    for (uint32_t bit = 0; bit < call->bits; bit++) {
        ir_value term = lower_shift(lower, IR_SHL, call->a, lower_i32(lower, bit));
        term = lower_select(lower, lower_read(lower, (struct lower_part){call->b, bit}, 1), term,
                            zero);
        product = lower_wide(lower, IR_XOR, product, term);
    }
    return product;
}

static ir_value three_way_compare(struct lower *lower, const struct element_call *call,
                                  bool is_signed)
{
    ir_value is_above =
        lower_compare_integers(lower, is_signed ? IR_SGT : IR_UGT, call->bits, call->a, call->b);
    ir_value is_below =
        lower_compare_integers(lower, is_signed ? IR_SLT : IR_ULT, call->bits, call->a, call->b);
    ir_value order = lower_extend(lower, is_above, 1, false, 1);
    order = lower_select(lower, is_below, lower_i32(lower, UINT32_MAX), order);
    return lower_extend(lower, order, 32, true,
                        lower_dwords_for(bits_of(lower, call->result_types[0])));
}

/* A fat pointer's offset is its low dword; bits that the mask does not reach stay. */
static ir_value mask_pointer(struct lower *lower, const struct element_call *call)
{
    uint32_t dwords = lower_dwords_for(call->bits);
    ir_value cleared =
        lower_wide(lower, IR_XOR, call->b,
                   lower_integer_constant(lower, -1, lower_dwords_for(call->second_bits)));
    cleared = lower_extend(lower, cleared, call->second_bits, false, dwords);
    return lower_wide(
        lower, IR_AND, call->a,
        lower_wide(lower, IR_XOR, cleared, lower_integer_constant(lower, -1, dwords)));
}

static ir_value count_zeros(struct lower *lower, const struct element_call *call, enum ir_op op)
{
    ir_value count =
        lower_count_zeros(lower, op, call->bits, call->a, lower_equals(lower, call->b, 0));
    return lower_extend(lower, count, 32, false, lower_dwords_for(call->bits));
}

static ir_value one_integer(struct lower *lower, const struct element_call *call)
{
    enum ir_intrinsic intrinsic = call->intrinsic;
    switch (intrinsic) {
    case INTRINSIC_BSWAP:
        return swap_bytes(lower, call->bits, call->a);
    case INTRINSIC_CTLZ:
        return count_zeros(lower, call, IR_FIND_HIGH);
    case INTRINSIC_CTTZ:
        return count_zeros(lower, call, IR_FIND_LOW);
    case INTRINSIC_SSHL_SAT:
    case INTRINSIC_USHL_SAT:
        return saturating_shift(lower, call, intrinsic == INTRINSIC_SSHL_SAT);
    case INTRINSIC_CLMUL:
        return carryless_product(lower, call);
    case INTRINSIC_SMUL_FIX:
    case INTRINSIC_SMUL_FIX_SAT:
        return fixed_point_product(lower, call, true, intrinsic == INTRINSIC_SMUL_FIX_SAT);
    case INTRINSIC_UMUL_FIX:
    case INTRINSIC_UMUL_FIX_SAT:
        return fixed_point_product(lower, call, false, intrinsic == INTRINSIC_UMUL_FIX_SAT);
    case INTRINSIC_SCMP:
    case INTRINSIC_UCMP:
        return three_way_compare(lower, call, intrinsic == INTRINSIC_SCMP);
    default:
        return mask_pointer(lower, call);
    }
}

static struct results of_integers(struct lower *lower, const struct element_call *call)
{
    enum ir_intrinsic intrinsic = call->intrinsic;
    switch (intrinsic) {
    case INTRINSIC_SADD_WITH_OVERFLOW:
    case INTRINSIC_UADD_WITH_OVERFLOW:
        return add_with_overflow(lower, call, IR_ADD, intrinsic == INTRINSIC_SADD_WITH_OVERFLOW);
    case INTRINSIC_SSUB_WITH_OVERFLOW:
    case INTRINSIC_USUB_WITH_OVERFLOW:
        return add_with_overflow(lower, call, IR_SUB, intrinsic == INTRINSIC_SSUB_WITH_OVERFLOW);
    case INTRINSIC_SMUL_WITH_OVERFLOW:
        return narrow(lower, full_product(lower, call, true), call->bits, true);
    case INTRINSIC_UMUL_WITH_OVERFLOW:
        return narrow(lower, full_product(lower, call, false), call->bits, false);
    default:
        return (struct results){one_integer(lower, call), 0};
    }
}

/* The second operand, an integer, as a dword. One that does not fit is as good as the nearest. */
static ir_value exponent_operand(struct lower *lower, const struct element_call *call)
{
    uint32_t bits = call->second_bits;
    ir_value exponent = lower_clean(lower, call->b, bits, true);
    return bits > 32 ? saturate(lower, exponent, 32, true) : exponent;
}

/* Squares and multiplies for a constant exponent. */
static ir_value integer_power(struct lower *lower, const struct element_call *call)
{
    ir_type type = call->type;
    ir_value exponent = exponent_operand(lower, call);
    if (!lower_is_constant(lower, exponent))
        return type == IR_F64 ? 0 : lower_integer_power(lower, type, call->a, exponent);
    int64_t count = (int32_t)lower_bits(lower, exponent);
    ir_value one = lower_float(lower, type, 1), power = one, square = call->a;
    for (int64_t rest = MAX(count, -count); rest; rest /= 2) {
        if (rest % 2)
            power = power == one ? square : lower_fmul(lower, type, power, square);
        square = lower_fmul(lower, type, square, square);
    }
    return count < 0 ? lower_divide_floats(lower, type, call->accuracy, one, power) : power;
}

/* Gives 0 for an f64. */
static ir_value elementary_function(struct lower *lower, const struct element_call *call)
{
    ir_type type = call->type;
    unsigned flags = call->accuracy.flags;
    if (type == IR_F64)
        return 0;
    switch (call->intrinsic) {
    case INTRINSIC_EXP:
        return lower_exponential(lower, BASE_E, type, flags, call->a);
    case INTRINSIC_EXP2:
        return lower_exponential(lower, BASE_2, type, flags, call->a);
    case INTRINSIC_EXP10:
        return lower_exponential(lower, BASE_10, type, flags, call->a);
    case INTRINSIC_LOG:
        return lower_logarithm(lower, BASE_E, type, flags, call->a);
    case INTRINSIC_LOG2:
        return lower_logarithm(lower, BASE_2, type, flags, call->a);
    case INTRINSIC_LOG10:
        return lower_logarithm(lower, BASE_10, type, flags, call->a);
    case INTRINSIC_POW:
        return lower_power(lower, type, call->a, call->b);
    default:
        return lower_sine(lower, type, call->a, call->intrinsic == INTRINSIC_COS);
    }
}

/* Nothing else could reach across an arithmetic fence. */
static void forbid_contraction(struct lower *lower, ir_value value)
{
    struct ir_inst *inst = ir_inst(lower->low, value);
    while (inst->op == IR_FNEG || inst->op == IR_EXTRACT)
        inst = ir_inst(lower->low, inst->few[0]);
    inst->flags &= ~IR_CONTRACT;
}

static ir_value one_float(struct lower *lower, const struct element_call *call)
{
    ir_type type = call->type;
    ir_value a = call->a, b = call->b;
    unsigned flags = call->accuracy.flags;
    uint32_t result_bits = bits_of(lower, call->result_types[0]);
    switch (call->intrinsic) {
    case INTRINSIC_SQRT:
        return lower_square_root(lower, type, call->accuracy, a);
    case INTRINSIC_ROUND:
        return lower_round_away(lower, type, a);
    case INTRINSIC_COPYSIGN:
        return lower_copy_sign(lower, type, a, b);
    case INTRINSIC_MINIMUM:
        return lower_propagating_extremum(lower, IR_FMIN, type, flags, a, b);
    case INTRINSIC_MAXIMUM:
        return lower_propagating_extremum(lower, IR_FMAX, type, flags, a, b);
    case INTRINSIC_FMULADD:
        return lower_binary(lower, IR_FADD, type, lower_fmul(lower, type, a, b), call->c);
    case INTRINSIC_POWI:
        return integer_power(lower, call);
    case INTRINSIC_LDEXP:
        return lower_scale(lower, type, a, exponent_operand(lower, call));
    case INTRINSIC_IS_FPCLASS:
        return lower_test_class(lower, type, a, (unsigned)lower_bits(lower, b));
    case INTRINSIC_LRINT:
    case INTRINSIC_LLRINT:
        return lower_float_to_integer(lower, type, lower_unary(lower, IR_FRINT, type, a),
                                      result_bits, true);
    case INTRINSIC_LROUND:
    case INTRINSIC_LLROUND:
        return lower_float_to_integer(lower, type, lower_round_away(lower, type, a), result_bits,
                                      true);
    case INTRINSIC_FPTOSI_SAT:
    case INTRINSIC_FPTOUI_SAT:
        return lower_saturate_to_integer(lower, type, a, result_bits,
                                         call->intrinsic == INTRINSIC_FPTOSI_SAT);
    case INTRINSIC_FPTRUNC_ROUND:
        return lower_round_float(lower, call->result_types[0], type, call->text, a);
    case INTRINSIC_ARITHMETIC_FENCE:
        forbid_contraction(lower, a);
        return a;
    default:
        return elementary_function(lower, call);
    }
}

static struct results fraction_and_whole(struct lower *lower, ir_type type, ir_value a)
{
    ir_value whole = lower_unary(lower, IR_FTRUNC, type, a);
    ir_value is_infinite =
        lower_test_class(lower, type, a, CLASS_NEGATIVE_INFINITY | CLASS_POSITIVE_INFINITY);
    ir_value fraction = lower_fsub(lower, type, a, whole);
    fraction = lower_select(lower, is_infinite, lower_float(lower, type, 0), fraction);
    return (struct results){lower_copy_sign(lower, type, fraction, a), whole};
}

static struct results of_floats(struct lower *lower, const struct element_call *call)
{
    ir_type type = call->type;
    struct results results = {0};
    if (call->intrinsic == INTRINSIC_MODF)
        return fraction_and_whole(lower, type, call->a);
    if (call->intrinsic == INTRINSIC_FREXP) {
        results.first = lower_mantissa(lower, type, call->a);
        results.second = lower_extend(lower, lower_exponent(lower, type, call->a), 32, true,
                                      lower_dwords_for(bits_of(lower, call->result_types[1])));
        return results;
    }
    results.first = one_float(lower, call);
    if (!results.first)
        diag_fail(lower->diag,
                  "llvm.%s has no instruction for double; call the device library's function",
                  ir_intrinsic_name(call->intrinsic));
    if (call->intrinsic == INTRINSIC_SINCOS)
        results.second = lower_sine(lower, type, call->a, true);
    return results;
}

static struct results of_bf16(struct lower *lower, struct element_call call,
                              const ir_type *operand_types)
{
    if (call.intrinsic == INTRINSIC_COPYSIGN)
        return (struct results){lower_copy_sign(lower, IR_BF16, call.a, call.b), 0};
    ir_value *operands[] = {&call.a, &call.b, &call.c};
    for (unsigned i = 0; i < 3; i++)
        if (operand_types[i] == IR_BF16)
            *operands[i] = lower_resize_float(lower, IR_F32, IR_BF16, 0, *operands[i]);
    call.type = IR_F32;
    struct results results = of_floats(lower, &call);
    if (call.result_types[0] == IR_BF16)
        results.first =
            lower_resize_float(lower, IR_BF16, IR_F32, call.accuracy.flags, results.first);
    if (call.result_types[1] == IR_BF16)
        results.second =
            lower_resize_float(lower, IR_BF16, IR_F32, call.accuracy.flags, results.second);
    return results;
}

static ir_value operand_element(struct lower *lower, const struct ir_inst *inst, uint32_t index,
                                uint32_t element)
{
    if (index >= inst->operand_count)
        return 0;
    ir_value high = inst->few[index];
    ir_value low = lower_element(lower, high,
                                 lower_type_of(lower, high)->kind == IR_KIND_VECTOR ? element : 0);
    return lower_inst(lower, low)->type == IR_I1 ? lower_extend(lower, low, 1, false, 1) : low;
}

static void element_by_element(struct lower *lower, ir_value high, struct element_call call)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    ir_type types[3] = {0};
    for (uint32_t i = 0; i < inst->operand_count; i++)
        types[i] = lower_type_of(lower, inst->few[i])->element;
    uint32_t count = lower_type_of(lower, inst->few[0])->leaves;
    bool has_second = lower_type_of(lower, high)->kind == IR_KIND_STRUCT;
    call.type = types[0];
    call.bits = bits_of(lower, types[0]);
    call.second_bits = bits_of(lower, types[1]);
    call.result_types[0] = lower_leaf_of(lower->module, inst->type, 0).type;
    call.result_types[1] =
        has_second ? lower_leaf_of(lower->module, inst->type, count).type : IR_VOID;

    struct lower_part *leaves = lower_define_leaves(lower, high);
    for (uint32_t i = 0; i < count; i++) {
        call.a = operand_element(lower, inst, 0, i);
        call.b = operand_element(lower, inst, 1, i);
        call.c = operand_element(lower, inst, 2, i);
        struct results results = call.intrinsic <= INTRINSIC_PTRMASK ? of_integers(lower, &call)
                                 : call.type == IR_BF16              ? of_bf16(lower, call, types)
                                                                     : of_floats(lower, &call);
        leaves[i] = (struct lower_part){results.first, 0};
        if (has_second)
            leaves[count + i] = (struct lower_part){results.second, 0};
    }
}

bool lower_generic_intrinsic(struct lower *lower, ir_value high)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    const struct ir_call *record = &lower->module->calls.data[inst->aux];
    enum ir_intrinsic intrinsic = record->intrinsic;
    if (ir_intrinsic_group(intrinsic) != INTRINSIC_GROUP_GENERIC)
        return false;
    struct lower_accuracy accuracy = {.flags = (inst->flags & (IR_EFFECT - 1)) | lower->float_flags,
                                      .ulps = record->ulps};
    if (intrinsic >= INTRINSIC_VECTOR_REDUCE_ADD)
        lower_vector_intrinsic(lower, high, intrinsic, accuracy.flags);
    else if (intrinsic == INTRINSIC_FMULADD && lower->options->fp_contract != WAVEC_FP_CONTRACT_OFF)
        lower_arithmetic_as(lower, high, IR_FMA);
    else if (intrinsic == INTRINSIC_MINIMUMNUM || intrinsic == INTRINSIC_MAXIMUMNUM)
        lower_arithmetic_as(lower, high, intrinsic == INTRINSIC_MINIMUMNUM ? IR_FMIN : IR_FMAX);
    else
        element_by_element(lower, high,
                           (struct element_call){
                               .intrinsic = intrinsic, .accuracy = accuracy, .text = record->text});
    return true;
}
