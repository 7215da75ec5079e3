/* How each format of memory instruction forms its lanes' addresses. */
#include "sim/memory.h"

static const sim_row zeros[2];

static const uint32_t *address_rows(const struct sim_wave *wave, const struct isa_inst *inst)
{
    isa_code address = inst->uses[SLOT_ADDRESS];
    return isa_is_vector(address) ? sim_vector(wave, address) : zeros[0];
}

ALWAYS_INLINE uint64_t wide_address(const uint32_t *rows, size_t lane)
{
    return rows[lane] | (uint64_t)rows[SIM_LANES + lane] << 32;
}

ALWAYS_INLINE void address_lds(const struct sim_wave *wave, const struct sim_step *step,
                               unsigned which, struct sim_addresses *restrict out)
{
    const struct sim_access *access = &step->access;
    const struct isa_modifiers *mods = &step->inst->mods;
    const uint32_t *rows = address_rows(wave, step->inst);
    uint32_t offset = (which ? mods->offset1 : (uint32_t)mods->offset) * MAX(access->stride, 1U);
    uint32_t pitch = access->adds_lane ? 4 : 0;
    offset += access->adds_lane ? wave->scalars[ISA_M0] & 0xffff : 0;
    out->space = SIM_LDS;
    SIM_ALL_LANES (lane, wave)
        out->values[lane] = (uint32_t)(rows[lane] + pitch * (uint32_t)lane + offset);
}

static void check_flat_scratch(const struct sim_wave *wave)
{
    if (sim_pair(wave, ISA_FLAT_SCRATCH) != SIM_SCRATCH_BASE + SIM_SCRATCH_WAVE_OFFSET)
        sim_fault(wave, "flat_scratch does not point to the wave's scratch");
}

/* The register alone picks the aperture; the offset is added afterwards. */
ALWAYS_INLINE void address_flat(const struct sim_wave *wave, const struct sim_step *step,
                                struct sim_addresses *restrict out)
{
    const uint32_t *rows = address_rows(wave, step->inst);
    uint64_t offset = (uint64_t)(int64_t)step->inst->mods.offset;
    uint64_t global_offset = isa_has(wave->target, FEATURE_FLAT_SEGMENT_OFFSET_BUG) ? 0 : offset;
    unsigned seen = 0;
    SIM_EACH_LANE (lane, sim_exec(wave)) {
        uint64_t address = wide_address(rows, lane), aperture = address >> 32 << 32;
        enum sim_space space = aperture == SIM_SHARED_APERTURE    ? SIM_LDS
                               : aperture == SIM_PRIVATE_APERTURE ? SIM_SCRATCH
                                                                  : SIM_GLOBAL;
        out->values[lane] = space == SIM_LDS       ? (uint32_t)(address + offset)
                            : space == SIM_SCRATCH ? address - aperture + offset
                                                   : address + global_offset;
        out->spaces[lane] = (uint8_t)space;
        seen |= 1U << space;
    }
    if (seen >> SIM_SCRATCH & 1)
        check_flat_scratch(wave);
    out->space = is_power_of_two(seen) ? trailing_zeros(seen) : SIM_MIXED;
}

static bool has_scalar_base(const struct isa_inst *inst)
{
    return inst->uses[SLOT_FLAT_BASE] != ISA_NONE && inst->uses[SLOT_FLAT_BASE] != ISA_NULL;
}

ALWAYS_INLINE void address_global(const struct sim_wave *wave, const struct sim_step *step,
                                  struct sim_addresses *restrict out)
{
    const uint32_t *rows = address_rows(wave, step->inst);
    uint64_t base = sim_scalar_source(wave, step->inst->uses[SLOT_FLAT_BASE], true) +
                    (uint64_t)(int64_t)step->inst->mods.offset;
    bool adds_lane = step->access.adds_lane;
    uint64_t width = low_mask(has_scalar_base(step->inst) ? 32 : 64);
    out->space = SIM_GLOBAL;
    SIM_ALL_LANES (lane, wave)
        out->values[lane] = base + (adds_lane ? 4 * lane : wide_address(rows, lane) & width);
}

