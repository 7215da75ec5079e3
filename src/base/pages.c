#include "base/pages.h"

#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
#endif

enum {
    HUGE_PAGE = 2 << 20,
    SHARED_MAPPING = 4 * HUGE_PAGE,
    SMALLEST_REST = 16 << 10,
};

struct mapping {
    struct mapping *older;
    size_t size;
};

/* Of whole huge pages. Gives the first byte after the header. */
static char *map(struct pages *pages, struct diag *diag, size_t size)
{
    char *mapped =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        diag_fail_out_of_memory(diag);
    size_t skipped = -(uintptr_t)mapped % HUGE_PAGE;
    if (skipped)
        munmap(mapped, skipped);
    munmap(mapped + skipped + size, HUGE_PAGE - skipped);
    madvise(mapped + skipped, size, MADV_HUGEPAGE);
    struct mapping *mapping = (struct mapping *)(mapped + skipped);
    *mapping = (struct mapping){pages->mappings, size};
    pages->mappings = mapping;
    return (char *)(mapping + 1);
}

static void unmap(struct mapping **link)
{
    struct mapping *mapping = *link;
    *link = mapping->older;
    ASAN_UNPOISON_MEMORY_REGION(mapping, mapping->size);
    munmap(mapping, mapping->size);
}

static char *end_of(struct chunk *chunk)
{
    return chunk->bytes + chunk->size;
}

static struct chunk *make_chunk(char *at, size_t size)
{
    struct chunk *chunk = (struct chunk *)at;
    ASAN_UNPOISON_MEMORY_REGION(chunk, sizeof *chunk);
    *chunk = (struct chunk){.size = size};
    return chunk;
}

static struct chunk *take_unused(struct chunk **link, size_t size)
{
    struct chunk *chunk = *link;
    *link = chunk->next;
    if (chunk->size - size >= SMALLEST_REST) {
        *link = make_chunk(chunk->bytes + size, chunk->size - size - sizeof *chunk);
        (*link)->next = chunk->next;
        chunk->size = size;
    }
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
    return chunk;
}

static struct chunk *take_mapping(struct pages *pages, struct diag *diag, size_t size)
{
    const size_t headers = sizeof(struct mapping) + sizeof(struct chunk);
    struct chunk *chunk = pages->spare;
    if (chunk && chunk->size >= size) {
        pages->spare = NULL;
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
        return chunk;
    }
    size = round_up(headers + size, HUGE_PAGE);
    chunk = make_chunk(map(pages, diag, size), size - headers);
    chunk->is_mapping = true;
    return chunk;
}

struct chunk *pages_take(struct pages *pages, struct diag *diag, size_t size)
{
    if (size >= SIZE_MAX / 4)
        diag_fail_out_of_memory(diag);
    if (size >= PAGES_OWN_MAPPING)
        return take_mapping(pages, diag, size);
    size = round_up(size, sizeof(size_t));
    for (struct chunk **link = &pages->unused; *link; link = &(*link)->next)
        if ((*link)->size >= size)
            return take_unused(link, size);

    size_t whole = sizeof(struct chunk) + size;
    if (whole > (size_t)(pages->untouched_end - pages->untouched)) {
        pages->untouched = map(pages, diag, SHARED_MAPPING);
        pages->untouched_end = (char *)pages->mappings + SHARED_MAPPING;
    }
    struct chunk *chunk = make_chunk(pages->untouched, size);
    pages->untouched += whole;
    return chunk;
}

/* One huge page stays, for a caller that takes and gives back in a loop. */
static void give_back_mapping(struct pages *pages, struct chunk *chunk)
{
    if (!pages->spare && chunk->size < HUGE_PAGE) {
        pages->spare = chunk;
        return;
    }
    struct mapping **link = &pages->mappings;
    while (*link + 1 != (struct mapping *)chunk)
        link = &(*link)->older;
    unmap(link);
}

static void join_with_next(struct chunk *chunk)
{
    struct chunk *next = chunk->next;
    if (end_of(chunk) != (char *)next)
        return;
    chunk->size += sizeof *next + next->size;
    chunk->next = next->next;
    ASAN_POISON_MEMORY_REGION(next, sizeof *next);
}

void pages_give_back(struct pages *pages, struct chunk *chunk)
{
    if (chunk->size < HUGE_PAGE)
        ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
    if (chunk->is_mapping) {
        give_back_mapping(pages, chunk);
        return;
    }
    struct chunk *before = NULL, **link = &pages->unused;
    for (; *link && (uintptr_t)*link < (uintptr_t)chunk; link = &before->next)
        before = *link;
    chunk->next = *link;
    *link = chunk;
    join_with_next(chunk);
    if (before)
        join_with_next(before);
}

void pages_release(struct pages *pages)
{
    while (pages->mappings)
        unmap(&pages->mappings);
    *pages = (struct pages){0};
}
