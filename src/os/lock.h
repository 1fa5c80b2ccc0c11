// Locks and waiting. No user code runs under a Lock, so a waiter spins, yields and only then naps.
#pragma once

#include "os/checked.h"

// All zeroes is an open lock. It is not recursive.
typedef struct {
    uint32_t held;
} Lock;

void lock_slow(Lock *lock);

static inline void lock(Lock *lock) {
    if (UNLIKELY(exchange(&lock->held, 1))) lock_slow(lock);
}

static inline void unlock(Lock *lock) {
    ASSERT(load_relaxed(&lock->held));
    store_release(&lock->held, 0);
}

// Locks that are chosen by an address.
enum { STRIPE_COUNT = 64 };
typedef struct {
    struct {
        _Alignas(CACHE_LINE) Lock lock;
    } stripe[STRIPE_COUNT];
} Stripes;

static inline size_t stripe_index(const void *address) {
    return ONE_STRIPE ? 0 : hash_address((uintptr_t)address) % STRIPE_COUNT;
}

static inline Lock *stripe_lock(Stripes *stripes, const void *address) {
    Lock *chosen = &stripes->stripe[stripe_index(address)].lock;
    lock(chosen);
    return chosen;
}

void stripes_lock_all(Stripes *stripes);
void stripes_unlock_all(Stripes *stripes);

// One turn of a wait for another thread's short step. `attempt` counts up from zero.
void back_off(unsigned attempt);
// Gives up the processor for a few dozen microseconds.
void nap(void);

// For waits that last as long as user code does. A wait may end early. Zero means no time limit.
void futex_wait(uint32_t *word, uint32_t expected, unsigned milliseconds);
void futex_wake(uint32_t *word, int waiters);
// If set, each such wait is made through this.
INTERNAL void (*around_long_wait)(void (*wait)(void *), void *context);

// A lock that may be held while user code runs. All zeroes is an open one. It is not recursive.
typedef struct {
    uint32_t state;
} Mutex;
enum { MUTEX_OPEN, MUTEX_HELD, MUTEX_HELD_WITH_WAITERS };

// A waiter sleeps at once. Spinning only drags the cache line away from the holder.
static inline void mutex_lock(Mutex *mutex) {
    uint32_t state = MUTEX_OPEN;
    if (compare_and_swap(&mutex->state, &state, MUTEX_HELD)) return;
    while (exchange(&mutex->state, MUTEX_HELD_WITH_WAITERS) != MUTEX_OPEN)
        futex_wait(&mutex->state, MUTEX_HELD_WITH_WAITERS, 0);
}

static inline void mutex_unlock(Mutex *mutex) {
    if (exchange(&mutex->state, MUTEX_OPEN) == MUTEX_HELD_WITH_WAITERS)
        futex_wake(&mutex->state, 1);
}
