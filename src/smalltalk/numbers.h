// Any number, as arithmetic sees it. Integers of up to 64 bits and reals are the core's NSNumbers.
#pragma once

#include "smalltalk/library.h"

_Static_assert((ST_SMALL_TAG & OBJC_SMALL_OBJECT_MASK) == TAG_INTEGER,
               "small integers are the core's");

typedef enum { NO_NUMBER, INTEGER, LARGE, REAL } NumberKind;

typedef struct {
    NumberKind kind;
    union {
        int64_t integer;
        id large; // Any integer that is no int64_t.
        double real;
    };
} Number;

Number read_number_slow(id object);

FAST_PATH Number read_number(id object) {
    if (tag_of(object) == TAG_INTEGER) return (Number){INTEGER, .integer = tagged_integer(object)};
    if (tag_of(object) == TAG_REAL) return (Number){REAL, .real = tagged_real(object)};
    return read_number_slow(object);
}

// Also for a real that is whole. False for what is far beyond 64 bits.
bool read_whole_number(id object, __int128 *value);

FAST_PATH double as_real(Number number) {
    return number.kind == REAL      ? number.real
           : number.kind == INTEGER ? (double)number.integer
                                    : [number.large doubleValue];
}

FAST_PATH id integer_object(int64_t value) {
    return st_fits(value) ? st_small(value) : [NSNumber numberWithLong:value];
}

FAST_PATH id unsigned_object(uint64_t value) {
    return value <= INT64_MAX ? integer_object((int64_t)value)
                              : [NSNumber numberWithUnsignedLong:value];
}

FAST_PATH id real_object(double value) {
    return tag_real(value, false) ?: [NSNumber numberWithDouble:value];
}

// The shortest text that reads back as the same number.
NSString *print_number(Number number);

#pragma mark Integers of any size

typedef enum {
    PLUS,
    SUB,
    MUL,
    QUO,
    REM,
    FLOOR_DIV,
    MOD,
    DIV,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    BIT_SHIFT,
    GCD,
    POWER
} Operation;

// No divisor is zero, and no exponent is negative. The result has the smallest form that holds it.
id large_apply(Operation operation, Number left, Number right);
// One may be a real, but not NaN.
int large_compare(Number left, Number right);
double large_scaled(Number integer, long *even_exponent);
id large_from_real(double whole);
id large_factorial(int64_t count);
id large_from_text(const char *digits, int radix);
NSString *large_text(Number integer, int radix);
