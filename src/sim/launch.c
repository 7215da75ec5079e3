/* What a runtime does for a launch: load the code, map the buffers, lay out the arguments, and
 * hand out the workgroups. */
#include "sim/machine.h"

enum {
    DEFAULT_STACK_SIZE = 16 << 10,
    DEFAULT_STEP_LIMIT = 500000000,
    MAX_BLOCK_SIZE = 1024,
    MAX_SCRATCH_SIZE = 1 << 20,
    MAX_KERNARG_SIZE = 1 << 20,
    MAX_THREADS = 256,
    PRELOAD_REACH = 4 * (512 + 128), /* all that the descriptor's two fields can name */
};

/* Regions lie far apart. Each starts just below a multiple of 4 GB, so that a lost carry shows. */
static uint64_t next_address(const struct sim_launch *launch)
{
    return ((uint64_t)(launch->regions.count + 1) << 36) - 256;
}

static uint64_t map_region(struct sim_launch *launch, struct sim_region region)
{
    region.address = region.address ? region.address : next_address(launch);
    vec_push(launch->image.object->arena, &launch->regions, region);
    return region.address;
}

static uint64_t map_constants(struct sim_launch *launch, const char *name, void *bytes, size_t size)
{
    return map_region(launch,
                      (struct sim_region){0, size, bytes, .is_read_only = true, name, SIZE_MAX});
}

static uint64_t map_buffer(struct sim_launch *launch, const struct wavec_argument *buffer,
                           size_t index)
{
    return map_region(
        launch, (struct sim_region){buffer->address, buffer->size, buffer->data,
                                    .name = index == SIZE_MAX ? "a buffer" : "argument", index});
}

static void map_image(struct sim_launch *launch)
{
    const struct object_image *image = &launch->image;
    for (uint32_t i = 1; i < image->object->sections.count; i++) {
        const struct object_section *section = &image->object->sections.data[i];
        if (section->flags & SHF_ALLOC)
            map_region(launch,
                       (struct sim_region){
                           image->base + section->address, section->bytes.size,
                           image->bytes + section->address, !(section->flags & SHF_WRITE),
                           arena_copy_str(image->object->arena, section->name).data, SIZE_MAX});
    }
}

static uint16_t grid_dimensions(const struct wavec_simulate_options *options)
{
    uint16_t count = 3;
    while (count > 1 && options->groups[count - 1] == 1 && options->block[count - 1] == 1)
        count--;
    return count;
}

/* hsa_kernel_dispatch_packet_t */
static void map_dispatch_packet(struct sim_launch *launch, struct arena *arena)
{
    enum { KERNEL_DISPATCH = 2 };
    struct packet {
        uint16_t header, dimensions, block[3], reserved;
        uint32_t grid[3], private_size, group_size;
        uint64_t kernel, kernarg, unused[2];
    } *packet = arena_new(arena, struct packet, 1);
    *packet = (struct packet){
        .header = KERNEL_DISPATCH,
        .dimensions = grid_dimensions(&launch->options),
        .private_size = launch->scratch_size,
        .group_size = launch->lds_size,
        .kernel = object_image_address(&launch->image, launch->kernel->descriptor_symbol),
        .kernarg = launch->kernarg_address,
    };
    for (unsigned i = 0; i < 3; i++) {
        packet->block[i] = (uint16_t)launch->options.block[i];
        packet->grid[i] = launch->options.groups[i] * launch->options.block[i];
    }
    launch->dispatch_address = map_constants(launch, "the dispatch packet", packet, sizeof *packet);
}

/* amd_queue_t, of which code reads the apertures. */
static void map_queue(struct sim_launch *launch, struct arena *arena)
{
    enum { SIZE = 256, APERTURES = 0x40 / 4 };
    uint32_t *queue = arena_take_zeroed(arena, SIZE);
    queue[APERTURES] = SIM_SHARED_APERTURE >> 32;
    queue[APERTURES + 1] = SIM_PRIVATE_APERTURE >> 32;
    launch->queue_address = map_constants(launch, "the queue", queue, SIZE);
}

