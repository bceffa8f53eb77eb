/* Linux, through perf_event. Each thread has its own descriptors, which count only that thread. */
#ifndef CYCLET_PORT_H
#define CYCLET_PORT_H

#include "cyclet_events.h"

#define CYCLET_PORT_COUNTERS 32
#define CYCLET_PORT_THREADS 1
#define CYCLET_PORT_RESTS 1
#define CYCLET_PORT_RELAX() cyclet_linux_relax()
#define CYCLET_PORT_LASTING(name) cyclet_linux_lasting((const char *)(name))
#define CYCLET_PORT_RETAIN(address) cyclet_linux_retain((uintptr_t)(address))

/* Up to four hardware events, one or two software events, or one of each. */
#define CYCLET_PORT_QUICK_SETS(X) X(0x1) X(0x3) X(0x7) X(0xf) X(0x10000) X(0x30000) X(0x10001)

#define CYCLET_LINUX_MAX_PMUS 4
#define CYCLET_LINUX_STALE 1U

#ifdef __cplusplus
extern "C" {
#endif

struct cyclet_linux_setting {
    uint32_t code, options;
};

/* Nanoseconds for which the thread has run, and those in which a group was on the counters. */
struct cyclet_linux_times {
    uint64_t enabled, running;
};

/* What one read found. Up to `values` it is the kernel's format for the first group. Source:
 * perf_event_open(2), "Reading results". */
struct cyclet_linux_sample {
    uint64_t count; /* 0 after a direct read, whose times are those of the kernel's last change */
    struct cyclet_linux_times times;
    uint64_t values[CYCLET_PORT_COUNTERS];
    uint64_t time_offset, timer; /* after a direct read: these give the time since that change */
    struct cyclet_linux_times others[CYCLET_LINUX_MAX_PMUS]; /* of the other groups */
    bool repeated; /* a direct read had to start again, so its first try is in the count */
};

struct cyclet_port {
    struct cyclet_reading readings[CYCLET_PORT_COUNTERS];

    /* Outside every region nothing is read, which halves an outermost region's system calls. The
     * kernel counts on, so the readings leave out what it counted meanwhile. */
    bool resting, has_rested;

    /* The whole counts, as the gate was entered and as it was left. */
    uint64_t firsts[CYCLET_PORT_COUNTERS], lasts[CYCLET_PORT_COUNTERS];

    /* The set that can be read directly, and the set that one system call reads; or 0. */
    uint32_t direct_set, group_set;
    long leader, size; /* for that call */
    uint64_t members;
    const volatile struct perf_event_mmap_page *pages[16];

    /* What the pages said when their locks added up to `stamp`, which may be CYCLET_LINUX_STALE. */
    uint32_t stamp;
    uint32_t numbers[16];
    uint64_t biases[16];

    /* A stopped counter's count; for a running one, what to add to the kernel's. */
    uint64_t base[CYCLET_PORT_COUNTERS];
    struct cyclet_linux_sample first, last;
    uint64_t counts[CYCLET_PORT_COUNTERS]; /* whole, from the last first read of the slow kind */
    bool disturbed; /* the kernel may have taken the counters away between the two */
    bool crowded;   /* the group has more counters than were calibrated */

    struct cyclet_linux_bank *bank;   /* the one that is counting, or NULL */
    struct cyclet_linux_bank *banks;  /* all that are open, the newest first */
    struct cyclet_port *next, **link; /* in the list of the ports that have any */
    struct cyclet_linux_setting settings[CYCLET_PORT_COUNTERS];
    uint32_t running;
    uint32_t present;                       /* what the last probe found; 0 asks for another */
    int refusal;                            /* its errno for a hardware event, or 0 */
    bool planning;                          /* a start is choosing counters */
    unsigned reserved;                      /* software counters that it has given out */
    struct cyclet_linux_setting wishes[16]; /* and to what */
};

/* Reads whatever is counting, by system calls. The second says whether a review is needed. */
void cyclet_linux_read(struct cyclet_port *port, struct cyclet_linux_sample *sample,
                       uint64_t now[]);
bool cyclet_linux_needs_review(struct cyclet_port *port, uint32_t set);

uint32_t cyclet_linux_review(const struct cyclet_port *port, unsigned counter, uint64_t *count);
uintptr_t cyclet_linux_peek(unsigned counter);
void cyclet_linux_relax(void);

/* The addresses of the program itself, which is never unloaded. The first start sets them. */
extern struct cyclet_linux_extent {
    uintptr_t start, size;
} cyclet_linux_program;

const char *cyclet_linux_copy_name(const char *name);
void cyclet_linux_retain(uintptr_t address);

extern __thread volatile uintptr_t cyclet_linux_locked;

#ifdef __cplusplus
}
#endif

