#include "objects/accessors.h"

#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/monitors.h"
#include "objects/pool.h"

#include <objc/blocks_runtime.h>
#include <objc/objc-arc.h>

typedef void CxxCopier(void *destination, const void *source);

// Only the compiler calls these.
OBJC_PUBLIC id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL is_atomic);
OBJC_PUBLIC void objc_setProperty(id self, SEL selector, ptrdiff_t offset, id value, BOOL is_atomic,
                                  BOOL copies);
OBJC_PUBLIC void objc_setProperty_atomic(id self, SEL selector, id value, ptrdiff_t offset);
OBJC_PUBLIC void objc_setProperty_atomic_copy(id self, SEL selector, id value, ptrdiff_t offset);
OBJC_PUBLIC void objc_setProperty_nonatomic(id self, SEL selector, id value, ptrdiff_t offset);
OBJC_PUBLIC void objc_setProperty_nonatomic_copy(id self, SEL selector, id value, ptrdiff_t offset);
OBJC_PUBLIC void objc_getPropertyStruct(void *result, const void *ivar, ptrdiff_t size,
                                        BOOL is_atomic, BOOL has_strong);
OBJC_PUBLIC void objc_setPropertyStruct(void *ivar, const void *value, ptrdiff_t size,
                                        BOOL is_atomic, BOOL has_strong);
OBJC_PUBLIC void objc_copyPropertyStruct(void *destination, const void *source, ptrdiff_t size,
                                         BOOL is_atomic, BOOL has_strong);
OBJC_PUBLIC void objc_getCppObjectAtomic(void *result, const void *ivar, CxxCopier *copy);
OBJC_PUBLIC void objc_setCppObjectAtomic(void *ivar, const void *value, CxxCopier *copy);
OBJC_PUBLIC void objc_copyCppObjectAtomic(void *destination, const void *source, CxxCopier *copy);

Stripes struct_locks;

id copy_of(id value) {
    if (is_in_memory(value) && class_is(value->isa, CLASS_BLOCK)) return objc_retainBlock(value);
    return SEND(id, value, "copy");
}

FAST_PATH id *ivar_at(id self, ptrdiff_t offset) { return (id *)((char *)self + offset); }

SLOW_PATH static id get_slow(id self, id *ivar, bool is_atomic, ReturnSite site) {
    if (!self) return nil;
    if (UNLIKELY(collector_is_on())) {
        id value = load_acquire(ivar);
        return is_atomic ? tell_acquire(ivar), value : value;
    }
    if (!is_atomic) return autorelease_returning_to(retain(*ivar), site);
    Guard guard = guard_enter(self);
    tell_acquire(ivar);
    return autorelease_returning_to(guard_leave_retaining(guard, *ivar), site);
}

id objc_getProperty(id self, SEL selector, ptrdiff_t offset, BOOL is_atomic) {
    (void)selector;
    Local *me = this_local;
    id *ivar = ivar_at(self, offset), value;
    if (UNLIKELY(!is_atomic || !self || !guard_enter_biased(me, self) ||
                 !guard_try_leave_retaining(me, value = *ivar)))
        return get_slow(self, ivar, is_atomic, RETURN_SITE);
    return is_in_memory(value) ? pool_add(value, RETURN_SITE) : value;
}

// Takes over the caller's reference to `value`.
FAST_PATH void replace(id self, ptrdiff_t offset, id value, bool is_atomic) {
    if (!self) return objc_release(value);
    if (is_atomic) tell_release(ivar_at(self, offset));
    if (UNLIKELY(collector_is_on())) return (void)store_unretained(ivar_at(self, offset), value);
    Guard guard = is_atomic ? guard_enter(self) : (Guard){0};
    id old = *ivar_at(self, offset);
    *ivar_at(self, offset) = value;
    if (!is_atomic) return release(old);
    guard_leave(guard);
    release_displaced(old);
}

void objc_setProperty(id self, SEL selector, ptrdiff_t offset, id value, BOOL is_atomic,
                      BOOL copies) {
    (void)selector;
    replace(self, offset, copies ? copy_of(value) : retain(value), is_atomic);
}

