/* Intrinsics that are one instruction, lowered as their rows in ir/intrinsics/machine.inc say. */
#include "lower/machine.h"

enum rule_kind {
    RULE_NONE,
    RULE_FIRST_SUPPORTED,
    RULE_BY_WIDTH,
    RULE_EACH_DWORD,
#define ENUMERATE(name) RULE_##name,
    LOWER_CUSTOM_RULES(ENUMERATE)
#undef ENUMERATE
};

#define ONE(op, roles)                                                                             \
    RULE_FIRST_SUPPORTED, roles,                                                                   \
    {                                                                                              \
        op                                                                                         \
    }
#define EITHER(op, other, roles)                                                                   \
    RULE_FIRST_SUPPORTED, roles,                                                                   \
    {                                                                                              \
        op, other                                                                                  \
    }
#define BY_WIDTH(op16, op32, op64, roles)                                                          \
    RULE_BY_WIDTH, roles,                                                                          \
    {                                                                                              \
        op16, op32, op64                                                                           \
    }
#define EACH_DWORD(op, roles)                                                                      \
    RULE_EACH_DWORD, roles,                                                                        \
    {                                                                                              \
        op                                                                                         \
    }
#define CUSTOM(name) RULE_##name, "", {0}

static const struct rule {
    uint8_t kind;
    char roles[9];
    uint16_t ops[3];
} rules[INTRINSIC_COUNT] = {
#define INTRINSIC(name, spelling, flags, shape, rule) [INTRINSIC_##name] = {rule},
#include "ir/intrinsics/machine.inc"
#undef INTRINSIC
};

enum role {
    ROLE_ACCUMULATOR_TIED = 'T', /* slot 2, and the destination's old value too */
    ROLE_OFFSET_ADDRESS = 'o',   /* slot 0, less a constant that goes to the offset */
    ROLE_ZERO = '!',             /* the instruction has no place for it */
    ROLE_IMMEDIATE = 'i',
    ROLE_CLAMP = 'c',
    ROLE_SIGNED_CLAMP = 'C', /* and an op that takes either sign is told that both are signed */
    ROLE_NEXT_IS_SIGNED = 'n',
    ROLE_TRUTH_TABLE = 't',
    ROLE_CBSZ = 'z',
    ROLE_ABID = 'a',
    ROLE_BLGP = 'b',
    ROLE_SOURCE_PART = 's',
    ROLE_FP8_SOURCE_BYTE = 'y',
    ROLE_FP8_SOURCE_HALF = 'w',
    ROLE_ACCUMULATOR_HALF = 'h',
    ROLE_DESTINATION_HALF = 'd',
    ROLE_DESTINATION_BYTE = 'D',
    ROLE_PERMLANE_FETCH_INACTIVE = 'f',
    ROLE_PERMLANE_BOUND_CTRL = 'g',
    ROLE_FETCH_INACTIVE = 'F',
    ROLE_BOUND_CTRL = 'B',
};

enum { MOST_SLOTS = 4 };

struct draft {
    unsigned op, encoding;
    struct isa_modifiers modifiers;
    ir_value slots[MOST_SLOTS];
    uint32_t count;
};

void lower_refuse_site(const struct lower_site *site, const char *why)
{
    diag_fail(site->lower->diag, "llvm.%s %s", ir_intrinsic_name(site->intrinsic), why);
}

static void require_instruction(const struct lower_site *site, unsigned op)
{
    if (op >= ISA_FIRST_OP && !lower_supports(site->lower, op))
        diag_fail(site->lower->diag, "llvm.%s needs %s, which %s does not have",
                  ir_intrinsic_name(site->intrinsic), isa_op_name(op),
                  site->lower->target->gpu->name);
}

ir_value lower_site_machine(const struct lower_site *site, unsigned op, unsigned encoding,
                            const struct isa_modifiers *modifiers, ir_type type,
                            const ir_value *operands, uint32_t count)
{
    require_instruction(site, op);
    unsigned flags = site->inst->flags;
    if (isa_is(op, IS_VALU | IS_DS) && !(flags & IR_UNIFORM))
        flags |= IR_VECTOR_UNIT;
    return lower_machine(site->lower, op, encoding, modifiers, type, flags, operands, count);
}

void lower_define_dwords(const struct lower_site *site, const ir_value *dwords, uint32_t count)
{
    struct lower *lower = site->lower;
    ir_value whole = lower_concat(lower, dwords, count);
    if (site->inst->type == IR_I1) {
        ir_value zero = lower_i32(lower, 0);
        whole =
            lower_compare(lower, IR_NE, IR_I32, lower_op_constant(lower, IR_AND, whole, 1), zero);
    }
    lower_define(lower, site->high, whole);
}

