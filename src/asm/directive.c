/* The directives that any ELF assembler has: sections, symbols, data and source lines. */
#include "asm/assembler.h"

#include <stdlib.h>

enum { LARGEST_ALIGNMENT_LOG = 24, PADDED_LEB128_SIZE = 5, MOST_FILES = 1 << 20 };

#define UNUSED_VARIANT __attribute__((unused)) unsigned variant

static struct object_section *current_section(struct assembler *assembler)
{
    return &assembler->object->sections.data[assembler->section.current];
}

static struct object_symbol *take_symbol(struct assembler *assembler)
{
    uint32_t symbol = asm_symbol(assembler, asm_take_name(assembler));
    return &assembler->object->symbols.data[symbol];
}

static int64_t take_optional(struct assembler *assembler, int64_t least, int64_t most,
                             int64_t otherwise)
{
    if (!asm_accept(assembler, ",") || asm_peek(assembler) == ',')
        return otherwise;
    return asm_take_number(assembler, least, most);
}

/* A word after '@' or '%', or in quotes. */
static struct str take_type_name(struct assembler *assembler)
{
    if (!asm_accept(assembler, "@"))
        asm_accept(assembler, "%");
    return asm_take_name(assembler);
}

/* Sections */

static void enter_section(struct assembler *assembler, struct str name)
{
    uint32_t section = object_find_section(assembler->object, name);
    if (!section)
        section = object_section(assembler->object, arena_copy_str(assembler->arena, name));
    assembler->section = (struct asm_section_pair){section, assembler->section.current};
}

static void run_named_section(struct assembler *assembler, unsigned which)
{
    static const char names[][8] = {".text", ".data", ".rodata", ".bss"};
    enter_section(assembler, str_of(names[which]));
}

static uint32_t take_section_flags(struct assembler *assembler)
{
    static const char letters[] = "waxMSeR";
    static const uint32_t meanings[] = {SHF_WRITE,   SHF_ALLOC,   SHF_EXECINSTR, SHF_MERGE,
                                        SHF_STRINGS, SHF_EXCLUDE, 1u << 21 /* retain */};
    struct str text = asm_take_string(assembler);
    uint32_t flags = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *letter = memchr(letters, text.data[i], sizeof letters - 1);
        /* Groups and link order only let a linker drop sections. */
        if (!letter && text.data[i] != 'G' && text.data[i] != 'o')
            asm_fail(assembler, "the section flag '%c' is not supported", text.data[i]);
        flags |= letter ? meanings[letter - letters] : 0;
    }
    return flags;
}

static uint32_t take_section_type(struct assembler *assembler)
{
    static const struct {
        char name[12];
        uint32_t type;
    } types[] = {{"progbits", SHT_PROGBITS},
                 {"nobits", SHT_NOBITS},
                 {"note", SHT_NOTE},
                 {"init_array", SHT_INIT_ARRAY},
                 {"fini_array", SHT_FINI_ARRAY}};
    struct str name = take_type_name(assembler);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (str_is(name, types[i].name))
            return types[i].type;
    }
    asm_fail(assembler, "the section type '%.*s' is not supported", STR_ARG(name));
}

static void run_section(struct assembler *assembler, unsigned is_pushed)
{
    if (is_pushed)
        vec_push(assembler->arena, &assembler->pushed_sections, assembler->section);
    bool is_quoted = asm_peek(assembler) == '"';
    struct str name = asm_take_name(assembler);
    while (!is_quoted && asm_accept(assembler, "-")) {
        asm_take_word(assembler);
        name.size = (size_t)(assembler->at - name.data);
    }
    enter_section(assembler, name);
    struct object_section *section = current_section(assembler);
    if (asm_accept(assembler, ","))
        section->flags |= take_section_flags(assembler);
    uint32_t type = asm_accept(assembler, ",") ? take_section_type(assembler) : section->type;
    if (type != section->type && section->bytes.size)
        asm_fail(assembler, "the section has another type already");
    section->type = type;
    if (section->flags & SHF_MERGE)
        section->entry_size =
            (uint32_t)take_optional(assembler, 1, UINT32_MAX, section->entry_size);
    asm_take_rest(assembler);
}

static void run_pop_section(struct assembler *assembler, UNUSED_VARIANT)
{
    if (!assembler->pushed_sections.count)
        asm_fail(assembler, ".popsection without .pushsection");
    assembler->section = vec_pop(&assembler->pushed_sections);
}

static void run_previous(struct assembler *assembler, UNUSED_VARIANT)
{
    SWAP(assembler->section.current, assembler->section.previous);
}

/* Symbols */

static void run_binding(struct assembler *assembler, unsigned binding)
{
    do
        take_symbol(assembler)->binding = (uint8_t)binding;
    while (asm_accept(assembler, ","));
}

