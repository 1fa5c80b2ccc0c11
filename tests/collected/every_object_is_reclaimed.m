// Once the function that made them has returned, no stale register or frame keeps even the last of
// many objects. A query names the root of one that does survive.
#include "support/nodes.h"

enum { COUNT = 10000 };
static id volatile survivor;

NOINLINE static void make_objects(void) {
    for (int i = 0; i < COUNT; i++) new_mortal(i);
}

int main(void) {
    make_objects();
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(finalized == COUNT);

    __block Hidden second;
    wiping(^{
        survivor = new_ring([Mortal class], 2);
        second = hide(((Node *)survivor)->next);
    });
    CHECK(deaths() == COUNT);
    char root[200] = "";
    CHECK(autumn_gc_find_root(second, root, sizeof root));
    CHECK(*root && !strstr(root, "stack"));
    survivor = nil;
    objc_clear_stack(0);
    CHECK(!autumn_gc_find_root(second, root, sizeof root));
    CHECK(deaths() == 2);
}
