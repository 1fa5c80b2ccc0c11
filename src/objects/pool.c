#include "objects/pool.h"

#include "objects/arc.h"
#include "objects/foundation.h"
#include "objects/observer.h"
#include "os/system.h"
#include "runtime/traits.h"

#include <objc/objc-arc.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 512, LARGEST_KEPT_CAPACITY = 1 << 16 };

typedef union {
    struct {
        uint16_t is_mark : 1, is_open : 1, serial : 14;
        uint16_t thread;
        uint32_t position;
    };
    id entry;
} Mark;

static Mark as_mark(id entry) { return (Mark){.entry = entry}; }

static size_t depth(const Local *me) { return (size_t)(me->pool_top - me->pool_base); }

static size_t capacity(const Local *me) { return (size_t)(me->pool_limit - me->pool_base); }

static void resize(Local *me, size_t entries) {
    OWN_WORK_FOR_SCOPE; // The stack may have been an earlier thread's.
    size_t used = depth(me);
    id *base = entries <= (size_t)UINT32_MAX + 1
                   ? realloc((void *)me->pool_base, entries * sizeof(id))
                   : NULL;
    if (!base) fatal("out of memory: this thread's autorelease pools hold %zu objects", used);
    me->pool_base = base;
    me->pool_top = base + used;
    me->pool_limit = base + entries;
}

id pool_grow_and_add(id entry, ReturnSite site) {
    Local *me = local_get();
    if (me->pool_top == me->pool_limit)
        resize(me, me->pool_base ? 2 * capacity(me) : FIRST_CAPACITY);
    *me->pool_top++ = entry;
    me->return_site = site;
    return entry;
}

// The object whose own -autorelease is running here. That method may end by calling back.
static _Thread_local id being_asked;

static void stop_asking(const id *outer) { being_asked = *outer; }

SLOW_PATH static id add_observed(id object, ReturnSite site) {
    if (class_is(object->isa, CLASS_ZOMBIE)) observe_use_when_freed(object, "autorelease");
    observe_change(object, CHANGE_AUTORELEASE, site.address);
    return pool_add(object, site);
}

FAST_PATH id add_any(id object, ReturnSite site) {
    bool is_observed = class_is(object->isa, CLASS_OBSERVED_COUNTS | CLASS_ZOMBIE);
    return UNLIKELY(is_observed) ? add_observed(object, site) : pool_add(object, site);
}

// gnustep-base has always had its -autorelease methods skipped, and some of them would raise.
SLOW_PATH id autumn_autorelease_slow(id object, ReturnSite site) {
    uint64_t traits = class_traits(object->isa);
    if (traits & CLASS_UNCOUNTED) return object;
    if (!(traits & CLASS_OWN_AUTORELEASE) || being_asked == object || foundation_is_loaded())
        return add_any(object, site);
    AT_SCOPE_END(stop_asking) id outer = being_asked;
    being_asked = object;
    return SEND(id, object, "autorelease");
}

void *objc_autoreleasePoolPush(void) {
    Local *me = local_get();
    id token = pool_try_reopen(me);
    if (LIKELY(token)) return token;
    Mark mark = {{1, 1, me->pool_serial++, me->number, (uint32_t)depth(me)}};
    return pool_grow_and_add(mark.entry, NO_SITE);
}

SLOW_PATH static void release_entry_by_trait(id object) {
    observe_change(object, CHANGE_LEAVES_POOL, NULL);
    release_by_trait(object);
}

// A -dealloc may use the pools too, and so move the stack. Marks pass for tagged pointers.
FAST_PATH void release_down_to(Local *me, size_t floor) {
    while (depth(me) > floor) release_with(*--me->pool_top, release_entry_by_trait);
}

static bool is_live(const Local *me, id token) {
    Mark mark = as_mark(token);
    return mark.is_mark && mark.position < depth(me) &&
           opened(me->pool_base[mark.position]) == token;
}

SLOW_PATH static void refuse_token(id token, const void *caller) {
    // Foundation pops the pools that an exception abandoned, long after an outer pop dropped them.
    if (foundation_contains(caller)) return;
    bool is_foreign = as_mark(token).is_mark && as_mark(token).thread != local_get()->number;
    report("the autorelease pool token %p %s; the pop is ignored", (void *)token,
           !as_mark(token).is_mark ? "did not come from objc_autoreleasePoolPush"
           : is_foreign            ? "belongs to another thread"
                                   : "is dead: an enclosing pool was already popped");
}

