/* An instruction, decoded once into the plan that runs it. */
#ifndef WAVEC_SIM_STEP_H
#define WAVEC_SIM_STEP_H

#include "hazard/hazard.h"
#include "isa/isa.h"
#include "sim/number.h"

struct sim_wave;
struct sim_step;

typedef void sim_action(struct sim_wave *wave, const struct sim_step *step);

/* AMD's mnemonics are regular: v_mad_u32_u16 is a unit, a stem and types. The simulator takes an
 * op's meaning from these, so one row serves every unit, width and generation. */
struct sim_name {
    struct str whole, unit, stem;
    uint8_t types[3], type_count; /* enum sim_type; b32 and its kin are unsigned */
};

/* Where a source's value lies, or where a result goes. */
struct sim_operand {
    isa_code code;       /* a register, a source such as ISA_VCCZ, or ISA_LITERAL for `value` */
    uint8_t type;        /* enum sim_type */
    uint8_t shift;       /* of the value within its register */
    bool is_mask;        /* a bit for each lane */
    bool neg, abs, sext; /* sext and select are SDWA's */
    uint8_t select;
    bool takes_dpp;
    uint8_t crossed_halves; /* of a dot product: a bit for each element that takes the other's */
    uint32_t flipped_bits;  /* the signs that it then negates */
    uint64_t value;
};

/* One operation on every lane. A packed instruction, a VOPD or a swap has two such parts. */
struct sim_part {
    uint8_t operation; /* enum sim_operation */
    uint8_t flag_rule; /* enum sim_flag_rule */
    uint8_t source_count;
    uint8_t detail;      /* a comparison's relations, a truth table, a constant shift */
    uint8_t elements[2]; /* the types inside the sources of a dot product */
    uint8_t omod;
    bool clamp;
    uint16_t traits;       /* enum sim_trait */
    isa_code flag;         /* takes the carry or the condition */
    uint32_t written_bits; /* of a result of one dword */
    struct sim_operand result, sources[3];
};

/* The in-flight operations that a wait counts. All but SMEM finish in order. */
enum sim_queue { SIM_QUEUE_VMEM, SIM_QUEUE_LDS, SIM_QUEUE_SMEM, SIM_QUEUE_COUNT };

struct sim_access {
    uint8_t bytes;     /* that a lane moves to or from one address */
    uint8_t type;      /* enum sim_type of an atomic, or of a load that extends */
    uint8_t atomic;    /* enum sim_atomic, or 0 */
    uint8_t transpose; /* bits in an element of a transposing load, or 0 */
    uint16_t stride;   /* the unit of a DS op's two offsets, or 0 */
    bool is_store, adds_lane, is_packed;
};

struct sim_matrix {
    uint8_t side, depth, blocks; /* D is side x side in each block, and sums `depth` products */
    uint8_t types[2], result_type;
    bool is_sparse, is_scaled;
    bool broadcasts; /* cbsz, abid and blgp move lanes */
};

struct sim_conversion {
    uint8_t from, to; /* enum sim_type */
    uint8_t count;
    uint8_t source_count; /* how many uses hold the values; the seed, then the scale, follow */
    bool is_stochastic, is_scaled;
};

struct sim_dpp {
    uint64_t enabled, with_source; /* lanes */
    uint8_t sources[64];
    bool reads_zeros; /* a lane whose source is missing or idle takes part all the same */
};

enum { SIM_MAX_RANGES = 12 };

struct sim_step {
    sim_action *run;
    struct sim_step *next;  /* the one that follows in memory, once it has been reached */
    struct sim_step *taken; /* the last one that it jumped to */
    uint64_t address;
    uint8_t size;
    bool is_counted;
    uint8_t queues;                   /* a bit for each enum sim_queue that it joins */
    uint8_t write_count, range_count; /* the ranges that it writes come first */
    struct isa_range ranges[SIM_MAX_RANGES];
    union {
        struct {
            uint8_t part_count;
            struct sim_part parts[2];
        };
        struct sim_access access;
        struct sim_matrix matrix;
        struct sim_conversion conversion;
        struct isa_wait wait;
        uint8_t variant;
    };
    struct isa_inst inst[2];
    struct hazard_inst hazards; /* its tag is the step's index */
    bool has_warned;
    struct sim_dpp dpp;
};

enum sim_type sim_type_named(struct str word);
struct sim_name sim_parse_name(const char *text);

static inline bool sim_name_has(const struct sim_name *name, const char *text)
{
    return strstr(name->whole.data, text);
}

static inline enum sim_type sim_last_type(const struct sim_name *name)
{
    return name->type_count ? name->types[name->type_count - 1] : SIM_NONE;
}

/* Each of these removes the text if it is there. */

static inline bool sim_take_prefix(struct str *stem, const char *text)
{
    bool is_there = str_starts_with(*stem, text);
    *stem = str_after(*stem, is_there ? strlen(text) : 0);
    return is_there;
}

static inline bool sim_take_suffix(struct str *stem, const char *text)
{
    size_t size = strlen(text);
    bool is_there = stem->size >= size && str_is(str_after(*stem, stem->size - size), text);
    stem->size -= is_there ? size : 0;
    return is_there;
}

/* The format that the target means by a mnemonic's type. */
enum sim_type sim_target_type(const struct isa_target *target, enum sim_type type);

/* A planner fills in the step for its family of instructions, and gives NULL for any other. */
typedef sim_action *sim_planner(const struct isa_target *target, const struct sim_name *name,
                                struct sim_step *step);
sim_planner sim_plan_control, sim_plan_conversion, sim_plan_matrix, sim_plan_access, sim_plan_alu;
sim_action *sim_plan_lanes(struct sim_step *step);

/* Asks each planner in turn. Gives NULL if the simulator lacks step->inst. */
sim_action *sim_plan_action(const struct isa_target *target, struct sim_step *step);

#endif
