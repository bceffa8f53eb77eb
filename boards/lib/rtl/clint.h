/* The timer and software interrupt of the RISC-V test benches. They have the addresses of the CLINT
 * on QEMU's virt machine; mtime counts cycles. */
#ifndef BOARD_RTL_CLINT_H
#define BOARD_RTL_CLINT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One data transfer, to the CLINT or else as in machine.h. Returns the word that was read. Neither
 * core traps on a bus error, so the run ends with a message if nothing answers. */
uint32_t clint_or_machine(uint32_t address, bool write, uint32_t word, unsigned lanes);

/* Call it once in each cycle. */
void clint_tick(void);

bool clint_software_irq(void);
bool clint_timer_irq(void);

#ifdef __cplusplus
}
#endif

#endif
