/* What each instruction is: its row, and the questions that rows answer. */
#ifndef WAVEC_ISA_ISA_H
#define WAVEC_ISA_ISA_H

#include "isa/inst.h"
#include "isa/ops.h"
#include "isa/target.h"

/* How an operand's bits are read. This settles its inline constants and literals. */
enum isa_type {
    TYPE_NONE, /* the op has nothing in this slot */
    TYPE_B16,
    TYPE_F16,
    TYPE_BF16,
    TYPE_B32, /* also any tuple of raw dwords */
    TYPE_F32,
    TYPE_B64,
    TYPE_F64,
    TYPE_V2B16,
    TYPE_V2F16,
    TYPE_V2BF16,
    TYPE_V2B32, /* in a register pair; a constant is 32 bits wide */
    TYPE_V2F32,
    TYPE_MASK, /* a bit for each lane */
};

enum isa_class {
    ALLOW_SGPR = 1, /* any scalar register */
    ALLOW_VGPR = 2,
    ALLOW_AGPR = 4,
    ALLOW_INLINE = 8,
    ALLOW_LITERAL = 16,
    ALLOW_NONE = 32, /* the operand is optional */
};

enum isa_operand_flag {
    OPERAND_NEG_ABS = 1,    /* the long form takes neg and abs here (packed: neg and neg_hi) */
    OPERAND_WAVE_SPLIT = 2, /* `dwords` is for wave32; wave64 takes half */
    OPERAND_VARIABLE = 4,   /* modifiers or other operands settle the size */
    OPERAND_NO_M0_EXEC = 8, /* of the scalar registers, not these */
    OPERAND_HALF = 16,      /* with FEATURE_TRUE16, a VGPR here is named by its half */
    OPERAND_SIGNED = 32,    /* 64 bits wide, and a literal is sign-extended */
};

struct isa_operand {
    uint8_t type;    /* enum isa_type */
    uint8_t dwords;  /* the usual size; isa_def_dwords and isa_use_dwords give the true one */
    uint8_t classes; /* enum isa_class, at best; isa_use_classes gives them for a target */
    uint8_t flags;   /* enum isa_operand_flag */
    uint8_t tied;    /* of a use: 1 + the index of the def that has the same registers, or 0 */
};

struct isa_shape {
    uint8_t def_count, use_count;
    uint8_t source_count; /* the uses that are not tied; in an ALU op they come first */
    struct isa_operand defs[ISA_MAX_DEFS], uses[ISA_MAX_USES];
};

/* A VALU op has the format of its short form, if it has one on any GPU. */
enum isa_format {
    FORMAT_PSEUDO,
    FORMAT_SOP1,
    FORMAT_SOP2,
    FORMAT_SOPC,
    FORMAT_SOPK,
    FORMAT_SOPP,
    FORMAT_SMEM,
    FORMAT_VOP1,
    FORMAT_VOP2,
    FORMAT_VOPC,
    FORMAT_VOP3,
    FORMAT_VOP3P, /* matrix ops too */
    FORMAT_VINTRP,
    FORMAT_VINTERP,
    FORMAT_LDSDIR,
    FORMAT_DS,
    FORMAT_FLAT,
    FORMAT_GLOBAL,
    FORMAT_SCRATCH,
    FORMAT_MUBUF,
    FORMAT_MTBUF,
    FORMAT_IMAGE,
    FORMAT_EXPORT,
    FORMAT_COUNT
};

