/* The reader of LLVM bitcode: its state, and what its files share. The numbers of blocks and
 * records are those of llvm/Bitcode/LLVMBitCodes.h. */
#ifndef WAVEC_READ_BITCODE_PARSER_H
#define WAVEC_READ_BITCODE_PARSER_H

#include "read/bitcode/stream.h"
#include "read/build.h"

enum bitcode_block_kind {
    BLOCK_INFO = 0,
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTE_LISTS = 9,
    BLOCK_ATTRIBUTE_GROUPS = 10,
    BLOCK_CONSTANTS = 11,
    BLOCK_FUNCTION = 12,
    BLOCK_VALUE_NAMES = 14,
    BLOCK_METADATA = 15,
    BLOCK_ATTACHMENTS = 16,
    BLOCK_TYPES = 17,
    BLOCK_METADATA_KINDS = 22,
    BLOCK_STRINGS = 23,
    BLOCK_SYNC_SCOPES = 26,
};

enum bitcode_type_role {
    BITCODE_VALUE_TYPE,
    BITCODE_FUNCTION_TYPE,
    BITCODE_METADATA_TYPE,
    BITCODE_TOKEN_TYPE,
    BITCODE_UNSUPPORTED_TYPE
};

struct bitcode_type {
    ir_type type;
    uint8_t role;
    struct bitcode_record record;
};

/* A symbol, a constant, or the result of an instruction. The first two are built when used. */
struct bitcode_value {
    struct read_symbol *symbol;
    struct bitcode_record record; /* of a constant; its code is 0 in the others */
    uint32_t type;                /* of a constant */
    ir_value built;
    uint32_t serial; /* of the function that `built` is in */
};

struct bitcode_node {
    struct bitcode_record record;
    struct str text; /* of a string */
    struct read_tuple *tuple;
    uint32_t place; /* 1 plus the location that it is, or the file that it names */
};

struct bitcode_group {
    struct bitcode_record record;
    bool parsed;
    uint8_t range_bits;
    struct ir_parameter parameter;
    VEC(struct ir_attribute) attributes;
};

struct bitcode_kind {
    struct str name;
    unsigned meaning;
};

struct bitcode {
    struct read_unit unit;
    struct reader *reader;
    struct bitcode_stream stream;
    uint8_t alloca_space;

    VEC(struct bitcode_type) types;
    bitcode_records globals; /* one for each symbol */
    bitcode_records attribute_lists, sync_scopes, sections;
    VEC(struct bitcode_group) groups;
    VEC(struct bitcode_kind) kinds;
    bitcode_records attachments;                               /* of globals */
    struct map group_numbers, kind_numbers, attachment_owners; /* to the index plus 1 */

    /* A function's own follow the module's, until the next function replaces them. */
    VEC(struct bitcode_value) values;
    VEC(struct bitcode_node) nodes;
    struct map early_values; /* placeholders, by the number of their value */
    unsigned depth;          /* of the constants being built */
};

/* Takes a record's operands in turn. */
struct bitcode_cursor {
    struct bitcode *code;
    const uint64_t *next, *end;
};

static inline struct bitcode_cursor bitcode_open(struct bitcode *code, struct bitcode_record record)
{
    return (struct bitcode_cursor){code, record.operands, record.operands + record.count};
}

static inline size_t bitcode_left(const struct bitcode_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->next);
}

static inline uint64_t bitcode_take(struct bitcode_cursor *cursor)
{
    bitcode_require(cursor->code->reader, cursor->next < cursor->end);
    return *cursor->next++;
}

/* 0 if the record has ended. */
static inline uint64_t bitcode_take_optional(struct bitcode_cursor *cursor)
{
    return cursor->next < cursor->end ? *cursor->next++ : 0;
}

static inline uint64_t bitcode_field(struct bitcode_record record, uint32_t index)
{
    return index < record.count ? record.operands[index] : 0;
}

/* The sign is the lowest bit. */
static inline uint64_t bitcode_signed(uint64_t encoded)
{
    return encoded == 1 ? UINT64_C(1) << 63 : encoded & 1 ? -(encoded >> 1) : encoded >> 1;
}

/* module.c */
/* `size` operands, as characters. */
struct str bitcode_take_text(struct bitcode_cursor *cursor, uint64_t size);
struct str bitcode_text(struct bitcode *code, struct bitcode_record record, uint32_t first);
/* 0 if none is given. */
uint64_t bitcode_alignment(struct bitcode *code, uint64_t encoded);
uint8_t bitcode_convention(struct bitcode *code, uint64_t number);

/* types.c */
void bitcode_read_types(struct bitcode *code);
const struct bitcode_type *bitcode_type_entry(struct bitcode *code, uint64_t number);
ir_type bitcode_type(struct bitcode *code, uint64_t number);
/* Its result and parameters. `signature` gains whether it is variadic, and its result. */
struct bitcode_cursor bitcode_function_type(struct bitcode *code, uint64_t number,
                                            struct ir_signature *signature);

/* attributes.c */
void bitcode_read_groups(struct bitcode *code);
/* Gives the parameters and the result the attributes of a list. `ranges` has the result's range,
 * then each parameter's, as far as `range_count` goes. Gives the function's own, or NULL. */
const struct bitcode_group *bitcode_apply_attributes(struct bitcode *code, uint64_t list,
                                                     struct ir_signature *signature,
                                                     uint8_t *ranges, uint32_t range_count);

/* constants.c */
void bitcode_read_constants(struct bitcode *code, struct arena *arena);
/* By its absolute number. It must be defined already. */
ir_value bitcode_value(struct bitcode *code, uint64_t number);
enum ir_op bitcode_binary_op(struct bitcode *code, uint64_t number, ir_type type);
enum ir_op bitcode_cast_op(struct bitcode *code, uint64_t number);
enum ir_predicate bitcode_predicate(struct bitcode *code, uint64_t number);
unsigned bitcode_pointer_flags(uint64_t flags);
/* Gives whether the value is inline asm, and then fills in the call's text and constraints. */
bool bitcode_inline_asm(struct bitcode *code, uint64_t number, struct read_call *call,
                        bool *has_side_effects);

/* nodes.c */
/* `named` gains the records of named nodes, each after that of its name. */
void bitcode_read_nodes(struct bitcode *code, struct arena *arena, bitcode_records *named);
void bitcode_read_kinds(struct bitcode *code);
const struct bitcode_kind *bitcode_kind(struct bitcode *code, uint64_t number);
struct read_tuple *bitcode_tuple(struct read_unit *unit, uint32_t node);
/* The string that a metadata argument is or starts with, if any. */
struct str bitcode_metadata_argument(struct bitcode *code, uint64_t node);
/* Of a DEBUG_LOC record. */
uint32_t bitcode_location(struct bitcode *code, struct bitcode_record record);

/* function.c */
void bitcode_define_function(struct bitcode *code, const struct read_symbol *symbol,
                             struct bitcode_record record);

/* instructions.c */
/* Builds the instruction, and gives whether it takes a number. A token does, and has no value. */
bool bitcode_instruction(struct bitcode *code, struct bitcode_record record, ir_value *value);

#endif
