// The functions that tools/inliner puts in line. This file is compiled to LLVM's intermediate form,
// and is no part of the library. See layout.h before changing it.
//
// autumn_MODE_NAME stands in for a call of NAME in code of that mode. Whatever its fast path leaves
// undone, it leaves untouched, so the way out is mostly NAME itself.
#include "objects/alloc.h"
#include "objects/pool.h"
#include "runtime/dispatch.h"

#include <objc/objc-arc.h>

// A function that is not put in line. Each image gets one copy, which it calls directly. Calls that
// a later pass added to it would lose the upper halves of vector arguments.
#define SHARED __attribute__((noinline, no_sanitize("coverage"), disable_sanitizer_instrumentation))
// A send's arguments stay in their registers meanwhile.
#define FINDER SHARED __attribute__((preserve_all))

// The next five give what a send is to call. Making that call at the site lets the processor
// predict each site by itself, which the one jump in objc_msgSend does not.
FINDER IMP autumn_any_find(id receiver, SEL selector) { return send_target(receiver, selector); }

FINDER IMP autumn_counted_find_and_expect(id receiver, SEL selector) {
    pool_expect_result();
    return send_target(receiver, selector);
}

IMP autumn_any_send(id receiver, SEL selector) {
    IMP imp;
    if (LIKELY(receiver && has_plain_target(receiver, selector, &imp))) return imp;
    return autumn_any_find(receiver, selector);
}

IMP autumn_any_send_to_object(id receiver, SEL selector) {
    IMP imp;
    return has_plain_target(receiver, selector, &imp) ? imp : autumn_any_find(receiver, selector);
}

IMP autumn_any_send_stret(id receiver, SEL selector) {
    IMP imp;
    if (LIKELY(receiver && has_plain_target(receiver, selector, &imp))) return imp;
    return (IMP)(void *)objc_msgSend_stret;
}

// These three stand in for objc_msg_lookup_super, and spare the caller its struct.
#define SUPER_FINDER SHARED __attribute__((preserve_most))

SUPER_FINDER IMP autumn_any_find_super_slow(id receiver, SEL selector, Class start) {
    return objc_msg_lookup_super(&(struct objc_super){.receiver = receiver, .super_class = start},
                                 selector);
}

IMP autumn_any_super(id receiver, SEL selector, Class start) {
    IMP imp;
    if (cache_has_for_super(receiver, start, selector, &imp)) return imp;
    return autumn_any_find_super_slow(receiver, selector, start);
}

// This must need no frame: LLVM 19 drops one of a single word by popping it into an argument.
SUPER_FINDER IMP autumn_any_find_super(id receiver, SEL selector, Class start) {
    IMP imp;
    if (cache_has_for_super(receiver, start, selector, &imp)) return imp;
    __attribute__((musttail)) return autumn_any_find_super_slow(receiver, selector, start);
}

FAST_PATH id retain_in_line(id object) {
    if (UNLIKELY(!is_in_memory(object))) return object;
    return LIKELY(try_retain_own(object)) ? object : objc_retain(object);
}

// The last release is left to the library, since -dealloc costs far more than the call.
FAST_PATH void release_in_line(id object) {
    if (is_in_memory(object) && !try_release_own(object)) objc_release(object);
}

id autumn_counted_objc_retain(id object) { return retain_in_line(object); }

void autumn_counted_objc_release(id object) { release_in_line(object); }

void autumn_counted_objc_storeStrong(id *slot, id object) {
    id old = *slot;
    if (old == object) return;
    *slot = retain_in_line(object);
    release_in_line(old);
}

id autumn_counted_objc_autorelease(id object) { return autorelease(object); }

id autumn_counted_objc_retainAutorelease(id object) { return retain_autorelease(object, NO_SITE); }

void *autumn_counted_objc_autoreleasePoolPush(void) {
    id token = pool_try_reopen(this_local);
    return LIKELY(token) ? token : objc_autoreleasePoolPush();
}

void autumn_counted_objc_autoreleasePoolPop(void *token) {
    if (!pool_try_close(this_local, token)) objc_autoreleasePoolPop(token);
}

// These two stand only where their caller is about to return, and so note that caller's site.
id autumn_counted_objc_autoreleaseReturnValue(id object) {
    return autorelease_returning_to(object, RETURN_SITE);
}

id autumn_counted_objc_retainAutoreleaseReturnValue(id object) {
    return retain_autorelease(object, RETURN_SITE);
}

// These go around a call whose result is to be retained.
void autumn_counted_expect(void) { pool_expect_result(); }

void autumn_counted_claim(id object) {
    if (UNLIKELY(!pool_claim_expected(object, CPU_FRAME_OF_CALLEE))) objc_retain(object);
}

SHARED void autumn_counted_claim_apart(id object) {
    if (!pool_claim_expected(object, CPU_OWN_FRAME)) retain_in_line(object);
}

id autumn_counted_objc_alloc(Class cls) {
    id object = alloc_fast(cls);
    return LIKELY(object) ? object : objc_alloc(cls);
}

id autumn_counted_objc_alloc_init(Class cls) {
    id object = alloc_fast(cls);
    return LIKELY(object) ? init_fresh(cls, object) : objc_alloc_init(cls);
}

id autumn_collected_objc_alloc(Class cls) {
    id object = alloc_collected(cls);
    return LIKELY(object) ? object : objc_alloc(cls);
}

id autumn_collected_objc_alloc_init(Class cls) {
    id object = alloc_collected(cls);
    return LIKELY(object) ? init_fresh(cls, object) : objc_alloc_init(cls);
}

// Dual code may run before the mode is settled, so this asks the class. Under the collector, no
// class counts.
FAST_PATH bool may_count(id object) {
    return is_in_memory(object) && !ignores_retains(class_flags(object->isa));
}

id autumn_dual_objc_retain(id object) {
    return may_count(object) ? retain_in_line(object) : object;
}

void autumn_dual_objc_release(id object) {
    if (may_count(object)) release_in_line(object);
}

id autumn_dual_objc_autorelease(id object) {
    return may_count(object) ? autorelease(object) : object;
}
