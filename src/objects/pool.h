// Autorelease pools: one stack for each thread, of objects and of the marks that pushes leave.
#pragma once

#include "objects/local.h"

id pool_grow_and_add(id entry, const void *return_site);

FAST_PATH bool needs_no_release(id object) {
    return !is_in_memory(object) || UNLIKELY(class_is(object->isa, CLASS_UNCOUNTED));
}

FAST_PATH id autorelease(id object) {
    if (needs_no_release(object)) return object;
    Local *me = this_local;
    id *top = me->pool_top;
    if (UNLIKELY(top == me->pool_limit)) return pool_grow_and_add(object, NULL);
    *top = object;
    me->pool_top = top + 1;
    return object;
}

// Autoreleases an object that is being returned to `site`. If the code there goes straight on to
// retain it, it takes the entry back instead. Only the address can tell that: the same object may
// be on top of the pool for the sake of a caller that counts by hand.
FAST_PATH id autorelease_returning_to(id object, const void *site) {
    if (needs_no_release(object)) return object;
    Local *me = this_local;
    id *top = me->pool_top;
    if (UNLIKELY(top == me->pool_limit)) return pool_grow_and_add(object, site);
    *top = object;
    me->pool_top = top + 1;
    me->return_site = site;
    return object;
}

#define RETURN_SITE __builtin_return_address(0)

void pool_drain_all(Local *me);
