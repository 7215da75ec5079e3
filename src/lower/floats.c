#include "lower/floats.h"

#include <math.h>

/* No GPU has bf16 arithmetic. It is done in f32, where it rounds as if once. */
static ir_value of_bf16(struct lower *lower, enum ir_op op, struct lower_accuracy accuracy,
                        ir_value a, ir_value b, ir_value c)
{
    if (op == IR_FNEG || op == IR_FABS)
        return lower_unary(lower, op, IR_F16, a);
    ir_value operands[] = {a, b, c};
    for (unsigned i = 0; i < 3 && operands[i]; i++)
        operands[i] = lower_resize_float(lower, IR_F32, IR_BF16, 0, operands[i]);
    ir_value result =
        lower_float_operation(lower, op, IR_F32, accuracy, operands[0], operands[1], operands[2]);
    if (op >= IR_FMIN && op <= IR_FRINT)
        return lower_op_constant(lower, IR_LSHR, result, 16);
    return lower_resize_float(lower, IR_BF16, IR_F32, accuracy.flags, result);
}

ir_value lower_float_operation(struct lower *lower, enum ir_op op, ir_type type,
                               struct lower_accuracy accuracy, ir_value a, ir_value b, ir_value c)
{
    if (op == IR_FSUB && type != IR_V2F16 && type != IR_V2F32 && lower_is_constant(lower, a) &&
        !lower->reads_mode && a == lower_float(lower, type, -0.0))
        return lower_float_operation(lower, IR_FNEG, type, accuracy, b, 0, 0);
    if (type == IR_BF16)
        return of_bf16(lower, op, accuracy, a, b, c);
    switch (op) {
    case IR_FSUB:
        op = IR_FADD;
        b = lower_unary(lower, IR_FNEG, type, b);
        break;
    case IR_FMIN:
    case IR_FMAX:
        return lower_extremum(lower, op, type, accuracy.flags, a, b);
    case IR_FDIV:
        return lower_divide_floats(lower, type, accuracy, a, b);
    case IR_FREM:
        return lower_float_remainder(lower, type, accuracy, a, b);
    default:
        break;
    }
    return lower_emit(lower, op, type, accuracy.flags, 0, (const ir_value[]){a, b, c},
                      c   ? 3
                      : b ? 2
                          : 1);
}

ir_value lower_compare_floats(struct lower *lower, enum ir_predicate predicate, ir_type type,
                              unsigned flags, ir_value a, ir_value b)
{
    if (type == IR_BF16) {
        a = lower_resize_float(lower, IR_F32, type, 0, a);
        b = lower_resize_float(lower, IR_F32, type, 0, b);
        type = IR_F32;
    }
    return lower_emit(lower, IR_FCMP, IR_I1, flags, ir_compare_aux(predicate, type),
                      OPERANDS(a, b));
}

ir_value lower_copy_sign(struct lower *lower, ir_type type, ir_value magnitude, ir_value sign)
{
    uint32_t top = type == IR_F64;
    uint32_t mask = type == IR_F32 || type == IR_F64    ? INT32_MAX
                    : type == IR_F16 || type == IR_BF16 ? 0x7fff
                                                        : 0x7fff7fff;
    const struct ir_inst *inst = lower_inst(lower, magnitude);
    if ((inst->op == IR_FABS || inst->op == IR_FNEG) && inst->type == type)
        magnitude = inst->few[0];
    ir_value word = lower_dword(lower, magnitude, top);
    sign = lower_dword(lower, sign, top);
    word = lower_valu(lower, V_BFI_B32, IR_I32, OPERANDS(lower_i32(lower, mask), word, sign));
    return top ? lower_pair(lower, lower_dword(lower, magnitude, 0), word) : word;
}

