/* The intrinsics of ir/intrinsics/memory.inc, but for buffers, images and those that
 * opt_expand_memory rewrote. */
#include "abi/convention.h"
#include "lower/access.h"

static ir_value input_or_zero(struct lower *lower, ir_value high, enum abi_input input)
{
    ir_value value = lower_input(lower, input);
    return value ? value : lower_zero(lower, lower_type_of(lower, high)->bits / 32);
}

static ir_value kernarg_segment(struct lower *lower)
{
    isa_code reg = lower->abi->inputs[ABI_KERNARG_POINTER].reg;
    return lower->abi->is_kernel && reg ? lower_input_register(lower, reg, 2) : lower_i64(lower, 0);
}

static ir_value wave_id(struct lower *lower, ir_value high)
{
    enum { FIELD_SHIFT = 25, FIELD_BITS = 5 };
    if (!isa_has(lower->target, FEATURE_ARCHITECTED_SGPRS))
        lower_require_op(lower, high, 0);
    ir_value word = lower_input_register(lower, ISA_TTMP(8), 1);
    return lower_extend(lower, lower_op_constant(lower, IR_LSHR, word, FIELD_SHIFT), FIELD_BITS,
                        false, 1);
}

static ir_value is_in_aperture(struct lower *lower, ir_value high_pointer, enum ir_space space)
{
    ir_value aperture = lower_aperture(lower, space);
    return lower_compare(lower, IR_EQ, IR_I32,
                         lower_dword(lower, lower_scalar(lower, high_pointer), 1), aperture);
}

static ir_value frame_query(struct lower *lower, ir_value high, ir_value own)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    uint32_t dwords = lower_type_of(lower, high)->bits / 32;
    if (lower->abi->is_kernel || lower_constant_operand(lower, inst->few[0]) ||
        dwords != ir_dwords(lower->low, own))
        return lower_zero(lower, dwords);
    return own;
}

/* The value of an intrinsic that touches no memory, or 0. */
static ir_value lower_query(struct lower *lower, ir_value high, enum ir_intrinsic intrinsic)
{
    const ir_value *operands = ir_operands(ir_inst(lower->high, high));
    switch (intrinsic) {
    case INTRINSIC_AMDGCN_WORKITEM_ID_X:
    case INTRINSIC_AMDGCN_WORKITEM_ID_Y:
    case INTRINSIC_AMDGCN_WORKITEM_ID_Z:
        return lower_input(lower, ABI_ITEM_ID_X + intrinsic - INTRINSIC_AMDGCN_WORKITEM_ID_X);
    case INTRINSIC_AMDGCN_WORKGROUP_ID_X:
    case INTRINSIC_AMDGCN_WORKGROUP_ID_Y:
    case INTRINSIC_AMDGCN_WORKGROUP_ID_Z:
        return lower_input(lower, ABI_GROUP_ID_X + intrinsic - INTRINSIC_AMDGCN_WORKGROUP_ID_X);
    case INTRINSIC_AMDGCN_WAVE_ID:
        return wave_id(lower, high);
    case INTRINSIC_AMDGCN_DISPATCH_ID:
        return lower_input(lower, ABI_DISPATCH_ID);
    case INTRINSIC_AMDGCN_DISPATCH_PTR:
        return lower_input(lower, ABI_DISPATCH_POINTER);
    case INTRINSIC_AMDGCN_QUEUE_PTR:
        return lower_input(lower, ABI_QUEUE_POINTER);
    case INTRINSIC_AMDGCN_IMPLICITARG_PTR:
        return input_or_zero(lower, high, ABI_KERNARG_POINTER);
    case INTRINSIC_AMDGCN_KERNARG_SEGMENT_PTR:
        return kernarg_segment(lower);
    case INTRINSIC_AMDGCN_GROUPSTATICSIZE:
        if (!lower->abi->is_kernel)
            diag_fail(lower->diag, "only a kernel can call llvm.amdgcn.groupstaticsize");
        return lower_i32(lower, lower->abi->lds_size);
    case INTRINSIC_AMDGCN_IS_PRIVATE:
        return is_in_aperture(lower, operands[0], IR_SPACE_PRIVATE);
    case INTRINSIC_AMDGCN_IS_SHARED:
        return is_in_aperture(lower, operands[0], IR_SPACE_LDS);
    case INTRINSIC_AMDGCN_ADDRSPACECAST_NONNULL:
        return lower_cast_pointer(lower, lower_scalar(lower, operands[0]),
                                  lower_type_of(lower, operands[0])->space,
                                  lower_type_of(lower, high)->space, false);
    case INTRINSIC_RETURNADDRESS:
        return frame_query(lower, high, lower->frame->return_address);
    case INTRINSIC_FRAMEADDRESS:
        return frame_query(lower, high, lower->frame->address);
    default:
        return 0;
    }
}

static struct lower_place list_place(struct lower *lower, ir_value high_pointer)
{
    return lower_place_of(lower, high_pointer, (struct ir_access){.alignment_log2 = 2});
}

