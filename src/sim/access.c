/* Loads, stores and atomics: between registers and the places that memory.c finds. */
#include "sim/races.h"

enum { MAX_SCALAR_BYTES = 64 };

/* What a buffer's range check cuts off reads as zeros; what a widened load overruns is garbage. */
static int missing_byte(const struct sim_wave *wave, const struct isa_inst *inst)
{
    unsigned format = isa_row(inst->op)->format;
    bool is_buffer =
        format == FORMAT_MUBUF ||
        (format == FORMAT_SMEM && isa_use_dwords(wave->target, inst, SLOT_SMEM_BASE) == 4);
    return is_buffer ? 0 : SIM_GARBAGE_BYTE;
}

/* Gives the whole `size` bytes, from `room` if some are missing. */
static const uint8_t *read_place(struct sim_wave *wave, const struct sim_step *step, unsigned lane,
                                 struct sim_place place, uint8_t *room)
{
    if (sim_is_in_lds(wave->group, place.bytes))
        sim_read_lds(wave, lane, place);
    if (place.size == step->access.bytes)
        return place.bytes;
    memset(room, missing_byte(wave, step->inst), step->access.bytes);
    return place.size ? memcpy(room, place.bytes, place.size) : room;
}

ALWAYS_INLINE uint32_t dword_at(const struct sim_access *access, const uint8_t *bytes, size_t index)
{
    uint32_t value = 0;
    if (access->bytes >= 4) {
        memcpy(&value, bytes + 4 * index, 4);
        return value;
    }
    value = access->bytes == 1 ? bytes[0] : bytes[0] | (uint32_t)bytes[1] << 8;
    return sim_formats[access->type].kind == SIM_SIGNED
               ? (uint32_t)sign_extend(value, 8U * access->bytes)
               : value;
}

static unsigned dword_count(const struct sim_access *access)
{
    return (access->bytes + 3U) / 4;
}

static unsigned address_count(const struct sim_access *access)
{
    return access->stride ? 2 : 1;
}

/* A group of lanes reads the rows of a matrix, each lane a piece of one, and receives its columns.
 */
static void transpose(struct sim_wave *wave, const struct sim_step *step)
{
    unsigned bits = step->access.transpose, count = step->access.bytes * 8U / bits;
    unsigned group = isa_is(step->inst->op, IS_DS) ? 16 : 8, pieces = group / count;
    uint32_t *rows = sim_vector(wave, step->inst->defs[0]);
    sim_row loaded[SIM_MAX_LANE_BYTES / 4];
    if (sim_exec(wave) != low_mask(wave->size) && sim_exec(wave))
        sim_fault(wave, "a transposing load needs all lanes active");
    memcpy(loaded, rows, dword_count(&step->access) * sizeof(sim_row));
    SIM_EACH_LANE (lane, sim_exec(wave)) {
        unsigned column = lane % group, first = (unsigned)lane - column + column / count;
        for (unsigned row = 0; row < count; row++)
            sim_set_tuple_bits(
                rows, lane, row * bits, bits,
                sim_tuple_bits(loaded[0], first + row * pieces, column % count * bits, bits));
    }
}

/* Calls a function with the access's size as a constant, so that each size gets its own loop. */
#define WITH_CONSTANT_SIZE(size, function, ...)                                                    \
    ((size) == 4    ? function(__VA_ARGS__, 4)                                                     \
     : (size) == 16 ? function(__VA_ARGS__, 16)                                                    \
     : (size) == 8  ? function(__VA_ARGS__, 8)                                                     \
     : (size) == 2  ? function(__VA_ARGS__, 2)                                                     \
     : (size) == 1  ? function(__VA_ARGS__, 1)                                                     \
                    : function(__VA_ARGS__, 12))

/* Each of these two gives the lanes that it leaves to the careful loop. */

ALWAYS_INLINE uint64_t load_regular(const struct sim_wave *wave, const struct sim_places *places,
                                    uint32_t *restrict rows, size_t size)
{
    struct sim_watch watch = sim_watch_of(wave);
    bool is_lds = places->addresses.space == SIM_LDS;
    uint64_t left = 0;
    SIM_EACH_LANE (lane, sim_exec(wave)) {
        const uint8_t *bytes = places->bytes[lane];
        for (size_t at = 0; at < size; at += 4)
            rows[at / 4 * SIM_LANES + lane] = sim_get_piece(bytes + at, MIN(size, 4));
        if (is_lds && !sim_read_own_lds(watch, bytes, size))
            left |= UINT64_C(1) << lane;
    }
    return left;
}

