#include "asm/yaml.h"

#include "asm/assembler.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <yaml.h>

static bool read_boolean(struct str text, bool *value)
{
    static const char words[][6] = {"n", "y", "no", "yes", "off", "on", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *value = i % 2;
        if (asm_word_is(text, words[i]))
            return true;
    }
    return false;
}

/* Printing */

static bool needs_tag(struct str text)
{
    bool value;
    return !text.size || strchr("+-0123456789 \t\n", text.data[0]) ||
           (text.size > 1 && text.data[0] == '.' && text.data[1] <= '9') ||
           read_boolean(text, &value) || asm_word_is(text, "inf") || asm_word_is(text, "nan") ||
           asm_word_is(text, "infinity") || asm_word_is(text, "null");
}

static void print_string(struct buffer *out, struct str text)
{
    bool is_plain = text.size && text.data[0] != '-';
    for (size_t i = 0; i < text.size; i++)
        is_plain &= asm_is_name_character(text.data[i]) || text.data[i] == '-';
    if (needs_tag(text))
        buffer_put_text(out, "!str ");
    if (is_plain) {
        buffer_put_str(out, text);
        return;
    }
    buffer_put_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char character = (unsigned char)text.data[i];
        bool is_late_control = /* U+0080 to U+009F */
            character == 0xc2 && i + 1 < text.size && (text.data[i + 1] & 0xe0) == 0x80;
        if (character < ' ' || character == 127 || is_late_control) {
            buffer_printf(out, "\\x%02x", (unsigned char)text.data[i += is_late_control]);
            continue;
        }
        if (character == '"' || character == '\\')
            buffer_put_char(out, '\\');
        buffer_put_char(out, (char)character);
    }
    buffer_put_char(out, '"');
}

static void print_scalar(struct buffer *out, struct msgpack_node node)
{
    double real;
    switch (node.kind) {
    case MSGPACK_STRING:
        print_string(out, node.text);
        break;
    case MSGPACK_UNSIGNED:
        buffer_printf(out, "%" PRIu64, node.number);
        break;
    case MSGPACK_NEGATIVE:
        buffer_put_decimal(out, (int64_t)node.number);
        break;
    case MSGPACK_BOOLEAN:
        buffer_put_text(out, node.number ? "true" : "false");
        break;
    case MSGPACK_FLOAT:
        memcpy(&real, &node.number, sizeof real);
        buffer_printf(out, "%#.17g", real);
        break;
    default:
        buffer_put_text(out, node.kind == MSGPACK_NIL   ? "~"
                             : node.kind == MSGPACK_MAP ? "{}"
                                                        : "[]");
    }
}

/* The first entry continues the current line. The parser bounds the depth. */
static void print_entries(struct buffer *out, struct msgpack_node node, size_t indent)
{
    bool is_map = node.kind == MSGPACK_MAP;
    for (uint32_t i = 0; i < node.child_count; i++) {
        if (i)
            memset(buffer_extend(out, indent), ' ', indent);
        if (is_map)
            print_scalar(out, node.children[i++]);
        buffer_put_char(out, is_map ? ':' : '-');
        struct msgpack_node child = node.children[i];
        if (child.child_count && is_map)
            buffer_printf(out, "\n%*s", (int)indent + 1, "");
        buffer_put_char(out, ' ');
        if (child.child_count) {
            print_entries(out, child, indent + 2);
        } else {
            print_scalar(out, child);
            buffer_put_char(out, '\n');
        }
    }
}

void asm_print_yaml(struct buffer *out, struct msgpack_node root)
{
    buffer_put_text(out, "---\n");
    print_entries(out, root, 0);
    buffer_put_text(out, "...\n");
}

/* Parsing. libyaml's memory is not the arena's, so no failure may jump past its release. */

struct converter {
    yaml_parser_t parser;
    yaml_event_t event;
    struct arena *arena;
    const char *fault;
};

struct entry {
    struct str key, bytes;
};

static bool next_event(struct converter *converter)
{
    yaml_event_delete(&converter->event);
    if (!converter->fault && !yaml_parser_parse(&converter->parser, &converter->event))
        converter->fault = converter->parser.problem ? converter->parser.problem : "out of memory";
    return !converter->fault;
}

/* The keys whose values are text whatever they look like. */
static bool holds_text(struct str key)
{
    return str_is(key, ".name") || str_is(key, ".symbol") || str_is(key, ".type_name");
}

