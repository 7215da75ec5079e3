#include "base/arena.h"

enum {
    FIRST_CHUNK = 64 << 10,
    LARGE_BLOCK = 32 << 10, /* from here on, a block has a chunk of its own */
    ROOM_TO_GROW = 4,       /* times its size, for a block that has a mapping of its own */
};

static struct pages *pages_of(struct arena *arena)
{
    return arena->parent ? &arena->parent->pages : &arena->pages;
}

static char *add_chunk(struct chunk **list, struct chunk *chunk)
{
    chunk->next = *list;
    *list = chunk;
    return chunk->bytes;
}

void *arena_take_from_new_chunk(struct arena *arena, size_t size)
{
    if (size >= LARGE_BLOCK)
        return add_chunk(&arena->large, pages_take(pages_of(arena), arena->diag, size));
    size_t room = arena->chunk ? arena->chunk->size + arena->chunk->size / 4 : FIRST_CHUNK;
    char *bytes = add_chunk(&arena->chunk, pages_take(pages_of(arena), arena->diag,
                                                      MIN(room, (size_t)PAGES_OWN_MAPPING)));
    arena->next = bytes + size;
    arena->end = bytes + arena->chunk->size;
    return bytes;
}

static bool has_room(const struct arena *arena, const void *block, size_t size)
{
    for (const struct chunk *chunk = arena->large; chunk; chunk = chunk->next)
        if (chunk->bytes == block)
            return chunk->size >= size;
    return false;
}

void *arena_grow(struct arena *arena, void *block, size_t old_size, size_t new_size)
{
    void *grown;
    if (new_size >= PAGES_OWN_MAPPING && new_size < SIZE_MAX / ROOM_TO_GROW) {
        grown =
            has_room(arena, block, new_size) ? block : arena_take(arena, new_size * ROOM_TO_GROW);
    } else {
        if (block && (char *)block + round_up(old_size, ARENA_ALIGNMENT) == arena->next &&
            new_size < (size_t)(arena->end - (char *)block))
            arena->next = block;
        grown = arena_take(arena, new_size);
    }
    return !block || grown == block ? grown : memcpy(grown, block, old_size);
}

struct str arena_copy_str(struct arena *arena, struct str text)
{
    char *copy = arena_take(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = 0;
    return (struct str){copy, text.size};
}

static void give_back_down_to(struct arena *arena, struct chunk **list, const struct chunk *kept)
{
    while (*list != kept) {
        struct chunk *chunk = *list;
        *list = chunk->next;
        pages_give_back(pages_of(arena), chunk);
    }
}

void arena_rewind(struct arena *arena, struct arena_mark mark)
{
    give_back_down_to(arena, &arena->large, mark.large);
    give_back_down_to(arena, &arena->chunk, mark.chunk);
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
}

struct arena *arena_new_child(struct arena *owner)
{
    struct arena *child = arena_new_uninit(owner, struct arena, 1);
    *child = arena_beside(owner);
    return child;
}

void arena_release(struct arena *arena)
{
    pages_release(&arena->pages);
    *arena = (struct arena){.diag = arena->diag};
}
