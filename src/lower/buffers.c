/* Buffer resources, and the intrinsics that access memory through them. */
#include "abi/atomics.h"
#include "lower/access.h"

/* In the order of ir/intrinsics/memory.inc, where each comes raw and structured, with the
 * resource as a vector and as a pointer. */
enum kind {
    LOAD,
    LOAD_FORMAT,
    LOAD_TYPED,
    LOAD_ATOMICALLY,
    STORE,
    STORE_FORMAT,
    STORE_TYPED,
    LOAD_INTO_LDS,
    LOAD_INTO_LDS_ASYNC,
    ATOMIC,
    COMPARE_SWAP,
    KIND_COUNT
};

_Static_assert(INTRINSIC_AMDGCN_RAW_BUFFER_LOAD + 4 * KIND_COUNT - 1 ==
                   INTRINSIC_AMDGCN_STRUCT_PTR_BUFFER_ATOMIC_CMPSWAP,
               "four groups of buffer intrinsics");

void lower_set_cache_policy(const struct lower *lower, struct ir_access *access, uint32_t policy)
{
    const struct isa_target *target = lower->target;
    bool has_hints = isa_has(target, FEATURE_TEMPORAL_HINTS);
    unsigned encoded = has_hints ? CACHE_TH_MASK | CACHE_SCOPE_MASK
                                 : CACHE_GLC | CACHE_SLC |
                                       (isa_has(target, FEATURE_CACHE_DLC) ? CACHE_DLC : 0) |
                                       (isa_has(target, FEATURE_CDNA2) ? CACHE_SCC : 0);
    access->modifiers.cache = (uint8_t)(policy & encoded);
    if (policy & (has_hints ? 1U << 6 : 1U << 3))
        access->flags |= IR_ACCESS_SWIZZLED;
    if (policy >> 31)
        access->flags |= IR_ACCESS_VOLATILE;
}

/* Operands: the base, the stride, the number of records, the last dword. */
static ir_value make_resource(struct lower *lower, ir_value high, const ir_value *operands)
{
    ir_value base = lower_extend(lower, lower_scalar(lower, operands[0]),
                                 lower_type_of(lower, operands[0])->bits, false, 2);
    ir_value stride = lower_op_constant(lower, IR_SHL, lower_scalar(lower, operands[1]), 16);
    ir_value second = lower_op(
        lower, IR_OR, lower_extend(lower, lower_dword(lower, base, 1), 16, false, 1), stride);
    ir_value records = lower_extend(lower, lower_scalar(lower, operands[2]),
                                    lower_type_of(lower, operands[2])->bits, false, 1);
    ir_value resource = lower_concat(lower, OPERANDS(lower_dword(lower, base, 0), second, records,
                                                     lower_scalar(lower, operands[3])));
    return lower_cast_pointer(lower, resource, IR_SPACE_BUFFER, lower_type_of(lower, high)->space,
                              false);
}

/* The least offset that is out of range, if the resource is known to check plain offsets. */
static uint64_t end_of_range(struct lower *lower, const struct lower_place *place)
{
    enum { ADDS_LANE = 1 << 23, RANGE_MODE_SHIFT = 28, RAW_RANGE = 3 };
    ir_value resource = place->operands[IR_RESOURCE];
    ir_value records = lower_dword(lower, resource, 2), flags = lower_dword(lower, resource, 3);
    bool has_stride = ir_unsigned_width(lower->low, lower_dword(lower, resource, 1)) > 16;
    if (has_stride || place->access.modifiers.idxen || !lower_is_constant(lower, flags) ||
        lower_bits(lower, flags) & ADDS_LANE ||
        (lower->target->generation >= GFX10 &&
         (lower_bits(lower, flags) >> RANGE_MODE_SHIFT & 3) != RAW_RANGE))
        return UINT64_MAX;
    return (uint32_t)~ir_known_zeros(lower->low, records);
}

/* Triton masks a lane by choosing an offset beyond the end. A little further is beyond it too, so
 * a constant can leave the other choice for the instruction. */
static void set_offset(struct lower *lower, struct lower_place *place, ir_value offset)
{
    const struct ir_inst choice = *lower_inst(lower, offset);
    uint64_t largest = (uint64_t)isa_offset_range(lower->target, BUFFER_LOAD_B32).max;
    for (unsigned side = 1; choice.op == IR_SELECT && side <= 2; side++) {
        ir_value beyond = choice.few[3 - side];
        if (!lower_is_constant(lower, beyond) ||
            lower_bits(lower, beyond) < end_of_range(lower, place) ||
            lower_bits(lower, beyond) + 2 * largest > UINT32_MAX)
            continue;
        lower_set_address(lower, place, choice.few[side]);
        if (place->offset && (uint64_t)place->offset <= largest) {
            ir_value base = place->operands[IR_ADDRESS];
            place->operands[IR_ADDRESS] = lower_select(
                lower, choice.few[0], side == 1 ? base : beyond, side == 1 ? beyond : base);
            return;
        }
        place->offset = 0;
    }
    lower_set_address(lower, place, offset);
}

