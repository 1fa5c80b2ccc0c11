// The part of cpu.h that is particular to AArch64.
#pragma once

// Most cores take no time over `yield`.
static inline void cpu_relax(void) { __asm__ volatile("isb"); }

char *llvm_stack_pointer_on_entry(void) __asm__("llvm.sponentry.p0");
#define CPU_FRAME_OF_CALLEE llvm_stack_pointer()
#define CPU_OWN_FRAME llvm_stack_pointer_on_entry()

// x19 to x29, and d8 to d15.
#define CPU_CALLEE_SAVED                                                                           \
    {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 72, 73, 74, 75, 76, 77, 78, 79}
enum { CPU_UNWIND_FRAME_POINTER = 29, CPU_UNWIND_STACK_POINTER = 31 };

static inline uintptr_t cpu_without_signature(uintptr_t address) {
    register uintptr_t link __asm__("x30") = address;
    __asm__("xpaclri" : "+r"(link));
    return link;
}

#define CPU_STACK_POINTER sp
#define CPU_VECTOR_REGISTERS NT_PRFPREG
enum { CPU_RED_ZONE = 0, CPU_SAVED_BELOW_VA_LIST = 8 * 16 };
