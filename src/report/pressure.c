/* Which registers are live where. A register counts if some path has written it and some path will
 * read it. A write counts as whole even under a narrowed mask, so divergent code may show less than
 * its allocator saw. */
#include "report/analysis.h"

enum { WORDS = BITSET_WORDS(ISA_REGISTER_COUNT), MOST_INPUT_SGPRS = 5, INPUT_VGPRS = 3 };

struct registers {
    uint64_t words[WORDS];
};

struct block_sets {
    struct registers exposed, written; /* by its own instructions */
    struct registers live_in, defined_in;
};

/* Of a VOPD, the accesses of both halves. Gives how many lists it filled. */
static unsigned list_accesses(const struct check_program *program, uint32_t index,
                              struct isa_accesses accesses[2])
{
    const struct isa_inst *inst = check_inst(program, index);
    unsigned count = inst->encoding == ENCODING_VOPD_X ? 2 : 1;
    for (unsigned half = 0; half < count; half++)
        isa_list_accesses(program->target, inst + half, &accesses[half]);
    return count;
}

static void add_range(struct registers *set, unsigned first, unsigned count)
{
    for (unsigned code = first; code < MIN(first + count, (unsigned)ISA_REGISTER_COUNT); code++)
        bitset_add(set->words, code);
}

static void find_registers(const struct check_program *program, uint32_t index,
                           struct registers *read, struct registers *written)
{
    struct isa_accesses accesses[2];
    *read = *written = (struct registers){0};
    for (unsigned half = list_accesses(program, index, accesses); half-- > 0;) {
        for (unsigned i = 0; i < accesses[half].read_count; i++)
            add_range(read, accesses[half].reads[i].first, accesses[half].reads[i].count);
        for (unsigned i = 0; i < accesses[half].write_count; i++)
            add_range(written, accesses[half].writes[i].first, accesses[half].writes[i].count);
    }
}

/* Adds `more` but for `except`, which may be NULL. Gives whether the set grew. */
static bool unite(struct registers *set, const struct registers *more,
                  const struct registers *except)
{
    uint64_t added = 0;
    for (unsigned i = 0; i < WORDS; i++) {
        uint64_t bits = more->words[i] & ~(except ? except->words[i] : 0) & ~set->words[i];
        set->words[i] |= bits;
        added |= bits;
    }
    return added;
}

static struct registers live_out(const struct report_function *function,
                                 const struct block_sets *sets, uint32_t block)
{
    struct registers live = {0};
    struct flow_edges successors = function->graph.nodes[block].successors;
    for (uint32_t i = 0; i < successors.count; i++)
        unite(&live, &sets[successors.nodes[i]].live_in, NULL);
    return live;
}

static void define_inputs(const struct report_function *function, struct registers *defined)
{
    if (!function->kernel) {
        add_range(defined, 0, ISA_REGISTER_COUNT);
        return;
    }
    add_range(defined, ISA_SGPR0, function->kernel->descriptor.user_sgpr_count + MOST_INPUT_SGPRS);
    add_range(defined, ISA_VGPR0,
              isa_has(function->program->target, FEATURE_PACKED_WORKITEM_IDS) ? 1 : INPUT_VGPRS);
}

static struct block_sets *solve(const struct report_function *function)
{
    const struct flow_graph *graph = &function->graph;
    struct block_sets *sets =
        arena_new(function->program->scratch, struct block_sets, graph->count);
    for (uint32_t block = 0; block < graph->count; block++) {
        for (uint32_t index = function->block_starts[block];
             index < function->block_starts[block + 1]; index++) {
            struct registers read, written;
            find_registers(function->program, index, &read, &written);
            unite(&sets[block].exposed, &read, &sets[block].written);
            unite(&sets[block].written, &written, NULL);
        }
        sets[block].live_in = sets[block].exposed;
    }
    define_inputs(function, &sets[0].defined_in);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t rank = 0; rank < graph->reachable; rank++) {
            uint32_t forward = graph->by_rank[rank],
                     backward = graph->by_rank[graph->reachable - 1 - rank];
            struct flow_edges successors = graph->nodes[forward].successors;
            for (uint32_t i = 0; i < successors.count; i++) {
                changed |=
                    unite(&sets[successors.nodes[i]].defined_in, &sets[forward].defined_in, NULL);
                changed |=
                    unite(&sets[successors.nodes[i]].defined_in, &sets[forward].written, NULL);
            }
            struct registers live = live_out(function, sets, backward);
            changed |= unite(&sets[backward].live_in, &live, &sets[backward].written);
        }
    }
    return sets;
}

