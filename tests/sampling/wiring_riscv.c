/* The overflow interrupt of Sscofpmf where the build has it, and else the machine timer. */
/* board: cv32e40p */
#include <cyclet/counters.h>

#include "wiring.h"

volatile uint32_t wiring_interrupts;

#if CYCLET_RISCV_SSCOFPMF

const char *const wiring_event = "cycles";
#define LINE 13

static void set_timer(uint32_t steps)
{
    (void)steps;
}

#else

const char *const wiring_event = NULL;
#define LINE 7
#define MTIMECMP ((volatile uint32_t *)0x02004000U)
#define MTIME ((volatile uint32_t *)0x0200bff8U)

/* No test runs for 2^32 steps. */
static void set_timer(uint32_t steps)
{
    MTIMECMP[0] = MTIME[0] + steps;
    MTIMECMP[1] = !steps;
}

#endif

__attribute__((interrupt, aligned(256))) static void trap(void)
{
    uintptr_t address;

    __asm__ __volatile__("csrr %0, mepc" : "=r"(address));
    wiring_interrupts++;
    set_timer(cyclet_sample(address));
}

void wiring_connect(uint32_t period)
{
    set_timer(period);
    __asm__ __volatile__("csrw mtvec, %0\ncsrs mie, %1\ncsrsi mstatus, 8"
                         :
                         : "r"(trap), "r"(1UL << LINE)
                         : "memory");
}
