// The barrier for a part of a word reads one other byte of it, which may lie past the end of a
// block. Valgrind would report that, yet it accepts a load of the whole word. So under valgrind the
// barrier reads a decoy that looks like a pointer, and its slow path then loads the real word.
#pragma once

#include "os/base.h"

void decoy_set_up(uintptr_t address);
