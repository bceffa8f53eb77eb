#include "clint.h"

#include <err.h>
#include <stddef.h>

#include "machine.h"

enum {
    MSIP = 0x02000000,
    MTIMECMP = 0x02004000,
    MTIME = 0x0200bff8,
    TRAP_STATUS = 125
};

static uint64_t msip, mtime, mtimecmp = UINT64_MAX;

uint32_t clint_or_machine(uint32_t address, bool write, uint32_t word, unsigned lanes)
{
    const uint32_t pair = address & ~7u, shift = (address & 4) * 8;
    uint64_t *reg = pair == MSIP       ? &msip
                    : pair == MTIMECMP ? &mtimecmp
                    : pair == MTIME    ? &mtime
                                       : NULL;

    if (reg) {
        if (write)
            *reg = (*reg & ~((uint64_t)UINT32_MAX << shift)) | (uint64_t)word << shift;
        return (uint32_t)(*reg >> shift);
    }
    if (!(write ? machine_write(address, word, lanes) : machine_read(address, &word)))
        errx(TRAP_STATUS, "unexpected trap: nothing answers at address 0x%x", address);
    return word;
}

void clint_tick(void)
{
    mtime++;
}

bool clint_software_irq(void)
{
    return msip & 1;
}

bool clint_timer_irq(void)
{
    return mtime >= mtimecmp;
}
