#include <cyclet/port.h>

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_CORTEX_M_DWT

/* Two checks agree if they are within this many cycles. */
#define TOLERANCE (4 * CYCLET_WITNESS_JITTER)

/* A cache miss may come between the two reads, but not twice in a row. */
static uint32_t read_sum(void)
{
    uint32_t sum = 0;

    for (unsigned tries = 0; tries < 3; tries++) {
        uint32_t cycles = CYCLET_DWT_CYCCNT;

        sum = cycles + CYCLET_SYSTICK_VAL;
        if (CYCLET_DWT_CYCCNT - cycles <= CYCLET_WITNESS_JITTER)
            break;
    }
    return sum;
}

/* SysTick has been given a longer period since the last check, as for tickless idle. It has counted
 * at least `least` since then, and the cycle counter at most `most`. */
static bool lags_longer_period(const struct cyclet_witness *witness, uint32_t sum, uint32_t value,
                               uint32_t load)
{
    uint32_t most = sum - value - (witness->sum - witness->period);
    uint32_t least = load - value;
    bool ticked =
        (CYCLET_ICSR & CYCLET_ICSR_PENDSTSET) || cyclet_exception() == CYCLET_SYSTICK_HANDLER;

    if (!witness->period || load < witness->period)
        return false;
    if (ticked && most + TOLERANCE < witness->period) /* too early for the old period's tick */
        least = load;
    else if (value < witness->period) /* it may be the rest of the old period */
        return false;
    return least > most && least - most > TOLERANCE;
}

uint32_t cyclet_witness_check(struct cyclet_witness *witness, uint64_t *count)
{
    uint32_t value = CYCLET_SYSTICK_VAL;
    uint32_t cycles = CYCLET_DWT_CYCCNT;
    uint32_t load = CYCLET_SYSTICK_LOAD;
    uint32_t sum = read_sum();
    bool comparable = witness->period == load + 1 && !(*count >> 32);
    bool agree = (sum - witness->sum + TOLERANCE) % (load + 1) <= 2 * TOLERANCE;
    bool disagree = comparable ? !agree : lags_longer_period(witness, sum, value, load);

    witness->sum = sum;
    witness->load = load;

    /* Over these lines, a SysTick that is stopped or on a slower clock has fallen behind. */
    cycles = CYCLET_DWT_CYCCNT - cycles;
    value -= CYCLET_SYSTICK_VAL;
    witness->period = cycles && value >= cycles && load >= 8 * TOLERANCE ? load + 1 : 0;

    uint32_t verdict = comparable && agree ? CYCLET_VERDICT_CHECKED : 0;
    if (disagree && witness->period) {
        verdict = CYCLET_CAUSE_CLOCKS_DISAGREE;
        witness->disagreed = true;
        if (*count >> 31)
            *count = 0; /* it went back */
    }
    return verdict | (witness->disagreed ? CYCLET_VERDICT_RECHECK : 0);
}

#endif

CYCLET_NO_FLOATS_END
