/* From blocks to one list: which blocks and branches are needed, and in what order. */
#include "finish/stream.h"

/* A taken branch costs about as much as this many instructions that run for no lane. */
enum { COST_OF_SKIPPING = 8, COST_OF_ACCESS = 2 };

struct block_plan {
    uint32_t goal; /* where a jump to the block may go instead */
    uint32_t predecessor_count;
    uint32_t runs_after; /* of a loop's header: a block that moves to just before it, or 0 */
    uint32_t place;      /* in the order */
    bool is_moved, is_jumped_to, starts_loop;
    bool ignores_exec; /* on every path from its start, until exec is overwritten */
};

struct layout {
    struct finish_stream *stream;
    struct mir_code *code;
    struct block_plan *plans;
    vec_u32 order;
};

static struct isa_inst *last_inst(const struct mir_code *code, const struct mir_code_block *block)
{
    return &code->insts.data[block->first + block->count - 1];
}

unsigned finish_inverse_branch(unsigned op)
{
    static const uint16_t pairs[][2] = {{S_CBRANCH_SCC0, S_CBRANCH_SCC1},
                                        {S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ},
                                        {S_CBRANCH_EXECZ, S_CBRANCH_EXECNZ}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == op || pairs[i][1] == op)
            return pairs[i][pairs[i][0] == op];
    }
    return 0;
}

/* Tidying blocks. */

static bool is_exec(isa_code code)
{
    return code == ISA_EXEC || code == ISA_EXEC_HI;
}

static bool is_blind_to_exec(const struct isa_inst *inst)
{
    const struct isa_row *row = isa_row(inst->op);
    return inst->op == MIR_NOP || inst->op == MIR_SOFT_WAIT || inst->op == MIR_ORDER ||
           (row->flags & IS_SALU && !(row->flags & (HAS_EFFECT | IS_BRANCH | IS_CALL)) &&
            !(row->flags & IS_TERMINAL) && !(row->reads & IMPLICIT_EXEC) &&
            !is_exec(inst->uses[0]) && !is_exec(inst->uses[1]));
}

static bool sets_whole_exec(const struct isa_target *target, const struct isa_inst *inst)
{
    return inst->defs[0] == ISA_EXEC && is_blind_to_exec(inst) && isa_is(inst->op, IS_SALU) &&
           isa_def_dwords(target, inst, 0) == isa_lane_mask_dwords(target);
}

static bool is_idle_move(const struct isa_inst *inst)
{
    return inst->defs[0] == inst->uses[0] && inst->encoding == ENCODING_PLAIN &&
           (inst->op == S_MOV_B32 || inst->op == S_MOV_B64 ||
            (inst->op == V_MOV_B32 && !inst->mods.words[0] && !inst->mods.words[1]));
}

/* Shortens the block's instructions, and drops the moves that nothing can see. Gives how many
 * instructions are left. */
static uint32_t tidy_block(struct layout *layout, uint32_t index)
{
    const struct isa_target *target = layout->stream->target;
    const struct mir_code_block *block = &layout->code->blocks.data[index];
    bool ignores_exec = true;
    for (uint32_t i = 0; i < block->successor_count; i++)
        ignores_exec &= layout->plans[block->successors[i]].ignores_exec;

    uint32_t left = 0;
    for (uint32_t i = block->first + block->count; i-- > block->first;) {
        struct isa_inst *inst = &layout->code->insts.data[i];
        uint8_t flags = layout->code->notes.data[i].flags;
        if (flags & (MIR_IN_ASM | MIR_RELOCATED) ||
            (isa_is(inst->op, IS_VALU | IS_VMEM | IS_DS) && inst->op != V_MOV_B32))
            ignores_exec = false;
        else if (is_idle_move(inst) ||
                 (ignores_exec && !isa_row(inst->op)->writes && sets_whole_exec(target, inst)))
            inst->op = MIR_NOP;
        else if (inst->op == S_ENDPGM || sets_whole_exec(target, inst))
            ignores_exec = true;
        else
            ignores_exec = ignores_exec && is_blind_to_exec(inst);
        if (!(flags & (MIR_IN_ASM | MIR_RELOCATED)))
            finish_shorten(target, inst);
        left += inst->op != MIR_NOP;
    }
    layout->plans[index].ignores_exec = ignores_exec;
    return left;
}

