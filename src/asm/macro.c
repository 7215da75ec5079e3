/* The stream of lines: macros, repetitions and conditions. */
#include "asm/assembler.h"

enum { DEEPEST_FRAME = 100, MOST_BYTES_READ = 1 << 29, LONGEST_ARGUMENT = 1 << 20 };

/* Frames */

static void push_frame(struct assembler *assembler, struct asm_frame frame)
{
    if (assembler->frames.count > DEEPEST_FRAME)
        asm_fail(assembler, "macros and repetitions nest more than %d deep", DEEPEST_FRAME);
    frame.next_line = frame.first_line;
    frame.condition_count = assembler->conditions.count;
    vec_push(assembler->arena, &assembler->frames, frame);
}

/* Charged before the work is done, so that a runaway expansion ends at once. */
static void charge(struct assembler *assembler, uint64_t size, uint64_t times)
{
    if (times > MOST_BYTES_READ || (assembler->bytes_read += (size + 1) * times) > MOST_BYTES_READ)
        asm_fail(assembler, "macros and repetitions expand to more than %d MiB",
                 MOST_BYTES_READ >> 20);
}

void asm_push_text(struct assembler *assembler, struct str text)
{
    push_frame(assembler, (struct asm_frame){.text = text, .first_line = 1});
}

bool asm_next_line_in_frame(struct assembler *assembler)
{
    struct asm_frame *frame = &vec_last(&assembler->frames);
    struct str rest = str_after(frame->text, frame->next);
    if (!rest.size)
        return false;
    size_t size = 0;
    while (size < rest.size && rest.data[size] != '\n' && rest.data[size] != '\r')
        size++;
    frame->next += MIN(size + 1 + str_starts_with(str_after(rest, size), "\r\n"), rest.size);
    if (frame->last_line && frame->next_line > frame->last_line)
        frame->next_line = frame->first_line;
    asm_load_line(assembler, (struct asm_line){{rest.data, size}, frame->next_line++});
    return true;
}

bool asm_next_line(struct assembler *assembler)
{
    while (assembler->frames.count) {
        if (asm_next_line_in_frame(assembler))
            return true;
        struct asm_frame *frame = &vec_last(&assembler->frames);
        if (assembler->conditions.count != frame->condition_count)
            asm_fail(assembler, "an .if has no .endif");
        if (frame->repeats_left-- == 0) {
            assembler->frames.count--;
        } else {
            frame->next = 0;
            frame->next_line = frame->first_line;
        }
    }
    return false;
}

/* Conditions */

enum test {
    IS_NONZERO,
    IS_NEGATIVE,
    IS_POSITIVE,
    IS_DEFINED,
    IS_BLANK,
    IS_SAME_TEXT,
    IS_SAME_STRING
};

static const struct condition_row {
    char name[12];
    uint8_t test;
    bool is_negated;
} condition_rows[] = {
    {".if", IS_NONZERO, false},        {".ifne", IS_NONZERO, false},
    {".ifeq", IS_NONZERO, true},       {".iflt", IS_NEGATIVE, false},
    {".ifge", IS_NEGATIVE, true},      {".ifgt", IS_POSITIVE, false},
    {".ifle", IS_POSITIVE, true},      {".ifdef", IS_DEFINED, false},
    {".ifndef", IS_DEFINED, true},     {".ifnotdef", IS_DEFINED, true},
    {".ifb", IS_BLANK, false},         {".ifnb", IS_BLANK, true},
    {".ifc", IS_SAME_TEXT, false},     {".ifnc", IS_SAME_TEXT, true},
    {".ifeqs", IS_SAME_STRING, false}, {".ifnes", IS_SAME_STRING, true},
};

static struct str take_before_comma(struct assembler *assembler)
{
    const char *end = assembler->end;
    const char *comma = memchr(assembler->at, ',', (size_t)(end - assembler->at));
    assembler->end = comma ? comma : end;
    struct str text = asm_take_rest(assembler);
    assembler->end = end;
    return text;
}

