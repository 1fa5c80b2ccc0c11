// A class that counts for itself, and has cleared its weak references, gets nil for a new one,
// whether or not it had any.
#include "check.h"
#include <objc/objc-arc.h>

static int deallocations;
static bool is_in_heap;

OBJC_ROOT_CLASS
@interface Counter {
    Class isa;
  @public
    size_t count;
}
@end
@implementation Counter
- (id)retain {
    count++;
    return self;
}
- (size_t)retainCount {
    return count;
}
- (void)release {
    if (--count) return;
    objc_delete_weak_refs(self);
    id slot;
    objc_initWeak(&slot, self);
    CHECK(objc_loadWeakRetained(&slot) == nil);
    deallocations++;
    is_in_heap ? (void)object_dispose(self) : free(self);
}
@end

static void live_and_die(Class cls, bool has_weak_reference) {
    int before = deallocations;
    Counter *object =
        is_in_heap ? class_createInstance(cls, 0) : calloc(1, class_getInstanceSize(cls));
    object_setClass(object, cls);
    object->count = 1;
    id slot;
    objc_initWeak(&slot, has_weak_reference ? object : nil);
    objc_release(object);
    CHECK(objc_loadWeakRetained(&slot) == nil && deallocations == before + 1);
}

int main(void) {
    for (int place = 0; place < 2; place++, is_in_heap = true) {
        live_and_die(objc_getClass("Counter"), true);
        live_and_die(objc_getClass("Counter"), false);
    }
}
