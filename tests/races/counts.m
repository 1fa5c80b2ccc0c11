// Another thread's release meets the owner between its load and its store.
#include "race.h"

static void release_meets_retain(void) {
    Subject *object = [[Subject new] retain];
    CHECK(race(
        "count: owner has loaded",
        ^{
            [object retain];
        },
        ^{
            [object release];
        }));
    CHECK([object retainCount] == 2);
    [object release];
    CHECK(deallocations == 0);
    [object release];
    CHECK(deallocations == 1);
}

// The owner is in the middle of dropping one of three references when the other two go.
static void releases_meet_release(void) {
    Subject *object = [[[Subject new] retain] retain];
    CHECK(race(
        "count: owner has loaded",
        ^{
            [object release];
        },
        ^{
            [object release];
            [object release];
        }));
    CHECK(deallocations == 1);
}

// The owner could be preempted there for a long time.
static void release_passes_owner_busy_elsewhere(void) {
    Subject *object = [[Subject new] retain], *other = [Subject new];
    static _Atomic bool is_released;
    CHECK(race(
        "count: owner has loaded",
        ^{
            [other retain];
            CHECK(is_released);
        },
        ^{
            [object release];
            is_released = true;
        }));
    CHECK([object retainCount] == 1 && [other retainCount] == 2);
}

int main(void) {
    check_safeguard("wait for the owner", release_meets_retain);
    check_safeguard("wait for the owner", releases_meet_release);
    release_passes_owner_busy_elsewhere();
}
