// Most numbers are tagged pointers. An integer has its value above its type, in the top 56 bits.
#pragma once

#include "core/core.h"

FAST_PATH int64_t tagged_integer(const void *number) { return (intptr_t)number >> 8; }
