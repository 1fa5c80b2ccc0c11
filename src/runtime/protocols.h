// Protocols. Every image that mentions one has a copy of it; the first to be loaded stands for all.
#pragma once

#include "runtime/class.h"

// Under the runtime lock. Registers the protocol if its name is new.
Protocol *protocol_unique(Protocol *protocol);
