/* Parallel copies among registers, spill lanes and scratch. */
#include "abi/convention.h"
#include "regalloc/allocation.h"

#include <stdlib.h>

/* By location; all zero between copies. */
struct move_marks {
    uint32_t readers;
    uint32_t writer; /* the index of the pending move, plus 1 */
};

location regalloc_lane_location(uint32_t lane)
{
    return ISA_REGISTER_COUNT + lane;
}

location regalloc_scratch_location(const struct allocation *a, uint32_t dword)
{
    return ISA_REGISTER_COUNT + a->lane_count + dword;
}

uint32_t regalloc_scratch_offset(const struct allocation *a, uint32_t dword)
{
    return (uint32_t)round_up(a->func->frame.size, 4) + 4 * dword;
}

static bool is_register(location place)
{
    return place && place < ISA_REGISTER_COUNT;
}

static bool is_scratch(const struct allocation *a, location place)
{
    return place >= regalloc_scratch_location(a, 0);
}

static bool is_scalar(const struct allocation *a, location place)
{
    return place < ISA_VGPR0 ||
           (!is_register(place) && place < regalloc_scratch_location(a, a->scalar_dwords));
}

static void emit_constant(struct allocation *a, unsigned op, isa_code to, uint32_t bits)
{
    isa_code code = isa_inline_constant(a->target, TYPE_B32, bits);
    regalloc_append_simple(a, op, to, code ? code : ISA_LITERAL, ISA_NONE);
    vec_last(&a->code->insts).literal = code ? 0 : bits;
}

/* The sum is even, so its lowest bit can carry scc through the addition. */
static isa_code emit_far_address(struct allocation *a, isa_code base, uint32_t offset)
{
    isa_code address = a->helpers.scalar_address;
    offset *= abi_stack_scale(a->target);
    if (!base) {
        emit_constant(a, S_MOV_B32, address, offset);
        return address;
    }
    regalloc_append_simple(a, S_ADDC_U32, address, base, ISA_LITERAL);
    vec_last(&a->code->insts).literal = offset;
    regalloc_append_simple(a, S_BITCMP1_B32, ISA_NONE, address, ISA_ZERO);
    regalloc_append_simple(a, S_BITSET0_B32, address, ISA_ZERO, address);
    return address;
}

void regalloc_emit_scratch(struct allocation *a, bool is_store, isa_code data, uint32_t dwords,
                           isa_code base, uint32_t offset)
{
    if (!abi_scratch_reaches(a->target, offset)) {
        base = emit_far_address(a, base, offset);
        offset = 0;
    }
    a->is_used[data] = true;
    *regalloc_append(a, 0) = abi_scratch_access(a->target, is_store, data, dwords, base, offset);
    vec_last(&a->code->notes).flags = MIR_SPILL;
}

void regalloc_emit_lane(struct allocation *a, bool is_store, isa_code data, uint32_t lane)
{
    isa_code holder = a->helpers.lanes.data[lane / a->target->wave_size];
    isa_code number = ISA_INTEGER((int)(lane % a->target->wave_size));
    if (is_store) {
        regalloc_append_simple(a, V_WRITELANE_B32, holder, data, number);
        vec_last(&a->code->insts).uses[2] = holder;
    } else {
        regalloc_append_simple(a, V_READLANE_B32, data, holder, number);
        a->is_used[holder] = true; /* nothing writes the lane of an undefined value */
    }
    vec_last(&a->code->notes).flags = MIR_SPILL;
}

/* The scalar is kept in lane 0's scratch, whichever lanes are active. */
static void emit_ferried(struct allocation *a, bool is_store, isa_code data, uint32_t offset)
{
    unsigned move_mask = regalloc_mask_op(a, S_MOV_B32);
    isa_code ferry = a->helpers.ferry, exec = a->helpers.ferry_exec;
    regalloc_append_simple(a, move_mask, exec, ISA_EXEC, ISA_NONE);
    regalloc_append_simple(a, move_mask, ISA_EXEC, ISA_INTEGER(1), ISA_NONE);
    if (is_store)
        regalloc_append_simple(a, V_MOV_B32, ferry, data, ISA_NONE);
    regalloc_emit_scratch(a, is_store, ferry, 1, abi_frame_register(a->func), offset);
    if (!is_store)
        regalloc_append_simple(a, V_READFIRSTLANE_B32, data, ferry, ISA_NONE);
    regalloc_append_simple(a, move_mask, ISA_EXEC, exec, ISA_NONE);
}

