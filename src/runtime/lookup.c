// Lookups for callers that call the IMP themselves: sends to super, and GNUstep's slots.
#include "runtime/cache.h"
#include "runtime/dispatch.h"
#include "runtime/methods.h"

// An answer that must not be cached is handed out in this thread's own slot.
static _Thread_local struct objc_method passing_method;
static _Thread_local struct objc_slot passing_slot;

static Destination resolve(id *receiver, SEL selector, Class start, bool can_redirect) {
    if (!*receiver) return (Destination){dispatch_nil_imp(selector), NULL};
    Message message = {*receiver, selector, start, false, can_redirect};
    Destination found = dispatch_resolve(&message);
    *receiver = message.receiver;
    return found;
}

// A slot needs the Method, which the send cache does not have.
static Destination resolve_method(id *receiver, SEL selector, Class start) {
    Class cls = start ? start : *receiver ? class_of(*receiver) : Nil;
    if (*receiver && cls && class_is(cls, CLASS_INITIALIZED)) {
        Lookup lookup = method_lookup(cls, selector);
        if (lookup.method && !lookup.mismatched)
            return (Destination){load_acquire(&lookup.method->imp), lookup.method};
    }
    return resolve(receiver, selector, start, !start);
}

SLOW_PATH static IMP lookup_slow(id receiver, SEL selector, Class start) {
    return resolve(&receiver, selector, start, false).imp;
}

FAST_PATH const CacheEntry *cached_for(id receiver, SEL selector) {
    Class cls = receiver ? class_of(receiver) : Nil;
    return cls ? cache_find_send(cls, selector) : NULL;
}

IMP objc_msg_lookup(id receiver, SEL selector) {
    const CacheEntry *entry = cached_for(receiver, selector);
    return LIKELY(entry) ? (IMP)load_acquire(&entry->value) : lookup_slow(receiver, selector, Nil);
}

IMP objc_msg_lookup2(id *receiver, SEL selector) {
    const CacheEntry *entry = cached_for(*receiver, selector);
    return entry ? (IMP)load_acquire(&entry->value) : resolve(receiver, selector, Nil, true).imp;
}

// As in the assembly, now and then a hit away from home takes the slow path, which moves it there.
SLOW_PATH static IMP lookup_super_slow(const struct objc_super *super, SEL selector) {
    const CacheEntry *entry = cache_find_send(super->super_class, selector);
    if (entry && super->receiver && --dispatch_searches_left >= 0)
        return (IMP)load_acquire(&entry->value);
    return lookup_slow(super->receiver, selector, super->super_class);
}

IMP objc_msg_lookup_super(struct objc_super *super, SEL selector) {
    IMP imp;
    if (cache_has_for_super(super->receiver, super->super_class, selector, &imp)) return imp;
    return lookup_super_slow(super, selector);
}

// `version` was read before the lookup, so a change in between makes the caller look again.
static struct objc_slot2 *as_slot2(Destination found, SEL selector, uint64_t *version) {
    if (found.method) return (struct objc_slot2 *)found.method;
    if (version) *version = 0;
    if (!found.imp) return NULL;
    passing_method = (struct objc_method){found.imp, selector, selector->types};
    return (struct objc_slot2 *)&passing_method;
}

static struct objc_slot *as_slot(Destination found, SEL selector) {
    if (!found.imp) return NULL;
    SEL typed = found.method ? found.method->selector : selector;
    passing_slot =
        (struct objc_slot){.types = typed->types, .method = found.imp, .selector = selector};
    return &passing_slot;
}

SLOW_PATH static struct objc_slot2 *class_slot_slow(Class cls, SEL selector, uint64_t *version) {
    if (!cls || !selector) return NULL;
    Destination found = dispatch_existing(cls, selector);
    // That a method is absent holds for a version too.
    return found.imp ? as_slot2(found, selector, version) : NULL;
}

struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version) {
    if (version) *version = objc_method_cache_version;
    Method method = LIKELY(cls && selector) ? method_if_cached(cls, selector) : NULL;
    return LIKELY(method) ? (struct objc_slot2 *)method : class_slot_slow(cls, selector, version);
}

struct objc_slot *objc_get_slot(Class cls, SEL selector) {
    return cls && selector ? as_slot(dispatch_existing(cls, selector), selector) : NULL;
}

SLOW_PATH static struct objc_slot2 *slot_slow(id *receiver, SEL selector, uint64_t *version) {
    return as_slot2(resolve_method(receiver, selector, Nil), selector, version);
}

struct objc_slot2 *objc_slot_lookup_version(id *receiver, SEL selector, uint64_t *version) {
    if (version) *version = objc_method_cache_version;
    Method method =
        is_in_memory(*receiver) ? method_if_cached(class_of(*receiver), selector) : NULL;
    return LIKELY(method) ? (struct objc_slot2 *)method : slot_slow(receiver, selector, version);
}

struct objc_slot *objc_msg_lookup_sender(id *receiver, SEL selector, id sender) {
    (void)sender;
    return as_slot(resolve_method(receiver, selector, Nil), selector);
}

struct objc_slot2 *objc_slot_lookup_super2(struct objc_super *super, SEL selector) {
    id receiver = super->receiver;
    return as_slot2(resolve_method(&receiver, selector, super->super_class), selector, NULL);
}

struct objc_slot *objc_slot_lookup_super(struct objc_super *super, SEL selector) {
    id receiver = super->receiver;
    return as_slot(resolve_method(&receiver, selector, super->super_class), selector);
}
