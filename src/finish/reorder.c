/* A last, local reordering, now that registers and encodings are known.
 *
 * The scheduler's order stands, but for two things. Where the next instruction would need padding,
 * arithmetic from a little further on goes first. And an instruction that can be half of a VOPD
 * takes the nearest partner that fits. Dependences are looked at only then, pair by pair. */
#include "finish/stream.h"

enum { FILLER_REACH = 12, PARTNER_REACH = 32, MOVE_REACH = 6 };

/* The operand of s_delay_alu, for a wait on the last instruction of each kind. */
enum { DELAY_VALU = 1, DELAY_TRANS = 5, DELAY_SALU = 9 };
enum { DELAYED_VALUS = 4, DELAYED_TRANS = 3 };

/* When an instruction issued: in wait states, and by how many of each kind had by then. */
struct issue_time {
    uint32_t time;
    uint16_t valus, trans;
};

/* Positions count from 1, so that 0 is "none". All before `head` have issued. */
struct reorderer {
    struct finish_stream *stream;
    struct hazard_inst *insts;
    uint32_t head, end;
    uint32_t *writers; /* for each register, the position of the last */
    struct issue_time *times, now;
    uint32_t known_since; /* the last label or effect, which may have changed any register */
    hazard_rule_set lately_produced[2], matrix_produced; /* by the last two, and the last MFMA */
    uint32_t matrix_done;                                /* the time until which that holds */
    uint8_t salu_latency, valu_latency, trans_latency;
};

static struct isa_inst *isa_inst_at(const struct reorderer *reorderer, uint32_t position)
{
    return finish_item_of(reorderer->stream, &reorderer->insts[position])->inst;
}

/* Leaves a placeholder, so that no position changes. */
static void remove_at(struct reorderer *reorderer, uint32_t position)
{
    struct hazard_inst *inst = &reorderer->insts[position];
    struct finish_item *item = finish_item_of(reorderer->stream, inst);
    item->inst->op = MIR_NOP;
    *inst = (struct hazard_inst){.kind = reorderer->stream->model->placeholder,
                                 .tag = inst->tag,
                                 .target = HAZARD_NO_TARGET};
}

static void describe_head_again(struct reorderer *reorderer)
{
    struct hazard_inst *inst = &reorderer->insts[reorderer->head];
    struct hazard_inst old = *inst;
    hazard_describe(reorderer->stream->model, isa_inst_at(reorderer, reorderer->head), inst);
    inst->tag = old.tag;
    inst->marks = old.marks;
}

/* Whether the last to write its result was the same instruction, with the same inputs. */
static bool repeats_last_writer(const struct reorderer *reorderer)
{
    const struct hazard_inst *inst = &reorderer->insts[reorderer->head];
    const uint32_t *writers = reorderer->writers;
    uint32_t earlier = writers[inst->operands[0].first];
    if (earlier <= reorderer->known_since || reorderer->insts[earlier].op != inst->op ||
        reorderer->insts[earlier].touched != inst->touched)
        return false;
    const struct isa_inst *first = isa_inst_at(reorderer, earlier);
    const struct isa_inst *second = isa_inst_at(reorderer, reorderer->head);
    if (memcmp(first->uses, second->uses, sizeof first->uses) != 0 ||
        memcmp(first->defs, second->defs, sizeof first->defs) != 0 ||
        memcmp(first->mods.words, second->mods.words, sizeof first->mods.words) != 0 ||
        first->literal != second->literal || first->encoding != second->encoding)
        return false;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        for (isa_code code = inst->operands[i].first; code < inst->operands[i].end; code++) {
            if (i < inst->write_count ? writers[code] != earlier : writers[code] >= earlier)
                return false;
        }
    }
    return !hazard_is(inst, CLASS_VALU) ||
           (writers[ISA_EXEC] < earlier && writers[ISA_EXEC_HI] < earlier);
}

/* Moving up. */

/* The position of the last load whose result the instruction reads, or 0. */
static uint32_t last_load_for(const struct reorderer *reorderer, const struct hazard_inst *inst)
{
    uint32_t last = 0;
    for (unsigned i = inst->write_count; i < inst->operand_count; i++) {
        uint32_t writer = reorderer->writers[inst->operands[i].first];
        if (writer > last && reorderer->insts[writer].counters)
            last = writer;
    }
    return last;
}

static bool passes_access(const struct reorderer *reorderer, uint32_t position)
{
    while (position-- > reorderer->head) {
        if (reorderer->insts[position].counters)
            return true;
    }
    return false;
}

