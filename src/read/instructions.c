/* Instructions that only compute. */
#include "read/build.h"

void read_check_value_type(struct reader *reader, ir_type type)
{
    read_require(reader, type != IR_VOID, "a value cannot have this type");
    read_require(reader, read_info(reader, type)->leaves <= READ_MOST_LEAVES,
                 "a value has more than %d elements", READ_MOST_LEAVES);
}

ir_type read_vector_type(struct reader *reader, ir_type element, uint64_t count)
{
    enum ir_type_kind kind = read_info(reader, element)->kind;
    read_require(reader, kind != IR_KIND_VOID && kind < IR_KIND_VECTOR,
                 "a vector's elements must be scalars");
    read_require(reader, count > 0 && count <= IR_MOST_VECTOR_ELEMENTS,
                 "a vector must have 1 to %d elements", IR_MOST_VECTOR_ELEMENTS);
    return ir_vector_type(reader->types, element, (uint32_t)count);
}

uint8_t read_alignment_log2(struct reader *reader, uint64_t alignment)
{
    read_require(reader, is_power_of_two(alignment) && alignment <= UINT64_C(1) << 32,
                 "an alignment must be a power of two, at most 2^32");
    return (uint8_t)MIN(trailing_zeros(alignment), 31);
}

static inline void require_same_type(struct reader *reader, ir_value a, ir_value b)
{
    read_require(reader, read_type_of(reader, a) == read_type_of(reader, b),
                 "the operands have different types");
}

static inline void require_kind(struct reader *reader, ir_type type, enum ir_type_kind kind)
{
    read_require(reader, read_scalar_kind(reader, type) == kind, "the operand must be %s",
                 kind == IR_KIND_INTEGER ? "an integer"
                 : kind == IR_KIND_FLOAT ? "a floating-point value"
                                         : "a pointer");
}

ir_value read_binary(struct reader *reader, enum ir_op op, unsigned flags, ir_value a, ir_value b)
{
    ir_type type = read_type_of(reader, a);
    require_same_type(reader, a, b);
    require_kind(reader, type, op >= IR_FADD ? IR_KIND_FLOAT : IR_KIND_INTEGER);
    uint32_t aux = 0;
    if (op == IR_FDIV)
        memcpy(&aux, &reader->notes.ulps, sizeof aux);
    return read_emit(reader, op, type, flags, aux, (ir_value[]){a, b}, 2);
}

ir_value read_unary(struct reader *reader, enum ir_op op, unsigned flags, ir_value operand)
{
    ir_type type = read_type_of(reader, operand);
    read_check_value_type(reader, type);
    if (op == IR_FNEG)
        require_kind(reader, type, IR_KIND_FLOAT);
    reader->module->may_freeze |= op == IR_FREEZE;
    return read_emit(reader, op, type, flags, 0, &operand, 1);
}

ir_value read_compare(struct reader *reader, enum ir_predicate predicate, unsigned flags,
                      ir_value a, ir_value b)
{
    ir_type type = read_type_of(reader, a);
    bool is_float = predicate <= IR_TRUE;
    require_same_type(reader, a, b);
    if (is_float || read_scalar_kind(reader, type) != IR_KIND_POINTER)
        require_kind(reader, type, is_float ? IR_KIND_FLOAT : IR_KIND_INTEGER);
    const struct ir_type_info *info = read_info(reader, type);
    ir_type result =
        info->kind == IR_KIND_VECTOR ? read_vector_type(reader, IR_I1, info->count) : IR_I1;
    return read_emit(reader, is_float ? IR_FCMP : IR_ICMP, result, is_float ? flags : 0,
                     ir_compare_aux(predicate, type), (ir_value[]){a, b}, 2);
}

static bool have_same_length(const struct ir_type_info *a, const struct ir_type_info *b)
{
    return (a->kind == IR_KIND_VECTOR) == (b->kind == IR_KIND_VECTOR) && a->count == b->count;
}

ir_value read_select(struct reader *reader, unsigned flags, const ir_value operands[3])
{
    ir_type type = read_type_of(reader, operands[1]);
    const struct ir_type_info *condition = read_info_of(reader, operands[0]);
    require_same_type(reader, operands[1], operands[2]);
    read_check_value_type(reader, type);
    read_require(reader,
                 condition->element == IR_I1 &&
                     (condition->kind == IR_KIND_INTEGER ||
                      (condition->kind == IR_KIND_VECTOR &&
                       have_same_length(condition, read_info(reader, type)))),
                 "the condition must be an i1, or one for each element");
    return read_emit(reader, IR_SELECT, type, flags, 0, operands, 3);
}

enum width_change { ANY_WIDTH, WIDER, NARROWER };

static const struct {
    uint8_t from, to, change;
} cast_rules[] = {
#define RULE(op, from, to, change) [IR_##op - IR_FPEXT] = {IR_KIND_##from, IR_KIND_##to, change}
    RULE(FPEXT, FLOAT, FLOAT, WIDER),
    RULE(FPTRUNC, FLOAT, FLOAT, NARROWER),
    RULE(UITOFP, INTEGER, FLOAT, ANY_WIDTH),
    RULE(SITOFP, INTEGER, FLOAT, ANY_WIDTH),
    RULE(FPTOUI, FLOAT, INTEGER, ANY_WIDTH),
    RULE(FPTOSI, FLOAT, INTEGER, ANY_WIDTH),
    RULE(TRUNC, INTEGER, INTEGER, NARROWER),
    RULE(ZEXT, INTEGER, INTEGER, WIDER),
    RULE(SEXT, INTEGER, INTEGER, WIDER),
    RULE(PTRTOINT, POINTER, INTEGER, ANY_WIDTH),
    RULE(INTTOPTR, INTEGER, POINTER, ANY_WIDTH),
    RULE(ADDRSPACECAST, POINTER, POINTER, ANY_WIDTH),
#undef RULE
};

