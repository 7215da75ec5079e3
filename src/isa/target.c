/* Targets from text, and their occupancy. */
#include "isa/target.h"

struct isa_target isa_target_of(const struct isa_gpu *gpu)
{
    struct isa_target target = {
        .gpu = gpu, .features = gpu->features, .generation = gpu->generation, .set = gpu->set};
    target.wave_size = isa_has(&target, FEATURE_WAVE32) ? 32 : 64;
    target.xnack = isa_has(&target, FEATURE_XNACK) ? SETTING_ANY : SETTING_UNSUPPORTED;
    target.sramecc = isa_has(&target, FEATURE_SRAMECC) ? SETTING_ANY : SETTING_UNSUPPORTED;
    return target;
}

/* Takes the text up to the next separator, and the separator, from `rest`. */
static struct str take_until(struct str *rest, char separator)
{
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    struct str taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = str_after(*rest, taken.size + (found != NULL));
    return taken;
}

/* To turn off what the GPU lacks is no fault. */
static bool choose_setting(uint8_t *setting, bool on)
{
    if (*setting == SETTING_UNSUPPORTED)
        return !on;
    *setting = on ? SETTING_ON : SETTING_OFF;
    return true;
}

static bool choose_option(struct isa_target *target, struct str name, bool on)
{
    if (str_is(name, "xnack"))
        return choose_setting(&target->xnack, on);
    if (str_is(name, "sramecc"))
        return choose_setting(&target->sramecc, on);
    if (str_is(name, "wavefrontsize32") || str_is(name, "wavefrontsize64")) {
        bool is_32 = str_is(name, "wavefrontsize32") == on;
        if (is_32 && !isa_has(target, FEATURE_WAVE32))
            return false;
        target->wave_size = is_32 ? 32 : 64;
        return true;
    }
    if (str_is(name, "cumode")) {
        target->cumode = on && isa_has(target, FEATURE_WGP);
        return true;
    }
    if (str_is(name, "tgsplit")) {
        target->tgsplit = on && isa_has(target, FEATURE_CDNA2);
        return target->tgsplit == on;
    }
    return str_is(name, "real-true16"); /* It changes LLVM's code and syntax, not the GPU. */
}

struct isa_target isa_target_parse(struct diag *diag, struct str target_id)
{
    struct str rest = target_id;
    const char *after_triple = rest.size ? memmem(rest.data, rest.size, "-gfx", 4) : NULL;
    if (after_triple)
        rest = str_after(rest, (size_t)(after_triple + 1 - rest.data));
    struct str name = take_until(&rest, ':');
    const struct isa_gpu *gpu = isa_gpu_named(name);
    if (!gpu)
        diag_fail(diag, "unknown or unsupported GPU '%.*s'", STR_ARG(name));
    struct isa_target target = isa_target_of(gpu);
    while (rest.size) {
        struct str option = take_until(&rest, ':');
        int sign = option.size ? option.data[option.size - 1] : 0;
        if ((sign != '+' && sign != '-') ||
            !choose_option(&target, (struct str){option.data, option.size - 1}, sign == '+'))
            diag_fail(diag, "%s has no option '%.*s'", gpu->name, STR_ARG(option));
    }
    return target;
}

struct str isa_target_apply(struct isa_target *target, struct str attributes)
{
    struct str refused = STR("");
    while (attributes.size) {
        struct str entry = take_until(&attributes, ',');
        if (!entry.size)
            continue;
        bool has_sign = entry.data[0] == '+' || entry.data[0] == '-';
        if (!choose_option(target, str_after(entry, has_sign), entry.data[0] != '-') &&
            !refused.size)
            refused = entry;
    }
    return refused;
}

void isa_put_target_id(struct buffer *out, const struct isa_target *target)
{
    buffer_put_text(out, target->gpu->name);
    if (target->sramecc >= SETTING_OFF)
        buffer_put_text(out, target->sramecc == SETTING_ON ? ":sramecc+" : ":sramecc-");
    if (target->xnack >= SETTING_OFF)
        buffer_put_text(out, target->xnack == SETTING_ON ? ":xnack+" : ":xnack-");
}

