/* The MIR operands that stand for each low value. */
#include "select/selection.h"

void select_bind(struct selection *s, ir_value value, struct mir_slot slot)
{
    struct mir_operand *dwords = &s->dwords[s->first_dword[value]];
    diag_assert(s->scratch->diag, slot.count == select_value(s, value).count);
    for (uint32_t i = 0; i < slot.count; i++) {
        dwords[i] = slot.dwords[i];
        dwords[i].flags = 0;
    }
}

struct mir_slot select_define(struct selection *s, ir_value value, enum mir_kind kind)
{
    for (uint32_t i = s->first_dword[value]; i < s->first_dword[value + 1]; i++)
        s->dwords[i] = mir_new_value(s->mir, kind);
    return select_value(s, value);
}

struct mir_slot select_fresh(struct selection *s, enum mir_kind kind, uint32_t count)
{
    struct mir_operand *dwords = arena_new_uninit(s->scratch, struct mir_operand, count);
    for (uint32_t i = 0; i < count; i++)
        dwords[i] = mir_new_value(s->mir, kind);
    return (struct mir_slot){dwords, count};
}

struct mir_slot select_keep(struct selection *s, struct mir_operand operand)
{
    struct mir_operand *kept = arena_new_uninit(s->scratch, struct mir_operand, 1);
    *kept = operand;
    return (struct mir_slot){kept, 1};
}

static bool lies_in(enum mir_kind bank, struct mir_slot slot)
{
    for (uint32_t i = 0; i < slot.count; i++) {
        struct mir_operand dword = slot.dwords[i];
        if (dword.kind != bank && !(dword.kind == MIR_UNDEF && dword.number == bank))
            return false;
    }
    return true;
}

static bool is_inline_pair(const struct selection *s, const struct mir_operand *pair)
{
    return pair[0].kind == MIR_CONSTANT && pair[1].kind == MIR_CONSTANT &&
           isa_inline_constant(s->target, TYPE_B64,
                               (uint64_t)pair[1].number << 32 | pair[0].number);
}

static struct mir_slot copy_in_block(struct selection *s, uint32_t block, enum mir_kind bank,
                                     struct mir_slot slot)
{
    unsigned pair_move = bank == MIR_SGPR ? S_MOV_B64 : V_MOV_B64;
    struct mir_operand *copy = arena_new_uninit(s->scratch, struct mir_operand, slot.count);
    for (uint32_t i = 0, step; i < slot.count; i += step) {
        struct mir_operand dword = slot.dwords[i];
        step = 1;
        if (dword.kind == bank || dword.kind == MIR_UNDEF) {
            copy[i] = dword.kind == bank ? dword : mir_undef(bank);
            continue;
        }
        unsigned op = bank == MIR_VGPR         ? V_MOV_B32
                      : dword.kind == MIR_VGPR ? V_READFIRSTLANE_B32
                                               : S_MOV_B32;
        copy[i] = mir_new_value(s->mir, bank);
        if (i % 2 == 0 && i + 1 < slot.count && isa_supports(s->target, pair_move) &&
            is_inline_pair(s, &slot.dwords[i])) {
            op = pair_move;
            step = 2;
            copy[i + 1] = mir_new_value(s->mir, bank);
        }
        select_emit_in(s, block, op, MIR_SLOTS({&copy[i], step}),
                       MIR_SLOTS(select_part(slot, i, step)));
    }
    return (struct mir_slot){copy, slot.count};
}

/* The earliest IR block that has the dwords and is outside as many loops as they allow. */
static uint32_t hoisted_block(const struct selection *s, struct mir_slot slot)
{
    uint32_t newest = 0, block = s->ir_block;
    for (uint32_t i = 0; i < slot.count; i++) {
        if (slot.dwords[i].kind == MIR_PHYSICAL)
            return block;
        if (mir_is_value(slot.dwords[i]))
            newest = MAX(newest, slot.dwords[i].number);
    }
    for (uint32_t loop = ir_block(s->func, block)->loop;
         loop && newest <= s->values_before_loop[loop]; loop = s->func->loops.data[loop].parent)
        block = s->func->loops.data[loop].header - 1;
    return block;
}

/* Lanes that left a loop early may find its scalars changed, or unset on the last trip. */
static bool reaches_here(const struct selection *s, uint32_t block, enum mir_kind bank)
{
    uint32_t loop = ir_block(s->func, block)->loop;
    return ir_dominates(s->func, block, s->ir_block) &&
           (bank == MIR_VGPR || !loop || ir_loop_contains(&s->func->loops.data[loop], s->ir_block));
}

static struct mir_slot shared_copy(struct selection *s, uint64_t key, enum mir_kind bank,
                                   struct mir_slot slot)
{
    uint32_t block = hoisted_block(s, slot);
    /* A constant is cheaper to make again than to keep. */
    bool is_constant = slot.count == 1 && slot.dwords[0].kind == MIR_CONSTANT;
    uint32_t *index = map_slot(s->scratch, is_constant ? &s->copy_of_constant : &s->copy_of,
                               key << 1 | (bank == MIR_VGPR));
    if (*index) {
        const struct select_copy *known = &s->copies.data[*index - 1];
        if (is_constant ? known->block == block : reaches_here(s, known->block, bank))
            return (struct mir_slot){known->dwords, slot.count};
    }
    uint32_t place = block == s->ir_block ? s->block : s->body[block];
    struct mir_slot copy = copy_in_block(s, place, bank, slot);
    if (place == s->body[block]) {
        vec_push(s->scratch, &s->copies, (struct select_copy){copy.dwords, block});
        *index = s->copies.count;
    }
    return copy;
}

struct mir_slot select_slot_in(struct selection *s, enum mir_kind bank, struct mir_slot slot)
{
    if (lies_in(bank, slot))
        return slot;
    struct mir_operand first = slot.dwords[0];
    if (slot.count == 1 && (mir_is_value(first) || first.kind == MIR_CONSTANT))
        return shared_copy(s, (uint64_t)first.kind << 32 | first.number, bank, slot);
    /* The dwords of a value are one tuple wherever they are used, so they share a copy too. */
    if (slot.dwords >= s->dwords && slot.dwords < s->dwords + s->first_dword[s->func->insts.count])
        return shared_copy(s, (uint64_t)slot.count << 40 | (uint64_t)(slot.dwords - s->dwords),
                           bank, slot);
    return copy_in_block(s, s->block, bank, slot);
}

struct mir_slot select_in(struct selection *s, enum mir_kind bank, ir_value value)
{
    return select_slot_in(s, bank, select_value(s, value));
}

struct mir_slot select_copy_here(struct selection *s, enum mir_kind bank, struct mir_slot slot)
{
    return lies_in(bank, slot) ? slot : copy_in_block(s, s->block, bank, slot);
}
