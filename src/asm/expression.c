/* Expressions, with the operators and precedence of LLVM's assembler. */
#include "asm/assembler.h"

enum { DEEPEST = 200 };

enum operation {
    NUMBER,
    SYMBOL,
    LOGICAL_OR,
    LOGICAL_AND,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    ADD,
    SUBTRACT,
    OR,
    OR_NOT,
    XOR,
    AND,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    MAXIMUM,
    MINIMUM,
    PREFETCH_SIZE, /* its second operand is a dummy */
    ALIGN_TO,
    TOTAL_VGPRS,
    EXTRA_SGPRS,
    FIRST, /* drops its second operand */
};

/* Longer spellings come first. */
static const struct operator_row {
    char token[3];
    uint8_t operation, precedence;
} operators[] = {
    {"||", LOGICAL_OR, 1},  {"&&", LOGICAL_AND, 2}, {"==", EQUAL, 3},         {"!=", NOT_EQUAL, 3},
    {"<>", NOT_EQUAL, 3},   {"<=", LESS_EQUAL, 3},  {">=", GREATER_EQUAL, 3}, {"<<", SHIFT_LEFT, 6},
    {">>", SHIFT_RIGHT, 6}, {"<", LESS, 3},         {">", GREATER, 3},        {"+", ADD, 4},
    {"-", SUBTRACT, 4},     {"|", OR, 5},           {"!", OR_NOT, 5},         {"^", XOR, 5},
    {"&", AND, 5},          {"*", MULTIPLY, 6},     {"/", DIVIDE, 6},         {"%", REMAINDER, 6},
};

/* What llc writes for register counts: how the first two arguments combine, and then the rest. */
static const struct {
    char name[16];
    uint8_t first, rest;
} functions[] = {
    {"max", MAXIMUM, MAXIMUM},
    {"min", MINIMUM, MINIMUM},
    {"instprefsize", PREFETCH_SIZE, FIRST},
    {"or", OR, OR},
    {"alignto", ALIGN_TO, FIRST},
    {"totalnumvgprs", TOTAL_VGPRS, FIRST},
    {"extrasgprs", EXTRA_SGPRS, FIRST},
};

static const struct {
    char name[16];
    uint8_t kind;
} modifiers[] = {
#define X(id, number, size, modifier) {modifier, number},
    OBJECT_RELOCATION_KINDS(X)
#undef X
};

/* Parsing */

static void parse_binary(struct assembler *assembler, unsigned precedence, bool in_bars,
                         unsigned depth);

static void add_step(struct assembler *assembler, enum operation operation, int64_t number)
{
    vec_push(assembler->arena, &assembler->steps,
             (struct asm_step){.operation = (uint8_t)operation, .number = number});
}

static uint8_t take_modifier(struct assembler *assembler)
{
    if (!asm_accept(assembler, "@"))
        return 0;
    struct str name = asm_take_word(assembler);
    if (asm_accept(assembler, "@")) {
        asm_take_word(assembler);
        name.size = (size_t)(assembler->at - name.data);
    }
    for (size_t i = 0; name.size && i < COUNT_OF(modifiers); i++) {
        if (asm_word_is(name, modifiers[i].name))
            return modifiers[i].kind;
    }
    assembler->at = name.data;
    asm_fail(assembler, "unknown relocation '@%.*s'", STR_ARG(name));
}

/* A variable may be set again, so its value is taken now. */
static void add_symbol(struct assembler *assembler, uint32_t index)
{
    const struct object_symbol *symbol = &assembler->object->symbols.data[index];
    struct asm_step step = {SYMBOL, take_modifier(assembler), index, 0};
    if (symbol->section == OBJECT_ABSOLUTE && !step.relocation)
        add_step(assembler, NUMBER, (int64_t)symbol->value);
    else
        vec_push(assembler->arena, &assembler->steps, step);
}

