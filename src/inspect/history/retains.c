#include "inspect/history/retains.h"

#include "collector/collector.h"
#include "inspect/history/backtrace.h"
#include "inspect/history/call_chains.h"
#include "objects/collected.h"
#include "objects/counts.h"
#include "os/system.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Entry {
    Tally tally;
    struct History *owner;
    struct Entry *next;
} Entry;

typedef struct History {
    Entry *first, **end;
    size_t entry_count;
    bool is_dead;
    size_t external_count;
} History;

typedef struct {
    const char *name;
    bool was_found;
} Choice;

// A result that went into the pool, and is tallied as received until it is found still there. The
// code that takes one back is in line, and tells no one.
typedef struct {
    uintptr_t object;
    size_t pool_depth;
    uint32_t chain;
} Handover;

static List choices;
static Lock retains_lock; // It comes before every lock of the layers below.
static Table histories, entries;
static _Thread_local Handover handover;
static _Thread_local uintptr_t leaving_pool;
static _Thread_local volatile bool is_inside;

static void lock_retains(void) {
    is_inside = true;
    lock(&retains_lock);
}

static void unlock_retains(void) {
    unlock(&retains_lock);
    is_inside = false;
}

bool retains_were_interrupted(void) { return is_inside; }

// A plain pointer would hide a leak from a snapshot.
static uintptr_t disguised(const void *object) { return ~(uintptr_t)object; }

static History *history_of(const void *object) {
    return table_get(&histories, (const void *)disguised(object));
}

static bool is_same_entry(const void *value, const void *key) {
    const Entry *entry = value, *wanted = key;
    return entry->owner == wanted->owner && entry->tally.chain == wanted->tally.chain &&
           entry->tally.kind == wanted->tally.kind;
}

static uintptr_t word_of(const Entry *entry) {
    return hash_address((uintptr_t)entry->owner) * UINT32_MAX +
           (uintptr_t)entry->tally.chain * EVENT_KIND_COUNT + entry->tally.kind;
}

static Tally *tally_of(History *history, EventKind kind, uint32_t chain) {
    Entry wanted = {{chain, kind, 0}, history, NULL};
    const TableEntry *found =
        table_find_matching(&entries, word_of(&wanted), is_same_entry, &wanted);
    if (found) return &((Entry *)found->value)->tally;
    Entry *entry = *history->end = must_allocate(sizeof *entry);
    *entry = wanted;
    history->end = &entry->next;
    history->entry_count++;
    table_add(&entries, word_of(entry), entry);
    return &entry->tally;
}

static History *add_event(const void *object, EventKind kind, uint32_t chain) {
    ASSERT(load_relaxed(&retains_lock.held));
    History *history = history_of(object);
    if (!history) {
        table_add(&histories, disguised(object), history = must_allocate(sizeof *history));
        history->end = &history->first;
        if (!collector_is_on()) fetch_or(&header_of((id)object)->shared, SHARED_HAS_SIDE);
    }
    tally_of(history, kind, chain)->times++;
    return history;
}

static void forget(const void *object) {
    TableEntry *place = table_find(&histories, (const void *)disguised(object));
    if (!place) return;
    History *history = place->value;
    table_remove(&histories, place);
    for (Entry *entry = history->first, *next; entry; entry = next) {
        next = entry->next;
        table_remove(&entries, table_find_matching(&entries, word_of(entry), is_same_entry, entry));
        free(entry);
    }
    free(history);
}

void retains_note_birth(id object, uint32_t chain) {
    KEEP_ERRNO;
    lock_retains();
    add_event(object, EVENT_ALLOCATED, chain);
    unlock_retains();
}

size_t retains_note_death(id object) {
    enum { FOR_TABLE_AND_MALLOC = 4 * sizeof(TableEntry) };
    if (!choices.count) return 0;
    lock_retains();
    History *history = history_of(object);
    size_t records = history ? 1 + history->entry_count : 0;
    if (history) history->is_dead = true;
    unlock_retains();
    return records * (sizeof *history + FOR_TABLE_AND_MALLOC);
}

void retains_forget(id object) {
    if (!choices.count) return;
    lock_retains();
    forget(object);
    unlock_retains();
}

static size_t pool_depth(void) { return (size_t)(this_local->pool_top - this_local->pool_base); }

// No event on this thread comes between a return and its taking back.
static void settle_handover(id object, CountChange change) {
    Handover last = handover;
    handover.object = 0;
    if (!last.object) return;
    id result = (id)~last.object;
    bool stayed =
        pool_depth() > last.pool_depth
            ? this_local->pool_base[last.pool_depth] == result
            : pool_depth() == last.pool_depth && object == result && change == CHANGE_LEAVES_POOL;
    History *history = stayed ? history_of(result) : NULL;
    if (history) tally_of(history, EVENT_RECEIVED, last.chain)->times--;
}

// The part of a chain from the frame that has the address, or else all of it.
static uint32_t chain_from(uint32_t chain, const void *address) {
    uintptr_t addresses[LONGEST_CHAIN];
    size_t count = chain_read(chain, addresses);
    for (size_t i = 0; i < count; i++)
        if (addresses[i] == (uintptr_t)address) return chain_intern(addresses + i, count - i);
    return chain;
}

