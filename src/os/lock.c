#include "os/lock.h"

#include "os/cpu.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPINS = 64, YIELDS = 16, NAP_NANOSECONDS = 50 * 1000 };

// Programs read errno across releases and sends, and none of these may be a cancellation point.
static void futex(uint32_t *word, int operation, uint32_t value, const struct timespec *limit) {
    int saved_errno = errno;
    syscall(SYS_futex, word, operation, value, limit);
    errno = saved_errno;
}

void (*around_long_wait)(void (*wait)(void *), void *context);

typedef struct {
    uint32_t *word, expected;
    unsigned milliseconds;
} Wait;

static void wait_now(void *context) {
    const Wait *wait = context;
    struct timespec limit = {wait->milliseconds / 1000, wait->milliseconds % 1000 * 1000000L};
    futex(wait->word, FUTEX_WAIT_PRIVATE, wait->expected, wait->milliseconds ? &limit : NULL);
}

void futex_wait(uint32_t *word, uint32_t expected, unsigned milliseconds) {
    Wait wait = {word, expected, milliseconds};
    around_long_wait ? around_long_wait(wait_now, &wait) : wait_now(&wait);
}

void nap(void) {
    uint32_t nobody_wakes = 0;
    futex(&nobody_wakes, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){0, NAP_NANOSECONDS});
}

void futex_wake(uint32_t *word, int waiters) { futex(word, FUTEX_WAKE_PRIVATE, waiters, NULL); }

void back_off(unsigned attempt) {
    PROBE("waiting");
    if (attempt < SPINS) {
        cpu_relax();
    } else if (attempt < SPINS + YIELDS) {
        sched_yield();
    } else {
        nap(); // Yielding never lets a holder of lower priority run.
    }
}

void lock_slow(Lock *lock) {
    for (unsigned attempt = 0; load_relaxed(&lock->held) || exchange(&lock->held, 1); attempt++)
        back_off(attempt);
}

void stripes_lock_all(Stripes *stripes) {
    for (size_t i = 0; i < STRIPE_COUNT; i++) lock(&stripes->stripe[i].lock);
}

void stripes_unlock_all(Stripes *stripes) {
    for (size_t i = 0; i < STRIPE_COUNT; i++) unlock(&stripes->stripe[i].lock);
}
