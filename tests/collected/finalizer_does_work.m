// A finalizer may allocate, ask for a collection, and store dying objects in its frame, in other
// garbage or in an unscanned block. A dying object's weak slot gets nil. None of that is reported.
#include "support/finalizing.h"

static id volatile made;
static id *unscanned;

static void drop_workers(void) {
    new_scripted(^(Scripted *dying) {
        made = new_mortal(5);
        new_mortal(6);
        autumn_gc_collect(AUTUMN_GC_FULL);
        objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
        overwrite_freed_memory();
        CHECK(dying->number == 1);
    });
    Scripted *storing = new_scripted(^(Scripted *dying) {
        __block id in_frame;
        wiping(^{
            in_frame = dying;
        });
        ((Node *)dying->next)->next = in_frame;
        *(id volatile *)unscanned = dying;
        *(id volatile *)unscanned = nil;
    });
    storing->next = [Node new];
    new_scripted(^(Scripted *dying) {
        @synchronized(dying) {
            objc_setAssociatedObject(dying, &unscanned, dying, OBJC_ASSOCIATION_RETAIN);
        }
        CHECK(objc_assign_weak([Node new], &dying -> next) == nil);
    });
}

static void run_workers(void) {
    unscanned = autumn_gc_allocate_unscanned(sizeof(id));
    run_and_wipe(drop_workers);
    CHECK(deaths() == 4 && is_alive(made, 5));
}

int main(void) {
    Outcome outcome = run_in_child(run_workers);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0 && !*outcome.errors);
}
