// How strings are stored, and how C code reads and builds them.
#pragma once

#include "core/core.h"

// The compiler's layout for a literal. Every other string in memory has it too.
typedef struct {
    uint32_t flags, length;
    uint32_t capacity; // In units, where the string may grow.
    uint32_t hash;     // Zero until it is needed.
    void *units;       // If they are narrow and immutable, a NUL follows them.
} String;
enum { STRING_IS_WIDE = 2, STRING_OWNS_UNITS = 1 << 16, LONGEST_STRING = INT32_MAX };

INTERNAL Cluster strings;
INTERNAL Class literal_class;

// A tiny string is a pointer with up to eight ASCII characters in its top bits, the first highest.
// Bits 3 to 6 are the length. The compiler leaves bit 7 clear, which is how a literal is known.
enum { LONGEST_TINY = 8, TINY_IS_MADE = 0x80 };

FAST_PATH bool is_tiny(const void *string) { return tag_of(string) == TAG_STRING; }

FAST_PATH unsigned tiny_length(const void *string) { return (uintptr_t)string >> 3 & 15; }

// Equal strings have the same value, and values are ordered as their strings are.
FAST_PATH uintptr_t tiny_value(const void *string) { return (uintptr_t)string | TINY_IS_MADE; }

FAST_PATH NSUInteger tiny_hash(const void *string) { return salted(tiny_value(string), SALT_TINY); }

// The characters as they lie in memory, with zeroes after them.
FAST_PATH uint64_t tiny_bytes(const void *string) {
    uint64_t bits = (uintptr_t)string >> 8;
    bits = (bits & 0x00FFFFFFF0000000) << 4 | (bits & 0x000000000FFFFFFF);
    bits = (bits & 0x0FFFC0000FFFC000) << 2 | (bits & 0x00003FFF00003FFF);
    bits = (bits & 0x3F803F803F803F80) << 1 | (bits & 0x007F007F007F007F);
    return __builtin_bswap64(bits);
}

// NULL for a tiny string, and for one of a user's class.
FAST_PATH String *string_fields(const void *string) {
    bool is_ours = cluster_has(&strings, string) || class_in_memory(string) == literal_class;
    return is_ours ? FIELDS(String, string) : NULL;
}

FAST_PATH Text text_in(const String *string) {
    return (Text){string->units, string->length, (string->flags & STRING_IS_WIDE) != 0};
}

#define ASCII_TEXT(literal) ((Text){literal, sizeof(literal) - 1, false})

// Of an autoreleased copy of the range, or of the whole for NULL. It raises for nil.
Text text_of_other(NSString *string, const NSRange *wanted, const char *where);

FAST_PATH Text text_with_room(NSString *string, uint64_t *room, const char *where) {
    if (is_tiny(string))
        return *room = tiny_bytes(string), (Text){room, tiny_length(string), false};
    const String *fields = string_fields(string);
    return LIKELY(fields) ? text_in(fields) : text_of_other(string, NULL, where);
}

FAST_PATH Text slice_with_room(NSString *string, NSRange range, uint64_t *room, const char *where) {
    if (!is_tiny(string) && !string_fields(string))
        return text_of_other(string, &(NSRange){range.location, range.length}, where);
    Text text = text_with_room(string, room, where);
    check_range(range, text.length, where);
    return text_slice(text, range.location, range.length);
}

// These are valid until the end of the enclosing block, unless the string changes.
#define text_of(string) text_with_room(string, &(uint64_t){0}, __func__)
#define slice_of(string, range) slice_with_room(string, range, &(uint64_t){0}, __func__)

FAST_PATH size_t string_length(NSString *string) {
    const String *fields = string_fields(string);
    return fields ? fields->length : is_tiny(string) ? tiny_length(string) : [string length];
}

NSString *string_create(Text text);
// Nil if the bytes are not valid.
NSString *string_create_decoding(const void *bytes, size_t size, Encoding encoding);
// For names and messages: what is not valid UTF-8 is taken for Latin-1.
NSString *string_create_leniently(const char *bytes, size_t size);
// For a caller that fills in the units at once. Only narrow ones that would be tiny are left out.
NSString *string_create_blank(size_t length, bool is_wide);

NSUInteger text_hash(Text text);
Encoding encoding_for(NSStringEncoding encoding, const char *where);

// These change a mutable string or a builder. `text` must not lie in the string's own units.
void string_reserve(String *string, size_t length, bool is_wide);
void string_replace(String *string, NSRange range, Text text);

FAST_PATH void string_append(String *string, Text text) {
    size_t length = (size_t)string->length + text.length;
    if (UNLIKELY(length > string->capacity || text.is_wide > (string->flags & STRING_IS_WIDE)))
        return string_replace(string, (NSRange){string->length, 0}, text);
    Text own = text_in(string);
    string->length = length;
    autumn_plain_copy((void *)text_from(own, own.length).units, own.is_wide, text);
}

static inline void string_drop_units(const String *string) {
    if (string->flags & STRING_OWNS_UNITS) memory_drop(string->units);
}

// Declares a String that starts with its units on the stack.
#define BUILDER(name)                                                                              \
    _Alignas(uint64_t) char name##_room[256];                                                      \
    AT_SCOPE_END(string_drop_units)                                                                \
    String name = {.capacity = sizeof name##_room, .units = name##_room}

// An immutable string, which may take the builder's units.
NSString *string_create_built(String *builder);

void string_append_format(String *builder, NSString *format, va_list list);
NSString *string_create_formatted(NSString *format, va_list arguments);
// Its -description, or "(null)".
void string_append_object(String *builder, id object);

NSRange text_find(Text text, Text part, NSStringCompareOptions options);
// Appends the text with each match replaced. Returns how many there were.
size_t string_append_replacing(String *builder, Text text, Text part, Text replacement,
                               NSStringCompareOptions options);

// Makes `value` of the arguments that follow `last`, which are in `arguments`.
#define WITH_ARGUMENTS(last, value)                                                                \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, last);                                                                 \
        __typeof__(value) result = (value);                                                        \
        va_end(arguments);                                                                         \
        result;                                                                                    \
    })

// Neither is nil.
FAST_PATH bool strings_are_equal(NSString *first, NSString *second) {
    if (is_tiny(first) && is_tiny(second)) return tiny_value(first) == tiny_value(second);
    return first == second || autumn_plain_equal(text_of(first), text_of(second));
}
