/* Entering, calling and leaving functions, and the addresses of symbols. */
#include "abi/abi.h"
#include "abi/convention.h"
#include "select/memory.h"

static enum mir_kind bank_of(isa_code reg)
{
    return isa_is_vector(reg) ? MIR_VGPR : MIR_SGPR;
}

/* A copy of the slot that must lie in the registers from `first` on. */
static struct mir_slot fixed(struct selection *s, struct mir_slot slot, isa_code first)
{
    struct mir_operand *dwords = arena_new_uninit(s->scratch, struct mir_operand, slot.count);
    for (uint32_t i = 0; i < slot.count; i++) {
        dwords[i] = slot.dwords[i];
        dwords[i].flags = MIR_FIXED;
        dwords[i].reg = first + i;
    }
    return (struct mir_slot){dwords, slot.count};
}

static struct mir_slot passed_in(struct selection *s, ir_value value, isa_code first)
{
    return fixed(s, select_in(s, bank_of(first), value), first);
}

static bool is_allocatable(isa_code reg)
{
    return isa_is_sgpr(reg) || isa_is_vgpr(reg);
}

void select_entry(struct selection *s)
{
    s->mir->frame = s->abi->frame;

    const vec_u32 *insts = &ir_block(s->func, 0)->insts;
    VEC(struct mir_slot) defs = {0};
    vec_u32 copied = {0};
    for (uint32_t i = 0; i < insts->count; i++) {
        const struct ir_inst *inst = select_inst(s, insts->data[i]);
        if (inst->op != IR_INPUT)
            continue;
        isa_code reg = (isa_code)inst->aux;
        struct mir_slot slot = select_define(s, insts->data[i], bank_of(reg));
        if (is_allocatable(reg))
            vec_push(s->scratch, &defs, fixed(s, slot, reg));
        else
            vec_push(s->scratch, &copied, insts->data[i]);
    }
    select_emit(s, MIR_ENTRY, (struct mir_slots){defs.data, defs.count}, MIR_NO_SLOTS);
    for (uint32_t i = 0; i < copied.count; i++) {
        struct mir_slot slot = select_value(s, copied.data[i]);
        isa_code reg = (isa_code)select_inst(s, copied.data[i])->aux;
        select_emit(s, slot.count == 1 ? S_MOV_B32 : S_MOV_B64, MIR_SLOTS(slot),
                    MIR_SLOTS(MIR_ONE(mir_physical(reg))));
    }
}

static void add_relocated(struct selection *s, unsigned op, struct mir_slot sum,
                          struct mir_slot part, struct mir_reference reference)
{
    enum { NO_INLINE_CONSTANT = 0x7fffffff };
    struct mir_inst *inst = select_emit(s, op, MIR_SLOTS(sum),
                                        MIR_SLOTS(part, MIR_ONE(mir_constant(NO_INLINE_CONSTANT))));
    inst->flags |= MIR_RELOCATED;
    inst->aux = s->mir->references.count;
    vec_push(s->mir->arena, &s->mir->references, reference);
}

static struct mir_slot address_of(struct selection *s, uint32_t global)
{
    struct ir_module *module = s->func->module;
    bool through_table = abi_is_preemptible(&module->globals.data[global]);
    uint32_t symbol = abi_symbol(s->abi->module, global);
    struct mir_slot counter = select_fresh(s, MIR_SGPR, 2), address = select_fresh(s, MIR_SGPR, 2);
    struct mir_slot high = select_part(counter, 1, 1);
    struct mir_inst *first = select_emit(s, S_GETPC_B64, MIR_SLOTS(counter), MIR_NO_SLOTS);
    first->flags = 0;                   /* the sum is the same wherever the run lies */
    if (s->target->generation >= GFX12) /* it gives 48 bits, without their sign */
        high = select_compute(s, S_SEXT_I32_I16, MIR_SLOTS(high));
    add_relocated(s, S_ADD_U32, select_part(address, 0, 1), select_part(counter, 0, 1),
                  (struct mir_reference){symbol,
                                         through_table ? OBJECT_RELOCATION_GOTPCREL32_LO
                                                       : OBJECT_RELOCATION_REL32_LO,
                                         0});
    add_relocated(s, S_ADDC_U32, select_part(address, 1, 1), high,
                  (struct mir_reference){symbol,
                                         through_table ? OBJECT_RELOCATION_GOTPCREL32_HI
                                                       : OBJECT_RELOCATION_REL32_HI,
                                         0});
    select_glue_since(s, first);
    if (!through_table)
        return address;

    struct mir_slot loaded = select_fresh(s, MIR_SGPR, 2);
    struct mir_inst *load = select_emit(s, S_LOAD_B64, MIR_SLOTS(loaded), MIR_SLOTS(address));
    load->flags |= MIR_ACCESSES;
    load->aux = module->accesses.count;
    vec_push(module->arena, &module->accesses,
             (struct ir_access){.space = IR_SPACE_CONSTANT,
                                .flags = IR_ACCESS_INVARIANT,
                                .alignment_log2 = 3,
                                .size = 8});
    return loaded;
}

void select_global(struct selection *s, ir_value value)
{
    select_bind(s, value, address_of(s, select_inst(s, value)->aux));
}

void select_call(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    const struct ir_module *module = s->func->module;
    const ir_value *operands = ir_operands(inst);
    uint32_t count = inst->operand_count - 1;
    struct mir_slot *uses = arena_new_uninit(s->scratch, struct mir_slot, count + 1);
    for (uint32_t i = 0; i < count; i++)
        uses[i + 1] =
            passed_in(s, operands[i],
                      (isa_code)module->words.data[module->calls.data[inst->aux].registers + i]);

    /* The address is cheaper to make again than to keep. */
    const struct ir_inst *callee = select_inst(s, operands[count]);
    uses[0] = callee->op == IR_GLOBAL ? address_of(s, callee->aux)
                                      : select_in(s, MIR_SGPR, operands[count]);

    struct mir_slot results = fixed(s, select_define(s, value, MIR_VGPR), ISA_VGPR0);
    struct mir_slot defs[IR_MOST_TUPLE_DWORDS];
    for (uint32_t i = 0; i < results.count; i++)
        defs[i] = select_part(results, i, 1);
    select_emit(s, MIR_CALL, (struct mir_slots){defs, results.count},
                (struct mir_slots){uses, count + 1});
}

void select_return(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (s->mir->is_kernel) {
        select_emit(s, S_ENDPGM, MIR_NO_SLOTS, MIR_NO_SLOTS);
        return;
    }
    const ir_value *operands = ir_operands(inst);
    struct mir_slot uses[1 + IR_MOST_TUPLE_DWORDS] = {
        passed_in(s, operands[0], ABI_RETURN_ADDRESS)};
    uint32_t count = 1;
    for (uint32_t i = 1; i < inst->operand_count; i++)
        if (select_value(s, operands[i]).dwords[0].kind != MIR_UNDEF)
            uses[count++] = passed_in(s, operands[i], ISA_VGPR(i - 1));
    select_emit(s, MIR_RETURN, MIR_NO_SLOTS, (struct mir_slots){uses, count});
}
