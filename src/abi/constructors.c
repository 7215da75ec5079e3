/* Global constructors and destructors. Their addresses go to .init_array and .fini_array, and the
 * runtime launches one lane of a kernel that walks each array. */
#include "abi/module.h"

enum { ENTRY_SIZE = 24, FUNCTION_FIELD = 8, POINTER_SIZE = 8 };

struct list {
    char variable[20], section[12], kernel[20], attribute[12], bounds[2][20];
    bool runs_backwards;
};

static const struct list lists[] = {
    {"llvm.global_ctors",
     ".init_array",
     "amdgcn.device.init",
     "device-init",
     {"__init_array_start", "__init_array_end"},
     false},
    {"llvm.global_dtors",
     ".fini_array",
     "amdgcn.device.fini",
     "device-fini",
     {"__fini_array_start", "__fini_array_end"},
     true},
};

static uint32_t add_global(struct ir_module *module, struct ir_global global)
{
    uint32_t *slot = str_map_slot(module->arena, &module->global_names, global.name);
    if (!*slot) {
        vec_push(module->arena, &module->globals, global);
        *slot = module->globals.count;
    }
    return *slot - 1;
}

static void add_entry(struct ir_module *module, const struct list *list, uint32_t priority,
                      struct ir_relocation function)
{
    struct buffer section = {.arena = module->arena}, name = {.arena = module->arena};
    buffer_printf(&section, "%s.%u", list->section, priority);
    buffer_printf(&name, "_%s.%u", list->section, module->globals.count);
    struct ir_global entry = {
        .name = buffer_str(&name),
        .section = buffer_str(&section),
        .linkage = IR_INTERNAL,
        .space = IR_SPACE_GLOBAL,
        .defined = true,
        .alignment = POINTER_SIZE,
        .size = POINTER_SIZE,
    };
    function.offset = 0;
    vec_push(module->arena, &entry.relocations, function);
    add_global(module, entry);
}

static ir_value bound(struct ir_func *func, const char *name)
{
    struct ir_global symbol = {
        .name = str_of(name), .space = IR_SPACE_GLOBAL, .visibility = IR_HIDDEN};
    return ir_new_inst(func, IR_GLOBAL, IR_POINTER + IR_SPACE_GLOBAL,
                       add_global(func->module, symbol), NULL, 0);
}

static void build_walk(struct ir_func *func, const struct list *list)
{
    const ir_type pointer = IR_POINTER + IR_SPACE_GLOBAL;
    struct ir_module *module = func->module;
    vec_push(
        module->arena, &module->accesses,
        (struct ir_access){.space = IR_SPACE_GLOBAL, .alignment_log2 = 3, .size = POINTER_SIZE});
    vec_push(module->arena, &module->calls, (struct ir_call){0});
    ir_value first = bound(func, list->bounds[list->runs_backwards]);
    ir_value last = bound(func, list->bounds[!list->runs_backwards]);
    uint32_t entry = ir_new_block(func), loop = ir_new_block(func), done = ir_new_block(func);
    ir_emit_jump(func, entry, loop);

    ir_value at =
        ir_new_phi(func, pointer, (ir_value[]){first, first}, (uint32_t[]){entry, loop}, 2);
    ir_append(func, loop, at);
    ir_value step = ir_constant(func, IR_I64, list->runs_backwards ? UINT64_MAX : 1);
    ir_value next =
        ir_emit(func, loop, IR_PTR_ADD, pointer, POINTER_SIZE, (ir_value[]){at, step}, 2);
    ir_operands(ir_inst(func, at))[1] = next;
    ir_value callee = ir_emit(func, loop, IR_LOAD, IR_POINTER, module->accesses.count - 1,
                              list->runs_backwards ? &next : &at, 1);
    ir_emit(func, loop, IR_CALL, IR_VOID, module->calls.count - 1, &callee, 1);
    ir_value ends = ir_emit(func, loop, IR_ICMP, IR_I1, ir_compare_aux(IR_EQ, pointer),
                            (ir_value[]){next, last}, 2);
    ir_emit_branch(func, loop, ends, done, loop);
    ir_emit(func, done, IR_RETURN, IR_VOID, 0, NULL, 0);
}

static void add_kernel(struct ir_module *module, const struct list *list)
{
    uint32_t index = add_global(module, (struct ir_global){.name = str_of(list->kernel),
                                                           .kind = IR_FUNCTION,
                                                           .linkage = IR_WEAK,
                                                           .defined = true});
    if (module->globals.data[index].func)
        return;
    struct ir_func *func = ir_new_func(module, module->arena, index);
    module->globals.data[index].func = func;
    struct ir_attribute *attributes = arena_new(module->arena, struct ir_attribute, 2);
    attributes[0] = (struct ir_attribute){STR("amdgpu-flat-work-group-size"), STR("1,1")};
    attributes[1].key = str_of(list->attribute);
    func->attributes = attributes;
    func->attribute_count = 2;
    func->signature.convention = IR_CONVENTION_KERNEL;
    build_walk(func, list);
}

static void add_entries(struct ir_module *module, const struct list *list, struct ir_global table)
{
    for (uint32_t i = 0; i < table.relocations.count; i++) {
        struct ir_relocation function = table.relocations.data[i];
        if (function.offset % ENTRY_SIZE != FUNCTION_FIELD)
            continue;
        uint32_t priority = 0;
        if (table.bytes)
            memcpy(&priority, table.bytes + function.offset - FUNCTION_FIELD, sizeof priority);
        add_entry(module, list, priority, function);
    }
}

/* Each input has its own table, and the names of all but the first have a suffix. */
void abi_add_constructor_kernels(struct ir_module *module)
{
    for (const struct list *list = lists; list < lists + COUNT_OF(lists); list++) {
        uint32_t count = module->globals.count;
        for (uint32_t i = 0; i < count; i++)
            if (str_starts_with(module->globals.data[i].name, list->variable))
                add_entries(module, list, module->globals.data[i]);
        if (module->globals.count > count)
            add_kernel(module, list);
    }
}
