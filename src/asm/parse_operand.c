/* Reads numbers, registers and sources. */
#include "asm/statement.h"

#include <math.h>
#include <stdlib.h>

bool statement_accept_call(struct statement *statement, const char *name)
{
    if (statement_peek(statement) != name[0])
        return false;
    const char *start = statement->at;
    if (str_is(statement_take_word(statement), name) && statement_accept(statement, '('))
        return true;
    statement->at = start;
    return false;
}

int statement_accept_word(struct statement *statement, enum asm_vocabulary vocabulary)
{
    struct str word = statement_take_word(statement);
    int number = asm_word_number(statement->target, vocabulary, word);
    if (number < 0)
        statement->at = word.data;
    return number;
}

unsigned statement_expect_word(struct statement *statement, enum asm_vocabulary vocabulary)
{
    int number = statement_accept_word(statement, vocabulary);
    if (number < 0)
        statement_fail(statement, "expected a name such as %s",
                       asm_word(NULL, vocabulary, asm_word(NULL, vocabulary, 0) ? 0 : 1));
    return (unsigned)number;
}

static int digit_value(char character)
{
    int letter = character | 32;
    return statement_is_digit(character)    ? character - '0'
           : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10
                                            : 16;
}

/* Nearly every expression is one decimal or hexadecimal number. */
static bool accept_plain_number(struct statement *statement, bool in_bars, int64_t *value)
{
    const char *start = statement->at;
    bool negative = statement_accept(statement, '-');
    struct str word = statement_take_word(statement);
    bool is_hex = word.size > 2 && word.data[0] == '0' && (word.data[1] | 32) == 'x';
    bool is_plain =
        word.size > 0 && word.size <= 18 && (is_hex || word.size == 1 || word.data[0] != '0');
    uint64_t magnitude = 0;
    for (size_t i = is_hex ? 2 : 0; i < word.size && is_plain; i++) {
        is_plain = digit_value(word.data[i]) < (is_hex ? 16 : 10);
        magnitude = magnitude * (is_hex ? 16 : 10) + (uint64_t)digit_value(word.data[i]);
    }
    char next = statement_peek(statement);
    if (is_plain && (next == ',' || next == ':' || next == ']' || next == ')' || !next ||
                     statement_in_word(next) || (next == '|' && in_bars))) {
        *value = (int64_t)(negative ? -magnitude : magnitude);
        return true;
    }
    statement->at = start;
    return false;
}

bool statement_expression(struct statement *statement, bool in_bars, int64_t *value)
{
    const struct asm_parser *parser = statement->parser;
    if (!statement_peek(statement))
        statement_fail(statement, "an operand is missing");
    if (accept_plain_number(statement, in_bars, value))
        return true;
    if (!parser->read_expression)
        statement_fail(statement, "expected a number");
    return parser->read_expression(parser->host, &statement->at, statement->end, in_bars, value);
}

int64_t statement_number(struct statement *statement, int64_t least, int64_t most)
{
    statement_peek(statement);
    const char *start = statement->at;
    int64_t value = 0;
    if (!statement_expression(statement, false, &value))
        statement_fail_at(statement, start, "expected a value that is known here");
    if (value < least || value > most)
        statement_fail_at(statement, start, "%lld is out of range: expected %lld to %lld",
                          (long long)value, (long long)least, (long long)most);
    return value;
}

static const struct {
    char letters[5];
    uint8_t size;
    uint16_t first, count;
} banks[] = {{"v", 1, ISA_VGPR0, 256},
             {"s", 1, ISA_SGPR0, 106},
             {"a", 1, ISA_AGPR0, 256},
             {"acc", 3, ISA_AGPR0, 256},
             {"ttmp", 4, ISA_TTMP0, 16}};

bool asm_may_name_register(const struct isa_target *target, struct str name)
{
    for (size_t i = 0; i < COUNT_OF(banks); i++) {
        if (str_starts_with(name, banks[i].letters) && name.size > banks[i].size &&
            statement_is_digit(name.data[banks[i].size]))
            return true;
    }
    return asm_word_number(target, WORDS_REGISTER, name) >= 0;
}

/* The rest of "v12.h" or of "v[4:7]", after the bank's letters. */
static bool accept_numbered(struct statement *statement, struct str rest, isa_code first,
                            unsigned count, isa_code *code, struct written *written, bool *high)
{
    unsigned number = 0, last = 0;
    if (!rest.size) {
        if (!statement_accept(statement, '['))
            return false;
        last = number = (unsigned)statement_number(statement, 0, count - 1);
        if (statement_accept(statement, ':'))
            last = (unsigned)statement_number(statement, number, MIN(count - 1, number + 31));
        statement_expect(statement, ']');
        if (statement->at < statement->end && *statement->at == '.')
            rest = statement_take_word(statement);
    } else {
        if (!statement_is_digit(rest.data[0]))
            return false;
        for (; rest.size && statement_is_digit(rest.data[0]); rest = str_after(rest, 1))
            last = number = MIN(number * 10 + (unsigned)(rest.data[0] - '0'), count);
    }
    *high = rest.size && str_is(rest, ".h");
    if (rest.size && !*high && !str_is(rest, ".l"))
        return false;
    if (number >= count)
        statement_fail_at(statement, written->at, "the register's number is out of range");
    *code = (isa_code)(first + number);
    written->dwords = (uint8_t)(last - number + 1);
    return true;
}

