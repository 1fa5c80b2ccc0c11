// A send's arguments outlast the search for its method, whether that hits or misses, and whether it
// is in line or in a function that promises to keep every register.
#import <Foundation/Foundation.h>

#include "check.h"

#define MANY(name)                                                                                 \
    name:                                                                                          \
    (long)a b : (long)b c : (long)c d : (long)d real : (double)real
#define PASS(name)                                                                                 \
    name:                                                                                          \
    a b : b c : c d : d real : real
#define ARE_INTACT (a == 1 && b == 2 && c == 3 && d == 4 && real == 5)

static void (*volatile elsewhere)(void);
static void do_nothing(void) {}

// A function with many calls gets none of them in line.
#define MAKE_LONG()                                                                                \
    (elsewhere(), elsewhere(), elsewhere(), elsewhere(), elsewhere(), elsewhere(), elsewhere())

@interface Base : NSObject
@end
@implementation Base
- (bool)MANY(check) {
    return ARE_INTACT;
}
- (id)MANY(give) {
    return ARE_INTACT ? self : nil;
}
@end

@interface Derived : Base
@end
@implementation Derived
- (bool)MANY(shortSuper) {
    return [super PASS(check)];
}
- (bool)MANY(longSuper) {
    bool is_intact = [super PASS(give)] == self;
    MAKE_LONG();
    return is_intact;
}
- (bool)MANY(shortSelf) {
    return [self PASS(check)];
}
- (bool)MANY(longSelf) {
    bool is_intact = [self PASS(give)] == self;
    MAKE_LONG();
    return is_intact;
}
@end

int main(void) {
    elsewhere = do_nothing;
    Derived *object = [Derived new];
    for (int i = 0; i < 3; i++) {
        CHECK([object shortSuper:1 b:2 c:3 d:4 real:5]);
        CHECK([object longSuper:1 b:2 c:3 d:4 real:5]);
        CHECK([object shortSelf:1 b:2 c:3 d:4 real:5]);
        CHECK([object longSelf:1 b:2 c:3 d:4 real:5]);
    }
}
