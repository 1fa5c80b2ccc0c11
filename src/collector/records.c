#include "collector/records.h"

#include "collector/barrier.h"
#include "collector/mappings.h"
#include "collector/weak_epoch.h"
#include "os/own_memory.h"

#include <stdlib.h>

enum { VISITED_AT_ONCE = 64 };
static const uint32_t LAST_GENERATION = INT32_MAX;

Lock records_lock;
Record *record_chunks[MOST_RECORD_CHUNKS];
static Record *spare_records;
static uint32_t record_count, cycle_number;
// Those whose block is young, or that have changed since the last cycle began.
static List recent;
// Every record with an exposure, perhaps twice, and some that have lost it during this cycle.
static List exposed;
static Table immortal_owners;

static Record *record_numbered(uint32_t number) {
    return &record_chunks[number / CHUNK_RECORDS][number % CHUNK_RECORDS];
}

FAST_PATH void fetch_ahead(const List *list, size_t index) {
    enum { DISTANCE = 8 };
    if (index + DISTANCE < list->count) __builtin_prefetch(list->items[index + DISTANCE]);
}

static Record *new_record(void) {
    Record *record = spare_records;
    if (record) return spare_records = record->next, record;
    if (record_count == CHUNK_RECORDS * MOST_RECORD_CHUNKS)
        fatal("more than %u blocks have finalizers, weak references, associations or counts",
              record_count);
    if (record_count % CHUNK_RECORDS == 0)
        record_chunks[record_count / CHUNK_RECORDS] = must_map(CHUNK_RECORDS * sizeof *record);
    record = record_numbered(record_count);
    record->number = record_count;
    store_relaxed(&record_count, record_count + 1);
    return record;
}

static Record *note_change(Record *record) {
    store_release(&record->last_change, cycle_number);
    if (!record->is_recent) list_add(&recent, record);
    record->is_recent = true;
    return record;
}

Record *record_find(uintptr_t block) {
    const Unit *unit = unit_of(block);
    Record **records = load_acquire(&unit->records);
    return records ? load_acquire(&records[block_index(unit, block)]) : NULL;
}

Record *record_change(uintptr_t block) {
    ASSERT(load_relaxed(&records_lock.held) && is_shared(load_state(block)));
    Record *record = record_find(block);
    if (record) return note_change(record);
    Unit *unit = unit_of(block);
    size_t capacity = unit->size_class ? unit->extent / unit->stride : 1;
    if (!unit->records) store_release(&unit->records, must_allocate(capacity * sizeof record));
    record = new_record();
    store_release(&record->block, block);
    store_release(&unit->records[block_index(unit, block)], record);
    return note_change(record);
}

void record_expose(uintptr_t block, ExposureTime time) {
    Record *record = record_find(block);
    // Acquire order: the exposure must not be one that was dropped before that change.
    if (record && load_acquire(&record->last_change) == load_relaxed(&cycle_number) &&
        load_relaxed(&record->exposure) >= time)
        return;
    LOCK_RECORDS_FOR_SCOPE;
    record = record_change(block);
    if (!record->exposure) list_add(&exposed, record);
    store_relaxed(&record->exposure, greater(record->exposure, time));
}

static Record *find_owner(const void *owner) {
    uintptr_t block = block_around((uintptr_t)owner);
    return block ? record_find(block) : table_get(&immortal_owners, owner);
}

static Record *change_owner(const void *owner) {
    uintptr_t block = block_around((uintptr_t)owner);
    if (block) return record_change(block);
    Record *record = find_owner(owner);
    if (!record) table_add(&immortal_owners, (uintptr_t)owner, record = new_record());
    record->is_immortal = true;
    return note_change(record);
}

void *dependent_get(const void *owner, const void *key) {
    LOCK_RECORDS_FOR_SCOPE;
    const Record *record = find_owner(owner);
    return record ? table_get(&record->dependents, key) : NULL;
}

