/* Adds instructions, and fits ALU operands to what the row and the GPU allow. */
#include "select/selection.h"

enum { MOST_ALU_USES = 6 };

void select_append(struct selection *s, struct mir_inst *inst)
{
    inst->location = s->location;
    vec_push(s->mir->arena, &mir_block(s->mir, s->block)->insts, inst);
}

struct mir_inst *select_emit_in(struct selection *s, uint32_t block, unsigned op,
                                struct mir_slots defs, struct mir_slots uses)
{
    if (op >= ISA_FIRST_OP && !isa_supports(s->target, op))
        diag_fail(s->scratch->diag, "%s has no %s", s->target->gpu->name, isa_op_name(op));
    struct mir_inst *inst = mir_new_inst(s->mir, op, defs, uses);
    inst->location = s->location;
    vec_push(s->mir->arena, &mir_block(s->mir, block)->insts, inst);
    return inst;
}

struct mir_inst *select_emit(struct selection *s, unsigned op, struct mir_slots defs,
                             struct mir_slots uses)
{
    return select_emit_in(s, s->block, op, defs, uses);
}

void select_glue_since(struct selection *s, const struct mir_inst *writer)
{
    for (struct mir_inst **inst = &vec_last(&mir_block(s->mir, s->block)->insts); *inst != writer;
         inst--)
        (*inst)->flags |= MIR_GLUED;
}

void select_fail(const struct selection *s, ir_value value, const char *why)
{
    static const char names[][16] = {
#define OP(name, text, properties) text,
#include "ir/ops.inc"
#undef OP
    };
    diag_fail(s->scratch->diag, "cannot compile '%s' for %s: %s", names[select_inst(s, value)->op],
              s->target->gpu->name, why);
}

/* An instruction whose operands are being fitted. */
struct fitting {
    struct selection *s;
    unsigned op;
    enum isa_encoding encoding;
    bool is_vector, may_take_literal, has_literal;
    uint32_t literal;
    uint32_t bus_left;
    const struct mir_slot *on_bus[MOST_ALU_USES];
    uint32_t bus_count;
};

static unsigned kinds_of(struct mir_slot slot)
{
    unsigned kinds = 0;
    for (uint32_t i = 0; i < slot.count; i++)
        kinds |= 1U << slot.dwords[i].kind;
    return kinds;
}

/* The bits that a slot of constants gives an operand, and the operands that then stand for it. */
static bool constant_of(struct mir_slot *slot, enum isa_type type, uint64_t *bits)
{
    const struct mir_operand *dwords = slot->dwords;
    *bits = dwords[0].number;
    if (slot->count == 2 && (type == TYPE_B64 || type == TYPE_F64 || type == TYPE_MASK)) {
        *bits |= (uint64_t)dwords[1].number << 32;
        return true;
    }
    /* A wider operand repeats its constant. */
    uint32_t period = type == TYPE_F64 ? 2 : 1;
    for (uint32_t i = period; i < slot->count; i++)
        if (dwords[i].number != dwords[i - period].number)
            return false;
    if (period == 2)
        *bits |= (uint64_t)dwords[1].number << 32;
    if ((type == TYPE_V2F32 || type == TYPE_V2B32) && slot->count > 1)
        return false; /* its high element needs op_sel_hi */
    slot->count = period;
    return true;
}

static bool take_bus(struct fitting *fitting, const struct mir_slot *slot)
{
    if (!fitting->is_vector)
        return true;
    for (uint32_t i = 0; i < fitting->bus_count; i++) {
        const struct mir_slot *other = fitting->on_bus[i];
        if (other->count == 1 && slot->count == 1 && mir_same(other->dwords[0], slot->dwords[0]))
            return true;
    }
    if (!fitting->bus_left)
        return false;
    fitting->bus_left--;
    fitting->on_bus[fitting->bus_count++] = slot;
    return true;
}

/* What an inline constant puts in the high half of a dot product's or a matrix's pair depends on
 * the op and the GPU, and the manuals and LLVM differ on which half a bf16 one is in. */
static bool inlines_oddly(unsigned op, enum isa_type type)
{
    return type == TYPE_BF16 || type == TYPE_V2BF16 ||
           ((type == TYPE_V2F16 || type == TYPE_V2B16) && isa_is(op, IS_DOT | IS_WMMA));
}

