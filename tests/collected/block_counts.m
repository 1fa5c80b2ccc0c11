// Block_copy gives an external count that Block_release takes away. Other copies have none.
#include "support/nodes.h"

#include <Block.h>

typedef id (^Getter)(void);
static Hidden hidden;

static void copy_with_count(void) {
    id captured = new_mortal(1);
    Getter block = Block_copy(^{
        return captured;
    });
    CHECK(autumn_gc_retain_count(block) == 1 && autumn_gc_retain_count(captured) == 0);
    CHECK(Block_copy(block) == block && autumn_gc_retain_count(block) == 2);
    CHECK([block copy] == block && [block retain] == block);
    [block release];
    CHECK(autumn_gc_retain_count(block) == 2);
    hidden = hide(block);
}

static void use_and_release(void) {
    Getter block = (Getter)reveal(hidden);
    CHECK(is_alive(block(), 1));
    Block_release(block);
}

static void copy_without_count(void) {
    id captured = new_mortal(1);
    Getter block = [^{
        return captured;
    } copy];
    CHECK(autumn_gc_retain_count(block) == 0);
}

// The inner block is copied along with the outer one, which alone holds it.
static void copy_nested(void) {
    id captured = new_mortal(1);
    Getter inner = ^{
        return captured;
    };
    hidden = hide(Block_copy(^{
        CHECK(autumn_gc_retain_count(inner) == 0);
        return inner();
    }));
}

int main(void) {
    run_and_wipe(copy_with_count);
    for (int count = 2; count > 0; count--) {
        CHECK(deaths() == 0);
        run_and_wipe(use_and_release);
    }
    CHECK(deaths() == 1);

    run_and_wipe(copy_without_count);
    CHECK(deaths() == 1);

    run_and_wipe(copy_nested);
    CHECK(deaths() == 0);
    run_and_wipe(use_and_release);
    CHECK(deaths() == 1);
}
