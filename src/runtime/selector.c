#include "runtime/selector.h"

#include "os/lock.h"
#include "os/own_memory.h"
#include "os/send_layout.h"
#include "os/table.h"
#include "runtime/encoding.h"

#include <string.h>

Variant *variant_batches[MOST_VARIANT_BATCHES];

static Lock selector_lock; // Taken after the runtime lock.
static Table first_variants;
static size_t variant_count;

void selectors_lock(void) { lock(&selector_lock); }

void selectors_unlock(void) { unlock(&selector_lock); }

static bool has_name(const void *selector, const void *name) {
    return strcmp(selector_name((SEL)selector), name) == 0;
}

static SEL find_first(const char *name, uintptr_t hash) {
    const TableEntry *entry = table_find_matching(&first_variants, hash, has_name, name);
    return entry ? entry->value : NULL;
}

static bool same_text(const char *first, const char *second) {
    return first == second || (first && second && strcmp(first, second) == 0);
}

// The selector with exactly these types, or else the last variant of the name, or NULL.
static SEL find_nearest(const char *name, uintptr_t hash, const char *types) {
    SEL selector = find_first(name, hash);
    for (SEL next; selector && !same_text(selector->types, types); selector = next)
        if (!(next = selector_next_variant(selector))) break;
    return selector;
}

static void add_variant(SEL selector, const char *name, uintptr_t hash, SEL last) {
    size_t number = variant_count++, batch = number / VARIANTS_IN_BATCH;
    if (batch == MOST_VARIANT_BATCHES) fatal("too many selectors to register %s", name);
    if (!variant_batches[batch])
        variant_batches[batch] = must_allocate(VARIANTS_IN_BATCH * sizeof(Variant));
    variant_batches[batch][number % VARIANTS_IN_BATCH].name = last ? selector_name(last) : name;
    // A class's selectors tend to be numbered in a row. An odd multiplier keeps those from
    // colliding with each other, and from forming one long run in a cache.
    uint32_t cache_offset = (uint32_t)number * 0x9E3779B1U * CACHE_ENTRY_SIZE;
    store_release(&selector->key, KEY_IS_REGISTERED | number << KEY_NUMBER_SHIFT | cache_offset);
    if (last)
        store_release(&selector_variant(last)->next, selector);
    else
        table_add(&first_variants, hash, selector);
}

static void register_locked(SEL selector) {
    if (!selector->key || selector->key & KEY_IS_REGISTERED) return;
    const char *name = (const char *)selector->key;
    uintptr_t hash = hash_text(name);
    SEL nearest = find_nearest(name, hash, selector->types);
    if (nearest && same_text(nearest->types, selector->types))
        store_release(&selector->key, nearest->key);
    else
        add_variant(selector, name, hash, nearest);
}

void selectors_register(SEL begin, SEL end) {
    lock(&selector_lock);
    for (SEL selector = begin; selector < end; selector++) register_locked(selector);
    unlock(&selector_lock);
}

uintptr_t selector_register(SEL selector) {
    selectors_register(selector, selector + 1);
    return selector->key;
}

SEL selector_first_variant(const char *name) {
    uintptr_t hash = hash_text(name);
    lock(&selector_lock);
    SEL first = find_first(name, hash);
    unlock(&selector_lock);
    return first;
}

SEL selector_with_key(uintptr_t key) {
    SEL selector = selector_first_variant(variant_with_key(key)->name);
    while (selector->key != key) selector = selector_next_variant(selector);
    return selector;
}

SEL sel_registerTypedName_np(const char *name, const char *types) {
    if (!name) return NULL;
    uintptr_t hash = hash_text(name);
    lock(&selector_lock);
    SEL selector = find_nearest(name, hash, types);
    if (!selector || !same_text(selector->types, types)) {
        SEL last = selector;
        selector = must_allocate(sizeof *selector);
        if (types) selector->types = must_copy_text(types, strlen(types));
        add_variant(selector, last ? name : must_copy_text(name, strlen(name)), hash, last);
    }
    unlock(&selector_lock);
    return selector;
}

SEL sel_registerName(const char *name) { return sel_registerTypedName_np(name, NULL); }

SEL sel_getUid(const char *name) { return sel_registerName(name); }

const char *sel_getName(SEL selector) {
    return selector ? selector_name(selector) : "<null selector>";
}

const char *sel_getType_np(SEL selector) { return selector ? selector->types : NULL; }

BOOL sel_isMapped(SEL selector) { return selector && selector->key; }

BOOL sel_isEqual(SEL first, SEL second) {
    if (!first || !second) return first == second;
    if (selector_key(first) == selector_key(second)) return YES;
    return selector_name(first) == selector_name(second) &&
           (!first->types || !second->types || encodings_equal(first->types, second->types));
}

// Variants are spelled differently, but several may mean the same types.
static bool has_new_types(SEL first, SEL selector) {
    if (!selector->types) return false;
    for (; first != selector; first = selector_next_variant(first))
        if (first->types && encodings_equal(first->types, selector->types)) return false;
    return true;
}

static unsigned list_typed(const char *name, SEL *selectors, const char **types,
                           unsigned capacity) {
    SEL first = name ? selector_first_variant(name) : NULL;
    unsigned count = 0;
    for (SEL selector = first; selector; selector = selector_next_variant(selector)) {
        if (!has_new_types(first, selector)) continue;
        if (selectors && count < capacity) selectors[count] = selector;
        if (types && count < capacity) types[count] = selector->types;
        count++;
    }
    return count;
}

unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity) {
    return list_typed(name, NULL, types, capacity);
}

unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity) {
    return list_typed(name, selectors, NULL, capacity);
}
