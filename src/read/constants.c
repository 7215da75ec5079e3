/* Constants, in the one form that LLVM would give them, and the bytes of initializers. */
#include "read/build.h"

enum { WORD_BITS = 64, MOST_MEMBERS = (1 << 24) - 1 };

static ir_value new_aggregate(struct reader *reader, ir_type type, const ir_value *members,
                              size_t count)
{
    read_require(reader, count <= MOST_MEMBERS, "a constant has more than %d members",
                 MOST_MEMBERS);
    return ir_new_inst(reader->func, IR_AGGREGATE, type, 0, members, (uint32_t)count);
}

ir_value read_integer(struct reader *reader, ir_type type, const uint64_t *words, uint32_t count)
{
    uint32_t bits = read_info(reader, type)->bits;
    if (bits <= WORD_BITS)
        return read_constant(reader, type, words[0] & low_mask(bits));
    ir_value members[IR_MOST_INTEGER_BITS / WORD_BITS];
    uint32_t total = (uint32_t)divide_up(bits, WORD_BITS);
    uint64_t sign = words[count - 1] >> (WORD_BITS - 1) ? UINT64_MAX : 0;
    uint64_t above_first = 0;
    for (uint32_t i = 0; i < total; i++) {
        uint64_t word = (i < count ? words[i] : sign) & low_mask(bits - i * WORD_BITS);
        members[i] = read_constant(reader, IR_I64, word);
        above_first |= i ? word : 0;
    }
    return above_first ? new_aggregate(reader, type, members, total)
                       : read_constant(reader, type, words[0]);
}

/* Sharing saves memory only until the table that finds the constants outgrows them. */
ir_value read_new_constant(struct reader *reader, ir_type type, uint64_t bits)
{
    enum { MOST_SHARED = 1 << 13 };
    struct ir_func *func = reader->func;
    if (func->constants.count < MOST_SHARED)
        return ir_constant(func, type, bits);
    ir_value value = ir_new_inst(func, IR_CONSTANT, type, 0, NULL, 0);
    ir_inst(func, value)->bits = bits & low_mask(read_info(reader, type)->bits);
    return value;
}

ir_value read_aggregate(struct reader *reader, ir_type type, const ir_value *members, size_t count)
{
    const struct ir_type_info *info = read_info(reader, type);
    read_require(reader, info->kind >= IR_KIND_VECTOR && info->count == count,
                 "the constant does not have as many members as its type");
    bool all_zero = true;
    bool all_undefined = true;
    for (size_t i = 0; i < count; i++) {
        const struct ir_inst *member = ir_inst(reader->func, members[i]);
        read_require(reader, member->type == (info->fields ? info->fields[i].type : info->element),
                     "a member of the constant has the wrong type");
        all_zero &= member->op == IR_CONSTANT && member->bits == 0;
        all_undefined &= member->op == IR_UNDEF;
    }
    if (all_zero)
        return read_constant(reader, type, 0);
    return all_undefined ? ir_undef(reader->func, type)
                         : new_aggregate(reader, type, members, count);
}

ir_value read_splat(struct reader *reader, ir_type type, ir_value element)
{
    read_require(reader, read_info(reader, type)->kind == IR_KIND_VECTOR,
                 "only a vector is a splat");
    size_t count = read_info(reader, type)->count;
    ir_value *members = arena_new_uninit(reader->scratch, ir_value, count);
    for (size_t i = 0; i < count; i++)
        members[i] = element;
    return read_aggregate(reader, type, members, count);
}

ir_value read_address(struct reader *reader, struct read_symbol *symbol, ir_type type)
{
    if (symbol->kind == IR_ALIAS && !symbol->address_serial) /* text states it only at a use */
        symbol->space = read_info(reader, type)->space;
    read_require(reader, type == IR_POINTER + symbol->space, "'%.*s' is a pointer to addrspace(%u)",
                 STR_ARG(symbol->name), symbol->space);
    if (symbol->address_serial != reader->func_serial) {
        symbol->address =
            ir_new_inst(reader->func, IR_GLOBAL, type, read_use_symbol(reader, symbol), NULL, 0);
        symbol->address_serial = reader->func_serial;
    }
    return symbol->address;
}

/* A number, or a global's address plus one. */
struct scalar {
    uint64_t bits;
    uint32_t global;
};

static _Noreturn void refuse_expression(struct reader *reader)
{
    read_fail(reader, "the initializer has an expression that no relocation can express");
}

static bool is_segment(const struct ir_type_info *pointer)
{
    return pointer->bits == 32 && pointer->space != IR_SPACE_CONSTANT_32BIT;
}

static struct scalar cast_space(struct reader *reader, struct scalar operand,
                                const struct ir_type_info *from, const struct ir_type_info *to)
{
    if (!is_segment(from) && !is_segment(to))
        return operand;
    /* Only null converts without an aperture, and a segment's null is all ones. */
    if (operand.global != IR_NONE || operand.bits != (is_segment(from) ? UINT32_MAX : 0))
        refuse_expression(reader);
    return (struct scalar){is_segment(to) ? UINT32_MAX : 0, IR_NONE};
}

