// The offsets that assembly uses. The owner of each structure pins them with static assertions.
#pragma once

#include "os/processor.h"

#define CLASS_SEND_MASK_OFFSET 28
#define CLASS_SENDS_OFFSET 64
#define CACHE_ENTRIES_OFFSET 16
#define CACHE_ENTRY_SIZE 16
#define BLOCK_INVOKE_OFFSET 16

// A page of trampolines is followed by a page of their data, at the same stride. It is the
// largest page that a kernel may use.
#if CPU_IS_AARCH64
#define TRAMPOLINE_PAGE_SIZE 65536
#else
#define TRAMPOLINE_PAGE_SIZE 4096
#endif
#define TRAMPOLINE_SIZE 32
