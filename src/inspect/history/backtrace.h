// The calling thread's backtrace, at a few cycles for each frame. Code needs unwind tables, but no
// frame pointers. The runtime's own frames are left out.
#pragma once

#include "os/cpu.h"

// Before the first backtrace.
void backtraces_start(size_t depth);

// A call chain's number. It is zero in a signal handler that has interrupted another backtrace.
// Calls from one place should give the same `hint`, and those from others mostly not. The caller's
// stack pointer must be just above the record.
uint32_t backtrace_from(const FrameRecord *record, uintptr_t hint);

#if CPU_IS_AARCH64
// A function saves registers above its record there, so this one has none to save.
uint32_t backtrace_from_bare_frame(uintptr_t hint);
#define BACKTRACE(hint) backtrace_from_bare_frame((uintptr_t)(hint))
#else
#define BACKTRACE(hint) backtrace_from(__builtin_frame_address(0), (uintptr_t)(hint))
#endif