static bool accept_single(struct statement *statement, isa_code *code, struct written *written,
                          bool *high)
{
    if (statement_peek(statement) < 'a')
        return false;
    struct str word = statement_take_word(statement);
    written->at = word.data;
    for (size_t i = 0; i < COUNT_OF(banks) && word.size; i++)
        if (word.data[0] == banks[i].letters[0] &&
            (banks[i].size == 1 || str_starts_with(word, banks[i].letters)) &&
            accept_numbered(statement, str_after(word, banks[i].size), banks[i].first,
                            banks[i].count, code, written, high))
            return true;
    int named = asm_word_number(statement->target, WORDS_REGISTER, word);
    statement->at = named < 0 ? word.data : word.data + word.size;
    *code = (isa_code)(named & ~REGISTER_PAIR);
    bool has_size = isa_is_register(*code) && *code != ISA_NULL && *code != ISA_SCC;
    written->dwords = named & REGISTER_PAIR ? 2 : has_size;
    return named >= 0;
}

bool statement_accept_register(struct statement *statement, isa_code *code, struct written *written,
                               bool *high)
{
    *high = false;
    if (!statement_accept(statement, '['))
        return accept_single(statement, code, written, high);
    /* A tuple may be written [v4, v5]. */
    *written = (struct written){statement->at, 0};
    do {
        struct written part;
        isa_code next;
        if (!accept_single(statement, &next, &part, high) || part.dwords != 1 ||
            (written->dwords && next != *code + written->dwords) || written->dwords == 32)
            statement_fail(statement, "expected a list of consecutive registers");
        if (!written->dwords++)
            *code = next;
    } while (statement_accept(statement, ','));
    statement_expect(statement, ']');
    return true;
}

static void pick_high_half(struct statement *statement, const struct isa_operand *operand,
                           unsigned op_sel_bit)
{
    if (!(operand->flags & OPERAND_HALF) || !isa_has(statement->target, FEATURE_TRUE16))
        statement_fail(statement, "this operand cannot be a high half");
    statement->inst->mods.op_sel |= op_sel_bit;
}

void statement_read_def(struct statement *statement, unsigned index)
{
    bool high;
    if (!statement_accept_register(statement, &statement->inst->defs[index],
                                   &statement->defs[index], &high))
        statement_fail(statement, "expected a register");
    if (high)
        pick_high_half(statement, &isa_shape(statement->inst->op)->defs[index],
                       index ? 1 : OP_SEL_DESTINATION);
}

static bool accept_float(struct statement *statement, double *value)
{
    char text[64] = {0};
    statement_peek(statement);
    const char *at = statement->at + (statement->at < statement->end && *statement->at == '-');
    const char *digits = at;
    while (at < statement->end && statement_is_digit(*at))
        at++;
    bool has_fraction = at + 1 < statement->end && *at == '.' && statement_is_digit(at[1]);
    if (!has_fraction &&
        (at == digits || at == statement->end || (*at != '.' && (*at | 32) != 'e')))
        return false;
    memcpy(text, statement->at, MIN(sizeof text - 1, (size_t)(statement->end - statement->at)));
    char *end;
    *value = strtod(text, &end);
    statement->at += end - text;
    return true;
}

/* Rounds to a 16-bit float that has this many bits of fraction. Gives false if that overflows. */
static bool round_to_half(double value, int fraction_bits, uint64_t *bits)
{
    int bias = (1 << (14 - fraction_bits)) - 1;
    int exponent = value == 0 ? 1 - bias : MAX(ilogb(value), 1 - bias);
    if (exponent > bias)
        return false;
    uint64_t magnitude = ((uint64_t)(exponent + bias - 1) << fraction_bits) +
                         (uint64_t)rint(ldexp(fabs(value), fraction_bits - exponent));
    *bits = magnitude | (signbit(value) ? 0x8000 : 0);
    return magnitude < (uint64_t)(2 * bias + 1) << fraction_bits;
}

static uint64_t float_bits(struct statement *statement, enum isa_type type, double value)
{
    uint64_t bits = 0;
    float single = (float)value;
    bool fits = isfinite(single);
    if (type == TYPE_F64 || type == TYPE_B64) {
        memcpy(&bits, &value, sizeof value);
        return bits;
    }
    memcpy(&bits, &single, sizeof single);
    bool is_inline = isa_inline_constant(statement->target, TYPE_F32, bits);
    if (type == TYPE_BF16 || type == TYPE_V2BF16) {
        if (is_inline)
            return bits >> 16;
        fits = round_to_half(value, 7, &bits);
    } else if (type == TYPE_F16 || type == TYPE_V2F16 || (type == TYPE_B16 && !is_inline)) {
        fits = round_to_half(value, 10, &bits);
    }
    if (!fits)
        statement_fail(statement, "the number is too large for the operand");
    return bits;
}

