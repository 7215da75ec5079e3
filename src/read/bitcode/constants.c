/* Constants, built when they are first used, and the codes that they share with instructions. */
#include "read/bitcode/parser.h"

enum {
    SET_TYPE = 1,
    ZERO = 2,
    UNDEF = 3,
    INTEGER = 4,
    WIDE_INTEGER = 5,
    FLOAT = 6,
    AGGREGATE = 7,
    STRING = 8,
    C_STRING = 9,
    BINARY = 10,
    CAST = 11,
    OLD_GEP = 12,
    EXTRACT_ELEMENT = 14,
    INSERT_ELEMENT = 15,
    COMPARE = 17,
    OLD_INBOUNDS_GEP = 20,
    DATA = 22,
    OLD_INRANGE_GEP = 24,
    POISON = 26,
    DSO_LOCAL_EQUIVALENT = 27,
    NO_CFI = 29,
    INLINE_ASM = 30,
    INRANGE_GEP = 31,
    GEP = 32,
};

enum ir_op bitcode_binary_op(struct bitcode *code, uint64_t number, ir_type type)
{
    static const uint8_t ops[][2] = {
        {IR_ADD, IR_FADD},  {IR_SUB, IR_FSUB},  {IR_MUL, IR_FMUL},  {IR_UDIV, IR_UDIV},
        {IR_SDIV, IR_FDIV}, {IR_UREM, IR_UREM}, {IR_SREM, IR_FREM}, {IR_SHL, IR_SHL},
        {IR_LSHR, IR_LSHR}, {IR_ASHR, IR_ASHR}, {IR_AND, IR_AND},   {IR_OR, IR_OR},
        {IR_XOR, IR_XOR},
    };
    bitcode_require(code->reader, number < COUNT_OF(ops));
    return ops[number][read_scalar_kind(code->reader, type) == IR_KIND_FLOAT];
}

enum ir_op bitcode_cast_op(struct bitcode *code, uint64_t number)
{
    static const uint8_t ops[] = {
        IR_TRUNC,   IR_ZEXT,  IR_SEXT,     IR_FPTOUI,   IR_FPTOSI,  IR_UITOFP,        IR_SITOFP,
        IR_FPTRUNC, IR_FPEXT, IR_PTRTOINT, IR_INTTOPTR, IR_BITCAST, IR_ADDRSPACECAST, IR_PTRTOINT};
    bitcode_require(code->reader, number < COUNT_OF(ops));
    return ops[number];
}

enum ir_predicate bitcode_predicate(struct bitcode *code, uint64_t number)
{
    bitcode_require(code->reader, number <= IR_TRUE || (number >= IR_EQ && number <= IR_SLE));
    return (enum ir_predicate)number;
}

unsigned bitcode_pointer_flags(uint64_t flags)
{
    enum { INBOUNDS = 1, NUSW = 2, NUW = 4 };
    return (flags & (INBOUNDS | NUSW) ? IR_NSW : 0) | (flags & NUW ? IR_NUW : 0);
}

void bitcode_read_constants(struct bitcode *code, struct arena *arena)
{
    bitcode_records records = {0};
    bitcode_read_block(&code->stream, BLOCK_CONSTANTS, arena, &records);
    uint32_t type = 0;
    for (uint32_t i = 0; i < records.count; i++) {
        bitcode_require(code->reader, records.data[i].code != 0);
        if (records.data[i].code == SET_TYPE)
            type = (uint32_t)bitcode_field(records.data[i], 0);
        else
            vec_push(code->reader->arena, &code->values,
                     (struct bitcode_value){.record = records.data[i], .type = type});
    }
}

bool bitcode_inline_asm(struct bitcode *code, uint64_t number, struct read_call *call,
                        bool *has_side_effects)
{
    if (number >= code->values.count || code->values.data[number].record.code != INLINE_ASM)
        return false;
    struct bitcode_cursor cursor = bitcode_open(code, code->values.data[number].record);
    bitcode_take(&cursor); /* its type */
    *has_side_effects = bitcode_take(&cursor) & 1;
    call->text = bitcode_take_text(&cursor, bitcode_take(&cursor));
    call->constraints = bitcode_take_text(&cursor, bitcode_take(&cursor));
    return true;
}

static ir_value from_bits(struct reader *reader, ir_type type, uint64_t bits)
{
    const struct ir_type_info *info = read_info(reader, type);
    bitcode_require(reader, info->kind == IR_KIND_INTEGER || info->kind == IR_KIND_FLOAT);
    return read_integer(reader, type, &bits, 1);
}

/* With a vector's type, it is a splat. */
static ir_value scalar(struct bitcode *code, struct bitcode_record record, ir_type type)
{
    struct reader *reader = code->reader;
    ir_type element = read_info(reader, type)->element;
    bitcode_require(reader, record.count > 0 && record.count <= IR_MOST_INTEGER_BITS / 64);
    ir_value value;
    if (record.code == WIDE_INTEGER) {
        uint64_t *words =
            arena_new(reader->scratch, uint64_t, record.count + 1); /* the rest are zero */
        for (uint32_t i = 0; i < record.count; i++)
            words[i] = bitcode_signed(record.operands[i]);
        bitcode_require(reader, read_info(reader, element)->kind == IR_KIND_INTEGER);
        value = read_integer(reader, element, words, record.count + 1);
    } else {
        value = from_bits(reader, element,
                          record.code == INTEGER ? bitcode_signed(record.operands[0])
                                                 : record.operands[0]);
    }
    return element == type ? value : read_splat(reader, type, value);
}

