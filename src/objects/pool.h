// Autorelease pools: one stack for each thread, of objects and of the marks that pushes leave.
#pragma once

#include "objects/local.h"

id pool_grow_and_add(id entry, const void *site);
id autorelease_by_trait(id object, const void *site);

FAST_PATH id pool_add(id object, const void *site) {
    Local *me = this_local;
    id *top = me->pool_top;
    if (UNLIKELY(top == me->pool_limit)) return pool_grow_and_add(object, site);
    *top = object;
    me->pool_top = top + 1;
    if (!__builtin_constant_p(site)) me->return_site = site;
    return object;
}

// Autoreleases an object that is being returned to `site`. If the code there goes straight on to
// retain it, it takes the entry back instead. Only the address can tell that: the same object may
// be on top of the pool for the sake of a caller that counts by hand.
FAST_PATH id autorelease_returning_to(id object, const void *site) {
    if (!is_in_memory(object)) return object;
    return LIKELY(class_is(object->isa, CLASS_DIRECT_COUNTS)) ? pool_add(object, site)
                                                              : autorelease_by_trait(object, site);
}

FAST_PATH id autorelease(id object) { return autorelease_returning_to(object, NULL); }

#define RETURN_SITE __builtin_return_address(0)

void pool_drain_all(Local *me);
// Leaves the record with no stack, and releases nothing.
void pool_abandon(Local *local);
