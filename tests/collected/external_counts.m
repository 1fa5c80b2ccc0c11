// External counts nest, and hold an object and all that it reaches. A release at zero is reported.
#include "../objects/support/workers.h"
#include "support/nodes.h"

static Hidden hidden;
static int breakpoint_calls;

void auto_refcount_underflow_error(void) { breakpoint_calls++; }

static void release(void) {
    CHECK(is_alive(reveal(hidden), 1));
    autumn_gc_release(reveal(hidden));
}

static void release_too_often(void) {
    id object = new_mortal(1);
    autumn_gc_release(object);
    CHECK(breakpoint_calls == 1 && autumn_gc_retain_count(object) == 0);
    autumn_gc_retain(object);
    CHECK(autumn_gc_retain_count(object) == 1);
}

int main(void) {
    on_another_thread(^{
        Node *ring = new_ring([Mortal class], 2);
        autumn_gc_retain(ring);
        autumn_gc_retain(&ring->number);
        [ring release];
        CHECK(autumn_gc_retain_count(ring) == 2 && !autumn_gc_is_local(ring));
        hidden = hide(ring);
    });
    in_parallel(3, ^(int index) {
        for (int i = 0; i < 70000; i++) autumn_gc_retain(reveal(hidden));
        for (int i = 0; i < 70000; i++) release();
    });
    for (int count = 2; count > 0; count--) {
        CHECK(deaths() == 0);
        run_and_wipe(release);
    }
    CHECK(deaths() == 2 && breakpoint_calls == 0);
    check_warns(release_too_often, "underflow");
}
