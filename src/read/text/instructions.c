/* Instructions, and the constant expressions that are spelled like them. */
#include "read/metadata.h"
#include "read/text/parser.h"

enum { TAIL = IR_OP_COUNT, UNSUPPORTED };

/* The commonest come first. */
static const struct text_keyword opcodes[] = {
    KEYWORD("tail", TAIL),
    KEYWORD("getelementptr", IR_PTR_ADD),
    KEYWORD("select", IR_SELECT),
    KEYWORD("load", IR_LOAD),
    KEYWORD("add", IR_ADD),
    KEYWORD("extractelement", IR_EXTRACT_ELEMENT),
    KEYWORD("insertelement", IR_INSERT_ELEMENT),
    KEYWORD("shufflevector", IR_SHUFFLE),
    KEYWORD("icmp", IR_ICMP),
    KEYWORD("fmul", IR_FMUL),
    KEYWORD("fsub", IR_FSUB),
    KEYWORD("fadd", IR_FADD),
    KEYWORD("call", IR_CALL),
    KEYWORD("store", IR_STORE),
    KEYWORD("phi", IR_PHI),
    KEYWORD("zext", IR_ZEXT),
    KEYWORD("br", IR_BRANCH),
    KEYWORD("xor", IR_XOR),
    KEYWORD("and", IR_AND),
    KEYWORD("or", IR_OR),
    KEYWORD("mul", IR_MUL),
    KEYWORD("shl", IR_SHL),
    KEYWORD("bitcast", IR_BITCAST),
    KEYWORD("fcmp", IR_FCMP),
    KEYWORD("lshr", IR_LSHR),
    KEYWORD("trunc", IR_TRUNC),
    KEYWORD("ret", IR_RETURN),
    KEYWORD("fneg", IR_FNEG),
    KEYWORD("sext", IR_SEXT),
    KEYWORD("fptrunc", IR_FPTRUNC),
    KEYWORD("extractvalue", IR_EXTRACT_VALUE),
    KEYWORD("fpext", IR_FPEXT),
    KEYWORD("fence", IR_FENCE),
    KEYWORD("atomicrmw", IR_ATOMIC),
    KEYWORD("fptosi", IR_FPTOSI),
    KEYWORD("fdiv", IR_FDIV),
    KEYWORD("sub", IR_SUB),
    KEYWORD("sitofp", IR_SITOFP),
    KEYWORD("ashr", IR_ASHR),
    KEYWORD("alloca", IR_ALLOCA),
    KEYWORD("cmpxchg", IR_CMPXCHG),
    KEYWORD("sdiv", IR_SDIV),
    KEYWORD("srem", IR_SREM),
    KEYWORD("addrspacecast", IR_ADDRSPACECAST),
    KEYWORD("uitofp", IR_UITOFP),
    KEYWORD("urem", IR_UREM),
    KEYWORD("udiv", IR_UDIV),
    KEYWORD("freeze", IR_FREEZE),
    KEYWORD("switch", IR_SWITCH),
    KEYWORD("inttoptr", IR_INTTOPTR),
    KEYWORD("ptrtoint", IR_PTRTOINT),
    KEYWORD("ptrtoaddr", IR_PTRTOINT),
    KEYWORD("insertvalue", IR_INSERT_VALUE),
    KEYWORD("unreachable", IR_UNREACHABLE),
    KEYWORD("fptoui", IR_FPTOUI),
    KEYWORD("frem", IR_FREM),
    KEYWORD("va_arg", IR_VA_ARG),
    KEYWORD("musttail", TAIL),
    KEYWORD("notail", TAIL),
    KEYWORD("invoke", UNSUPPORTED),
    KEYWORD("callbr", UNSUPPORTED),
    KEYWORD("indirectbr", UNSUPPORTED),
    KEYWORD("resume", UNSUPPORTED),
    KEYWORD("landingpad", UNSUPPORTED),
    END_OF_KEYWORDS,
};

static const struct text_keyword flag_words[] = {
    KEYWORD("nuw", IR_NUW),
    KEYWORD("inbounds", IR_NSW),
    KEYWORD("nsw", IR_NSW),
    KEYWORD("disjoint", IR_EXACT),
    KEYWORD("contract", IR_CONTRACT),
    KEYWORD("nneg", IR_NUW),
    KEYWORD("exact", IR_EXACT),
    KEYWORD("nusw", IR_NSW),
    KEYWORD("samesign", 0),
    KEYWORD("nnan", IR_NO_NANS),
    KEYWORD("ninf", IR_NO_INFINITIES),
    KEYWORD("nsz", IR_NO_SIGNED_ZEROS),
    KEYWORD("arcp", IR_RECIPROCAL),
    KEYWORD("afn", IR_APPROXIMATE),
    KEYWORD("reassoc", IR_REASSOCIATE),
    KEYWORD("fast", READ_FAST_MATH),
    END_OF_KEYWORDS,
};

