/* Functions and variables, each parsed when it is first used. */
#include "read/metadata.h"
#include "read/text/parser.h"

enum { TYPICAL_VALUE_BYTES = 48, SHORTEST_DEFINITION_BYTES = 4 };

static uint32_t label_of(struct text *text, uint32_t *entry, const char *at)
{
    struct text_locals *locals = &text->locals;
    if (!*entry) {
        *entry = TEXT_LABEL + locals->labels.count;
        vec_push(text->reader->scratch, &locals->labels, (struct text_label){IR_NONE, at});
    }
    if (*entry < TEXT_LABEL) {
        text->lexer.at = at;
        text_fail(&text->lexer, "this name belongs to a value, not a block");
    }
    return *entry - TEXT_LABEL;
}

uint32_t text_label(struct text *text)
{
    const char *at = text->lexer.at;
    if (*at != '%')
        text_fail_expecting(&text->lexer, "a block's name");
    return label_of(text, text_local(text, at + 1), at);
}

/* A name that is being defined. `at` is NULL if none is written, and it takes the next number. */
struct new_name {
    const char *at;
    struct str text; /* empty for a number */
    uint64_t number;
};

/* `name` starts cleared. */
ALWAYS_INLINE void parse_new_name(struct text *text, const char *at, struct new_name *name)
{
    const char *end = name->at = at;
    uint64_t number = text_digits(&text->lexer, &end);
    if (end == at || text_is_name(*end)) {
        name->text = text_name(&text->lexer, at);
        return;
    }
    text_move(&text->lexer, end);
    name->number = number;
}

static inline uint32_t *entry_of(struct text *text, const struct new_name *name)
{
    struct text_locals *locals = &text->locals;
    if (name->text.size)
        return text_named_local(text, name->text);
    uint64_t number = name->at && *name->at != '"' ? name->number : locals->next_number;
    locals->next_number = number + 1;
    return text_numbered_local(text, number);
}

static inline void define_value(struct text *text, const struct new_name *name, ir_value value)
{
    struct reader *reader = text->reader;
    uint32_t *entry = entry_of(text, name);
    if (*entry) {
        read_require(reader,
                     *entry < TEXT_LABEL && ir_inst(reader->func, *entry)->op == IR_NOP &&
                         !ir_inst(reader->func, *entry)->aux,
                     "this name is already in use");
        read_resolve_placeholder(reader, *entry, value);
    }
    *entry = value;
}

static void name_block(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    const char *at = lexer->at;
    struct str word = text_word_at(at);
    struct new_name name = {0};
    if (*at == '"' || word.data[word.size] == ':') {
        parse_new_name(text, at, &name);
        text_expect(lexer, ':');
    }
    uint32_t index = label_of(text, entry_of(text, &name), at);
    struct text_label *label = &text->locals.labels.data[index];
    read_require(text->reader, label->block == IR_NONE, "this name is already in use");
    label->block = text->reader->block;
}

/* Makes the locations of the values from `first` on point into the text, at `reader->at`. */
NEVER_INLINE void locate_in_text(struct text *text, ir_value first)
{
    struct reader *reader = text->reader;
    struct ir_location location = reader->module->locations.data[reader->notes.location];
    location.column = (uint32_t)(reader->at - text_at(text, 0)) + 1;
    for (ir_value value = first; value < reader->func->insts.count; value++)
        if (ir_inst(reader->func, value)->block != IR_NONE)
            ir_inst(reader->func, value)->location = reader->module->locations.count;
    vec_push(reader->arena, &reader->module->locations, location);
}

static void statement(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    struct reader *reader = text->reader;
    struct new_name name = {0};
    if (*lexer->at == '#') { /* a debug record */
        text_name(lexer, lexer->at + 1);
        text_skip_brackets(lexer);
        return;
    }
    if (*lexer->at == '%') {
        parse_new_name(text, lexer->at + 1, &name);
        text_expect(lexer, '=');
    }
    reader->notes = (struct read_notes){0};
    ir_value first = reader->func->insts.count;
    ir_value value = text_instruction(text);
    if (reader->module->locates_ir && !text->unit.library)
        locate_in_text(text, first);
    if (value)
        define_value(text, &name, value);
    else if (name.at && !name.text.size) /* a token, which only operand bundles use */
        text->locals.next_number = name.number + 1;
}

