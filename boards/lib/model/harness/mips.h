/* What the MIPS32 cores and the Emotion Engine share. The emulator always runs in kernel mode and
 * never sees a CP0 instruction; all of CP0 is modelled. */
#ifndef MIPS_H
#define MIPS_H

#include "machine.h"

extern const struct core mips_core;
extern const struct unit mips74k_unit, ee_unit;

/* mips.c */
void mips_run(const char *image);

/* mips_cp0.c */

/* In the order of the mode bits of both counter units. */
enum mips_mode {
    MIPS_EXL,
    MIPS_KERNEL,
    MIPS_SUPERVISOR,
    MIPS_USER,
    MIPS_ERL
};

enum mips_mode cp0_mode(void);
void cp0_reset(void);
void cp0_require_access(void);
uint32_t cp0_read(unsigned reg, unsigned select);
void cp0_write(unsigned reg, unsigned select, uint32_t value);
/* As di and ei do. Gives Status as it was. */
uint32_t cp0_enable_interrupts(bool enable);
uint32_t cp0_hardware_register(unsigned number);
void cp0_syscall(uint32_t pc);
void cp0_eret(void);
void cp0_leave_named_handler(void);

/* Register 25 of each unit, and whether the unit asks for its exception. */

uint32_t mips74k_read(unsigned select);
void mips74k_write(unsigned select, uint32_t value);
bool mips74k_overflowed(void);

uint32_t ee_read(unsigned select);
void ee_write(unsigned select, uint32_t value);
bool ee_overflowed(void);

#endif
