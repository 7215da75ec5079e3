/* Float constants, and folds of float arithmetic and conversions. */
#include "lower/bytes.h"
#include "lower/floats.h"

#include <math.h>

static uint32_t half_bits(double value)
{
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    if (value == 0 || !isfinite(value))
        return sign | (value == 0 ? 0 : isinf(value) ? 0x7c00 : 0x7e00);
    int exponent;
    double mantissa = frexp(fabs(value), &exponent);
    return sign | (((uint32_t)(exponent + 13) << 10) + (uint32_t)(mantissa * 0x800));
}

ir_value lower_float(struct lower *lower, ir_type type, double value)
{
    if (type == IR_F16)
        return lower_i32(lower, half_bits(value));
    if (type == IR_F64) {
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        return lower_i64(lower, bits);
    }
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return lower_i32(lower, type == IR_BF16 ? bits >> 16 : bits);
}

bool lower_float_value(const struct lower *lower, ir_value value, ir_type type, double *number)
{
    if (!lower_is_constant(lower, value) || (type != IR_F16 && type != IR_F32 && type != IR_F64))
        return false;
    int fraction_bits = (int)lower_form(type, 10, 23, 52),
        exponent_bits = (int)lower_form(type, 5, 8, 11);
    uint64_t bits = lower_bits(lower, value), fraction = bits & low_mask(fraction_bits);
    int top = (int)low_mask(exponent_bits), exponent = (int)(bits >> fraction_bits) & top;
    if (exponent == top)
        *number = fraction ? NAN : INFINITY;
    else if (exponent)
        *number = ldexp(1 + ldexp((double)fraction, -fraction_bits), exponent - top / 2);
    else
        *number = 0;
    if (bits >> (fraction_bits + exponent_bits) & 1)
        *number = -*number;
    return exponent || !fraction;
}

ir_value lower_fraction_source(const struct lower *lower, ir_value a, ir_value b)
{
    const struct ir_inst *sum = lower_inst(lower, a);
    if (!lower_equals(lower, b, 0x3f7fffff) || sum->op != IR_FADD || sum->type != IR_F32)
        return 0;
    const struct ir_inst *negation = lower_inst(lower, sum->few[1]);
    if (negation->op != IR_FNEG || negation->type != IR_F32)
        return 0;
    const struct ir_inst *floor = lower_inst(lower, negation->few[0]);
    return floor->op == IR_FFLOOR && floor->type == IR_F32 && floor->few[0] == sum->few[0]
               ? sum->few[0]
               : 0;
}

static uint64_t sign_mask(ir_type type)
{
    switch (type) {
    case IR_F16:
        return 0x8000;
    case IR_V2F16:
        return 0x80008000;
    case IR_F32:
        return UINT64_C(1) << 31;
    case IR_V2F32:
        return UINT64_C(1) << 63 | UINT64_C(1) << 31;
    default:
        return UINT64_C(1) << 63;
    }
}

static ir_value fold_sign(struct lower *lower, const struct lower_node *node)
{
    const struct ir_inst *inst = lower_inst(lower, node->a);
    uint64_t signs = sign_mask(node->type);
    if (inst->op == IR_CONSTANT) {
        uint64_t bits = node->op == IR_FNEG ? inst->bits ^ signs : inst->bits & ~signs;
        return signs >> 32 ? lower_i64(lower, bits) : lower_i32(lower, (uint32_t)bits);
    }
    if (node->op == IR_FABS && !(lower_maximum(lower, node->a) & signs))
        return node->a;
    if (inst->type != node->type || (inst->op != IR_FNEG && inst->op != IR_FABS))
        return 0;
    if (node->op == IR_FABS)
        return lower_unary(lower, IR_FABS, node->type, inst->few[0]);
    return inst->op == IR_FNEG ? inst->few[0] : 0;
}

/* A result that needs the GPU's own treatment of NaNs and denormals is left to it. */
static ir_value constant_result(struct lower *lower, ir_type type, double value)
{
    if (type == IR_F32 && value != 0 && !isnormal((float)value))
        return 0;
    return type != IR_F16 && (value == 0 || isnormal(value)) ? lower_float(lower, type, value) : 0;
}