static void set_list(struct lower *lower, ir_value high_pointer, ir_value next_argument)
{
    if (!next_argument)
        diag_fail(lower->diag, "llvm.va_start is called in a function that is not variadic");
    struct lower_place place = list_place(lower, high_pointer);
    lower_store(lower, &place, next_argument, 8);
}

/* Operands: the source, the LDS address of lane 0, the size, an offset for both, the policy. */
static void lower_load_to_lds(struct lower *lower, ir_value high, const ir_value *operands)
{
    struct lower_place place =
        lower_place_of(lower, operands[0], lower_intrinsic_access(lower, high));
    ir_value source = lower_scalar(lower, operands[0]);
    bool is_buffer = place.access.space == IR_SPACE_BUFFER;
    if (!is_buffer && ir_dwords(lower->low, source) != 2)
        lower_require_op(lower, high, 0);
    place.access.space = is_buffer ? IR_SPACE_BUFFER : IR_SPACE_GLOBAL;
    place.operands[IR_ADDRESS] = is_buffer ? lower_dword(lower, source, 0) : source;
    place.offset = (int32_t)lower_constant_operand(lower, operands[3]);
    lower_set_cache_policy(lower, &place.access, lower_constant_operand(lower, operands[4]));
    place.access.is_async =
        lower_call_record(lower, high).intrinsic >= INTRINSIC_AMDGCN_GLOBAL_LOAD_ASYNC_LDS;
    lower_into_lds(lower, high, &place, operands[1], lower_constant_operand(lower, operands[2]));
}

void lower_into_lds(struct lower *lower, ir_value high, struct lower_place *source,
                    ir_value high_destination, uint32_t size)
{
    /* Before gfx942, and for buffers, it is an ordinary load with the `lds` bit. */
    static const struct {
        uint16_t own, global, buffer;
    } ops[] = {
        [1] = {GLOBAL_LOAD_LDS_U8, GLOBAL_LOAD_U8, BUFFER_LOAD_U8},
        [2] = {GLOBAL_LOAD_LDS_U16, GLOBAL_LOAD_U16, BUFFER_LOAD_U16},
        [4] = {GLOBAL_LOAD_LDS_B32, GLOBAL_LOAD_B32, BUFFER_LOAD_B32},
        [12] = {GLOBAL_LOAD_LDS_B96, 0, BUFFER_LOAD_B96},
        [16] = {GLOBAL_LOAD_LDS_B128, 0, BUFFER_LOAD_B128},
    };
    struct ir_access *access = &source->access;
    unsigned row = size < COUNT_OF(ops) && lower->target->generation <= GFX10 ? size : 0;
    unsigned op = lower_require_op(
        lower, high, lower_supports(lower, ops[row].own) ? ops[row].own : ops[row].global);
    access->machine_op = (uint16_t)(access->space == IR_SPACE_BUFFER ? ops[row].buffer : op);
    access->modifiers.lds = access->machine_op != ops[row].own;
    access->size = size;
    access->object = 0;
    access->flags |= IR_ACCESS_INTO_LDS;
    lower_access(lower, IR_STORE, source, IR_VOID, 0, lower_scalar(lower, high_destination));
}

/* Each lane gets bytes that others addressed. */
static void lower_transposed_load(struct lower *lower, ir_value high, unsigned op)
{
    ir_value pointer = ir_inst(lower->high, high)->few[0];
    struct lower_place place = lower_place_of(lower, pointer, lower_intrinsic_access(lower, high));
    uint32_t dwords = isa_operand_dwords(lower->target, &isa_shape(op)->defs[0]);
    place.access.machine_op = (uint16_t)lower_require_op(
        lower, high, lower_type_of(lower, high)->bits == dwords * 32 ? op : 0);
    place.access.size = dwords * 4;
    place.access.flags = (place.access.flags & ~IR_ACCESS_INVARIANT) | IR_ACCESS_SWIZZLED;
    lower_define(lower, high,
                 lower_access(lower, IR_LOAD, &place, ir_dwords_type(&lower->module->types, dwords),
                              IR_DIVERGENT | IR_VECTOR_UNIT | IR_CONVERGENT, 0));
}

static void lower_ordered_add(struct lower *lower, ir_value high, const ir_value *operands)
{
    struct lower_place place =
        lower_place_of(lower, operands[0], lower_intrinsic_access(lower, high));
    place.access.machine_op =
        (uint16_t)lower_require_op(lower, high, GLOBAL_ATOMIC_ORDERED_ADD_B64);
    place.access.size = 8;
    lower_define(lower, high,
                 lower_access(lower, IR_ATOMIC, &place, IR_I64, IR_DIVERGENT | IR_VECTOR_UNIT,
                              lower_scalar(lower, operands[1])));
}

static void leave_to_selection(struct lower *lower, ir_value high, enum ir_intrinsic intrinsic)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    ir_value operands[IR_INLINE_OPERANDS];
    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = lower_scalar(lower, inst->few[i]);
    ir_type type = inst->type == IR_VOID || inst->type == IR_I1 ? inst->type : IR_I32;
    ir_value value = lower_keep_intrinsic(lower, intrinsic, type, operands, inst->operand_count);
    if (type != IR_VOID)
        lower_define(lower, high, value);
}

