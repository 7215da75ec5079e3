/* What a code object says about a kernel: its descriptor and its metadata.
 * LLVM's "User Guide for AMDGPU Backend" defines both. */
#ifndef WAVEC_OBJECT_KERNEL_H
#define WAVEC_OBJECT_KERNEL_H

#include "base/vec.h"
#include "isa/target.h"

enum { OBJECT_DESCRIPTOR_SIZE = 64, OBJECT_KERNEL_ALIGNMENT = 256 };

/* Each field is named after its .amdhsa_ directive. A field that the GPU lacks is not packed. */
struct object_descriptor {
    uint32_t group_segment_fixed_size, private_segment_fixed_size, kernarg_size;

    uint32_t user_sgpr_count; /* all of them, preloaded arguments too */
    uint32_t user_sgpr_private_segment_buffer, user_sgpr_dispatch_ptr, user_sgpr_queue_ptr;
    uint32_t user_sgpr_kernarg_segment_ptr, user_sgpr_dispatch_id, user_sgpr_flat_scratch_init;
    uint32_t user_sgpr_private_segment_size;
    uint32_t user_sgpr_kernarg_preload_length, user_sgpr_kernarg_preload_offset; /* in dwords */

    uint32_t wavefront_size32, uses_dynamic_stack;
    uint32_t enable_private_segment; /* also spelled system_sgpr_private_segment_wavefront_offset */
    uint32_t system_sgpr_workgroup_id_x, system_sgpr_workgroup_id_y, system_sgpr_workgroup_id_z;
    uint32_t system_sgpr_workgroup_info;
    uint32_t system_vgpr_workitem_id; /* the highest dimension: 0, 1 or 2 */

    /* Register counts. Packing rounds them up, so unpacking gives the most that the code may name.
     * Packing also forgets the reserve_ fields: unpacked, they only restore the total. */
    uint32_t next_free_vgpr; /* in a unified file, accum_offset plus the AGPRs */
    uint32_t next_free_sgpr;
    uint32_t accum_offset; /* a multiple of 4, from 4 */
    uint32_t reserve_vcc, reserve_flat_scratch, reserve_xnack_mask;
    uint32_t shared_vgpr_count;

    uint32_t float_round_mode_32, float_round_mode_16_64;
    uint32_t float_denorm_mode_32, float_denorm_mode_16_64;
    uint32_t dx10_clamp, ieee_mode, fp16_overflow;
    uint32_t tg_split, workgroup_processor_mode, memory_ordered, forward_progress;
    uint32_t inst_pref_size, round_robin_scheduling;

    uint32_t exception_fp_ieee_invalid_op, exception_fp_denorm_src, exception_fp_ieee_div_zero;
    uint32_t exception_fp_ieee_overflow, exception_fp_ieee_underflow, exception_fp_ieee_inexact;
    uint32_t exception_int_div_zero;
};

