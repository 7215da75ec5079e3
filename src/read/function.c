/* Functions, blocks, and the values that are used before they are defined. */
#include "read/build.h"

static void begin(struct reader *reader, struct ir_func *func)
{
    reader->func = func;
    reader->func_serial++;
    reader->block = IR_NONE;
    reader->block_insts = (vec_u32){0};
    reader->notes = (struct read_notes){0};
    reader->has_early_use = false;
    memset(reader->recent_constants, 0, sizeof reader->recent_constants);
}

void read_begin_constants(struct reader *reader)
{
    begin(reader, ir_new_func(reader->module, reader->scratch, IR_NONE));
}

void read_begin_variable(struct reader *reader, const struct read_symbol *symbol, ir_type type)
{
    enum { LARGE_DATA_ALIGNMENT = 16 };
    struct ir_global *global = read_global_of(symbol);
    global->size = read_info(reader, type)->size;
    global->alignment = read_info(reader, type)->alignment;
    if (symbol->defined && symbol->space != IR_SPACE_LDS && global->size > LARGE_DATA_ALIGNMENT)
        global->alignment = MAX(global->alignment, LARGE_DATA_ALIGNMENT);
    read_begin_constants(reader);
}

void read_begin_function(struct reader *reader, const struct read_symbol *symbol,
                         const struct ir_signature *signature, size_t expected_values)
{
    struct ir_func *func = ir_new_func(reader->module, reader->scratch, symbol->global - 1);

    begin(reader, func);
    vec_reserve(reader->scratch, &func->insts, signature->count + expected_values);
    func->signature = *signature;
    func->signature.parameters =
        arena_new_uninit(reader->arena, struct ir_parameter, signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        read_check_value_type(reader, signature->parameters[i].type);
        func->signature.parameters[i] = signature->parameters[i];
        ir_new_inst(func, IR_ARGUMENT, signature->parameters[i].type, i, NULL, 0);
    }
    if (signature->result.type != IR_VOID)
        read_check_value_type(reader, signature->result.type);
    read_require(reader,
                 signature->convention != IR_CONVENTION_KERNEL ||
                     (signature->result.type == IR_VOID && !signature->variadic),
                 "a kernel must return void and have a fixed number of arguments");
}

void read_begin_block(struct reader *reader)
{
    read_require(reader, reader->block == IR_NONE, "the block before this one has no terminator");
    reader->block = ir_new_block(reader->func);
    reader->block_insts.count = 0;
}

static vec_u32 copy_words(struct reader *reader, const uint32_t *words, uint32_t count)
{
    vec_u32 copy = {arena_new_uninit(reader->module->bodies, uint32_t, count), count, count};
    if (count)
        memcpy(copy.data, words, count * sizeof *words);
    return copy;
}

static void check_terminator(struct reader *reader, enum ir_op op, const ir_value *operands,
                             uint32_t count)
{
    ir_type type = count ? read_type_of(reader, operands[0]) : IR_VOID;
    if (op == IR_RETURN)
        read_require(reader, type == reader->func->signature.result.type,
                     "the value is not of the function's return type");
    if (op == IR_BRANCH)
        read_require(reader, type == IR_I1, "a branch's condition must be an i1");
    if (op != IR_SWITCH)
        return;
    read_require(reader, read_info(reader, type)->kind == IR_KIND_INTEGER,
                 "a switch's condition must be an integer");
    for (uint32_t i = 1; i < count; i++) {
        const struct ir_inst *label = ir_inst(reader->func, operands[i]);
        read_require(reader,
                     label->type == type && (label->op == IR_CONSTANT || label->op == IR_AGGREGATE),
                     "a case must be a constant of the condition's type");
    }
}

void read_terminate(struct reader *reader, enum ir_op op, const ir_value *operands, uint32_t count,
                    const uint32_t *targets, uint32_t target_count)
{
    check_terminator(reader, op, operands, count);
    read_emit(reader, op, IR_VOID, 0, 0, operands, count);
    struct ir_block *block = ir_block(reader->func, reader->block);
    block->insts = copy_words(reader, reader->block_insts.data, reader->block_insts.count);
    block->successors = copy_words(reader, targets, target_count);
    reader->block = IR_NONE;
}

/* A placeholder is a NOP, and its `aux` is the real value once there is one. */
ir_value read_placeholder(struct reader *reader, ir_type type)
{
    read_check_value_type(reader, type);
    return ir_new_inst(reader->func, IR_NOP, type, 0, NULL, 0);
}

