/* The simulator's entry point. */
#include "driver/open.h"
#include "sim/sim.h"

struct simulation {
    const struct wavec_input *code;
    const struct wavec_simulate_options *options;
};

static _Noreturn void fail_to_choose(struct driver_job *job, struct driver_objects opened,
                                     const char *name)
{
    enum { LIST_LIMIT = 400 };
    struct buffer list = {.arena = &job->arena};
    for (const struct object *object = opened.objects; object < opened.objects + opened.count;
         object++) {
        for (uint32_t i = 0; i < object->kernels.count && list.size < LIST_LIMIT; i++)
            buffer_printf(&list, " %.*s", STR_ARG(object->kernels.data[i].name));
    }
    if (!list.size)
        diag_fail(&job->diag, "the code holds no kernel");
    if (list.size >= LIST_LIMIT)
        buffer_put_text(&list, " ...");
    if (name)
        diag_fail(&job->diag, "there is no kernel '%s'; the code holds%.*s", name, STR_ARG(list));
    diag_fail(&job->diag, "name the kernel to run; the code holds%.*s", STR_ARG(list));
}

static enum wavec_status simulate(struct driver_job *job, const void *arguments)
{
    const struct simulation *simulation = arguments;
    const struct wavec_simulate_options *options = simulation->options;
    struct driver_objects opened = driver_open(job, simulation->code, options->gpu, true);
    for (const struct object *object = opened.objects; object < opened.objects + opened.count;
         object++) {
        const struct object_kernel *kernel =
            options->kernel              ? object_find_kernel(object, str_of(options->kernel))
            : object->kernels.count == 1 ? object->kernels.data
                                         : NULL;
        if (kernel)
            return sim_run(object, kernel, options, &job->output, &job->log) ? WAVEC_OK
                                                                             : WAVEC_FINDINGS;
    }
    fail_to_choose(job, opened, options->kernel);
}

enum wavec_status wavec_simulate(const struct wavec_input *code,
                                 const struct wavec_simulate_options *options,
                                 struct wavec_result *result)
{
    return driver_run_job(simulate, &(struct simulation){code, options}, result);
}
