// Every frame of a deep recursion keeps its block, through the collections on the way down and up.
#include "support/workload.h"

NOINLINE static void descend(unsigned depth) {
    void *sample = new_sample(depth);
    make_local_garbage(256, SAMPLE_SIZE);
    if (depth > 0)
        descend(depth - 1);
    else
        collect_and_overwrite();
    make_local_garbage(256, SAMPLE_SIZE);
    CHECK(is_intact(sample, depth));
}

static void *run(void *unused) {
    descend(30000 / LIGHTENING);
    return unused;
}

int main(void) {
    run(NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    void *stack = aligned_alloc(64 * KB, 8 * MB);
    CHECK(pthread_attr_setstack(&attributes, stack, 8 * MB) == 0);
    pthread_t thread;
    CHECK(pthread_create(&thread, &attributes, run, NULL) == 0);
    join_thread(thread);
    free(stack);
    collect_and_overwrite();
}