static const struct text_keyword integer_predicates[] = {
    KEYWORD("slt", IR_SLT), KEYWORD("eq", IR_EQ),   KEYWORD("sgt", IR_SGT), KEYWORD("ult", IR_ULT),
    KEYWORD("ne", IR_NE),   KEYWORD("ugt", IR_UGT), KEYWORD("sle", IR_SLE), KEYWORD("sge", IR_SGE),
    KEYWORD("ule", IR_ULE), KEYWORD("uge", IR_UGE), END_OF_KEYWORDS,
};

static const struct text_keyword float_predicates[] = {
    KEYWORD("olt", IR_OLT),   KEYWORD("ogt", IR_OGT),  KEYWORD("oeq", IR_OEQ),
    KEYWORD("uno", IR_UNO),   KEYWORD("une", IR_FUNE), KEYWORD("oge", IR_OGE),
    KEYWORD("ole", IR_OLE),   KEYWORD("one", IR_ONE),  KEYWORD("ord", IR_ORD),
    KEYWORD("ueq", IR_FUEQ),  KEYWORD("ugt", IR_FUGT), KEYWORD("uge", IR_FUGE),
    KEYWORD("ult", IR_FULT),  KEYWORD("ule", IR_FULE), KEYWORD("false", IR_FALSE),
    KEYWORD("true", IR_TRUE), END_OF_KEYWORDS,
};

static const struct text_keyword orderings[] = {
    KEYWORD("monotonic", IR_MONOTONIC),
    KEYWORD("acquire", IR_ACQUIRE),
    KEYWORD("release", IR_RELEASE),
    KEYWORD("acq_rel", IR_ACQ_REL),
    KEYWORD("seq_cst", IR_SEQ_CST),
    KEYWORD("unordered", IR_UNORDERED),
    END_OF_KEYWORDS,
};

static const struct text_keyword atomics[] = {
    KEYWORD("add", IR_ATOMIC_ADD),
    KEYWORD("fadd", IR_ATOMIC_FADD),
    KEYWORD("xchg", IR_ATOMIC_XCHG),
    KEYWORD("sub", IR_ATOMIC_SUB),
    KEYWORD("and", IR_ATOMIC_AND),
    KEYWORD("nand", IR_ATOMIC_NAND),
    KEYWORD("or", IR_ATOMIC_OR),
    KEYWORD("xor", IR_ATOMIC_XOR),
    KEYWORD("max", IR_ATOMIC_MAX),
    KEYWORD("min", IR_ATOMIC_MIN),
    KEYWORD("umax", IR_ATOMIC_UMAX),
    KEYWORD("umin", IR_ATOMIC_UMIN),
    KEYWORD("fsub", IR_ATOMIC_FSUB),
    KEYWORD("fmax", IR_ATOMIC_FMAX),
    KEYWORD("fmin", IR_ATOMIC_FMIN),
    KEYWORD("uinc_wrap", IR_ATOMIC_UINC_WRAP),
    KEYWORD("udec_wrap", IR_ATOMIC_UDEC_WRAP),
    KEYWORD("usub_cond", IR_ATOMIC_USUB_COND),
    KEYWORD("usub_sat", IR_ATOMIC_USUB_SAT),
    KEYWORD("fmaximum", IR_ATOMIC_FMAXIMUM),
    KEYWORD("fminimum", IR_ATOMIC_FMINIMUM),
    END_OF_KEYWORDS,
};

static inline unsigned expect_keyword(struct text_lexer *lexer, const struct text_keyword *table,
                                      const char *what)
{
    const struct text_keyword *row = text_accept_keyword(lexer, table);
    if (!row)
        text_fail_expecting(lexer, what);
    return row->value;
}

bool text_starts_instruction(const struct text_lexer *lexer)
{
    return text_find_keyword(lexer, opcodes);
}

