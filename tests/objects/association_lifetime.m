// Freeing an owner releases each retained or copied value once, after -dealloc, even if the owner
// was never sent a message after the association.
#include "support/tracked.h"

#include <Block.h>

static char keys[5];

static void check_released_with(id owner, void (*free_owner)(id)) {
    id value = [Tracked new];
    objc_setAssociatedObject(owner, &keys[0], value, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(owner, &keys[1], value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_setAssociatedObject(owner, &keys[2], value, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(owner, &keys[3], value, OBJC_ASSOCIATION_COPY_NONATOMIC);
    objc_setAssociatedObject(owner, &keys[4], value, OBJC_ASSOCIATION_COPY);
    CHECK(living == 3 && count_of(value) == 3);
    free_owner(owner);
    CHECK(living == 1 && count_of(value) == 1);
    [value release];
}

static void dispose(id object) { object_dispose(object); }

static void dispose_class(id cls) { objc_disposeClassPair(cls); }

static void associate_new(id owner, const void *key, Class cls) {
    id value = [cls new];
    objc_setAssociatedObject(owner, key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
}

static id dying_owner;

// Gives its dying owner one more value.
@interface Meddler : Tracked
@end
@implementation Meddler
- (void)dealloc {
    associate_new(dying_owner, &keys[2], [Tracked class]);
    [super dealloc];
}
@end

@interface Reader : NSObject
@end
@implementation Reader
- (void)dealloc {
    @autoreleasepool {
        CHECK(is_alive(objc_getAssociatedObject(self, &keys[0])));
    }
    associate_new(self, &keys[1], [Tracked class]);
    [super dealloc];
}
@end

int main(void) {
    check_released_with([NSObject new], objc_release);
    check_released_with(class_createInstance([NSObject class], 0), dispose);
    int number = getpid();
    id block = Block_copy(^{
        return number;
    });
    check_released_with(block, objc_release);
    Class made = objc_allocateClassPair([NSObject class], "Made", 0);
    objc_registerClassPair(made);
    check_released_with(made, dispose_class);

    dying_owner = [Reader new];
    associate_new(dying_owner, &keys[0], [Meddler class]);
    [dying_owner release];
    CHECK(living == 0);
}
