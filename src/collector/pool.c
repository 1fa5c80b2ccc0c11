#include "collector/pool.h"

#include "collector/pacer.h"
#include "collector/settings.h"
#include "collector/verify.h"
#include "heap/pages.h"
#include "os/system.h"

#include <stdlib.h>

// A span with less room than this is not worth searching.
enum { LEAST_WHEN_ROOMY = UNIT_SIZE / 3, LEAST_IN_CRUMBS = UNIT_SIZE / 8 };
enum { PURGED_UNLOCKED = 4 << 20 };

Lock pool_lock;
static Span *empty_spans, *roomy_spans[KIND_COUNT][SIZE_CLASS_COUNT],
    *crumbly_spans[KIND_COUNT][SIZE_CLASS_COUNT];
static size_t bytes_held;

static Unit *unit_of_span(const Span *span) { return unit_of((uintptr_t)span->start); }

static Span **list_for(const Unit *unit) {
    if (unit->use == UNIT_EMPTY) return &empty_spans;
    if (unit->use == UNIT_ROOMY) return &roomy_spans[unit->kind][unit->size_class];
    return unit->use == UNIT_CRUMBLY ? &crumbly_spans[unit->kind][unit->size_class] : NULL;
}

static void change_use(Unit *unit, UnitUse use) {
    ASSERT(load_relaxed(&pool_lock.held));
    Span **list = list_for(unit);
    if (list) span_list_remove(list, unit->span);
    store_relaxed(&unit->use, use);
    if ((list = list_for(unit))) span_list_add(list, unit->span);
}

static size_t room_in(const Unit *unit) {
    const uint8_t *states = state_of(unit->first_block);
    uint8_t local = local_state(unit->kind);
    size_t granules = 0;
    enum { VECTORS = MOST_BLOCKS_IN_SPAN / STATES_AT_ONCE, BEFORE_OVERFLOW = 128 };
    for (size_t done = 0; done < VECTORS; done += BEFORE_OVERFLOW) {
        States counts = {0};
        for (size_t i = 0; i < BEFORE_OVERFLOW; i++)
            counts -= (States)(states_load(states + (done + i) * STATES_AT_ONCE) == local);
        for (size_t i = 0; i < STATES_AT_ONCE; i++) granules += counts[i];
    }
    return granules * HEAP_GRANULE;
}

static void file_by_room(Unit *unit) {
    size_t room = room_in(unit);
    store_relaxed(&unit->owner, NULL);
    change_use(unit, room == unit->extent       ? UNIT_EMPTY
                     : room < LEAST_IN_CRUMBS   ? UNIT_FULL
                     : room >= LEAST_WHEN_ROOMY ? UNIT_ROOMY
                                                : UNIT_CRUMBLY);
}

void pool_give_back(Span *spans) {
    for (Span *next; spans; spans = next) {
        next = spans->next;
        lock(&pool_lock);
        file_by_room(unit_of_span(spans));
        unlock(&pool_lock);
    }
}

void pool_reconsider(Unit *unit) {
    lock(&pool_lock);
    if (unit->use > UNIT_EMPTY) file_by_room(unit);
    unlock(&pool_lock);
}

static void forget_records(Unit *unit) {
    free((void *)unit->records);
    store_relaxed(&unit->records, NULL);
}

static void divide(Unit *unit, Kind kind, unsigned size_class) {
    size_t stride = size_class_stride(size_class), extent = UNIT_SIZE - UNIT_SIZE % stride;
    forget_records(unit);
    store_relaxed(&unit->first_block, (uintptr_t)unit->span->start);
    store_relaxed(&unit->stride, stride);
    store_relaxed(&unit->extent, extent);
    unit->reciprocal = UINT32_MAX / stride + 1;
    unit->kind = kind;
    store_release(&unit->size_class, size_class);
    uint8_t *states = state_of(unit->first_block);
    states_set(states, local_state(kind), extent / HEAP_GRANULE);
    states_set(states + extent / HEAP_GRANULE, STATE_NONE, (UNIT_SIZE - extent) / HEAP_GRANULE);
    for (size_t offset = 0; settings.scribbles && offset < extent; offset += stride)
        scribble(unit, unit->first_block + offset);
    fence_release(); // Whoever finds any shared byte of a block trusts the entry.
}

