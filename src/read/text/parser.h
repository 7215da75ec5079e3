/* The reader of LLVM text: its state, and what its files share. */
#ifndef WAVEC_READ_TEXT_PARSER_H
#define WAVEC_READ_TEXT_PARSER_H

#include "read/build.h"
#include "read/text/lexer.h"

/* A metadata node, parsed when it is first asked for. */
struct text_node {
    uint32_t number;   /* IR_NONE for one that was written in place */
    uint32_t position; /* of what follows the '=' */
    uint32_t parsed;   /* 0, or 1 plus its index in `tuples`, its location or its file */
    enum { TEXT_TUPLE, TEXT_LOCATION, TEXT_FILE } parsed_as;
};

struct text_named_type {
    uint32_t position;
    ir_type type;
    bool resolved;
};

typedef VEC(struct ir_attribute) text_attributes;

struct text_group {
    uint32_t position;
    bool parsed;
    text_attributes attributes;
};

struct text_label {
    uint32_t block;
    const char *first_use;
};

struct text_early_use {
    ir_value placeholder;
    const char *at;
};

/* The names of one function. An entry is a value, or TEXT_LABEL plus an index in `labels`. */
struct text_locals {
    vec_u32 numbered;
    struct map sparse;             /* numbers from `dense_limit` up */
    struct text_name_entry *named; /* a hash table; smaller than a str_map, since it can be huge */
    uint32_t named_count, named_capacity;
    struct str_map odd_names; /* those that need their quotes */
    uint64_t dense_limit, next_number;
    VEC(struct text_label) labels;
    VEC(struct text_early_use) early_uses;
};

enum { TEXT_SHORT_VECTOR = 32 };

#define TEXT_LABEL (UINT32_C(1) << 31)

struct text {
    struct read_unit unit;
    struct text_lexer lexer;
    struct reader *reader;
    bool states_target;

    /* Each map gives an index plus 1. */
    struct str_map symbol_names;
    struct str_map type_names;
    VEC(struct text_named_type) types;
    struct map group_numbers;
    VEC(struct text_group) groups;
    struct map node_numbers; /* only of the nodes whose index is not their number */
    VEC(struct text_node) nodes;
    VEC(struct read_tuple *) tuples;

    struct text_recent_keyword recent_keywords[TEXT_RECENT_KEYWORDS];
    ir_type short_vectors[IR_F64 + 1][TEXT_SHORT_VECTOR]; /* those that have been seen */

    unsigned depth; /* of the types and constants being parsed */
    struct text_locals locals;
    /* Stacks for the lists being parsed, in the scratch arena. */
    vec_u32 values, numbers, mask;
    VEC(struct ir_parameter) parameters;
};

static inline const char *text_at(const struct text *text, size_t position)
{
    return text->unit.source.text.data + position;
}

static inline uint32_t text_position(const struct text *text)
{
    return (uint32_t)(text->lexer.at - text->unit.source.text.data);
}

/* Goes elsewhere to parse, and gives the cursor to put back. */
static inline struct text_lexer text_visit(struct text *text, size_t position)
{
    struct text_lexer saved = text->lexer;
    text->lexer.at = text_at(text, position);
    return saved;
}

/* types.c */
void text_enter(struct text *text);
bool text_starts_worded_type(const struct text_lexer *lexer);

static inline bool text_starts_type(const struct text_lexer *lexer)
{
    char first = *lexer->at;
    if (first == 'i')
        return text_is_digit(lexer->at[1]);
    if (first < 'a' || first == '{')
        return first == '<' || first == '[' || first == '{' || first == '%';
    return first != 'n' && first != 'c' && (first != 'd' || lexer->at[1] == 'o') &&
           text_starts_worded_type(lexer);
}
ir_type text_type(struct text *text);
/* An optional `addrspace(N)`. */
enum ir_space text_space(struct text_lexer *lexer);

/* numbers.c */
bool text_starts_number(const struct text_lexer *lexer);
ir_value text_integer(struct text *text, ir_type type);
ir_value text_float(struct text *text, ir_type type);

/* values.c */
bool text_starts_value(struct text *text);
ir_value text_value(struct text *text, ir_type type);
static inline ir_value text_typed_value(struct text *text)
{
    return text_value(text, text_type(text));
}
/* The name after the '@' at the cursor. */
struct read_symbol *text_symbol(struct text *text);
/* The entry for the local name or number at `at`, until another is asked for. Moves past it. */
uint32_t *text_local(struct text *text, const char *at);
uint32_t *text_named_local(struct text *text, struct str name);
uint32_t *text_new_numbered_local(struct text *text, uint64_t number);

static inline uint32_t *text_numbered_local(struct text *text, uint64_t number)
{
    vec_u32 *numbered = &text->locals.numbered;
    return number < numbered->count ? &numbered->data[number]
                                    : text_new_numbered_local(text, number);
}

/* attributes.c */
struct text_prefix {
    uint8_t linkage, visibility, convention;
    bool dso_local, is_declaration;
    struct str foreign_convention;
};

/* The words between `define`, `call` or a variable's '=' and the type. */
struct text_prefix text_prefix(struct text_lexer *lexer);
void text_check_convention(struct text *text, const struct text_prefix *prefix);
/* Gives the bits of a `range`, or 0. */
uint8_t text_parameter_attributes(struct text *text, struct ir_parameter *parameter);
/* Adds one attribute or group, if the cursor is at one. */
bool text_function_attribute(struct text *text, text_attributes *attributes);

/* nodes.c */
/* A node by its number, or written in place. */
uint32_t text_node(struct text *text);
uint32_t text_add_node(struct text *text, uint32_t number);
struct read_tuple *text_tuple(struct read_unit *unit, uint32_t node);
/* Makes notes of a list of attachments. The cursor is at the first one's '!'. */
void text_attachments(struct text *text);
/* What follows the type `metadata` in a call. Gives its string, if it has one. */
struct str text_metadata_argument(struct text *text);

/* instructions.c */
bool text_starts_instruction(const struct text_lexer *lexer);
ir_value text_instruction(struct text *text);
ir_value text_constant_expression(struct text *text);
static inline void text_end_instruction(struct text *text)
{
    if (text_accept(&text->lexer, ','))
        text_attachments(text);
}
unsigned text_flag_words(struct text_lexer *lexer);

static inline unsigned text_flags(struct text_lexer *lexer)
{
    return text_starts_type(lexer) ? 0 : text_flag_words(lexer);
}

/* calls.c */
ir_value text_call(struct text *text);

/* definitions.c */
void text_define(struct read_unit *unit, const struct read_symbol *symbol);
/* The '%' name of a block, as an index in `labels`. */
uint32_t text_label(struct text *text);
/* The words between a variable's prefix and its type. */
void text_variable_kind(struct text_lexer *lexer, struct read_symbol *symbol, bool *constant);

#endif
