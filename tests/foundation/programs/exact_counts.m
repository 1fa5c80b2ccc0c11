// Foundation compares -retainCount with small numbers on any thread, and deallocates by itself
// when a decrement reports the last reference.
#include "tracked.h"

static NSUInteger count_in_dealloc = 99;

@interface Witness : Tracked
@end

@implementation Witness
- (void)dealloc {
    count_in_dealloc = [self retainCount];
    [super dealloc];
}
@end

int main(void) {
    Witness *object = [[Witness new] retain];
    on_another_thread(^{
        CHECK([object retainCount] == 2);
        CHECK([[object retain] retainCount] == 3);
    });
    CHECK(NSExtraRefCount(object) == 2);
    [object release];
    on_another_thread(^{
        CHECK(!NSDecrementExtraRefCountWasZero(object));
        CHECK([object retainCount] == 1);
        CHECK(NSDecrementExtraRefCountWasZero(object));
    });
    CHECK(deallocations == 0);
    [object dealloc];
    CHECK(deallocations == 1 && count_in_dealloc == 0);

    count_in_dealloc = 99;
    [[Witness new] release];
    CHECK(deallocations == 2 && count_in_dealloc == 0);
}
