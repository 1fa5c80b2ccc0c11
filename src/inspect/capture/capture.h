// Writing the heap graph of a frozen copy.
#pragma once

#include "inspect/freeze/freeze.h"

// A FrozenJob. Its options are the SNAPSHOT_ flags that the caller decides.
void capture(const Freeze *freeze);
