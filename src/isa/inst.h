/* A machine instruction, in a form that is the same for every generation and encoding.
 *
 * ALU operands come in the order of the long (e64) assembly form, so vcc is always explicit:
 *
 *     v_add_co_ci_u32   defs {sum, carry}   uses {a, b, carry}
 *     v_cndmask_b32     defs {d}            uses {if_false, if_true, mask}
 *     v_cmp_*           defs {mask}         uses {a, b}
 *     v_cmpx_*          defs {mask}         uses {a, b}        mask is ISA_NONE from gfx10 on
 *     v_fmaak, v_fmamk  defs {d}            uses {a, b, ISA_LITERAL}, {a, ISA_LITERAL, b}
 *
 * A destination that the operation itself reads has a tied use, after the other uses:
 *
 *     v_fmac, v_dot2c, v_writelane, v_cvt_pk_fp8   uses {a, b, d}
 *     v_permlane16, v_smfmac, v_swmmac             uses {a, b, c, d}
 *     v_swap, v_permlane32_swap     defs {d, e}    uses {d, e}
 *     s_addk, s_mulk, s_cmovk: uses {d}            s_cmov, s_bitset: uses {a, d}
 *
 * Where only the encoding or a modifier keeps part of the destination (DPP, SDWA, a 16-bit result;
 * see isa_kept_bits), the old value needs no slot here. MIR names it in one more use after the
 * row's last, tied to the first def. The encoder never looks at a tied use.
 *
 * Memory operands have the slots below. The result is defs[0]; an atomic returns a value exactly
 * if defs[0] is not ISA_NONE (DS has _RTN ops instead). SLOT_DATA is what a store or atomic sends,
 * or the tied old value of a d16 load; in other loads it is ISA_NONE. A buffer, image or scalar
 * atomic returns into its data registers, so there the data is tied to the def.
 *
 * A VOPD is two instructions in a row, ENCODING_VOPD_X then ENCODING_VOPD_Y, with ordinary ops. */
#ifndef WAVEC_ISA_INST_H
#define WAVEC_ISA_INST_H

#include "base/bits.h"

/* An operand. Codes below ISA_REGISTER_COUNT are registers, and a tuple is named by its first.
 * Halves are never part of the code: `op_sel` picks them, on every GPU and in every encoding. */
typedef uint16_t isa_code;

enum {
    ISA_NONE = 0, /* also `off` */
    ISA_SCC = 1,
    ISA_MODE = 2, /* only ever implicit */
    ISA_FLAT_SCRATCH = 4,
    ISA_XNACK_MASK = 6,
    ISA_SGPR0 = 8,
    ISA_VCC = ISA_SGPR0 + 106,
    ISA_VCC_HI,
    ISA_TTMP0,
    ISA_M0 = ISA_TTMP0 + 16,
    ISA_NULL,
    ISA_EXEC,
    ISA_EXEC_HI,
    ISA_VGPR0,
    ISA_AGPR0 = ISA_VGPR0 + 256,
    ISA_REGISTER_COUNT = ISA_AGPR0 + 256,

    /* Other sources: ISA_SOURCE0 plus the hardware's number. */
    ISA_SOURCE0 = 768,
    ISA_ZERO = ISA_SOURCE0 + 128, /* 1 to 64 follow, then -1 to -16 */
    ISA_SHARED_BASE = ISA_SOURCE0 + 235,
    ISA_SHARED_LIMIT,
    ISA_PRIVATE_BASE,
    ISA_PRIVATE_LIMIT,
    ISA_POPS_EXITING_WAVE_ID,
    ISA_FLOAT0, /* 0.5, -0.5, 1, -1, 2, -2, 4, -4 */
    ISA_INVERSE_TWO_PI = ISA_FLOAT0 + 8,
    ISA_VCCZ = ISA_SOURCE0 + 251,
    ISA_EXECZ,
    ISA_LDS_DIRECT = ISA_SOURCE0 + 254,
    ISA_LITERAL
};

#define ISA_SGPR(number) ((isa_code)(ISA_SGPR0 + (number)))
#define ISA_TTMP(number) ((isa_code)(ISA_TTMP0 + (number)))
#define ISA_VGPR(number) ((isa_code)(ISA_VGPR0 + (number)))
#define ISA_AGPR(number) ((isa_code)(ISA_AGPR0 + (number)))
/* The inline constant for -16 to 64. */
#define ISA_INTEGER(value) ((isa_code)((value) >= 0 ? ISA_ZERO + (value) : ISA_ZERO + 64 - (value)))

