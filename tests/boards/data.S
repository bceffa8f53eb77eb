/* For objects.cpp. FORTY comes from the command line. */
        .section .rodata
        .globl  from_assembly
from_assembly:
        .byte   FORTY

        .section .note.GNU-stack, ""
