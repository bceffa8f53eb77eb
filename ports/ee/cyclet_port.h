/* The Emotion Engine, in kernel mode or with Status.CU0. Register facts are from Sony's Linux 2.2.1
 * (r5900_perf_counter.h, r5900_perf.S) and ps2autotests.
 *
 * Bit 31 of a counter raises an exception that nothing masks. So a gate stops the counters as it is
 * entered, and starts them from 0 as it is left: outside regions they stand still. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "cyclet_events.h"

/* 1 takes unfiltered cycles from Count, which raises nothing and leaves both counters free. */
#ifndef CYCLET_EE_CYCLES_FROM_COUNT
#define CYCLET_EE_CYCLES_FROM_COUNT 0
#endif

#define CYCLET_EE_PCR_COUNTERS 2
#define CYCLET_PORT_COUNTERS 3
#define CYCLET_PORT_RESTS 1
#define CYCLET_PORT_MODES 1
#define CYCLET_PORT_GUARDED CYCLET_EE_COUNT
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3)

#define CYCLET_COP0_READ_(to, number) \
    __asm__ __volatile__("mfc0 %0, $" #number : "=r"(to) : : "memory")
#define CYCLET_EE_READ_PCR_(to, n) \
    __asm__ __volatile__("mfpc %0, %1" : "=r"(to) : "i"((n)&1) : "memory")

/* Every write needs sync.p straight after it. */
#define CYCLET_EE_WRITE_(operation, n, value) \
    __asm__ __volatile__(operation " %z0, %1\nsync.p" : : "Jr"(value), "i"((n)&1) : "memory")

#define CYCLET_EE_STATUS_EIE (UINT32_C(1) << 16)
#define CYCLET_EE_CAUSE_TIMER (UINT32_C(1) << 15)

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    uint32_t without[4]; /* PCCR with the started counters running, except those of the index */
    uint64_t totals[CYCLET_EE_PCR_COUNTERS];    /* what has been taken out of each counter */
    uint64_t overflows[CYCLET_EE_PCR_COUNTERS]; /* the part of that which the exception has taken
                                                   since the last review */
    uint32_t overflowed;                        /* the counters for which that is not 0 */
    uint32_t error_pc; /* ErrorEPC, as of the last level-2 exception that was accounted for */
    uint32_t control;  /* PCCR as the last gate left it */
    uint32_t changed;  /* for a review: the counters that other code has set anew since */
    uint32_t missed;   /* and those that may have lost bit 31 to another handler */
    uint32_t cause;    /* at the last read of Count */
    uint32_t fields;   /* PCCR's events and modes, as programmed */
    uint32_t started;
    bool resting;
    uint32_t moving; /* the counters that have been seen to count */
};

/* An interrupt that is already on its way can undo di, so it is repeated until it holds. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uint32_t before, status;

    CYCLET_COP0_READ_(before, 12);
    do {
        __asm__ __volatile__("di\nsync.p" : : : "memory");
        CYCLET_COP0_READ_(status, 12);
    } while (CYCLET_RARELY(status & CYCLET_EE_STATUS_EIE));
    return before & CYCLET_EE_STATUS_EIE;
}

/* Not a branch round ei, which would cost more in a task than in calibration. */
CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    uint32_t status;

    CYCLET_COP0_READ_(status, 12);
    __asm__ __volatile__("mtc0 %0, $12\nsync.p" : : "r"(status | (uint32_t)key) : "memory");
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uint32_t value;

    if (counter == 0)
        CYCLET_EE_READ_PCR_(value, 0);
    else if (counter == 1)
        CYCLET_EE_READ_PCR_(value, 1);
    else
        CYCLET_COP0_READ_(value, 9);
    return value;
}

/* Notes what other code has done to PCCR, and level-2 exceptions that cyclet_ee_overflow has not
 * seen. Returns the counters of the set that this may have touched. */
uint32_t cyclet_ee_note_others(struct cyclet_port *port, uint32_t set, uint32_t control);

/* Count is reviewed if the timer has fired since the last read, as it does once in every lap. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t control, error_pc;

    __asm__ __volatile__("mfps %0, 0" : "=r"(control) : : "memory");
    CYCLET_EE_WRITE_("mtps", 0, port->without[set & CYCLET_EE_PCRS]);
#define CYCLET_STEP_(n) \
    port->readings[n].first = (uint32_t)cyclet_port_peek(n) + \
                              ((n) < CYCLET_EE_PCR_COUNTERS ? (uint32_t)port->totals[(n)&1] : 0)
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_

    uint32_t review = set & port->overflowed;
    CYCLET_COP0_READ_(error_pc, 30);
    if (CYCLET_RARELY((control ^ port->control) | (error_pc ^ port->error_pc)))
        review |= cyclet_ee_note_others(port, set, control);
    if (!(set & CYCLET_EE_COUNT))
        return review;

    uint32_t before = port->cause;
    CYCLET_COP0_READ_(port->cause, 13);
    return review | (port->cause & ~before & CYCLET_EE_CAUSE_TIMER ? CYCLET_EE_COUNT : 0);
}

/* Empties stopped counters into their totals. */
CYCLET_INLINE void cyclet_ee_fold(struct cyclet_port *port, uint32_t set)
{
#define CYCLET_STEP_(n) \
    port->totals[(n)&1] += cyclet_port_peek(n); \
    CYCLET_EE_WRITE_("mtpc", n, 0)
    CYCLET_EACH_COUNTER(set & CYCLET_EE_PCRS, CYCLET_STEP_);
#undef CYCLET_STEP_
}

/* They may be running, after a change of pass. */
CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    uint32_t running = port->without[port->resting ? set & CYCLET_EE_PCRS : 0];

    port->control = running;
    CYCLET_EE_WRITE_("mtps", 0, port->without[set & CYCLET_EE_PCRS]);
    cyclet_ee_fold(port, set);
    if (set & CYCLET_EE_COUNT)
        CYCLET_COP0_READ_(port->cause, 13);
#define CYCLET_STEP_(n) \
    port->readings[n].last = \
        (uint32_t)((n) < CYCLET_EE_PCR_COUNTERS ? port->totals[(n)&1] : cyclet_port_peek(n))
    CYCLET_EACH_COUNTER(set, CYCLET_STEP_);
#undef CYCLET_STEP_
    CYCLET_EE_WRITE_("mtps", 0, running);
}

uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter, uint64_t *count);
void cyclet_port_poll(struct cyclet_port *port, bool measuring);

#endif
