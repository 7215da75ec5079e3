/* Calls, their arguments, and inline asm. */
#include "read/text/parser.h"

/* The parameters of a function type, which a call spells out only if it is variadic. */
static void callee_type(struct text *text, struct ir_signature *signature)
{
    struct text_lexer *lexer = &text->lexer;
    while (!text_accept(lexer, ')')) {
        if (signature->fixed_count || signature->variadic)
            text_expect(lexer, ',');
        if (text_accept_word(lexer, "...")) {
            signature->variadic = true;
        } else {
            text_type(text);
            signature->fixed_count++;
        }
    }
}

static void argument(struct text *text, struct read_call *call)
{
    struct text_lexer *lexer = &text->lexer;
    if (text_accept_word(lexer, "metadata")) {
        read_add_metadata_argument(call, text_metadata_argument(text));
        return;
    }
    struct ir_parameter parameter = {.type = text_type(text)};
    if (*lexer->at >= 'a' || *lexer->at == '"')
        text_parameter_attributes(text, &parameter);
    ir_value value = text_value(text, parameter.type);
    vec_push(text->reader->scratch, &text->values, value);
    vec_push(text->reader->scratch, &text->parameters, parameter);
}

static void arguments(struct text *text, struct read_call *call)
{
    struct text_lexer *lexer = &text->lexer;
    struct ir_signature *signature = &call->signature;
    text->parameters.count = 0;
    text_expect(lexer, '(');
    if (*lexer->at != ')') {
        do
            argument(text, call);
        while (text_accept(lexer, ','));
    }
    text_expect(lexer, ')');
    vec_reserve(text->reader->scratch, &text->values, 1);
    call->operands = text->values.data;
    signature->parameters = text->parameters.data;
    signature->count = text->parameters.count;
    if (!signature->variadic)
        signature->fixed_count = signature->count;
    read_require(text->reader, signature->fixed_count <= signature->count,
                 "the call has too few arguments");
}

static bool starts_call_attribute(const struct text_lexer *lexer)
{
    if (*lexer->at == '#')
        return text_is_digit(lexer->at[1]);
    if (lexer->at == lexer->line_start ||
        (*lexer->at != '"' && (*lexer->at < 'a' || *lexer->at > 'z')))
        return false;
    struct str word = text_word_at(lexer->at);
    return word.data[word.size] != ':' && !text_starts_instruction(lexer);
}

/* Attributes and operand bundles say nothing that wavec uses. */
static void end_call(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    while (*lexer->at != ',' && starts_call_attribute(lexer)) {
        if (text_accept(lexer, '#'))
            text_number(lexer);
        else
            text_function_attribute(text, &(text_attributes){0});
    }
    if (*lexer->at == '[')
        text_skip_brackets(lexer);
    text_end_instruction(text);
}

static ir_value inline_asm(struct text *text, struct read_call *call)
{
    struct text_lexer *lexer = &text->lexer;
    bool has_side_effects = text_accept_word(lexer, "sideeffect");
    while (text_is_name(*lexer->at))
        text_name(lexer, lexer->at);
    struct str instructions = text_string(lexer);
    text_expect(lexer, ',');
    call->constraints = text_string(lexer);
    arguments(text, call);
    end_call(text);
    call->text = instructions;
    return read_asm_call(text->reader, call, has_side_effects);
}

static ir_value intrinsic_call(struct text *text, struct read_symbol *symbol,
                               struct read_call *call)
{
    if (read_intrinsic_vanishes(symbol->intrinsic)) {
        text_skip_brackets(&text->lexer);
        end_call(text);
        return 0;
    }
    arguments(text, call);
    end_call(text);
    return read_intrinsic_call(text->reader, symbol, call);
}

static uint8_t result_attributes(struct text *text, struct ir_signature *signature)
{
    if (text_starts_type(&text->lexer))
        return 0;
    struct text_prefix prefix = text_prefix(&text->lexer);
    text_check_convention(text, &prefix);
    signature->convention = prefix.convention;
    return text_parameter_attributes(text, &signature->result);
}

ir_value text_call(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    struct reader *reader = text->reader;
    struct read_call call = {.flags = text_flags(lexer)};
    reader->notes.range_bits = result_attributes(text, &call.signature);
    ir_type callee_pointer = IR_POINTER + (*lexer->at == 'a' ? text_space(lexer) : 0);
    call.signature.result.type = text_type(text);
    if (text_accept(lexer, '('))
        callee_type(text, &call.signature);

    ir_value callee;
    if (*lexer->at == '@') {
        struct read_symbol *symbol = text_symbol(text);
        if (read_intrinsic_of(reader, symbol))
            return intrinsic_call(text, symbol, &call);
        callee = read_address(reader, symbol, callee_pointer);
    } else if (text_accept_word(lexer, "asm")) {
        return inline_asm(text, &call);
    } else {
        callee = text_value(text, callee_pointer);
    }
    arguments(text, &call);
    end_call(text);
    return read_plain_call(reader, callee, &call);
}
