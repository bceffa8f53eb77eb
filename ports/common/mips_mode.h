/* For the ports of MIPS cores, whose Status registers agree on this. */
#ifndef CYCLET_MIPS_MODE_H
#define CYCLET_MIPS_MODE_H

/* EXL or ERL means kernel mode, whatever the KSU field says. */
CYCLET_INLINE unsigned cyclet_mips_mode(void)
{
    uint32_t status;

    __asm__ __volatile__("mfc0 %0, $12" : "=r"(status));
    if ((status & 0x06) || !(status & 0x18))
        return CYCLET_KERNEL;
    return status & 0x10 ? CYCLET_USER : CYCLET_HYPERVISOR;
}

#endif
