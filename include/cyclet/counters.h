/* The counters themselves, beneath regions. Needs the port's folder on the include path.
 *
 * The calls act on the calling core. A `set` has bit n for counter n. A call that fails changes
 * nothing, and cyclet_error says why. Counters that regions are using may be read but not changed
 * (CYCLET_ERR_BUSY). */
#ifndef CYCLET_COUNTERS_H
#define CYCLET_COUNTERS_H

#include <cyclet/port.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The set of counters that this core has. */
uint32_t cyclet_counters_present(void);

struct cyclet_counter_info {
    unsigned width;   /* bits */
    unsigned options; /* the modes, and CYCLET_INTERRUPT, that it can be programmed with */
    bool shared;      /* others may use it, so it can be neither stopped nor written */
    uint32_t reserved[4];
};

int cyclet_counter_describe(unsigned counter, struct cyclet_counter_info *out);

/* Stops the counter, sets it to one event, spelt as in a list, and zeroes it. */
int cyclet_counter_program(unsigned counter, const char *event, unsigned options);

/* The same for a list of up to 16 events, on counters of cyclet's choosing, all at once or not at
 * all. counters[i] is where event i went; `length` is that array's. Returns how many there are. */
int cyclet_counters_program(const char *events, unsigned options, uint8_t *counters, size_t length);

/* Counts are kept across a stop. Only programmed counters start. */
int cyclet_counters_start(uint32_t set);
int cyclet_counters_stop(uint32_t set);

/* The raw count. A value that does not fit the counter's width is refused. */
int cyclet_counter_read(unsigned counter, uint64_t *value);
int cyclet_counter_write(unsigned counter, uint64_t value);

/* For tight loops: the low word of each counter of the set, in rising order, into at most `length`
 * elements. With constant arguments it is one read and one store for each. Nothing is checked:
 * the counters must be present. */
CYCLET_INLINE void cyclet_counters_peek(uint32_t set, uintptr_t *values, size_t length)
{
    size_t filled = 0;
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#pragma GCC unroll 32
#endif
    for (unsigned counter = 0; counter < CYCLET_PORT_COUNTERS; counter++)
        if ((set >> counter & 1) && filled < length)
            values[filled++] = cyclet_port_peek(counter);
}

#ifdef __cplusplus
}
#endif

#endif
