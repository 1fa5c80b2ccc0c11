// A finalizer that stores a dying object in live memory is reported. The object stays whole while
// it is reachable, is not finalized again, and is reclaimed when dropped. A weak slot gets nil.
#include "support/finalizing.h"

static _Atomic int breakpoint_calls;
static Node *owner;
static id global;
static __weak id weak;
static char key;

void auto_zone_resurrection_error(void) { breakpoint_calls++; }

static void die_storing(Store store) {
    owner = make_old([Node new]);
    wiping(^{
        Node *object = new_scripted(^(Scripted *dying) {
            store(owner, dying);
        });
        object->next = new_node([Node class], 9);
        expect_address_of(object);
    });
    CHECK(deaths() == 1 && breakpoint_calls == 1);
}

static void check_resurrection(Store store, Load load) {
    die_storing(store);
    __block Watch *watched;
    wiping(^{
        Node *object = load(owner);
        CHECK([object class] == [Scripted class] && ((Node *)object->next)->number == 9);
        watched = watch(object);
        store(owner, nil);
    });
    CHECK(is_reclaimed(watched) && deaths() == 0 && breakpoint_calls == 1);
}

static void in_global(void) { check_resurrection(ACCESS(Node, global)); }

static void in_ivar(void) { check_resurrection(ACCESS(Node, owner->next)); }

static void in_association(void) {
    check_resurrection(
        ^(id object, id value) {
            objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
        },
        ^(id object) {
            return objc_getAssociatedObject(object, &key);
        });
}

static void in_plain_memory(void) {
    id volatile *plain = malloc(sizeof(id));
    die_storing(^(id object, id value) {
        *plain = value;
    });
}

static void by_external_count(void) {
    die_storing(^(id object, id value) {
        autumn_gc_retain(value);
    });
    CHECK(((Node *)((Node *)reveal(*expected_address))->next)->number == 9);
}

static void in_weak_slot(void) {
    die_storing(^(id object, id value) {
        weak = object;
        weak = value;
        CHECK(weak == nil);
    });
}

// This is no resurrection, though the collection publishes the holder.
static void in_own_object_while_collecting(void) {
    wiping(^{
        new_scripted(^(Scripted *dying) {
            Node *volatile holder = [Node new];
            holder->next = dying;
            autumn_gc_collect(AUTUMN_GC_LOCAL);
            CHECK(holder->next == dying);
        });
    });
    CHECK(deaths() >= 1 && breakpoint_calls == 0);
}

int main(void) {
    check_reported(in_global, "resurrection", "Scripted");
    check_reported(in_ivar, "resurrection", "Scripted");
    check_reported(in_association, "resurrection", "Scripted");
    check_reported(in_plain_memory, "resurrection", "Scripted");
    check_reported(by_external_count, "resurrection", "Scripted");
    check_reported(in_weak_slot, "resurrection", "Scripted");
    // ThreadSanitizer takes the address of that variable, which shares the holder at once.
    if (!__has_feature(thread_sanitizer)) in_own_object_while_collecting();
}
