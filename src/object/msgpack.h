/* The MessagePack that metadata notes hold. */
#ifndef WAVEC_OBJECT_MSGPACK_H
#define WAVEC_OBJECT_MSGPACK_H

#include "base/buffer.h"

enum { MSGPACK_DEEPEST = 32 };

enum msgpack_kind {
    MSGPACK_NIL,
    MSGPACK_BOOLEAN,
    MSGPACK_UNSIGNED,
    MSGPACK_NEGATIVE,
    MSGPACK_FLOAT, /* `number` holds the bits of a double */
    MSGPACK_STRING,
    MSGPACK_ARRAY,
    MSGPACK_MAP, /* keys and values alternate among the children */
};

struct msgpack_node {
    enum msgpack_kind kind;
    uint32_t child_count;
    union {
        uint64_t number;
        struct str text;
        struct msgpack_node *children;
    };
};

/* Gives false if the bytes are malformed. Strings are views of them. */
bool msgpack_parse(struct arena *arena, struct str bytes, struct msgpack_node *root);
/* A nil node if `map` is no map or lacks the key. */
struct msgpack_node msgpack_get(struct msgpack_node map, const char *key);

void msgpack_put_boolean(struct buffer *out, bool value);
void msgpack_put_unsigned(struct buffer *out, uint64_t value);
void msgpack_put_negative(struct buffer *out, int64_t value);
void msgpack_put_string(struct buffer *out, struct str text);
/* The elements, or the keys and values, must follow. */
void msgpack_put_array(struct buffer *out, uint32_t count);
void msgpack_put_map(struct buffer *out, uint32_t pair_count);

#endif
