// NSProxy is a second root class, which counts by itself and clears its own weak references.
#include "tracked.h"

@interface Relay : NSProxy
@property(nonatomic, strong) id target;
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self.target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:self.target];
}

- (void)dealloc {
    deallocations++;
}
@end

int main(void) {
    __weak id first, second;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Relay *relay = [Relay alloc];
        relay.target = @"a proxied string";
        first = second = relay;
        CHECK([(NSString *)first length] == 16);
        CHECK([(NSString *)second rangeOfString:@"string"].location == 10);
        CHECK(deallocations == 0);
    }
    CHECK(deallocations == 1);
    CHECK(first == nil && second == nil);
}
