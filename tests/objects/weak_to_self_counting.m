// Weak references work for classes that override counting, and honour -retainWeakReference.
#include "support/self_counting.h"
#include "support/weak_slots.h"

static id slot;
static bool is_hiding;

@interface Hiding : Tracked
@end
@implementation Hiding
- (BOOL)retainWeakReference {
    return !is_hiding && [super retainWeakReference];
}
@end

@interface CallsSuper : Tracked
@end
@implementation CallsSuper
- (oneway void)release {
    [super release];
}
- (void)dealloc {
    CHECK(refers_to(&slot, nil));
    [super dealloc];
}
@end

@interface Dying : SelfCounting
@end
@implementation Dying
- (void)dealloc {
    id late;
    CHECK(refers_to(&slot, nil) && objc_initWeak(&late, self) == nil && refers_to(&late, nil));
    [super dealloc];
}
@end

static void check_life_of(Class cls) {
    id object = [cls new];
    CHECK(objc_storeWeak(&slot, object) == object && [object retainCount] == 1);
    CHECK(objc_loadWeakRetained(&slot) == object && [object retainCount] == 2);
    [object release];
    if (cls == [Hiding class]) {
        is_hiding = true;
        CHECK(refers_to(&slot, nil) && [object retainCount] == 1);
        is_hiding = false;
    }
    CHECK(refers_to(&slot, object));
    [object release];
    CHECK(living == 0 && refers_to(&slot, nil));
}

int main(void) {
    check_life_of([SelfCounting class]);
    check_life_of([Dying class]);
    check_life_of([Hiding class]);
    check_life_of([CallsSuper class]);
}
