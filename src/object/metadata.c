#include "object/metadata.h"

#include "object/descriptor.h"
#include "object/msgpack.h"

enum { NOTE_AMDGPU_METADATA = 32, NOTE_ALIGNMENT = 4 };
#define NOTE_OWNER "AMDGPU"

static const struct {
    char name[28];
    uint8_t offset, size;
} arg_kinds[] = {
#define X(id, name, offset, size) {#name, offset, size},
    OBJECT_ARG_KINDS(X)
#undef X
};

struct object_arg object_hidden_arg(enum object_arg_kind kind, uint32_t block_offset)
{
    return (struct object_arg){.kind = kind,
                               .offset = block_offset + arg_kinds[kind].offset,
                               .size = arg_kinds[kind].size};
}

/* A kernel, with the values that the metadata repeats from elsewhere. */
struct kernel_entry {
    struct object_kernel kernel;
    struct str symbol;
    uint32_t wavefront_size;
};

enum field_type { NUMBER, BOOLEAN, NUMBER_AS_BOOLEAN, TEXT, PAIR, TRIPLE, ARG_KIND, ARGS };
enum presence { ALWAYS, IF_SET, IF_AGPRS, FROM_V5, IF_RDNA_FROM_V5 };

struct field {
    char key[32];
    uint16_t member;
    uint8_t type, presence;
};

#define ARG(member) offsetof(struct object_arg, member)
#define ENTRY(member) offsetof(struct kernel_entry, member)
#define KERNEL(member) ENTRY(kernel.member)

/* Both tables are sorted by key, as LLVM writes its maps. */
static const struct field arg_fields[] = {
    {".access", ARG(access), TEXT, IF_SET},
    {".actual_access", ARG(actual_access), TEXT, IF_SET},
    {".address_space", ARG(address_space), TEXT, IF_SET},
    {".is_const", ARG(is_const), BOOLEAN, IF_SET},
    {".is_pipe", ARG(is_pipe), BOOLEAN, IF_SET},
    {".is_restrict", ARG(is_restrict), BOOLEAN, IF_SET},
    {".is_volatile", ARG(is_volatile), BOOLEAN, IF_SET},
    {".name", ARG(name), TEXT, IF_SET},
    {".offset", ARG(offset), NUMBER, ALWAYS},
    {".pointee_align", ARG(pointee_align), NUMBER, IF_SET},
    {".size", ARG(size), NUMBER, ALWAYS},
    {".type_name", ARG(type_name), TEXT, IF_SET},
    {".value_kind", ARG(kind), ARG_KIND, ALWAYS},
};

static const struct field kernel_fields[] = {
    {".agpr_count", KERNEL(agpr_count), NUMBER, IF_AGPRS},
    {".args", KERNEL(args.count), ARGS, ALWAYS},
    {".device_enqueue_symbol", KERNEL(device_enqueue_symbol), TEXT, IF_SET},
    {".group_segment_fixed_size", KERNEL(descriptor.group_segment_fixed_size), NUMBER, ALWAYS},
    {".kernarg_segment_align", KERNEL(kernarg_segment_align), NUMBER, ALWAYS},
    {".kernarg_segment_size", KERNEL(descriptor.kernarg_size), NUMBER, ALWAYS},
    {".kind", KERNEL(kind), TEXT, IF_SET},
    {".language", KERNEL(language), TEXT, IF_SET},
    {".language_version", KERNEL(language_version), PAIR, IF_SET},
    {".max_flat_workgroup_size", KERNEL(max_flat_workgroup_size), NUMBER, ALWAYS},
    {".max_num_workgroups_x", KERNEL(max_num_workgroups[0]), NUMBER, IF_SET},
    {".max_num_workgroups_y", KERNEL(max_num_workgroups[1]), NUMBER, IF_SET},
    {".max_num_workgroups_z", KERNEL(max_num_workgroups[2]), NUMBER, IF_SET},
    {".name", KERNEL(name), TEXT, ALWAYS},
    {".private_segment_fixed_size", KERNEL(descriptor.private_segment_fixed_size), NUMBER, ALWAYS},
    {".reqd_workgroup_size", KERNEL(reqd_workgroup_size), TRIPLE, IF_SET},
    {".sgpr_count", KERNEL(sgpr_count), NUMBER, ALWAYS},
    {".sgpr_spill_count", KERNEL(sgpr_spill_count), NUMBER, ALWAYS},
    {".symbol", ENTRY(symbol), TEXT, ALWAYS},
    {".uniform_work_group_size", KERNEL(uniform_work_group_size), NUMBER, IF_SET},
    {".uses_dynamic_stack", KERNEL(descriptor.uses_dynamic_stack), NUMBER_AS_BOOLEAN, FROM_V5},
    {".vec_type_hint", KERNEL(vec_type_hint), TEXT, IF_SET},
    {".vgpr_count", KERNEL(vgpr_count), NUMBER, ALWAYS},
    {".vgpr_spill_count", KERNEL(vgpr_spill_count), NUMBER, ALWAYS},
    {".wavefront_size", ENTRY(wavefront_size), NUMBER, ALWAYS},
    {".workgroup_processor_mode", KERNEL(descriptor.workgroup_processor_mode), NUMBER,
     IF_RDNA_FROM_V5},
    {".workgroup_size_hint", KERNEL(workgroup_size_hint), TRIPLE, IF_SET},
};

