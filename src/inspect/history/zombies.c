#include "inspect/history/zombies.h"

#include "inspect/history/backtrace.h"
#include "inspect/history/retains.h"
#include "objects/blocks.h"
#include "objects/collected.h"
#include "objects/instances.h"
#include "os/system.h"
#include "runtime/traits.h"

#include <autumn/gc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define PREFIX "zombie "
enum { GRAVES_IN_ROW = 1024 };

// A counted zombie has no node in a snapshot, so pointing at it hides no leak. A collected one is
// kept by this very pointer.
typedef struct {
    id object;
    uint32_t chain, granules;
} Grave;

typedef struct Row {
    Grave graves[GRAVES_IN_ROW];
    size_t first, end;
    struct Row *next;
} Row;

static size_t limit;
static void (*finalize)(void *object);
static Table
    classes; // By name, so that classes that come and go share one. Under the runtime lock.

static Lock zombies_lock; // It comes before every lock of the layers below.
static Row *oldest, *newest;
static size_t kept_bytes;
static Table finalized; // Disguised.

const char *zombie_class_name(id object) {
    return object_getClassName(object) + (class_is(object->isa, CLASS_ZOMBIE) ? strlen(PREFIX) : 0);
}

static bool stands_for(const void *zombie, const void *name) {
    return strcmp(((Class)zombie)->name + strlen(PREFIX), name) == 0;
}

SLOW_PATH static Class find_zombie_class(const char *name) {
    LOCK_RUNTIME_FOR_SCOPE;
    const TableEntry *known = table_find_matching(&classes, hash_text(name), stands_for, name);
    if (known) return known->value;
    size_t size = sizeof PREFIX + strlen(name);
    Class pair = must_allocate(2 * sizeof *pair + size);
    snprintf((char *)(pair + 2), size, PREFIX "%s", name);
    class_define(pair, pair + 1, Nil, (const char *)(pair + 2), CLASS_ZOMBIE);
    table_add(&classes, hash_text(name), pair);
    return pair;
}

static Class zombie_class_for(Class cls) {
    ClassState *state = class_state(cls);
    if (!load_acquire(&state->zombie)) store_release(&state->zombie, find_zombie_class(cls->name));
    return load_acquire(&state->zombie);
}

static void add_row(void) {
    Row *row = must_allocate(sizeof *row);
    autumn_gc_add_roots(row->graves, sizeof row->graves);
    *(newest ? &newest->next : &oldest) = row;
    newest = row;
}

// It needs no barrier, which would report a resurrection: a cycle scans its roots again after it
// has met this thread.
static void bury(Grave grave) {
    lock(&zombies_lock);
    if (!newest || newest->end == GRAVES_IN_ROW) add_row();
    store_relaxed(&newest->graves[newest->end].object, grave.object);
    newest->graves[newest->end].chain = grave.chain;
    newest->graves[newest->end++].granules = grave.granules;
    kept_bytes += (size_t)grave.granules * HEAP_GRANULE;
    unlock(&zombies_lock);
}

// Nil if the zombies are within their limit.
static id take_excess(void) {
    id object = nil;
    lock(&zombies_lock);
    if (kept_bytes > limit) {
        Row *row = oldest;
        Grave *grave = &row->graves[row->first++];
        object = exchange(&grave->object, nil);
        kept_bytes -= (size_t)grave->granules * HEAP_GRANULE;
        if (row->first == GRAVES_IN_ROW) {
            if (!(oldest = row->next)) newest = NULL;
            if (collector_is_on()) autumn_gc_remove_roots(row->graves, sizeof row->graves);
            free(row);
        }
    }
    unlock(&zombies_lock);
    return object;
}

// It keeps its zombie class until its memory is used again.
static void let_go_of_excess(void) {
    for (id object; (object = take_excess());) {
        retains_forget(object);
        if (!collector_is_on()) heap_free(span_at(object), object);
    }
}

// Zero for an object that alone would pass the limit.
static uint32_t granules_to_keep(id object, size_t size) {
    size_t bytes = size + sizeof(Grave) + retains_note_death(object);
    return bytes <= limit ? smaller(bytes / HEAP_GRANULE, UINT32_MAX) : 0;
}

// A block that returns its result in memory is the second argument.
static void call_freed_block(id first, id second) {
    bool is_first = heap_block_at(first) == first && header_has(first, SHARED_FREED);
    observe_use_when_freed(is_first ? first : second, "call");
    fatal("call of a block that is already deallocated");
}

bool zombies_adopt(id object) {
    KEEP_ERRNO;
    uint32_t granules = granules_to_keep(object, span_at(object)->stride);
    if (!granules) return false;
    if (class_is(object->isa, CLASS_BLOCK)) ((Block *)object)->invoke = (void *)call_freed_block;
    uint32_t chain = BACKTRACE(object->isa);
    store_relaxed(&header_of(object)->both, FREED_HEADER.both);
    store_release(&object->isa, zombie_class_for(object->isa));
    bury((Grave){object, chain, granules});
    let_go_of_excess();
    return true;
}

static void adopt_collected(id object) {
    size_t size = block_size(unit_of((uintptr_t)object));
    uint32_t granules = granules_to_keep(object, size);
    if (!granules) return;
    store_release(&object->isa, zombie_class_for(object->isa));
    memset(object + 1, 0, block_usable_size((uintptr_t)object) - sizeof *object);
    bury((Grave){object, 0, granules});
    let_go_of_excess();
}

static bool note_finalized(id object) {
    lock(&zombies_lock);
    TableEntry *entry = table_find(&finalized, (const void *)~(uintptr_t)object);
    if (entry)
        table_remove(&finalized, entry);
    else
        table_add(&finalized, ~(uintptr_t)object, &finalized);
    unlock(&zombies_lock);
    return !entry;
}

// Other finalizers may still use a finalized object. It is freed only when it is found dead again.
static void finalize_or_adopt(void *block) {
    if (!is_ordinary_object(block)) return finalize(block);
    if (!note_finalized(block)) return adopt_collected(block);
    fetch_and(&object_tail((uintptr_t)block)->flags, ~(uint32_t)TAIL_IS_WATCHED);
    collected_watch(block);
    finalize(block);
}

// A class that finalizes has its instances watched once their constructors have returned.
void zombies_expect(id object) {
    if (!collector_is_on() && object->isa != &variable_class)
        header_of(object)->shared |= SHARED_HAS_SIDE;
    if (collector_is_on() && is_ordinary_object(object) &&
        !(class_traits(object->isa) & CLASS_FINALIZES))
        collected_watch(object);
}

bool zombie_find_death(const void *object, uint32_t *chain) {
    const Grave *found = NULL;
    lock(&zombies_lock);
    for (const Row *row = oldest; row && !found; row = row->next)
        for (size_t i = row->first; i < row->end; i++)
            if (row->graves[i].object == object) found = &row->graves[i];
    if (found) *chain = found->chain;
    unlock(&zombies_lock);
    return found;
}

static void before_fork(void) { lock(&zombies_lock); }

static void after_fork(void) { unlock(&zombies_lock); }

void zombies_start(size_t most_bytes) {
    limit = most_bytes;
    finalize = collector_callbacks.finalize;
    collector_callbacks.finalize = finalize_or_adopt;
    pthread_atfork(before_fork, after_fork, after_fork);
}
