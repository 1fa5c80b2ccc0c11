// What a collected process says about itself and its objects.
#include "support/nodes.h"

#ifndef __OBJC_GC__
#error "autumn-cc --gc must define __OBJC_GC__"
#endif

int main(void) {
    CHECK(objc_collectingEnabled() && objc_collecting_enabled());
    autumn_gc_disable();
    CHECK(objc_collectingEnabled());
    autumn_gc_enable();

    id object = objc_allocate_object([Node class], 100);
    CHECK([object class] == [Node class]);
    write_pattern(object_getIndexedIvars(object), 100, 1);
    collect_and_overwrite();
    CHECK(holds_pattern(object_getIndexedIvars(object), 100, 1));

    id plain = calloc(1, class_getInstanceSize([Node class]));
    CHECK(objc_isAuto(object) && objc_isAuto([Node new]));
    CHECK(!objc_isAuto(nil) && !objc_isAuto([Node class]) && !objc_isAuto(plain));
    CHECK(!objc_is_finalized(nil) && !objc_is_finalized(object) && !objc_is_finalized(plain));
    free(plain);
}