static uint32_t length_of(const struct field *field)
{
    return field->type == PAIR ? 2 : 3;
}

/* Writing */

static bool is_present(const struct object *object, const struct field *field, const void *record)
{
    const void *member = (const char *)record + field->member;
    switch (field->presence) {
    case ALWAYS:
        return true;
    case IF_AGPRS:
        return isa_has(object->target, FEATURE_AGPRS);
    case FROM_V5:
        return object->version >= 5;
    case IF_RDNA_FROM_V5:
        return object->version >= 5 && object->target->generation >= GFX10;
    default:
        if (field->type == TEXT)
            return ((const struct str *)member)->size;
        return field->type == BOOLEAN ? *(const bool *)member : *(const uint32_t *)member;
    }
}

static void write_value(struct buffer *out, const struct field *field, const void *member)
{
    const uint32_t *numbers = member;
    switch (field->type) {
    case NUMBER:
        msgpack_put_unsigned(out, numbers[0]);
        break;
    case BOOLEAN:
        msgpack_put_boolean(out, *(const bool *)member);
        break;
    case NUMBER_AS_BOOLEAN:
        msgpack_put_boolean(out, numbers[0]);
        break;
    case TEXT:
        msgpack_put_string(out, *(const struct str *)member);
        break;
    case ARG_KIND:
        msgpack_put_string(out, str_of(arg_kinds[numbers[0]].name));
        break;
    case ARGS:
        msgpack_put_array(out, numbers[0]);
        break;
    default:
        msgpack_put_array(out, length_of(field));
        for (uint32_t i = 0; i < length_of(field); i++)
            msgpack_put_unsigned(out, numbers[i]);
    }
}

static void write_record(const struct object *object, struct buffer *out,
                         const struct field *fields, size_t field_count, const void *record)
{
    uint64_t present = 0;
    for (size_t i = 0; i < field_count; i++)
        present |= (uint64_t)is_present(object, &fields[i], record) << i;
    msgpack_put_map(out, count_ones(present));
    for (; present; present &= present - 1) {
        const struct field *field = &fields[trailing_zeros(present)];
        msgpack_put_string(out, str_of(field->key));
        write_value(out, field, (const char *)record + field->member);
        const struct kernel_entry *entry = record;
        for (uint32_t i = 0; field->type == ARGS && i < entry->kernel.args.count; i++)
            write_record(object, out, arg_fields, COUNT_OF(arg_fields),
                         &entry->kernel.args.data[i]);
    }
}

static void write_kernels(const struct object *object, struct buffer *out)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < object->kernels.count; i++)
        count += object->kernels.data[i].has_metadata;
    msgpack_put_array(out, count);
    for (uint32_t i = 0; i < object->kernels.count; i++) {
        const struct object_kernel *kernel = &object->kernels.data[i];
        struct kernel_entry entry = {*kernel, object->symbols.data[kernel->descriptor_symbol].name,
                                     kernel->descriptor.wavefront_size32 ? 32 : 64};
        if (kernel->has_metadata)
            write_record(object, out, kernel_fields, COUNT_OF(kernel_fields), &entry);
    }
}

