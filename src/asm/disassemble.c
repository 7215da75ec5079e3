/* Objects as text. This is also how the compiler writes a .s file. */
#include "asm/assembler.h"
#include "asm/instruction.h"
#include "asm/words.h"
#include "asm/yaml.h"
#include "base/bitset.h"
#include "object/descriptor.h"
#include "object/metadata.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHORTEST_RUN = 8, BYTES_ON_A_LINE = 16, COMMENT_COLUMN = 60 };

/* Where a symbol is defined. */
struct mark {
    uint32_t section, symbol;
    uint64_t offset;
};

struct printer {
    const struct object *object;
    struct isa_target target; /* with the wave size of the last kernel */
    struct buffer *out, operand;
    bool has_encodings;
    VEC(struct mark) marks;
    struct map kernel_of; /* from an entry or descriptor symbol to its kernel, plus one */

    /* The section that is being printed. */
    uint32_t index, next_mark, next_line, next_relocation;
    const struct object_section *section;
    uint64_t no_run_before;
    uint64_t *labels; /* a bit for each word that a branch leads to */
};

/* Names */

static void print_quoted(struct buffer *out, struct str text)
{
    buffer_put_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        unsigned char character = (unsigned char)text.data[i];
        if (character == '"' || character == '\\')
            buffer_put_char(out, '\\');
        if (character == '\n')
            buffer_put_text(out, "\\n");
        else if (character < ' ')
            buffer_printf(out, "\\%03o", character);
        else
            buffer_put_char(out, (char)character);
    }
    buffer_put_char(out, '"');
}

static void print_name(struct buffer *out, struct str name)
{
    bool is_plain = name.size && (name.data[0] > '9' ||
                                  (name.data[0] == '.' && name.size > 1 && name.data[1] > '9'));
    for (size_t i = 0; i < name.size; i++)
        is_plain &= asm_is_name_character(name.data[i]);
    if (is_plain)
        buffer_put_str(out, name);
    else
        print_quoted(out, name);
}

/* Local symbols of several linked inputs may share a name. */
static void print_symbol(const struct printer *printer, struct buffer *out, uint32_t index)
{
    const struct object_symbol *symbol = &printer->object->symbols.data[index];
    if (symbol->type == STT_SECTION)
        buffer_printf(out, ".Lsection%u", symbol->section);
    else if (object_find_symbol(printer->object, symbol->name) != index)
        buffer_printf(out, ".Lsymbol%u", index);
    else if (asm_may_name_register(printer->object->target, symbol->name))
        print_quoted(out, symbol->name);
    else
        print_name(out, symbol->name);
}

static void print_label(const struct printer *printer, struct buffer *out, uint64_t offset)
{
    buffer_printf(out, ".LBB%u_%" PRIx64, printer->index, offset);
}

static void print_reference(const struct printer *printer, struct buffer *out,
                            const struct object_relocation *relocation)
{
    static const char modifiers[][16] = {
#define X(id, number, size, modifier) [number] = modifier,
        OBJECT_RELOCATION_KINDS(X)
#undef X
    };
    uint64_t addend = (uint64_t)relocation->addend;
    if (relocation->kind == OBJECT_RELOCATION_RELATIVE64)
        buffer_printf(out, ".Lsection%u", object_section_at(printer->object, addend, &addend));
    else
        print_symbol(printer, out, relocation->symbol);
    if (modifiers[relocation->kind][0] && relocation->kind != OBJECT_RELOCATION_ABS64)
        buffer_printf(out, "@%s", modifiers[relocation->kind]);
    if (addend)
        buffer_printf(out, "%+" PRId64, (int64_t)addend);
}

/* Symbols */

static void print_symbol_directive(const struct printer *printer, const char *directive,
                                   uint32_t symbol)
{
    buffer_printf(printer->out, "\t%s\t", directive);
    print_symbol(printer, printer->out, symbol);
}

