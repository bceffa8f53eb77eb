/* Marvell Feroceon and PJ1, in a privileged mode. Register facts are from Marvell's Kirkwood HAL
 * (mvCpuCntrs.h, mvCpuL2Cntrs.c) and its PJ1 profiler (pmu_pj1.c). */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 6
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3) X(0xf)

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

typedef struct {
    uint32_t low, high;
} cyclet_reading;

struct cyclet_port {
    uint32_t moving;       /* the counters that have been seen to count */
    uint32_t interrupting; /* those programmed to interrupt, on a PJ1 */
    uint32_t controls[CYCLET_PORT_COUNTERS];
};

/* Masks IRQ. An FIQ handler must not call cyclet, unless a CYCLET_LOCK masks that too. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status, masked;

    __asm__ __volatile__(CYCLET_IN_ARM_("mrs %0, cpsr\norr %1, %0, #0x80\nmsr cpsr_c, %1")
                         : "=r"(status), "=r"(masked)
                         :
                         : CYCLET_ARM_CLOBBERS_);
    return status;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    __asm__ __volatile__(CYCLET_IN_ARM_("msr cpsr_c, %0") : : "r"(key) : CYCLET_ARM_CLOBBERS_);
}

/* Nothing latches the halves. Here a retry would be charged to the region, so the low halves are
 * read once, and a carry since then is taken off the high half. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set,
                                              cyclet_reading now[])
{
    uint32_t later;

    (void)port;
#define CYCLET_STEP_(n) CYCLET_FEROCEON_LOW_(now[n].low, n)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) \
    CYCLET_FEROCEON_HIGH_(now[n].high, n); \
    CYCLET_FEROCEON_LOW_(later, n); \
    if (CYCLET_RARELY(later < now[n].low)) { \
        CYCLET_FEROCEON_HIGH_(now[n].high, n); \
        now[n].high--; \
    }
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    return 0;
}

/* High, low, high. A change starts the whole set again, so that the reads which count are always
 * followed by the same instructions. */
CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set,
                                         cyclet_reading mark[])
{
    uint32_t high, low, later;

    (void)port;
again:
#define CYCLET_STEP_(n) \
    CYCLET_FEROCEON_HIGH_(high, n); \
    CYCLET_FEROCEON_LOW_(low, n); \
    CYCLET_FEROCEON_HIGH_(later, n); \
    if (CYCLET_RARELY(later != high)) \
        goto again; \
    mark[n].low = low; \
    mark[n].high = high
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
}

CYCLET_INLINE uint64_t cyclet_feroceon_join(cyclet_reading reading)
{
    return (uint64_t)reading.high << 32 | reading.low;
}

CYCLET_INLINE uint64_t cyclet_port_difference(const struct cyclet_port *port, unsigned counter,
                                              cyclet_reading from, cyclet_reading to)
{
    (void)port, (void)counter;
    return cyclet_feroceon_join(to) - cyclet_feroceon_join(from);
}

#include "../common/no_review.h"

void cyclet_port_poll(struct cyclet_port *port);

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_FEROCEON_LOW_(value, n)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

#endif
