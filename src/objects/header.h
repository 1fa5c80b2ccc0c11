// The word before an object. docs/counting.md explains the protocol, and tests/models checks it.
//
// An object's count is 1 + its local count + its shared count, so a zero header is a valid one.
//   local:  the owner's token and the local count. While the owner's bias is active only the owner
//           writes it, with plain stores. Otherwise it changes by compare-and-swap of both halves.
//   shared: flags and the shared count. Any thread changes it, with atomic operations.
// Neither count goes below zero. The thread that finds both at zero has the last reference.
#pragma once

#include "runtime/class.h"

typedef union {
    struct {
        uint32_t local, shared;
    };
    uint64_t both;
} Header;

enum {
    LOCAL_COUNT_MASK = 0xFFFF,
    SHARED_DEALLOCATING = 1 << 0,
    SHARED_FREED = 1 << 1,
    SHARED_HAS_SIDE = 1 << 2,
    SHARED_HAS_WEAK = 1 << 3,
    SHARED_SPILLED = 1 << 4, // Part of the count is in a table.
    SHARED_ONE = 1 << 5,
};

// Tokens have the top bit set, so that a small number before a foreign object is never one.
#define TOKEN_MASK (~(uint32_t)LOCAL_COUNT_MASK)
#define FIRST_TOKEN UINT32_C(0x80000000)
#define NO_TOKEN TOKEN_MASK // In no header.

FAST_PATH Header *header_of(id object) { return (Header *)object - 1; }

FAST_PATH Header header_snapshot(id object) {
    Header seen = {.both = load_acquire(&header_of(object)->both)};
    // That acquires both halves, but ThreadSanitizer knows an atomic access by its first byte.
    if (RUNTIME_IS_INSTRUMENTED) (void)load_acquire(&header_of(object)->shared);
    return seen;
}

FAST_PATH void header_set(id object, uint32_t local, uint32_t shared) {
    store_relaxed(&header_of(object)->both, ((Header){{local, shared}}).both);
}

static inline bool header_has(id object, uint32_t flag) {
    return load_acquire(&header_of(object)->shared) & flag;
}
