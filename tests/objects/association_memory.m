// One association costs an object under 256 bytes, all of which come back when the object goes.
#include "support/memory.h"
#include "support/tracked.h"

enum { OBJECTS = 100000 };
static id owners[OBJECTS];
static char key;

int main(void) {
    id value = [Tracked new];
    for (int i = 0; i < OBJECTS; i++) owners[i] = value;
    long at_start = resident_bytes();
    for (int i = 0; i < OBJECTS; i++) owners[i] = [NSObject new];

    long before = resident_bytes();
    for (int i = 0; i < OBJECTS; i++) {
        objc_setAssociatedObject(owners[i], &key, value, OBJC_ASSOCIATION_RETAIN);
        CHECK([owners[i] self] == owners[i] && [owners[i] class] == [NSObject class]);
    }
    check_growth_below(before, 256 * OBJECTS);

    for (int i = 0; i < OBJECTS; i++) [owners[i] release];
    CHECK(count_of(value) == 1);
    // The heap may keep a little for reuse.
    check_growth_below(at_start, 2 * MEGABYTE);
}
