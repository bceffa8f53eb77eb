/* The special-purpose registers, for programs on the mor1kx board that have handlers of their own.
 * It shares nothing with the port. Source: OpenRISC 1000 Architecture Manual 1.4. */
#ifndef MOR1KX_H
#define MOR1KX_H

#include <stdint.h>

#define SPR_PCCFGR 0x8
#define SPR_SR 0x11
#define SPR_EPCR 0x20
#define SPR_ESR 0x40
#define SPR_PCCR(n) (0x3800U + (n))
#define SPR_PCMR(n) (0x3808U + (n))
#define SPR_TTMR 0x5000
#define SPR_TTCR 0x5001

#define SR_TICK 0x2U

#define TTMR_MATCH 0x0fffffffU
#define TTMR_PENDING 0x10000000U
#define TTMR_INTERRUPT 0x20000000U
#define TTMR_RESTART 0x40000000U
#define TTMR_ONE_SHOT 0x80000000U
#define TTMR_CONTINUOUS 0xc0000000U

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
