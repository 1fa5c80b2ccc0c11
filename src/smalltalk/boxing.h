// Between objects and C values, by type encoding. What does not fit raises ConversionError.
#pragma once

#include "core/invoking.h"
#include "smalltalk/numbers.h"

// A scalar as a register holds it: an integer is extended, and a float is in the low half.
typedef union {
    uint64_t bits;
    double real;
    float single;
    void *pointer;
} Word;

// A slot needs only its type, code, kind and size.
Slot slot_for_type(const char *type);

id box_slow(const Slot *slot, const void *place);
Word unbox_word_slow(const Slot *slot, id object);
// For any type. It writes exactly the type's size.
void unbox(const Slot *slot, id object, void *place);

// The result is not owned.
FAST_PATH id box(const Slot *slot, const void *place) {
    if (slot->kind == OBJECT_SLOT) return *(const id *)place;
    if (slot->code == _C_UCHR && *(const BOOL *)place <= YES)
        return st_boolean(*(const BOOL *)place);
    if (slot->code == _C_ULNG_LNG) return unsigned_object(*(const uint64_t *)place);
    if (slot->code == _C_LNG_LNG) return integer_object(*(const int64_t *)place);
    if (slot->code == _C_INT) return st_small(*(const int *)place);
    return slot->code == _C_DBL ? real_object(*(const double *)place) : box_slow(slot, place);
}

FAST_PATH Word unbox_word(const Slot *slot, id object) {
    if (slot->kind == OBJECT_SLOT) return (Word){.pointer = object};
    if (slot->code == _C_DBL && tag_of(object) == TAG_REAL)
        return (Word){.real = tagged_real(object)};
    bool holds_an_int =
        slot->code == _C_ULNG_LNG || slot->code == _C_LNG_LNG || slot->code == _C_INT;
    if (holds_an_int && st_is_small(object) && (unsigned long)st_value(object) <= INT_MAX)
        return (Word){st_value(object)};
    return unbox_word_slow(slot, object);
}

// The members of a struct or a C array that is boxed, or nil for any other object.
NSArray *members_of(id object);
