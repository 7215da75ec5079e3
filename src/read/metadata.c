#include "read/metadata.h"

#include "base/buffer.h"

#define SETS(flag) (READ_FIRST_FLAG + __builtin_ctz(flag))

static const struct {
    char name[31];
    uint8_t kind;
} attachments[] = {
    {"amdgpu.noclobber", SETS(IR_ACCESS_NO_CLOBBER)},
    {"noalias", READ_NOALIAS},
    {"alias.scope", READ_ALIAS_SCOPE},
    {"fpmath", READ_FPMATH},
    {"range", READ_RANGE},
    {"noalias.addrspace", READ_NOALIAS_SPACE},
    {"mmra", READ_MMRA},
    {"nontemporal", SETS(IR_ACCESS_NONTEMPORAL)},
    {"invariant.load", SETS(IR_ACCESS_INVARIANT)},
    {"amdgpu.last.use", SETS(IR_ACCESS_LAST_USE)},
    {"amdgpu.no.fine.grained.memory", SETS(IR_ACCESS_NO_FINE_GRAINED)},
    {"amdgpu.no.remote.memory", SETS(IR_ACCESS_NO_REMOTE)},
    {"amdgpu.ignore.denormal.mode", SETS(IR_ACCESS_IGNORE_DENORMALS)},
};

unsigned read_attachment_kind(struct str name)
{
    for (size_t i = 0; name.size && i < COUNT_OF(attachments); i++)
        if (attachments[i].name[0] == name.data[0] && str_is(name, attachments[i].name))
            return attachments[i].kind;
    return READ_IGNORED;
}

static struct read_tuple *tuple_of(struct reader *reader, uint32_t node)
{
    return reader->unit->tuple(reader->unit, node);
}

static bool has_item(const struct read_tuple *tuple, uint32_t index, enum read_item_kind kind)
{
    return index < tuple->count && tuple->items[index].kind == kind;
}

uint8_t read_range_bits(uint64_t low, uint64_t high)
{
    return low < high ? (uint8_t)MAX(bit_length(high - 1), 1) : 0;
}

static uint8_t range_bits(struct reader *reader, const struct read_tuple *ranges)
{
    uint8_t widest = 0;
    for (uint32_t i = 0; i < ranges->count; i += 2) {
        if (!has_item(ranges, i, READ_NUMBER) || !has_item(ranges, i + 1, READ_NUMBER) ||
            read_info(reader, ranges->items[i].type)->bits > 64)
            return 0;
        uint8_t bits = read_range_bits(ranges->items[i].bits, ranges->items[i + 1].bits);
        if (!bits)
            return 0;
        widest = MAX(widest, bits);
    }
    return widest;
}

static bool excludes_private(const struct read_tuple *ranges)
{
    for (uint32_t i = 0; has_item(ranges, i, READ_NUMBER) && has_item(ranges, i + 1, READ_NUMBER);
         i += 2)
        if (ranges->items[i].bits <= IR_SPACE_PRIVATE &&
            IR_SPACE_PRIVATE < ranges->items[i + 1].bits)
            return true;
    return false;
}

static uint32_t identity_of(struct reader *reader, struct read_tuple *tuple)
{
    if (!tuple->identity)
        tuple->identity = ++reader->scope_count;
    return tuple->identity;
}

static uint32_t alias_scopes(struct reader *reader, struct read_tuple *list)
{
    if (list->scopes || list->count == 0)
        return list->scopes;
    vec_u32 *words = &reader->module->words;
    uint32_t first = words->count;
    vec_push(reader->arena, words, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        read_require(reader, has_item(list, i, READ_NODE), "an alias scope must be a node");
        struct read_tuple *scope = tuple_of(reader, list->items[i].node);
        read_require(reader, has_item(scope, 1, READ_NODE), "an alias scope must name its domain");
        uint32_t domain = identity_of(reader, tuple_of(reader, scope->items[1].node));
        vec_push(reader->arena, words, domain);
        vec_push(reader->arena, words, identity_of(reader, scope));
    }
    return list->scopes = first;
}

