// A loop of sends, counts and allocations, for tests that look at its code.
#import <Foundation/Foundation.h>

@interface Counter : NSObject
@property(nonatomic, strong) id held;
@end

@implementation Counter {
    long total;
}
- (long)add:(long)amount {
    if (amount < 0) __builtin_trap(); // the method's line
    return total += amount;
}
@end

__attribute__((noinline)) long run_loop(Counter *counter, long turns, long amount) {
    long last = 0;
    for (long i = 0; i < turns; i++) {
        last = [counter add:amount];            // the send's line
        counter.held = [[NSObject alloc] init]; // the next line
    }
    return last;
}

int main(int count, char **arguments) {
    printf("%ld\n", run_loop([Counter new], 1000L * count, count == 1 ? 1 : -1));
}
