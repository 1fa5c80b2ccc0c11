// A root class for tests that need the tags that the core classes would take. One file of a program
// defines IMPLEMENT_PLAIN_ROOT.
#pragma once

#include <objc/objc-arc.h>

OBJC_ROOT_CLASS
@interface PlainRoot {
    Class isa;
}
+ (Class)class;
- (Class)class;
- (BOOL)isKindOfClass:(Class)cls;
- (id)retain;
- (void)release;
- (id)autorelease;
- (void)dealloc;
@end

#ifdef IMPLEMENT_PLAIN_ROOT
@implementation PlainRoot
- (void)_ARCCompliantRetainRelease {
}
+ (Class)class {
    return self;
}
- (Class)class {
    return object_getClass(self);
}
- (BOOL)isKindOfClass:(Class)cls {
    Class own = object_getClass(self);
    while (own && own != cls) own = class_getSuperclass(own);
    return own != Nil;
}
- (id)retain {
    return objc_retain_fast_np(self);
}
- (void)release {
    objc_release_fast_np(self);
}
- (id)autorelease {
    return objc_autorelease_fast_np(self);
}
- (void)dealloc {
    object_dispose(self);
}
@end
#endif