#include "cyclet_read.h"

CYCLET_INLINE const char *cyclet_linux_lasting(const char *name)
{
    return CYCLET_RARELY((uintptr_t)name - cyclet_linux_program.start >= cyclet_linux_program.size)
               ? cyclet_linux_copy_name(name)
               : name;
}

/* No other thread writes this one's figures. Blocking signals would add two system calls to each
 * mark, so a handler runs, and its marks are turned away. */
CYCLET_INLINE uintptr_t cyclet_port_lock(void)
{
    uintptr_t key = cyclet_linux_locked;

    cyclet_linux_locked = 1;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return key;
}

CYCLET_INLINE void cyclet_port_unlock(uintptr_t key)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    cyclet_linux_locked = key;
}

CYCLET_INLINE bool cyclet_port_is_locked(void)
{
    return cyclet_linux_locked;
}

/* Whether the first group has been off the counters between the last read and the first. */
CYCLET_INLINE bool cyclet_linux_was_away(const struct cyclet_port *port)
{
    return port->first.times.enabled - port->first.times.running !=
           port->last.times.enabled - port->last.times.running;
}

/* Reads the whole counts. Returns whether the kernel may have taken the counters away meanwhile. */
CYCLET_INLINE bool cyclet_linux_read_first(struct cyclet_port *port, uint32_t set, uint64_t now[])
{
    bool changed = false;

    if (cyclet_linux_direct_first(port, set, &port->first, now, &changed))
        return CYCLET_RARELY(changed) &&
               (port->last.count || port->first.repeated || cyclet_linux_was_away(port));
    if (cyclet_linux_read_group(port, set, &port->first, now))
        return CYCLET_RARELY(cyclet_linux_was_away(port));
    cyclet_linux_read(port, &port->first, port->counts);
    CYCLET_LINUX_EACH_(set, now[counter] = port->counts[counter]);
    return cyclet_linux_needs_review(port, set);
}

CYCLET_INLINE void cyclet_linux_read_last(struct cyclet_port *port, uint32_t set, uint64_t now[])
{
    if (!cyclet_linux_direct_last(port, set, now) &&
        !cyclet_linux_read_group(port, set, &port->last, now))
        cyclet_linux_read(port, &port->last, now);
}

/* The core looks at a reading only after a first read, so both halves are worked out here. */
CYCLET_INLINE void cyclet_linux_advance(struct cyclet_port *port, unsigned counter, uint64_t now,
                                        bool has_rested)
{
    struct cyclet_reading *reading = &port->readings[counter];
    uint64_t in_gate = has_rested ? 0 : port->lasts[counter] - port->firsts[counter];

    reading->last = reading->first + (uint32_t)in_gate;
    reading->first = reading->last + (uint32_t)(now - port->lasts[counter]);
    port->firsts[counter] = now;
}

CYCLET_INLINE uint32_t cyclet_port_read_first(struct cyclet_port *port, uint32_t set)
{
    uint64_t now[CYCLET_PORT_COUNTERS];
    uint64_t all = 0;

    if (port->resting)
        return 0;

    bool disturbed = cyclet_linux_read_first(port, set, now);
    bool has_rested = port->has_rested;
    port->has_rested = false;
    CYCLET_LINUX_EACH_(set, all |= now[counter] - port->lasts[counter];
                       cyclet_linux_advance(port, counter, now[counter], has_rested));
    if (!CYCLET_RARELY(disturbed || all >> 32))
        return 0;
    port->disturbed = disturbed;
    return set;
}

CYCLET_INLINE void cyclet_port_read_last(struct cyclet_port *port, uint32_t set)
{
    if (port->resting)
        port->has_rested = true;
    else
        cyclet_linux_read_last(port, set, port->lasts);
}

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    *count = port->firsts[counter] - port->lasts[counter];
    return !port->disturbed ? 0 : cyclet_linux_review(port, counter, count);
}

/* The kernel widens every counter to 64 bits. */
#include "../common/no_poll.h"

CYCLET_INLINE uintptr_t cyclet_port_peek(unsigned counter)
{
    return cyclet_linux_peek(counter);
}

#endif
