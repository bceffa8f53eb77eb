/* board: qemu-m3 */
void known(void);
void conditional(void);

int main(void)
{
    known();
#ifdef __thumb__
    conditional();
#endif
    return 7;
}
