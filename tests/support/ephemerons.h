// A table of ephemerons that follows the rules in autumn/gc.h. Any block can be a key.
#pragma once

#include "collect.h"

#include <objc/objc-arc.h>

typedef struct {
    void *volatile *slots;
    size_t count;
} Pairs;

static inline Pairs new_pairs(size_t count) {
    Pairs pairs = {autumn_gc_allocate_ephemerons(count), count};
    CHECK(pairs.slots != NULL);
    return pairs;
}

static inline void *volatile *value_slot(Pairs pairs, size_t index) {
    return &pairs.slots[pairs.count + index];
}

static inline void set_pair(Pairs pairs, size_t index, void *key, void *value) {
    *value_slot(pairs, index) = NULL;
    objc_storeWeak((id *)&pairs.slots[index], (id)key);
    *value_slot(pairs, index) = value;
}

static inline void *key_at(Pairs pairs, size_t index) {
    return objc_loadWeakRetained((id *)&pairs.slots[index]);
}

// NULL if the key has died.
static inline void *value_at(Pairs pairs, size_t index) {
    void *value = *value_slot(pairs, index);
    return key_at(pairs, index) ? value : NULL;
}

// A value that shows whether it has been freed, and that refers to one other block.
typedef struct {
    void *volatile referent;
    unsigned char pattern[SAMPLE_SIZE - sizeof(void *)];
} Value;

static inline Value *new_value(unsigned seed, void *referent) {
    Value *value = (Value *)autumn_gc_allocate(sizeof *value);
    CHECK(value != NULL);
    value->referent = referent;
    write_pattern(value->pattern, sizeof value->pattern, seed);
    return value;
}

static inline bool is_value(const void *value, unsigned seed) {
    const Value *typed = (const Value *)value;
    return typed && holds_pattern(typed->pattern, sizeof typed->pattern, seed);
}
