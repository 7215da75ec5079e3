/* Hash maps to 32-bit values, from integers and from strings. A zeroed map is empty.
 * The value 0 means "absent". */
#ifndef WAVEC_BASE_MAP_H
#define WAVEC_BASE_MAP_H

#include "base/arena.h"

struct map {
    struct map_entry *entries;
    uint32_t count, capacity;
};

struct str_map {
    struct str_map_entry *entries;
    uint32_t count, capacity;
};

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t hash_str(struct str text);

uint32_t map_get(const struct map *map, uint64_t key);
/* The key's value, added as 0 if it is new. The pointer holds until the next addition. */
uint32_t *map_slot(struct arena *arena, struct map *map, uint64_t key);

/* Takes no longer than the additions did. */
void map_clear(struct map *map);

uint32_t str_map_get(const struct str_map *map, struct str key);
/* Like map_slot. The map keeps the view, not a copy, and `key.data` may not be NULL. */
uint32_t *str_map_slot(struct arena *arena, struct str_map *map, struct str key);

#endif
