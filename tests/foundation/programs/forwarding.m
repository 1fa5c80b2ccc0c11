// Foundation's hooks resolve, redirect and forward, and their answers must not be cached.
#include "tracked.h"

@protocol Remote
- (int)resolved;
+ (int)resolvedOnClass;
- (NSUInteger)length;
- (NSRect)rectangle:(NSRect)rectangle scaledBy:(double)factor;
@end

static int answer(id self, SEL selector) { return 42; }

@interface Front : NSObject
@property(assign) id target;
@end

@implementation Front
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return sel_isEqual(selector, @selector(resolved)) &&
           class_addMethod(self, selector, (IMP)answer, "i16@0:8");
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    return sel_isEqual(selector, @selector(resolvedOnClass)) &&
           class_addMethod(object_getClass(self), selector, (IMP)answer, "i16@0:8");
}

- (id)forwardingTargetForSelector:(SEL)selector {
    return self.target;
}

// There is no -methodSignatureForSelector:, so the layout can come only from the caller's selector.
- (void)forwardInvocation:(NSInvocation *)invocation {
    NSRect rectangle;
    double factor;
    [invocation getArgument:&rectangle atIndex:2];
    [invocation getArgument:&factor atIndex:3];
    rectangle.size.width *= factor;
    [invocation setReturnValue:&rectangle];
}
@end

int main(void) {
    @autoreleasepool {
        id front = [[Front new] autorelease];
        CHECK([front resolved] == 42);
        CHECK([(Class<Remote>)[Front class] resolvedOnClass] == 42);
        for (int factor = 2; factor < 5; factor++)
            CHECK(NSEqualRects([front rectangle:NSMakeRect(1, 2, 3, 4) scaledBy:factor],
                               NSMakeRect(1, 2, 3 * factor, 4)));
        [front setTarget:@"short"];
        CHECK([(id<Remote>)front length] == 5);
        [front setTarget:[NSMutableData dataWithLength:70]];
        CHECK([(id<Remote>)front length] == 70);
    }
}
