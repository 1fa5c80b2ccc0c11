// Selectors. Each image has its own copies; registering one gives it the key that all selectors
// with its name and types share. Keys are what caches compare, and their low half is the hash.
#pragma once

#include "runtime/abi.h"

// Keys have the top bit set, which no address has. Below it is the number of a Variant.
#define KEY_IS_REGISTERED (UINT64_C(1) << 63)
enum { KEY_NUMBER_SHIFT = 32, VARIANTS_IN_BATCH = 1 << 12, MOST_VARIANT_BATCHES = 1 << 14 };

typedef struct {
    const char *name; // One address for each name.
    SEL next;         // The first selector that had this name and the next of its types.
} Variant;

INTERNAL Variant *variant_batches[MOST_VARIANT_BATCHES];

// Does nothing the second time. Returns the key.
uintptr_t selector_register(SEL selector);
void selectors_register(SEL begin, SEL end);

// An image's code may run before the image is loaded, so any selector may still need registering.
static inline uintptr_t selector_key(SEL selector) {
    uintptr_t key = load_acquire(&selector->key);
    return LIKELY(key & KEY_IS_REGISTERED) ? key : selector_register(selector);
}

static inline Variant *variant_with_key(uintptr_t key) {
    size_t number = (key & ~KEY_IS_REGISTERED) >> KEY_NUMBER_SHIFT;
    return &variant_batches[number / VARIANTS_IN_BATCH][number % VARIANTS_IN_BATCH];
}

static inline Variant *selector_variant(SEL selector) {
    return variant_with_key(selector_key(selector));
}

// Equal names are equal pointers.
static inline const char *selector_name(SEL selector) { return selector_variant(selector)->name; }

// One selector for each of the types that a name has, untyped included. The list only grows.
SEL selector_first_variant(const char *name);
SEL selector_with_key(uintptr_t key);

static inline SEL selector_next_variant(SEL selector) {
    return load_acquire(&selector_variant(selector)->next);
}

void selectors_lock(void);
void selectors_unlock(void);

// An untyped selector for the runtime's own sends. It is registered at its first use.
#define SELECTOR(name)                                                                             \
    ({                                                                                             \
        static struct objc_selector selector_ = {(uintptr_t)(name), NULL};                         \
        &selector_;                                                                                \
    })
