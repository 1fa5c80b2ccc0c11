// Finds a class's or a protocol's members by name. It is built at the first question, and extended
// at the first question after the members have changed, so whoever adds one need not know of it.
//
// Readers take no lock. Writers hold the runtime lock. All zeroes is an empty index.
#pragma once

#include "os/table.h"

typedef struct {
    struct Cache *cache;
    const void *newest; // The last member, or list of them, that it covers. Written last.
} NameIndex;

// Hashed once, for a search of several classes.
typedef struct {
    const char *text;
    uintptr_t hash;
} HashedName;

static inline HashedName name_of(const char *text) { return (HashedName){text, hash_text(text)}; }

static inline bool name_index_covers(const NameIndex *index, const void *newest) {
    return load_acquire(&index->newest) == newest;
}

// A member is given by the address of the field that points to its name.
void *name_index_find(const NameIndex *index, HashedName name);
// Replaces a member of the same name.
void name_index_put(NameIndex *index, const char *const *member);
void name_index_free(NameIndex *index);
