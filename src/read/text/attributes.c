/* The words around a name or a type: linkage, conventions and attributes. */
#include "read/metadata.h"
#include "read/text/parser.h"

enum prefix_kind { LINKAGE, DECLARES, VISIBILITY, CONVENTION, DSO_LOCAL, IGNORED };

#define PREFIX(kind, value) ((kind) << 8 | (value))

static const struct text_keyword prefixes[] = {
    KEYWORD("amdgpu_kernel", PREFIX(CONVENTION, IR_CONVENTION_KERNEL)),
    KEYWORD("protected", PREFIX(VISIBILITY, IR_PROTECTED)),
    KEYWORD("hidden", PREFIX(VISIBILITY, IR_HIDDEN)),
    KEYWORD("default", PREFIX(VISIBILITY, IR_VISIBLE)),
    KEYWORD("dso_local", PREFIX(DSO_LOCAL, 0)),
    KEYWORD("internal", PREFIX(LINKAGE, IR_INTERNAL)),
    KEYWORD("private", PREFIX(LINKAGE, IR_INTERNAL)),
    KEYWORD("linkonce_odr", PREFIX(LINKAGE, IR_LINK_ONCE)),
    KEYWORD("linkonce", PREFIX(LINKAGE, IR_LINK_ONCE)),
    KEYWORD("weak_odr", PREFIX(LINKAGE, IR_WEAK)),
    KEYWORD("weak", PREFIX(LINKAGE, IR_WEAK)),
    KEYWORD("common", PREFIX(LINKAGE, IR_WEAK)),
    KEYWORD("appending", PREFIX(LINKAGE, IR_APPENDING)),
    KEYWORD("external", PREFIX(DECLARES, IR_EXTERNAL)),
    KEYWORD("available_externally", PREFIX(DECLARES, IR_EXTERNAL)),
    KEYWORD("extern_weak", PREFIX(DECLARES, IR_WEAK)),
    KEYWORD("fastcc", PREFIX(CONVENTION, IR_CONVENTION_C)),
    KEYWORD("ccc", PREFIX(CONVENTION, IR_CONVENTION_C)),
    KEYWORD("coldcc", PREFIX(CONVENTION, IR_CONVENTION_C)),
    KEYWORD("spir_func", PREFIX(CONVENTION, IR_CONVENTION_C)),
    KEYWORD("spir_kernel", PREFIX(CONVENTION, IR_CONVENTION_KERNEL)),
    KEYWORD("amdgpu_gfx", PREFIX(CONVENTION, IR_CONVENTION_GFX)),
    KEYWORD("dso_preemptable", PREFIX(IGNORED, 0)),
    KEYWORD("dllimport", PREFIX(IGNORED, 0)),
    KEYWORD("dllexport", PREFIX(IGNORED, 0)),
    END_OF_KEYWORDS,
};

static bool names_convention(struct str word)
{
    return str_starts_with(word, "amdgpu_") || str_starts_with(word, "ptx_") ||
           (word.size >= 2 &&
            (str_starts_with(word, "cc") || str_is(str_after(word, word.size - 2), "cc")));
}

static void take_other_convention(struct text_lexer *lexer, struct text_prefix *prefix)
{
    struct str word = text_word_at(lexer->at);
    if (!names_convention(word))
        return;
    text_move(lexer, word.data + word.size);
    const char *digits = word.data + 2;
    uint64_t number = str_is(word, "cc") ? text_number(lexer) : text_digits(lexer, &digits);
    if (!str_starts_with(word, "cc") || !read_convention(number, &prefix->convention))
        prefix->foreign_convention = word;
}

