// Most numbers are tagged pointers. An integer has its value above its type, in the top 56 bits.
#pragma once

#include "core/core.h"

FAST_PATH int64_t tagged_integer(const void *number) { return (intptr_t)number >> 8; }

// A real keeps the sign and all of the fraction, and the middle 128 of the exponents. Its lowest
// two values stand for the zeroes. Bit 3 marks a float.
#define LEAST_EXPONENT (UINT64_C(960) << 53)
enum { IS_FLOAT = 8 };

// Nil if it does not fit.
FAST_PATH NSNumber *tag_real(double real, bool is_float) {
    uint64_t bits = __builtin_rotateleft64(__builtin_bit_cast(uint64_t, real), 1);
    if (bits > 1 && ((bits -= LEAST_EXPONENT) >> 60 || bits <= 1)) return nil;
    return (NSNumber *)(bits << 4 | (is_float ? IS_FLOAT : 0) | TAG_REAL);
}

FAST_PATH double tagged_real(const void *number) {
    uint64_t bits = (uintptr_t)number >> 4;
    return __builtin_bit_cast(double,
                              __builtin_rotateright64(bits > 1 ? bits + LEAST_EXPONENT : bits, 1));
}

@interface NSNumber ()
// For a subclass whose -getValue: can only come near it.
- (NSComparisonResult)_compareWithOwnValue;
@end
