// An object holds any number of associations. Any pointer is a key, null included.
#include "support/tracked.h"

enum { KEYS = 10000 };
static id values[KEYS];

// Null, small numbers and the highest addresses.
static const void *key_for(intptr_t index) { return (const void *)(index - KEYS / 2); }

static void set(id owner, int index, id value) {
    objc_setAssociatedObject(owner, key_for(index), value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    values[index] = value;
    [value release];
}

static void check_all(id owner, long expected_living) {
    @autoreleasepool {
        for (int i = 0; i < KEYS; i++)
            CHECK(objc_getAssociatedObject(owner, key_for(i)) == values[i]);
    }
    CHECK(living == expected_living);
}

int main(void) {
    id owner = [NSObject new];
    for (int i = 0; i < KEYS; i++) set(owner, i, [Tracked new]);
    check_all(owner, KEYS);
    for (int i = 0; i < KEYS; i += 2) set(owner, i, nil);
    check_all(owner, KEYS / 2);
    for (int i = KEYS; i--;) set(owner, i, [Tracked new]);
    check_all(owner, KEYS);

    objc_removeAssociatedObjects(owner);
    memset((void *)values, 0, sizeof values);
    check_all(owner, 0);

    for (int i = 0; i < KEYS; i++) set(owner, i, [Tracked new]);
    [owner release];
    CHECK(living == 0);
}
