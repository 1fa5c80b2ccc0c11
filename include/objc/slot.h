// Lookups for callers that keep a cache of their own.
#ifndef AUTUMN_OBJC_SLOT_H
#define AUTUMN_OBJC_SLOT_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

// A slot that the runtime lets you cache is the start of a Method.
struct objc_slot2 {
    IMP method;
};

// The older form. It belongs to the calling thread and lasts until that thread's next lookup.
struct objc_slot {
    Class owner;
    Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

// Changes whenever a lookup might give another answer.
#if defined(__cplusplus) && !defined(__clang__)
OBJC_PUBLIC extern volatile uint64_t objc_method_cache_version;
#else
OBJC_PUBLIC extern _Atomic(uint64_t) objc_method_cache_version;
#endif

// These store the version for which the slot is good, or 0 if it must not be cached.
OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot2 *objc_get_slot2(Class cls, SEL selector,
                                                               uint64_t *version);
OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector,
                                                                         uint64_t *version);

OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot2 *objc_slot_lookup_super2(struct objc_super *super,
                                                                        SEL selector);
OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot *objc_get_slot(Class cls, SEL selector);
OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector,
                                                                      id sender);
OBJC_PUBLIC OBJC_NONPORTABLE struct objc_slot *objc_slot_lookup_super(struct objc_super *super,
                                                                      SEL selector);

OBJC_END_DECLS

#endif