static void print_attributes(const struct printer *printer, uint32_t index)
{
    static const char bindings[][8] = {"", ".globl", ".weak"};
    static const char visibilities[][12] = {"", ".internal", ".hidden", ".protected"};
    const struct object_symbol *symbol = &printer->object->symbols.data[index];
    struct buffer *out = printer->out;
    uint32_t kernel = map_get(&printer->kernel_of, index);
    /* A descriptor takes its visibility from the code, which then becomes protected. */
    unsigned visibility =
        printer->object->symbols
            .data[kernel ? printer->object->kernels.data[kernel - 1].descriptor_symbol : index]
            .visibility;
    if (visibility) {
        print_symbol_directive(printer, visibilities[visibility], index);
        buffer_put_char(out, '\n');
    }
    if (symbol->binding) {
        print_symbol_directive(printer, bindings[symbol->binding], index);
        buffer_put_char(out, '\n');
    }
    if (symbol->type == STT_FUNC || symbol->type == STT_OBJECT) {
        print_symbol_directive(printer, ".type", index);
        buffer_put_text(out, symbol->type == STT_FUNC ? ",@function\n" : ",@object\n");
    }
    if (symbol->size) {
        print_symbol_directive(printer, ".size", index);
        buffer_printf(out, ", %" PRIu64 "\n", symbol->size);
    }
}

static void print_unplaced_symbol(const struct printer *printer, uint32_t index)
{
    const struct object_symbol *symbol = &printer->object->symbols.data[index];
    if (symbol->type == STT_FILE || object_symbol_is_temporary(symbol) || !symbol->name.size)
        return;
    print_attributes(printer, index);
    if (symbol->section == OBJECT_ABSOLUTE) {
        print_symbol_directive(printer, ".set", index);
        buffer_printf(printer->out, ", %" PRId64 "\n", (int64_t)symbol->value);
    } else if (symbol->section == OBJECT_LDS) {
        print_symbol_directive(printer, ".amdgpu_lds", index);
        buffer_printf(printer->out, ", %" PRIu64 ", %" PRIu64 "\n", symbol->size, symbol->value);
    }
}

static void print_descriptor(const struct printer *printer, const struct object_kernel *kernel)
{
    struct object_descriptor descriptor = kernel->descriptor;
    /* The kernel's copy may have the metadata's size in place of a missing one. */
    memcpy(&descriptor.kernarg_size,
           printer->section->bytes.data +
               printer->object->symbols.data[kernel->descriptor_symbol].value +
               offsetof(struct object_descriptor, kernarg_size),
           sizeof descriptor.kernarg_size);
    print_symbol_directive(printer, ".amdhsa_kernel", kernel->entry_symbol);
    for (const struct object_descriptor_field *field = NULL;
         (field = object_descriptor_next_field(&printer->target, field));) {
        buffer_put_text(printer->out, "\n\t\t.amdhsa_");
        buffer_put_text(printer->out, field->name);
        buffer_put_char(printer->out, ' ');
        buffer_put_decimal(printer->out, *object_descriptor_member(&descriptor, field));
    }
    buffer_put_text(printer->out, "\n\t.end_amdhsa_kernel\n");
}

static const struct mark *peek_mark(const struct printer *printer)
{
    if (printer->next_mark == printer->marks.count)
        return NULL;
    const struct mark *mark = &printer->marks.data[printer->next_mark];
    return mark->section == printer->index ? mark : NULL;
}

/* Prints the symbols up to an offset. Gives the kernel whose descriptor starts there, or NULL. */
static const struct object_kernel *print_marks(struct printer *printer, uint64_t offset)
{
    const struct object_kernel *described = NULL;
    for (const struct mark *mark; (mark = peek_mark(printer)) && mark->offset <= offset;
         printer->next_mark++) {
        uint32_t number = map_get(&printer->kernel_of, mark->symbol);
        const struct object_kernel *kernel =
            number ? &printer->object->kernels.data[number - 1] : NULL;
        if (kernel && kernel->descriptor_symbol == mark->symbol && mark->offset == offset) {
            described = kernel;
            continue;
        }
        if (kernel && isa_has(&printer->target, FEATURE_WAVE32))
            printer->target.wave_size = kernel->descriptor.wavefront_size32 ? 32 : 64;
        print_attributes(printer, mark->symbol);
        print_symbol(printer, printer->out, mark->symbol);
        if (mark->offset == offset)
            buffer_put_text(printer->out, ":\n");
        else
            buffer_printf(printer->out, " = . - %" PRIu64 "\n", offset - mark->offset);
    }
    return described;
}

/* Contents */

