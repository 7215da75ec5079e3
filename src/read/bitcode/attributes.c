/* Attributes. A list names groups, and a group is for one parameter, the result or the function. */
#include "read/bitcode/parser.h"
#include "read/metadata.h"

enum form {
    FORM_FLAG,
    FORM_NUMBER,
    FORM_STRING = 3,
    FORM_STRING_PAIR,
    FORM_NO_TYPE,
    FORM_TYPE,
    FORM_RANGE,
    FORM_RANGES
};
enum { KEY_ALIGN = 1, KEY_RANGE = 92, KEY_DENORMAL_ENVIRONMENT = 106 };

static const struct {
    uint8_t key;
    uint16_t flags; /* of a parameter */
    char word[13];  /* of a function */
} meanings[] = {
    {2, 0, "alwaysinline"},
    {3, IR_PARAMETER_BYVAL, ""},
    {5, IR_PARAMETER_INREG, ""},
    {6, 0, "minsize"},
    {7, 0, "naked"},
    {9, IR_PARAMETER_NOALIAS, ""},
    {14, 0, "noinline"},
    {17, 0, "noreturn"},
    {18, 0, "nounwind"},
    {19, 0, "optsize"},
    {20, IR_PARAMETER_READONLY | IR_PARAMETER_WRITEONLY, ""},
    {21, IR_PARAMETER_READONLY, ""},
    {24, IR_PARAMETER_SIGNEXT, ""},
    {29, IR_PARAMETER_SRET, ""},
    {34, IR_PARAMETER_ZEROEXT, ""},
    {37, 0, "optnone"},
    {39, IR_PARAMETER_NONNULL, ""},
    {43, 0, "convergent"},
    {48, 0, "norecurse"},
    {52, IR_PARAMETER_WRITEONLY, ""},
    {54, 0, "strictfp"},
    {69, IR_PARAMETER_BYREF, ""},
    {71, 0, "nocallback"},
};

void bitcode_read_groups(struct bitcode *code)
{
    struct arena *arena = code->reader->arena;
    bitcode_records records = {0};
    bitcode_read_block(&code->stream, BLOCK_ATTRIBUTE_GROUPS, arena, &records);
    for (uint32_t i = 0; i < records.count; i++) {
        bitcode_require(code->reader, records.data[i].count >= 2);
        vec_push(arena, &code->groups, (struct bitcode_group){.record = records.data[i]});
        *map_slot(arena, &code->group_numbers, records.data[i].operands[0]) = code->groups.count;
    }
}

static struct str take_string(struct bitcode_cursor *cursor)
{
    size_t size = 0;
    while (size < bitcode_left(cursor) && cursor->next[size])
        size++;
    struct str text = bitcode_take_text(cursor, size);
    bitcode_take(cursor);
    return text;
}

static uint8_t take_range(struct bitcode_cursor *cursor, uint64_t bits)
{
    uint64_t first = bitcode_take(cursor);
    if (bits <= 64)
        return read_range_bits(bitcode_signed(first) & low_mask((unsigned)bits),
                               bitcode_signed(bitcode_take(cursor)) & low_mask((unsigned)bits));
    for (uint64_t words = (first & UINT32_MAX) + (first >> 32); words > 0; words--)
        bitcode_take(cursor);
    return 0;
}

/* Two bits each: the output and input modes, then the same for f32. */
static void take_denormal_environment(struct reader *reader, struct bitcode_group *group,
                                      uint64_t modes)
{
    for (unsigned only_f32 = 0; only_f32 < 2; only_f32++, modes >>= 4) {
        struct ir_attribute attribute =
            read_denormal_attribute(reader, only_f32, modes & 3, modes >> 2 & 3);
        vec_push(reader->arena, &group->attributes, attribute);
    }
}

/* Gives the flags that the key stands for. */
static unsigned take_key(struct reader *reader, struct bitcode_group *group, uint64_t key)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].key != key)
            continue;
        if (meanings[i].word[0])
            vec_push(reader->arena, &group->attributes,
                     (struct ir_attribute){str_of(meanings[i].word), STR("")});
        return meanings[i].flags;
    }
    return 0;
}

static void take_attribute(struct bitcode_cursor *cursor, struct bitcode_group *group)
{
    struct reader *reader = cursor->code->reader;
    uint64_t form = bitcode_take(cursor);
    if (form == FORM_STRING || form == FORM_STRING_PAIR) {
        struct ir_attribute attribute = {take_string(cursor), STR("")};
        read_check_attribute(reader, attribute.key);
        if (form == FORM_STRING_PAIR)
            attribute.value = take_string(cursor);
        vec_push(reader->arena, &group->attributes, attribute);
        return;
    }
    bitcode_require(reader, form <= FORM_RANGES);
    uint64_t key = bitcode_take(cursor);
    unsigned flags = take_key(reader, group, key);
    group->parameter.flags |= flags;
    uint64_t number = form == FORM_FLAG || form == FORM_NO_TYPE ? 0 : bitcode_take(cursor);
    if (form == FORM_TYPE && flags) {
        group->parameter.pointee = bitcode_type(cursor->code, number);
    } else if (form == FORM_RANGE) {
        uint8_t bits = take_range(cursor, number);
        group->range_bits = key == KEY_RANGE ? bits : group->range_bits;
    } else if (form == FORM_RANGES) {
        for (uint64_t bits = bitcode_take(cursor); number > 0; number--)
            take_range(cursor, bits);
    } else if (key == KEY_ALIGN) {
        group->parameter.alignment = 1u << read_alignment_log2(reader, number);
    } else if (key == KEY_DENORMAL_ENVIRONMENT) {
        take_denormal_environment(reader, group, number);
    }
}

static const struct bitcode_group *group_of(struct bitcode *code, uint64_t number)
{
    uint32_t index = map_get(&code->group_numbers, number);
    bitcode_require(code->reader, index);
    struct bitcode_group *group = &code->groups.data[index - 1];
    if (!group->parsed) {
        struct bitcode_cursor cursor = bitcode_open(code, group->record);
        for (cursor.next += 2; bitcode_left(&cursor);)
            take_attribute(&cursor, group);
        group->parsed = true;
    }
    return group;
}

const struct bitcode_group *bitcode_apply_attributes(struct bitcode *code, uint64_t list,
                                                     struct ir_signature *signature,
                                                     uint8_t *ranges, uint32_t range_count)
{
    const struct bitcode_group *own = NULL;
    bitcode_require(code->reader, list <= code->attribute_lists.count);
    for (uint32_t i = 0; list && i < code->attribute_lists.data[list - 1].count; i++) {
        const struct bitcode_group *group =
            group_of(code, code->attribute_lists.data[list - 1].operands[i]);
        uint64_t position = group->record.operands[1];
        if (position == UINT32_MAX)
            own = group;
        if (position > signature->count)
            continue;
        struct ir_parameter *parameter =
            position ? &signature->parameters[position - 1] : &signature->result;
        parameter->flags = group->parameter.flags;
        parameter->pointee = group->parameter.pointee;
        parameter->alignment = group->parameter.alignment;
        if (position < range_count)
            ranges[position] = group->range_bits;
    }
    return own;
}
