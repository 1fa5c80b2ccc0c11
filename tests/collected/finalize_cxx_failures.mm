// When a C++ constructor throws, what had been built is destroyed once, and nothing else is.
#include "support/counted_value.h"

static bool constructors_throw;

struct Fragile : Value {
    Fragile() { throw_if_asked(); }
    Fragile(const Fragile &other) : Value(other) { throw_if_asked(); }
    static void throw_if_asked() {
        if (constructors_throw) throw 1;
    }
};

@interface Sturdy : Mortal {
    Value first;
}
@end
@implementation Sturdy
@end

@interface Unfinished : Sturdy {
    Fragile second;
}
@end
@implementation Unfinished
@end

static void check_throws(void (^action)(void)) {
    bool has_thrown = false;
    constructors_throw = true;
    try {
        action();
    } catch (int) {
        has_thrown = true;
    }
    constructors_throw = false;
    CHECK(has_thrown);
}

static void make_object(void) {
    check_throws(^{
        [Unfinished new];
    });
}

static void copy_block(void) {
    Value first;
    Fragile second;
    id block = ^{
        return first.seal + second.seal;
    };
    check_throws(^{
        [block copy];
    });
}

static void move_variable(void) {
    __block Fragile variable;
    id block = ^{
        return variable.seal;
    };
    check_throws(^{
        [block copy];
    });
}

int main(void) {
    void (*ways[])(void) = {make_object, copy_block, move_variable};
    for (auto way : ways) {
        run_and_wipe(way);
        CHECK(deaths() == 0 && living_values == 0);
    }
}
