/* The registers that a kernel starts with, its first instructions, and its descriptor. */
#include "abi/convention.h"
#include "abi/module.h"

enum { MOST_USER_SGPRS = 16, PRELOAD_HEADER_SIZE = 256 };

/* Gives the next `count` SGPRs if `enabled`, which is a field of the descriptor, is set. */
static isa_code take_sgprs(uint32_t *next, uint32_t enabled, uint32_t count)
{
    if (!enabled)
        return ISA_NONE;
    *next += count;
    return ISA_SGPR(*next - count);
}

/* How many dwords the leading `inreg` arguments take, as far as they fit. */
static uint32_t preloaded_dwords(const struct abi_function *function, uint32_t room)
{
    const struct ir_signature *signature = &function->func->signature;
    uint32_t dwords = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct object_arg *arg = &function->kernel.args.data[i];
        uint32_t end = (uint32_t)divide_up(arg->offset + arg->size, 4);
        unsigned flags = signature->parameters[i].flags;
        if (!(flags & IR_PARAMETER_INREG) || flags & IR_PARAMETER_BYREF || end > room)
            break;
        dwords = end;
    }
    return dwords;
}

/* In the order of "Initial Kernel Execution State" in LLVM's guide. */
static void assign_sgprs(struct abi_function *function, uint32_t needs)
{
    const struct isa_target *target = &function->target;
    struct object_descriptor *descriptor = &function->kernel.descriptor;
    struct abi_place *inputs = function->inputs;
    bool has_scratch_buffer = abi_scratch_is_buffer(target);
    descriptor->user_sgpr_private_segment_buffer = has_scratch_buffer;
    descriptor->user_sgpr_dispatch_ptr = needs >> ABI_DISPATCH_POINTER & 1;
    descriptor->user_sgpr_queue_ptr = needs >> ABI_QUEUE_POINTER & 1;
    descriptor->user_sgpr_kernarg_segment_ptr = descriptor->kernarg_size > 0;
    descriptor->user_sgpr_dispatch_id = needs >> ABI_DISPATCH_ID & 1;
    descriptor->user_sgpr_flat_scratch_init = has_scratch_buffer && needs & ABI_NEEDS_FLAT_SCRATCH;

    uint32_t next = 0;
    take_sgprs(&next, has_scratch_buffer, 4);
    const uint32_t pairs[] = {descriptor->user_sgpr_dispatch_ptr, descriptor->user_sgpr_queue_ptr,
                              descriptor->user_sgpr_kernarg_segment_ptr,
                              descriptor->user_sgpr_dispatch_id};
    for (unsigned i = 0; i < COUNT_OF(pairs); i++)
        inputs[ABI_DISPATCH_POINTER + i] =
            (struct abi_place){take_sgprs(&next, pairs[i], 2), 0, 64};
    function->flat_scratch_init = take_sgprs(&next, descriptor->user_sgpr_flat_scratch_init, 2);
    if (isa_has(target, FEATURE_KERNARG_PRELOAD)) {
        uint32_t dwords = preloaded_dwords(function, MOST_USER_SGPRS - next);
        descriptor->user_sgpr_kernarg_preload_length = dwords;
        function->first_preloaded = take_sgprs(&next, dwords, dwords);
    }

    const uint32_t ids[] = {1, needs >> ABI_GROUP_ID_Y & 1, needs >> ABI_GROUP_ID_Z & 1};
    descriptor->system_sgpr_workgroup_id_y = ids[1];
    descriptor->system_sgpr_workgroup_id_z = ids[2];
    if (isa_has(target, FEATURE_USER_SGPR_INIT16_BUG) && target->wave_size == 32)
        next = MAX(next, MOST_USER_SGPRS - ids[0] - ids[1] - ids[2]);
    descriptor->user_sgpr_count = next;
    for (unsigned i = 0; i < COUNT_OF(ids); i++)
        inputs[ABI_GROUP_ID_X + i] = isa_has(target, FEATURE_ARCHITECTED_SGPRS)
                                         ? abi_place_in_call(target, ABI_GROUP_ID_X + i)
                                         : (struct abi_place){take_sgprs(&next, ids[i], 1), 0, 32};
    if (!ids[2])
        inputs[ABI_GROUP_ID_Y].bits = 32;
    function->scratch_wave_offset = take_sgprs(&next, has_scratch_buffer, 1);
    descriptor->next_free_sgpr = next;
}

