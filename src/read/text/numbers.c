/* Integer and floating-point literals. */
#include "base/buffer.h"
#include "read/text/parser.h"

#include <stdlib.h>

enum { MOST_WORDS = IR_MOST_INTEGER_BITS / 64, MOST_SAFE_DIGITS = 18 };

bool text_starts_number(const struct text_lexer *lexer)
{
    const char *at = lexer->at;
    return text_is_digit(*at) || *at == '-' || *at == '+' ||
           ((*at == 'f' || *at == 'u' || *at == 's') && at[1] == '0' && at[2] == 'x');
}

static void multiply_add(uint64_t *words, uint32_t count, unsigned factor, uint64_t carry)
{
    for (uint32_t i = 0; i < count; i++) {
        unsigned __int128 product = (unsigned __int128)words[i] * factor + carry;
        words[i] = (uint64_t)product;
        carry = (uint64_t)(product >> 64);
    }
}

/* Any length, in decimal or as u0x and s0x. */
static ir_value long_integer(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    const char *at = lexer->at;
    uint32_t count = (uint32_t)divide_up(read_info(text->reader, type)->bits, 64);
    uint64_t words[MOST_WORDS] = {0};
    int base = *at == 'u' || *at == 's' ? 16 : 10;
    const char *first = at + (base == 16 ? strlen("u0x") : *at == '-');
    const char *end = first;
    for (int digit; (digit = text_hex_digit(*end)) >= 0 && digit < base; end++)
        multiply_add(words, count, (unsigned)base, (uint64_t)digit);
    if (end == first || text_is_name(*end))
        text_fail_expecting(lexer, "an integer");
    if (*at == '-') {
        for (uint32_t i = 0; i < count; i++)
            words[i] = ~words[i];
        multiply_add(words, count, 1, 1);
    } else if (*at == 's') { /* its highest set bit is its sign */
        uint32_t top = count - 1;
        while (top && !words[top])
            top--;
        words[top] |= words[top] ? ~low_mask(bit_length(words[top])) : 0;
        count = top + 1;
    }
    text_move(lexer, end);
    return read_integer(text->reader, type, words, count);
}

ir_value text_integer(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    bool negative = *lexer->at == '-';
    const char *first = lexer->at + negative;
    const char *end = first;
    uint64_t number = text_digits(lexer, &end);
    uint32_t bits = read_info(text->reader, type)->bits;
    if ((size_t)(end - first) - 1 >= MOST_SAFE_DIGITS || bits > 64 || text_is_name(*end))
        return long_integer(text, type);
    text_move(lexer, end);
    return read_constant(text->reader, type, (negative ? -number : number) & low_mask(bits));
}

enum { DOUBLE_FRACTION = 52, DOUBLE_BIAS = 1023, DOUBLE_SPECIAL = 2047 };

static unsigned fraction_bits(ir_type type)
{
    return type == IR_F16 ? 10 : type == IR_BF16 ? 7 : type == IR_F32 ? 23 : DOUBLE_FRACTION;
}

/* Rounds a double's bits to the nearest of a narrower format. A NaN keeps its payload's top. */
static uint64_t narrow_float(uint64_t bits, unsigned width, unsigned fraction)
{
    uint64_t sign = bits >> 63 << (width - 1);
    int special = (1 << (width - 1 - fraction)) - 1;
    uint64_t infinity = (uint64_t)special << fraction;
    int exponent = (int)(bits >> DOUBLE_FRACTION & DOUBLE_SPECIAL);
    uint64_t significand = bits & low_mask(DOUBLE_FRACTION);
    unsigned dropped = DOUBLE_FRACTION - fraction;
    if (exponent == DOUBLE_SPECIAL)
        return sign | infinity | (significand ? MAX(significand >> dropped, 1) : 0);
    exponent += special / 2 - DOUBLE_BIAS;
    if (exponent < 1)
        dropped += (unsigned)(1 - exponent);
    if (dropped > DOUBLE_FRACTION + 1)
        return sign;
    significand |= UINT64_C(1) << DOUBLE_FRACTION;
    significand = (significand + low_mask(dropped - 1) + (significand >> dropped & 1)) >> dropped;
    return sign | MIN(((uint64_t)MAX(exponent - 1, 0) << fraction) + significand, infinity);
}

