/* An instruction's registers, each with its role. Every instruction that is compiled passes through
 * here, so this reads the shape itself, in one walk. For describe.c alone. */
#ifndef WAVEC_HAZARD_OPERANDS_H
#define WAVEC_HAZARD_OPERANDS_H

#include "hazard/engine.h"

enum { MOST_OPERANDS = ISA_MAX_DEFS + ISA_MAX_USES + 10 };

struct operand_list {
    struct hazard_operand *next;
    uint32_t roles;
    uint64_t hash;
};

ALWAYS_INLINE void add_operand(struct operand_list *list, isa_code first, unsigned count,
                               uint32_t roles)
{
    uint64_t run = (UINT64_C(1) << count) - 1;
    *list->next++ = (struct hazard_operand){first, (isa_code)(first + count), roles};
    list->roles |= roles;
    list->hash |= run << first % 64 | run >> -(unsigned)first % 64;
}

static inline bool is_one_vector_register(isa_code code, const struct isa_operand *operand)
{
    return isa_is_vector(code) && operand->dwords == 1 && !(operand->flags & OPERAND_VARIABLE);
}

/* The role of a plain read. That of a write follows from it. */
static inline uint32_t read_role(isa_code code)
{
    if (code >= ISA_VGPR0)
        return READS_VECTOR;
    if (code < ISA_VCC)
        return code == ISA_SCC ? READS_SCC : READS_SGPR;
    if (code >= ISA_EXEC)
        return READS_EXEC;
    return code < ISA_TTMP0 ? READS_VCC : code == ISA_M0 ? READS_M0 : READS_SGPR;
}

enum { READ_TO_WRITE = WRITES_VECTOR / READS_VECTOR };

ALWAYS_INLINE void add_implicit(struct operand_list *list, const struct isa_target *target,
                                unsigned implicit, uint32_t role_factor)
{
    if (implicit & IMPLICIT_SCC)
        add_operand(list, ISA_SCC, 1, READS_SCC * role_factor);
    if (implicit & IMPLICIT_VCC)
        add_operand(list, ISA_VCC, isa_lane_mask_dwords(target), READS_VCC * role_factor);
    if (implicit & IMPLICIT_EXEC)
        add_operand(list, ISA_EXEC, isa_lane_mask_dwords(target), READS_EXEC * role_factor);
    if (implicit & IMPLICIT_M0)
        add_operand(list, ISA_M0, 1, READS_M0 * role_factor);
}

/* Gives the classes that the writes show. */
ALWAYS_INLINE uint64_t add_writes(struct operand_list *list, const struct isa_target *target,
                                  const struct isa_inst *inst)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    uint64_t classes = 0;
    for (unsigned slot = 0; slot < shape->def_count; slot++) {
        isa_code code = inst->defs[slot];
        unsigned count = isa_def_dwords(target, inst, slot);
        if (is_one_vector_register(code, &shape->defs[slot])) {
            add_operand(list, code, 1, WRITES_VECTOR);
        } else if (code >= ISA_VGPR0) {
            add_operand(list, code, count, WRITES_VECTOR);
        } else if (code != ISA_NONE && code != ISA_NULL) {
            add_operand(list, code, count, read_role(code) * READ_TO_WRITE | WRITES_NAMED_SCALAR);
            if (read_role(code) == READS_VCC && count < isa_lane_mask_dwords(target))
                classes = CLASS_WRITES_HALF_VCC;
        }
    }
    if (isa_row(inst->op)->writes)
        add_implicit(list, target, isa_row(inst->op)->writes, READ_TO_WRITE);
    return classes;
}

/* For a matrix op, a dot product or a memory access. */
static inline uint32_t vector_read_roles(uint64_t classes, const struct isa_inst *inst,
                                         unsigned slot)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    if (classes & CLASS_VALU) {
        unsigned last = shape->use_count - 1U;
        if (slot != (shape->uses[last].tied ? last : 2))
            return READS_VECTOR;
        return classes & CLASS_DOT ? READS_ACCUMULATOR | READS_VECTOR : READS_ACCUMULATOR;
    }
    if (slot != SLOT_DATA)
        return READS_VECTOR;
    if (classes & CLASS_STORE)
        return READS_VECTOR | READS_STORE_DATA;
    return isa_is(inst->op, IS_D16_LOW | IS_D16_HIGH) ? READS_KEPT : READS_VECTOR;
}

