/* The table's rules, applied along a path.
 *
 * A rule with a distance keeps its recent producers in a list. A latch has no bound on how many
 * there are, so it keeps a set of scalar registers instead. Either is looked at only when an
 * instruction consumes a rule that is open. */
#include "hazard/engine.h"

/* A call or return lasts one wait state, and what it reaches starts with one more. */
enum { STATES_OF_LEAVING = 2 };
/* No rule tells greater ages apart. */
static const uint32_t oldest_age[CLOCK_COUNT] = {64, 8, 2, 8};

#define ALL_SCALARS (~(hazard_scalars)0)

static inline uint32_t age_of(const struct hazard_state *state, const struct hazard_recent *recent,
                              enum hazard_clock clock)
{
    return state->now[clock] - recent->time[clock];
}

/* Rules with a distance. */

static bool operands_meet(const struct hazard_rule *rule, const struct hazard_inst *producer,
                          const struct hazard_operand *first, const struct hazard_inst *consumer,
                          const struct hazard_operand *second)
{
    bool same_tuple = first->first == second->first && first->end == second->end;
    bool same_op =
        producer->op == consumer->op && producer->kind->pass_index == consumer->kind->pass_index;
    switch (rule->condition) {
    case WHEN_PARTLY_OVERLAPPING:
        return !same_tuple;
    case WHEN_SAME_TUPLE:
        return same_tuple;
    case WHEN_SAME_TUPLE_OTHER_OP:
        return same_tuple && !same_op;
    case WHEN_NOT_ACCUMULATING:
        return !same_op || !(second->roles & (READS_ACCUMULATOR | WRITES_VECTOR));
    default:
        return ~(first->roles | second->roles) & (USES_LOW_HALF | USES_HIGH_HALF);
    }
}

/* The consumer's operand that the producer endangers, or NULL. */
static const struct hazard_operand *find_overlap(const struct hazard_rule *rule,
                                                 const struct hazard_inst *producer,
                                                 const struct hazard_inst *consumer)
{
    for (unsigned i = 0; i < producer->operand_count; i++) {
        const struct hazard_operand *first = &producer->operands[i];
        if (!(first->roles & rule->producer.roles))
            continue;
        for (unsigned j = 0; j < consumer->operand_count; j++) {
            const struct hazard_operand *second = &consumer->operands[j];
            if (hazard_overlaps(second, first->first, first->end) &&
                second->roles & rule->consumer.roles &&
                operands_meet(rule, producer, first, consumer, second))
                return second;
        }
    }
    return NULL;
}

/* Those of the rules that could hold between the two, for all that their registers tell. */
static inline hazard_rule_set rules_between(const struct hazard_model *model, hazard_rule_set rules,
                                            const struct hazard_inst *producer,
                                            const struct hazard_inst *consumer)
{
    rules &= consumer->kind->consumes;
    if (rules & model->need_overlap && !hazard_conflicts(producer, consumer))
        rules &= ~model->need_overlap;
    return rules;
}

unsigned hazard_distance(const struct hazard_model *model, const struct hazard_inst *producer,
                         const struct hazard_inst *consumer)
{
    unsigned longest = 0;
    FOR_EACH_BIT (index, rules_between(model, producer->kind->produces, producer, consumer)) {
        const struct hazard_rule *rule = model->rules[index];
        unsigned distance = rule->distance[producer->kind->pass_index];
        distance = rule->remedy == REMEDY_BREAK ? 1 : distance;
        if (distance > longest && rule->remedy <= REMEDY_BREAK &&
            rule->condition < WHEN_FEW_TRANS_BETWEEN && !rule->between.classes &&
            (!(model->need_overlap >> index & 1) || find_overlap(rule, producer, consumer)))
            longest = distance;
    }
    return longest;
}

static bool has_later(const struct hazard_state *state, const struct hazard_recent *producer,
                      const struct hazard_pattern *pattern)
{
    for (uint32_t i = 0; i < state->recent.count; i++) {
        const struct hazard_recent *later = &state->recent.data[i];
        if (hazard_matches(pattern, later->source->kind->classes, later->source->kind->roles) &&
            age_of(state, later, CLOCK_STATES) < age_of(state, producer, CLOCK_STATES))
            return true;
    }
    return false;
}

