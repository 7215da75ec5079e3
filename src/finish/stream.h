/* A function as one list of instructions and labels, and the steps that work on it. */
#ifndef WAVEC_FINISH_STREAM_H
#define WAVEC_FINISH_STREAM_H

#include "finish/finish.h"
#include "hazard/hazard.h"

enum finish_flag {
    FINISH_JUMPS = 1 << 0,    /* `aux` is the label that it goes to */
    FINISH_DISTANCE = 1 << 1, /* its literal is the way from the last s_getpc to label `aux` */
    FINISH_TOO_FAR = 1 << 2,  /* a branch that does not reach */
    FINISH_PADDED = 1 << 3,   /* an s_nop follows */
};

/* The `aux` of the MIR_SOFT_WAIT that starts a function which is no kernel. */
enum { FINISH_WAIT_AT_ENTRY = 1 << 8 };

/* A MIR_LABEL has its number in `aux`. A VOPD pair is one item, with its second half at inst[1]. */
struct finish_item {
    struct isa_inst *inst;
    uint32_t aux, location;
    uint8_t mir_flags; /* enum mir_inst_flag */
    uint8_t flags;     /* enum finish_flag */
    uint8_t delay;     /* what an s_delay_alu before it should name, or 0 */
};

typedef VEC(struct finish_item) finish_items;

/* The `marks` of a described instruction. */
enum finish_mark {
    MARK_WALL = 1 << 0,    /* nothing moves across it */
    MARK_MOVABLE = 1 << 1, /* plain arithmetic */
    MARK_HALF_X = 1 << 2,  /* the places in a VOPD that it can take */
    MARK_HALF_Y = 1 << 3,
    MARK_ODD_RESULT = 1 << 4,
};

struct finish_stream {
    struct arena *arena;
    const struct isa_target *target;
    const struct finish_options *options;
    struct mir_code *code;
    finish_items items;
    uint32_t label_count;
    struct hazard_model *model;
    VEC(struct hazard_inst) described; /* in the order to emit; each `tag` is an item's index */
    const struct hazard_fix *fixes;    /* for each of those */
};

static inline struct finish_item *finish_item_of(const struct finish_stream *stream,
                                                 const struct hazard_inst *described)
{
    return &stream->items.data[described->tag];
}

/* Appends an item that holds a copy of the instruction. */
void finish_add(struct finish_stream *stream, struct isa_inst inst, uint32_t aux, uint8_t flags);

static inline void finish_add_label(struct finish_stream *stream, uint32_t label)
{
    finish_add(stream, (struct isa_inst){.op = MIR_LABEL}, label, 0);
}

/* The branch on the opposite condition, or 0. */
unsigned finish_inverse_branch(unsigned op);

/* Picks the shortest form that the instruction's registers allow. */
void finish_shorten(const struct isa_target *target, struct isa_inst *inst);
/* Fills `items` from the blocks, with the fewest branches. The first item is a placeholder. */
void finish_lay_out(struct finish_stream *stream);
/* Describes the items from `first` on. */
void finish_describe(struct finish_stream *stream, uint32_t first, struct hazard_inst *described);
/* Reorders `described`, pairs instructions, and drops those that repeat others. */
void finish_reorder(struct finish_stream *stream);

/* What it takes for the sources of two halves of a VOPD to lie in different banks. */
enum finish_pairing { PAIRING_NONE, PAIRING_AS_IS, PAIRING_COMMUTE_X, PAIRING_COMMUTE_Y };

enum finish_pairing finish_pairing(const struct isa_target *target, const struct isa_inst *x,
                                   const struct isa_inst *y);
/* Gives false if the pair would be illegal for another reason. */
bool finish_pair(const struct isa_target *target, const struct isa_inst *x,
                 const struct isa_inst *y, enum finish_pairing pairing, struct isa_inst pair[2]);
/* Of two moves with the same op. */
bool finish_widen_move(const struct isa_target *target, const struct isa_inst *a,
                       const struct isa_inst *b, struct isa_inst *wide);

/* Fills `fixes`. */
void finish_find_fixes(struct finish_stream *stream);
/* Gives false, and leaves the section as it was, if it had to flag a branch as too far. */
bool finish_emit(struct finish_stream *stream, struct object *object, uint32_t section);
/* Puts a long jump in the place of each such branch. */
void finish_lengthen_branches(struct finish_stream *stream);

#endif