enum { GFX9_SGPR_FILE = 800, MOST_SGPRS = 108 };

unsigned isa_addressable_sgprs(const struct isa_target *target)
{
    return target->generation >= GFX10 ? 106 : 102;
}

unsigned isa_extra_sgprs(const struct isa_target *target, bool uses_vcc, bool uses_flat_scratch)
{
    if (target->generation == GFX9 &&
        (uses_flat_scratch || isa_has(target, FEATURE_ARCHITECTED_FLAT_SCRATCH)))
        return 6;
    if (target->generation == GFX9 && isa_may_replay(target))
        return 4;
    return uses_vcc ? 2 : 0;
}

unsigned isa_total_vgprs(const struct isa_target *target, unsigned vgprs, unsigned agprs)
{
    return agprs && isa_has(target, FEATURE_AGPRS) ? (unsigned)round_up(vgprs, 4) + agprs : vgprs;
}

static unsigned vgpr_granule(const struct isa_target *target)
{
    return target->gpu->vgpr_granule * 64U / target->wave_size;
}

unsigned isa_vgpr_encoding_granule(const struct isa_target *target)
{
    return isa_has(target, FEATURE_AGPRS) || target->wave_size == 32 ? 8 : 4;
}

unsigned isa_max_waves(const struct isa_target *target)
{
    return target->gpu->max_waves;
}

static unsigned vgpr_file(const struct isa_target *target)
{
    return target->gpu->vgpr_file * 64U / target->wave_size;
}

static unsigned clamp_waves(const struct isa_target *target, unsigned waves)
{
    return MAX(1U, MIN(waves, isa_max_waves(target)));
}

unsigned isa_waves_for_vgprs(const struct isa_target *target, unsigned vgprs)
{
    return clamp_waves(target, vgpr_file(target) /
                                   (unsigned)round_up(MAX(vgprs, 1U), vgpr_granule(target)));
}

unsigned isa_vgprs_for_waves(const struct isa_target *target, unsigned waves)
{
    unsigned granule = vgpr_granule(target), most = isa_has(target, FEATURE_AGPRS) ? 512 : 256;
    return MIN(most, vgpr_file(target) / clamp_waves(target, waves) / granule * granule);
}

unsigned isa_waves_for_sgprs(const struct isa_target *target, unsigned sgprs)
{
    return target->generation >= GFX10 ? isa_max_waves(target)
                                       : clamp_waves(target, GFX9_SGPR_FILE / MAX(sgprs, 1U));
}

unsigned isa_sgprs_for_waves(const struct isa_target *target, unsigned waves)
{
    unsigned share = GFX9_SGPR_FILE / clamp_waves(target, waves);
    return target->generation >= GFX10 ? MOST_SGPRS : MIN(share, (unsigned)MOST_SGPRS);
}

/* Of the unit that holds a whole work-group: a CU, or a WGP. */
static unsigned simd_count(const struct isa_target *target)
{
    return target->cumode ? 2 : 4;
}

unsigned isa_min_waves(const struct isa_target *target, unsigned workgroup_size)
{
    return clamp_waves(target, (unsigned)divide_up(divide_up(workgroup_size, target->wave_size),
                                                   simd_count(target)));
}

unsigned isa_waves_for_workgroup(const struct isa_target *target, unsigned lds_bytes,
                                 unsigned workgroup_size)
{
    unsigned units = isa_has(target, FEATURE_WGP) && !target->cumode ? 2 : 1;
    unsigned waves = (unsigned)divide_up(MAX(workgroup_size, 1U), target->wave_size);
    unsigned groups = isa_max_waves(target) * simd_count(target) / waves;
    if (waves > 1)
        groups = MIN(groups, 16 * units); /* Each takes a barrier. */
    if (lds_bytes) {
        unsigned granule = target->gpu->lds_bytes / 128;
        groups = MIN(groups, (unsigned)((uint64_t)target->gpu->lds_bytes * units /
                                        round_up(lds_bytes, granule)));
    }
    return clamp_waves(target, (unsigned)divide_up((uint64_t)groups * waves, simd_count(target)));
}
