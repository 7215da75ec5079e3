#include "driver/job.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

const char *wavec_version(void)
{
    return WAVEC_VERSION;
}

const struct source *driver_source(struct driver_job *job, const struct wavec_input *input)
{
    struct source *source = arena_new(&job->arena, struct source, 1);
    source->name = input->name ? input->name : "<input>";
    source->text = input->size ? (struct str){input->data, input->size} : STR("");
    return source;
}

static void print_source_line(FILE *stream, const struct diag_message *message)
{
    if (message->column > strlen(message->line_text) + 1)
        return;
    fprintf(stream, "%s\n", message->line_text);
    for (uint32_t i = 0; i + 1 < message->column; i++)
        fputc(message->line_text[i] == '\t' ? '\t' : ' ', stream);
    fputs("^\n", stream);
}

static char *print_report(const struct diag *diag)
{
    static const char severities[][8] = {"error", "warning", "note"};
    char *report = NULL;
    size_t size;
    FILE *stream = open_memstream(&report, &size);
    if (!stream)
        return NULL;
    for (uint32_t i = 0; i < diag->count; i++) {
        const struct diag_message *message = &diag->messages[i];
        fputs(message->file ? message->file : "wavec", stream);
        if (message->line)
            fprintf(stream, ":%u:%u", message->line, message->column);
        fprintf(stream, ": %s: %s\n", severities[message->severity], message->text);
        if (message->line_text)
            print_source_line(stream, message);
    }
    fclose(stream);
    return report;
}

/* The result takes over the messages' strings. */
static bool move_diagnostics(struct diag *diag, struct wavec_result *result)
{
    result->report = print_report(diag);
    result->diagnostics = malloc(diag->count * sizeof *result->diagnostics);
    if (!result->report || !result->diagnostics)
        return false;
    for (uint32_t i = 0; i < diag->count; i++) {
        const struct diag_message *message = &diag->messages[i];
        result->diagnostics[i] = (struct wavec_diagnostic){
            .severity = (enum wavec_severity)message->severity,
            .line = message->line,
            .column = message->column,
            .file = message->file,
            .line_text = message->line_text,
            .message = message->text,
        };
    }
    result->diagnostic_count = diag->count;
    diag->count = 0;
    return true;
}

static bool copy_out(const struct buffer *buffer, char **copy)
{
    *copy = malloc(buffer->size + 1);
    if (!*copy)
        return false;
    if (buffer->size)
        memcpy(*copy, buffer->data, buffer->size);
    (*copy)[buffer->size] = 0;
    return true;
}

static enum wavec_status fill_result(struct driver_job *job, enum wavec_status status,
                                     struct wavec_result *result)
{
    for (uint32_t i = 0; i < job->diag.count; i++) {
        if (status == WAVEC_OK && job->diag.messages[i].severity == DIAG_ERROR)
            status = WAVEC_ERROR;
    }
    if (job->diag.out_of_memory || (job->diag.count && !move_diagnostics(&job->diag, result)) ||
        (job->log.size && !copy_out(&job->log, &result->log)))
        return WAVEC_OUT_OF_MEMORY;
    if (status == WAVEC_ERROR)
        return status;
    if (!copy_out(&job->output, &result->output))
        return WAVEC_OUT_OF_MEMORY;
    result->output_size = job->output.size;
    return status;
}

/* The job lives in the caller's frame, so its contents survive the jump. */
static __attribute__((noinline)) enum wavec_status
run_guarded(driver_job_body *body, struct driver_job *job, const void *arguments)
{
    if (setjmp(job->diag.on_failure))
        return WAVEC_ERROR;
    return body(job, arguments);
}

/* The host may flush denormals, round another way, or write a comma for the decimal point. None of
 * that may reach a constant. */
static enum wavec_status run_apart_from_host(driver_job_body *body, struct driver_job *job,
                                             const void *arguments)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) {
        job->diag.out_of_memory = true;
        return WAVEC_ERROR;
    }
    locale_t host_locale = uselocale(plain);
    fenv_t host_environment;
    fegetenv(&host_environment);
    fesetenv(FE_DFL_ENV);
    enum wavec_status status = run_guarded(body, job, arguments);
    fesetenv(&host_environment);
    uselocale(host_locale);
    freelocale(plain);
    return status;
}

enum wavec_status driver_run_job(driver_job_body *body, const void *arguments,
                                 struct wavec_result *result)
{
    struct driver_job job = {
        .pages.diag = &job.diag,
        .arena = {.diag = &job.diag, .parent = &job.pages},
        .function_arena = {.diag = &job.diag, .parent = &job.pages},
        .scratch = {.diag = &job.diag, .parent = &job.pages},
        .output.arena = &job.arena,
        .log.arena = &job.arena,
    };
    *result = (struct wavec_result){0};
    enum wavec_status status =
        fill_result(&job, run_apart_from_host(body, &job, arguments), result);

    arena_release(&job.pages);
    diag_release(&job.diag);
    return status;
}

void wavec_result_release(struct wavec_result *result)
{
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        free((char *)result->diagnostics[i].file);
        free((char *)result->diagnostics[i].line_text);
        free((char *)result->diagnostics[i].message);
    }
    free(result->diagnostics);
    free(result->report);
    free(result->log);
    free(result->output);
    *result = (struct wavec_result){0};
}