static uint16_t count_between(const struct registers *set, unsigned first, unsigned end)
{
    unsigned count = 0;
    for (unsigned i = first / 64; i * 64 < end; i++)
        count += count_ones(set->words[i] & low_mask(end - i * 64) &
                            ~(i * 64 < first ? low_mask(first % 64) : 0));
    return (uint16_t)count;
}

static unsigned vector_count(const struct report_item *item)
{
    return (unsigned)item->live[BANK_VGPR] + item->live[BANK_AGPR];
}

/* `at_peak` follows the function's peak. */
static void measure_block(struct report_function *function, const struct block_sets *sets,
                          uint32_t block, struct registers *at_peak)
{
    struct arena *arena = function->program->scratch;
    struct arena_mark mark = arena_mark(arena);
    uint32_t first = function->block_starts[block],
             count = function->block_starts[block + 1] - first;
    struct registers *lives = arena_new_uninit(arena, struct registers, count);
    struct registers *writes = arena_new_uninit(arena, struct registers, count);
    struct registers after = live_out(function, sets, block), defined = sets[block].defined_in;
    for (uint32_t i = count; i-- > 0; after = lives[i]) {
        find_registers(function->program, first + i, &lives[i], &writes[i]);
        unite(&lives[i], &after, &writes[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        struct report_item *item = &function->items[first + i];
        for (unsigned word = 0; word < WORDS; word++)
            lives[i].words[word] &= defined.words[word];
        item->live[BANK_SGPR] = count_between(&lives[i], ISA_SGPR0, ISA_TTMP0);
        item->live[BANK_VGPR] = count_between(&lives[i], ISA_VGPR0, ISA_AGPR0);
        item->live[BANK_AGPR] = count_between(&lives[i], ISA_AGPR0, ISA_REGISTER_COUNT);
        if (first + i == function->first ||
            vector_count(item) > vector_count(&function->items[function->peak])) {
            function->peak = first + i;
            *at_peak = lives[i];
        }
        unite(&defined, &writes[i], NULL);
    }
    arena_rewind(arena, mark);
}

/* For each register, the nearest write before the peak and the nearest read from it on. The search
 * is in the order of the text; that for a read goes around, as a loop does. */
static void find_neighbours(const struct report_function *function, const struct registers *live,
                            uint32_t *producers, uint32_t *next_uses)
{
    uint32_t count = function->end - function->first;
    for (uint32_t step = 0; step < count; step++) {
        uint32_t index = function->first + (function->peak - function->first + step) % count;
        struct registers read, written;
        find_registers(function->program, index, &read, &written);
        for (size_t code = ISA_VGPR0;
             (code = bitset_next(read.words, ISA_REGISTER_COUNT, code)) < ISA_REGISTER_COUNT;
             code++)
            if (bitset_has(live->words, code) &&
                (next_uses[code] == REPORT_NONE || next_uses[code] < function->peak))
                next_uses[code] = index;
        for (size_t code = ISA_VGPR0;
             (code = bitset_next(written.words, ISA_REGISTER_COUNT, code)) < ISA_REGISTER_COUNT;
             code++)
            if (index < function->peak)
                producers[code] = index;
    }
}

static void list_live_values(struct report_function *function, const struct registers *live)
{
    uint32_t producers[ISA_REGISTER_COUNT], next_uses[ISA_REGISTER_COUNT];
    memset(producers, 0xff, sizeof producers);
    memset(next_uses, 0xff, sizeof next_uses);
    find_neighbours(function, live, producers, next_uses);
    for (isa_code code = ISA_VGPR0; code < ISA_REGISTER_COUNT; code++) {
        if (!bitset_has(live->words, code))
            continue;
        struct report_value *last =
            function->live_at_peak.count ? &vec_last(&function->live_at_peak) : NULL;
        if (last && last->end == code && code != ISA_AGPR0 && last->producer == producers[code])
            last->end++;
        else
            vec_push(function->program->scratch, &function->live_at_peak,
                     (struct report_value){code, code + 1, producers[code], next_uses[code]});
    }
}

void report_measure_pressure(struct report_function *function)
{
    const struct block_sets *sets = solve(function);
    struct registers at_peak = {0};
    for (uint32_t block = 0; block < function->graph.count; block++)
        measure_block(function, sets, block, &at_peak);
    list_live_values(function, &at_peak);
}
