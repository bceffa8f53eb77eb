/* A linker script such as a chip's vendor gives, for newlib. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0, LENGTH = 512K
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 128K
}
SECTIONS
{
    .text : { KEEP(*(.isr_vector)) *(.text*) KEEP(*(.init)) KEEP(*(.fini)) *(.rodata*) } >FLASH
    .ARM.exidx : { *(.ARM.exidx*) } >FLASH
    .data : { *(.ramfunc) *(.data*) } >RAM
    .bss : { __bss_start__ = .; *(.bss*) *(COMMON) __bss_end__ = .; } >RAM
    end = .;
    __end__ = .;
}
