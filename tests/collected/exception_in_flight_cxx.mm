// An object survives in an exception of either language while destructors collect.
#include "support/nodes.h"

struct Collects {
    ~Collects() { CHECK(deaths() == 0); }
};

struct Failure {
    id object;
};

NOINLINE static void throw_as_objc(void) { @throw new_mortal(1); }
NOINLINE static void throw_as_cxx(void) { throw (Mortal *)new_mortal(1); }
NOINLINE static void throw_in_struct(void) { throw Failure{new_mortal(1)}; }

static void catch_from(void (*thrower)(void)) {
    id caught = nil;
    try {
        Collects while_unwinding;
        thrower();
    } catch (Mortal *object) {
        caught = object;
    } catch (const Failure &failure) {
        CHECK(deaths() == 0);
        caught = failure.object;
    }
    CHECK(is_alive(caught, 1));
}

int main(void) {
    void (*throwers[])(void) = {throw_as_objc, throw_as_cxx, throw_in_struct};
    for (auto thrower : throwers) {
        wiping(^{
            catch_from(thrower);
        });
        CHECK(deaths() == 1);
    }
}
