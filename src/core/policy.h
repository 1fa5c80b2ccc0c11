// How a container holds one kind of item: the fields of an NSPointerFunctions. A container has a
// copy of its own that never changes. NULL stands for retained objects that compare by -isEqual:.
#pragma once

#include "core/equality.h"

typedef NSUInteger SizeFunction(const void *item);

typedef struct {
    NSUInteger (*hash)(const void *item, SizeFunction *size);
    BOOL (*is_equal)(const void *first, const void *second, SizeFunction *size);
    SizeFunction *size;
    NSString *(*describe)(const void *item);
    void *(*acquire)(const void *item, SizeFunction *size, BOOL copies);
    void (*relinquish)(const void *item, SizeFunction *size);
    CFArrayCallBacks callbacks; // Core Foundation's, which have other types.
    Contents contents;
    bool is_weak, copies;
    bool holds_objects, holds_structs;
    bool owns_objects; // It holds a count of each item, by no function of the user's.
    bool allows_null;  // As a key, or as a value that is not a removal.
} Policy;

// The caller owns the result of each. The first two raise if the mix is not supported.
const Policy *policy_create(NSPointerFunctionsOptions options, const char *where);
const Policy *policy_create_copy(NSPointerFunctions *functions, const char *where);
const Policy *policy_create_with_callbacks(const CFArrayCallBacks *callbacks,
                                           CFHashCode (*hash)(const void *));

FAST_PATH id policy_object(const Policy *policy) {
    return policy ? (id)((const Class *)policy - 1) : nil;
}

FAST_PATH bool policy_is_weak(const Policy *policy) { return policy && policy->is_weak; }

FAST_PATH Contents policy_contents(const Policy *policy) {
    return policy ? policy->contents : POINTERS;
}

FAST_PATH bool policy_holds_objects(const Policy *policy) {
    return !policy || policy->holds_objects;
}

// Whether letting go of an item does something even under the collector.
bool policy_needs_finalizing(const Policy *policy);
// If it does, gives a copy for this container alone, whose end has `empty(container)` called. So
// other containers of the class do not pay for a finalizer.
const Policy *policy_for_container(const Policy *policy, id container, void (*empty)(id));

FAST_PATH NSUInteger policy_hash(const Policy *policy, const void *item) {
    if (!policy) return object_hash((id)item);
    return policy->hash ? policy->hash(item, policy->size) : (uintptr_t)item;
}

FAST_PATH bool policy_equal(const Policy *policy, const void *first, const void *second) {
    if (!policy) return objects_are_equal((id)first, (id)second);
    return first == second || (policy->is_equal && policy->is_equal(first, second, policy->size));
}

// A container stores *words*: what acquiring an item gave, or a weak reference to it. A word may be
// moved, and must be dropped once.
void *word_create_slow(const Policy *policy, const void *item);
void word_drop_slow(const Policy *policy, void *word);

FAST_PATH void *word_create(const Policy *policy, const void *item) {
    return policy ? word_create_slow(policy, item) : retain((id)item);
}

FAST_PATH void word_drop(const Policy *policy, void *word) {
    policy ? word_drop_slow(policy, word) : release(word);
}

// A weak item is autoreleased, or NULL if it is dead.
FAST_PATH void *word_load(const Policy *policy, void **word) {
    return policy_is_weak(policy) ? objc_loadWeak((id *)word) : *word;
}

NSString *policy_describe(const Policy *policy, const void *item);
// Before items go into an array, a set or a dictionary.
void policy_check_objects(const Policy *policy, const char *where);
// An autoreleased copy.
NSPointerFunctions *policy_functions(const Policy *policy);
