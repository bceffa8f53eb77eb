/* Two Thumb functions of 16 bytes at 0x1000, and a long one that the linker discards. */
/* board: qemu-m3 */
__asm__(".text\n.thumb\n"
        ".irp name, f, g, cyclet_careful\n"
        ".globl \\name\n.thumb_func\n\\name: .skip 16\n.size \\name, 16\n"
        ".ifc \\name, g\n.skip 16\n.endif\n"
        ".endr");

const char cyclet_image_constant = 1;
char cyclet_image_variable;

void discarded(void);

void discarded(void)
{
    __asm__(".skip 0x2000");
}