/* Whether a later VALU wrote the same register. After a join, that may be on another path. */
static bool is_superseded(const struct hazard_state *state, const struct hazard_recent *producer)
{
    for (uint32_t i = 0; i < state->recent.count; i++) {
        const struct hazard_recent *later = &state->recent.data[i];
        if (age_of(state, later, CLOCK_VALUS) < age_of(state, producer, CLOCK_VALUS) &&
            later->source->operands->first == producer->source->operands->first)
            return true;
    }
    return false;
}

/* Whether another of the consumer's sources was written soon after the producer's, across a write
 * of exec. */
static bool has_source_across_exec(const struct hazard_state *state, const struct hazard_rule *rule,
                                   const struct hazard_recent *producer,
                                   const struct hazard_inst *consumer)
{
    enum { MOST_VALUS_AFTER = 4, MOST_VALUS_APART = 3 };
    const struct hazard_operand *first = find_overlap(rule, producer->source, consumer);
    for (uint32_t i = 0; i < state->recent.count; i++) {
        const struct hazard_recent *later = &state->recent.data[i];
        uint32_t age = age_of(state, later, CLOCK_VALUS);
        if (age > MOST_VALUS_AFTER || age_of(state, producer, CLOCK_VALUS) - age > MOST_VALUS_APART)
            continue;
        uint32_t exec_writes = age_of(state, later, CLOCK_EXEC_WRITES);
        if (exec_writes >= age_of(state, producer, CLOCK_EXEC_WRITES) &&
            exec_writes < oldest_age[CLOCK_EXEC_WRITES])
            continue;
        const struct hazard_operand *second = find_overlap(rule, later->source, consumer);
        if (second && second->first != first->first)
            return true;
    }
    return false;
}

static bool path_fits(const struct hazard_model *model, const struct hazard_state *state,
                      const struct hazard_rule *rule, const struct hazard_recent *producer,
                      const struct hazard_inst *consumer)
{
    switch (rule->condition) {
    case WHEN_FEW_TRANS_BETWEEN:
        return age_of(state, producer, CLOCK_TRANS) < 2;
    case WHEN_EXEC_SPLITS_SOURCES:
        return age_of(state, producer, CLOCK_EXEC_WRITES) > 0 &&
               has_source_across_exec(state, rule, producer, consumer) &&
               (model->is_cautious || !is_superseded(state, producer));
    default:
        return !rule->between.classes || has_later(state, producer, &rule->between);
    }
}

static void record(struct hazard_model *model, struct hazard_finding finding,
                   struct hazard_fix *fix, hazard_findings *findings)
{
    unsigned remedy = finding.rule->remedy;
    if (remedy <= REMEDY_BREAK) {
        unsigned missing = remedy == REMEDY_BREAK ? 1 : finding.needed - finding.found;
        fix->nops = (uint8_t)MAX(fix->nops, missing);
    } else {
        fix->remedies |= (uint16_t)(1 << remedy);
    }
    finding.severity = finding.rule->severity;
    if (findings)
        vec_push(model->arena, findings, finding);
}

static void test_producer(struct hazard_model *model, const struct hazard_state *state,
                          struct hazard_recent *recent, const struct hazard_inst *inst,
                          hazard_rule_set rules, struct hazard_fix *fix, hazard_findings *findings)
{
    bool leaves = hazard_is(inst, CLASS_LEAVES) && model->is_cautious;
    FOR_EACH_BIT (index, rules) {
        const struct hazard_rule *rule = model->rules[index];
        uint8_t distance = rule->distance[recent->source->kind->pass_index];
        uint32_t age = age_of(state, recent, rule->clock);
        if (age >= distance) {
            recent->open &= ~(UINT64_C(1) << index);
            continue;
        }
        const struct hazard_operand *operand = NULL;
        if (leaves) {
            age += rule->clock == CLOCK_STATES ? STATES_OF_LEAVING : 0;
            if (age >= distance)
                continue;
        } else if ((model->need_overlap >> index & 1 &&
                    !(operand = find_overlap(rule, recent->source, inst))) ||
                   !path_fits(model, state, rule, recent, inst)) {
            continue;
        }
        record(model,
               (struct hazard_finding){.rule = rule,
                                       .producer = recent->source,
                                       .consumer = inst,
                                       .first = operand ? operand->first : 0,
                                       .end = operand ? operand->end : 0,
                                       .needed = distance,
                                       .found = (uint8_t)age},
               fix, findings);
    }
}

