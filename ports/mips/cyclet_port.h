/* MIPS32 release 2, in kernel mode or with Status.CU0. Register facts are from Linux 6.1
 * (mipsregs.h, perf_event_mipsxx.c). */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "cyclet_events.h"

#ifdef __mips16
#error "MIPS16 cannot reach CP0: build cyclet, and files that use counters.h, with -mno-mips16"
#endif

/* 1 makes every counter interrupt at bit 31. The handler calls cyclet_poll, and no tick is needed.
 */
#ifndef CYCLET_MIPS_INTERRUPT
#define CYCLET_MIPS_INTERRUPT 0
#endif

#define CYCLET_MIPS_UNIT_COUNTERS 4
#define CYCLET_PORT_COUNTERS 5
#define CYCLET_PORT_INTERRUPT_BIT 31U
#define CYCLET_PORT_MODES 1
#define CYCLET_PORT_GUARDED 0x1fU
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3) X(0xf)

#define CYCLET_CP0_READ_(to, number, select) \
    __asm__ __volatile__("mfc0 %0, $%1, %2" : "=r"(to) : "i"(number), "i"(select) : "memory")

/* Counter n is at select 2n + 1 of register 25. Count is register 9. */
#define CYCLET_MIPS_READ_(to, n) \
    CYCLET_CP0_READ_(to, (n) < CYCLET_MIPS_UNIT_COUNTERS ? 25 : 9, \
                     (n) < CYCLET_MIPS_UNIT_COUNTERS ? 2 * (n) + 1 : 0)

#define CYCLET_MIPS_CAUSE_TI (UINT32_C(1) << 30)

#include "../common/counts.h"

/* A counter that is this much ahead of the time that has passed has been written. */
#define CYCLET_MIPS_SLACK 4096U

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];

    /* The counters keep no record of a wrap or a write, so the timer is the witness: Count and
     * Cause at the last read, and for a review, the steps before it and whether the timer fired in
     * them. */
    uint32_t count, cause;
    uint32_t steps, fired;

    uint32_t cycles_per_step;
    uint32_t moving;   /* the counters that have been seen to count */
    uint32_t sampling; /* the one whose request a poll leaves standing */
    uint32_t threaded; /* those that a 34K's other threads may add to, or take */
    const struct cyclet_cpu *cpu;
    uint32_t controls[CYCLET_MIPS_UNIT_COUNTERS];
    uint64_t carried[CYCLET_MIPS_UNIT_COUNTERS]; /* what polls have taken out of bit 31 */
};

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t status;

    __asm__ __volatile__("di %0\nehb" : "=r"(status) : : "memory");
    return status;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    uintptr_t status;

    __asm__ __volatile__("mfc0 %0, $12\nins %0, %1, 0, 1\nmtc0 %0, $12\nehb"
                         : "=&r"(status)
                         : "r"(key)
                         : "memory");
}

/* Count takes several cycles to a step, and its reading is in cycles. */
CYCLET_INLINE void cyclet_mips_read(struct cyclet_port *port, uint32_t set, bool first)
{
#define CYCLET_TO_(n) (*(first ? &port->readings[n].first : &port->readings[n].last))
#define CYCLET_STEP_(n) CYCLET_MIPS_READ_(CYCLET_TO_(n), n)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
#define CYCLET_STEP_(n) CYCLET_TO_(n) += (uint32_t)port->carried[(n) % CYCLET_MIPS_UNIT_COUNTERS]
    CYCLET_EACH_COUNTER(CYCLET_MIPS_INTERRUPT ? set & ~CYCLET_MIPS_COUNT : 0, CYCLET_STEP_);
#undef CYCLET_STEP_
    if (set & CYCLET_MIPS_COUNT)
        CYCLET_TO_(CYCLET_MIPS_UNIT_COUNTERS) *= port->cycles_per_step;
#undef CYCLET_TO_
}

CYCLET_INLINE void cyclet_mips_note_timer(struct cyclet_port *port)
{
    uint32_t count, cause;

    CYCLET_CP0_READ_(count, 9, 0);
    CYCLET_CP0_READ_(cause, 13, 0);
    port->count = count;
    port->cause = cause;
}

/* Even at four events a cycle and four cycles a step, nothing wraps in under 2^28 steps, and
 * nothing counts more than 16 in a step. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    cyclet_mips_read(port, set, true);

    uint32_t count = port->count;
    uint32_t cause = port->cause;
    cyclet_mips_note_timer(port);
    uint32_t steps = port->count - count;
    uint32_t fired = port->cause & ~cause & CYCLET_MIPS_CAUSE_TI;
    uint32_t counts = cyclet_counts_ored(port->readings, set & ~CYCLET_MIPS_COUNT);
    if (!CYCLET_RARELY(steps >> 28 | fired | port->threaded) &&
        !CYCLET_RARELY(counts >> 4 > steps + CYCLET_MIPS_SLACK / 16))
        return 0;
    port->steps = steps;
    port->fired = fired;
    return set;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    cyclet_mips_note_timer(port);
    cyclet_mips_read(port, set, false);
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);
void cyclet_port_poll(struct cyclet_port *port, bool measuring);

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_MIPS_READ_(value, n)
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

/* EBase.CPUNum. */
CYCLET_INLINE unsigned cyclet_port_core(void)
{
    unsigned base;

    CYCLET_CP0_READ_(base, 15, 1);
    return base & 0x3ff;
}

#endif