enum isa_flag {
    IS_SALU = 1 << 0, /* every SOP format */
    IS_VALU = 1 << 1, /* matrix ops too */
    IS_SMEM = 1 << 2,
    IS_VMEM = 1 << 3, /* buffer, image, flat, global and scratch */
    IS_FLAT = 1 << 4, /* flat, global and scratch */
    IS_DS = 1 << 5,
    IS_TRANS = 1 << 6,
    IS_DOUBLE = 1 << 7, /* runs at the f64 rate */
    IS_DOT = 1 << 8,
    IS_MFMA = 1 << 9,    /* smfmac too; see isa_is_xdl and isa_passes */
    IS_DGEMM = 1 << 10,  /* an f64 MFMA */
    IS_WMMA = 1 << 11,   /* swmmac too */
    IS_PACKED = 1 << 12, /* op_sel_hi is all ones by default */
    IS_COMPARE = 1 << 13,
    IS_CROSS_LANE = 1 << 14, /* reads or writes another lane, or one lane by number */
    IS_LOAD = 1 << 15,       /* reads memory; an atomic has all three */
    IS_STORE = 1 << 16,
    IS_ATOMIC = 1 << 17,
    IS_LDS_DMA = 1 << 18, /* loads into LDS; a buffer load does so when `lds` is set */
    IS_SAMPLE = 1 << 19,  /* takes a sampler */
    IS_D16_LOW = 1 << 20, /* moves the low half of its data register */
    IS_D16_HIGH = 1 << 21,
    IS_TWO_OFFSETS = 1 << 22, /* DS: offset0 and offset1 */
    IS_BRANCH = 1 << 23,      /* `imm` holds a target: s_branch, s_cbranch_*, s_call_b64 */
    IS_CALL = 1 << 24,
    IS_TERMINAL = 1 << 25, /* the next instruction does not follow: s_branch, s_setpc, s_endpgm */
    IS_WAIT = 1 << 26,     /* for counters: see isa_wait_of */
    HAS_EFFECT = 1 << 27,  /* beyond its defs, its implicit writes, and loading or storing */
    HAS_CLAMP = 1 << 28,
    HAS_OMOD = 1 << 29,
    HAS_EARLY_CLOBBER = 1 << 30, /* on some GPU: ask isa_early_clobber */
};

enum isa_implicit {
    IMPLICIT_SCC = 1,
    IMPLICIT_VCC = 2,
    IMPLICIT_EXEC = 4,
    IMPLICIT_M0 = 8,
    IMPLICIT_MODE = 16,
};

enum isa_latency {
    LATENCY_SALU,
    LATENCY_SALU_FLOAT,
    LATENCY_BRANCH,
    LATENCY_VALU,
    LATENCY_VALU_64BIT,
    LATENCY_QUARTER_RATE,
    LATENCY_TRANS,
    LATENCY_DOUBLE,
    LATENCY_TRANS_DOUBLE,
    LATENCY_MATRIX,
    LATENCY_SMEM,
    LATENCY_LDS,
    LATENCY_VMEM,
    LATENCY_EXPORT,
    LATENCY_COUNT
};

/* What is particular about the operands of an op, within its format. */
enum isa_kind {
    KIND_PLAIN,
    /* What `imm` is, in a scalar op that has one. */
    KIND_DECIMAL,
    KIND_HEX,
    KIND_SIGNED,
    KIND_OPTIONAL,
    KIND_TARGET,
    KIND_WAITCNT,
    KIND_DEPCTR,
    KIND_DELAY,
    KIND_HWREG,
    KIND_MESSAGE,
    KIND_INDEX_MODE,
    /* VALU. */
    KIND_MIX,         /* op_sel_hi says that a source is f16; its type here is f32 */
    KIND_SCALED_MFMA, /* uses {a, b, c, scale_a, scale_b}; op_sel and op_sel_hi pick their bytes */
    KIND_SCALE_LOAD,
    KIND_BITOP3,
    KIND_LANE_SWAP,
    KIND_ATTRIBUTE,
    KIND_PARAMETER,
    /* Memory. */
    KIND_PROBE,
    KIND_PREFETCH,
    KIND_GATHER,
    KIND_RAY,
    KIND_GLOBAL_SHARE, /* needs `gds` */
};

/* The parts of an image address, in their order. */
enum isa_image_address {
    IMAGE_OFFSET = 1,
    IMAGE_BIAS = 2,
    IMAGE_COMPARE = 4,
    IMAGE_GRADIENTS = 8,
    IMAGE_G16 = 16, /* the gradients are f16 */
    IMAGE_COORDINATES = 32,
    IMAGE_LEVEL = 64, /* lod, clamp or mip */
};

struct isa_row {
    uint32_t flags;        /* enum isa_flag */
    uint16_t sets;         /* a bit for each enum isa_set that has the op */
    uint16_t shape;        /* index into isa_shapes */
    uint16_t swapped;      /* the op that does the same with uses 0 and 1 exchanged, or 0;
                            * a target may lack it */
    uint8_t format;        /* enum isa_format */
    uint8_t latency;       /* enum isa_latency */
    uint8_t reads, writes; /* enum isa_implicit */
    uint8_t bytes;         /* of one access by one lane; 0 if a format or dmask settles it */
    uint8_t kind;          /* enum isa_kind */
    uint8_t image_address; /* enum isa_image_address */
    uint8_t passes[2];     /* of an MFMA, on gfx90a and after: see isa_passes */
};

extern const struct isa_row isa_rows[ISA_OP_COUNT];
extern const struct isa_shape isa_shapes[];

