// The address space of a frozen copy. Each part of it is claimed by whatever understands it, and
// the rest may hold anything.
#pragma once

#include "inspect/freeze/array.h"

typedef struct {
    uintptr_t start, end;
} Extent;

typedef enum { REGION_ANONYMOUS, REGION_BREAK, REGION_FIRST_STACK, REGION_FILE } RegionKind;

// Readable memory.
typedef struct {
    Extent extent;
    RegionKind kind;
    bool may_hold_pointers; // The program could have written it, and it is frozen.
    bool follows_guard;
    const char *path;
} Region;

INTERNAL Array regions; // In the order of their addresses.
INTERNAL size_t page_size;

// Before the copy maps anything.
void regions_read(void);
// NULL if the address is not readable.
const Region *region_at(uintptr_t address);
bool is_readable(const void *start, size_t size);

void regions_claim(Extent extent);
// The first readable part of an extent that is not claimed. It is empty if there is none.
Extent regions_first_unclaimed(Extent within);
// The same for the pages that were ever written, so that a large reservation costs little.
Extent regions_first_written(Extent within);

static inline bool extent_holds(Extent extent, uintptr_t address) {
    return address >= extent.start && address < extent.end;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the part is declared here.
#define FOR_EACH_PART(part, first_part, whole)                                                     \
    for (Extent part = {0, (whole).start};                                                         \
         part = first_part((Extent){part.end, (whole).end}), part.start < part.end;)
// NOLINTEND(bugprone-macro-parentheses)