static bool run_test(struct assembler *assembler, enum test test)
{
    if (test == IS_DEFINED)
        return asm_is_defined(assembler,
                              object_find_symbol(assembler->object, asm_take_name(assembler)));
    if (test == IS_BLANK)
        return !asm_take_rest(assembler).size;
    if (test == IS_SAME_TEXT || test == IS_SAME_STRING) {
        bool is_text = test == IS_SAME_TEXT;
        struct str first = is_text ? take_before_comma(assembler) : asm_take_string(assembler);
        asm_expect(assembler, ",");
        return str_equal(first, is_text ? asm_take_rest(assembler) : asm_take_string(assembler));
    }
    int64_t number = asm_take_number(assembler, INT64_MIN, INT64_MAX);
    return test == IS_NONZERO ? number != 0 : test == IS_NEGATIVE ? number < 0 : number > 0;
}

bool asm_is_skipping(const struct assembler *assembler)
{
    return assembler->conditions.count && !vec_last(&assembler->conditions).is_active;
}

/* Enters the next arm of the innermost condition; with no row, its last. */
static void enter_arm(struct assembler *assembler, const struct condition_row *row)
{
    struct asm_condition *condition = &vec_last(&assembler->conditions);
    if (condition->has_else)
        asm_fail(assembler, "the .else came already");
    if (condition->was_taken)
        asm_take_rest(assembler);
    condition->is_active =
        !condition->was_taken && (!row || run_test(assembler, row->test) != row->is_negated);
    condition->was_taken |= condition->is_active;
    condition->has_else = !row;
}

bool asm_run_condition(struct assembler *assembler, struct str word)
{
    if (word.size < 3 || word.data[0] != '.' || !strchr("ieIE", word.data[1]))
        return false;
    for (size_t i = 0; i < COUNT_OF(condition_rows); i++) {
        if (asm_word_is(word, condition_rows[i].name)) {
            struct asm_condition condition = {.was_taken = asm_is_skipping(assembler)};
            vec_push(assembler->arena, &assembler->conditions, condition);
            enter_arm(assembler, &condition_rows[i]);
            return true;
        }
    }
    bool is_end = asm_word_is(word, ".endif"), is_else = asm_word_is(word, ".else");
    if (!is_end && !is_else && !asm_word_is(word, ".elseif"))
        return false;
    if (assembler->conditions.count == vec_last(&assembler->frames).condition_count)
        asm_fail(assembler, "%.*s without .if", STR_ARG(word));
    if (is_end)
        assembler->conditions.count--;
    else
        enter_arm(assembler, is_else ? NULL : &condition_rows[0]);
    return true;
}

/* Bodies and their arguments */

static bool opens_repetition(struct str word)
{
    return asm_word_is(word, ".rept") || asm_word_is(word, ".rep") || asm_word_is(word, ".irp") ||
           asm_word_is(word, ".irpc");
}

/* Takes the lines up to the .endm or .endr that matches. */
static void take_body(struct assembler *assembler, bool is_macro, struct asm_macro *macro)
{
    asm_expect_end(assembler);
    const struct asm_frame *frame = &vec_last(&assembler->frames);
    struct asm_line opening = assembler->line;
    macro->body.data = frame->text.data + frame->next;
    macro->first_line = frame->next_line;
    for (uint32_t depth = 1; depth;) {
        if (!asm_next_line_in_frame(assembler)) {
            asm_load_line(assembler, opening);
            asm_fail(assembler, "this has no %s", is_macro ? ".endm" : ".endr");
        }
        struct str word = asm_take_word(assembler);
        depth += is_macro ? asm_word_is(word, ".macro") : opens_repetition(word);
        depth -= is_macro ? asm_word_is(word, ".endm") || asm_word_is(word, ".endmacro")
                          : asm_word_is(word, ".endr");
    }
    macro->body.size = (size_t)(assembler->line.text.data - macro->body.data);
}

static bool is_operator(char character)
{
    return character && strchr("+-*/%&|^<>=!~", character);
}

