// Weak captures and weak __block variables become nil, and so does a weak pointer to a block.
#include "support/nodes.h"

typedef id (^Getter)(void);
static id volatile held;
static Getter getter;

static void check_getter_is_weak(void) {
    CHECK(deaths() == 0);
    wiping(^{
        CHECK(getter() == held);
        held = nil;
    });
    CHECK(deaths() == 1 && getter() == nil);
}

static void capture_weakly(void) {
    __weak id weak = held = new_mortal(1);
    getter = [^{
        return weak;
    } copy];
}

static void share_weak_variable(void) {
    __block __weak id weak = nil;
    getter = [^{
        return weak;
    } copy];
    weak = held = new_mortal(1);
}

static void move_weak_variable(void) {
    __block __weak id weak = held = new_mortal(1);
    getter = [^{
        return weak;
    } copy];
}

static __weak Getter weak_block;

static void point_to_block(void) {
    id captured = new_mortal(1);
    weak_block = held = [^{
        return captured;
    } copy];
    getter = ^id {
        return weak_block;
    };
}

int main(void) {
    void (*ways[])(void) = {capture_weakly, share_weak_variable, move_weak_variable,
                            point_to_block};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        run_and_wipe(ways[i]);
        check_getter_is_weak();
    }
}