static bool is_code(const struct printer *printer)
{
    return printer->section->flags & SHF_EXECINSTR;
}

static const struct object_relocation *peek_relocation(struct printer *printer, uint64_t offset)
{
    const struct object_section *section = printer->section;
    for (; printer->next_relocation < section->relocations.count; printer->next_relocation++) {
        if (section->relocations.data[printer->next_relocation].offset >= offset)
            return &section->relocations.data[printer->next_relocation];
    }
    return NULL;
}

static uint64_t branch_target(uint64_t offset, const struct isa_inst *inst)
{
    return offset + 4 + (uint64_t)(4 * (int64_t)inst->mods.imm);
}

/* A branch into the middle of an instruction keeps its number. */
static void find_labels(struct printer *printer)
{
    struct str bytes = object_contents(printer->section);
    size_t word_count = bytes.size / 4 + 1;
    uint64_t *starts = bitset_new(printer->object->arena, word_count);
    printer->labels = bitset_new(printer->object->arena, word_count);
    for (uint64_t offset = 0; is_code(printer) && offset + 4 <= bytes.size;) {
        struct isa_inst inst[2];
        unsigned words =
            isa_decode(&printer->target, bytes.data + offset, bytes.size - offset, inst);
        bitset_add(starts, offset / 4);
        if (words && isa_is(inst->op, IS_BRANCH) && branch_target(offset, inst) <= bytes.size &&
            !object_relocation_at(printer->section, offset))
            bitset_add(printer->labels, branch_target(offset, inst) / 4);
        offset += 4 * (uint64_t)MAX(words, 1);
    }
    bitset_add(starts, bytes.size / 4);
    for (size_t i = 0; i < BITSET_WORDS(word_count); i++)
        printer->labels[i] &= starts[i];
}

static void print_location(struct printer *printer, uint64_t offset)
{
    const struct object_line *row = NULL;
    while (printer->next_line < printer->section->lines.count &&
           printer->section->lines.data[printer->next_line].offset <= offset)
        row = &printer->section->lines.data[printer->next_line++];
    if (!row)
        return;
    const uint32_t numbers[] = {row->file + !row->file, row->line, row->column};
    buffer_put_text(printer->out, "\t.loc\t");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_put_decimal(printer->out, numbers[i]);
        buffer_put_char(printer->out, i + 1 < COUNT_OF(numbers) ? ' ' : '\n');
    }
}

static void print_encoding(const struct printer *printer, size_t line_start, uint64_t offset,
                           struct str bytes)
{
    size_t used = printer->out->size - line_start;
    buffer_printf(printer->out, "%*s ; %08" PRIx64 ":",
                  used < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - used) : 0, "",
                  printer->section->address + offset);
    for (struct cursor words = {bytes, false}; words.rest.size;)
        buffer_printf(printer->out, " %08" PRIx64, cursor_integer(&words, 4));
}

static bool has_literal(const struct isa_inst *inst)
{
    for (unsigned half = 0; half <= (inst->encoding == ENCODING_VOPD_X); half++) {
        for (unsigned i = 0; i < isa_shape(inst[half].op)->use_count; i++) {
            if (inst[half].uses[i] == ISA_LITERAL)
                return true;
        }
    }
    return false;
}

/* Gives the bytes that it printed, which are 0 if they make no instruction. */
static uint64_t print_instruction(struct printer *printer, uint64_t offset, struct str bytes)
{
    struct isa_inst inst[2];
    bytes.size = 4 * (size_t)asm_decode_exactly(&printer->target, bytes, inst);
    if (!bytes.size)
        return 0;
    const struct object_relocation *relocation = peek_relocation(printer, offset);
    printer->operand.size = 0;
    if (relocation && relocation->offset < offset + bytes.size) {
        bool is_branch = relocation->kind == OBJECT_RELOCATION_REL16;
        if (relocation->offset != offset + bytes.size - 4 ||
            !(is_branch ? isa_is(inst->op, IS_BRANCH) : has_literal(inst)))
            return 0;
        print_reference(printer, &printer->operand, relocation);
    } else if (isa_is(inst->op, IS_BRANCH)) {
        uint64_t target = branch_target(offset, inst);
        if (target <= printer->section->bytes.size && bitset_has(printer->labels, target / 4))
            print_label(printer, &printer->operand, target);
    }
    size_t line_start = printer->out->size;
    buffer_put_char(printer->out, '\t');
    asm_print_instruction(printer->out, &printer->target, inst, buffer_str(&printer->operand));
    if (printer->has_encodings)
        print_encoding(printer, line_start, offset, bytes);
    buffer_put_char(printer->out, '\n');
    return bytes.size;
}