static void own(Unit *unit, struct Mutator *owner) {
    unit->was_empty = unit->use <= UNIT_EMPTY;
    change_use(unit, UNIT_OWNED);
    store_relaxed(&unit->owner, owner);
}

Span *pool_take_spare(struct Mutator *owner, Kind kind, unsigned size_class, bool takes_crumbs) {
    lock(&pool_lock);
    Span *span = roomy_spans[kind][size_class] ? roomy_spans[kind][size_class] : empty_spans;
    if (!span && takes_crumbs) span = crumbly_spans[kind][size_class];
    Unit *unit = span ? unit_of_span(span) : NULL;
    if (unit && (unit->kind != kind || unit->size_class != size_class)) {
        change_use(unit, UNIT_UNUSED);
        unlock(&pool_lock);
        divide(unit, kind, size_class);
        lock(&pool_lock);
    }
    if (unit) own(unit, owner);
    unlock(&pool_lock);
    return span;
}

static Span *take_pages(size_t bytes, bool *is_zeroed) {
    bool is_allowed = fetch_add(&bytes_held, bytes) + bytes <= pacer_heap_limit();
    Span *span = is_allowed ? pages_take(bytes / UNIT_SIZE, is_zeroed) : NULL;
    if (span)
        unit_of_span(span)->span = span;
    else
        fetch_sub(&bytes_held, bytes);
    return span;
}

Span *pool_take_new(struct Mutator *owner, Kind kind, unsigned size_class) {
    Span *span = take_pages(UNIT_SIZE, &(bool){false});
    if (!span) return NULL;
    divide(unit_of_span(span), kind, size_class);
    lock(&pool_lock);
    own(unit_of_span(span), owner);
    unlock(&pool_lock);
    return span;
}

uintptr_t pool_take_large(size_t size, Kind kind, bool *is_zeroed) {
    size_t extent = round_up(size + 1, HEAP_GRANULE), bytes = round_up(extent, UNIT_SIZE);
    Span *span = take_pages(bytes, is_zeroed);
    if (!span) return 0;
    Unit *first = unit_of_span(span);
    store_relaxed(&first->stride, bytes);
    first->reciprocal = 0;
    first->kind = kind;
    store_release(&first->use, UNIT_LARGE);
    for (Unit *unit = first; unit < first + span->units; unit++) {
        store_relaxed(&unit->size_class, 0);
        store_relaxed(&unit->first_block, (uintptr_t)span->start);
        store_relaxed(&unit->extent, extent);
    }
    first->usable = block_capacity(first);
    return (uintptr_t)span->start;
}

static void give_pages_back(Unit *first) {
    Span *span = first->span;
    size_t bytes = span->units * UNIT_SIZE;
    forget_records(first);
    for (Unit *unit = first; unit < first + span->units; unit++) store_relaxed(&unit->extent, 0);
    // This can take many milliseconds, for which no thread should wait at the page lock.
    if (bytes >= PURGED_UNLOCKED && !settings.scribbles) system_zero(span->start, bytes);
    pages_give_back(span);
    fetch_sub(&bytes_held, bytes);
}

void pool_free_large(Unit *unit) {
    store_relaxed(state_of(unit->first_block), STATE_NONE);
    store_relaxed(&unit->use, UNIT_UNUSED);
    give_pages_back(unit);
}

void pool_trim(size_t bytes) {
    while (pool_bytes() > bytes) {
        lock(&pool_lock);
        Unit *unit = empty_spans ? unit_of_span(empty_spans) : NULL;
        if (unit) change_use(unit, UNIT_UNUSED);
        unlock(&pool_lock);
        if (!unit) return;
        states_set(state_of(unit->first_block), STATE_NONE, MOST_BLOCKS_IN_SPAN);
        give_pages_back(unit);
    }
}

size_t pool_bytes(void) { return load_relaxed(&bytes_held); }

void pool_disown_others(const struct Mutator *survivor) {
    for (uintptr_t start = window.start; start < window_end(); start += UNIT_SIZE) {
        Unit *unit = unit_of(start);
        if (unit->use != UNIT_OWNED || unit->owner == survivor) continue;
        // The owner may have been half-way through publishing a block.
        for (uintptr_t block = start; block < start + unit->extent; block += unit->stride)
            if (!is_shared(load_state(block)))
                block_set_state(unit, block, local_state(unit->kind));
        file_by_room(unit);
    }
}
