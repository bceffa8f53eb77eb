/* See image.h. The build names the file. */
    .section .rodata
    .globl plugin_image, plugin_image_end
plugin_image:
    .incbin PLUGIN_FILE
plugin_image_end:
    .section .note.GNU-stack, "", %progbits
