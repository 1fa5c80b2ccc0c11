#pragma once

#include "core/core.h"

// The first character that is in the set, or with `is_member` false the first that is not.
// The search may be backward or anchored.
NSRange characters_find(NSCharacterSet *set, Text text, bool is_member,
                        NSStringCompareOptions options);
