// Disappearing links: words that are read by plain loads, and cleared when their block is dead.
#pragma once

#include "collector/records.h"

// By a running thread. These give Boehm's result codes.
int link_register(void **place, const void *pointer);
int link_move(void **place, void **new_place);
bool link_unregister(void **place);

// No link is cleared between these two, which nest.
void links_hold(void);
void links_let_go(void);
// By the calling thread, which then must not wait for a cycle.
bool links_are_held(void);

bool links_exist(void);
// By the thread that runs the cycle, after a quiet round.
void links_clear_white(bool is_full);
// By the same thread, when all that is still white is about to be freed.
void links_end_cycle(bool is_full);
void links_reset_after_fork(void);