/* Before gfx12 the registers are unsigned: a negative one does not wrap round into range. */
ALWAYS_INLINE void address_scratch(const struct sim_wave *wave, const struct sim_step *step,
                                   struct sim_addresses *restrict out)
{
    const struct isa_inst *inst = step->inst;
    const uint32_t *rows = address_rows(wave, inst);
    uint64_t base = sim_scalar_source(wave, inst->uses[SLOT_FLAT_BASE], false) +
                    (uint64_t)(int64_t)inst->mods.offset;
    uint64_t width = low_mask(wave->target->generation >= GFX12 ? 32 : 64);
    bool fears_carry =
        isa_has(wave->target, FEATURE_SCRATCH_SWIZZLE_BUG) && has_scalar_base(inst) && base % 4;
    check_flat_scratch(wave);
    SIM_EACH_LANE (lane, fears_carry ? sim_exec(wave) : 0) {
        if (base % 4 + rows[lane] % 4 >= 4)
            sim_fault(wave,
                      "lane %u carries out of the low two bits of a scratch address, which this "
                      "GPU gets wrong",
                      (unsigned)lane);
    }
    out->space = SIM_SCRATCH;
    SIM_ALL_LANES (lane, wave)
        out->values[lane] = (base + rows[lane]) & width;
}

enum range_check { CHECK_INDEX_AND_OFFSET, CHECK_INDEX, CHECK_NOT_EMPTY, CHECK_BYTES };

struct resource {
    uint64_t base;
    uint32_t stride, records;
    bool is_swizzled, adds_lane;
    enum range_check check;
};

static struct resource read_resource(const struct sim_wave *wave, isa_code first, bool is_indexed)
{
    const uint32_t *words = &wave->scalars[first];
    struct resource resource = {
        .base = sim_pair(wave, first) & low_mask(48),
        .stride = words[1] >> 16 & 0x3fff,
        .records = words[2],
        .is_swizzled = words[1] >> (wave->target->generation >= GFX11 ? 30 : 31),
        .adds_lane = words[3] >> 23 & 1,
        .check = words[3] >> 28 & 3,
    };
    if (wave->target->generation == GFX9)
        resource.check = is_indexed && resource.stride ? CHECK_INDEX : CHECK_BYTES;
    return resource;
}

/* Each dword of a wide access is in range or out of it on its own; an atomic is so as a whole. */
ALWAYS_INLINE uint32_t bytes_in_range(const struct sim_access *access, uint64_t offset,
                                      uint64_t limit)
{
    uint32_t unit = access->atomic ? access->bytes : MIN(access->bytes, 4);
    uint64_t left = offset >= limit ? 0 : limit - offset;
    return (uint32_t)MIN(left & -(uint64_t)unit, access->bytes);
}

ALWAYS_INLINE uint32_t check_range(const struct resource *resource, const struct sim_access *access,
                                   uint32_t index, uint32_t offset, uint32_t scalar_offset)
{
    switch (resource->check) {
    case CHECK_INDEX_AND_OFFSET:
        return index < resource->records ? bytes_in_range(access, offset, resource->stride) : 0;
    case CHECK_INDEX:
        return index < resource->records ? access->bytes : 0;
    case CHECK_NOT_EMPTY:
        return resource->records ? access->bytes : 0;
    default:
        return bytes_in_range(access, (uint64_t)offset + scalar_offset, resource->records);
    }
}

/* Hardware interleaves the lanes' scratch, so the scalar offset counts for the whole wave. */
static uint64_t start_in_scratch(const struct sim_wave *wave, const struct resource *resource,
                                 uint32_t scalar_offset)
{
    uint64_t start = resource->base + scalar_offset - (SIM_SCRATCH_BASE + SIM_SCRATCH_WAVE_OFFSET);
    if (!resource->adds_lane)
        sim_refuse(wave, "accesses to a swizzled buffer other than scratch");
    if (start >> 32 || start % (UINT64_C(4) * wave->size))
        sim_fault(wave, "the buffer at %#llx is not the wave's scratch",
                  (long long)(resource->base + scalar_offset));
    return start / wave->size;
}

