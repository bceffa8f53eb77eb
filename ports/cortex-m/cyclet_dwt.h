/* The DWT's counters, on Armv7-M and Armv8-M Mainline. Register facts: CMSIS 6. */
#ifndef CYCLET_DWT_H
#define CYCLET_DWT_H

#define CYCLET_DWT_CTRL CYCLET_REGISTER(0xe0001000U)
/* Cyclet's counters 1 to 6 are DWT_CYCCNT and the five words after it. */
#define CYCLET_DWT_COUNTER(counter) CYCLET_REGISTER(0xe0001000U + 4 * (counter))
#define CYCLET_DWT_CYCCNT CYCLET_DWT_COUNTER(1)
#define CYCLET_DWT_INSTRUCTIONS 7

struct cyclet_dwt {
    uint32_t cycles; /* CYCCNT, just before the 8-bit counters were last read */
};

/* Reads counters 2 to 7. The first returns those of them that may have wrapped. */
uint32_t cyclet_dwt_read_first(const struct cyclet_dwt *dwt, struct cyclet_reading readings[]);
void cyclet_dwt_read_last(struct cyclet_dwt *dwt, struct cyclet_reading readings[]);

/* Returns the counters that are there. */
uint32_t cyclet_dwt_open(void);
void cyclet_dwt_start(uint32_t set);
uint32_t cyclet_dwt_instructions(void);

/* Whether anyone has the 8-bit counters, or the cycle count's trace events, enabled. */
bool cyclet_dwt_profiling(void);

/* CYCLET_FLAG_STOPPED if CYCCNT stands still, or 0. */
uint32_t cyclet_dwt_review(uint64_t *count);

#endif
