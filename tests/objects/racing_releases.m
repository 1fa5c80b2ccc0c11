// When threads race to release the same objects, each object is deallocated exactly once.
#include "support/tracked.h"
#include "support/workers.h"

enum { THREADS = 4, OBJECTS = 2000 };
static id objects[OBJECTS];
static pthread_barrier_t barrier;

int main(void) {
    pthread_barrier_init(&barrier, NULL, THREADS);
    in_parallel(THREADS, ^(int index) {
        for (long round = scaled(40, 4000); round--;) {
            for (int i = index; i < OBJECTS; i += THREADS) {
                objects[i] = [Tracked new];
                for (int holders = 1; holders < THREADS; holders++) [objects[i] retain];
            }
            pthread_barrier_wait(&barrier);
            for (int i = 0; i < OBJECTS; i++) {
                [[objects[i] retain] release];
                CHECK(is_alive(objects[i]));
                [objects[i] release];
            }
            pthread_barrier_wait(&barrier);
            CHECK(living == 0);
            pthread_barrier_wait(&barrier);
        }
    });
}
