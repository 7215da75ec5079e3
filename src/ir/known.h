/* What is known of the bits of each low value. Lowering fills it in as it builds the function. */
#ifndef WAVEC_IR_KNOWN_H
#define WAVEC_IR_KNOWN_H

#include "ir/ir.h"

/* Of a dword or a pair; nothing is known of a wider value. A dword counts as zero-extended, so
 * `~zeros` is a bound on any of them. */
struct ir_known {
    uint64_t zeros;
    uint32_t dwords;      /* as ir_dwords gives, but nearer at hand */
    uint8_t sign_bits;    /* how many top bits are equal: at least 1 */
    bool may_have_offset; /* a constant may be added somewhere in it */
    bool vector;          /* surely in vector registers; uniformity finds the rest */
};

#define IR_HIGH_DWORD UINT64_C(0xffffffff00000000)

/* Bytes of a PERMUTE's selector. Those from 0 to 7 name a byte of the operands. */
enum { IR_PERMUTE_ZERO = 12 };

/* What follows from an operation and from what is known of its operands. */
void ir_derive_known(const struct ir_func *func, const struct ir_inst *inst,
                     struct ir_known *known);

static inline struct ir_known ir_known_of(const struct ir_func *func, ir_value value)
{
    if (value < func->known.count)
        return func->known.data[value];
    /* A later value counts as having no operands, since those may have no entries either. */
    struct ir_inst bare = *ir_inst(func, value);
    bare.operand_count = 0;
    struct ir_known known;
    ir_derive_known(func, &bare, &known);
    return known;
}

static inline uint64_t ir_known_zeros(const struct ir_func *func, ir_value value)
{
    return ir_known_of(func, value).zeros;
}

static inline unsigned ir_sign_bits(const struct ir_func *func, ir_value value)
{
    return ir_known_of(func, value).sign_bits;
}

/* How many bits hold the value as an unsigned number. */
static inline unsigned ir_unsigned_width(const struct ir_func *func, ir_value value)
{
    return bit_length(~ir_known_zeros(func, value));
}

/* How many bits hold the value as a signed number. */
static inline unsigned ir_signed_width(const struct ir_func *func, ir_value value)
{
    struct ir_known known = ir_known_of(func, value);
    return known.dwords * 32 + 1 - known.sign_bits;
}

#endif
