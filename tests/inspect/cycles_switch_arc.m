// With AUTUMN_COLLECT_CYCLES, a program that leaks in a loop is collected as its pools are popped.
#include "cycles.h"

#include <pthread.h>

extern void (*autumn_test_probe)(const char *point) __attribute__((weak));

static _Thread_local bool is_allocating;

static void check_place(__unsafe_unretained Link *link) { CHECK(!is_allocating); }

// Returns the most Links that were ever there at once.
static long leak(long pairs, size_t bytes_each) {
    long most = 0, before = deallocations;
    for (long made = 1; made <= pairs; made++) {
        apart(^{
            is_allocating = true;
            Link *link = new_pair();
            link.atDealloc = check_place;
            if (bytes_each) link.other = [NSMutableData dataWithLength:bytes_each];
            is_allocating = false;
        });
        most = MAX(most, 2 * made - (deallocations - before));
    }
    return most;
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void take_mutex(__unsafe_unretained Link *link) {
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}

static void leak_until_collected(void (*at_dealloc)(__unsafe_unretained Link *)) {
    alarm(60);
    for (long before = deallocations; deallocations == before;)
        apart(^{
            new_pair().atDealloc = at_dealloc;
        });
}

static void pop_under_own_mutex(void) {
    pthread_mutex_lock(&mutex);
    leak_until_collected(take_mutex);
}

static void *hold_mutex_a_while(void *before) {
    pthread_mutex_lock(&mutex);
    while (deallocations == (long)before) usleep(1000);
    usleep(scaled(300, 6000) * 1000);
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void pop_under_others_mutex(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, hold_mutex_a_while, (void *)(long)deallocations) == 0);
    leak_until_collected(take_mutex);
}

static void deallocs_that_wait(void) {
    check_stops(pop_under_own_mutex, "deadlock: AUTUMN_COLLECT_CYCLES is freeing a leaked Link");
    Outcome outcome = run_in_child(pop_under_others_mutex);
    CHECK(outcome.status == 0);
    CHECK(scaled(!outcome.errors[0], strstr(outcome.errors, "has taken 5 seconds") != NULL));
}

static void stall_once(const char *point) {
    if (strcmp(point, "cycles: asked malloc") != 0) return;
    autumn_test_probe = NULL;
    usleep(100 * 1000);
}

int main(int count, char **arguments) {
    enum { PAIRS = 250000, HEAVY_PAIRS = 10000 };
    if (!getenv("AUTUMN_COLLECT_CYCLES")) {
        CHECK(leak(PAIRS / 2, 0) == PAIRS);
        setenv("AUTUMN_COLLECT_CYCLES", "1", 1);
        execv(arguments[0], arguments);
        CHECK(false);
    }
    deallocs_that_wait();
    CHECK(leak(PAIRS, 0) < PAIRS / 2);
    // Here nearly all the growth is malloc's. It is seen even after a stall in looking.
    if (&autumn_test_probe) autumn_test_probe = stall_once;
    CHECK(leak(HEAVY_PAIRS, 10000) < HEAVY_PAIRS);
    CHECK(!&autumn_test_probe || !autumn_test_probe);
}
