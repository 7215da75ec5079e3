#include "sim/memory.h"

#include <stdio.h>

/* A compiler may widen a load up to its alignment, since that crosses no page. The bytes past the
 * end are garbage. */
static bool is_widened_load(uint64_t address, uint32_t size, bool is_write)
{
    return !is_write && address % (1U << bit_length(size - 1)) == 0;
}

static uint64_t distance(const struct sim_region *region, uint64_t address)
{
    uint64_t offset = address - region->address;
    return address < region->address ? -offset
           : offset < region->size   ? 0
                                     : offset - region->size + 1;
}

static _Noreturn void fault_outside(const struct sim_wave *wave, unsigned lane, uint64_t address,
                                    uint32_t size, bool is_write, const struct sim_region *nearest)
{
    char who[16] = "the wave", what[256] = "outside every buffer", index[24] = "";
    if (lane != SIM_SCALAR_LANE)
        snprintf(who, sizeof who, "lane %u", lane);
    if (nearest->index != SIZE_MAX)
        snprintf(index, sizeof index, " %zu", nearest->index);
    if (distance(nearest, address) >> 33 == 0)
        snprintf(what, sizeof what, "offset %lld in %s%s, which has %llu %sbytes",
                 (long long)(address - nearest->address), nearest->name, index,
                 (long long)nearest->size, nearest->is_read_only ? "read-only " : "");
    sim_fault(wave, "%s %s %u bytes at %#llx: %s", who, is_write ? "writes" : "reads", size,
              (long long)address, what);
}

static bool holds(const struct sim_region *region, uint64_t address, uint32_t size)
{
    uint64_t offset = address - region->address;
    return offset < region->size && size <= region->size - offset;
}

static const struct sim_region *nearest_region(const struct sim_group *group, uint64_t address,
                                               uint32_t size)
{
    const struct sim_region *first = group->launch->regions.data, *nearest = first;
    const struct sim_region *end = first + group->launch->regions.count;
    if (holds(group->recent_region, address, size))
        return group->recent_region;
    for (const struct sim_region *region = first; region < end; region++) {
        if (holds(region, address, size))
            return region;
    }
    for (const struct sim_region *region = first; region < end; region++) {
        if (distance(region, address) < distance(nearest, address))
            nearest = region;
    }
    return nearest;
}

struct sim_place sim_global(struct sim_wave *wave, unsigned lane, uint64_t address, uint32_t size,
                            bool is_write)
{
    const struct sim_region *nearest = nearest_region(wave->group, address, size);
    uint64_t offset = address - nearest->address;
    bool may_overrun =
        is_widened_load(address, size, is_write) || (lane == SIM_SCALAR_LANE && !is_write);
    if (offset >= nearest->size || (size > nearest->size - offset && !may_overrun) ||
        (is_write && nearest->is_read_only))
        fault_outside(wave, lane, address, size, is_write, nearest);
    wave->group->recent_region = nearest;
    return (struct sim_place){nearest->bytes + offset, (uint32_t)MIN(size, nearest->size - offset)};
}

/* Cuts an access that passes the end of LDS or scratch, if that is no fault. */
static uint32_t clip(const struct sim_wave *wave, unsigned lane, const char *space, uint32_t limit,
                     uint64_t offset, uint32_t size, bool is_write)
{
    if (offset < limit && size <= limit - offset)
        return size;
    if (offset >= limit || !is_widened_load(offset, size, is_write))
        sim_fault(wave, "lane %u %s %u bytes at %#llx in %s, which has %u bytes", lane,
                  is_write ? "writes" : "reads", size, (long long)offset, space, limit);
    return (uint32_t)(limit - offset);
}

struct sim_place sim_lds(struct sim_wave *wave, unsigned lane, uint32_t offset, uint32_t size,
                         bool is_write)
{
    size = clip(wave, lane, "LDS", wave->group->launch->lds_size, offset, size, is_write);
    return (struct sim_place){wave->group->lds + offset, size};
}

