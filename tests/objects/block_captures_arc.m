// Under ARC, blocks and __block variables own what they hold until the last of them goes.
#include "support/tracked.h"

typedef id (^Exchanger)(id replacement);

__attribute__((noinline)) static Exchanger make_exchanger(void) {
    __block id held = [Tracked new];
    return ^(id replacement) {
        id old = held;
        held = replacement;
        return old;
    };
}

static void check_variable_owns(void) {
    __attribute__((objc_precise_lifetime)) Exchanger exchange;
    @autoreleasepool {
        exchange = make_exchanger();
        CHECK(is_alive(exchange([Tracked new])));
    }
    CHECK(living == 1);
    __weak Exchanger weak = exchange;
    CHECK(weak == exchange);
    exchange = nil;
    CHECK(living == 0 && weak == nil);
}

static void check_recursive_block(void) {
    id captured = [Tracked new];
    __block long (^factorial)(long) = ^(long n) {
        CHECK(is_alive(captured));
        return n ? n * factorial(n - 1) : 1;
    };
    CHECK(factorial(10) == 3628800);
    factorial = nil;
}

static void check_chain(void) {
    int (^length)(void) = ^{
        return 0;
    };
    for (int i = 0; i < 1000; i++) {
        id captured = [Tracked new];
        length = ^{
            return length() + is_alive(captured);
        };
    }
    CHECK(length() == 1000);
}

int main(void) {
    check_variable_owns();
    check_recursive_block();
    check_chain();
    CHECK(living == 0);
}
