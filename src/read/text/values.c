/* Operands: names and constants. */
#include "read/text/parser.h"

uint32_t *text_new_numbered_local(struct text *text, uint64_t number)
{
    struct text_locals *locals = &text->locals;
    struct arena *scratch = text->reader->scratch;
    if (number >= locals->dense_limit)
        return map_slot(scratch, &locals->sparse, number);
    if (number >= locals->numbered.count) {
        enum { AT_ONCE = 64 };
        uint32_t extra =
            (uint32_t)MIN(number + AT_ONCE, locals->dense_limit) - locals->numbered.count;
        memset(vec_extend(scratch, &locals->numbered, extra), 0, extra * sizeof(uint32_t));
    }
    return &locals->numbered.data[number];
}

enum { PROBE_STEP = 11 }; /* past the run of the ten digits */

struct text_name_entry {
    uint32_t position; /* of the name in the text; 0 if the entry is free */
    uint32_t hash, value;
};

static void grow_names(struct text *text)
{
    enum { FIRST_CAPACITY = 64, GROWTH = 4 };
    struct text_locals *locals = &text->locals;
    const struct text_name_entry *old = locals->named;
    uint32_t old_capacity = locals->named_capacity;
    locals->named_capacity = MAX(old_capacity * GROWTH, FIRST_CAPACITY);
    locals->named =
        arena_new(text->reader->scratch, struct text_name_entry, locals->named_capacity);
    for (uint32_t i = 0; i < old_capacity; i++) {
        uint32_t index = old[i].hash;
        while (old[i].position && locals->named[index & (locals->named_capacity - 1)].position)
            index += PROBE_STEP;
        if (old[i].position)
            locals->named[index & (locals->named_capacity - 1)] = old[i];
    }
}

static bool is_spelled_at(const char *at, struct str name)
{
    size_t same = 0;
    while (same < name.size && at[same] == name.data[same])
        same++;
    return same == name.size && !text_is_name(at[same]);
}

/* Names that are counted up get neighbouring entries, which share their lines of the cache. */
static uint32_t hash_name(struct str name)
{
    size_t stem = name.size - (name.size > 0);
    return (uint32_t)hash_str((struct str){name.data, stem}) + (uint8_t)name.data[stem];
}

uint32_t *text_named_local(struct text *text, struct str name)
{
    struct text_locals *locals = &text->locals;
    size_t position = (uintptr_t)name.data - (uintptr_t)text_at(text, 0);
    if (position >= text->unit.source.text.size ||
        (name.data[-1] == '"' && text_word_at(name.data).size != name.size))
        return str_map_slot(text->reader->scratch, &locals->odd_names, name);
    if (locals->named_count >= locals->named_capacity / 4 * 3)
        grow_names(text);
    uint32_t hash = hash_name(name);
    for (uint32_t index = hash;; index += PROBE_STEP) {
        struct text_name_entry *entry = &locals->named[index & (locals->named_capacity - 1)];
        if (!entry->position) {
            *entry = (struct text_name_entry){(uint32_t)position, hash, 0};
            locals->named_count++;
            return &entry->value;
        }
        if (entry->hash == hash && is_spelled_at(text_at(text, entry->position), name))
            return &entry->value;
    }
}

uint32_t *text_local(struct text *text, const char *at)
{
    const char *end = at;
    uint64_t number = text_digits(&text->lexer, &end);
    if (end == at || text_is_name(*end))
        return text_named_local(text, text_name(&text->lexer, at));
    text_move(&text->lexer, end);

    return text_numbered_local(text, number);
}

static ir_value unusual_local(struct text *text, uint32_t *entry, ir_type type, const char *at)
{
    struct reader *reader = text->reader;
    if (*entry) {
        text->lexer.at = at;
        text_fail(&text->lexer, "this name is not a value of the type that its use gives it");
    }
    *entry = read_placeholder(reader, type);
    vec_push(reader->scratch, &text->locals.early_uses, (struct text_early_use){*entry, at});
    return *entry;
}

static ir_value local_value(struct text *text, ir_type type)
{
    struct reader *reader = text->reader;
    const char *at = text->lexer.at;
    if (reader->block == IR_NONE)
        text_fail(&text->lexer, "a constant cannot use a local value");
    uint32_t *entry = text_local(text, at + 1);
    ir_value value = *entry;
    if (value - 1 >= TEXT_LABEL - 1 || read_type_of(reader, value) != type)
        value = unusual_local(text, entry, type, at);
    reader->has_early_use |= ir_inst(reader->func, value)->op == IR_NOP;
    return value;
}

struct read_symbol *text_symbol(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    const char *start = lexer->at;
    struct str name = text_name(lexer, start + 1);
    uint32_t index = str_map_get(&text->symbol_names, name);
    if (index)
        return text->unit.symbols.data[index - 1];
    if (!str_starts_with(name, "llvm.")) { /* an intrinsic needs no declaration */
        lexer->at = start;
        text_fail(lexer, "'@%.*s' is not declared", STR_ARG(name));
    }
    *str_map_slot(text->reader->arena, &text->symbol_names, name) = text->unit.symbols.count + 1;
    return read_add_symbol(text->reader, (struct read_symbol){.name = name, .kind = IR_FUNCTION});
}

static ir_value pop_aggregate(struct text *text, ir_type type, uint32_t first)
{
    uint32_t count = text->values.count - first;
    text->values.count = first;
    return read_aggregate(text->reader, type, count ? text->values.data + first : NULL, count);
}

