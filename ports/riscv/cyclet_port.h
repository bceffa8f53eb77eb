/* RISC-V, 32 and 64 bit. Register facts are from the privileged specification, version 1.12. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

/* The mode that the code runs in: 'M', 'S' or 'U'. Below machine mode the counters are read through
 * their read-only views, and firmware must have enabled them. User mode cannot mask interrupts:
 * give it a CYCLET_LOCK, unless no handler or other task calls cyclet. */
#ifndef CYCLET_RISCV_MODE
#define CYCLET_RISCV_MODE 'M'
#endif

/* Spelt with .insn, so that it assembles whether or not -march names Zicsr. The immediate is
 * signed. */
#define CYCLET_CSR_(operation, to, csr, from) \
    __asm__ __volatile__(".insn i 0x73, " #operation ", %0, %z2, %1" \
                         : "=r"(to) \
                         : "i"(((csr) ^ 0x800) - 0x800), "rJ"(from) \
                         : "memory")
#define CYCLET_CSR_READ(to, csr) \
    __asm__ __volatile__(".insn i 0x73, 2, %0, x0, %1" : "=r"(to) : "i"(((csr) ^ 0x800) - 0x800))

/* MIE is bit 3 of mstatus, and SIE bit 1 of sstatus. */
#define CYCLET_RISCV_STATUS (CYCLET_RISCV_MODE == 'M' ? 0x300 : 0x100)
#define CYCLET_RISCV_ENABLE (CYCLET_RISCV_MODE == 'M' ? 8 : 2)

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status = 0;

#if CYCLET_RISCV_MODE != 'U'
    __asm__ __volatile__(".insn i 0x73, 7, %0, x%2, %1\nandi %0, %0, %2"
                         : "=r"(status)
                         : "i"(CYCLET_RISCV_STATUS), "i"(CYCLET_RISCV_ENABLE)
                         : "memory");
#endif
    return status;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
#if CYCLET_RISCV_MODE != 'U'
    CYCLET_CSR_(2, key, CYCLET_RISCV_STATUS, key);
#endif
    (void)key;
}

#ifdef CYCLET_RISCV_ESP32_
#include "counters_esp32.h"
#else
#include "counters_standard.h"
#endif

#include "../common/no_poll.h"

/* Define CYCLET_RISCV_CORE_NUMBER() where mhartid cannot be read, or does not count from 0. */
CYCLET_INLINE unsigned cyclet_port_core(void)
{
#ifdef CYCLET_RISCV_CORE_NUMBER
    return CYCLET_RISCV_CORE_NUMBER();
#else
    uintptr_t hart;

    CYCLET_CSR_READ(hart, 0xf14);
    return (unsigned)hart;
#endif
}

#endif