static void assign_vgprs(struct abi_function *function, uint32_t needs)
{
    enum { PACKED_BITS = 10 };
    uint32_t highest = 0;
    for (uint32_t i = 0; i < 3; i++)
        if (needs >> (ABI_ITEM_ID_X + i) & 1 && function->max_item_id[i])
            highest = i;
    bool is_packed = highest && isa_has(&function->target, FEATURE_PACKED_WORKITEM_IDS);
    for (uint32_t i = 0; i <= highest; i++)
        function->inputs[ABI_ITEM_ID_X + i] =
            is_packed ? (struct abi_place){ISA_VGPR0, (uint8_t)(i * PACKED_BITS), PACKED_BITS}
                      : (struct abi_place){ISA_VGPR(i), 0, 32};
    function->kernel.descriptor.system_vgpr_workitem_id = highest;
    function->kernel.descriptor.next_free_vgpr = is_packed ? 1 : highest + 1;
}

static void put_instruction(const struct abi_function *function, struct isa_inst inst)
{
    uint32_t words[ISA_MAX_WORDS];
    size_t count = isa_encode(&function->target, &inst, words);
    buffer_put(&function->module->object->sections.data[function->section].bytes, words, count * 4);
}

/* Firmware that preloads arguments enters after this header. Older firmware runs it. */
static void put_preload_header(const struct abi_function *function)
{
    static const uint16_t loads[] = {S_LOAD_B32, S_LOAD_B64, S_LOAD_B128, S_LOAD_B256};
    struct object *object = function->module->object;
    const struct buffer *bytes = &object->sections.data[function->section].bytes;
    size_t body = bytes->size + PRELOAD_HEADER_SIZE;
    uint32_t count = function->kernel.descriptor.user_sgpr_kernarg_preload_length;
    for (uint32_t done = 0; done < count;) {
        uint32_t reg = function->first_preloaded + done;
        unsigned log2 = MIN(bit_length(count - done), COUNT_OF(loads)) - 1;
        if ((reg - ISA_SGPR0) % 4)
            log2 = MIN(log2, trailing_zeros(reg - ISA_SGPR0));
        struct isa_inst load = {.op = loads[log2], .defs = {(isa_code)reg}};
        load.uses[SLOT_SMEM_BASE] = function->inputs[ABI_KERNARG_POINTER].reg;
        load.mods.offset = (int32_t)done * 4;
        put_instruction(function, load);
        done += 1U << log2;
    }
    struct isa_wait wait = ISA_WAIT_NOTHING;
    wait.count[COUNTER_DS] = 0;
    put_instruction(
        function,
        (struct isa_inst){.op = S_WAITCNT, .mods.imm = isa_pack_waitcnt(&function->target, wait)});
    put_instruction(function, (struct isa_inst){.op = S_BRANCH,
                                                .mods.imm = (int32_t)(body - bytes->size) / 4 - 1});
    object_align(object, function->section, PRELOAD_HEADER_SIZE);
}

/* As OpenCL C spells it: "uint4". */
static struct str vector_type_hint(const struct ir_func *func)
{
    static const char names[][8] = {[IR_I8] = "char",   [IR_I16] = "short", [IR_I32] = "int",
                                    [IR_I64] = "long",  [IR_F16] = "half",  [IR_F32] = "float",
                                    [IR_F64] = "double"};
    const struct ir_annotation *hint = abi_annotation(func, "vec_type_hint", 0);
    const struct ir_annotation *is_signed = abi_annotation(func, "vec_type_hint", 1);
    const struct ir_type_info *type = hint ? ir_type_info(func->module, hint->type) : NULL;
    if (!type || !is_signed || type->element >= COUNT_OF(names) || !names[type->element][0])
        return STR("");
    struct buffer text = {.arena = func->module->arena};
    buffer_printf(&text, "%s%s", type->element <= IR_I64 && !is_signed->number ? "u" : "",
                  names[type->element]);
    if (type->kind == IR_KIND_VECTOR)
        buffer_put_decimal(&text, (int64_t)type->count);
    return buffer_str(&text);
}

