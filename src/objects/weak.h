// Zeroing weak references. docs/counting.md explains the protocol.
#pragma once

#include "objects/side.h"

// Makes every weak reference to the object read as nil.
void weak_clear(id object);
// The same, and then waits for any thread that is still asking the class for a reference.
void weak_close(Side *side);
// Takes the owner's fast loads away. Called while the owner's bias is suspended.
void weak_disown(id object);

void weak_before_fork(void);
void weak_after_fork(bool in_child);
