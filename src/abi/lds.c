/* Addresses in LDS.
 *
 * A variable that a called function uses has one address in all kernels, the lowest that is free in
 * each kernel which can reach it. So no code needs a table. A kernel's other variables follow.
 * Below all of them lies what the IR has laid out itself, as it has after LLVM's link-time passes.
 */
#include "abi/module.h"

#include <stdlib.h>

static uint32_t alignment_of(const struct ir_global *variable)
{
    enum { WIDEST_ACCESS = 16 };
    uint64_t useful = variable->size ? UINT64_C(1) << (bit_length(variable->size) - 1) : 1;
    return (uint32_t)MAX(variable->alignment, MIN(useful, WIDEST_ACCESS));
}

static uint32_t end_of(const struct abi_module *module, uint64_t address,
                       const struct ir_global *variable)
{
    uint32_t limit = module->object->target->gpu->lds_bytes;
    if (variable->size > limit || address + variable->size > limit)
        diag_fail(module->arena->diag, "with @%.*s, a kernel needs more than the %u bytes of LDS",
                  STR_ARG(variable->name), limit);
    return (uint32_t)(address + variable->size);
}

/* Adds the kernel to the users of each variable that it or a callee names. */
static void note_users(struct abi_module *module, uint32_t kernel, vec_u32 *users, vec_u32 *stack)
{
    module->mark++;
    vec_push(module->arena, stack, kernel);
    while (stack->count) {
        const struct abi_node *node = &module->nodes[vec_pop(stack)];
        for (uint32_t i = 0; i < node->lds_variables.count; i++) {
            vec_u32 *list = &users[node->lds_variables.data[i]];
            if (!list->count || vec_last(list) != kernel)
                vec_push(module->arena, list, kernel);
        }
        for (uint32_t i = 0; i < node->callees.count; i++) {
            struct abi_node *callee = &module->nodes[node->callees.data[i]];
            if (callee->mark != module->mark && callee->needs & ABI_NEEDS_LDS)
                vec_push(module->arena, stack, node->callees.data[i]);
            callee->mark = module->mark;
        }
    }
}

static uint32_t first_free(const struct abi_module *module, const vec_u32 *kernels)
{
    uint32_t address = 0;
    for (uint32_t i = 0; i < kernels->count; i++)
        address = MAX(address, module->nodes[kernels->data[i]].lds_address);
    return address;
}

static void place_shared(struct abi_module *module, uint32_t global, uint64_t address,
                         const vec_u32 *kernels)
{
    uint32_t end = end_of(module, address, &module->ir->globals.data[global]);
    module->nodes[global].lds_address = (uint32_t)address;
    for (uint32_t i = 0; i < kernels->count; i++) {
        struct abi_node *kernel = &module->nodes[kernels->data[i]];
        kernel->lds_address = MAX(kernel->lds_address, end);
    }
}

struct variable {
    uint32_t alignment, global;
};

static int by_falling_alignment(const void *left, const void *right)
{
    const struct variable *a = left, *b = right;
    if (a->alignment != b->alignment)
        return a->alignment > b->alignment ? -1 : 1;
    return a->global < b->global ? -1 : 1;
}

/* Gives the end of the kernel's own variables, and notes their addresses if there is a map. */
static uint32_t place_own_variables(const struct abi_module *module, const struct abi_node *kernel,
                                    struct arena *arena, struct map *addresses)
{
    struct variable *own = arena_new_uninit(arena, struct variable, kernel->lds_variables.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < kernel->lds_variables.count; i++) {
        uint32_t global = kernel->lds_variables.data[i];
        const struct ir_global *variable = &module->ir->globals.data[global];
        if (!module->nodes[global].has_shared_address && !abi_is_dynamic_lds(variable))
            own[count++] = (struct variable){alignment_of(variable), global};
    }
    qsort(own, count, sizeof *own, by_falling_alignment);
    uint32_t end = kernel->lds_address;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t address = round_up(end, own[i].alignment);
        end = end_of(module, address, &module->ir->globals.data[own[i].global]);
        if (addresses)
            *map_slot(arena, addresses, own[i].global) = (uint32_t)address + 1;
    }
    return end;
}

