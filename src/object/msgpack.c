#include "object/msgpack.h"

#include "object/cursor.h"

/* First bytes. A family's later members double the size of the number that follows. */
enum {
    FIX_MAP = 0x80,
    FIX_ARRAY = 0x90,
    FIX_STRING = 0xa0,
    NIL = 0xc0,
    FALSE = 0xc2,
    TRUE = 0xc3,
    BINARY_8 = 0xc4,
    FLOAT_32 = 0xca,
    FLOAT_64 = 0xcb,
    UNSIGNED_8 = 0xcc,
    SIGNED_8 = 0xd0,
    STRING_8 = 0xd9,
    ARRAY_16 = 0xdc,
    MAP_16 = 0xde,
    FIX_NEGATIVE = 0xe0,
};

struct parser {
    struct arena *arena;
    struct cursor cursor;
    uint64_t node_budget; /* each node takes a byte, so false counts cannot take much memory */
};

static uint64_t take_big_endian(struct parser *parser, unsigned size)
{
    return __builtin_bswap64(cursor_integer(&parser->cursor, size)) >> (64 - 8 * size);
}

static struct msgpack_node number_node(enum msgpack_kind kind, uint64_t number)
{
    return (struct msgpack_node){.kind = kind, .number = number};
}

static struct msgpack_node take_float(struct parser *parser, unsigned first)
{
    uint64_t bits = take_big_endian(parser, first == FLOAT_32 ? 4 : 8);
    if (first == FLOAT_32) {
        float narrow;
        memcpy(&narrow, &bits, sizeof narrow);
        memcpy(&bits, &(double){narrow}, sizeof bits);
    }
    return number_node(MSGPACK_FLOAT, bits);
}

/* For a string or a container, `number` is its size. */
static struct msgpack_node take_head(struct parser *parser)
{
    unsigned first = (unsigned)cursor_integer(&parser->cursor, 1);
    if (first < FIX_MAP)
        return number_node(MSGPACK_UNSIGNED, first);
    if (first < FIX_STRING)
        return number_node(first < FIX_ARRAY ? MSGPACK_MAP : MSGPACK_ARRAY, first & 15);
    if (first < NIL)
        return number_node(MSGPACK_STRING, first & 31);
    if (first >= FIX_NEGATIVE)
        return number_node(MSGPACK_NEGATIVE, (uint64_t)sign_extend(first, 8));
    if (first == FALSE || first == TRUE)
        return number_node(MSGPACK_BOOLEAN, first == TRUE);
    if (first == FLOAT_32 || first == FLOAT_64)
        return take_float(parser, first);
    if (first - BINARY_8 < 3)
        return number_node(MSGPACK_STRING, take_big_endian(parser, 1u << (first - BINARY_8)));
    if (first - STRING_8 < 3)
        return number_node(MSGPACK_STRING, take_big_endian(parser, 1u << (first - STRING_8)));
    if (first - UNSIGNED_8 < 4)
        return number_node(MSGPACK_UNSIGNED, take_big_endian(parser, 1u << (first - UNSIGNED_8)));
    if (first - SIGNED_8 < 4) {
        unsigned size = 1u << (first - SIGNED_8);
        int64_t value = sign_extend(take_big_endian(parser, size), 8 * size);
        return number_node(value < 0 ? MSGPACK_NEGATIVE : MSGPACK_UNSIGNED, (uint64_t)value);
    }
    if (first >= ARRAY_16)
        return number_node(first < MAP_16 ? MSGPACK_ARRAY : MSGPACK_MAP,
                           take_big_endian(parser, 2u << (first & 1)));
    parser->cursor.failed |= first != NIL;
    return number_node(MSGPACK_NIL, 0);
}

static bool parse_node(struct parser *parser, unsigned depth, struct msgpack_node *node)
{
    *node = take_head(parser);
    if (node->kind == MSGPACK_STRING)
        node->text = cursor_take(&parser->cursor, node->number);
    if (node->kind != MSGPACK_ARRAY && node->kind != MSGPACK_MAP)
        return !parser->cursor.failed;

    uint64_t count = node->number << (node->kind == MSGPACK_MAP);
    if (depth == MSGPACK_DEEPEST || count > parser->node_budget)
        return false;
    parser->node_budget -= count;
    node->child_count = (uint32_t)count;
    node->children = arena_new_uninit(parser->arena, struct msgpack_node, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!parse_node(parser, depth + 1, &node->children[i]))
            return false;
    }
    return !parser->cursor.failed;
}

bool msgpack_parse(struct arena *arena, struct str bytes, struct msgpack_node *root)
{
    struct parser parser = {arena, cursor_at(bytes, 0), MIN(bytes.size, UINT32_MAX)};
    return parse_node(&parser, 0, root);
}

struct msgpack_node msgpack_get(struct msgpack_node map, const char *key)
{
    for (uint32_t i = 0; map.kind == MSGPACK_MAP && i < map.child_count; i += 2) {
        if (map.children[i].kind == MSGPACK_STRING && str_is(map.children[i].text, key))
            return map.children[i + 1];
    }
    return number_node(MSGPACK_NIL, 0);
}

static void put_head(struct buffer *out, unsigned first, uint64_t number, unsigned size)
{
    buffer_put_char(out, (char)first);
    put_integer(out, __builtin_bswap64(number << (64 - 8 * size)), size);
}

/* The smallest member of a family that holds a number of `bits` bits. */
static void put_family(struct buffer *out, unsigned first, unsigned size, uint64_t number,
                       unsigned bits)
{
    for (; bits > 8 * size; size *= 2)
        first++;
    put_head(out, first, number, size);
}

void msgpack_put_boolean(struct buffer *out, bool value)
{
    buffer_put_char(out, (char)(value ? TRUE : FALSE));
}

void msgpack_put_unsigned(struct buffer *out, uint64_t value)
{
    if (value < FIX_MAP)
        buffer_put_char(out, (char)value);
    else
        put_family(out, UNSIGNED_8, 1, value, bit_length(value));
}

void msgpack_put_negative(struct buffer *out, int64_t value)
{
    if (value >= -32)
        buffer_put_char(out, (char)value);
    else
        put_family(out, SIGNED_8, 1, (uint64_t)value, bit_length(~(uint64_t)value) + 1);
}

void msgpack_put_string(struct buffer *out, struct str text)
{
    if (text.size < 32)
        buffer_put_char(out, (char)(FIX_STRING | text.size));
    else
        put_family(out, STRING_8, 1, text.size, bit_length(text.size));
    buffer_put_str(out, text);
}

void msgpack_put_array(struct buffer *out, uint32_t count)
{
    if (count < 16)
        buffer_put_char(out, (char)(FIX_ARRAY | count));
    else
        put_family(out, ARRAY_16, 2, count, bit_length(count));
}

void msgpack_put_map(struct buffer *out, uint32_t pair_count)
{
    if (pair_count < 16)
        buffer_put_char(out, (char)(FIX_MAP | pair_count));
    else
        put_family(out, MAP_16, 2, pair_count, bit_length(pair_count));
}
