// A C++ exception holds its pointers from the throw until the last handler is done with it.
#include "support/subject.h"

#include <exception>
#include <thread>

namespace {
struct Failure {
    long code;
    void *detail;
};

struct CollectsWhileUnwinding {
    ~CollectsWhileUnwinding() { check_subject_lives(); }
};

NOINLINE void throw_struct() { throw Failure{1, new_subject()}; }
NOINLINE void throw_pointer() { throw new_subject(); }

NOINLINE void unwind(void (*thrower)()) {
    CollectsWhileUnwinding guard;
    thrower();
}

void catch_and_rethrow(void (*thrower)()) {
    try {
        try {
            unwind(thrower);
        } catch (...) {
            check_subject_lives();
            CollectsWhileUnwinding guard;
            throw;
        }
    } catch (const Failure &failure) {
        CHECK(is_intact(failure.detail, SUBJECT_SEED));
    } catch (void *detail) {
        CHECK(is_intact(detail, SUBJECT_SEED));
    }
}

std::exception_ptr saved;

void save_from_another_thread() {
    std::thread([] {
        try {
            throw_struct();
        } catch (...) {
            saved = std::current_exception();
        }
    }).join();
}

[[maybe_unused]] int compare_and_throw(const void *, const void *) {
    throw_struct();
    return 0;
}
} // namespace

int main() {
    void (*const cases[])() = {
        [] { catch_and_rethrow(throw_struct); },
        [] { catch_and_rethrow(throw_pointer); },
#ifdef __GLIBC__ // musl has no unwind tables.
        [] { catch_and_rethrow([] { qsort(new_sample(1), 2, 8, compare_and_throw); }); },
#endif
    };
    for (auto run : cases) {
        run_and_wipe(run);
        check_subject_dies();
    }
    check_holder(save_from_another_thread, [] { saved = nullptr; });
}
