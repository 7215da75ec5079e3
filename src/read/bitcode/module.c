/* The module's block. A symbol's `position` is its record in `globals`, and `end` its body's bit.
 */
#include "read/bitcode/parser.h"
#include "read/metadata.h"

enum {
    VERSION = 1,
    TRIPLE = 2,
    DATA_LAYOUT = 3,
    ASSEMBLY = 4,
    SECTION = 5,
    VARIABLE = 7,
    FUNCTION = 8,
    ALIAS = 14,
    IFUNC = 15
};

/* Where the three kinds of record have the same things. 0 is nowhere, since the name comes first.
 */
static const struct layout {
    uint8_t linkage, visibility, dso_local, alignment, section;
} layouts[] = {
    [IR_VARIABLE] = {5, 8, 15, 6, 7},
    [IR_FUNCTION] = {5, 9, 17, 7, 8},
    [IR_ALIAS] = {5, 6, 10, 0, 0},
};

enum {
    FIELD_TYPE = 2,
    FIELD_FLAGS = 3,
    FIELD_CONTENTS = 4,
    FIELD_THREAD_LOCAL = 9,
    FIELD_SET_OUTSIDE = 11
};

struct str bitcode_take_text(struct bitcode_cursor *cursor, uint64_t size)
{
    bitcode_require(cursor->code->reader, size <= bitcode_left(cursor));
    char *characters = arena_take(cursor->code->reader->arena, size);
    for (uint64_t i = 0; i < size; i++)
        characters[i] = (char)*cursor->next++;
    return (struct str){characters, size};
}

struct str bitcode_text(struct bitcode *code, struct bitcode_record record, uint32_t first)
{
    bitcode_require(code->reader, first <= record.count);
    struct bitcode_cursor cursor = bitcode_open(code, record);
    cursor.next += first;
    return bitcode_take_text(&cursor, bitcode_left(&cursor));
}

uint64_t bitcode_alignment(struct bitcode *code, uint64_t encoded)
{
    bitcode_require(code->reader, encoded <= 33);
    return UINT64_C(1) << encoded >> 1;
}

uint8_t bitcode_convention(struct bitcode *code, uint64_t number)
{
    uint8_t convention;
    read_require(
        code->reader, read_convention(number, &convention),
        "calling convention %llu is not supported; wavec compiles kernels and their functions",
        (unsigned long long)number);
    return convention;
}

static void attach_to_lds(struct bitcode *code, const struct read_symbol *symbol)
{
    uint32_t index = map_get(&code->attachment_owners, symbol->position);
    const struct bitcode_record *record = index ? &code->attachments.data[index - 1] : NULL;
    for (uint32_t i = 1; record && i < record->count; i += 2)
        read_attach_to_lds(code->reader, read_global_of(symbol),
                           bitcode_kind(code, record->operands[i])->name,
                           (uint32_t)record->operands[i + 1]);
}

static void define_variable(struct bitcode *code, const struct read_symbol *symbol,
                            struct bitcode_record record)
{
    struct reader *reader = code->reader;
    ir_type type = bitcode_type(code, bitcode_field(record, FIELD_TYPE));
    read_begin_variable(reader, symbol, type);
    uint64_t contents = bitcode_field(record, FIELD_CONTENTS);
    if (symbol->kind == IR_ALIAS) {
        read_initialize(reader, symbol, bitcode_value(code, contents));
        return;
    }
    read_require(reader, !bitcode_field(record, FIELD_THREAD_LOCAL),
                 "thread-local variables are not supported");
    read_global_of(symbol)->constant =
        bitcode_field(record, FIELD_FLAGS) & 1 && !bitcode_field(record, FIELD_SET_OUTSIDE);
    if (symbol->defined) {
        ir_value value = bitcode_value(code, contents - 1);
        bitcode_require(reader, read_type_of(reader, value) == type);
        read_initialize(reader, symbol, value);
    }
    if (symbol->space == IR_SPACE_LDS)
        attach_to_lds(code, symbol);
}

