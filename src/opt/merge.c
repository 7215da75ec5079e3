/* Merges accesses within a block. One walk gathers the loads, and a second the stores, into groups
 * that differ in their offsets alone. Loads move up to the first of those that they merge with, and
 * stores down to the last, so a group ends where something may alias.
 *
 * New instructions lie in no block until place_new_values puts each before its first user. */
#include "opt/merge.h"

#include "abi/convention.h"
#include "ir/known.h"

enum {
    MOST_GROUPS = 16,
    MOST_MEMBERS = 64,
    MOST_WRITES_PASSED = 16,
    PAIR_WINDOW = 8, /* members that are tried as a partner */
    WIDEST_VECTOR = 16,
    WIDEST_SCALAR = 64,
    PAIR_OFFSETS = 256,
    PAIR_STRIDE = 64,
};

struct member {
    ir_value value; /* 0 once it is merged */
    int32_t offset;
    uint32_t size;
};

struct group {
    struct member members[MOST_MEMBERS]; /* in the order of the block */
    uint32_t count;
    bool has_narrow;
    uint32_t base, first_write; /* the latter in `writes` */
};

struct merger {
    struct ir_func *func;
    const struct isa_target *target;
    struct arena *scratch;
    enum ir_op op;
    struct group *groups[MOST_GROUPS]; /* the open ones first, oldest to newest */
    uint32_t open_count;
    vec_u32 writes;
    struct map rebased; /* from an address and an amount to their sum */
    uint32_t block;
    bool changed, changed_any, has_narrow_loads; /* the first: in this walk of the block */
    uint32_t store_count;
};

/* Each member's alignment says something of every offset from the base. */
static unsigned alignment_log2_at(const struct merger *merger, const struct group *group,
                                  int32_t offset)
{
    unsigned best = 0;
    for (uint32_t i = 0; i < group->count && best < 4; i++) {
        const struct member *member = &group->members[i];
        if (member->value)
            best = MAX(best, MIN(opt_record(merger->func, member->value)->alignment_log2,
                                 trailing_zeros((uint32_t)offset - (uint32_t)member->offset)));
    }
    return best;
}

static uint32_t widest_access(const struct merger *merger, ir_value value, unsigned alignment_log2)
{
    const struct isa_target *target = merger->target;
    const struct ir_access *access = opt_record(merger->func, value);
    if (access->size < 4 || (access->space == IR_SPACE_PRIVATE && abi_scratch_is_buffer(target)))
        return access->size;
    if (access->space == IR_SPACE_LDS ||
        (access->space == IR_SPACE_FLAT && isa_has(target, FEATURE_LDS_MISALIGNED_BUG)))
        return 1U << MIN(alignment_log2, 4);
    bool may_be_scalar =
        merger->op == IR_LOAD && !(ir_inst(merger->func, value)->flags & IR_VECTOR_UNIT);
    return may_be_scalar ? WIDEST_SCALAR : WIDEST_VECTOR;
}

static ir_value data_of(const struct ir_func *func, ir_value store)
{
    const struct ir_inst *inst = ir_inst(func, store);
    return ir_operands(inst)[inst->operand_count - 1];
}

/* Gives the last member a record that spans them all, and removes the others if they are stores.
 * They come in the order of their offsets. */
static ir_value span(struct merger *merger, struct member **members, uint32_t count, uint32_t size)
{
    struct ir_func *func = merger->func;
    struct ir_access access = *opt_record(func, members[0]->value);
    const struct member *last = members[0];
    for (uint32_t i = 1; i < count; i++) {
        const struct ir_access *other = opt_record(func, members[i]->value);
        access.object = other->object == access.object ? access.object : 0;
        access.scopes = other->scopes == access.scopes ? access.scopes : 0;
        access.noalias_scopes =
            other->noalias_scopes == access.noalias_scopes ? access.noalias_scopes : 0;
        last = MAX(last, members[i]);
    }
    access.size = size;
    *opt_record(func, last->value) = access;
    merger->changed = true;
    return last->value;
}