static struct scalar evaluate(struct reader *reader, ir_value value, unsigned depth)
{
    const struct ir_inst *inst = ir_inst(reader->func, value);
    const struct ir_type_info *info = read_info(reader, inst->type);
    if (inst->op == IR_CONSTANT || inst->op == IR_UNDEF)
        return (struct scalar){inst->bits, IR_NONE};
    if (inst->op == IR_GLOBAL)
        return (struct scalar){0, inst->aux};
    if (info->kind >= IR_KIND_VECTOR || info->bits > WORD_BITS || depth > 4 * READ_MOST_NESTING)
        refuse_expression(reader);
    struct scalar result = evaluate(reader, inst->few[0], depth + 1);
    const struct ir_type_info *first = read_info_of(reader, inst->few[0]);
    if (inst->op == IR_ADDRSPACECAST)
        return cast_space(reader, result, first, info);
    if (inst->op == IR_PTR_ADD || inst->op == IR_ADD || inst->op == IR_SUB) {
        const struct ir_inst *amount = ir_inst(reader->func, inst->few[1]);
        if (amount->op != IR_CONSTANT)
            refuse_expression(reader);
        result.bits += inst->op == IR_SUB ? -amount->bits : amount->bits;
    } else if (inst->op != IR_PTRTOINT && inst->op != IR_INTTOPTR && inst->op != IR_BITCAST &&
               inst->op != IR_TRUNC) {
        refuse_expression(reader);
    }
    if (result.global == IR_NONE)
        result.bits &= low_mask(info->bits);
    else if (info->bits > first->bits)
        refuse_expression(reader);
    return result;
}

struct image {
    const struct read_symbol *symbol;
    uint8_t *bytes; /* NULL while all are zero */
};

static void put_bits(struct reader *reader, struct image *image, uint64_t position, uint64_t bits)
{
    if (bits && !image->bytes) {
        uint64_t size = read_global_of(image->symbol)->size;
        read_require(reader, size <= READ_MOST_INITIALIZER_BYTES,
                     "an initializer is larger than %d MiB", READ_MOST_INITIALIZER_BYTES >> 20);
        image->bytes = arena_new(reader->arena, uint8_t, size);
    }
    for (uint64_t byte = position / 8, used = position % 8; bits; byte++, used = 0) {
        image->bytes[byte] |= (uint8_t)(bits << used);
        bits >>= 8 - used;
    }
}

static void put_scalar(struct reader *reader, struct image *image, uint64_t position,
                       ir_value value)
{
    struct scalar scalar = evaluate(reader, value, 0);
    if (scalar.global == IR_NONE) {
        put_bits(reader, image, position, scalar.bits);
        return;
    }
    uint32_t bits = read_info_of(reader, value)->bits;
    if (bits != 32 && bits != 64)
        refuse_expression(reader);
    vec_push(reader->arena, &read_global_of(image->symbol)->relocations,
             (struct ir_relocation){position / 8, (int64_t)scalar.bits, scalar.global,
                                    (uint8_t)(bits / 8)});
}

/* `position` counts bits, since vectors pack theirs. The type's nesting bounds the recursion. */
static void put_value(struct reader *reader, struct image *image, uint64_t position, ir_value value)
{
    const struct ir_inst *inst = ir_inst(reader->func, value);
    if (inst->op != IR_AGGREGATE) {
        put_scalar(reader, image, position, value);
        return;
    }
    const struct ir_type_info *info = read_info(reader, inst->type);
    const ir_value *members = ir_operands(inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint64_t offset = info->kind >= IR_KIND_ARRAY
                              ? ir_member(reader->types, inst->type, i).offset * 8
                              : (uint64_t)i * read_info_of(reader, members[i])->bits;
        put_value(reader, image, position + offset, members[i]);
    }
}

static void retain_mentioned(struct reader *reader)
{
    for (uint32_t i = 0; i < reader->func->insts.count; i++)
        if (ir_inst(reader->func, i)->op == IR_GLOBAL)
            reader->module->globals.data[ir_inst(reader->func, i)->aux].retained = true;
}

void read_initialize(struct reader *reader, const struct read_symbol *symbol, ir_value value)
{
    if (str_is(symbol->name, "llvm.used") || str_is(symbol->name, "llvm.compiler.used")) {
        retain_mentioned(reader);
        read_global_of(symbol)->defined = false;
        return;
    }
    struct image image = {symbol, NULL};
    if (symbol->kind == IR_ALIAS) {
        struct scalar target = evaluate(reader, value, 0);
        read_require(reader, target.global != IR_NONE, "an alias must name a global");
        vec_push(reader->arena, &read_global_of(symbol)->relocations,
                 (struct ir_relocation){0, (int64_t)target.bits, target.global, sizeof(uint64_t)});
        return;
    }
    bool is_lds = symbol->space == IR_SPACE_LDS || symbol->space == IR_SPACE_REGION;
    read_require(reader, !is_lds || ir_inst(reader->func, value)->op == IR_UNDEF,
                 "'%.*s' is in LDS, which cannot have an initializer", STR_ARG(symbol->name));
    put_value(reader, &image, 0, value);
    read_global_of(symbol)->bytes = image.bytes;
}