// A loop that refills a long pool would otherwise fault its pages back in on each turn.
SLOW_PATH static void shrink(Local *me) {
    enum { LARGEST_LINGERING_CAPACITY = 1 << 19, LINGERING_MILLISECONDS = 1000 };
    static _Thread_local uint64_t not_before;
    uint64_t now = system_milliseconds();
    if (now < not_before && capacity(me) <= LARGEST_LINGERING_CAPACITY) return;
    not_before = now + LINGERING_MILLISECONDS;
    resize(me, depth(me) > LARGEST_KEPT_CAPACITY / 2 ? 2 * depth(me) : LARGEST_KEPT_CAPACITY);
}

void objc_autoreleasePoolPop(void *token) {
    Local *me = this_local;
    if (pool_try_close(me, token)) return;
    if (UNLIKELY(!is_live(me, token))) return refuse_token(token, RETURN_SITE.address);
    size_t position = as_mark(token).position;
    release_down_to(me, position + 1);
    if (is_live(me, token)) me->pool_base[position] = closed(token);
    if (UNLIKELY(capacity(me) > LARGEST_KEPT_CAPACITY) && depth(me) < capacity(me) / 4) shrink(me);
}

void pool_abandon(Local *local) {
    local->pool_top = local->pool_limit = local->pool_base = NULL;
    local->return_site = NO_SITE;
}

void pool_drain_all(Local *me) {
    release_down_to(me, 0);
    free((void *)me->pool_base);
    pool_abandon(me);
}

id objc_autorelease(id object) { return autorelease(object); }

id objc_autorelease_fast_np(id object) {
    if (!is_in_memory(object)) return object;
    if (LIKELY(!class_is(object->isa, CLASS_UNCOUNTED | CLASS_OBSERVED_COUNTS)))
        return pool_add(object, NO_SITE);
    return class_is(object->isa, CLASS_UNCOUNTED) ? object : add_observed(object, NO_SITE);
}

id objc_autoreleaseReturnValue(id object) { return autorelease_returning_to(object, RETURN_SITE); }

SLOW_PATH id autumn_retain_autorelease_slow(id object, ReturnSite site) {
    return autorelease_returning_to(objc_retain(object), site);
}

id objc_retainAutorelease(id object) { return retain_autorelease(object, NO_SITE); }

id objc_retainAutoreleaseReturnValue(id object) { return retain_autorelease(object, RETURN_SITE); }

// Pairs of return addresses whose code is known to pass a result straight to a claim. Objective-C
// code is never unloaded, so an entry stays true.
static uintptr_t known_handshakes[1024];

FAST_PATH uintptr_t *handshake_place(const void *claim_site) {
    return &known_handshakes[(uintptr_t)claim_site / 8 % COUNT_OF(known_handshakes)];
}

// For sites that are close together.
FAST_PATH uintptr_t handshake_key(const Local *me, const void *claim_site) {
    return (uintptr_t)claim_site << 8 |
           ((uintptr_t)claim_site - (uintptr_t)me->return_site.address);
}

static bool claim(id object, const void *site, id (*claimer)(id)) {
    Local *me = this_local;
    if (!cpu_passes_result_on(me->return_site.address, site, (const void *)claimer)) return false;
    store_relaxed(handshake_place(site), handshake_key(me, site));
    return pool_take_back(me, object);
}

SLOW_PATH static id claim_or_retain(id object, const void *site) {
    return claim(object, site, objc_retainAutoreleasedReturnValue) ? object : retain(object);
}

id objc_retainAutoreleasedReturnValue(id object) {
    Local *me = this_local;
    const void *site = RETURN_SITE.address;
    if (!cpu_may_pass_result_on(me->return_site.address, site)) return retain(object);
    if (LIKELY(load_relaxed(handshake_place(site)) == handshake_key(me, site) &&
               pool_take_back(me, object)))
        return object;
    return claim_or_retain(object, site);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim(object, RETURN_SITE.address, objc_unsafeClaimAutoreleasedReturnValue))
        objc_release(object);
    return object;
}

// With nil for `object`, counts them all.
static unsigned long count_entries(id object) {
    unsigned long count = 0;
    for (const id *entry = this_local->pool_base; entry != this_local->pool_top; entry++)
        count += object ? *entry == object : !as_mark(*entry).is_mark;
    return count;
}

unsigned long objc_arc_autorelease_count_np(void) { return count_entries(nil); }

unsigned long objc_arc_autorelease_count_for_object_np(id object) {
    return is_in_memory(object) ? count_entries(object) : 0;
}
