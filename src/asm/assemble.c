/* Statements: labels, assignments, instructions, and which part runs a directive. */
#include "asm/assembler.h"
#include "asm/instruction.h"
#include "object/lines.h"
#include "object/metadata.h"

struct object_section *asm_output(struct assembler *assembler, uint64_t size)
{
    struct object_section *section = &assembler->object->sections.data[assembler->section.current];
    if (section->type == SHT_NOBITS)
        asm_fail(assembler, "%.*s can hold only zeros", STR_ARG(section->name));
    if (size > ASM_LARGEST_SECTION || section->bytes.size + size > ASM_LARGEST_SECTION)
        asm_fail(assembler, "the section grows past %d MiB", ASM_LARGEST_SECTION >> 20);
    return section;
}

void asm_add_row(struct assembler *assembler, struct object_line row)
{
    struct object_section *section = asm_output(assembler, 0);
    row.offset = (uint32_t)section->bytes.size;
    if (section->lines.count && vec_last(&section->lines).offset == row.offset)
        section->lines.count--;
    vec_push(assembler->arena, &section->lines, row);
}

/* The target */

static uint32_t predefine(struct assembler *assembler, struct str name, int64_t number)
{
    uint32_t symbol = asm_symbol(assembler, name);
    asm_give_value(assembler, symbol, (struct asm_value){.number = number});
    return symbol;
}

