/* The state of one lowering, and the parts that the walk hands instructions to. */
#ifndef WAVEC_LOWER_CONTEXT_H
#define WAVEC_LOWER_CONTEXT_H

#include "ir/known.h"
#include "isa/isa.h"
#include "lower/lower.h"

enum { LOWER_SMALL_CONSTANTS = 65, LOWER_ALL_BITS = UINT8_MAX };

struct lower {
    const struct isa_target *target;
    const struct wavec_compile_options *options;
    struct abi_function *abi;
    struct lower_frame *frame; /* lower_arguments makes it; see lower/access.h */
    struct ir_module *module;
    struct diag *diag;
    struct arena *scratch; /* lasts for the walk; the low function has its own arena */
    struct ir_func *high, *low;
    uint32_t block, location; /* of the next low instruction */

    bool f32_denormals, f16_f64_denormals; /* whether they may occur; if not, they are flushed */
    unsigned float_flags;                  /* that options and attributes give to all arithmetic */
    bool ieee_mode;                        /* minimum and maximum pass on a signalling NaN */
    bool reads_mode;                       /* during lower_constrained */

    struct lower_value *values;   /* for each high value */
    uint32_t *use_counts;         /* for each high value, by live instructions */
    uint8_t *demanded_bits;       /* and how many low bits they need of each leaf, if under 255 */
    vec_u32 block_constants;      /* high constants whose low values hold only in `block` */
    vec_u32 quieted;              /* low minima and maxima with an operand that was made quiet */
    struct lower_growth *growths; /* for each high value, once a loop has a counter */
    struct map sound_sums; /* from a low sum to a block, plus 1, in which an access used it */
    VEC(struct lower_family) families;
    struct map family_numbers;  /* to an index in `families`, plus 1 */
    struct map dividend_counts; /* for each high scalar that divides floats */
    uint32_t constant_depth;

    /* The pure low values. The first that has a value as its newest operand is found by that
     * value, whose entry is still in the cache; the others are in a hash table. */
    vec_u32 first_users;
    ir_value *numbers;
    uint32_t number_count, number_capacity;
    struct map modifier_numbers;
    ir_value small_constants[LOWER_SMALL_CONSTANTS], undefined_dword;
};

static inline bool lower_heads_loop(const struct lower *lower, uint32_t block)
{
    uint32_t loop = ir_block(lower->high, block)->loop;
    return loop && lower->high->loops.data[loop].header == block;
}

/* Makes room for `count` values in `numbers`. */
void lower_reserve_numbers(struct lower *lower, uint32_t count);
/* Fills in `use_counts`, `demanded_bits` and `dividend_counts`. */
void lower_find_uses(struct lower *lower);
/* The high scalar by which an FDIV divides all elements, or 0. */
ir_value lower_divisor_of(const struct lower *lower, const struct ir_inst *division);
/* Goes on at the end of a block, before its terminator. */
void lower_enter_block(struct lower *lower, uint32_t block);
/* Lowers one instruction that is no phi or terminator, or one constant expression. */
void lower_instruction(struct lower *lower, ir_value high);

/* Each of these gives the high value its low one (lower/values.h), unless it has none or no use.
 * The high function does not change during the walk, so pointers to its instructions hold. */

/* Runs first, in the entry block, and defines the arguments. */
void lower_arguments(struct lower *lower);
/* ALLOCA to FENCE, VA_ARG, GLOBAL, ADDRSPACECAST, and PTR_ADD of a fat or strided pointer. */
void lower_memory(struct lower *lower, ir_value high);
/* Whether an instruction with IR_READS is arithmetic, so that what it reads is the rounding mode.
 */
bool lower_is_constrained(const struct lower *lower, const struct ir_inst *inst);
void lower_constrained(struct lower *lower, ir_value high);
void lower_call(struct lower *lower, ir_value high);
void lower_asm(struct lower *lower, ir_value high);
/* Emits the low RETURN. */
void lower_return(struct lower *lower, ir_value high);
/* An intrinsic is offered to each of these in turn, until one takes it. */
bool lower_generic_intrinsic(struct lower *lower, ir_value high);
bool lower_memory_intrinsic(struct lower *lower, ir_value high);
bool lower_machine_intrinsic(struct lower *lower, ir_value high);

#endif
