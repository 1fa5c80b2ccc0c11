#include "core/core.h"

#include "core/invoking.h"

#include <autumn/foundation.h>
#include <objc/objc-auto.h>

enum { DEEPEST_NESTING = 1000 };

bool collecting;
static _Thread_local unsigned nesting;

void core_start(void) {
    collecting = objc_collectingEnabled();
    autumn_plain_choose_secret();
    objc_setEnumerationMutationHandler(raise_mutation);
    autumn_set_forwarder(forwarding_function);
}

FAST_PATH size_t total_size(size_t count, size_t size) {
    static const size_t LARGEST = (size_t)1 << 39;
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total >= LARGEST)
        raise_out_of_memory(count, size);
    return total ? total : 1;
}

void *memory_take(size_t count, size_t size, Contents contents) {
    size_t total = total_size(count, size);
    void *buffer = !collecting            ? malloc(total)
                   : contents == POINTERS ? autumn_gc_allocate(total)
                                          : autumn_gc_allocate_unscanned(total);
    if (!buffer) raise_out_of_memory(count, size);
    return buffer;
}

void *memory_resize(void *old, size_t used, size_t count, size_t size, Contents contents) {
    if (!collecting) {
        void *buffer = realloc(old, total_size(count, size));
        if (!buffer) raise_out_of_memory(count, size);
        return buffer;
    }
    void *buffer = memory_take(count, size, contents);
    if (contents == BYTES)
        autumn_plain_move(buffer, old, used);
    else if (used)
        memcpy(buffer, old, used);
    return buffer;
}

id cluster_create(const Cluster *cluster, Class cls) {
    if (cls == cluster->abstract) cls = cluster->concrete;
    return class_createInstance(cls == cluster->abstract_mutable ? cluster->concrete_mutable : cls,
                                0);
}

bool descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
}

// An instance may have been moved to a subclass, as observers do.
void check_concrete_slow(const Cluster *cluster, id self, const char *where) {
    Class cls = object_getClass(self);
    if (!descends_from(cls, cluster->concrete) && !descends_from(cls, cluster->concrete_mutable))
        raise_abstract(self, where);
}

unsigned nesting_enter(const char *where) {
    if (nesting == DEEPEST_NESTING)
        raise_error(NSInvalidArgumentException, where,
                    "a container holds itself, or containers are nested more than %d deep",
                    DEEPEST_NESTING);
    return nesting++;
}

void nesting_leave(const unsigned *outer) { nesting = *outer; }

// It dies with its object, so the object's class needs no -finalize that every instance pays for.
@interface AutumnFinalizer : NSObject {
  @public
    id object;
    void (*action)(id);
}
@end

@implementation AutumnFinalizer
- (void)finalize {
    action(object);
}
@end

void at_finalization(id object, void (*action)(id)) {
    if (!collecting) return;
    AutumnFinalizer *finalizer = [AutumnFinalizer new];
    finalizer->object = object;
    finalizer->action = action;
    objc_setAssociatedObject(object, (void *)action, finalizer, OBJC_ASSOCIATION_RETAIN);
}
