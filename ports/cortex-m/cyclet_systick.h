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

#define CYCLET_ICSR_ CYCLET_REGISTER(0xe000ed04U)
#define CYCLET_PENDSTSET_ (UINT32_C(1) << 26)

#define CYCLET_SYSTICK_CTRL CYCLET_REGISTER(0xe000e010U)
#define CYCLET_SYSTICK_LOAD CYCLET_REGISTER(0xe000e014U)
#define CYCLET_SYSTICK_VAL CYCLET_REGISTER(0xe000e018U)

struct cyclet_systick {
    /* Each `calm` is the witness xor LOAD, for as long as such a read need not look closer. */
    uint32_t calm_first, calm_last;
    uint32_t value;                   /* VAL at the last read */
    uint32_t base;                    /* the count is this, less VAL */
    const volatile uint32_t *witness; /* ICSR, or CTRL for COUNTFLAG; NULL until SysTick is used */
    uint32_t due;                     /* polls are skimmed until `base` reaches this */
    uint32_t armed;   /* LOAD xor `in_tick`, while no read can have been inside the next tick */
    uint32_t in_tick; /* ICSR as the tick's last poll found it */
    uint32_t load;
    uint32_t found, seen; /* VAL and the witness, from a read that needs a closer look */
    uint32_t debt;        /* periods that polls have shown, and no segment has been given yet */
    uint8_t control;      /* CTRL's low bits, as last read */
    uint8_t ahead;        /* roll-overs that are counted, and whose poll is still to come */
    uint8_t doubts;       /* of the segment that is running */
    uint8_t verdict;      /* of the one that has just ended */
    bool pending;         /* the tick was, at the last look */
    bool zero;            /* and VAL was 0 */
    bool reloaded;        /* LOAD has changed since CTRL was read */
    bool adrift;          /* it has changed since the last poll, so `ahead` means nothing */
    bool settled;         /* nothing waits for a change of context */
    bool ours;            /* nobody else has set SysTick up */
    bool core_cycles;     /* the count is being reported as cycles */
};

/* The closer looks. The first and the last turn `found` into the count when it was read. */
void cyclet_systick_enter(struct cyclet_systick *tick);
void cyclet_systick_leave(struct cyclet_systick *tick);
void cyclet_systick_pass(struct cyclet_systick *tick);

/* Returns whether SysTick moves. */
bool cyclet_systick_open(struct cyclet_systick *tick);
void cyclet_systick_poll(struct cyclet_systick *tick);
uint32_t cyclet_systick_count(struct cyclet_systick *tick);

/* Where to find the record's first five words: in `copy`, if one instruction can load them. That
 * one takes its registers in rising order, so they are named. */
CYCLET_INLINE const struct cyclet_systick *cyclet_systick_fetch(const struct cyclet_systick *tick,
                                                                struct cyclet_systick *copy)
{
#if CYCLET_THUMB_TUNED_ && __ARM_ARCH_ISA_THUMB >= 2
    register uint32_t calm_first __asm__("r3"), calm_last __asm__("r4"), value __asm__("r5"),
        base __asm__("r6");
    register const volatile uint32_t *witness __asm__("r12");

    __asm__("ldm %5, {%0, %1, %2, %3, %4}"
            : "=&r"(calm_first), "=&r"(calm_last), "=&r"(value), "=&r"(base), "=&r"(witness)
            : "r"(tick)
            : "memory");
    copy->calm_first = calm_first;
    copy->calm_last = calm_last;
    copy->value = value;
    copy->base = base;
    copy->witness = witness;
    return copy;
#else
    (void)copy;
    return tick;
#endif
}

/* The usual read. If that will not do, it makes ready for a closer look. */
CYCLET_INLINE bool cyclet_systick_usual(struct cyclet_systick *tick, bool first, uint32_t *count)
{
    struct cyclet_systick copy;
    const struct cyclet_systick *was = cyclet_systick_fetch(tick, &copy);
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t seen = *was->witness;

    if (CYCLET_RARELY((seen ^ CYCLET_SYSTICK_LOAD) != (first ? was->calm_first : was->calm_last)) ||
        CYCLET_RARELY(value > was->value)) {
        tick->found = value;
        tick->seen = seen;
        return false;
    }
    tick->value = value;
    *count = was->base - value;
    return true;
}

