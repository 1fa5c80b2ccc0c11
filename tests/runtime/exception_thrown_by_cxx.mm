// A C++ exception passes @catch and runs @finally. An object thrown with C++'s throw is matched by
// its class.
#include "events.h"
#include "support/failures.h"
#include <stdexcept>

static void check_cxx_exception_passes() {
    try {
        @try {
            throw std::range_error("cxx");
        } @catch (id wrong) {
            note("wrong");
        } @finally {
            note("finally");
        }
    } catch (const std::runtime_error &error) {
        note(error.what());
    }
    CHECK(events_were("finally cxx") && !std::uncaught_exceptions());
}

static void throw_timeout_as_failure() {
    Failure *object = [Timeout new];
    try {
        throw object;
    } catch (Timeout *caught) {
        note(caught == object ? "timeout" : "other");
    } catch (Failure *caught) {
        note(caught == object ? "failure" : "other");
    }
}

int main() {
    check_cxx_exception_passes();
    throw_timeout_as_failure();
    CHECK(events_were("timeout"));
    CHECK(objc_set_apple_compatible_objcxx_exceptions(0) == 1);
    // clang compiles that throw as @throw, so there is no static type to match in this mode either.
    throw_timeout_as_failure();
    CHECK(events_were("timeout"));
    CHECK(objc_set_apple_compatible_objcxx_exceptions(1) == 0);

    @try {
        throw_new([Timeout class]);
    } @catch (Timeout *caught) {
        note("timeout");
    }
    CHECK(events_were("timeout"));
}