/* All kernels that reach dynamic LDS through a call let it start at one address. */
static void place_shared_dynamic_lds(struct abi_module *module, const vec_u32 *users)
{
    uint32_t start = 0, alignment = 1;
    for (uint32_t global = 0; global < module->unknown_callee; global++) {
        const struct ir_global *variable = &module->ir->globals.data[global];
        if (!abi_is_in_lds(variable) || !abi_is_dynamic_lds(variable))
            continue;
        alignment = MAX(alignment, variable->alignment);
        for (uint32_t i = 0; module->nodes[global].has_shared_address && i < users[global].count;
             i++) {
            struct abi_node *kernel = &module->nodes[users[global].data[i]];
            if (!kernel->calls_use_dynamic_lds)
                start = MAX(start, place_own_variables(module, kernel, module->arena, NULL));
            kernel->calls_use_dynamic_lds = true;
        }
    }
    module->dynamic_lds_address = (uint32_t)round_up(start, alignment);
}

static void reserve_stated_size(struct abi_module *module, uint32_t kernel)
{
    const struct ir_global *global = &module->ir->globals.data[kernel];
    uint32_t *size = &module->nodes[kernel].lds_address;
    if (abi_numbers_of(global->func, "amdgpu-lds-size", size, 1))
        end_of(module, *size, global);
}

void abi_lay_out_shared_lds(struct abi_module *module)
{
    const struct ir_global *globals = module->ir->globals.data;
    bool any = false;
    for (uint32_t i = 0; i < module->unknown_callee; i++) {
        const vec_u32 *variables = &module->nodes[i].lds_variables;
        if (abi_is_kernel(&globals[i]))
            reserve_stated_size(module, i);
        for (uint32_t j = 0; j < variables->count; j++)
            if (!abi_is_kernel(&globals[i]) || globals[variables->data[j]].has_fixed_address)
                any = module->nodes[variables->data[j]].has_shared_address = true;
    }
    if (!any)
        return;

    vec_u32 *users = arena_new(module->arena, vec_u32, module->unknown_callee);
    vec_u32 stack = {0};
    for (uint32_t i = 0; i < module->unknown_callee; i++)
        if (abi_is_kernel(&globals[i]))
            note_users(module, i, users, &stack);
    struct variable *shared =
        arena_new_uninit(module->arena, struct variable, module->unknown_callee);
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->unknown_callee; i++) {
        if (globals[i].has_fixed_address)
            place_shared(module, i, globals[i].fixed_address, &users[i]);
        else if (module->nodes[i].has_shared_address && !abi_is_dynamic_lds(&globals[i]))
            shared[count++] = (struct variable){alignment_of(&globals[i]), i};
    }
    qsort(shared, count, sizeof *shared, by_falling_alignment);
    for (uint32_t next = 0; next < count; next++) {
        uint32_t i = shared[next].global;
        place_shared(module, i, round_up(first_free(module, &users[i]), shared[next].alignment),
                     &users[i]);
    }
    place_shared_dynamic_lds(module, users);
}

void abi_lay_out_kernel_lds(struct abi_function *kernel, struct arena *arena)
{
    const struct abi_module *module = kernel->module;
    const struct abi_node *node = &module->nodes[kernel->global];
    kernel->lds_size = place_own_variables(module, node, arena, &kernel->lds_addresses);
    if (node->calls_use_dynamic_lds)
        kernel->lds_size = module->dynamic_lds_address;
    kernel->uses_dynamic_lds = node->calls_use_dynamic_lds;
    for (uint32_t i = 0; i < node->lds_variables.count; i++) {
        const struct ir_global *variable = &module->ir->globals.data[node->lds_variables.data[i]];
        if (abi_is_dynamic_lds(variable)) {
            kernel->lds_size = (uint32_t)round_up(kernel->lds_size, MAX(variable->alignment, 1));
            kernel->uses_dynamic_lds = true;
        }
    }
}

uint32_t abi_lds_address(const struct abi_function *function, uint32_t global)
{
    const struct abi_module *module = function->module;
    uint32_t offset = (uint32_t)abi_alias_offset(module->ir, global);
    global = abi_aliasee(module->ir, global);
    const struct ir_global *variable = &module->ir->globals.data[global];
    if (variable->space == IR_SPACE_REGION)
        diag_fail(module->arena->diag, "@%.*s lies in GDS, which an HSA kernel cannot allocate",
                  STR_ARG(variable->name));
    if (variable->bytes || variable->relocations.count)
        diag_fail(module->arena->diag, "@%.*s lies in LDS, which cannot have an initializer",
                  STR_ARG(variable->name));
    if (abi_is_dynamic_lds(variable))
        return offset + (function->is_kernel ? function->lds_size : module->dynamic_lds_address);
    if (module->nodes[global].has_shared_address)
        return offset + module->nodes[global].lds_address;
    return offset + map_get(&function->lds_addresses, global) - 1;
}
