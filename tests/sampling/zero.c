/* Functions of one size. The linker keeps `fast` at address 0, as in ITCM, and discards the two
 * around it, whose lines it also leaves at 0. */
/* board: qemu-m3 */
volatile int cyclet_image_constant, cyclet_image_variable;

void before(void)
{
    cyclet_image_variable = 1;
}

void fast(void)
{
    cyclet_image_variable = 2;
}

void after(void)
{
    cyclet_image_variable = 3;
}

void cyclet_image_code(void)
{
    for (int i = 0; i < 9; i++)
        fast();
}

void longer(void)
{
    for (int i = 0; i < 9; i++)
        cyclet_image_variable += cyclet_image_constant / (i + 1);
}