/* Reads the operands from the resource on. */
static struct lower_place read_place(struct lower *lower, ir_value high, enum kind kind,
                                     bool is_indexed, const ir_value *next)
{
    struct lower_place place = {.access = lower_intrinsic_access(lower, high)};
    struct ir_access *access = &place.access;
    access->space = IR_SPACE_BUFFER;
    access->alignment_log2 = 2;
    access->object = lower_object_of(lower, *next);
    place.operands[IR_RESOURCE] = lower_tuple(lower, *next++);
    if (kind == LOAD_INTO_LDS)
        next += 2;
    if (is_indexed) {
        place.operands[IR_INDEX] = lower_scalar(lower, *next++);
        access->modifiers.idxen = true;
        access->flags |= IR_ACCESS_SWIZZLED;
    }
    ir_value offset = lower_scalar(lower, *next++);
    place.operands[IR_SCALAR_OFFSET] = lower_scalar(lower, *next++);
    if (kind == LOAD_INTO_LDS) {
        place.operands[IR_ADDRESS] = offset;
        place.offset = (int32_t)lower_constant_operand(lower, *next++);
    } else {
        set_offset(lower, &place, offset);
    }
    if (kind == LOAD_TYPED || kind == STORE_TYPED)
        access->modifiers.format = (uint8_t)(lower_constant_operand(lower, *next++) & 0x7f);
    lower_set_cache_policy(lower, access, lower_constant_operand(lower, *next));
    return place;
}

