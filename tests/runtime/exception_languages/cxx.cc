#include "languages.h"

static void throw_value() { throw Value(); }

static void clean_up(void (*inner)()) {
    Guard guard;
    inner();
}

static void rethrow(void (*inner)()) {
    try {
        inner();
    } catch (...) {
        cleanups++;
        throw;
    }
}

static Kind catch_from(void (*inner)()) {
    try {
        inner();
    } catch (const Value &value) {
        CHECK(value.mark == 42);
        return CXX_VALUE;
    } catch (...) {
        return ANYTHING;
    }
    return NOTHING;
}

const Language cxx = {"C++", nullptr, throw_value, clean_up, rethrow, catch_from};
