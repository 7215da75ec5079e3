/* What the metadata and attributes that matter mean, in either format. */
#ifndef WAVEC_READ_METADATA_H
#define WAVEC_READ_METADATA_H

#include "read/reader.h"

enum read_attachment {
    READ_IGNORED,
    READ_RANGE,
    READ_FPMATH,
    READ_ALIAS_SCOPE,
    READ_NOALIAS,
    READ_NOALIAS_SPACE,
    READ_MMRA,
    READ_FIRST_FLAG, /* plus N sets bit N of the access's flags, whatever the node */
};

unsigned read_attachment_kind(struct str name);
/* Adds to the notes of the next instruction. */
void read_attach(struct reader *reader, unsigned kind, uint32_t node);
/* The width that holds all of [low, high), or 0 if that says nothing. */
uint8_t read_range_bits(uint64_t low, uint64_t high);

/* Whether a function's attachment of this name is worth parsing. */
bool read_is_annotation(struct str name);
void read_annotate(struct reader *reader, struct str name, uint32_t node);

/* Takes an attachment of a variable in LDS. */
void read_attach_to_lds(struct reader *reader, struct ir_global *variable, struct str name,
                        uint32_t node);

bool read_is_module_metadata(struct str name);
/* Takes one operand of a named node. */
void read_module_metadata(struct reader *reader, struct str name, uint32_t node);

uint32_t read_file(struct reader *reader, struct str directory, struct str name);
/* `call_site` is where the code was inlined, or 0. Code from another file than that one's counts as
 * the call, so that lines are those of the kernel's own source. `file` may be IR_NONE. */
uint32_t read_location(struct reader *reader, uint32_t file, uint64_t line, uint64_t column,
                       uint32_t call_site);

/* Refuses a parameter's string attribute if it would be wrong to skip it. */
void read_check_attribute(struct reader *reader, struct str key);

enum read_denormals { READ_IEEE, READ_PRESERVE_SIGN, READ_POSITIVE_ZERO, READ_DYNAMIC };

/* One mode of LLVM 23's denormal_fpenv, as the string attribute that it replaces. */
struct ir_attribute read_denormal_attribute(struct reader *reader, bool only_f32,
                                            enum read_denormals output, enum read_denormals input);

/* Sets the access's scope from the name of a syncscope. */
void read_sync_scope(struct reader *reader, struct str name, struct ir_access *access);

#endif
