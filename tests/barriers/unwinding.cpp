// After an exception or a long jump through thunks, the thread is back in collected code with all
// that its frames held.
#include "collect.h"
#include "support/crossing.h"

#include <csetjmp>

static jmp_buf landing;
static int cleanups;

struct Cleanup {
    ~Cleanup() { cleanups++; }
};

struct Thrown {
    void *sample;
};

UNMARKED static void throw_sample(int depth) {
    Cleanup cleanup;
    if (depth == 0) throw Thrown{new_sample(1)};
    ACROSS(throw_sample)(depth - 1);
}

UNMARKED static void throw_from_variadic(int depth, ...) { throw_sample(depth); }

[[maybe_unused]] static int throwing_comparison(const void *, const void *) {
    throw_sample(2);
    return 0;
}

UNMARKED static void jump(int depth) {
    collect_and_overwrite();
    if (depth == 0) longjmp(landing, 1);
    ACROSS(jump)(depth - 1);
}

static void *same(void *sample) { return sample; }

// A thread that was still taken to be away would be called back here, and its result would escape.
static void check_is_running() { CHECK(autumn_gc_is_local(ACROSS(same)(new_sample(9)))); }

static void check_catches(void (*thrower)()) {
    void *held = new_sample(2);
    cleanups = 0;
    try {
        thrower();
    } catch (const Thrown &thrown) {
        check_is_running();
        collect_and_overwrite();
        CHECK(is_intact(thrown.sample, 1));
    }
    CHECK(cleanups == 3 && is_intact(held, 2));
}

NOINLINE static void check_jumps() {
    void *held = new_sample(3);
    if (!setjmp(landing)) ACROSS(jump)(1);
    check_is_running();
    collect_and_overwrite();
    CHECK(is_intact(held, 3));
}

int main() {
    check_catches([] { ACROSS(throw_sample)(2); });
    check_catches([] { ACROSS(throw_from_variadic)(2, 1.5); });
#ifdef __GLIBC__ // musl has no unwind tables.
    check_catches([] {
        int numbers[] = {2, 1};
        ACROSS(bsearch)(numbers, numbers, 2, sizeof *numbers, throwing_comparison);
    });
#endif
    void *callers = new_sample(4);
    check_jumps();
    CHECK(is_intact(callers, 4));
}
