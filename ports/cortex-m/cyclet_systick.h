/* SysTick as a 32-bit count that rises, made without writing to it. Register facts: CMSIS 6.
 *
 * The count is `base` - VAL, and each roll-over adds a period to `base`. The usual read finds that
 * nothing has happened since the last one. Anything else goes to systick.c. */
#ifndef CYCLET_SYSTICK_H
#define CYCLET_SYSTICK_H

/* 1 promises that nothing else reads COUNTFLAG, which a read clears. Cyclet then uses it to see
 * roll-overs, as it does when it started SysTick itself. Tickless idle does read it. */
#ifndef CYCLET_SYSTICK_COUNTFLAG
#define CYCLET_SYSTICK_COUNTFLAG 0
#endif

#define CYCLET_SYSTICK_CTRL CYCLET_REGISTER(0xe000e010U)
#define CYCLET_SYSTICK_LOAD CYCLET_REGISTER(0xe000e014U)
#define CYCLET_SYSTICK_VAL CYCLET_REGISTER(0xe000e018U)
#define CYCLET_SYSTICK_HANDLER 15U
#define CYCLET_ICSR CYCLET_REGISTER(0xe000ed04U)
#define CYCLET_ICSR_PENDSTSET (UINT32_C(1) << 26)

/* Values of `expected` that no read can match. The second follows a prompt tick's roll-over, which
 * is in `base` but not yet in `unpolled`. */
#define CYCLET_SYSTICK_UNSETTLED UINT32_MAX
#define CYCLET_SYSTICK_ROLLED (UINT32_MAX - 1)

struct cyclet_systick {
    /* Without COUNTFLAG, SysTick's counts stand only while these two show that every tick polls. */
    bool handler_polls; /* the tick's handler has been seen to poll */
    uint8_t missed;     /* periods that have been seen to pass with no poll, since the start */
    bool polled_lately; /* since the last roll-over */
    bool distrust_told; /* the core knows that they do not stand */

    bool waiting;       /* the tick of the last roll-over was pending at the last look */
    bool awaited;       /* a start is waiting for a tick */
    bool reloaded;      /* LOAD has changed since `control` was read */
    bool core_cycles;   /* the count is being reported as cycles */
    uint8_t control;    /* CTRL's settings, as last read */
    uint8_t loop_score; /* see systick.c */

    uint32_t entered, left; /* VAL, as the last gate was entered and left */

    /* What shows that a tick has come: ICSR's pending bit, or CTRL's COUNTFLAG and settings. It is
     * NULL unless SysTick is the counter. */
    const volatile uint32_t *signal;
    uint32_t signal_mask;
    uint32_t expected; /* those bits xor LOAD, while a read need not look closer */
    uint32_t base;
    uint32_t load;
    uint32_t prompt; /* the least VAL that a prompt tick finds */

    int32_t unpolled;       /* roll-overs that are counted, less ticks that have polled */
    uint32_t deferred;      /* counts that only a poll has shown, and that no segment has yet */
    uint32_t verdict;       /* flags and causes that the core has not been given yet */
    uint32_t usual_latency; /* counts from a roll-over to a prompt poll */
    uint32_t polled_at;     /* VAL after the handler's last poll */
    uint32_t loop_gap;      /* the most counts between two polls of a handler that loops, or 0 */
    const void *first_site; /* of the poll that comes first in each tick */
};

/* Brings `base` up to date for VAL and the signal as they were just read. This and the next return
 * whether there is a new verdict. */
bool cyclet_systick_look(struct cyclet_systick *tick, struct cyclet_reading *reading,
                         uint32_t value, uint32_t seen);

/* For a poll that is not a prompt tick's, after its read. */
bool cyclet_systick_count_poll(struct cyclet_systick *tick, const void *site);

/* As cyclet_port_witness. */
uint32_t cyclet_systick_verdict(struct cyclet_systick *tick);

/* Finds out afresh whether the tick's handler polls, if a tick will come soon. Interrupts are as
 * the caller of the start had them. */
void cyclet_systick_await_tick(volatile struct cyclet_systick *tick);

/* The count now. A segment that is running goes on. */
uint32_t cyclet_systick_count(struct cyclet_systick *tick, struct cyclet_reading *reading);

/* Returns whether SysTick moves. */
bool cyclet_systick_open(struct cyclet_systick *tick, struct cyclet_reading *reading);

CYCLET_INLINE uint32_t cyclet_systick_read_first(struct cyclet_systick *tick,
                                                 struct cyclet_reading *reading)
{
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *tick->signal & tick->signal_mask;
    bool as_expected =
        (seen ^ CYCLET_SYSTICK_LOAD) == tick->expected && tick->left <= tick->entered;
    uint32_t review = 0;

    if (CYCLET_RARELY(!as_expected || value > tick->left)) {
        if (as_expected && value >= tick->prompt) {
            tick->base += tick->load + 1;
            tick->expected = CYCLET_SYSTICK_ROLLED;
        } else if (cyclet_systick_look(tick, reading, value, seen)) {
            review = CYCLET_SYSTICK;
        }
    }
    tick->entered = value;
    reading->first = tick->base - value;
    return review;
}

/* If it has rolled over inside the gate, the next first read finds that, and corrects `last`. */
CYCLET_INLINE void cyclet_systick_read_last(struct cyclet_systick *tick,
                                            struct cyclet_reading *reading)
{
    tick->left = CYCLET_SYSTICK_VAL;
    reading->last = tick->base - tick->left;
}

/* As cyclet_port_witness_poll. */
CYCLET_INLINE bool cyclet_systick_poll(struct cyclet_systick *tick, const void *site)
{
    if (CYCLET_RARELY(tick->expected != CYCLET_SYSTICK_ROLLED ||
                      cyclet_exception() != CYCLET_SYSTICK_HANDLER))
        return cyclet_systick_count_poll(tick, site);
    tick->expected = tick->load;
    tick->first_site = site;
    return false;
}

#endif
