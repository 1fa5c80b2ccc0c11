// Message sends, trampolines and crossings for AArch64. The C twin is in runtime/cache.h.
//
// A send may use x9 to x17. The address of a result in memory is in x8 and displaces no argument.
// Indirect jumps go through x17, which `bti c` accepts. The runtime supplies the dispatch_* symbols.
#include "os/send_layout.h"

// A processor that lacks these hints passes over them.
#define LANDING_PAD bti c
#define JUMP b
#include "os/functions.inc"

.macro ENTER size
    paciasp
    .cfi_negate_ra_state
    stp x29, x30, [sp, -\size]!
    .cfi_def_cfa_offset \size
    .cfi_offset x29, -\size
    .cfi_offset x30, 8 - \size
    mov x29, sp
.endm

.macro LEAVE size
    ldp x29, x30, [sp], \size
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    autiasp
    .cfi_negate_ra_state
.endm

.macro RESOLVE resolver, stret
    adrp x17, \resolver
    add x17, x17, :lo12:\resolver
    mov w9, \stret
    b resolve_and_jump
.endm

// The mask, the array, the key and the method are loaded in that order, because the address of each
// depends on the one before. The last load acquires, so that the method sees what +initialize did.
.macro SEND name, stret
FUNCTION \name, 6
    tst x0, 7
    b.ne 3f
    cbz x0, cpu_return_zero
    ldr x9, [x0]
1:  ldr w10, [x9, CLASS_SEND_MASK_OFFSET]
    ldr x11, [x1]
    add x9, x9, x10, lsr 32 // Adds zero.
    ldr x9, [x9, CLASS_SENDS_OFFSET]
    and w10, w10, w11
    add x9, x9, x10
    ldr x10, [x9, CACHE_ENTRIES_OFFSET]!
    eor x12, x10, x11
    cbnz x12, 4f
2:  add x9, x9, 8
    add x9, x9, x12 // Adds zero.
    ldar x17, [x9]
    br x17

3:  and x10, x0, 7
    adrp x9, :got:autumn_dispatch_tagged_classes
    ldr x9, [x9, :got_lo12:autumn_dispatch_tagged_classes]
    ldr x9, [x9, x10, lsl 3]
    cbnz x9, 1b
    b 5f

    // Tries the following slots. Now and then a hit takes the slow path too, which moves it home.
4:  cbz x10, 5f
    ldr x10, [x9, CACHE_ENTRY_SIZE]!
    eor x12, x10, x11
    cbnz x12, 4b
    adrp x10, :gottprel:dispatch_searches_left
    ldr x10, [x10, :gottprel_lo12:dispatch_searches_left]
    mrs x11, tpidr_el0
    ldr w13, [x11, x10]
    subs w13, w13, 1
    str w13, [x11, x10]
    b.pl 2b
5:  RESOLVE dispatch_send_slow, \stret
END \name
.endm

.macro RESOLVING_ENTRY name, resolver, stret
FUNCTION \name
    RESOLVE \resolver, \stret
END \name
.endm

SEND objc_msgSend, 0
SEND objc_msgSend_stret, 1

// A long double is returned like any other number.
    .globl objc_msgSend_fpret, objc_msgSend_fp2ret
    .set objc_msgSend_fpret, objc_msgSend
    .set objc_msgSend_fp2ret, objc_msgSend

// The compiler calls objc_msg_lookup_super, so these two serve only hand-written sends.
RESOLVING_ENTRY objc_msgSendSuper, dispatch_super_slow, 0
RESOLVING_ENTRY objc_msgSendSuper_stret, dispatch_super_slow, 1
    .hidden cpu_forward, cpu_forward_stret
RESOLVING_ENTRY cpu_forward, dispatch_forward_slow, 0
RESOLVING_ENTRY cpu_forward_stret, dispatch_forward_slow, 1

// The compiler zeroes a result in memory, since only it knows the size.
HIDDEN_FUNCTION cpu_return_zero
    mov x0, 0
    mov x1, 0
    .irp n, 0, 1, 2, 3
    movi v\n\().2d, 0
    .endr
    ret
END cpu_return_zero

    .irp name, cpu_return_zero_stret, cpu_return_zero_fpret, cpu_return_zero_fp2ret
    .globl \name
    .hidden \name
    .set \name, cpu_return_zero
    .endr

// Makes a method of `target(void *result, id receiver, SEL selector)`.
.macro WITH_RESULT_FIRST name, target
HIDDEN_FUNCTION \name
    mov x2, x1
    mov x1, x0
    mov x0, x8
    b \target
