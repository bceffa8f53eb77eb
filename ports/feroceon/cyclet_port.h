/* Marvell Feroceon and PJ1, in a privileged mode. Register facts are from Marvell's Kirkwood HAL
 * (mvCpuCntrs.h, mvCpuL2Cntrs.c) and its PJ1 profiler (pmu_pj1.c). */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "../common/readings.h"
#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 6
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3) X(0xf)
#define CYCLET_PORT_GUARDED UINT32_MAX
#define CYCLET_PORT_WIDE UINT32_MAX

/* ARMv5's Thumb reaches neither CP15 nor CPSR, so it steps into ARM state and back. */
#ifdef __thumb__
#define CYCLET_IN_ARM_(code) \
    "adr r3, 1f\nbx r3\n.balign 4\n.arm\n1: " code "\nadd r3, pc, #1\nbx r3\n.thumb"
#define CYCLET_ARM_CLOBBERS_ "memory", "r3"
#else
#define CYCLET_IN_ARM_(code) code
#define CYCLET_ARM_CLOBBERS_ "memory"
#endif

#define CYCLET_CP15_READ_(to, opc1, registers, opc2) \
    __asm__ __volatile__(CYCLET_IN_ARM_("mrc p15, %c1, %0, " registers ", %c2") \
                         : "=r"(to) \
                         : "i"(opc1), "i"(opc2) \
                         : CYCLET_ARM_CLOBBERS_)

/* The L2 unit has the core's layout, under opc1 6. */
#define CYCLET_FEROCEON_OPC1_(n) ((n) < 4 ? 0 : 6)
#define CYCLET_FEROCEON_LOW_(to, n) \
    CYCLET_CP15_READ_(to, CYCLET_FEROCEON_OPC1_(n), "c15, c13", (n) % 4 * 2)
#define CYCLET_FEROCEON_HIGH_(to, n) \
    CYCLET_CP15_READ_(to, CYCLET_FEROCEON_OPC1_(n), "c15, c13", (n) % 4 * 2 + 1)

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t highs[CYCLET_PORT_COUNTERS]; /* at the last first read */
    uint32_t moving;                      /* the counters that have been seen to count */
    uint32_t interrupting;                /* those programmed to interrupt, on a PJ1 */
    uint32_t controls[CYCLET_PORT_COUNTERS];
};

/* Masks IRQ and FIQ. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status, masked;

    __asm__ __volatile__(CYCLET_IN_ARM_("mrs %0, cpsr\norr %1, %0, #0xc0\nmsr cpsr_c, %1")
                         : "=r"(status), "=r"(masked)
                         :
                         : CYCLET_ARM_CLOBBERS_);
    return status;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    __asm__ __volatile__(CYCLET_IN_ARM_("msr cpsr_c, %0") : : "r"(key) : CYCLET_ARM_CLOBBERS_);
}

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t review = set & CYCLET_FEROCEON_L2 & ~port->moving;
    uint32_t high;

#define CYCLET_STEP_(n) CYCLET_FEROCEON_LOW_(port->readings[n].first, n)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) \
    CYCLET_FEROCEON_HIGH_(high, n); \
    review |= cyclet_note_high(port->highs, n, high)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    return review;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
#define CYCLET_STEP_(n) CYCLET_FEROCEON_LOW_(port->readings[n].last, n)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
}

/* A start cannot try the L2 unit's counters, so their 0 is believed only once they have counted. */
CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    if (*count)
        port->moving |= UINT32_C(1) << counter;
    return port->moving >> counter & 1 ? 0 : CYCLET_FLAG_STOPPED;
}

void cyclet_port_poll(struct cyclet_port *port, bool measuring);

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_FEROCEON_LOW_(value, n)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

#endif
