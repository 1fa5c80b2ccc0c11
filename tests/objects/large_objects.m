// Objects of every size are zeroed, do not overlap, and have counts, weak references and
// associations. A huge one takes memory only where it is used, and gives it back.
#include "support/memory.h"
#include "support/tracked.h"
#include "support/weak_slots.h"

#include <sys/prctl.h>

static id make_filled(size_t size, char filling) {
    id object = [class_createInstance([Tracked class], size) init];
    char *bytes = object_getIndexedIvars(object);
    CHECK(bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
    memset(bytes, filling, size);
    return object;
}

static void check_size(size_t size) {
    static char key;
    id first = make_filled(size, 1), second = make_filled(size, 2), weak;
    const char *bytes = object_getIndexedIvars(first);
    CHECK(bytes[0] == 1 && memcmp(bytes, bytes + 1, size - 1) == 0);
    objc_initWeak(&weak, second);
    objc_setAssociatedObject(first, &key, second, OBJC_ASSOCIATION_RETAIN);
    [second release];
    CHECK(refers_to(&weak, second) && count_of(first) == 1 && count_of(second) == 1);
    [first release];
    CHECK(living == 0 && refers_to(&weak, nil));
    objc_destroyWeak(&weak);
}

static void check_huge(size_t size) {
    long before = resident_bytes();
    id object = class_createInstance([NSObject class], size);
    char *end = (char *)object_getIndexedIvars(object) + size;
    CHECK(end[-1] == 0);
    memset(end - 16 * MEGABYTE, 1, 16 * MEGABYTE);
    check_growth_below(before, 24 * MEGABYTE);
    [object release];
    check_growth_below(before, MEGABYTE);
}

int main(void) {
    // Where pages have 16 KiB, a transparent huge one has 32 MiB. An emulator may refuse this.
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    check_huge(scaled(256, 4100) * MEGABYTE);
    for (size_t power = 64; power <= scaled(4, 64) * MEGABYTE; power *= 2)
        for (size_t size = power - 40; size <= power + 8; size += 8) check_size(size);
}
