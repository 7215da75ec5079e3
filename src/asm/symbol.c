/* Labels and variables, and the fixups that wait for them. */
#include "asm/assembler.h"

enum { SETTLED_VARIABLE = 1, FIRST_PENDING_VARIABLE = 2 };

uint32_t asm_symbol(struct assembler *assembler, struct str name)
{
    uint32_t symbol = object_find_symbol(assembler->object, name);
    return symbol ? symbol
                  : object_symbol(assembler->object, arena_copy_str(assembler->arena, name));
}

uint32_t asm_numeric_label(struct assembler *assembler, uint64_t number, bool is_forward)
{
    struct buffer name = {.arena = assembler->arena};
    buffer_put_text(&name, ".L");
    buffer_put_decimal(&name, (int64_t)number);
    buffer_put_char(&name, '#');
    buffer_put_decimal(&name, map_get(&assembler->numeric_labels, number) + is_forward);
    return object_symbol(assembler->object, buffer_str(&name));
}

static void place_here(struct assembler *assembler, uint32_t index)
{
    struct object_symbol *symbol = &assembler->object->symbols.data[index];
    vec_push(assembler->arena, &assembler->labels, index);
    symbol->section = assembler->section.current;
    symbol->value = assembler->object->sections.data[symbol->section].bytes.size;
}

uint32_t asm_symbol_here(struct assembler *assembler)
{
    uint32_t symbol =
        object_add_symbol(assembler->object, (struct object_symbol){.name = STR(".L#")});
    place_here(assembler, symbol);
    return symbol;
}

void asm_hide_symbol(struct assembler *assembler, uint32_t symbol)
{
    assembler->object->symbols.data[symbol] =
        (struct object_symbol){.name = STR(".L#"), .section = OBJECT_ABSOLUTE};
}

bool asm_is_defined(const struct assembler *assembler, uint32_t symbol)
{
    return assembler->object->symbols.data[symbol].section ||
           map_get(&assembler->variables, symbol);
}

void asm_define_label(struct assembler *assembler, struct str name, bool is_quoted)
{
    uint64_t number = 0;
    size_t digits = 0;
    for (; digits < name.size && name.data[digits] >= '0' && name.data[digits] <= '9'; digits++)
        number = number * 10 + (uint64_t)(name.data[digits] - '0');
    if (digits == name.size && !is_quoted) {
        ++*map_slot(assembler->arena, &assembler->numeric_labels, number);
        place_here(assembler, asm_numeric_label(assembler, number, false));
        return;
    }
    uint32_t symbol = asm_symbol(assembler, name);
    if (asm_is_defined(assembler, symbol))
        asm_fail(assembler, "'%.*s' is defined already", STR_ARG(name));
    place_here(assembler, symbol);
}

bool asm_give_value(struct assembler *assembler, uint32_t index, struct asm_value value)
{
    struct object_symbol *symbol = &assembler->object->symbols.data[index];
    struct object_symbol base = assembler->object->symbols.data[value.symbol];
    if (value.subtracted || value.relocation || (value.symbol && !base.section))
        return false;
    symbol->section = value.symbol ? base.section : OBJECT_ABSOLUTE;
    symbol->value = base.value + (uint64_t)value.number;
    symbol->type = symbol->type ? symbol->type : base.type;
    *map_slot(assembler->arena, &assembler->variables, index) = SETTLED_VARIABLE;
    return true;
}

void asm_add_fixup(struct assembler *assembler, enum asm_fixup_kind kind, unsigned size,
                   uint64_t place, struct asm_expression expression)
{
    vec_push(assembler->arena, &assembler->fixups,
             (struct asm_pending){expression, (uint8_t)kind, (uint8_t)size,
                                  assembler->section.current, place});
}

void asm_assign(struct assembler *assembler, struct str name)
{
    uint32_t symbol = asm_symbol(assembler, name);
    bool is_number = assembler->object->symbols.data[symbol].section == OBJECT_ABSOLUTE;
    if (str_is(name, "."))
        asm_fail(assembler, "use .org to move the current place");
    if (asm_is_defined(assembler, symbol) && !is_number)
        asm_fail(assembler, "'%.*s' is defined already, and not as a number", STR_ARG(name));

    struct asm_expression expression = asm_parse_expression(assembler, false);
    struct asm_value value;
    if (asm_evaluate(assembler, &expression, false, &value) &&
        asm_give_value(assembler, symbol, value)) {
        assembler->steps.count = expression.first;
        return;
    }
    assembler->object->symbols.data[symbol].section = 0;
    *map_slot(assembler->arena, &assembler->variables, symbol) =
        FIRST_PENDING_VARIABLE + assembler->fixups.count;
    asm_add_fixup(assembler, ASM_FIXUP_VARIABLE, 0, symbol, expression);
}