static void describe_launch(const struct ir_func *func, struct object_kernel *kernel)
{
    for (uint32_t i = 0; i < 3; i++) {
        const struct ir_annotation *hint = abi_annotation(func, "work_group_size_hint", i);
        kernel->workgroup_size_hint[i] = hint ? (uint32_t)hint->number : 0;
    }
    abi_numbers_of(func, "amdgpu-max-num-workgroups", kernel->max_num_workgroups, 3);
    for (uint32_t i = 0; i < 3; i++) {
        if (kernel->max_num_workgroups[i] == UINT32_MAX) /* no bound */
            kernel->max_num_workgroups[i] = 0;
    }
    kernel->device_enqueue_symbol = abi_runtime_handle(func);
    const struct str *uniform = ir_find_attribute(func, "uniform-work-group-size");
    kernel->uniform_work_group_size = uniform && !str_is(*uniform, "false");
    kernel->vec_type_hint = vector_type_hint(func);
    if (func->module->opencl_version[0]) {
        kernel->language = STR("OpenCL C");
        memcpy(kernel->language_version, func->module->opencl_version,
               sizeof kernel->language_version);
    }
    if (ir_find_attribute(func, "device-init"))
        kernel->kind = STR("init");
    else if (ir_find_attribute(func, "device-fini"))
        kernel->kind = STR("fini");
}

void abi_begin_kernel(struct abi_function *function)
{
    uint32_t global = function->global;
    uint32_t needs = function->module->nodes[global].needs;
    function->kernel.name = function->module->ir->globals.data[global].name;
    function->kernel.entry_symbol = function->symbol;
    function->kernel.descriptor.group_segment_fixed_size = function->lds_size;
    describe_launch(function->func, &function->kernel);
    assign_sgprs(function, needs);
    assign_vgprs(function, needs);
    if (function->first_preloaded)
        put_preload_header(function);
}

enum { LONGEST_SET_UP = 8 };

struct set_up {
    struct isa_inst insts[LONGEST_SET_UP];
    uint32_t count;
};

static void add_wave_offset(struct set_up *code, isa_code sum, isa_code pair, isa_code offset)
{
    code->insts[code->count++] =
        (struct isa_inst){.op = S_ADD_U32, .defs = {sum}, .uses = {pair, offset}};
    code->insts[code->count++] = (struct isa_inst){
        .op = S_ADDC_U32, .defs = {(isa_code)(sum + 1)}, .uses = {(isa_code)(pair + 1), ISA_ZERO}};
}

static void set_up_flat_scratch(const struct abi_function *function, struct set_up *code)
{
    enum { FLAT_SCRATCH_LOW = 20, ALL_32_BITS = 31 << 11 };
    isa_code pair = function->flat_scratch_init;
    bool has_name = function->target.generation == GFX9;
    add_wave_offset(code, has_name ? ISA_FLAT_SCRATCH : pair, pair, function->scratch_wave_offset);
    for (int half = 0; half < 2 && !has_name; half++)
        code->insts[code->count++] = (struct isa_inst){
            .op = S_SETREG_B32,
            .uses = {(isa_code)(pair + half)},
            .mods.imm = ALL_32_BITS | (FLAT_SCRATCH_LOW + half),
        };
}

static void prepend(struct mir_code *code, const struct set_up *first)
{
    struct arena *arena = code->func->arena;
    uint32_t old_count = code->insts.count;
    (void)vec_extend(arena, &code->insts, first->count);
    (void)vec_extend(arena, &code->notes, first->count);
    memmove(code->insts.data + first->count, code->insts.data,
            old_count * sizeof *code->insts.data);
    memmove(code->notes.data + first->count, code->notes.data,
            old_count * sizeof *code->notes.data);
    memcpy(code->insts.data, first->insts, first->count * sizeof *code->insts.data);
    memset(code->notes.data, 0, first->count * sizeof *code->notes.data);
    code->blocks.data[0].count += first->count;
    for (uint32_t i = 1; i < code->blocks.count; i++)
        code->blocks.data[i].first += first->count;
}

