// A collected object's lock is in the object. It nests to any depth, and changes neither what is
// scanned nor what is finalized.
#include "../objects/support/workers.h"
#include "support/nodes.h"

#include <objc/objc-sync.h>

@interface Wide : Mortal {
  @public
    id slots[80];
}
@end
@implementation Wide
@end

static void check_depth(int depth) {
    id object = [Node new];
    for (int i = 0; i < depth; i++) CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
    CHECK(autumn_gc_is_local(object));
    on_another_thread(^{
        CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    });
    for (int i = 0; i < depth; i++) CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    on_another_thread(^{
        @synchronized(object) {
        }
    });
}

static void check_scanned_while_locked(void) {
    Wide *wide = [Wide new];
    @synchronized(wide) {
        wiping(^{
            for (int i = 0; i < 80; i++) wide->slots[i] = new_mortal(i);
        });
        CHECK(deaths() == 0);
    }
}

static void change_class_while_locked(void) {
    id object = [Node new];
    for (int i = 0; i < 2; i++) {
        CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
        object_setClass(object, [Mortal class]);
        CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    }
}

static void check_exclusion(void) {
    enum { THREADS = 6, TURNS = 20000 };
    Node *counter = [Node new];
    in_parallel(THREADS, ^(int index) {
        for (int turn = 0; turn < TURNS; turn++) @synchronized(counter) {
                int before = counter->number;
                if (turn % 64 == index) @synchronized(counter) {
                        sched_yield();
                    }
                counter->number = before + 1;
            }
    });
    CHECK(counter->number == THREADS * TURNS);
}

int main(void) {
    for (int depth = 1; depth < 300; depth++) check_depth(depth);
    run_and_wipe(check_scanned_while_locked);
    CHECK(deaths() == 81);
    run_and_wipe(change_class_while_locked);
    CHECK(deaths() == 1);
    check_exclusion();
}
