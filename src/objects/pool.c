#include "objects/pool.h"

#include "objects/arc.h"
#include "objects/foundation.h"
#include "os/cpu.h"

#include <objc/objc-arc.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 512, LARGEST_KEPT_CAPACITY = 1 << 16 };

// A mark is also its pool's token. Popping a pool closes its mark but leaves it on the stack,
// because Foundation pops a token again; the next push reopens a closed mark that is on top.
typedef union {
    struct {
        uint16_t is_mark : 1, is_open : 1, serial : 14; // No object in a pool has the first bit.
        uint16_t thread;
        uint32_t position;
    };
    id entry;
} Mark;

static Mark as_mark(id entry) { return (Mark){.entry = entry}; }

static id opened(id entry) {
    return (id)((uintptr_t)entry | (uintptr_t)(Mark){{.is_open = 1}}.entry);
}

static id closed(id entry) {
    return (id)((uintptr_t)entry & ~(uintptr_t)(Mark){{.is_open = 1}}.entry);
}

static size_t depth(const Local *me) { return (size_t)(me->pool_top - me->pool_base); }

static size_t capacity(const Local *me) { return (size_t)(me->pool_limit - me->pool_base); }

static void resize(Local *me, size_t entries) {
    size_t used = depth(me);
    id *base = entries <= (size_t)UINT32_MAX + 1
                   ? realloc((void *)me->pool_base, entries * sizeof(id))
                   : NULL;
    if (!base) fatal("out of memory: this thread's autorelease pools hold %zu objects", used);
    me->pool_base = base;
    me->pool_top = base + used;
    me->pool_limit = base + entries;
}

id pool_grow_and_add(id entry, const void *return_site) {
    Local *me = local_get();
    if (me->pool_top == me->pool_limit)
        resize(me, me->pool_base ? 2 * capacity(me) : FIRST_CAPACITY);
    *me->pool_top++ = entry;
    me->return_site = return_site;
    return entry;
}

void *objc_autoreleasePoolPush(void) {
    Local *me = local_get();
    if (me->pool_top != me->pool_base) {
        id *last = me->pool_top - 1;
        if (as_mark(*last).is_mark && !as_mark(*last).is_open) return *last = opened(*last);
    }
    Mark mark = {{1, 1, me->pool_serial++, me->number, (uint32_t)depth(me)}};
    return pool_grow_and_add(mark.entry, NULL);
}

// A -dealloc may use the pools too, and so move the stack.
FAST_PATH void release_down_to(Local *me, size_t floor) {
    while (depth(me) > floor) release(*--me->pool_top); // Marks pass for tagged pointers.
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

void objc_autoreleasePoolPop(void *token) {
    Local *me = this_local;
    if (UNLIKELY(!is_live(me, token))) return refuse_token(token, RETURN_SITE);
    size_t position = as_mark(token).position;
    release_down_to(me, position + 1);
    if (is_live(me, token)) me->pool_base[position] = closed(token);
    if (UNLIKELY(capacity(me) > LARGEST_KEPT_CAPACITY) && depth(me) < capacity(me) / 4)
        resize(me, depth(me) > LARGEST_KEPT_CAPACITY / 2 ? 2 * depth(me) : LARGEST_KEPT_CAPACITY);
}

void pool_drain_all(Local *me) {
    release_down_to(me, 0);
    free((void *)me->pool_base);
    me->pool_top = me->pool_limit = me->pool_base = NULL;
    me->return_site = NULL;
}

id objc_autorelease(id object) { return autorelease(object); }

id objc_autoreleaseReturnValue(id object) { return autorelease_returning_to(object, RETURN_SITE); }

FAST_PATH bool retains_fast(id object) {
    return !is_in_memory(object) ||
           LIKELY(counts_directly(object) && count_try_retain_fast(object));
}

SLOW_PATH static id retain_autorelease_slow(id object, const void *site) {
    return autorelease_returning_to(objc_retain(object), site);
}

id objc_retainAutorelease(id object) {
    return retains_fast(object) ? autorelease(object) : retain_autorelease_slow(object, NULL);
}

id objc_retainAutoreleaseReturnValue(id object) {
    return retains_fast(object) ? autorelease_returning_to(object, RETURN_SITE)
                                : retain_autorelease_slow(object, RETURN_SITE);
}

FAST_PATH bool take_back(Local *me, id object) {
    if (UNLIKELY(me->pool_top[-1] != object)) return false;
    me->pool_top--;
    me->return_site = NULL;
    return true;
}

SLOW_PATH static bool claim_after_detour(id object, const void *site) {
    Local *me = this_local;
    return cpu_passes_result_on(me->return_site, site) && take_back(me, object);
}

SLOW_PATH static id claim_or_retain(id object, const void *site) {
    return claim_after_detour(object, site) ? object : retain(object);
}

id objc_retainAutoreleasedReturnValue(id object) {
    Local *me = this_local;
    if (cpu_passes_result_on_directly(me->return_site, RETURN_SITE) && take_back(me, object))
        return object;
    return UNLIKELY(cpu_may_pass_result_on(me->return_site, RETURN_SITE))
               ? claim_or_retain(object, RETURN_SITE)
               : retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim_after_detour(object, RETURN_SITE)) objc_release(object);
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