CYCLET_INLINE uint32_t cyclet_systick_read_first(struct cyclet_systick *tick, uint32_t *now)
{
    if (cyclet_systick_usual(tick, true, now))
        return 0;
    CYCLET_CALL_ASIDE_(cyclet_systick_enter, tick);
    *now = tick->found;
    return tick->verdict ? CYCLET_SYSTICK : 0;
}

/* It reads again after a closer look, so the read that counts always has the same tail. */
CYCLET_INLINE void cyclet_systick_read_last(struct cyclet_systick *tick, uint32_t *mark)
{
    for (;;) {
        CYCLET_UNCOPIED_();
        if (cyclet_systick_usual(tick, false, mark))
            return;
        CYCLET_CALL_ASIDE_(cyclet_systick_leave, tick);
    }
}

/* So soon after a first read, with interrupts masked, only a roll-over can have happened. */
CYCLET_INLINE void cyclet_systick_read_again(struct cyclet_systick *tick, uint32_t *mark)
{
    for (;;) {
        CYCLET_UNCOPIED_();
        uint32_t value = CYCLET_SYSTICK_VAL;

        if (!CYCLET_RARELY(value > tick->value)) {
            tick->value = value;
            *mark = tick->base - value;
            return;
        }
        tick->found = value;
        tick->seen = *tick->witness;
        CYCLET_CALL_ASIDE_(cyclet_systick_leave, tick);
    }
}

/* The usual poll is the tick's, with no read since its roll-over, and adds a period. Once in 2^30
 * counts a poll is refused, so that no difference outgrows 32 bits. */
CYCLET_INLINE bool cyclet_systick_skim(struct cyclet_systick *tick, uint32_t *mark,
                                       const uint32_t *cost)
{
    uint32_t base = tick->base;

    if (CYCLET_RARELY(!((base - tick->due) >> 31)))
        return false;

    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t state = CYCLET_ICSR_;
    uint32_t load = CYCLET_SYSTICK_LOAD;
    uint32_t count;
    if (!CYCLET_RARELY((state ^ load) != tick->armed)) {
        base += load + 1;
        count = base - value;
        if (CYCLET_RARELY(!value)) {
            /* The clock is too slow to see the poll. A usual read would take this 0 for the end of
             * the new period. */
            tick->base = base;
            tick->value = load + 1;
            tick->calm_first = tick->calm_last = UINT32_MAX;
            return true;
        }
    } else if (value == tick->value && *cost > 3 && !cyclet_exception() &&
               CYCLET_SYSTICK_VAL == value) {
        /* The timer has stood still. The gate's read looks closer, and passes that on. */
        tick->doubts |= CYCLET_FLAG_STOPPED;
        tick->calm_first = UINT32_MAX;
        tick->settled = false;
        return false;
    } else if ((load ^ tick->in_tick) == tick->armed && !(state & CYCLET_PENDSTSET_) &&
               !cyclet_exception() && value - 1 < tick->value) {
        count = base - value;
    } else {
        tick->found = value;
        CYCLET_CALL_ASIDE_(cyclet_systick_pass, tick);
        count = tick->found;
        value = tick->value;
        base = tick->base;
    }

    uint32_t so_far, later;
    if (CYCLET_RARELY(__builtin_sub_overflow(count - *mark, *cost, &so_far))) {
        /* Straight after a gate, part of the cost is still to come. On a clock that is fine enough,
         * the rest of this poll is sure to make up for that before the next read. */
        __asm__ __volatile__(""); /* keeps this a branch, which is shorter than a choice */
        if (*cost < 16 || 0 - so_far > 6)
            so_far = 0;
    }
    for (;;) {
        CYCLET_UNCOPIED_();
        later = CYCLET_SYSTICK_VAL;
        if (!CYCLET_RARELY(later > value))
            break;
        tick->value = value;
        tick->base = base;
        CYCLET_CALL_ASIDE_(cyclet_systick_count, tick);
        value = tick->value;
        base = tick->base;
    }
    tick->value = later;
    tick->base = base;
    *mark = base - later - so_far;
    return true;
}

#endif