void object_write_metadata(struct object *object)
{
    struct buffer target = {.arena = object->arena}, out = {.arena = object->arena};
    buffer_put_text(&target, OBJECT_TRIPLE "--");
    isa_put_target_id(&target, object->target);

    msgpack_put_map(&out, object->printf_formats.count ? 4 : 3);
    msgpack_put_string(&out, STR("amdhsa.kernels"));
    write_kernels(object, &out);
    if (object->printf_formats.count) {
        msgpack_put_string(&out, STR("amdhsa.printf"));
        msgpack_put_array(&out, object->printf_formats.count);
        for (uint32_t i = 0; i < object->printf_formats.count; i++)
            msgpack_put_string(&out, object->printf_formats.data[i]);
    }
    msgpack_put_string(&out, STR("amdhsa.target"));
    msgpack_put_string(&out, buffer_str(&target));
    msgpack_put_string(&out, STR("amdhsa.version"));
    msgpack_put_array(&out, 2);
    msgpack_put_unsigned(&out, 1);
    msgpack_put_unsigned(&out, object->version >= 5 ? 2 : 1);
    object_add_metadata_note(object, buffer_str(&out));
}

void object_add_metadata_note(struct object *object, struct str msgpack)
{
    uint32_t index = object_section(object, STR(".note"));
    struct object_section *notes = &object->sections.data[index];
    notes->type = SHT_NOTE;
    notes->flags = SHF_ALLOC;
    object_align(object, index, NOTE_ALIGNMENT);
    Elf64_Nhdr header = {sizeof NOTE_OWNER, (uint32_t)msgpack.size, NOTE_AMDGPU_METADATA};
    buffer_put(&notes->bytes, &header, sizeof header);
    buffer_put(&notes->bytes, NOTE_OWNER, sizeof NOTE_OWNER);
    buffer_align(&notes->bytes, NOTE_ALIGNMENT);
    buffer_put_str(&notes->bytes, msgpack);
    buffer_align(&notes->bytes, NOTE_ALIGNMENT);
}

/* Reading */

static struct str take_padded(struct cursor *notes, uint64_t size)
{
    struct str bytes = cursor_take(notes, size);
    cursor_take(notes, MIN(-size % NOTE_ALIGNMENT, notes->rest.size));
    return bytes;
}

struct str object_next_metadata_note(struct cursor *notes)
{
    while (notes->rest.size) {
        uint64_t owner_size = cursor_integer(notes, 4), size = cursor_integer(notes, 4);
        uint64_t type = cursor_integer(notes, 4);
        struct str owner = take_padded(notes, owner_size), contents = take_padded(notes, size);
        if (type == NOTE_AMDGPU_METADATA && str_starts_with(owner, NOTE_OWNER))
            return contents;
    }
    return STR("");
}

static uint32_t number_of(struct msgpack_node node)
{
    return node.kind == MSGPACK_UNSIGNED || node.kind == MSGPACK_BOOLEAN
               ? (uint32_t)MIN(node.number, UINT32_MAX)
               : 0;
}

static struct str text_of(struct msgpack_node node)
{
    return node.kind == MSGPACK_STRING ? node.text : STR("");
}

static uint32_t arg_kind_named(struct str name)
{
    for (uint32_t kind = 0; kind < OBJECT_ARG_KIND_COUNT; kind++) {
        if (str_is(name, arg_kinds[kind].name))
            return kind;
    }
    return str_starts_with(name, "hidden_") ? OBJECT_ARG_HIDDEN_NONE : OBJECT_ARG_BY_VALUE;
}

static void read_record(struct msgpack_node map, const struct field *fields, size_t field_count,
                        void *record)
{
    for (const struct field *field = fields; field < fields + field_count; field++) {
        struct msgpack_node node = msgpack_get(map, field->key);
        void *member = (char *)record + field->member;
        uint32_t *numbers = member;
        if (field->type == NUMBER || field->type == NUMBER_AS_BOOLEAN)
            numbers[0] = number_of(node);
        else if (field->type == BOOLEAN)
            *(bool *)member = number_of(node);
        else if (field->type == TEXT)
            *(struct str *)member = text_of(node);
        else if (field->type == ARG_KIND)
            numbers[0] = arg_kind_named(text_of(node));
        for (uint32_t i = 0; (field->type == PAIR || field->type == TRIPLE) &&
                             i < MIN(node.child_count, length_of(field));
             i++)
            numbers[i] = number_of(node.children[i]);
    }
}

