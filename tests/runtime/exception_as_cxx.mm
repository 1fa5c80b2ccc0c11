// With a C++ library loaded, a thrown object is a real C++ exception.
#include "check.h"
#include "support/failures.h"
#include <exception>
#include <initializer_list>
#include <thread>

static void check_catch_all_nests() {
    try {
        throw_new([Failure class]);
    } catch (...) {
        try {
            throw_new([Timeout class]);
        } catch (...) {
            CHECK(living_failures == 2);
        }
        try {
            throw;
        } catch (Failure *outer) {
            CHECK([outer class] == [Failure class] && living_failures == 1);
        }
    }
}

static void check_exception_pointer() {
    std::exception_ptr saved;
    std::thread([&] {
        try {
            throw_new([Timeout class]);
        } catch (...) {
            saved = std::current_exception();
        }
    }).join();
    CHECK(saved && living_failures == 1);
    for (int round = 0; round < 2; round++) {
        @try {
            std::rethrow_exception(saved);
        } @catch (Timeout *caught) {
            CHECK(living_failures == 1);
        }
    }
}

static void check_uncaught_count() {
    static int during_unwinding;
    struct Witness {
        ~Witness() { during_unwinding = std::uncaught_exceptions(); }
    };
    try {
        Witness witness;
        throw_new([Failure class]);
    } catch (const std::exception &) {
        CHECK(false);
    } catch (id caught) {
        CHECK(during_unwinding == 1 && std::uncaught_exceptions() == 0);
    }
}

int main() {
    for (auto check : {check_catch_all_nests, check_exception_pointer, check_uncaught_count}) {
        check();
        CHECK(living_failures == 0 && !std::current_exception() && !std::uncaught_exceptions());
    }
}
