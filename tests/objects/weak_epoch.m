// The weak epoch changes when a weak reference becomes nil, and only if somebody has asked for it.
#include "support/self_counting.h"
#include "threading.h"

static id slot;
static uint64_t epoch;

static bool has_changed(void) {
    uint64_t before = epoch;
    return (epoch = autumn_weak_epoch()) != before;
}

// Its references read as nil before the runtime is told of its death.
@interface Early : SelfCounting
@end
@implementation Early
- (void)dealloc {
    CHECK(objc_loadWeakRetained(&slot) == nil && has_changed());
    [super dealloc];
}
@end

static id new_referent(Class cls) { return objc_storeWeak(&slot, [cls new]); }

static void *release_elsewhere(void *object) { return [(id)object release], NULL; }

static uint64_t change_after_deaths(int count) {
    uint64_t before = autumn_weak_epoch();
    while (count--) [new_referent([Tracked class]) release];
    return autumn_weak_epoch() - before;
}

int main(void) {
    CHECK(has_changed() && !has_changed());
    id object = new_referent([Tracked class]);
    [[Tracked new] release];
    CHECK(!has_changed());
    [object release];
    CHECK(has_changed() && !has_changed());

    join_thread(start_thread(release_elsewhere, new_referent([Tracked class])));
    CHECK(has_changed());
    object_dispose(new_referent([NSObject class]));
    CHECK(has_changed());
    [new_referent([Early class]) release];
    CHECK(change_after_deaths(1) != 0 && change_after_deaths(100) == change_after_deaths(1));
}