static ir_value join_stores(struct merger *merger, struct member **members, uint32_t count,
                            uint32_t size, ir_value data)
{
    struct ir_func *func = merger->func;
    ir_value whole = span(merger, members, count, size);
    ir_operands(ir_inst(func, whole))[ir_inst(func, whole)->operand_count - 1] = data;
    for (uint32_t i = 0; i < count; i++) {
        if (members[i]->value != whole)
            *ir_inst(func, members[i]->value) = (struct ir_inst){.op = IR_NOP, .block = IR_NONE};
        members[i]->value = 0;
    }
    return whole;
}

/* Makes one access of whole dwords. The data of a pair lie side by side, whatever its offsets. */
static ir_value join(struct merger *merger, struct member **members, uint32_t count, uint32_t size,
                     bool is_pair)
{
    struct ir_func *func = merger->func;
    ir_type type =
        ir_dwords_type(&func->module->types, ((is_pair ? 2 * members[0]->size : size) + 3) / 4);
    if (merger->op == IR_STORE) {
        ir_value data[MOST_MEMBERS];
        for (uint32_t i = 0; i < count; i++)
            data[i] = data_of(func, members[i]->value);
        return join_stores(merger, members, count, size,
                           ir_new_inst(func, IR_CONCAT, type, 0, data, count));
    }
    const struct ir_inst model = *ir_inst(func, span(merger, members, count, size));
    ir_value whole =
        ir_new_inst(func, IR_LOAD, type, model.aux, ir_operands(&model), model.operand_count);
    ir_inst(func, whole)->flags = model.flags;
    ir_inst(func, whole)->location = model.location;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t position =
            is_pair ? i * members[i]->size : (uint32_t)(members[i]->offset - members[0]->offset);
        opt_become_part(func, members[i]->value, whole, position / 4);
        members[i]->value = 0;
    }
    return whole;
}

static void sort_by_offset(struct group *group, struct member **sorted)
{
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t place = i;
        for (; place && sorted[place - 1]->offset > group->members[i].offset; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &group->members[i];
    }
}

static bool is_shift_of(const struct ir_func *func, ir_value value, ir_value source, uint32_t bits)
{
    const struct ir_inst *inst = ir_inst(func, value);
    return inst->op == IR_LSHR && inst->type == IR_I32 && inst->few[0] == source &&
           ir_inst(func, inst->few[1])->op == IR_CONSTANT &&
           ir_inst(func, inst->few[1])->bits == bits;
}

/* The low `size` bytes of each, side by side. */
static ir_value pack_data(struct ir_func *func, ir_value low, ir_value high, uint32_t size)
{
    const uint32_t first_bytes = IR_PERMUTE_ZERO * 0x1010000U | 0x400;
    if (is_shift_of(func, high, low, size * 8))
        return low;
    if (ir_inst(func, low)->op == IR_CONSTANT && ir_inst(func, high)->op == IR_CONSTANT)
        return ir_constant(func, IR_I32,
                           (uint32_t)(ir_inst(func, high)->bits << size * 8 |
                                      (ir_inst(func, low)->bits & low_mask(size * 8))));
    if (size == 2)
        return ir_new_inst(func, IR_PACK, IR_I32, 0, (ir_value[]){low, high}, 2);
    return ir_new_inst(func, IR_PERMUTE, IR_I32, 0,
                       (ir_value[]){high, low, ir_constant(func, IR_I32, first_bytes)}, 3);
}

