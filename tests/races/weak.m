// Weak loads meet last releases, and stores to their own slot.
#include "race.h"

static id slot, loaded;

static void load(void) { loaded = objc_loadWeakRetained(&slot); }

// Made on a thread that has gone, so that no thread here has the fast path.
static Subject *unowned_subject(void) {
    __block Subject *object;
    [[Subject new] release];
    on_another_thread(^{
        object = [Subject new];
    });
    objc_initWeak(&slot, object);
    deallocations = 0;
    return object;
}

static void last_release_overtakes_load(void) {
    Subject *object = unowned_subject();
    CHECK(race(
        "weak: has read the object",
        ^{
            load();
        },
        ^{
            [object release];
        }));
    CHECK(loaded == nil && deallocations == 1);
}

static void load_overtakes_last_release(void) {
    Subject *object = unowned_subject();
    CHECK(race(
        "count: found the last reference",
        ^{
            [object release];
        },
        ^{
            load();
        }));
    CHECK(loaded == object && deallocations == 0 && [object retainCount] == 1);
}

static void last_release_meets_owners_load(void) {
    Subject *object = [Subject new];
    objc_initWeak(&slot, object);
    CHECK(race(
        "weak: owner has read the object",
        ^{
            load();
        },
        ^{
            [object release];
        }));
    CHECK(loaded == object && deallocations == 0 && [object retainCount] == 1);
}

// The slot's cell is recycled for an object that the slot never referred to.
static void cell_is_recycled_during_load(void) {
    Subject *object = unowned_subject(), *successor = [Subject new];
    static id elsewhere;
    CHECK(race(
        "weak: has read the slot",
        ^{
            load();
        },
        ^{
            objc_storeWeak(&slot, successor);
            [object release];
            objc_initWeak(&elsewhere, [Subject new]);
        }));
    CHECK(loaded == successor);
}

// Once an object is merged, its owner must not read it unprotected, even with its bias back. This
// one is so large that its memory is unmapped when it is freed.
static void owner_loads_merged_object(void) {
    Subject *object = [class_createInstance([Subject class], 8 << 20) retain],
            *other = [Subject new];
    objc_initWeak(&slot, object);
    on_another_thread(^{
        [object release];
    });
    for (int i = 0; i < 1 << 16; i++) [[other retain] release];
    race(
        "weak: owner has read the object",
        ^{
            load();
        },
        ^{
            [object release];
        });
    CHECK(loaded == object && deallocations == 0);
}

int main(void) {
    check_safeguard("refuse a dying object", last_release_overtakes_load);
    check_safeguard("race weak loads", load_overtakes_last_release);
    check_safeguard("wait for the owner", last_release_meets_owners_load);
    check_safeguard("check the slot again", cell_is_recycled_during_load);
    check_safeguard("disown the weak cell", owner_loads_merged_object);
}
