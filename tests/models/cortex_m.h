/* The Cortex-M registers that the tests use. Source: CMSIS. */
#ifndef CORTEX_M_H
#define CORTEX_M_H

#include "check.h"

#define WORD(address) (*(volatile uint32_t *)(address))
#define BYTE(address) (*(volatile uint8_t *)(address))
#define DWT(offset) WORD(0xE0001000 + (offset))
#define PMU(offset) WORD(0xE0003000 + (offset))
#define CPUID WORD(0xE000ED00)
#define ICSR WORD(0xE000ED04)
#define SHCSR WORD(0xE000ED24)
#define DFSR WORD(0xE000ED30)
#define DEMCR WORD(0xE000EDFC)
#define TRCENA (1u << 24)

#define MRS(name) \
    ({ \
        uint32_t word; \
        __asm__ volatile("mrs %0, " #name : "=r"(word)); \
        word; \
    })
#define MSR(name, value) __asm__ volatile("msr " #name ", %0\nisb" : : "r"(value) : "memory")

#endif
