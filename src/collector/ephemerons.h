// Blocks of keys and values in which a value lives only while its key does. Such a block is a
// scanned one with a flag in its record, so barriers know nothing of it. See docs/collector.md.
#pragma once

#include "collector/records.h"

typedef struct {
    size_t count;
    uintptr_t slots[]; // The keys, and then the values.
} Ephemerons;

// NULL for any other block. The record may be NULL too.
static inline const Ephemerons *ephemerons_of(const Record *record) {
    return record && load_acquire(&record->holds_ephemerons) ? (const Ephemerons *)record->block
                                                             : NULL;
}

// What a word of such a block depends on.
typedef struct {
    bool is_dead; // The word is the value of a key that has died, and may dangle.
    Record *key;  // Otherwise NULL, if the word is an ordinary pointer.
} Condition;

// The block may be NULL, which stands for an ordinary one.
Condition ephemerons_condition(const Ephemerons *block, const uintptr_t *slot);

// Scans some of a block's words.
void ephemerons_mark(Marker *marker, const Ephemerons *block, const uintptr_t *slot,
                     const uintptr_t *end);
// When a marked block is scanned: marks the values that wait for it.
void ephemerons_mark_waiting(Marker *marker, Record *key);

// The rest are for the thread that runs the cycle. The first, once every thread has been met twice.
void ephemerons_mark_overlooked(Marker *marker);
// While nothing marks.
void ephemerons_forget_waiting(void);
