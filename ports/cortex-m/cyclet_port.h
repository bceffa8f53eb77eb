/* Any Cortex-M: the PMU, the DWT or SysTick. cyclet_events.h has the counter numbers. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"
#include "cyclet_thumb.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CYCLET_REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))

/* The number of the exception whose handler is running, or 0. */
CYCLET_INLINE uint32_t cyclet_exception(void)
{
    uint32_t number;

    __asm__ __volatile__("mrs %0, ipsr" : "=r"(number));
    return number;
}

/* Lets a write to a system register take effect. */
CYCLET_INLINE void cyclet_synchronize(void)
{
    __asm__ __volatile__("dsb\n\tisb" : : : "memory");
}

struct cyclet_unit;

#include "cyclet_dwt.h"
#include "cyclet_pmu.h"
#include "cyclet_systick.h"

#if CYCLET_CORTEX_M_PMU
#define CYCLET_PORT_COUNTERS 13
#define CYCLET_PORT_STAND_INS CYCLET_PMU_PAIRS
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2) X(0x100) X(0x300) X(0x700) X(0xf00) X(0x1f00)
#elif CYCLET_CORTEX_M_DWT
#define CYCLET_PORT_COUNTERS 8
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2)
#else
#define CYCLET_PORT_COUNTERS 1
#define CYCLET_PORT_QUICK_SETS(X) X(0x1)
#endif

typedef uint32_t cyclet_reading;

struct cyclet_port {
    struct cyclet_systick tick;
#if CYCLET_CORTEX_M_DWT
    struct cyclet_dwt dwt;
#endif
#if CYCLET_CORTEX_M_PMU
    struct cyclet_pmu pmu;
#endif
};

CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t primask;

    __asm__ __volatile__("mrs %0, primask\n\tcpsid i" : "=r"(primask) : : "memory");
    return primask;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    __asm__ __volatile__("msr primask, %0" : : "r"(key) : "memory");
}

/* A set never spans two units. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set,
                                              cyclet_reading now[])
{
#if CYCLET_CORTEX_M_PMU
    if (set >= CYCLET_PMU_CYCLES)
        return cyclet_pmu_read_first(&port->pmu, set, now);
#endif
#if CYCLET_CORTEX_M_DWT
    if (set != CYCLET_SYSTICK) {
        uint32_t cycles = CYCLET_DWT_CYCCNT;
        uint32_t review = set & CYCLET_DWT_BYTES ? cyclet_dwt_read_first(&port->dwt, now) & set : 0;

        now[1] = cycles;
        return CYCLET_RARELY(CYCLET_DWT_CYCCNT == cycles) ? set : review;
    }
#endif
    (void)set;
    return cyclet_systick_read_first(&port->tick, &now[0]);
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set,
                                         cyclet_reading mark[])
{
#if CYCLET_CORTEX_M_PMU
    if (set >= CYCLET_PMU_CYCLES) {
        cyclet_pmu_stop(set);
        cyclet_pmu_read_stopped(set, mark);
        return;
    }
#endif
#if CYCLET_CORTEX_M_DWT
    if (set != CYCLET_SYSTICK) {
        if (set & CYCLET_DWT_BYTES)
            cyclet_dwt_read_last(&port->dwt, mark);
        mark[1] = CYCLET_DWT_CYCCNT;
        return;
    }
#endif
    (void)set;
    cyclet_systick_read_last(&port->tick, &mark[0]);
}

#define CYCLET_PORT_READS_AGAIN 1

CYCLET_INLINE void cyclet_port_read_again(struct cyclet_port *port, uint32_t set,
                                          cyclet_reading mark[])
{
#if CYCLET_CORTEX_M_PMU
    if (set >= CYCLET_PMU_CYCLES) {
        cyclet_pmu_read_stopped(set, mark);
        return;
    }
#endif
    if (set == CYCLET_SYSTICK)
        cyclet_systick_read_again(&port->tick, &mark[0]);
    else
        cyclet_port_read_last(port, set, mark);
}

CYCLET_INLINE uint64_t cyclet_port_difference(const struct cyclet_port *port, unsigned counter,
                                              cyclet_reading from, cyclet_reading to)
{
    (void)port;
    return CYCLET_CORTEX_M_DWT && (CYCLET_DWT_BYTES >> counter & 1) ? (uint8_t)(to - from)
                                                                    : to - from;
}

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
#if CYCLET_CORTEX_M_PMU
    if (counter >= CYCLET_PMU_CYCLE_COUNTER)
        return cyclet_pmu_review(&port->pmu, counter, count);
#endif
#if CYCLET_CORTEX_M_DWT
    if (counter) {
        uint32_t doubts = cyclet_dwt_review(count);

        return doubts || counter == 1 ? doubts : CYCLET_FLAG_WRAPPED;
    }
#endif
    (void)counter, (void)count;
    return port->tick.verdict;
}

CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port)
{
#if CYCLET_CORTEX_M_PMU
    cyclet_pmu_poll(&port->pmu);
#endif
    cyclet_systick_poll(&port->tick);
}

#define CYCLET_PORT_SKIMS 1

CYCLET_INLINE bool cyclet_port_skim(struct cyclet_port *port, cyclet_reading mark[],
                                    const uint32_t *cost)
{
    return cyclet_systick_skim(&port->tick, &mark[0], cost);
}

/* SysTick's register counts down. */
CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
#if CYCLET_CORTEX_M_PMU
    if (counter >= CYCLET_PMU_CYCLE_COUNTER)
        return counter == CYCLET_PMU_CYCLE_COUNTER ? CYCLET_PMU_CCNTR : cyclet_pmu_read(counter);
#endif
#if CYCLET_CORTEX_M_DWT
    if (counter == CYCLET_DWT_INSTRUCTIONS)
        return (uint8_t)cyclet_dwt_instructions();
    if (counter)
        return CYCLET_DWT_COUNTER(counter);
#endif
    (void)counter;
    return CYCLET_SYSTICK_VAL;
}

/* No architectural register numbers the cores: with several, define CYCLET_CORTEX_M_CORE(). */
#if CYCLET_CORES > 1
CYCLET_INLINE unsigned cyclet_port_core(void)
{
    return CYCLET_CORTEX_M_CORE();
}
#endif

#ifdef __cplusplus
}
#endif

#endif
