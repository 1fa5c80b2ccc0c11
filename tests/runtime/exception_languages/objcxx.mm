#include "languages.h"

static void throw_value() { throw Value(); }

static Kind catch_from(void (*inner)()) {
    try {
        inner();
    } catch (Thrown *object) {
        CHECK([object class] == [Thrown class]);
        return OBJECT;
    } catch (const Value &value) {
        CHECK(value.mark == 42);
        return CXX_VALUE;
    }
    return NOTHING;
}

const Language objcxx = {"Objective-C++", throw_object,     throw_value,
                         run_finally,     rethrow_anything, catch_from};