/* Whether moving the instruction up to the head could bring a wait forward that hurts. */
static bool hastens_wait(const struct reorderer *reorderer, uint32_t position)
{
    enum { HARMLESS_MOVE = 4, QUICK_LOAD = 24 /* instructions until it has arrived */ };
    uint32_t load = last_load_for(reorderer, &reorderer->insts[position]);
    if (!load || load <= last_load_for(reorderer, &reorderer->insts[reorderer->head]))
        return false;
    if (hazard_is(&reorderer->insts[load], CLASS_VMEM))
        return passes_access(reorderer, position);
    return load + QUICK_LOAD > reorderer->head &&
           (position > reorderer->head + HARMLESS_MOVE || passes_access(reorderer, position));
}

/* Whether it is free to pass those from `first` up to itself. */
static bool can_pass(const struct reorderer *reorderer, uint32_t position, uint32_t first)
{
    const struct hazard_inst *inst = &reorderer->insts[position];
    for (const struct hazard_inst *passed = inst; passed-- > &reorderer->insts[first];) {
        if (hazard_conflicts(passed, inst))
            return false;
    }
    return true;
}

/* Filling gaps. */

static unsigned gap_after(const struct reorderer *reorderer, uint32_t position,
                          const struct hazard_inst *inst)
{
    const struct hazard_inst *producer = &reorderer->insts[position];
    if (!(producer->kind->produces & inst->kind->consumes))
        return 0;
    uint32_t age = reorderer->now.time - reorderer->times[position].time;
    if (age >= producer->kind->reach[CLOCK_STATES])
        return 0;
    return MAX(hazard_distance(reorderer->stream->model, producer, inst), age) - age;
}

/* The wait states that the instruction would need here, from the commoner causes. */
static unsigned gap_before(const struct reorderer *reorderer, const struct hazard_inst *inst)
{
    unsigned longest = 0;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        uint32_t writer = reorderer->writers[inst->operands[i].first];
        unsigned gap = writer ? gap_after(reorderer, writer, inst) : 0;
        longest = MAX(longest, gap);
    }
    /* Clauses and wide stores fear an overwrite of what they read. */
    if (!longest && reorderer->head > 1 && reorderer->insts[reorderer->head - 1].counters)
        return gap_after(reorderer, reorderer->head - 1, inst);
    return longest;
}

static bool may_need_gap(const struct reorderer *reorderer, const struct hazard_inst *inst)
{
    hazard_rule_set produced = reorderer->lately_produced[0] | reorderer->lately_produced[1];
    if (reorderer->now.time < reorderer->matrix_done && !hazard_is(inst, CLASS_MFMA))
        produced |= reorderer->matrix_produced;
    return inst->kind->consumes & produced;
}

static void note_producer(struct reorderer *reorderer, const struct hazard_kind *kind)
{
    reorderer->lately_produced[1] = reorderer->lately_produced[0];
    reorderer->lately_produced[0] = kind->produces;
    if (kind->classes & CLASS_MFMA) {
        reorderer->matrix_produced = kind->produces;
        reorderer->matrix_done = reorderer->now.time + kind->reach[CLOCK_STATES];
    }
}

static bool move_filler_up(struct reorderer *reorderer)
{
    uint32_t head = reorderer->head;
    for (uint32_t position = head; position < MIN(head + FILLER_REACH, reorderer->end);
         position++) {
        struct hazard_inst *inst = &reorderer->insts[position];
        if (inst->marks & MARK_WALL)
            break;
        if (position > head && inst->marks & MARK_MOVABLE && can_pass(reorderer, position, head) &&
            !hastens_wait(reorderer, position) && !gap_before(reorderer, inst)) {
            struct hazard_inst filler = *inst;
            memmove(&reorderer->insts[head + 1], &reorderer->insts[head],
                    (position - head) * sizeof filler);
            reorderer->insts[head] = filler;
            return true;
        }
    }
    return false;
}

/* Pairing. */

