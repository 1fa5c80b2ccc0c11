// Key-value coding caches accessors until the runtime's method cache version changes.
#include "tracked.h"

@interface Base : NSObject
@end

@implementation Base
- (int)answer {
    return 1;
}
@end

@interface Derived : Base
@end

@implementation Derived
@end

static int two(id self, SEL selector) { return 2; }
static int three(id self, SEL selector) { return 3; }

static int answer_of(id object) { return [[object valueForKey:@"answer"] intValue]; }

int main(void) {
    @autoreleasepool {
        id object = [[Derived new] autorelease];
        CHECK(answer_of(object) == 1 && answer_of(object) == 1);
        Method inherited = class_getInstanceMethod([Base class], @selector(answer));
        CHECK(class_addMethod([Derived class], @selector(answer), (IMP)two,
                              method_getTypeEncoding(inherited)));
        CHECK(answer_of(object) == 2);
        method_setImplementation(class_getInstanceMethod([Derived class], @selector(answer)),
                                 (IMP)three);
        CHECK(answer_of(object) == 3);
        CHECK(answer_of([[Base new] autorelease]) == 1);
    }
}
