// Threads throw and catch at the same time without seeing each other's exceptions.
#include "support/failures.h"
#include "threading.h"

static void *keep_throwing(void *cls) {
    for (long round = 0; round < scaled(2000, 200000); round++) {
        @try {
            throw_new(cls);
        } @catch (Failure *caught) {
            CHECK([caught class] == cls);
        }
    }
    return NULL;
}

int main(void) {
    pthread_t other = start_thread(keep_throwing, [Timeout class]);
    keep_throwing([Failure class]);
    join_thread(other);
    CHECK(living_failures == 0);
}
