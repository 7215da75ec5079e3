/* Calls, and the intrinsics that become something plainer. */
#include "read/build.h"

enum rewrite { KEPT, OPERATION, DROPPED, UNDEFINED, FIRST_OPERAND, ATOMIC, OTHER };

#define BECOMES(op) OPERATION, IR_##op
#define IS_ATOMIC(atomic) ATOMIC, IR_ATOMIC_##atomic
#define VANISHES DROPPED, 0
#define IS_UNDEFINED UNDEFINED, 0
#define IS_FIRST_OPERAND FIRST_OPERAND, 0
#define SPECIAL OTHER, 0

static const struct {
    uint8_t how, code;
} rewrites[INTRINSIC_COUNT] = {
#define INTRINSIC(name, spelling, flags, shape, rewrite) [INTRINSIC_##name] = {rewrite},
#include "ir/intrinsics/reader.inc"
#undef INTRINSIC
};

enum ir_intrinsic read_intrinsic_of(struct reader *reader, struct read_symbol *symbol)
{
    if (!symbol->looked_up && symbol->kind == IR_FUNCTION &&
        str_starts_with(symbol->name, "llvm.")) {
        struct str variant;
        symbol->intrinsic = ir_find_intrinsic(str_after(symbol->name, strlen("llvm.")), &variant);
        symbol->variant_size = (uint16_t)variant.size;
        read_require(reader, symbol->intrinsic, "the intrinsic '%.*s' is not supported",
                     STR_ARG(symbol->name));
    }
    symbol->looked_up = true;
    return symbol->intrinsic;
}

bool read_intrinsic_vanishes(enum ir_intrinsic intrinsic)
{
    return rewrites[intrinsic].how == DROPPED;
}

void read_add_metadata_argument(struct read_call *call, struct str text)
{
    if (!call->text.size)
        call->text = text;
    if (str_starts_with(text, "round."))
        call->rounding = text;
}

static uint32_t add_record(struct reader *reader, struct ir_call record)
{
    const struct ir_parameter *parameters = record.signature.parameters;
    record.signature.parameters =
        arena_new_uninit(reader->arena, struct ir_parameter, record.signature.count);
    for (uint32_t i = 0; i < record.signature.count; i++) {
        read_check_value_type(reader, parameters[i].type);
        record.signature.parameters[i] = parameters[i];
    }
    if (record.signature.result.type != IR_VOID)
        read_check_value_type(reader, record.signature.result.type);
    vec_push(reader->arena, &reader->module->calls, record);
    return reader->module->calls.count - 1;
}

static ir_value emit_call(struct reader *reader, enum ir_op op, const struct read_call *call,
                          unsigned flags, uint32_t record, uint32_t count)
{
    ir_type type = call->signature.result.type;
    ir_value value =
        read_emit(reader, op, type, call->flags | flags, record, call->operands, count);
    return type == IR_VOID ? 0 : read_narrow(reader, value, reader->notes.range_bits);
}

ir_value read_plain_call(struct reader *reader, ir_value callee, struct read_call *call)
{
    read_require(reader, read_info_of(reader, callee)->kind == IR_KIND_POINTER,
                 "the callee must be a pointer");
    read_require(reader, call->signature.convention != IR_CONVENTION_KERNEL,
                 "a kernel cannot be called");
    uint32_t record = add_record(reader, (struct ir_call){.signature = call->signature});
    const struct ir_inst *target = ir_inst(reader->func, callee);
    if (target->op == IR_GLOBAL)
        vec_push(reader->arena, &reader->direct_calls,
                 (struct read_direct_call){record, target->aux});
    call->operands[call->signature.count] = callee;
    return emit_call(reader, IR_CALL, call, 0, record, call->signature.count + 1);
}

