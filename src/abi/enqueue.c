/* OpenCL's enqueue_kernel. clang gives each enqueued kernel a variable, its runtime handle. The
 * runtime finds both by name, and writes the kernel's address and sizes into the handle. */
#include "abi/module.h"

#define HANDLE_SECTION ".amdgpu.kernel.runtime.handle"
#define HANDLE_SUFFIX ".runtime.handle"

static struct ir_global *find_global(const struct ir_module *module, struct str name)
{
    uint32_t number = str_map_get(&module->global_names, name);
    return number ? &module->globals.data[number - 1] : NULL;
}

void abi_export_enqueued_kernels(struct ir_module *module)
{
    for (uint32_t i = 0; i < module->globals.count; i++) {
        struct ir_global *handle = &module->globals.data[i];
        if (!str_is(handle->section, HANDLE_SECTION))
            continue;
        size_t size = handle->name.size - MIN(handle->name.size, strlen(HANDLE_SUFFIX));
        struct ir_global *kernel = find_global(module, (struct str){handle->name.data, size});
        if (!kernel || !abi_is_kernel(kernel) ||
            !str_is(str_after(handle->name, size), HANDLE_SUFFIX))
            diag_fail(module->arena->diag, "the runtime handle @%.*s is not named after a kernel",
                      STR_ARG(handle->name));
        handle->linkage = kernel->linkage = IR_EXTERNAL;
        kernel->visibility = IR_PROTECTED;
    }
}

struct str abi_runtime_handle(const struct ir_func *kernel)
{
    struct ir_module *module = kernel->module;
    struct buffer name = {.arena = module->arena};
    buffer_put_str(&name, module->globals.data[kernel->global].name);
    buffer_put_text(&name, HANDLE_SUFFIX);
    const struct ir_global *handle = find_global(module, buffer_str(&name));
    if (handle && str_is(handle->section, HANDLE_SECTION))
        return handle->name;
    if (ir_find_attribute(kernel, "enqueued-block"))
        diag_fail(module->arena->diag,
                  "an enqueued kernel has no runtime handle; use clang 21 or later");
    return STR("");
}