void abi_set_up_scratch(const struct abi_function *function, struct mir_code *code)
{
    bool has_stack = abi_moves_stack_pointer(&function->frame);
    if (!function->is_kernel || (!code->frame_size && !has_stack))
        return;
    if (function->asm_takes_stack_registers)
        diag_fail(function->module->arena->diag,
                  "inline asm takes s[0:3] or s32, which this kernel needs for its stack");
    struct set_up first = {0};
    if (function->flat_scratch_init)
        set_up_flat_scratch(function, &first);
    if (function->scratch_wave_offset)
        add_wave_offset(&first, ABI_SCRATCH_RESOURCE, ABI_SCRATCH_RESOURCE,
                        function->scratch_wave_offset);
    if (has_stack) {
        uint32_t top = (uint32_t)round_up(code->frame_size, ABI_STACK_ALIGNMENT) *
                       abi_stack_scale(&function->target);
        isa_code constant = isa_inline_constant(&function->target, TYPE_B32, top);
        first.insts[first.count++] = (struct isa_inst){.op = S_MOV_B32,
                                                       .defs = {ABI_STACK_POINTER},
                                                       .uses = {constant ? constant : ISA_LITERAL},
                                                       .literal = top};
        code->sgprs = MAX(code->sgprs, ABI_STACK_POINTER + 1 - ISA_SGPR0);
    }
    if (first.count)
        prepend(code, &first);
}

static void describe_stack(struct abi_function *function, const struct abi_usage *usage)
{
    enum { GUESSED_STACK_V4 = 16384 }; /* that version cannot leave the size to the runtime */
    struct object_descriptor *descriptor = &function->kernel.descriptor;
    uint32_t size = usage->stack_size;
    if (function->module->object->version > 4)
        descriptor->uses_dynamic_stack = usage->has_dynamic_stack;
    else if (usage->has_dynamic_stack)
        size += GUESSED_STACK_V4;
    if (size > abi_largest_stack(&function->target))
        diag_fail(function->module->arena->diag,
                  "kernel %.*s needs %u bytes of stack for each lane; the most is %u",
                  STR_ARG(function->kernel.name), size, abi_largest_stack(&function->target));
    descriptor->private_segment_fixed_size = size;
    descriptor->enable_private_segment =
        size || usage->has_dynamic_stack || function->frame.has_calls;
}

void abi_end_kernel(struct abi_function *function)
{
    const struct isa_target *target = &function->target;
    const struct abi_usage *usage = &function->module->nodes[function->global].usage;
    struct object_kernel *kernel = &function->kernel;
    struct object_descriptor *descriptor = &kernel->descriptor;
    describe_stack(function, usage);

    uint32_t vgprs = MAX(descriptor->next_free_vgpr, usage->vgprs);
    descriptor->next_free_vgpr = isa_total_vgprs(target, vgprs, usage->agprs);
    if (isa_has(target, FEATURE_AGPRS))
        descriptor->accum_offset = (uint32_t)round_up(vgprs, 4);
    descriptor->next_free_sgpr = MAX(descriptor->next_free_sgpr, usage->sgprs);
    descriptor->reserve_vcc = usage->uses_vcc;
    descriptor->reserve_flat_scratch =
        function->flat_scratch_init || !abi_scratch_is_buffer(target);
    kernel->sgpr_count = object_descriptor_sgpr_count(target, descriptor);
    kernel->vgpr_count = descriptor->next_free_vgpr;
    kernel->agpr_count = usage->agprs;
    descriptor->inst_pref_size =
        object_prefetch_size(target, function->module->object->symbols.data[function->symbol].size);
    if (isa_waves_for_vgprs(target, kernel->vgpr_count) <
        isa_min_waves(target, function->max_group_size))
        diag_report(
            function->module->arena->diag, DIAG_WARNING, NULL, NULL,
            "kernel %.*s and its callees use %u vector registers, too many for a work-group of %u",
            STR_ARG(kernel->name), kernel->vgpr_count, function->max_group_size);
    object_add_kernel(function->module->object, kernel);
}
