// A thread hands out blocks from runs, which it finds in the spans that it owns.
#include "collector/allocate.h"

#include "collector/barrier.h"
#include "collector/checking.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/local.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "collector/sweep.h"

// A thread's allowance between two local collections.
enum { LOCAL_BYTES = 1 << 20, LOCAL_SPANS = 192 };

FAST_PATH uint64_t free_among(const uint8_t *states, size_t step, size_t count, uint8_t local) {
    uint64_t free = 0;
    for (states += count * step; count--;)
        free = 2 * free + (load_acquire(states -= step) == local);
    return free;
}

// Opens the next run in the size's current span. A stale word may publish a free block at any time;
// it is then handed out as a shared one.
FAST_PATH bool open_run(Mutator *me, Kind kind, unsigned size_class) {
    enum { LONGEST_RUN = 64 };
    RunSearch *search = &me->searches[kind][size_class];
    const Unit *unit = search->unit;
    if (!unit) return false;
    size_t stride = unit->stride;
    while (search->left) {
        size_t count = settings.allocates_one_by_one ? 1 : smaller(search->left, LONGEST_RUN);
        uintptr_t first = unit->first_block + unit->extent - search->left * stride;
        search->left -= count;
        uint64_t free =
            unit->was_empty && !settings.allocates_one_by_one
                ? UINT64_MAX >> (LONGEST_RUN - count)
                : free_among(state_of(first), stride / HEAP_GRANULE, count, local_state(kind));
        if (!free) continue;
        for (uint64_t left = unit->was_empty ? 0 : free; left; left &= left - 1)
            __builtin_prefetch((char *)first + __builtin_ctzl(left) * stride, true);
        me->allocated_bytes += __builtin_popcountl(free) * stride;
        me->runs.of[kind][size_class] = (Run){free, (char *)first};
        return true;
    }
    return false;
}

// Returns whether it is worth trying again.
static bool make_room(Mutator *me, size_t size, unsigned *attempts) {
    // Finalizers hold their garbage through one collection. Other threads may take what one frees.
    enum { ALWAYS = 2, AT_MOST = 16 };
    bool is_hopeful = pacer_shared_bytes() + size < pacer_heap_limit() / 4 * 3 &&
                      pacer_heap_limit() < WINDOW_SIZE;
    if (++*attempts > (is_hopeful ? AT_MOST : ALWAYS) || !may_collect(me)) return false;
    collect_for_room(me);
    return true;
}

static Span *find_span(Mutator *me, Kind kind, unsigned size_class) {
    enum { SWEEPS = 4 };
    Span *span = pool_take_spare(me, kind, size_class, false);
    for (unsigned i = 0; !span && i < SWEEPS && sweep_some(); i++)
        span = pool_take_spare(me, kind, size_class, false);
    if (!span && pool_bytes() < pacer_ample_bytes()) span = pool_take_new(me, kind, size_class);
    if (!span) span = pool_take_spare(me, kind, size_class, true);
    return span ? span : pool_take_new(me, kind, size_class);
}

static bool has_used_allowance(const Mutator *me) {
    // Verifying reads the whole heap each time.
    size_t scale = settings.verifies ? 1 + pacer_shared_bytes() / (4 * LOCAL_BYTES) : 1;
    return me->allocated_bytes >= scale * LOCAL_BYTES || me->span_count >= scale * LOCAL_SPANS;
}

static Span *collect_and_find_span(Mutator *me, Kind kind, unsigned size_class) {
    STALL_FOR_SCOPE(me);
    if (has_used_allowance(me) && may_collect(me)) with_stack_bounds(local_collect_own);
    pacer_pace(me);
    Span *span;
    for (unsigned attempts = 0; !(span = find_span(me, kind, size_class));)
        if (!make_room(me, UNIT_SIZE, &attempts)) break;
    return span;
}

SLOW_PATH static bool open_span(Mutator *me, Kind kind, unsigned size_class) {
    pacer_report(me);
    // Timing takes longer than getting a spare span does.
    bool has_duties = has_used_allowance(me) || pacer_needs_attention();
    Span *span = has_duties ? NULL : pool_take_spare(me, kind, size_class, false);
    if (!span && !(span = collect_and_find_span(me, kind, size_class))) return false;
    span->next = me->spans;
    me->spans = span;
    me->span_count++;
    const Unit *unit = unit_of((uintptr_t)span->start);
    me->searches[kind][size_class] = (RunSearch){unit, unit->extent / unit->stride};
    return true;
}