/* A name ends in a digit for the minor version and one for the stepping. */
static int version_digit(const struct isa_gpu *gpu, size_t from_end)
{
    char digit = gpu->name[strlen(gpu->name) - from_end];
    return gpu->generic_version ? 0 : digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

void asm_set_target(struct assembler *assembler, struct isa_target target)
{
    /* Only descriptors say the wave size, and they come after the code. */
    if (assembler->has_wave64_descriptor)
        target.wave_size = 64;
    if (assembler->options.features)
        asm_apply_features(assembler->arena->diag, &target, assembler->options.features);
    assembler->target = target;
    predefine(assembler, STR(".amdgcn.gfx_generation_number"), target.generation);
    predefine(assembler, STR(".amdgcn.gfx_generation_minor"), version_digit(target.gpu, 2));
    predefine(assembler, STR(".amdgcn.gfx_generation_stepping"), version_digit(target.gpu, 1));
    assembler->next_free_vgpr = predefine(assembler, STR(".amdgcn.next_free_vgpr"), 0);
    assembler->next_free_sgpr = predefine(assembler, STR(".amdgcn.next_free_sgpr"), 0);
}

const struct isa_target *asm_target(struct assembler *assembler)
{
    if (!assembler->target.gpu)
        asm_fail(assembler, "the GPU is not known; give -mcpu, or .amdgcn_target before this line");
    return &assembler->target;
}

/* Instructions */

static bool read_operand(void *host, const char **cursor, const char *end, bool in_bars,
                         int64_t *value)
{
    struct assembler *assembler = host;
    const char *statement_end = assembler->end;
    assembler->at = *cursor;
    assembler->end = end;
    struct asm_expression expression = asm_parse_expression(assembler, in_bars);
    *cursor = assembler->at;
    assembler->end = statement_end;
    if (asm_try_number(assembler, &expression, value))
        return true;
    assembler->operand = expression;
    return false;
}

static void count_registers(struct assembler *assembler, const struct isa_range *ranges,
                            unsigned count)
{
    struct object_symbol *symbols = assembler->object->symbols.data;
    for (const struct isa_range *range = ranges; range < ranges + count; range++) {
        bool is_vgpr = isa_is_vgpr(range->first);
        if (!is_vgpr && !isa_is_sgpr(range->first))
            continue;
        uint64_t *next_free =
            &symbols[is_vgpr ? assembler->next_free_vgpr : assembler->next_free_sgpr].value;
        unsigned end = range->first + range->count - (unsigned)(is_vgpr ? ISA_VGPR0 : ISA_SGPR0);
        *next_free = MAX(*next_free, end);
    }
}

static void run_instruction(struct assembler *assembler)
{
    struct asm_parser parser = {asm_target(assembler), assembler->arena->diag, &assembler->source,
                                read_operand, assembler};
    struct asm_instruction parsed;
    asm_parse_instruction(&parser, asm_take_rest(assembler), &parsed);
    assembler->at = assembler->end;
    for (unsigned i = 0; assembler->counts_registers && i < parsed.count; i++) {
        struct isa_accesses accesses;
        isa_list_accesses(parser.target, &parsed.inst[i], &accesses);
        count_registers(assembler, accesses.reads, accesses.read_count);
        count_registers(assembler, accesses.writes, accesses.write_count);
    }

    uint32_t words[ISA_MAX_WORDS];
    size_t size = sizeof *words * isa_encode(parser.target, parsed.inst, words);
    struct buffer *bytes = &asm_output(assembler, size)->bytes;
    if (parsed.fixup == FIXUP_BRANCH)
        asm_add_fixup(assembler, ASM_FIXUP_BRANCH, 2, bytes->size, assembler->operand);
    else if (parsed.fixup == FIXUP_LITERAL)
        asm_add_fixup(assembler, ASM_FIXUP_LITERAL, 4, bytes->size + size - 4, assembler->operand);
    buffer_put(bytes, words, size);
}

/* Statements */

static void run_statement(struct assembler *assembler)
{
    struct str word;
    const char *start;
    for (;;) {
        if (!asm_peek(assembler))
            return;
        start = assembler->at;
        word = *start == '"' && !asm_is_skipping(assembler) ? asm_take_name(assembler)
                                                            : asm_take_word(assembler);
        if (asm_run_condition(assembler, word))
            return;
        if (asm_is_skipping(assembler)) {
            assembler->at = assembler->end;
            return;
        }
        if (!word.size)
            asm_fail(assembler, "expected a label, a directive or an instruction");
        if (!asm_accept(assembler, ":"))
            break;
        asm_define_label(assembler, word, *start == '"');
    }

    const struct object_section *section =
        &assembler->object->sections.data[assembler->section.current];
    if (assembler->options.lines == ASM_LINES_FROM_TEXT && section->flags & SHF_EXECINSTR &&
        section->type != SHT_NOBITS)
        asm_add_row(assembler, (struct object_line){.file = 1, .line = assembler->line.number});
    if (asm_accept(assembler, "=")) {
        asm_assign(assembler, word);
    } else if (asm_expand_macro(assembler, word)) {
        return;
    } else if (word.data[0] != '.') {
        assembler->at = start;
        run_instruction(assembler);
    } else if (!asm_run_directive(assembler, word) && !asm_run_macro_directive(assembler, word) &&
               !asm_run_kernel_directive(assembler, word)) {
        assembler->at = start;
        asm_fail(assembler, "unknown directive '%.*s'", STR_ARG(word));
    }
}

void asm_start(struct assembler *assembler, struct object *object, const char *file_name)
{
    uint32_t text = object_section(object, STR(".text"));
    *assembler = (struct assembler){
        .arena = object->arena,
        .object = object,
        .file_name = file_name,
        .window.arena = object->arena,
        .section = {text, text},
    };
    object->target = &assembler->target;
    asm_load_line(assembler, (struct asm_line){STR(""), 1});
}

void asm_run(struct assembler *assembler, struct str text)
{
    uint32_t first_fixup = assembler->fixups.count;
    asm_push_text(assembler, text);
    while (asm_next_line(assembler)) {
        run_statement(assembler);
        asm_expect_end(assembler);
    }
    if (assembler->in_comment)
        asm_fail(assembler, "a comment has no end");
    asm_settle_fixups(assembler, first_fixup);
}

/* Whole files */

/* What follows the first `word` in the text; without data if it is not there. */
static struct str text_after(struct str text, const char *word)
{
    const char *found = memmem(text.data, text.size, word, strlen(word));
    return found ? str_after(text, (size_t)(found - text.data) + strlen(word)) : (struct str){0};
}

static bool asks_for_wave64(struct str text)
{
    struct str rest = text_after(text, ".amdhsa_wavefront_size32");
    while (str_starts_with(rest, " ") || str_starts_with(rest, "\t"))
        rest = str_after(rest, 1);
    return str_starts_with(rest, "0") && !str_starts_with(rest, "0x1");
}

void asm_assemble(struct object *object, const struct source *file,
                  const struct asm_options *options)
{
    struct diag *diag = object->arena->diag;
    struct str text = file->text;
    if (str_starts_with(text, "\xef\xbb\xbf"))
        text = str_after(text, 3);
    if (memchr(text.data, 0, text.size))
        diag_fail_at(diag, file, NULL, "the file has zero bytes; assembly must be UTF-8 text");

    struct assembler *assembler = arena_new(object->arena, struct assembler, 1);
    asm_start(assembler, object, file->name);
    assembler->options = *options;
    assembler->has_wave64_descriptor = asks_for_wave64(text);
    assembler->counts_registers = text_after(text, ".amdgcn.next_free_").data;
    if (options->lines == ASM_LINES_FROM_LOC_OR_TEXT && !text_after(text, ".loc\t").data &&
        !text_after(text, ".loc ").data)
        assembler->options.lines = ASM_LINES_FROM_TEXT;
    if (assembler->options.lines == ASM_LINES_FROM_TEXT)
        object_file(object, STR(""), str_of(file->name));
    if (options->gpu)
        asm_set_target(assembler, isa_target_parse(diag, str_of(options->gpu)));

    asm_run(assembler, text);
    asm_target(assembler);
    asm_settle_kernels(assembler);
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        if (str_starts_with(object->symbols.data[i].name, ".amdgcn."))
            asm_hide_symbol(assembler, i);
    }
    for (uint32_t i = 1; i < object->sections.count; i++)
        object_sort_relocations(&object->sections.data[i]);
    if (options->lines == ASM_LINES_FROM_LOC)
        object_write_lines(object);
    object_read_kernels(object, file);
}
