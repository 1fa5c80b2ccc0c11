// How the assembly files define functions. Each says first what LANDING_PAD and JUMP are.
#include "os/function_mark.h"

.macro FUNCTION name, alignment=4
    .p2align \alignment
    .globl \name
    .type \name, %function
\name:
    .cfi_startproc
    LANDING_PAD
.endm

.macro HIDDEN_FUNCTION name
    .hidden \name
    FUNCTION \name
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro MARKED name, target
    .p2align 4
    .quad FUNCTION_MARK
FUNCTION \name, 3
    JUMP \target
END \name
.endm

    .section .note.GNU-stack, "", %progbits

// Collected code calls these without a crossing, even through a pointer.
    .text
MARKED GC_malloc, allocate_scanned
MARKED GC_malloc_atomic, allocate_unscanned
MARKED GC_realloc, reallocate
MARKED autumn_gc_allocate, allocate_scanned
MARKED autumn_gc_allocate_unscanned, allocate_unscanned
