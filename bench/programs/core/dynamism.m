#include "rows.h"

@interface Ledger : NSObject
- (long)add:(long)amount note:(NSString *)note;
@end

@implementation Ledger
- (long)add:(long)amount note:(NSString *)note {
    if (amount < 0) [NSException raise:NSRangeException format:@"%@ is %ld", note, amount];
    return amount + 1;
}
@end

@interface Relay : NSProxy
@property(nonatomic, strong) id target;
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [_target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:_target];
}
@end

SINGLE(exception, 4000) {
    Ledger *ledger = [Ledger new];
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            @try {
                [ledger add:-1 - i note:@"rent"];
            } @catch (NSException *caught) {
                sum += (long)caught.reason.length;
            }
        }
        return sum;
    });
}

SINGLE(invocation, 200000) {
    Ledger *ledger = [Ledger new];
    NSInvocation *call = [NSInvocation
        invocationWithMethodSignature:[ledger methodSignatureForSelector:@selector(add:note:)]];
    NSString *note = @"rent";
    call.selector = @selector(add:note:);
    [call setArgument:(void *)&note atIndex:3];
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            long total;
            [call setArgument:&i atIndex:2];
            [call invokeWithTarget:ledger];
            [call getReturnValue:&total];
            sum += total;
        }
        return sum;
    });
}

SINGLE(forwarded_invocation, 20000) {
    Relay *relay = [Relay alloc];
    relay.target = [Ledger new];
    Ledger *ledger = (Ledger *)relay;
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += [ledger add:i note:@"rent"];
        return sum;
    });
}
