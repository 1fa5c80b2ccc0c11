// CPU time for one operation while several threads each work on objects of their own.
// Usage: scaling ROW THREADS. Threads run for a fixed time, so they overlap however fast they are.
#include "clock.h"
#include "root.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH = 1000, MOST_THREADS = 64, RUN_MICROSECONDS = 200000 };

typedef void Work(Root *first, Root *second);

static __attribute__((noinline)) void store(__strong id *slot, __unsafe_unretained id object) {
    *slot = object;
}

static void weak_store(Root *first, Root *second) {
    __weak Root *weak;
    for (int i = 0; i < BATCH; i++) weak = i & 1 ? second : first;
    if (weak != second) abort();
}

// Out of line, or the optimiser would replace the load with the value just stored.
static __attribute__((noinline)) int is_alive(Root *__weak *slot) { return *slot != nil; }

static void weak_load(Root *first, Root *second) {
    __weak Root *slots[] = {first, second};
    for (int i = 0; i < BATCH; i++)
        if (!is_alive(&slots[i & 1])) abort();
}

static void retain_release(Root *first, Root *second) {
    id slot = nil;
    for (int i = 0; i < BATCH; i++) store(&slot, i & 1 ? second : first);
    if (slot != second) abort();
}

static void alloc_dealloc(Root *first, Root *second) {
    for (int i = 0; i < BATCH; i++)
        if (![[Root alloc] init]) abort();
}

static __attribute__((noinline)) Root *give_back(__unsafe_unretained Root *object) {
    return object;
}

static void returned_object(Root *first, Root *second) {
    static Root *(*volatile const call)(Root *) = give_back;
    @autoreleasepool {
        for (int i = 0; i < BATCH; i++)
            if (!call(i & 1 ? second : first)) abort();
    }
}

static Work *work;
static pthread_barrier_t ready;
static atomic_bool stop;
static atomic_llong total_operations, total_nanoseconds;

static void *run(void *unused) {
    Root *first = [Root new], *second = [Root new];
    pthread_barrier_wait(&ready);
    long long start = nanoseconds(CLOCK_THREAD_CPUTIME_ID), operations = 0;
    do {
        work(first, second);
        operations += BATCH;
    } while (!stop);
    total_nanoseconds += nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
    total_operations += operations;
    return NULL;
}

static Work *work_named(const char *row) {
    if (strcmp(row, "weak_store") == 0) return weak_store;
    if (strcmp(row, "weak_load") == 0) return weak_load;
    if (strcmp(row, "alloc_dealloc") == 0) return alloc_dealloc;
    if (strcmp(row, "returned_object") == 0) return returned_object;
    return strcmp(row, "retain_release") == 0 ? retain_release : NULL;
}

int main(int argc, char **argv) {
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || count > MOST_THREADS || !(work = work_named(argv[1]))) {
        fputs("usage: scaling ROW THREADS\n", stderr);
        return 2;
    }
    pthread_t threads[MOST_THREADS];
    pthread_barrier_init(&ready, NULL, count + 1);
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, run, NULL) != 0) abort();
    pthread_barrier_wait(&ready);
    usleep(RUN_MICROSECONDS);
    stop = true;
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
    printf("each %f\n", (double)total_nanoseconds / (double)total_operations);
}
