/* Machine mode, and the boards' CLINT. */
#ifndef RISCV_H
#define RISCV_H

#include <stdint.h>

#define MSIP ((volatile uint32_t *)0x02000000U)
#define MTIMECMP ((volatile uint32_t *)0x02004000U)
#define MTIME ((volatile uint32_t *)0x0200bff8U)

#define MIE_SOFTWARE 0x8U
#define MIE_TIMER 0x80U
#define MSTATUS_MIE 0x8U

#define ZICSR(code) ".option push\n.option arch, +zicsr\n" code "\n.option pop\n"
#define CSR_READ(csr, to) __asm__ volatile(ZICSR("csrr %0, " #csr) : "=r"(to) : : "memory")
#define CSR_WRITE(csr, value) __asm__ volatile(ZICSR("csrw " #csr ", %0") : : "r"(value) : "memory")
#define CSR_SET(csr, bits) __asm__ volatile(ZICSR("csrs " #csr ", %0") : : "r"(bits) : "memory")

#endif
