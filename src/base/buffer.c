#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (extra < buffer->capacity - buffer->size)
        return;
    size_t capacity = MAX(buffer->size + extra + 1, MAX(buffer->capacity * 2, 256));
    buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

void buffer_put_decimal(struct buffer *buffer, int64_t value)
{
    char digits[21];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        digits[--first] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        digits[--first] = '-';
    buffer_put(buffer, digits + first, sizeof digits - first);
}

void buffer_align(struct buffer *buffer, size_t alignment)
{
    size_t padding = round_up(buffer->size, alignment) - buffer->size;
    memset(buffer_extend(buffer, padding), 0, padding);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    enum { USUAL_SIZE = 128 };
    for (size_t size = USUAL_SIZE;;) {
        buffer_reserve(buffer, size); /* leaves room for the final zero */
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf(buffer->data + buffer->size, room, format, arguments);
        va_end(arguments);
        if (size < room) {
            buffer->size += size;
            return;
        }
    }
}

/* The size of the UTF-8 sequence of 2 to 4 bytes that starts the text, or 0. */
static size_t sequence_size(struct str text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t point = bytes[0] & 0x7f >> size;
    for (size_t i = 1; i < size; i++) {
        if (i == text.size || bytes[i] >> 6 != 2)
            return 0;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    bool is_shortest = bytes[0] >= 0xc2 && point >> (5 * size - 4);
    return is_shortest && bytes[0] <= 0xf4 && point <= 0x10ffff && point >> 11 != 0x1b ? size : 0;
}

void buffer_put_json_string(struct buffer *buffer, struct str text)
{
    buffer_put_char(buffer, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        size_t size = byte < 0x80 ? 1 : sequence_size(str_after(text, i));
        if (byte < ' ' || byte == '"' || byte == '\\' || !size) {
            buffer_printf(buffer, "\\u%04x", size ? byte : 0xfffd);
            continue;
        }
        buffer_put(buffer, text.data + i, size);
        i += size - 1;
    }
    buffer_put_char(buffer, '"');
}