static inline uint32_t scalar_read_roles(uint64_t classes, const struct isa_inst *inst,
                                         unsigned slot)
{
    uint32_t plain = read_role(inst->uses[slot]);
    if (classes & (CLASS_READ_LANE | CLASS_WRITE_LANE) && slot == 1)
        return plain | READS_LANE_NUMBER;
    return isa_shape(inst->op)->uses[slot].type == TYPE_MASK ? plain | READS_LANE_MASK : plain;
}

/* Whether some bits or lanes of a VALU's result keep their value, though no use names it. */
static inline bool keeps_destination(const struct isa_target *target, const struct isa_inst *inst,
                                     uint64_t classes)
{
    const struct isa_shape *shape = isa_shape(inst->op);
    const struct isa_modifiers *mods = &inst->mods;
    bool is_whole = inst->encoding <= ENCODING_E32 && shape->defs[0].type > TYPE_BF16 &&
                    !(classes & CLASS_WMMA);
    if (is_whole || !isa_is_vgpr(inst->defs[0]) || shape->source_count != shape->use_count)
        return false;
    bool skips_lanes = (inst->encoding == ENCODING_DPP || inst->encoding == ENCODING_E64_DPP) &&
                       (!mods->bound_ctrl || mods->rows_off || mods->banks_off);
    return skips_lanes || isa_kept_bits(target, inst->op, inst->encoding, mods);
}

/* Gives the classes that the reads show. */
ALWAYS_INLINE uint64_t add_reads(struct operand_list *list, const struct isa_target *target,
                                 const struct isa_inst *inst, uint64_t classes)
{
    const uint64_t special = CLASS_MFMA | CLASS_WMMA | CLASS_DOT | CLASS_VMEM | CLASS_DS;
    const struct isa_shape *shape = isa_shape(inst->op);
    unsigned implicit = isa_row(inst->op)->reads & ~(unsigned)IMPLICIT_MODE;
    if (classes & CLASS_VALU)
        implicit &= ~(unsigned)IMPLICIT_EXEC;
    else if (classes & (CLASS_VMEM | CLASS_DS) && (inst->mods.lds || inst->mods.gds))
        implicit |= IMPLICIT_M0;

    uint64_t shown = 0;
    for (unsigned slot = 0; slot < shape->use_count; slot++) {
        isa_code code = inst->uses[slot];
        if (!(classes & special) && is_one_vector_register(code, &shape->uses[slot])) {
            add_operand(list, code, 1, READS_VECTOR);
        } else if (isa_is_vector(code)) {
            add_operand(list, code, isa_use_dwords(target, inst, slot),
                        classes & special ? vector_read_roles(classes, inst, slot) : READS_VECTOR);
        } else if (isa_is_scalar(code) && code != ISA_NULL) {
            add_operand(list, code, code == ISA_SCC ? 1 : isa_use_dwords(target, inst, slot),
                        scalar_read_roles(classes, inst, slot));
        } else if (code >= ISA_VCCZ && code <= ISA_LDS_DIRECT) {
            implicit |= code == ISA_VCCZ ? IMPLICIT_VCC : code == ISA_EXECZ ? IMPLICIT_EXEC : 0;
            shown |= code == ISA_LDS_DIRECT ? CLASS_READS_M0_EARLY : CLASS_READS_ZERO_FLAG;
        }
    }
    if (classes & CLASS_VALU && keeps_destination(target, inst, classes))
        add_operand(list, inst->defs[0], isa_def_dwords(target, inst, 0), READS_KEPT);
    if (implicit)
        add_implicit(list, target, implicit, 1);
    if (classes & CLASS_DIV_FMAS)
        add_operand(list, ISA_VCC, isa_lane_mask_dwords(target), READS_VCC | READS_LANE_MASK);
    return shown;
}

#endif