/* Ops below ISA_FIRST_OP have a zeroed row and an empty shape. */
static inline const struct isa_row *isa_row(unsigned op)
{
    return &isa_rows[op];
}

static inline const struct isa_shape *isa_shape(unsigned op)
{
    return &isa_shapes[isa_rows[op].shape];
}

/* Whether the op has any of these enum isa_flag bits. */
static inline bool isa_is(unsigned op, uint32_t flags)
{
    return isa_rows[op].flags & flags;
}

static inline bool isa_supports(const struct isa_target *target, unsigned op)
{
    return isa_rows[op].sets >> target->set & 1;
}

/* ENCODING_E64 asks for a true long form, which v_fmaak lacks. */
bool isa_has_encoding(const struct isa_target *target, unsigned op, enum isa_encoding encoding);
/* Whether the long form may take each half by op_sel. */
bool isa_has_op_sel(const struct isa_target *target, unsigned op);

/* The op's own name, as "v_add_nc_u32"; and how the target spells it, as "v_add_u32". */
const char *isa_op_name(unsigned op);
struct str isa_mnemonic(const struct isa_target *target, unsigned op);
/* The op that has this name or spelling, without an encoding suffix; or 0. With a target, only
 * its own ops are found; with NULL, only the ops' own names. */
unsigned isa_op_named(const struct isa_target *target, struct str name);

static inline bool isa_has_dpp(const struct isa_inst *inst)
{
    return inst->encoding >= ENCODING_DPP && inst->encoding <= ENCODING_E64_DPP8;
}

static inline unsigned isa_op_sel_hi(unsigned op, const struct isa_modifiers *mods)
{
    return mods->op_sel_hi_flip ^ (isa_is(op, IS_PACKED) ? 7 : 0);
}

static inline void isa_set_op_sel_hi(unsigned op, struct isa_modifiers *mods, unsigned op_sel_hi)
{
    mods->op_sel_hi_flip = (uint8_t)(op_sel_hi ^ (isa_is(op, IS_PACKED) ? 7 : 0));
}

/* Constants. */

/* The inline constant that gives these bits to an operand of this type, or ISA_NONE. For the
 * packed 16-bit types the bits are all 32, before op_sel and op_sel_hi pick from them. */
isa_code isa_inline_constant(const struct isa_target *target, enum isa_type type, uint64_t bits);
/* Whether a literal can give these bits. An f64 literal is the high word. A 64-bit integer must be
 * below 2^31, so that OPERAND_SIGNED makes no difference. */
bool isa_literal_for(enum isa_type type, uint64_t bits, uint32_t *literal);
/* The bits that an inline constant or the literal gives to an operand of this type. */
uint64_t isa_constant_bits(const struct isa_target *target, enum isa_type type, isa_code code,
                           uint32_t literal);

/* Operands. */

/* The size of an operand that is not OPERAND_VARIABLE. */
static inline unsigned isa_operand_dwords(const struct isa_target *target,
                                          const struct isa_operand *operand)
{
    if (operand->type == TYPE_MASK)
        return isa_lane_mask_dwords(target);
    return operand->flags & OPERAND_WAVE_SPLIT && target->wave_size == 64 ? operand->dwords / 2
                                                                          : operand->dwords;
}

/* The sizes of operands that are OPERAND_VARIABLE. */
unsigned isa_variable_def_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                 unsigned index);
unsigned isa_variable_use_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                 unsigned index);

static inline unsigned isa_def_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                      unsigned index)
{
    const struct isa_operand *operand = &isa_shape(inst->op)->defs[index];
    return operand->flags & OPERAND_VARIABLE ? isa_variable_def_dwords(target, inst, index)
                                             : isa_operand_dwords(target, operand);
}

static inline unsigned isa_use_dwords(const struct isa_target *target, const struct isa_inst *inst,
                                      unsigned index)
{
    const struct isa_operand *operand = &isa_shape(inst->op)->uses[index];
    return operand->flags & OPERAND_VARIABLE ? isa_variable_use_dwords(target, inst, index)
                                             : isa_operand_dwords(target, operand);
}

/* The dwords of an image op's address, by its `dimension` and `a16`. */
unsigned isa_image_address_dwords(const struct isa_target *target, unsigned op,
                                  const struct isa_modifiers *mods);