static void pick_fp8_source(const struct lower *lower, struct draft *draft, bool is_byte,
                            uint32_t part)
{
    if (!part)
        return;
    if (isa_has_encoding(lower->target, draft->op, ENCODING_SDWA)) {
        draft->encoding = ENCODING_SDWA;
        draft->modifiers.src_sel[0] = (uint8_t)((is_byte ? SDWA_BYTE_0 : SDWA_WORD_0) + part);
    } else { /* the first bit of op_sel picks the half, and the second a byte of that */
        draft->modifiers.op_sel = (uint8_t)(is_byte ? part >> 1 | (part & 1) << 1 : part);
    }
}

static void set_modifier(const struct lower *lower, struct draft *draft, const char *role,
                         uint32_t value)
{
    struct isa_modifiers *modifiers = &draft->modifiers;
    switch (*role) {
    case ROLE_IMMEDIATE:
        modifiers->imm = (uint16_t)value;
        break;
    case ROLE_SIGNED_CLAMP:
        modifiers->neg = draft->op == V_DOT4_I32_IU8 || draft->op == V_DOT8_I32_IU4 ? 3 : 0;
        modifiers->clamp = value;
        break;
    case ROLE_CLAMP:
        modifiers->clamp = value;
        break;
    case ROLE_NEXT_IS_SIGNED:
        modifiers->neg |= (uint8_t)(value << (role[1] - '0'));
        break;
    case ROLE_TRUTH_TABLE:
        modifiers->bitop3 = (uint8_t)value;
        break;
    case ROLE_CBSZ:
        modifiers->cbsz = value & 7;
        break;
    case ROLE_ABID:
        modifiers->abid = value & 15;
        break;
    case ROLE_BLGP:
        modifiers->blgp = value & 7;
        break;
    case ROLE_FP8_SOURCE_BYTE:
    case ROLE_FP8_SOURCE_HALF:
        pick_fp8_source(lower, draft, *role == ROLE_FP8_SOURCE_BYTE, value & 3);
        break;
    case ROLE_SOURCE_PART:
    case ROLE_PERMLANE_FETCH_INACTIVE:
        modifiers->op_sel |= value & 3;
        break;
    case ROLE_PERMLANE_BOUND_CTRL:
        modifiers->op_sel |= (uint8_t)(value << 1);
        break;
    case ROLE_ACCUMULATOR_HALF:
    case ROLE_DESTINATION_BYTE:
        modifiers->op_sel |= (uint8_t)((value & 3) << 2);
        break;
    case ROLE_DESTINATION_HALF:
        modifiers->op_sel |= value ? OP_SEL_DESTINATION : 0;
        break;
    case ROLE_FETCH_INACTIVE:
        modifiers->fetch_inactive = value;
        break;
    default:
        modifiers->bound_ctrl = value;
    }
}

static void fill_slot(struct draft *draft, uint32_t slot, ir_value value)
{
    draft->slots[slot] = value;
    draft->count = MAX(draft->count, slot + 1);
}

static void fill_offset_address(struct lower *lower, struct draft *draft, ir_value address)
{
    struct lower_sum sum = lower_split_offset(lower, address, LOWER_MAY_WRAP);
    bool fits = sum.offset > 0 && sum.offset <= UINT16_MAX && !lower_is_constant(lower, address);
    draft->modifiers.offset = fits ? (int32_t)sum.offset : 0;
    fill_slot(draft, SLOT_ADDRESS, fits ? sum.base : address);
}

/* An operand of the result's type gives only `dword`, unless that is IR_NONE. */
static struct draft draft_for(const struct lower_site *site, unsigned op, const char *roles,
                              uint32_t dword)
{
    struct lower *lower = site->lower;
    struct draft draft = {.op = op};
    require_instruction(site, op);
    for (uint32_t i = 0; roles[i]; i++) {
        ir_value high = site->operands[i];
        ir_type type = ir_inst(lower->high, high)->type;
        uint32_t slot = (uint32_t)(roles[i] - '0');
        if (roles[i] == ROLE_OFFSET_ADDRESS) {
            fill_offset_address(lower, &draft, lower_scalar(lower, high));
        } else if (roles[i] == ROLE_ACCUMULATOR_TIED) {
            fill_slot(&draft, 2, lower_tuple(lower, high));
            fill_slot(&draft, 3, draft.slots[2]);
        } else if (slot >= MOST_SLOTS) {
            bool has_no_place = roles[i] == ROLE_ZERO || (roles[i] == ROLE_ACCUMULATOR_HALF &&
                                                          lower->target->generation >= GFX12);
            if (has_no_place && lower_immediate(site, i))
                lower_refuse_site(site, "cannot have its last operand set on this GPU");
            if (!has_no_place)
                set_modifier(lower, &draft, &roles[i], lower_immediate(site, i));
        } else if (dword != IR_NONE && type == site->inst->type) {
            fill_slot(&draft, slot, lower_operand_dword(site, high, dword));
        } else {
            fill_slot(&draft, slot,
                      type == IR_I1 ? lower_scalar(lower, high) : lower_tuple(lower, high));
        }
    }
    return draft;
}

