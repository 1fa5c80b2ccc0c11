// The calls of the C++ library that go through the runtime work in both modes.
#include "support/modes.h"

#include <list>
#include <set>
#include <stdexcept>
#include <thread>

static void relink_nodes() {
    std::list<int> first = {1, 2, 3}, second = {4};
    second.splice(second.begin(), first, std::next(first.begin()), first.end());
    first.swap(second);
    first.reverse();
    first.pop_back();
    CHECK(first == std::list<int>{4, 3} && second == std::list<int>{1});

    std::set<int> numbers;
    for (int i = 0; i < 100; i++) numbers.insert(i * 7 % 100);
    for (int i = 1; i < 99; i++) numbers.erase(i);
    CHECK(numbers == std::set<int>{0, 99});
}

static int destructions;

struct Failure {
    void *sample = write_pattern(new_block(SAMPLE_SIZE), SAMPLE_SIZE, 1);
    explicit Failure(bool fails = false) {
        if (fails) throw std::runtime_error("while it was made");
    }
    ~Failure() { destructions++; }
};

static void throw_and_catch() {
    destructions = 0;
    try {
        throw Failure();
    } catch (const Failure &failure) {
        collect_if_collected();
        CHECK(is_intact(failure.sample, 1) && destructions == 0);
    }
    CHECK(destructions == 1);
    try {
        throw Failure(true);
    } catch (const std::runtime_error &) {
        CHECK(destructions == 1);
    }

    bool was_caught = false;
    std::thread([&, kept = std::make_exception_ptr(Failure())] {
        try {
            std::rethrow_exception(kept);
        } catch (const Failure &failure) {
            was_caught = is_intact(failure.sample, 1);
        }
    }).join();
    CHECK(was_caught);
}

int main() {
    run_on_two_threads(relink_nodes);
    run_on_two_threads(throw_and_catch);
}
