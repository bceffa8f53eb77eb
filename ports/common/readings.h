/* For the reads of counters that are wider than the 32 bits of a reading. */
#ifndef CYCLET_READINGS_H
#define CYCLET_READINGS_H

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