static uint64_t hidden_value(struct sim_launch *launch, enum object_arg_kind kind,
                             struct buffer *output)
{
    const struct wavec_simulate_options *options = &launch->options;
    struct sim_hostcall *hostcall = &launch->hostcall;
    switch (kind) {
    case OBJECT_ARG_HIDDEN_BLOCK_COUNT_X:
    case OBJECT_ARG_HIDDEN_BLOCK_COUNT_Y:
    case OBJECT_ARG_HIDDEN_BLOCK_COUNT_Z:
        return options->groups[kind - OBJECT_ARG_HIDDEN_BLOCK_COUNT_X];
    case OBJECT_ARG_HIDDEN_GROUP_SIZE_X:
    case OBJECT_ARG_HIDDEN_GROUP_SIZE_Y:
    case OBJECT_ARG_HIDDEN_GROUP_SIZE_Z:
        return options->block[kind - OBJECT_ARG_HIDDEN_GROUP_SIZE_X];
    case OBJECT_ARG_HIDDEN_GRID_DIMS:
        return grid_dimensions(options);
    case OBJECT_ARG_HIDDEN_DYNAMIC_LDS_SIZE:
        return options->dynamic_lds;
    case OBJECT_ARG_HIDDEN_PRIVATE_BASE:
        return SIM_PRIVATE_APERTURE >> 32;
    case OBJECT_ARG_HIDDEN_SHARED_BASE:
        return SIM_SHARED_APERTURE >> 32;
    case OBJECT_ARG_HIDDEN_QUEUE_PTR:
        return launch->queue_address;
    case OBJECT_ARG_HIDDEN_HOSTCALL_BUFFER:
        sim_hostcall_init(hostcall, next_address(launch), output);
        return map_region(launch,
                          (struct sim_region){0, hostcall->shared_size, (uint8_t *)hostcall->shared,
                                              .name = "the host-call buffer", SIZE_MAX});
    default:
        return 0;
    }
}

static uint32_t take_lds(struct sim_launch *launch, struct diag *diag, uint64_t size,
                         uint32_t alignment)
{
    uint64_t start = round_up(launch->lds_size, MAX(alignment, 1)),
             limit = launch->target->gpu->lds_bytes;
    if (size > limit || start + size > limit)
        diag_fail(diag, "the launch needs more LDS than the GPU's %llu bytes", (long long)limit);
    launch->lds_size = (uint32_t)(start + size);
    return (uint32_t)start;
}

static size_t natural_size(const struct wavec_argument *given)
{
    return given->kind == WAVEC_ARGUMENT_LOCAL                  ? 4
           : given->kind == WAVEC_ARGUMENT_VALUE && given->data ? given->size
                                                                : 8;
}

static void put_argument(struct sim_launch *launch, struct diag *diag, uint8_t *place,
                         const struct object_arg *arg, size_t index)
{
    const struct wavec_argument *given = &launch->options.arguments[index];
    memset(place, 0, arg->size);
    if (given->kind == WAVEC_ARGUMENT_VALUE && !given->data)
        return;
    /* The metadata counts a vector of three as four. */
    size_t size = natural_size(given);
    if (size != arg->size && size * 4 != (size_t)arg->size * 3)
        diag_fail(diag, "argument %zu of kernel %.*s takes %u bytes, not %zu", index,
                  STR_ARG(launch->kernel->name), arg->size, size);
    uint64_t pointer = given->kind == WAVEC_ARGUMENT_BUFFER ? map_buffer(launch, given, index)
                       : given->kind == WAVEC_ARGUMENT_LOCAL
                           ? take_lds(launch, diag, given->size, arg->pointee_align)
                           : 0;
    memcpy(place, given->kind == WAVEC_ARGUMENT_VALUE ? given->data : &pointer, size);
}

/* Hand-written code may have no metadata: its arguments then lie at their natural alignment. */
static void infer_arguments(struct object_kernel *kernel, struct arena *arena,
                            const struct wavec_simulate_options *options)
{
    for (size_t i = 0, offset = 0; i < options->argument_count; i++) {
        uint32_t size = (uint32_t)MIN(natural_size(&options->arguments[i]), MAX_KERNARG_SIZE + 1);
        offset = round_up(offset, is_power_of_two(size) ? size : 4);
        vec_push(arena, &kernel->args, (struct object_arg){.offset = (uint32_t)offset, size, 16});
        offset += size;
    }
}

