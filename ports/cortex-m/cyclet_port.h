/* Any Cortex-M: the PMU, the DWT or SysTick. cyclet_events.h has the counter numbers. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/readings.h"
#include "cyclet_events.h"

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
#include "cyclet_witness.h"

#if CYCLET_CORTEX_M_PMU
#define CYCLET_PORT_COUNTERS 13
#define CYCLET_PORT_STAND_INS CYCLET_PMU_PAIRS
#define CYCLET_PORT_GUARDED CYCLET_PMU_PAIRS
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2) X(0x100) X(0x300) X(0x700) X(0xf00)
#define CYCLET_PORT_CYCLE_COUNTERS CYCLET_CORTEX_M_CLOCKS
#elif CYCLET_CORTEX_M_DWT
#define CYCLET_PORT_COUNTERS 8
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x2)
#define CYCLET_PORT_CYCLE_COUNTERS (CYCLET_SYSTICK | CYCLET_DWT_CYCLES)
#else
#define CYCLET_PORT_COUNTERS 1
#define CYCLET_PORT_QUICK_SETS(X) X(0x1)
#define CYCLET_PORT_CYCLE_COUNTERS CYCLET_SYSTICK
#endif

#define CYCLET_PORT_FIXED (!CYCLET_CORTEX_M_PMU)

/* On an external clock, and under an emulator. */
#define CYCLET_PORT_COARSE CYCLET_SYSTICK

#define CYCLET_PORT_SEEN_TO_MOVE CYCLET_DWT_CYCLES

/* SysTick answers for itself, and for the cycle counter. */
#define CYCLET_PORT_WITNESSED CYCLET_PORT_CYCLE_COUNTERS

#define CYCLET_PORT_TICKLESS 1
#define CYCLET_PORT_TIMER_CYCLES 1
#define CYCLET_CYCLES_CODE 0x11

/* See timer.c. */
struct cyclet_timer_witness {
    uint32_t value;  /* CYCCNT or VAL, at the last gate */
    uint32_t period; /* SysTick's while it is believed, or 0 */
    bool has_cycles, begun, polled, disturbed;
};

/* Takes the place of cyclet_port_witness while a kernel sets SysTick anew; see sleep.c. */
struct cyclet_port;
typedef uint32_t cyclet_stand_in(struct cyclet_port *port, uint64_t *count);

struct cyclet_port {
    struct cyclet_systick tick;
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
#if CYCLET_CORTEX_M_DWT
    struct cyclet_witness witness;
    struct cyclet_dwt dwt;
#endif
#if CYCLET_CORTEX_M_PMU
    struct cyclet_pmu pmu;
#endif
    struct cyclet_timer_witness timer;
    cyclet_stand_in *stand_in; /* or NULL */
};

/* Opens the PMU or the DWT. False if there is neither. */
bool cyclet_open_counters(struct cyclet_port *port, struct cyclet_unit *unit);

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
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
#if CYCLET_CORTEX_M_PMU
    if (set >= CYCLET_PMU_CYCLES)
        return cyclet_pmu_read_first(&port->pmu, set, port->readings);
#endif
#if CYCLET_CORTEX_M_DWT
    if (set != CYCLET_SYSTICK) {
        uint32_t cycles = CYCLET_DWT_CYCCNT;
        uint32_t review =
            set & CYCLET_DWT_BYTES ? cyclet_dwt_read_first(&port->dwt, port->readings) & set : 0;

        port->readings[1].first = cycles;
        return CYCLET_RARELY(CYCLET_DWT_CYCCNT == cycles) ? set : review;
    }
#endif
    (void)set;
    return cyclet_systick_read_first(&port->tick, port->readings);
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
#if CYCLET_CORTEX_M_PMU
    if (set >= CYCLET_PMU_CYCLES) {
        cyclet_pmu_read_last(&port->pmu, set, port->readings);
        return;
    }
#endif
#if CYCLET_CORTEX_M_DWT
    if (set != CYCLET_SYSTICK) {
        if (set & CYCLET_DWT_BYTES)
            cyclet_dwt_read_last(&port->dwt, port->readings);
        port->readings[1].last = CYCLET_DWT_CYCCNT;
        return;
    }
#endif
    (void)set;
    cyclet_systick_read_last(&port->tick, port->readings);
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
    (void)port, (void)counter, (void)count;
    return 0;
}

CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
#if CYCLET_CORTEX_M_PMU
    cyclet_pmu_poll(&port->pmu);
#endif
    if (measuring)
        return;
    if (port->tick.signal)
        (void)cyclet_systick_count(&port->tick, port->readings);
    else if (cyclet_exception() == CYCLET_SYSTICK_HANDLER)
        port->tick.handler_polls = true;
}

CYCLET_INLINE bool cyclet_port_witness_poll(struct cyclet_port *port, const void *site)
{
    if (port->tick.signal)
        return cyclet_systick_poll(&port->tick, site);
#if CYCLET_CORTEX_M_DWT
    return cyclet_witness_poll(&port->witness);
#else
    return false;
#endif
}

CYCLET_INLINE uint32_t cyclet_port_witness(struct cyclet_port *port, unsigned counter,
                                           uint64_t *count)
{
    if (port->stand_in)
        return port->stand_in(port, count);
#if CYCLET_CORTEX_M_DWT
    if (counter)
        return cyclet_witness_check(&port->witness, count);
#endif
    (void)counter, (void)count;
    return cyclet_systick_verdict(&port->tick);
}

CYCLET_INLINE void cyclet_port_await_witness(struct cyclet_port *port)
{
    port->stand_in = NULL;
#if CYCLET_CORTEX_M_DWT
    port->witness.period = 0;
    port->witness.disagreed = false;
#endif
    if (port->tick.signal)
        cyclet_systick_await_tick(&port->tick);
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