static void emit_memory(struct allocation *a, bool is_store, location data, location memory,
                        uint32_t dwords)
{
    if (!is_scratch(a, memory)) {
        regalloc_emit_lane(a, is_store, (isa_code)data, memory - regalloc_lane_location(0));
        return;
    }
    uint32_t offset = regalloc_scratch_offset(a, memory - regalloc_scratch_location(a, 0));
    if (is_scalar(a, memory))
        emit_ferried(a, is_store, (isa_code)data, offset);
    else
        regalloc_emit_scratch(a, is_store, (isa_code)data, dwords, abi_frame_register(a->func),
                              offset);
}

static unsigned move_op(isa_code to, isa_code from)
{
    if (isa_is_scalar(to))
        return S_MOV_B32;
    if (isa_is_vgpr(to))
        return isa_is_agpr(from) ? V_ACCVGPR_READ_B32 : V_MOV_B32;
    return isa_is_agpr(from) ? V_ACCVGPR_MOV_B32 : V_ACCVGPR_WRITE_B32;
}

/* One of its ends is a register. */
static void emit_direct(struct allocation *a, struct move move)
{
    isa_code to = (isa_code)move.to, from = (isa_code)move.from;
    if (!is_register(move.to))
        emit_memory(a, true, move.from, move.to, 1);
    else if (!move.from)
        emit_constant(a, move_op(to, ISA_NONE), to, move.constant);
    else if (!is_register(move.from))
        emit_memory(a, false, move.to, move.from, 1);
    else
        regalloc_append_simple(a, move_op(to, from), to, from, ISA_NONE);
}

static void emit_one(struct allocation *a, struct move move)
{
    bool is_direct = is_register(move.to) || is_register(move.from);
    if (!move.from && is_register(move.to) && isa_is_agpr((isa_code)move.to))
        is_direct = isa_inline_constant(a->target, TYPE_B32, move.constant);
    if (!is_direct) {
        location temporary =
            is_scalar(a, move.to) ? a->helpers.scalar_pair + 1U : a->helpers.vector_temporary;
        diag_assert(a->arena->diag, temporary);
        emit_direct(a, (struct move){temporary, move.from, move.constant});
        move.from = temporary;
    }
    emit_direct(a, move);
}

/* Two moves to neighbouring registers, as one instruction. */
static bool emit_pair(struct allocation *a, const struct move *pair)
{
    isa_code to = (isa_code)pair->to, from = (isa_code)pair->from;
    if (!is_register(pair->to) || isa_is_agpr(to) || to % 2 || pair[1].to != to + 1U ||
        (to >= ISA_M0 && to < ISA_EXEC))
        return false;
    if (!pair[0].from && !pair[1].from)
        from = isa_inline_constant(a->target, TYPE_B64,
                                   pair[0].constant | (uint64_t)pair[1].constant << 32);
    else if (!is_register(pair->from) || isa_is_agpr(from) || from % 2 || pair[1].from != from + 1U)
        return false;
    if (!from)
        return false;
    if (isa_is_scalar(to) || isa_supports(a->target, V_MOV_B64)) {
        regalloc_append_simple(a, isa_is_scalar(to) ? S_MOV_B64 : V_MOV_B64, to, from, ISA_NONE);
        return true;
    }
    if (!isa_supports(a->target, V_PK_MOV_B32) || (!pair->from && from != ISA_ZERO))
        return false;
    regalloc_append_simple(a, V_PK_MOV_B32, to, from, from);
    vec_last(&a->code->insts).mods.op_sel = pair->from ? 2 : 0;
    return true;
}

/* Emits a wide scratch access for the first moves if it can, and gives how many it took. */
static uint32_t emit_wide_access(struct allocation *a, const struct move *moves, uint32_t count)
{
    bool is_store = is_scratch(a, moves->to);
    location data = is_store ? moves->from : moves->to, memory = is_store ? moves->to : moves->from;
    if (is_scalar(a, memory) || !is_scratch(a, memory) || !is_register(data) ||
        data % alignment_of(a, FILE_VGPR, 2))
        return 0;
    uint32_t dwords = 1;
    count = MIN(MIN(count, abi_scratch_dwords(a->target)), FILE_SIZE - regset_bit((isa_code)data));
    while (dwords < count && moves[dwords].to == moves->to + dwords &&
           moves[dwords].from == moves->from + dwords)
        dwords++;
    emit_memory(a, is_store, data, memory, dwords);
    return dwords;
}

