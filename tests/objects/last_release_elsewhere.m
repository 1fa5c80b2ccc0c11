// The last release deallocates at once on the thread that makes it, whatever has become of the
// thread that created the object.
#include "support/tracked.h"
#include "support/weak_slots.h"
#include "support/workers.h"

static _Thread_local long deallocated_here;
static id object, weak;

@interface Local : Tracked
@end
@implementation Local
- (void)dealloc {
    deallocated_here++;
    [super dealloc];
}
@end

static void check_with(int references, bool has_weak) {
    void (^create)(void) = ^{
        object = [Local new];
        for (int i = 1; i < references; i++) [object retain];
        if (has_weak) objc_storeWeak(&weak, object);
    };
    void (^finish)(void) = ^{
        long before = deallocated_here;
        for (int i = 1; i < references; i++) [object release];
        CHECK(living == 1);
        [object release];
        CHECK(living == 0 && deallocated_here == before + 1 && refers_to(&weak, nil));
    };

    while_first_thread_sleeps(create, finish);

    on_another_thread(create);
    finish();

    on_another_thread(create);
    on_another_thread(finish);

    static _Atomic int stage;
    stage = 0;
    in_parallel(2, ^(int index) {
        if (index == 0) create(), stage = 1;
        while (stage != 2 - index) continue; // The creator runs, but never enters the runtime.
        if (index == 1) finish(), stage = 2;
    });
}

int main(void) {
    for (int references = 1; references <= 3; references++) {
        check_with(references, false);
        check_with(references, true);
    }
}
