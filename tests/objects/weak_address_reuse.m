// A class with memory of its own may put a new object where a weakly referenced one has died.
#include "check.h"
#include <objc/objc-arc.h>

OBJC_ROOT_CLASS
@interface Recycled {
    Class isa;
}
@end
@implementation Recycled
- (id)retain {
    return self;
}
- (void)release {
}
@end

int main(void) {
    id object = calloc(1, sizeof(Class));
    object_setClass(object, objc_getClass("Recycled"));
    for (int life = 0; life < 3; life++) {
        id slot;
        objc_initWeak(&slot, object);
        CHECK(objc_loadWeakRetained(&slot) == object);
        CHECK(objc_delete_weak_refs(object) && objc_loadWeakRetained(&slot) == nil);
        objc_destroyWeak(&slot);
    }
    free(object);
}