/* Padding is folded. In code, that is what follows a function's last instruction. */
static uint64_t print_run(struct printer *printer, uint64_t offset, struct str bytes)
{
    const struct object_relocation *relocation = peek_relocation(printer, offset);
    size_t limit = relocation ? MIN(bytes.size, relocation->offset - offset) : bytes.size;
    size_t size = 4;
    while (size + 4 <= limit && memcmp(bytes.data, bytes.data + size, 4) == 0 &&
           !bitset_has(printer->labels, (offset + size) / 4))
        size += 4;
    printer->no_run_before = offset + size;
    if (size < (size_t)4 * SHORTEST_RUN || (is_code(printer) && size < bytes.size))
        return 0;
    buffer_printf(printer->out, "\t.fill\t%zu, 4, 0x%" PRIx64 "\n", size / 4,
                  cursor_integer(&(struct cursor){bytes, false}, 4));
    return size;
}

static uint64_t print_data(struct printer *printer, uint64_t offset, struct str bytes)
{
    struct buffer *out = printer->out;
    const struct object_relocation *relocation = peek_relocation(printer, offset);
    unsigned size = relocation ? object_relocation_size(relocation->kind) : 0;
    if (relocation && relocation->offset == offset) {
        buffer_put_text(out, size == 8 ? "\t.quad\t" : size == 4 ? "\t.long\t" : "\t.short\t");
        print_reference(printer, out, relocation);
        buffer_put_char(out, '\n');
        return size;
    }
    bytes.size = MIN(bytes.size, is_code(printer) ? 4 - offset % 4 : BYTES_ON_A_LINE);
    bytes.size = relocation ? MIN(bytes.size, relocation->offset - offset) : bytes.size;
    unsigned width = bytes.size >= 4 && offset % 4 == 0 ? 4 : 1;
    bytes.size -= bytes.size % width;
    buffer_put_text(out, width == 4 ? "\t.long\t" : "\t.byte\t");
    for (struct cursor cursor = {bytes, false}; cursor.rest.size;) {
        buffer_printf(out, "0x%0*" PRIx64, 2 * (int)width, cursor_integer(&cursor, width));
        buffer_put_text(out, cursor.rest.size ? ", " : "\n");
    }
    return bytes.size;
}

static uint64_t print_piece(struct printer *printer, uint64_t offset)
{
    const struct mark *mark = peek_mark(printer);
    uint64_t end = printer->section->bytes.size;
    end = mark ? MIN(mark->offset, end) : end;
    if (printer->section->type == SHT_NOBITS) {
        buffer_printf(printer->out, "\t.zero\t%" PRIu64 "\n", end - offset);
        return end - offset;
    }
    struct str bytes = {printer->section->bytes.data + offset, end - offset};
    print_location(printer, offset);
    uint64_t size = offset >= printer->no_run_before ? print_run(printer, offset, bytes) : 0;
    if (!size && is_code(printer) && offset % 4 == 0)
        size = print_instruction(printer, offset, bytes);
    return size ? size : print_data(printer, offset, bytes);
}

static void print_section_header(const struct printer *printer)
{
    const struct object_section *section = printer->section;
    struct buffer *out = printer->out;
    if (str_is(section->name, ".text")) {
        buffer_put_text(out, "\t.text\n");
    } else {
        buffer_put_text(out, "\t.section\t");
        print_name(out, section->name);
        buffer_printf(out, ",\"a%s%s\",@%s\n", section->flags & SHF_WRITE ? "w" : "",
                      is_code(printer) ? "x" : "",
                      section->type == SHT_NOBITS       ? "nobits"
                      : section->type == SHT_INIT_ARRAY ? "init_array"
                      : section->type == SHT_FINI_ARRAY ? "fini_array"
                                                        : "progbits");
    }
    buffer_printf(out, "\t.p2align\t%u\n.Lsection%u:\n", trailing_zeros(section->alignment),
                  printer->index);
}

