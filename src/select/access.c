/* Loads, stores and atomics: the instruction, and the form of its address. */
#include "abi/abi.h"
#include "abi/convention.h"
#include "ir/intrinsic.h"
#include "ir/known.h"
#include "select/memory.h"

enum { WIDEST_VECTOR = 4, WIDEST_SCALAR = 16 }; /* dwords */

enum form { DS, FLAT, GLOBAL, SCRATCH, BUFFER, FORM_COUNT };
enum width { U8, I8, U16, I16, B32, B64, B96, B128, HIGH_8, HIGH_16, WIDTH_COUNT };

#define LOADS(form)                                                                                \
    {form##_LOAD_U8,  form##_LOAD_I8,  form##_LOAD_U16, form##_LOAD_I16,                           \
     form##_LOAD_B32, form##_LOAD_B64, form##_LOAD_B96, form##_LOAD_B128}
#define STORES(form, high_8, high_16)                                                              \
    {[U8] = form##_STORE_B8, [U16] = form##_STORE_B16, [B32] = form##_STORE_B32,                   \
     form##_STORE_B64,       form##_STORE_B96,         form##_STORE_B128,                          \
     form##_STORE_##high_8,  form##_STORE_##high_16}

static const uint16_t loads[FORM_COUNT][WIDTH_COUNT] = {LOADS(DS), LOADS(FLAT), LOADS(GLOBAL),
                                                        LOADS(SCRATCH), LOADS(BUFFER)};
static const uint16_t stores[FORM_COUNT][WIDTH_COUNT] = {
    STORES(DS, B8_D16_HI, B16_D16_HI),     STORES(FLAT, D16_HI_B8, D16_HI_B16),
    STORES(GLOBAL, D16_HI_B8, D16_HI_B16), STORES(SCRATCH, D16_HI_B8, D16_HI_B16),
    STORES(BUFFER, D16_HI_B8, D16_HI_B16),
};

/* An instruction being put together. */
struct request {
    ir_value value;
    const struct ir_access *access;
    enum select_access_kind kind;
    enum form form;
    struct mir_slot uses[ISA_MAX_USES + 1];
    struct mir_slot old; /* what the result holds where the instruction does not write it */
    uint32_t use_count;
    struct isa_modifiers mods;
};

static enum width width_of(const struct ir_access *access, uint32_t dwords)
{
    if (access->size >= 4)
        return B32 + dwords - 1;
    return (access->size == 1 ? U8 : U16) + !!(access->flags & IR_ACCESS_SIGNED);
}

static bool is_zero(const struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    return inst->op == IR_CONSTANT && !inst->bits;
}

/* The instruction, if it is this operation and its operands still hold here. After a loop they may
 * not: a scalar has the last trip's value, which some lanes did not take. */
static const struct ir_inst *made_by(const struct selection *s, ir_value value, enum ir_op op)
{
    const struct ir_inst *inst = select_inst(s, value);
    if (inst->op != op)
        return NULL;
    uint32_t loop = ir_block(s->func, inst->block)->loop;
    return !loop || ir_loop_contains(&s->func->loops.data[loop], s->ir_block) ? inst : NULL;
}

/* Whether the address is a scalar `*base` plus an unsigned dword. */
static bool has_short_offset(const struct selection *s, ir_value address, ir_value *base,
                             ir_value *offset)
{
    const struct ir_inst *sum = made_by(s, address, IR_ADD);
    for (unsigned i = 0; sum && i < 2; i++) {
        *base = sum->few[i];
        *offset = sum->few[!i];
        if (select_is_scalar(s, *base) && ir_unsigned_width(s->func, *offset) <= 32)
            return true;
    }
    return false;
}

static struct mir_slot low_dword_in(struct selection *s, enum mir_kind bank, ir_value value)
{
    return select_slot_in(s, bank, select_part(select_value(s, value), 0, 1));
}

static void address_global(struct selection *s, struct request *request, ir_value address)
{
    ir_value base, offset;
    struct mir_slot *uses = request->uses;
    if (select_is_scalar(s, address)) {
        uses[SLOT_FLAT_BASE] = select_in(s, MIR_SGPR, address);
        uses[SLOT_ADDRESS] = select_slot_in(s, MIR_VGPR, MIR_ONE(mir_constant(0)));
    } else if (has_short_offset(s, address, &base, &offset)) {
        uses[SLOT_FLAT_BASE] = select_in(s, MIR_SGPR, base);
        uses[SLOT_ADDRESS] = low_dword_in(s, MIR_VGPR, offset);
    } else {
        uses[SLOT_ADDRESS] = select_in(s, MIR_VGPR, address);
    }
    request->use_count = SLOT_FLAT_BASE + 1;
}

/* The frame or stack pointer, if the address is what that holds. */
static isa_code stack_register(const struct selection *s, ir_value address)
{
    enum ir_op op = select_inst(s, address)->op;
    if (op == IR_ALLOCA)
        return abi_frame_register(s->mir);
    bool is_top = ir_intrinsic_of(s->func, select_inst(s, address)) == INTRINSIC_STACKSAVE;
    return is_top && !s->mir->frame.has_dynamic_alloca ? ABI_STACK_POINTER : ISA_NONE;
}

static void address_private(struct selection *s, struct request *request, ir_value address)
{
    struct mir_slot *uses = request->uses;
    isa_code reg = stack_register(s, address);
    bool has_operand = !reg && !is_zero(s, address);
    if (abi_scratch_is_buffer(s->target)) {
        request->form = BUFFER;
        request->mods.offen = has_operand;
        uses[SLOT_ADDRESS] = has_operand ? select_in(s, MIR_VGPR, address) : MIR_EMPTY;
        uses[SLOT_BUFFER_RESOURCE] = select_keep(s, mir_physical(ABI_SCRATCH_RESOURCE));
        uses[SLOT_BUFFER_OFFSET] = select_keep(s, reg ? mir_physical(reg) : mir_constant(0));
        request->use_count = SLOT_BUFFER_OFFSET + 1;
        return;
    }
    request->form = SCRATCH;
    if (reg)
        uses[SLOT_FLAT_BASE] = select_keep(s, mir_physical(reg));
    else if (has_operand && select_is_scalar(s, address))
        uses[SLOT_FLAT_BASE] = select_in(s, MIR_SGPR, address);
    else if (has_operand)
        uses[SLOT_ADDRESS] = select_in(s, MIR_VGPR, address);
    request->use_count = SLOT_FLAT_BASE + 1;
}

static struct mir_slot buffer_offset(struct selection *s, ir_value offset)
{
    enum { LARGEST_INLINE = 64 };
    const struct ir_inst *inst = select_inst(s, offset);
    if (isa_has(s->target, FEATURE_BUFFER_SOFFSET_REGISTER))
        return is_zero(s, offset) ? select_keep(s, mir_physical(ISA_NULL))
                                  : select_in(s, MIR_SGPR, offset);
    return inst->op == IR_CONSTANT && inst->bits <= LARGEST_INLINE ? select_value(s, offset)
                                                                   : select_in(s, MIR_SGPR, offset);
}

static void address_buffer(struct selection *s, struct request *request, const ir_value *operands)
{
    struct mir_operand *address = arena_new_uninit(s->scratch, struct mir_operand, 2);
    uint32_t count = 0;
    if (request->mods.idxen)
        address[count++] = select_in(s, MIR_VGPR, operands[IR_INDEX]).dwords[0];
    request->mods.offen = !is_zero(s, operands[IR_ADDRESS]);
    if (request->mods.offen)
        address[count++] = select_in(s, MIR_VGPR, operands[IR_ADDRESS]).dwords[0];
    request->uses[SLOT_ADDRESS] = (struct mir_slot){address, count};
    request->uses[SLOT_BUFFER_RESOURCE] = select_in(s, MIR_SGPR, operands[IR_RESOURCE]);
    request->uses[SLOT_BUFFER_OFFSET] = buffer_offset(s, operands[IR_SCALAR_OFFSET]);
    request->use_count = SLOT_BUFFER_OFFSET + 1;
}

/* Where it can, each coordinate has an operand of its own, so that none needs a copy. */
static void address_image(struct selection *s, struct request *request, const ir_value *operands)
{
    enum { MOST_OPERANDS = 5, FEWEST_WORTH_IT = 3 };
    bool samples = isa_is(request->access->machine_op, IS_SAMPLE);
    struct mir_slot address = select_in(s, MIR_VGPR, operands[IR_ADDRESS]);
    uint32_t count = 1;
    if (s->target->generation >= GFX12)
        count = MIN(address.count, MOST_OPERANDS - (uint32_t)samples);
    else if (isa_has(s->target, FEATURE_IMAGE_NSA) && address.count >= FEWEST_WORTH_IT &&
             address.count <= MOST_OPERANDS)
        count = address.count;
    for (uint32_t i = 0; i < count; i++)
        request->uses[SLOT_IMAGE_ADDRESS + i] =
            select_part(address, i, i + 1 < count ? 1 : address.count - i);
    request->uses[SLOT_IMAGE_RESOURCE] = select_in(s, MIR_SGPR, operands[IR_RESOURCE]);
    if (samples)
        request->uses[SLOT_IMAGE_SAMPLER] = select_in(s, MIR_SGPR, operands[IR_SCALAR_OFFSET]);
    request->use_count = SLOT_IMAGE_ADDRESS + count;
}

static void choose_address(struct selection *s, struct request *request)
{
    const ir_value *operands = ir_operands(select_inst(s, request->value));
    switch (request->access->space) {
    case IR_SPACE_FLAT:
    case IR_SPACE_LDS:
    case IR_SPACE_REGION:
        request->form = request->access->space == IR_SPACE_FLAT ? FLAT : DS;
        request->mods.gds = request->access->space == IR_SPACE_REGION;
        if (request->mods.gds && !isa_has(s->target, FEATURE_GDS))
            select_fail(s, request->value, "it has no GDS");
        request->uses[SLOT_ADDRESS] = select_in(s, MIR_VGPR, operands[IR_ADDRESS]);
        request->use_count = SLOT_DATA + 1;
        break;
    case IR_SPACE_PRIVATE:
        address_private(s, request, operands[IR_ADDRESS]);
        break;
    case IR_SPACE_BUFFER:
        request->form = BUFFER;
        if (isa_row(request->access->machine_op)->format == FORMAT_IMAGE)
            address_image(s, request, operands);
        else
            address_buffer(s, request, operands);
        break;
    default:
        request->form = GLOBAL;
        address_global(s, request, operands[IR_ADDRESS]);
    }
}

void select_set_m0(struct selection *s, struct mir_slot value)
{
    select_alu(s, S_MOV_B32, MIR_SLOTS(MIR_ONE(mir_physical(ISA_M0))), MIR_SLOTS(value));
}

/* Both data operands and the result must be of one bank, which the allocator cannot promise. */
static void keep_out_of_agprs(struct mir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        inst->operands[i].flags &= ~MIR_MAY_BE_AGPR;
}

static struct mir_inst *emit(struct selection *s, struct request *request, unsigned op,
                             struct mir_slot result)
{
    const struct ir_access *access = request->access;
    if (access->space == IR_SPACE_REGION)
        select_set_m0(s, MIR_ONE(mir_constant(UINT16_MAX))); /* the size of the segment */
    const struct isa_shape *shape = isa_shape(op);
    struct mir_slots uses = {request->uses, MIN(request->use_count, shape->use_count)};
    if (request->old.count) {
        request->uses[shape->use_count] = request->old;
        uses.count = shape->use_count + 1U;
    }
    struct mir_inst *inst = select_emit(s, op, (struct mir_slots){&result, shape->def_count}, uses);
    inst->mods = request->mods;
    inst->aux = select_inst(s, request->value)->aux;
    inst->flags |= MIR_ACCESSES;
    if (access->flags & IR_ACCESS_VOLATILE || (access->ordering && request->kind == SELECT_LOAD))
        inst->flags |= MIR_EFFECT;
    if (access->space == IR_SPACE_REGION || access->flags & IR_ACCESS_INTO_LDS)
        inst->flags |= MIR_GLUED;
    return inst;
}

/* A DS instruction with two addresses counts both in elements, or in 64s of them. */
static void set_two_offsets(struct request *request, unsigned op, uint32_t element_size)
{
    const struct ir_access *access = request->access;
    bool strides = op == DS_LOAD_2ADDR_STRIDE64_B32 || op == DS_LOAD_2ADDR_STRIDE64_B64 ||
                   op == DS_STORE_2ADDR_STRIDE64_B32 || op == DS_STORE_2ADDR_STRIDE64_B64;
    uint32_t unit = element_size * (strides ? 64 : 1);
    request->mods.offset = access->offset / (int32_t)unit;
    request->mods.offset1 =
        (uint8_t)(((uint32_t)access->offset + access->size - element_size) / unit);
}

/* On a fault the status word is written and the texel is not, so all start as zero. */
static void load_with_status(struct selection *s, struct request *request, struct mir_slot result)
{
    struct mir_operand *zeros = arena_new_uninit(s->scratch, struct mir_operand, result.count);
    for (uint32_t i = 0; i < result.count; i++)
        zeros[i] = mir_constant(0);
    request->old = select_copy_here(s, MIR_VGPR, (struct mir_slot){zeros, result.count});
    emit(s, request, request->access->machine_op, result);
}

static void load_special(struct selection *s, struct request *request, struct mir_slot result)
{
    const struct ir_inst *inst = select_inst(s, request->value);
    unsigned op = request->access->machine_op;
    if (request->mods.tfe || request->mods.lwe) {
        load_with_status(s, request, result);
        return;
    }
    if (isa_is(op, IS_TWO_OFFSETS))
        set_two_offsets(request, op, result.count * 2);
    if (isa_is(op, IS_D16_LOW | IS_D16_HIGH)) {
        bool has_old = inst->operand_count > ir_address_operand_count(request->access);
        request->uses[SLOT_DATA] =
            has_old ? select_in(s, MIR_VGPR, ir_operands(inst)[inst->operand_count - 1])
                    : select_keep(s, mir_undef(MIR_VGPR));
    }
    emit(s, request, op, result);
}

static void load_vector(struct selection *s, struct request *request)
{
    struct mir_slot result = select_define(s, request->value, MIR_VGPR);
    if (request->access->machine_op) {
        load_special(s, request, result);
        return;
    }
    for (uint32_t done = 0; done < result.count; done += WIDEST_VECTOR) {
        uint32_t count = MIN(result.count - done, WIDEST_VECTOR);
        unsigned op = loads[request->form][width_of(request->access, count)];
        struct request piece = *request;
        piece.mods.offset += (int32_t)done * 4;
        /* Lowering fitted the offset of a load that it took for scalar to that unit. */
        if (piece.mods.offset > isa_offset_range(s->target, op).max) {
            struct mir_slot *address = &piece.uses[SLOT_ADDRESS];
            if (piece.form == GLOBAL && piece.uses[SLOT_FLAT_BASE].count)
                address = &piece.uses[SLOT_FLAT_BASE];
            const struct mir_operand amount[] = {mir_constant((uint32_t)piece.mods.offset),
                                                 mir_constant(0)};
            *address = select_sum(s, *address, (struct mir_slot){amount, address->count});
            piece.mods.offset = 0;
        }
        emit(s, &piece, op, select_part(result, done, count));
    }
}

static void address_scalar(struct selection *s, struct request *request)
{
    const ir_value *operands = ir_operands(select_inst(s, request->value));
    const struct ir_access *access = request->access;
    ir_value address = operands[IR_ADDRESS], base, offset;
    struct mir_slot *uses = request->uses;
    /* The base and each offset lose their low bits before they are added. */
    int32_t unit = isa_supports(s->target, S_LOAD_U8) ? (int32_t)MIN(access->size, 4) : 4;
    bool fits =
        access->offset >= 0 && access->offset % unit == 0 &&
        access->offset + (int64_t)access->size <= isa_offset_range(s->target, S_LOAD_B32).max;
    struct mir_slot moved = select_value(s, address);
    if (!fits) {
        const struct mir_operand amount[] = {mir_constant((uint32_t)access->offset),
                                             mir_constant(access->offset < 0 ? UINT32_MAX : 0)};
        moved = select_sum(s, moved, (struct mir_slot){amount, moved.count});
        request->mods.offset = 0;
    }
    request->use_count = SLOT_SMEM_OFFSET + 1;
    if (access->space == IR_SPACE_BUFFER) {
        uses[SLOT_SMEM_BASE] = select_in(s, MIR_SGPR, operands[IR_RESOURCE]);
        if (!fits || !is_zero(s, address))
            uses[SLOT_SMEM_OFFSET] = select_slot_in(s, MIR_SGPR, moved);
    } else if (fits && has_short_offset(s, address, &base, &offset) &&
               (ir_known_zeros(s->func, offset) & 3) == 3) {
        uses[SLOT_SMEM_BASE] = select_in(s, MIR_SGPR, base);
        uses[SLOT_SMEM_OFFSET] = low_dword_in(s, MIR_SGPR, offset);
    } else {
        uses[SLOT_SMEM_BASE] = select_slot_in(s, MIR_SGPR, moved);
    }
}

static void load_narrow_scalar(struct selection *s, struct request *request)
{
    static const uint16_t ops[2][B32 + 1] = {
        {S_LOAD_U8, S_LOAD_I8, S_LOAD_U16, S_LOAD_I16, S_LOAD_B32},
        {S_BUFFER_LOAD_U8, S_BUFFER_LOAD_I8, S_BUFFER_LOAD_U16, S_BUFFER_LOAD_I16,
         S_BUFFER_LOAD_B32},
    };
    const uint16_t *own = ops[request->access->space == IR_SPACE_BUFFER];
    enum width width = width_of(request->access, 1);
    struct mir_slot result = select_define(s, request->value, MIR_SGPR);
    if (isa_supports(s->target, own[width])) {
        emit(s, request, own[width], result);
        return;
    }
    struct mir_slot dword = select_fresh(s, MIR_SGPR, 1);
    emit(s, request, own[B32], dword);
    if (width == U8 || width == U16)
        select_alu(s, S_AND_B32, MIR_SLOTS(result),
                   MIR_SLOTS(dword, MIR_ONE(mir_constant(width == U8 ? UINT8_MAX : UINT16_MAX))));
    else
        select_alu(s, width == I8 ? S_SEXT_I32_I8 : S_SEXT_I32_I16, MIR_SLOTS(result),
                   MIR_SLOTS(dword));
}

static void load_scalar(struct selection *s, struct request *request)
{
    static const uint16_t ops[2][WIDEST_SCALAR + 1] = {
        {0, S_LOAD_B32, S_LOAD_B64, S_LOAD_B96, S_LOAD_B128, [8] = S_LOAD_B256, [16] = S_LOAD_B512},
        {0, S_BUFFER_LOAD_B32, S_BUFFER_LOAD_B64, S_BUFFER_LOAD_B96, S_BUFFER_LOAD_B128,
         [8] = S_BUFFER_LOAD_B256, [16] = S_BUFFER_LOAD_B512},
    };
    const struct ir_access *access = request->access;
    const uint16_t *own = ops[access->space == IR_SPACE_BUFFER];
    request->mods.cache = access->modifiers.cache &
                          (uint8_t)~(s->target->generation < GFX12 ? CACHE_SLC | CACHE_SCC : 0);
    address_scalar(s, request);
    if (access->size < 4) {
        load_narrow_scalar(s, request);
        return;
    }
    struct mir_slot result = select_define(s, request->value, MIR_SGPR);
    /* A small budget has no aligned gap for the widest. */
    uint32_t widest = MIN(MAX(s->mir->budget.sgprs / 4, 2), WIDEST_SCALAR);
    for (uint32_t done = 0, count; done < result.count; done += count) {
        count = MIN(result.count - done, widest);
        while (!isa_supports(s->target, own[count]))
            count--;
        struct mir_inst *inst = emit(s, request, own[count], select_part(result, done, count));
        /* A load that may cross a page can be replayed when half of it has landed. */
        bool may_cross = isa_may_replay(s->target) && count * 4 > 1U << access->alignment_log2;
        for (uint32_t i = 0; may_cross && i < count; i++)
            inst->operands[i].flags |= MIR_EARLY_CLOBBER;
        request->mods.offset += (int32_t)count * 4;
    }
}

static void split_data(struct request *request, struct mir_slot data, bool swaps)
{
    request->uses[swaps ? SLOT_DS_DATA1 : SLOT_DATA] = select_part(data, 0, data.count / 2);
    request->uses[swaps ? SLOT_DATA : SLOT_DS_DATA1] =
        select_part(data, data.count / 2, data.count / 2);
    request->use_count = SLOT_DS_DATA1 + 1;
}

static void store(struct selection *s, struct request *request, ir_value data)
{
    unsigned op = request->access->machine_op;
    if (request->access->flags & IR_ACCESS_INTO_LDS) {
        select_set_m0(s, select_value(s, data));
        emit(s, request, op, MIR_EMPTY);
        return;
    }
    enum width width = width_of(request->access, select_value(s, data).count);
    const struct ir_inst *shift = !op && width < B32 ? made_by(s, data, IR_LSHR) : NULL;
    if (shift && shift->type == IR_I32 && select_inst(s, shift->few[1])->op == IR_CONSTANT &&
        select_inst(s, shift->few[1])->bits == 16) {
        data = shift->few[0];
        width = width == U8 ? HIGH_8 : HIGH_16;
    }
    request->uses[SLOT_DATA] = select_in(s, MIR_VGPR, data);
    if (!isa_is(op, IS_TWO_OFFSETS)) {
        emit(s, request, op ? op : stores[request->form][width], MIR_EMPTY);
        return;
    }
    set_two_offsets(request, op, request->uses[SLOT_DATA].count * 2);
    split_data(request, request->uses[SLOT_DATA], false);
    keep_out_of_agprs(emit(s, request, op, MIR_EMPTY));
}

/* Gives whether the instruction returns the old value. */
static bool atomic(struct selection *s, struct request *request, ir_value data)
{
    unsigned op = request->access->machine_op;
    struct mir_slot sent = request->uses[SLOT_DATA] = select_in(s, MIR_VGPR, data);
    uint32_t dwords = select_value(s, request->value).count;
    bool must_return = op == GLOBAL_ATOMIC_CSUB_U32 || op == BUFFER_ATOMIC_CSUB_U32;
    bool returns = request->form == DS ? isa_shape(op)->defs[0].type != TYPE_NONE
                                       : s->use_counts[request->value] || must_return;
    if (request->form == DS && sent.count > dwords)
        split_data(request, sent, s->target->generation < GFX11); /* ds_cmpst compares first */
    struct mir_slot result = MIR_EMPTY;
    if (returns) {
        result = select_fresh(s, MIR_VGPR, request->form == BUFFER ? sent.count : dwords);
        select_bind(s, request->value, select_part(result, 0, dwords));
    }
    keep_out_of_agprs(emit(s, request, op, result));
    return returns;
}

void select_access(struct selection *s, ir_value value)
{
    const struct ir_inst *inst = select_inst(s, value);
    const struct ir_access *access = select_record(s, value);
    struct request request = {
        .value = value,
        .access = access,
        .kind = inst->op == IR_LOAD    ? SELECT_LOAD
                : inst->op == IR_STORE ? SELECT_STORE
                                       : SELECT_ATOMIC,
        .mods = access->modifiers,
    };
    request.mods.offset = access->offset;
    if (inst->op == IR_LOAD && select_is_scalar(s, value)) {
        load_scalar(s, &request);
        return;
    }
    enum select_access_kind seen_as =
        access->flags & IR_ACCESS_INTO_LDS ? SELECT_LOAD : request.kind;
    request.mods.cache = select_cache_policy(s, access, seen_as);
    choose_address(s, &request);
    select_order_before(s, access, seen_as);
    ir_value data = ir_operands(inst)[inst->operand_count - 1];
    bool returns = seen_as == SELECT_LOAD;
    if (inst->op == IR_LOAD)
        load_vector(s, &request);
    else if (inst->op == IR_STORE)
        store(s, &request, data);
    else
        returns = atomic(s, &request, data);
    select_order_after(s, access, seen_as, returns);
}