ir_value read_asm_call(struct reader *reader, struct read_call *call, bool has_side_effects)
{
    struct str constraints = call->constraints;
    bool writes = has_side_effects || memchr(constraints.data, '*', constraints.size) ||
                  memmem(constraints.data, constraints.size, "{memory}", strlen("{memory}"));
    uint32_t record = add_record(reader, (struct ir_call){.signature = call->signature,
                                                          .text = call->text,
                                                          .constraints = constraints});
    return emit_call(reader, IR_ASM, call, IR_CONVERGENT | (writes ? IR_EFFECT : IR_READS), record,
                     call->signature.count);
}

static bool is_same_parameter(const struct ir_parameter *a, const struct ir_parameter *b)
{
    return a->type == b->type && a->flags == b->flags && a->alignment == b->alignment;
}

static bool is_same_signature(const struct ir_signature *a, const struct ir_signature *b)
{
    if (a->count != b->count || !is_same_parameter(&a->result, &b->result))
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!is_same_parameter(&a->parameters[i], &b->parameters[i]))
            return false;
    return true;
}

static struct str variant_of(const struct read_symbol *symbol)
{
    return str_after(symbol->name, symbol->name.size - symbol->variant_size);
}

/* Checks the call against its row. Most calls repeat the last one, and share its record. */
static uint32_t intrinsic_record(struct reader *reader, struct read_symbol *symbol,
                                 const struct read_call *call, uint32_t access)
{
    struct ir_module *module = reader->module;
    const struct ir_call *last = &module->calls.data[symbol->last_call];
    if (!symbol->last_call || !is_same_signature(&last->signature, &call->signature)) {
        read_require(
            reader,
            ir_intrinsic_fits(module, symbol->intrinsic, &call->signature, &symbol->last_constants),
            "the types of this call do not fit '%.*s', whose shape is '%s'", STR_ARG(symbol->name),
            ir_intrinsic_shape(symbol->intrinsic));
        symbol->last_call = add_record(reader, (struct ir_call){.intrinsic = symbol->intrinsic,
                                                                .variant = variant_of(symbol),
                                                                .signature = call->signature});
        last = &vec_last(&module->calls);
    }
    if (last->access != access || last->ulps != reader->notes.ulps ||
        !str_equal(last->text, call->text)) {
        struct ir_call record = *last;
        record.access = access;
        record.ulps = reader->notes.ulps;
        record.text = call->text;
        symbol->last_call = module->calls.count;
        vec_push(reader->arena, &module->calls, record);
    }
    for (uint32_t rest = symbol->last_constants; rest; rest &= rest - 1)
        read_require(reader,
                     ir_inst(reader->func, call->operands[trailing_zeros(rest)])->op == IR_CONSTANT,
                     "argument %u of '%.*s' must be a constant", trailing_zeros(rest) + 1,
                     STR_ARG(symbol->name));
    return symbol->last_call;
}

static uint64_t constant_or(const struct reader *reader, const struct read_call *call,
                            uint32_t index, uint64_t otherwise)
{
    if (index >= call->signature.count)
        return otherwise;
    const struct ir_inst *inst = ir_inst(reader->func, call->operands[index]);
    return inst->op == IR_CONSTANT ? inst->bits : otherwise;
}

