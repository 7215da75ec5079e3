/* From bytes to steps, each when a wave first reaches it. */
#include "sim/machine.h"

static const struct {
    char name[6];
    uint8_t type;
} type_names[] = {
    {"b32", SIM_U32}, {"f32", SIM_F32}, {"u32", SIM_U32},   {"i32", SIM_I32},  {"b64", SIM_U64},
    {"f64", SIM_F64}, {"u64", SIM_U64}, {"i64", SIM_I64},   {"b16", SIM_U16},  {"f16", SIM_F16},
    {"u16", SIM_U16}, {"i16", SIM_I16}, {"bf16", SIM_BF16}, {"u24", SIM_U24},  {"i24", SIM_I24},
    {"b8", SIM_U8},   {"u8", SIM_U8},   {"i8", SIM_I8},     {"iu8", SIM_U8},   {"b4", SIM_U4},
    {"u4", SIM_U4},   {"i4", SIM_I4},   {"iu4", SIM_U4},    {"fp8", SIM_FP8},  {"bf8", SIM_BF8},
    {"fp6", SIM_FP6}, {"bf6", SIM_BF6}, {"fp4", SIM_FP4},   {"xf32", SIM_F32},
};

enum sim_type sim_type_named(struct str word)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++) {
        if (str_is(word, type_names[i].name))
            return type_names[i].type;
    }
    return SIM_NONE;
}

struct sim_name sim_parse_name(const char *text)
{
    struct sim_name name = {.whole = str_of(text), .unit = {text, strcspn(text, "_")}};
    name.stem = str_after(name.whole, MIN(name.unit.size + 1, name.whole.size));
    while (name.type_count < COUNT_OF(name.types)) {
        const char *gap = memrchr(name.stem.data, '_', name.stem.size);
        enum sim_type type =
            gap ? sim_type_named(str_after(name.stem, gap + 1 - name.stem.data)) : SIM_NONE;
        if (!type)
            break;
        memmove(name.types + 1, name.types, name.type_count++);
        name.types[0] = type;
        name.stem.size = gap - name.stem.data;
    }
    return name;
}

enum sim_type sim_target_type(const struct isa_target *target, enum sim_type type)
{
    if (isa_has(target, FEATURE_FP8_OCP))
        return type;
    return type == SIM_FP8 ? SIM_FP8_FNUZ : type == SIM_BF8 ? SIM_BF8_FNUZ : type;
}

bool sim_has_registers(const struct sim_launch *launch, unsigned first, unsigned count)
{
    if (first >= ISA_AGPR0)
        return first + count <= ISA_AGPR0 + launch->agpr_count;
    if (first >= ISA_VGPR0)
        return first + count <= ISA_VGPR0 + launch->vgpr_count;
    if (isa_is_sgpr(first))
        return first + count <= ISA_SGPR0 + launch->sgpr_count;
    return first + count <= ISA_VGPR0;
}

static void add_ranges(const struct sim_wave *wave, struct sim_step *step,
                       const struct isa_range *ranges, unsigned count)
{
    for (const struct isa_range *range = ranges; range < ranges + count; range++) {
        if (!sim_has_registers(wave->group->launch, range->first, range->count))
            sim_fault(wave, "%s lies beyond the registers that the kernel declares",
                      sim_register_name(wave, range->first + range->count - 1));
        /* The others cannot be the target of a load. */
        bool is_loadable =
            isa_is_vector(range->first) || (range->first >= ISA_SGPR0 && range->first < ISA_M0);
        if (is_loadable && range->slot != RANGE_KEPT && step->range_count < SIM_MAX_RANGES)
            step->ranges[step->range_count++] = *range;
    }
}

static void list_ranges(const struct sim_wave *wave, struct sim_step *step)
{
    struct isa_accesses accesses[2];
    unsigned count = step->inst->encoding == ENCODING_VOPD_X ? 2 : 1;
    step->range_count = 0;
    for (unsigned i = 0; i < count; i++) {
        struct isa_inst inst = step->inst[i];
        if (isa_is(inst.op, IS_LOAD) && !isa_is(inst.op, IS_ATOMIC))
            inst.uses[SLOT_DATA] = ISA_NONE; /* a d16 load does not need the half that it keeps */
        isa_list_accesses(wave->target, &inst, &accesses[i]);
        add_ranges(wave, step, accesses[i].writes, accesses[i].write_count);
    }
    step->write_count = step->range_count;
    for (unsigned i = 0; i < count; i++)
        add_ranges(wave, step, accesses[i].reads, accesses[i].read_count);
}

sim_action *sim_plan_action(const struct isa_target *target, struct sim_step *step)
{
    unsigned op = step->inst->op;
    struct sim_name name = sim_parse_name(isa_op_name(op));
    step->is_counted = true;
    if (isa_is(op, IS_MFMA | IS_WMMA))
        return sim_plan_matrix(target, &name, step);
    sim_action *action = isa_is(op, IS_SALU | IS_VALU) ? sim_plan_alu(target, &name, step) : NULL;
    if (!action)
        action = sim_plan_lanes(step);
    if (!action)
        action = sim_plan_control(target, &name, step);
    if (!action)
        action = (isa_is(op, IS_VALU) ? sim_plan_conversion : sim_plan_access)(target, &name, step);
    return action;
}

void sim_plan(const struct sim_wave *wave, struct sim_step *step)
{
    step->run = sim_plan_action(wave->target, step);
    if (!step->run)
        sim_refuse(wave, "this instruction");
    list_ranges(wave, step);
    if (isa_has_dpp(step->inst))
        sim_plan_dpp(step);
}

static struct sim_step *decode(struct sim_wave *wave, uint64_t address)
{
    const struct object_image *image = &wave->group->launch->image;
    uint64_t offset;
    const struct object_section *section =
        &image->object->sections.data[object_image_section(image, address, &offset)];
    if (!(section->flags & SHF_EXECINSTR) || address % 4)
        sim_fault(wave, "execution goes on at %#llx, where there is no code", (long long)address);

    struct sim_step *step = wave->step = arena_new(wave->group->arena, struct sim_step, 1);
    step->address = address;
    step->size = (uint8_t)(4 * isa_decode(wave->target, image->bytes + (address - image->base),
                                          section->bytes.size - offset, step->inst));
    if (!step->size)
        sim_fault(wave, "these bytes are no instruction");
    const char *flaw = isa_check_operands(wave->target, step->inst);
    /* LLVM lets a wide multiply overlap the half of its addend that is undefined. */
    bool is_wide_multiply = step->inst->op == V_MAD_U64_U32 || step->inst->op == V_MAD_I64_I32;
    if (flaw && !(is_wide_multiply && strstr(flaw, "overlap")))
        sim_fault(wave, "illegal instruction: %s", flaw);
    if (isa_has_dpp(step->inst) && isa_dpp_moves_second_source(wave->target, step->inst->op))
        sim_fault(wave, "the manual has DPP move the first source here, and the GPU the second");
    sim_plan(wave, step);
    hazard_describe(&wave->group->hazard_model, step->inst, &step->hazards);
    step->hazards.tag = wave->group->steps.count;
    return step;
}

struct sim_step *sim_step_at(struct sim_wave *wave, uint64_t address)
{
    struct sim_group *group = wave->group;
    uint32_t *number = map_slot(group->arena, &group->step_by_address, address);
    if (!*number) {
        struct sim_step *step = decode(wave, address);
        vec_push(group->arena, &group->steps, step);
        *number = group->steps.count;
    }
    return group->steps.data[*number - 1];
}
