/* OpenRISC 1000. Register facts are from the Architecture Manual 1.4 and Linux's spr_defs.h. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "../common/each.h"
#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 9
#define CYCLET_PORT_MODES 1
#define CYCLET_PORT_GUARDED CYCLET_OR1K_PCU
#define CYCLET_PORT_QUICK_SETS(X) X(0x100) X(0x101)
#define CYCLET_PORT_CYCLE_COUNTERS CYCLET_OR1K_TIMER

#define CYCLET_OR1K_SR 0x11
#define CYCLET_OR1K_SR_INTERRUPTS 0x6 /* TEE and IEE */
#define CYCLET_OR1K_EPCR 0x20
#define CYCLET_OR1K_PCCR 0x3800
#define CYCLET_OR1K_TTMR 0x5000
#define CYCLET_OR1K_TTCR 0x5001
#define CYCLET_OR1K_COUNT(counter) ((counter) < 8 ? CYCLET_OR1K_PCCR + (counter) : CYCLET_OR1K_TTCR)

#define CYCLET_OR1K_TTMR_PERIOD 0x0fffffffU
#define CYCLET_OR1K_TTMR_PENDING 0x10000000U
#define CYCLET_OR1K_TTMR_MODE 0xc0000000U
#define CYCLET_OR1K_TTMR_RESTART 0x40000000U
#define CYCLET_OR1K_TTMR_ONE_SHOT 0x80000000U
#define CYCLET_OR1K_TTMR_CONTINUOUS 0xc0000000U

/* `spr` is a constant. */
#define CYCLET_OR1K_READ(to, spr) \
    __asm__ __volatile__("l.mfspr %0, r0, %1" : "=r"(to) : "i"(spr) : "memory")

/* Stores that a gate leaves in the buffer would hold up an empty region, and hide behind a longer
 * one, so that calibration would take off too much. */
#define CYCLET_OR1K_DRAIN() __asm__ __volatile__("l.msync" : : : "memory")

#include "../common/counts.h"

/* The tick timer at one instant. */
struct cyclet_or1k_tick {
    uint32_t count, mode;
};

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];
    struct cyclet_or1k_tick latest; /* at the last read that could matter to a review */
    struct cyclet_or1k_tick before; /* at the one before, for the review that is due */
    uint32_t wary;                  /* not 0: every read of the timer is reviewed */
    uint32_t interrupted;           /* EPCR as the last gate left */
    uint32_t watched;               /* TTCR before the last gate read the PCU */
    uint32_t elapsed;               /* since then, for the review that is due */
    bool polled;                    /* the tick handler has been seen to poll */
    bool rewound;                   /* someone has been seen to set the count back */
    uint32_t settings[8];           /* PCMR while each counter runs */
};

/* Each is one statement, since SR holds the compare flag too. mor1kx does not count a load or store
 * that follows l.mtspr at once, unless a cache miss parts them: the nop makes it always count. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t key, status;

    __asm__ __volatile__("l.mfspr %1, r0, %2\nl.andi %0, %1, %3\nl.xor %1, %1, %0\n"
                         "l.mtspr r0, %1, %2\nl.nop"
                         : "=&r"(key), "=&r"(status)
                         : "i"(CYCLET_OR1K_SR), "i"(CYCLET_OR1K_SR_INTERRUPTS)
                         : "memory");
    return key;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    uintptr_t status;

    __asm__ __volatile__("l.mfspr %0, r0, %2\nl.or %0, %0, %1\nl.mtspr r0, %0, %2\nl.nop"
                         : "=&r"(status)
                         : "r"(key), "i"(CYCLET_OR1K_SR)
                         : "memory");
}

CYCLET_INLINE void cyclet_or1k_read_unit(struct cyclet_port *port, uint32_t set, bool first)
{
#define CYCLET_STEP_(n) \
    CYCLET_OR1K_READ(*(first ? &port->readings[n].first : &port->readings[n].last), \
                     CYCLET_OR1K_COUNT(n))
    CYCLET_EACH_COUNTER(set & CYCLET_OR1K_PCU, CYCLET_STEP_);
#undef CYCLET_STEP_
}

/* Whether the count is lower by no more than a tick handler could take off it. */
CYCLET_INLINE bool cyclet_or1k_went_back(uint32_t from, uint32_t to)
{
    return to - from > ~CYCLET_OR1K_TTMR_PERIOD;
}

/* The PCU keeps no record of a write, so the timer is the witness. A counter adds its events up,
 * and no more than 16 come in a cycle. Returns the PCU's counters if one is ahead of that. */
