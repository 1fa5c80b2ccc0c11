// An object with methods of its own is scanned, finalized and reclaimed like any other.
#include "support/nodes.h"

@interface NSObject (Own)
- (id)ownNext;
@end

static id own_next(Node *self, SEL selector) { return self->next; }

static void own_finalize(id self, SEL selector) { finalized++; }

static id with_own_method(id object) {
    CHECK(object_addMethod_np(object, @selector(ownNext), (IMP)own_next, "@@:"));
    return object;
}

static id volatile clone;

int main(void) {
    check_strong_slot_of(
        ^{
            return with_own_method([Node new]);
        },
        ^(Node *owner, id value) {
            owner->next = value;
        },
        ^(id owner) {
            return [owner ownNext];
        });

    wiping(^{
        for (int i = 0; i < 100; i++) with_own_method(new_mortal(i));
        object_addMethod_np([Node new], @selector(finalize), (IMP)own_finalize, "v@:");
    });
    CHECK(deaths() == 101);

    // A clone keeps its prototype, whose methods it uses.
    wiping(^{
        clone = object_clone_np(with_own_method(new_mortal(1)));
    });
    CHECK(deaths() == 0);
    wiping(^{
        CHECK(is_alive(object_getPrototype_np(clone), 1) && [clone ownNext] == nil);
        clone = nil;
    });
    CHECK(deaths() == 2);

    // Either of the two may be finalized first.
    wiping(^{
        for (int i = 0; i < 50; i++) object_clone_np(with_own_method(new_mortal(i)));
    });
    CHECK(deaths() == 100);
}
