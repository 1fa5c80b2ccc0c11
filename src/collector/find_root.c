// Names a root that keeps a block alive, by a trace of its own that changes no state.
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/ephemerons.h"
#include "collector/handshake.h"
#include "collector/held.h"
#include "collector/roots.h"
#include "os/own_memory.h"
#include "os/system.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { ROOT_STACK, ROOT_SLOT, ROOT_RECORD } RootKind;

typedef struct {
    RootKind kind;
    uintptr_t block;
    uintptr_t source; // A thread's id, a slot's address, or the text that describes a record.
} Root;

// Threads that are met add to this at the same time.
static List roots;
static Lock roots_found_lock;

static void add_root(Root root) {
    if (!(root.block = block_around(root.block))) return;
    lock(&roots_found_lock);
    list_add(&roots, memcpy(must_allocate(sizeof root), &root, sizeof root));
    unlock(&roots_found_lock);
}

static void add_range(void *thread, const void *start, size_t size) {
    FOR_EACH_WORD(slot, start, size)
        add_root(thread ? (Root){ROOT_STACK, load_scanned(slot), ((Mutator *)thread)->thread_id}
                        : (Root){ROOT_SLOT, load_scanned(slot), (uintptr_t)slot});
}

static void add_thread(Mutator *mutator) { mutator_visit_roots(mutator, add_range, mutator); }

static void add_held(void *unused, uintptr_t word, Holder holder) {
    (void)unused;
    add_root((Root){ROOT_RECORD, word, (uintptr_t)holder_name(holder)});
}

typedef struct {
    Table seen;
    List waiting;
    Table values_by_key; // For each key that is not yet seen, a List of its ephemerons' values.
} Trace;

static void follow(Trace *trace, uintptr_t word) {
    void *block = (void *)block_around(word);
    if (!block || table_find(&trace->seen, block)) return;
    table_add(&trace->seen, (uintptr_t)block, block);
    list_add(&trace->waiting, block);
}

static void follow_on_condition(Trace *trace, uintptr_t word, Condition condition) {
    if (condition.is_dead) return;
    const void *key = condition.key ? (const void *)condition.key->block : NULL;
    if (!key || table_find(&trace->seen, key)) return follow(trace, word);
    List *values = table_get(&trace->values_by_key, key);
    if (!values)
        table_add(&trace->values_by_key, (uintptr_t)key, values = must_allocate(sizeof *values));
    list_add(values, (void *)word);
}

static void follow_children(Trace *trace, uintptr_t block) {
    const List *values = table_get(&trace->values_by_key, (void *)block);
    for (size_t i = 0; values && i < values->count; i++) follow(trace, (uintptr_t)values->items[i]);
    const Unit *unit = unit_of(block);
    const Ephemerons *ephemerons =
        is_shared(load_state(block)) ? ephemerons_of(record_find(block)) : NULL;
    uintptr_t skipped = block_skipped_words(unit, block);
    FOR_EACH_WORD(slot, block, unit->kind == KIND_UNSCANNED ? 0 : block_size(unit) - 1) {
        if (!(skipped & 1))
            follow_on_condition(trace, load_scanned(slot), ephemerons_condition(ephemerons, slot));
        skipped >>= 1;
    }
    LOCK_RECORDS_FOR_SCOPE;
    const Record *record = is_shared(load_state(block)) ? record_find(block) : NULL;
    for (TableEntry *entry = NULL; record && (entry = table_next(&record->dependents, entry));)
        follow(trace, (uintptr_t)entry->value);
}

typedef struct {
    uintptr_t complement;
    char *name;
    size_t capacity;
    bool is_found;
} Query;

static void name_root(const Query *query, const Root *root) {
    Dl_info image;
    ImagePlace place; // In a static program, dladdr finds nothing.
    if (root->kind == ROOT_STACK)
        snprintf(query->name, query->capacity, "the stack of thread %lu", root->source);
    else if (root->kind == ROOT_RECORD)
        snprintf(query->name, query->capacity, "%s", (const char *)root->source);
    else if (!system_find_image((void *)root->source, &place))
        snprintf(query->name, query->capacity, "a thread-local variable or added range, at %p",
                 (void *)root->source);
    else if (dladdr((void *)root->source, &image) && image.dli_sname)
        snprintf(query->name, query->capacity, "the global %s in %s", image.dli_sname,
                 image.dli_fname);
    else
        snprintf(query->name, query->capacity, "a global at offset %#lx of %s",
                 root->source - place.bias, system_image_path((void *)root->source));
}

static void answer(void *context) {
    Query *query = context;
    // Lasting roots come first, since they are the likelier cause.
    roots_visit(add_range, NULL);
    held_visit(add_held, NULL);
    handshake(handshake_view(), add_thread);
    Trace trace = {0};
    void *target = (void *)block_around(~query->complement);
    for (size_t i = 0; i < roots.count; free(roots.items[i++])) {
        if (query->is_found) continue;
        follow(&trace, ((const Root *)roots.items[i])->block);
        while (trace.waiting.count)
            follow_children(&trace, (uintptr_t)trace.waiting.items[--trace.waiting.count]);
        if ((query->is_found = table_find(&trace.seen, target))) name_root(query, roots.items[i]);
    }
    for (TableEntry *entry = NULL; (entry = table_next(&trace.values_by_key, entry));) {
        free((void *)((List *)entry->value)->items);
        free(entry->value);
    }
    table_clear(&trace.values_by_key);
    table_clear(&trace.seen);
    free((void *)trace.waiting.items);
    free((void *)roots.items);
    roots = (List){0};
}

bool autumn_gc_find_root(uintptr_t complement, char *name, size_t capacity) {
    if (!collector_is_on()) return false;
    VISIT_FOR_SCOPE;
    Query query = {complement, name, capacity, false};
    if (!this_mutator->is_in_handler) between_cycles(answer, &query);
    return query.is_found;
}
