/* The GPUs: what each has, and how large its register files and counters are. */
#ifndef WAVEC_ISA_TARGET_H
#define WAVEC_ISA_TARGET_H

#include "base/buffer.h"

/* Ordered, so `>= GFX10` means RDNA. */
enum isa_generation { GFX9 = 9, GFX10, GFX11, GFX12 };

/* GPUs of one set have the same instructions. */
enum isa_set {
    SET_GFX900,
    SET_GFX904,
    SET_GFX906,
    SET_GFX9_GENERIC,
    SET_GFX90A,
    SET_GFX942,
    SET_GFX950,
    SET_GFX94_GENERIC,
    SET_GFX1010,
    SET_GFX1011,
    SET_GFX1030,
    SET_GFX1100,
    SET_GFX1150,
    SET_GFX1200,
    SET_COUNT
};

/* Whether an instruction exists is no feature: ask isa_supports. */
enum isa_feature {
    /* Families. Each implies the one before it. */
    FEATURE_CDNA2, /* gfx90a, gfx942, gfx950 */
    FEATURE_CDNA3, /* gfx942, gfx950 */
    FEATURE_CDNA4, /* gfx950 */

    /* Registers and operands. */
    FEATURE_WAVE32,         /* the GPU can run it; wave_size says what was chosen */
    FEATURE_AGPRS,          /* and the MFMAs that use them */
    FEATURE_ALIGNED_VGPRS,  /* vector tuples start at even registers */
    FEATURE_NULL_REGISTER,  /* ISA_NULL */
    FEATURE_VOP3_LITERAL,   /* long VALU forms take a literal */
    FEATURE_SDWA,           /* ENCODING_SDWA */
    FEATURE_DPP8,           /* ENCODING_DPP8, and `fi` */
    FEATURE_DPP_BROADCASTS, /* row_bcast and the wave_ shifts; others have row_share, row_xmask */
    FEATURE_DPP_64BIT,      /* row_newbcast, on 64-bit operands too */
    FEATURE_DPP_SCALAR_SRC1,
    FEATURE_VOPD,   /* in wave32 only */
    FEATURE_TRUE16, /* op_sel reaches every 16-bit operand, in short forms too */
    FEATURE_SALU_FLOAT,
    FEATURE_PACKED_FP32,
    FEATURE_FAST_FMA_F32,
    FEATURE_FULL_RATE_FP64,
    FEATURE_CMPX_WRITES_MASK, /* v_cmpx writes a lane mask as well as exec */
    FEATURE_IEEE_MODE,        /* MODE has the IEEE and DX10_CLAMP bits */
    FEATURE_TRIG_REDUCED_RANGE,
    FEATURE_FP8_OCP, /* fp8 and bf8 are the OCP formats; on gfx942 they are FNUZ */

    /* What a kernel starts with. */
    FEATURE_PACKED_WORKITEM_IDS,      /* all three in v0, ten bits each */
    FEATURE_ARCHITECTED_FLAT_SCRATCH, /* hardware sets up scratch; no buffer resource */
    FEATURE_ARCHITECTED_SGPRS,        /* work-group ids in ttmp9 and ttmp7 */
    FEATURE_KERNARG_PRELOAD,
    FEATURE_USER_SGPR_INIT16_BUG, /* a wave32 kernel must ask for 16 user and system SGPRs */

    /* Memory. */
    FEATURE_XNACK,            /* the GPU has the setting */
    FEATURE_SRAMECC,          /* the GPU has the setting; see isa_d16_preserves */
    FEATURE_WGP,              /* a work-group may span two CUs, unless cumode is set */
    FEATURE_STORE_COUNTER,    /* vector stores count apart from loads */
    FEATURE_SPLIT_COUNTERS,   /* s_wait_loadcnt and its kin */
    FEATURE_SPLIT_BARRIER,    /* s_barrier_signal and s_barrier_wait */
    FEATURE_BACK_OFF_BARRIER, /* a barrier needs no wait before it for its own sake */
    FEATURE_CACHE_DLC,
    FEATURE_TEMPORAL_HINTS,         /* th and scope */
    FEATURE_SCRATCH_NO_ADDRESS,     /* a scratch access with neither vaddr nor saddr */
    FEATURE_SCRATCH_BOTH_ADDRESSES, /* with both */
    FEATURE_SCRATCH_SWIZZLE_BUG,    /* with both, no carry may leave their low two bits */
    FEATURE_NEGATIVE_SCRATCH_OFFSET_BUG,
    FEATURE_NEGATIVE_UNALIGNED_SCRATCH_OFFSET_BUG,
    FEATURE_FLAT_SEGMENT_OFFSET_BUG, /* flat_ instructions lose their offset on global memory */
    FEATURE_LDS_MISALIGNED_BUG,      /* in WGP mode, wide LDS accesses need natural alignment */
    FEATURE_BUFFER_SOFFSET_REGISTER, /* soffset is a register or null, never a constant */
    FEATURE_IMAGE_NSA,
    FEATURE_GDS,

