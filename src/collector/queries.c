// Questions about the collector that take no lock and change nothing.
#include "collector/collector.h"
#include "collector/cycle.h"
#include "collector/units.h"

#include <autumn/gc.h>

bool autumn_gc_is_enabled(void) { return collector_is_on() && !load_relaxed(&disable_count); }

bool autumn_gc_is_collecting(void) { return load_relaxed(&cycle_is_under_way); }

size_t autumn_gc_size(const void *pointer) {
    uintptr_t block = block_around((uintptr_t)pointer);
    if (!block) return 0;
    uintptr_t end = block + block_usable_size(block);
    return (uintptr_t)pointer < end ? end - (uintptr_t)pointer : 0;
}