unsigned text_flag_words(struct text_lexer *lexer)
{
    unsigned flags = 0;
    for (const struct text_keyword *row; (row = text_accept_keyword(lexer, flag_words));) {
        flags |= row->value;
        if (text_starts_type(lexer))
            break;
    }
    return flags;
}

/* Takes a comma before a further operand. One before attachments is taken with them. */
static bool next_operand(struct text *text)
{
    if (!text_accept(&text->lexer, ','))
        return false;
    if (*text->lexer.at != '!')
        return true;
    text_attachments(text);
    return false;
}

/* Whether this is a constant expression, whose operands stand in brackets and all have types. */
static bool is_constant(const struct text *text)
{
    return text->reader->block == IR_NONE;
}

ALWAYS_INLINE unsigned begin_operands(struct text *text)
{
    unsigned flags = text_flags(&text->lexer);
    if (is_constant(text)) {
        if (text_accept_word(&text->lexer, "inrange"))
            text_skip_brackets(&text->lexer);
        text_expect(&text->lexer, '(');
    }
    return flags;
}

static inline void end_operands(struct text *text)
{
    if (is_constant(text))
        text_expect(&text->lexer, ')');
    else
        text_end_instruction(text);
}

static inline void typed_operands(struct text *text, ir_value *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i)
            text_expect(&text->lexer, ',');
        operands[i] = text_typed_value(text);
    }
}

static void operand_pair(struct text *text, ir_value operands[2])
{
    ir_type type = text_type(text);
    operands[0] = text_value(text, type);
    text_expect(&text->lexer, ',');
    operands[1] = is_constant(text) ? text_typed_value(text) : text_value(text, type);
    end_operands(text);
}

static ir_value binary(struct text *text, enum ir_op op)
{
    ir_value operands[2];
    unsigned flags = begin_operands(text);
    operand_pair(text, operands);
    return read_binary(text->reader, op, flags, operands[0], operands[1]);
}

static ir_value compare(struct text *text, enum ir_op op)
{
    struct text_lexer *lexer = &text->lexer;
    const struct text_keyword *predicates = op == IR_ICMP ? integer_predicates : float_predicates;
    const struct text_keyword *row = text_accept_keyword(lexer, predicates);
    unsigned flags = row ? 0 : text_flags(lexer);
    enum ir_predicate predicate =
        row ? row->value : expect_keyword(lexer, predicates, "a predicate");
    ir_value operands[2];
    begin_operands(text);
    operand_pair(text, operands);
    return read_compare(text->reader, predicate, flags, operands[0], operands[1]);
}

static ir_value cast(struct text *text, enum ir_op op)
{
    unsigned flags = begin_operands(text);
    ir_value operand = text_typed_value(text);
    text_expect_word(&text->lexer, "to");
    ir_type type = text_type(text);
    end_operands(text);
    return read_cast(text->reader, op, flags, operand, type);
}

/* Any instruction that is only a fixed number of typed operands. */
static ir_value simple(struct text *text, enum ir_op op, uint32_t count)
{
    ir_value operands[3];
    unsigned flags = begin_operands(text);
    typed_operands(text, operands, count);
    end_operands(text);
    if (op == IR_SELECT)
        return read_select(text->reader, flags, operands);
    if (op == IR_EXTRACT_ELEMENT)
        return read_extract_element(text->reader, operands[0], operands[1]);
    if (op == IR_INSERT_ELEMENT)
        return read_insert_element(text->reader, operands);
    return read_unary(text->reader, op, flags, operands[0]);
}

static uint32_t mask_element(struct text_lexer *lexer)
{
    text_expect_word(lexer, "i32");
    if (!text_is_digit(*lexer->at) &&
        (text_accept_word(lexer, "poison") || text_accept_word(lexer, "undef")))
        return IR_NONE;
    uint64_t number = text_number(lexer);
    return (uint32_t)MIN(number, IR_NONE - 1);
}

