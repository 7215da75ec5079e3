/* Types, and the names of structs. */
#include "read/text/parser.h"

void text_enter(struct text *text)
{
    if (++text->depth > READ_MOST_NESTING)
        text_fail(&text->lexer, "types or constants nest more than %d deep", READ_MOST_NESTING);
}

static const struct text_keyword rare_types[] = {
    KEYWORD("label", true),      KEYWORD("metadata", true),
    KEYWORD("token", true),      KEYWORD("opaque", true),
    KEYWORD("fp128", false),     KEYWORD("x86_fp80", false),
    KEYWORD("ppc_fp128", false), KEYWORD("x86_amx", false),
    KEYWORD("target", false),    END_OF_KEYWORDS,
};

bool text_starts_worded_type(const struct text_lexer *lexer)
{
    return text_is_word(lexer, "float") || text_is_word(lexer, "ptr") ||
           text_is_word(lexer, "void") || text_is_word(lexer, "double") ||
           text_is_word(lexer, "half") || text_is_word(lexer, "bfloat") ||
           text_find_keyword(lexer, rare_types);
}

enum ir_space text_space(struct text_lexer *lexer)
{
    if (!text_accept_word(lexer, "addrspace"))
        return IR_SPACE_FLAT;
    text_expect(lexer, '(');
    uint64_t number;
    if (*lexer->at == '"') { /* the data layout's space for allocas, globals or programs */
        struct str name = text_string(lexer);
        number = str_is(name, "A") ? IR_SPACE_PRIVATE : str_is(name, "G") ? IR_SPACE_GLOBAL : 0;
    } else {
        number = text_number(lexer);
    }
    text_expect(lexer, ')');
    return read_space(number);
}

static ir_type struct_type(struct text *text, bool packed)
{
    struct text_lexer *lexer = &text->lexer;
    VEC(ir_type) fields = {0};
    text_expect(lexer, '{');
    while (!text_accept(lexer, '}')) {
        if (fields.count)
            text_expect(lexer, ',');
        ir_type field = text_type(text);
        vec_push(text->reader->scratch, &fields, field);
    }
    if (packed)
        text_expect(lexer, '>');
    return ir_struct_type(text->reader->types, fields.data, fields.count, packed);
}

/* `N x T`, up to the closing bracket. */
static ir_type sequence_type(struct text *text, char close)
{
    struct text_lexer *lexer = &text->lexer;
    uint64_t count = text_number(lexer);
    text_expect(lexer, 'x');
    ir_type element = text_type(text);
    text_expect(lexer, close);
    if (close == ']')
        return ir_array_type(text->reader->types, element, count);
    ir_type vector = read_vector_type(text->reader, element, count);
    if (element <= IR_F64 && count <= TEXT_SHORT_VECTOR)
        text->short_vectors[element][count - 1] = vector;
    return vector;
}

static ir_type named_type(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    const char *start = lexer->at;
    struct str name = text_name(lexer, start + 1);
    if (*lexer->at == '*') /* the pointee does not matter, and may be this very struct */
        return IR_VOID;
    uint32_t index = str_map_get(&text->type_names, name);
    if (!index) {
        lexer->at = start;
        text_fail(lexer, "the type '%%%.*s' is not defined", STR_ARG(name));
    }
    struct text_named_type *named = &text->types.data[index - 1];
    if (!named->resolved) {
        struct text_lexer saved = text_visit(text, named->position);
        bool is_alias = *lexer->at == '%'; /* any other counts its own depth */
        if (is_alias)
            text_enter(text);
        named->type = text_type(text);
        text->depth -= is_alias;
        named->resolved = true;
        *lexer = saved;
    }
    return named->type;
}

static ir_type compound_type(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    ir_type type;
    if (*lexer->at == '%')
        return named_type(text);
    text_enter(text);
    if (text_accept(lexer, '<'))
        type = *lexer->at == '{' ? struct_type(text, true) : sequence_type(text, '>');
    else if (text_accept(lexer, '['))
        type = sequence_type(text, ']');
    else
        type = struct_type(text, false);
    text->depth--;
    return type;
}

static ir_type integer_type(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;

    const char *end = lexer->at + 1;
    uint64_t bits = text_digits(lexer, &end);
    if (bits == 0 || bits > IR_MOST_INTEGER_BITS)
        text_fail(lexer, "expected a type; an integer has 1 to %d bits", IR_MOST_INTEGER_BITS);
    text_move(lexer, end);
    return ir_integer_type(text->reader->types, (uint32_t)bits);
}