    /* Hazards. */
    FEATURE_MANUAL_WAIT_STATES, /* gfx9: hardware interlocks little */
    FEATURE_TRANS_FORWARDING_HAZARD,
    FEATURE_DST_SEL_FORWARDING_HAZARD,
    FEATURE_SHIFT64_HIGH_REGISTER_BUG,
    FEATURE_VMEM_TO_SCALAR_WRITE_HAZARD,
    FEATURE_SMEM_TO_VECTOR_WRITE_HAZARD,
    FEATURE_VCMPX_EXEC_WAR_HAZARD,
    FEATURE_VCMPX_PERMLANE_HAZARD,
    FEATURE_LDS_BRANCH_VMEM_WAR_HAZARD,
    FEATURE_NSA_TO_VMEM_BUG,
    FEATURE_BRANCH_OFFSET_3F_BUG,
    FEATURE_FP_ATOMIC_TO_DENORM_MODE_HAZARD,
    FEATURE_VALU_TRANS_USE_HAZARD,
    FEATURE_VALU_PARTIAL_FORWARDING_HAZARD,
    FEATURE_VALU_MASK_WRITE_HAZARD,
    FEATURE_VALU_READ_SGPR_HAZARD,
    FEATURE_MAD64_OVERLAP_BUG,     /* the result of v_mad_u64_u32 may not overlap a source */
    FEATURE_PARTIAL_VCC_WRITE_BUG, /* writing half of vcc leaves vccz stale */
    FEATURE_DELAY_ALU,

    FEATURE_COUNT
};

typedef unsigned __int128 isa_features __attribute__((aligned(8)));
#define FEATURE_BIT(feature) ((isa_features)1 << (feature))

struct isa_gpu {
    char name[16];
    isa_features features;
    uint8_t generation;      /* enum isa_generation */
    uint8_t set;             /* enum isa_set */
    uint8_t elf_machine;     /* EF_AMDGPU_MACH */
    uint8_t generic_version; /* 0 for a real GPU */
    uint8_t max_waves;       /* on one SIMD */
    uint8_t vgpr_granule;    /* of allocation, in wave64; twice this in wave32 */
    uint16_t vgpr_file;      /* of one SIMD, in wave64; twice this in wave32 */
    uint32_t lds_bytes;      /* the most that one work-group may take */
};

/* In the order of the ELF flags. */
enum isa_setting { SETTING_UNSUPPORTED, SETTING_ANY, SETTING_OFF, SETTING_ON };

/* A GPU with its options. A plain value: copy it to change an option for one function. */
struct isa_target {
    const struct isa_gpu *gpu;
    isa_features features;
    uint8_t generation, set; /* the GPU's */
    uint8_t wave_size;       /* 32 or 64 */
    uint8_t xnack, sramecc;  /* enum isa_setting */
    bool cumode, tgsplit;
};

static inline bool isa_has(const struct isa_target *target, enum isa_feature feature)
{
    return target->features >> feature & 1;
}

/* Every GPU in turn, then NULL. */
const struct isa_gpu *isa_gpu_at(unsigned index);
/* These give NULL for an unknown GPU. Letter case is ignored. */
const struct isa_gpu *isa_gpu_named(struct str name);
const struct isa_gpu *isa_gpu_of_elf_machine(unsigned machine);

