/* What the report finds out about the code of a section, and of each function in it. */
#ifndef WAVEC_REPORT_ANALYSIS_H
#define WAVEC_REPORT_ANALYSIS_H

#include "check/program.h"
#include "flow/flow.h"

#define REPORT_NONE UINT32_MAX

enum report_bank { BANK_SGPR, BANK_VGPR, BANK_AGPR, BANK_COUNT };

/* The page knows these by their letters. */
enum report_kind {
    REPORT_VALU = 'v',
    REPORT_COPY = 'c',
    REPORT_TRANSCENDENTAL = 't',
    REPORT_MATRIX = 'x',
    REPORT_SALU = 's',
    REPORT_BRANCH = 'b',
    REPORT_SMEM = 'k',
    REPORT_LDS = 'l',
    REPORT_VMEM = 'm',
    REPORT_WAIT = 'w',
    REPORT_PADDING = 'n',
    REPORT_SPILL = 'p',
    REPORT_OTHER = 'o',
};

/* One for each item of the program. Other items are named by their indexes, or REPORT_NONE. */
struct report_item {
    uint16_t live[BANK_COUNT]; /* just before it */
    char kind;                 /* enum report_kind */
    uint32_t loop;             /* the first item of the innermost loop's header */
    struct str cause;          /* of a wait, of padding or of a spill */
    uint32_t producer, consumer;
};

struct report_loop {
    uint32_t header, outer;
};

/* Neighbouring registers that one instruction wrote. */
struct report_value {
    isa_code first, end;
    uint32_t producer, next_use;
};

struct report_function {
    struct check_program *program;
    struct report_item *items;
    struct str name;
    const struct object_kernel *kernel; /* NULL for a function that is called */
    uint32_t first, end;                /* its items */

    struct flow_graph graph;
    uint32_t *block_starts; /* one more than there are blocks */
    VEC(struct report_loop) loops;

    uint32_t peak; /* where most vector registers are live */
    VEC(struct report_value) live_at_peak;
};

/* Sets each item's kind, and explains waits and padding. */
void report_explain_waits(struct check_program *program, struct report_item *items);

/* These go in this order. */
void report_find_loops(struct report_function *function);
void report_measure_pressure(struct report_function *function);
void report_explain_spills(struct report_function *function);

#endif