/* What it costs to run the instruction with no lane active, where that does no harm. */
static unsigned cost_without_lanes(const struct isa_inst *inst, const struct mir_note *note)
{
    const uint32_t harmful = HAS_EFFECT | IS_SMEM | IS_BRANCH | IS_CALL | IS_TERMINAL | IS_WAIT |
                             IS_CROSS_LANE | IS_MFMA | IS_WMMA;
    if (inst->op == MIR_NOP || inst->op == MIR_ORDER)
        return 0;
    if (inst->op < ISA_FIRST_OP || isa_is(inst->op, harmful) || note->flags & MIR_IN_ASM ||
        is_exec(inst->defs[0]) || isa_row(inst->op)->writes & IMPLICIT_EXEC)
        return COST_OF_SKIPPING + 1;
    return isa_is(inst->op, IS_VMEM | IS_DS | IS_TRANS) ? COST_OF_ACCESS : 1;
}

/* Whether a wave with no lane active may as well run from `from` to `to` as jump there. */
static bool is_cheap_way(const struct layout *layout, uint32_t from, uint32_t to)
{
    const struct mir_code *code = layout->code;
    unsigned cost = 0;
    while (from != to) {
        const struct mir_code_block *block = &code->blocks.data[from];
        if (block->successor_count != 1 || block->successors[0] <= from)
            return false;
        for (uint32_t i = block->first; i < block->first + block->count; i++) {
            cost += cost_without_lanes(&code->insts.data[i], &code->notes.data[i]);
            if (cost > COST_OF_SKIPPING)
                return false;
        }
        from = layout->plans[block->successors[0]].goal;
    }
    return true;
}

/* Gives whether the block's conditional branch could be dropped. */
static bool drop_needless_branch(struct layout *layout, uint32_t index)
{
    struct mir_code_block *block = &layout->code->blocks.data[index];
    struct isa_inst *branch = last_inst(layout->code, block);
    uint32_t taken = layout->plans[block->successors[0]].goal;
    uint32_t other = layout->plans[block->successors[1]].goal;
    bool skips = branch->op == S_CBRANCH_EXECZ && other > index;
    if (taken != other && !(skips && is_cheap_way(layout, other, taken)))
        return false;
    branch->op = MIR_NOP;
    block->successors[0] = other;
    block->successor_count = 1;
    return true;
}

/* Goes backward, so that each block knows what follows it, a loop's header aside. */
static void plan_blocks(struct layout *layout)
{
    struct mir_code *code = layout->code;
    for (uint32_t index = 0; index < code->blocks.count; index++)
        layout->plans[index].goal = index;
    for (uint32_t index = code->blocks.count; index-- > 0;) {
        struct mir_code_block *block = &code->blocks.data[index];
        uint32_t left = tidy_block(layout, index);
        if (block->successor_count == 2)
            left -= drop_needless_branch(layout, index);
        if (!left && block->successor_count == 1 && index > 0)
            layout->plans[index].goal = layout->plans[block->successors[0]].goal;
    }
}

/* Ordering blocks. */

static void count_predecessors(struct layout *layout)
{
    vec_u32 stack = {0};
    vec_push(layout->stream->arena, &stack, 0);
    layout->plans[0].predecessor_count = 1;
    while (stack.count) {
        struct mir_code_block *block = &layout->code->blocks.data[vec_pop(&stack)];
        for (uint32_t i = 0; i < block->successor_count; i++) {
            uint32_t goal = block->successors[i] = layout->plans[block->successors[i]].goal;
            if (layout->plans[goal].predecessor_count++ == 0)
                vec_push(layout->stream->arena, &stack, goal);
        }
    }
}

static bool branches_to(const struct mir_code_block *block, uint32_t one, uint32_t other)
{
    return block->successor_count == 2 &&
           ((block->successors[0] == one && block->successors[1] == other) ||
            (block->successors[0] == other && block->successors[1] == one));
}

