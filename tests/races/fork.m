// The child of a fork does not wait for work that only the parent's other threads were doing.
#include "race.h"

@interface Asked : Subject
@end

@implementation Asked
- (BOOL)retainWeakReference {
    on_probe("in -retainWeakReference");
    return [super retainWeakReference];
}
@end

static Asked *object;

static void dispose_of_object(void) {
    alarm(10);
    object_dispose(object);
}

static void do_nothing(void) {}

static void fork_at_probe(const char *point) {
    autumn_test_probe = NULL;
    CHECK(run_in_child(do_nothing).status == 0);
}

int main(void) {
    alarm(20);
    static id slot;
    objc_initWeak(&slot, object = [Asked new]);
    CHECK(race(
        "in -retainWeakReference",
        ^{
            CHECK(objc_loadWeakRetained(&slot) == object);
        },
        ^{
            CHECK(run_in_child(dispose_of_object).status == 0);
        }));

    // A crash handler forks in the middle of whatever its thread was doing.
    Subject *own = [Subject new];
    for (int i = 0; i < 1 << 16; i++) [[own retain] release];
    autumn_test_probe = fork_at_probe;
    [own retain];
    CHECK(!autumn_test_probe && [own retainCount] == 2);
}