/* Blanks split arguments too, but not beside an operator or inside brackets. */
static struct str take_argument(struct assembler *assembler)
{
    asm_peek(assembler);
    struct str text = {assembler->at, 0};
    for (int depth = 0; asm_peek(assembler);) {
        char next = *assembler->at;
        bool follows_blank = assembler->at > text.data + text.size;
        if (depth <= 0 && (next == ',' || (follows_blank && !is_operator(next) &&
                                           !is_operator(text.data[text.size - 1]))))
            break;
        if (next == '"' && !text.size)
            return asm_take_string(assembler);
        depth += (next == '(' || next == '[') - (next == ')' || next == ']');
        text.size = (size_t)(++assembler->at - text.data);
    }
    return text;
}

static struct asm_parameter *find_parameter(struct asm_parameter *parameters, uint32_t count,
                                            struct str name)
{
    for (uint32_t i = 0; i < count; i++) {
        if (str_equal(parameters[i].name, name))
            return &parameters[i];
    }
    return NULL;
}

static void substitute(struct assembler *assembler, struct str body,
                       struct asm_parameter *parameters, uint32_t count, struct buffer *out)
{
    charge(assembler, body.size, 1);
    for (const char *slash; (slash = memchr(body.data, '\\', body.size));) {
        buffer_put(out, body.data, (size_t)(slash - body.data));
        body = str_after(body, (size_t)(slash + 1 - body.data));
        struct str name = {body.data, 0};
        while (name.size < body.size && asm_is_name_character(body.data[name.size]))
            name.size++;
        const struct asm_parameter *parameter = find_parameter(parameters, count, name);
        if (parameter) {
            charge(assembler, parameter->value.size, 1);
            buffer_put_str(out, parameter->value);
            body = str_after(body, name.size);
        } else if (str_starts_with(body, "@")) {
            buffer_put_decimal(out, assembler->expansion_count);
            body = str_after(body, 1);
        } else if (str_starts_with(body, "()")) {
            body = str_after(body, 2);
        } else {
            buffer_put_char(out, '\\');
        }
    }
    buffer_put_str(out, body);
}

/* Macros */

static void define_macro(struct assembler *assembler)
{
    struct arena *arena = assembler->arena;
    struct str name = arena_copy_str(arena, asm_take_name(assembler));
    if (str_map_get(&assembler->macro_by_name, name))
        asm_fail(assembler, "the macro '%.*s' is defined already", STR_ARG(name));
    struct asm_macro macro = {0};
    for (asm_accept(assembler, ","); asm_peek(assembler); asm_accept(assembler, ",")) {
        struct asm_parameter parameter = {.name = arena_copy_str(arena, asm_take_name(assembler))};
        parameter.is_required = asm_accept(assembler, ":req");
        parameter.takes_rest = asm_accept(assembler, ":vararg");
        if (asm_accept(assembler, "="))
            parameter.value = arena_copy_str(arena, take_argument(assembler));
        vec_push(arena, &macro.parameters, parameter);
    }
    take_body(assembler, true, &macro);
    vec_push(arena, &assembler->macros, macro);
    *str_map_slot(arena, &assembler->macro_by_name, name) = assembler->macros.count;
}

static struct asm_parameter *take_keyword(struct assembler *assembler,
                                          struct asm_parameter *parameters, uint32_t count)
{
    const char *start = assembler->at;
    struct asm_parameter *parameter = find_parameter(parameters, count, asm_take_word(assembler));
    if (parameter && !asm_accept(assembler, "==") && asm_accept(assembler, "="))
        return parameter;
    assembler->at = start;
    return NULL;
}