/* In doubles a sum or product of floats rounds as if once. */
static ir_value fold_constants(struct lower *lower, const struct lower_node *node)
{
    double a, b = 0, c;
    ir_type source = node->op >= IR_FPEXT ? (ir_type)node->aux : node->type;
    if (!lower_float_value(lower, node->a, source, &a) ||
        (node->b && !lower_float_value(lower, node->b, source, &b)))
        return 0;
    switch (node->op) {
    case IR_FADD:
        return constant_result(lower, node->type, a + b);
    case IR_FMUL:
        return constant_result(lower, node->type, a * b);
    case IR_FMA:
        return source == IR_F64 && lower_float_value(lower, node->c, source, &c)
                   ? constant_result(lower, source, fma(a, b, c))
                   : 0;
    case IR_FCANONICALIZE:
    case IR_FPEXT:
    case IR_FPTRUNC:
        return constant_result(lower, node->type, a);
    case IR_FPTOUI:
    case IR_FPTOSI:
        return a >= 0 && a <= INT32_MAX ? lower_i32(lower, (uint32_t)a) : 0;
    default:
        return 0;
    }
}

/* Adding zero, and multiplying by one or minus one. */
static ir_value fold_identity(struct lower *lower, const struct lower_node *node)
{
    double number;
    if (!lower_float_value(lower, node->b, node->type, &number))
        return 0;
    if (node->op == IR_FADD)
        return number == 0 && (signbit(number) || node->flags & IR_NO_SIGNED_ZEROS) ? node->a : 0;
    if (number == -1)
        return lower_unary(lower, IR_FNEG, node->type, node->a);
    return number == 1 ? node->a : 0;
}

static ir_value fold_from_integer(struct lower *lower, struct lower_node *node)
{
    struct ir_inst inst = *lower_inst(lower, node->a);
    if (inst.op == IR_CONSTANT)
        return lower_float(lower, node->type,
                           node->op == IR_SITOFP ? (double)(int32_t)inst.bits : (double)inst.bits);
    if (inst.op == IR_SELECT && lower_is_constant(lower, inst.few[1]) &&
        lower_is_constant(lower, inst.few[2])) {
        ir_value if_true = lower_convert(lower, node->op, node->type, IR_I32, inst.few[1]);
        return lower_select(lower, inst.few[0], if_true,
                            lower_convert(lower, node->op, node->type, IR_I32, inst.few[2]));
    }
    if (node->type != IR_F32 || lower_unsigned_width(lower, node->a) > 8)
        return 0;
    static const uint16_t of_byte[] = {V_CVT_F32_UBYTE0, V_CVT_F32_UBYTE1, V_CVT_F32_UBYTE2,
                                       V_CVT_F32_UBYTE3};
    struct lower_byte byte = lower_trace_byte(lower, (struct lower_byte){node->a, 0});
    if (!byte.dword || byte.dword == node->a)
        return 0;
    return lower_valu(lower, of_byte[byte.index], IR_F32, OPERANDS(byte.dword));
}

static bool rounds(enum ir_op op)
{
    return op == IR_FADD || op == IR_FMUL || op == IR_FMA || op == IR_FPTRUNC || op == IR_UITOFP ||
           op == IR_SITOFP;
}

ir_value lower_fold_float(struct lower *lower, struct lower_node *node)
{
    if (lower->reads_mode && rounds(node->op))
        return lower_number(lower, node->op, node->type, IR_READS, node->aux,
                            (ir_value[]){node->a, node->b, node->c}, 1 + !!node->b + !!node->c);
    switch (node->op) {
    case IR_FNEG:
    case IR_FABS:
        return fold_sign(lower, node);
    case IR_FCANONICALIZE: {
        const struct ir_inst *inst = lower_inst(lower, node->a);
        bool is_arithmetic = inst->op >= IR_FADD && inst->op <= IR_FRINT && inst->op != IR_FNEG &&
                             inst->op != IR_FABS;
        if (is_arithmetic && inst->type == node->type)
            return node->a;
        break;
    }
    case IR_UITOFP:
    case IR_SITOFP:
        return fold_from_integer(lower, node);
    case IR_FADD:
    case IR_FMUL:
        if (lower_is_constant(lower, node->b) && !lower_is_constant(lower, node->a))
            return fold_identity(lower, node);
        break;
    case IR_FPEXT:
        if (node->aux == IR_F16)
            node->a = lower_demand(lower, node->a, 0xffff);
        break;
    case IR_FPTRUNC: {
        const struct ir_inst *inst = lower_inst(lower, node->a);
        if (inst->op == IR_FPEXT && inst->aux == node->type && inst->type == node->aux)
            return inst->few[0];
        break;
    }
    default:
        break;
    }
    return lower_is_constant(lower, node->a) ? fold_constants(lower, node) : 0;
}
