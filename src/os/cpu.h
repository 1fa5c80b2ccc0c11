// What differs between processors, apart from the assembly file.
#pragma once

#include "os/base.h"

static inline void cpu_relax(void) { __builtin_ia32_pause(); }

// Given the return addresses of two calls, whether the second calls `function` itself, and the code
// between them does nothing but pass it the first one's result. Unoptimised code also spills the
// result, and jumps to the next instruction.
bool cpu_passes_result_on(const void *first, const void *second, const void *function);

// A quick test that is never wrong when it says no.
FAST_PATH bool cpu_may_pass_result_on(const void *first, const void *second) {
    enum { LONGEST_DETOUR = 48 };
    return (uintptr_t)second - (uintptr_t)first <= LONGEST_DETOUR;
}

// Both name the same place, if the first is asked in a caller that passes nothing on the stack and
// the second in its callee. Clang has no built-in for these intrinsics.
char *llvm_stack_pointer(void) __asm__("llvm.stacksave.p0");
char *llvm_address_of_return_address(void) __asm__("llvm.addressofreturnaddress.p0");
#define CPU_FRAME_OF_CALLEE (llvm_stack_pointer() - sizeof(void *))
#define CPU_OWN_FRAME llvm_address_of_return_address()

// Functions of the assembly file. Their parameters are those of the method being called.
void cpu_forward(void), cpu_forward_stret(void);
void cpu_return_zero(void), cpu_return_zero_stret(void);
void cpu_return_zero_fpret(void), cpu_return_zero_fp2ret(void);
void cpu_call_block_stret(void);
INTERNAL const uint8_t cpu_trampoline_page[];
// What a debugger calls. src/inspect supplies debugger_serve.
void cpu_serve_debugger(void);

// What autumn_gc_leave saves before it jumps to crossing_leave.
typedef struct {
    uintptr_t callee_saved[6];
    char *stack_pointer;
} SavedRegisters;

// Gives what `function` returns, or else the unwinder's record of the exception that it threw.
void *cpu_call_catching(void *(*function)(void *), void *argument);

// What a callee keeps for its caller, by the unwinder's numbers.
#define CPU_CALLEE_SAVED {3, 6, 12, 13, 14, 15}
// For ptrace: the field of `struct user_regs_struct`, and the set that has every vector register.
#define CPU_STACK_POINTER rsp
#define CPU_VECTOR_REGISTERS NT_X86_XSTATE
enum { CPU_RED_ZONE = 128 };

// For backtraces: the unwinder's numbers of the two registers that frames are found by, and the
// record at which a frame pointer points. The caller's stack pointer is just above that record.
enum { CPU_UNWIND_FRAME_POINTER = 6, CPU_UNWIND_STACK_POINTER = 7 };
typedef struct {
    uintptr_t frame_pointer, return_address;
} FrameRecord;
