// Zeroing weak references. docs/counting.md explains the protocol.
#pragma once

#include "objects/side.h"

// Makes every weak reference to the object read as nil.
void weak_clear(id object);
// The same, and then waits for any thread that is still asking the class for a reference.
void weak_close(Side *side);
// Takes the owner's fast loads away. Called while the owner's bias is suspended.
void weak_disown(id object);

// For freeing objects that only weak references led to at some instant during a watch. One thread
// calls these, in this order. Between the second and the last, no weak reference can be loaded.
void weak_watch_loads(void);
void weak_hold_loads(void);
bool weak_was_loaded(id object); // The object may be gone, if it was.
void weak_cut_off(id object);
void weak_stop_watching(void);

void weak_before_fork(void);
void weak_after_fork(bool in_child);
