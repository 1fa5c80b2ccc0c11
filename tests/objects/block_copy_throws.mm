// When a C++ constructor throws while a block is being copied, the half-made copy is freed, and a
// __block variable keeps its value and is destroyed once.
#include "support/memory.h"

#include <Block.h>

static int values;
static bool copies_throw;

struct Value {
    int number = 1;
    Value() { values++; }
    Value(const Value &other) : number(other.number) {
        if (copies_throw) throw 1;
        values++;
    }
    ~Value() { values--; }
};

static bool copying_throws(int (^block)(void)) {
    bool was_thrown = false;
    copies_throw = true;
    try {
        _Block_copy(block);
    } catch (int) {
        was_thrown = true;
    }
    copies_throw = false;
    return was_thrown;
}

static void fail_to_copy_capture() {
    Value captured;
    CHECK(copying_throws(^{
        return captured.number;
    }));
}

static void fail_to_move_variable() {
    __block Value shared;
    CHECK(copying_throws(^{
        return shared.number;
    }));
    CHECK(shared.number == 1);
}

static void check_leaves_nothing(void (*attempt)()) {
    attempt();
    CHECK(values == 0);
    long before = resident_bytes();
    for (int i = 0; i < 50000; i++) attempt();
    check_growth_below(before, MEGABYTE);
}

int main() {
    check_leaves_nothing(fail_to_move_variable);
    check_leaves_nothing(fail_to_copy_capture);
}
