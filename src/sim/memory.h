/* From a lane's address to the host's bytes, or to a fault. */
#ifndef WAVEC_SIM_MEMORY_H
#define WAVEC_SIM_MEMORY_H

#include "sim/machine.h"

enum { SIM_SCALAR_LANE = SIM_LANES, SIM_MAX_LANE_BYTES = 16 };

enum sim_space { SIM_GLOBAL, SIM_LDS, SIM_SCRATCH, SIM_MIXED };

struct sim_addresses {
    _Alignas(SIM_ALIGNMENT) uint64_t values[SIM_LANES];
    uint32_t sizes[SIM_LANES]; /* what a buffer's range check lets through */
    uint8_t spaces[SIM_LANES]; /* if `space` is SIM_MIXED */
    enum sim_space space;
};

/* The bytes that an access reaches. They may be fewer than it asks for. */
struct sim_place {
    uint8_t *bytes;
    uint32_t size;
};

/* Those of each active lane. */
struct sim_places {
    _Alignas(SIM_ALIGNMENT) uint8_t *bytes[SIM_LANES];
    struct sim_addresses addresses; /* its sizes are cut to what is there */
    /* The usual case: all lie in one space and are whole, or are out of range and in `nowhere`. */
    bool are_regular;
    uint8_t nowhere[SIM_MAX_LANE_BYTES];
};

static inline struct sim_place sim_place_of(const struct sim_places *places, size_t lane)
{
    return (struct sim_place){places->bytes[lane], places->addresses.sizes[lane]};
}

/* address.c */
/* `which` picks the address of a DS op that has two. */
void sim_form_addresses(const struct sim_wave *wave, const struct sim_step *step, unsigned which,
                        struct sim_addresses *out);
struct sim_place sim_locate_scalar(struct sim_wave *wave, const struct sim_step *step);

/* memory.c */
void sim_locate(struct sim_wave *wave, const struct sim_step *step, unsigned which,
                struct sim_places *places);
struct sim_place sim_global(struct sim_wave *wave, unsigned lane, uint64_t address, uint32_t size,
                            bool is_write);
struct sim_place sim_lds(struct sim_wave *wave, unsigned lane, uint32_t offset, uint32_t size,
                         bool is_write);

/* atomic.c */
/* The enum sim_atomic with this stem, or 0. */
unsigned sim_atomic_named(struct str stem);
/* Whether the operation takes a second value, such as the one to compare with. */
bool sim_atomic_takes_two(unsigned atomic);
uint64_t sim_apply_atomic(const struct sim_access *access, uint64_t old, uint64_t data,
                          uint64_t second);

#endif
