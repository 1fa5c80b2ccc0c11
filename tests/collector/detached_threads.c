// Nothing keeps the argument or the result of a detached thread once it has ended.
#include "support/workload.h"

static Watch *watched;
static pthread_t thread;

static void *return_argument(void *argument) { return argument; }

static void start(const pthread_attr_t *attributes) {
    void *block = new_sample(1);
    watched = watch(block);
    CHECK(pthread_create(&thread, attributes, return_argument, block) == 0);
}

static void start_detached(void) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    start(&attributes);
}

static void detach_at_once(void) {
    start(NULL);
    CHECK(pthread_detach(thread) == 0);
}

static void detach_late(void) {
    start(NULL);
    usleep(50000);
    CHECK(pthread_detach(thread) == 0);
}

int main(void) {
    void (*const ways[])(void) = {start_detached, detach_at_once, detach_late};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        run_and_wipe(ways[i]);
        for (int tries = 0; !is_reclaimed(watched); tries++) CHECK(tries < 200 && !usleep(10000));
    }
}
