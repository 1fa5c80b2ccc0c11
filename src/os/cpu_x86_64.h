// The part of cpu.h that is particular to x86-64.
#pragma once

static inline void cpu_relax(void) { __builtin_ia32_pause(); }

char *llvm_address_of_return_address(void) __asm__("llvm.addressofreturnaddress.p0");
#define CPU_FRAME_OF_CALLEE (llvm_stack_pointer() - sizeof(void *))
#define CPU_OWN_FRAME llvm_address_of_return_address()

#define CPU_CALLEE_SAVED {3, 6, 12, 13, 14, 15}
enum { CPU_UNWIND_FRAME_POINTER = 6, CPU_UNWIND_STACK_POINTER = 7 };
static inline uintptr_t cpu_without_signature(uintptr_t address) { return address; }

#define CPU_STACK_POINTER rsp
#define CPU_VECTOR_REGISTERS NT_X86_XSTATE
enum { CPU_RED_ZONE = 128, CPU_SAVED_BELOW_VA_LIST = 0 };