static void forget_old_producers(const struct hazard_model *model, struct hazard_state *state)
{
    hazard_rule_set open = state->open & model->latches;
    struct hazard_recent *kept = state->recent.data;
    for (uint32_t i = 0; i < state->recent.count; i++) {
        const struct hazard_recent *recent = &state->recent.data[i];
        const uint8_t *reach = recent->source->kind->reach;
        if (recent->open && (age_of(state, recent, CLOCK_STATES) < reach[CLOCK_STATES] ||
                             age_of(state, recent, CLOCK_VALUS) < reach[CLOCK_VALUS])) {
            open |= recent->open;
            *kept++ = *recent;
        }
    }
    state->recent.count = (uint32_t)(kept - state->recent.data);
    state->open = open;
}

static void test_producers(struct hazard_model *model, struct hazard_state *state,
                           const struct hazard_inst *inst, struct hazard_fix *fix,
                           hazard_findings *findings)
{
    forget_old_producers(model, state);
    for (uint32_t i = 0; i < state->recent.count; i++) {
        struct hazard_recent *recent = &state->recent.data[i];
        hazard_rule_set rules = recent->open & inst->kind->consumes;
        if (rules && !hazard_is(inst, CLASS_LEAVES))
            rules = rules_between(model, rules, recent->source, inst);
        if (rules)
            test_producer(model, state, recent, inst, rules, fix, findings);
    }
}

void hazard_make_room_for_producer(const struct hazard_model *model, struct hazard_state *state)
{
    enum { ROOM = 32 };
    forget_old_producers(model, state);
    vec_reserve(model->arena, &state->recent, ROOM);
}

/* Latches. */

static hazard_scalars scalars_in(const struct hazard_inst *inst, uint32_t roles)
{
    if (!roles)
        return ALL_SCALARS;
    hazard_scalars set = 0;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const struct hazard_operand *operand = &inst->operands[i];
        if (operand->roles & roles && operand->first >= ISA_SGPR0)
            set |= (hazard_scalars)low_mask(operand->end - operand->first)
                   << (operand->first - ISA_SGPR0);
    }
    return set;
}

static void test_latches(struct hazard_model *model, const struct hazard_state *state,
                         const struct hazard_inst *inst, struct hazard_fix *fix,
                         hazard_findings *findings)
{
    bool leaves = hazard_is(inst, CLASS_LEAVES) && model->is_cautious;
    FOR_EACH_BIT (index, inst->kind->consumes & state->open & model->latches) {
        const struct hazard_rule *rule = model->rules[index];
        hazard_scalars met = state->latches[index].open;
        met &= scalars_in(inst, leaves ? 0 : rule->consumer.roles);
        if (!met)
            continue;
        struct hazard_finding finding = {.rule = rule, .consumer = inst};
        if (model->need_overlap >> index & 1) {
            unsigned low = trailing_zeros((uint64_t)met);
            finding.first = ISA_SGPR(low < 64 ? low : 64 + trailing_zeros((uint64_t)(met >> 64)));
            finding.end = finding.first + 1;
        }
        record(model, finding, fix, findings);
    }
}

static void set_up_latch(struct hazard_state *state, unsigned index, hazard_scalars registers)
{
    state->latches[index].set_up |= registers;
    state->set_up |= UINT64_C(1) << index;
}

