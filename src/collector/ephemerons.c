#include "collector/ephemerons.h"

#include "collector/api.h"
#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"

#include <autumn/gc.h>

// A white value whose key was white too. It does not change once it is in the key's list.
typedef struct Waiter {
    Record *key;
    uintptr_t value;
    const struct Waiter *next;
} Waiter;

enum { WAITERS_IN_PACKET = PACKET_CAPACITY * sizeof(uintptr_t) / sizeof(Waiter) };

// All of this cycle's. Under the records lock, like each key's list.
static Packets waiters;
// Spares other programs a fence. If it is set after scanning has begun, every value of this cycle
// is stored by a thread that shades it.
static bool are_in_use;

static Waiter *waiters_in(Packet *packet) { return (Waiter *)packet->words; }

static void add_waiter(Record *key, uintptr_t value) {
    LOCK_RECORDS_FOR_SCOPE;
    if (key->waiting && key->waiting->value == value) return; // Its block is being scanned again.
    if (!waiters.top || waiters.top->count == WAITERS_IN_PACKET)
        packets_push(&waiters, packet_new());
    Waiter *waiter = &waiters_in(waiters.top)[waiters.top->count++];
    *waiter = (Waiter){key, value, key->waiting};
    store_relaxed(&key->waiting, waiter);
}

static bool is_white_key(const Record *key) { return is_white(load_acquire(state_of(key->block))); }

// Whether the value can be left to whoever scans the key.
static bool waits_for(Record *key, uintptr_t value) {
    if (!is_white_key(key)) return false;
    PROBE("collector: has found a white key");
    add_waiter(key, value);
    // Either the key's scanner finds the waiter, or this finds the key marked.
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    return is_white_key(key) || !SAFEGUARD("look at the key again");
}

// As load_scanned. The program stores a value after its key.
RACES_BY_DESIGN uintptr_t load_key(const uintptr_t *slot) { return load_acquire(slot); }

Condition ephemerons_condition(const Ephemerons *block, const uintptr_t *slot) {
    if (!block || (size_t)(slot - block->slots) - block->count >= block->count)
        return (Condition){false, NULL};
    uintptr_t word = load_key(slot - block->count);
    if (!is_weak_reference(word)) return (Condition){false, NULL};
    Record *key = weak_reference_record(word);
    return (Condition){!key, key};
}

// An entry may change between the two loads. Its new value is then shaded by the barrier.
void ephemerons_mark(Marker *marker, const Ephemerons *block, const uintptr_t *slot,
                     const uintptr_t *end) {
    for (; slot < end; slot++) {
        uintptr_t word = load_scanned(slot);
        if (!is_white(state_at(word))) continue;
        Condition condition = ephemerons_condition(block, slot);
        if (condition.is_dead || (condition.key && waits_for(condition.key, word))) continue;
        mark_word(marker, word);
    }
}

void ephemerons_mark_waiting(Marker *marker, Record *key) {
    if (!load_relaxed(&are_in_use)) return;
    __atomic_thread_fence(__ATOMIC_SEQ_CST); // Pairs with the one in waits_for.
    if (!load_relaxed(&key->waiting) || !SAFEGUARD("mark waiting values")) return;
    lock(&records_lock);
    const Waiter *waiter = key->waiting;
    store_relaxed(&key->waiting, NULL);
    unlock(&records_lock);
    for (; waiter; waiter = waiter->next) mark_word(marker, waiter->value);
}

// One thread may have been shading a key as a block with no record, while another that did not yet
// shade gave it one. Scanning such a key does not look for waiters.
void ephemerons_mark_overlooked(Marker *marker) {
    lock(&records_lock);
    Packet *packet = waiters.top;
    size_t count = packet ? packet->count : 0;
    unlock(&records_lock);
    for (; packet; packet = packet->next, count = WAITERS_IN_PACKET)
        for (const Waiter *waiter = waiters_in(packet); count--; waiter++)
            if (!is_white_key(waiter->key)) mark_word(marker, waiter->value);
}

// A packet at a time, so that no thread waits long for the lock.
void ephemerons_forget_waiting(void) {
    for (;;) {
        LOCK_RECORDS_FOR_SCOPE;
        Packet *packet = packets_pop(&waiters);
        if (!packet) return;
        for (size_t i = 0; i < packet->count; i++)
            store_relaxed(&waiters_in(packet)[i].key->waiting, NULL);
        packet_free(packet);
    }
}

// Until the flag is set, a marker takes the block for an ordinary one, which only keeps more.
static void **set_up(Ephemerons *block, size_t count) {
    block->count = count;
    barrier_escape(this_mutator, (uintptr_t)block);
    LOCK_RECORDS_FOR_SCOPE;
    if (!are_in_use) store_relaxed(&are_in_use, true);
    store_release(&record_change((uintptr_t)block)->holds_ephemerons, true);
    return (void **)block->slots;
}

// The result is not the start of its block, so a foreign caller does not expose that for life.
void **autumn_gc_allocate_ephemerons(size_t count) {
    if (!collector_is_on()) return allocate_for_program(0, HEAP_GRANULE, KIND_SCANNED); // Stops.
    VISIT_FOR_SCOPE;
    size_t pair = 2 * sizeof(void *);
    size_t size = count < SIZE_MAX / pair ? sizeof(Ephemerons) + count * pair : SIZE_MAX;
    Ephemerons *block = allocate_for_program(size, HEAP_GRANULE, KIND_SCANNED);
    // The program's handler for a lack of memory may give any memory at all.
    uintptr_t start = block_around((uintptr_t)block);
    if (!start || start != (uintptr_t)block || unit_of(start)->kind != KIND_SCANNED) return NULL;
    return VISIT_RESULT(set_up(block, count));
}