/* The resource or the instruction says how the elements lie in memory. */
static void lower_formatted(struct lower *lower, ir_value high, enum kind kind,
                            struct lower_place *place)
{
#define FORMATS(prefix)                                                                            \
    {                                                                                              \
        {prefix##_FORMAT_X, prefix##_FORMAT_XY, prefix##_FORMAT_XYZ, prefix##_FORMAT_XYZW},        \
        {                                                                                          \
            prefix##_D16_FORMAT_X, prefix##_D16_FORMAT_XY, prefix##_D16_FORMAT_XYZ,                \
                prefix##_D16_FORMAT_XYZW                                                           \
        }                                                                                          \
    }
    static const uint16_t ops[][2][4] = {
        [LOAD_FORMAT] = FORMATS(BUFFER_LOAD),
        [LOAD_TYPED] = FORMATS(TBUFFER_LOAD),
        [STORE_FORMAT] = FORMATS(BUFFER_STORE),
        [STORE_TYPED] = FORMATS(TBUFFER_STORE),
    };
#undef FORMATS
    ir_value data = kind >= STORE ? ir_operands(ir_inst(lower->high, high))[0] : high;
    const struct ir_type_info *info = lower_type_of(lower, data);
    bool is_d16 = ir_type_info(lower->module, info->element)->bits == 16;
    uint32_t count = info->bits / (is_d16 ? 16 : 32), dwords = (info->bits + 31) / 32;
    place->access.machine_op = (uint16_t)lower_require_op(
        lower, high, count >= 1 && count <= 4 ? ops[kind][is_d16][count - 1] : 0);
    place->access.size = dwords * 4;
    place->access.flags |= IR_ACCESS_SWIZZLED;
    if (kind >= STORE)
        lower_access(lower, IR_STORE, place, IR_VOID, 0, lower_tuple(lower, data));
    else
        lower_define(lower, high,
                     lower_access(lower, IR_LOAD, place,
                                  ir_dwords_type(&lower->module->types, dwords), IR_VECTOR_UNIT,
                                  0));
}

static unsigned atomic_op(const struct lower *lower, ir_value high, enum kind kind)
{
    static const char names[IR_ATOMIC_CMPXCHG][16] = {
        [IR_ATOMIC_XCHG] = "swap",
        [IR_ATOMIC_ADD] = "add",
        [IR_ATOMIC_SUB] = "sub",
        [IR_ATOMIC_AND] = "and",
        [IR_ATOMIC_OR] = "or",
        [IR_ATOMIC_XOR] = "xor",
        [IR_ATOMIC_MAX] = "smax",
        [IR_ATOMIC_MIN] = "smin",
        [IR_ATOMIC_UMAX] = "umax",
        [IR_ATOMIC_UMIN] = "umin",
        [IR_ATOMIC_FADD] = "fadd",
        [IR_ATOMIC_FMAX] = "fmax",
        [IR_ATOMIC_FMIN] = "fmin",
        [IR_ATOMIC_UINC_WRAP] = "inc",
        [IR_ATOMIC_UDEC_WRAP] = "dec",
        [IR_ATOMIC_USUB_COND] = "cond.sub",
        [IR_ATOMIC_USUB_SAT] = "sub.clamp",
    };
    struct str variant = lower_call_record(lower, high).variant;
    unsigned atomic = kind == COMPARE_SWAP ? IR_ATOMIC_CMPXCHG : IR_ATOMIC_NAND;
    for (unsigned i = 0; kind == ATOMIC && i < COUNT_OF(names); i++)
        if (names[i][0] && str_starts_with(variant, names[i]))
            atomic = i;
    return abi_atomic_op(lower->target, IR_SPACE_BUFFER, atomic, lower->module,
                         ir_inst(lower->high, high)->type, true);
}

static void lower_atomic(struct lower *lower, ir_value high, enum kind kind,
                         struct lower_place *place)
{
    const ir_value *operands = ir_operands(ir_inst(lower->high, high));
    place->access.machine_op =
        (uint16_t)lower_require_op(lower, high, atomic_op(lower, high, kind));
    place->access.size = lower_type_of(lower, high)->bits / 8;
    place->access.modifiers.cache &= (uint8_t)~CACHE_GLC; /* the bit that asks for the result */
    ir_value data = lower_tuple(lower, operands[0]);
    if (kind == COMPARE_SWAP)
        data = lower_concat(lower, OPERANDS(data, lower_tuple(lower, operands[1])));
    lower_define(lower, high,
                 lower_access(lower, IR_ATOMIC, place, place->access.size == 4 ? IR_I32 : IR_I64,
                              IR_DIVERGENT | IR_VECTOR_UNIT, data));
}

static void define_loaded(struct lower *lower, ir_value high, const struct lower_place *place)
{
    uint32_t size = lower_stored_size(lower, ir_inst(lower->high, high)->type);
    lower_define_part(lower, high, (struct lower_part){lower_load(lower, place, size), 0});
}

static void lower_scalar_load(struct lower *lower, ir_value high, const ir_value *operands)
{
    struct lower_place place = {
        .access = {.space = IR_SPACE_BUFFER,
                   .flags = IR_ACCESS_INVARIANT | IR_ACCESS_SCALAR_BUFFER,
                   .alignment_log2 = lower_type_of(lower, high)->bits < 32 ? 1 : 2},
        .operands = {[IR_RESOURCE] = lower_tuple(lower, operands[0]),
                     [IR_SCALAR_OFFSET] = lower_i32(lower, 0)},
    };
    lower_set_address(lower, &place, lower_scalar(lower, operands[1]));
    lower_set_cache_policy(lower, &place.access,
                           lower_constant_operand(lower, operands[2]) & INT32_MAX);
    define_loaded(lower, high, &place);
}

bool lower_buffer_intrinsic(struct lower *lower, ir_value high)
{
    const ir_value *operands = ir_operands(ir_inst(lower->high, high));
    enum ir_intrinsic intrinsic = ir_intrinsic_of(lower->high, ir_inst(lower->high, high));
    if (intrinsic == INTRINSIC_AMDGCN_MAKE_BUFFER_RSRC) {
        lower_define(lower, high, make_resource(lower, high, operands));
        return true;
    }
    if (intrinsic == INTRINSIC_AMDGCN_S_BUFFER_LOAD) {
        lower_scalar_load(lower, high, operands);
        return true;
    }
    unsigned number = intrinsic - INTRINSIC_AMDGCN_RAW_BUFFER_LOAD;
    if (number >= 4 * KIND_COUNT)
        return false;

    enum kind kind =
        number % KIND_COUNT == LOAD_INTO_LDS_ASYNC ? LOAD_INTO_LDS : number % KIND_COUNT;
    uint32_t data_count = kind == COMPARE_SWAP ? 2 : kind >= STORE && kind != LOAD_INTO_LDS;
    struct lower_place place =
        read_place(lower, high, kind, number >= 2 * KIND_COUNT, operands + data_count);
    switch (kind) {
    case LOAD_ATOMICALLY:
        place.access.ordering = IR_UNORDERED;
        define_loaded(lower, high, &place);
        break;
    case LOAD:
        define_loaded(lower, high, &place);
        break;
    case STORE:
        lower_store(lower, &place, lower_to_bytes(lower, operands[0]),
                    lower_stored_size(lower, ir_inst(lower->high, operands[0])->type));
        break;
    case LOAD_INTO_LDS:
        place.access.is_async = number % KIND_COUNT == LOAD_INTO_LDS_ASYNC;
        lower_into_lds(lower, high, &place, operands[1],
                       lower_constant_operand(lower, operands[2]));
        break;
    case ATOMIC:
    case COMPARE_SWAP:
        lower_atomic(lower, high, kind, &place);
        break;
    default:
        lower_formatted(lower, high, kind, &place);
    }
    return true;
}
