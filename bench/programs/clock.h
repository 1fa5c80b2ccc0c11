#ifndef AUTUMN_BENCH_CLOCK_H
#define AUTUMN_BENCH_CLOCK_H

#include <time.h>

static inline long long nanoseconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

#endif