/* Makes one store of each two adjacent ones of `size` bytes. */
static void merge_narrow_stores(struct merger *merger, struct group *group, uint32_t size)
{
    struct ir_func *func = merger->func;
    struct member *sorted[MOST_MEMBERS];
    sort_by_offset(group, sorted);
    for (uint32_t i = 0; i + 1 < group->count; i++) {
        struct member *low = sorted[i], *high = sorted[i + 1];
        if (low->size != size || high->size != size ||
            high->offset != low->offset + (int32_t)size || !low->value)
            continue;
        unsigned alignment_log2 = alignment_log2_at(merger, group, low->offset);
        enum ir_space space = opt_record(func, low->value)->space;
        /* A buffer's range may end between the two. */
        if (space == IR_SPACE_BUFFER || (1U << alignment_log2 <= size && space != IR_SPACE_GLOBAL))
            continue;
        ir_value data =
            pack_data(func, data_of(func, low->value), data_of(func, high->value), size);
        int32_t offset = low->offset;
        ir_value store = join_stores(merger, sorted + i, 2, 2 * size, data);
        opt_record(func, store)->alignment_log2 = (uint8_t)alignment_log2;
        *MAX(low, high) = (struct member){store, offset, 2 * size};
        i++;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->count; i++)
        if (group->members[i].value)
            group->members[kept++] = group->members[i];
    group->count = kept;
}

static void merge_runs(struct merger *merger, struct group *group)
{
    struct member *sorted[MOST_MEMBERS];
    sort_by_offset(group, sorted);
    for (uint32_t first = 0, end; first + 1 < group->count; first = end) {
        int32_t start = sorted[first]->offset;
        uint32_t size = sorted[first]->size;
        end = first + 1;
        if (sorted[end]->offset > start + (int32_t)size)
            continue;
        unsigned alignment_log2 = alignment_log2_at(merger, group, start);
        uint32_t widest = MAX(widest_access(merger, sorted[first]->value, alignment_log2), size);
        for (; end < group->count; end++) {
            uint32_t distance = (uint32_t)(sorted[end]->offset - start);
            if (distance > size || distance % 4 || distance + sorted[end]->size > widest ||
                MIN(sorted[end]->size, 4) != MIN(size, 4))
                break;
            /* Stores that alias are never in one group, but one may overrun its own object. */
            if (distance < size && merger->op == IR_STORE)
                break;
            size = MAX(size, distance + sorted[end]->size);
        }
        if (end - first > 1) {
            ir_value whole = join(merger, sorted + first, end - first, size, false);
            opt_record(merger->func, whole)->alignment_log2 = (uint8_t)alignment_log2;
        }
    }
}

/* How two LDS accesses become one with two addresses. */
struct pairing {
    uint32_t amount; /* added to the base first */
    bool strides;
};

static bool find_pairing(uint32_t low, uint32_t high, uint32_t size, bool may_rebase,
                         struct pairing *pairing)
{
    for (uint32_t unit = size; unit <= size * PAIR_STRIDE; unit *= PAIR_STRIDE) {
        uint32_t reach = unit * PAIR_OFFSETS;
        *pairing =
            (struct pairing){may_rebase ? low / reach * reach + low % unit : 0, unit != size};
        if ((low - pairing->amount) % unit == 0 && (high - low) % unit == 0 &&
            high - pairing->amount < reach)
            return true;
    }
    return false;
}

static void rebase(struct merger *merger, ir_value access, uint32_t amount)
{
    struct ir_func *func = merger->func;
    ir_value address = ir_inst(func, access)->few[IR_ADDRESS];
    uint32_t *sum = map_slot(merger->scratch, &merger->rebased, (uint64_t)address << 32 | amount);
    if (!*sum || (ir_inst(func, *sum)->block != IR_NONE &&
                  (ir_inst(func, *sum)->block == merger->block ||
                   !ir_dominates(func, ir_inst(func, *sum)->block, merger->block))))
        *sum = ir_new_inst(func, IR_ADD, IR_I32, 0,
                           (ir_value[]){address, ir_constant(func, IR_I32, amount)}, 2);
    ir_inst(func, access)->few[IR_ADDRESS] = *sum;
    opt_record(func, access)->base = *sum;
    opt_record(func, access)->offset -= (int32_t)amount;
}

