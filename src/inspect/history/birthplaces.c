#include "inspect/history/birthplaces.h"

#include "inspect/history/history.h"
#include "os/system.h"

#include <unistd.h>

uint32_t **birth_regions[1 << 16];

static void *map_if_missing(void **place, size_t size) {
    void *present = load_acquire(place);
    void *fresh = present ? NULL : system_map(size, getpagesize());
    if (!fresh) return present;
    if (compare_and_swap(place, &present, fresh)) return fresh;
    system_unmap(fresh, size);
    return present;
}

uint32_t *birthplace_make_entry(const void *block) {
    uintptr_t address = (uintptr_t)block;
    void **region =
        map_if_missing((void **)&birth_regions[(uint16_t)(address >> BIRTH_REGION_SHIFT)],
                       sizeof(void *) << (BIRTH_REGION_SHIFT - BIRTH_LEAF_SHIFT));
    if (region)
        map_if_missing(&region[(uint32_t)address >> BIRTH_LEAF_SHIFT],
                       (sizeof(uint32_t) << BIRTH_LEAF_SHIFT) / HEAP_GRANULE);
    return birthplace_entry(block);
}

uint32_t history_birthplace(const void *block) {
    const uint32_t *entry = birthplace_entry(block);
    return entry ? *entry & ~BIRTHPLACE_IS_SET : 0;
}
