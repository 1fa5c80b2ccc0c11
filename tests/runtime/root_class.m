// A home-made root class works, with instances from the C allocator.
#include "check.h"
#include <objc/runtime.h>

OBJC_ROOT_CLASS
@interface Root {
    Class isa;
    int count;
}
@end
@implementation Root
+ (id)make {
    id object = calloc(1, class_getInstanceSize(self));
    CHECK(object_setClass(object, self) == Nil);
    return object;
}
- (int)next {
    return ++count;
}
@end

@interface Heir : Root
@end
@implementation Heir
- (int)next {
    return 10 * [super next];
}
@end

int main(void) {
    Heir *heir = [Heir make];
    CHECK([heir next] == 10 && [heir next] == 20);
    free(heir);

    Class root = objc_getClass("Root"), root_meta = objc_getMetaClass("Root");
    CHECK(class_getSuperclass(root) == Nil && class_getSuperclass(root_meta) == root);
    CHECK(class_getSuperclass(objc_getMetaClass("Heir")) == root_meta);
    CHECK(object_getClass((id)objc_getMetaClass("Heir")) == root_meta);
    CHECK(object_getClass((id)root_meta) == root_meta);
}
