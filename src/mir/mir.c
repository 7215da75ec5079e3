#include "mir/mir.h"

struct mir_inst *mir_new_blank(struct mir_func *func, unsigned op, uint32_t def_count,
                               uint32_t operand_count)
{
    struct mir_inst *inst =
        arena_take(func->arena, sizeof *inst + operand_count * sizeof(struct mir_operand));
    *inst = (struct mir_inst){
        .op = (uint16_t)op, .def_count = def_count, .operand_count = operand_count};
    return inst;
}

static uint32_t count_operands(struct mir_slots slots)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < slots.count; i++)
        count += MAX(slots.slots[i].count, 1);
    return count;
}

static inline struct mir_operand *put_slots(struct mir_operand *out, struct mir_slots slots)
{
    for (uint32_t i = 0; i < slots.count; i++) {
        struct mir_slot slot = slots.slots[i];
        struct mir_operand first = slot.count ? slot.dwords[0] : (struct mir_operand){0};
        first.width = MAX(slot.count, 1);
        *out++ = first;
        for (uint32_t k = 1; k < slot.count; k++) {
            *out = slot.dwords[k];
            out++->width = 0;
        }
    }
    return out;
}

struct mir_inst *mir_copy_inst(struct mir_func *func, const struct mir_inst *inst, uint32_t extra)
{
    return memcpy(mir_new_blank(func, inst->op, 0, inst->operand_count + extra), inst,
                  sizeof *inst + inst->operand_count * sizeof inst->operands[0]);
}

struct mir_operand *mir_add_use(struct mir_inst *inst, struct mir_slot slot)
{
    struct mir_operand *first = &inst->operands[inst->operand_count];
    inst->operand_count = (uint32_t)(put_slots(first, MIR_SLOTS(slot)) - inst->operands);
    return first;
}

static unsigned agpr_flags(const struct mir_func *func, const struct isa_operand *operand)
{
    if (!(operand->classes & ALLOW_AGPR) || !isa_has(func->target, FEATURE_AGPRS))
        return 0;
    return operand->classes & ALLOW_VGPR ? MIR_MAY_BE_AGPR : MIR_MUST_BE_AGPR;
}

static void tie(struct mir_inst *inst, struct mir_operand *use, unsigned def_slot)
{
    uint32_t def = 0;
    while (def_slot--)
        def += inst->operands[def].width;
    if (def >= inst->def_count || inst->operands[def].kind == MIR_NONE || use->kind == MIR_NONE)
        return;
    for (uint32_t i = 0; i < use->width; i++) {
        use[i].flags |= MIR_TIED;
        use[i].reg = def + i;
    }
}

/* Only matrix and memory ops, and moves between the banks, can name an AGPR. */
static bool has_constraints(const struct mir_func *func, unsigned op, uint32_t use_slots)
{
    const struct isa_shape *shape = isa_shape(op);
    return use_slots > shape->source_count || shape->source_count != shape->use_count ||
           isa_is(op, HAS_EARLY_CLOBBER | IS_MFMA | IS_WMMA) ||
           (isa_has(func->target, FEATURE_AGPRS) &&
            (isa_is(op, IS_VMEM | IS_DS) ||
             (shape->defs[0].classes | shape->uses[0].classes) & ALLOW_AGPR));
}

static void add_flags(struct mir_operand *slot, unsigned flags)
{
    for (uint32_t i = 0, width = slot->width; flags && i < width; i++)
        slot[i].flags |= flags;
}

enum { ACCUMULATOR = 2 };

/* A WMMA's old destination is its accumulator, so the tied slot serves as both. */
static void merge_tie_with_accumulator(struct mir_inst *inst)
{
    struct mir_operand *accumulator = &inst->operands[inst->def_count];
    for (uint32_t i = 0; i < ACCUMULATOR; i++)
        accumulator += accumulator->width;
    const struct mir_operand *tied = accumulator + accumulator->width;
    inst->operand_count -= accumulator->width;
    memmove(accumulator, tied, tied->width * sizeof *tied);
}

static void add_constraints(const struct mir_func *func, struct mir_inst *inst)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    struct mir_operand *slot = inst->operands;
    if (isa_is(inst->op, HAS_EARLY_CLOBBER) && isa_early_clobber(func->target, inst->op))
        add_flags(slot, MIR_EARLY_CLOBBER);
    for (uint32_t i = 0; slot < inst->operands + inst->def_count; i++, slot += slot->width)
        add_flags(slot, i < shape->def_count ? agpr_flags(func, &shape->defs[i]) : 0);
    for (uint32_t i = 0; slot < inst->operands + inst->operand_count; i++, slot += slot->width) {
        if (i >= shape->use_count) {
            tie(inst, slot, 0);
            if (isa_is(inst->op, IS_WMMA)) {
                merge_tie_with_accumulator(inst);
                return;
            }
            continue;
        }
        add_flags(slot, agpr_flags(func, &shape->uses[i]));
        if (i == ACCUMULATOR && isa_is(inst->op, IS_MFMA | IS_WMMA) && !shape->uses[i + 1].tied)
            add_flags(slot, MIR_MAY_BE_DEF);
        if (shape->uses[i].tied)
            tie(inst, slot, shape->uses[i].tied - 1U);
    }
}

static void keep_mask_from_scalar_sources(struct mir_inst *inst)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    struct mir_operand *slot = inst->operands, *mask = NULL;
    for (uint32_t i = 0; slot < inst->operands + inst->def_count; i++, slot += slot->width)
        if (i < shape->def_count && shape->defs[i].type == TYPE_MASK && mir_is_value(*slot))
            mask = slot;
    for (uint32_t i = 0; mask && i < shape->source_count; i++, slot += slot->width)
        if (slot->kind == MIR_SGPR && shape->uses[i].type != TYPE_MASK)
            add_flags(mask, MIR_EARLY_CLOBBER);
}

struct mir_inst *mir_new_inst(struct mir_func *func, unsigned op, struct mir_slots defs,
                              struct mir_slots uses)
{
    uint32_t def_count = count_operands(defs);
    struct mir_inst *inst = mir_new_blank(func, op, def_count, def_count + count_operands(uses));
    put_slots(put_slots(inst->operands, defs), uses);
    if (op < ISA_FIRST_OP ? op != MIR_PHI && op != MIR_ASM
                          : isa_is(op, HAS_EFFECT | IS_BRANCH | IS_TERMINAL | IS_WAIT))
        inst->flags = MIR_EFFECT;
    if (op >= ISA_FIRST_OP && has_constraints(func, op, uses.count))
        add_constraints(func, inst);
    if (isa_issues_in_halves(func->target) && op >= ISA_FIRST_OP && isa_is(op, IS_VALU))
        keep_mask_from_scalar_sources(inst);
    return inst;
}
