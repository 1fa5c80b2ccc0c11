// A weak reference to what never dies keeps its value. One to a heap block is cleared with it.
#include "support/tagged.h"
#include "support/tracked.h"
#include "support/weak_slots.h"

#include <Block.h>

static void check_is_kept(id object) {
    id slot, copied, moved;
    CHECK(objc_initWeak(&slot, object) == object);
    objc_copyWeak(&copied, &slot);
    objc_moveWeak(&moved, &slot);
    objc_release(object);
    CHECK(refers_to(&copied, object) && refers_to(&moved, object));

    id mortal = [Tracked new];
    objc_storeWeak(&copied, mortal);
    objc_storeWeak(&copied, object);
    [mortal release];
    CHECK(refers_to(&copied, object));
    objc_destroyWeak(&copied);
    objc_destroyWeak(&moved);
}

static void check_heap_block(void (*release)(id block)) {
    id captured = [Tracked new], slot;
    id block = Block_copy(^{
        return captured;
    });
    [captured release];
    objc_initWeak(&slot, block);
    CHECK(refers_to(&slot, block) && living == 1);
    release(block);
    CHECK(refers_to(&slot, nil) && living == 0);
    objc_destroyWeak(&slot);
}

static void release_as_block(id block) { Block_release(block); }

int main(void) {
    check_is_kept([Tracked class]);
    check_is_kept(@protocol(NSCopying));
    check_is_kept(tagged(5));
    check_is_kept(tagged(-5));
    check_is_kept(^{
    });
    check_heap_block(objc_release);
    check_heap_block(release_as_block);
}