static void map_arguments(struct sim_launch *launch, struct arena *arena, struct buffer *output)
{
    const struct object_kernel *kernel = launch->kernel;
    uint64_t size = kernel->descriptor.kernarg_size;
    size_t explicit_count = 0;
    for (const struct object_arg *arg = kernel->args.data;
         arg < kernel->args.data + kernel->args.count; arg++) {
        size = MAX(size, (uint64_t)arg->offset + arg->size);
        explicit_count += arg->kind < OBJECT_ARG_HIDDEN_NONE;
    }
    if (size > MAX_KERNARG_SIZE)
        diag_fail(arena->diag, "the kernel's arguments take more than %d bytes", MAX_KERNARG_SIZE);
    if (explicit_count != launch->options.argument_count)
        diag_fail(arena->diag, "kernel %.*s takes %zu arguments, not %zu", STR_ARG(kernel->name),
                  explicit_count, launch->options.argument_count);
    size = round_up(size, 16);
    uint8_t *bytes =
        memset(arena_take(arena, size + PRELOAD_REACH), SIM_GARBAGE_BYTE, size + PRELOAD_REACH);
    launch->kernarg = bytes;
    launch->kernarg_address = map_constants(launch, "the kernel's arguments", bytes, size);
    for (uint32_t i = 0, index = 0; i < kernel->args.count; i++) {
        const struct object_arg *arg = &kernel->args.data[i];
        if (arg->kind < OBJECT_ARG_HIDDEN_NONE) {
            put_argument(launch, arena->diag, bytes + arg->offset, arg, index++);
        } else {
            uint64_t value = hidden_value(launch, arg->kind, output);
            memcpy(bytes + arg->offset, &value, MIN(arg->size, sizeof value));
        }
    }
}

static void size_grid(struct sim_launch *launch, struct diag *diag)
{
    const struct object_kernel *kernel = launch->kernel;
    uint32_t *groups = launch->options.groups, *block = launch->options.block;
    uint32_t limit = kernel->max_flat_workgroup_size
                         ? MIN(kernel->max_flat_workgroup_size, MAX_BLOCK_SIZE)
                         : MAX_BLOCK_SIZE;
    uint64_t items = launch->group_count = 1;
    for (unsigned i = 0; i < 3; i++) {
        groups[i] = MAX(groups[i], 1);
        block[i] = MAX(block[i], 1);
        items *= block[i];
        if (items > limit)
            diag_fail(diag, "kernel %.*s allows at most %u work-items in a workgroup",
                      STR_ARG(kernel->name), limit);
        if (kernel->reqd_workgroup_size[i] && kernel->reqd_workgroup_size[i] != block[i])
            diag_fail(diag, "kernel %.*s needs a block of %u,%u,%u", STR_ARG(kernel->name),
                      kernel->reqd_workgroup_size[0], kernel->reqd_workgroup_size[1],
                      kernel->reqd_workgroup_size[2]);
        if ((uint64_t)groups[i] * block[i] > UINT32_MAX ||
            __builtin_mul_overflow(launch->group_count, groups[i], &launch->group_count))
            diag_fail(diag, "the grid is larger than a dispatch packet can hold");
    }
    launch->wave_count = (uint32_t)divide_up(items, launch->target->wave_size);
}

static void size_resources(struct sim_launch *launch, struct diag *diag)
{
    const struct object_descriptor *asked = &launch->kernel->descriptor;
    const struct isa_target *target = launch->target;
    bool has_agprs = isa_has(target, FEATURE_AGPRS);
    launch->vgpr_count = MIN(has_agprs ? asked->accum_offset : asked->next_free_vgpr, 256);
    launch->vgpr_count = MAX(MIN(launch->vgpr_count, asked->next_free_vgpr), 4);
    if (has_agprs && asked->next_free_vgpr > launch->vgpr_count)
        launch->agpr_count = MIN(asked->next_free_vgpr - launch->vgpr_count, 256);
    launch->sgpr_count = asked->next_free_sgpr ? asked->next_free_sgpr : ISA_VCC - ISA_SGPR0;

    uint64_t stack = launch->options.stack_size ? launch->options.stack_size : DEFAULT_STACK_SIZE;
    uint64_t scratch =
        round_up(asked->private_segment_fixed_size + (asked->uses_dynamic_stack ? stack : 0), 4);
    if (scratch > MAX_SCRATCH_SIZE)
        diag_fail(diag, "the kernel needs more than %d bytes of scratch for a work-item",
                  MAX_SCRATCH_SIZE);
    launch->scratch_size = asked->enable_private_segment ? (uint32_t)scratch : 0;
    take_lds(launch, diag, (uint64_t)asked->group_segment_fixed_size + launch->options.dynamic_lds,
             1);
}

struct worker {
    struct sim_group group;
    struct sim_launch *launch;
    struct arena *arena, own_arena;
    struct diag own_diag;
    pthread_t thread;
    bool is_caller, has_failed;
};

