/* Metadata. In most records a reference to a node is its number plus 1, and 0 is null. */
#include "read/bitcode/parser.h"
#include "read/metadata.h"

enum {
    VALUE = 2,
    TUPLE = 3,
    NAME = 4,
    DISTINCT_TUPLE = 5,
    KIND = 6,
    LOCATION = 7,
    NAMED_NODE = 10,
    SOURCE_FILE = 16,
    SUBPROGRAM = 21,
    LEXICAL_BLOCK = 22,
    LEXICAL_BLOCK_FILE = 23,
    STRINGS = 35,
    GLOBAL_ATTACHMENT = 36,
    INDEX_OFFSET = 38,
    INDEX = 39,
};

/* The blob has the lengths, packed as a bitstream, and then the characters. */
static void add_strings(struct bitcode *code, struct bitcode_record record)
{
    struct reader *reader = code->reader;
    uint64_t split = bitcode_field(record, 1);
    struct str blob = bitcode_blob(&code->stream, record, 2);
    bitcode_require(reader, split <= blob.size);
    struct bitcode_stream lengths = {.reader = reader, .bytes = {blob.data, split}};
    struct str characters = str_after(blob, split);
    for (uint64_t count = bitcode_field(record, 0); count > 0; count--) {
        uint64_t size = bitcode_vbr(&lengths, 6);
        bitcode_require(reader, size <= characters.size);
        vec_push(
            reader->arena, &code->nodes,
            (struct bitcode_node){.record = {.code = STRINGS}, .text = {characters.data, size}});
        characters = str_after(characters, size);
    }
}

/* The record has a global's number, then pairs of a kind and a node. */
static void add_attachments(struct bitcode *code, struct arena *arena, struct bitcode_record record)
{
    bool is_in_module_block = arena == code->reader->arena;
    bitcode_require(code->reader, is_in_module_block && record.count % 2);
    vec_push(arena, &code->attachments, record);
    *map_slot(arena, &code->attachment_owners, record.operands[0]) = code->attachments.count;
}

void bitcode_read_nodes(struct bitcode *code, struct arena *arena, bitcode_records *named)
{
    struct bitcode_block block = bitcode_enter(&code->stream, BLOCK_METADATA, arena);
    struct bitcode_record record;
    for (enum bitcode_entry entry; (entry = bitcode_next(&block, &record)) != BITCODE_END;) {
        bitcode_require(code->reader, entry == BITCODE_RECORD);
        if (record.code == STRINGS)
            add_strings(code, record);
        else if (record.code == NAME || record.code == NAMED_NODE)
            vec_push(arena, named, record);
        else if (record.code == GLOBAL_ATTACHMENT)
            add_attachments(code, arena, record);
        else if (record.code != KIND && record.code != INDEX_OFFSET && record.code != INDEX)
            vec_push(code->reader->arena, &code->nodes, (struct bitcode_node){.record = record});
    }
}

void bitcode_read_kinds(struct bitcode *code)
{
    struct arena *arena = code->reader->arena;
    bitcode_records records = {0};
    bitcode_read_block(&code->stream, BLOCK_METADATA_KINDS, code->reader->scratch, &records);
    for (uint32_t i = 0; i < records.count; i++) {
        struct str name = bitcode_text(code, records.data[i], 1);
        vec_push(arena, &code->kinds, (struct bitcode_kind){name, read_attachment_kind(name)});
        *map_slot(arena, &code->kind_numbers, records.data[i].operands[0]) = code->kinds.count;
    }
}

const struct bitcode_kind *bitcode_kind(struct bitcode *code, uint64_t number)
{
    uint32_t index = map_get(&code->kind_numbers, number);
    bitcode_require(code->reader, index);
    return &code->kinds.data[index - 1];
}

static struct bitcode_node *node_of(struct bitcode *code, uint64_t number)
{
    bitcode_require(code->reader, number < code->nodes.count);
    return &code->nodes.data[number];
}