/* Masks are the commonest constants by far, and need never be values. */
static vec_u32 shuffle_mask(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    const struct ir_type_info *info = read_info(text->reader, text_type(text));
    if (info->kind != IR_KIND_VECTOR || info->element != IR_I32)
        text_fail(lexer, "a mask must be a vector of i32");
    uint32_t count = (uint32_t)info->count;
    text->mask.count = 0;
    uint32_t *mask = vec_extend(text->reader->scratch, &text->mask, count);
    if (text_accept(lexer, '<')) {
        for (uint32_t i = 0; i < count; i++) {
            mask[i] = mask_element(lexer);
            text_expect(lexer, i + 1 < count ? ',' : '>');
        }
        return text->mask;
    }
    uint32_t each = IR_NONE;
    if (text_accept_word(lexer, "zeroinitializer")) {
        each = 0;
    } else if (text_accept_word(lexer, "splat")) {
        text_expect(lexer, '(');
        each = mask_element(lexer);
        text_expect(lexer, ')');
    } else if (!text_accept_word(lexer, "poison") && !text_accept_word(lexer, "undef")) {
        text_fail_expecting(lexer, "a constant mask");
    }
    for (uint32_t i = 0; i < count; i++)
        mask[i] = each;
    return text->mask;
}

static ir_value shuffle(struct text *text)
{
    ir_value operands[2];
    begin_operands(text);
    typed_operands(text, operands, 2);
    text_expect(&text->lexer, ',');
    vec_u32 mask = shuffle_mask(text);
    end_operands(text);
    return read_shuffle(text->reader, operands[0], operands[1], mask.data, mask.count);
}

static inline void push_value(struct text *text, ir_value value)
{
    vec_push(text->reader->scratch, &text->values, value);
}

static void push_number(struct text *text, uint32_t number)
{
    vec_push(text->reader->scratch, &text->numbers, number);
}

static ir_value element_pointer(struct text *text)
{
    unsigned flags = begin_operands(text);
    ir_type type = text_type(text);
    uint32_t first = text->values.count;
    text_expect(&text->lexer, ',');
    do {
        (void)text_accept_word(&text->lexer, "inrange");
        push_value(text, text_typed_value(text));
    } while (next_operand(text));
    end_operands(text);
    const ir_value *operands = text->values.data + first;
    uint32_t count = text->values.count - first;
    text->values.count = first;
    return read_element_pointer(text->reader, flags, type, operands[0], operands + 1, count - 1);
}

static ir_value member(struct text *text, enum ir_op op)
{
    ir_value operands[2] = {0};
    typed_operands(text, operands, op == IR_INSERT_VALUE ? 2 : 1);
    while (next_operand(text)) {
        uint64_t index = text_number(&text->lexer);
        push_number(text, (uint32_t)MIN(index, UINT32_MAX));
    }
    return read_member(text->reader, operands[0], operands[1], text->numbers.data,
                       text->numbers.count);
}

static ir_value phi(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    bool had_early_use = text->reader->has_early_use;
    unsigned flags = text_flags(lexer);
    ir_type type = text_type(text);
    for (bool more = *lexer->at == '['; more; more = next_operand(text)) {
        text_expect(lexer, '[');
        push_value(text, text_value(text, type));
        text_expect(lexer, ',');
        push_number(text, text_label(text));
        text_expect(lexer, ']');
    }
    text_end_instruction(text);
    text->reader->has_early_use = had_early_use;
    return read_phi(text->reader, type, flags, text->values.data, text->numbers.data,
                    text->values.count);
}

static void target(struct text *text)
{
    text_expect_word(&text->lexer, "label");
    push_number(text, text_label(text));
}

static void value_and_target(struct text *text)
{
    push_value(text, text_typed_value(text));
    text_expect(&text->lexer, ',');
    target(text);
}

static ir_value terminator(struct text *text, enum ir_op op)
{
    struct text_lexer *lexer = &text->lexer;
    if (op == IR_RETURN && !text_accept_word(lexer, "void")) {
        push_value(text, text_typed_value(text));
    } else if (op == IR_BRANCH && text_is_word(lexer, "label")) {
        op = IR_JUMP;
        target(text);
    } else if (op == IR_BRANCH) {
        value_and_target(text);
        text_expect(lexer, ',');
        target(text);
    } else if (op == IR_SWITCH) {
        value_and_target(text);
        text_expect(lexer, '[');
        while (!text_accept(lexer, ']'))
            value_and_target(text);
    }
    text_end_instruction(text);
    read_terminate(text->reader, op, text->values.data, text->values.count, text->numbers.data,
                   text->numbers.count);
    return 0;
}

static ir_value stack_slot(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    ir_type type = text_type(text);
    ir_value count = read_constant(text->reader, IR_I32, 1);
    uint64_t alignment = 0;
    enum ir_space space = IR_SPACE_FLAT;
    while (next_operand(text)) {
        if (text_accept_word(lexer, "align"))
            alignment = text_number(lexer);
        else if (text_is_word(lexer, "addrspace"))
            space = text_space(lexer);
        else
            count = text_typed_value(text);
    }
    return read_alloca(text->reader, type, count, alignment, space);
}

