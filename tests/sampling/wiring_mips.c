/* Comes between the board's vector and its handler: link with --wrap=board_exception. Source:
 * Linux 6.1, mipsregs.h. */
/* board: model-74k */
#include "wiring.h"

#define CAUSE_PCI (1U << 26)

const char *const wiring_event = "cycles";
volatile uint32_t wiring_interrupts;

void __real_board_exception(uint32_t cause, uint32_t epc);
void __wrap_board_exception(uint32_t cause, uint32_t epc);

void __wrap_board_exception(uint32_t cause, uint32_t epc)
{
    if (cause & CAUSE_PCI) {
        wiring_interrupts++;
        (void)cyclet_sample(epc);
    } else {
        __real_board_exception(cause, epc);
    }
}

/* IntCtl names the counters' line. */
void wiring_connect(uint32_t period)
{
    uint32_t lines, status;

    (void)period;
    __asm__ __volatile__("mfc0 %0, $12, 1\nmfc0 %1, $12" : "=r"(lines), "=r"(status));
    __asm__ __volatile__("mtc0 %0, $12\nehb" : : "r"(status | 0x100U << (lines >> 26 & 7)));
}
