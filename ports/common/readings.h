/* For the reads of counters that are narrower or wider than the 32 bits of a reading. */
#ifndef CYCLET_READINGS_H
#define CYCLET_READINGS_H

/* The reading that follows `before`, for a register that has only the bits of `mask`. */
CYCLET_INLINE uint32_t cyclet_widen(uint32_t before, uint32_t value, uint32_t mask)
{
    return before + ((value - before) & mask);
}

/* For a counter in CYCLET_PORT_WIDE: notes its high half, which is read after the low one. Returns
 * the counter's bit if that has changed, and else 0. */
CYCLET_INLINE uint32_t cyclet_note_high(uint32_t noted[], unsigned counter, uint32_t high)
{
    if (!CYCLET_RARELY(high != noted[counter]))
        return 0;
    noted[counter] = high;
    return UINT32_C(1) << counter;
}

#endif
