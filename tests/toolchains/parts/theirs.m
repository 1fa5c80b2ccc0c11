#include "theirs.h"

#include <objc/objc-arc.h>

int roots_alive;

@implementation Root

+ (instancetype)new {
    roots_alive++;
    return class_createInstance(self, 0);
}

+ (instancetype)autoreleased {
    return objc_autorelease([self new]);
}

- (void)_ARCCompliantRetainRelease {
}

- (void)dealloc {
    roots_alive--;
    object_dispose(self);
}

- (int)value {
    return 1;
}

- (int)doubledValue {
    return 2 * [self value];
}

- (void)throwSelf {
    @throw self;
}

- (int (^)(void))valueLater {
    return objc_autorelease(objc_retainBlock(^{
        return [self value];
    }));
}

@end