struct text_prefix text_prefix(struct text_lexer *lexer)
{
    struct text_prefix prefix = {0};
    for (const struct text_keyword *row; (row = text_accept_keyword(lexer, prefixes));) {
        enum prefix_kind kind = row->value >> 8;
        uint8_t value = row->value & 0xff;
        prefix.linkage = kind == LINKAGE || kind == DECLARES ? value : prefix.linkage;
        prefix.visibility = kind == VISIBILITY ? value : prefix.visibility;
        prefix.convention = kind == CONVENTION ? value : prefix.convention;
        prefix.is_declaration |= kind == DECLARES;
        prefix.dso_local |= kind == DSO_LOCAL;
    }
    take_other_convention(lexer, &prefix);
    return prefix;
}

void text_check_convention(struct text *text, const struct text_prefix *prefix)
{
    read_require(text->reader, !prefix->foreign_convention.size,
                 "the calling convention '%.*s' is not supported; wavec compiles kernels and their "
                 "functions",
                 STR_ARG(prefix->foreign_convention));
}

enum { ALIGN = 1 << 14, RANGE = 1 << 15 };

static const struct text_keyword parameter_words[] = {
    KEYWORD("noundef", 0),
    KEYWORD("align", ALIGN),
    KEYWORD("readonly", IR_PARAMETER_READONLY),
    KEYWORD("captures", 0),
    KEYWORD("writeonly", IR_PARAMETER_WRITEONLY),
    KEYWORD("inreg", IR_PARAMETER_INREG),
    KEYWORD("range", RANGE),
    KEYWORD("noalias", IR_PARAMETER_NOALIAS),
    KEYWORD("nonnull", IR_PARAMETER_NONNULL),
    KEYWORD("readnone", IR_PARAMETER_READONLY | IR_PARAMETER_WRITEONLY),
    KEYWORD("zeroext", IR_PARAMETER_ZEROEXT),
    KEYWORD("signext", IR_PARAMETER_SIGNEXT),
    KEYWORD("byval", IR_PARAMETER_BYVAL),
    KEYWORD("byref", IR_PARAMETER_BYREF),
    KEYWORD("sret", IR_PARAMETER_SRET),
    KEYWORD("elementtype", 0),
    END_OF_KEYWORDS,
};

static uint8_t range_attribute(struct text *text)
{
    struct text_lexer *lexer = &text->lexer;
    text_expect(lexer, '(');
    uint32_t bits = read_info(text->reader, text_type(text))->bits;
    uint64_t bounds[2];
    for (int i = 0; i < 2; i++) {
        bool negative = *lexer->at == '-';
        const char *end = lexer->at + negative;
        uint64_t number = text_digits(lexer, &end);
        bounds[i] = (negative ? -number : number) & low_mask(bits);
        text_move(lexer, end);
        text_expect(lexer, i ? ')' : ',');
    }
    return bits <= 64 ? read_range_bits(bounds[0], bounds[1]) : 0;
}

static uint32_t align_attribute(struct text *text)
{
    bool bracketed = text_accept(&text->lexer, '(');
    uint8_t log2 = read_alignment_log2(text->reader, text_number(&text->lexer));
    if (bracketed)
        text_expect(&text->lexer, ')');
    return 1u << log2;
}

static struct ir_attribute string_attribute(struct text_lexer *lexer)
{
    struct ir_attribute attribute = {text_string(lexer), STR("")};
    if (text_accept(lexer, '='))
        attribute.value = text_string(lexer);
    return attribute;
}

