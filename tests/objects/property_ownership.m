// Synthesised accessors retain or copy, and an atomic getter's result outlives its replacement.
#include "support/tracked.h"

@interface Holder : NSObject
@property(atomic, retain) id atomicRetained;
@property(atomic, copy) id atomicCopied;
@property(nonatomic, retain) id retained;
@property(nonatomic, copy) id copied;
@property(atomic, copy) int (^block)(void);
@end
@implementation Holder
@end

static void check_accessors(SEL getter, SEL setter, bool copies, bool is_atomic) {
    id holder = [Holder new], value = [Tracked new];
    void (*set)(id, SEL, id) = (void (*)(id, SEL, id))[holder methodForSelector:setter];
    set(holder, setter, value);
    CHECK(living == 1 + copies && count_of(value) == 2 - copies);
    @autoreleasepool {
        CHECK(([holder performSelector:getter] != value) == copies);
        [value release];
        // The property may be all that keeps its new value alive.
        set(holder, setter, [holder performSelector:getter]);
    }
    @autoreleasepool {
        id held = [holder performSelector:getter];
        CHECK(living == 1 && is_alive(held));
        set(holder, setter, nil);
        CHECK([holder performSelector:getter] == nil);
        if (is_atomic) CHECK(living == 1);
    }
    CHECK(living == 0);
    [holder release];
}

int main(void) {
    check_accessors(@selector(atomicRetained), @selector(setAtomicRetained:), false, true);
    check_accessors(@selector(atomicCopied), @selector(setAtomicCopied:), true, true);
    check_accessors(@selector(retained), @selector(setRetained:), false, false);
    check_accessors(@selector(copied), @selector(setCopied:), true, false);

    Holder *holder = [Holder new];
    int number = getpid();
    int (^on_stack)(void) = ^{
        return number;
    };
    holder.block = on_stack;
    @autoreleasepool {
        CHECK(holder.block != on_stack && holder.block() == number);
    }
}
