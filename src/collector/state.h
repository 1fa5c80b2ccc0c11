// The state bytes: what they mean, and how to search and write them. See docs/collector.md.
//
// A span's owner writes its local bytes, markers write white ones, and after marking the sweeper
// does. So no store may cover a byte that is not the writer's to change. A block's first byte is
// the last to turn shared, and the last to turn local.
#pragma once

#include "collector/compiled.h"

#include <string.h>

enum {
    STATE_NONE = 0,            // In no block, or past the start of a large one.
    STATE_LOCAL_UNSCANNED = 2, // Differs from STATE_LOCAL so that stores there publish.
    STATE_YOUNG = 0x40,
    STATE_OLD = 0x80,
    // In a young or old state.
    STATE_DYING = 0x01, // Was found to be garbage, and is kept for a finalizer.
    STATE_NUMBER = 0x3E,
};

// The two shared states that the current or last cycle does not free.
typedef struct {
    uint8_t young, old;
} Survivors;
INTERNAL Survivors survivors;

FAST_PATH uint8_t load_state(uintptr_t address) { return load_relaxed(state_of(address)); }

FAST_PATH bool is_shared(uint8_t state) { return state >= STATE_YOUNG; }

FAST_PATH bool is_young(uint8_t state) { return state & STATE_YOUNG; }

FAST_PATH bool is_dying(uint8_t state) { return is_shared(state) && state & STATE_DYING; }

FAST_PATH bool is_white_among(Survivors kept, uint8_t state) {
    uint8_t plain = state & ~STATE_DYING;
    return plain != kept.old && plain != kept.young && is_shared(state);
}

FAST_PATH bool is_white(uint8_t state) { return is_white_among(survivors, state); }

static inline uint8_t state_after(uint8_t state) {
    return (state & ~STATE_NUMBER) | ((state + 2) & STATE_NUMBER);
}

FAST_PATH uint8_t local_state(Kind kind) {
    return kind == KIND_UNSCANNED ? STATE_LOCAL_UNSCANNED : STATE_LOCAL;
}

// Wider stores stand for a relaxed store of each byte.
FAST_PATH void states_set(uint8_t *states, uint8_t state, size_t count) {
    if (!RUNTIME_IS_INSTRUMENTED) return (void)memset(states, state, count);
    while (count) store_relaxed(&states[--count], state);
}

// The same, for a count that is not zero and is mostly small.
FAST_PATH void states_fill(uint8_t *states, uint8_t state, size_t count) {
    if (RUNTIME_IS_INSTRUMENTED) return states_set(states, state, count);
    if (LIKELY(count < 4)) {
        states[0] = states[count / 2] = states[count - 1] = state;
    } else if (count <= 8) {
        memset(states, state, 4);
        memset(states + count - 4, state, 4);
    } else {
        memset(states, state, count);
    }
}

enum { STATES_AT_ONCE = 16 };
typedef uint8_t States __attribute__((vector_size(STATES_AT_ONCE), aligned(1)));
typedef int8_t StateTests __attribute__((vector_size(STATES_AT_ONCE)));

// It stands for a relaxed load of each byte.
RACES_BY_DESIGN States states_load(const uint8_t *first) { return *(const States *)first; }

// A bit for each test that holds.
FAST_PATH uint16_t bits_of(StateTests tests) {
    typedef bool Bits __attribute__((ext_vector_type(STATES_AT_ONCE)));
    return __builtin_bit_cast(uint16_t, __builtin_convertvector(tests, Bits));
}

// The first byte from `next` on that is `state`, or with `wanted` false that is not. It may lie
// beyond `end`, which means that there is none.
FAST_PATH const uint8_t *states_find(const uint8_t *next, const uint8_t *end, uint8_t state,
                                     bool wanted) {
    for (; next < end; next += STATES_AT_ONCE) {
        uint16_t found = bits_of(states_load(next) == state) ^ (wanted ? 0 : UINT16_MAX);
        if (found) return next + __builtin_ctz(found);
    }
    return end;
}
