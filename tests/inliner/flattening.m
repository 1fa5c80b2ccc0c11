// Attributes that ask for inlining, or forbid it, leave a guessed method its own frame.
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

@interface Maker : NSObject
@end
@implementation Maker
- (id)make {
    return objc_autoreleaseReturnValue([NSObject new]);
}
- (int)trivial {
    return 1;
}
@end

@interface Idler : Maker
@end
@implementation Idler
- (id)make {
    return nil;
}
@end

static id volatile borrowed;

// It relies on the pool to keep what it notes.
__attribute__((flatten, noinline)) static id remember(Maker *maker) {
    return borrowed = [maker make];
}

int main(void) {
    Maker *maker = [Maker new];
    for (int i = 0; i < 3; i++) {
        @autoreleasepool {
            id result = objc_retainAutoreleasedReturnValue(remember(maker));
            CHECK(objc_arc_autorelease_count_np() == 1 && object_getRetainCount_np(result) == 2);
            objc_release(result);
        }
        [[clang::noinline]] CHECK([maker trivial] == 1);
    }
}
