// A block gives its type encoding, with or without helpers, on the stack or in the heap.
#include "support/tracked.h"

#include <Block.h>
#include <objc/blocks_private.h>

static void check_signature(void *block, const char *expected) {
    void *copy = _Block_copy(block);
    CHECK(_Block_has_signature(block) && _Block_has_signature(copy));
    CHECK_TEXT(_Block_signature(block), expected);
    CHECK_TEXT(block_getType_np(copy), expected);
    _Block_release(copy);
}

int main(void) {
    int number = getpid();
    id object = [Tracked new];
    void (^global)(void) = ^{
    };
    int (^without_helpers)(int) = ^(int more) {
        return number + more;
    };
    id (^with_helpers)(double) = ^(double unused) {
        return object;
    };
    check_signature(global, "v8@?0");
    check_signature(without_helpers, "i12@?0i8");
    check_signature(with_helpers, "@16@?0d8");

    enum { HAS_SIGNATURE = 1 << 30 };
    struct Block_layout older = *(struct Block_layout *)global;
    older.flags &= ~HAS_SIGNATURE;
    CHECK(!_Block_has_signature(&older) && _Block_signature(&older) == NULL);
}
