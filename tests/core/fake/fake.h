/* The machine behind the fake port. It fails the running test if the core breaks port.h's rules. */
#ifndef FAKE_H
#define FAKE_H

#include <cyclet/port.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In the order of the bits of a code. */
enum fake_signal {
    FAKE_CYCLE,
    FAKE_INSTRUCTION,
    FAKE_LOAD,
    FAKE_STORE,
    FAKE_ACCESS,
    FAKE_MISS,
    FAKE_BRANCH,
    FAKE_MISPREDICT,
    FAKE_STALL,
    FAKE_SHAKY,
    FAKE_SIGNALS
};

struct fake_counter {
    uint64_t value;
    uint64_t unread; /* counts since the last read */
    uint64_t hidden; /* counts that the next review adds */
    uint32_t doubts; /* what the next review returns */
    uint32_t code;
    unsigned options;
    bool running;
};

struct fake {
    struct fake_counter counters[CYCLET_CORES][CYCLET_PORT_COUNTERS];
    const struct cyclet_cpu *cpu;
    uint32_t present;
    uint32_t fits[16]; /* on "open": the counters that take each code */
    unsigned width;    /* of every counter */
    bool witness;      /* a review tells of a wrap that was missed */
    unsigned core;
    unsigned mode; /* CYCLET_USER or CYCLET_KERNEL */
    bool masked;

    /* Steps that a gate takes before its first read, between its reads and after its last. */
    unsigned head, body, tail;
    unsigned (*more_head)(void); /* may be NULL */

    void (*interrupt)(void); /* runs whenever the mask is lifted, but not within itself */
    unsigned polls, changes; /* calls of cyclet_port_poll, and of what changes a counter */
};

extern struct fake fake;

/* Six 64-bit counters, of which 0 is shared and running; gates with a small cost. */
void fake_reset(void);

void fake_count(enum fake_signal signal, uint64_t count);

/* A step raises each signal by its number plus 1: one cycle, two instructions, three loads. So a
 * count that comes from the wrong counter shows. */
void fake_run(uint64_t steps);

#ifdef __cplusplus
}
#endif

#endif
