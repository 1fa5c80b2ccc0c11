// A class's cache: an array that a selector's key indexes. It holds only what was asked for.
//
// Readers take no lock. Writers hold the runtime lock. That is safe because a slot, once given to
// a key, is never given to another, and because an outgrown array stays allocated until its class
// is disposed of. Arrays double, so the outgrown ones are together smaller than the current one.
#pragma once

#include "os/send_layout.h"
#include "runtime/abi.h"

typedef struct {
    uintptr_t key; // Zero ends a search. Written after `value`, with release order.
    void *value;
} CacheEntry;

typedef struct Cache {
    uint32_t mask; // In bytes.
    uint32_t used;
    struct Cache *outgrown;
    CacheEntry entries[]; // A displaced key goes to a later slot; spare slots follow the last home.
} Cache;

_Static_assert(offsetof(struct objc_class, sends) == CLASS_SENDS_OFFSET, "see send_layout.h");
_Static_assert(offsetof(struct objc_class, send_mask) == CLASS_SEND_MASK_OFFSET,
               "see send_layout.h");
_Static_assert(offsetof(Cache, entries) == CACHE_ENTRIES_OFFSET, "see send_layout.h");
_Static_assert(sizeof(CacheEntry) == CACHE_ENTRY_SIZE, "see send_layout.h");

// Shared by every class that has nothing cached, so that a send needs no null test.
INTERNAL const Cache empty_cache;

FAST_PATH CacheEntry *cache_home(const Cache *cache, uintptr_t key) {
    return (CacheEntry *)((char *)cache->entries + (key & cache->mask));
}

FAST_PATH CacheEntry *cache_search_from(CacheEntry *entry, uintptr_t key) {
    for (;; entry++) {
        uintptr_t found = load_acquire(&entry->key);
        if (LIKELY(found == key)) return entry;
        if (!found) return NULL;
    }
}

FAST_PATH CacheEntry *cache_find(Cache *const *place, uintptr_t key) {
    return cache_search_from(cache_home(load_acquire(place), key), key);
}

// Written so that two registers are enough. The hash is the half of the key that comes first.
FAST_PATH CacheEntry *cache_send_home(Class cls, SEL selector) {
    uint32_t offset = load_acquire(&cls->send_mask);
    offset &= load_relaxed((const uint32_t *)&selector->key);
    Cache *shifted = (Cache *)((char *)load_acquire(&cls->sends) + offset);
    __asm__("" : "+r"(shifted));
    return shifted->entries;
}

// The C twin of a send. A selector that is not yet registered matches nothing.
FAST_PATH const CacheEntry *cache_find_send(Class cls, SEL selector) {
    CacheEntry *home = cache_send_home(cls, selector);
    return cache_search_from(home, load_relaxed(&selector->key));
}

// The same, but only in the home slot.
FAST_PATH bool cache_has_at_home(Class cls, SEL selector, IMP *imp) {
    const CacheEntry *home = cache_send_home(cls, selector);
    if (UNLIKELY(load_acquire(&home->key) != load_relaxed(&selector->key))) return false;
    *imp = (IMP)load_acquire(&home->value);
    return true;
}

// For the lookup of a send to super.
FAST_PATH bool cache_has_for_super(id receiver, Class start, SEL selector, IMP *imp) {
    return LIKELY(receiver && cache_has_at_home(start, selector, imp));
}

void cache_set(Cache **place, uintptr_t key, void *value);
void cache_forget(CacheEntry *entry);
// The entry after `entry`, or the first if that is NULL.
const CacheEntry *cache_next(Cache *cache, const CacheEntry *entry);
// Gives a displaced key its home slot, if the array is not already too sparse.
void cache_promote(Cache **place, uintptr_t key);
void cache_free(Cache *cache);
