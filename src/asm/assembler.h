/* The state that the parts of the assembler share.
 *
 * No instruction or directive changes its size later, so one pass places every label. A value that
 * is not known when it is met becomes a fixup, which is settled at the end. */
#ifndef WAVEC_ASM_ASSEMBLER_H
#define WAVEC_ASM_ASSEMBLER_H

#include "asm/assemble.h"
#include "object/cursor.h"

enum { ASM_LARGEST_SECTION = 1 << 30 };

struct asm_line {
    struct str text; /* as written, or as a macro expanded it */
    uint32_t number;
};

/* Lines that are being read: the file, or what a macro or a repetition gives. */
struct asm_frame {
    struct str text;
    size_t next;
    uint32_t first_line, next_line;
    uint32_t last_line; /* if the text is copies of one body, where the numbers start over */
    uint64_t repeats_left;
    uint32_t condition_count; /* when it began */
    bool is_macro;
};

struct asm_parameter {
    struct str name, value;
    bool is_required, takes_rest;
};

struct asm_macro {
    VEC(struct asm_parameter) parameters;
    struct str body;
    uint32_t first_line;
};

struct asm_condition {
    bool is_active, was_taken, has_else;
};

/* One step of an expression in postfix order. */
struct asm_step {
    uint8_t operation, relocation;
    uint32_t symbol;
    int64_t number;
};

struct asm_expression {
    uint32_t first, count; /* among the steps */
    struct asm_line line;
    uint32_t column;
};

/* symbol - subtracted + number, where the symbols may be 0. */
struct asm_value {
    uint32_t symbol, subtracted;
    int64_t number;
    uint8_t relocation; /* what a modifier such as @rel32@lo asked for, or 0 */
};

enum asm_fixup_kind {
    ASM_FIXUP_DATA,
    ASM_FIXUP_LEB128,
    ASM_FIXUP_LITERAL,
    ASM_FIXUP_BRANCH,
    ASM_FIXUP_SYMBOL_SIZE, /* `place` is a symbol */
    ASM_FIXUP_VARIABLE,    /* likewise */
};

struct asm_pending {
    struct asm_expression expression;
    uint8_t kind, size;
    uint32_t section;
    uint64_t place;
};

struct asm_field_value {
    uint8_t member;
    struct asm_expression expression;
};

/* An .amdhsa_kernel block. */
struct asm_kernel {
    uint32_t symbol; /* the descriptor's */
    struct asm_line line;
    VEC(struct asm_field_value) values;
};

struct asm_section_pair {
    uint32_t current, previous;
};

struct assembler {
    struct arena *arena;
    struct object *object;
    struct isa_target target; /* `gpu` is NULL until it is known */
    struct asm_options options;
    bool has_wave64_descriptor, counts_registers;
    const char *file_name;

    /* The statement is a copy of the line without its comments. Before it in the window lie as many
     * line ends as the file has, so `source` can start wherever gives the right line number. */
    struct asm_line line;
    struct buffer window;
    size_t window_margin;
    struct source source;
    const char *at, *end;
    bool in_comment;

    VEC(struct asm_frame) frames;
    VEC(struct asm_condition) conditions;
    VEC(struct asm_macro) macros;
    struct str_map macro_by_name;
    uint32_t expansion_count;
    uint64_t bytes_read;

    struct asm_section_pair section;
    VEC(struct asm_section_pair) pushed_sections;

    VEC(struct asm_step) steps;
    VEC(struct asm_value) stack;
    VEC(struct asm_pending) fixups;
    VEC(struct asm_kernel) kernels;
    struct map variables; /* from a symbol that .set gave to 1, or to its fixup plus 2 */
    vec_u32 labels;
    struct map locals;                       /* the symbols that .local named */
    struct map numeric_labels;               /* from N to how often "N:" was met */
    uint32_t next_free_vgpr, next_free_sgpr; /* symbols */
    struct asm_expression operand;           /* the last one whose value was not known */
};

/* scan.c: the statement's text. Blanks before a token are skipped. */