/* An instruction that needed no code, such as a zero offset, may itself give a placeholder. */
static ir_value real_value(struct ir_func *func, ir_value value)
{
    ir_value real = value;
    while (ir_inst(func, real)->op == IR_NOP && ir_inst(func, real)->aux)
        real = ir_inst(func, real)->aux;
    while (value != real) {
        ir_value next = ir_inst(func, value)->aux;
        ir_inst(func, value)->aux = real;
        value = next;
    }
    return real;
}

void read_resolve_placeholder(struct reader *reader, ir_value placeholder, ir_value value)
{
    ir_type type = read_type_of(reader, placeholder);
    read_require(reader, type == read_type_of(reader, value),
                 "an earlier use gave this value another type");
    value = real_value(reader->func, value);
    if (value == placeholder) /* unreachable code may define a value as itself */
        value = ir_undef(reader->func, type);
    ir_inst(reader->func, placeholder)->aux = value;
}

static void replace_placeholders(struct reader *reader, const struct ir_block *block)
{
    struct ir_func *func = reader->func;
    for (uint32_t i = 0; i < block->insts.count; i++) {
        const struct ir_inst *inst = ir_inst(func, block->insts.data[i]);
        if (inst->op != IR_PHI && !reader->has_early_use)
            return;
        ir_value *operands = ir_operands(inst);
        for (uint32_t k = 0; k < inst->operand_count; k++)
            operands[k] = real_value(func, operands[k]);
    }
}

/* Each phi must have one operand for each edge into its block. */
static void check_phis(struct reader *reader, uint32_t block, const uint32_t *sources,
                       uint32_t count, uint32_t *unmatched)
{
    const struct ir_func *func = reader->func;
    for (const ir_value *value = ir_block(func, block)->insts.data;
         ir_inst(func, *value)->op == IR_PHI; value++) {
        const struct ir_inst *phi = ir_inst(func, *value);
        const uint32_t *named = ir_phi_blocks(func, phi);
        bool matches = phi->operand_count == count;
        for (uint32_t i = 0; matches && i < count; i++)
            unmatched[sources[i]]++;
        for (uint32_t i = 0; matches && i < count; i++)
            matches = named[i] < func->blocks.count && unmatched[named[i]]--;
        read_require(reader, matches && block != 0,
                     "a phi of this function does not match its block's predecessors");
    }
}

static void check_edges(struct reader *reader)
{
    const struct ir_func *func = reader->func;
    uint32_t count = func->blocks.count;
    vec_u32 *sources = arena_new(reader->scratch, vec_u32, count);
    for (uint32_t block = 0; block < count; block++) {
        const vec_u32 *targets = &ir_block(func, block)->successors;
        for (uint32_t i = 0; i < targets->count; i++) {
            uint32_t target = targets->data[i];
            read_require(reader, target != 0 && target < count,
                         "a branch of this function leads to its entry, or to no block");
            if (ir_inst(func, ir_block(func, target)->insts.data[0])->op == IR_PHI)
                vec_push(reader->scratch, &sources[target], block);
        }
    }
    uint32_t *unmatched = arena_new(reader->scratch, uint32_t, count);
    for (uint32_t block = 0; block < count; block++)
        check_phis(reader, block, sources[block].data, sources[block].count, unmatched);
}

void read_end_function(struct reader *reader)
{
    read_require(reader, reader->block == IR_NONE && reader->func->blocks.count,
                 "the function's last block has no terminator");
    for (uint32_t block = 0; block < reader->func->blocks.count; block++)
        replace_placeholders(reader, ir_block(reader->func, block));
    check_edges(reader);
}

static void *copy_bytes(struct reader *reader, const void *bytes, size_t size, size_t room)
{
    void *copy = arena_grow(reader->module->bodies, NULL, 0, room);
    return size ? memcpy(copy, bytes, size) : copy;
}

/* With a little room, so that the first pass which adds something need not move it all. */
#define KEEP_VECTOR(reader, vec)                                                                   \
    ((vec).capacity = (vec).count + (vec).count / 8 + 2,                                           \
     (vec).data = copy_bytes(reader, (vec).data, (vec).count * sizeof *(vec).data,                 \
                             (vec).capacity * sizeof *(vec).data))

struct ir_func *read_keep_function(struct reader *reader)
{
    struct ir_func *func = arena_new_uninit(reader->arena, struct ir_func, 1);
    *func = *reader->func;
    func->arena = reader->module->bodies;
    func->constants = (struct map){0};
    KEEP_VECTOR(reader, func->blocks);
    KEEP_VECTOR(reader, func->insts);
    for (struct ir_inst *inst = func->insts.data; inst < func->insts.data + func->insts.count;
         inst++)
        if (inst->operand_count > IR_INLINE_OPERANDS)
            inst->many = copy_words(reader, inst->many, inst->operand_count).data;
    return func;
}
