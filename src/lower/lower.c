#include "lower/lower.h"

#include "abi/abi.h"
#include "ir/intrinsic.h"
#include "lower/arithmetic.h"
#include "lower/floats.h"
#include "lower/moves.h"
#include "lower/phis.h"

enum { MOST_NUMBERS_AT_FIRST = 1 << 14 };

static void lower_intrinsic(struct lower *lower, ir_value high)
{
    if (!lower_generic_intrinsic(lower, high) && !lower_memory_intrinsic(lower, high) &&
        !lower_machine_intrinsic(lower, high))
        diag_fail(lower->diag, "llvm.%s is not supported",
                  ir_intrinsic_name(ir_intrinsic_of(lower->high, ir_inst(lower->high, high))));
}

void lower_instruction(struct lower *lower, ir_value high)
{
    enum ir_op op = ir_inst(lower->high, high)->op;
    if (op >= IR_ADD && op <= IR_SEXT) {
        lower_arithmetic(lower, high);
        return;
    }
    switch (op) {
    case IR_PTRTOINT:
    case IR_INTTOPTR:
        lower_arithmetic(lower, high);
        break;
    case IR_PTR_ADD:
        if (ir_type_info(lower->module, lower_type_of(lower, high)->element)->bits <= 64)
            lower_arithmetic(lower, high);
        else
            lower_memory(lower, high);
        break;
    case IR_BITCAST:
    case IR_FREEZE:
    case IR_NARROW:
    case IR_EXTRACT_ELEMENT:
    case IR_INSERT_ELEMENT:
    case IR_SHUFFLE:
    case IR_EXTRACT_VALUE:
    case IR_INSERT_VALUE:
        lower_move(lower, high);
        break;
    case IR_INTRINSIC:
        lower_intrinsic(lower, high);
        break;
    case IR_CALL:
        lower_call(lower, high);
        break;
    case IR_ASM:
        lower_asm(lower, high);
        break;
    case IR_LOAD:
    case IR_STORE:
        lower_memory(lower, high);
        lower_note_access(lower, ir_inst(lower->high, high)->few[0]);
        break;
    default:
        lower_memory(lower, high);
    }
}

/* Gives a jump or branch, and leaves it out of its block, to which phis may still add. */
static ir_value lower_terminator(struct lower *lower, ir_value high)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    if (inst->op == IR_RETURN) {
        lower_return(lower, high);
    } else {
        diag_assert(lower->diag, inst->op == IR_JUMP || inst->op == IR_BRANCH);
        ir_value condition = inst->op == IR_BRANCH ? lower_scalar(lower, inst->few[0]) : 0;
        lower_number(lower, inst->op, IR_VOID, 0, 0, &condition, inst->operand_count);
    }
    return vec_pop(&ir_block(lower->low, lower->block)->insts);
}

static ir_value lower_block(struct lower *lower, lower_open_phis *open)
{
    const struct ir_block *block = ir_block(lower->high, lower->block);
    uint32_t phi_count = 0;
    if (ir_inst(lower->high, block->insts.data[0])->op == IR_PHI) {
        phi_count = lower_phis(lower, open);
        lower_reduce_strength(lower, open);
    }
    for (uint32_t i = phi_count;; i++) {
        ir_value high = block->insts.data[i];
        const struct ir_inst *inst = ir_inst(lower->high, high);
        prefetch_beyond(inst, PREFETCH_FORWARD);
        if (!lower_is_used(lower, high) && !ir_has_effect(inst))
            continue;
        if (inst->operand_count <= IR_INLINE_OPERANDS)
            lower->location = inst->location;
        if (i + 1 == block->insts.count)
            break;
        if (lower_has_counter(lower, high))
            lower_from_counter(lower, high);
        else if (inst->flags & IR_READS && lower_is_constrained(lower, inst))
            lower_constrained(lower, high);
        else
            lower_instruction(lower, high);
    }
    for (uint32_t i = 0; i < block->successors.count; i++)
        if (block->successors.data[i] <= lower->block)
            lower_close_phis(lower, open, block->successors.data[i]);
    return lower_terminator(lower, vec_last(&block->insts));
}

static vec_u32 copy_list(struct arena *arena, vec_u32 list)
{
    vec_u32 copy = {0};
    if (list.count)
        memcpy(vec_extend(arena, &copy, list.count), list.data, list.count * sizeof *list.data);
    return copy;
}

static struct ir_func *new_low_function(const struct ir_func *high, struct arena *arena)
{
    struct ir_func *low = ir_new_func(high->module, arena, high->global);
    low->low = true;
    low->signature = high->signature;
    low->attributes = high->attributes;
    low->attribute_count = high->attribute_count;
    for (uint32_t i = 0; i < high->annotations.count; i++)
        vec_push(arena, &low->annotations, high->annotations.data[i]);
    for (uint32_t i = 0; i < high->loops.count; i++)
        vec_push(arena, &low->loops, high->loops.data[i]);
    vec_reserve(arena, &low->blocks, high->blocks.count);
    for (uint32_t i = 0; i < high->blocks.count; i++) {
        struct ir_block block = *ir_block(high, i);
        uint32_t size = block.insts.count;
        block.insts = (vec_u32){0};
        vec_reserve(arena, &block.insts, size);
        block.successors = copy_list(arena, block.successors);
        block.predecessors = copy_list(arena, block.predecessors);
        vec_push(arena, &low->blocks, block);
    }
    vec_push(arena, &low->modifiers, (struct isa_modifiers){0});
    uint32_t expected = high->insts.count + high->insts.count / 2 + LOWER_SMALL_CONSTANTS;
    vec_reserve(arena, &low->known, expected);
    vec_reserve(arena, &low->insts, expected);
    vec_push(arena, &low->known, (struct ir_known){.sign_bits = 1});
    return low;
}

struct ir_func *lower_function(struct ir_func *high, struct arena *arena, struct arena *scratch,
                               const struct isa_target *target,
                               const struct wavec_compile_options *options,
                               struct abi_function *abi)
{
    struct lower lower = {
        .target = target,
        .options = options,
        .abi = abi,
        .module = high->module,
        .diag = arena->diag,
        .scratch = scratch,
        .high = high,
        .low = new_low_function(high, arena),
        .f32_denormals = abi->f32_denormals,
        .f16_f64_denormals = abi->f16_f64_denormals,
        .ieee_mode = abi->ieee_mode && isa_has(target, FEATURE_IEEE_MODE),
        .float_flags = (options->fp_contract == WAVEC_FP_CONTRACT_FAST ? IR_CONTRACT : 0) |
                       ir_float_flags(high),
        .values = arena_new(scratch, struct lower_value, high->insts.count),
    };
    lower_reserve_numbers(&lower, MIN(high->insts.count / 2, MOST_NUMBERS_AT_FIRST));
    lower_find_uses(&lower);
    lower_arguments(&lower);

    lower_open_phis open = {0};
    ir_value *terminators = arena_new_uninit(scratch, ir_value, high->blocks.count);
    for (uint32_t block = 0; block < high->blocks.count; block++) {
        lower_enter_block(&lower, block);
        terminators[block] = lower_block(&lower, &open);
    }
    for (uint32_t block = 0; block < high->blocks.count; block++)
        vec_push(arena, &ir_block(lower.low, block)->insts, terminators[block]);
    lower_drop_needless_quieting(&lower);
    return lower.low;
}
