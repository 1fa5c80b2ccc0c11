// What the runtime itself asks of type encodings. objc/encoding.h has the public part.
#pragma once

#include <stdbool.h>

// Whether a caller that uses one method encoding may call a method that has the other. Sign, kinds
// of pointer, qualifiers, names and frame offsets do not matter; registers and sizes do. A null or
// unreadable encoding agrees with every other. Takes no lock and never stops the program.
bool encodings_share_convention(const char *first, const char *second);

// Whether two method encodings name the same types, apart from qualifiers, frame offsets, and the
// class names and block signatures of the extended form. Never stops the program.
bool encodings_equal(const char *first, const char *second);

// Where a method with this encoding leaves its result. Null or unreadable gives the first.
typedef enum {
    RETURNS_IN_REGISTERS,
    RETURNS_IN_MEMORY,
    RETURNS_LONG_DOUBLE,
    RETURNS_COMPLEX_LONG_DOUBLE,
} ReturnKind;
ReturnKind encoding_return_kind(const char *types);

// Whether two method encodings have objects in the same places. Null or unreadable agrees.
bool encodings_agree_on_objects(const char *first, const char *second);

static inline bool encoding_returns_in_memory(const char *types) {
    return encoding_return_kind(types) == RETURNS_IN_MEMORY;
}
