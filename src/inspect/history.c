// Reads the switches of docs/history.md, and connects what they ask for to the layers below.
#include "inspect/history.h"
#include "collector/collector.h"
#include "collector/units.h"
#include "heap/heap.h"
#include "inspect/backtrace.h"
#include "inspect/birthplaces.h"
#include "inspect/call_chains.h"
#include "objects/observer.h"
#include "os/switches.h"
#include "runtime/callbacks.h"

#include <autumn/debug.h>

enum { DEFAULT_DEPTH = 16 };

static void note_collected_block(void *block) {
    birthplace_set(block, BACKTRACE(unit_of((uintptr_t)block)->stride));
}

static void note_object(id object) {
    if (!collector_is_on()) birthplace_set(object, BACKTRACE(object->isa));
}

static void observe_class(Class cls) { class_mark(cls, CLASS_OBSERVED_BIRTHS); }

// A freed block, or a place inside another, may still have an entry.
static uint32_t birthplace_of_any(const void *address) {
    bool is_block = collector_is_on() ? block_around((uintptr_t)address) == (uintptr_t)address
                                      : heap_block_at(address) == address;
    return is_block ? history_birthplace(address) : 0;
}

size_t autumn_allocation_backtrace(const void *block, void **addresses, size_t capacity) {
    uintptr_t all[LONGEST_CHAIN];
    size_t count = smaller(chain_read(birthplace_of_any(block), all), capacity);
    for (size_t i = 0; i < count; i++) addresses[i] = (void *)all[i];
    return count;
}

static size_t read_depth(void) {
    size_t depth = switch_number("AUTUMN_BACKTRACE_DEPTH", DEFAULT_DEPTH);
    if (depth < 1 || depth > LONGEST_CHAIN)
        fatal("AUTUMN_BACKTRACE_DEPTH is %zu; it must be from 1 to %d", depth, LONGEST_CHAIN);
    return depth;
}

// No class of the program is loaded yet, and the collector has not started.
AT_START(LAYER_INSPECT) void start_history(void) {
    if (!switch_flag("AUTUMN_BACKTRACES", false)) return;
    backtraces_start(read_depth());
    collector_observer.was_allocated = note_collected_block;
    observer.was_made = note_object;
    LOCK_RUNTIME_FOR_SCOPE;
    runtime_callbacks.class_did_link = observe_class;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (!class_is(cls, CLASS_META)) observe_class(cls);
}
