// The one parser of type encodings. It takes linear time and little stack, and never calls malloc.
// A fault is left in the reader for the caller to judge.
#pragma once

#include "runtime/encoding_shape.h"

typedef struct {
    const char *at;
    // The first thing found wrong. Once it is set, what the reader returns means nothing.
    const char *fault;
    // If not null, receives what is read, less the parts that do not tell types apart.
    char *essence;
    unsigned depth;
} TypeReader;

enum { GC_INVISIBLE = '|' }; // A qualifier that the public headers do not name.

// Qualifiers include _Atomic here, since callers skip them to reach the type's code.
const char *skip_qualifiers(const char *type);
const char *skip_field_name(const char *member);
const char *skip_frame_offset(const char *offset);

// Reads a type, and the field name before it if there is one.
Shape read_type(TypeReader *reader);

// Reads up to the first member of a struct or union, or to its end if the members are not given.
// Returns whether they are.
bool read_record_name(TypeReader *reader);

// A cursor over a method's or block's encoding: the result and then each argument.
typedef struct {
    TypeReader reader;
    // The current type, with its qualifiers and without its offset.
    const char *start, *end;
    Shape shape;
    size_t frame_size;
    size_t least_next_offset;
} Signature;

static inline Signature signature_of(const char *types) {
    return (Signature){.reader = {.at = types}};
}

// Returns false at the end, and at a fault. An array argument has the shape of a pointer.
bool signature_next(Signature *signature);
