/* Constant propagation, in one walk. It serves the passes that must see constants before lowering
 * does: it settles branches, trip counts and the indices into allocas. */
#include "opt/edit.h"
#include "opt/module.h"

static bool evaluate_binary(enum ir_op op, unsigned bits, uint64_t a, uint64_t b, uint64_t *result)
{
    int64_t signed_a = sign_extend(a, bits);
    int64_t signed_b = sign_extend(b, bits);
    if ((op >= IR_SHL && op <= IR_ASHR && b >= bits) ||
        (op >= IR_UDIV && op <= IR_SREM && signed_b <= 0))
        return false;
    switch (op) {
#define CASE(op, expression)                                                                       \
    case IR_##op:                                                                                  \
        *result = (uint64_t)(expression);                                                          \
        return true
        CASE(ADD, a + b);
        CASE(SUB, a - b);
        CASE(MUL, a * b);
        CASE(AND, a & b);
        CASE(OR, a | b);
        CASE(XOR, a ^ b);
        CASE(SHL, a << b);
        CASE(LSHR, a >> b);
        CASE(ASHR, signed_a >> b);
        CASE(UMIN, MIN(a, b));
        CASE(UMAX, MAX(a, b));
        CASE(SMIN, MIN(signed_a, signed_b));
        CASE(SMAX, MAX(signed_a, signed_b));
        CASE(UDIV, a / b);
        CASE(UREM, a % b);
        CASE(SDIV, signed_a / signed_b);
        CASE(SREM, signed_a % signed_b);
#undef CASE
    default:
        return false;
    }
}

static unsigned integer_bits(const struct ir_func *func, ir_type type)
{
    const struct ir_type_info *info = ir_type_info(func->module, type);
    return info->kind == IR_KIND_INTEGER && info->bits <= 64 ? info->bits : 0;
}

bool opt_evaluate(const struct ir_func *func, const struct ir_inst *inst, const uint64_t *operands,
                  uint64_t *result)
{
    unsigned bits = integer_bits(func, inst->type);
    unsigned source_bits =
        inst->operand_count ? integer_bits(func, ir_inst(func, ir_operands(inst)[0])->type) : 0;
    if (!bits || !source_bits)
        return false;
    if (inst->op == IR_ICMP)
        *result = ir_integers_satisfy(ir_predicate_of(inst), source_bits, operands[0], operands[1]);
    else if (inst->op == IR_SELECT)
        *result = operands[0] ? operands[1] : operands[2];
    else if (inst->op == IR_SEXT)
        *result = (uint64_t)sign_extend(operands[0], source_bits);
    else if (inst->op == IR_ZEXT || inst->op == IR_TRUNC || inst->op == IR_NARROW ||
             inst->op == IR_FREEZE)
        *result = operands[0];
    else if (inst->operand_count != 2 ||
             !evaluate_binary(inst->op, bits, operands[0], operands[1], result))
        return false;
    *result &= low_mask(bits);
    return true;
}

static bool is_constant(const struct ir_func *func, ir_value value)
{
    return ir_inst(func, value)->op == IR_CONSTANT;
}

static ir_value fold_load(struct ir_func *func, const struct ir_inst *load)
{
    enum { MOST_STEPS = 8 };
    const struct ir_type_info *info = ir_type_info(func->module, load->type);
    if (load->flags & IR_EFFECT || info->kind > IR_KIND_FLOAT || info->bits > 64)
        return 0;
    uint64_t offset = 0;
    const struct ir_inst *pointer = ir_inst(func, load->few[0]);
    for (unsigned step = 0; step < MOST_STEPS; step++, pointer = ir_inst(func, pointer->few[0])) {
        if (pointer->op == IR_PTR_ADD && is_constant(func, pointer->few[1])) {
            const struct ir_inst *index = ir_inst(func, pointer->few[1]);
            offset += (uint64_t)sign_extend(
                          index->bits, MIN(ir_type_info(func->module, index->type)->bits, 64)) *
                      pointer->aux;
        } else if (pointer->op != IR_ADDRSPACECAST) {
            break;
        }
    }
    if (pointer->op != IR_GLOBAL)
        return 0;
    const struct ir_global *global = &func->module->globals.data[pointer->aux];
    uint64_t size = ir_stored_size(info);
    if (!opt_has_known_bytes(global) || offset > global->size || size > global->size - offset)
        return 0;
    uint64_t bits = 0;
    for (uint64_t i = 0; global->bytes && i < size; i++)
        bits |= (uint64_t)global->bytes[offset + i] << 8 * i;
    return ir_constant(func, load->type, bits);
}

