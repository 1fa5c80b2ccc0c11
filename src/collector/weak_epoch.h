// The number behind autumn_weak_epoch, in counted and collected processes alike. Its low bit says
// that somebody has asked since it last changed, so that clearing seldom writes to it.
#pragma once

#include "os/base.h"

enum { EPOCH_IS_WATCHED = 1 };

typedef struct {
    _Alignas(CACHE_LINE) uint64_t number;
} WeakEpoch;
INTERNAL WeakEpoch weak_epoch;

// Call it once a reference can no longer be loaded, and before any load gives nil for it. There is
// no fence: the caller must be ordered after each load that succeeded, by a lock or a meeting.
static inline void weak_epoch_advance(void) {
    uint64_t seen = load_acquire(&weak_epoch.number);
    // If the swap fails, another thread has advanced it.
    if (UNLIKELY(seen & EPOCH_IS_WATCHED)) compare_and_swap(&weak_epoch.number, &seen, seen + 1);
}