void dependent_set(const void *owner, const void *key, const void *value) {
    barrier_check_resurrection(this_mutator, owner, (uintptr_t)value);
    barrier_escape(this_mutator, (uintptr_t)owner);
    barrier_escape(this_mutator, (uintptr_t)value);
    LOCK_RECORDS_FOR_SCOPE;
    Record *record = value ? change_owner(owner) : find_owner(owner);
    TableEntry *entry = record ? table_find(&record->dependents, key) : NULL;
    if (entry && value)
        entry->value = (void *)value;
    else if (entry)
        table_remove(&record->dependents, entry);
    else if (value)
        table_add(&record->dependents, (uintptr_t)key, (void *)value);
}

void dependents_remove_all(const void *owner) {
    LOCK_RECORDS_FOR_SCOPE;
    Record *record = find_owner(owner);
    if (!record) return;
    table_clear(&record->dependents);
    if (!record->is_immortal) return;
    table_remove(&immortal_owners, table_find(&immortal_owners, owner));
    record->is_immortal = false;
    note_change(record); // The next cycle recycles it.
}

uintptr_t weak_reference_make(uintptr_t block) {
    const Record *record = record_find(block);
    if (!record) {
        barrier_escape(this_mutator, block);
        LOCK_RECORDS_FOR_SCOPE;
        record = record_change(block);
    }
    fence_release(); // A marker may find the reference in a plain store, and follow it.
    return (uintptr_t)1 << 63 |
           (uintptr_t)load_relaxed(&record->generation) << WEAK_GENERATION_SHIFT |
           (uintptr_t)record->number << WEAK_NUMBER_SHIFT;
}

static Record *record_in(uintptr_t reference) {
    return record_numbered((uint32_t)reference >> WEAK_NUMBER_SHIFT);
}

static uint32_t generation_in(uintptr_t reference) {
    return reference >> WEAK_GENERATION_SHIFT & LAST_GENERATION;
}

Record *weak_reference_record(uintptr_t reference) {
    Record *record = record_in(reference);
    bool is_current = load_acquire(&record->block) &&
                      load_acquire(&record->generation) == generation_in(reference);
    return is_current ? record : NULL;
}

bool weak_reference_is_sound(uintptr_t word) {
    return is_weak_reference(word) &&
           (uint32_t)word >> WEAK_NUMBER_SHIFT < load_relaxed(&record_count);
}

uintptr_t weak_reference_load(uintptr_t reference) {
    const Record *record = record_in(reference);
    uint32_t generation = generation_in(reference);
    uintptr_t block = load_acquire(&record->block);
    if (load_acquire(&record->generation) != generation) return 0;
    Mutator *me = this_mutator;
    if (LIKELY(!me->view.is_marking)) return block;
    PROBE("collector: weak load has read the block");
    if (is_white(load_acquire(state_of(block))) && SAFEGUARD("shade weak loads") &&
        !mark_shade(&me->marker, block)) {
        // The collector may not have got that far.
        if (SAFEGUARD("advance the epoch early")) weak_epoch_advance();
        return 0;
    }
    // The block may have lost its whiteness by being kept for a finalizer.
    bool is_current = load_acquire(&record->generation) == generation;
    return is_current || !SAFEGUARD("check the generation again") ? block : 0;
}

static void mark_dependents(Marker *marker, const Record *record) {
    for (TableEntry *entry = NULL; (entry = table_next(&record->dependents, entry));)
        mark_word(marker, (uintptr_t)entry->value);
}

void records_mark_dependents(Marker *marker, const Record *record) {
    if (!load_relaxed(&record->dependents.capacity)) return;
    LOCK_RECORDS_FOR_SCOPE;
    mark_dependents(marker, record);
}

// With no list, it visits all. Only the thread that runs the cycle takes a record off a list.
FAST_PATH void visit_listed(const List *list, RecordVisitor *visit, void *context) {
    for (size_t index = 0;;) {
        LOCK_RECORDS_FOR_SCOPE;
        for (size_t limit = index + VISITED_AT_ONCE; index < limit; index++) {
            if (index >= (list ? list->count : record_count)) return;
            if (list) fetch_ahead(list, index);
            Record *record = list ? list->items[index] : record_numbered(index);
            if (record->block || record->is_immortal) visit(context, record);
        }
    }
}

void records_visit(RecordVisitor *visit, void *context) { visit_listed(NULL, visit, context); }

void records_begin_cycle(void) {
    LOCK_RECORDS_FOR_SCOPE;
    store_relaxed(&cycle_number, cycle_number + 1);
}

