/* A large function does not fit the cache, and a walk that follows pointers would wait for each
 * record. But records lie in about the order of the code, so those of later steps are known. */
#ifndef WAVEC_BASE_PREFETCH_H
#define WAVEC_BASE_PREFETCH_H

#include "base/bits.h"

enum prefetch_way { PREFETCH_FORWARD = 4096, PREFETCH_BACKWARD = -PREFETCH_FORWARD };

/* Inlined by force, since GCC drops a call to a function that only prefetches. */
ALWAYS_INLINE void prefetch_at(uintptr_t address)
{
    enum { CACHE_LINE = 64 };
    /* NOLINTBEGIN(performance-no-int-to-ptr): the address may be of no object. */
    __builtin_prefetch((const void *)address);
    __builtin_prefetch((const void *)(address + CACHE_LINE));
    /* NOLINTEND(performance-no-int-to-ptr) */
}

ALWAYS_INLINE void prefetch_beyond(const void *record, enum prefetch_way way)
{
    prefetch_at((uintptr_t)record + (uintptr_t)way);
}

#endif
