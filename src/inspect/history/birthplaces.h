// The call chain that allocated each block, in a table that is indexed by address. An entry lasts
// until another block starts at the same place.
#pragma once

#include "heap/span.h"

enum { BIRTH_REGION_SHIFT = 32, BIRTH_LEAF_SHIFT = 22 };
// So that two neighbouring entries never look like a pointer.
#define BIRTHPLACE_IS_SET UINT32_C(0x80000000)

INTERNAL uint32_t **birth_regions[1 << 16];

// NULL if no block was ever born nearby.
FAST_PATH uint32_t *birthplace_entry(const void *block) {
    uintptr_t address = (uintptr_t)block;
    uint32_t **region = load_acquire(&birth_regions[(uint16_t)(address >> BIRTH_REGION_SHIFT)]);
    uint32_t *leaf = region ? load_acquire(&region[(uint32_t)address >> BIRTH_LEAF_SHIFT]) : NULL;
    return leaf ? &leaf[address % (1 << BIRTH_LEAF_SHIFT) / HEAP_GRANULE] : NULL;
}

// NULL if memory is exhausted.
uint32_t *birthplace_make_entry(const void *block);

FAST_PATH void birthplace_set(const void *block, uint32_t chain) {
    uint32_t *entry = birthplace_entry(block);
    if (LIKELY(entry) || (entry = birthplace_make_entry(block))) *entry = chain | BIRTHPLACE_IS_SET;
}