void asm_load_line(struct assembler *assembler, struct asm_line line);
_Noreturn void asm_fail(struct assembler *assembler, const char *format, ...) PRINTF_LIKE(2);
bool asm_is_name_character(char character);
/* The next character, or 0 at the end. */
char asm_peek(struct assembler *assembler);
bool asm_accept(struct assembler *assembler, const char *token);
void asm_expect(struct assembler *assembler, const char *token);
void asm_expect_end(struct assembler *assembler);
/* Empty if no name follows. It lives until the next line is loaded. */
struct str asm_take_word(struct assembler *assembler);
/* A word or a string; fails if there is none. */
struct str asm_take_name(struct assembler *assembler);
struct str asm_take_string(struct assembler *assembler);
/* The rest of the statement, without blanks at its ends. */
struct str asm_take_rest(struct assembler *assembler);
/* Whether a word is this lower-case one, in either case. */
bool asm_word_is(struct str word, const char *lower);

/* expression.c */

struct asm_expression asm_parse_expression(struct assembler *assembler, bool in_bars);
/* Gives false if the value is not known yet. With `is_final`, fails instead. */
bool asm_evaluate(struct assembler *assembler, const struct asm_expression *expression,
                  bool is_final, struct asm_value *value);
/* Gives false if it is no number yet. Else takes the expression back, as the newest. */
bool asm_try_number(struct assembler *assembler, const struct asm_expression *expression,
                    int64_t *number);
int64_t asm_final_number(struct assembler *assembler, const struct asm_expression *expression);
/* An expression that must be known here, and lie in the range. */
int64_t asm_take_number(struct assembler *assembler, int64_t least, int64_t most);
_Noreturn void asm_fail_in(struct assembler *assembler, const struct asm_expression *expression,
                           const char *message);

/* symbol.c */

uint32_t asm_symbol(struct assembler *assembler, struct str name);
/* The label "N:" that was met last, or that will be met next. */
uint32_t asm_numeric_label(struct assembler *assembler, uint64_t number, bool is_forward);
/* A temporary symbol for the current place. */
uint32_t asm_symbol_here(struct assembler *assembler);
/* Keeps a symbol out of the file. */
void asm_hide_symbol(struct assembler *assembler, uint32_t symbol);
bool asm_is_defined(const struct assembler *assembler, uint32_t symbol);
void asm_define_label(struct assembler *assembler, struct str name, bool is_quoted);
/* Reads the expression that follows. */
void asm_assign(struct assembler *assembler, struct str name);
/* Gives the symbol the value, if that is one which a symbol can have. */
bool asm_give_value(struct assembler *assembler, uint32_t symbol, struct asm_value value);
void asm_add_fixup(struct assembler *assembler, enum asm_fixup_kind kind, unsigned size,
                   uint64_t place, struct asm_expression expression);
/* Those from `first` on. */
void asm_settle_fixups(struct assembler *assembler, uint32_t first);

/* macro.c: lines, and what repeats or skips them. */

void asm_push_text(struct assembler *assembler, struct str text);
/* Loads the next line of the innermost frame as the statement. Gives false at the frame's end. */
bool asm_next_line_in_frame(struct assembler *assembler);
/* Likewise across frames. */
bool asm_next_line(struct assembler *assembler);
bool asm_is_skipping(const struct assembler *assembler);
/* These give false if the word is not theirs. */
bool asm_run_condition(struct assembler *assembler, struct str word);
bool asm_run_macro_directive(struct assembler *assembler, struct str word);
bool asm_expand_macro(struct assembler *assembler, struct str word);

/* directive.c, kernel.c and yaml.c */

bool asm_run_directive(struct assembler *assembler, struct str word);
bool asm_run_kernel_directive(struct assembler *assembler, struct str word);
void asm_settle_kernels(struct assembler *assembler);
/* `first_line` is the number of the text's first line in the file. */
struct str asm_yaml_to_msgpack(struct assembler *assembler, struct str text, uint32_t first_line);

/* assemble.c */

void asm_start(struct assembler *assembler, struct object *object, const char *file_name);
void asm_run(struct assembler *assembler, struct str text);
void asm_set_target(struct assembler *assembler, struct isa_target target);
/* Fails if none is known yet. */
const struct isa_target *asm_target(struct assembler *assembler);
/* The current section, ready for `size` more bytes of contents. */
struct object_section *asm_output(struct assembler *assembler, uint64_t size);
void asm_add_row(struct assembler *assembler, struct object_line row);

#endif
