// A thread that watches the -dealloc methods that AUTUMN_COLLECT_CYCLES runs. The program did not
// choose their moment, so one may wait for a lock that its own thread holds.
#pragma once

#include "os/base.h"

#include <pthread.h>
#include <sys/types.h>

// All zeroes is one that does not watch.
typedef struct {
    pid_t process, watched, watcher;
    pthread_t thread;
    uint32_t is_over;
    size_t steps;
    const char *class_name;
} Watchdog;

// The watched thread calls these.
void watchdog_start(Watchdog *watchdog);
void watchdog_stop(Watchdog *watchdog);

static inline void watchdog_note_step(Watchdog *watchdog, const char *class_name) {
    store_relaxed(&watchdog->class_name, class_name);
    store_release(&watchdog->steps, watchdog->steps + 1);
}