ir_value lower_propagating_extremum(struct lower *lower, enum ir_op op, ir_type type,
                                    unsigned flags, ir_value a, ir_value b)
{
    if (flags & IR_NO_NANS)
        return lower_emit(lower, op, type, flags, 0, OPERANDS(a, b));
    unsigned native = op == IR_FMIN ? lower_form(type, V_MINIMUM_F16, V_MINIMUM_F32, V_MINIMUM_F64)
                                    : lower_form(type, V_MAXIMUM_F16, V_MAXIMUM_F32, V_MAXIMUM_F64);
    if (lower_supports(lower, native))
        return lower_valu(lower, native, type, OPERANDS(a, b));
    native = op == IR_FMIN ? V_MINIMUM3_F32 : V_MAXIMUM3_F32;
    if (type == IR_F32 && lower_supports(lower, native))
        return lower_valu(lower, native, type, OPERANDS(a, b, b));
    ir_value has_nan = lower_compare(lower, IR_UNO, type, a, b);
    ir_value number = lower_binary(lower, op, type, a, b);
    return lower_select(lower, has_nan, lower_float(lower, type, NAN), number);
}

ir_value lower_test_class(struct lower *lower, ir_type type, ir_value a, unsigned classes)
{
    classes &= CLASS_ANY;
    if (!classes || classes == CLASS_ANY)
        return lower_i1(lower, classes);
    if (classes == CLASS_NAN || classes == (CLASS_ANY & ~CLASS_NAN))
        return lower_compare(lower, classes == CLASS_NAN ? IR_UNO : IR_ORD, type, a, a);
    return lower_valu(lower, lower_form(type, V_CMP_CLASS_F16, V_CMP_CLASS_F32, V_CMP_CLASS_F64),
                      IR_I1, OPERANDS(a, lower_i32(lower, classes)));
}

ir_value lower_round_away(struct lower *lower, ir_type type, ir_value a)
{
    ir_value whole = lower_unary(lower, IR_FTRUNC, type, a);
    ir_value fraction = lower_unary(lower, IR_FABS, type, lower_fsub(lower, type, a, whole));
    ir_value goes_up = lower_compare(lower, IR_OGE, type, fraction, lower_float(lower, type, 0.5));
    ir_value one = lower_float(lower, type, 1);
    ir_value step = lower_select(lower, goes_up, one, lower_float(lower, type, 0));
    return lower_binary(lower, IR_FADD, type, whole, lower_copy_sign(lower, type, step, a));
}

ir_value lower_scale(struct lower *lower, ir_type type, ir_value a, ir_value exponent)
{
    if (lower_equals(lower, exponent, 0))
        return a;
    if (type == IR_F16) {
        exponent = lower_op_constant(lower, IR_SMIN, exponent, INT16_MAX);
        exponent = lower_op_constant(lower, IR_SMAX, exponent, (uint32_t)INT16_MIN);
        exponent = lower_demand(lower, exponent, 0xffff);
    }
    return lower_valu(lower, lower_form(type, V_LDEXP_F16, V_LDEXP_F32, V_LDEXP_F64), type,
                      OPERANDS(a, exponent));
}

ir_value lower_mantissa(struct lower *lower, ir_type type, ir_value a)
{
    double number;
    if (lower_float_value(lower, a, type, &number) && isfinite(number))
        return lower_float(lower, type, frexp(number, &(int){0}));
    return lower_valu(lower, lower_form(type, V_FREXP_MANT_F16, V_FREXP_MANT_F32, V_FREXP_MANT_F64),
                      type, OPERANDS(a));
}

ir_value lower_exponent(struct lower *lower, ir_type type, ir_value a)
{
    double number;
    if (lower_float_value(lower, a, type, &number) && isfinite(number)) {
        int exponent;
        frexp(number, &exponent);
        return lower_i32(lower, (uint32_t)exponent);
    }
    unsigned op = lower_form(type, V_FREXP_EXP_I16_F16, V_FREXP_EXP_I32_F32, V_FREXP_EXP_I32_F64);
    ir_value exponent = lower_valu(lower, op, IR_I32, OPERANDS(a));
    return type == IR_F16 ? lower_extend(lower, exponent, 16, true, 1) : exponent;
}