ALWAYS_INLINE void address_buffer(const struct sim_wave *wave, const struct sim_step *step,
                                  struct sim_addresses *restrict out)
{
    const struct isa_inst *inst = step->inst;
    const struct sim_access access = step->access;
    const uint32_t *indexes = inst->mods.idxen ? address_rows(wave, inst) : zeros[0];
    const uint32_t *offsets =
        inst->mods.offen ? address_rows(wave, inst) + (inst->mods.idxen ? SIM_LANES : 0) : zeros[0];
    struct resource resource =
        read_resource(wave, inst->uses[SLOT_BUFFER_RESOURCE], inst->mods.idxen);
    uint32_t scalar_offset = (uint32_t)sim_scalar_use(wave, inst, SLOT_BUFFER_OFFSET);
    uint32_t constant = (uint32_t)inst->mods.offset;
    out->space = resource.is_swizzled ? SIM_SCRATCH : SIM_GLOBAL;
    if (resource.is_swizzled) {
        uint64_t start = start_in_scratch(wave, &resource, scalar_offset);
        SIM_ALL_LANES (lane, wave)
            out->values[lane] = start + (uint32_t)(offsets[lane] + constant);
        return;
    }
    SIM_ALL_LANES (lane, wave) {
        uint32_t offset = offsets[lane] + constant,
                 index = indexes[lane] + (resource.adds_lane ? (uint32_t)lane : 0);
        out->sizes[lane] = check_range(&resource, &access, index, offset, scalar_offset);
        out->values[lane] =
            resource.base + scalar_offset + (uint64_t)index * resource.stride + offset;
    }
}

SIM_VECTORIZED(void, sim_form_addresses,
               (const struct sim_wave *wave, const struct sim_step *step, unsigned which,
                struct sim_addresses *restrict out),
               (wave, step, which, out))
{
    SIM_ALL_LANES (lane, wave)
        out->sizes[lane] = step->access.bytes;
    switch (isa_row(step->inst->op)->format) {
    case FORMAT_DS:
        address_lds(wave, step, which, out);
        break;
    case FORMAT_FLAT:
        address_flat(wave, step, out);
        break;
    case FORMAT_GLOBAL:
        address_global(wave, step, out);
        break;
    case FORMAT_SCRATCH:
        address_scratch(wave, step, out);
        break;
    default:
        address_buffer(wave, step, out);
        break;
    }
}

struct sim_place sim_locate_scalar(struct sim_wave *wave, const struct sim_step *step)
{
    const struct isa_inst *inst = step->inst;
    uint64_t base = sim_pair(wave, inst->uses[SLOT_SMEM_BASE]);
    uint32_t register_offset = (uint32_t)sim_scalar_use(wave, inst, SLOT_SMEM_OFFSET);
    uint64_t offset = register_offset + (uint64_t)(int64_t)inst->mods.offset;
    uint32_t size = step->access.bytes;
    if (isa_use_dwords(wave->target, inst, SLOT_SMEM_BASE) == 4) {
        struct resource resource = read_resource(wave, inst->uses[SLOT_SMEM_BASE], false);
        base = resource.base;
        offset = (uint32_t)offset;
        size = bytes_in_range(&step->access, offset,
                              (uint64_t)resource.records * MAX(resource.stride, 1));
    }
    /* From gfx11 on, each term loses them before the sum (LLVM pull request 216269). */
    uint64_t terms = wave->target->generation >= GFX11 ? base | register_offset | offset : 0;
    if (((base + offset) | terms) % MIN(step->access.bytes, 4))
        sim_fault(wave, "a scalar access at %#llx would lose the low bits of its address",
                  (long long)(base + offset));
    return size ? sim_global(wave, SIM_SCALAR_LANE, base + offset, size, step->access.is_store)
                : (struct sim_place){0};
}
