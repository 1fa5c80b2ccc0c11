// What few blocks have: an external count, weak references, dependents, Boehm's finalizer.
// A block with a record is shared, and keeps the record until it is freed.
#pragma once

#include "collector/mutator.h"
#include "os/list.h"
#include "os/table.h"

typedef enum { ORDER_NONE, ORDER_IGNORING_SELF, ORDER_STRICT } FinalizerOrder;
// For how long foreign code may have written pointers anywhere in a block.
typedef enum { NOT_EXPOSED, EXPOSED_LATELY, EXPOSED_FOR_LIFE } ExposureTime;
typedef void Finalizer(void *block, void *data);

// Records are recycled but never freed, so a stale weak reference is safe to follow.
typedef struct Record {
    uintptr_t block;     // Zero in a spare record, and in one whose owner is outside the heap.
    uint32_t generation; // Grows when weak references are cleared.
    uint32_t number;
    uint32_t last_change; // The number of a cycle.
    uint8_t order, exposure;
    bool is_queued, is_recent, is_immortal, is_uncollectable, holds_ephemerons;
    size_t external_count;
    Table dependents;             // Alive as long as the block is.
    const struct Waiter *waiting; // While marking: values of ephemerons with this block as key.
    Finalizer *finalizer;
    void *finalizer_data;
    struct Record *next; // Among the spare or the queued.
} Record;

enum { CHUNK_RECORDS = 1 << 12, MOST_RECORD_CHUNKS = 1 << 16 };
INTERNAL Record *record_chunks[MOST_RECORD_CHUNKS]; // By number.

// Guards every record. Weak loads read `block` and `generation` without it.
INTERNAL Lock records_lock;

static inline void unlock_records(const int *scope) {
    (void)scope;
    unlock(&records_lock);
}
#define LOCK_RECORDS_FOR_SCOPE                                                                     \
    AT_SCOPE_END(unlock_records) int records_scope = (lock(&records_lock), 0)

// For the start of a block. The second needs the lock and a block that has escaped, and has the
// next cycle look at its record.
Record *record_find(uintptr_t block);
Record *record_change(uintptr_t block);

// By a running thread, for a shared block. Cycles then scan it as they scan globals.
void record_expose(uintptr_t block, ExposureTime time);

// By a running thread. An owner outside the heap lives until its dependents are removed.
void *dependent_get(const void *owner, const void *key);
void dependent_set(const void *owner, const void *key, const void *value);
void dependents_remove_all(const void *owner);

// By a running thread. A weak reference is a word with its top bit set and its low three clear.
// It needs no destruction, and may be copied freely.
enum { WEAK_NUMBER_SHIFT = 3, WEAK_GENERATION_SHIFT = 32 };
uintptr_t weak_reference_make(uintptr_t block);
uintptr_t weak_reference_load(uintptr_t reference);
// By any thread. NULL if the reference has been cleared. It shades nothing.
Record *weak_reference_record(uintptr_t reference);
// Whether a word that may be anything can be given to that.
bool weak_reference_is_sound(uintptr_t word);

FAST_PATH bool is_weak_reference(uintptr_t word) { return (intptr_t)word < 0 && !(word & 7); }

// The rest are for marking, and for the thread that runs the cycle.
void records_mark_dependents(Marker *marker, const Record *record);

// Visits, under the lock, every record in use.
typedef void RecordVisitor(void *context, Record *record);
void records_visit(RecordVisitor *visit, void *context);

void records_begin_cycle(void);
void records_mark_roots(Marker *marker, bool is_full);
void records_mark_exposed(Marker *marker);

// The records of white blocks: all of them, and those that have a finalizer.
typedef struct {
    List all, finalizable;
} Condemned;

// Clears the weak references to white blocks.
Condemned records_condemn(bool is_full);
// Recycles those whose blocks are still white.
void records_end_cycle(Condemned condemned);
