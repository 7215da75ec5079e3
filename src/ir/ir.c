#include "ir/ir.h"

#define HIGH IR_OP_HIGH
#define LOW IR_OP_LOW
#define COMMUTES IR_OP_COMMUTES
#define ACCESSES IR_OP_ACCESSES
#define EFFECT IR_OP_EFFECT

const uint8_t ir_op_properties[IR_OP_COUNT] = {
#define OP(name, text, properties) [IR_##name] = (properties),
#include "ir/ops.inc"
#undef OP
};

struct ir_func *ir_new_func(struct ir_module *module, struct arena *arena, uint32_t global)
{
    struct ir_func *func = arena_new(arena, struct ir_func, 1);
    func->module = module;
    func->arena = arena;
    func->global = global;
    ir_new_inst(func, IR_NOP, IR_VOID, 0, NULL, 0);
    return func;
}

uint32_t ir_new_block(struct ir_func *func)
{
    vec_push(func->arena, &func->blocks, (struct ir_block){.dominator = IR_NONE});
    return func->blocks.count - 1;
}

/* `operands` may be the instruction's own. */
static void fill_operands(struct ir_func *func, struct ir_inst *inst, const ir_value *operands,
                          uint32_t count)
{
    diag_assert(func->arena->diag, count < 1u << 24);
    ir_value *slots =
        count <= IR_INLINE_OPERANDS ? inst->few : arena_new_uninit(func->arena, ir_value, count);
    for (uint32_t i = 0; i < count; i++)
        slots[i] = operands ? operands[i] : 0;
    if (count > IR_INLINE_OPERANDS)
        inst->many = slots;
    inst->operand_count = count;
}

ir_value ir_new_inst(struct ir_func *func, enum ir_op op, ir_type type, uint32_t aux,
                     const ir_value *operands, uint32_t count)
{
    struct ir_inst *inst = vec_extend(func->arena, &func->insts, 1);
    *inst = (struct ir_inst){.op = op, .type = type, .aux = aux, .block = IR_NONE};
    fill_operands(func, inst, operands, count);
    return func->insts.count - 1;
}

void ir_set_operands(struct ir_func *func, ir_value value, const ir_value *operands, uint32_t count)
{
    fill_operands(func, ir_inst(func, value), operands, count);
}

void ir_append(struct ir_func *func, uint32_t block, ir_value value)
{
    ir_inst(func, value)->block = block;
    vec_push(func->arena, &ir_block(func, block)->insts, value);
}

void ir_insert_before_terminator(struct ir_func *func, uint32_t block, ir_value value)
{
    ir_append(func, block, value);
    vec_u32 *insts = &ir_block(func, block)->insts;
    SWAP(insts->data[insts->count - 2], insts->data[insts->count - 1]);
}

ir_value ir_emit(struct ir_func *func, uint32_t block, enum ir_op op, ir_type type, uint32_t aux,
                 const ir_value *operands, uint32_t count)
{
    ir_value value = ir_new_inst(func, op, type, aux, operands, count);
    ir_append(func, block, value);
    return value;
}

