/* The steps that the pipeline takes with a module and each of its functions. */
#include "abi/module.h"

#include "abi/convention.h"

struct abi_module *abi_begin_module(struct ir_module *ir, struct object *object,
                                    const struct wavec_compile_options *options)
{
    abi_add_constructor_kernels(ir);
    abi_export_enqueued_kernels(ir);
    struct abi_module *module = arena_new(ir->arena, struct abi_module, 1);
    *module = (struct abi_module){
        .arena = ir->arena,
        .ir = ir,
        .object = object,
        .options = options,
        .nodes = arena_new(ir->arena, struct abi_node, ir->globals.count + 1),
        .unknown_callee = ir->globals.count,
    };
    for (uint32_t i = 0; i < ir->printf_formats.count; i++)
        vec_push(object->arena, &object->printf_formats, ir->printf_formats.data[i]);
    abi_build_call_graph(module);
    abi_lay_out_shared_lds(module);
    abi_define_variables(module);
    return module;
}

struct abi_place abi_place_in_call(const struct isa_target *target, enum abi_input input)
{
    static const struct abi_place places[ABI_INPUT_COUNT] = {
        [ABI_DISPATCH_POINTER] = {ISA_SGPR(4), 0, 64}, [ABI_QUEUE_POINTER] = {ISA_SGPR(6), 0, 64},
        [ABI_KERNARG_POINTER] = {ISA_SGPR(8), 0, 64},  [ABI_DISPATCH_ID] = {ISA_SGPR(10), 0, 64},
        [ABI_GROUP_ID_X] = {ISA_SGPR(12), 0, 32},      [ABI_GROUP_ID_Y] = {ISA_SGPR(13), 0, 32},
        [ABI_GROUP_ID_Z] = {ISA_SGPR(14), 0, 32},      [ABI_ITEM_ID_X] = {ISA_VGPR(31), 0, 10},
        [ABI_ITEM_ID_Y] = {ISA_VGPR(31), 10, 10},      [ABI_ITEM_ID_Z] = {ISA_VGPR(31), 20, 10},
    };
    static const struct abi_place architected_group_ids[] = {
        {ISA_TTMP(9), 0, 32}, {ISA_TTMP(7), 0, 16}, {ISA_TTMP(7), 16, 16}};
    if (input >= ABI_GROUP_ID_X && input <= ABI_GROUP_ID_Z &&
        isa_has(target, FEATURE_ARCHITECTED_SGPRS))
        return architected_group_ids[input - ABI_GROUP_ID_X];
    return places[input];
}

static void place_code(struct abi_function *function)
{
    struct abi_module *module = function->module;
    uint32_t index = function->global;
    const struct ir_global *global = &module->ir->globals.data[index];
    struct object *object = module->object;
    function->section =
        object_section(object, global->section.size ? global->section : STR(".text"));
    object->sections.data[function->section].flags |= SHF_ALLOC | SHF_EXECINSTR;
    object_align(object, function->section,
                 MAX(global->alignment, function->is_kernel ? OBJECT_KERNEL_ALIGNMENT : 4));
    abi_define_symbol(module, index, function->section);
    function->symbol = abi_symbol(module, index);
}

struct abi_function *abi_begin_function(struct abi_module *module, const struct ir_func *func,
                                        struct arena *arena)
{
    bool is_kernel = func->signature.convention == IR_CONVENTION_KERNEL;
    /* A kernel's record is needed again when its callees are known. */
    struct abi_function *function =
        arena_new(is_kernel ? module->arena : arena, struct abi_function, 1);
    function->module = module;
    function->func = func;
    function->global = func->global;
    function->is_kernel = is_kernel;
    function->frame.alignment = 4;
    function->frame.is_naked = !is_kernel && ir_find_attribute(func, "naked");
    abi_read_attributes(function);
    place_code(function);
    if (is_kernel) {
        abi_lay_out_kernel_lds(function, arena);
        abi_lay_out_arguments(function);
        abi_begin_kernel(function);
    } else {
        for (unsigned input = 0; input < ABI_INPUT_COUNT; input++)
            if (module->nodes[func->global].needs >> input & 1)
                function->inputs[input] = abi_place_in_call(&function->target, input);
    }
    abi_choose_budget(function);
    return function;
}

void abi_end_function(struct abi_function *function, const struct mir_code *code)
{
    struct abi_module *module = function->module;
    struct object_symbol *symbol = &module->object->symbols.data[function->symbol];
    symbol->size = module->object->sections.data[function->section].bytes.size - symbol->value;

    struct abi_node *node = &module->nodes[function->global];
    bool has_frame_above = abi_moves_stack_pointer(&function->frame);
    node->usage = (struct abi_usage){
        .sgprs = code->sgprs,
        .vgprs = code->vgprs,
        .agprs = code->agprs,
        .stack_size =
            (uint32_t)round_up(code->frame_size, has_frame_above ? ABI_STACK_ALIGNMENT : 4),
        .uses_vcc = code->uses_vcc,
        .has_dynamic_stack = function->frame.has_dynamic_alloca,
    };
    if (function->is_kernel) {
        function->kernel.sgpr_spill_count = code->sgpr_spills;
        function->kernel.vgpr_spill_count = code->vgpr_spills;
        node->kernel = function;
    }
}

void abi_end_module(struct abi_module *module)
{
    abi_define_aliases(module);
    abi_sum_up_usage(module);
    for (uint32_t i = 0; i < module->unknown_callee; i++)
        if (module->nodes[i].kernel)
            abi_end_kernel(module->nodes[i].kernel);
}