static ir_value aggregate(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    bool angled = text_accept(lexer, '<');
    char close = text_accept(lexer, '{') ? '}' : !angled && text_accept(lexer, '[') ? ']' : '>';
    uint32_t first = text->values.count;
    while (!text_accept(lexer, close)) {
        if (text->values.count > first)
            text_expect(lexer, ',');
        ir_value member = text_typed_value(text);
        vec_push(text->reader->scratch, &text->values, member);
    }
    if (angled && close == '}')
        text_expect(lexer, '>');
    return pop_aggregate(text, type, first);
}

static ir_value character_array(struct text *text, ir_type type)
{
    text->lexer.at++;
    struct str bytes = text_string(&text->lexer);
    uint32_t first = text->values.count;
    for (size_t i = 0; i < bytes.size; i++)
        vec_push(text->reader->scratch, &text->values,
                 read_constant(text->reader, IR_I8, (uint8_t)bytes.data[i]));
    return pop_aggregate(text, type, first);
}

static ir_value compound_constant(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    if (*lexer->at == '<' || *lexer->at == '[' || *lexer->at == '{')
        return aggregate(text, type);
    if (text_starts(lexer, "c\""))
        return character_array(text, type);
    if (text_accept_word(lexer, "dso_local_equivalent") || text_accept_word(lexer, "no_cfi"))
        return text_value(text, type);
    if (!text_accept_word(lexer, "splat"))
        return text_constant_expression(text);
    text_expect(lexer, '(');
    ir_value element = text_typed_value(text);
    text_expect(lexer, ')');
    return read_splat(text->reader, type, element);
}

NEVER_INLINE ir_value nested_constant(struct text *text, ir_type type)
{
    struct reader *reader = text->reader;
    const char *start = text->lexer.at;
    uint32_t block = reader->block;
    reader->block = IR_NONE;
    text_enter(text);
    ir_value value = compound_constant(text, type);
    text->depth--;
    reader->block = block;
    if (read_type_of(reader, value) != type) {
        text->lexer.at = start;
        text_fail(&text->lexer, "the constant is not of the type before it");
    }
    return value;
}

static ir_value constant(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    struct reader *reader = text->reader;
    enum ir_type_kind kind = read_info(reader, type)->kind;
    if (kind == IR_KIND_VOID)
        text_fail(lexer, "a value cannot have this type");
    if (kind == IR_KIND_INTEGER && text_starts_number(lexer) && *lexer->at != 'f')
        return text_integer(text, type);
    if (text_accept_word(lexer, "poison") || text_accept_word(lexer, "undef"))
        return ir_undef(reader->func, type);
    if (kind == IR_KIND_FLOAT && text_starts_number(lexer))
        return text_float(text, type);
    if (text_accept_word(lexer, "zeroinitializer") ||
        (kind == IR_KIND_POINTER && text_accept_word(lexer, "null")) ||
        (type == IR_I1 && text_accept_word(lexer, "false")))
        return read_constant(reader, type, 0);
    if (type == IR_I1 && text_accept_word(lexer, "true"))
        return read_constant(reader, type, 1);
    if (*lexer->at == '@')
        return read_address(reader, text_symbol(text), type);
    return nested_constant(text, type);
}

NEVER_INLINE ir_value any_value(struct text *text, ir_type type)
{
    return *text->lexer.at == '%' ? local_value(text, type) : constant(text, type);
}

/* Most operands are a numbered value that is defined already, or a small natural number. */
ir_value text_value(struct text *text, ir_type type)
{
    enum { MOST_DIGITS = 9 };
    struct reader *reader = text->reader;
    bool is_local = *text->lexer.at == '%';
    const char *first = text->lexer.at + is_local;
    const char *end = first;
    uint64_t number = text_digits(&text->lexer, &end);
    if ((size_t)(end - first) - 1 >= MOST_DIGITS || text_is_name(*end))
        return any_value(text, type);
    ir_value value;
    if (is_local) {
        value = number < text->locals.numbered.count ? text->locals.numbered.data[number] : 0;
        if (value >= TEXT_LABEL || ir_inst(reader->func, value)->op == IR_NOP ||
            read_type_of(reader, value) != type || reader->block == IR_NONE)
            return any_value(text, type);
    } else if (type == IR_I32 || type == IR_I64) {
        value = read_constant(reader, type, number);
    } else {
        return any_value(text, type);
    }
    text_move(&text->lexer, end);
    return value;
}

/* Of the words that may follow a parameter's attributes. */
bool text_starts_value(struct text *text)
{
    static const struct text_keyword constants[] = {
        KEYWORD("poison", 0),
        KEYWORD("false", 0),
        KEYWORD("true", 0),
        KEYWORD("zeroinitializer", 0),
        KEYWORD("undef", 0),
        KEYWORD("null", 0),
        KEYWORD("splat", 0),
        KEYWORD("c", 0),
        KEYWORD("none", 0),
        KEYWORD("asm", 0),
        KEYWORD("dso_local_equivalent", 0),
        KEYWORD("no_cfi", 0),
        KEYWORD("blockaddress", 0),
        END_OF_KEYWORDS,
    };
    return text_starts_number(&text->lexer) || text_find_keyword(&text->lexer, constants) ||
           text_starts_instruction(&text->lexer);
}
