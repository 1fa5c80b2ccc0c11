#include "collector/barrier.h"

#include "collector/collector.h"
#include "collector/cycle.h"
#include "collector/mappings.h"
#include "collector/solitude.h"
#include "collector/statistics.h"
#include "os/system.h"

#include <autumn/gc.h>

enum { MOST_REMEMBERED = 1024, BLOCKS_BEFORE_TIMING = 1024 };

// By whether the thread was marking. Under the packet lock.
static Packets remembered[2];

void remembered_hand_over(Mutator *me) {
    Packet *packet = me->remembered;
    if (!packet->count) return;
    // A program may store for ever and never allocate. While marking, the cycle's end is in sight.
    if (!me->view.is_marking && load_relaxed(&remembered[false].length) >= MOST_REMEMBERED) {
        while (packet->count) mark_dirty(packet->words[--packet->count]);
        return;
    }
    me->remembered = packet_new();
    lock(&packet_lock);
    packets_push(&remembered[me->view.is_marking], packet);
    bool is_worth_a_cycle = !me->view.is_marking && remembered[false].length == MOST_REMEMBERED;
    unlock(&packet_lock);
    if (is_worth_a_cycle && me == this_mutator) collect_if_possible(AUTUMN_GC_YOUNG);
}

Packets remembered_take(void) {
    lock(&packet_lock);
    Packets taken = remembered[false];
    remembered[false] = (Packets){0};
    unlock(&packet_lock);
    return taken;
}

void remembered_advance(void) {
    lock(&packet_lock);
    for (Packet *packet; (packet = packets_pop(&remembered[true]));)
        packets_push(&remembered[false], packet);
    unlock(&packet_lock);
}

FAST_PATH void remember(Mutator *me, const void *slot) {
    Packet *packet = me->remembered;
    if (packet->count && packet->words[packet->count - 1] == (uintptr_t)slot) return;
    packet->words[packet->count++] = (uintptr_t)slot;
    if (UNLIKELY(packet->count == PACKET_CAPACITY)) remembered_hand_over(me);
}

// Roots are scanned in every cycle, so only slots in blocks matter.
FAST_PATH bool needs_remembering(const void *slot, uint8_t target) {
    uintptr_t holder = (uintptr_t)slot;
    if (!is_in_window(holder) || !SAFEGUARD("remember")) return false;
    uint8_t state = state_around(&holder);
    return is_shared(state) && (state ^ target) & ~STATE_DYING &&
           unit_of(holder)->kind != KIND_UNSCANNED;
}

SLOW_PATH static void report_resurrection(const void *slot, uintptr_t word) {
    uintptr_t block = block_around(word);
    report("resurrection of the %s at %p, which a finalizer %s; it stays while it is reachable",
           collector_describe(block), (void *)block, slot ? "stored" : "handed on");
    auto_zone_resurrection_error();
}

void barrier_check_resurrection(const Mutator *me, const void *slot, uintptr_t word) {
    if (!me->is_finalizing || me->is_publishing_own || !is_dying(state_at(word)) ||
        stack_holds(me->whole_stack, slot))
        return;
    uintptr_t holder = block_around((uintptr_t)slot);
    if (!holder || (!is_dying(load_state(holder)) && unit_of(holder)->kind != KIND_UNSCANNED))
        report_resurrection(slot, word);
}

// Steps two and three of the barrier, for a shared target.
FAST_PATH void note_shared(Mutator *me, const void *slot, uintptr_t word, uint8_t state) {
    if (UNLIKELY(state & STATE_DYING) && slot) barrier_check_resurrection(me, slot, word);
    if (UNLIKELY(me->view.is_marking) && is_white(state)) {
        if (SAFEGUARD("shade")) mark_shade(&me->marker, word);
    } else if (is_young(state) && needs_remembering(slot, state)) {
        remember(me, slot);
    }
}

SLOW_PATH static uintptr_t *grow_unpublished(Mutator *me) {
    size_t used = me->unpublished.limit - me->unpublished.base, size = used * sizeof(uintptr_t);
    size_t larger = greater(4 * size, UNIT_SIZE);
    uintptr_t *base = must_map_for_now(larger);
    if (size) {
        memcpy(base, me->unpublished.base, size);
        system_unmap(me->unpublished.base, size);
    }
    me->unpublished.base = base;
    me->unpublished.limit = base + larger / sizeof *base;
    return base + used;
}

// What a publication needs at every block, copied so that it can stay in registers.
typedef struct {
    Mutator *me;
    uintptr_t *top;
    size_t bytes;
    uint8_t state;
} Publication;

// A stale word may point into another thread's block, or into one that is half swept.
FAST_PATH void claim(Publication *work, uintptr_t block) {
    Mutator *me = work->me;
    const Unit *unit = unit_of(block);
    if (UNLIKELY(load_relaxed(&unit->owner) != me)) return;
    if (!move_to_start(unit, &block) && is_shared(load_acquire(state_of(block))) &&
        SAFEGUARD("claim only whole blocks"))
        return;
    size_t stride = unit->stride;
    work->bytes += stride;
    if (UNLIKELY(work->top == me->unpublished.limit)) work->top = grow_unpublished(me);
    *work->top = entry_with_words(block, stride);
    if (unit->kind != KIND_UNSCANNED) work->top++;
    // A marker that follows a stale word here waits for the first byte.
    if (stride > HEAP_GRANULE)
        states_fill(state_of(block) + 1, work->state, stride / HEAP_GRANULE - 1);
    barrier_share_block(me, block, work->state);
}