/* An operand that leaves the other as it is, or that settles the result. */
static ir_value fold_identity(const struct ir_func *func, const struct ir_inst *inst)
{
    bool commutes = ir_op_properties[inst->op] & IR_OP_COMMUTES;
    bool swapped = commutes && is_constant(func, inst->few[0]);
    ir_value other = inst->few[swapped];
    ir_value constant = inst->few[!swapped];
    if (!is_constant(func, constant))
        return 0;
    uint64_t bits = ir_inst(func, constant)->bits;
    if (bits == 0)
        return inst->op == IR_AND || inst->op == IR_MUL ? constant : other;
    if (inst->type == IR_I1 && (inst->op == IR_AND || inst->op == IR_OR))
        return inst->op == IR_AND ? other : constant;
    return 0;
}

/* A cast that undoes the one before it. */
static ir_value fold_cast(const struct ir_func *func, const struct ir_inst *inst)
{
    const struct ir_inst *inner = ir_inst(func, inst->few[0]);
    bool undoes = (inst->op == IR_BITCAST && inner->op == IR_BITCAST) ||
                  (inst->op == IR_TRUNC && (inner->op == IR_ZEXT || inner->op == IR_SEXT)) ||
                  (inst->op == IR_INTTOPTR && inner->op == IR_PTRTOINT &&
                   ir_type_info(func->module, inner->type)->bits ==
                       ir_type_info(func->module, inst->type)->bits);
    return undoes && ir_inst(func, inner->few[0])->type == inst->type ? inner->few[0] : 0;
}

static ir_value fold_inst(struct ir_func *func, const struct ir_inst *inst)
{
    uint64_t operands[IR_INLINE_OPERANDS];
    uint32_t known = 0;
    if (inst->operand_count > IR_INLINE_OPERANDS)
        return 0;
    for (; known < inst->operand_count && is_constant(func, inst->few[known]); known++)
        operands[known] = ir_inst(func, inst->few[known])->bits;
    uint64_t result;
    if (known == inst->operand_count && opt_evaluate(func, inst, operands, &result))
        return ir_constant(func, inst->type, result);
    if (inst->op == IR_SELECT && known > 0)
        return inst->few[operands[0] ? 1 : 2];
    if ((inst->op >= IR_ADD && inst->op <= IR_ASHR) || inst->op == IR_PTR_ADD)
        return fold_identity(func, inst);
    if (inst->op >= IR_TRUNC && inst->op <= IR_INTTOPTR)
        return fold_cast(func, inst);
    return inst->op == IR_LOAD ? fold_load(func, inst) : 0;
}

struct folder {
    struct ir_func *func;
    struct opt_forwarding forwarding;
    bool *reached;
};

static bool leads_to(const struct folder *folder, uint32_t source, uint32_t block)
{
    const vec_u32 *successors = &ir_block(folder->func, source)->successors;
    return source >= block ||
           (folder->reached[source] && (successors->count > 1 || successors->data[0] == block));
}

static ir_value fold_phi(const struct folder *folder, ir_value value)
{
    const struct ir_inst *phi = ir_inst(folder->func, value);
    ir_value only = 0;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        ir_value operand = ir_operands(phi)[i];
        if (operand == value || !leads_to(folder, ir_phi_blocks(folder->func, phi)[i], phi->block))
            continue;
        if (only && operand != only)
            return 0;
        only = operand;
    }
    return only;
}

static bool fold_block(struct folder *folder, uint32_t index)
{
    struct ir_func *func = folder->func;
    const struct ir_block *block = ir_block(func, index);
    bool changed = false;
    for (uint32_t i = 0; i < block->insts.count; i++) {
        ir_value value = block->insts.data[i];
        opt_forward_operands(func, folder->forwarding, value);
        struct ir_inst inst = *ir_inst(func, value);
        folder->forwarding.to[value] =
            inst.op == IR_PHI ? fold_phi(folder, value) : fold_inst(func, &inst);
        changed |= folder->forwarding.to[value] != 0;
        if (inst.op == IR_BRANCH && is_constant(func, inst.few[0])) {
            opt_take_edge(func, index, !ir_inst(func, inst.few[0])->bits);
            changed = true;
        }
    }
    for (uint32_t i = 0; i < block->successors.count; i++)
        folder->reached[block->successors.data[i]] = true;
    return changed;
}

bool opt_fold(struct ir_func *func, struct arena *scratch)
{
    struct folder folder = {func, opt_new_forwarding(func, scratch),
                            arena_new(scratch, bool, func->blocks.count)};
    folder.reached[0] = true;
    bool changed = false;
    for (uint32_t block = 0; block < func->blocks.count; block++)
        if (folder.reached[block])
            changed |= fold_block(&folder, block);
    if (changed)
        opt_apply_forwarding(func, folder.forwarding);
    return changed;
}