static inline bool isa_is_register(isa_code code)
{
    return code != ISA_NONE && code < ISA_REGISTER_COUNT;
}

/* Any scalar register: an SGPR, vcc, exec, m0 and so on. */
static inline bool isa_is_scalar(isa_code code)
{
    return code != ISA_NONE && code < ISA_VGPR0;
}

static inline bool isa_is_sgpr(isa_code code)
{
    return code >= ISA_SGPR0 && code < ISA_VCC;
}

static inline bool isa_is_vgpr(isa_code code)
{
    return code >= ISA_VGPR0 && code < ISA_AGPR0;
}

static inline bool isa_is_agpr(isa_code code)
{
    return code >= ISA_AGPR0 && code < ISA_REGISTER_COUNT;
}

/* A VGPR or an AGPR. */
static inline bool isa_is_vector(isa_code code)
{
    return code >= ISA_VGPR0 && code < ISA_REGISTER_COUNT;
}

static inline bool isa_is_inline(isa_code code)
{
    return (code >= ISA_ZERO && code <= ISA_ZERO + 80) ||
           (code >= ISA_FLOAT0 && code <= ISA_INVERSE_TWO_PI);
}

enum isa_encoding {
    /* The only form of a scalar, memory or packed instruction, and the long form of other VALUs.
     * An op without a long form (v_fmaak, v_readfirstlane) is encoded in its short one. */
    ENCODING_PLAIN,
    ENCODING_E64 = ENCODING_PLAIN,
    ENCODING_E32,
    ENCODING_SDWA,
    ENCODING_DPP,
    ENCODING_DPP8,
    ENCODING_E64_DPP,
    ENCODING_E64_DPP8,
    ENCODING_VOPD_X,
    ENCODING_VOPD_Y,
    ENCODING_COUNT
};

enum isa_slot {
    SLOT_ADDRESS = 0, /* DS, flat, global, scratch, buffer: the VGPR address, or ISA_NONE */
    SLOT_DATA = 1,    /* every memory format */
    SLOT_DS_DATA1 = 2,
    SLOT_FLAT_BASE = 2, /* saddr of global and scratch, or ISA_NONE */
    SLOT_BUFFER_RESOURCE = 2,
    SLOT_BUFFER_OFFSET = 3, /* soffset */
    SLOT_SMEM_BASE = 0,     /* an address or a buffer resource */
    SLOT_SMEM_OFFSET = 2,   /* an SGPR, or ISA_NONE */
    SLOT_IMAGE_RESOURCE = 0,
    SLOT_IMAGE_SAMPLER = 2,
    SLOT_IMAGE_ADDRESS =
        3, /* one tuple, or several operands (NSA) of which the last has the rest */
};

/* Cache policy bits. gfx942 renames three; gfx12 has a hint and a scope in their place. The bit
 * that makes an atomic return its result is never set here: it follows from defs[0]. */
enum isa_cache {
    CACHE_GLC = 1,
    CACHE_SLC = 2,
    CACHE_DLC = 4,
    CACHE_SCC = 16,
    CACHE_SC0 = CACHE_GLC,
    CACHE_NT = CACHE_SLC,
    CACHE_SC1 = CACHE_SCC,
    CACHE_TH_MASK = 7,
    CACHE_SCOPE_CU = 0 << 3,
    CACHE_SCOPE_SE = 1 << 3,
    CACHE_SCOPE_DEV = 2 << 3,
    CACHE_SCOPE_SYS = 3 << 3,
    CACHE_SCOPE_MASK = 3 << 3,
};

enum isa_sdwa_select {
    SDWA_DWORD,
    SDWA_BYTE_0,
    SDWA_BYTE_1,
    SDWA_BYTE_2,
    SDWA_BYTE_3,
    SDWA_WORD_0,
    SDWA_WORD_1
};
enum isa_sdwa_unused { SDWA_UNUSED_PAD, SDWA_UNUSED_SEXT, SDWA_UNUSED_PRESERVE };
enum isa_omod { OMOD_NONE, OMOD_MUL2, OMOD_MUL4, OMOD_DIV2 };