ALWAYS_INLINE uint64_t store_regular(const struct sim_wave *wave, const struct sim_places *places,
                                     const uint32_t *rows, unsigned shift, size_t size)
{
    struct sim_watch watch = sim_watch_of(wave);
    bool is_lds = places->addresses.space == SIM_LDS;
    uint64_t exec = sim_exec(wave);
    SIM_EACH_LANE (lane, exec) {
        uint8_t *bytes = places->bytes[lane];
        for (size_t at = 0; at < size; at += 4) {
            uint32_t data = rows[at / 4 * SIM_LANES + lane] >> (size < 4 ? shift : 0);
            if (!is_lds)
                memcpy(bytes + at, &data, MIN(size, 4));
            else if (!sim_write_own_lds(watch, bytes + at, data, MIN(size, 4)))
                return exec >> lane << lane;
        }
    }
    return 0;
}

/* A load of less than a dword leaves its bytes at the bottom, with zeros above. */
static void load_rows(struct sim_wave *wave, const struct sim_step *step,
                      const struct sim_places *places, uint32_t *rows)
{
    size_t size = step->access.bytes;
    uint64_t left = sim_exec(wave);
    if (places->are_regular) {
        SIM_EACH_LANE (lane,
                       places->addresses.space == SIM_LDS && wave->group->lds_loads ? left : 0)
            sim_check_lds_landed(wave, lane, places->addresses.values[lane], size);
        left = WITH_CONSTANT_SIZE(size, load_regular, wave, places, rows);
    }
    SIM_EACH_LANE (lane, left) {
        uint8_t room[SIM_MAX_LANE_BYTES];
        const uint8_t *bytes = read_place(wave, step, lane, sim_place_of(places, lane), room);
        for (size_t at = 0; at < size; at += 4)
            rows[at / 4 * SIM_LANES + lane] = sim_get_piece(bytes + at, MIN(size, 4));
    }
}

static SIM_VECTORIZED(void, load_part,
                      (struct sim_wave * wave, const struct sim_step *step,
                       const struct sim_places *places),
                      (wave, step, places))
{
    unsigned op = step->inst->op, shift = isa_is(op, IS_D16_HIGH) ? 16 : 0;
    uint32_t half = isa_is(op, IS_D16_LOW | IS_D16_HIGH) ? 0xffffU << shift : UINT32_MAX;
    uint32_t sign =
        sim_formats[step->access.type].kind == SIM_SIGNED ? 1U << (8 * step->access.bytes - 1) : 0;
    _Alignas(SIM_ALIGNMENT) sim_row row = {0};
    load_rows(wave, step, places, row);
    SIM_ALL_LANES (lane, wave)
        row[lane] = ((row[lane] ^ sign) - sign) << shift & half;
    /* With ECC on, a load of half a register clears the other half. */
    sim_write_row(wave, step->inst->defs[0], row, sim_exec(wave),
                  isa_d16_preserves(wave->target) ? half : UINT32_MAX);
}

static void load(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_access *access = &step->access;
    struct sim_places places[2];
    for (unsigned which = 0; which < address_count(access); which++)
        sim_locate(wave, step, which, &places[which]);
    if (access->bytes < 4)
        load_part(wave, step, places);
    for (unsigned which = 0; access->bytes >= 4 && which < address_count(access); which++)
        load_rows(wave, step, &places[which],
                  sim_vector(wave, step->inst->defs[0] + which * dword_count(access)));
    if (access->transpose)
        transpose(wave, step);
}

/* Each lane's data goes to its own slot after the address in m0. Slots are 4 or 16 bytes wide. */
static void load_into_lds(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_access *access = &step->access;
    uint32_t dwords = dword_count(access), slot = dwords == 1 ? 4 : 16;
    uint32_t base =
        (wave->scalars[ISA_M0] & (isa_has(wave->target, FEATURE_CDNA4) ? 0x3ffff : 0xffff)) +
        (uint32_t)step->inst->mods.offset;
    struct sim_places places;
    sim_locate(wave, step, 0, &places);
    SIM_EACH_LANE (lane, sim_exec(wave)) {
        uint8_t room[SIM_MAX_LANE_BYTES];
        uint32_t data[SIM_MAX_LANE_BYTES / 4];
        const uint8_t *bytes = read_place(wave, step, lane, sim_place_of(&places, lane), room);
        for (unsigned i = 0; i < dwords; i++)
            data[i] = dword_at(access, bytes, i);
        struct sim_place target =
            sim_lds(wave, lane, base + (uint32_t)lane * slot, 4 * dwords, true);
        sim_write_lds(wave, lane, target, (const uint8_t *)data);
        sim_expect_lds_load(wave, target);
    }
}

