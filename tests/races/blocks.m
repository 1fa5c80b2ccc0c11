// Blocks meet other threads while they are being copied or freed.
#include "race.h"

#include <Block_private.h>

static void retain_overtakes_last_release(void) {
    Subject *captured = [Subject new];
    id block = [^{
        [captured self];
    } copy];
    [captured release];
    // Off the owner's fast path, which has no probe point before its last store.
    objc_setAssociatedObject(block, NULL, [NSObject class], OBJC_ASSOCIATION_ASSIGN);
    __block bool was_retained;
    CHECK(race(
        "count: found the last reference",
        ^{
            [block release];
        },
        ^{
            was_retained = _Block_tryRetain(block);
        }));
    CHECK(deallocations == !was_retained);
}

static void two_threads_promote_one_variable(void) {
    __block int shared = 0;
    void (^increment)(void) = ^{
        shared++;
    };
    static void (^first)(void), (^second)(void);
    CHECK(race(
        "block: promoting a variable",
        ^{
            first = [increment copy];
        },
        ^{
            second = [increment copy];
        }));
    first();
    second();
    CHECK(shared == 2);
}

int main(void) {
    check_safeguard("announce retains", retain_overtakes_last_release);
    check_safeguard("promote once", two_threads_promote_one_variable);
}