bool asm_expand_macro(struct assembler *assembler, struct str word)
{
    uint32_t index = str_map_get(&assembler->macro_by_name, word);
    if (!index)
        return false;
    const struct asm_macro *macro = &assembler->macros.data[index - 1];
    uint32_t count = macro->parameters.count;
    struct asm_parameter *parameters = arena_new(assembler->arena, struct asm_parameter, count);
    charge(assembler, sizeof *parameters, count + 8);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = macro->parameters.data[i];

    for (uint32_t position = 0; asm_peek(assembler); asm_accept(assembler, ",")) {
        struct asm_parameter *parameter = take_keyword(assembler, parameters, count);
        if (!parameter && position == count)
            asm_fail(assembler, "too many arguments for '%.*s'", STR_ARG(word));
        parameter = parameter ? parameter : &parameters[position++];
        struct str value =
            parameter->takes_rest ? asm_take_rest(assembler) : take_argument(assembler);
        if (value.size > LONGEST_ARGUMENT)
            asm_fail(assembler, "a macro's argument is longer than %d MiB", LONGEST_ARGUMENT >> 20);
        parameter->value = value.size ? value : parameter->value;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (parameters[i].is_required && !parameters[i].value.size)
            asm_fail(assembler, "'%.*s' needs a value", STR_ARG(parameters[i].name));
    }
    struct buffer text = {.arena = assembler->arena};
    buffer_reserve(&text, macro->body.size);
    substitute(assembler, macro->body, parameters, count, &text);
    push_frame(assembler, (struct asm_frame){.text = buffer_str(&text),
                                             .first_line = macro->first_line,
                                             .is_macro = true});
    assembler->expansion_count++;
    return true;
}

static void exit_macro(struct assembler *assembler)
{
    while (assembler->frames.count > 1) {
        struct asm_frame frame = vec_pop(&assembler->frames);
        assembler->conditions.count = frame.condition_count;
        if (frame.is_macro)
            return;
    }
    asm_fail(assembler, ".exitm outside a macro");
}

/* Repetitions */

static void repeat(struct assembler *assembler)
{
    uint64_t count = (uint64_t)asm_take_number(assembler, 0, INT64_MAX);
    struct asm_macro macro = {0};
    take_body(assembler, false, &macro);
    charge(assembler, macro.body.size, count);
    if (count)
        push_frame(assembler, (struct asm_frame){.text = macro.body,
                                                 .first_line = macro.first_line,
                                                 .repeats_left = count - 1});
}

static void repeat_for_each(struct assembler *assembler, bool by_character)
{
    struct arena *arena = assembler->arena;
    struct asm_parameter parameter = {.name = arena_copy_str(arena, asm_take_name(assembler))};
    VEC(struct str) values = {0};
    asm_expect(assembler, ",");
    for (; asm_peek(assembler); asm_accept(assembler, ",")) {
        struct str value = arena_copy_str(arena, take_argument(assembler));
        for (size_t i = 0; i < (by_character ? value.size : 1); i++)
            vec_push(arena, &values, by_character ? (struct str){value.data + i, 1} : value);
    }
    struct asm_macro macro = {0};
    take_body(assembler, false, &macro);
    struct buffer text = {.arena = arena};
    for (uint32_t i = 0; i < values.count; i++) {
        parameter.value = values.data[i];
        substitute(assembler, macro.body, &parameter, 1, &text);
    }
    if (text.size)
        push_frame(assembler, (struct asm_frame){.text = buffer_str(&text),
                                                 .first_line = macro.first_line,
                                                 .last_line = assembler->line.number - 1});
}

bool asm_run_macro_directive(struct assembler *assembler, struct str word)
{
    if (asm_word_is(word, ".macro"))
        define_macro(assembler);
    else if (asm_word_is(word, ".purgem"))
        *str_map_slot(assembler->arena, &assembler->macro_by_name,
                      arena_copy_str(assembler->arena, asm_take_name(assembler))) = 0;
    else if (asm_word_is(word, ".exitm"))
        exit_macro(assembler);
    else if (asm_word_is(word, ".irp") || asm_word_is(word, ".irpc"))
        repeat_for_each(assembler, asm_word_is(word, ".irpc"));
    else if (opens_repetition(word))
        repeat(assembler);
    else
        return false;
    return true;
}
