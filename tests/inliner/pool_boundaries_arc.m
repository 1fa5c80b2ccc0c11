// A retain inside a pool and an autorelease after it stay on their own sides of the pop.
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

static int deallocations;

@interface Subject : NSObject
@end
@implementation Subject
- (void)dealloc {
    deallocations++;
}
@end

static __unsafe_unretained id lent;

__attribute__((noinline)) static void lend(void) {
    __autoreleasing id pooled = [Subject new];
    lent = pooled;
}

__attribute__((noinline)) void keep_past_the_pool(__autoreleasing id *result) {
    id kept;
    @autoreleasepool {
        lend();
        kept = lent;
    }
    *result = kept;
}

// The same in a function that no pass may touch.
__attribute__((optnone, noinline)) id unoptimised(void) {
    __autoreleasing id result;
    keep_past_the_pool(&result);
    return [result self];
}

int main(void) {
    for (int i = 0; i < 4; i++) {
        @autoreleasepool {
            __autoreleasing id result;
            keep_past_the_pool(&result);
            CHECK(deallocations == 2 * i);
            CHECK(unoptimised() == lent && deallocations == 2 * i);
        }
        CHECK(deallocations == 2 * i + 2 && objc_arc_autorelease_count_np() == 0);
    }
}
