#include "collector/weak_epoch.h"

#include <objc/objc-arc.h>

WeakEpoch weak_epoch;

uint64_t autumn_weak_epoch(void) {
    uint64_t seen = load_acquire(&weak_epoch.number);
    if (seen & EPOCH_IS_WATCHED) return seen;
    return fetch_or(&weak_epoch.number, EPOCH_IS_WATCHED) | EPOCH_IS_WATCHED;
}