/* A loop may end in a branch out, the copies of its back edge, and a jump. With those copies just
 * before the header, each trip takes one branch in place of two. */
static void rotate_loops(struct layout *layout)
{
    const struct mir_code_block *blocks = layout->code->blocks.data;
    const uint32_t *order = layout->order.data;
    for (uint32_t i = 1; i + 1 < layout->order.count; i++) {
        uint32_t last = order[i];
        uint32_t header = blocks[last].successors[0];
        if (blocks[last].successor_count == 1 && 0 < header && header < last &&
            layout->plans[last].predecessor_count == 1 && !layout->plans[header].runs_after &&
            branches_to(&blocks[order[i - 1]], last, order[i + 1])) {
            layout->plans[header].runs_after = last;
            layout->plans[last].is_moved = true;
        }
    }
}

static void list_order(struct layout *layout)
{
    layout->order.count = 0;
    for (uint32_t index = 0; index < layout->code->blocks.count; index++) {
        struct block_plan *plan = &layout->plans[index];
        if (!plan->predecessor_count || plan->is_moved)
            continue;
        if (plan->runs_after) {
            layout->plans[plan->runs_after].place = layout->order.count;
            vec_push(layout->stream->arena, &layout->order, plan->runs_after);
        }
        plan->place = layout->order.count;
        vec_push(layout->stream->arena, &layout->order, index);
    }
}

/* Makes a block's last successor the next block where it can, and notes the other targets. */
static void choose_fall_throughs(struct layout *layout)
{
    for (uint32_t place = 0; place < layout->order.count; place++) {
        struct mir_code_block *block = &layout->code->blocks.data[layout->order.data[place]];
        if (block->successor_count == 2) {
            struct isa_inst *branch = last_inst(layout->code, block);
            uint32_t taken = layout->plans[block->successors[0]].place;
            bool loops_by_jump =
                layout->plans[block->successors[1]].place <= place && taken > place;
            if ((taken == place + 1 || loops_by_jump) && finish_inverse_branch(branch->op)) {
                branch->op = (uint16_t)finish_inverse_branch(branch->op);
                SWAP(block->successors[0], block->successors[1]);
            }
        }
        for (uint32_t i = 0; i < block->successor_count; i++) {
            struct block_plan *successor = &layout->plans[block->successors[i]];
            successor->is_jumped_to |=
                i + 1 < block->successor_count || successor->place != place + 1;
            successor->starts_loop |= successor->place <= place;
        }
    }
}

/* Listing. A block's label is its index; those of inline asm and long jumps follow. */

/* On gfx90a, a 64-bit shift misreads a count in the last register that the wave has. One more
 * register would cost a whole granule, so the count changes places for a moment. */
static void add_shift_by_last_register(struct finish_stream *stream, struct finish_item item)
{
    struct isa_inst *shift = item.inst;
    isa_code pair = shift->uses[0] - 1;
    isa_code stand_in = ISA_VGPR0;
    while (stand_in == shift->defs[0] || stand_in == shift->uses[1])
        stand_in += 2;
    isa_code *operands[] = {&shift->defs[0], &shift->uses[0], &shift->uses[1]};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        if (*operands[i] == pair || *operands[i] == pair + 1)
            *operands[i] = (isa_code)(stand_in + *operands[i] - pair);
    }
    for (unsigned step = 0; step < 4; step++) {
        isa_code low = (isa_code)(stand_in + step % 2);
        isa_code high = (isa_code)(pair + step % 2);
        if (step == 2)
            vec_push(stream->arena, &stream->items, item);
        finish_add(
            stream,
            (struct isa_inst){V_SWAP_B32, ENCODING_E32, .defs = {low, high}, .uses = {low, high}},
            0, 0);
    }
}

/* A wave keeps its registers until its last store is done. Where registers limit occupancy, giving
 * them back sooner lets the next wave start. Scratch would go with them, so it must have none. */
static bool gains_by_releasing_vgprs(const struct finish_stream *stream)
{
    const struct mir_code *code = stream->code;
    const struct mir_frame *frame = &code->func->frame;
    return stream->target->generation >= GFX11 && code->func->is_kernel && !code->frame_size &&
           !frame->has_calls && !frame->has_dynamic_alloca &&
           isa_waves_for_vgprs(stream->target, code->vgprs) < isa_max_waves(stream->target);
}