static hazard_scalars whole_pairs(hazard_scalars set)
{
    const hazard_scalars even = ALL_SCALARS / 3;
    return set | (set & even) << 1 | (set >> 1 & even);
}

static void advance_latch(const struct hazard_rule *rule, unsigned index,
                          struct hazard_state *state, const struct hazard_inst *inst)
{
    struct hazard_latch *latch = &state->latches[index];
    bool sets_up = inst->kind->sets_up >> index & 1;
    if (sets_up && rule->setup_lasts)
        set_up_latch(state, index, whole_pairs(scalars_in(inst, rule->setup.roles)));
    if (inst->kind->produces >> index & 1) {
        latch->open |= scalars_in(inst, rule->producer.roles) &
                       (rule->setup.classes ? latch->set_up : ALL_SCALARS);
        state->open |= (hazard_rule_set)(latch->open != 0) << index;
    }
    if (rule->setup_lasts)
        return;
    if (rule->setup.roles)
        latch->set_up &= ~scalars_in(inst, WRITES_SCALAR);
    if (sets_up)
        set_up_latch(state, index, scalars_in(inst, rule->setup.roles));
}

void hazard_distrust_latches(const struct hazard_model *model, struct hazard_state *state)
{
    for (unsigned index = 0; index < model->latch_count; index++) {
        const struct hazard_rule *rule = model->rules[index];
        if (model->is_cautious ? rule->setup.classes : rule->setup_lasts)
            set_up_latch(state, index, ALL_SCALARS);
    }
}

/* Stepping. */

static void end_rules(const struct hazard_model *model, struct hazard_state *state,
                      hazard_rule_set rules)
{
    if (rules & state->open & ~model->latches) {
        for (uint32_t i = 0; i < state->recent.count; i++)
            state->recent.data[i].open &= ~rules;
    }
    FOR_EACH_BIT (index, rules & model->latches & (state->open | state->set_up)) {
        state->latches[index].open = 0;
        if (!model->rules[index]->setup.roles)
            state->latches[index].set_up = 0;
    }
    state->open &= ~rules;
}

static inline void pass(const struct hazard_model *model, struct hazard_state *state,
                        const struct hazard_kind *kind, unsigned extra_states)
{
    if (kind->ends & (state->open | state->set_up))
        end_rules(model, state, kind->ends);
    state->now += kind->ticks + (hazard_time){extra_states};
}

static void pass_fix(struct hazard_model *model, struct hazard_state *state,
                     const struct hazard_fix *fix)
{
    if (fix->nops) {
        pass(model, state, model->nop, fix->nops - 1U);
    }
    uint32_t states = state->now[CLOCK_STATES];
    FOR_EACH_BIT (remedy, fix->remedies) {
        uint32_t roles = remedy == REMEDY_REWRITE_VCC ? WRITES_VCC : 0;
        pass(model, state, hazard_kind(model, hazard_remedies[remedy].classes, roles, 0), 0);
        state->now[CLOCK_STATES] = states + 1; /* several may share one instruction */
    }
}

static void pass_wait(struct hazard_model *model, struct hazard_state *state, struct isa_wait wait)
{
    uint64_t classes = CLASS_SALU | CLASS_CONTROL | CLASS_WAIT |
                       (wait.count[COUNTER_DS] == 0 ? CLASS_WAITS_LGKM : 0) |
                       (wait.count[COUNTER_STORE] == 0 ? CLASS_WAITS_VSCNT : 0);
    pass(model, state, hazard_kind(model, classes, 0, 0), 0);
}