static bool try_partner(struct reorderer *reorderer, uint32_t position)
{
    struct finish_stream *stream = reorderer->stream;
    struct hazard_inst *first = &reorderer->insts[reorderer->head];
    const struct hazard_inst *second = &reorderer->insts[position];
    const struct isa_inst *x = isa_inst_at(reorderer, reorderer->head);
    const struct isa_inst *y = isa_inst_at(reorderer, position);
    if (!(first->marks & MARK_HALF_X))
        SWAP(x, y);
    enum finish_pairing pairing = finish_pairing(stream->target, x, y);
    if (pairing == PAIRING_NONE)
        return false;

    /* Y may overwrite what X reads, but nothing else may tie the two. */
    struct isa_inst pair[2];
    if (hazard_writes_into(first, second) ||
        (!(first->marks & MARK_HALF_X) && hazard_writes_into(second, first)) ||
        !can_pass(reorderer, position, reorderer->head + 1) || hastens_wait(reorderer, position) ||
        !finish_pair(stream->target, x, y, pairing, pair))
        return false;
    finish_item_of(stream, first)->inst =
        memcpy(arena_take(stream->arena, sizeof pair), pair, sizeof pair);
    hazard_describe_pair(stream->model, first, second);
    remove_at(reorderer, position);
    return true;
}

static void find_partner(struct reorderer *reorderer)
{
    unsigned own = reorderer->insts[reorderer->head].marks;
    unsigned wanted = (own & MARK_HALF_X ? MARK_HALF_Y : MARK_HALF_X) | (~own & MARK_ODD_RESULT);
    /* In an outer product, banks often agree until the next column starts. */
    bool accumulates = reorderer->insts[reorderer->head].op == V_FMAC_F32;
    uint32_t end = MIN(reorderer->head + (PARTNER_REACH << accumulates), reorderer->end);
    for (uint32_t position = reorderer->head + 1; position < end; position++) {
        unsigned marks = reorderer->insts[position].marks;
        if (marks & MARK_WALL ||
            ((marks & (wanted | MARK_ODD_RESULT)) == wanted && try_partner(reorderer, position)))
            return;
    }
}

static void find_other_half_of_move(struct reorderer *reorderer)
{
    struct finish_stream *stream = reorderer->stream;
    struct hazard_inst *move = &reorderer->insts[reorderer->head];
    uint32_t end = MIN(reorderer->head + MOVE_REACH, reorderer->end);
    for (uint32_t position = reorderer->head + 1; position < end; position++) {
        const struct hazard_inst *other = &reorderer->insts[position];
        struct isa_inst *inst = isa_inst_at(reorderer, reorderer->head);
        if (other->marks & MARK_WALL)
            return;
        if (other->op == move->op && other->marks & MARK_MOVABLE &&
            (other->operands->first ^ move->operands->first) == 1 &&
            can_pass(reorderer, position, reorderer->head) &&
            finish_widen_move(stream->target, inst, isa_inst_at(reorderer, position), inst)) {
            describe_head_again(reorderer);
            remove_at(reorderer, position);
            return;
        }
    }
}

/* "s_mov saved, exec" and then "s_and exec, saved, mask" are one s_and_saveexec. */
static void fuse_save_of_exec(struct reorderer *reorderer)
{
    struct isa_inst *narrowing = isa_inst_at(reorderer, reorderer->head);
    isa_code saved = narrowing->uses[0];
    uint32_t position = isa_is_register(saved) ? reorderer->writers[saved] : 0;
    bool is_wide = narrowing->op == S_AND_B64;
    if (position <= reorderer->known_since || position + FILLER_REACH < reorderer->head ||
        narrowing->defs[0] != ISA_EXEC || narrowing->uses[1] == saved ||
        is_wide != (reorderer->stream->target->wave_size == 64) ||
        finish_item_of(reorderer->stream, &reorderer->insts[reorderer->head])->mir_flags &
            MIR_IN_ASM)
        return;
    const struct isa_inst *save = isa_inst_at(reorderer, position);
    if (save->op != (is_wide ? S_MOV_B64 : S_MOV_B32) || save->uses[0] != ISA_EXEC ||
        save->defs[0] != saved)
        return;
    for (uint32_t later = position + 1; later < reorderer->head; later++) {
        if (reorderer->insts[later].marks & MARK_WALL ||
            hazard_conflicts(&reorderer->insts[position], &reorderer->insts[later]))
            return;
    }
    *narrowing =
        (struct isa_inst){is_wide ? S_AND_SAVEEXEC_B64 : S_AND_SAVEEXEC_B32, .defs = {saved},
                          .uses = {narrowing->uses[1]}, .literal = narrowing->literal};
    describe_head_again(reorderer);
    remove_at(reorderer, position);
}

/* Issuing. */

