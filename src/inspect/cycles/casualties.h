// To leave an object out of the plan does not keep it alive: the garbage may hold its last
// references. Such an object is a casualty, and so is a buffer that would go with its container.
#pragma once

#include "inspect/graph.h"

// Adds to `is_kept` the garbage that may own a casualty which something else points to.
// `is_free` has malloc's blocks that are taken to be free, and whose words mean nothing.
void casualties_spare(const Graph *whole, uint64_t *is_kept, const uint64_t *is_free);