void hazard_step_gaps(struct hazard_model *model, struct hazard_state *state,
                      const struct hazard_inst *inst, struct hazard_fix *fix,
                      hazard_findings *findings)
{
    const struct hazard_kind *kind = inst->kind;
    if (fix->counters)
        pass_wait(model, state, fix->wait);
    if (state->has_just_returned && kind->classes) {
        state->has_just_returned = false;
        fix->nops = kind->classes & CLASS_VECTOR && !fix->counters;
    }
    if (kind->consumes & state->open) {
        if (kind->consumes & state->open & ~model->latches)
            test_producers(model, state, inst, fix, findings);
        test_latches(model, state, inst, fix, findings);
        if (fix->nops || fix->remedies)
            pass_fix(model, state, fix);
    }

    pass(model, state, kind, inst->extra_states);
    if (kind->produces & ~model->latches)
        hazard_add_producer(model, state, inst, kind->produces & ~model->latches);
    hazard_rule_set touched = kind->produces | kind->sets_up;
    if (kind->roles & WRITES_SCALAR)
        touched |= state->set_up;
    FOR_EACH_BIT (index, touched & model->latches)
        advance_latch(model->rules[index], (unsigned)index, state, inst);
    if (kind->classes & CLASS_LEAVES && model->is_cautious) {
        hazard_distrust_latches(model, state);
        state->has_just_returned = isa_has(model->target, FEATURE_MANUAL_WAIT_STATES);
    }
}

/* Joins. */

/* The producer as a join keeps it: with only the rules that are still open, and ages that cannot
 * grow for ever. */
static struct hazard_recent settle(const struct hazard_model *model,
                                   const struct hazard_state *path, struct hazard_recent recent)
{
    FOR_EACH_BIT (index, recent.open) {
        const struct hazard_rule *rule = model->rules[index];
        if (age_of(path, &recent, rule->clock) >= rule->distance[recent.source->kind->pass_index])
            recent.open &= ~(UINT64_C(1) << index);
    }
    for (unsigned clock = 0; clock < CLOCK_COUNT; clock++)
        recent.time[clock] = -MIN(age_of(path, &recent, clock), oldest_age[clock]);
    if (!recent.source->kind->reach[CLOCK_STATES])
        recent.time[CLOCK_STATES] = 0;
    return recent;
}

static bool is_same_time(hazard_time a, hazard_time b)
{
    hazard_time difference = a ^ b;
    return !(difference[CLOCK_STATES] | difference[CLOCK_VALUS] | difference[CLOCK_TRANS] |
             difference[CLOCK_EXEC_WRITES]);
}

/* No rule tells them apart. So thousands of paths to one label leave it only a few producers. */
static bool are_alike(const struct hazard_inst *a, const struct hazard_inst *b)
{
    return a == b || (a->op == b->op && a->kind == b->kind && a->touched == b->touched &&
                      a->operand_count == b->operand_count && a->write_count == b->write_count &&
                      !memcmp(a->operands, b->operands, a->operand_count * sizeof *a->operands));
}

static bool join_producer(struct hazard_model *model, struct hazard_state *join,
                          struct hazard_recent recent)
{
    join->open |= recent.open;
    for (uint32_t i = 0; i < join->recent.count; i++) {
        struct hazard_recent *known = &join->recent.data[i];
        if (is_same_time(known->time, recent.time) && are_alike(known->source, recent.source)) {
            bool worsened = recent.open & ~known->open;
            known->open |= recent.open;
            return worsened;
        }
    }
    vec_push(model->arena, &join->recent, recent);
    return true;
}

bool hazard_join_gaps(struct hazard_model *model, struct hazard_state *join,
                      struct hazard_state *path)
{
    bool worsened = path->has_just_returned && !join->has_just_returned;
    join->has_just_returned |= worsened;
    forget_old_producers(model, path);
    for (uint32_t i = 0; i < path->recent.count; i++) {
        struct hazard_recent recent = settle(model, path, path->recent.data[i]);
        if (recent.open)
            worsened |= join_producer(model, join, recent);
    }
    FOR_EACH_BIT (index, (path->open | path->set_up) & model->latches) {
        struct hazard_latch *known = &join->latches[index];
        const struct hazard_latch *latch = &path->latches[index];
        worsened |= (latch->open & ~known->open) || (latch->set_up & ~known->set_up);
        known->open |= latch->open;
        known->set_up |= latch->set_up;
    }
    join->open |= path->open & model->latches;
    join->set_up |= path->set_up;
    return worsened;
}
