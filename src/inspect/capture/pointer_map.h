// Adding to one of the runtime's tables without malloc. It is read in the usual way.
#pragma once

#include "inspect/graph.h"
#include "os/table.h"

static inline void pointer_map_put(Table *table, const void *key, const void *value) {
    enum { FIRST_CAPACITY = 1 << 10 };
    if (table->count >= table->capacity / 2) {
        Table old = *table;
        *table = (Table){.capacity = old.capacity ? 4 * old.capacity : FIRST_CAPACITY};
        table->entries = graph_array(table->capacity, sizeof *table->entries);
        for (TableEntry *entry = NULL; (entry = table_next(&old, entry));)
            table_add(table, entry->word, entry->value);
    }
    TableEntry *entry = table_find(table, key);
    entry ? (void)(entry->value = (void *)value) : table_add(table, (uintptr_t)key, (void *)value);
}
