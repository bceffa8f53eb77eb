/* SysTick as a witness for the cycle counter of the DWT or the PMU.
 *
 * On the core's clock, CYCCNT + VAL stays the same but for one period more at each roll-over. Any
 * other change means that the cycle counter has slept, been written, or wrapped unseen. SysTick is
 * only read, and its CTRL not at all. */
#ifndef CYCLET_WITNESS_H
#define CYCLET_WITNESS_H

/* Cycles by which two reads in a row may vary when they are prompt. */
#define CYCLET_WITNESS_JITTER 16U

struct cyclet_witness {
    uint32_t sum;    /* CYCCNT + VAL at the last check */
    uint32_t period; /* SysTick's then, or 0 if it was not running on the core's clock */
    uint32_t load;
    bool disagreed; /* at any time since the start */
};

/* As cyclet_port_witness. */
uint32_t cyclet_witness_check(struct cyclet_witness *witness, uint64_t *count);

/* The check for a poll that comes one tick after the last, or in the same period. True if the whole
 * check is needed. */
CYCLET_INLINE bool cyclet_witness_poll(struct cyclet_witness *witness)
{
    if (!witness->period)
        return CYCLET_SYSTICK_LOAD != witness->load;

    uint32_t cycles = CYCLET_DWT_CYCCNT;
    uint32_t growth = cycles + CYCLET_SYSTICK_VAL - witness->sum + CYCLET_WITNESS_JITTER;
    if (CYCLET_RARELY(growth - witness->period > 2 * CYCLET_WITNESS_JITTER))
        return growth > 2 * CYCLET_WITNESS_JITTER;
    witness->sum += witness->period;
    return false;
}

#endif
