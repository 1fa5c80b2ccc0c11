#include "inspect/cycles/watchdog.h"

#include "inspect/freeze/uncancelled.h"
#include "os/lock.h"
#include "os/signals.h"
#include "os/system.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100, PATIENCE_SECONDS = 5 };

#define ADVICE "call autumn_collect_cycles where no lock is held instead"

// The word on which a thread sleeps with no time limit, or NULL. The kernel gives the number of its
// call in decimal, and then the arguments.
static const void *awaited_futex(pid_t thread) {
    char path[64], text[256] = "", *rest;
    snprintf(path, sizeof path, "/proc/self/task/%d/syscall", thread);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return NULL;
    (void)!read(file, text, sizeof text - 1);
    close(file);
    if (strtol(text, &rest, 10) != SYS_futex) return NULL;
    enum { WORD, OPERATION, VALUE, TIME_LIMIT, ARGUMENT_COUNT };
    uintptr_t arguments[ARGUMENT_COUNT];
    for (size_t i = 0; i < ARGUMENT_COUNT; i++) arguments[i] = strtoul(rest, &rest, 16);
    bool is_endless = (int)arguments[OPERATION] == FUTEX_WAIT_PRIVATE && !arguments[TIME_LIMIT];
    return is_endless ? (const void *)arguments[WORD] : NULL;
}

// glibc's mutexes start with their futex, and those of every type record their owner.
static bool waits_for_own_mutex(pid_t thread) {
    const pthread_mutex_t *mutex = awaited_futex(thread);
#ifdef __GLIBC__
    return mutex && (uintptr_t)mutex % _Alignof(pthread_mutex_t) == 0 &&
           system_is_readable(&mutex->__data.__owner) &&
           load_relaxed(&mutex->__data.__owner) == thread && awaited_futex(thread) == mutex;
#else
    return (void)mutex, false;
#endif
}

// It counts its own ticks, so time for which the whole process was stopped is left out.
static void *watch(void *context) {
    Watchdog *watchdog = context;
    watchdog->watcher = gettid();
    for (size_t seen = 0, ticks = 0; !load_acquire(&watchdog->is_over);) {
        futex_wait(&watchdog->is_over, false, TICK_MILLISECONDS);
        size_t steps = load_acquire(&watchdog->steps);
        ticks = steps && steps == seen ? ticks + 1 : 0;
        seen = steps;
        if (ticks && waits_for_own_mutex(watchdog->watched))
            fatal(
                "deadlock: AUTUMN_COLLECT_CYCLES is freeing a leaked %s at the pop of a pool, and "
                "a -dealloc waits for a mutex that its own thread holds; " ADVICE,
                load_relaxed(&watchdog->class_name));
        if (ticks == PATIENCE_SECONDS * 1000 / TICK_MILLISECONDS)
            inform("AUTUMN_COLLECT_CYCLES has taken %d seconds to free a leaked %s at the pop of a "
                   "pool; if a -dealloc is deadlocked, " ADVICE,
                   PATIENCE_SECONDS, load_relaxed(&watchdog->class_name));
    }
    return NULL;
}

void watchdog_start(Watchdog *watchdog) {
    BLOCK_SIGNALS_FOR_SCOPE;
    *watchdog = (Watchdog){.process = getpid(), .watched = gettid()};
    if (pthread_create(&watchdog->thread, NULL, watch, watchdog) != 0) watchdog->process = 0;
}

// A -dealloc may have forked. The thread must be quite gone, or the next search would need ptrace.
void watchdog_stop(Watchdog *watchdog) {
    enum { PATIENCE = 200 };
    if (!watchdog->process || watchdog->process != getpid()) return;
    UNCANCELLED_FOR_SCOPE;
    store_release(&watchdog->is_over, true);
    futex_wake(&watchdog->is_over, 1);
    pthread_join(watchdog->thread, NULL);
    for (unsigned attempt = 0;
         attempt < PATIENCE && syscall(SYS_tgkill, watchdog->process, watchdog->watcher, 0) == 0;
         attempt++)
        back_off(attempt);
}
