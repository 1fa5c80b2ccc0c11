#include "collector/holds.h"

#include "collector/collector.h"
#include "heap/window.h"
#include "os/table.h"

#include <autumn/gc.h>

Lock holds_lock;
static Table holds;
static _Thread_local Table thread_values;

void hold_add(uintptr_t key, const void *pointer) {
    if (!window_holds((uintptr_t)pointer)) return;
    autumn_gc_retain(pointer);
    lock(&holds_lock);
    table_add(&holds, key, (void *)pointer);
    unlock(&holds_lock);
}

static bool is_wanted(const void *held, const void *wanted) { return !wanted || held == wanted; }

void *hold_take(uintptr_t key, const void *pointer) {
    if (!collector_is_on()) return NULL; // Nothing then carries the lock through fork.
    lock(&holds_lock);
    TableEntry *entry = table_find_matching(&holds, key, is_wanted, pointer);
    void *held = entry ? entry->value : NULL;
    if (entry) table_remove(&holds, entry);
    unlock(&holds_lock);

    return held;
}

void hold_thread_value(unsigned key, const void *pointer) {
    bool is_collected = window_holds((uintptr_t)pointer);
    if (is_collected) autumn_gc_retain(pointer);
    TableEntry *entry = table_find_matching(&thread_values, key, NULL, NULL);
    if (entry) {
        autumn_gc_release(entry->value);
        table_remove(&thread_values, entry);
    }
    if (is_collected) table_add(&thread_values, key, (void *)pointer);
}

void holds_drop_thread_values(void) {
    for (TableEntry *entry = NULL; (entry = table_next(&thread_values, entry));)
        autumn_gc_release(entry->value);
    table_clear(&thread_values);
}
