// The runtime's own memory. It is full of addresses of objects, none of which is a reference.
#pragma once

#include "inspect/capture/regions.h"
#include "inspect/freeze/freeze.h"

// Claims what the runtime has mapped, and notes what it has from malloc.
void own_memory_find(const Freeze *freeze);
// For a block of malloc's.
bool own_memory_includes(Extent block);
