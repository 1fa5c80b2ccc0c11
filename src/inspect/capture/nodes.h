// Finding the blocks of a frozen copy's heap.
#pragma once

#include "inspect/freeze/freeze.h"

// Starts the draft, and adds the roots, the heap's blocks, and malloc's.
void nodes_find(const Freeze *freeze);
