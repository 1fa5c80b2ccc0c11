// Every distinct backtrace, once. A chain's number is that of its innermost Frame, or zero for
// none. Nothing here calls malloc.
#pragma once

#include "inspect/format.h"
#include "os/lock.h"

enum { LONGEST_CHAIN = 64 };

// For changes to what backtraces share. No other lock is taken under it.
INTERNAL Lock chains_lock;

// The innermost address comes first. Once the store is full, a new chain keeps only a few.
uint32_t chain_intern(const uintptr_t *return_addresses, size_t count);
// Gives their number.
size_t chain_read(uint32_t chain, uintptr_t return_addresses[LONGEST_CHAIN]);
