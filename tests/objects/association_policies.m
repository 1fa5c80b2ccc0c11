// Each association policy owns, copies and returns its value as documented, on any kind of owner.
#include "support/tagged.h"
#include "support/tracked.h"

static char key;

static void check_policy(id owner, objc_AssociationPolicy policy) {
    bool copies = policy == OBJC_ASSOCIATION_COPY || policy == OBJC_ASSOCIATION_COPY_NONATOMIC;
    bool is_atomic = policy == OBJC_ASSOCIATION_COPY || policy == OBJC_ASSOCIATION_RETAIN;
    bool retains = !copies && policy != OBJC_ASSOCIATION_ASSIGN;
    id value = [Tracked new];
    CHECK(objc_getAssociatedObject(owner, &key) == nil);
    objc_setAssociatedObject(owner, &key, value, policy);
    objc_setAssociatedObject(owner, &key, value, policy);
    CHECK(living == 1 + copies && count_of(value) == 1 + retains);
    @autoreleasepool {
        id found = objc_getAssociatedObject(owner, &key);
        CHECK(is_alive(found) && (found != value) == copies);
        // The old value goes by its own policy, not by the one in this call.
        objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_ASSIGN);
        CHECK(objc_getAssociatedObject(owner, &key) == nil);
        if (is_atomic) CHECK(is_alive(found) && count_of(found) == 1 + retains);
    }
    CHECK(living == 1 && count_of(value) == 1);
    [value release];
}

static void check_block_is_copied(id owner) {
    int number = getpid();
    int (^on_stack)(void) = ^{
        return number;
    };
    objc_setAssociatedObject(owner, &key, on_stack, OBJC_ASSOCIATION_COPY_NONATOMIC);
    int (^found)(void) = objc_getAssociatedObject(owner, &key);
    CHECK(found != on_stack && found() == number);
    objc_removeAssociatedObjects(owner);
}

int main(void) {
    id global_block = ^{
    };
    id owners[] = {[NSObject new], [Tracked class], tagged(1), global_block};
    for (int i = 0; i < 4; i++) {
        check_policy(owners[i], OBJC_ASSOCIATION_ASSIGN);
        check_policy(owners[i], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        check_policy(owners[i], OBJC_ASSOCIATION_COPY_NONATOMIC);
        check_policy(owners[i], OBJC_ASSOCIATION_RETAIN);
        check_policy(owners[i], OBJC_ASSOCIATION_COPY);
        check_block_is_copied(owners[i]);
    }

    // Neither subclasses nor instances see what a class has.
    objc_setAssociatedObject([NSObject class], &key, tagged(2), OBJC_ASSOCIATION_RETAIN);
    CHECK(objc_getAssociatedObject([NSObject class], &key) == tagged(2));
    CHECK(!objc_getAssociatedObject([Tracked class], &key));
    CHECK(!objc_getAssociatedObject(owners[0], &key) && !objc_getAssociatedObject(nil, &key));
}