static void synchronization(struct text *text, enum ir_op op, struct ir_access *access)
{
    struct text_lexer *lexer = &text->lexer;
    access->scope = IR_SCOPE_SYSTEM;
    if (text_accept_word(lexer, "syncscope")) {
        text_expect(lexer, '(');
        read_sync_scope(text->reader, text_string(lexer), access);
        text_expect(lexer, ')');
    }
    access->ordering = (uint8_t)expect_keyword(lexer, orderings, "an ordering");
    if (op == IR_CMPXCHG)
        access->failure_ordering = (uint8_t)expect_keyword(lexer, orderings, "an ordering");
}

static ir_value memory_access(struct text *text, enum ir_op op)
{
    struct text_lexer *lexer = &text->lexer;
    struct ir_access access = {0};
    bool is_atomic = (op != IR_LOAD && op != IR_STORE) || text_accept_word(lexer, "atomic");
    if (op == IR_CMPXCHG)
        (void)text_accept_word(lexer, "weak");
    if (text_accept_word(lexer, "volatile"))
        access.flags = IR_ACCESS_VOLATILE;
    if (op == IR_ATOMIC)
        access.atomic = (uint8_t)expect_keyword(lexer, atomics, "an atomic operation");
    ir_type loaded = IR_VOID;
    if (op == IR_LOAD) {
        loaded = text_type(text);
        text_expect(lexer, ',');
    }
    ir_value operands[3];
    uint32_t count = op == IR_FENCE ? 0 : op == IR_LOAD ? 1 : op == IR_CMPXCHG ? 3 : 2;
    typed_operands(text, operands, count);
    if (op == IR_STORE)
        SWAP(operands[0], operands[1]);
    if (is_atomic)
        synchronization(text, op, &access);
    uint64_t alignment = 0;
    while (next_operand(text)) {
        text_expect_word(lexer, "align");
        alignment = text_number(lexer);
    }
    return read_access(text->reader, op, loaded, access, alignment, operands, count);
}

static ir_value variadic_argument(struct text *text)
{
    ir_value list = text_typed_value(text);
    text_expect(&text->lexer, ',');
    ir_type type = text_type(text);
    text_end_instruction(text);
    return read_va_arg(text->reader, list, type);
}

/* What may be a constant expression too. */
static ir_value computation(struct text *text, unsigned op)
{
    switch (op) {
    case IR_PTR_ADD:
        return element_pointer(text);
    case IR_SELECT:
    case IR_INSERT_ELEMENT:
        return simple(text, op, 3);
    case IR_EXTRACT_ELEMENT:
        return simple(text, op, 2);
    case IR_FNEG:
    case IR_FREEZE:
        return simple(text, op, 1);
    case IR_SHUFFLE:
        return shuffle(text);
    case IR_ICMP:
    case IR_FCMP:
        return compare(text, op);
    case IR_FPEXT ... IR_ADDRSPACECAST:
        return cast(text, op);
    default:
        if (op > IR_FREM)
            read_fail(text->reader, "this instruction is not supported here");
        return binary(text, op);
    }
}

ir_value text_constant_expression(struct text *text)
{
    return computation(text, expect_keyword(&text->lexer, opcodes, "a value of this type"));
}

ir_value text_instruction(struct text *text)
{
    unsigned op = expect_keyword(&text->lexer, opcodes, "an instruction");
    text->values.count = text->numbers.count = 0;
    switch (op) {
    case TAIL:
        text_expect_word(&text->lexer, "call");
        return text_call(text);
    case IR_CALL:
        return text_call(text);
    case IR_LOAD:
    case IR_STORE:
    case IR_ATOMIC:
    case IR_CMPXCHG:
    case IR_FENCE:
        return memory_access(text, op);
    case IR_PHI:
        return phi(text);
    case IR_BRANCH:
    case IR_SWITCH:
    case IR_RETURN:
    case IR_UNREACHABLE:
        return terminator(text, op);
    case IR_EXTRACT_VALUE:
    case IR_INSERT_VALUE:
        return member(text, op);
    case IR_ALLOCA:
        return stack_slot(text);
    case IR_VA_ARG:
        return variadic_argument(text);
    case UNSUPPORTED:
        read_fail(text->reader, "exceptions and computed branches are not supported");
    default:
        return computation(text, op);
    }
}
