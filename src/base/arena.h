/* Bump allocation. Running out of memory fails the job, so no caller tests for NULL. */
#ifndef WAVEC_BASE_ARENA_H
#define WAVEC_BASE_ARENA_H

#include "base/pages.h"

enum { ARENA_ALIGNMENT = 8 };

/* Ready for use as `(struct arena){.diag = diag}`. */
struct arena {
    char *next, *end;
    struct chunk *chunk; /* the one in use; it links to the older ones */
    struct chunk *large; /* those that hold one block each */
    struct diag *diag;
    struct arena *parent; /* if set, the chunks come from its pages */
    struct pages pages;
};

struct arena_mark {
    struct chunk *chunk, *large;
    char *next;
};

void *arena_take_from_new_chunk(struct arena *arena, size_t size);

/* The bytes are not cleared. */
static inline void *arena_take(struct arena *arena, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= (size_t)(arena->end - arena->next))
        return arena_take_from_new_chunk(arena, size);
    void *bytes = arena->next;
    arena->next += size;
    return bytes;
}

static inline void *arena_take_zeroed(struct arena *arena, size_t size)
{
    return memset(arena_take(arena, size), 0, size);
}

#define arena_new(arena, type, count) ((type *)arena_take_zeroed(arena, sizeof(type) * (count)))
#define arena_new_uninit(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (count)))

/* Extends the block in place if it is the newest, and moves it if not. */
void *arena_grow(struct arena *arena, void *block, size_t old_size, size_t new_size);
/* The copy ends in a zero, which its size leaves out. */
struct str arena_copy_str(struct arena *arena, struct str text);

static inline struct arena_mark arena_mark(const struct arena *arena)
{
    return (struct arena_mark){arena->chunk, arena->large, arena->next};
}

/* Takes back all that was allocated since the mark, and keeps the memory for reuse. */
void arena_rewind(struct arena *arena, struct arena_mark mark);
static inline void arena_clear(struct arena *arena)
{
    arena_rewind(arena, (struct arena_mark){0});
}

/* An empty arena that shares the pages of another. Clear it to give them back. */
static inline struct arena arena_beside(struct arena *other)
{
    return (struct arena){.diag = other->diag, .parent = other->parent ? other->parent : other};
}

/* The same inside `owner`, which may not be rewound past it. */
struct arena *arena_new_child(struct arena *owner);
/* Of an arena without a parent. Its children end with it. */
void arena_release(struct arena *arena);

#endif
