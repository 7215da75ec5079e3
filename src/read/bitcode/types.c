/* The table of types. */
#include "read/bitcode/parser.h"

enum {
    TYPE_COUNT = 1,
    TYPE_VOID = 2,
    TYPE_FLOAT = 3,
    TYPE_DOUBLE = 4,
    TYPE_LABEL = 5,
    TYPE_OPAQUE = 6,
    TYPE_INTEGER = 7,
    TYPE_TYPED_POINTER = 8,
    TYPE_HALF = 10,
    TYPE_ARRAY = 11,
    TYPE_VECTOR = 12,
    TYPE_METADATA = 16,
    TYPE_STRUCT = 18,
    TYPE_NAME = 19,
    TYPE_NAMED_STRUCT = 20,
    TYPE_FUNCTION = 21,
    TYPE_TOKEN = 22,
    TYPE_BFLOAT = 23,
    TYPE_POINTER = 25,
};

const struct bitcode_type *bitcode_type_entry(struct bitcode *code, uint64_t number)
{
    bitcode_require(code->reader, number < code->types.count);
    return &code->types.data[number];
}

ir_type bitcode_type(struct bitcode *code, uint64_t number)
{
    const struct bitcode_type *entry = bitcode_type_entry(code, number);
    read_require(code->reader, entry->role != BITCODE_UNSUPPORTED_TYPE,
                 "fp128, x86, scalable and target types are not supported");
    return entry->type;
}

struct bitcode_cursor bitcode_function_type(struct bitcode *code, uint64_t number,
                                            struct ir_signature *signature)
{
    const struct bitcode_type *entry = bitcode_type_entry(code, number);
    bitcode_require(code->reader, entry->role == BITCODE_FUNCTION_TYPE);
    struct bitcode_cursor cursor = bitcode_open(code, entry->record);
    signature->variadic = bitcode_take(&cursor);
    signature->result.type = bitcode_type(code, bitcode_take(&cursor));
    return cursor;
}

/* A type that is not supported is an error only where it is used, and so is one that holds it. */
static ir_type take_member(struct bitcode_cursor *cursor, struct bitcode_type *whole)
{
    const struct bitcode_type *member = bitcode_type_entry(cursor->code, bitcode_take(cursor));
    if (member->role != BITCODE_UNSUPPORTED_TYPE)
        return member->type;
    whole->role = BITCODE_UNSUPPORTED_TYPE;
    return IR_I8;
}

static ir_type compound_type(struct bitcode *code, struct bitcode_type *entry)
{
    struct reader *reader = code->reader;
    struct bitcode_cursor cursor = bitcode_open(code, entry->record);
    uint64_t first = bitcode_take(&cursor);
    if (entry->record.code == TYPE_ARRAY)
        return ir_array_type(reader->types, take_member(&cursor, entry), first);
    if (entry->record.code == TYPE_VECTOR) {
        ir_type element = take_member(&cursor, entry);
        if (bitcode_take_optional(&cursor))
            entry->role = BITCODE_UNSUPPORTED_TYPE;
        return read_vector_type(reader, element, first);
    }
    uint32_t count = (uint32_t)bitcode_left(&cursor);
    ir_type *fields = arena_new_uninit(reader->scratch, ir_type, count);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = take_member(&cursor, entry);
    return ir_struct_type(reader->types, fields, count, first);
}

static ir_type make_type(struct bitcode *code, struct bitcode_type *entry)
{
    uint64_t first = bitcode_field(entry->record, 0);
    switch (entry->record.code) {
    case TYPE_HALF:
        return IR_F16;
    case TYPE_BFLOAT:
        return IR_BF16;
    case TYPE_FLOAT:
        return IR_F32;
    case TYPE_DOUBLE:
        return IR_F64;
    case TYPE_INTEGER:
        return ir_integer_type(code->reader->types, (uint32_t)MIN(first, UINT32_MAX));
    case TYPE_POINTER:
        return IR_POINTER + read_space(first);
    case TYPE_TYPED_POINTER:
        read_refuse_typed_pointer(code->reader);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
    case TYPE_STRUCT:
    case TYPE_NAMED_STRUCT:
        return compound_type(code, entry);
    case TYPE_VOID:
    case TYPE_LABEL:
    case TYPE_OPAQUE:
        return IR_VOID;
    case TYPE_FUNCTION:
        entry->role = BITCODE_FUNCTION_TYPE;
        return IR_VOID;
    case TYPE_METADATA:
        entry->role = BITCODE_METADATA_TYPE;
        return IR_VOID;
    case TYPE_TOKEN:
        entry->role = BITCODE_TOKEN_TYPE;
        return IR_VOID;
    default:
        entry->role = BITCODE_UNSUPPORTED_TYPE;
        return IR_VOID;
    }
}

void bitcode_read_types(struct bitcode *code)
{
    struct arena *arena = code->reader->arena;
    bitcode_records records = {0};
    bitcode_read_block(&code->stream, BLOCK_TYPES, arena, &records);
    for (uint32_t i = 0; i < records.count; i++) {
        struct bitcode_type entry = {.record = records.data[i]};
        if (entry.record.code == TYPE_COUNT || entry.record.code == TYPE_NAME)
            continue;
        entry.type = make_type(code, &entry);
        vec_push(arena, &code->types, entry);
    }
}