/* The GPU with LLVM's defaults: wave32 and WGP mode on RDNA, xnack and sramecc "any". */
struct isa_target isa_target_of(const struct isa_gpu *gpu);
/* Reads "gfx942", "gfx90a:sramecc+:xnack-" or either after "amdgcn-amd-amdhsa--"; or fails. */
struct isa_target isa_target_parse(struct diag *diag, struct str target_id);
/* Applies a list such as "+wavefrontsize64,-xnack", from -mattr or "target-features". Gives the
 * first entry that is not an option of the target, or an empty string. */
struct str isa_target_apply(struct isa_target *target, struct str attributes);
/* Writes "gfx90a:sramecc+:xnack-". */
void isa_put_target_id(struct buffer *out, const struct isa_target *target);

static inline unsigned isa_lane_mask_dwords(const struct isa_target *target)
{
    return target->wave_size / 32;
}

/* Whether a faulting memory instruction may be replayed. */
static inline bool isa_may_replay(const struct isa_target *target)
{
    return target->xnack == SETTING_ANY || target->xnack == SETTING_ON;
}

/* Whether a d16 load is sure to keep the other half of its register. */
static inline bool isa_d16_preserves(const struct isa_target *target)
{
    return target->sramecc == SETTING_UNSUPPORTED || target->sramecc == SETTING_OFF;
}

/* How many scalar values (SGPRs and the literal) most VALU instructions may read. */
static inline unsigned isa_constant_bus_limit(const struct isa_target *target)
{
    return target->generation >= GFX10 ? 2 : 1;
}

/* Occupancy, in waves on one SIMD. A VGPR count includes the AGPRs (isa_total_vgprs), and an SGPR
 * count includes the extra ones (isa_extra_sgprs). */

/* How many SGPRs code can name: 102 or 106. */
unsigned isa_addressable_sgprs(const struct isa_target *target);
/* What vcc, xnack_mask and flat_scratch add to a kernel's SGPR count. */
unsigned isa_extra_sgprs(const struct isa_target *target, bool uses_vcc, bool uses_flat_scratch);
unsigned isa_total_vgprs(const struct isa_target *target, unsigned vgprs, unsigned agprs);
/* The unit of the kernel descriptor's VGPR count. */
unsigned isa_vgpr_encoding_granule(const struct isa_target *target);
unsigned isa_max_waves(const struct isa_target *target);
unsigned isa_waves_for_vgprs(const struct isa_target *target, unsigned vgprs);
unsigned isa_waves_for_sgprs(const struct isa_target *target, unsigned sgprs);
/* The limit that LDS, barriers and the work-group's size set. */
unsigned isa_waves_for_workgroup(const struct isa_target *target, unsigned lds_bytes,
                                 unsigned workgroup_size);
/* How many waves one SIMD must hold for the work-group to start at all. */
unsigned isa_min_waves(const struct isa_target *target, unsigned workgroup_size);
/* The most that still let `waves` run: up to 512 VGPRs with AGPRs, else 256. */
unsigned isa_vgprs_for_waves(const struct isa_target *target, unsigned waves);
unsigned isa_sgprs_for_waves(const struct isa_target *target, unsigned waves);

/* Wait counters, by gfx12's names. */
enum isa_counter {
    COUNTER_LOAD,   /* vmcnt before gfx12, where it also counts samples, and stores on gfx9 */
    COUNTER_DS,     /* lgkmcnt before gfx12, where it also counts scalar memory and messages */
    COUNTER_EXPORT, /* expcnt */
    COUNTER_STORE,  /* vscnt on gfx10 and gfx11 */
    COUNTER_SAMPLE,
    COUNTER_BVH,
    COUNTER_SCALAR, /* kmcnt */
    COUNTER_COUNT
};

enum { ISA_NO_WAIT = 0xff };

/* For each counter, how many operations may still be under way; or ISA_NO_WAIT. */
struct isa_wait {
    uint8_t count[COUNTER_COUNT];
};

#define ISA_WAIT_NOTHING ((struct isa_wait){{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}})

/* The counter's largest value, which as an operand waits for nothing. 0 if the GPU lacks it. */
unsigned isa_counter_limit(const struct isa_target *target, enum isa_counter counter);
/* The operand of s_waitcnt: COUNTER_LOAD, COUNTER_DS and COUNTER_EXPORT. */
uint16_t isa_pack_waitcnt(const struct isa_target *target, struct isa_wait wait);
struct isa_wait isa_unpack_waitcnt(const struct isa_target *target, uint16_t packed);

#endif
