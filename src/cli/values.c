#include "cli/values.h"

#include "cli/flags.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t size_limit = UINT64_C(1) << 34;

static const struct cli_type {
    char kind; /* i, u or f, as in numpy */
    uint8_t size;
} types[] = {{'u', 1}, {'u', 2}, {'u', 4}, {'u', 8}, {'i', 1}, {'i', 2},
             {'i', 4}, {'i', 8}, {'f', 2}, {'f', 4}, {'f', 8}};

static const struct cli_type *find_type(char kind, unsigned long size)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (types[i].kind == kind && types[i].size == size)
            return &types[i];
    }
    return NULL;
}

static bool take(const char **text, const char *prefix)
{
    bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

/* Takes a prefix such as "f32:". */
static const struct cli_type *take_type(const char **text)
{
    if (!**text)
        return NULL;
    char *end;
    unsigned long bits = strtoul(*text + 1, &end, 10);
    const struct cli_type *type = *end == ':' && bits % 8 == 0 ? find_type(**text, bits / 8) : NULL;
    if (type)
        *text = end + 1;
    return type;
}

static uint16_t half_bits(double number)
{
    int exponent = isfinite(number) ? (int)fmax(logb(number), -14) : 16;
    double bits = (exponent + 14) * 1024 + rint(ldexp(fabs(number), 10 - exponent));
    return (uint16_t)(isnan(number) ? 0x7e00 : fmin(bits, 0x7c00)) | (signbit(number) ? 0x8000 : 0);
}

static double half_value(unsigned bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                      : ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

union element {
    uint64_t bits;
    float single;
    double wide;
};

static void store_element(const struct cli_type *type, char *at, uint64_t integer, double number)
{
    union element element = {.bits = integer};
    if (type->kind == 'f' && type->size == 2)
        element.bits = half_bits(number);
    else if (type->kind == 'f' && type->size == 4)
        element.single = (float)number;
    else if (type->kind == 'f')
        element.wide = number;
    memcpy(at, &element, type->size);
}

static void print_element(const struct cli_type *type, const char *at)
{
    union element element = {0};
    memcpy(&element, at, type->size);
    unsigned spare = 64 - 8U * type->size;
    if (type->kind == 'u')
        printf(" %" PRIu64, element.bits);
    else if (type->kind == 'i')
        printf(" %" PRId64, (int64_t)(element.bits << spare) >> spare);
    else if (type->size == 2)
        printf(" %.5g", half_value((unsigned)element.bits));
    else if (type->size == 4)
        printf(" %.9g", element.single);
    else
        printf(" %.17g", element.wide);
}

static char *make_room(struct cli_value *value, enum wavec_argument_kind kind, size_t size)
{
    value->storage = cli_allocate(size + 1, 1);
    value->argument = (struct wavec_argument){.kind = kind, .data = value->storage, .size = size};
    return value->storage;
}

/* Numbers with commas between them. An integer may be signed or unsigned, whatever its type. */
static bool parse_numbers(const char *text, enum wavec_argument_kind kind, struct cli_value *value)
{
    const struct cli_type *type = value->type;
    size_t count = 1;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    char *bytes = make_room(value, kind, count * type->size), *end;
    for (size_t i = 0; i < count; i++, text = end + 1) {
        errno = 0;
        uint64_t integer = type->kind == 'f' ? 0 : strtoull(text, &end, strchr(text, 'x') ? 0 : 10);
        uint64_t excess = (*text == '-' ? ~integer : integer >> 1) >> (8 * type->size - 1);
        bool fits = !errno && (!excess || !integer);
        double number = type->kind == 'f' ? strtod(text, &end) : 0;
        if (end == text || (*end && *end != ',') || !fits)
            return cli_error("'%s' is no %c%u", text, type->kind, 8U * type->size);
        store_element(type, bytes + i * type->size, integer, number);
    }
    return true;
}

static bool parse_series(const char *text, uint64_t step, struct cli_value *value)
{
    uint64_t count, size = value->type->size;
    if (!cli_parse_number("a buffer's length", text, size_limit / size, &count))
        return false;
    char *bytes = make_room(value, WAVEC_ARGUMENT_BUFFER, count * size);
    for (uint64_t i = 0; step && i < count; i++)
        store_element(value->type, bytes + i * size, i, (double)i);
    return true;
}

static bool parse_hex(const char *text, struct cli_value *value)
{
    size_t digits = strlen(text);
    if (digits % 2 || strspn(text, "0123456789abcdefABCDEF") != digits)
        return cli_error("'%s' is not pairs of hexadecimal digits", text);
    char *bytes = make_room(value, WAVEC_ARGUMENT_VALUE, digits / 2);
    for (size_t i = 0; i < digits; i += 2)
        bytes[i / 2] = (char)strtoul((char[]){text[i], text[i + 1], 0}, NULL, 16);
    return true;
}

static bool read_buffer(const char *path, struct cli_value *value)
{
    struct wavec_input file;
    if (!cli_read_file(path, &file))
        return false;
    memcpy(make_room(value, WAVEC_ARGUMENT_BUFFER, file.size), file.data, file.size);
    value->type = find_type('u', file.size % 4 ? 1 : 4);
    cli_release_file(&file);
    return true;
}

/* The format is a magic word, a version, a length, and a Python dictionary of that length. */
static bool read_npy(const char *path, struct cli_value *value)
{
    if (!read_buffer(path, value))
        return false;
    char *bytes = value->storage;
    size_t size = value->argument.size, length = 0;
    if (size < 12 || memcmp(bytes, "\x93NUMPY", 6) != 0)
        return cli_error("'%s' is not a .npy file", path);
    size_t start = bytes[6] == 1 ? 10 : 12;
    memcpy(&length, bytes + 8, start - 8);
    const char *type = strstr(bytes + start, "'descr': '");
    if (length > size - start || !type || !take(&type, "'descr': '") || !*type || !type[1])
        return cli_error("'%s' has a broken or unsupported .npy header", path);
    if (*type == '>' || type[1] == 'O')
        return cli_error("'%s' holds big-endian numbers or objects", path);
    if (memmem(bytes + start, length, "order': True", 12))
        return cli_error("'%s' is in Fortran order; save numpy.ascontiguousarray of it", path);
    const struct cli_type *element = find_type(type[1], strtoul(type + 2, NULL, 10));
    value->type = element ? element : find_type('u', 1);
    value->header_size = start + length;
    value->argument.data = bytes + value->header_size;
    value->argument.size -= value->header_size;
    return true;
}

bool cli_parse_value(const char *word, struct cli_value *value)
{
    const char *text = word;
    *value = (struct cli_value){0};
    if (strcmp(word, "null") == 0)
        return true;
    if (take(&text, "buf:"))
        return read_buffer(text, value);
    if (take(&text, "hex:"))
        return parse_hex(text, value);
    if (cli_has_extension(word, ".npy"))
        return read_npy(word, value);
    if (take(&text, "local:")) {
        uint64_t size = 0;
        bool is_number = cli_parse_number("local:", text, UINT32_MAX, &size);
        value->argument = (struct wavec_argument){.kind = WAVEC_ARGUMENT_LOCAL, .size = size};
        return is_number;
    }
    bool is_list = take(&text, "list:"), is_zeros = !is_list && take(&text, "zeros:");
    bool is_range = text == word && take(&text, "range:");
    value->type = take_type(&text);
    if (!value->type)
        return cli_error("'%s' is no kernel argument; see 'wavec run --help'", word);
    if (is_zeros || is_range)
        return parse_series(text, is_range, value);
    return parse_numbers(text, is_list ? WAVEC_ARGUMENT_BUFFER : WAVEC_ARGUMENT_VALUE, value);
}

void cli_print_value(size_t index, const struct cli_value *value)
{
    printf("arg%zu:", index);
    size_t size = value->type->size;
    for (size_t at = 0; at + size <= value->argument.size; at += size)
        print_element(value->type, (const char *)value->argument.data + at);
    putchar('\n');
}

void cli_release_value(struct cli_value *value)
{
    free(value->storage);
}