static bool needs_aligned_lds(const struct sim_wave *wave, const struct sim_access *access)
{
    return access->bytes > 4 && !access->stride &&
           isa_has(wave->target, FEATURE_LDS_MISALIGNED_BUG) &&
           wave->group->launch->kernel->descriptor.workgroup_processor_mode;
}

static struct sim_place locate_lane(struct sim_wave *wave, const struct sim_access *access,
                                    const struct sim_addresses *addresses, unsigned lane)
{
    uint64_t address = addresses->values[lane];
    uint32_t size = addresses->sizes[lane], limit = wave->group->launch->scratch_size;
    switch (addresses->space == SIM_MIXED ? addresses->spaces[lane] : addresses->space) {
    case SIM_LDS:
        if (needs_aligned_lds(wave, access) && address & low_mask(bit_length(size - 1)))
            sim_fault(
                wave,
                "lane %u accesses %u bytes at %#x in LDS, which this GPU cannot do misaligned",
                lane, size, (uint32_t)address);
        return sim_lds(wave, lane, (uint32_t)address, size, access->is_store);
    case SIM_SCRATCH:
        size = clip(wave, lane, "scratch", limit, address, size, access->is_store);
        return (struct sim_place){wave->scratch + (size_t)lane * limit + address, size};
    default:
        return size ? sim_global(wave, lane, address, size, access->is_store)
                    : (struct sim_place){0};
    }
}

/* The one stretch of memory that all lanes are likely to stay in. It is empty if there is none. */
static struct sim_region likely_region(struct sim_wave *wave, const struct sim_access *access,
                                       const struct sim_addresses *addresses)
{
    const struct sim_group *group = wave->group;
    if (addresses->space == SIM_LDS && !needs_aligned_lds(wave, access))
        return (struct sim_region){.size = group->launch->lds_size, .bytes = group->lds};
    if (addresses->space == SIM_SCRATCH)
        return (struct sim_region){.size = group->launch->scratch_size, .bytes = wave->scratch};
    SIM_EACH_LANE (lane, addresses->space == SIM_GLOBAL ? sim_exec(wave) : 0) {
        if (locate_lane(wave, access, addresses, (unsigned)lane).size)
            return *group->recent_region;
    }
    return (struct sim_region){0};
}

SIM_VECTORIZED(void, sim_locate,
               (struct sim_wave * wave, const struct sim_step *step, unsigned which,
                struct sim_places *restrict places),
               (wave, step, which, places))
{
    struct sim_addresses *addresses = &places->addresses;
    places->are_regular = false;
    if (!sim_exec(wave))
        return;
    sim_form_addresses(wave, step, which, addresses);
    struct sim_region region = likely_region(wave, &step->access, addresses);
    uint32_t size = step->access.bytes, strays = region.size < size;
    uint32_t pitch = addresses->space == SIM_SCRATCH ? (uint32_t)region.size : 0;
    const uint32_t *masks = sim_lane_masks(wave, sim_exec(wave));
    SIM_ALL_LANES (lane, wave) {
        uint64_t offset = addresses->values[lane] - region.address;
        uint32_t own = addresses->sizes[lane];
        uintptr_t place = (uintptr_t)region.bytes + (uint32_t)lane * pitch + offset;
        strays |= masks[lane] & (own != 0) & ((own != size) | (offset > region.size - size));
        places->bytes[lane] = own ? (uint8_t *)place : places->nowhere;
    }
    memset(places->nowhere, 0, sizeof places->nowhere);
    places->are_regular = !strays;
    SIM_EACH_LANE (lane, strays ? sim_exec(wave) : 0) {
        struct sim_place place = locate_lane(wave, &step->access, addresses, (unsigned)lane);
        places->bytes[lane] = place.bytes;
        addresses->sizes[lane] = place.size;
    }
}
