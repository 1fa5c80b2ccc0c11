// Meeting the threads. Only the thread that runs the cycle asks, and it is away while it does.
#pragma once

#include "collector/mutator.h"

// Runs once for each thread: on it at a poll, or here while it is away. Its stack bounds are
// current. A thread that registers meanwhile starts with `view`, and is not met.
typedef void Meeting(Mutator *mutator);
void handshake(View view, Meeting *meeting);

// Under the threads lock.
View handshake_view(void);
void handshake_reset_after_fork(View view);

// By a running thread that is asked, and whose stack bounds are current.
void handshake_answer(Mutator *me);