static int compare_targets(const void *left, const void *right)
{
    location x = ((const struct move *)left)->to, y = ((const struct move *)right)->to;
    return (x > y) - (x < y);
}

/* None of these moves writes what another reads. */
static void emit_independent(struct allocation *a, struct move *moves, uint32_t count)
{
    bool is_sorted = true;
    for (uint32_t i = 1; i < count; i++)
        is_sorted &= moves[i - 1].to < moves[i].to;
    if (!is_sorted)
        qsort(moves, count, sizeof *moves, compare_targets);
    for (uint32_t i = 0; i < count;) {
        uint32_t taken = emit_wide_access(a, &moves[i], count - i);
        if (!taken && i + 1 < count && emit_pair(a, &moves[i]))
            taken = 2;
        if (!taken)
            emit_one(a, moves[i]);
        i += MAX(taken, 1);
    }
}

static const struct move *writer_of(const struct allocation *a, const struct move *moves,
                                    location place)
{
    return &moves[a->move_marks[place].writer - 1];
}

/* Where one value of the cycle can wait, or 0 if swaps will do. */
static location parking_place(struct allocation *a, const struct move *moves,
                              const struct move *first)
{
    if (is_scalar(a, first->to))
        return a->helpers.scalar_pair;
    location highest = first->to;
    for (location at = first->from; at != first->to; at = writer_of(a, moves, at)->from)
        highest = MAX(highest, at);
    if (!is_scratch(a, highest))
        return highest < ISA_AGPR0 ? 0 : a->helpers.vector_temporary;
    if (!a->spare_scratch)
        a->spare_scratch = regalloc_scratch_location(a, a->scratch_dwords++);
    return a->spare_scratch;
}

static void emit_swap(struct allocation *a, isa_code x, isa_code y)
{
    regalloc_append_simple(a, V_SWAP_B32, x, x, y);
    vec_last(&a->code->insts).defs[1] = y;
}

static void emit_cycle(struct allocation *a, const struct move *moves, const struct move *first)
{
    location parking = parking_place(a, moves, first);
    if (parking)
        emit_one(a, (struct move){.to = parking, .from = first->to});
    const struct move *move = first;
    for (; move->from != first->to; move = writer_of(a, moves, move->from)) {
        if (parking)
            emit_one(a, *move);
        else
            emit_swap(a, (isa_code)move->to, (isa_code)move->from);
        a->move_marks[move->to] = (struct move_marks){0};
    }
    if (parking)
        emit_one(a, (struct move){.to = move->to, .from = parking});
    a->move_marks[move->to] = (struct move_marks){0};
}

/* Emits, round by round, the moves whose targets nothing reads any more. Only cycles remain. */
static void emit_acyclic(struct allocation *a, const struct move *moves, uint32_t count)
{
    struct move_marks *marks = a->move_marks;
    struct move *ready = arena_new_uninit(a->arena, struct move, count);
    uint32_t ready_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!marks[moves[i].to].readers)
            ready[ready_count++] = moves[i];
    for (uint32_t done = 0; done < ready_count;) {
        uint32_t round_end = ready_count;
        emit_independent(a, ready + done, round_end - done);
        for (; done < round_end; done++) {
            location from = ready[done].from;
            marks[ready[done].to].writer = 0;
            if (!--marks[from].readers && marks[from].writer)
                ready[ready_count++] = *writer_of(a, moves, from);
        }
    }
}

void regalloc_emit_moves(struct allocation *a, struct move *moves, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (moves[i].to != moves[i].from)
            moves[kept++] = moves[i];
    if (kept == 1)
        emit_one(a, moves[0]);
    if (kept <= 1)
        return;
    if (!a->move_marks)
        a->move_marks =
            arena_new(a->arena, struct move_marks, regalloc_scratch_location(a, a->scratch_dwords));
    for (uint32_t i = 0; i < kept; i++) {
        a->move_marks[moves[i].from].readers++;
        a->move_marks[moves[i].to].writer = i + 1;
    }
    emit_acyclic(a, moves, kept);
    for (uint32_t i = 0; i < kept; i++)
        if (a->move_marks[moves[i].to].writer)
            emit_cycle(a, moves, &moves[i]);
}
