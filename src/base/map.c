#include "base/map.h"

enum { FIRST_CAPACITY = 16 };

struct map_entry {
    uint64_t key;
    uint32_t value;
    bool used;
};

struct str_map_entry {
    struct str key;
    uint32_t hash, value;
};

uint64_t hash_str(struct str text)
{
    uint64_t hash = text.size;
    uint64_t word = 0;
    for (; text.size >= sizeof word; text = str_after(text, sizeof word)) {
        memcpy(&word, text.data, sizeof word);
        hash = hash_mix(hash, word);
    }
    word = 0;
    for (size_t i = 0; i < text.size; i++)
        word = word << 8 | (uint8_t)text.data[i];
    return hash_mix(hash_mix(hash, word), 0);
}

/* Keys that are close get entries that are, so a large map is not met at random. */
static struct map_entry *find_integer(const struct map *map, uint64_t key)
{
    enum { RUN = 256 };
    for (uint64_t index = hash_mix(hash_mix(0, key / RUN), 0) + key % RUN;; index += RUN + 1) {
        struct map_entry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->used || entry->key == key)
            return entry;
    }
}

uint32_t map_get(const struct map *map, uint64_t key)
{
    return map->count ? find_integer(map, key)->value : 0;
}

uint32_t *map_slot(struct arena *arena, struct map *map, uint64_t key)
{
    if (map->count >= map->capacity / 2) {
        struct map old = *map;
        map->capacity = MAX(old.capacity * 2, FIRST_CAPACITY);
        map->entries = arena_new(arena, struct map_entry, map->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].used)
                *find_integer(map, old.entries[i].key) = old.entries[i];
    }
    struct map_entry *entry = find_integer(map, key);
    map->count += !entry->used;
    entry->used = true;
    entry->key = key;
    return &entry->value;
}

void map_clear(struct map *map)
{
    if (!map->count)
        return;
    while (map->capacity > FIRST_CAPACITY && map->capacity / 8 > map->count)
        map->capacity /= 2;
    memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

static struct str_map_entry *find_string(const struct str_map *map, struct str key, uint32_t hash)
{
    for (uint32_t index = hash;; index++) {
        struct str_map_entry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key.data || (entry->hash == hash && str_equal(entry->key, key)))
            return entry;
    }
}

uint32_t str_map_get(const struct str_map *map, struct str key)
{
    return map->count ? find_string(map, key, (uint32_t)hash_str(key))->value : 0;
}

uint32_t *str_map_slot(struct arena *arena, struct str_map *map, struct str key)
{
    if (map->count >= map->capacity / 2) {
        struct str_map old = *map;
        map->capacity = MAX(old.capacity * 2, FIRST_CAPACITY);
        map->entries = arena_new(arena, struct str_map_entry, map->capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key.data)
                *find_string(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
    }
    uint32_t hash = (uint32_t)hash_str(key);
    struct str_map_entry *entry = find_string(map, key, hash);
    if (!entry->key.data) {
        *entry = (struct str_map_entry){.key = key, .hash = hash};
        map->count++;
    }
    return &entry->value;
}
