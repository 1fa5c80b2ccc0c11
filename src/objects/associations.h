// Values that a program attaches to an object under a key.
#pragma once

#include "objects/side.h"

void associations_remove_all(id object, Side *side);
