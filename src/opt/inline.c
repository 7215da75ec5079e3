/* Copies a callee's blocks in place of one call. */
#include "ir/intrinsic.h"
#include "opt/edit.h"
#include "opt/module.h"

enum { MOST_BYVAL_BYTES = 256 };

static bool needs_own_frame(const struct ir_func *func, const struct ir_inst *inst)
{
    if (inst->op == IR_ALLOCA)
        return inst->block != 0 || ir_inst(func, inst->few[0])->op != IR_CONSTANT;
    enum ir_intrinsic intrinsic = ir_intrinsic_of(func, inst);
    return intrinsic == INTRINSIC_RETURNADDRESS || intrinsic == INTRINSIC_FRAMEADDRESS;
}

bool opt_can_be_inlined(const struct ir_func *callee)
{
    const struct ir_signature *signature = &callee->signature;
    if (signature->variadic || signature->convention == IR_CONVENTION_KERNEL)
        return false;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct ir_parameter *parameter = &signature->parameters[i];
        uint64_t size = ir_type_info(callee->module, parameter->pointee)->size;
        if (parameter->flags & IR_PARAMETER_BYVAL &&
            (size == 0 || size > MOST_BYVAL_BYTES ||
             parameter->type != IR_POINTER + IR_SPACE_PRIVATE))
            return false;
    }
    for (uint32_t block = 0; block < callee->blocks.count; block++) {
        const vec_u32 *insts = &ir_block(callee, block)->insts;
        for (uint32_t i = 0; i < insts->count; i++)
            if (needs_own_frame(callee, ir_inst(callee, insts->data[i])))
                return false;
    }
    return true;
}

bool opt_call_fits(const struct ir_func *func, const struct ir_inst *call,
                   const struct ir_func *callee)
{
    const struct ir_signature *signature = &callee->signature;
    if (call->type != signature->result.type || call->operand_count != signature->count + 1)
        return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (ir_inst(func, ir_operands(call)[i])->type != signature->parameters[i].type)
            return false;
    return true;
}

/* The callee's own copy of a byval argument. Bytes, so that padding which a union fills is kept. */
static ir_value copy_argument(const struct opt_cursor *cursor, const struct ir_parameter *parameter,
                              ir_value source)
{
    struct ir_func *func = cursor->func;
    struct ir_type_info info = *ir_type_info(func->module, parameter->pointee);
    uint32_t alignment = parameter->alignment ? parameter->alignment : info.alignment;
    uint32_t access = opt_add_access(
        func->module, (struct ir_access){.space = IR_SPACE_PRIVATE,
                                         .alignment_log2 = (uint8_t)trailing_zeros(alignment),
                                         .size = (uint32_t)info.size});
    ir_type bytes = ir_vector_type(&func->module->types, IR_I8, (uint32_t)info.size);
    ir_value slot = opt_add(cursor, IR_ALLOCA, parameter->type, access,
                            (ir_value[]){ir_constant(func, IR_I32, 1)}, 1);
    ir_value contents = opt_add(cursor, IR_LOAD, bytes, access, &source, 1);
    opt_add(cursor, IR_STORE, IR_VOID, access, (ir_value[]){slot, contents}, 2);
    return slot;
}

/* Makes the call, which now starts block `rest`, a phi of the one returned value. */
static void receive_result(struct ir_func *func, uint32_t entry, uint32_t rest)
{
    vec_u32 *insts = &ir_block(func, rest)->insts;
    ir_type type = ir_inst(func, insts->data[0])->type;
    uint32_t exit = entry;
    while (exit < func->blocks.count && ir_inst(func, ir_terminator(func, exit))->op != IR_RETURN)
        exit++;
    ir_value result = 0;
    if (exit < func->blocks.count) {
        result = ir_inst(func, vec_pop(&ir_block(func, exit)->insts))->few[0];
        ir_emit_jump(func, exit, rest);
    }
    if (type == IR_VOID) {
        memmove(insts->data, insts->data + 1, --insts->count * sizeof *insts->data);
        return;
    }
    ir_value phi = ir_new_phi(func, type, &result, &exit, exit < func->blocks.count);
    *ir_inst(func, insts->data[0]) = *ir_inst(func, phi);
    ir_inst(func, insts->data[0])->block = rest;
}

uint32_t opt_inline_call(struct ir_func *func, uint32_t block, uint32_t position,
                         const struct ir_func *callee, vec_u32 *allocas, struct arena *scratch)
{
    struct ir_inst call = *ir_inst(func, ir_block(func, block)->insts.data[position]);
    uint32_t rest = ir_split_block(func, block, position);
    struct opt_cursor cursor = {func, block, call.location};
    struct arena_mark mark = arena_mark(scratch);
    struct opt_cloner cloner = {func, callee, arena_new(scratch, ir_value, callee->insts.count),
                                false};
    ir_value first_new = func->insts.count;
    func->withdrawn_flags |= ~ir_float_flags(callee);
    for (uint32_t i = 0; i < callee->signature.count; i++) {
        const struct ir_parameter *parameter = &callee->signature.parameters[i];
        ir_value argument = ir_operands(&call)[i];
        cloner.copies[i + 1] = parameter->flags & IR_PARAMETER_BYVAL
                                   ? copy_argument(&cursor, parameter, argument)
                                   : argument;
    }
    uint32_t entry = opt_clone_blocks(&cloner, 0, callee->blocks.count - 1);
    arena_rewind(scratch, mark);
    ir_emit_jump(func, block, entry);
    receive_result(func, entry, rest);
    for (ir_value value = first_new; value < func->insts.count; value++)
        if (ir_inst(func, value)->op == IR_ALLOCA)
            vec_push(scratch, allocas, value);
    return entry;
}

void opt_move_to_entry(struct ir_func *func, vec_u32 allocas)
{
    if (allocas.count == 0)
        return;
    for (uint32_t i = 0; i < allocas.count; i++)
        ir_inst(func, allocas.data[i])->block = IR_NONE;
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        struct opt_cursor cursor = {.func = func};
        vec_u32 old = opt_reopen(&cursor, block);
        for (uint32_t i = 0; block == 0 && i < allocas.count; i++)
            vec_push(func->arena, &ir_block(func, 0)->insts, allocas.data[i]);
        for (uint32_t i = 0; i < old.count; i++)
            if (ir_inst(func, old.data[i])->block == block)
                ir_append(func, block, old.data[i]);
    }
    for (uint32_t i = 0; i < allocas.count; i++)
        ir_inst(func, allocas.data[i])->block = 0;
}
