// Without ARC, a block's copy in the heap owns the objects and blocks that it captures, but a
// __block variable does not own its object.
#include "support/tracked.h"
#include "support/workers.h"

#include <Block.h>
#include <objc/blocks_private.h>

typedef id (^Getter)(void);

static Getter nested_getter(id object) {
    Getter inner = ^{
        return object;
    };
    Getter outer = ^{
        return inner();
    };
    CHECK(count_of(object) == 1);
    return Block_copy(outer);
}

static void check_ownership(void) {
    id object = [Tracked new];
    Getter getter = nested_getter(object);
    CHECK(count_of(object) == 2 && getter() == object);
    [object release];

    // The calls for blocks and those for objects share one count.
    CHECK(Block_copy(getter) == getter && objc_retainBlock(getter) == getter);
    CHECK([getter copy] == getter && [getter retain] == getter && _Block_tryRetain(getter));
    CHECK([getter retainCount] == 6 && count_of(object) == 1 && !_Block_isDeallocating(getter));
    @autoreleasepool {
        [getter autorelease];
        [getter release];
        objc_release(getter);
        Block_release(getter);
        Block_release(getter);
    }
    CHECK(living == 1);
    on_another_thread(^{
        CHECK(getter() == object);
        Block_release(getter);
    });
    CHECK(living == 0);
}

static void check_variable_does_not_own(void) {
    __block id object = [Tracked new];
    Getter getter = [^{
        return object;
    } copy];
    CHECK(getter() == object && count_of(object) == 1);
    [getter release];
    CHECK(count_of(object) == 1);
    [object release];
}

static Getter dying_block;

@interface Witness : Tracked
@end
@implementation Witness
- (void)dealloc {
    CHECK(_Block_isDeallocating(dying_block) && !_Block_tryRetain(dying_block));
    [super dealloc];
}
@end

int main(void) {
    check_ownership();
    check_variable_does_not_own();

    id witness = [Witness new];
    dying_block = nested_getter(witness);
    [witness release];
    Block_release(dying_block);
    CHECK(living == 0);
}
