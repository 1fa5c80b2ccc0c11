// Message sends, trampolines and crossings for x86-64. The C twin is in runtime/cache.h.
//
// A send may use only r10 and r11: al counts vector arguments, and the rest carry arguments or
// belong to the caller. The runtime supplies the dispatch_* symbols.
#include "os/send_layout.h"
#include <cet.h>

// With -fcf-protection, cet.h also adds the note that says so.
#define LANDING_PAD _CET_ENDBR
#define JUMP jmp
#include "os/functions.inc"

// With a class in r10: jumps to the method if it is in its home slot.
.macro JUMP_THROUGH_CACHE selector, displaced
    mov CLASS_SEND_MASK_OFFSET(%r10), %r11d
    mov CLASS_SENDS_OFFSET(%r10), %r10
    and (\selector), %r11d
    add %r11, %r10
    mov (\selector), %r11
    cmp CACHE_ENTRIES_OFFSET(%r10), %r11
    jne \displaced
    jmp *CACHE_ENTRIES_OFFSET + 8(%r10)
.endm

// Tries the following slots. Now and then a hit takes the slow path too, which moves it home.
.macro SEARCH_CACHE slow
1:  cmpq $0, CACHE_ENTRIES_OFFSET(%r10)
    je \slow
    add $CACHE_ENTRY_SIZE, %r10
    cmp CACHE_ENTRIES_OFFSET(%r10), %r11
    jne 1b
    mov dispatch_searches_left@gottpoff(%rip), %r11
    subl $1, %fs:(%r11)
    js \slow
    jmp *CACHE_ENTRIES_OFFSET + 8(%r10)
.endm

.macro SEND name, receiver, selector, stret, if_nil
FUNCTION \name, 6
    test $7, \receiver
    jnz 3f
    test \receiver, \receiver
    jz \if_nil
    mov (\receiver), %r10
    JUMP_THROUGH_CACHE \selector, 4f
3:  mov \receiver, %r11
    and $7, %r11d
    mov autumn_dispatch_tagged_classes@GOTPCREL(%rip), %r10
    mov (%r10, %r11, 8), %r10
    test %r10, %r10
    jz 5f
    JUMP_THROUGH_CACHE \selector, 4f
4:  SEARCH_CACHE 5f
5:  lea dispatch_send_slow(%rip), %r11
    mov $\stret, %r10d
    jmp resolve_and_jump
END \name
.endm

.macro RESOLVING_ENTRY name, resolver, stret
FUNCTION \name
    lea \resolver(%rip), %r11
    mov $\stret, %r10d
    jmp resolve_and_jump
END \name
.endm

SEND objc_msgSend, %rdi, %rsi, 0, cpu_return_zero
SEND objc_msgSend_stret, %rsi, %rdx, 1, cpu_return_zero_stret
SEND objc_msgSend_fpret, %rdi, %rsi, 0, cpu_return_zero_fpret
SEND objc_msgSend_fp2ret, %rdi, %rsi, 0, cpu_return_zero_fp2ret

// The compiler calls objc_msg_lookup_super, so these two serve only hand-written sends.
RESOLVING_ENTRY objc_msgSendSuper, dispatch_super_slow, 0
RESOLVING_ENTRY objc_msgSendSuper_stret, dispatch_super_slow, 1
    .hidden cpu_forward, cpu_forward_stret
RESOLVING_ENTRY cpu_forward, dispatch_forward_slow, 0
RESOLVING_ENTRY cpu_forward_stret, dispatch_forward_slow, 1

HIDDEN_FUNCTION cpu_return_zero
    xor %eax, %eax
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    ret
END cpu_return_zero

// The compiler zeroes the struct, since only it knows the size.
HIDDEN_FUNCTION cpu_return_zero_stret
    mov %rdi, %rax
    ret
END cpu_return_zero_stret

HIDDEN_FUNCTION cpu_return_zero_fpret
    fldz
    jmp cpu_return_zero
END cpu_return_zero_fpret

HIDDEN_FUNCTION cpu_return_zero_fp2ret
    fldz
    jmp cpu_return_zero_fpret
END cpu_return_zero_fp2ret

// Makes a method of `target(void *result, id receiver, SEL selector)`, which here it is already.
.macro WITH_RESULT_FIRST name, target
HIDDEN_FUNCTION \name
    jmp \target
END \name
.endm

WITH_RESULT_FIRST cpu_zero_result, dispatch_zero_result
WITH_RESULT_FIRST cpu_fail_stret, dispatch_fail_stret

#define VECTOR_AREA (8 * 64)
#define SAVED(index) (VECTOR_AREA + 8 * (index))(%rsp)
#define YMM_STATE 0x04
#define ZMM_STATE 0x40

.macro SAVE_VECTORS move, kind
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move %\kind\n, 64 * \n(%rsp)
    .endr
.endm

.macro RESTORE_VECTORS move, kind
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move 64 * \n(%rsp), %\kind\n
    .endr
.endm