/* Selection takes these one dword, or one lane mask, at a time. */
static void lower_for_whole_wave(struct lower *lower, ir_value high, enum ir_intrinsic intrinsic)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    if (inst->type == IR_I1 && intrinsic == INTRINSIC_AMDGCN_STRICT_WWM) {
        leave_to_selection(lower, high, intrinsic);
        return;
    }
    uint32_t count = (lower_type_of(lower, high)->bits + 31) / 32;
    ir_value *dwords = arena_new_uninit(lower->scratch, ir_value, count);
    for (uint32_t i = 0; i < count; i++) {
        ir_value operands[2];
        for (uint32_t j = 0; j < inst->operand_count; j++)
            operands[j] = lower_dword(lower, lower_to_bytes(lower, inst->few[j]), i);
        dwords[i] = lower_keep_intrinsic(lower, intrinsic, IR_I32, operands, inst->operand_count);
    }
    lower_define_part(lower, high, (struct lower_part){lower_concat(lower, dwords, count), 0});
}

static void lower_stack_intrinsic(struct lower *lower, ir_value high, ir_value pointer,
                                  enum ir_intrinsic intrinsic)
{
    if (lower_type_of(lower, pointer)->space != IR_SPACE_PRIVATE)
        diag_fail(lower->diag, "the stack pointer is in address space 5");
    lower->abi->frame.has_dynamic_alloca = true;
    leave_to_selection(lower, high, intrinsic);
}

bool lower_memory_intrinsic(struct lower *lower, ir_value high)
{
    const ir_value *operands = ir_operands(ir_inst(lower->high, high));
    enum ir_intrinsic intrinsic = ir_intrinsic_of(lower->high, ir_inst(lower->high, high));
    if (ir_intrinsic_group(intrinsic) != INTRINSIC_GROUP_MEMORY)
        return false;
    if (lower_buffer_intrinsic(lower, high) || lower_image_intrinsic(lower, high))
        return true;
    ir_value answer = lower_query(lower, high, intrinsic);
    if (answer) {
        lower_define(lower, high, answer);
        return true;
    }
    switch (intrinsic) {
    case INTRINSIC_VA_START:
        set_list(lower, operands[0], lower->frame->variadic_pointer);
        break;
    case INTRINSIC_VA_COPY: {
        struct lower_place source = list_place(lower, operands[1]);
        set_list(lower, operands[0], lower_load(lower, &source, 8));
        break;
    }
    case INTRINSIC_VA_END:
    case INTRINSIC_AMDGCN_S_PREFETCH_DATA: /* hints */
    case INTRINSIC_AMDGCN_S_BUFFER_PREFETCH_DATA:
        break;
    case INTRINSIC_AMDGCN_SET_INACTIVE:
    case INTRINSIC_AMDGCN_STRICT_WWM:
    case INTRINSIC_AMDGCN_WWM:
        lower_for_whole_wave(lower, high, MIN(intrinsic, INTRINSIC_AMDGCN_STRICT_WWM));
        break;
    case INTRINSIC_STACKSAVE:
        lower_stack_intrinsic(lower, high, high, intrinsic);
        break;
    case INTRINSIC_STACKRESTORE:
        lower_stack_intrinsic(lower, high, operands[0], intrinsic);
        break;
    case INTRINSIC_AMDGCN_GLOBAL_LOAD_LDS:
    case INTRINSIC_AMDGCN_LOAD_TO_LDS:
    case INTRINSIC_AMDGCN_GLOBAL_LOAD_ASYNC_LDS:
    case INTRINSIC_AMDGCN_LOAD_ASYNC_TO_LDS:
        lower_load_to_lds(lower, high, operands);
        break;
    case INTRINSIC_AMDGCN_DS_READ_TR4_B64:
    case INTRINSIC_AMDGCN_DS_READ_TR6_B96:
    case INTRINSIC_AMDGCN_DS_READ_TR8_B64:
    case INTRINSIC_AMDGCN_DS_READ_TR16_B64:
    case INTRINSIC_AMDGCN_GLOBAL_LOAD_TR_B64:
    case INTRINSIC_AMDGCN_GLOBAL_LOAD_TR_B128: {
        static const uint16_t ops[] = {DS_LOAD_B64_TR_B4,  DS_LOAD_B96_TR_B6,  DS_LOAD_B64_TR_B8,
                                       DS_LOAD_B64_TR_B16, GLOBAL_LOAD_TR_B64, GLOBAL_LOAD_TR_B128};
        lower_transposed_load(lower, high, ops[intrinsic - INTRINSIC_AMDGCN_DS_READ_TR4_B64]);
        break;
    }
    case INTRINSIC_AMDGCN_GLOBAL_ATOMIC_ORDERED_ADD_B64:
        lower_ordered_add(lower, high, operands);
        break;
    default:
        leave_to_selection(lower, high, intrinsic);
    }
    return true;
}
