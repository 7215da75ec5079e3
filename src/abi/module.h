/* What the files of this folder share. */
#ifndef WAVEC_ABI_MODULE_H
#define WAVEC_ABI_MODULE_H

#include "abi/abi.h"

enum { ABI_LARGEST_GROUP = 1024 }; /* work-items */

/* The bits below these are those of enum abi_input. */
enum abi_need {
    ABI_ALL_INPUTS = (1 << ABI_INPUT_COUNT) - 1,
    ABI_NEEDS_HIDDEN_ARGUMENTS = 1 << ABI_INPUT_COUNT,
    ABI_NEEDS_FLAT_SCRATCH = 2 << ABI_INPUT_COUNT,
    ABI_NEEDS_LDS = 4 << ABI_INPUT_COUNT,
    ABI_NEEDS_AGPRS = 8 << ABI_INPUT_COUNT, /* its inline asm names one */
};

/* In the end, of a function and all that it may call. */
struct abi_usage {
    uint32_t sgprs, vgprs, agprs;
    uint32_t stack_size;
    bool uses_vcc, has_dynamic_stack;
};

/* There is one for each global, and a last one that stands for the target of an indirect call. */
struct abi_node {
    uint32_t symbol;
    uint32_t needs; /* enum abi_need, with those of the callees */
    vec_u32 callees, lds_variables;
    struct abi_usage usage;
    uint32_t lds_address; /* of a variable outside kernels; of a kernel, where its own start */
    bool has_shared_address, calls_use_dynamic_lds;
    uint32_t mark;
    struct abi_function *kernel; /* once it is compiled */
};

struct abi_module {
    struct arena *arena;
    struct ir_module *ir;
    struct object *object;
    const struct wavec_compile_options *options;
    struct abi_node *nodes;
    uint32_t unknown_callee; /* the last node */
    vec_u32 callees_first;   /* the nodes of functions */
    uint32_t mark;
    uint32_t dynamic_lds_address; /* for called functions */
    bool calls_need_agprs;
    struct assembler *assembler;
    uint32_t label_count;
};

static inline bool abi_is_kernel(const struct ir_global *global)
{
    return global->kind == IR_FUNCTION &&
           global->func->signature.convention == IR_CONVENTION_KERNEL;
}

/* Whether the function's callers in other objects keep half of the vector registers for AGPRs. */
static inline bool abi_may_split_file(const struct isa_target *target, const struct ir_func *func)
{
    return isa_has(target, FEATURE_AGPRS) && !ir_find_attribute(func, "amdgpu-agpr-alloc");
}

/* calls.c */
void abi_build_call_graph(struct abi_module *module);
void abi_sum_up_usage(struct abi_module *module);

/* globals.c */
void abi_define_variables(struct abi_module *module);
void abi_define_aliases(struct abi_module *module);
/* How far an alias points into its abi_aliasee. */
int64_t abi_alias_offset(const struct ir_module *module, uint32_t global);
/* Makes the symbol stand at the end of the section. */
void abi_define_symbol(struct abi_module *module, uint32_t global, uint32_t section);

/* constructors.c */
void abi_add_constructor_kernels(struct ir_module *module);

/* enqueue.c */
void abi_export_enqueued_kernels(struct ir_module *module);
/* The name of the kernel's runtime handle, or nothing. */
struct str abi_runtime_handle(const struct ir_func *kernel);

/* lds.c */
void abi_lay_out_shared_lds(struct abi_module *module);
void abi_lay_out_kernel_lds(struct abi_function *kernel, struct arena *arena);

/* attributes.c */
void abi_read_attributes(struct abi_function *function);
void abi_choose_budget(struct abi_function *function);
/* Reads up to `most` numbers, split by commas, and gives how many there were. */
uint32_t abi_numbers_of(const struct ir_func *func, const char *key, uint32_t *numbers,
                        uint32_t most);
/* NULL if the function has none. */
const struct ir_annotation *abi_annotation(const struct ir_func *func, const char *kind,
                                           uint32_t position);

/* arguments.c */
void abi_lay_out_arguments(struct abi_function *kernel);

/* kernel.c */
void abi_begin_kernel(struct abi_function *kernel);
void abi_end_kernel(struct abi_function *kernel);

#endif
