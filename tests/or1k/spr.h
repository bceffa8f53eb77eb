/* The registers as the OpenRISC 1000 Architecture Manual 1.4 gives them, apart from the port. */
#ifndef TESTS_SPR_H
#define TESTS_SPR_H

#include <stdint.h>

#define SPR_SR 0x11
#define SPR_ESR 0x40
#define SPR_PCCR(n) (0x3800U + (n))
#define SPR_PCMR(n) (0x3808U + (n))
#define SPR_TTMR 0x5000
#define SPR_TTCR 0x5001

#define LOADS(count) __asm__ volatile(".rept " #count "\nl.lwz r11, 0(r1)\n.endr" : : : "r11")
#define STORES(count) __asm__ volatile(".rept " #count "\nl.sw -128(r1), r0\n.endr")

static inline uint32_t spr_get(uint32_t spr)
{
    uint32_t value;

    __asm__ volatile("l.mfspr %0, %1, 0" : "=r"(value) : "r"(spr) : "memory");
    return value;
}

static inline void spr_set(uint32_t spr, uint32_t value)
{
    __asm__ volatile("l.mtspr %0, %1, 0" : : "r"(spr), "r"(value) : "memory");
}

#endif
