// What differs between processors, apart from the assembly file.
#pragma once

#include "os/base.h"

static inline void cpu_relax(void) { __builtin_ia32_pause(); }

// Given the return addresses of two calls, whether the code between them does nothing but pass the
// first call's result to the second. Unoptimised code also spills it, and jumps to the next
// instruction.
bool cpu_passes_result_on(const void *first, const void *second);

// A quick test that is never wrong when it says no.
FAST_PATH bool cpu_may_pass_result_on(const void *first, const void *second) {
    enum { LONGEST_DETOUR = 48 };
    return (uintptr_t)second - (uintptr_t)first <= LONGEST_DETOUR;
}

// A quick test that is never wrong when it says yes: a three-byte move, then a call of five bytes,
// or of six through the GOT. Nothing that short leaves room for other work.
FAST_PATH bool cpu_passes_result_on_directly(const void *first, const void *second) {
    return (uintptr_t)second - (uintptr_t)first - 8 <= 1;
}

// Functions of the assembly file. Their parameters are those of the method being called.
void cpu_forward(void), cpu_forward_stret(void);
void cpu_return_zero(void), cpu_return_zero_stret(void);
void cpu_return_zero_fpret(void), cpu_return_zero_fp2ret(void);
void cpu_call_block(void), cpu_call_block_stret(void);
INTERNAL const uint8_t cpu_trampoline_page[];
