// Puts a file between the symbols NAME and NAME_end. A zero follows, to make text a C string.
.macro embed name, path
    .section .rodata
    .balign 8
    .globl \name, \name\()_end
\name:
    .incbin "\path"
\name\()_end:
    .byte 0
.endm

    .section .note.GNU-stack, "", %progbits