static ir_value aggregate(struct bitcode *code, struct bitcode_record record, ir_type type)
{
    struct reader *reader = code->reader;
    uint32_t count = record.count + (record.code == C_STRING);
    ir_value *members = arena_new_uninit(reader->scratch, ir_value, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = record.code == AGGREGATE ? bitcode_value(code, record.operands[i])
                                              : from_bits(reader, read_info(reader, type)->element,
                                                          bitcode_field(record, i));
    return read_aggregate(reader, type, members, count);
}

static ir_value typed_operand(struct bitcode_cursor *cursor)
{
    bitcode_take(cursor);
    return bitcode_value(cursor->code, bitcode_take(cursor));
}

static ir_value element_pointer(struct bitcode *code, struct bitcode_record record)
{
    struct bitcode_cursor cursor = bitcode_open(code, record);
    ir_type type = bitcode_type(code, bitcode_take(&cursor));
    uint64_t flags = record.code == OLD_INBOUNDS_GEP;
    if (record.code >= OLD_INRANGE_GEP)
        flags = bitcode_take(&cursor) & (record.code == OLD_INRANGE_GEP ? 1 : UINT64_MAX);
    if (record.code == INRANGE_GEP) { /* a width, then two bounds */
        bitcode_require(code->reader, bitcode_take(&cursor) <= 64);
        bitcode_take(&cursor);
        bitcode_take(&cursor);
    }
    ir_value base = typed_operand(&cursor);
    uint32_t count = (uint32_t)bitcode_left(&cursor) / 2;
    ir_value *indices = arena_new_uninit(code->reader->scratch, ir_value, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = typed_operand(&cursor);
    return read_element_pointer(code->reader, bitcode_pointer_flags(flags), type, base, indices,
                                count);
}

static ir_value two_operands(struct bitcode *code, struct bitcode_record record, ir_type type)
{
    ir_value a = bitcode_value(code, bitcode_field(record, 1));
    ir_value b = bitcode_value(code, bitcode_field(record, 2));
    if (record.code == COMPARE)
        return read_compare(code->reader, bitcode_predicate(code, bitcode_field(record, 3)), 0, a,
                            b);
    return read_binary(code->reader, bitcode_binary_op(code, bitcode_field(record, 0), type), 0, a,
                       b);
}

/* LLVM folds a constant shuffle into these. */
static ir_value element(struct bitcode *code, struct bitcode_record record)
{
    struct bitcode_cursor cursor = bitcode_open(code, record);
    if (record.code == EXTRACT_ELEMENT) {
        ir_value vector = typed_operand(&cursor);
        return read_extract_element(code->reader, vector, typed_operand(&cursor));
    }
    ir_value operands[3];
    operands[0] = bitcode_value(code, bitcode_take(&cursor));
    operands[1] = bitcode_value(code, bitcode_take(&cursor));
    operands[2] = typed_operand(&cursor);
    return read_insert_element(code->reader, operands);
}

static ir_value build_constant(struct bitcode *code, struct bitcode_record record, ir_type type)
{
    struct reader *reader = code->reader;
    read_require(reader, type != IR_VOID, "a value cannot have this type");
    switch (record.code) {
    case ZERO:
        return read_constant(reader, type, 0);
    case UNDEF:
    case POISON:
        return ir_undef(reader->func, type);
    case INTEGER:
    case WIDE_INTEGER:
    case FLOAT:
        return scalar(code, record, type);
    case AGGREGATE:
    case STRING:
    case C_STRING:
    case DATA:
        return aggregate(code, record, type);
    case BINARY:
    case COMPARE:
        return two_operands(code, record, type);
    case CAST: {
        enum ir_op op = bitcode_cast_op(code, bitcode_field(record, 0));
        return read_cast(reader, op, 0, bitcode_value(code, bitcode_field(record, 2)), type);
    }
    case GEP:
    case OLD_GEP:
    case OLD_INBOUNDS_GEP:
    case OLD_INRANGE_GEP:
    case INRANGE_GEP:
        return element_pointer(code, record);
    case EXTRACT_ELEMENT:
    case INSERT_ELEMENT:
        return element(code, record);
    case DSO_LOCAL_EQUIVALENT:
    case NO_CFI:
        return bitcode_value(code, bitcode_field(record, 1));
    default:
        read_fail(reader, "this kind of constant (number %u in bitcode) is not supported",
                  record.code);
    }
}

ir_value bitcode_value(struct bitcode *code, uint64_t number)
{
    struct reader *reader = code->reader;
    bitcode_require(reader, number < code->values.count);
    struct bitcode_value *value = &code->values.data[number];
    if (value->serial == reader->func_serial) {
        bitcode_require(reader, value->built && (reader->block != IR_NONE || value->record.code));
        return value->built;
    }
    if (value->symbol)
        return read_address(reader, value->symbol, IR_POINTER + value->symbol->space);
    read_require(reader, ++code->depth <= READ_MOST_NESTING, "constants nest more than %d deep",
                 READ_MOST_NESTING);
    uint32_t block = reader->block;
    reader->block = IR_NONE;
    ir_type type = bitcode_type(code, value->type);
    value->built = build_constant(code, value->record, type);
    value->serial = reader->func_serial;
    bitcode_require(reader, read_type_of(reader, value->built) == type);
    reader->block = block;
    code->depth--;
    return value->built;
}