static bool fit_constant(struct fitting *fitting, struct mir_slot *slot, enum isa_type type,
                         unsigned classes)
{
    struct mir_slot shortened = *slot;
    uint64_t bits;
    uint32_t literal;
    if (!constant_of(&shortened, type, &bits))
        return false;
    if (!(classes & ALLOW_INLINE && isa_inline_constant(fitting->s->target, type, bits))) {
        if (!(classes & ALLOW_LITERAL) || !fitting->may_take_literal || slot->count > 2 ||
            !isa_literal_for(type, bits, &literal))
            return false;
        if (fitting->has_literal ? fitting->literal != literal : !fitting->bus_left)
            return false;
        fitting->bus_left -= !fitting->has_literal;
        fitting->has_literal = true;
        fitting->literal = literal;
    } else if (bits && inlines_oddly(fitting->op, type)) {
        return false;
    }
    *slot = shortened;
    return true;
}

static void fit(struct fitting *fitting, struct mir_slot *slot, enum isa_type type,
                unsigned classes)
{
    struct selection *s = fitting->s;
    unsigned kinds = kinds_of(*slot);
    bool takes_vector = classes & (ALLOW_VGPR | ALLOW_AGPR);
    if (kinds == 1U << MIR_CONSTANT && fit_constant(fitting, slot, type, classes))
        return;
    if (kinds == 1U << MIR_PHYSICAL && classes & ALLOW_SGPR && take_bus(fitting, slot))
        return;
    bool is_scalar = !(kinds & 1U << MIR_VGPR) && kinds != 1U << MIR_UNDEF;
    if (!takes_vector || (is_scalar && classes & ALLOW_SGPR && take_bus(fitting, slot)))
        *slot = select_slot_in(s, MIR_SGPR, *slot);
    else
        *slot = select_slot_in(s, MIR_VGPR, *slot);
}

static bool is_vgpr(struct mir_slot slot)
{
    return slot.count == 1 && slot.dwords[0].kind == MIR_VGPR;
}

/* Where long forms take no literal, an instruction may still have one if it can be made short. */
static void plan_short_form(struct fitting *fitting, const struct isa_modifiers *mods,
                            struct mir_slots defs, struct mir_slot *uses, uint32_t count)
{
    const struct isa_row *row = isa_row(fitting->op);
    fitting->may_take_literal = false;
    if (fitting->encoding != ENCODING_PLAIN || mods->words[0] || mods->words[1] || count > 2 ||
        defs.count != 1 || (row->format != FORMAT_VOP1 && row->format != FORMAT_VOP2))
        return;
    if (count == 2 && uses[1].dwords[0].kind == MIR_CONSTANT && is_vgpr(uses[0]) && row->swapped &&
        isa_supports(fitting->s->target, row->swapped)) {
        SWAP(uses[0], uses[1]);
        fitting->op = row->swapped;
    }
    fitting->may_take_literal = (count == 1 || is_vgpr(uses[1])) &&
                                isa_has_encoding(fitting->s->target, fitting->op, ENCODING_E32);
}

