/* The Armv8.1-M PMU. Register facts: CMSIS 6, core_cm55.h.
 *
 * A gate stops its event counters while it works. They then all have the same window, and the two
 * halves of a pair cannot tear. The cycle counter is also the DWT's, and is never stopped. */
#ifndef CYCLET_PMU_H
#define CYCLET_PMU_H

#define CYCLET_PMU_REGISTER(offset) CYCLET_REGISTER(0xe0003000U + (offset))
#define CYCLET_PMU_EVCNTR(n) CYCLET_PMU_REGISTER(4 * (n))
#define CYCLET_PMU_CCNTR CYCLET_PMU_REGISTER(0x07c)
#define CYCLET_PMU_CNTENSET CYCLET_PMU_REGISTER(0xc00)
#define CYCLET_PMU_CNTENCLR CYCLET_PMU_REGISTER(0xc20)
#define CYCLET_PMU_INTENSET CYCLET_PMU_REGISTER(0xc40)
#define CYCLET_PMU_OVSCLR CYCLET_PMU_REGISTER(0xc80)

#define CYCLET_PMU_CYCLE_COUNTER 8
#define CYCLET_PMU_FIRST_PAIR 9

struct cyclet_pmu {
    uint32_t cycles;     /* CCNTR at a first read that needs a review */
    uint32_t overflowed; /* the flags then */
    uint32_t started;    /* the hardware's bits for the pairs that a gate starts again */
    uint32_t quiet;      /* flags that a poll clears: ours, and not the application's to handle */
};

/* Returns the counters that are there, or 0 and why not. */
uint32_t cyclet_pmu_open(struct cyclet_unit *unit);
void cyclet_pmu_program(struct cyclet_pmu *pmu, unsigned counter, uint32_t code, unsigned options);
void cyclet_pmu_start(struct cyclet_pmu *pmu, uint32_t set);
void cyclet_pmu_poll(const struct cyclet_pmu *pmu);
uint32_t cyclet_pmu_read(unsigned counter);
void cyclet_pmu_write(unsigned counter, uint32_t value);

/* Takes the overflow flags of a set, for cyclet_pmu_review. */
void cyclet_pmu_take_flags(struct cyclet_pmu *pmu, uint32_t set, uint32_t cycles);
uint32_t cyclet_pmu_review(const struct cyclet_pmu *pmu, unsigned counter, uint64_t *count);

/* The hardware's bits for the low halves of a set's pairs. */
CYCLET_INLINE uint32_t cyclet_pmu_lows(uint32_t set)
{
    uint32_t pairs = (set & CYCLET_PMU_PAIRS) >> CYCLET_PMU_FIRST_PAIR;

    pairs = (pairs | pairs << 2) & 0x33;
    return (pairs | pairs << 1) & 0x55;
}

/* The overflow bits of a set: the high half of each pair, and bit 31 for cycles. */
CYCLET_INLINE uint32_t cyclet_pmu_flags(uint32_t set)
{
    return cyclet_pmu_lows(set) << 1 | (set & CYCLET_PMU_CYCLES ? UINT32_C(1) << 31 : 0);
}

CYCLET_INLINE void cyclet_pmu_stop(uint32_t set)
{
    if (set & CYCLET_PMU_PAIRS) {
        CYCLET_PMU_CNTENCLR = 3 * cyclet_pmu_lows(set);
        cyclet_synchronize();
    }
}

/* Right only while the pair is stopped. */
CYCLET_INLINE uint32_t cyclet_pmu_pair(unsigned counter)
{
    unsigned low = 2 * (counter - CYCLET_PMU_FIRST_PAIR);

    return CYCLET_PMU_EVCNTR(low) | CYCLET_PMU_EVCNTR(low + 1) << 16;
}

CYCLET_INLINE void cyclet_pmu_read_pairs(uint32_t set, struct cyclet_reading readings[], bool first)
{
#define CYCLET_STEP_(n) \
    if (set >> (n)&1) \
    *(first ? &readings[n].first : &readings[n].last) = cyclet_pmu_pair(n)
    CYCLET_STEP_(9);
    CYCLET_STEP_(10);
    CYCLET_STEP_(11);
    CYCLET_STEP_(12);
#undef CYCLET_STEP_
}

CYCLET_INLINE uint32_t cyclet_pmu_read_first(struct cyclet_pmu *pmu, uint32_t set,
                                             struct cyclet_reading readings[])
{
    uint32_t cycles = CYCLET_PMU_CCNTR;

    cyclet_pmu_stop(set);
    readings[CYCLET_PMU_CYCLE_COUNTER].first = cycles;
    cyclet_pmu_read_pairs(set, readings, true);
    if (!CYCLET_RARELY((CYCLET_PMU_OVSCLR & cyclet_pmu_flags(set)) || CYCLET_PMU_CCNTR == cycles))
        return 0;
    cyclet_pmu_take_flags(pmu, set, cycles);
    return set;
}

/* The pairs may be running, after a change of pass. The flags are cleared after the cycles are
 * read, so that a flag is never older than the reading. The interrupts do nothing until the
 * application enables DebugMonitor. */
CYCLET_INLINE void cyclet_pmu_read_last(const struct cyclet_pmu *pmu, uint32_t set,
                                        struct cyclet_reading readings[])
{
    cyclet_pmu_stop(set);
    cyclet_pmu_read_pairs(set, readings, false);
    readings[CYCLET_PMU_CYCLE_COUNTER].last = CYCLET_PMU_CCNTR;
    CYCLET_PMU_OVSCLR = cyclet_pmu_flags(set);
    CYCLET_PMU_INTENSET = cyclet_pmu_flags(set);
    if (set & CYCLET_PMU_PAIRS) {
        CYCLET_PMU_CNTENSET = pmu->started;
        cyclet_synchronize();
    }
}

#endif
