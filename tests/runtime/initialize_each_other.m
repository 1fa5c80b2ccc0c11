// Threads whose +initialize methods send to each other's classes, in a ring, do not deadlock.
#include "threading.h"
#import <Foundation/Foundation.h>

enum { LARGEST_RING = 4 };
static Class ring[LARGEST_RING];
static _Atomic int runs[LARGEST_RING];
static int ring_size;
static pthread_barrier_t all_inside;

static void initialize(Class self, SEL selector) {
    int place = class_getVersion(self);
    runs[place]++;
    pthread_barrier_wait(&all_inside);
    Class next = ring[(place + 1) % ring_size];
    CHECK([next class] == next);
}

static void *send_first_message(void *cls) { return [(Class)cls class]; }

static void run_ring(int round) {
    ring_size = 2 + round % (LARGEST_RING - 1);
    pthread_barrier_init(&all_inside, NULL, ring_size);
    for (int i = 0; i < ring_size; i++) {
        char name[32];
        snprintf(name, sizeof name, "Ring%d_%d", round, i);
        ring[i] = objc_allocateClassPair([NSObject class], name, 0);
        class_addMethod(object_getClass(ring[i]), @selector(initialize), (IMP)initialize,
                        "v16@0:8");
        objc_registerClassPair(ring[i]);
        class_setVersion(ring[i], i);
        runs[i] = 0;
    }
    pthread_t threads[LARGEST_RING];
    for (int i = 0; i < ring_size; i++) threads[i] = start_thread(send_first_message, ring[i]);
    for (int i = 0; i < ring_size; i++) CHECK(join_thread(threads[i]) == ring[i] && runs[i] == 1);
    pthread_barrier_destroy(&all_inside);
}

int main(void) {
    for (int round = 0; round < scaled(30, 3000); round++) run_ring(round);
}
