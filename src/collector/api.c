// autumn/gc.h, apart from what belongs with roots and statistics.
#include "collector/api.h"

#include "collector/allocate.h"
#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/records.h"

#include <alloca.h>

#define BREAKPOINT(name)                                                                           \
    __attribute__((noinline, weak)) void name(void) { __asm__ volatile(""); }
BREAKPOINT(auto_zone_resurrection_error)
BREAKPOINT(auto_refcount_underflow_error)
BREAKPOINT(objc_exception_during_finalize_error)

void *autumn_gc_allocate_slow(size_t size, Kind kind) {
    void *block =
        thread_needs_attention() || runs_counted() ? NULL : allocate_from_next_run(size, kind);
    return LIKELY(block) ? block : allocate_for_program(size, HEAP_GRANULE, kind);
}

FAST_PATH void *allocate(size_t size, Kind kind) {
    return thread_needs_attention() ? autumn_gc_allocate_slow(size, kind)
                                    : allocate_inline(size, kind);
}

void *allocate_scanned(size_t size) { return allocate(size, KIND_SCANNED); }

void *allocate_unscanned(size_t size) { return allocate(size, KIND_UNSCANNED); }

void *autumn_gc_allocate_uninitialized(size_t size) {
    if (size <= LARGEST_SMALL_STRIDE || !collector_is_on()) return allocate(size, KIND_UNSCANNED);
    VISIT_FOR_SCOPE;
    offer_finalizers();
    void *block = allocate_large_to_fill(size);
    return VISIT_RESULT(block ? block : allocate_unscanned(size));
}

static void observe_count(uintptr_t block, int change) {
    if (UNLIKELY(collector_observer.external_count_changes))
        collector_observer.external_count_changes((void *)block, change);
}

void autumn_gc_retain(const void *pointer) {
    uintptr_t block = block_around((uintptr_t)pointer);
    if (!block) return;
    VISIT_FOR_SCOPE;
    barrier_check_resurrection(this_mutator, NULL, block);
    barrier_escape(this_mutator, block);
    if (!is_shared(load_state(block)))
        fatal("cannot retain %p, which is free or local to another thread", pointer);
    observe_count(block, 1);
    LOCK_RECORDS_FOR_SCOPE;
    record_change(block)->external_count++;
}

// Returns the count as it was.
static size_t take_from_count(uintptr_t block, size_t amount) {
    LOCK_RECORDS_FOR_SCOPE;
    Record *record = is_shared(load_state(block)) ? record_find(block) : NULL;
    size_t count = record ? record->external_count : 0;
    if (count) record->external_count -= amount;
    return count;
}

void autumn_gc_release(const void *pointer) {
    uintptr_t block = block_around((uintptr_t)pointer);
    if (!block) return;
    observe_count(block, -1);
    if (take_from_count(block, 1)) return;
    report("external count underflow: the %s at %p was released with a count of zero",
           collector_describe(block), (void *)block);
    auto_refcount_underflow_error();
}

size_t autumn_gc_retain_count(const void *pointer) {
    uintptr_t block = block_around((uintptr_t)pointer);
    return block ? take_from_count(block, 0) : 0;
}

FAST_PATH void clear_stack(size_t size, bool reaches_deepest_scan) {
    enum { MARGIN = 4 << 10, MOST = 1 << 20 };
    const Mutator *me = this_mutator;
    char *here = __builtin_frame_address(0);
    if (!me || load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING || me->elsewhere.top ||
        me->is_in_handler || !stack_holds(me->whole_stack, here - MARGIN))
        return;
    if (reaches_deepest_scan && here - size > me->deepest_scan) size = here - me->deepest_scan;
    size_t room = here - MARGIN - me->whole_stack.bottom;
    size = smaller(size, smaller(room, MOST));
    explicit_bzero(alloca(size), size);
}

SLOW_PATH void clear_dead_stack(void) { clear_stack(64 << 10, true); }

SLOW_PATH void clear_own_frames(void) { clear_stack(2 << 10, false); }

SLOW_PATH static void collect(autumn_gc_collection kind) {
    VISIT_FOR_SCOPE;
    if ((unsigned)kind > AUTUMN_GC_EXHAUSTIVE) fatal("there is no collection of kind %d", kind);
    collect_and_finalize(kind);
    offer_finalizers();
}

void autumn_gc_collect(autumn_gc_collection kind) {
    if (!collector_is_on()) return;
    clear_own_frames();
    collect(kind);
}

static void do_nothing(void *unused) { (void)unused; }

void autumn_gc_disable(void) {
    if (!collector_is_on() || fetch_add(&disable_count, 1)) return;
    VISIT_FOR_SCOPE;
    if (!this_mutator->is_in_handler && !links_are_held()) between_cycles(do_nothing, NULL);
}

// As with Apple's, one too many is ignored.
void autumn_gc_enable(void) {
    unsigned count = load_relaxed(&disable_count);
    while (count && !compare_and_swap(&disable_count, &count, count - 1)) continue;
}

bool autumn_gc_is_local(const void *pointer) {
    uint8_t state = state_at((uintptr_t)pointer);
    return state && !is_shared(state) && this_mutator &&
           load_relaxed(&unit_of((uintptr_t)pointer)->owner) == this_mutator;
}
