/* Arenas that share pages take, grow and rewind at random; no block may ever disturb another. */
#include "base/arena.h"
#include "base/map.h"

#include <stdarg.h>

#include <cmocka.h>

enum { ARENAS = 3, MOST_BLOCKS = 64, STEPS = 3000 };

struct block {
    struct arena_mark before;
    uint8_t *bytes;
    size_t size;
    uint8_t fill;
};

struct user {
    struct arena *arena;
    struct block blocks[MOST_BLOCKS];
    uint32_t count;
};

static uint64_t draw(uint64_t *seed, uint64_t bound)
{
    *seed = hash_mix(*seed, 1);
    return *seed % bound;
}

static size_t any_size(uint64_t *seed)
{
    return 1 + draw(seed, UINT64_C(1) << draw(seed, 22));
}

static void expect_intact(const struct block *block)
{
    assert_int_equal(block->bytes[0], block->fill);
    assert_memory_equal(block->bytes, block->bytes + 1, block->size - 1);
}

static void take_step(struct user *user, uint64_t *seed)
{
    struct block *last = &user->blocks[user->count ? user->count - 1 : 0];
    if (user->count == MOST_BLOCKS || draw(seed, 8) == 0) {
        for (uint32_t kept = (uint32_t)draw(seed, user->count + 1); user->count > kept;) {
            expect_intact(&user->blocks[--user->count]);
            arena_rewind(user->arena, user->blocks[user->count].before);
        }
    } else if (user->count && draw(seed, 4) == 0) {
        size_t extra = any_size(seed);
        last->bytes = arena_grow(user->arena, last->bytes, last->size, last->size + extra);
        memset(last->bytes + last->size, last->fill, extra);
        last->size += extra;
    } else {
        struct block block = {arena_mark(user->arena), NULL, any_size(seed), (uint8_t)*seed};
        block.bytes = memset(arena_take(user->arena, block.size), block.fill, block.size);
        user->blocks[user->count++] = block;
    }
}

static void blocks_never_overlap(void **state)
{
    (void)state;
    struct diag diag = {0};
    struct arena root = {.diag = &diag};
    struct user users[ARENAS];
    for (uint32_t i = 0; i < ARENAS; i++)
        users[i] = (struct user){.arena = arena_new_child(&root)};
    uint64_t seed = 7;
    for (uint32_t step = 0; step < STEPS; step++)
        take_step(&users[draw(&seed, ARENAS)], &seed);
    for (uint32_t i = 0; i < ARENAS; i++)
        for (uint32_t k = 0; k < users[i].count; k++)
            expect_intact(&users[i].blocks[k]);
    arena_release(&root);
}

static void what_one_arena_gives_back_serves_another(void **state)
{
    (void)state;
    enum { PIECE = 100 << 10 };
    struct diag diag = {0};
    struct arena root = {.diag = &diag};
    struct arena *first = arena_new_child(&root), *second = arena_new_child(&root);
    void *start = arena_take(first, PIECE);
    arena_take(first, PIECE);
    arena_clear(first);
    assert_ptr_equal(arena_take(second, (size_t)2 * PIECE), start);
    arena_release(&root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_never_overlap),
                                       cmocka_unit_test(what_one_arena_gives_back_serves_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
