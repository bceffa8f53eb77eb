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

/* A value of `calm` that no read can match. */
#define CYCLET_SYSTICK_UNSETTLED UINT32_MAX

struct cyclet_systick {
    uint32_t entered, left; /* VAL, as the last gate was entered and left */

    /* What shows that a tick has come: ICSR's pending bit, or CTRL's COUNTFLAG and settings. It is
     * NULL unless SysTick is the counter. */
    const volatile uint32_t *witness;
    uint32_t witness_mask;
    uint32_t calm; /* those bits xor LOAD, for as long as a read need not look closer */
    uint32_t base;
    uint32_t load;

    int32_t ahead; /* roll-overs that are counted, less ticks that have polled */
    uint32_t debt; /* periods that only a poll has shown, and that no segment has been given yet */
    uint32_t flags;   /* of the segment that is running, until it has been reviewed */
    uint8_t control;  /* CTRL's settings, as last read */
    bool reloaded;    /* LOAD has changed since then */
    bool core_cycles; /* the count is being reported as cycles */
};

/* Brings `base` up to date for VAL and the witness as they were just read. */
void cyclet_systick_look(struct cyclet_systick *tick, struct cyclet_reading *reading,
                         uint32_t value, uint32_t seen);

/* For a poll from the tick's handler that is not the usual one. */
void cyclet_systick_count_tick(struct cyclet_systick *tick);

/* The count now. A segment that is running goes on. */
uint32_t cyclet_systick_count(struct cyclet_systick *tick, struct cyclet_reading *reading);

/* Returns whether SysTick moves. */
bool cyclet_systick_open(struct cyclet_systick *tick, struct cyclet_reading *reading);

CYCLET_INLINE uint32_t cyclet_systick_read_first(struct cyclet_systick *tick,
                                                 struct cyclet_reading *reading)
{
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *tick->witness & tick->witness_mask;
    uint32_t review = 0;

    if (CYCLET_RARELY((seen ^ CYCLET_SYSTICK_LOAD) != tick->calm || tick->left > tick->entered ||
                      value > tick->left)) {
        cyclet_systick_look(tick, reading, value, seen);
        review = tick->flags ? CYCLET_SYSTICK : 0;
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

CYCLET_INLINE uint32_t cyclet_systick_review(struct cyclet_systick *tick)
{
    uint32_t flags = tick->flags;

    tick->flags = 0;
    return flags;
}

CYCLET_INLINE void cyclet_systick_poll(struct cyclet_systick *tick, struct cyclet_reading *reading,
                                       bool measuring)
{
    if (!tick->witness)
        return;
    if (!measuring)
        (void)cyclet_systick_count(tick, reading);
    if (cyclet_exception() == CYCLET_SYSTICK_HANDLER)
        cyclet_systick_count_tick(tick);
}

#endif