static void run_visibility(struct assembler *assembler, unsigned visibility)
{
    do
        take_symbol(assembler)->visibility = (uint8_t)visibility;
    while (asm_accept(assembler, ","));
}

static void run_type(struct assembler *assembler, UNUSED_VARIANT)
{
    struct object_symbol *symbol = take_symbol(assembler);
    asm_accept(assembler, ",");
    struct str type = take_type_name(assembler);
    if (str_is(type, "function") || str_is(type, "STT_FUNC"))
        symbol->type = STT_FUNC;
    else if (str_is(type, "object") || str_is(type, "STT_OBJECT"))
        symbol->type = STT_OBJECT;
    else if (!str_is(type, "notype") && !str_is(type, "STT_NOTYPE"))
        asm_fail(assembler, "the symbol type '%.*s' is not supported", STR_ARG(type));
}

static void run_size(struct assembler *assembler, UNUSED_VARIANT)
{
    uint32_t symbol = asm_symbol(assembler, asm_take_name(assembler));
    asm_expect(assembler, ",");
    asm_add_fixup(assembler, ASM_FIXUP_SYMBOL_SIZE, 0, symbol,
                  asm_parse_expression(assembler, false));
}

static void run_set(struct assembler *assembler, unsigned must_be_new)
{
    struct str name = asm_take_name(assembler);
    if (must_be_new && asm_is_defined(assembler, object_find_symbol(assembler->object, name)))
        asm_fail(assembler, "'%.*s' is defined already", STR_ARG(name));
    asm_expect(assembler, ",");
    asm_assign(assembler, name);
}

/* .local marks a symbol for a later .comm. */
static void run_local(struct assembler *assembler, UNUSED_VARIANT)
{
    do {
        struct object_symbol *symbol = take_symbol(assembler);
        symbol->binding = STB_LOCAL;
        *map_slot(assembler->arena, &assembler->locals,
                  (uint64_t)(symbol - assembler->object->symbols.data)) = 1;
    } while (asm_accept(assembler, ","));
}

enum storage { COMMON, LOCAL_COMMON, LDS };

/* A common symbol becomes a weak one in .bss, which links the same way. */
static void run_storage(struct assembler *assembler, unsigned storage)
{
    struct object *object = assembler->object;
    uint32_t index = asm_symbol(assembler, asm_take_name(assembler));
    if (asm_is_defined(assembler, index))
        asm_fail(assembler, "the symbol is defined already");
    asm_expect(assembler, ",");
    uint64_t size = (uint64_t)asm_take_number(assembler, 0, UINT32_MAX);
    uint32_t alignment =
        (uint32_t)take_optional(assembler, 1, 1 << LARGEST_ALIGNMENT_LOG, storage == LDS ? 4 : 1);
    if (!is_power_of_two(alignment))
        asm_fail(assembler, "the alignment is no power of two");
    struct object_symbol *symbol = &object->symbols.data[index];
    symbol->type = STT_OBJECT;
    symbol->size = size;
    if (storage != LOCAL_COMMON && !symbol->binding && !map_get(&assembler->locals, index))
        symbol->binding = storage == LDS ? STB_GLOBAL : STB_WEAK;
    symbol->section = storage == LDS ? OBJECT_LDS : object_section(object, STR(".bss"));
    symbol->value = storage == LDS ? alignment : object_align(object, symbol->section, alignment);
    if (storage != LDS)
        object_add_zeros(object, symbol->section, size);
}

/* Data */

static void fill(struct assembler *assembler, uint64_t count, unsigned size, uint64_t value)
{
    if (!value && current_section(assembler)->type == SHT_NOBITS) {
        object_add_zeros(assembler->object, assembler->section.current, count * size);
        return;
    }
    struct buffer *bytes = &asm_output(assembler, count * size)->bytes;
    for (uint64_t i = 0; size && i < count; i++)
        put_integer(bytes, value, size);
}

static void run_integers(struct assembler *assembler, unsigned size)
{
    while (asm_peek(assembler)) {
        struct asm_expression expression = asm_parse_expression(assembler, false);
        int64_t number = 0;
        if (!asm_try_number(assembler, &expression, &number))
            asm_add_fixup(assembler, ASM_FIXUP_DATA, size, asm_output(assembler, size)->bytes.size,
                          expression);
        if ((uint64_t)number > low_mask(8 * size) &&
            number != sign_extend((uint64_t)number, 8 * size))
            asm_fail_in(assembler, &expression, "the value is out of range");
        fill(assembler, 1, size, (uint64_t)number);
        if (!asm_accept(assembler, ","))
            break;
    }
}