static enum object_relocation_kind relocation_for(struct assembler *assembler,
                                                  const struct asm_pending *fixup,
                                                  struct asm_value *value)
{
    const struct object_symbol *subtracted = &assembler->object->symbols.data[value->subtracted];
    bool is_wide = fixup->size == 8;
    if (value->subtracted) {
        if (subtracted->section != fixup->section || !value->symbol)
            return 0;
        value->number = (int64_t)((uint64_t)value->number + fixup->place - subtracted->value);
        if (value->relocation)
            return value->relocation == OBJECT_RELOCATION_REL64 ? value->relocation : 0;
        return is_wide ? OBJECT_RELOCATION_REL64 : OBJECT_RELOCATION_REL32;
    }
    if (value->relocation)
        return value->relocation;
    if (fixup->kind == ASM_FIXUP_DATA)
        return is_wide ? OBJECT_RELOCATION_ABS64 : OBJECT_RELOCATION_ABS32;
    return fixup->kind == ASM_FIXUP_BRANCH ? OBJECT_RELOCATION_REL16 : OBJECT_RELOCATION_REL32;
}

static void settle_address(struct assembler *assembler, const struct asm_pending *fixup,
                           struct asm_value value)
{
    struct object_section *section = &assembler->object->sections.data[fixup->section];
    const struct object_symbol *symbol = &assembler->object->symbols.data[value.symbol];
    if (!symbol->section && object_symbol_is_temporary(symbol))
        asm_final_number(assembler, &fixup->expression); /* fails, and names the label */
    enum object_relocation_kind kind = relocation_for(assembler, fixup, &value);
    if (object_relocation_size(kind) != fixup->size)
        asm_fail_in(assembler, &fixup->expression, "no relocation can give this value");

    bool is_fixed = kind == OBJECT_RELOCATION_REL16 ||
                    (kind == OBJECT_RELOCATION_REL32 && symbol->binding == STB_LOCAL);
    if (symbol->section != fixup->section || !is_fixed)
        vec_push(assembler->arena, &section->relocations,
                 (struct object_relocation){fixup->place, value.number, value.symbol, kind});
    else if (!object_patch(section->bytes.data + fixup->place, kind,
                           symbol->value + (uint64_t)value.number, fixup->place))
        asm_fail_in(assembler, &fixup->expression, "the branch's target is out of range");
}

static void settle_bytes(struct assembler *assembler, const struct asm_pending *fixup)
{
    char *bytes = assembler->object->sections.data[fixup->section].bytes.data + fixup->place;
    struct asm_value value;
    asm_evaluate(assembler, &fixup->expression, true, &value);
    if (value.symbol || value.subtracted) {
        settle_address(assembler, fixup, value);
        return;
    }
    unsigned bits = 8u * fixup->size;
    if ((uint64_t)value.number > low_mask(bits) &&
        value.number != sign_extend((uint64_t)value.number, bits))
        asm_fail_in(assembler, &fixup->expression, "the value is out of range");
    memcpy(bytes, &value.number, fixup->size);
}

/* The room was reserved at full size, so the number is padded to it. */
static void settle_leb128(struct assembler *assembler, const struct asm_pending *fixup)
{
    char *bytes = assembler->object->sections.data[fixup->section].bytes.data + fixup->place;
    int64_t number = asm_final_number(assembler, &fixup->expression);
    if (number != (int32_t)number)
        asm_fail_in(assembler, &fixup->expression, "the value is out of range");
    for (unsigned i = 0; i < fixup->size; i++, number >>= 7)
        bytes[i] = (char)((number & 0x7f) | (i + 1 < fixup->size ? 0x80 : 0));
}

static void settle_variable(struct assembler *assembler, const struct asm_pending *fixup)
{
    /* One that rests on undefined symbols matters only where it is used, and is left out. */
    struct asm_value value;
    if (map_get(&assembler->variables, fixup->place) >= FIRST_PENDING_VARIABLE &&
        !(asm_evaluate(assembler, &fixup->expression, false, &value) &&
          asm_give_value(assembler, (uint32_t)fixup->place, value)))
        asm_hide_symbol(assembler, (uint32_t)fixup->place);
}

void asm_settle_fixups(struct assembler *assembler, uint32_t first)
{
    for (uint32_t i = first; i < assembler->fixups.count; i++) {
        const struct asm_pending *fixup = &assembler->fixups.data[i];
        if (fixup->kind == ASM_FIXUP_VARIABLE)
            settle_variable(assembler, fixup);
        else if (fixup->kind == ASM_FIXUP_SYMBOL_SIZE)
            assembler->object->symbols.data[fixup->place].size =
                (uint64_t)asm_final_number(assembler, &fixup->expression);
        else if (fixup->kind == ASM_FIXUP_LEB128)
            settle_leb128(assembler, fixup);
        else
            settle_bytes(assembler, fixup);
    }
}