SLOW_PATH static void note_child(Mutator *me, const uintptr_t *slot, uintptr_t word) {
    uint8_t state = state_around(&word);
    if (is_shared(state)) note_shared(me, slot, word, state);
}

static void publish(Mutator *me, uintptr_t root) {
    if (!SAFEGUARD("publish")) return;
    Publication work = {me, me->unpublished.base, 0, me->view.published_state};
    claim(&work, root);
    fence_acquire(); // As in window_holds, for every pointer that the thread has loaded.
    WindowExtent mapped = {window.start, load_acquire(&window.size)};
    size_t scanned = 0;
    if (has_checker()) checker_look_away(); // It reads red zones.
    while (work.top != me->unpublished.base) {
        if (UNLIKELY(++scanned == BLOCKS_BEFORE_TIMING)) stall_begin(me);
        uintptr_t entry = *--work.top;
        const uintptr_t *first = (const uintptr_t *)entry_address(entry);
        for (const uintptr_t *slot = first + entry_words(entry); slot-- != first;) {
            uintptr_t word = *slot;
            if (word - mapped.start >= mapped.size) continue;
            uint8_t state = load_relaxed(state_of(word));
            if (LIKELY(state && !is_shared(state)))
                claim(&work, word);
            else if (state != work.state && state != load_relaxed(&survivors.old))
                note_child(me, slot, word);
        }
    }
    if (has_checker()) checker_look_back();
    me->published_bytes += work.bytes;
    if (scanned >= BLOCKS_BEFORE_TIMING) stall_end(me);
    fence_release(); // Before the store that makes the root visible.
}

FAST_PATH void note_store(Mutator *me, const void *slot, uintptr_t word) {
    if (!window_holds(word)) return;
    uint8_t state = state_around(&word);
    if (!is_shared(state)) {
        if (state) publish(me, word);
        state = load_relaxed(state_of(word));
        if (!is_shared(state)) return;
    }
    note_shared(me, slot, word, state);
}

SLOW_PATH __attribute__((preserve_most)) static void will_store_slow(void *slot, uintptr_t word) {
    note_store(this_mutator, slot, word);
}

FAST_PATH bool points_to_marked(uintptr_t word) {
    return load_relaxed(state_of(word)) == load_relaxed(&survivors.old);
}

// The commonest cases leave before any register is saved.
void autumn_gc_will_store(void *slot, uintptr_t word) {
    if (!window_holds(word)) return;
    uint8_t state = load_in_line(state_of(word));
    if (state == load_relaxed(&survivors.old)) return;
    const Mutator *me = this_mutator;
    bool is_among_young = state == me->view.published_state && is_in_window((uintptr_t)slot) &&
                          state == load_in_line(state_of((uintptr_t)slot));
    if (is_among_young || is_private_slot(me, slot)) return;
    __attribute__((musttail)) return will_store_slow(slot, word);
}

void barrier_escape(Mutator *me, uintptr_t word) { note_store(me, NULL, word); }

void barrier_escape_range(void *me, const void *start, size_t size) {
    FOR_EACH_WORD(slot, start, size) {
        uintptr_t word = load_scanned(slot);
        if (is_in_window(word)) barrier_escape(me, word);
    }
}

void barrier_escape_roots(Mutator *me) {
    me->is_publishing_own = true;
    mutator_visit_roots(me, barrier_escape_range, me);
    me->is_publishing_own = false;
}

void autumn_gc_will_tear(const void *slot) {
    uintptr_t word = load_scanned((const uintptr_t *)((uintptr_t)slot & -sizeof word));
    if (!window_holds(word)) return;
    keep(&this_mutator->torn, word);
    this_mutator->torn_age = 0;
}

void autumn_gc_did_write(void *start, size_t size) {
    if (!size || is_local_slot(start) || runs_counted() || is_private_slot(this_mutator, start))
        return;
    const uintptr_t *slot = (const uintptr_t *)((uintptr_t)start & -sizeof *slot);
    for (; (const char *)slot < (const char *)start + size; slot++) {
        uintptr_t word = load_scanned(slot);
        if (window_holds(word) && !points_to_marked(word)) note_store(this_mutator, slot, word);
    }
}

void autumn_gc_did_write_words(void *start, size_t size) { autumn_gc_did_write(start, size); }

void autumn_gc_did_copy(void *destination, const void *source, size_t size) {
    autumn_gc_did_write(destination, size);
    // Pointers that are no longer aligned hold nothing, but may be copied back by any thread.
    if (((uintptr_t)destination ^ (uintptr_t)source) % sizeof(void *) && size >= sizeof(void *) &&
        this_mutator != load_relaxed(&solitary_mutator))
        barrier_escape_range(this_mutator, source, size);
}
