// A work queue in plain C, shared by two threads. Its jobs and their buffers come from
// NSAllocateCollectable, so neither thread has to know which of them is the last to use one.
//
//     autumn run --gc -pthread examples/work_queue.m
#import <Foundation/Foundation.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { RECORDINGS = 2000, SAMPLES = 4096, WINDOW = 256, MOST_WAITING = 64 };

typedef struct Job {
    struct Job *next;
    const short *window; // Points into a recording that other jobs share, and keeps it alive.
} Job;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *first, *last;
    int waiting;
} Queue;

static void *allocate(size_t size, NSUInteger options) {
    void *memory = NSAllocateCollectable(size, options);
    if (!memory) abort();
    return memory;
}

static void put(Queue *queue, const short *window) {
    Job *job = allocate(sizeof *job, NSScannedOption);
    job->window = window;
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting == MOST_WAITING) pthread_cond_wait(&queue->changed, &queue->lock);
    *(queue->waiting++ ? &queue->last->next : &queue->first) = job;
    queue->last = job;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static const short *take(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting == 0) pthread_cond_wait(&queue->changed, &queue->lock);
    Job *job = queue->first;
    queue->first = job->next;
    queue->waiting--;
    job->next = NULL; // A stale pointer to this job would otherwise keep every later one.
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return job->window;
}

static void *record(void *queue) {
    for (int number = 0; number < RECORDINGS; number++) {
        // Samples are not pointers, so the collector need not scan them.
        short *samples = allocate(SAMPLES * sizeof *samples, 0);
        for (int i = 0; i < SAMPLES; i++) samples[i] = (short)((number + i) * 37 % 2001 - 1000);
        for (int start = 0; start < SAMPLES; start += WINDOW) put(queue, samples + start);
    }
    put(queue, NULL); // There is no more work.
    return NULL;
}

int main(void) {
    Queue *queue = allocate(sizeof *queue, NSScannedOption);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    pthread_t recorder;
    if (pthread_create(&recorder, NULL, record, queue) != 0) return 1;

    long windows = 0, energy = 0;
    for (const short *window; (window = take(queue)); windows++)
        for (int i = 0; i < WINDOW; i++) energy += window[i] * window[i];
    pthread_join(recorder, NULL);
    printf("Measured %ld windows of %d recordings.\n", windows, RECORDINGS);
    printf("Total energy: %ld\n", energy);
    return 0;
}