static void store(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_access *access = &step->access;
    unsigned dwords = dword_count(access), shift = isa_is(step->inst->op, IS_D16_HIGH) ? 16 : 0;
    struct sim_places places;
    for (unsigned which = 0; which < address_count(access); which++) {
        const uint32_t *rows = sim_vector(wave, step->inst->uses[SLOT_DATA + which]);
        sim_locate(wave, step, which, &places);
        uint64_t left = sim_exec(wave);
        if (places.are_regular)
            left = WITH_CONSTANT_SIZE(access->bytes, store_regular, wave, &places, rows, shift);
        SIM_EACH_LANE (lane, left) {
            struct sim_place place = sim_place_of(&places, lane);
            uint32_t data[SIM_MAX_LANE_BYTES / 4];
            for (size_t i = 0; i < dwords; i++)
                data[i] = rows[i * SIM_LANES + lane] >> shift;
            if (sim_is_in_lds(wave->group, place.bytes))
                sim_write_lds(wave, lane, place, (const uint8_t *)data);
            else if (place.size)
                memcpy(place.bytes, data, place.size);
        }
    }
}

/* Gives the old value, or 0 where a range check drops the access. */
static uint64_t update(struct sim_wave *wave, const struct sim_access *access, unsigned lane,
                       struct sim_place place, uint64_t data, uint64_t second)
{
    uint64_t old = 0;
    if (!place.size)
        return 0;
    if (sim_is_in_lds(wave->group, place.bytes))
        sim_read_lds(wave, lane, place);
    pthread_mutex_lock(&wave->group->launch->atomics);
    memcpy(&old, place.bytes, place.size);
    uint64_t updated = sim_apply_atomic(access, old, data, second);
    memcpy(place.bytes, &updated, place.size);
    pthread_mutex_unlock(&wave->group->launch->atomics);
    return old;
}

static void run_atomic(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_access *access = &step->access;
    const struct isa_inst *inst = step->inst;
    unsigned bits = 8U * access->bytes, dwords = dword_count(access);
    isa_code first = inst->uses[SLOT_DATA], second = first;
    if (sim_atomic_takes_two(access->atomic) || access->stride)
        second = isa_is(inst->op, IS_DS) ? inst->uses[SLOT_DS_DATA1] : first + dwords;
    struct sim_places places[2];
    for (unsigned which = 0; which < address_count(access); which++)
        sim_locate(wave, step, which, &places[which]);
    SIM_EACH_LANE (lane, sim_exec(wave)) {
        uint64_t data[2] = {sim_tuple_bits(sim_vector(wave, first), lane, 0, bits),
                            sim_tuple_bits(sim_vector(wave, second), lane, 0, bits)};
        for (unsigned which = 0; which < address_count(access); which++) {
            uint64_t old = update(wave, access, lane, sim_place_of(&places[which], lane),
                                  data[which], data[1]);
            if (inst->defs[0])
                sim_set_tuple_bits(sim_vector(wave, inst->defs[0]), lane, which * bits, bits, old);
        }
    }
}

/* ds_append and ds_consume move a counter by the number of active lanes. */
static void count_lanes(struct sim_wave *wave, const struct sim_step *step)
{
    uint32_t address = (wave->scalars[ISA_M0] & 0xffff) + (uint32_t)step->inst->mods.offset;
    uint64_t exec = sim_exec(wave);
    if (!exec)
        return;
    unsigned first = trailing_zeros(exec);
    uint64_t old = update(wave, &step->access, first, sim_lds(wave, first, address, 4, true),
                          count_ones(exec), 0);
    SIM_EACH_LANE (lane, exec)
        sim_vector(wave, step->inst->defs[0])[lane] = (uint32_t)old;
}