/* Notes the wait for the source that is ready last, and lets that much time pass. */
static void add_delay(struct reorderer *reorderer, const struct hazard_inst *inst)
{
    struct issue_time now = reorderer->now;
    uint32_t ready = now.time;
    unsigned delay = 0;
    for (unsigned i = inst->write_count; i < inst->operand_count; i++) {
        uint32_t writer = reorderer->writers[inst->operands[i].first];
        struct issue_time then = reorderer->times[writer];
        if (!writer || then.time + reorderer->trans_latency <= ready + 1)
            continue;
        const struct hazard_inst *producer = &reorderer->insts[writer];
        uint16_t trans = now.trans - then.trans;
        uint16_t valus = now.valus - then.valus;
        unsigned latency = 0;
        unsigned name = DELAY_SALU;
        if (hazard_is(producer, CLASS_TRANS)) {
            latency = trans < DELAYED_TRANS ? reorderer->trans_latency : 0;
            name = DELAY_TRANS + trans;
        } else if (hazard_is(producer, CLASS_VALU)) {
            latency = valus < DELAYED_VALUS ? reorderer->valu_latency : 0;
            name = DELAY_VALU + valus;
        } else if (hazard_is(producer, CLASS_SALU)) {
            latency = reorderer->salu_latency;
        }
        if (then.time + latency > ready + 1) {
            ready = then.time + latency - 1;
            delay = name;
        }
    }
    struct finish_item *item = finish_item_of(reorderer->stream, inst);
    item->delay = item->mir_flags & MIR_IN_ASM ? 0 : (uint8_t)delay;
    reorderer->now.time = ready;
}

static void issue(struct reorderer *reorderer, const struct hazard_inst *inst)
{
    hazard_time ticks = inst->kind->ticks;
    prefetch_beyond(inst, PREFETCH_FORWARD);
    prefetch_beyond(inst->operands, PREFETCH_FORWARD);
    prefetch_beyond(isa_inst_at(reorderer, reorderer->head), PREFETCH_FORWARD);
    struct issue_time *now = &reorderer->now, *then = &reorderer->times[reorderer->head];
    then->time = now->time += ticks[CLOCK_STATES];
    then->valus = now->valus += (uint16_t)(ticks[CLOCK_VALUS] - ticks[CLOCK_TRANS]);
    then->trans = now->trans += (uint16_t)ticks[CLOCK_TRANS];
    for (unsigned i = 0; i < inst->write_count; i++) {
        for (unsigned code = inst->operands[i].first; code < inst->operands[i].end; code++)
            reorderer->writers[code] = reorderer->head;
    }
    if (inst->marks & MARK_WALL && !hazard_is(inst, CLASS_BRANCH))
        reorderer->known_since = reorderer->head;
}

void finish_reorder(struct finish_stream *stream)
{
    const struct isa_target *target = stream->target;
    struct reorderer reorderer = {
        .stream = stream,
        .insts = stream->described.data,
        .end = stream->described.count,
        .writers = arena_new(stream->arena, uint32_t, HAZARD_REGISTER_COUNT),
        .times = arena_new_uninit(stream->arena, struct issue_time, stream->described.count),
        .salu_latency = (uint8_t)isa_latency(target, S_ADD_U32),
        .valu_latency = (uint8_t)isa_latency(target, V_ADD_F32),
        .trans_latency = (uint8_t)isa_latency(target, V_RCP_F32),
    };
    bool has_gaps = isa_has(target, FEATURE_MANUAL_WAIT_STATES);
    bool has_delays = isa_has(target, FEATURE_DELAY_ALU);
    reorderer.times[0] = reorderer.now;
    for (reorderer.head = 1; reorderer.head < reorderer.end; reorderer.head++) {
        struct hazard_inst *inst = &reorderer.insts[reorderer.head];
        unsigned gap =
            has_gaps && may_need_gap(&reorderer, inst) ? gap_before(&reorderer, inst) : 0;
        if (gap && !move_filler_up(&reorderer))
            reorderer.now.time += gap;
        if (inst->marks & MARK_MOVABLE && inst->write_count && repeats_last_writer(&reorderer))
            remove_at(&reorderer, reorderer.head);
        if (inst->marks & MARK_HALF_Y)
            find_partner(&reorderer);
        else if ((inst->op == S_MOV_B32 || inst->op == V_MOV_B32) && inst->marks & MARK_MOVABLE)
            find_other_half_of_move(&reorderer);
        else if ((inst->op == S_AND_B32 || inst->op == S_AND_B64) && inst->marks & MARK_WALL)
            fuse_save_of_exec(&reorderer);
        if (has_delays && hazard_is(inst, CLASS_VALU))
            add_delay(&reorderer, inst);
        issue(&reorderer, inst);
        if (has_gaps)
            note_producer(&reorderer, inst->kind);
    }
}
