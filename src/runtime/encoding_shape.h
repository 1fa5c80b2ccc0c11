// What an encoding says about a type's memory, and how the shapes of parts make that of the whole.
#pragma once

#include "os/base.h"

#include <limits.h>

// Nothing larger travels in registers, vectors apart.
enum { SHAPE_REGISTER_BYTES = 16 };

// For AArch64: whether all the members are floating-point numbers, or short vectors, of one size.
typedef struct {
    uint8_t kind;  // That size, perhaps with the first flag. Zero if there is no member.
    uint8_t bytes; // What they take without padding, up to the largest value.
} Uniformity;
enum { UNIFORM_SIZE_MASK = 0x1F, UNIFORM_VECTORS = 0x20, NOT_UNIFORM = 0x40 };

typedef struct {
    size_t size, align;
    // One bit for each of the first bytes, by the kind of register that would carry it.
    uint16_t integer_bytes, float_bytes, long_double_bytes;
    Uniformity uniform;
    // clang did not describe all of the type, so the size is only a lower bound.
    bool is_partial;
    // Some member keeps the whole out of registers, however small it is.
    bool needs_memory;
    bool is_atomic;
    // A bit-field has the size and alignment of its declared type, and a place of its own.
    bool is_bit_field;
    size_t first_bit, bit_count;
} Shape;

// The x86-64 System V class of one of the two words that registers could carry.
typedef enum { WORD_EMPTY, WORD_INTEGER, WORD_SSE, WORD_X87 } WordClass;
WordClass shape_word_class(const Shape *shape, unsigned word);

INTERNAL const Shape *const scalar_shapes[UCHAR_MAX + 1];

// NULL if `code` is not a whole type by itself.
static inline const Shape *shape_of_scalar(char code) { return scalar_shapes[(unsigned char)code]; }

static inline Shape shape_of_pointer(void) { return *shape_of_scalar('@'); }

static inline Shape shape_of_unknown(void) { return *shape_of_scalar('?'); }

Shape shape_of_vector(size_t size, size_t align);
Shape shape_of_atomic(Shape value);

// Where a member goes in a struct whose earlier members end at `used`.
size_t shape_member_offset(const Shape *member, size_t used);

// These return false if the result would be larger than any object.
bool shape_repeat(Shape *element, size_t count);
bool shape_add_member(Shape *record, const Shape *member, bool is_union);
bool shape_finish_record(Shape *record);