SLOW_PATH static void set_atomic_slow(id self, ptrdiff_t offset, id value) {
    replace(self, offset, retain(value), true);
}

// Under the collector no object is biased.
void objc_setProperty_atomic(id self, SEL selector, id value, ptrdiff_t offset) {
    (void)selector;
    Local *me = this_local;
    if (UNLIKELY(!self || !guard_enter_biased(me, self)))
        return set_atomic_slow(self, offset, value);
    if (UNLIKELY(!guard_try_retain(me, value)))
        return busy_end(me), set_atomic_slow(self, offset, value);
    id old = *ivar_at(self, offset);
    *ivar_at(self, offset) = value;
    busy_end(me);
    release_displaced(old);
}

void objc_setProperty_atomic_copy(id self, SEL selector, id value, ptrdiff_t offset) {
    objc_setProperty(self, selector, offset, value, YES, YES);
}

void objc_setProperty_nonatomic(id self, SEL selector, id value, ptrdiff_t offset) {
    (void)selector;
    replace(self, offset, retain(value), false);
}

void objc_setProperty_nonatomic_copy(id self, SEL selector, id value, ptrdiff_t offset) {
    objc_setProperty(self, selector, offset, value, NO, YES);
}

SLOW_PATH static void move_and_tell(void *to, const void *from, size_t size, const void *ivar,
                                    const void *other_ivar) {
    tell_acquire(ivar), tell_acquire(other_ivar);
    move_bytes(to, from, size);
    tell_release(ivar), tell_release(other_ivar);
}

// `ivars` are the addresses to lock. They may be the same.
FAST_PATH void copy_struct(void *to, const void *from, size_t size, bool is_atomic,
                           const void *const ivars[2]) {
    if (!is_atomic) return (void)move_bytes(to, from, size);
    bool in_order = stripe_index(ivars[0]) < stripe_index(ivars[1]);
    Lock *first = stripe_lock(&struct_locks, ivars[!in_order]);
    Lock *second = stripe_index(ivars[0]) == stripe_index(ivars[1])
                       ? NULL
                       : stripe_lock(&struct_locks, ivars[in_order]);
    races_need_telling() ? move_and_tell(to, from, size, ivars[0], ivars[1])
                         : (void)move_bytes(to, from, size);
    if (second) unlock(second);
    unlock(first);
}

void objc_getPropertyStruct(void *result, const void *ivar, ptrdiff_t size, BOOL is_atomic,
                            BOOL has_strong) {
    (void)has_strong;
    copy_struct(result, ivar, size, is_atomic, (const void *[]){ivar, ivar});
}

void objc_setPropertyStruct(void *ivar, const void *value, ptrdiff_t size, BOOL is_atomic,
                            BOOL has_strong) {
    (void)has_strong;
    copy_struct(ivar, value, size, is_atomic, (const void *[]){ivar, ivar});
}

void objc_copyPropertyStruct(void *destination, const void *source, ptrdiff_t size, BOOL is_atomic,
                             BOOL has_strong) {
    (void)has_strong;
    copy_struct(destination, source, size, is_atomic, (const void *[]){destination, source});
}

static void exit_monitor(const void *const *ivar) { monitor_exit_at(*ivar); }

// A C++ copy is user code, so the ivar gets a lock of its own, not a share of a stripe.
static void copy_cxx_object(void *to, const void *from, CxxCopier *copy, const void *ivar) {
    monitor_enter_at(ivar);
    AT_SCOPE_END(exit_monitor) const void *held = ivar;
    copy(to, from);
}

void objc_getCppObjectAtomic(void *result, const void *ivar, CxxCopier *copy) {
    copy_cxx_object(result, ivar, copy, ivar);
}

void objc_setCppObjectAtomic(void *ivar, const void *value, CxxCopier *copy) {
    copy_cxx_object(ivar, value, copy, ivar);
}

void objc_copyCppObjectAtomic(void *destination, const void *source, CxxCopier *copy) {
    bool in_order = (uintptr_t)destination < (uintptr_t)source;
    monitor_enter_at(in_order ? destination : source);
    AT_SCOPE_END(exit_monitor) const void *held = in_order ? destination : source;
    copy_cxx_object(destination, source, copy, in_order ? source : destination);
}
