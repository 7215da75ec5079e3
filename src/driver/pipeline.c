#include "driver/pipeline.h"

#include "abi/abi.h"
#include "combine/combine.h"
#include "driver/stages.h"
#include "finish/finish.h"
#include "ir/verify.h"
#include "lower/lower.h"
#include "opt/accumulators.h"
#include "opt/cfg.h"
#include "opt/dead.h"
#include "opt/freeze.h"
#include "opt/memory.h"
#include "opt/module.h"
#include "opt/motion.h"
#include "read/read.h"
#include "regalloc/regalloc.h"
#include "sched/sched.h"
#include "select/select.h"

enum { DEFAULT_CODE_OBJECT_VERSION = 6 };

static struct ir_func *make_low_ir(struct driver_stages *stages, struct ir_func *high,
                                   struct abi_function *abi, struct arena *arena)
{
    struct arena *scratch = stages->scratch;
    opt_settle_frozen(high, scratch);
    opt_expand_memory(high, abi);
    opt_normalize_cfg(high, scratch);
    ir_verify_dominance(high, scratch);
    driver_after_ir(stages, STAGE_CFG, high);
    if (driver_runs(stages, STAGE_PAIR)) {
        opt_pair_accumulators(high, &abi->target, scratch);
        driver_after_ir(stages, STAGE_PAIR, high);
    }

    struct arena_mark mark = arena_mark(scratch);
    struct ir_func *low = lower_function(high, arena, scratch, &abi->target, stages->options, abi);
    arena_rewind(scratch, mark);
    opt_remove_dead(low, scratch);
    driver_after_ir(stages, STAGE_LOWER, low);

    if (driver_runs(stages, STAGE_MERGE)) {
        if (opt_merge_accesses(low, abi, scratch))
            opt_remove_dead(low, scratch);
        driver_after_ir(stages, STAGE_MERGE, low);
    }
    if (driver_runs(stages, STAGE_HOIST)) {
        opt_hoist(low);
        driver_after_ir(stages, STAGE_HOIST, low);
    }
    return low;
}

static struct mir_func *make_mir(struct driver_stages *stages, struct ir_func *low,
                                 struct abi_function *abi, struct arena *arena)
{
    struct arena *scratch = stages->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct ir_uniformity uniformity = ir_find_uniformity(low, &abi->target, scratch);
    if (opt_waterfall(low, &uniformity)) {
        opt_normalize_cfg(low, scratch);
        uniformity = ir_find_uniformity(low, &abi->target, scratch);
    }
    driver_after_ir(stages, STAGE_UNIFORMITY, low);

    if (driver_runs(stages, STAGE_ATOMICS)) {
        if (opt_combine_atomics(low, &uniformity, abi, scratch)) {
            opt_normalize_cfg(low, scratch);
            uniformity = ir_find_uniformity(low, &abi->target, scratch);
        }
        driver_after_ir(stages, STAGE_ATOMICS, low);
    }
    if (driver_runs(stages, STAGE_SINK)) {
        opt_sink(low, &uniformity, scratch);
        driver_after_ir(stages, STAGE_SINK, low);
    }

    struct mir_func *mir = select_function(low, &uniformity, abi, arena, scratch);
    arena_rewind(scratch, mark);
    arena_clear(low->arena);
    const uint32_t *use_counts = combine_remove_dead(mir, scratch);
    driver_after_mir(stages, STAGE_SELECT, mir);

    if (driver_runs(stages, STAGE_COMBINE)) {
        combine_function(mir, use_counts, scratch);
        driver_after_mir(stages, STAGE_COMBINE, mir);
    }
    arena_rewind(scratch, mark);
    return mir;
}

/* Keeps what finishing still needs of the function, in `arena`. */
static struct mir_func *drop_body(const struct mir_func *mir, struct arena *arena)
{
    struct mir_func *kept = arena_new(arena, struct mir_func, 1);
    *kept = (struct mir_func){.arena = arena,
                              .target = mir->target,
                              .module = mir->module,
                              .name = mir->name,
                              .is_kernel = mir->is_kernel,
                              .budget = mir->budget,
                              .frame = mir->frame};
    for (uint32_t i = 0; i < mir->references.count; i++)
        vec_push(arena, &kept->references, mir->references.data[i]);
    arena_clear(mir->arena);
    return kept;
}

static void make_code(struct driver_stages *stages, struct mir_func *mir, struct abi_function *abi,
                      struct finish_module *finisher, struct arena *arena)
{
    const struct wavec_compile_options *options = stages->options;
    struct arena *scratch = stages->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct mir_liveness liveness = regalloc_bound_liveness(mir, scratch);
    driver_after(stages, STAGE_LIVENESS);