static void add_return(id object, uint32_t chain, const void *site) {
    add_event(object, EVENT_RETURNED, chain);
    handover = (Handover){disguised(object), pool_depth(), chain_from(chain, site)};
    add_event(object, EVENT_RECEIVED, handover.chain);
}

static void add_change(id object, CountChange change, uint32_t chain, const void *returns_to) {
    bool is_from_pool = leaving_pool == disguised(object);
    leaving_pool = change == CHANGE_LEAVES_POOL               ? disguised(object)
                   : is_from_pool && change == CHANGE_RELEASE ? 0
                                                              : leaving_pool;
    if (change == CHANGE_RETAIN)
        add_event(object, EVENT_RETAINED, chain);
    else if (change == CHANGE_RELEASE)
        add_event(object, is_from_pool ? EVENT_DRAINED : EVENT_RELEASED, chain);
    else if (change == CHANGE_AUTORELEASE && returns_to)
        add_return(object, chain, returns_to);
    else if (change == CHANGE_AUTORELEASE)
        add_event(object, EVENT_AUTORELEASED, chain);
}

// This comes before a release, after which another thread may free the object.
static void count_will_change(id object, CountChange change, const void *returns_to) {
    if (!span_at(object) || header_has(object, SHARED_FREED)) return;
    KEEP_ERRNO;
    uint32_t chain = change == CHANGE_LEAVES_POOL ? 0 : BACKTRACE(change);
    lock_retains();
    settle_handover(object, change);
    add_change(object, change, chain, returns_to);
    unlock_retains();
}

// The history goes when the count is back at zero, since the object may then die unseen.
static void external_count_changes(void *block, int change) {
    bool is_chosen = change > 0 && is_collected_instance(block) && ((id)block)->isa &&
                     class_is(((id)block)->isa, CLASS_OBSERVED_COUNTS);
    if (change > 0 && !is_chosen) return;
    KEEP_ERRNO;
    uint32_t chain = BACKTRACE(change);
    lock_retains();
    if (is_chosen || history_of(block)) {
        History *history = add_event(block, is_chosen ? EVENT_RETAINED : EVENT_RELEASED, chain);
        if (!(history->external_count += change)) forget(block);
    }
    unlock_retains();
}

// The lock keeps an object that has a history from being freed.
static Biography copy_history(id object, const History *history) {
    const char *name = object_getClassName(object);
    Biography copy = {object, must_copy_text(name, strlen(name)),
                      collector_is_on() ? history->external_count : count_get(object), 0,
                      must_allocate(history->entry_count * sizeof(Tally))};
    for (const Entry *entry = history->first; entry; entry = entry->next)
        if (entry->tally.times) copy.tallies[copy.tally_count++] = entry->tally;
    return copy;
}

bool retains_copy(const void *object, Biography *copy) {
    lock_retains();
    settle_handover(nil, CHANGE_RETAIN);
    const History *history = history_of(object);
    if (history) *copy = copy_history((id)object, history);
    unlock_retains();
    return history;
}

Biography *retains_copy_all(size_t *count) {
    lock_retains();
    settle_handover(nil, CHANGE_RETAIN);
    Biography *all = must_allocate((histories.count + 1) * sizeof *all);
    *count = 0;
    for (TableEntry *entry = NULL; (entry = table_next(&histories, entry));) {
        const History *history = entry->value;
        id object = (id)~entry->word;
        if (!history->is_dead && (collector_is_on() || count_get(object)))
            all[(*count)++] = copy_history(object, history);
    }
    unlock_retains();
    return all;
}

void biography_free(Biography *biography) {
    free(biography->class_name);
    free(biography->tallies);
}

// A block's counts are kept by code that never looks at its class.
bool retains_choose(Class cls) {
    if (class_is(cls, CLASS_BLOCK)) return false;
    bool is_chosen = cls->superclass && class_is(cls->superclass, CLASS_OBSERVED_COUNTS);
    for (unsigned i = 0; i < choices.count; i++) {
        Choice *choice = choices.items[i];
        if (strcmp(choice->name, cls->name) == 0) is_chosen = choice->was_found = true;
    }
    return is_chosen;
}

void retains_visit_unused_names(void (*visit)(const char *name)) {
    for (unsigned i = 0; i < choices.count; i++) {
        const Choice *choice = choices.items[i];
        if (!choice->was_found) visit(choice->name);
    }
}

void retains_start(const char *names) {
    static const char SEPARATORS[] = ", \t\r\n";
    for (size_t length; (length = strcspn(names += strspn(names, SEPARATORS), SEPARATORS));
         names += length) {
        Choice *choice = must_allocate(sizeof *choice);
        choice->name = must_copy_text(names, length);
        list_add(&choices, choice);
    }
    if (!choices.count) fatal("AUTUMN_RETAIN_HISTORY names no class");
    observer.count_will_change = count_will_change;
    collector_observer.external_count_changes = external_count_changes;
    pthread_atfork(lock_retains, unlock_retains, unlock_retains);
}
