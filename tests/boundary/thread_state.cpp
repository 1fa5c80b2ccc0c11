// With `operator new` on the collector, a `std::thread` keeps its state until it has run.
#include "../collector/support/subject.h"

#include <semaphore.h>
#include <thread>

void *operator new(size_t size) { return autumn_gc_allocate(size); }
void operator delete(void *) noexcept {}
void operator delete(void *, size_t) noexcept {}

namespace {
std::thread thread;

sem_t may_run;

void start() {
    thread = std::thread([sample = new_subject()] {
        CHECK(sem_wait(&may_run) == 0);
        CHECK(is_intact(sample, SUBJECT_SEED));
    });
}

void finish() {
    CHECK(sem_post(&may_run) == 0);
    thread.join();
}
} // namespace

int main() {
    CHECK(sem_init(&may_run, 0, 0) == 0);
    // A collection at once usually comes before the thread has started.
    for (long round = scaled(100, 10000); round--;) {
        run_and_wipe(start);
        autumn_gc_collect(AUTUMN_GC_YOUNG);
        make_local_garbage(128 * KB, 2 * sizeof(void *));
        run_and_wipe(finish);
    }
    check_holder(start, finish);
}