static bool try_pair(struct merger *merger, struct member *a, struct member *b, bool may_rebase)
{
    static const uint16_t ops[2][2][2] = {
        {{DS_LOAD_2ADDR_B32, DS_LOAD_2ADDR_STRIDE64_B32},
         {DS_LOAD_2ADDR_B64, DS_LOAD_2ADDR_STRIDE64_B64}},
        {{DS_STORE_2ADDR_B32, DS_STORE_2ADDR_STRIDE64_B32},
         {DS_STORE_2ADDR_B64, DS_STORE_2ADDR_STRIDE64_B64}},
    };
    struct member *pair[] = {a->offset < b->offset ? a : b, a->offset < b->offset ? b : a};
    uint32_t low = (uint32_t)pair[0]->offset, high = (uint32_t)pair[1]->offset, size = a->size;
    struct pairing pairing;
    if (!b->value || b->size != size || low == high ||
        !find_pairing(low, high, size, may_rebase, &pairing))
        return false;
    ir_value whole = join(merger, pair, 2, high - low + size, true);
    opt_record(merger->func, whole)->machine_op =
        ops[merger->op == IR_STORE][size == 8][pairing.strides];
    if (pairing.amount)
        rebase(merger, whole, pairing.amount);
    return true;
}

static void merge_pairs(struct merger *merger, struct group *group)
{
    for (uint32_t i = 0; i + 1 < group->count; i++) {
        struct member *member = &group->members[i];
        if (!member->value || (member->size != 4 && member->size != 8) ||
            member->size > 1U << opt_record(merger->func, member->value)->alignment_log2)
            continue;
        uint32_t end = MIN(group->count, i + PAIR_WINDOW);
        for (int may_rebase = 0; may_rebase < 2; may_rebase++)
            for (uint32_t j = i + 1; j < end && member->value; j++)
                try_pair(merger, member, &group->members[j], may_rebase);
    }
}

static void close_group(struct merger *merger, uint32_t index)
{
    struct group *group = merger->groups[index];
    merger->open_count--;
    for (uint32_t i = index; i < merger->open_count; i++)
        merger->groups[i] = merger->groups[i + 1];
    merger->groups[merger->open_count] = group;
    if (group->count < 2)
        return;
    bool is_lds = opt_record(merger->func, group->members[0].value)->space == IR_SPACE_LDS;
    for (uint32_t size = 1; size < 4 && merger->op == IR_STORE && group->has_narrow; size *= 2)
        merge_narrow_stores(merger, group, size);
    merge_runs(merger, group);
    if (is_lds)
        merge_pairs(merger, group);
}

static void close_all(struct merger *merger)
{
    while (merger->open_count)
        close_group(merger, merger->open_count - 1);
    merger->writes.count = 0;
}

static bool may_alias(const struct merger *merger, ir_value a, ir_value b)
{
    return ir_may_alias(merger->func->module, ir_inst(merger->func, a)->aux,
                        ir_inst(merger->func, b)->aux);
}

static bool is_alike(const struct ir_func *func, ir_value first, ir_value second)
{
    const struct ir_access *a = opt_record(func, first), *b = opt_record(func, second);
    return a->space == b->space && a->flags == b->flags &&
           a->modifiers.cache == b->modifiers.cache &&
           ir_inst(func, first)->flags == ir_inst(func, second)->flags;
}

static bool can_move_up(const struct merger *merger, ir_value load, const struct group *group)
{
    if (merger->writes.count - group->first_write > MOST_WRITES_PASSED)
        return false;
    for (uint32_t i = group->first_write; i < merger->writes.count; i++)
        if (may_alias(merger, load, merger->writes.data[i]))
            return false;
    return true;
}

static void add_member(struct merger *merger, ir_value value)
{
    const struct ir_access *access = opt_record(merger->func, value);
    struct group *group = NULL;
    for (uint32_t i = merger->open_count; i-- > 0;) {
        struct group *open = merger->groups[i];
        if (open->base != access->base || !is_alike(merger->func, open->members[0].value, value))
            continue;
        if (open->count < MOST_MEMBERS && can_move_up(merger, value, open))
            group = open;
        else
            close_group(merger, i);
        break;
    }
    if (!group) {
        if (merger->open_count == MOST_GROUPS)
            close_group(merger, 0);
        group = merger->groups[merger->open_count++];
        group->count = 0;
        group->has_narrow = false;
        group->base = access->base;
        group->first_write = merger->writes.count;
    }
    group->has_narrow |= access->size < 4;
    group->members[group->count++] = (struct member){value, access->offset, access->size};
}