static uint16_t fenced_space(const struct read_tuple *tag)
{
    if (!has_item(tag, 0, READ_STRING) || !has_item(tag, 1, READ_STRING))
        return 0;
    if (!str_is(tag->items[0].text, "amdgpu-synchronize-as") &&
        !str_is(tag->items[0].text, "amdgpu-as"))
        return 0;
    if (str_is(tag->items[1].text, "local"))
        return IR_ACCESS_FENCE_LDS;
    return str_is(tag->items[1].text, "global") ? IR_ACCESS_FENCE_GLOBAL : 0;
}

/* The node is one tag, or a list of them. */
static uint16_t fenced_spaces(struct reader *reader, const struct read_tuple *tags)
{
    uint16_t flags = fenced_space(tags);
    for (uint32_t i = 0; has_item(tags, i, READ_NODE); i++)
        flags |= fenced_space(tuple_of(reader, tags->items[i].node));
    return flags;
}

void read_attach(struct reader *reader, unsigned kind, uint32_t node)
{
    struct read_notes *notes = &reader->notes;
    if (kind >= READ_FIRST_FLAG)
        notes->access_flags |= 1u << (kind - READ_FIRST_FLAG);
    if (kind >= READ_FIRST_FLAG || kind == READ_IGNORED)
        return;
    struct read_tuple *tuple = tuple_of(reader, node);
    switch (kind) {
    case READ_RANGE:
        notes->range_bits = range_bits(reader, tuple);
        break;
    case READ_FPMATH:
        if (has_item(tuple, 0, READ_NUMBER) && tuple->items[0].type == IR_F32) {
            uint32_t bits = (uint32_t)tuple->items[0].bits;
            memcpy(&notes->ulps, &bits, sizeof bits);
        }
        break;
    case READ_ALIAS_SCOPE:
        notes->scopes = alias_scopes(reader, tuple);
        break;
    case READ_NOALIAS:
        notes->noalias_scopes = alias_scopes(reader, tuple);
        break;
    case READ_NOALIAS_SPACE:
        notes->access_flags |= excludes_private(tuple) ? IR_ACCESS_NOT_PRIVATE : 0;
        break;
    default:
        notes->access_flags |= fenced_spaces(reader, tuple);
    }
}

bool read_is_annotation(struct str name)
{
    return str_starts_with(name, "kernel_arg_") || str_is(name, "reqd_work_group_size") ||
           str_is(name, "work_group_size_hint") || str_is(name, "vec_type_hint");
}

void read_annotate(struct reader *reader, struct str name, uint32_t node)
{
    const struct read_tuple *tuple = tuple_of(reader, node);
    struct ir_annotation *annotations =
        tuple->count ? vec_extend(reader->arena, &reader->func->annotations, tuple->count) : NULL;
    for (uint32_t i = 0; i < tuple->count; i++) {
        const struct read_item *item = &tuple->items[i];
        annotations[i] =
            (struct ir_annotation){name, i, item->text, (int64_t)item->bits, item->type};
    }
}

void read_attach_to_lds(struct reader *reader, struct ir_global *variable, struct str name,
                        uint32_t node)
{
    if (!str_is(name, "absolute_symbol") || !variable->size) /* dynamic LDS follows the rest */
        return;
    const struct read_tuple *range = tuple_of(reader, node);
    if (has_item(range, 1, READ_NUMBER) && range->items[1].bits - range->items[0].bits == 1) {
        variable->has_fixed_address = true;
        variable->fixed_address = (uint32_t)MIN(range->items[0].bits, UINT32_MAX);
    }
}

bool read_is_module_metadata(struct str name)
{
    return str_is(name, "llvm.module.flags") || str_is(name, "llvm.printf.fmts") ||
           str_is(name, "opencl.ocl.version");
}

static void take_module_flag(struct reader *reader, const struct read_tuple *flag)
{
    if (!has_item(flag, 1, READ_STRING) || !has_item(flag, 2, READ_NUMBER))
        return;
    if (!str_is(flag->items[1].text, "amdhsa_code_object_version") &&
        !str_is(flag->items[1].text, "amdgpu_code_object_version"))
        return;
    uint64_t version = flag->items[2].bits / 100;
    uint32_t *known = &reader->module->code_object_version;
    read_require(reader, version >= 4 && version <= 6,
                 "code object version %llu is not supported; use 4, 5 or 6",
                 (unsigned long long)version);
    read_require(reader, !*known || *known == version,
                 "the inputs are for different code object versions");
    *known = (uint32_t)version;
}

