/* SysTick as a 32-bit count that rises, made without writing to it. Register facts: CMSIS 6.
 *
 * The usual read finds that nothing has happened since the last one, and is a subtraction. Anything
 * else (a roll-over, a new reload, another exception context) goes to systick.c. */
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

struct cyclet_systick {
    /* Each `calm` is the witness xor LOAD, for as long as such a read need not look closer. */
    uint32_t calm_first;
    uint32_t value; /* VAL at the last read */
    uint32_t calm_last;
    uint32_t base;                    /* the count is this, less VAL */
    const volatile uint32_t *witness; /* ICSR, or CTRL for COUNTFLAG; NULL until SysTick is used */
    uint32_t load;
    uint32_t debt;    /* periods that polls have shown, and no segment has been given yet */
    uint8_t control;  /* CTRL's low bits, as last read */
    uint8_t ahead;    /* roll-overs that are counted, and whose poll is still to come */
    uint8_t doubts;   /* of the segment that is running */
    uint8_t verdict;  /* of the one that has just ended */
    bool pending;     /* the tick was, at the last look */
    bool zero;        /* and VAL was 0 */
    bool reloaded;    /* LOAD has changed since CTRL was read */
    bool adrift;      /* it has changed since the last poll, so `ahead` means nothing */
    bool settled;     /* nothing waits for a change of context */
    bool ours;        /* nobody else has set SysTick up */
    bool core_cycles; /* the count is being reported as cycles */
};

/* Each takes the VAL and the witness that were just read. The first returns the count then. */
uint32_t cyclet_systick_enter(struct cyclet_systick *tick, uint32_t value, uint32_t seen);
void cyclet_systick_leave(struct cyclet_systick *tick, uint32_t value, uint32_t seen);

/* Returns whether SysTick moves. */
bool cyclet_systick_open(struct cyclet_systick *tick);
void cyclet_systick_poll(struct cyclet_systick *tick);
uint32_t cyclet_systick_count(struct cyclet_systick *tick);

CYCLET_INLINE uint32_t cyclet_systick_read_first(struct cyclet_systick *tick, uint32_t *now)
{
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *tick->witness;

    if (CYCLET_RARELY((seen ^ CYCLET_SYSTICK_LOAD) != tick->calm_first || value > tick->value)) {
        *now = cyclet_systick_enter(tick, value, seen);
        return tick->verdict ? CYCLET_SYSTICK : 0;
    }
    tick->value = value;
    *now = tick->base - value;
    return 0;
}

/* It reads again after a closer look, so the read that counts always has the same tail. */
CYCLET_INLINE uint32_t cyclet_systick_read_last(struct cyclet_systick *tick)
{
    for (;;) {
        uint32_t value = CYCLET_SYSTICK_VAL;
        uint32_t seen = *tick->witness;

        if (!CYCLET_RARELY((seen ^ CYCLET_SYSTICK_LOAD) != tick->calm_last ||
                           value > tick->value)) {
            tick->value = value;
            return tick->base - value;
        }
        cyclet_systick_leave(tick, value, seen);
    }
}

#endif
