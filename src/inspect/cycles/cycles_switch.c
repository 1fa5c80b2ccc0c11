// AUTUMN_COLLECT_CYCLES: collecting whenever the memory in use has doubled.
//
// Allocation notices that, but is no place to run -dealloc. So it puts an object in the thread's
// pool, and that object's own -dealloc collects.
#include "collector/collector.h"
#include "heap/pages.h"
#include "inspect/capture/malloc_blocks.h"
#include "inspect/cycles/cycles.h"
#include "objects/instances.h"
#include "os/switches.h"
#include "os/system.h"
#include "runtime/methods.h"

#include <objc/objc-arc.h>

enum { LEAST_GROWTH = 4 << 20 };

// They only steer a heuristic, so threads may race on them.
static size_t collect_at = LEAST_GROWTH, alarm_at = LEAST_GROWTH, malloc_bytes;
static uint64_t next_measurement;

static struct objc_class alarm_class;

// Asking malloc takes time in proportion to its free blocks, so it gets a hundredth of the time.
// Any more than those explain was a stall, which must not leave malloc unwatched a hundredfold.
static size_t bytes_in_use(bool must_be_fresh) {
    enum { REST_FACTOR = 100, MOST_NANOSECONDS_EACH = 200, FIXED_COST_IN_BLOCKS = 10 };
    uint64_t start = system_nanoseconds();
    if (must_be_fresh || start >= load_relaxed(&next_measurement)) {
        MallocTotals totals = malloc_totals();
        PROBE("cycles: asked malloc");
        uint64_t most = (totals.free_blocks + FIXED_COST_IN_BLOCKS) * MOST_NANOSECONDS_EACH;
        store_relaxed(&malloc_bytes, totals.bytes_in_use);
        store_relaxed(&next_measurement,
                      start + REST_FACTOR * smaller(system_nanoseconds() - start, most));
    }
    return pages_bytes_in_use() + load_relaxed(&malloc_bytes);
}

// A pool may have gathered many alarms, of which the first does the work.
static void ring(id alarm) {
    static bool has_complained;
    object_dispose(alarm);
    size_t breaks = 0;
    if (bytes_in_use(false) < load_relaxed(&collect_at)) return;
    const char *fault = cycles_collect((const void *)ring, true, &breaks);
    if (fault && !exchange(&has_complained, true)) inform("cannot collect cycles: %s", fault);
    size_t size = bytes_in_use(true);
    store_relaxed(&collect_at, size + greater(size, LEAST_GROWTH));
    store_relaxed(&alarm_at, size + greater(size, LEAST_GROWTH));
}

// That pool may never be popped, so further growth sets another.
static void set_alarm_if_grown(void) {
    if (collector_is_on()) return;
    size_t due = load_relaxed(&alarm_at), size = bytes_in_use(false);
    if (size >= due && compare_and_swap(&alarm_at, &due, size + LEAST_GROWTH))
        objc_autorelease(class_createInstance(&alarm_class, 0));
}

AT_START(LAYER_INSPECT) void read_cycles_switch(void) {
    static struct objc_class meta;
    static struct objc_selector dealloc = {(uintptr_t)"dealloc", "v16@0:8"};
    if (!switch_flag("AUTUMN_COLLECT_CYCLES", false)) return;
    if (has_checker()) return inform("cannot collect cycles: %s", checker_refusal());
    LOCK_RUNTIME_FOR_SCOPE;
    class_define(&alarm_class, &meta, Nil, "cycle collector's alarm",
                 CLASS_ANNOUNCED | CLASS_LOAD_QUEUED);
    method_add(&alarm_class, &dealloc, (IMP)(void *)ring);
    before_slow_allocation = set_alarm_if_grown;
}
