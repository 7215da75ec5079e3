#include "lower/build.h"

#include "lower/bytes.h"
#include "lower/fold.h"

static ir_value with_known(struct lower *lower, ir_value value)
{
    struct ir_func *low = lower->low;
    if (value == low->known.count)
        ir_derive_known(low, ir_inst(low, value), vec_extend(low->arena, &low->known, 1));
    return value;
}

ir_value lower_i1(struct lower *lower, bool value)
{
    return with_known(lower, ir_constant(lower->low, IR_I1, value));
}

ir_value lower_i32(struct lower *lower, uint32_t bits)
{
    if (bits >= LOWER_SMALL_CONSTANTS)
        return with_known(lower, ir_constant(lower->low, IR_I32, bits));
    if (!lower->small_constants[bits])
        lower->small_constants[bits] = with_known(lower, ir_constant(lower->low, IR_I32, bits));
    return lower->small_constants[bits];
}

ir_value lower_i64(struct lower *lower, uint64_t bits)
{
    return with_known(lower, ir_constant(lower->low, IR_I64, bits));
}

ir_value lower_zero(struct lower *lower, uint32_t dwords)
{
    if (dwords == 1)
        return lower_i32(lower, 0);
    return with_known(lower,
                      ir_constant(lower->low, ir_dwords_type(&lower->module->types, dwords), 0));
}

ir_value lower_undef(struct lower *lower, uint32_t dwords)
{
    if (dwords == 1 && lower->undefined_dword)
        return lower->undefined_dword;
    ir_value value =
        with_known(lower, ir_undef(lower->low, ir_dwords_type(&lower->module->types, dwords)));
    if (dwords == 1)
        lower->undefined_dword = value;
    return value;
}

ir_value lower_global(struct lower *lower, uint32_t global, ir_type type)
{
    uint32_t block = lower_leave_loops(lower, 0);
    ir_value address = lower_number(lower, IR_GLOBAL, type, 0, global, NULL, 0);
    lower->block = block;
    return address;
}

uint32_t lower_leave_loops(struct lower *lower, ir_value operand)
{
    uint32_t start = lower->block, home = lower_inst(lower, operand)->block;
    for (;;) {
        uint32_t number = ir_block(lower->low, lower->block)->loop;
        if (!number || (home != IR_NONE && home >= lower->low->loops.data[number].header))
            return start;
        lower->block = lower->low->loops.data[number].header - 1;
    }
}

void lower_assume_zeros(struct lower *lower, ir_value value, uint64_t zeros)
{
    struct ir_known *known = &lower->low->known.data[value];
    unsigned width = lower_dwords(lower, value) * 32;
    if (width > 64 || lower_is_constant(lower, value) || lower_is_undef(lower, value))
        return;
    known->zeros |= zeros;
    known->sign_bits = MAX(known->sign_bits, width - bit_length(~known->zeros));
}

/* An operation is drafted just past the function's last value, and stays there if it is new. */
static inline struct ir_inst *draft(struct lower *lower, enum ir_op op, ir_type type,
                                    unsigned flags, uint32_t aux, uint32_t count)
{
    struct ir_func *low = lower->low;
    vec_reserve(low->arena, &low->insts, 1);
    struct ir_inst *inst = &low->insts.data[low->insts.count];
    *inst = (struct ir_inst){.op = op,
                             .operand_count = count,
                             .flags = (uint16_t)flags,
                             .type = type,
                             .aux = aux,
                             .block = lower->block,
                             .location = lower->location};
    return inst;
}

static inline ir_value append(struct lower *lower, const struct ir_inst *drafted)
{
    struct ir_func *low = lower->low;
    ir_value value = low->insts.count++;
    vec_push(low->arena, &ir_block(low, lower->block)->insts, value);
    ir_derive_known(low, drafted, vec_extend(low->arena, &low->known, 1));
    return value;
}