/* X(enumerator, .value_kind, offset in version 5's hidden block, size) */
#define OBJECT_ARG_KINDS(X)                                                                        \
    X(BY_VALUE, by_value, 0, 0)                                                                    \
    X(GLOBAL_BUFFER, global_buffer, 0, 0)                                                          \
    X(DYNAMIC_SHARED_POINTER, dynamic_shared_pointer, 0, 0)                                        \
    X(SAMPLER, sampler, 0, 0)                                                                      \
    X(IMAGE, image, 0, 0)                                                                          \
    X(PIPE, pipe, 0, 0)                                                                            \
    X(QUEUE, queue, 0, 0)                                                                          \
    X(HIDDEN_NONE, hidden_none, 0, 8)                                                              \
    X(HIDDEN_BLOCK_COUNT_X, hidden_block_count_x, 0, 4)                                            \
    X(HIDDEN_BLOCK_COUNT_Y, hidden_block_count_y, 4, 4)                                            \
    X(HIDDEN_BLOCK_COUNT_Z, hidden_block_count_z, 8, 4)                                            \
    X(HIDDEN_GROUP_SIZE_X, hidden_group_size_x, 12, 2)                                             \
    X(HIDDEN_GROUP_SIZE_Y, hidden_group_size_y, 14, 2)                                             \
    X(HIDDEN_GROUP_SIZE_Z, hidden_group_size_z, 16, 2)                                             \
    X(HIDDEN_REMAINDER_X, hidden_remainder_x, 18, 2)                                               \
    X(HIDDEN_REMAINDER_Y, hidden_remainder_y, 20, 2)                                               \
    X(HIDDEN_REMAINDER_Z, hidden_remainder_z, 22, 2)                                               \
    X(HIDDEN_GLOBAL_OFFSET_X, hidden_global_offset_x, 40, 8)                                       \
    X(HIDDEN_GLOBAL_OFFSET_Y, hidden_global_offset_y, 48, 8)                                       \
    X(HIDDEN_GLOBAL_OFFSET_Z, hidden_global_offset_z, 56, 8)                                       \
    X(HIDDEN_GRID_DIMS, hidden_grid_dims, 64, 2)                                                   \
    X(HIDDEN_PRINTF_BUFFER, hidden_printf_buffer, 72, 8)                                           \
    X(HIDDEN_HOSTCALL_BUFFER, hidden_hostcall_buffer, 80, 8)                                       \
    X(HIDDEN_MULTIGRID_SYNC_ARG, hidden_multigrid_sync_arg, 88, 8)                                 \
    X(HIDDEN_HEAP_V1, hidden_heap_v1, 96, 8)                                                       \
    X(HIDDEN_DEFAULT_QUEUE, hidden_default_queue, 104, 8)                                          \
    X(HIDDEN_COMPLETION_ACTION, hidden_completion_action, 112, 8)                                  \
    X(HIDDEN_DYNAMIC_LDS_SIZE, hidden_dynamic_lds_size, 120, 4)                                    \
    X(HIDDEN_PRIVATE_BASE, hidden_private_base, 192, 4)                                            \
    X(HIDDEN_SHARED_BASE, hidden_shared_base, 196, 4)                                              \
    X(HIDDEN_QUEUE_PTR, hidden_queue_ptr, 200, 8)

/* The kinds from OBJECT_ARG_HIDDEN_NONE on are hidden. */
enum object_arg_kind {
#define X(id, name, offset, size) OBJECT_ARG_##id,
    OBJECT_ARG_KINDS(X)
#undef X
        OBJECT_ARG_KIND_COUNT
};

/* In both structs, an optional field that is zero or empty is left out of the metadata. */
struct object_arg {
    uint32_t kind; /* enum object_arg_kind */
    uint32_t offset, size, pointee_align;
    struct str name, type_name;
    struct str address_space;         /* private, global, constant, local, generic or region */
    struct str access, actual_access; /* read_only, write_only or read_write */
    bool is_const, is_restrict, is_volatile, is_pipe;
};

struct object_kernel {
    struct str name;
    uint32_t entry_symbol;      /* the code */
    uint32_t descriptor_symbol; /* NAME.kd */
    struct object_descriptor descriptor;

    /* False for hand-written code that has a descriptor alone: then the rest is zero. The
     * metadata's segment sizes, wavefront size, stack flag and processor mode are those of the
     * descriptor. */
    bool has_metadata;
    VEC(struct object_arg) args; /* explicit, then hidden */
    uint32_t kernarg_segment_align, max_flat_workgroup_size;
    uint32_t sgpr_count, vgpr_count, agpr_count, sgpr_spill_count, vgpr_spill_count;
    uint32_t reqd_workgroup_size[3], workgroup_size_hint[3];
    uint32_t max_num_workgroups[3];
    uint32_t uniform_work_group_size;
    uint32_t language_version[2];
    struct str language, vec_type_hint, device_enqueue_symbol;
    struct str kind; /* init or fini */
};

/* What the assembler assumes where a directive is missing. Start from this. */
struct object_descriptor object_descriptor_defaults(const struct isa_target *target);
/* The SGPRs that a kernel takes: next_free_sgpr and what the reserve_ fields add. */
uint32_t object_descriptor_sgpr_count(const struct isa_target *target,
                                      const struct object_descriptor *descriptor);

/* The inst_pref_size that fetches this much code ahead, or as much of it as the field allows. */
uint32_t object_prefetch_size(const struct isa_target *target, uint64_t code_size);

/* A hidden argument as versions 5 and 6 place it, in a block that starts at `block_offset`. */
struct object_arg object_hidden_arg(enum object_arg_kind kind, uint32_t block_offset);

#endif