static uint64_t hex_digits(struct text_lexer *lexer, const char *first)
{
    uint64_t bits = 0;
    const char *end = first;
    for (int digit; (digit = text_hex_digit(*end)) >= 0; end++)
        bits = bits << 4 | (unsigned)digit;
    if (end == first || end - first > 16 || text_is_name(*end))
        text_fail_expecting(lexer, "a floating-point constant");
    text_move(lexer, end);
    return bits;
}

/* Decimal, or C's hexadecimal form. */
static double positional_float(struct text *text, const char *at)
{
    struct text_lexer *lexer = &text->lexer;
    struct arena_mark mark = arena_mark(text->reader->scratch);
    struct buffer digits = {.arena = text->reader->scratch};
    bool is_hex = at[0] == '0' && at[1] == 'x';
    if (!text_is_digit(*at))
        text_fail_expecting(lexer, "a floating-point constant");
    buffer_put_text(&digits, is_hex ? "0x" : "0");
    at += is_hex ? 2 : 0;
    int64_t exponent = 0;
    bool has_point = false;
    for (; is_hex ? text_hex_digit(*at) >= 0 : text_is_digit(*at); at++) {
        buffer_put_char(&digits, *at);
        exponent -= has_point ? (is_hex ? 4 : 1) : 0;
        if (at[1] == '.' && !has_point) {
            has_point = true;
            at++;
        }
    }
    if (!has_point)
        text_fail(lexer, "a floating-point constant needs a decimal point");
    if ((*at | 0x20) == (is_hex ? 'p' : 'e')) {
        bool negative = at[1] == '-';
        at += negative || at[1] == '+' ? 2 : 1;
        uint64_t power = text_digits(lexer, &at);
        exponent += (negative ? -1 : 1) * (int64_t)MIN(power, INT32_MAX);
    }
    text_move(lexer, at);
    buffer_put_char(&digits, is_hex ? 'p' : 'e');
    buffer_put_decimal(&digits, exponent);
    buffer_put_char(&digits, 0);
    double number = strtod(digits.data, NULL);
    arena_rewind(text->reader->scratch, mark);
    return number;
}

/* inf, qnan, nan(0x...) and snan(0x...), without the sign. */
static uint64_t special_float(struct text_lexer *lexer, unsigned width, unsigned fraction)
{
    uint64_t infinity = low_mask(width - 1) & ~low_mask(fraction);
    uint64_t quiet = UINT64_C(1) << (fraction - 1);
    if (text_accept_word(lexer, "inf"))
        return infinity;
    if (text_accept_word(lexer, "qnan"))
        return infinity | quiet;
    bool signals = text_accept_word(lexer, "snan");
    if (!signals && !text_accept_word(lexer, "nan"))
        text_fail_expecting(lexer, "a floating-point constant");
    text_expect(lexer, '(');
    if (!text_starts(lexer, "0x"))
        text_fail_expecting(lexer, "a NaN's payload");
    uint64_t payload = hex_digits(lexer, lexer->at + 2) & (quiet - 1);
    text_expect(lexer, ')');
    return infinity | payload | (signals ? 0 : quiet);
}

static uint64_t float_bits(struct text *text, ir_type type)
{
    struct text_lexer *lexer = &text->lexer;
    const char *at = lexer->at;
    unsigned width = read_info(text->reader, type)->bits;
    if (text_starts(lexer, "f0x") || text_starts(lexer, "0xH") || text_starts(lexer, "0xR")) {
        if (at[0] == '0' && type != (at[2] == 'H' ? IR_F16 : IR_BF16))
            text_fail(lexer, "the constant is of another floating-point type");
        return hex_digits(lexer, at + 3) & low_mask(width);
    }
    uint64_t bits;
    struct str word = text_word_at(at);
    if (text_starts(lexer, "0x") && !memchr(word.data, '.', word.size)) {
        bits = hex_digits(lexer, at + 2);
    } else {
        uint64_t negative = *at == '-';
        at += negative || *at == '+';
        if (*at >= 'a' && *at <= 'z') {
            lexer->at = at;
            return negative << (width - 1) | special_float(lexer, width, fraction_bits(type));
        }
        double number = positional_float(text, at);
        memcpy(&bits, &number, sizeof bits);
        bits |= negative << 63;
    }
    return type == IR_F64 ? bits : narrow_float(bits, width, fraction_bits(type));
}

ir_value text_float(struct text *text, ir_type type)
{
    if (text_accept_word(&text->lexer, "0.000000e+00"))
        return read_constant(text->reader, type, 0);
    return read_constant(text->reader, type, float_bits(text, type));
}
