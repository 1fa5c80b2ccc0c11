// The ARC calls for weak references do what clang's specification says.
#include "support/tracked.h"
#include "support/weak_slots.h"

static void check_init_store_and_load(void) {
    id first = [Tracked new], second = [Tracked new];
    id slot = (id)0xBAD0; // Initialising must not look at what was there.
    CHECK(objc_initWeak(&slot, nil) == nil && slot == nil);
    slot = (id)0xBAD0;
    CHECK(objc_initWeak(&slot, first) == first && count_of(first) == 1);
    CHECK(objc_storeWeak(&slot, first) == first);
    CHECK(objc_loadWeakRetained(&slot) == first && count_of(first) == 2);
    [first release];

    CHECK(objc_storeWeak(&slot, second) == second);
    [first release];
    @autoreleasepool {
        CHECK(objc_loadWeak(&slot) == second);
        [second release];
        CHECK(living == 1);
    }
    CHECK(living == 0 && objc_loadWeak(&slot) == nil && objc_storeWeak(&slot, nil) == nil);
    objc_destroyWeak(&slot);
}

static void check_copy_and_move(void) {
    id object = [Tracked new], original, copied, moved;
    objc_initWeak(&original, object);
    objc_copyWeak(&copied, &original);
    CHECK(refers_to(&original, object) && refers_to(&copied, object));
    objc_moveWeak(&moved, &original);
    objc_destroyWeak(&original);
    CHECK(refers_to(&moved, object) && count_of(object) == 1);

    original = (id)0xBAD0; // A destroyed slot is ordinary memory again.
    [object release];
    CHECK(refers_to(&copied, nil) && refers_to(&moved, nil) && original == (id)0xBAD0);

    objc_copyWeak(&original, &copied);
    objc_destroyWeak(&copied);
    objc_moveWeak(&copied, &moved);
    CHECK(refers_to(&original, nil) && refers_to(&copied, nil));
}

// New objects reuse the addresses of dead ones, and must not inherit their slots.
static void check_many_slots(void) {
    enum { SLOTS = 100000, OBJECTS = 1000 };
    static id slots[SLOTS], objects[OBJECTS], to_successors[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) objects[i] = [Tracked new];
    for (int i = 0; i < SLOTS; i++) objc_initWeak(&slots[i], objects[i % OBJECTS]);
    for (int i = 0; i < OBJECTS; i += 2) {
        [objects[i] release];
        objc_initWeak(&to_successors[i], objects[i] = [Tracked new]);
    }
    for (int i = 0; i < SLOTS; i++) CHECK(refers_to(&slots[i], i % 2 ? objects[i % OBJECTS] : nil));
}

int main(void) {
    check_init_store_and_load();
    check_copy_and_move();
    check_many_slots();
}
