/* A module: its types, globals, functions, and the records that instructions point to. */
#ifndef WAVEC_IR_MODULE_H
#define WAVEC_IR_MODULE_H

#include "ir/access.h"

#define IR_NONE UINT32_MAX

enum ir_linkage { IR_EXTERNAL, IR_INTERNAL, IR_WEAK, IR_LINK_ONCE, IR_APPENDING };
enum ir_visibility { IR_VISIBLE, IR_HIDDEN, IR_PROTECTED };
enum ir_global_kind { IR_VARIABLE, IR_FUNCTION, IR_ALIAS };

/* A global's address in another's initializer. */
struct ir_relocation {
    uint64_t offset;
    int64_t addend;
    uint32_t global;
    uint8_t size;
};

struct ir_global {
    struct str name, section;
    uint8_t kind, linkage, visibility, space;
    bool defined, constant, dso_local;
    bool retained;          /* by llvm.used: it stays even if nothing refers to it */
    bool has_fixed_address; /* in LDS, by !absolute_symbol */
    uint32_t alignment, fixed_address;
    uint64_t size;
    const uint8_t *bytes;                  /* NULL if all zero or undefined */
    VEC(struct ir_relocation) relocations; /* an alias has one, its target */
    struct ir_func *func;
};

enum ir_parameter_flag {
    IR_PARAMETER_INREG = 1 << 0,
    IR_PARAMETER_ZEROEXT = 1 << 1,
    IR_PARAMETER_SIGNEXT = 1 << 2,
    IR_PARAMETER_BYVAL = 1 << 3,
    IR_PARAMETER_BYREF = 1 << 4,
    IR_PARAMETER_SRET = 1 << 5,
    IR_PARAMETER_NOALIAS = 1 << 6,
    IR_PARAMETER_READONLY = 1 << 7,
    IR_PARAMETER_WRITEONLY = 1 << 8,
    IR_PARAMETER_NONNULL = 1 << 9,
};

struct ir_parameter {
    ir_type type;
    ir_type pointee; /* of byval, byref and sret */
    uint16_t flags;
    uint32_t alignment; /* 0 if not given */
    struct str name;
};

enum ir_convention { IR_CONVENTION_C, IR_CONVENTION_KERNEL, IR_CONVENTION_GFX };

struct ir_signature {
    struct ir_parameter result;
    struct ir_parameter *parameters;
    uint32_t count;
    uint32_t fixed_count; /* at a variadic call, the rest are its extra arguments */
    uint8_t convention;
    bool variadic;
};

/* What an INTRINSIC, CALL or ASM says beside its operands. Calls may share a record. */
struct ir_call {
    uint32_t intrinsic;
    struct str variant; /* what follows a family's spelling and its dot, as in "add.i32" */
    uint32_t access;    /* metadata of an intrinsic that touches memory */
    uint32_t registers; /* of a low CALL: in `words`, the first register of each argument */
    float ulps;         /* !fpmath, or 0 */
    struct ir_signature signature;
    struct str text, constraints; /* of inline asm; `text` is also a metadata string argument */
};

struct ir_attribute {
    struct str key, value; /* the value is empty for a bare word */
};

/* One entry of a tuple that is attached to a function, such as !reqd_work_group_size. */
struct ir_annotation {
    struct str kind;
    uint32_t position;
    struct str text;
    int64_t number;
    ir_type type;
};

struct ir_location {
    uint32_t file, line, column;
};

struct ir_file {
    struct str directory, name;
};

/* Entry 0 of `accesses`, `calls`, `words` and `locations` is all zero, and means "none". */
struct ir_module {
    struct arena *arena;
    struct arena
        *bodies; /* of the functions: blocks and instructions, which may go before the rest */
    struct ir_types types;
    VEC(struct ir_global) globals;
    struct str_map global_names; /* to the index plus 1 */
    VEC(struct ir_access) accesses;
    VEC(struct ir_call) calls;
    vec_u32 words;
    VEC(struct ir_location) locations;
    VEC(struct ir_file) files;
    VEC(struct str) printf_formats;
    uint32_t opencl_version[2];
    bool may_set_rounding, may_freeze;
    bool locates_ir; /* each location's column is 1 plus its instruction's offset in the text */
    bool is_final;   /* it becomes a loadable code object, with which nothing more is linked */
    uint32_t code_object_version; /* 0 if the module does not say */
};

/* clang gives each OpenCL kernel a twin, for other files to call it as a function. */
static inline bool ir_is_kernel_twin(struct str name)
{
    return str_starts_with(name, "__clang_ocl_kern_imp_");
}

void ir_module_init(struct ir_module *module, struct arena *arena);

static inline const struct ir_type_info *ir_type_info(const struct ir_module *module, ir_type type)
{
    return &module->types.infos.data[type];
}

#endif