static void run_floats(struct assembler *assembler, unsigned size)
{
    do {
        asm_peek(assembler);
        const char *comma = memchr(assembler->at, ',', (size_t)(assembler->end - assembler->at));
        size_t length = (size_t)((comma ? comma : assembler->end) - assembler->at);
        const char *text =
            arena_copy_str(assembler->arena, (struct str){assembler->at, length}).data;
        char *end;
        uint64_t bits = 0;
        if (size == 4)
            memcpy(&bits, &(float){strtof(text, &end)}, size);
        else
            memcpy(&bits, &(double){strtod(text, &end)}, size);
        if (end == text)
            asm_fail(assembler, "expected a number");
        assembler->at += end - text;
        fill(assembler, 1, size, bits);
    } while (asm_accept(assembler, ","));
}

static void run_leb128(struct assembler *assembler, unsigned is_signed)
{
    do {
        struct asm_expression expression = asm_parse_expression(assembler, false);
        struct buffer *bytes = &asm_output(assembler, 10)->bytes;
        int64_t number;
        if (!asm_try_number(assembler, &expression, &number)) {
            asm_add_fixup(assembler, ASM_FIXUP_LEB128, PADDED_LEB128_SIZE, bytes->size, expression);
            put_integer(bytes, 0, PADDED_LEB128_SIZE);
        } else if (is_signed) {
            put_sleb128(bytes, number);
        } else {
            put_uleb128(bytes, (uint64_t)number);
        }
    } while (asm_accept(assembler, ","));
}

static void run_strings(struct assembler *assembler, unsigned has_zero)
{
    do {
        struct str text = asm_take_string(assembler);
        buffer_put_str(&asm_output(assembler, text.size)->bytes, text);
        fill(assembler, has_zero, 1, 0);
    } while (asm_accept(assembler, ",") || asm_peek(assembler) == '"');
}

static void run_space(struct assembler *assembler, unsigned is_from_start)
{
    int64_t base = is_from_start ? (int64_t)current_section(assembler)->bytes.size : 0;
    uint64_t count = (uint64_t)(asm_take_number(assembler, base, INT64_C(1) << 40) - base);
    fill(assembler, count, 1, (uint64_t)take_optional(assembler, INT8_MIN, UINT8_MAX, 0));
}

static void run_fill(struct assembler *assembler, UNUSED_VARIANT)
{
    uint64_t count = (uint64_t)asm_take_number(assembler, 0, UINT32_MAX);
    unsigned size = (unsigned)take_optional(assembler, 0, 8, 1);
    fill(assembler, count, size, (uint32_t)take_optional(assembler, INT32_MIN, UINT32_MAX, 0));
}

static void align(struct assembler *assembler, uint32_t alignment, unsigned fill_size)
{
    uint64_t value = (uint64_t)take_optional(assembler, INT32_MIN, UINT32_MAX, 0);
    uint64_t most = (uint64_t)take_optional(assembler, 0, UINT32_MAX, 0);
    struct object_section *section = current_section(assembler);
    uint64_t padding = round_up(section->bytes.size, alignment) - section->bytes.size;
    section->alignment = MAX(section->alignment, alignment);
    if (most && padding > most)
        return;
    if (padding % fill_size)
        asm_fail(assembler, "the padding is no multiple of %u bytes", fill_size);
    if (value || fill_size > 1 || !(section->flags & SHF_EXECINSTR)) {
        fill(assembler, padding / fill_size, fill_size, value);
    } else {
        asm_output(assembler, padding);
        object_align(assembler->object, assembler->section.current, alignment);
    }
}

static void run_align_bytes(struct assembler *assembler, unsigned fill_size)
{
    uint32_t alignment = (uint32_t)asm_take_number(assembler, 0, 1 << LARGEST_ALIGNMENT_LOG);
    if (count_ones(alignment) > 1)
        asm_fail(assembler, "the alignment is no power of two");
    align(assembler, MAX(alignment, 1), fill_size);
}

static void run_align_power(struct assembler *assembler, unsigned fill_size)
{
    align(assembler, 1u << asm_take_number(assembler, 0, LARGEST_ALIGNMENT_LOG), fill_size);
}

/* Source lines */

/* Files keep their numbers, which the text's own .debug_info may use. */
static void run_file(struct assembler *assembler, UNUSED_VARIANT)
{
    struct object *object = assembler->object;
    if (asm_peek(assembler) != '"' && assembler->options.lines != ASM_LINES_FROM_TEXT) {
        uint32_t number = (uint32_t)asm_take_number(assembler, 0, MOST_FILES);
        struct object_file file = {STR(""), asm_take_string(assembler)};
        if (asm_peek(assembler) == '"')
            file = (struct object_file){file.name, asm_take_string(assembler)};
        while (object->files.count <= number)
            vec_push(assembler->arena, &object->files, file);
        object->files.data[number] = file;
    }
    asm_take_rest(assembler);
}