/* The old atomics took an ordering, a scope that nothing heeded, and a volatile flag. */
static ir_value upgrade_atomic(struct reader *reader, enum ir_atomic atomic,
                               const struct read_call *call)
{
    enum { LLVM_MONOTONIC = 2, LLVM_ACQUIRE = 4, LLVM_SEQ_CST = 7 };
    uint64_t ordering = constant_or(reader, call, 2, LLVM_SEQ_CST);
    struct ir_access access = {
        .atomic = atomic,
        .scope = IR_SCOPE_AGENT,
        .ordering = ordering == LLVM_MONOTONIC ? IR_MONOTONIC : IR_SEQ_CST,
    };
    enum ir_space space = read_info_of(reader, call->operands[0])->space;
    if (space != IR_SPACE_LDS)
        access.flags |=
            IR_ACCESS_NO_FINE_GRAINED | (space == IR_SPACE_FLAT ? IR_ACCESS_NOT_PRIVATE : 0);
    if (ordering >= LLVM_ACQUIRE && ordering <= LLVM_SEQ_CST)
        access.ordering = (uint8_t)(ordering - LLVM_ACQUIRE + IR_ACQUIRE);
    if (call->signature.count > 4 && constant_or(reader, call, 4, true))
        access.flags |= IR_ACCESS_VOLATILE;
    ir_type type = call->signature.result.type;
    if (atomic == IR_ATOMIC_FADD && type == IR_F32 && space != IR_SPACE_LDS)
        access.flags |= IR_ACCESS_IGNORE_DENORMALS;
    ir_type operated = type == IR_V2I16 ? IR_V2BF16 : type;
    ir_value operands[] = {call->operands[0],
                           read_cast(reader, IR_BITCAST, 0, call->operands[1], operated)};
    ir_value old = read_access(reader, IR_ATOMIC, IR_VOID, access, 0, operands, 2);
    return read_cast(reader, IR_BITCAST, 0, old, type);
}

/* The same call, of the intrinsic that `name` spells. */
static ir_value call_instead(struct reader *reader, struct str name, struct read_call *call)
{
    struct str variant;
    struct read_symbol other = {.name = name, .intrinsic = ir_find_intrinsic(name, &variant)};
    other.variant_size = (uint16_t)variant.size;
    read_require(reader, other.intrinsic && rewrites[other.intrinsic].how <= OPERATION,
                 "the intrinsic for '%.*s' is not supported", STR_ARG(name));
    return read_intrinsic_call(reader, &other, call);
}

static enum ir_predicate float_predicate(struct reader *reader, struct str name)
{
    for (enum ir_predicate predicate = IR_OEQ; predicate < IR_TRUE; predicate++)
        if (str_is(name, ir_predicate_name(predicate)))
            return predicate;
    read_fail(reader, "unknown predicate '%.*s'", STR_ARG(name));
}

/* The GPU raises no exceptions, and a rounding argument only says what mode is in force. So the
 * plain operation is exact, as long as it is not moved or merged where the mode may change. */
static ir_value relax_constrained(struct reader *reader, struct str name, struct read_call *call)
{
    static const struct {
        char name[11];
        uint8_t op;
    } operations[] = {
        {"fadd", IR_FADD},       {"fsub", IR_FSUB},     {"fmul", IR_FMUL},
        {"fdiv", IR_FDIV},       {"frem", IR_FREM},     {"fpext", IR_FPEXT},
        {"fptrunc", IR_FPTRUNC}, {"uitofp", IR_UITOFP}, {"sitofp", IR_SITOFP},
        {"fptoui", IR_FPTOUI},   {"fptosi", IR_FPTOSI}, {"fcmp", IR_FCMP},
        {"fcmps", IR_FCMP},
    };
    if (call->rounding.size && !str_is(call->rounding, "round.tonearest"))
        call->flags |= IR_READS;
    const char *dot = memchr(name.data, '.', name.size);
    struct str word = {name.data, dot ? (size_t)(dot - name.data) : name.size};
    const ir_value *operands = call->operands;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (!str_is(word, operations[i].name))
            continue;
        enum ir_op op = operations[i].op;
        read_require(reader, call->signature.count == (op >= IR_FPEXT ? 1 : 2),
                     "the constrained operation has the wrong number of arguments");
        if (op >= IR_FPEXT)
            return read_cast(reader, op, call->flags, operands[0], call->signature.result.type);
        if (op == IR_FCMP)
            return read_compare(reader, float_predicate(reader, call->text), call->flags,
                                operands[0], operands[1]);
        return read_binary(reader, op, call->flags, operands[0], operands[1]);
    }
    call->text = (struct str){0};
    return call_instead(reader, name, call);
}

