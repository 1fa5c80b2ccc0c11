// The root class for ObjFW. Compile without ARC. The marker method lets its ARC entry points count
// without a message, and it asks an object before it stores or loads a weak reference.
#include "root.h"

@implementation Root
+ (instancetype)alloc {
    return class_createInstance(self, 0);
}
+ (instancetype)new {
    return [[self alloc] init];
}
- (void)_usesRuntimeRR {
}
- (instancetype)init {
    return self;
}
- (id)retain {
    return _objc_rootRetain(self);
}
- (void)release {
    _objc_rootRelease(self);
}
- (id)autorelease {
    return _objc_rootAutorelease(self);
}
- (bool)allowsWeakReference {
    return true;
}
- (bool)retainWeakReference {
    return _objc_rootTryRetain(self);
}
- (void)dealloc {
    object_dispose(self);
}
@end