/* Values of `dpp_control`. Those that take an amount have it added. */
enum isa_dpp {
    DPP_QUAD_PERM = 0, /* two bits for each lane */
    DPP_ROW_SHL = 0x100,
    DPP_ROW_SHR = 0x110,
    DPP_ROW_ROR = 0x120,
    DPP_WAVE_SHL1 = 0x130,
    DPP_WAVE_ROL1 = 0x134,
    DPP_WAVE_SHR1 = 0x138,
    DPP_WAVE_ROR1 = 0x13c,
    DPP_ROW_MIRROR = 0x140,
    DPP_ROW_HALF_MIRROR = 0x141,
    DPP_ROW_BCAST15 = 0x142,
    DPP_ROW_BCAST31 = 0x143,
    DPP_ROW_SHARE = 0x150, /* row_newbcast on CDNA */
    DPP_ROW_XMASK = 0x160,
};

/* In the hardware's order. Before gfx10 only "is an array" (`da`) is encoded. */
enum isa_dimension {
    DIM_1D,
    DIM_2D,
    DIM_3D,
    DIM_CUBE,
    DIM_1D_ARRAY,
    DIM_2D_ARRAY,
    DIM_2D_MSAA,
    DIM_2D_MSAA_ARRAY
};

enum { OP_SEL_DESTINATION = 8 };

/* All that is not an operand. Zero is the default. Only the arm of the op's format has meaning. */
struct isa_modifiers {
    union {
        uint32_t words[3];
        /* SOPK and SOPP: simm16. Signed for a branch (in dwords, from the next instruction) and
         * for the _i32 forms; else unsigned. s_sendmsg_rtn keeps its message here too. */
        int32_t imm;
        struct {         /* VALU; bit i of a mask belongs to uses[i] */
            uint8_t neg; /* neg_lo of a packed op; "is signed" of the iu8 and iu4 ops */
            union {
                uint8_t abs;
                uint8_t neg_hi;
            };
            uint8_t op_sel;         /* and OP_SEL_DESTINATION; permlane16: 1 fi, 2 bound_ctrl */
            uint8_t op_sel_hi_flip; /* how op_sel_hi differs from its default: isa_op_sel_hi */
            bool clamp;
            uint8_t omod; /* enum isa_omod */
            union {
                uint8_t sext;       /* SDWA */
                uint8_t bitop3;     /* the truth table */
                uint8_t wait_count; /* wait_exp of v_interp; wait_vdst of the LDS parameter loads */
            };
            bool bound_ctrl : 1;     /* DPP, v_permlane*_swap: a missing source reads as 0 */
            bool fetch_inactive : 1; /* fi */
            bool wait_vm_vsrc : 1;
            bool attribute_high : 1;
            union {
                struct {
                    uint16_t dpp_control;        /* enum isa_dpp */
                    uint8_t rows_off, banks_off; /* row_mask and bank_mask, inverted */
                };
                uint32_t dpp8; /* three bits for each lane */
                struct {
                    uint8_t dst_sel, src_sel[2]; /* enum isa_sdwa_select */
                    uint8_t dst_unused;          /* enum isa_sdwa_unused */
                };
                struct {
                    uint8_t cbsz, abid, blgp; /* blgp is `neg` in gfx942's f64 MFMAs */
                };
                struct {
                    uint8_t attribute, channel, parameter; /* interpolation */
                };
            };
        };
        struct {            /* memory */
            int32_t offset; /* in bytes; offset0, in elements, of a DS op with two */
            uint8_t offset1;
            uint8_t cache;  /* enum isa_cache */
            uint8_t format; /* tbuffer; the mode of s_atc_probe; the length of s_prefetch */
            uint8_t dmask;  /* image */
            union {
                uint8_t dimension; /* enum isa_dimension */
                uint8_t export_target;
            };
            uint8_t address_dwords; /* image: all its address operands together */
            /* In SMEM, `offen` asks for the form with an offset even if that is 0. */
            bool offen : 1, idxen : 1, lds : 1, gds : 1, tfe : 1, lwe : 1;
            bool unorm : 1, r128 : 1, a16 : 1, d16 : 1;
            bool done : 1, compressed : 1, valid_mask : 1, row_enable : 1;
        };
    };
};

enum { ISA_MAX_DEFS = 3, ISA_MAX_USES = 15 /* only images have more than five */ };

struct isa_inst {
    uint16_t op;      /* enum isa_op */
    uint8_t encoding; /* enum isa_encoding */
    isa_code defs[ISA_MAX_DEFS];
    isa_code uses[ISA_MAX_USES];
    uint32_t literal; /* of every ISA_LITERAL operand; see isa_literal_for */
    struct isa_modifiers mods;
};

static inline bool isa_has_literal(const struct isa_inst *inst)
{
    return inst->uses[0] == ISA_LITERAL || inst->uses[1] == ISA_LITERAL ||
           inst->uses[2] == ISA_LITERAL;
}

#endif
