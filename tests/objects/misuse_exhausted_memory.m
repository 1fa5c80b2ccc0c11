// Running out of memory stops the program with one message, which names the class being allocated.
#include "support/memory.h"
#include "support/still_works.h"

@interface Glutton : NSObject
@end
@implementation Glutton
@end

static size_t extra_bytes;

static void limit_address_space(void) {
    rlim_t bytes = mapped_bytes() + 32 * MEGABYTE;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
}

static void allocate_once(void) { class_createInstance([Glutton class], extra_bytes); }

static void allocate_for_ever(void) {
    limit_address_space();
    for (;;) allocate_once();
}

static void autorelease_for_ever(void) {
    id object = [Glutton new];
    limit_address_space();
    for (;;) objc_retainAutorelease(object);
}

static void associate_for_ever(void) {
    id object = [Glutton new];
    limit_address_space();
    for (uintptr_t key = 1;; key++)
        objc_setAssociatedObject(object, (void *)key, object, OBJC_ASSOCIATION_ASSIGN);
}

int main(void) {
    const size_t possible[] = {0, 1000, 100000, 10000000};
    const size_t impossible[] = {(size_t)1 << 60, SIZE_MAX / 2, SIZE_MAX - 4096, SIZE_MAX};
    for (int i = 0; i < 4; i++) {
        extra_bytes = possible[i];
        check_stops(allocate_for_ever, "Glutton");
        extra_bytes = impossible[i];
        check_stops(allocate_once, "Glutton");
    }
    check_stops(autorelease_for_ever, "out of memory");
    check_stops(associate_for_ever, "out of memory");

    // A program that frees what it allocates lives within the same limit.
    limit_address_space();
    for (size_t size = 1000; size < 20 * MEGABYTE; size += size / 8)
        [class_createInstance([Glutton class], size) release];
    check_heap_and_pools_work();
}
