// Where gnustep-base needs more from the runtime than its API.
#pragma once

#include "os/base.h"

// Called after each image is loaded.
void foundation_adapt(void);
bool foundation_is_loaded(void);
// Whether an address is in gnustep-base's library.
bool foundation_contains(const void *address);
