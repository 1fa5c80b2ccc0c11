#include "migrate/list.h"

#include <search.h>
#include <string.h>

static int compare(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void *table_find(const Table *table, const char *name) {
    void **found = tfind(&name, &table->root, compare);
    return found ? *found : NULL;
}

void *table_get(Table *table, const char *name, size_t size) {
    const char **record = table_find(table, name);
    if (record) return record;
    record = allocated(calloc(1, size));
    *record = allocated(strdup(name));
    allocated(tsearch(record, &table->root, compare));
    APPEND(table->records, record);
    return record;
}
