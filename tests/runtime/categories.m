// A category adds methods, protocols and properties to a class, and overrides its methods.
#include "check.h"
#import <Foundation/Foundation.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@protocol Sized
- (int)size;
@end

@interface Base : NSObject
@end
@implementation Base
- (int)overridden {
    return 1;
}
+ (int)overridden {
    return 2;
}
@end

@interface Heir : Base
@end
@implementation Heir
@end

@interface Base (Extra) <Sized>
@property(readonly) int size;
@property(class, readonly) int population;
@end
@implementation Base (Extra)
- (int)overridden {
    return 3;
}
+ (int)overridden {
    return 4;
}
- (int)size {
    return 5;
}
+ (int)population {
    return 6;
}
@end

@implementation NSObject (Everywhere)
- (int)everywhere {
    return 7;
}
@end

int main(void) {
    Heir *heir = [Heir new];
    CHECK([heir overridden] == 3 && [Heir overridden] == 4);
    CHECK(heir.size == 5 && Heir.population == 6);
    CHECK([heir conformsToProtocol:@protocol(Sized)]);
    CHECK(class_getProperty([Base class], "size") != NULL);
    CHECK(class_getProperty(objc_getMetaClass("Base"), "population") != NULL);
    // A class is an instance of its root class.
    CHECK([heir everywhere] == 7 && [(id)[Heir class] everywhere] == 7);
}
