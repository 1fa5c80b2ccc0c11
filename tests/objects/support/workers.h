// Running blocks on other threads.
#pragma once

#include "threading.h"

#include <semaphore.h>

typedef struct {
    void (^body)(int index);
    int index;
    pthread_barrier_t *start;
    pthread_t thread;
} Worker;

static inline void *run_worker(void *argument) {
    Worker *worker = (Worker *)argument;
    pthread_barrier_wait(worker->start);
    worker->body(worker->index);
    return NULL;
}

// Starts the threads together, and returns when all have exited.
static inline void in_parallel(int count, void (^body)(int index)) {
    enum { MOST_WORKERS = 32 };
    Worker workers[MOST_WORKERS];
    pthread_barrier_t start;
    CHECK(count <= MOST_WORKERS && pthread_barrier_init(&start, NULL, count) == 0);
    for (int i = 0; i < count; i++) {
        workers[i].body = body;
        workers[i].index = i;
        workers[i].start = &start;
        workers[i].thread = start_thread(run_worker, &workers[i]);
    }
    for (int i = 0; i < count; i++) join_thread(workers[i].thread);
    pthread_barrier_destroy(&start);
}

static inline void on_another_thread(void (^body)(void)) {
    in_parallel(1, ^(int index) {
        body();
    });
}

// Runs `first` on one thread, which then stays blocked while another runs `second`.
static inline void while_first_thread_sleeps(void (^first)(void), void (^second)(void)) {
    static sem_t first_is_done, second_is_done;
    CHECK(sem_init(&first_is_done, 0, 0) == 0 && sem_init(&second_is_done, 0, 0) == 0);
    in_parallel(2, ^(int index) {
        if (index == 0) {
            first();
            sem_post(&first_is_done);
            CHECK(sem_wait(&second_is_done) == 0);
        } else {
            CHECK(sem_wait(&first_is_done) == 0);
            second();
            sem_post(&second_is_done);
        }
    });
}