static bool read_digits(struct str digits, unsigned base, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        char character = digits.data[i];
        unsigned digit =
            (unsigned)(character <= '9' ? character - '0' : (character | 32) - 'a' + 10);
        if (digit >= base || __builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return digits.size;
}

static void parse_number(struct assembler *assembler)
{
    struct str word = asm_take_word(assembler), stem = {word.data, word.size - 1};
    int prefix = word.size > 2 && word.data[0] == '0' ? word.data[1] | 32 : 0;
    char last = word.data[stem.size];
    uint64_t value;
    bool is_valid;
    if (prefix == 'x' || prefix == 'b') {
        is_valid = read_digits(str_after(word, 2), prefix == 'x' ? 16 : 2, &value);
    } else if ((last == 'b' || last == 'f') && read_digits(stem, 10, &value)) {
        add_symbol(assembler, asm_numeric_label(assembler, value, last == 'f'));
        return;
    } else {
        is_valid = read_digits(word, word.data[0] == '0' ? 8 : 10, &value);
    }
    if (!is_valid) {
        assembler->at = word.data;
        asm_fail(assembler, "'%.*s' is no 64-bit integer", STR_ARG(word));
    }
    add_step(assembler, NUMBER, (int64_t)value);
}

static bool parse_call(struct assembler *assembler, struct str name, unsigned depth)
{
    for (size_t i = 0; asm_peek(assembler) == '(' && i < COUNT_OF(functions); i++) {
        if (!str_is(name, functions[i].name))
            continue;
        asm_expect(assembler, "(");
        parse_binary(assembler, 0, false, depth);
        if (functions[i].first == PREFETCH_SIZE) {
            add_step(assembler, NUMBER, 0);
            add_step(assembler, PREFETCH_SIZE, 0);
        }
        for (unsigned count = 0; asm_accept(assembler, ","); count++) {
            parse_binary(assembler, 0, false, depth);
            add_step(assembler, count ? functions[i].rest : functions[i].first, 0);
        }
        asm_expect(assembler, ")");
        return true;
    }
    return false;
}

static void parse_character(struct assembler *assembler)
{
    if (assembler->end - assembler->at < 3 || assembler->at[2] != '\'')
        asm_fail(assembler, "expected one character in quotes");
    add_step(assembler, NUMBER, assembler->at[1]);
    assembler->at += 3;
}

static void parse_primary(struct assembler *assembler, unsigned depth)
{
    if (++depth > DEEPEST)
        asm_fail(assembler, "the expression nests more than %d deep", DEEPEST);
    char first = asm_peek(assembler);
    if (first == '-' || first == '+' || first == '~' || first == '!') {
        assembler->at++;
        add_step(assembler, NUMBER, first == '~' ? -1 : 0);
        parse_primary(assembler, depth);
        add_step(assembler, first == '+' ? ADD : first == '!' ? EQUAL : SUBTRACT, 0);
        if (first == '!') {
            add_step(assembler, NUMBER, 1);
            add_step(assembler, AND, 0);
        }
    } else if (asm_accept(assembler, "(")) {
        parse_binary(assembler, 0, false, depth);
        asm_expect(assembler, ")");
    } else if (first >= '0' && first <= '9') {
        parse_number(assembler);
    } else if (first == '\'') {
        parse_character(assembler);
    } else if (first == '"' || asm_is_name_character(first)) {
        struct str name = asm_take_name(assembler);
        if (first == '.' && name.size == 1)
            add_symbol(assembler, asm_symbol_here(assembler));
        else if (!parse_call(assembler, name, depth))
            add_symbol(assembler, asm_symbol(assembler, name));
    } else {
        asm_fail(assembler, "expected an expression");
    }
}

static const struct operator_row *take_operator(struct assembler *assembler, unsigned precedence,
                                                bool in_bars)
{
    char first = asm_peek(assembler);
    const char *start = assembler->at;
    for (size_t i = 0; first && !(in_bars && first == '|') && i < COUNT_OF(operators); i++) {
        if (operators[i].token[0] != first || !asm_accept(assembler, operators[i].token))
            continue;
        if (operators[i].precedence > precedence)
            return &operators[i];
        break;
    }
    assembler->at = start;
    return NULL;
}

static void parse_binary(struct assembler *assembler, unsigned precedence, bool in_bars,
                         unsigned depth)
{
    parse_primary(assembler, depth);
    for (const struct operator_row *row; (row = take_operator(assembler, precedence, in_bars));) {
        parse_binary(assembler, row->precedence, in_bars, depth + 1);
        add_step(assembler, row->operation, 0);
    }
}

struct asm_expression asm_parse_expression(struct assembler *assembler, bool in_bars)
{
    asm_peek(assembler);
    struct asm_expression expression = {
        .first = assembler->steps.count,
        .line = assembler->line,
        .column = (uint32_t)(assembler->at - assembler->window.data - assembler->window_margin),
    };
    parse_binary(assembler, 0, in_bars, 0);
    expression.count = assembler->steps.count - expression.first;
    return expression;
}

/* Evaluating */

void asm_fail_in(struct assembler *assembler, const struct asm_expression *expression,
                 const char *message)
{
    assembler->in_comment = false;
    asm_load_line(assembler, expression->line);
    assembler->at += expression->column;
    asm_fail(assembler, "%s", message);
}

static int64_t compute(struct assembler *assembler, enum operation operation, int64_t a, int64_t b)
{
    uint64_t left = (uint64_t)a, right = (uint64_t)b;
    /* clang-format off */
    switch (operation) {
    case LOGICAL_OR:    return a || b;
    case LOGICAL_AND:   return a && b;
    case EQUAL:         return -(a == b);
    case NOT_EQUAL:     return -(a != b);
    case LESS:          return -(a < b);
    case LESS_EQUAL:    return -(a <= b);
    case GREATER:       return -(a > b);
    case GREATER_EQUAL: return -(a >= b);
    case OR:            return a | b;
    case OR_NOT:        return a | ~b;
    case XOR:           return a ^ b;
    case AND:           return a & b;
    case MULTIPLY:      return (int64_t)(left * right);
    case DIVIDE:        return b == -1 ? (int64_t)-left : a / b;
    case REMAINDER:     return b == -1 ? 0 : a % b;
    case SHIFT_LEFT:    return right < 64 ? (int64_t)(left << right) : 0;
    case SHIFT_RIGHT:   return right < 64 ? (int64_t)(left >> right) : 0;
    case MAXIMUM:       return MAX(a, b);
    case MINIMUM:       return MIN(a, b);
    case PREFETCH_SIZE: return object_prefetch_size(asm_target(assembler), left);
    case ALIGN_TO:      return (int64_t)round_up(left, right);
    case TOTAL_VGPRS:   return isa_total_vgprs(asm_target(assembler), (unsigned)b, (unsigned)a);
    case EXTRA_SGPRS:   return isa_extra_sgprs(asm_target(assembler), a, b);
    default:            return a;
    }
    /* clang-format on */
}

/* Two places in one section are a number apart. */
static void cancel(const struct object *object, uint32_t *added, uint32_t *subtracted,
                   uint64_t *number)
{
    const struct object_symbol *a = &object->symbols.data[*added];
    const struct object_symbol *b = &object->symbols.data[*subtracted];
    if (a == b || (a->section && a->section == b->section)) {
        *number += a->value - b->value;
        *added = *subtracted = 0;
    }
}

static bool add_values(const struct object *object, struct asm_value *a, struct asm_value b,
                       bool is_negated)
{
    if (b.relocation && (is_negated || a->relocation))
        return false;
    if (is_negated)
        b = (struct asm_value){b.subtracted, b.symbol, (int64_t)-(uint64_t)b.number, 0};
    uint64_t number = (uint64_t)a->number + (uint64_t)b.number;
    a->relocation |= b.relocation;
    if (!a->relocation) {
        cancel(object, &a->symbol, &b.subtracted, &number);
        cancel(object, &b.symbol, &a->subtracted, &number);
    }
    if ((a->symbol && b.symbol) || (a->subtracted && b.subtracted))
        return false;
    *a = (struct asm_value){a->symbol | b.symbol, a->subtracted | b.subtracted, (int64_t)number,
                            a->relocation};
    return true;
}

static bool is_number(struct asm_value value)
{
    return !value.symbol && !value.subtracted;
}

static bool evaluate(struct assembler *assembler, const struct asm_expression *expression,
                     unsigned depth, struct asm_value *value);

static bool evaluate_symbol(struct assembler *assembler, struct asm_step step, unsigned depth,
                            struct asm_value *value)
{
    uint32_t variable = map_get(&assembler->variables, step.symbol);
    *value = (struct asm_value){.symbol = step.symbol, .relocation = step.relocation};
    if (variable >= 2) {
        const struct asm_expression *given = &assembler->fixups.data[variable - 2].expression;
        struct asm_value found;
        if (depth > DEEPEST)
            asm_fail_in(assembler, given, "the symbol depends on itself, or on too long a chain");
        if (!evaluate(assembler, given, depth + 1, &found))
            return false;
        if (!asm_give_value(assembler, step.symbol, found)) {
            *value = found;
            value->relocation |= step.relocation;
            return !is_number(found) && found.symbol && !found.subtracted;
        }
    }
    const struct object_symbol *symbol = &assembler->object->symbols.data[step.symbol];
    if (symbol->section != OBJECT_ABSOLUTE)
        return true;
    bool is_high = step.relocation == OBJECT_RELOCATION_ABS32_HI;
    if (is_high || step.relocation == OBJECT_RELOCATION_ABS32_LO)
        *value = (struct asm_value){.number = (uint32_t)(symbol->value >> (is_high ? 32 : 0))};
    else if (!step.relocation)
        *value = (struct asm_value){.number = (int64_t)symbol->value};
    return true;
}

static bool run_step(struct assembler *assembler, const struct asm_expression *expression,
                     struct asm_step step, unsigned depth)
{
    if (step.operation <= SYMBOL) {
        struct asm_value value = {.number = step.number};
        bool is_known = step.operation == NUMBER || evaluate_symbol(assembler, step, depth, &value);
        vec_push(assembler->arena, &assembler->stack, value);
        return is_known;
    }
    struct asm_value b = vec_pop(&assembler->stack), *a = &vec_last(&assembler->stack);
    if (step.operation == ADD || step.operation == SUBTRACT)
        return add_values(assembler->object, a, b, step.operation == SUBTRACT);
    if (!is_number(*a) || !is_number(b))
        return false;
    if (!b.number &&
        (step.operation == DIVIDE || step.operation == REMAINDER || step.operation == ALIGN_TO))
        asm_fail_in(assembler, expression, "division by zero");
    a->number = compute(assembler, step.operation, a->number, b.number);
    return true;
}

static bool evaluate(struct assembler *assembler, const struct asm_expression *expression,
                     unsigned depth, struct asm_value *value)
{
    uint32_t base = assembler->stack.count;
    bool is_known = true;
    for (uint32_t i = 0; is_known && i < expression->count; i++)
        is_known =
            run_step(assembler, expression, assembler->steps.data[expression->first + i], depth);
    *value = assembler->stack.data[base];
    assembler->stack.count = base;
    return is_known;
}

static _Noreturn void fail_unknown(struct assembler *assembler,
                                   const struct asm_expression *expression, const char *otherwise)
{
    struct buffer message = {.arena = assembler->arena};
    for (uint32_t i = 0; i < expression->count && !message.size; i++) {
        uint32_t symbol = assembler->steps.data[expression->first + i].symbol;
        if (symbol && !asm_is_defined(assembler, symbol))
            buffer_printf(&message, "'%.*s' is not defined",
                          STR_ARG(assembler->object->symbols.data[symbol].name));
    }
    asm_fail_in(assembler, expression, message.size ? message.data : otherwise);
}

bool asm_evaluate(struct assembler *assembler, const struct asm_expression *expression,
                  bool is_final, struct asm_value *value)
{
    bool is_known = evaluate(assembler, expression, 0, value);
    if (!is_known && is_final)
        fail_unknown(assembler, expression, "no relocation can give this value");
    return is_known;
}

bool asm_try_number(struct assembler *assembler, const struct asm_expression *expression,
                    int64_t *number)
{
    struct asm_value value;
    if (!evaluate(assembler, expression, 0, &value) || !is_number(value))
        return false;
    *number = value.number;
    assembler->steps.count = expression->first;
    return true;
}

int64_t asm_final_number(struct assembler *assembler, const struct asm_expression *expression)
{
    struct asm_value value;
    if (!evaluate(assembler, expression, 0, &value) || !is_number(value))
        fail_unknown(assembler, expression, "expected a constant");
    return value.number;
}

int64_t asm_take_number(struct assembler *assembler, int64_t least, int64_t most)
{
    struct asm_expression expression = asm_parse_expression(assembler, false);
    int64_t number = asm_final_number(assembler, &expression);
    assembler->steps.count = expression.first;
    if (number < least || number > most) {
        struct buffer message = {.arena = assembler->arena};
        buffer_printf(&message, "the value must be from %lld to %lld", (long long)least,
                      (long long)most);
        buffer_put_char(&message, 0);
        asm_fail_in(assembler, &expression, message.data);
    }
    return number;
}