static void define(struct read_unit *unit, const struct read_symbol *symbol)
{
    struct bitcode *code = (struct bitcode *)unit;
    struct bitcode_record record = code->globals.data[symbol->position];
    if (symbol->kind == IR_FUNCTION)
        bitcode_define_function(code, symbol, record);
    else
        define_variable(code, symbol, record);

    const struct layout *layout = &layouts[symbol->kind];
    struct ir_global *global = read_global_of(symbol);
    uint64_t visibility = bitcode_field(record, layout->visibility);
    global->visibility = visibility <= IR_PROTECTED ? (uint8_t)visibility : IR_VISIBLE;
    global->dso_local = bitcode_field(record, layout->dso_local);
    if (symbol->kind == IR_ALIAS)
        return;
    uint64_t alignment = bitcode_alignment(code, bitcode_field(record, layout->alignment));
    if (alignment)
        global->alignment = 1u << read_alignment_log2(code->reader, alignment);
    uint64_t section = bitcode_field(record, layout->section);
    bitcode_require(code->reader, section <= code->sections.count);
    if (section)
        global->section = bitcode_text(code, code->sections.data[section - 1], 0);
}

enum { AVAILABLE_EXTERNALLY = 12 };

static enum ir_linkage linkage_of(uint64_t number)
{
    static const uint8_t linkages[] = {
        [2] = IR_APPENDING, [3] = IR_INTERNAL,   [7] = IR_WEAK,
        [8] = IR_WEAK,      [9] = IR_INTERNAL,   [16] = IR_WEAK,
        [17] = IR_WEAK,     [18] = IR_LINK_ONCE, [19] = IR_LINK_ONCE,
    };
    return number < COUNT_OF(linkages) ? linkages[number] : IR_EXTERNAL;
}

struct indexer {
    struct bitcode *code;
    struct str names;
    uint32_t next_body; /* the symbol from which to look for the owner of the next function block */
    bitcode_records named;
};

static void add_symbol(struct indexer *indexer, struct bitcode_record record)
{
    struct bitcode *code = indexer->code;
    struct reader *reader = code->reader;
    bitcode_require(reader, record.count >= 7 && record.operands[0] <= indexer->names.size &&
                                record.operands[1] <= indexer->names.size - record.operands[0]);
    struct read_symbol symbol = {
        .name = {indexer->names.data + record.operands[0], record.operands[1]},
        .unnamed = record.operands[1] == 0,
        .position = code->globals.count,
        .kind = record.code == VARIABLE   ? IR_VARIABLE
                : record.code == FUNCTION ? IR_FUNCTION
                                          : IR_ALIAS,
    };
    uint64_t linkage = record.operands[layouts[symbol.kind].linkage];
    uint64_t flags = record.operands[FIELD_FLAGS];
    bool has_contents = record.operands[FIELD_CONTENTS]; /* in a function, "is a declaration" */
    symbol.linkage = linkage_of(linkage);
    symbol.defined = linkage != AVAILABLE_EXTERNALLY &&
                     (symbol.kind == IR_ALIAS || has_contents == (symbol.kind == IR_VARIABLE));
    if (symbol.kind == IR_FUNCTION) {
        uint8_t convention;
        symbol.kernel = read_convention(flags, &convention) && convention == IR_CONVENTION_KERNEL;
    } else {
        symbol.space = read_space(symbol.kind == IR_ALIAS ? flags : flags >> 2);
    }
    vec_push(reader->arena, &code->globals, record);
    struct read_symbol *added = read_add_symbol(reader, symbol);
    vec_push(reader->arena, &code->values, (struct bitcode_value){.symbol = added});
}

static void take_record(struct indexer *indexer, struct bitcode_record record)
{
    struct bitcode *code = indexer->code;
    struct reader *reader = code->reader;
    if (record.code == VARIABLE || record.code == FUNCTION || record.code == ALIAS) {
        add_symbol(indexer, record);
    } else if (record.code == VERSION) {
        bitcode_require(reader, bitcode_field(record, 0) == 2);
    } else if (record.code == TRIPLE) {
        read_check_triple(reader, bitcode_text(code, record, 0));
    } else if (record.code == DATA_LAYOUT) {
        struct str layout = bitcode_text(code, record, 0);
        code->alloca_space =
            memmem(layout.data, layout.size, "A5", 2) ? IR_SPACE_PRIVATE : IR_SPACE_FLAT;
    } else if (record.code == ASSEMBLY) {
        read_module_assembly(reader, bitcode_text(code, record, 0));
    } else if (record.code == SECTION) {
        vec_push(reader->arena, &code->sections, record);
    } else {
        read_require(reader, record.code != IFUNC, "ifuncs are not supported");
    }
}