static inline uint32_t hash_of(const struct ir_inst *inst)
{
    uint64_t hash = (uint64_t)inst->aux << 8 | inst->op;
    if (inst->operand_count > IR_INLINE_OPERANDS) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            hash = hash_mix(hash, inst->many[i]);
    } else {
        hash += (uint64_t)inst->few[2] << 40;
        hash = hash * 0x9e3779b1 + ((uint64_t)inst->few[1] << 24) + inst->few[0];
    }
    return (uint32_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static bool is_same(const struct ir_inst *a, const struct ir_inst *b)
{
    return a->op == b->op && a->operand_count == b->operand_count && a->aux == b->aux &&
           a->type == b->type && !((a->flags ^ b->flags) & ~LOWER_PROMISES) &&
           (a->operand_count <= IR_INLINE_OPERANDS
                ? !memcmp(a->few, b->few, sizeof a->few)
                : !memcmp(a->many, b->many, a->operand_count * sizeof *a->many));
}

ALWAYS_INLINE ir_value *find_in_table(struct lower *lower, const struct ir_inst *key)
{
    for (uint32_t slot = hash_of(key);; slot++) {
        ir_value *entry = &lower->numbers[slot & (lower->number_capacity - 1)];
        if (!*entry || is_same(lower_inst(lower, *entry), key))
            return entry;
    }
}

static ir_value *first_user_of(struct lower *lower, ir_value value)
{
    vec_u32 *users = &lower->first_users;
    if (value >= users->count) {
        uint32_t extra = lower->low->insts.capacity - users->count;
        memset(vec_extend(lower->scratch, users, extra), 0, extra * sizeof *users->data);
    }
    return &users->data[value];
}

/* The entry of the latest equal operation, or an empty one. */
ALWAYS_INLINE ir_value *find_number(struct lower *lower, const struct ir_inst *key, bool *in_table)
{
    const ir_value *operands = ir_operands(key);
    ir_value *first = first_user_of(lower, MAX(operands[0], MAX(operands[1], operands[2])));
    *in_table = *first && !is_same(lower_inst(lower, *first), key);
    return *in_table ? find_in_table(lower, key) : first;
}

void lower_reserve_numbers(struct lower *lower, uint32_t count)
{
    const ir_value *old = lower->numbers;
    uint32_t old_capacity = lower->number_capacity;
    lower->number_capacity = UINT32_C(2) << bit_length(count);
    lower->numbers = arena_new(lower->scratch, ir_value, lower->number_capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *find_in_table(lower, lower_inst(lower, old[i])) = old[i];
}

static bool is_available(const struct lower *lower, const struct ir_inst *inst)
{
    return inst->block == lower->block ||
           (!(inst->flags & IR_CONVERGENT) && ir_dominates(lower->low, inst->block, lower->block));
}

static ir_value number_pure(struct lower *lower, const struct ir_inst *key)
{
    bool in_table;
    ir_value *entry = find_number(lower, key, &in_table), value = *entry;
    if (value && is_available(lower, lower_inst(lower, value))) {
        ir_inst(lower->low, value)->flags &= key->flags;
    } else {
        lower->number_count += !value && in_table;
        value = *entry = append(lower, key);
        if (lower->number_count >= lower->number_capacity / 2)
            lower_reserve_numbers(lower, lower->number_count);
    }
    return lower_maximum(lower, value) ? value : lower_zero(lower, lower_dwords(lower, value));
}

static inline struct ir_inst *draft_node(struct lower *lower, const struct lower_node *node)
{
    struct ir_inst *inst =
        draft(lower, node->op, node->type, node->flags, node->aux, 1 + !!node->b + !!node->c);
    inst->few[0] = node->a;
    inst->few[1] = node->b;
    inst->few[2] = node->c;
    return inst;
}

ir_value lower_build(struct lower *lower, const struct lower_node *node)
{
    return number_pure(lower, draft_node(lower, node));
}

ir_value lower_find(struct lower *lower, const struct lower_node *node)
{
    bool in_table;
    ir_value value = *find_number(lower, draft_node(lower, node), &in_table);
    return value && is_available(lower, lower_inst(lower, value)) ? value : 0;
}

ir_value lower_number(struct lower *lower, enum ir_op op, ir_type type, unsigned flags,
                      uint32_t aux, const ir_value *operands, uint32_t count)
{
    struct ir_inst *inst = draft(lower, op, type, flags, aux, count);
    if (count > IR_INLINE_OPERANDS) {
        inst->many = memcpy(arena_new_uninit(lower->low->arena, ir_value, count), operands,
                            count * sizeof *operands);
    } else if (count) {
        inst->few[0] = operands[0];
        inst->few[1] = count > 1 ? operands[1] : 0;
        inst->few[2] = count > 2 ? operands[2] : 0;
    }
    if (flags & (IR_EFFECT | IR_READS) || ir_op_properties[op] & (IR_OP_EFFECT | IR_OP_ACCESSES) ||
        op == IR_ALLOCA || op == IR_PHI || op == IR_PER_LANE)
        return append(lower, inst);
    return number_pure(lower, inst);
}

static ir_value fold(struct lower *lower, struct lower_node *node)
{
    switch (node->op) {
    case IR_ICMP:
    case IR_FCMP:
        return lower_fold_compare(lower, node);
    case IR_SELECT:
        return lower_fold_select(lower, node);
    case IR_PACK:
    case IR_PERMUTE:
        return lower_fold_bytes(lower, node);
    case IR_EXTRACT:
        return lower_extract(lower, node->a, node->aux,
                             ir_type_info(lower->module, node->type)->bits / 32);
    default:
        break;
    }
    if (node->op >= IR_FADD)
        return lower_fold_float(lower, node);
    switch (node->type) {
    case IR_I1:
        return lower_fold_condition(lower, node);
    case IR_I32:
        return lower_fold_dword(lower, node);
    case IR_I64:
        return lower_fold_pair(lower, node);
    default:
        return 0;
    }
}

ir_value lower_fold(struct lower *lower, struct lower_node *node)
{
    if (ir_op_properties[node->op] & IR_OP_COMMUTES && !lower_is_constant(lower, node->b) &&
        (node->a > node->b || lower_is_constant(lower, node->a)))
        SWAP(node->a, node->b);
    ir_value folded = fold(lower, node);
    return folded ? folded : lower_build(lower, node);
}

static uint32_t intern_modifiers(struct lower *lower, const struct isa_modifiers *modifiers)
{
    const uint32_t *words = modifiers->words;
    if (!(words[0] | words[1] | words[2]))
        return 0;
    struct ir_func *low = lower->low;
    for (uint64_t key = hash_mix(words[0] | (uint64_t)words[1] << 32, 0) + words[2];; key++) {
        uint32_t *number = map_slot(lower->scratch, &lower->modifier_numbers, key);
        if (!*number) {
            if (low->modifiers.count > UINT16_MAX)
                diag_fail(lower->diag, "more than %d different sets of modifiers", UINT16_MAX);
            *number = low->modifiers.count;
            vec_push(low->arena, &low->modifiers, *modifiers);
        }
        if (!memcmp(low->modifiers.data[*number].words, words, sizeof modifiers->words))
            return *number;
    }
}

ir_value lower_machine(struct lower *lower, unsigned isa_op, unsigned encoding,
                       const struct isa_modifiers *modifiers, ir_type type, unsigned flags,
                       const ir_value *operands, uint32_t count)
{
    uint32_t aux = ir_machine_aux((uint16_t)isa_op, (uint8_t)encoding,
                                  modifiers ? intern_modifiers(lower, modifiers) : 0);
    lower->low->changes_float_mode |= (isa_row(isa_op)->writes & IMPLICIT_MODE) != 0;
    return lower_number(lower, IR_MACHINE, type, flags | (lower->reads_mode ? IR_READS : 0), aux,
                        operands, count);
}

ir_value lower_valu(struct lower *lower, unsigned isa_op, ir_type type, const ir_value *operands,
                    uint32_t count)
{
    return lower_machine(lower, isa_op, 0, NULL, type, IR_VECTOR_UNIT, operands, count);
}

ir_value lower_result(struct lower *lower, ir_value producer, uint32_t index, ir_type type)
{
    return lower_number(lower, IR_RESULT, type, 0, index, &producer, 1);
}

ir_value lower_compare(struct lower *lower, enum ir_predicate predicate, ir_type type, ir_value a,
                       ir_value b)
{
    return lower_emit(lower, predicate >= IR_EQ ? IR_ICMP : IR_FCMP, IR_I1, 0,
                      ir_compare_aux(predicate, type), OPERANDS(a, b));
}

ir_value lower_select(struct lower *lower, ir_value condition, ir_value if_true, ir_value if_false)
{
    uint32_t dwords = lower_dwords(lower, if_true);
    if (dwords == 1) {
        ir_type type = lower_inst(lower, if_true)->type == IR_I1 ? IR_I1 : IR_I32;
        return lower_emit(lower, IR_SELECT, type, 0, 0, OPERANDS(condition, if_true, if_false));
    }
    ir_value *pieces = arena_new_uninit(lower->scratch, ir_value, dwords);
    for (uint32_t i = 0; i < dwords; i++) {
        ir_value first = lower_dword(lower, if_true, i), second = lower_dword(lower, if_false, i);
        pieces[i] = lower_emit(lower, IR_SELECT, IR_I32, 0, 0, OPERANDS(condition, first, second));
    }
    return lower_concat(lower, pieces, dwords);
}

static ir_value extend_in_dword(struct lower *lower, ir_value value, uint32_t bits, bool is_signed)
{
    if (lower_inst(lower, value)->type == IR_I1) {
        ir_value zero = lower_i32(lower, 0);
        return lower_select(lower, value, lower_i32(lower, is_signed ? UINT32_MAX : 1), zero);
    }
    if (bits == 32)
        return value;
    if (!is_signed)
        return lower_op_constant(lower, IR_AND, value, (uint32_t)low_mask(bits));
    return lower_emit(lower, IR_SIGNED_FIELD, IR_I32, 0, 0,
                      OPERANDS(value, lower_i32(lower, 0), lower_i32(lower, bits)));
}

ir_value lower_extend(struct lower *lower, ir_value value, uint32_t bits, bool is_signed,
                      uint32_t dwords)
{
    uint32_t top = (bits - 1) / 32;
    if (bits >= dwords * 32)
        return lower_extract(lower, value, 0, dwords);
    ir_value last =
        extend_in_dword(lower, lower_dword(lower, value, top), bits - top * 32, is_signed);
    if (dwords == 1)
        return last;
    ir_value *pieces = arena_new_uninit(lower->scratch, ir_value, dwords);
    uint32_t count = 0;
    if (top)
        pieces[count++] = lower_extract(lower, value, 0, top);
    pieces[count++] = last;
    for (uint32_t i = top + 1; i < dwords; i++)
        pieces[count++] =
            is_signed ? lower_op_constant(lower, IR_ASHR, last, 31) : lower_i32(lower, 0);
    return lower_concat(lower, pieces, count);
}