static ir_value rewrite_other(struct reader *reader, const struct read_symbol *symbol,
                              struct read_call *call)
{
    ir_type type = call->signature.result.type;
    switch (symbol->intrinsic) {
    case INTRINSIC_ALLOW:
        return read_constant(reader, IR_I1, true);
    case INTRINSIC_IS_CONSTANT:
        return read_constant(reader, IR_I1,
                             ir_inst(reader->func, call->operands[0])->op == IR_CONSTANT);
    case INTRINSIC_OBJECTSIZE: /* unknown: 0 as a lower bound, -1 as an upper one */
        return read_integer(reader, type, (uint64_t[]){constant_or(reader, call, 1, 0) - 1}, 1);
    case INTRINSIC_CONVERT_FROM_FP16:
        return read_cast(reader, IR_FPEXT, 0,
                         read_cast(reader, IR_BITCAST, 0, call->operands[0], IR_F16), type);
    case INTRINSIC_CONVERT_TO_FP16:
        return read_cast(reader, IR_BITCAST, 0,
                         read_cast(reader, IR_FPTRUNC, 0, call->operands[0], IR_F16), type);
    case INTRINSIC_AMDGCN_LDEXP:
        return call_instead(reader, STR("ldexp"), call);
    default:
        return relax_constrained(reader, variant_of(symbol), call);
    }
}

/* Moves the alignment of a masked access from an operand, where it was before LLVM 22. */
static void upgrade_masked(struct reader *reader, enum ir_intrinsic intrinsic,
                           struct read_call *call)
{
    if (call->signature.count != 4)
        return;
    uint32_t pointer = intrinsic == INTRINSIC_MASKED_STORE || intrinsic == INTRINSIC_MASKED_SCATTER;
    uint64_t alignment = constant_or(reader, call, pointer + 1, 1);
    call->signature.parameters[pointer].alignment =
        1u << read_alignment_log2(reader, MAX(alignment, 1));
    call->signature.fixed_count = --call->signature.count;
    for (uint32_t i = pointer + 1; i < call->signature.count; i++) {
        call->operands[i] = call->operands[i + 1];
        call->signature.parameters[i] = call->signature.parameters[i + 1];
    }
}

ir_value read_intrinsic_call(struct reader *reader, struct read_symbol *symbol,
                             struct read_call *call)
{
    enum ir_intrinsic intrinsic = symbol->intrinsic;
    const struct read_notes *notes = &reader->notes;
    if (intrinsic >= INTRINSIC_MASKED_LOAD && intrinsic <= INTRINSIC_MASKED_SCATTER)
        upgrade_masked(reader, intrinsic, call);
    reader->module->may_set_rounding |= intrinsic == INTRINSIC_SET_ROUNDING ||
                                        intrinsic == INTRINSIC_SET_FPENV ||
                                        intrinsic == INTRINSIC_AMDGCN_S_SETREG;
    bool has_access = notes->access_flags || notes->scopes || notes->noalias_scopes;
    uint32_t record = intrinsic_record(
        reader, symbol, call, has_access ? read_intern_access(reader, (struct ir_access){0}) : 0);
    uint32_t count = call->signature.count;
    ir_type type = call->signature.result.type;
    switch (rewrites[intrinsic].how) {
    case KEPT:
        return emit_call(reader, IR_INTRINSIC, call, ir_intrinsic_flags(intrinsic), record, count);
    case OPERATION:
        return emit_call(reader, rewrites[intrinsic].code, call, 0, 0,
                         intrinsic == INTRINSIC_ABS ? 1 : count);
    case FIRST_OPERAND:
        return call->operands[0];
    case ATOMIC:
        return upgrade_atomic(reader, rewrites[intrinsic].code, call);
    case OTHER:
        return rewrite_other(reader, symbol, call);
    default:
        return type == IR_VOID ? 0 : ir_undef(reader->func, type);
    }
}