static struct read_item item_of(struct bitcode *code, uint64_t number)
{
    const struct bitcode_node *node = node_of(code, number);
    if (node->record.code == STRINGS)
        return (struct read_item){.kind = READ_STRING, .text = node->text};
    if (node->record.code != VALUE)
        return (struct read_item){.kind = READ_NODE, .node = (uint32_t)number};
    struct read_item item = {.kind = READ_NUMBER,
                             .type = bitcode_type(code, bitcode_field(node->record, 0))};
    enum ir_type_kind kind = read_info(code->reader, item.type)->kind;
    if (kind == IR_KIND_INTEGER || kind == IR_KIND_FLOAT) {
        ir_value value = bitcode_value(code, bitcode_field(node->record, 1));
        const struct ir_inst *constant = ir_inst(code->reader->func, value);
        item.bits = constant->op == IR_CONSTANT ? constant->bits : 0;
    }
    return item;
}

struct read_tuple *bitcode_tuple(struct read_unit *unit, uint32_t number)
{
    struct bitcode *code = (struct bitcode *)unit;
    struct bitcode_node *node = node_of(code, number);
    if (node->tuple)
        return node->tuple;
    struct arena *arena = code->reader->arena;
    struct bitcode_record record = node->record;
    uint32_t count = record.code == TUPLE || record.code == DISTINCT_TUPLE ? record.count : 0;
    struct read_item *items = arena_new(arena, struct read_item, count);
    for (uint32_t i = 0; i < count; i++)
        if (record.operands[i])
            items[i] = item_of(code, record.operands[i] - 1);
    node->tuple = arena_new_uninit(arena, struct read_tuple, 1);
    *node->tuple = (struct read_tuple){.items = items, .count = count};
    return node->tuple;
}

struct str bitcode_metadata_argument(struct bitcode *code, uint64_t node)
{
    if (node_of(code, node)->record.code == STRINGS)
        return node_of(code, node)->text;
    const struct read_tuple *tuple = bitcode_tuple(&code->unit, (uint32_t)node);
    return tuple->count ? tuple->items[0].text : (struct str){0};
}

static struct str optional_string(struct bitcode *code, uint64_t reference)
{
    return reference ? node_of(code, reference - 1)->text : STR("");
}

/* IR_NONE if the scope names none. */
static uint32_t file_of_scope(struct bitcode *code, uint64_t number)
{
    struct bitcode_node *scope = node_of(code, number);
    uint32_t kind = scope->record.code;
    if (kind != SUBPROGRAM && kind != LEXICAL_BLOCK && kind != LEXICAL_BLOCK_FILE)
        return IR_NONE;
    uint64_t reference = bitcode_field(scope->record, kind == SUBPROGRAM ? 4 : 2);
    if (!scope->place && reference && node_of(code, reference - 1)->record.code == SOURCE_FILE) {
        struct bitcode_record file = node_of(code, reference - 1)->record;
        struct str directory = optional_string(code, bitcode_field(file, 2));
        scope->place =
            1 + read_file(code->reader, directory, optional_string(code, bitcode_field(file, 1)));
    }
    return scope->place - 1;
}

/* Where a call was inlined, by a reference to its LOCATION. */
static uint32_t call_site(struct bitcode *code, uint64_t reference, unsigned depth)
{
    if (!reference || depth == READ_MOST_INLINE_DEPTH)
        return 0;
    struct bitcode_node *node = node_of(code, reference - 1);
    struct bitcode_record record = node->record;
    bitcode_require(code->reader, record.code == LOCATION && record.count >= 5);
    if (!node->place) {
        uint32_t outer = call_site(code, record.operands[4], depth + 1);
        node->place = 1 + read_location(code->reader, file_of_scope(code, record.operands[3]),
                                        record.operands[1], record.operands[2], outer);
    }
    return node->place - 1;
}

uint32_t bitcode_location(struct bitcode *code, struct bitcode_record record)
{
    if (!bitcode_field(record, 2))
        return 0;
    uint32_t outer = call_site(code, bitcode_field(record, 3), 1);
    return read_location(code->reader, file_of_scope(code, record.operands[2] - 1),
                         record.operands[0], record.operands[1], outer);
}