static bool is_valid_cast(const struct reader *reader, enum ir_op op, ir_type from, ir_type to)
{
    const struct ir_type_info *source = read_info(reader, from);
    const struct ir_type_info *result = read_info(reader, to);
    enum ir_type_kind source_kind = read_scalar_kind(reader, from);
    enum ir_type_kind result_kind = read_scalar_kind(reader, to);
    if (op == IR_BITCAST)
        return source->bits && source->bits == result->bits && source->space == result->space &&
               (source_kind == IR_KIND_POINTER) == (result_kind == IR_KIND_POINTER);
    enum width_change change = cast_rules[op - IR_FPEXT].change;
    return source_kind == cast_rules[op - IR_FPEXT].from &&
           result_kind == cast_rules[op - IR_FPEXT].to && have_same_length(source, result) &&
           (change != WIDER || result->bits > source->bits) &&
           (change != NARROWER || result->bits < source->bits);
}

ir_value read_cast(struct reader *reader, enum ir_op op, unsigned flags, ir_value operand,
                   ir_type type)
{
    ir_type from = read_type_of(reader, operand);
    read_require(reader, is_valid_cast(reader, op, from, type),
                 "this cast cannot convert between these types");
    return from == type ? operand : read_emit(reader, op, type, flags, from, &operand, 1);
}

ir_value read_narrow(struct reader *reader, ir_value value, unsigned bits)
{
    const struct ir_type_info *info = read_info_of(reader, value);
    if (!bits || info->kind != IR_KIND_INTEGER || bits >= info->bits || info->bits > 64)
        return value;
    return read_emit(reader, IR_NARROW, read_type_of(reader, value), 0, bits, &value, 1);
}

ir_value read_phi(struct reader *reader, ir_type type, unsigned flags, const ir_value *values,
                  const uint32_t *blocks, uint32_t count)
{
    read_check_value_type(reader, type);
    read_require(reader,
                 reader->block_insts.count == 0 ||
                     ir_inst(reader->func, vec_last(&reader->block_insts))->op == IR_PHI,
                 "a phi must come before the other instructions of its block");
    vec_u32 *words = &reader->module->words;
    uint32_t first = words->count;
    for (uint32_t i = 0; i < count; i++) {
        read_require(reader, read_type_of(reader, values[i]) == type,
                     "an incoming value is not of the phi's type");
        vec_push(reader->arena, words, blocks[i]);
    }
    return read_emit(reader, IR_PHI, type, flags, first, values, count);
}

static ir_type element_of(struct reader *reader, ir_value vector, ir_value index)
{
    read_require(reader,
                 read_info_of(reader, vector)->kind == IR_KIND_VECTOR &&
                     read_info_of(reader, index)->kind == IR_KIND_INTEGER,
                 "expected a vector and an integer index");
    return read_info_of(reader, vector)->element;
}

ir_value read_extract_element(struct reader *reader, ir_value vector, ir_value index)
{
    return read_emit(reader, IR_EXTRACT_ELEMENT, element_of(reader, vector, index), 0, 0,
                     (ir_value[]){vector, index}, 2);
}

ir_value read_insert_element(struct reader *reader, const ir_value operands[3])
{
    read_require(reader,
                 element_of(reader, operands[0], operands[2]) == read_type_of(reader, operands[1]),
                 "the value is not of the vector's element type");
    return read_emit(reader, IR_INSERT_ELEMENT, read_type_of(reader, operands[0]), 0, 0, operands,
                     3);
}

ir_value read_shuffle(struct reader *reader, ir_value a, ir_value b, const uint32_t *mask,
                      uint32_t count)
{
    const struct ir_type_info *info = read_info_of(reader, a);
    require_same_type(reader, a, b);
    read_require(reader, info->kind == IR_KIND_VECTOR, "only vectors can be shuffled");
    uint32_t first = reader->module->words.count;
    uint32_t *words = vec_extend(reader->arena, &reader->module->words, count);
    for (uint32_t i = 0; i < count; i++) {
        read_require(reader, mask[i] < 2 * info->count || mask[i] == IR_NONE,
                     "the mask names an element that neither vector has");
        words[i] = mask[i];
    }
    return read_emit(reader, IR_SHUFFLE, read_vector_type(reader, info->element, count), 0, first,
                     (ir_value[]){a, b}, 2);
}

ir_value read_member(struct reader *reader, ir_value aggregate, ir_value member,
                     const uint32_t *indices, uint32_t count)
{
    ir_type whole = read_type_of(reader, aggregate);
    read_check_value_type(reader, whole);
    read_require(reader, count > 0, "expected an index");
    ir_type type = whole;
    uint32_t first_leaf = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_type_info *info = read_info(reader, type);
        read_require(reader, info->kind >= IR_KIND_ARRAY && indices[i] < info->count,
                     "the aggregate has no member at these indices");
        struct ir_field field = ir_member(reader->types, type, indices[i]);
        type = field.type;
        first_leaf += field.first_leaf;
    }
    read_check_value_type(reader, type);
    if (!member)
        return read_emit(reader, IR_EXTRACT_VALUE, type, 0, first_leaf, &aggregate, 1);
    read_require(reader, read_type_of(reader, member) == type,
                 "the value is not of the member's type");
    return read_emit(reader, IR_INSERT_VALUE, whole, 0, first_leaf, (ir_value[]){aggregate, member},
                     2);
}
