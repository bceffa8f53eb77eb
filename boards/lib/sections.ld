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
        KEEP(*(.preinit_array))
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*)))
        KEEP(*(.init_array .ctors))
        board_init_end = .;
    } > CODE

    .fini_array : ALIGN(8) {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
        __fini_array_end = .;
    } > CODE

    /* The first values of thread-local variables, such as errno. Their one copy is board_tls. */
    .tdata ALIGN(64) : { *(.tdata .tdata.*) } > CODE
    .tbss : { *(.tbss .tbss.* .tcommon) } > CODE
    board_tls_image = ADDR(.tdata);
    board_tls_image_end = ADDR(.tdata) + SIZEOF(.tdata);
    board_tls_align = MAX(ALIGNOF(.tdata), ALIGNOF(.tbss));
    __arm32_tls_tcb_offset = MAX(8, board_tls_align);
    __arm64_tls_tcb_offset = MAX(16, board_tls_align);

    .data : ALIGN(8) {
        board_data_start = .;
        *(.ramfunc .ramfunc.* .data .data.*)
        PROVIDE(__global_pointer$ = . + 0x800);
        _gp = . + 0x7ff0;
        *(.got.plt .igot.plt .got .sdata .sdata.*)
        . = ALIGN(8);
        board_data_end = .;
    } > RAM AT > CODE
    board_data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        board_bss_start = .;
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(MAX(8, board_tls_align));
        board_tls = .;
        . += SIZEOF(.tdata) + board_tls_align + SIZEOF(.tbss);
        . = ALIGN(8);
        board_bss_end = .;
    } > RAM AT > RAM

    .noinit (NOLOAD) : ALIGN(16) {
        *(.noinit .noinit.*)
        board_noinit_end = .;
    } > RAM AT > RAM

    /* The stack has all the RAM that is left, but for what malloc takes from the bottom. */
    board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
    ASSERT(board_noinit_end + 64K <= board_stack_top, "less than 64 KiB is left for the stack")
    __heap_start = board_noinit_end;
    __heap_end = board_stack_top - MAX(64K, (board_stack_top - board_noinit_end) / 4);

    /DISCARD/ : { *(.eh_frame .ARM.exidx* .ARM.extab* .dtors* .reginfo .MIPS.abiflags) }
}