ir_value ir_new_phi(struct ir_func *func, ir_type type, const ir_value *values,
                    const uint32_t *blocks, uint32_t count)
{
    struct ir_module *module = func->module;
    uint32_t first = module->words.count;
    uint32_t *words = vec_extend(module->arena, &module->words, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = blocks ? blocks[i] : 0;
    return ir_new_inst(func, IR_PHI, type, first, values, count);
}

void ir_emit_jump(struct ir_func *func, uint32_t block, uint32_t target)
{
    ir_emit(func, block, IR_JUMP, IR_VOID, 0, NULL, 0);
    vec_push(func->arena, &ir_block(func, block)->successors, target);
}

void ir_emit_branch(struct ir_func *func, uint32_t block, ir_value condition, uint32_t if_true,
                    uint32_t if_false)
{
    ir_emit(func, block, IR_BRANCH, IR_VOID, 0, &condition, 1);
    vec_push(func->arena, &ir_block(func, block)->successors, if_true);
    vec_push(func->arena, &ir_block(func, block)->successors, if_false);
}

uint32_t ir_phi_name(const struct ir_func *func, uint32_t block)
{
    uint32_t name = map_get(&func->phi_names, block);
    return name ? name - 1 : block;
}

uint32_t ir_split_block(struct ir_func *func, uint32_t block, uint32_t position)
{
    uint32_t rest = ir_new_block(func);
    struct ir_block *head = ir_block(func, block);
    struct ir_block *tail = ir_block(func, rest);
    vec_reserve(func->arena, &tail->insts, head->insts.count - position);
    for (uint32_t i = position; i < head->insts.count; i++)
        ir_append(func, rest, head->insts.data[i]);
    head->insts.count = position;
    SWAP(head->successors, tail->successors);
    if (!tail->successors.count)
        return rest;
    uint32_t name = ir_phi_name(func, block);
    *map_slot(func->arena, &func->phi_names, rest) = name + 1;
    *map_slot(func->arena, &func->phi_names, block) = 0;
    return rest;
}

static ir_value intern(struct ir_func *func, enum ir_op op, ir_type type, uint64_t bits)
{
    /* Type and bits do not fit one key, so a clash moves on to the next. */
    for (uint64_t key = bits + ((uint64_t)type << 40) + ((uint64_t)op << 56);; key++) {
        uint32_t *slot = map_slot(func->arena, &func->constants, key);
        if (!*slot) {
            *slot = ir_new_inst(func, op, type, 0, NULL, 0);
            ir_inst(func, *slot)->bits = bits;
            return *slot;
        }
        const struct ir_inst *inst = ir_inst(func, *slot);
        if (inst->op == op && inst->type == type && inst->bits == bits)
            return *slot;
    }
}

ir_value ir_constant(struct ir_func *func, ir_type type, uint64_t bits)
{
    return intern(func, IR_CONSTANT, type, bits & low_mask(ir_type_info(func->module, type)->bits));
}

ir_value ir_undef(struct ir_func *func, ir_type type)
{
    return intern(func, IR_UNDEF, type, 0);
}

const struct str *ir_find_attribute(const struct ir_func *func, const char *key)
{
    struct str wanted = str_of(key);
    for (uint32_t i = 0; i < func->attribute_count; i++)
        if (str_equal(func->attributes[i].key, wanted))
            return &func->attributes[i].value;
    return NULL;
}

static unsigned flag_if_true(const struct ir_func *func, const char *attribute, unsigned flag)
{
    const struct str *value = ir_find_attribute(func, attribute);
    return value && str_is(*value, "true") ? flag : 0;
}

unsigned ir_float_flags(const struct ir_func *func)
{
    return (flag_if_true(func, "no-nans-fp-math", IR_NO_NANS) |
            flag_if_true(func, "no-signed-zeros-fp-math", IR_NO_SIGNED_ZEROS)) &
           ~func->withdrawn_flags;
}

bool ir_integers_satisfy(enum ir_predicate predicate, unsigned bits, uint64_t a, uint64_t b)
{
    uint64_t bias = 0;
    if (predicate >= IR_SGT) {
        bias = UINT64_C(1) << (bits - 1);
        predicate -= IR_SGT - IR_UGT;
    }
    a = (a & low_mask(bits)) ^ bias;
    b = (b & low_mask(bits)) ^ bias;
    bool holds[] = {a == b, a != b, a > b, a >= b, a < b, a <= b};
    return holds[predicate - IR_EQ];
}

enum ir_predicate ir_inverse_predicate(enum ir_predicate predicate)
{
    if (predicate <= IR_TRUE)
        return predicate ^ IR_TRUE;
    if (predicate <= IR_NE)
        return predicate ^ (IR_EQ ^ IR_NE);
    return (predicate <= IR_ULE ? IR_UGT + IR_ULE : IR_SGT + IR_SLE) - predicate;
}

enum ir_predicate ir_swapped_predicate(enum ir_predicate predicate)
{
    if (predicate <= IR_TRUE) {
        bool symmetric = !(predicate & IR_OGT) == !(predicate & IR_OLT);
        return symmetric ? predicate : predicate ^ IR_ONE;
    }
    return predicate <= IR_NE ? predicate : IR_UGT + ((predicate - IR_UGT) ^ (IR_ULT - IR_UGT));
}

const char *ir_predicate_name(enum ir_predicate predicate)
{
    static const char floats[][6] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                     "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
    static const char integers[][4] = {"eq",  "ne",  "ugt", "uge", "ult",
                                       "ule", "sgt", "sge", "slt", "sle"};
    return predicate <= IR_TRUE ? floats[predicate] : integers[predicate - IR_EQ];
}
