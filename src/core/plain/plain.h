// The files in this folder are built without barriers, which would slow their loops over bytes.
// Collected code calls autumn_plain_* directly, so none may block, or store a collected pointer.
#pragma once

#include "os/base.h"

// UTF-16 units. Text that is not wide has a byte for each, and all of them are ASCII.
typedef struct {
    const void *units;
    uint32_t length, is_wide;
} Text;

typedef struct {
    size_t start, length;
} Match;
#define NO_MATCH ((Match){INT64_MAX, 0})
#define INVALID_TEXT SIZE_MAX

FAST_PATH uint16_t text_at(Text text, size_t index) {
    return text.is_wide ? ((const uint16_t *)text.units)[index]
                        : ((const uint8_t *)text.units)[index];
}

FAST_PATH Text text_slice(Text text, size_t start, size_t length) {
    return (Text){(const char *)text.units + (start << text.is_wide), length, text.is_wide};
}

FAST_PATH Text text_from(Text text, size_t start) {
    return text_slice(text, start, text.length - start);
}

FAST_PATH bool is_digit(uint32_t character) { return character - '0' < 10; }

FAST_PATH bool is_surrogate(uint32_t unit) { return unit >> 11 == 0xD800 >> 11; }

FAST_PATH bool starts_pair(Text text, size_t index) {
    return text_at(text, index) >> 10 == 0xD800 >> 10 && index + 1 < text.length &&
           text_at(text, index + 1) >> 10 == 0xDC00 >> 10;
}

// Steps over a code point. A surrogate without its partner counts as one.
FAST_PATH uint32_t text_next(Text text, size_t *index) {
    bool is_pair = starts_pair(text, *index);
    uint32_t unit = text_at(text, (*index)++);
    return is_pair ? 0x10000 + ((unit & 0x3FF) << 10 | (text_at(text, (*index)++) & 0x3FF)) : unit;
}

FAST_PATH uint32_t text_previous(Text text, size_t *index) {
    *index -= 1 + (*index > 1 && starts_pair(text, *index - 2));
    return text_next(text, &(size_t){*index});
}

FAST_PATH uint16_t *put_code_point(uint16_t *to, uint32_t character) {
    if (character > 0xFFFF) *to++ = 0xD800 | (character - 0x10000) >> 10;
    *to++ = character > 0xFFFF ? 0xDC00 | (character & 0x3FF) : character;
    return to;
}

// units.c. Wide text may be copied to narrow units only if it is ASCII.
void autumn_plain_move(void *to, const void *from, size_t size);
// Gives the whole pages of a large range back to the system. They then read as zero.
void autumn_plain_discard(void *start, size_t size);
void autumn_plain_copy(void *to, bool is_wide, Text text);
bool autumn_plain_is_ascii(Text text);
bool autumn_plain_equal(Text first, Text second);

// hashing.c. Every hash depends on a secret, so that keys cannot be chosen to collide.
INTERNAL uint64_t hash_secret[24];
void autumn_plain_choose_secret(void);
uint64_t autumn_plain_hash(const void *bytes, size_t size);

// encodings.c. Both return how much they wrote, or INVALID_TEXT.
typedef enum { ASCII, LATIN_1, UTF_8, UTF_16, UTF_16_BIG, UTF_16_LITTLE } Encoding;
// `to` has room for `size` units.
size_t autumn_plain_decode(const uint8_t *bytes, size_t size, Encoding encoding, uint16_t *to);
// With NULL for `to`, it only measures. It writes no byte order mark.
size_t autumn_plain_encode(Text text, Encoding encoding, uint8_t *to);

// matching.c. The options have Cocoa's values.
enum {
    IGNORE_CASE = 1,
    LITERAL = 2,
    BACKWARD = 4,
    ANCHORED = 8,
    NUMERIC = 64,
    IGNORE_MARKS = 128,
};
int autumn_plain_compare(Text first, Text second, unsigned options);
Match autumn_plain_find(Text text, Text part, unsigned options);

// folding.c. With NULL for `to`, it gives the number of 32-bit words that `to` must have room for.
size_t autumn_plain_normalize(Text text, bool composes, void *to);
// The grapheme cluster.
Match autumn_plain_sequence_at(Text text, size_t index);

// casing.c. The result is as wide as the text. A wide one needs room for three times its length.
typedef enum { LOWER_CASE, UPPER_CASE, CAPITALS } Casing;
size_t autumn_plain_change_case(Text text, Casing casing, void *start);

// numbers.c. These ignore the locale. The readers take what number the text starts with, or zero.
int64_t autumn_plain_read_integer(Text text);
double autumn_plain_read_real(Text text);
bool autumn_plain_read_truth(Text text);
enum { LONGEST_DECIMAL = 20 };
size_t autumn_plain_write_decimal(char *to, uint64_t magnitude, bool is_negative);
__attribute__((format(printf, 3, 4))) int autumn_plain_print(char *to, size_t room,
                                                             const char *format, ...);

// calling.c. It is ffi_call, for a function that is a message send and so stays in collected code.
void autumn_plain_call(void *interface, void (*function)(void), void *result, void **arguments);
