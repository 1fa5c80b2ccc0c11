// Autorelease pools: one stack for each thread, of objects and of the marks that pushes leave.
#pragma once

#include "objects/counts.h"
#include "os/cpu.h"

#define NO_SITE ((ReturnSite){NULL, NULL})
#define RETURN_SITE ((ReturnSite){__builtin_return_address(0), CPU_OWN_FRAME})

// A mark is also its pool's token. Popping a pool closes its mark but leaves it on the stack,
// because Foundation pops a token again; the next push reopens a closed mark that is on top.
enum { IS_MARK = 1, MARK_IS_OPEN = 2 }; // No object in a pool has either bit.

FAST_PATH id opened(id mark) { return (id)((uintptr_t)mark | MARK_IS_OPEN); }

FAST_PATH id closed(id mark) { return (id)((uintptr_t)mark & ~(uintptr_t)MARK_IS_OPEN); }

// The new pool's token, or nil if there is no closed mark on top.
FAST_PATH id pool_try_reopen(Local *me) {
    id *top = me->pool_top;
    if (UNLIKELY(top == me->pool_base)) return nil;
    if (UNLIKELY(((uintptr_t)top[-1] & (IS_MARK | MARK_IS_OPEN)) != IS_MARK)) return nil;
    return top[-1] = opened(top[-1]);
}

// Pops a pool that is empty.
FAST_PATH bool pool_try_close(Local *me, id token) {
    id *top = me->pool_top;
    if (top == me->pool_base || top[-1] != token || !((uintptr_t)token & MARK_IS_OPEN))
        return false;
    top[-1] = closed(token);
    return true;
}

FAST_PATH bool pool_try_add(id object, ReturnSite site) {
    Local *me = this_local;
    id *top = me->pool_top;
    if (UNLIKELY(top == me->pool_limit)) return false;
    *top = object;
    me->pool_top = top + 1;
    if (!__builtin_constant_p(site.address)) me->return_site = site;
    return true;
}

id pool_grow_and_add(id entry, ReturnSite site);

FAST_PATH id pool_add(id object, ReturnSite site) {
    return pool_try_add(object, site) ? object : pool_grow_and_add(object, site);
}

OBJC_PUBLIC id autumn_autorelease_slow(id object, ReturnSite site);
OBJC_PUBLIC id autumn_retain_autorelease_slow(id object, ReturnSite site);

// Autoreleases an object that is being returned to `site`. If the code there goes straight on to
// retain it, it takes the entry back instead. Only the site can tell that: the same object may
// be on top of the pool for the sake of a caller that counts by hand.
FAST_PATH id autorelease_returning_to(id object, ReturnSite site) {
    if (!is_in_memory(object)) return object;
    if (LIKELY(counts_directly(object) && pool_try_add(object, site))) return object;
    return autumn_autorelease_slow(object, site);
}

FAST_PATH id autorelease(id object) { return autorelease_returning_to(object, NO_SITE); }

FAST_PATH id retain_autorelease(id object, ReturnSite site) {
    if (!is_in_memory(object)) return object;
    if (UNLIKELY(!try_retain_own(object))) return autumn_retain_autorelease_slow(object, site);
    return pool_try_add(object, site) ? object : autumn_autorelease_slow(object, site);
}

// For the caller at the noted site, if it owns the entry.
FAST_PATH bool pool_take_back(Local *me, id object) {
    if (UNLIKELY(me->pool_top[-1] != object)) return false;
    me->pool_top--;
    me->return_site.address = NULL;
    return true;
}

// For a caller that does not know its call's return address. Between these two it makes that one
// call, whose callee has `frame`, so no other can have noted the same frame.
FAST_PATH void pool_expect_result(void) { this_local->return_site.frame = NULL; }

FAST_PATH bool pool_claim_expected(id object, const void *frame) {
    Local *me = this_local;
    return me->return_site.frame == frame && pool_take_back(me, object);
}

void pool_drain_all(Local *me);
// Leaves the record with no stack, and releases nothing.
void pool_abandon(Local *local);
