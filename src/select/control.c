/* Lays out MIR blocks along the wave's path, and changes the mask between them. */
#include "select/join.h"

static uint32_t open_block(struct selection *s, bool is_logical)
{
    /* What follows a loop's back edge is outside the loop. */
    uint32_t loop = ir_block(s->func, s->ir_block)->loop;
    if (loop && s->mir->loops.data[loop].last)
        loop = s->mir->loops.data[loop].parent;
    s->block = s->mir->blocks.count;
    vec_push(s->mir->arena, &s->mir->blocks,
             (struct mir_block){.is_logical = is_logical, .loop = loop});
    return s->block;
}

static struct mir_edges *edges_of(const struct selection *s, uint32_t block, bool logical)
{
    return logical ? &mir_block(s->mir, block)->logical : &mir_block(s->mir, block)->linear;
}

static void connect(struct selection *s, bool logical, uint32_t from, uint32_t successor,
                    uint32_t to)
{
    struct mir_edges *out = edges_of(s, from, logical);
    out->successors[successor] = to;
    out->successor_count++;
    vec_push(s->mir->arena, &edges_of(s, to, logical)->predecessors, from);
}

/* Opens a block on the linear edge from `from`. */
static void follow(struct selection *s, uint32_t from, uint32_t successor, bool is_logical)
{
    connect(s, false, from, successor, open_block(s, is_logical));
}

static void send_wave(struct selection *s, uint32_t from, uint32_t successor, uint32_t target)
{
    if (target > s->ir_block) {
        vec_push(s->scratch, &s->joins[target].arrivals,
                 (struct select_arrival){from, successor, s->pending});
        return;
    }
    connect(s, false, from, successor, s->body[target]);
    select_close_loop(s, target);
    s->mir->loops.data[ir_block(s->func, target)->loop].last = from;
}

static void send_lanes(struct selection *s, uint32_t successor, uint32_t target,
                       struct select_sent sent)
{
    select_feed_phis(s, target, sent);
    if (target > s->ir_block)
        vec_push(s->scratch, &s->joins[target].logical_arrivals,
                 (struct select_arrival){s->block, successor, NULL});
    else
        connect(s, true, s->block, successor, s->body[target]);
}

static void set_exec(struct selection *s, unsigned op, struct mir_slots uses)
{
    select_alu(s, op, MIR_SLOTS(EXEC_SLOT), uses)->flags |= MIR_EFFECT;
}

/* Ends the block with a branch to `target`, and gives it; its other successor is still open. */
static uint32_t branch_wave(struct selection *s, unsigned op, uint32_t target)
{
    uint32_t branch = s->block;
    select_emit(s, op, MIR_NO_SLOTS, MIR_NO_SLOTS);
    follow(s, branch, 0, false);
    send_wave(s, s->block, 0, target);
    return branch;
}

static bool only_ends_kernel(const struct selection *s, const struct ir_block *block)
{
    return s->mir->is_kernel && block->insts.count == 1 && !block->successors.count;
}

void select_enter_block(struct selection *s, uint32_t index)
{
    const struct ir_block *block = ir_block(s->func, index);
    const struct ir_wave_block *wave = &s->uniformity.blocks[index];
    struct select_join *join = &s->joins[index];
    bool sets_mask = wave->has_waiting && !only_ends_kernel(s, block);
    prefetch_beyond(join, PREFETCH_FORWARD);
    prefetch_beyond(ir_inst(s->func, block->insts.data[0]), PREFETCH_FORWARD);
    s->ir_block = index;
    s->location = 0;
    s->block_lanes = MIR_EMPTY;
    if (!block->loop)
        map_clear(&s->copy_of_constant);
    open_block(s, !sets_mask);
    for (uint32_t i = 0; i < join->arrivals.count; i++)
        connect(s, false, join->arrivals.data[i].from, join->arrivals.data[i].successor, s->block);
    struct mir_slot lanes = index ? select_merge_arrivals(s, index) : MIR_EMPTY;

    if (sets_mask) {
        bool restores = wave->restores != IR_NONE;
        set_exec(s, MASK_OP(s, S_MOV),
                 MIR_SLOTS(restores ? s->joins[wave->restores].saved_exec : lanes));
        if (!restores && wave->next_waiting != IR_NONE)
            follow(s, branch_wave(s, S_CBRANCH_EXECZ, wave->next_waiting), 1, true);
        else
            follow(s, s->block, 0, true);
    }
    s->body[index] = s->block;
    if (s->func->loops.data[block->loop].header == index)
        s->mir->loops.data[block->loop].first = s->block;
    for (uint32_t i = 0; i < join->logical_arrivals.count; i++)
        connect(s, true, join->logical_arrivals.data[i].from,
                join->logical_arrivals.data[i].successor, s->block);
    for (uint32_t i = 0; i < join->vector_phis.count; i++)
        select_append(s, join->vector_phis.data[i]);
}

static uint32_t next_waiting(const struct selection *s)
{
    return s->uniformity.blocks[s->ir_block].next_waiting;
}

static void save_exec(struct selection *s)
{
    struct select_join *join = &s->joins[s->ir_block];
    if (join->saves_exec)
        join->saved_exec = select_compute(s, MASK_OP(s, S_MOV), MIR_SLOTS(EXEC_SLOT));
}

static void jump(struct selection *s, uint32_t target, struct select_sent sent)
{
    bool is_forward = target > s->ir_block;
    uint32_t loop = ir_block(s->func, target)->loop;
    if (is_forward && s->func->loops.data[loop].header == target)
        s->values_before_loop[loop] = s->mir->value_count;
    send_lanes(s, 0, target, sent);
    select_park(s, target, EXEC_SLOT);
    send_wave(s, s->block, 0, MIN(target, next_waiting(s)));
}

