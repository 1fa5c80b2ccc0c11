#include "runtime/cache.h"

#include "os/own_memory.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8, MOST_SLOTS_FOR_EACH_KEY = 32 };

// Added to a key, so that no search matches it and only the same key gets its slot again.
enum { FORGOTTEN = 1 };

const Cache empty_cache = {.entries = {{0}}};

static size_t capacity_of(const Cache *cache) { return cache->mask / sizeof(CacheEntry) + 1; }

// The slot after these stays empty, and ends every search.
static size_t usable_slots(size_t capacity) { return capacity + capacity / 8; }

static CacheEntry *end_of(Cache *cache) {
    return cache->entries + (cache == &empty_cache ? 0 : usable_slots(capacity_of(cache)));
}

static bool try_insert(Cache *cache, CacheEntry wanted) {
    if (cache->used >= capacity_of(cache) * 3 / 4) return false;
    CacheEntry *entry = cache_home(cache, wanted.key);
    while (entry->key) entry++;
    if (entry == end_of(cache)) return false;
    store_relaxed(&entry->value, wanted.value);
    store_release(&entry->key, wanted.key);
    cache->used++;
    return true;
}

// Keys that are at home go first, so that none loses its place to a displaced one.
static bool try_copy(Cache *to, Cache *from, uintptr_t except, bool at_home) {
    for (CacheEntry *entry = from->entries; entry < end_of(from); entry++) {
        if (!entry->key || entry->key & FORGOTTEN || entry->key == except) continue;
        if ((cache_home(from, entry->key) == entry) == at_home && !try_insert(to, *entry))
            return false;
    }
    return true;
}

static void grow(Cache **place, CacheEntry first) {
    Cache *old = *place;
    for (size_t capacity = old == &empty_cache ? FIRST_CAPACITY : 2 * capacity_of(old);;
         capacity *= 2) {
        Cache *cache = must_allocate(sizeof *cache + (usable_slots(capacity) + 1) * sizeof first);
        cache->mask = (capacity - 1) * sizeof first;
        cache->outgrown = old;
        try_insert(cache, first);
        if (try_copy(cache, old, first.key, true) && try_copy(cache, old, first.key, false)) {
            store_release(place, cache);
            return;
        }
        free(cache);
    }
}

void cache_set(Cache **place, uintptr_t key, void *value) {
    CacheEntry *entry = cache_find(place, key), wanted = {key, value};
    if (!entry) entry = cache_find(place, key | FORGOTTEN);
    if (entry) {
        store_release(&entry->value, value);
        store_release(&entry->key, key);
    } else if (!try_insert(*place, wanted)) {
        grow(place, wanted);
    }
}

void cache_forget(CacheEntry *entry) { store_release(&entry->key, entry->key | FORGOTTEN); }

const CacheEntry *cache_next(Cache *cache, const CacheEntry *entry) {
    for (entry = entry ? entry + 1 : cache->entries; entry < end_of(cache); entry++)
        if (entry->key && !(entry->key & FORGOTTEN)) return entry;
    return NULL;
}

void cache_promote(Cache **place, uintptr_t key) {
    const CacheEntry *entry = cache_find(place, key);
    if (entry && entry != cache_home(*place, key) &&
        2 * capacity_of(*place) <= (size_t)(*place)->used * MOST_SLOTS_FOR_EACH_KEY)
        grow(place, *entry);
}

void cache_free(Cache *cache) {
    for (Cache *older; cache != &empty_cache; cache = older) {
        older = cache->outgrown;
        free(cache);
    }
}
