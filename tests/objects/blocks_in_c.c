// Blocks and __block variables work in plain C.
#include "support/memory.h"
#include "support/workers.h"

#include <Block.h>
#include <stdint.h>

typedef long (^Reader)(void);

static void check_global_and_null(void) {
    Reader global = ^{
        return 1L;
    };
    CHECK(Block_copy(global) == global && _Block_copy(NULL) == NULL);
    for (int i = 0; i < 3; i++) Block_release(global);
    Block_release(NULL);
    CHECK(global() == 1);
}

// The frame, the block on the stack and every copy share one variable, which outlives the frame.
static Reader make_counter(void) {
    __block long count = 0;
    Reader next = ^{
        return ++count;
    };
    CHECK(next() == 1);
    Reader first = Block_copy(next), second = Block_copy(next);
    count += 10;
    CHECK(first != next && first() == 12 && second() == 13 && next() == 14 && count == 14);
    Block_release(first);
    return second;
}

static void check_large_capture(void) {
    struct {
        char bytes[100000];
    } large = {{[99999] = 7}};
    Reader last = Block_copy(^{
        return (long)large.bytes[99999];
    });
    large.bytes[99999] = 8;
    CHECK(last() == 7);
    Block_release(last);
}

static void check_alignment(void) {
    typedef double Vector __attribute__((vector_size(16)));
    Vector captured = {1, 2};
    __block Vector shared = {3, 4};
    Reader sum = Block_copy(^{
        CHECK(((uintptr_t)&captured | (uintptr_t)&shared) % sizeof(Vector) == 0);
        shared += captured;
        return (long)shared[1];
    });
    CHECK(sum() == 6);
    Block_release(sum);
}

int main(void) {
    check_global_and_null();
    check_large_capture();
    check_alignment();

    Reader counter = make_counter();
    in_parallel(4, ^(int index) {
        for (int i = 0; i < 100000; i++) Block_copy(counter);
        for (int i = 0; i < 100000; i++) Block_release(counter);
    });
    CHECK(counter() == 15);
    Block_release(counter);

    long before = resident_bytes();
    for (int i = 0; i < 200000; i++) Block_release(make_counter());
    check_growth_below(before, MEGABYTE);
}
