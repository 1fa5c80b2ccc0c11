// The tools make system calls where the program expects no cancellation point.
#pragma once

#include "os/base.h"

#include <pthread.h>

static inline void restore_cancelling(const int *state) { pthread_setcancelstate(*state, NULL); }

#define UNCANCELLED_FOR_SCOPE                                                                      \
    AT_SCOPE_END(restore_cancelling) int cancelling_before;                                        \
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling_before)