static void print_section(struct printer *printer, uint32_t index)
{
    printer->index = index;
    printer->section = &printer->object->sections.data[index];
    printer->next_line = printer->next_relocation = 0;
    printer->no_run_before = 0;
    while (printer->next_mark < printer->marks.count &&
           printer->marks.data[printer->next_mark].section < index)
        printer->next_mark++;
    find_labels(printer);
    print_section_header(printer);
    for (uint64_t offset = 0;;) {
        const struct object_kernel *described = print_marks(printer, offset);
        if (is_code(printer) && offset % 4 == 0 &&
            offset <= object_contents(printer->section).size &&
            bitset_has(printer->labels, offset / 4)) {
            print_label(printer, printer->out, offset);
            buffer_put_text(printer->out, ":\n");
        }
        if (offset >= printer->section->bytes.size)
            break;
        if (described)
            print_descriptor(printer, described);
        offset += described ? OBJECT_DESCRIPTOR_SIZE : print_piece(printer, offset);
    }
}

/* The whole object */

static int compare_marks(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    if (a->section != b->section)
        return a->section < b->section ? -1 : 1;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->symbol < b->symbol ? -1 : 1;
}

static void gather_marks(struct printer *printer)
{
    const struct object *object = printer->object;
    for (uint32_t i = 0; i < object->kernels.count; i++) {
        const struct object_kernel *kernel = &object->kernels.data[i];
        *map_slot(object->arena, &printer->kernel_of, kernel->entry_symbol) = i + 1;
        *map_slot(object->arena, &printer->kernel_of, kernel->descriptor_symbol) = i + 1;
    }
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        const struct object_symbol *symbol = &object->symbols.data[i];
        if (!symbol->section || symbol->section >= OBJECT_LDS)
            print_unplaced_symbol(printer, i);
        else if (symbol->type != STT_SECTION)
            vec_push(object->arena, &printer->marks,
                     (struct mark){symbol->section, i, symbol->value});
    }
    if (printer->marks.count)
        qsort(printer->marks.data, printer->marks.count, sizeof(struct mark), compare_marks);
}

static void print_metadata(const struct printer *printer, const struct object_section *section)
{
    struct cursor notes = cursor_at(object_contents(section), 0);
    for (struct str bytes; (bytes = object_next_metadata_note(&notes)).size;) {
        struct msgpack_node root;
        if (!msgpack_parse(printer->object->arena, bytes, &root))
            continue;
        buffer_put_text(printer->out, "\t.amdgpu_metadata\n");
        asm_print_yaml(printer->out, root);
        buffer_put_text(printer->out, "\t.end_amdgpu_metadata\n");
    }
}

static bool holds_program(const struct object_section *section)
{
    return section->flags & SHF_ALLOC &&
           (section->type == SHT_PROGBITS || section->type == SHT_NOBITS ||
            section->type == SHT_INIT_ARRAY || section->type == SHT_FINI_ARRAY) &&
           !str_is(section->name, ".relro_padding");
}

void asm_disassemble(const struct object *object, bool encodings, struct buffer *out)
{
    struct printer printer = {
        object, *object->target, out, {.arena = object->arena}, .has_encodings = encodings};
    buffer_put_text(out, "\t.amdgcn_target \"" OBJECT_TRIPLE "--");
    isa_put_target_id(out, object->target);
    buffer_printf(out, "\"\n\t.amdhsa_code_object_version %u\n", object->version);
    for (uint32_t i = 1; i < MAX(object->files.count, object->files.count ? 2 : 0); i++) {
        const struct object_file *file = &object->files.data[i % object->files.count];
        buffer_printf(out, "\t.file\t%u ", i);
        print_quoted(out, file->directory);
        buffer_put_char(out, ' ');
        print_quoted(out, file->name);
        buffer_put_char(out, '\n');
    }
    gather_marks(&printer);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        if (holds_program(&object->sections.data[i]))
            print_section(&printer, i);
    }
    for (uint32_t i = 1; i < object->sections.count; i++) {
        if (object->sections.data[i].type == SHT_NOTE)
            print_metadata(&printer, &object->sections.data[i]);
    }
}