static ir_type rare_type(struct text_lexer *lexer)
{
    const struct text_keyword *row = text_find_keyword(lexer, rare_types);
    if (!row)
        text_fail_expecting(lexer, "a type");
    if (!row->value)
        text_fail(lexer, "the type '%s' is not supported", row->text);
    text_move(lexer, lexer->at + row->size);
    return IR_VOID;
}

static ir_type plain_type(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    switch (*lexer->at) {
    case 'i':
        return integer_type(text);
    case 'p':
        return text_accept_word(lexer, "ptr") ? IR_POINTER + text_space(lexer) : rare_type(lexer);
    case 'f':
        return text_accept_word(lexer, "float") ? IR_F32 : rare_type(lexer);
    case 'h':
        return text_accept_word(lexer, "half") ? IR_F16 : rare_type(lexer);
    case 'b':
        return text_accept_word(lexer, "bfloat") ? IR_BF16 : rare_type(lexer);
    case 'd':
        return text_accept_word(lexer, "double") ? IR_F64 : rare_type(lexer);
    case 'v':
        return text_accept_word(lexer, "void") ? IR_VOID : rare_type(lexer);
    case '<':
    case '[':
    case '{':
    case '%':
        return compound_type(text);
    default:
        return rare_type(lexer);
    }
}

/* LLVM still reads `T*` as `ptr`, and code generators such as tinygrad's rely on that. A module
 * that states its target and has such types comes from an LLVM that is too old. */
static ir_type starred_type(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    while (*lexer->at == '*' || text_is_word(lexer, "addrspace")) {
        type = IR_POINTER + text_space(lexer);
        if (text->states_target && *lexer->at == '*') {
            text->reader->at = lexer->at;
            read_refuse_typed_pointer(text->reader);
        }
        text_expect(lexer, '*');
    }
    return type;
}

NEVER_INLINE ir_type any_type(struct text *text)
{
    ir_type type = plain_type(text);
    char next = *text->lexer.at;
    return next == '*' || next == 'a' ? starred_type(text, type) : type;
}

#define SPELLS(at, word) (memcmp(at, word, sizeof(word) - 1) == 0 && ((at) += sizeof(word) - 1))

/* These take the common types as LLVM prints them, and give IR_VOID for anything else. */

ALWAYS_INLINE ir_type printed_scalar(const char **at)
{
    if (**at == 'i') {
        return SPELLS(*at, "i32")   ? IR_I32
               : SPELLS(*at, "i64") ? IR_I64
               : SPELLS(*at, "i8")  ? IR_I8
               : SPELLS(*at, "i16") ? IR_I16
               : SPELLS(*at, "i1")  ? IR_I1
                                    : IR_VOID;
    }
    if (SPELLS(*at, "float"))
        return IR_F32;
    if (SPELLS(*at, "ptr addrspace(")) {
        *at += 2;
        return text_is_digit((*at)[-2]) && (*at)[-1] == ')' ? IR_POINTER + (*at)[-2] - '0'
                                                            : IR_VOID;
    }
    return SPELLS(*at, "half")     ? IR_F16
           : SPELLS(*at, "bfloat") ? IR_BF16
           : SPELLS(*at, "double") ? IR_F64
                                   : IR_VOID;
}

static inline ir_type printed_vector(struct text *text, const char **at)
{
    unsigned count = (unsigned)((*at)[1] - '0');
    *at += 2;
    if (count > 9)
        return IR_VOID;
    if (text_is_digit(**at))
        count = count * 10 + (unsigned)(*(*at)++ - '0');
    ir_type element = SPELLS(*at, " x ") ? printed_scalar(at) : IR_VOID;
    if (element == IR_VOID || element > IR_F64 || count - 1 >= TEXT_SHORT_VECTOR || *(*at)++ != '>')
        return IR_VOID;
    return text->short_vectors[element][count - 1];
}

ir_type text_type(struct text *text)
{
    enum { LONGEST_PRINTED = 32 };
    const char *at = text->lexer.at;
    if (text->lexer.end - at < LONGEST_PRINTED)
        return any_type(text);
    ir_type type = *at == '<' ? printed_vector(text, &at) : printed_scalar(&at);
    if (type != IR_VOID &&
        (*at == ',' || (*at++ == ' ' && !(text_classes[(uint8_t)*at] & TEXT_BLANK) && *at != '*' &&
                        (at[0] != 'a' || at[1] != 'd')))) {
        text->lexer.at = at;
        return type;
    }
    return any_type(text);
}
