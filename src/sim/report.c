/* Faults, warnings and traces. */
#include "asm/instruction.h"
#include "sim/machine.h"

#include <stdarg.h>
#include <stdio.h>

static const char *finish(struct buffer *text)
{
    buffer_put_char(text, 0);
    return text->data;
}

const char *sim_register_name(const struct sim_wave *wave, unsigned code)
{
    struct buffer text = {.arena = wave->group->arena};
    asm_print_register(&text, (isa_code)code, 1);
    return finish(&text);
}

/* Writes "function+0x10: instruction", and gives the step's source line or NULL. */
static const struct object_line *put_step(struct buffer *out, const struct sim_wave *wave,
                                          const struct sim_step *step)
{
    const struct object_image *image = &wave->group->launch->image;
    uint64_t offset;
    uint32_t section = object_image_section(image, step->address, &offset);
    const struct object_symbol *symbol =
        &image->object->symbols.data[object_symbol_at(image->object, section, offset)];
    buffer_printf(out, "%.*s+0x%llx", STR_ARG(symbol->name), (long long)(offset - symbol->value));
    if (step->size) {
        buffer_put_text(out, ": ");
        asm_print_instruction(out, wave->target, step->inst, (struct str){0});
    }
    return object_line_at(image->object, section, offset);
}

static void report(const struct sim_wave *wave, enum diag_severity severity, const char *message)
{
    const struct sim_group *group = wave->group;
    struct diag *diag = group->arena->diag;
    struct buffer place = {.arena = group->arena}, path = {.arena = group->arena};
    const struct object_line *line = wave->step ? put_step(&place, wave, wave->step) : NULL;
    if (line) {
        struct object_file file = group->launch->image.object->files.data[line->file];
        if (file.directory.size && !str_starts_with(file.name, "/"))
            buffer_printf(&path, "%.*s/", STR_ARG(file.directory));
        buffer_put_str(&path, file.name);
    }
    uint32_t count = diag->count;
    const char *at = wave->step ? finish(&place) : "the entry";
    diag_report(diag, severity, line ? &(struct source){.name = finish(&path)} : NULL, NULL,
                "%s\n  at %s\n  in kernel %.*s, workgroup %u,%u,%u, wave %u", message, at,
                STR_ARG(group->launch->kernel->name), group->id[0], group->id[1], group->id[2],
                wave->index);
    if (line && diag->count > count) {
        diag->messages[count].line = line->line;
        diag->messages[count].column = MAX(line->column, 1);
    }
}

static void report_formatted(const struct sim_wave *wave, enum diag_severity severity,
                             const char *format, va_list arguments)
{
    char message[512];
    vsnprintf(message, sizeof message, format, arguments);
    report(wave, severity, message);
}

void sim_fault(const struct sim_wave *wave, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_formatted(wave, DIAG_ERROR, format, arguments);
    va_end(arguments);
    wave->group->has_faulted = true;
    longjmp(wave->group->arena->diag->on_failure, 1);
}

void sim_warn(const struct sim_wave *wave, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_formatted(wave, DIAG_WARNING, format, arguments);
    va_end(arguments);
}

void sim_refuse(const struct sim_wave *wave, const char *what)
{
    struct buffer message = {.arena = wave->group->arena};
    buffer_printf(&message, "the simulator cannot run %s", what);
    report(wave, DIAG_ERROR, finish(&message));
    longjmp(wave->group->arena->diag->on_failure, 1);
}

void sim_report_hazard(const struct sim_wave *wave, const struct hazard_finding *finding)
{
    enum { WARNING_LIMIT = 20 };
    struct buffer text = {.arena = wave->group->arena};
    hazard_put_problem(&text, finding);
    buffer_printf(&text, " [%s]", hazard_finding_name(finding));
    if (finding->producer) {
        buffer_put_text(&text, "\n  after ");
        put_step(&text, wave, wave->group->steps.data[finding->producer->tag]);
    }
    if (finding->severity == HAZARD_ERROR)
        sim_fault(wave, "%s", finish(&text));
    if (text.arena->diag->count < WARNING_LIMIT)
        sim_warn(wave, "%s", finish(&text));
}

/* A run of equal lanes is written once, as "value*count". */
static void put_row(struct buffer *out, const uint32_t *row, unsigned lanes)
{
    for (unsigned lane = 0, end; lane < lanes; lane = end) {
        for (end = lane + 1; end < lanes && row[end] == row[lane];)
            end++;
        buffer_printf(out, end - lane > 1 ? " %x*%u" : " %x", row[lane], end - lane);
    }
}

static void put_results(struct buffer *out, const struct sim_wave *wave,
                        const struct isa_inst *inst)
{
    struct isa_accesses accesses;
    isa_list_accesses(wave->target, inst, &accesses);
    for (unsigned i = 0; i < accesses.write_count; i++) {
        struct isa_range range = accesses.writes[i];
        for (unsigned code = range.first; code < range.first + range.count; code++) {
            buffer_put_text(out, "    ");
            if (code == ISA_MODE || code == ISA_SCC)
                buffer_put_text(out, code == ISA_MODE ? "mode" : "scc");
            else
                asm_print_register(out, (isa_code)code, 1);
            buffer_put_text(out, " =");
            if (isa_is_vector(code))
                put_row(out, sim_vector(wave, code), wave->size);
            else
                put_row(out, &wave->scalars[code], 1);
            buffer_put_char(out, '\n');
        }
    }
}

void sim_trace(const struct sim_wave *wave, const struct sim_step *step)
{
    enum { LOG_LIMIT = 1 << 28 };
    struct buffer *out = wave->group->launch->log;
    if (out->size > LOG_LIMIT)
        sim_refuse(wave, "on once its trace has passed 256 MB");
    put_step(out, wave, step);
    buffer_put_char(out, '\n');
    put_results(out, wave, step->inst);
    if (step->inst->encoding == ENCODING_VOPD_X)
        put_results(out, wave, step->inst + 1);
}