static isa_code use_literal(struct statement *statement, uint32_t literal, bool is_known)
{
    if (statement->has_literal &&
        (statement->inst->literal != literal || !is_known || statement->parsed->fixup))
        statement_fail(statement, "an instruction can have only one literal");
    statement->has_literal = true;
    statement->inst->literal = literal;
    if (!is_known)
        statement->parsed->fixup = FIXUP_LITERAL;
    return ISA_LITERAL;
}

static bool fits_bits(int64_t value, unsigned bits)
{
    return value >= -(INT64_C(1) << (bits - 1)) && value < INT64_C(1) << bits;
}

static isa_code read_constant(struct statement *statement, const struct isa_operand *operand,
                              bool in_bars)
{
    const struct isa_target *target = statement->target;
    enum isa_type type = operand->type;
    if (type == TYPE_MASK)
        type = target->wave_size == 64 ? TYPE_B64 : TYPE_B32;
    bool is_wide = type == TYPE_B64 || type == TYPE_F64, is_narrow = type <= TYPE_BF16;
    bool forced = statement_accept_call(statement, "lit"),
         may_inline = !forced && operand->classes & ALLOW_INLINE;
    isa_code code = ISA_NONE;
    double real;
    int64_t integer = 0;
    if (accept_float(statement, &real)) {
        /* LLVM takes a mixed-precision source for an f16. */
        uint64_t bits = float_bits(
            statement, isa_row(statement->inst->op)->kind == KIND_MIX ? (type = TYPE_F16) : type,
            real);
        code = may_inline ? isa_inline_constant(
                                target, type == TYPE_B16 && bits >> 16 ? TYPE_F32 : type, bits)
                          : ISA_NONE;
        if (!code && type == TYPE_B64)
            statement_fail(statement, "a 64-bit integer operand takes no such float");
        code = code ? code : use_literal(statement, (uint32_t)(is_wide ? bits >> 32 : bits), true);
    } else if (statement_expression(statement, in_bars, &integer)) {
        bool fits = fits_bits(integer, is_narrow ? 16 : 32);
        if (may_inline && (fits || is_wide))
            code = isa_inline_constant(target, type, (uint64_t)integer);
        if (!code && type == TYPE_F64 && !fits && !(uint32_t)integer)
            integer >>= 32;
        else if (!code && !fits)
            statement_fail(statement, "the number is too large for the operand");
        code = code ? code
                    : use_literal(statement, (uint32_t)integer & (is_narrow ? 0xffff : UINT32_MAX),
                                  true);
    } else {
        code = use_literal(statement, 0, false);
    }
    if (forced)
        statement_expect(statement, ')');
    return code;
}

/* A minus before a register or bars is the modifier; before a number it is the number's sign. */
static bool accept_negation(struct statement *statement)
{
    const char *start = statement->at;
    if (!statement_accept(statement, '-'))
        return false;
    const char *after = statement->at;
    isa_code code;
    struct written written;
    bool high;
    bool is_modifier = statement_peek(statement) == '|' ||
                       statement_accept_call(statement, "abs") ||
                       statement_accept_register(statement, &code, &written, &high);
    statement->at = is_modifier ? after : start;
    return is_modifier;
}

void statement_read_use(struct statement *statement, unsigned index)
{
    struct isa_inst *inst = statement->inst;
    const struct isa_operand *operand = &isa_shape(inst->op)->uses[index];
    bool sext = false, neg = false, abs = false, in_bars = false, high = false;
    unsigned calls = 0;
    if (isa_is(inst->op, IS_VALU) && statement_peek(statement) != 'v') {
        calls += sext = statement_accept_call(statement, "sext");
        calls += neg = statement_accept_call(statement, "neg");
        neg = neg || accept_negation(statement);
        calls += abs = statement_accept_call(statement, "abs");
        in_bars = !abs && statement_accept(statement, '|');
    }
    if (!statement_accept_register(statement, &inst->uses[index], &statement->uses[index], &high)) {
        statement->uses[index].dwords = 0;
        inst->uses[index] = read_constant(statement, operand, in_bars);
    }
    if (in_bars)
        statement_expect(statement, '|');
    for (; calls; calls--)
        statement_expect(statement, ')');
    if (high)
        pick_high_half(statement, operand, 1U << index);
    if (sext) {
        inst->mods.sext |= 1U << index;
        statement->encoding = ENCODING_SDWA;
    }
    if ((neg || abs || in_bars) && !asm_has_operand_modifiers(inst->op))
        statement_fail(statement,
                       "this instruction takes neg_lo and neg_hi, not a modifier on an operand");
    if (neg)
        inst->mods.neg |= 1U << index;
    if (abs || in_bars)
        inst->mods.abs |= 1U << index;
}