static uint32_t take_plain_number(struct assembler *assembler)
{
    char first = asm_peek(assembler);
    return first >= '0' && first <= '9' ? (uint32_t)asm_take_number(assembler, 0, UINT32_MAX) : 0;
}

static void run_location(struct assembler *assembler, UNUSED_VARIANT)
{
    if (assembler->options.lines != ASM_LINES_FROM_TEXT) {
        struct object_line row = {.file = take_plain_number(assembler)};
        if (row.file >= assembler->object->files.count)
            asm_fail(assembler, "no .file has the number %u", row.file);
        row.line = take_plain_number(assembler);
        row.column = take_plain_number(assembler);
        asm_add_row(assembler, row);
    }
    asm_take_rest(assembler);
}

/* The rest */

static void run_message(struct assembler *assembler, unsigned severity)
{
    const char *at = assembler->at;
    struct str text =
        asm_peek(assembler) ? asm_take_string(assembler) : STR("the text asks to stop");
    if (severity == DIAG_ERROR)
        diag_fail_at(assembler->arena->diag, &assembler->source, at, "%.*s", STR_ARG(text));
    diag_report(assembler->arena->diag, severity, &assembler->source, at, "%.*s", STR_ARG(text));
}

static void run_include(struct assembler *assembler, UNUSED_VARIANT)
{
    asm_fail(assembler, "the assembler reads no other files; paste the file in");
}

static void run_end(struct assembler *assembler, UNUSED_VARIANT)
{
    assembler->frames.count = 0;
}

static void ignore(struct assembler *assembler, UNUSED_VARIANT)
{
    asm_take_rest(assembler);
}

static const struct {
    char name[16];
    void (*run)(struct assembler *assembler, unsigned variant);
    unsigned variant;
} directives[] = {
    {".loc", run_location, 0},
    {".file", run_file, 0},
    {".byte", run_integers, 1},
    {".short", run_integers, 2},
    {".hword", run_integers, 2},
    {".2byte", run_integers, 2},
    {".long", run_integers, 4},
    {".int", run_integers, 4},
    {".4byte", run_integers, 4},
    {".quad", run_integers, 8},
    {".8byte", run_integers, 8},
    {".float", run_floats, 4},
    {".single", run_floats, 4},
    {".double", run_floats, 8},
    {".uleb128", run_leb128, false},
    {".sleb128", run_leb128, true},
    {".ascii", run_strings, false},
    {".asciz", run_strings, true},
    {".string", run_strings, true},
    {".zero", run_space, false},
    {".space", run_space, false},
    {".skip", run_space, false},
    {".org", run_space, true},
    {".fill", run_fill, 0},
    {".align", run_align_bytes, 1},
    {".balign", run_align_bytes, 1},
    {".balignw", run_align_bytes, 2},
    {".balignl", run_align_bytes, 4},
    {".p2align", run_align_power, 1},
    {".p2alignw", run_align_power, 2},
    {".p2alignl", run_align_power, 4},
    {".set", run_set, false},
    {".equ", run_set, false},
    {".equiv", run_set, true},
    {".globl", run_binding, STB_GLOBAL},
    {".global", run_binding, STB_GLOBAL},
    {".weak", run_binding, STB_WEAK},
    {".local", run_local, 0},
    {".hidden", run_visibility, STV_HIDDEN},
    {".internal", run_visibility, STV_INTERNAL},
    {".protected", run_visibility, STV_PROTECTED},
    {".type", run_type, 0},
    {".size", run_size, 0},
    {".comm", run_storage, COMMON},
    {".lcomm", run_storage, LOCAL_COMMON},
    {".amdgpu_lds", run_storage, LDS},
    {".text", run_named_section, 0},
    {".data", run_named_section, 1},
    {".rodata", run_named_section, 2},
    {".bss", run_named_section, 3},
    {".section", run_section, false},
    {".pushsection", run_section, true},
    {".popsection", run_pop_section, 0},
    {".previous", run_previous, 0},
    {".error", run_message, DIAG_ERROR},
    {".err", run_message, DIAG_ERROR},
    {".warning", run_message, DIAG_WARNING},
    {".print", run_message, DIAG_NOTE},
    {".include", run_include, 0},
    {".incbin", run_include, 0},
    {".end", run_end, 0},
    {".ident", ignore, 0},
    {".extern", ignore, 0},
    {".addrsig", ignore, 0},
    {".addrsig_sym", ignore, 0},
};

bool asm_run_directive(struct assembler *assembler, struct str word)
{
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (asm_word_is(word, directives[i].name)) {
            directives[i].run(assembler, directives[i].variant);
            return true;
        }
    }
    if (!str_starts_with(word, ".cfi_")) /* unwind tables serve a debugger alone */
        return false;
    asm_take_rest(assembler);
    return true;
}
