// Selectors and methods of languages that box every value. See autumn/languages.h.
#pragma once

#include "runtime/abi.h"

#include <autumn/languages.h>

INTERNAL autumn_adapter *boxed_adapter;

static inline bool is_boxed(SEL selector) {
    return UNLIKELY(load_acquire(&boxed_adapter)) && autumn_types_are_boxed(selector->types);
}

// An untyped method is taken at its word.
static inline bool needs_adapter(SEL sent, Method method) {
    return method->selector->types && is_boxed(sent) != is_boxed(method->selector);
}
