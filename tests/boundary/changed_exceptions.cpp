// A C++ exception also holds what a handler puts in it, and what it has without ever being thrown.
#include "../collector/support/subject.h"

#include <exception>

namespace {
struct Failure {
    void *detail;
};

std::exception_ptr saved;

void amend_and_rethrow() {
    try {
        throw Failure{nullptr};
    } catch (Failure &failure) {
        failure.detail = new_subject();
        throw;
    }
}

void save_amended() {
    try {
        amend_and_rethrow();
    } catch (...) {
        saved = std::current_exception();
    }
}

void save_unthrown() { saved = std::make_exception_ptr(Failure{new_subject()}); }

void drop() { saved = nullptr; }
} // namespace

int main() {
    check_holder(save_amended, drop);
    check_holder(save_unthrown, drop);
}
