// A pthread key's destructor can allocate, count and use pools, in every round of destructors.
#include "support/tracked.h"
#include "support/weak_slots.h"
#include "support/workers.h"

static pthread_key_t working_key, popping_key;
static Counter rounds_run;

static void work(void *rounds_left) {
    id weak;
    @autoreleasepool {
        id object = [[Tracked new] autorelease];
        objc_initWeak(&weak, object);
        CHECK([[object retain] retainCount] == 2 && refers_to(&weak, object));
        [object release];
    }
    CHECK(refers_to(&weak, nil));
    objc_destroyWeak(&weak);
    rounds_run++;
    pthread_setspecific(working_key, (char *)rounds_left - 1);
}

static void pop_and_leave_another(void *token) {
    CHECK(living == 1);
    objc_autoreleasePoolPop(token);
    CHECK(living == 0);
    [[Tracked new] autorelease];
}

int main(void) {
    CHECK(pthread_key_create(&working_key, work) == 0);
    CHECK(pthread_key_create(&popping_key, pop_and_leave_another) == 0);
    for (intptr_t rounds = 1; rounds <= PTHREAD_DESTRUCTOR_ITERATIONS; rounds++) {
        rounds_run = 0;
        in_parallel(4, ^(int index) {
            // For the others, the destructor is their first use of the runtime.
            if (index % 2) [[Tracked new] autorelease];
            pthread_setspecific(working_key, (void *)rounds);
        });
        CHECK(rounds_run == 4 * rounds && living == 0);
    }
    on_another_thread(^{
        pthread_setspecific(popping_key, objc_autoreleasePoolPush());
        [[Tracked new] autorelease];
    });
    CHECK(living == 0);
}
