// The barriers that code calls by hand store their value, give it back, and keep it or not.
#include "support/nodes.h"

static id global, weak_global;
static __thread id per_thread;

static void check_next(Store store) {
    check_strong_slot([Node class], store, ^(Node *owner) {
        return owner->next;
    });
}

static void check_outside_heap(id (*assign)(id, id *), id *slot) {
    check_strong_slot(
        [Node class],
        ^(id owner, id value) {
            CHECK(assign(value, slot) == value);
        },
        ^(id owner) {
            return *slot;
        });
}

static void check_weak(id * (^slot_of)(Node *owner)) {
    check_weak_slot(
        [Node class],
        ^(id owner, id value) {
            CHECK(objc_assign_weak(value, slot_of(owner)) == value);
        },
        ^(id owner) {
            return objc_read_weak(slot_of(owner));
        });
}

int main(void) {
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Node class], "next"));
    check_next(^(Node *owner, id value) {
        CHECK(objc_assign_ivar(value, owner, offset) == value);
    });
    check_next(^(Node *owner, id value) {
        CHECK(objc_assign_strongCast(value, &owner->next) == value);
    });
    check_next(^(Node *owner, id value) {
        CHECK(objc_memmove_collectable(&owner->next, &value, sizeof value) == &owner->next);
    });

    id on_stack = nil;
    check_outside_heap(objc_assign_global, &global);
    check_outside_heap(objc_assign_threadlocal, &per_thread);
    check_outside_heap(objc_assign_strongCast, &global);
    check_outside_heap(objc_assign_strongCast, &on_stack);

    check_weak(^(Node *owner) {
        return &owner->next;
    });
    check_weak(^(Node *owner) {
        return &weak_global;
    });

    // In memory from malloc the value escapes, but is not kept.
    id *plain = malloc(sizeof(id));
    wiping(^{
        CHECK(!autumn_gc_is_local(objc_assign_strongCast([Node new], plain)));
        objc_assign_strongCast(new_mortal(1), plain);
    });
    CHECK(deaths() == 1);
    free(plain);
}
