#include "finish/stream.h"

void finish_add(struct finish_stream *stream, struct isa_inst inst, uint32_t aux, uint8_t flags)
{
    struct isa_inst *copy = arena_new_uninit(stream->arena, struct isa_inst, 1);
    *copy = inst;
    uint32_t location = stream->items.count ? vec_last(&stream->items).location : 0;
    vec_push(stream->arena, &stream->items,
             (struct finish_item){.inst = copy, .aux = aux, .location = location, .flags = flags});
}

struct finish_module {
    struct object *object;
    struct finish_options options;
    struct isa_target target; /* of the last function, which the model is for */
    struct hazard_model model;
};

struct finish_module *finish_begin_module(struct object *object, struct finish_options options)
{
    struct finish_module *module = arena_new(object->arena, struct finish_module, 1);
    module->object = object;
    module->options = options;
    return module;
}

static bool is_same_target(const struct isa_target *a, const struct isa_target *b)
{
    return a->gpu == b->gpu && a->features == b->features && a->wave_size == b->wave_size &&
           a->xnack == b->xnack;
}

static struct hazard_model *model_for(struct finish_module *module, const struct isa_target *target,
                                      struct arena *scratch)
{
    bool is_known = is_same_target(target, &module->target);
    module->target = *target;
    if (!is_known)
        hazard_model_init(&module->model, module->object->arena, &module->target, true);
    hazard_model_reuse(&module->model, scratch);
    return &module->model;
}

static bool try_to_emit(struct finish_stream *stream, struct object *object, uint32_t section)
{
    struct arena_mark mark = arena_mark(stream->arena);
    finish_find_fixes(stream);
    bool all_branches_reach = finish_emit(stream, object, section);
    arena_rewind(stream->arena, mark);
    return all_branches_reach;
}

void finish_function(struct finish_module *module, struct mir_code *code, uint32_t section,
                     struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct finish_stream stream = {.arena = scratch,
                                   .target = code->func->target,
                                   .options = &module->options,
                                   .code = code,
                                   .model = model_for(module, code->func->target, scratch)};
    finish_lay_out(&stream);

    finish_describe(&stream, 0, vec_extend(scratch, &stream.described, stream.items.count));
    if (!module->options.keeps_order)
        finish_reorder(&stream);
    while (!try_to_emit(&stream, module->object, section))
        finish_lengthen_branches(&stream);
    arena_rewind(scratch, mark);
}
