// A root class may take its instances from anywhere. The runtime touches nothing before them.
#include "check.h"
#include "support/weak_slots.h"

#include <objc/objc-sync.h>
#include <sys/mman.h>

__attribute__((objc_root_class))
@interface Bare {
  @public
    Class isa;
    long references;
}
@end
@implementation Bare
- (id)retain {
    references++;
    return self;
}
- (void)release {
    if (--references) return;
    objc_delete_weak_refs(self);
    objc_destructInstance(self);
}
@end

static Bare *after_unreadable_page(void) {
    size_t page = getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages, page, PROT_NONE) == 0);
    Bare *object = (Bare *)(pages + page);
    object_setClass(object, objc_getClass("Bare"));
    object->references = 1;
    return object;
}

int main(void) {
    static char key;
    Bare *object = after_unreadable_page(), *value = after_unreadable_page();
    @autoreleasepool {
        CHECK(objc_retainAutorelease(object) == object && object->references == 2);
    }
    CHECK(object->references == 1);
    CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
    CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);

    id weak;
    objc_initWeak(&weak, object);
    objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
    @autoreleasepool {
        CHECK(objc_getAssociatedObject(object, &key) == value);
    }
    CHECK(refers_to(&weak, object) && object->references == 1 && value->references == 2);
    objc_release(object);
    CHECK(refers_to(&weak, nil) && value->references == 1);
    objc_destroyWeak(&weak);
}