static bool has_size_of(const struct lower *lower, const struct isa_operand *operand,
                        uint32_t dwords)
{
    return operand->type == TYPE_MASK || dwords == isa_operand_dwords(lower->target, operand);
}

/* The shapes of overloaded intrinsics do not say which sizes go with which GPU and wave size. */
static void check_sizes(const struct lower_site *site, const struct draft *draft, ir_type type)
{
    const struct lower *lower = site->lower;
    const struct isa_shape *shape = isa_shape(draft->op);
    uint32_t bits = ir_type_info(lower->module, type)->bits;
    bool fits = type == IR_VOID || has_size_of(lower, &shape->defs[0], (bits + 31) / 32);
    if (site->intrinsic == INTRINSIC_AMDGCN_FREXP_EXP)
        fits &= (shape->defs[0].type == TYPE_B16) == (bits == 16);
    for (uint32_t i = 0; i < MIN(draft->count, shape->use_count); i++)
        fits &= has_size_of(lower, &shape->uses[i], ir_dwords(lower->low, draft->slots[i]));
    if (!fits)
        lower_refuse_site(site, "has types that do not suit this GPU and wave size");
}

static ir_value emit(const struct lower_site *site, const struct draft *draft, ir_type type)
{
    return lower_site_machine(site, draft->op, draft->encoding, &draft->modifiers, type,
                              draft->slots, draft->count);
}

static void lower_one(const struct lower_site *site, unsigned op, const char *roles)
{
    struct lower *lower = site->lower;
    struct draft draft = draft_for(site, op, roles, IR_NONE);
    const struct ir_type_info *result = lower_type_of(lower, site->high);
    bool is_pair = result->kind == IR_KIND_STRUCT;
    ir_type type = is_pair ? result->fields[0].type : site->inst->type;
    check_sizes(site, &draft, type);
    if (ir_type_info(lower->module, type)->bits > 64)
        type = ir_dwords_type(&lower->module->types, lower_result_dwords(site));
    ir_value value = emit(site, &draft, type);
    if (is_pair) {
        ir_value second = lower_result(lower, value, 1, type);
        struct lower_part *leaves = lower_define_leaves(lower, site->high);
        leaves[0] = (struct lower_part){value, 0};
        leaves[1] = (struct lower_part){second, 0};
    } else if (type != IR_VOID) {
        lower_define(lower, site->high, value);
    }
}

static void lower_each_dword(const struct lower_site *site, const struct rule *rule)
{
    uint32_t count = lower_result_dwords(site);
    ir_value *dwords = arena_new_uninit(site->lower->scratch, ir_value, count);
    /* With no other half to swap with, the instruction would not even write its result. */
    bool is_idle = rule->ops[0] == V_PERMLANE64_B32 && site->lower->target->wave_size == 32;
    for (uint32_t i = 0; i < count; i++) {
        struct draft draft = draft_for(site, rule->ops[0], rule->roles, i);
        bool is_constant =
            site->inst->flags & IR_UNIFORM && lower_is_constant(site->lower, draft.slots[0]);
        dwords[i] = is_constant || is_idle ? draft.slots[0] : emit(site, &draft, IR_I32);
    }
    lower_define_dwords(site, dwords, count);
}

static unsigned op_by_width(const struct lower_site *site, const struct rule *rule)
{
    ir_value sized = rule->roles[0] == '0' ? site->operands[0] : site->high;
    uint32_t bits = lower_type_of(site->lower, sized)->bits;
    unsigned op = bits == 16   ? rule->ops[0]
                  : bits == 32 ? rule->ops[1]
                  : bits == 64 ? rule->ops[2]
                               : 0;
    if (!op || ir_inst(site->lower->high, sized)->type == IR_BF16)
        lower_refuse_site(site, "does not exist for this type");
    return op;
}

bool lower_machine_intrinsic(struct lower *lower, ir_value high)
{
    const struct ir_inst *inst = ir_inst(lower->high, high);
    struct lower_site site = {lower, high, inst, ir_operands(inst),
                              ir_intrinsic_of(lower->high, inst)};
    const struct rule *rule = &rules[site.intrinsic];
    switch (rule->kind) {
    case RULE_FIRST_SUPPORTED:
        lower_one(&site, rule->ops[rule->ops[1] && !lower_supports(lower, rule->ops[0])],
                  rule->roles);
        return true;
    case RULE_BY_WIDTH:
        lower_one(&site, op_by_width(&site, rule), rule->roles);
        return true;
    case RULE_EACH_DWORD:
        lower_each_dword(&site, rule);
        return true;
#define DISPATCH(name)                                                                             \
    case RULE_##name:                                                                              \
        lower_##name(&site);                                                                       \
        return true;
        LOWER_CUSTOM_RULES(DISPATCH)
#undef DISPATCH
    default:
        return false;
    }
}
