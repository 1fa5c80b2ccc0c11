#include "os/table.h"

#include "os/own_memory.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 4 };

static void place(Table *table, TableEntry entry) {
    size_t mask = table->capacity - 1, i = hash_address(entry.word) & mask;
    while (table->entries[i].value) i = (i + 1) & mask;
    table->entries[i] = entry;
}

static void resize(Table *table, uint32_t capacity) {
    Table old = *table;
    table->entries = must_allocate(capacity * sizeof(TableEntry));
    table->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value) place(table, old.entries[i]);
    free(old.entries);
}

void table_add(Table *table, uintptr_t word, void *value) {
    if (table->count >= table->capacity - table->capacity / 4)
        resize(table, table->capacity ? 2 * table->capacity : SMALLEST_CAPACITY);
    place(table, (TableEntry){word, value});
    table->count++;
}

// Later entries of the same run move into the gap, unless that would put them before their home.
void table_remove(Table *table, TableEntry *entry) {
    size_t mask = table->capacity - 1, gap = (size_t)(entry - table->entries);
    for (size_t i = (gap + 1) & mask; table->entries[i].value; i = (i + 1) & mask) {
        size_t from_home = (i - hash_address(table->entries[i].word)) & mask;
        if (from_home < ((i - gap) & mask)) continue;
        table->entries[gap] = table->entries[i];
        gap = i;
    }
    table->entries[gap].value = NULL;
    if (--table->count < table->capacity / 16) resize(table, table->capacity / 4);
}

void table_clear(Table *table) {
    free(table->entries);
    *table = (Table){0};
}

TableEntry *table_next(const Table *table, TableEntry *entry) {
    for (size_t i = entry ? (size_t)(entry - table->entries) + 1 : 0; i < table->capacity; i++)
        if (table->entries[i].value) return &table->entries[i];
    return NULL;
}

// An empty entry is stored too, and then overwritten, since a branch on it cannot be predicted.
void table_copy_values(const Table *table, void **values, size_t count) {
    const TableEntry *entry = table->entries;
    for (size_t stored = 0; stored < count; entry++) {
        void *value = entry->value;
        values[stored] = value;
        stored += value != NULL;
    }
}

uintptr_t hash_text(const char *text) {
    size_t length = strlen(text);
    uint64_t hash = length, word = 0;
    if (length < sizeof word) {
        for (size_t i = 0; i < length; i++) word = word << 8 | (unsigned char)text[i];
        return hash_mix(hash, word << 8);
    }
    for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        hash = hash_mix(hash, word);
    }
    memcpy(&word, text + length - sizeof word, sizeof word);
    return hash_mix(hash, word);
}
