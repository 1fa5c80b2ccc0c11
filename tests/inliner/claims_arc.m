// A caller takes back only what its own call has just returned to it.
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#include "check.h"

#define APART __attribute__((noinline))

static __unsafe_unretained id borrowed;

APART id fresh(void) { return [NSObject new]; }

// These use the result as manual code does, and so rely on the pool.
static void *(*volatile fresh_unclaimed)(void) = (void *(*)(void))fresh;

APART void *lend_again(void) { return (__bridge void *)borrowed; }

APART void *borrow_and_pass_on(void) {
    borrowed = (__bridge id)fresh_unclaimed();
    return (__bridge void *)borrowed;
}

static id (*volatile lender)(void) = (id(*)(void))lend_again;
static id (*volatile passer)(void) = (id(*)(void))borrow_and_pass_on;

APART id fresh_from_many(long a, long b, long c, long d, long e, long f, long g, long double h) {
    return a + b + c + d + e + f + g == h ? [NSObject new] : nil;
}

int main(int count, char **arguments) {
    for (int i = 0; i < 3; i++) {
        @autoreleasepool {
            // The entry was returned to this very frame, but by an earlier call.
            borrowed = (__bridge id)fresh_unclaimed();
            CHECK(lender() != nil && objc_arc_autorelease_count_np() == 1);
            CHECK(passer() != nil && objc_arc_autorelease_count_np() == 2);
            CHECK(fresh() != nil && objc_arc_autorelease_count_np() == 2);
#ifdef __OPTIMIZE__ // Otherwise clang pops the arguments first, and the result stays in the pool.
            CHECK(fresh_from_many(count, count, count, count, count, count, count, 7 * count));
            CHECK(objc_arc_autorelease_count_np() == 2);
#endif

            volatile char varying[count * 100];
            varying[0] = 1;
            CHECK(fresh() != nil && objc_arc_autorelease_count_np() == 2 && varying[0]);
        }
    }
}