static void access_scalar(struct sim_wave *wave, const struct sim_step *step)
{
    const struct sim_access *access = &step->access;
    const struct isa_inst *inst = step->inst;
    struct sim_place place = sim_locate_scalar(wave, step);
    unsigned dwords = dword_count(access), data = inst->uses[SLOT_DATA];
    if (access->atomic) {
        uint64_t second = sim_atomic_takes_two(access->atomic)
                              ? sim_scalar_source(wave, data + dwords, dwords > 1)
                              : 0;
        uint64_t old =
            update(wave, access, 0, place, sim_scalar_source(wave, data, dwords > 1), second);
        sim_set_scalar(wave, inst->defs[0], dwords, old);
    } else if (!access->is_store) {
        uint8_t room[MAX_SCALAR_BYTES];
        const uint8_t *bytes = read_place(wave, step, 0, place, room);
        for (unsigned i = 0; i < dwords && inst->defs[0] != ISA_NULL; i++)
            wave->scalars[inst->defs[0] + i] = dword_at(access, bytes, i);
    } else if (place.size) {
        memcpy(place.bytes, &wave->scalars[data], place.size);
    }
}

static uint8_t queues_of(const struct isa_target *target, const struct isa_inst *inst)
{
    unsigned format = isa_row(inst->op)->format;
    if (format == FORMAT_SMEM || format == FORMAT_DS)
        return 1 << (format == FORMAT_DS ? SIM_QUEUE_LDS : SIM_QUEUE_SMEM);
    bool counts_as_load = inst->defs[0] || !isa_is(inst->op, IS_STORE) ||
                          !isa_has(target, FEATURE_STORE_COUNTER) || isa_is(inst->op, IS_LDS_DMA) ||
                          inst->mods.lds;
    return (uint8_t)(counts_as_load << SIM_QUEUE_VMEM | (format == FORMAT_FLAT) << SIM_QUEUE_LDS);
}

static bool plan_atomic(const struct sim_name *name, struct sim_access *access)
{
    struct str stem = name->stem;
    sim_take_prefix(&stem, "buffer_");
    sim_take_prefix(&stem, "atomic_");
    access->is_packed = sim_take_prefix(&stem, "pk_");
    sim_take_suffix(&stem, "_rtn");
    sim_take_suffix(&stem, "_stride64");
    sim_take_suffix(&stem, "_2addr");
    access->atomic = (uint8_t)sim_atomic_named(stem);
    access->bytes = sim_formats[access->type].bits == 64 ? 8 : 4;
    return access->atomic;
}

static bool is_supported(const struct isa_target *target, const struct sim_name *name,
                         const struct isa_inst *inst)
{
    static const char lacking[][12] = {"format", "image", "block", "store_lds", "s_scratch",
                                       "_tr_b6", "_src2", "gws",   "param",     "direct"};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        if (sim_name_has(name, lacking[i]))
            return false;
    }
    if (sim_name_has(name, "global_load_tr") && target->wave_size == 64)
        return false;
    return isa_is(inst->op, IS_LOAD | IS_STORE) && !inst->mods.gds && !inst->mods.tfe;
}

sim_action *sim_plan_access(const struct isa_target *target, const struct sim_name *name,
                            struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    struct sim_access *access = &step->access;
    if (!is_supported(target, name, inst))
        return NULL;
    bool is_into_lds = isa_is(inst->op, IS_LDS_DMA) || inst->mods.lds;
    *access = (struct sim_access){
        .bytes = isa_row(inst->op)->bytes,
        .type = sim_name_has(name, "_i8") ? SIM_I8 : sim_last_type(name),
        .is_store = isa_is(inst->op, IS_STORE) && !is_into_lds,
        .adds_lane = sim_name_has(name, "addtid"),
    };
    step->queues = queues_of(target, inst);
    if (inst->op == DS_APPEND || inst->op == DS_CONSUME) {
        access->atomic = (uint8_t)sim_atomic_named(inst->op == DS_APPEND ? STR("add") : STR("sub"));
        return count_lanes;
    }
    if (isa_is(inst->op, IS_ATOMIC) && !plan_atomic(name, access))
        return NULL;
    if (isa_is(inst->op, IS_TWO_OFFSETS)) {
        access->bytes = sim_formats[access->type].bits / 8;
        access->stride = access->bytes * (sim_name_has(name, "stride64") ? 64 : 1);
    }
    if (sim_name_has(name, "_tr_"))
        access->transpose =
            isa_is(inst->op, IS_DS) ? sim_formats[access->type].bits : access->bytes;
    if (isa_is(inst->op, IS_SMEM))
        return access_scalar;
    return access->atomic     ? run_atomic
           : is_into_lds      ? load_into_lds
           : access->is_store ? store
                              : load;
}