static void check_all_defined(struct text *text)
{
    struct reader *reader = text->reader;
    const struct text_locals *locals = &text->locals;
    for (uint32_t i = 0; i < locals->early_uses.count; i++) {
        reader->at = locals->early_uses.data[i].at;
        read_require(reader, ir_inst(reader->func, locals->early_uses.data[i].placeholder)->aux,
                     "this value is never defined");
    }
    for (uint32_t i = 0; i < locals->labels.count; i++) {
        reader->at = locals->labels.data[i].first_use;
        read_require(reader, locals->labels.data[i].block != IR_NONE,
                     "this block is never defined");
    }
}

static void resolve_labels(struct text *text, uint32_t *labels, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        labels[i] = text->locals.labels.data[labels[i]].block;
}

static void resolve_all_labels(struct text *text)
{
    struct ir_func *func = text->reader->func;
    for (uint32_t i = 0; i < func->blocks.count; i++) {
        const struct ir_block *block = ir_block(func, i);
        resolve_labels(text, block->successors.data, block->successors.count);
        for (const ir_value *phi = block->insts.data; ir_inst(func, *phi)->op == IR_PHI; phi++)
            resolve_labels(text, ir_phi_blocks(func, ir_inst(func, *phi)),
                           ir_inst(func, *phi)->operand_count);
    }
}

/* A parameter's name and range. */
struct argument {
    struct new_name name;
    uint8_t range_bits;
};

typedef VEC(struct argument) argument_list;

static void body(struct text *text, const argument_list *arguments)
{
    struct text_lexer *lexer = &text->lexer;
    struct reader *reader = text->reader;
    const char *start = reader->at;
    text_expect(lexer, '{');
    read_begin_block(reader);
    for (uint32_t i = 0; i < arguments->count; i++)
        define_value(text, &arguments->data[i].name,
                     read_narrow(reader, i + 1, arguments->data[i].range_bits));
    name_block(text);
    for (;;) {
        while (reader->block != IR_NONE) {
            reader->at = lexer->at;
            statement(text);
        }
        if (*lexer->at == '}' || text_starts(lexer, "uselistorder "))
            break;
        reader->at = lexer->at;
        read_begin_block(reader);
        name_block(text);
    }
    check_all_defined(text);
    resolve_all_labels(text);
    reader->at = start;
    read_end_function(reader);
}

static argument_list parameters(struct text *text, struct ir_signature *signature)
{
    struct text_lexer *lexer = &text->lexer;
    argument_list arguments = {0};
    text_expect(lexer, '(');
    while (!text_accept(lexer, ')')) {
        if (arguments.count || signature->variadic)
            text_expect(lexer, ',');
        if (text_accept_word(lexer, "...")) {
            signature->variadic = true;
            continue;
        }
        struct ir_parameter parameter = {.type = text_type(text)};
        struct argument argument = {.range_bits = text_parameter_attributes(text, &parameter)};
        if (*lexer->at == '%')
            parse_new_name(text, lexer->at + 1, &argument.name);
        parameter.name = argument.name.text;
        vec_push(text->reader->scratch, &text->parameters, parameter);
        vec_push(text->reader->scratch, &arguments, argument);
    }
    signature->parameters = text->parameters.data;
    signature->count = signature->fixed_count = arguments.count;
    return arguments;
}

/* What variables and functions may both have after their type. */
static bool placement(struct text *text, const struct read_symbol *symbol)
{
    struct text_lexer *lexer = &text->lexer;
    if (text_accept_word(lexer, "align")) {
        read_global_of(symbol)->alignment =
            1u << read_alignment_log2(text->reader, text_number(lexer));
    } else if (text_accept_word(lexer, "section")) {
        read_global_of(symbol)->section = text_string(lexer);
    } else if (text_accept_word(lexer, "comdat")) {
        if (*lexer->at == '(')
            text_skip_brackets(lexer);
    } else if (text_accept_word(lexer, "partition") || text_accept_word(lexer, "code_model") ||
               text_accept_word(lexer, "gc")) {
        text_string(lexer);
    } else {
        return false;
    }
    return true;
}

static void function_attachment(struct text *text)
{
    struct str name = text_name(&text->lexer, text->lexer.at + 1);
    uint32_t node = text_node(text);
    if (read_is_annotation(name))
        read_annotate(text->reader, name, node);
}