void read_module_metadata(struct reader *reader, struct str name, uint32_t node)
{
    struct ir_module *module = reader->module;
    const struct read_tuple *tuple = tuple_of(reader, node);
    if (str_is(name, "llvm.module.flags")) {
        take_module_flag(reader, tuple);
    } else if (str_is(name, "llvm.printf.fmts")) {
        if (has_item(tuple, 0, READ_STRING))
            vec_push(reader->arena, &module->printf_formats, tuple->items[0].text);
    } else if (!module->opencl_version[0] && has_item(tuple, 1, READ_NUMBER)) {
        module->opencl_version[0] = (uint32_t)tuple->items[0].bits;
        module->opencl_version[1] = (uint32_t)tuple->items[1].bits;
    }
}

uint32_t read_file(struct reader *reader, struct str directory, struct str name)
{
    struct ir_module *module = reader->module;
    for (uint64_t key = hash_mix(hash_str(directory), hash_str(name));; key++) {
        uint32_t *slot = map_slot(reader->arena, &reader->files, key);
        if (!*slot) {
            vec_push(reader->arena, &module->files, (struct ir_file){directory, name});
            *slot = module->files.count;
        }
        const struct ir_file *file = &module->files.data[*slot - 1];
        if (str_equal(file->directory, directory) && str_equal(file->name, name))
            return *slot - 1;
    }
}

uint32_t read_location(struct reader *reader, uint32_t file, uint64_t line, uint64_t column,
                       uint32_t call_site)
{
    if (file == IR_NONE || (call_site && reader->module->locations.data[call_site].file != file))
        return call_site;
    /* LLVM keeps 32 bits of a line, and drops a column that does not fit in 16. */
    struct ir_location location = {file, (uint32_t)line, column >> 16 ? 0 : (uint32_t)column};
    read_require(reader, file <= UINT16_MAX, "debug locations name more than 65,536 files");
    uint32_t *slot = map_slot(reader->arena, &reader->locations,
                              (uint64_t)location.line << 32 | file << 16 | location.column);
    if (!*slot) {
        *slot = reader->module->locations.count;
        vec_push(reader->arena, &reader->module->locations, location);
    }
    return *slot;
}

void read_check_attribute(struct reader *reader, struct str key)
{
    read_require(reader, !str_is(key, "amdgpu-hidden-argument"),
                 "\"amdgpu-hidden-argument\" is internal to LLVM's back end; give wavec the IR "
                 "that llc starts from");
}

struct ir_attribute read_denormal_attribute(struct reader *reader, bool only_f32,
                                            enum read_denormals output, enum read_denormals input)
{
    static const char names[][16] = {"ieee", "preserve-sign", "positive-zero", "dynamic"};
    struct buffer value = {.arena = reader->arena};
    buffer_printf(&value, "%s,%s", names[output], names[input]);
    return (struct ir_attribute){only_f32 ? STR("denormal-fp-math-f32") : STR("denormal-fp-math"),
                                 buffer_str(&value)};
}

void read_sync_scope(struct reader *reader, struct str name, struct ir_access *access)
{
    static const struct {
        char name[15];
        uint8_t scope;
    } scopes[] = {
        {"workgroup", IR_SCOPE_WORKGROUP}, {"agent", IR_SCOPE_AGENT},
        {"wavefront", IR_SCOPE_WAVE},      {"singlethread", IR_SCOPE_THREAD},
        {"cluster", IR_SCOPE_AGENT},       {"", IR_SCOPE_SYSTEM},
    };
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        if (!str_starts_with(name, scopes[i].name))
            continue;
        struct str rest = str_after(name, strlen(scopes[i].name));
        if (rest.size && !str_is(rest, scopes[i].name[0] ? "-one-as" : "one-as"))
            break;
        access->scope = scopes[i].scope;
        access->flags |= rest.size ? IR_ACCESS_ONE_SPACE : 0;
        return;
    }
    read_fail(reader, "unknown synchronization scope '%.*s'", STR_ARG(name));
}
