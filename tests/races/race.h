// Forces a race. One thread stops at a probe point, and stays there until a second thread has
// either finished its step or begun to wait for the first.
#ifndef AUTUMN_TESTS_RACE_H
#define AUTUMN_TESTS_RACE_H

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>
#include <pthread.h>
#include <semaphore.h>

#include "check.h"

// From src/os/checked.h.
extern void (*autumn_test_probe)(const char *point);
extern const char *autumn_test_dropped_safeguard;

static _Thread_local const char *stop_point;
static _Thread_local bool is_second;
static sem_t has_stopped, may_go_on;
static _Atomic int deallocations, deallocations_while_stopped;

@interface Subject : NSObject
@property(atomic, retain) id value;
@end

@implementation Subject
- (void)dealloc {
    deallocations++;
    [_value release];
    [super dealloc];
}
@end

static inline void stop_here(void) {
    stop_point = NULL;
    sem_post(&has_stopped);
    sem_wait(&may_go_on);
    deallocations_while_stopped = deallocations;
}

static inline void on_probe(const char *point) {
    if (stop_point && strcmp(point, stop_point) == 0) stop_here();
    if (is_second && strcmp(point, "waiting") == 0) sem_post(&may_go_on);
}

static inline void *call_block(void *block) {
    @autoreleasepool {
        ((void (^)(void))block)();
    }
    return NULL;
}

static inline pthread_t start_thread(void (^body)(void)) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, call_block, body) == 0);
    return thread;
}

static inline void on_another_thread(void (^body)(void)) { pthread_join(start_thread(body), NULL); }

// Runs `first` here and `second` on another thread. Returns whether `first` reached the point; if
// it did not, `second` ran after it.
static inline bool race(const char *point, void (^first)(void), void (^second)(void)) {
    sem_init(&has_stopped, 0, 0);
    sem_init(&may_go_on, 0, 0);
    autumn_test_probe = on_probe;
    void (^interloper)(void) = ^{
        sem_wait(&has_stopped);
        is_second = true;
        second();
        sem_post(&may_go_on);
    };
    pthread_t thread = start_thread(interloper);
    stop_point = point;
    call_block(first);
    bool reached = !stop_point;
    stop_point = NULL;
    sem_post(&has_stopped);
    pthread_join(thread, NULL);
    return reached;
}

// The scenario must pass, and must fail once the safeguard is left out.
static inline void check_safeguard(const char *safeguard, void (*scenario)(void)) {
    Outcome kept = run_in_child(scenario);
    fputs(kept.errors, stderr);
    CHECK(kept.status == 0 && !kept.errors[0]);
    autumn_test_dropped_safeguard = safeguard;
    CHECK(run_in_child(scenario).status != 0);
    autumn_test_dropped_safeguard = NULL;
}

#endif
