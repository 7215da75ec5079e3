#include "lower/moves.h"

#include "ir/intrinsic.h"
#include "lower/fold.h"

static uint32_t element_bits(const struct lower *lower, ir_value high)
{
    return ir_type_info(lower->module, lower_type_of(lower, high)->element)->bits;
}

static struct lower_part undefined_part(struct lower *lower, uint32_t bits)
{
    return (struct lower_part){lower_undef(lower, lower_dwords_for(bits)), 0};
}

static void bitcast(struct lower *lower, ir_value high, ir_value source)
{
    uint32_t from = element_bits(lower, source), to = element_bits(lower, high);
    struct lower_part first = lower_leaf_part(lower, source, 0);
    uint32_t count = lower_type_of(lower, high)->leaves;
    if (!lower->values[source].leaves) {
        lower_define_part(lower, high, first);
        return;
    }
    struct lower_part *leaves = lower_define_leaves(lower, high);
    for (uint32_t i = 0; i < count; i++) {
        if (from % to) {
            leaves[i] = (struct lower_part){lower_bit_range(lower, source, i * to, to), 0};
            continue;
        }
        leaves[i] = lower_leaf_part(lower, source, i * to / from);
        leaves[i].offset += i * to % from;
    }
}

/* opt_settle_frozen has left only what lowering itself finds undefined. */
static void freeze(struct lower *lower, ir_value high, ir_value source)
{
    uint32_t count = lower_type_of(lower, high)->leaves;
    struct lower_part *leaves = lower_define_leaves(lower, high);
    lower_copy_leaves(lower, leaves, source, 0, count);
    for (uint32_t i = 0; i < count; i++)
        if (lower_is_undef(lower, leaves[i].value))
            leaves[i].value = lower_zero(lower, lower_dwords(lower, leaves[i].value));
}

/* Whether the low value is one that nothing else can mean, so that a range holds for all its uses.
 * An intrinsic's is not: another call shares it, perhaps in lanes that never make this one. */
static bool is_own_source(const struct lower *lower, ir_value high)
{
    enum ir_op op = ir_inst(lower->high, high)->op;
    return lower->use_counts[high] == 1 && (op == IR_LOAD || op == IR_CALL || op == IR_ARGUMENT);
}

static void narrow(struct lower *lower, ir_value high, ir_value source, uint32_t kept_bits)
{
    const struct ir_type_info *info = lower_type_of(lower, high);
    if (info->kind == IR_KIND_VECTOR || info->bits == 1 || info->bits > 64) {
        lower_define_same(lower, high, source);
        return;
    }
    ir_value value = lower_scalar(lower, source);
    const struct ir_inst *origin = ir_inst(lower->high, source);
    if (is_own_source(lower, source) &&
        (origin->block == IR_NONE ? 0 : origin->block) == lower->block)
        lower_assume_zeros(lower, value, low_mask(info->bits) & ~low_mask(kept_bits));
    if (info->bits > 32 && kept_bits <= 32) {
        ir_value low = lower_dword(lower, value, 0);
        value = lower_pair(lower, low, lower_i32(lower, 0));
    }
    lower_define(lower, high, value);
}

/* The list of an insertion that only the next one uses passes on, so that a chain is linear. */
static struct lower_part *leaves_to_change(struct lower *lower, ir_value high, ir_value source)
{
    enum ir_op op = ir_inst(lower->high, source)->op;
    if ((op == IR_INSERT_ELEMENT || op == IR_INSERT_VALUE) && lower->use_counts[source] == 1 &&
        lower->values[source].leaves && ir_inst(lower->high, source)->block != IR_NONE) {
        lower_define_same(lower, high, source);
        return lower->values[high].leaves;
    }
    struct lower_part *leaves = lower_define_leaves(lower, high);
    lower_copy_leaves(lower, leaves, source, 0, lower_type_of(lower, high)->leaves);
    return leaves;
}

/* An index that is too large gives poison, so its low dword will do. */
static ir_value index_of(struct lower *lower, ir_value high)
{
    return lower_extend(lower, lower_scalar(lower, high), lower_type_of(lower, high)->bits, false,
                        1);
}

/* How many elements a dynamic index treats as one dword. */
static uint32_t elements_per_unit(uint32_t bits)
{
    return bits == 8 || bits == 16 ? 32 / bits : 1;
}

static ir_value unit_of(struct lower *lower, ir_value vector, uint32_t unit, uint32_t per_unit)
{
    if (per_unit == 1)
        return lower_element(lower, vector, unit);
    uint32_t first = unit * per_unit;
    return lower_elements(lower, vector, first,
                          MIN(per_unit, lower_type_of(lower, vector)->leaves - first));
}

