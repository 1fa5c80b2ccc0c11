// The C++ values in a copied block or a __block variable are destroyed once, when it is collected.
#include "support/counted_value.h"

#include <Block.h>

static id (^volatile held)(void);

static void capture(void) {
    Value value;
    value.object = new_mortal(1);
    held = [^{
        return value.object;
    } copy];
}

static void capture_with_count(void) {
    Value value;
    value.object = new_mortal(1);
    held = Block_copy(^{
        return value.object;
    });
    Block_release(held);
}

static void share_variable(void) {
    __block Value value;
    for (int i = 0; i < 3; i++)
        held = [^{
            return value.object;
        } copy];
    value.object = new_mortal(1);
}

static void capture_in_cycle(void) {
    Value value;
    Node *node = value.object = new_mortal(1);
    node->next = held = [^{
        return value.object;
    } copy];
}

int main(void) {
    void (*ways[])(void) = {capture, capture_with_count, share_variable, capture_in_cycle};
    for (auto way : ways) {
        run_and_wipe(way);
        CHECK(deaths() == 0 && living_values == 1);
        wiping(^{
            CHECK(is_alive(held(), 1));
            held = nil;
        });
        CHECK(deaths() == 1 && living_values == 0);
    }
}