CYCLET_INLINE uint32_t cyclet_or1k_watch_unit(struct cyclet_port *port, uint32_t set)
{
    uint32_t now, mode;

    set &= CYCLET_OR1K_PCU;
    if (!set)
        return 0;
    CYCLET_OR1K_READ(now, CYCLET_OR1K_TTCR);
    if (!CYCLET_RARELY(cyclet_counts_ored(port->readings, set) >> 4 > now - port->watched))
        return 0;
    CYCLET_OR1K_READ(mode, CYCLET_OR1K_TTMR);
    port->elapsed = now - port->watched;
    return port->elapsed && mode >= CYCLET_OR1K_TTMR_CONTINUOUS ? set : 0;
}

/* The timer is read on the region's side of the other counters, so that cycles leave them out. */
CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint32_t count, mode, later;

    if (!(set & CYCLET_OR1K_TIMER)) {
        cyclet_or1k_read_unit(port, set, true);
        return cyclet_or1k_watch_unit(port, set);
    }
    CYCLET_OR1K_READ(count, CYCLET_OR1K_TTCR);
    cyclet_or1k_read_unit(port, set, true);
    CYCLET_OR1K_READ(mode, CYCLET_OR1K_TTMR);
    port->readings[8].first = count;
    if (!CYCLET_RARELY((mode & port->latest.mode) < CYCLET_OR1K_TTMR_CONTINUOUS || port->wary ||
                       cyclet_or1k_went_back(port->latest.count, count)))
        return cyclet_or1k_watch_unit(port, set);

    /* A restart since the count was read belongs to the next segment. */
    CYCLET_OR1K_READ(later, CYCLET_OR1K_TTCR);
    port->before.count = port->latest.count;
    port->before.mode = port->latest.mode;
    port->latest.count = count;
    port->latest.mode = later < count ? mode & ~CYCLET_OR1K_TTMR_PENDING : mode;
    return CYCLET_OR1K_TIMER | cyclet_or1k_watch_unit(port, set);
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    uint32_t earlier, mode, count;

    CYCLET_OR1K_READ(port->interrupted, CYCLET_OR1K_EPCR);
    if (set & CYCLET_OR1K_PCU)
        CYCLET_OR1K_READ(port->watched, CYCLET_OR1K_TTCR);
    CYCLET_OR1K_DRAIN();
    cyclet_or1k_read_unit(port, set, false);
    if (!(set & CYCLET_OR1K_TIMER)) {
        CYCLET_OR1K_DRAIN();
        return;
    }
    CYCLET_OR1K_READ(earlier, CYCLET_OR1K_TTCR);
    CYCLET_OR1K_READ(mode, CYCLET_OR1K_TTMR);
    CYCLET_OR1K_READ(count, CYCLET_OR1K_TTCR);
    /* A restart among these reads is pending, whatever TTMR said. The sign tells, with no branch.
     */
    port->latest.mode = mode | (count - earlier) >> 31 << 28;
    port->latest.count = port->readings[8].last = count;
    CYCLET_OR1K_DRAIN();
}

uint32_t cyclet_or1k_review_timer(struct cyclet_port *port, uint64_t *count);

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    if (CYCLET_OR1K_TIMER >> counter & 1)
        return cyclet_or1k_review_timer(port, count);
    return *count >> 4 > port->elapsed ? cyclet_verdict_on_write(&port->readings[counter]) : 0;
}

/* A tick may also be pending in a task that has masked it, but then no exception has come. */
CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    uint32_t mode, interrupted;

    (void)measuring;
    CYCLET_OR1K_READ(mode, CYCLET_OR1K_TTMR);
    CYCLET_OR1K_READ(interrupted, CYCLET_OR1K_EPCR);
    if ((mode & CYCLET_OR1K_TTMR_PENDING) && interrupted != port->interrupted)
        port->polled = true;
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    uintptr_t value = 0;

#define CYCLET_STEP_(n) CYCLET_OR1K_READ(value, CYCLET_OR1K_COUNT(n))
    CYCLET_EACH_COUNTER(UINT32_C(1) << counter, CYCLET_STEP_);
#undef CYCLET_STEP_
    return value;
}

CYCLET_INLINE unsigned cyclet_port_core(void)
{
    unsigned core;

    CYCLET_OR1K_READ(core, 0x80); /* COREID */
    return core;
}

/* For set-up, where the register's number need not be a constant. */
CYCLET_INLINE uint32_t cyclet_or1k_get(uint32_t spr)
{
    uint32_t value = 0; /* QEMU leaves it alone if there is no such register */

    __asm__ __volatile__("l.mfspr %0, %1, 0" : "+r"(value) : "r"(spr) : "memory");
    return value;
}

CYCLET_INLINE void cyclet_or1k_set(uint32_t spr, uint32_t value)
{
    __asm__ __volatile__("l.mtspr %0, %1, 0" : : "r"(spr), "r"(value) : "memory");
}

#endif
