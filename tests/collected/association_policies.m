// Under every policy a value lives while its owner does, also on an old owner, a class or a block.
#include "support/nodes.h"

static char key, other_key;

static void check_policy(objc_AssociationPolicy policy, id (^new_owner)(void)) {
    check_strong_slot_of(
        new_owner,
        ^(id owner, id value) {
            objc_setAssociatedObject(owner, &key, value, policy);
        },
        ^(id owner) {
            return objc_getAssociatedObject(owner, &key);
        });
}

static void check_copies(objc_AssociationPolicy policy) {
    id volatile owner = [Node new];
    wiping(^{
        id original = new_mortal(1);
        objc_setAssociatedObject(owner, &key, original, policy);
        CHECK(objc_getAssociatedObject(owner, &key) != original);
        id captured = new_mortal(2);
        id block = ^{
            return captured;
        };
        objc_setAssociatedObject(owner, &other_key, block, policy);
    });
    CHECK(deaths() == 1);
    wiping(^{
        CHECK(is_alive(objc_getAssociatedObject(owner, &key), 1));
        id (^block)(void) = objc_getAssociatedObject(owner, &other_key);
        CHECK(is_alive(block(), 2));
        objc_removeAssociatedObjects(owner);
    });
    CHECK(deaths() == 2 && objc_getAssociatedObject(owner, &key) == nil);
}

int main(int argument_count, char **arguments) {
    id (^new_object)(void) = ^{
        return [Node new];
    };
    check_policy(OBJC_ASSOCIATION_ASSIGN, new_object);
    check_policy(OBJC_ASSOCIATION_RETAIN_NONATOMIC, new_object);
    check_policy(OBJC_ASSOCIATION_RETAIN, new_object);
    check_policy(OBJC_ASSOCIATION_ASSIGN, ^id {
        return [Node class];
    });
    check_policy(OBJC_ASSOCIATION_RETAIN, ^{
        return [^{
            return argument_count;
        } copy];
    });
    check_copies(OBJC_ASSOCIATION_COPY_NONATOMIC);
    check_copies(OBJC_ASSOCIATION_COPY);
}