/* The stores so far may not move past this access. */
static void close_aliasing(struct merger *merger, ir_value access)
{
    for (uint32_t i = merger->open_count; i-- > 0;) {
        const struct group *group = merger->groups[i];
        uint32_t j = 0;
        while (j < group->count && !may_alias(merger, access, group->members[j].value))
            j++;
        if (j < group->count)
            close_group(merger, i);
    }
}

static void visit_access(struct merger *merger, ir_value value, enum ir_op op)
{
    const struct ir_access *access = opt_record(merger->func, value);
    if (op == IR_FENCE || access->ordering > IR_MONOTONIC) {
        close_all(merger);
        return;
    }
    if (merger->op == IR_STORE)
        close_aliasing(merger, value);
    else if (op != IR_LOAD)
        vec_push(merger->scratch, &merger->writes, value);
    if (op == merger->op && access->base && !access->machine_op && !access->ordering &&
        !(access->flags & IR_ACCESS_VOLATILE))
        add_member(merger, value);
    merger->has_narrow_loads |= op == IR_LOAD && access->size < 4;
    merger->store_count += op == IR_STORE;
}

/* New values nest no deeper than a tuple of packed bytes. */
static void place_operands(struct ir_func *func, uint32_t block, ir_value user)
{
    const struct ir_inst *inst = ir_inst(func, user);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_value operand = ir_operands(inst)[i];
        if (ir_inst(func, operand)->block == IR_NONE && ir_inst(func, operand)->op >= IR_ADD) {
            place_operands(func, block, operand);
            ir_append(func, block, operand);
        }
    }
}

static void place_new_values(struct ir_func *func, uint32_t block)
{
    const vec_u32 old = ir_block(func, block)->insts;
    ir_block(func, block)->insts = (vec_u32){0};
    vec_reserve(func->arena, &ir_block(func, block)->insts, old.count + old.count / 4);
    for (uint32_t i = 0; i < old.count; i++) {
        enum ir_op op = ir_inst(func, old.data[i])->op;
        if (op == IR_EXTRACT || op == IR_STORE)
            place_operands(func, block, old.data[i]);
        if (op != IR_NOP)
            ir_append(func, block, old.data[i]);
    }
}

static void merge_in_block(struct merger *merger, enum ir_op op)
{
    const vec_u32 *insts = &ir_block(merger->func, merger->block)->insts;
    merger->op = op;
    merger->changed = false;
    for (uint32_t i = 0; i < insts->count; i++) {
        const struct ir_inst *inst = ir_inst(merger->func, insts->data[i]);
        if (ir_op_properties[inst->op] & IR_OP_ACCESSES)
            visit_access(merger, insts->data[i], inst->op);
        else if (ir_has_effect(inst))
            close_all(merger);
    }
    merger->changed_any |= merger->changed;
    if (merger->changed)
        place_new_values(merger->func, merger->block);
}

bool opt_merge_accesses(struct ir_func *func, const struct abi_function *abi, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct merger merger = {.func = func, .target = &abi->target, .scratch = scratch};
    for (uint32_t i = 0; i < MOST_GROUPS; i++)
        merger.groups[i] = arena_new_uninit(scratch, struct group, 1);
    if (abi->is_kernel)
        opt_find_unwritten(func, &abi->target, scratch);
    for (; merger.block < func->blocks.count; merger.block++) {
        merger.store_count = 0;
        merge_in_block(&merger, IR_LOAD);
        if (merger.store_count > 1)
            merge_in_block(&merger, IR_STORE);
    }
    if (merger.has_narrow_loads)
        opt_fuse_narrow_loads(func, &abi->target, scratch);
    arena_rewind(scratch, mark);
    return merger.changed_any || merger.has_narrow_loads;
}
