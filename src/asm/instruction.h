/* One instruction to and from text, in LLVM's syntax. */
#ifndef WAVEC_ASM_INSTRUCTION_H
#define WAVEC_ASM_INSTRUCTION_H

#include "isa/isa.h"

/* Writes no indent and no line end. Unless it is empty, `symbol` stands for a branch's target or
 * for the literal. ENCODING_VOPD_X writes the pair, inst[0] and inst[1]; ENCODING_VOPD_Y nothing.
 */
void asm_print_instruction(struct buffer *out, const struct isa_target *target,
                           const struct isa_inst *inst, struct str symbol);
/* Writes "v[4:7]", "vcc_lo" and the like. */
void asm_print_register(struct buffer *out, isa_code first, unsigned dwords);

/* Reads the longest integer expression that starts at *cursor, and moves the cursor past it.
 * Gives false if the value is not known yet, as that of a label: the host keeps the expression.
 * With `in_bars`, an operand such as |x| is being read, so a bare '|' ends the expression. */
typedef bool asm_expression_reader(void *host, const char **cursor, const char *end, bool in_bars,
                                   int64_t *value);

struct asm_parser {
    const struct isa_target *target;
    struct diag *diag;
    const struct source *source; /* holds the text, for the place in messages; may be NULL */
    asm_expression_reader *read_expression; /* NULL allows plain numbers only */
    void *host;
};

/* Where the one expression whose value was not known belongs. */
enum asm_fixup {
    FIXUP_NONE,
    FIXUP_BRANCH,  /* `imm`, the low 16 bits of the first dword */
    FIXUP_LITERAL, /* `literal`, the last dword */
};

struct asm_instruction {
    struct isa_inst inst[2];
    uint8_t count; /* 2 for a VOPD */
    uint8_t fixup; /* enum asm_fixup */
};

/* `text` is one statement, without label, comment or line end. Picks the encoding that LLVM
 * would, checks the operands, and fails with a message if anything is wrong. */
void asm_parse_instruction(const struct asm_parser *parser, struct str text,
                           struct asm_instruction *parsed);

/* Whether a symbol of this name needs quotes to stand as an operand. */
bool asm_may_name_register(const struct isa_target *target, struct str name);

#endif