uint8_t text_parameter_attributes(struct text *text, struct ir_parameter *parameter)
{
    struct text_lexer *lexer = &text->lexer;
    uint8_t range_bits = 0;
    while ((*lexer->at >= 'a' && *lexer->at <= 'z') || *lexer->at == '"') {
        if (*lexer->at == '"') {
            read_check_attribute(text->reader, string_attribute(lexer).key);
            continue;
        }
        const struct text_keyword *row = text_accept_keyword(lexer, parameter_words);
        if (!row && (text_starts_type(lexer) || text_starts_value(text) ||
                     text_is_word(lexer, "addrspace")))
            break;
        if (!row)
            text_name(lexer, lexer->at);
        unsigned meaning = row ? row->value : 0;
        parameter->flags |= meaning & (ALIGN - 1);
        if (meaning == ALIGN) {
            parameter->alignment = align_attribute(text);
        } else if (meaning == RANGE) {
            range_bits = range_attribute(text);
        } else if (meaning & (IR_PARAMETER_BYVAL | IR_PARAMETER_BYREF | IR_PARAMETER_SRET)) {
            text_expect(lexer, '(');
            parameter->pointee = text_type(text);
            text_expect(lexer, ')');
        } else if (*lexer->at == '(') {
            text_skip_brackets(lexer);
        }
    }
    return range_bits;
}

static enum read_denormals denormal_mode(struct text_lexer *lexer)
{
    static const struct text_keyword modes[] = {
        KEYWORD("ieee", READ_IEEE),
        KEYWORD("preservesign", READ_PRESERVE_SIGN),
        KEYWORD("positivezero", READ_POSITIVE_ZERO),
        KEYWORD("dynamic", READ_DYNAMIC),
        END_OF_KEYWORDS,
    };
    const struct text_keyword *row = text_accept_keyword(lexer, modes);
    if (!row)
        text_fail_expecting(lexer, "a denormal mode");
    return row->value;
}

static void denormal_environment(struct text *text, text_attributes *attributes)
{
    struct text_lexer *lexer = &text->lexer;
    text_expect(lexer, '(');
    do {
        bool only_f32 = text_accept_word(lexer, "float");
        if (only_f32)
            text_expect(lexer, ':');
        enum read_denormals output = denormal_mode(lexer);
        enum read_denormals input = text_accept(lexer, '|') ? denormal_mode(lexer) : output;
        struct ir_attribute attribute =
            read_denormal_attribute(text->reader, only_f32, output, input);
        vec_push(text->reader->arena, attributes, attribute);
    } while (text_accept(lexer, ','));
    text_expect(lexer, ')');
}

static bool single_attribute(struct text *text, text_attributes *attributes)
{
    struct text_lexer *lexer = &text->lexer;
    struct ir_attribute attribute = {.value = STR("")};
    if (*lexer->at == '"') {
        attribute = string_attribute(lexer);
    } else if (text_accept_word(lexer, "denormal_fpenv")) {
        denormal_environment(text, attributes);
        return true;
    } else if (*lexer->at >= 'a' && *lexer->at <= 'z') {
        attribute.key = text_name(lexer, lexer->at);
        if (*lexer->at == '(')
            text_skip_brackets(lexer);
        else if (text_accept(lexer, '='))
            text_number(lexer);
    } else {
        return false;
    }
    vec_push(text->reader->arena, attributes, attribute);
    return true;
}

static const text_attributes *attribute_group(struct text *text, uint32_t index)
{
    struct text_group *group = &text->groups.data[index];
    if (!group->parsed) {
        struct text_lexer saved = text_visit(text, group->position);
        text_expect(&text->lexer, '{');
        while (single_attribute(text, &group->attributes))
            continue;
        text_expect(&text->lexer, '}');
        text->lexer = saved;
        group->parsed = true;
        group->attributes.capacity = group->attributes.count; /* so that a sharer must copy it */
    }
    return &group->attributes;
}

bool text_function_attribute(struct text *text, text_attributes *attributes)
{
    if (!text_accept(&text->lexer, '#'))
        return single_attribute(text, attributes);
    uint32_t index = map_get(&text->group_numbers, text_number(&text->lexer));
    if (!index) /* LLVM takes a missing group for an empty one */
        return true;
    const text_attributes *group = attribute_group(text, index - 1);
    if (attributes->count == 0) {
        *attributes = *group;
        return true;
    }
    for (uint32_t i = 0; i < group->count; i++)
        vec_push(text->reader->arena, attributes, group->data[i]);
    return true;
}
