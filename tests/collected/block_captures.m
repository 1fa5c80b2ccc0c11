// A copied block keeps all that it captures, whatever the type, and a cycle through one is freed.
#include "support/nodes.h"

static void (^check_captures)(void);

static void capture_every_kind(void) {
    id object = new_mortal(1);
    void *untyped = new_mortal(2);
    struct {
        id object;
    } record = {new_mortal(3)};
    __block id variable = new_mortal(4);
    void *sample = new_sample(5);
    check_captures = [^{
        CHECK(is_alive(object, 1) && is_alive(untyped, 2) && is_alive(record.object, 3));
        CHECK(is_alive(variable, 4) && is_intact(sample, 5));
    } copy];
}

static void make_cycles(void) {
    Node *owner = new_mortal(1);
    owner->next = [^{
        return owner;
    } copy];

    id captured = new_mortal(2);
    __block id (^recursive)(int);
    recursive = [^(int depth) {
        return depth ? recursive(depth - 1) : captured;
    } copy];
    CHECK(recursive(3) == captured);
}

int main(void) {
    run_and_wipe(capture_every_kind);
    CHECK(deaths() == 0);
    wiping(^{
        check_captures();
        check_captures = nil;
    });
    CHECK(deaths() == 4);

    run_and_wipe(make_cycles);
    CHECK(deaths() == 2);
}
