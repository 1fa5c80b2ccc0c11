// Associations die with their owner, cycles too, and can be read until its finalizer is done.
#include "support/finalizing.h"

enum { LENGTH = 2000 };
static char key;
static id volatile held;

static void associate(id owner, id value) {
    objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN);
}

// Each link is found only once the one before it has been marked.
static void make_ring(void) {
    id last = new_mortal(LENGTH), first = last;
    for (int number = LENGTH - 1; number > 0; number--) {
        id owner = new_mortal(number);
        associate(owner, first);
        first = owner;
    }
    associate(last, first);
    held = first;
}

static void walk_and_drop_ring(void) {
    id node = held;
    for (int number = 1; number <= LENGTH; number++, node = objc_getAssociatedObject(node, &key))
        CHECK(is_alive(node, number));
    held = nil;
}

static void drop_plain_owners(void) {
    for (int i = 0; i < LENGTH; i++) {
        Node *owner = [Node new], *value = new_mortal(1);
        value->next = owner;
        associate(owner, value);
    }
}

static void drop_reader(void) {
    id reader = new_scripted(^(Scripted *dying) {
        overwrite_freed_memory();
        Node *value = objc_getAssociatedObject(dying, &key);
        CHECK(value && value->number == 9);
    });
    associate(reader, new_node([Node class], 9));
}

int main(void) {
    run_and_wipe(make_ring);
    CHECK(deaths() == 0);
    run_and_wipe(walk_and_drop_ring);
    CHECK(deaths() == LENGTH);

    run_and_wipe(drop_plain_owners);
    CHECK(deaths() == LENGTH);
    // The new objects take the dead owners' addresses.
    for (int i = 0; i < 100 * LENGTH; i++) CHECK(objc_getAssociatedObject([Node new], &key) == nil);

    run_and_wipe(drop_reader);
    CHECK(deaths() == 1);
}