/* How many operands an image address may be split into. */
unsigned isa_image_address_limit(const struct isa_target *target, unsigned op);
/* The enum isa_class bits that the operand may have on this target, in this encoding. */
unsigned isa_def_classes(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                         unsigned index);
unsigned isa_use_classes(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                         unsigned index);
/* How many distinct scalar values this VALU op may read, an implicit vcc or m0 included. */
unsigned isa_op_constant_bus_limit(const struct isa_target *target, unsigned op);
/* Whether defs[0] must keep clear of the uses. It may still be exactly the accumulator of a
 * matrix op, and a tied use. */
bool isa_early_clobber(const struct isa_target *target, unsigned op);
/* Whether a VALU op may write the low half of its lane mask before the upper lanes have read their
 * sources (RDNA ISA manuals, Wave64 Destination Restrictions). */
static inline bool isa_issues_in_halves(const struct isa_target *target)
{
    return target->wave_size == 64 && target->generation >= GFX10;
}

/* Whether DPP moves the lanes of uses[1] here, though the manuals name uses[0]: the hardware
 * reverses the sources of an integer "rev" op first (LLVM pull request 216835). */
bool isa_dpp_moves_second_source(const struct isa_target *target, unsigned op);
/* The bits of the vector destination that keep their old value: 0xffff0000 for a 16-bit result on
 * gfx10, 0 where the rest is zeroed or overwritten. Lanes that DPP skips are not counted. */
uint32_t isa_kept_bits(const struct isa_target *target, unsigned op, enum isa_encoding encoding,
                       const struct isa_modifiers *mods);

enum isa_range_slot {
    RANGE_IMPLICIT = 0xff,
    RANGE_KEPT = 0xfe, /* a read of a destination, part of which is kept */
};

struct isa_range {
    isa_code first;
    uint8_t count;
    uint8_t slot; /* the index in defs or uses, or an enum isa_range_slot */
};

struct isa_accesses {
    uint8_t read_count, write_count;
    struct isa_range reads[ISA_MAX_USES + 6], writes[ISA_MAX_DEFS + 5];
};

/* Every register that the instruction reads and writes, the implicit ones (exec and ISA_MODE too)
 * included. Leaves out ISA_NULL, and what m0 indexes. */
void isa_list_accesses(const struct isa_target *target, const struct isa_inst *inst,
                       struct isa_accesses *accesses);

/* Why the instruction is illegal in its encoding, or NULL: operand classes, ranges, alignment,
 * ties, overlap, modifiers, offsets, the constant bus and literals. To learn whether a short form
 * fits, set the encoding and ask. For ENCODING_VOPD_X this checks the pair, inst[0] and inst[1]. */
const char *isa_check_operands(const struct isa_target *target, const struct isa_inst *inst);

/* The same, but lets a destination overlap a source, as an assembler does. */
const char *isa_check_encoding(const struct isa_target *target, const struct isa_inst *inst);

/* Only what the halves of a VOPD ask of each other, for code that we write. gfx12 lets both read
 * one VGPR in the same slot (LLVM pull request 196198), but this does not: LLVM 22 cannot assemble
 * it. */
const char *isa_check_pair(const struct isa_target *target, const struct isa_inst *pair);

/* Memory and time. */

struct isa_offset_range {
    int32_t min, max;
};

/* The values of `offset` that the op encodes and the hardware honours. */
struct isa_offset_range isa_offset_range(const struct isa_target *target, unsigned op);
/* What an IS_WAIT instruction waits for. */
struct isa_wait isa_wait_of(const struct isa_target *target, const struct isa_inst *inst);

/* The passes of an MFMA, which `cbsz` and `blgp` can change. `mods` may be NULL. */
unsigned isa_passes(const struct isa_target *target, unsigned op, const struct isa_modifiers *mods);
bool isa_is_xdl(const struct isa_target *target, unsigned op);
/* Estimates, in issue slots of a full-rate VALU: until the result can be used, and how long the
 * op holds its unit. */
unsigned isa_latency(const struct isa_target *target, unsigned op);
unsigned isa_issue_cost(const struct isa_target *target, unsigned op);

/* Bytes. */

enum { ISA_MAX_WORDS = 5 };

/* Writes a legal instruction and gives its size in dwords. A literal is always the last dword.
 * ENCODING_VOPD_X writes the pair, inst[0] and inst[1]; ENCODING_VOPD_Y writes nothing. */
unsigned isa_encode(const struct isa_target *target, const struct isa_inst *inst,
                    uint32_t words[ISA_MAX_WORDS]);
/* Gives the size in dwords, or 0 if the bytes are no instruction. Only a VOPD fills inst[1].
 * Tied uses are filled in. */
unsigned isa_decode(const struct isa_target *target, const void *bytes, size_t size,
                    struct isa_inst inst[2]);

#endif
