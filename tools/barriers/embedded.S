// The files that the stage carries inside itself, each as a C string.
.macro embed name, path
    .globl \name
\name:
    .incbin "\path"
    .byte 0
.endm

    .section .rodata
    embed embedded_fast_paths, INLINED_PATH
    embed embedded_known_functions, KNOWN_PATH

    .section .note.GNU-stack, "", %progbits