static void mark_if_root(void *marker, Record *record) {
    if (record->external_count || record->is_uncollectable || record->is_queued)
        mark_word(marker, record->block);
    if (record->finalizer_data) mark_word(marker, (uintptr_t)record->finalizer_data);
    if (!record->dependents.count) return;
    if (record->is_immortal || !is_white(load_state(record->block)))
        mark_dependents(marker, record);
}

void records_mark_roots(Marker *marker, bool is_full) {
    visit_listed(is_full ? NULL : &recent, mark_if_root, marker);
}

static void add_if_exposed(void *blocks, Record *record) {
    if (record->exposure && !is_white(load_state(record->block)))
        list_add(blocks, (void *)record->block);
}

// A block may be large, so it is not scanned under the lock.
void records_mark_exposed(Marker *marker) {
    List blocks = {0};
    visit_listed(&exposed, add_if_exposed, &blocks);
    for (size_t i = 0; i < blocks.count; i++)
        mark_range(marker, blocks.items[i], block_size(unit_of((uintptr_t)blocks.items[i])) - 1);
    free((void *)blocks.items);
}

static void condemn_if_white(void *context, Record *record) {
    Condemned *condemned = context;
    if (record->is_immortal || !is_white(load_state(record->block))) return;
    // To a load, all of these were cleared at once, when marking closed.
    if (!condemned->all.count) weak_epoch_advance();
    store_release(&record->generation, record->generation + 1);
    list_add(&condemned->all, record);
    if (record->finalizer) list_add(&condemned->finalizable, record);
}

Condemned records_condemn(bool is_full) {
    Condemned condemned = {0};
    visit_listed(is_full ? NULL : &recent, condemn_if_white, &condemned);
    fence_release(); // A load that finds a block kept for its finalizer also finds it cleared.
    return condemned;
}

// A record whose generations have run out is never used again.
static void recycle(Record *record) {
    if (record->generation >= LAST_GENERATION - 1) return;
    record->next = spare_records;
    spare_records = record;
}

static void detach(Record *record) {
    ASSERT(!record->waiting);
    const Unit *unit = unit_of(record->block);
    store_relaxed(&unit->records[block_index(unit, record->block)], NULL);
    if (record->dependents.entries) table_clear(&record->dependents);
    // A stale weak reference may be reading the fields before `last_change`.
    store_relaxed(&record->block, 0);
    bool is_recent = record->is_recent;
    memset(&record->last_change, 0, sizeof *record - offsetof(Record, last_change));
    record->is_recent = is_recent;
    if (!is_recent) recycle(record);
}

// Returns the index to go on from.
static size_t drop_settled(size_t index) {
    for (size_t i = 0; i < VISITED_AT_ONCE && index < recent.count; i++) {
        Record *record = recent.items[index];
        bool is_used = record->block || record->is_immortal;
        if (is_used &&
            (record->last_change == cycle_number || record->exposure == EXPOSED_FOR_LIFE ||
             (record->block && is_young(load_state(record->block))))) {
            index++;
            continue;
        }
        recent.items[index] = recent.items[--recent.count];
        record->is_recent = false;
        store_relaxed(&record->exposure, NOT_EXPOSED);
        if (!is_used) recycle(record);
    }
    return index;
}

static void detach_if_white(void *unused, Record *record) {
    (void)unused;
    is_white(load_state(record->block)) ? detach(record) : (void)note_change(record);
}

static size_t drop_unexposed(size_t index) {
    for (size_t i = 0; i < VISITED_AT_ONCE && index < exposed.count; i++)
        if (((const Record *)exposed.items[index])->exposure)
            index++;
        else
            exposed.items[index] = exposed.items[--exposed.count];
    return index;
}

static void prune(const List *list, size_t (*drop_some)(size_t index)) {
    for (size_t index = 0;;) {
        LOCK_RECORDS_FOR_SCOPE;
        if ((index = drop_some(index)) >= list->count) return;
    }
}

void records_end_cycle(Condemned condemned) {
    visit_listed(&condemned.all, detach_if_white, NULL);
    free((void *)condemned.all.items);
    free((void *)condemned.finalizable.items);
    prune(&recent, drop_settled);
    prune(&exposed, drop_unexposed);
}
