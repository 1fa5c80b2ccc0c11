// A thread bumps a pointer through runs of free blocks, which it finds in the spans that it owns.
#include "collector/allocate.h"

#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/local.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "collector/sweep.h"

enum {
    RUN_BYTES = 4096, // Zeroed at once, and still in the nearest cache when they are used.
    LOCAL_BYTES = 1 << 20,
    LOCAL_SPANS = 192,
};

// Opens the next run in the size's current span. Each byte of it must be local, since the sweeper
// may be half-way through a block.
FAST_PATH bool open_run(Mutator *me, Kind kind, unsigned size_class) {
    uintptr_t from = me->search_from[kind][size_class];
    if (!from) return false;
    const Unit *unit = unit_of(from - 1);
    const uintptr_t base = unit->first_block, stride = unit->stride;
    const uint8_t *states = state_of(base), *limit = state_of(base + unit->extent);
    size_t most = (settings.allocates_one_by_one || stride > RUN_BYTES ? stride : RUN_BYTES);
    for (const uint8_t *next = state_of(from);;) {
        next = states_find(next, limit, local_state(kind), true);
        if (next >= limit) return false;
        size_t start =
            (((next - states) * HEAP_GRANULE + stride - HEAP_GRANULE) * unit->reciprocal >> 32) *
            stride;
        const uint8_t *first = states + start / HEAP_GRANULE, *last = first + most / HEAP_GRANULE;
        if (last > limit) last = limit;
        next = states_find(first, last, local_state(kind), false);
        if (next > last) next = last;
        size_t end = ((next - states) * HEAP_GRANULE * unit->reciprocal >> 32) * stride;
        if (UNLIKELY(end <= start)) continue;
        me->search_from[kind][size_class] = base + end;
        me->allocated_bytes += end - start;
        me->runs.of[kind][size_class] = (Run){(char *)base + start, (char *)base + end};
        memset((char *)base + start, 0, end - start);
        return true;
    }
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
    Span *span = pool_take_spare(me, kind, size_class);
    for (unsigned i = 0; !span && i < SWEEPS && sweep_some(); i++)
        span = pool_take_spare(me, kind, size_class);
    return span ? span : pool_take_new(me, kind, size_class);
}

static bool has_used_allowance(const Mutator *me) {
    // Verifying reads the whole heap each time.
    size_t scale = settings.verifies ? 1 + pacer_shared_bytes() / (4 * LOCAL_BYTES) : 1;
    return me->allocated_bytes >= scale * LOCAL_BYTES || me->span_count >= scale * LOCAL_SPANS;
}

SLOW_PATH static bool open_span(Mutator *me, Kind kind, unsigned size_class) {
    STALL_FOR_SCOPE(me);
    if (has_used_allowance(me) && may_collect(me)) with_stack_bounds(local_collect_own);
    pacer_pace(me);
    Span *span;
    for (unsigned attempts = 0; !(span = find_span(me, kind, size_class));)
        if (!make_room(me, UNIT_SIZE, &attempts)) return false;
    span->next = me->spans;
    me->spans = span;
    me->span_count++;
    // The search finds its unit by the byte before, so it cannot start at the very beginning.
    me->search_from[kind][size_class] = (uintptr_t)span->start + 1;
    return true;
}

SLOW_PATH static void *allocate_large(Mutator *me, size_t size, Kind kind) {
    if (size > LARGEST_BLOCK) return NULL;
    {
        STALL_FOR_SCOPE(me);
        pacer_pace(me);
        pacer_make_way(size);
    }
    uintptr_t block;
    for (unsigned attempts = 0; !(block = pool_take_large(size, kind)); pool_trim(0))
        if (!make_room(me, size, &attempts)) return NULL;
    barrier_share_block(me, block, me->view.published_state);
    me->published_bytes += unit_of(block)->stride;
    fetch_add(&totals.allocated_bytes, unit_of(block)->extent);
    pacer_report(me);
    return (void *)block;
}

SLOW_PATH static void collect_if_it_is_time(Mutator *me) {
    enum { FULL_EVERY = 4 };
    if (++me->allocations % settings.every || !may_collect(me)) return;
    collect_now(me->allocations / settings.every % FULL_EVERY ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
}

void *allocate_block(size_t size, size_t alignment, Kind kind) {
    Mutator *me = this_mutator;
    if (UNLIKELY(settings.every)) collect_if_it_is_time(me);
    // The heap's classes leave room for a header, where a collected block needs one byte.
    unsigned size_class =
        size_class_for(size < HEAP_HEADER ? 0 : size + 1 - HEAP_HEADER, alignment);
    if (!size_class) return allocate_large(me, size, kind);
    Run *run = &me->runs.of[kind][size_class];
    while (run->next == run->end && !open_run(me, kind, size_class))
        if (!open_span(me, kind, size_class)) return NULL;
    void *block = run_take(run, size_class_stride(size_class));
    if (UNLIKELY(!settings.collects_locally)) barrier_escape(me, (uintptr_t)block);
    return block;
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
