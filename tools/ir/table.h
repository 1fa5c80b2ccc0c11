// A map from strings of bytes to pointers.
#ifndef AUTUMN_IR_TABLE_H
#define AUTUMN_IR_TABLE_H

#include <stdbool.h>
#include <stddef.h>

// Starts as all zeros.
typedef struct {
    void *root;
} Table;

// The place for a key's value, which is NULL at first. The table copies the key.
void **table_slot(Table *table, const void *key, size_t size);
void *table_find(const Table *table, const void *key, size_t size);
void table_clear(Table *table);

// A table as a set of addresses. Adding says whether the member is new.
bool table_add(Table *table, const void *member);
bool table_has(const Table *table, const void *member);

#endif
