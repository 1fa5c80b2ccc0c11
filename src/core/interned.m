#include "core/interned.h"

#include "os/thread_sanitizer.h"

typedef struct InternedEntry {
    struct InternedEntry *next;
    const void *value;
    size_t length;
    char text[];
} Entry;

static const Entry *find(const Entry *entry, const char *text, size_t length) {
    tell_acquire(entry);
    while (entry && (entry->length != length || memcmp(entry->text, text, length) != 0))
        entry = entry->next;
    return entry;
}

// The collector reaches an entry and its value from the table, which is a global.
SLOW_PATH static const void *add(Entry **bucket, const char *text, size_t length,
                                 id (*create)(const char *)) {
    DROPPED_AT_END Entry *entry = memory_take(1, sizeof *entry + length + 1, POINTERS);
    entry->length = length;
    autumn_plain_move(entry->text, text, length);
    entry->text[length] = '\0';
    const void *value = entry->value = create ? (void *)create(entry->text) : entry->text;
    for (;;) {
        Entry *first = entry->next = load_acquire(bucket);
        const Entry *rival = find(first, text, length);
        if (rival) return release(create ? (id)value : nil), rival->value;
        tell_release(entry);
        if (compare_and_swap(bucket, &first, entry)) return entry = NULL, value;
    }
}

const void *intern(Interned *table, const char *text, size_t length, id (*create)(const char *)) {
    Entry **bucket = &table->buckets[autumn_plain_hash(text, length) % COUNT_OF(table->buckets)];
    const Entry *entry = find(load_acquire(bucket), text, length);
    return LIKELY(entry) ? entry->value : add(bucket, text, length, create);
}
