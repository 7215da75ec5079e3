/* The report's entry point. */
#include "report/report.h"
#include "driver/open.h"
#include "driver/pipeline.h"
#include "object/bundle.h"
#include "read/reader.h"

struct arguments {
    const struct wavec_input *input;
    const struct wavec_report_options *options;
};

struct finder {
    struct arena *arena;
    const struct wavec_report_options *options;
};

static struct str find_source(void *context, const struct object_file *file)
{
    const struct finder *finder = context;
    const struct wavec_report_options *options = finder->options;
    struct wavec_input contents = {0};
    const char *directory = arena_copy_str(finder->arena, file->directory).data;
    bool is_found = options->find_source &&
                    options->find_source(options->find_source_context, directory,
                                         arena_copy_str(finder->arena, file->name).data, &contents);
    return is_found ? (struct str){contents.data, contents.size} : STR("");
}

static struct driver_objects compile(struct driver_job *job, const struct source *source,
                                     const struct wavec_compile_options *options)
{
    struct source *libraries = arena_new(&job->arena, struct source, options->library_count);
    for (size_t i = 0; i < options->library_count; i++)
        libraries[i] = *driver_source(job, &options->libraries[i]);
    struct object *object = arena_new(&job->arena, struct object, 1);
    object_init(object, &job->arena);
    object->locates_ir = !read_is_bitcode(source->text);
    driver_compile(&job->arena, &job->function_arena, &job->scratch, options, source, 1, libraries,
                   options->library_count, object, &job->log);
    return (struct driver_objects){object, 1};
}

static enum wavec_status report(struct driver_job *job, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const struct wavec_report_options *options = arguments->options;
    const struct source *source = driver_source(job, arguments->input);
    bool is_code = options->is_assembly || object_is_elf(source->text) ||
                   object_may_hold_bundles(source->text);
    struct asm_options for_text = {options->compile.gpu, options->compile.features,
                                   ASM_LINES_FROM_LOC_OR_TEXT};
    struct driver_objects opened = is_code ? driver_open_with(job, arguments->input, &for_text)
                                           : compile(job, source, &options->compile);
    struct report_inputs inputs = {
        .title = source->name,
        .objects = opened.objects,
        .object_count = opened.count,
        .ir = opened.objects->locates_ir ? source->text : STR(""),
        .dynamic_lds = options->compile.dynamic_lds,
        .find_source = find_source,
        .context = &(struct finder){&job->arena, options},
    };
    report_write(&job->output, &inputs, &job->scratch);
    return WAVEC_OK;
}

enum wavec_status wavec_report(const struct wavec_input *input,
                               const struct wavec_report_options *options,
                               struct wavec_result *result)
{
    static const struct wavec_report_options defaults;
    struct arguments arguments = {input, options ? options : &defaults};
    return driver_run_job(report, &arguments, result);
}
