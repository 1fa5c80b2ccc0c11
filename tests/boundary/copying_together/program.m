#include "threading.h"

#include <Block.h>

typedef void (^Action)(void);

static Action volatile on_stack;
static pthread_barrier_t both;
static long rounds;

static void copy_and_call(void) {
    pthread_barrier_wait(&both);
    Action copy = Block_copy(on_stack);
    copy();
    Block_release(copy);
    pthread_barrier_wait(&both);
}

static void *join_in(void *unused) {
    for (long round = 0; round < rounds; round++) copy_and_call();
    return NULL;
}

static void offer_block(void) {
    __block int calls = 0;
    on_stack = ^{
        __atomic_fetch_add(&calls, 1, __ATOMIC_RELAXED);
    };
    copy_and_call();
    on_stack = NULL;
    CHECK(calls == 2);
}

int main(void) {
    rounds = scaled(200, 10000);
    CHECK(pthread_barrier_init(&both, NULL, 2) == 0);
    pthread_t other = start_thread(join_in, NULL);
    for (long round = 0; round < rounds; round++) offer_block();
    join_thread(other);
}