static void add_release_of_vgprs(struct finish_stream *stream)
{
    enum { MESSAGE_DEALLOC_VGPRS = 3 };
    finish_add(stream, (struct isa_inst){.op = MIR_SOFT_WAIT}, MIR_WAIT_LOADS, 0);
    finish_add(stream, (struct isa_inst){.op = S_NOP}, 0,
               0); /* as LLVM does, for a fault of these GPUs */
    finish_add(stream, (struct isa_inst){S_SENDMSG, .mods.imm = MESSAGE_DEALLOC_VGPRS}, 0, 0);
}

static void list_block(struct layout *layout, const struct mir_code_block *block)
{
    struct finish_stream *stream = layout->stream;
    const struct mir_code *code = layout->code;
    isa_code last_vgpr = ISA_VGPR(code->vgprs - 1);
    bool fears_shifts = isa_has(stream->target, FEATURE_SHIFT64_HIGH_REGISTER_BUG);
    for (uint32_t i = block->first; i < block->first + block->count; i++) {
        struct isa_inst *inst = &code->insts.data[i];
        const struct mir_note *note = &code->notes.data[i];
        struct finish_item item = {inst, note->aux, note->location, note->flags, 0, 0};
        if (inst->op == MIR_LABEL ||
            (note->flags & MIR_IN_ASM && note->aux && isa_is(inst->op, IS_BRANCH))) {
            item.aux += code->blocks.count;
            item.flags = inst->op == MIR_LABEL ? 0 : FINISH_JUMPS;
            stream->label_count = MAX(stream->label_count, item.aux + 1);
        }
        if (inst->op == S_ENDPGM && !(note->flags & MIR_IN_ASM) && gains_by_releasing_vgprs(stream))
            add_release_of_vgprs(stream);
        if (fears_shifts && inst->uses[0] == last_vgpr && hazard_shifts_by_eighth_register(inst))
            add_shift_by_last_register(stream, item);
        else if (inst->op != MIR_NOP)
            vec_push(stream->arena, &stream->items, item);
    }
}

static void list_exits(struct layout *layout, const struct mir_code_block *block, uint32_t place)
{
    struct finish_stream *stream = layout->stream;
    if (block->successor_count == 2) {
        vec_last(&stream->items).aux = block->successors[0];
        vec_last(&stream->items).flags = FINISH_JUMPS;
    }
    if (!block->successor_count)
        return;
    uint32_t last = block->successors[block->successor_count - 1];
    if (layout->plans[last].place != place + 1)
        finish_add(stream, (struct isa_inst){.op = S_BRANCH}, last, FINISH_JUMPS);
}

void finish_lay_out(struct finish_stream *stream)
{
    struct mir_code *code = stream->code;
    struct layout layout = {.stream = stream,
                            .code = code,
                            .plans =
                                arena_new(stream->arena, struct block_plan, code->blocks.count)};
    plan_blocks(&layout);
    count_predecessors(&layout);
    list_order(&layout);
    rotate_loops(&layout);
    list_order(&layout);
    choose_fall_throughs(&layout);

    stream->label_count = code->blocks.count;
    vec_reserve(stream->arena, &stream->items, code->insts.count + 3 * layout.order.count + 1);
    /* A caller need not wait for anything before it calls. */
    finish_add(stream, (struct isa_inst){.op = MIR_SOFT_WAIT}, FINISH_WAIT_AT_ENTRY, 0);
    for (uint32_t place = 0; place < layout.order.count; place++) {
        uint32_t index = layout.order.data[place];
        const struct block_plan *plan = &layout.plans[index];
        if (plan->starts_loop && !plan->is_moved) /* a place for the waits of the first trip */
            finish_add(stream, (struct isa_inst){.op = MIR_ORDER}, 0, 0);
        if (plan->is_jumped_to)
            finish_add_label(stream, index);
        list_block(&layout, &code->blocks.data[index]);
        list_exits(&layout, &code->blocks.data[index], place);
    }
}
