/* The layout of every bare-metal image; memory_map in build.sh supplies the addresses. */
MEMORY
{
    CODE : ORIGIN = board_code_origin, LENGTH = board_code_size
    RAM : ORIGIN = board_ram_origin, LENGTH = board_ram_size
}

ENTRY(board_reset)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
    } > CODE

    .rodata : ALIGN(8) { *(.rodata .rodata.* .srodata .srodata.*) } > CODE

    .init_array : ALIGN(8) {
        board_init_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*)))
        KEEP(*(.init_array .ctors))
        board_init_end = .;
    } > CODE

    .data : ALIGN(8) {
        board_data_start = .;
        *(.ramfunc .ramfunc.* .data .data.*)
        PROVIDE(__global_pointer$ = . + 0x800);
        PROVIDE(_gp = . + 0x7ff0);
        *(.got .sdata .sdata.*)
        . = ALIGN(8);
        board_data_end = .;
    } > RAM AT > CODE
    board_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        board_bss_start = .;
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(8);
        board_bss_end = .;
    } > RAM AT > RAM

    .noinit (NOLOAD) : ALIGN(16) {
        *(.noinit .noinit.*)
        board_noinit_end = .;
    } > RAM AT > RAM

    /* The stack has all the RAM that is left. */
    board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
    ASSERT(board_noinit_end + 64K <= board_stack_top, "less than 64 KiB is left for the stack")

    /DISCARD/ : { *(.eh_frame .ARM.exidx* .ARM.extab* .fini_array* .dtors* .reginfo .MIPS.abiflags) }
}