static void convert_scalar(const yaml_event_t *event, bool is_text, struct buffer *out)
{
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    struct str whole = {text, event->data.scalar.length};
    bool is_negative = text[0] == '-', truth;
    char *end;
    errno = 0;
    uint64_t number = is_negative ? (uint64_t)strtoll(text, &end, 0) : strtoull(text, &end, 0);
    is_text |= tag && strstr(tag, "str");
    if (!is_text && whole.size && !*end && !errno) {
        if (is_negative && number)
            msgpack_put_negative(out, (int64_t)number);
        else
            msgpack_put_unsigned(out, number);
    } else if (!is_text && read_boolean(whole, &truth)) {
        msgpack_put_boolean(out, truth);
    } else {
        msgpack_put_string(out, whole);
    }
}

static int compare_entries(const void *left, const void *right)
{
    struct str a = ((const struct entry *)left)->key, b = ((const struct entry *)right)->key;
    int order = memcmp(a.data, b.data, MIN(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* Converts the node that the current event starts. */
static void convert(struct converter *converter, unsigned depth, bool is_text, struct buffer *out)
{
    const yaml_event_t *event = &converter->event;
    bool is_map = event->type == YAML_MAPPING_START_EVENT;
    if (event->type == YAML_SCALAR_EVENT) {
        convert_scalar(event, is_text, out);
        return;
    }
    _Static_assert(MSGPACK_DEEPEST == 32, "the message below names it");
    if (!is_map && event->type != YAML_SEQUENCE_START_EVENT)
        converter->fault = "expected a value; aliases are not supported";
    else if (depth == MSGPACK_DEEPEST)
        converter->fault = "it nests more than 32 deep";

    VEC(struct entry) entries = {0};
    while (next_event(converter) && event->type != YAML_MAPPING_END_EVENT &&
           event->type != YAML_SEQUENCE_END_EVENT) {
        struct buffer bytes = {.arena = converter->arena};
        struct str key = STR("");
        if (is_map && event->type != YAML_SCALAR_EVENT) {
            converter->fault = "expected a key";
        } else if (is_map) {
            key = arena_copy_str(converter->arena, str_of((const char *)event->data.scalar.value));
            msgpack_put_string(&bytes, key);
            next_event(converter);
        }
        if (!converter->fault)
            convert(converter, depth + 1, holds_text(key), &bytes);
        if (converter->fault)
            return;
        vec_push(converter->arena, &entries, (struct entry){key, buffer_str(&bytes)});
    }
    if (is_map && entries.count)
        qsort(entries.data, entries.count, sizeof *entries.data, compare_entries);
    (is_map ? msgpack_put_map : msgpack_put_array)(out, entries.count);
    for (uint32_t i = 0; i < entries.count; i++)
        buffer_put_str(out, entries.data[i].bytes);
}

static __attribute__((noinline)) void convert_document(struct converter *converter,
                                                       struct buffer *out)
{
    if (setjmp(converter->arena->diag->on_failure)) {
        converter->fault = "out of memory";
        return;
    }
    while (next_event(converter) && (converter->event.type == YAML_STREAM_START_EVENT ||
                                     converter->event.type == YAML_DOCUMENT_START_EVENT))
        continue;
    if (!converter->fault && converter->event.type != YAML_MAPPING_START_EVENT)
        converter->fault = "expected a map";
    if (!converter->fault)
        convert(converter, 0, false, out);
}

struct str asm_yaml_to_msgpack(struct assembler *assembler, struct str text, uint32_t first_line)
{
    struct diag *diag = assembler->arena->diag;
    struct converter converter = {.arena = assembler->arena};
    struct buffer out = {.arena = assembler->arena};
    if (!yaml_parser_initialize(&converter.parser))
        diag_fail_out_of_memory(diag);
    yaml_parser_set_input_string(&converter.parser, (const uint8_t *)(text.size ? text.data : ""),
                                 text.size);
    jmp_buf outer;
    memcpy(outer, diag->on_failure, sizeof outer);
    convert_document(&converter, &out);
    memcpy(diag->on_failure, outer, sizeof outer);
    yaml_mark_t mark =
        converter.parser.error ? converter.parser.problem_mark : converter.event.start_mark;
    yaml_event_delete(&converter.event);
    yaml_parser_delete(&converter.parser);
    if (!converter.fault)
        return buffer_str(&out);

    struct asm_line line = {STR(""), first_line + (uint32_t)mark.line};
    for (size_t i = 0; i <= mark.line && text.size; i++) {
        size_t size = (size_t)((const char *)memchr(text.data, '\n', text.size) - text.data);
        line.text = (struct str){text.data, size};
        text = str_after(text, size + 1);
    }
    asm_load_line(assembler, line);
    assembler->at += MIN(mark.column, line.text.size);
    asm_fail(assembler, "malformed metadata: %s", converter.fault);
}
