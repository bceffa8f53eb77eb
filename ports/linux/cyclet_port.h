/* Linux, through perf_event. Each thread has its own descriptors, which count only that thread. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 32
#define CYCLET_PORT_QUICK_SETS(X)
#define CYCLET_PORT_THREADS 1
#define CYCLET_PORT_RELAX() cyclet_linux_relax()

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t cyclet_reading;

struct cyclet_linux_setting {
    uint32_t code, options;
};

struct cyclet_port {
    /* Never NULL once a counter has run. Returns other than 0 if the counts need a review. */
    uint64_t (*read)(struct cyclet_port *port, cyclet_reading now[]);
    struct cyclet_linux_bank *bank;   /* the one that is counting, or NULL */
    struct cyclet_linux_bank *banks;  /* all that are open, the newest first */
    struct cyclet_port *next, **link; /* in the list of the ports that have any */
    uint32_t doubts, earlier_doubts;  /* flags, of the last read and of the one before */
    uint32_t running;
    uint32_t present; /* what the last probe found; 0 asks for another */
    int refusal;      /* its errno for a hardware event, or 0 */
    /* A stopped counter's count; for a running one, what to add to the kernel's. */
    uint64_t base[CYCLET_PORT_COUNTERS];
    struct cyclet_linux_setting settings[CYCLET_PORT_COUNTERS];
};

void cyclet_linux_relax(void);
uint32_t cyclet_linux_review(const struct cyclet_port *port, unsigned counter, uint64_t *count);
uintptr_t cyclet_linux_peek(unsigned counter);

#ifdef __cplusplus
}
#endif

/* No other thread writes this one's figures, and signal handlers may not have regions. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    return 0;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    (void)key;
}

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set,
                                              cyclet_reading now[])
{
    return port->read(port, now) ? set : 0;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set,
                                         cyclet_reading mark[])
{
    (void)set;
    (void)port->read(port, mark);
}

CYCLET_INLINE uint64_t cyclet_port_difference(const struct cyclet_port *port, unsigned counter,
                                              cyclet_reading from, cyclet_reading to)
{
    (void)port, (void)counter;
    return to - from;
}

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    return cyclet_linux_review(port, counter, count);
}

/* The kernel widens every counter to 64 bits. */
CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port)
{
    (void)port;
}

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    return cyclet_linux_peek(counter);
}

#endif