// Calls `IMP r11(id *receiver, SEL selector, bool stret)`, with stret in r10, and jumps to the
// answer with every argument as it was. Only as much of the vectors is saved as is in use, because
// touching their upper parts slows the SSE code that follows.
HIDDEN_FUNCTION resolve_and_jump
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $VECTOR_AREA + 8 * 8, %rsp
    and $-64, %rsp
    mov %rdi, SAVED(0)
    mov %rsi, SAVED(1)
    mov %rdx, SAVED(2)
    mov %rcx, SAVED(3)
    mov %r8, SAVED(4)
    mov %r9, SAVED(5)
    mov %rax, SAVED(6)
    xor %eax, %eax
    mov cpu_vector_state_register(%rip), %ecx
    test %ecx, %ecx
    js 1f
    xgetbv
1:  mov %eax, SAVED(7)
    test $ZMM_STATE, %al
    jnz 2f
    test $YMM_STATE, %al
    jnz 3f
    SAVE_VECTORS movaps, xmm
    jmp 4f
2:  SAVE_VECTORS vmovaps, zmm
    vzeroupper
    jmp 4f
3:  SAVE_VECTORS vmovaps, ymm
    vzeroupper

4:  lea VECTOR_AREA(%rsp, %r10, 8), %rdi
    mov 8(%rdi), %rsi
    mov %r10d, %edx
    call *%r11
    mov %rax, %r11

    testb $ZMM_STATE, SAVED(7)
    jnz 5f
    testb $YMM_STATE, SAVED(7)
    jnz 6f
    RESTORE_VECTORS movaps, xmm
    jmp 7f
5:  RESTORE_VECTORS vmovaps, zmm
    jmp 7f
6:  RESTORE_VECTORS vmovaps, ymm
7:  mov SAVED(0), %rdi
    mov SAVED(1), %rsi
    mov SAVED(2), %rdx
    mov SAVED(3), %rcx
    mov SAVED(4), %r8
    mov SAVED(5), %r9
    mov SAVED(6), %rax
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_same_value %rbp
    jmp *%r11
END resolve_and_jump

// With a trampoline's data in r11: turns (self, _cmd) into (block, self) and calls the block.
.macro CALL_BLOCK first, second
    mov \first, \second
    mov (%r11), \first
    jmp *BLOCK_INVOKE_OFFSET(\first)
.endm

HIDDEN_FUNCTION cpu_call_block_stret
    CALL_BLOCK %rsi, %rdx
END cpu_call_block_stret

// Fills in SavedRegisters while the caller's are still untouched. The collector supplies the rest.
FUNCTION autumn_gc_leave
    mov %rbx, (%rdi)
    mov %rbp, 8(%rdi)
    mov %r12, 16(%rdi)
    mov %r13, 24(%rdi)
    mov %r14, 32(%rdi)
    mov %r15, 40(%rdi)
    lea 8(%rsp), %rax
    mov %rax, 48(%rdi)
    jmp crossing_leave
END autumn_gc_leave

HIDDEN_FUNCTION cpu_call_catching
    .cfi_personality 0x1b, cpu_catch_all // A signed 32-bit distance.
    push %rdi
    .cfi_adjust_cfa_offset 8
    mov %rsi, %rdi
    call *(%rsp)
    pop %rdi
    .cfi_adjust_cfa_offset -8
    ret
END cpu_call_catching

#define KEPT_STATE 0xE7 // x87, SSE, AVX and AVX-512.
#define KEPT_STATE_SIZE 4096
#define STATE_HEADER 512

// Calls debugger_serve, and changes no floating-point or vector register. After a call gdb writes
// back those that differ, which an older one cannot do where the processor has newer ones.
HIDDEN_FUNCTION cpu_serve_debugger
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $KEPT_STATE_SIZE, %rsp
    and $-64, %rsp
    xor %edx, %edx
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    mov %rdx, STATE_HEADER + 8 * \n(%rsp)
    .endr
    cmpl $0, cpu_vector_state_register(%rip)
    js 1f
    mov $KEPT_STATE, %eax
    xsave64 (%rsp)
    call debugger_serve
    mov $KEPT_STATE, %eax
    xor %edx, %edx
    xrstor64 (%rsp)
    jmp 2f
1:  fxsave64 (%rsp)
    call debugger_serve
    fxrstor64 (%rsp)
2:  leave
    .cfi_def_cfa %rsp, 8
    .cfi_same_value %rbp
    ret
END cpu_serve_debugger

// Calls rdi(rsi) with rdx for a frame pointer. Unwinding by tables still finds the true callers.
HIDDEN_FUNCTION cpu_call_with_frames
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_offset %rbp, -16
    mov %rdx, %rbp
    mov %rdi, %rax
    mov %rsi, %rdi
    call *%rax
    pop %rbp
    .cfi_adjust_cfa_offset -8
    .cfi_same_value %rbp
    ret
END cpu_call_with_frames

// This page never runs in place. Copies of it are mapped, each before a page of data.
    .section .text.trampolines, "ax", @progbits
    .balign TRAMPOLINE_PAGE_SIZE
    .globl cpu_trampoline_page
    .hidden cpu_trampoline_page
cpu_trampoline_page:
    .rept TRAMPOLINE_PAGE_SIZE / TRAMPOLINE_SIZE
1:  endbr64
    lea 1b + TRAMPOLINE_PAGE_SIZE(%rip), %r11
    cmpq $0, 8(%r11) // An ordinary block has no entry, and is called from here.
    jne 2f
    CALL_BLOCK %rdi, %rsi
2:  jmp *8(%r11)
    int3
    .endr
