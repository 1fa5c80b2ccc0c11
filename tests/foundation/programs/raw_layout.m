// Foundation stores payloads past an instance, copies instances bytewise and swaps their classes.
#include "tracked.h"

@interface Record : Tracked
@property long number;
@end

@implementation Record
@end

static void check_extra_bytes(size_t length) {
    Record *record = (Record *)NSAllocateObject([Record class], length, NULL);
    unsigned char *payload = (unsigned char *)record + class_getInstanceSize([Record class]);
    for (size_t i = 0; i < length; i++) CHECK(payload[i] == 0);
    memset(payload, 0xff, length);
    // The memory must be freed by its real size, not by that of the class it ends with.
    object_setClass(record, [Tracked class]);
    deallocations = 0;
    [record release];
    CHECK(deallocations == 1);
}

static void check_copy_has_its_own_count(void) {
    Record *original = [[Record new] retain];
    original.number = 7;
    Record *copy = (Record *)NSCopyObject(original, 0, NULL);
    CHECK(copy.number == 7 && [copy retainCount] == 1 && [original retainCount] == 2);
    deallocations = 0;
    [copy release];
    CHECK(deallocations == 1 && original.number == 7);
}

int main(void) {
    // The second round reuses memory that the first left dirty.
    for (int round = 0; round < 2; round++)
        for (size_t length = 1; length < 8 << 20; length *= 3) check_extra_bytes(length);
    check_copy_has_its_own_count();
}