END \name
.endm

WITH_RESULT_FIRST cpu_zero_result, dispatch_zero_result
WITH_RESULT_FIRST cpu_fail_stret, dispatch_fail_stret

#define SAVED_WORDS 16
#define SAVED_VECTORS (SAVED_WORDS + 10 * 8)
#define FRAME_SIZE (SAVED_VECTORS + 8 * 16)

.macro MOVE_ARGUMENTS pair, single
    \pair x0, x1, [sp, SAVED_WORDS]
    \pair x2, x3, [sp, SAVED_WORDS + 16]
    \pair x4, x5, [sp, SAVED_WORDS + 32]
    \pair x6, x7, [sp, SAVED_WORDS + 48]
    \single x8, [sp, SAVED_WORDS + 64]
    \pair q0, q1, [sp, SAVED_VECTORS]
    \pair q2, q3, [sp, SAVED_VECTORS + 32]
    \pair q4, q5, [sp, SAVED_VECTORS + 64]
    \pair q6, q7, [sp, SAVED_VECTORS + 96]
.endm

// Calls `IMP x17(id *receiver, SEL selector, bool stret)`, with stret in w9, and jumps to the
// answer with every argument as it was.
HIDDEN_FUNCTION resolve_and_jump
    ENTER FRAME_SIZE
    MOVE_ARGUMENTS stp, str
    add x0, sp, SAVED_WORDS
    mov w2, w9
    blr x17
    mov x17, x0
    MOVE_ARGUMENTS ldp, ldr
    LEAVE FRAME_SIZE
    br x17
END resolve_and_jump

HIDDEN_FUNCTION cpu_serve_debugger
    b debugger_serve
END cpu_serve_debugger

// With a block in x9: turns (self, _cmd) into (block, self), and leaves its function in x17.
.macro ADDRESS_BLOCK
    mov x1, x0
    mov x0, x9
    ldr x17, [x9, BLOCK_INVOKE_OFFSET]
.endm

HIDDEN_FUNCTION cpu_call_block_stret
    ADDRESS_BLOCK
    br x17
END cpu_call_block_stret

// Fills in SavedRegisters while the caller's are still untouched. The collector supplies the rest.
// Compilers keep pointers in d8 to d15 too.
FUNCTION autumn_gc_leave
    stp x19, x20, [x0]
    stp x21, x22, [x0, 16]
    stp x23, x24, [x0, 32]
    stp x25, x26, [x0, 48]
    stp x27, x28, [x0, 64]
    stp d8, d9, [x0, 80]
    stp d10, d11, [x0, 96]
    stp d12, d13, [x0, 112]
    stp d14, d15, [x0, 128]
    mov x9, sp
    stp x29, x9, [x0, 144]
    b crossing_leave
END autumn_gc_leave

HIDDEN_FUNCTION cpu_call_catching
    .cfi_personality 0x1b, cpu_catch_all // A signed 32-bit distance.
    ENTER 16
    mov x17, x0
    mov x0, x1
    blr x17
    bti j // The unwinder may come here by a jump.
    LEAVE 16
    ret
END cpu_call_catching

// This page never runs in place. Copies of it are mapped, each before a page of data.
    .section .text.trampolines, "ax", %progbits
    .balign TRAMPOLINE_PAGE_SIZE
    .globl cpu_trampoline_page
    .hidden cpu_trampoline_page
cpu_trampoline_page:
    .rept TRAMPOLINE_PAGE_SIZE / TRAMPOLINE_SIZE
1:  LANDING_PAD
    adr x16, 1b + TRAMPOLINE_PAGE_SIZE
    ldp x9, x17, [x16]
    cbnz x17, 2f // An ordinary block has no entry, and is called from here.
    ADDRESS_BLOCK
2:  br x17
    .endr

// A linker marks an image as fit for these checks only if each of its object files says so.
#define NT_GNU_PROPERTY_TYPE_0 5
#define GNU_PROPERTY_AARCH64_FEATURE_1_AND 0xC0000000
#define FEATURES_BTI_AND_PAC 3
    .section .note.gnu.property, "a", %note
    .balign 8
    .long 4, 16, NT_GNU_PROPERTY_TYPE_0
    .asciz "GNU"
    .long GNU_PROPERTY_AARCH64_FEATURE_1_AND, 4, FEATURES_BTI_AND_PAC, 0