/* Groups start in order, so one may wait for an earlier one. */
static __attribute__((noinline)) void run_groups(struct worker *worker)
{
    struct sim_launch *launch = worker->launch;
    sim_group_init(&worker->group, launch, worker->arena);
    for (uint64_t number;
         !launch->is_stopped && (number = launch->next_group++) < launch->group_count;) {
        sim_run_group(&worker->group, number);
        if (worker->is_caller && launch->options.progress)
            launch->options.progress(launch->options.progress_context, number + 1,
                                     launch->group_count);
    }
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    if (setjmp(worker->arena->diag->on_failure)) {
        worker->has_failed = true;
        worker->launch->is_stopped = true;
    } else {
        run_groups(worker);
    }
    return NULL;
}

static void take_messages(struct diag *diag, struct diag *from)
{
    diag->out_of_memory |= from->out_of_memory;
    if (!diag->count) {
        SWAP(diag->messages, from->messages);
        SWAP(diag->count, from->count);
    }
    diag_release(from);
}

/* The first worker is the calling thread, and borrows the job's arena and diagnostics. */
static bool run_workers(struct sim_launch *launch, struct arena *arena, uint32_t count)
{
    struct worker *workers = arena_new(arena, struct worker, count);
    workers[0] = (struct worker){.launch = launch, .arena = arena, .is_caller = true};
    uint32_t started = 1;
    for (struct worker *worker = workers + 1; started < count; worker++, started++) {
        *worker = (struct worker){
            .launch = launch, .arena = &worker->own_arena, .own_arena.diag = &worker->own_diag};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            break;
    }
    jmp_buf job;
    memcpy(job, arena->diag->on_failure, sizeof job);
    work(workers);
    memcpy(arena->diag->on_failure, job, sizeof job);

    struct wavec_simulate_statistics statistics = {.waves =
                                                       launch->group_count * launch->wave_count};
    bool has_faulted = false, has_failed = false;
    for (struct worker *worker = workers; worker < workers + started; worker++) {
        if (!worker->is_caller) {
            pthread_join(worker->thread, NULL);
            take_messages(arena->diag, &worker->own_diag);
            arena_release(&worker->own_arena);
        }
        statistics.instructions += worker->group.instructions;
        has_faulted |= worker->group.has_faulted;
        has_failed |= worker->has_failed;
    }
    if (launch->options.statistics)
        *launch->options.statistics = statistics;
    if (has_failed && !has_faulted)
        longjmp(job, 1);
    return !has_faulted;
}

bool sim_run(const struct object *object, const struct object_kernel *named,
             const struct wavec_simulate_options *options, struct buffer *output,
             struct buffer *log)
{
    sim_find_host_width();
    struct arena *arena = object->arena;
    struct sim_launch launch = {
        .options = *options, .log = log, .atomics = PTHREAD_MUTEX_INITIALIZER};
    launch.options.step_limit = options->step_limit ? options->step_limit : DEFAULT_STEP_LIMIT;
    launch.image = object_load(object, (UINT64_C(1) << 34) - 0x2000);
    const struct object_kernel *loaded = object_find_kernel(launch.image.object, named->name);
    diag_assert(arena->diag, loaded);
    struct object_kernel kernel = *loaded;
    struct isa_target target = *object->target;
    target.wave_size = kernel.descriptor.wavefront_size32 ? 32 : 64;
    if (!kernel.has_metadata)
        infer_arguments(&kernel, arena, options);
    launch.kernel = &kernel;
    launch.target = &target;
    launch.entry = object_image_address(&launch.image, kernel.entry_symbol);

    size_grid(&launch, arena->diag);
    size_resources(&launch, arena->diag);
    map_queue(&launch, arena);
    map_arguments(&launch, arena, output);
    map_dispatch_packet(&launch, arena);
    for (size_t i = 0; i < options->memory_count; i++)
        map_buffer(&launch, &options->memory[i], SIZE_MAX);
    map_image(&launch);
    launch.lds_size = (uint32_t)round_up(launch.lds_size, 4);

    /* Printing and tracing write to the job's buffers, which only its own thread may do. */
    uint64_t threads =
        options->trace || launch.hostcall.shared ? 1 : MIN(options->threads, MAX_THREADS);
    return run_workers(&launch, arena, (uint32_t)MAX(MIN(threads, launch.group_count), 1));
}
