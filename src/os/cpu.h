// What differs between processors, apart from the assembly file.
#pragma once

#include "os/base.h"

// Clang has no built-in for this intrinsic, or for those in the two headers.
char *llvm_stack_pointer(void) __asm__("llvm.stacksave.p0");

// Each header defines:
//   cpu_relax                a short pause in a loop that spins
//   CPU_FRAME_OF_CALLEE      a place on the stack, asked in a caller that passes nothing there
//   CPU_OWN_FRAME            the same place, asked in its callee
//   CPU_CALLEE_SAVED         what a callee keeps for its caller, by the unwinder's numbers
//   CPU_UNWIND_*_POINTER     the two registers that frames are found by, likewise
//   cpu_without_signature    a return address from the stack, as a plain address
//   CPU_STACK_POINTER        for ptrace, the field of `struct user_regs_struct`
//   CPU_VECTOR_REGISTERS     for ptrace, the set that has every vector register
//   CPU_RED_ZONE             how many bytes below the stack pointer a function may use
//   CPU_SAVED_BELOW_VA_LIST  how many bytes of arguments may lie below an address in a va_list
#if CPU_IS_AARCH64
#include "os/cpu_aarch64.h"
#else
#include "os/cpu_x86_64.h"
#endif

// Given the return addresses of two calls, whether the second calls `function` itself, and the code
// between them does nothing but pass it the first one's result. Unoptimised code also spills the
// result, and jumps to the next instruction. The callee matters, because a function that ends by
// jumping to `function` returns there too.
bool cpu_passes_result_on(const void *first, const void *second, const void *function);

// A quick test that is never wrong when it says no.
FAST_PATH bool cpu_may_pass_result_on(const void *first, const void *second) {
    enum { LONGEST_DETOUR = 48 };
    return (uintptr_t)second - (uintptr_t)first <= LONGEST_DETOUR;
}

// Functions of the assembly file. Their parameters are those of the method being called.
void cpu_forward(void), cpu_forward_stret(void);
void cpu_return_zero(void), cpu_return_zero_stret(void);
void cpu_return_zero_fpret(void), cpu_return_zero_fp2ret(void);
void cpu_zero_result(void), cpu_fail_stret(void);
void cpu_call_block_stret(void);
INTERNAL const uint8_t cpu_trampoline_page[];
// What a debugger calls. src/inspect supplies debugger_serve.
void cpu_serve_debugger(void);

// What autumn_gc_leave saves before it jumps to crossing_leave.
typedef struct {
    uintptr_t callee_saved[COUNT_OF(((int[])CPU_CALLEE_SAVED))];
    char *stack_pointer;
} SavedRegisters;

// Gives what `function` returns, or else the unwinder's record of the exception that it threw.
void *cpu_call_catching(void *(*function)(void *), void *argument);

// What a frame pointer points at.
typedef struct {
    uintptr_t frame_pointer, return_address;
} FrameRecord;
