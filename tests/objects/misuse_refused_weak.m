// A weak reference to an instance of a class that refuses them stops the program, naming the class.
#include "support/self_counting.h"

@interface Refuser : NSObject
@end
@implementation Refuser
- (BOOL)allowsWeakReference {
    return NO;
}
@end

@interface Heir : Refuser
@end
@implementation Heir
@end

@interface CountingRefuser : SelfCounting
@end
@implementation CountingRefuser
- (BOOL)allowsWeakReference {
    return NO;
}
@end

static id slot;

static void initialise(void) { objc_initWeak(&slot, [Refuser new]); }

static void store_heir(void) { objc_storeWeak(&slot, [Heir new]); }

static void store_self_counting(void) { objc_storeWeak(&slot, [CountingRefuser new]); }

static BOOL refuse(id self, SEL selector) { return NO; }

static void refuse_later(void) {
    objc_storeWeak(&slot, [Tracked new]);
    class_addMethod([Tracked class], @selector(allowsWeakReference), (IMP)refuse, "C16@0:8");
    objc_storeWeak(&slot, [Tracked new]);
}

int main(void) {
    check_stops(initialise, "weak reference to the Refuser");
    check_stops(store_heir, "weak reference to the Heir");
    check_stops(store_self_counting, "weak reference to the CountingRefuser");
    check_stops(refuse_later, "weak reference to the Tracked");
}