/* `kernel_of` leads from a descriptor's symbol to its kernel, plus one. */
static void read_kernel(struct object *object, struct msgpack_node map, const uint32_t *kernel_of)
{
    struct kernel_entry entry = {0};
    read_record(map, kernel_fields, COUNT_OF(kernel_fields), &entry);
    uint32_t index = kernel_of[object_find_symbol(object, entry.symbol)];
    if (!index)
        return;
    struct object_kernel *kernel = &object->kernels.data[index - 1];
    /* Hand-written descriptors often leave the size out, and runtimes take it from here. */
    if (!kernel->descriptor.kernarg_size)
        kernel->descriptor.kernarg_size = entry.kernel.descriptor.kernarg_size;
    entry.kernel.descriptor = kernel->descriptor;
    entry.kernel.entry_symbol = kernel->entry_symbol;
    entry.kernel.descriptor_symbol = kernel->descriptor_symbol;
    entry.kernel.has_metadata = true;
    *kernel = entry.kernel;

    struct msgpack_node args = msgpack_get(map, ".args");
    for (uint32_t i = 0; i < args.child_count; i++) {
        struct object_arg arg = {0};
        read_record(args.children[i], arg_fields, COUNT_OF(arg_fields), &arg);
        vec_push(object->arena, &kernel->args, arg);
    }
}

static void read_notes(struct object *object, const struct source *file, struct str section,
                       const uint32_t *kernel_of)
{
    struct cursor notes = cursor_at(section, 0);
    for (struct str bytes; (bytes = object_next_metadata_note(&notes)).size;) {
        struct msgpack_node root;
        if (!msgpack_parse(object->arena, bytes, &root))
            diag_fail_at(object->arena->diag, file, NULL, "the metadata note is malformed");
        struct msgpack_node kernels = msgpack_get(root, "amdhsa.kernels");
        for (uint32_t i = 0; i < kernels.child_count; i++)
            read_kernel(object, kernels.children[i], kernel_of);
        struct msgpack_node formats = msgpack_get(root, "amdhsa.printf");
        for (uint32_t i = 0; i < formats.child_count; i++)
            vec_push(object->arena, &object->printf_formats, text_of(formats.children[i]));
    }
}

/* The symbol of the code that a descriptor leads to. It is added if the file has none there. */
static uint32_t find_entry(struct object *object, struct object_symbol descriptor, struct str name)
{
    const struct object_section *section = &object->sections.data[descriptor.section];
    uint64_t field = descriptor.value + OBJECT_ENTRY_FIELD;
    const struct object_relocation *relocation = object_relocation_at(section, field);
    struct object_symbol entry = {.name = name, .type = STT_FUNC, .section = descriptor.section};
    if (relocation && !object->is_linked) {
        const struct object_symbol *base = &object->symbols.data[relocation->symbol];
        entry.section = base->section;
        entry.value = base->value + (uint64_t)relocation->addend - OBJECT_ENTRY_FIELD;
    } else {
        memcpy(&entry.value, section->bytes.data + field, sizeof entry.value);
        entry.value += section->address + descriptor.value;
        if (object->is_linked)
            entry.section = object_section_at(object, entry.value, &entry.value);
    }
    if (entry.section >= OBJECT_LDS ||
        entry.value >= object_contents(&object->sections.data[entry.section]).size)
        return 0;
    uint32_t named = object_find_symbol(object, name);
    const struct object_symbol *symbol = &object->symbols.data[named];
    return symbol->section == entry.section && symbol->value == entry.value
               ? named
               : object_add_symbol(object, entry);
}

static bool is_descriptor(const struct object *object, const struct object_symbol *symbol)
{
    if (symbol->section >= OBJECT_LDS || symbol->name.size <= 3 ||
        !str_is(str_after(symbol->name, symbol->name.size - 3), ".kd"))
        return false;
    struct str contents = object_contents(&object->sections.data[symbol->section]);
    return cursor_at(contents, symbol->value).rest.size >= OBJECT_DESCRIPTOR_SIZE;
}

void object_read_kernels(struct object *object, const struct source *file)
{
    uint32_t symbol_count = object->symbols.count;
    uint32_t *kernel_of = arena_new(object->arena, uint32_t, 2 * (size_t)symbol_count);
    for (uint32_t i = 1; i < symbol_count; i++) {
        struct object_symbol symbol = object->symbols.data[i];
        if (!is_descriptor(object, &symbol))
            continue;
        struct object_kernel kernel = {
            .name = {symbol.name.data, symbol.name.size - 3},
            .descriptor_symbol = i,
            .descriptor = object_descriptor_unpack(
                object->target, object->sections.data[symbol.section].bytes.data + symbol.value),
        };
        kernel.entry_symbol = find_entry(object, symbol, kernel.name);
        if (!kernel.entry_symbol)
            continue;
        vec_push(object->arena, &object->kernels, kernel);
        kernel_of[i] = object->kernels.count;
    }
    for (uint32_t i = 1; i < object->sections.count; i++) {
        if (object->sections.data[i].type == SHT_NOTE)
            read_notes(object, file, object_contents(&object->sections.data[i]), kernel_of);
    }
}
