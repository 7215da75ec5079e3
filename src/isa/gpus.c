/* The table of GPUs. */
#include "isa/target.h"

#include <strings.h>

#define F(name) FEATURE_BIT(FEATURE_##name)

/* clang-format off */
#define GFX9_COMMON (F(SDWA) | F(DPP_BROADCASTS) | F(FAST_FMA_F32) | F(CMPX_WRITES_MASK) | \
    F(IEEE_MODE) | F(XNACK) | F(NEGATIVE_SCRATCH_OFFSET_BUG) | F(MANUAL_WAIT_STATES) | \
    F(PARTIAL_VCC_WRITE_BUG))
#define GCN (GFX9_COMMON | F(GDS))
#define CDNA2 (GFX9_COMMON | F(CDNA2) | F(AGPRS) | F(ALIGNED_VGPRS) | F(DPP_64BIT) | \
    F(PACKED_FP32) | F(FULL_RATE_FP64) | F(PACKED_WORKITEM_IDS) | F(KERNARG_PRELOAD) | \
    F(SRAMECC) | F(BACK_OFF_BARRIER) | F(SHIFT64_HIGH_REGISTER_BUG))
#define CDNA3 (CDNA2 | F(CDNA3) | F(ARCHITECTED_FLAT_SCRATCH) | F(SCRATCH_NO_ADDRESS) | \
    F(SCRATCH_BOTH_ADDRESSES) | F(TRANS_FORWARDING_HAZARD) | F(DST_SEL_FORWARDING_HAZARD))
#define CDNA4 (CDNA3 | F(CDNA4) | F(FP8_OCP))

#define RDNA_COMMON (F(WAVE32) | F(NULL_REGISTER) | F(VOP3_LITERAL) | F(DPP8) | F(FAST_FMA_F32) | \
    F(WGP) | F(STORE_COUNTER) | F(BACK_OFF_BARRIER) | F(IMAGE_NSA))
#define GFX10_COMMON (RDNA_COMMON | F(SDWA) | F(IEEE_MODE) | F(CACHE_DLC) | F(GDS) | \
    F(FP_ATOMIC_TO_DENORM_MODE_HAZARD))
#define RDNA1 (GFX10_COMMON | F(XNACK) | F(FLAT_SEGMENT_OFFSET_BUG) | F(LDS_MISALIGNED_BUG) | \
    F(NEGATIVE_UNALIGNED_SCRATCH_OFFSET_BUG) | F(VMEM_TO_SCALAR_WRITE_HAZARD) | \
    F(SMEM_TO_VECTOR_WRITE_HAZARD) | F(VCMPX_EXEC_WAR_HAZARD) | F(VCMPX_PERMLANE_HAZARD) | \
    F(LDS_BRANCH_VMEM_WAR_HAZARD) | F(NSA_TO_VMEM_BUG) | F(BRANCH_OFFSET_3F_BUG))
#define RDNA2 (GFX10_COMMON | F(SCRATCH_NO_ADDRESS))
#define GFX11_ONWARD (RDNA_COMMON | F(VOPD) | F(TRUE16) | F(PACKED_WORKITEM_IDS) | \
    F(ARCHITECTED_FLAT_SCRATCH) | F(SCRATCH_NO_ADDRESS) | F(SCRATCH_BOTH_ADDRESSES) | \
    F(VCMPX_PERMLANE_HAZARD) | F(DELAY_ALU))
#define GFX11_COMMON (GFX11_ONWARD | F(IEEE_MODE) | F(CACHE_DLC) | F(GDS) | \
    F(SCRATCH_SWIZZLE_BUG) | F(VALU_PARTIAL_FORWARDING_HAZARD) | F(VALU_MASK_WRITE_HAZARD))
#define RDNA3 (GFX11_COMMON | F(VALU_TRANS_USE_HAZARD) | F(MAD64_OVERLAP_BUG))
#define RDNA3_5 (GFX11_COMMON | F(SALU_FLOAT) | F(DPP_SCALAR_SRC1))
#define RDNA4 (GFX11_ONWARD | F(SALU_FLOAT) | F(DPP_SCALAR_SRC1) | F(FP8_OCP) | \
    F(ARCHITECTED_SGPRS) | F(SPLIT_COUNTERS) | F(SPLIT_BARRIER) | F(TEMPORAL_HINTS) | \
    F(BUFFER_SOFFSET_REGISTER) | F(VALU_READ_SGPR_HAZARD))
#define INIT16 F(USER_SGPR_INIT16_BUG)

#define WAVES(count) .max_waves = (count)
#define VGPRS(file, granule) .vgpr_file = (file), .vgpr_granule = (granule)
#define LDS(kilobytes) .lds_bytes = (kilobytes) * 1024
#define GENERIC .generic_version = 1

