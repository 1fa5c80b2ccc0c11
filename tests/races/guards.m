// Atomic properties, associations and @synchronized meet another thread at the worst moment.
#include "race.h"

#include <objc/objc-sync.h>

@interface SlowToRetain : Subject
@end

@implementation SlowToRetain
- (instancetype)retain {
    on_probe("in -retain");
    return [super retain];
}
@end

// A getter whose bias was taken starts again, and the setter may then come first.
static void check_result(id result, id value) {
    CHECK(deallocations_while_stopped == 0);
    CHECK(!result || (result == value && deallocations == 0));
}

static void replace_meets_getter(Class cls, const char *point) {
    Subject *holder = [Subject new], *value = [cls new];
    holder.value = value;
    [value release];
    CHECK(race(
        point,
        ^{
            check_result(holder.value, value);
        },
        ^{
            holder.value = nil;
        }));
    CHECK(deallocations == 1);
}

static void replace_meets_owners_getter(void) {
    replace_meets_getter([Subject class], "guard: has read the value");
}

static void replace_meets_custom_retain(void) {
    replace_meets_getter([SlowToRetain class], "in -retain");
}

static void replace_meets_association_getter(void) {
    Subject *holder = [Subject new], *value = [Subject new];
    objc_setAssociatedObject(holder, NULL, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    CHECK(race(
        "guard: has read the value",
        ^{
            check_result(objc_getAssociatedObject(holder, NULL), value);
        },
        ^{
            objc_removeAssociatedObjects(holder);
        }));
    CHECK(deallocations == 1);
}

static void lock_meets_owners_lock(void) {
    Subject *object = [Subject new];
    static _Atomic int inside;
    @synchronized(object) {
        inside = 0;
    }
    CHECK(race(
        "monitor: owner is entering",
        ^{
            @synchronized(object) {
                CHECK(inside == 0);
            }
        },
        ^{
            objc_sync_enter(object);
            inside = 1;
        }));
}

int main(void) {
    check_safeguard("revoke before locking", replace_meets_owners_getter);
    check_safeguard("lease the value", replace_meets_custom_retain);
    check_safeguard("revoke before locking", replace_meets_association_getter);
    check_safeguard("revoke before locking", lock_meets_owners_lock);
}