void select_jump(struct selection *s, uint32_t target, struct select_sent sent)
{
    save_exec(s);
    jump(s, target, sent);
}

static bool is_entered_from_here_alone(const struct selection *s, uint32_t target)
{
    return ir_block(s->func, target)->predecessors.count == 1 && target < next_waiting(s) &&
           !s->uniformity.blocks[target].has_waiting &&
           select_inst(s, ir_block(s->func, target)->insts.data[0])->op != IR_PHI;
}

static void branch_together(struct selection *s, ir_value condition, const uint32_t *targets)
{
    bool inverted;
    save_exec(s);
    struct mir_inst *writer = select_into_scc(s, condition, &inverted);
    select_emit(s, inverted ? S_CBRANCH_SCC0 : S_CBRANCH_SCC1, MIR_NO_SLOTS, MIR_NO_SLOTS);
    select_glue_since(s, writer);

    /* A back edge comes first, and closes its loop. Else the nearer target comes last. */
    uint32_t branch = s->block;
    uint32_t near = targets[1] < targets[0];
    uint32_t first = targets[near] <= s->ir_block ? near : !near;
    struct select_pending *pending = s->pending;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t side = first ^ i;
        s->pending = pending;
        s->block = branch;
        if (is_entered_from_here_alone(s, targets[side])) {
            send_lanes(s, side, targets[side], SELECT_ONE_EDGE);
            send_wave(s, branch, side, targets[side]);
        } else {
            follow(s, branch, side, true);
            connect(s, true, branch, side, s->block);
            jump(s, targets[side], SELECT_ONE_EDGE);
        }
    }
}

/* The active lanes that take one side of a branch. */
static void park_side(struct selection *s, uint32_t target, ir_value condition, bool if_true)
{
    if (s->uniformity.blocks[target].restores != IR_NONE)
        return;
    struct mir_slot lanes = select_value(s, condition);
    if (!if_true || !select_is_masked(s, condition))
        lanes = select_compute(s, if_true ? MASK_OP(s, S_AND) : MASK_OP(s, S_AND_NOT1),
                               MIR_SLOTS(EXEC_SLOT, lanes));
    select_park(s, target, lanes);
}

static void narrow_exec(struct selection *s, struct mir_slot mask, bool if_true)
{
    struct select_join *join = &s->joins[s->ir_block];
    if (!join->saves_exec) {
        set_exec(s, if_true ? MASK_OP(s, S_AND) : MASK_OP(s, S_AND_NOT1),
                 MIR_SLOTS(EXEC_SLOT, mask));
        return;
    }
    join->saved_exec = select_fresh(s, MIR_SGPR, s->mask_dwords);
    select_alu(s, if_true ? MASK_OP(s, S_AND_SAVEEXEC) : MASK_OP(s, S_AND_NOT0_SAVEEXEC),
               MIR_SLOTS(join->saved_exec), MIR_SLOTS(mask))
        ->flags |= MIR_EFFECT;
}

static void branch_apart(struct selection *s, ir_value condition, const uint32_t *given)
{
    uint32_t targets[] = {given[0], given[1]};
    if (select_strip_nots(s, &condition))
        SWAP(targets[0], targets[1]);
    struct mir_slot mask = select_copy_here(s, MIR_SGPR, select_value(s, condition));
    send_lanes(s, 0, targets[0], SELECT_ONE_EDGE);
    send_lanes(s, 1, targets[1], SELECT_ONE_EDGE);
    select_emit(s, MIR_FORK, MIR_NO_SLOTS, MIR_SLOTS(mask));
    follow(s, s->block, 0, false);

    bool near_if_true = targets[0] < targets[1];
    uint32_t near = targets[!near_if_true], far = targets[near_if_true];
    park_side(s, far, condition, !near_if_true);
    if (s->uniformity.blocks[near].has_waiting || next_waiting(s) < near) {
        park_side(s, near, condition, near_if_true);
        save_exec(s);
        send_wave(s, s->block, 0, MIN(near, next_waiting(s)));
        return;
    }
    narrow_exec(s, mask, near_if_true);
    uint32_t rest = MIN(far, next_waiting(s));
    bool loops = near <= s->ir_block;
    if (!loops && rest == near + 1 && select_is_harmless(s, near) &&
        ir_block(s->func, near)->successors.data[0] >= rest) {
        send_wave(s, s->block, 0, near);
        return;
    }
    uint32_t branch =
        branch_wave(s, loops ? S_CBRANCH_EXECNZ : S_CBRANCH_EXECZ, loops ? near : rest);
    bool needs_no_edge = loops ? rest == s->ir_block + 1 && !s->joins[rest].arrivals.count
                               : ir_block(s->func, near)->predecessors.count == 1;
    if (needs_no_edge) {
        send_wave(s, branch, 1, loops ? rest : near);
        return;
    }
    follow(s, branch, 1, false);
    send_wave(s, s->block, 0, loops ? rest : near);
}

void select_leave_block(struct selection *s)
{
    ir_value value = ir_terminator(s->func, s->ir_block);
    const struct ir_inst *terminator = select_inst(s, value);
    const uint32_t *targets = ir_block(s->func, s->ir_block)->successors.data;
    if (terminator->op == IR_RETURN) {
        select_return(s, value);
    } else if (terminator->op == IR_JUMP) {
        select_jump(s, targets[0], SELECT_ONE_EDGE);
    } else if (select_is_uniform(s, value)) {
        branch_together(s, terminator->few[0], targets);
    } else {
        branch_apart(s, terminator->few[0], targets);
    }
}
