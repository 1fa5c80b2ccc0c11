#include "runtime/name_index.h"

#include "runtime/cache.h"
#include "runtime/class.h"

#include <string.h>

// Two names with one hash get keys in a row. No key is zero, or has the cache's own low bits.
static const CacheEntry *find_entry(const NameIndex *index, HashedName name, uintptr_t *key) {
    uintptr_t hash = ONE_STRIPE ? 0 : name.hash;
    for (*key = (hash >> 8 | (uintptr_t)1 << 56) * sizeof(CacheEntry);;
         *key += sizeof(CacheEntry)) {
        const CacheEntry *entry = cache_find(&index->cache, *key);
        if (!entry) return NULL;
        const char *text = *(const char *const *)load_acquire(&entry->value);
        if (text == name.text || strcmp(text, name.text) == 0) return entry;
    }
}

void *name_index_find(const NameIndex *index, HashedName name) {
    uintptr_t key;
    const CacheEntry *entry = load_acquire(&index->cache) ? find_entry(index, name, &key) : NULL;
    return entry ? load_acquire(&entry->value) : NULL;
}

void name_index_put(NameIndex *index, const char *const *member) {
    ASSERT(load_relaxed(&runtime_lock.held));
    if (!index->cache) store_release(&index->cache, (Cache *)&empty_cache);
    uintptr_t key;
    find_entry(index, name_of(*member), &key);
    cache_set(&index->cache, key, (void *)member);
}

void name_index_free(NameIndex *index) {
    if (index->cache) cache_free(index->cache);
}