static const struct isa_gpu gpus[] = {
    {"gfx900",  GCN,              GFX9,  SET_GFX900,  0x2c, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx902",  GCN,              GFX9,  SET_GFX900,  0x2d, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx904",  GCN,              GFX9,  SET_GFX904,  0x2e, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx906",  GCN | F(SRAMECC), GFX9,  SET_GFX906,  0x2f, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx909",  GCN,              GFX9,  SET_GFX900,  0x31, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx90c",  GCN,              GFX9,  SET_GFX900,  0x32, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx90a",  CDNA2,            GFX9,  SET_GFX90A,  0x3f, WAVES(8),  VGPRS(512, 8),  LDS(64)},
    {"gfx942",  CDNA3,            GFX9,  SET_GFX942,  0x4c, WAVES(8),  VGPRS(512, 8),  LDS(64)},
    {"gfx950",  CDNA4,            GFX9,  SET_GFX950,  0x4f, WAVES(8),  VGPRS(512, 8),  LDS(160)},
    {"gfx1010", RDNA1,            GFX10, SET_GFX1010, 0x33, WAVES(20), VGPRS(512, 4),  LDS(64)},
    {"gfx1011", RDNA1,            GFX10, SET_GFX1011, 0x34, WAVES(20), VGPRS(512, 4),  LDS(64)},
    {"gfx1012", RDNA1,            GFX10, SET_GFX1011, 0x35, WAVES(20), VGPRS(512, 4),  LDS(64)},
    {"gfx1030", RDNA2,            GFX10, SET_GFX1030, 0x36, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1031", RDNA2,            GFX10, SET_GFX1030, 0x37, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1032", RDNA2,            GFX10, SET_GFX1030, 0x38, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1033", RDNA2,            GFX10, SET_GFX1030, 0x39, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1034", RDNA2,            GFX10, SET_GFX1030, 0x3e, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1035", RDNA2,            GFX10, SET_GFX1030, 0x3d, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1036", RDNA2,            GFX10, SET_GFX1030, 0x45, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1100", RDNA3 | INIT16,   GFX11, SET_GFX1100, 0x41, WAVES(16), VGPRS(768, 12), LDS(64)},
    {"gfx1101", RDNA3,            GFX11, SET_GFX1100, 0x46, WAVES(16), VGPRS(768, 12), LDS(64)},
    {"gfx1102", RDNA3 | INIT16,   GFX11, SET_GFX1100, 0x47, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1103", RDNA3,            GFX11, SET_GFX1100, 0x44, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1150", RDNA3_5,          GFX11, SET_GFX1150, 0x43, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1151", RDNA3_5,          GFX11, SET_GFX1150, 0x4a, WAVES(16), VGPRS(768, 12), LDS(64)},
    {"gfx1152", RDNA3_5,          GFX11, SET_GFX1150, 0x55, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1153", RDNA3_5,          GFX11, SET_GFX1150, 0x58, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx1200", RDNA4,            GFX12, SET_GFX1200, 0x48, WAVES(16), VGPRS(768, 12), LDS(64)},
    {"gfx1201", RDNA4,            GFX12, SET_GFX1200, 0x4e, WAVES(16), VGPRS(768, 12), LDS(64)},

    {"gfx9-generic",    GCN,            GFX9,  SET_GFX9_GENERIC,  0x51, GENERIC, WAVES(10), VGPRS(256, 4),  LDS(64)},
    {"gfx9-4-generic",  CDNA3,          GFX9,  SET_GFX94_GENERIC, 0x5f, GENERIC, WAVES(8),  VGPRS(512, 8),  LDS(64)},
    {"gfx10-1-generic", RDNA1,          GFX10, SET_GFX1010,       0x52, GENERIC, WAVES(20), VGPRS(512, 4),  LDS(64)},
    {"gfx10-3-generic", RDNA2,          GFX10, SET_GFX1030,       0x53, GENERIC, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx11-generic",   RDNA3 | INIT16, GFX11, SET_GFX1100,       0x54, GENERIC, WAVES(16), VGPRS(512, 8),  LDS(64)},
    {"gfx12-generic",   RDNA4,          GFX12, SET_GFX1200,       0x59, GENERIC, WAVES(16), VGPRS(768, 12), LDS(64)},
};
/* clang-format on */

const struct isa_gpu *isa_gpu_at(unsigned index)
{
    return index < COUNT_OF(gpus) ? &gpus[index] : NULL;
}

const struct isa_gpu *isa_gpu_named(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(gpus); i++)
        if (strlen(gpus[i].name) == name.size &&
            strncasecmp(gpus[i].name, name.data, name.size) == 0)
            return &gpus[i];
    return NULL;
}

const struct isa_gpu *isa_gpu_of_elf_machine(unsigned machine)
{
    for (size_t i = 0; i < COUNT_OF(gpus); i++)
        if (gpus[i].elf_machine == machine)
            return &gpus[i];
    return NULL;
}
