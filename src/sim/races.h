/* Who has read and written each byte of LDS since the last barrier. Each wave has a mark with four
 * bits set, and a byte's users are their marks or-ed together, so any other wave shows as a bit
 * outside one's own mark. */
#ifndef WAVEC_SIM_RACES_H
#define WAVEC_SIM_RACES_H

#include "sim/memory.h"

uint8_t sim_lds_mark(unsigned wave_index);
/* These watch for races. An atomic counts as a read. */
void sim_read_lds(struct sim_wave *wave, unsigned lane, struct sim_place place);
void sim_write_lds(struct sim_wave *wave, unsigned lane, struct sim_place place,
                   const uint8_t *data);
void sim_check_lds_landed(const struct sim_wave *wave, unsigned lane, size_t offset, uint32_t size);
/* Marks bytes as the target of the load that is about to be issued. */
void sim_expect_lds_load(struct sim_wave *wave, struct sim_place place);
void sim_forget_lds_users(struct sim_group *group);
void sim_reset_lds(struct sim_group *group);

static inline bool sim_is_in_lds(const struct sim_group *group, const uint8_t *bytes)
{
    return (uintptr_t)bytes - (uintptr_t)group->lds < group->launch->lds_size;
}

/* A copy of what the quick checks need, which no write of a byte can change. */
struct sim_watch {
    const uint8_t *lds;
    uint8_t *writers, *readers;
    uint32_t marks; /* the wave's, four times */
};

ALWAYS_INLINE struct sim_watch sim_watch_of(const struct sim_wave *wave)
{
    const struct sim_group *group = wave->group;
    return (struct sim_watch){group->lds, group->lds_writers, group->lds_readers,
                              wave->lds_mark * 0x01010101U};
}

ALWAYS_INLINE uint32_t sim_get_piece(const uint8_t *bytes, size_t size)
{
    uint32_t piece = 0;
    memcpy(&piece, bytes, size);
    return piece;
}

/* These two give false if another wave has used the bytes, and leave that to sim_read_lds or
 * sim_write_lds. A read takes up to 16 bytes, and a write up to four. */

ALWAYS_INLINE bool sim_read_own_lds(struct sim_watch watch, const uint8_t *bytes, size_t size)
{
    size_t at = bytes - watch.lds;
    uint64_t marks = watch.marks * UINT64_C(0x100000001), readers[2] = {0}, writers[2] = {0};
    memcpy(readers, watch.readers + at, size);
    memcpy(writers, watch.writers + at, size);
    memcpy(watch.readers + at, (uint64_t[]){readers[0] | marks, readers[1] | marks}, size);
    return !((writers[0] | writers[1]) & ~marks);
}

ALWAYS_INLINE bool sim_write_own_lds(struct sim_watch watch, uint8_t *bytes, uint32_t data,
                                     size_t size)
{
    size_t at = bytes - watch.lds;
    uint32_t writers = sim_get_piece(watch.writers + at, size);
    if ((writers | sim_get_piece(watch.readers + at, size)) & ~watch.marks)
        return false;
    bool changes = (sim_get_piece(bytes, size) ^ data) & low_mask(8 * size);
    memcpy(watch.writers + at, &(uint32_t){changes ? watch.marks : writers}, size);
    memcpy(bytes, &data, size);
    return true;
}

#endif
