/* Polls from Compare, well before a 31-bit counter can overflow. */
/* board: qemu-74k */
#include "runtime.h"

#define PERIOD (UINT32_C(1) << 28)

enum {
    CAUSE_CODE = 0x7c,
    CAUSE_TIMER = 1 << 15
};

void board_exception(uint32_t cause, uint32_t address);
void board_poll(void);

/* Weak, for programs that are built without the library. */
__attribute__((weak)) void cyclet_poll(void);

__attribute__((weak)) void board_poll(void)
{
    if (cyclet_poll)
        cyclet_poll();
}

__attribute__((constructor(101))) static void set_compare(void)
{
    uint32_t count;

    __asm__ volatile("mfc0 %0, $9" : "=r"(count));
    __asm__ volatile("mtc0 %0, $11" : : "r"(count + PERIOD));
}

void board_exception(uint32_t cause, uint32_t address)
{
    if ((cause & (CAUSE_CODE | CAUSE_TIMER)) != CAUSE_TIMER)
        board_trap(cause, address);
    set_compare();
    board_poll();
}
