// Most numbers are tagged pointers. An integer has its value above its type, in the top 56 bits.
#pragma once

#include "core/core.h"

#include <autumn/tagged_reals.h>

FAST_PATH int64_t tagged_integer(const void *number) { return (intptr_t)number >> 8; }

_Static_assert((int)AUTUMN_REAL_TAG == TAG_REAL, "there is one tag for reals");
enum { IS_FLOAT = 8 };

// Nil if it does not fit.
FAST_PATH NSNumber *tag_real(double real, bool is_float) {
    uintptr_t bits = autumn_tag_real(real);
    return (NSNumber *)(bits && is_float ? bits | IS_FLOAT : bits);
}

FAST_PATH double tagged_real(const void *number) { return autumn_untag_real((uintptr_t)number); }

@interface NSNumber ()
// For a subclass whose -getValue: can only come near it.
- (NSComparisonResult)_compareWithOwnValue;
@end