/* A tree of selects, with one test for each bit of the index. */
static ir_value extract_dynamic(struct lower *lower, ir_value vector, ir_value index)
{
    uint32_t bits = element_bits(lower, vector), per_unit = elements_per_unit(bits);
    uint32_t count = (uint32_t)divide_up(lower_type_of(lower, vector)->leaves, per_unit);
    ir_value *units = arena_new_uninit(lower->scratch, ir_value, count);
    for (uint32_t i = 0; i < count; i++)
        units[i] = unit_of(lower, vector, i, per_unit);
    for (uint32_t step = per_unit; count > 1; step *= 2, count = (count + 1) / 2) {
        ir_value is_odd =
            count == 2 ? lower_compare(lower, IR_UGE, IR_I32, index, lower_i32(lower, step))
                       : lower_read(lower, (struct lower_part){index, trailing_zeros(step)}, 1);
        for (uint32_t i = 0; i < count; i += 2)
            units[i / 2] =
                i + 1 < count ? lower_select(lower, is_odd, units[i + 1], units[i]) : units[i];
    }
    if (per_unit == 1)
        return units[0];
    return lower_op(lower, IR_LSHR, units[0], lower_op_constant(lower, IR_MUL, index, bits));
}

static void extract_element(struct lower *lower, ir_value high, const ir_value *operands)
{
    const struct ir_inst *position = ir_inst(lower->high, operands[1]);
    ir_value index = position->op == IR_CONSTANT ? 0 : index_of(lower, operands[1]);
    if (index && !lower_is_constant(lower, index)) {
        lower_define(lower, high, extract_dynamic(lower, operands[0], index));
        return;
    }
    uint64_t leaf = index ? lower_bits(lower, index) : position->bits;
    lower_define_part(lower, high,
                      leaf < lower_type_of(lower, operands[0])->leaves
                          ? lower_leaf_part(lower, operands[0], (uint32_t)leaf)
                          : undefined_part(lower, element_bits(lower, high)));
}

static void insert_dynamic(struct lower *lower, ir_value high, const ir_value *operands,
                           ir_value index)
{
    uint32_t bits = element_bits(lower, high), per_unit = elements_per_unit(bits);
    uint32_t count = lower_type_of(lower, high)->leaves;
    ir_value element = lower_scalar(lower, operands[1]), mask = 0;
    if (per_unit > 1) {
        ir_value shift = lower_op_constant(lower, IR_MUL, index, bits);
        mask = lower_op(lower, IR_SHL, lower_i32(lower, (uint32_t)low_mask(bits)), shift);
        element = lower_op(lower, IR_SHL, element, shift);
        index = lower_op_constant(lower, IR_LSHR, index, trailing_zeros(per_unit));
    }
    struct lower_part *leaves = lower_define_leaves(lower, high);
    for (uint32_t first = 0; first < count; first += per_unit) {
        ir_value old = unit_of(lower, operands[0], first / per_unit, per_unit);
        ir_value unit = mask ? lower_merge_bits(lower, mask, element, old) : element;
        if (count > per_unit) {
            ir_value number = lower_i32(lower, first / per_unit);
            unit =
                lower_select(lower, lower_compare(lower, IR_EQ, IR_I32, index, number), unit, old);
        }
        for (uint32_t i = first; i < MIN(count, first + per_unit); i++)
            leaves[i] = (struct lower_part){unit, (i - first) * bits};
    }
}

static void insert_element(struct lower *lower, ir_value high, const ir_value *operands)
{
    const struct ir_inst *position = ir_inst(lower->high, operands[2]);
    ir_value index = position->op == IR_CONSTANT ? 0 : index_of(lower, operands[2]);
    if (index && !lower_is_constant(lower, index)) {
        insert_dynamic(lower, high, operands, index);
        return;
    }
    uint64_t leaf = index ? lower_bits(lower, index) : position->bits;
    struct lower_part *leaves = leaves_to_change(lower, high, operands[0]);
    if (leaf < lower_type_of(lower, high)->leaves)
        leaves[leaf] = lower_leaf_part(lower, operands[1], 0);
}

static void shuffle(struct lower *lower, ir_value high, const struct ir_inst *inst)
{
    uint32_t count = lower_type_of(lower, high)->leaves;
    uint32_t source_count = lower_type_of(lower, inst->few[0])->leaves;
    struct lower_part *leaves = lower_define_leaves(lower, high);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t choice = lower->module->words.data[inst->aux + i];
        if (choice >= 2 * source_count)
            leaves[i] = undefined_part(lower, element_bits(lower, high));
        else if (choice >= source_count)
            leaves[i] = lower_leaf_part(lower, inst->few[1], choice - source_count);
        else
            leaves[i] = lower_leaf_part(lower, inst->few[0], choice);
    }
}

void lower_move(struct lower *lower, ir_value high)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    const ir_value *operands = inst->few;
    switch (inst->op) {
    case IR_BITCAST:
        bitcast(lower, high, operands[0]);
        break;
    case IR_FREEZE:
        freeze(lower, high, operands[0]);
        break;
    case IR_NARROW:
        narrow(lower, high, operands[0], inst->aux);
        break;
    case IR_EXTRACT_ELEMENT:
        extract_element(lower, high, operands);
        break;
    case IR_INSERT_ELEMENT:
        insert_element(lower, high, operands);
        break;
    case IR_SHUFFLE:
        shuffle(lower, high, inst);
        break;
    case IR_EXTRACT_VALUE:
        lower_copy_leaves(lower, lower_define_leaves(lower, high), operands[0], inst->aux,
                          lower_type_of(lower, high)->leaves);
        break;
    default:
        lower_copy_leaves(lower, leaves_to_change(lower, high, operands[0]) + inst->aux,
                          operands[1], 0, lower_type_of(lower, operands[1])->leaves);
    }
}