    mir->budget.vector_goal = mir->budget.vector_registers;
    if (driver_runs(stages, STAGE_SCHED)) {
        sched_function(mir, &liveness, scratch);
        driver_after_mir(stages, STAGE_SCHED, mir);
    }

    struct mir_code code = {.func = mir, .arena = arena};
    regalloc_function(mir, liveness, &code, options->verify, scratch);
    arena_rewind(scratch, mark);
    code.func = drop_body(mir, arena);
    abi_set_up_scratch(abi, &code);
    driver_after_code(stages, STAGE_REGALLOC, &code);

    finish_function(finisher, &code, abi->section, scratch);
    arena_rewind(scratch, mark);
    abi_end_function(abi, &code);
    driver_after(stages, STAGE_FINISH);
}

static uint32_t next_function(const struct ir_module *module, uint32_t first)
{
    for (uint32_t i = first; i < module->globals.count; i++)
        if (module->globals.data[i].kind == IR_FUNCTION && module->globals.data[i].defined)
            return i;
    return IR_NONE;
}

static const struct str *first_attribute(const struct ir_module *module, const char *key)
{
    for (uint32_t i = next_function(module, 0); i != IR_NONE; i = next_function(module, i + 1)) {
        const struct str *value = ir_find_attribute(module->globals.data[i].func, key);
        if (value)
            return value;
    }
    return NULL;
}

static const struct isa_target *choose_target(const struct ir_module *module,
                                              const struct wavec_compile_options *options)
{
    struct diag *diag = module->arena->diag;
    const struct str *named = options->gpu ? NULL : first_attribute(module, "target-cpu");
    if (!options->gpu && !named)
        diag_fail(diag, "the IR names no GPU; give one with -mcpu, such as -mcpu=gfx942");
    struct isa_target *target = arena_new(module->arena, struct isa_target, 1);
    *target = isa_target_parse(diag, named ? *named : str_of(options->gpu));
    if (options->features)
        isa_target_apply(target, str_of(options->features));
    return target;
}

void driver_compile(struct arena *arena, struct arena *function_arena, struct arena *scratch,
                    const struct wavec_compile_options *options, const struct source *inputs,
                    size_t input_count, const struct source *libraries, size_t library_count,
                    struct object *object, struct buffer *log)
{
    struct driver_stages stages = driver_start_stages(options, log, scratch);
    struct ir_module *module = arena_new(arena, struct ir_module, 1);
    ir_module_init(module, arena);
    module->locates_ir = object->locates_ir;
    module->is_final = object->is_final;
    read_modules(module, inputs, input_count, libraries, library_count, scratch);
    driver_after_module(&stages, STAGE_READ, module);
    struct opt_choices choices = {driver_runs(&stages, STAGE_INLINE),
                                  driver_runs(&stages, STAGE_SIMPLIFY)};
    opt_module(module, choices, scratch);
    driver_after_module(&stages, STAGE_SIMPLIFY, module);

    object->target = choose_target(module, options);
    object->version = module->code_object_version    ? module->code_object_version
                      : options->code_object_version ? options->code_object_version
                                                     : DEFAULT_CODE_OBJECT_VERSION;
    struct abi_module *module_abi = abi_begin_module(module, object, options);
    struct finish_options finishing = {
        .verify = options->verify,
        .force_waits = options->force_waits,
        .keeps_order = !driver_runs(&stages, STAGE_FINISH),
        .branch_bits = options->branch_bits,
    };
    struct finish_module *finisher = finish_begin_module(object, finishing);
    driver_after(&stages, STAGE_LAYOUT);

    /* Each form of a function is dropped as soon as the next is made. */
    struct arena *ir_arena = arena_new_child(arena), *mir_arena = arena_new_child(arena);
    for (uint32_t i = next_function(module, 0); i != IR_NONE;) {
        const struct ir_global *global = &module->globals.data[i];
        struct arena_mark mark = arena_mark(function_arena);
        arena->diag->function = global->name;
        struct abi_function *abi = abi_begin_function(module_abi, global->func, function_arena);
        struct ir_func *low = make_low_ir(&stages, global->func, abi, ir_arena);
        i = next_function(module, i + 1);
        if (i == IR_NONE)
            arena_clear(module->bodies);
        make_code(&stages, make_mir(&stages, low, abi, mir_arena), abi, finisher, function_arena);
        arena->diag->function = (struct str){0};
        arena_rewind(function_arena, mark);
    }
    abi_end_module(module_abi);
    driver_after(&stages, STAGE_LAYOUT);
    driver_end_stages(&stages, object);
}
