/* Watches LDS for races between waves, and for reads of what a load has yet to bring. */
#include "sim/races.h"

#include <stdio.h>

/* Several writers all wrote the same value, so any wave may read it. */
enum { NOBODY = 0, SEVERAL = 0xff };

uint8_t sim_lds_mark(unsigned wave_index)
{
    unsigned mark = 0;
    for (unsigned found = 0; found <= wave_index;)
        found += count_ones(++mark) == 4;
    return (uint8_t)mark;
}

static void report_race(struct sim_wave *wave, unsigned lane, size_t offset, const char *does,
                        unsigned other, const char *did)
{
    char message[160], who[16] = "another wave";
    for (unsigned i = 0; i < wave->group->launch->wave_count; i++) {
        if (wave->group->waves[i].lds_mark == other)
            snprintf(who, sizeof who, "wave %u", i);
    }
    snprintf(message, sizeof message,
             "race in LDS: lane %u %s %#zx, which %s %s with no barrier between", lane, does,
             offset, who, did);
    if (!wave->group->launch->options.allow_races)
        sim_fault(wave, "%s", message);
    if (!wave->group->has_raced)
        sim_warn(wave, "%s", message);
    wave->group->has_raced = true;
}

void sim_check_lds_landed(const struct sim_wave *wave, unsigned lane, size_t offset, uint32_t size)
{
    const struct sim_group *group = wave->group;
    for (size_t word = offset / 4; word * 4 < offset + size; word++) {
        struct sim_lds_load load = group->lds_loads[word];
        const struct sim_wave *loader = &group->waves[load.wave];
        if (load.ticket > loader->waits.retired[SIM_QUEUE_VMEM] && loader->state != SIM_ENDED)
            sim_fault(wave,
                      "lane %u reads %#zx in LDS before wave %u has waited for its load to there",
                      lane, word * 4, load.wave);
    }
}

void sim_read_lds(struct sim_wave *wave, unsigned lane, struct sim_place place)
{
    const struct sim_group *group = wave->group;
    size_t start = place.bytes - group->lds;
    uint8_t self = wave->lds_mark, *writers = group->lds_writers;
    if (group->lds_loads)
        sim_check_lds_landed(wave, lane, start, place.size);
    for (size_t at = start; at < start + place.size; at++) {
        if (writers[at] & ~self && writers[at] != SEVERAL)
            report_race(wave, lane, at, "reads", writers[at], "wrote");
        group->lds_readers[at] |= self;
    }
}

void sim_write_lds(struct sim_wave *wave, unsigned lane, struct sim_place place,
                   const uint8_t *data)
{
    const struct sim_group *group = wave->group;
    size_t start = place.bytes - group->lds;
    uint8_t self = wave->lds_mark, *writers = group->lds_writers, *readers = group->lds_readers;
    for (size_t at = start; at < start + place.size; at++) {
        bool is_others = writers[at] & ~self;
        if (group->lds[at] == data[at - start]) {
            writers[at] = is_others ? SEVERAL : writers[at];
            continue;
        }
        if (is_others)
            report_race(wave, lane, at, "changes", writers[at], "wrote");
        if (readers[at] & ~self)
            report_race(wave, lane, at, "changes", readers[at], "read");
        writers[at] = self;
        group->lds[at] = data[at - start];
    }
}

void sim_expect_lds_load(struct sim_wave *wave, struct sim_place place)
{
    struct sim_group *group = wave->group;
    if (!group->lds_loads)
        group->lds_loads =
            arena_new(group->arena, struct sim_lds_load, group->launch->lds_size / 4);
    size_t offset = place.bytes - group->lds;
    for (size_t word = offset / 4; word * 4 < offset + place.size; word++)
        group->lds_loads[word] =
            (struct sim_lds_load){wave->waits.issued[SIM_QUEUE_VMEM] + 1, wave->index};
}

void sim_forget_lds_users(struct sim_group *group)
{
    memset(group->lds_writers, NOBODY, group->launch->lds_size);
    memset(group->lds_readers, NOBODY, group->launch->lds_size);
}

void sim_reset_lds(struct sim_group *group)
{
    memset(group->lds, SIM_GARBAGE_BYTE, group->launch->lds_size);
    if (group->lds_loads)
        memset(group->lds_loads, 0, group->launch->lds_size / 4 * sizeof *group->lds_loads);
    sim_forget_lds_users(group);
}