// It polls, or each of a cycle's meetings would wait for a whole block.
static void clear_large(uintptr_t block, size_t from) {
    enum { PIECE = 64 << 10 };
    for (size_t extent = unit_of(block)->extent; from < extent; from += PIECE) {
        memset((char *)block + from, 0, smaller(extent - from, PIECE));
        autumn_gc_answer();
    }
}

FAST_PATH void *observed(void *block, Kind kind) {
    if (UNLIKELY(collector_observer.was_allocated) && kind != KIND_OBJECT)
        collector_observer.was_allocated(block);
    return block;
}

// The first `dirty_size` bytes need not be zero.
SLOW_PATH static void *allocate_large(Mutator *me, size_t size, Kind kind, size_t dirty_size) {
    if (size > LARGEST_BLOCK) return NULL;
    size += red_zone_size();
    {
        STALL_FOR_SCOPE(me);
        pacer_pace(me);
        pacer_make_way(size);
    }
    uintptr_t block;
    bool is_zeroed;
    for (unsigned attempts = 0; !(block = pool_take_large(size, kind, &is_zeroed)); pool_trim(0))
        if (!make_room(me, size, &attempts)) return NULL;
    if (has_checker()) checking_reuse(block, unit_of(block)->extent);
    if (!is_zeroed) clear_large(block, dirty_size);
    checking_set_bounds(block, size - red_zone_size());
    barrier_share_block(me, block, me->view.published_state);
    fence_release(); // Another thread's barrier must find the state of any pointer that it can
                     // load.
    me->published_bytes += unit_of(block)->stride;
    fetch_add(&totals.allocated_bytes, unit_of(block)->extent);
    pacer_report(me);
    return observed((void *)block, kind);
}

SLOW_PATH static void collect_if_it_is_time(Mutator *me) {
    enum { FULL_EVERY = 4 };
    if (++me->allocations % settings.every || !may_collect(me)) return;
    collect_now(me->allocations / settings.every % FULL_EVERY ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
}

void *allocate_from_next_run(size_t size, Kind kind) {
    Mutator *me = this_mutator;
    unsigned size_class = size / HEAP_GRANULE + 1;
    if (size >= LARGEST_LINEAR_STRIDE || settings.allocates_one_by_one) return NULL;
    Run *run = &me->runs.of[kind][size_class];
    if (!run->free && !open_run(me, kind, size_class)) return NULL;
    return observed(run_take(run, size_class * HEAP_GRANULE), kind);
}

SLOW_PATH static void *take_under_checker(Run *run, size_t stride, size_t size) {
    void *block = run_take_dirty(run, stride);
    checking_reuse((uintptr_t)block, stride);
    checking_set_bounds((uintptr_t)memset(block, 0, stride), size);
    return block;
}

void *allocate_block(size_t size, size_t alignment, Kind kind) {
    Mutator *me = this_mutator;
    if (UNLIKELY(settings.every)) collect_if_it_is_time(me);
    // The heap's classes leave room for a header, where a collected block needs one byte.
    size_t needed = size > LARGEST_BLOCK ? size : size + red_zone_size();
    unsigned size_class =
        size_class_for(needed < HEAP_HEADER ? 0 : needed + 1 - HEAP_HEADER, alignment);
    if (!size_class) return allocate_large(me, size, kind, 0);
    Run *run = &me->runs.of[kind][size_class];
    while (!run->free && !open_run(me, kind, size_class))
        if (!open_span(me, kind, size_class)) return NULL;
    size_t stride = size_class_stride(size_class);
    void *block = has_checker() ? take_under_checker(run, stride, size) : run_take(run, stride);
    if (UNLIKELY(!settings.collects_locally)) barrier_escape(me, (uintptr_t)block);
    return observed(block, kind);
}

// Verify mode would report the pointers that the memory used to hold.
void *allocate_large_to_fill(size_t size) {
    bool is_plain = !settings.verifies && !settings.every;
    return is_plain ? allocate_large(this_mutator, size, KIND_UNSCANNED, size)
                    : allocate_block(size, HEAP_GRANULE, KIND_UNSCANNED);
}

const char *allocation_failure(size_t size) {
    return size > LARGEST_BLOCK ? "impossible size: cannot allocate %lu bytes"
                                : "out of memory: cannot allocate %lu bytes, even after collecting";
}

void *allocate_or_stop(size_t size, Kind kind) {
    void *block = allocate_block(size, HEAP_GRANULE, kind);
    if (!block) fatal(allocation_failure(size), size);
    return block;
}