static void fit_all(struct fitting *fitting, const struct isa_modifiers *mods,
                    struct mir_slots defs, struct mir_slot *uses, uint32_t count)
{
    struct selection *s = fitting->s;
    enum isa_encoding form = fitting->encoding;
    if (fitting->is_vector) {
        fitting->bus_left = isa_op_constant_bus_limit(s->target, fitting->op);
        if (isa_row(fitting->op)->reads & (IMPLICIT_VCC | IMPLICIT_M0) && fitting->bus_left)
            fitting->bus_left--;
        if (!isa_has(s->target, FEATURE_VOP3_LITERAL) &&
            isa_has_encoding(s->target, fitting->op, ENCODING_E64)) {
            plan_short_form(fitting, mods, defs, uses, count);
            form = fitting->may_take_literal ? ENCODING_E32 : form;
        }
    }
    const struct isa_shape *shape = isa_shape(fitting->op);
    unsigned classes[MOST_ALU_USES];
    for (uint32_t i = 0; i < count; i++) {
        classes[i] = i < shape->use_count && !shape->uses[i].tied
                         ? isa_use_classes(s->target, fitting->op, form, i)
                     : fitting->is_vector ? ALLOW_VGPR
                                          : ALLOW_SGPR;
        /* An operand that can only be scalar gets the bus first. */
        if (!(classes[i] & (ALLOW_VGPR | ALLOW_AGPR)) && uses[i].count) {
            fit(fitting, &uses[i], shape->uses[i].type, classes[i]);
            if (uses[i].dwords[0].kind == MIR_SGPR)
                take_bus(fitting, &uses[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (classes[i] & (ALLOW_VGPR | ALLOW_AGPR) && uses[i].count)
            fit(fitting, &uses[i], i < shape->use_count ? shape->uses[i].type : TYPE_B32,
                classes[i]);
}

/* Settles the usual cases quickly: VGPRs, small integers, and one scalar or literal. */
static bool is_plainly_legal(const struct selection *s, unsigned op, enum isa_encoding encoding,
                             struct mir_slots uses)
{
    enum { LARGEST_INLINE = 64 };
    const struct isa_shape *shape = isa_shape(op);
    bool is_vector = isa_is(op, IS_VALU);
    if (uses.count > shape->source_count || shape->source_count != shape->use_count || encoding)
        return false;
    unsigned scarce = isa_row(op)->reads & (IMPLICIT_VCC | IMPLICIT_M0) ? 1 : 0;
    for (uint32_t i = 0; i < uses.count; i++) {
        struct mir_slot slot = uses.slots[i];
        if (slot.count - 1 > 1 || slot.dwords[slot.count - 1].kind != slot.dwords[0].kind)
            return false;
        struct mir_operand dword = slot.dwords[0];
        unsigned needed = ALLOW_VGPR;
        if (dword.kind == MIR_SGPR) {
            needed = ALLOW_SGPR;
            scarce += is_vector;
        } else if (dword.kind == MIR_CONSTANT && slot.count == 1 && shape->uses[i].dwords == 1) {
            bool is_small = dword.number <= LARGEST_INLINE;
            if ((!is_small && is_vector && !isa_has(s->target, FEATURE_VOP3_LITERAL)) ||
                inlines_oddly(op, shape->uses[i].type))
                return false;
            needed = is_small ? ALLOW_INLINE : ALLOW_LITERAL;
            scarce += !is_small;
        } else if (dword.kind != MIR_VGPR) {
            return false;
        }
        if (!(shape->uses[i].classes & needed))
            return false;
    }
    return scarce <= 1;
}

struct mir_inst *select_modified(struct selection *s, unsigned op, enum isa_encoding encoding,
                                 const struct isa_modifiers *mods, struct mir_slots defs,
                                 struct mir_slots uses)
{
    struct mir_slot fitted[MOST_ALU_USES];
    if (op >= ISA_FIRST_OP && !is_plainly_legal(s, op, encoding, uses)) {
        struct fitting fitting = {
            .s = s,
            .op = op,
            .encoding = encoding,
            .is_vector = isa_is(op, IS_VALU),
            .may_take_literal = true,
            .bus_left = 1,
        };
        diag_assert(s->scratch->diag, uses.count <= MOST_ALU_USES);
        memcpy(fitted, uses.slots, uses.count * sizeof *fitted);
        fit_all(&fitting, mods, defs, fitted, uses.count);
        uses.slots = fitted;
        op = fitting.op;
    }
    struct mir_inst *inst = select_emit(s, op, defs, uses);
    inst->encoding = (uint8_t)encoding;
    inst->mods = *mods;
    return inst;
}

struct mir_inst *select_alu(struct selection *s, unsigned op, struct mir_slots defs,
                            struct mir_slots uses)
{
    return select_modified(s, op, ENCODING_PLAIN, &(struct isa_modifiers){0}, defs, uses);
}

struct mir_slot select_compute(struct selection *s, unsigned op, struct mir_slots uses)
{
    const struct isa_operand *def = &isa_shape(op)->defs[0];
    struct mir_slot result = select_fresh(s, def->classes & ALLOW_VGPR ? MIR_VGPR : MIR_SGPR,
                                          isa_operand_dwords(s->target, def));
    select_alu(s, op, MIR_SLOTS(result), uses);
    return result;
}
