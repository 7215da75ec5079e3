/* The memory behind arenas. A fault for a huge page costs as much as thirty for small ones, so it
 * is mapped in huge pages. Small chunks share those, and serve again before a new one is touched.
 */
#ifndef WAVEC_BASE_PAGES_H
#define WAVEC_BASE_PAGES_H

#include "base/diag.h"

struct chunk {
    struct chunk *next; /* for whoever holds the chunk */
    size_t size;        /* of `bytes` */
    bool is_mapping;
    _Alignas(size_t) char bytes[];
};

/* A zeroed one is empty. */
struct pages {
    struct chunk *unused; /* by address, and never two side by side */
    char *untouched, *untouched_end;
    struct mapping *mappings;
    struct chunk *spare; /* a mapping that was given back */
};

/* From this size on, a chunk has a mapping of its own. That costs nothing until it is touched, and
 * nothing once it is given back. */
enum { PAGES_OWN_MAPPING = 1 << 20 };

/* A chunk of at least `size` bytes. */
struct chunk *pages_take(struct pages *pages, struct diag *diag, size_t size);
void pages_give_back(struct pages *pages, struct chunk *chunk);
/* Ends every chunk. */
void pages_release(struct pages *pages);

#endif