/* Bodies come in the order of their functions. */
static void note_body(struct indexer *indexer)
{
    struct bitcode *code = indexer->code;
    for (;; indexer->next_body++) {
        bitcode_require(code->reader, indexer->next_body < code->globals.count);
        struct bitcode_record record = code->globals.data[indexer->next_body];
        if (record.code == FUNCTION && !record.operands[FIELD_CONTENTS])
            break;
    }
    code->unit.symbols.data[indexer->next_body++]->end = code->stream.position;
    bitcode_skip(&code->stream);
}

static void take_block(struct indexer *indexer, uint32_t kind)
{
    struct bitcode *code = indexer->code;
    struct arena *arena = code->reader->arena;
    switch (kind) {
    case BLOCK_INFO:
        bitcode_read_block_info(&code->stream);
        break;
    case BLOCK_TYPES:
        bitcode_read_types(code);
        break;
    case BLOCK_ATTRIBUTE_GROUPS:
        bitcode_read_groups(code);
        break;
    case BLOCK_ATTRIBUTE_LISTS:
        bitcode_read_block(&code->stream, kind, arena, &code->attribute_lists);
        break;
    case BLOCK_SYNC_SCOPES:
        bitcode_read_block(&code->stream, kind, arena, &code->sync_scopes);
        break;
    case BLOCK_CONSTANTS:
        bitcode_read_constants(code, arena);
        break;
    case BLOCK_METADATA:
        bitcode_read_nodes(code, arena, &indexer->named);
        break;
    case BLOCK_METADATA_KINDS:
        bitcode_read_kinds(code);
        break;
    case BLOCK_FUNCTION:
        note_body(indexer);
        break;
    default:
        bitcode_skip(&code->stream);
    }
}

/* The names follow the module. Leaves the stream where the module's block is to be entered. */
static struct str find_names(struct bitcode_stream *stream)
{
    struct bitcode_block top = {.stream = stream,
                                .arena = stream->reader->scratch,
                                .kind = BITCODE_BLOCK_KINDS,
                                .width = 2};
    uint64_t module = 0;
    for (struct bitcode_record entry;;) {
        bitcode_require(stream->reader, bitcode_next(&top, &entry) == BITCODE_BLOCK);
        if (entry.code == BLOCK_STRINGS)
            break;
        if (entry.code == BLOCK_MODULE) {
            read_require(stream->reader, !module, "the bitcode holds several modules");
            module = stream->position;
        }
        bitcode_skip(stream);
    }
    bitcode_records records = {0};
    bitcode_read_block(stream, BLOCK_STRINGS, stream->reader->scratch, &records);
    bitcode_require(stream->reader, module && records.count);
    stream->position = module;
    return bitcode_blob(stream, records.data[0], 0);
}

static void read_named_metadata(struct bitcode *code, bitcode_records named)
{
    read_begin_constants(code->reader);
    for (uint32_t i = 0; i + 1 < named.count; i += 2) {
        struct str name = bitcode_text(code, named.data[i], 0);
        for (uint32_t k = 0; read_is_module_metadata(name) && k < named.data[i + 1].count; k++)
            read_module_metadata(code->reader, name, (uint32_t)named.data[i + 1].operands[k]);
    }
}

bool read_is_bitcode(struct str bytes)
{
    return str_starts_with(bytes, "BC\xc0\xde");
}

void read_index_bitcode(struct reader *reader, const struct source *source, bool library)
{
    enum { MAGIC_BITS = 32 };
    struct bitcode *code = read_new_unit(reader, sizeof *code, source, library);
    code->unit.define = define;
    code->unit.tuple = bitcode_tuple;
    code->reader = reader;
    code->stream =
        (struct bitcode_stream){.reader = reader, .bytes = source->text, .position = MAGIC_BITS};
    struct indexer indexer = {.code = code, .names = find_names(&code->stream)};
    struct bitcode_block block = bitcode_enter(&code->stream, BLOCK_MODULE, reader->arena);
    struct bitcode_record record;
    for (enum bitcode_entry entry; (entry = bitcode_next(&block, &record)) != BITCODE_END;) {
        if (entry == BITCODE_BLOCK)
            take_block(&indexer, record.code);
        else
            take_record(&indexer, record);
    }
    if (!library)
        read_named_metadata(code, indexer.named);
}