static void function_suffix(struct text *text, const struct read_symbol *symbol)
{
    struct text_lexer *lexer = &text->lexer;
    text_attributes attributes = {0};
    while (lexer->at < text_at(text, symbol->end) && *lexer->at != '{' && *lexer->at != '\n') {
        if (*lexer->at == '!')
            function_attachment(text);
        else if (text_is_word(lexer, "prefix") || text_is_word(lexer, "prologue"))
            text_fail(lexer, "prefix and prologue data are not supported");
        else if (text_accept_word(lexer, "personality"))
            text_typed_value(text);
        else if (!placement(text, symbol) && !text_function_attribute(text, &attributes))
            text_fail_expecting(lexer, "an attribute");
    }
    text->reader->func->attributes = attributes.data;
    text->reader->func->attribute_count = attributes.count;
}

static void function(struct text *text, const struct read_symbol *symbol,
                     const struct text_prefix *prefix)
{
    struct text_lexer *lexer = &text->lexer;
    struct ir_signature signature = {.convention = prefix->convention};
    text_check_convention(text, prefix);
    text_parameter_attributes(text, &signature.result);
    signature.result.type = text_type(text);
    if (*lexer->at != '@')
        text_fail_expecting(lexer, "the function's name");
    text_name(lexer, lexer->at + 1);
    argument_list arguments = parameters(text, &signature);
    size_t size = symbol->defined ? symbol->end - text_position(text) : 0;
    read_begin_function(text->reader, symbol, &signature, size / TYPICAL_VALUE_BYTES);
    function_suffix(text, symbol);
    text->locals.dense_limit = size / SHORTEST_DEFINITION_BYTES + arguments.count;
    if (!symbol->defined)
        return;
    vec_reserve(text->reader->scratch, &text->locals.numbered, text->reader->func->insts.capacity);
    vec_reserve(text->reader->scratch, &text->reader->block_insts,
                text->reader->func->insts.capacity);
    body(text, &arguments);
}

void text_variable_kind(struct text_lexer *lexer, struct read_symbol *symbol, bool *constant)
{
    for (;;) {
        if (text_is_word(lexer, "addrspace"))
            symbol->space = text_space(lexer);
        else if (!text_accept_word(lexer, "unnamed_addr") &&
                 !text_accept_word(lexer, "local_unnamed_addr"))
            break;
    }
    bool set_outside = text_accept_word(lexer, "externally_initialized");
    if (text_accept_word(lexer, "alias"))
        symbol->kind = IR_ALIAS;
    else if (text_accept_word(lexer, "constant"))
        *constant = !set_outside;
    else if (text_is_word(lexer, "thread_local") || text_is_word(lexer, "ifunc"))
        text_fail(lexer, "thread-local variables and ifuncs are not supported");
    else
        text_expect_word(lexer, "global");
}

static void variable(struct text *text, const struct read_symbol *symbol)
{
    struct text_lexer *lexer = &text->lexer;
    struct reader *reader = text->reader;
    text_variable_kind(lexer, &(struct read_symbol){0}, &read_global_of(symbol)->constant);
    ir_type type = text_type(text);
    read_begin_variable(reader, symbol, type);
    if (symbol->kind == IR_ALIAS) {
        if (*lexer->at == '(')
            text_skip_brackets(lexer);
        text_expect(lexer, ',');
        read_initialize(reader, symbol,
                        text_starts_type(lexer) ? text_typed_value(text)
                                                : text_constant_expression(text));
    } else if (symbol->defined) {
        read_initialize(reader, symbol, text_value(text, type));
    }
    while (text_accept(lexer, ',')) {
        if (*lexer->at == '!') {
            if (symbol->space != IR_SPACE_LDS)
                break;
            struct str name = text_name(lexer, lexer->at + 1);
            read_attach_to_lds(reader, read_global_of(symbol), name, text_node(text));
        } else if (text_starts(lexer, "no_sanitize") || text_starts(lexer, "sanitize")) {
            text_name(lexer, lexer->at);
        } else {
            placement(text, symbol);
        }
    }
}

void text_define(struct read_unit *unit, const struct read_symbol *symbol)
{
    struct text *text = (struct text *)unit;
    text_visit(text, symbol->position);
    text->reader->at = text->lexer.at;
    text->locals = (struct text_locals){0};
    text->values = text->numbers = text->mask = (vec_u32){0};
    memset(&text->parameters, 0, sizeof text->parameters);
    struct text_prefix prefix = text_prefix(&text->lexer);
    read_global_of(symbol)->visibility = prefix.visibility;
    read_global_of(symbol)->dso_local = prefix.dso_local;
    if (symbol->kind == IR_FUNCTION)
        function(text, symbol, &prefix);
    else
        variable(text, symbol);
}
