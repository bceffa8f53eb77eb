/* The contract between the core and a port. A port is one folder on the include path:
 *
 *   cyclet_events.h   the event tables and their constants (see cpu.h)
 *   cpus.c            the CPU descriptions and cyclet_port_catalog
 *   cyclet_port.h     the settings, types and inline functions that are listed here
 *   any other .c      the set-up functions that are declared here
 *
 * A port knows counters, numbered from 0, and nothing of regions. A `set` has bit n for counter n.
 * The core calls the inline functions, and those that change a counter, with the lock held.
 *
 * A mark may run any of these. On Arm a port's .c files therefore put their functions between
 * CYCLET_NO_FLOATS_BEGIN and CYCLET_NO_FLOATS_END, which detail/floats.h explains. */
#ifndef CYCLET_PORT_CONTRACT_H
#define CYCLET_PORT_CONTRACT_H

#include <cyclet/cpu.h>
#include <cyclet/cyclet.h>
#include <cyclet/detail/causes.h>

#ifdef __GNUC__
#define CYCLET_INLINE \
    static __inline__ __attribute__((always_inline, no_instrument_function)) CYCLET_NO_FLOATS
#define CYCLET_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define CYCLET_INLINE static inline
#define CYCLET_RARELY(condition) (condition)
#endif

/* A counter's low 32 bits as the last gate was entered, and as it was left. They count upward and
 * wrap at 2^32. For a narrower counter the port supplies the upper bits. */
struct cyclet_reading {
    uint32_t first, last;
};

/* A 32-bit counter that was zeroed, or set back, reads like one that has run for most of a lap and
 * wrapped. Polls are to come twice in a lap, so that is doubted if the lap was all but whole, or if
 * it was over half and the counter is still near 0. */
CYCLET_INLINE bool cyclet_seems_to_go_back(const struct cyclet_reading *reading)
{
    uint32_t sixteenths = (reading->first - reading->last) >> 28;

    return reading->first < reading->last &&
           (sixteenths == 15 || (sixteenths > 8 && reading->first >> 27 == 0));
}

/* The reading that follows `before`, for a register that has only the bits of `mask`. */
CYCLET_INLINE uint32_t cyclet_widen(uint32_t before, uint32_t value, uint32_t mask)
{
    return before + ((value - before) & mask);
}

/* A verdict is a sum of CYCLET_FLAG_*, CYCLET_CAUSE_* and these. */
#define CYCLET_VERDICT_CHECKED 0x10000000U  /* a second clock has checked the count */
#define CYCLET_VERDICT_RECHECK 0x20000000U  /* ask again at the next mark */
#define CYCLET_VERDICT_DEFERRED 0x80000000U /* a later segment will get counts of this task's */
#define CYCLET_VERDICT_DISTRUST 0x40000000U /* for now, flag all of a coarse one's counts */

/* cyclet_port.h defines:
 *
 * CYCLET_PORT_COUNTERS         How many counter numbers the port uses, 32 at most.
 * struct cyclet_port           The port's state for one core. It begins as zeroes, and has a member
 *                              `struct cyclet_reading readings[CYCLET_PORT_COUNTERS]`.
 *
 * uintptr_t cyclet_port_lock(void);  void cyclet_port_unlock(uintptr_t key);
 *     Mask interrupts, and put the mask back as it was. Calibration runs with interrupts masked, so
 *     the unlock must not branch on its key. It must leave the rest of a status register alone: a
 *     slow mark lets handlers and other tasks run between the two, and they may change it.
 *
 * uint32_t cyclet_port_read_first(struct cyclet_port *, uint32_t set);
 *     Reads each counter of the set into its `first`, as a gate is entered. Up to the last
 *     counter's read it must always run the same instructions; afterwards it is free. Returns the
 *     counters that need a cyclet_port_review, usually 0. It may stop the counters until
 *     cyclet_port_read_last.
 *
 * void cyclet_port_read_last(struct cyclet_port *, uint32_t set);
 *     The same into `last`, as a gate is left: free at first, and always the same from the first
 *     read on. It may come twice in a row, and after the counters have been stopped.
 *
 * uint32_t cyclet_port_review(struct cyclet_port *, unsigned counter, uint64_t *count);
 *     For a counter that cyclet_port_read_first named: corrects the count from `last` to `first`,
 *     and returns CYCLET_FLAG_WRAPPED, _STOPPED, _PARTIAL, _ESTIMATED, a CYCLET_CAUSE_* or 0.
 *
 * void cyclet_port_poll(struct cyclet_port *, bool measuring);
 *     Runs in each cyclet_poll, after cyclet_port_read_first if `measuring`. It also runs before
 *     any set-up, since a tick handler does not wait for one.
 *
 * uintptr_t cyclet_port_peek(unsigned counter);
 *     The bare register, or its low word.
 *
 * unsigned cyclet_port_core(void);
 *     This core's number. One that is not below CYCLET_CORES cannot measure. Needed only when that
 *     is above 1.
 *
 * These are optional:
 *
 * CYCLET_PORT_QUICK_SETS(X)    X(set) for each of a few sets, of up to four counters, that deserve
 *                              a gate of their own. There `set` is a constant, so the reads fold to
 *                              a straight line. Write each in hexadecimal, with no suffix.
 * CYCLET_PORT_CYCLE_COUNTERS   Those that cycles alone can be put on, if each is a quick set.
 * CYCLET_PORT_WIDE             Counters that may have more than 32 bits. The first read names
 *                              one whose upper bits have changed since it last looked, and the
 *                              core then works the count out with cyclet_port_read.
 * CYCLET_PORT_COARSE           Counters that may tick much less often than an instruction runs.
 *                              Their cost is calibrated to a fraction of a count.
 * CYCLET_PORT_SEEN_TO_MOVE     Counters that the first read names if they stand still.
 * CYCLET_PORT_FIXED            1 if no two events that a chip can count need the same counter. A
 *                              start from a list then links no planner and no rotation.
 * CYCLET_PORT_MODES            1 if counters have mode filters. The port then has cyclet_port_mode.
 * CYCLET_PORT_RESTS            1 if counters should not run for longer than they must. The port's
 *                              state then has a `bool resting`. While that is set, nothing is being
 *                              measured, and cyclet_port_read_last may leave the counters stopped.
 * CYCLET_PORT_GUARDED          Counters that other code may zero. Unless shared they start from
 *                              2^30, so that this shows. One that goes back in a region is flagged
 *                              until it is that high again.
 * CYCLET_PORT_WITNESSED        Counters that the port can check against a second clock. A pass has
 *                              at most one of them. The port then has:
 *
 * uint32_t cyclet_port_witness(struct cyclet_port *, unsigned counter, uint64_t *count);
 *     Gives a verdict on all that it has counted since it was last asked, and may correct the count
 *     of the segment in hand. The core asks in each review, and at least every 2^22 counts if there
 *     are marks; or every 2^30, for a coarse counter.
 *
 * bool cyclet_port_witness_poll(struct cyclet_port *, const void *site);
 *     Follows each cyclet_port_poll. `site` differs for each place in the source that polls.
 *     Returns whether the core is to ask now.
 *
 * void cyclet_port_await_witness(struct cyclet_port *);
 *     Runs in each start, after cyclet_port_open and without the lock. It may wait briefly.
 *
 * CYCLET_PORT_TIMER_CYCLES     1 if a timer of the user's on the core's clock is to give `cycles`.
 *                              The port then has the functions declared under that name below.
 *
 * CYCLET_PORT_TICKLESS         1 if the witness is the kernel's tick timer, and can follow it
 *                              through tickless idle, with the functions declared under that name.
 *
 * A port whose counters interrupt can sample, and may define these for it:
 *
 * CYCLET_PORT_LENT             Shared counters that sampling may write.
 * CYCLET_PORT_STAND_INS        Counters that count a shared counter's event when given its code.
 * CYCLET_PORT_INTERRUPT_BIT    The bit whose rise interrupts, where it is not a wrap that does. */
#include "cyclet_port.h"

#ifndef CYCLET_PORT_QUICK_SETS
#define CYCLET_PORT_QUICK_SETS(X)
#endif
#ifndef CYCLET_PORT_CYCLE_COUNTERS
#define CYCLET_PORT_CYCLE_COUNTERS UINT32_MAX
#endif
#ifndef CYCLET_PORT_WIDE
#define CYCLET_PORT_WIDE 0U
#endif
#ifndef CYCLET_PORT_COARSE
#define CYCLET_PORT_COARSE 0U
#endif
#ifndef CYCLET_PORT_SEEN_TO_MOVE
#define CYCLET_PORT_SEEN_TO_MOVE 0U
#endif
#ifndef CYCLET_PORT_GUARDED
#define CYCLET_PORT_GUARDED 0U
#endif
#ifndef CYCLET_PORT_WITNESSED
#define CYCLET_PORT_WITNESSED 0U
#endif
#ifndef CYCLET_PORT_TIMER_CYCLES
#define CYCLET_PORT_TIMER_CYCLES 0
#endif
#ifndef CYCLET_PORT_TICKLESS
#define CYCLET_PORT_TICKLESS 0
#endif
#ifndef CYCLET_PORT_FIXED
#define CYCLET_PORT_FIXED 0
#endif
#ifndef CYCLET_PORT_MODES
#define CYCLET_PORT_MODES 0
#endif
#ifndef CYCLET_PORT_RESTS
#define CYCLET_PORT_RESTS 0
#endif
#ifndef CYCLET_PORT_THREADS
#define CYCLET_PORT_THREADS 0
#endif

/* For a system that can unload a library. The first gives a mark's name, or a copy that outlives
 * the library. The second keeps the library that holds an address loaded. */
#ifndef CYCLET_PORT_LASTING
#define CYCLET_PORT_LASTING(name) (name)
#define CYCLET_PORT_RETAIN(address) ((void)0)
#endif

/* Comes with CYCLET_INTERRUPT for the counter that samples. A poll must leave that one alone, and
 * programming it must acknowledge its overflow. */
#define CYCLET_PORT_SAMPLING 0x80U

#ifdef __cplusplus
extern "C" {
#endif

/* What cyclet_port_open found. It is given zeroes. */
struct cyclet_unit {
    const struct cyclet_cpu *cpu;
    const char *source;  /* the unit in a word or two, for reports */
    const char *missing; /* why events of absent counters are unavailable, or NULL */
    uint32_t present;    /* the counters that exist and move */
    uint32_t shared;     /* those that others may use, and so are never stopped or written */
    uint32_t interrupts; /* those that can interrupt on overflow */
    uint32_t clock_hz;   /* where every such CPU has the same clock */
    uint8_t widths[CYCLET_PORT_COUNTERS]; /* only where they differ from the description's */
};

/* Finds out what this core has. It leaves every count, and every counter that runs, as it was, and
 * may be called again at any time. It always sets unit->cpu. */
void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit);

/* Whether this chip can count `code` with these options on the present counters `*counters`,
 * beyond what the table says. Returns NULL, perhaps with fewer counters, or the reason why not. */
const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters);

/* Sets what a stopped counter is to count. The core has checked the code against the table. */
void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options);

#if CYCLET_PORT_MODES
/* The caller's mode, as CYCLET_USER, _KERNEL or _HYPERVISOR. It is called
 * between a gate's reads, and may use this running counter meanwhile. */
unsigned cyclet_port_mode(struct cyclet_port *port, unsigned counter);
#endif

/* Start and stop counters as nearly together as the unit allows. Counts are kept. A shared counter
 * is started if it is not running, and is never stopped. */
void cyclet_port_start(struct cyclet_port *port, uint32_t set);
void cyclet_port_stop(struct cyclet_port *port, uint32_t set);

/* The whole count, untorn. The core passes only present counters, and values that fit the width. */
uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter);
void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value);

#if CYCLET_PORT_TIMER_CYCLES
/* Whether a timer with the bits of `mask` is seen to count the core's cycles. */
bool cyclet_port_in_step(uint32_t (*read)(void), uint32_t mask);

/* cyclet_port_open and cyclet_port_check for a start with such a timer. Some counter must accept
 * cycles, but it is never read for them. */
void cyclet_port_open_for_timer(struct cyclet_port *port, struct cyclet_unit *unit);
const char *cyclet_port_check_for_timer(uint32_t code, unsigned options, uint32_t *counters);

/* In each gate: a verdict on the timer, which has advanced by `ticks` since the last. After
 * CYCLET_VERDICT_CHECKED the port need not be asked again. */
uint32_t cyclet_port_witness_timer(struct cyclet_port *port, uint32_t ticks, uint32_t mask,
                                   bool is_poll);

/* With a slower timer: whether a coarse counter that is so many cycles short has lost them. */
bool cyclet_port_has_lost(struct cyclet_port *port, uint64_t cycles);
#endif

/* The rate of one clock against another, when they are the same. */
#define CYCLET_RATE_ONE 65536U

#if CYCLET_PORT_TICKLESS
/* False if the port's timer is not making ticks of `period` counts. `rate` comes in as the core's
 * clock against that timer's, and goes out as this counter's. */
bool cyclet_port_sleep_begin(struct cyclet_port *port, unsigned counter, uint32_t period,
                             uint32_t *rate);

/* Returns whether the witness is to see the next segment. */
bool cyclet_port_sleep_end(struct cyclet_port *port);

/* Between those two: whether the timer is making ticks again, the counts from the kernel's last
 * tick to this gate's first read, and whether so many missed ones are more than the kernel's error.
 */
bool cyclet_port_tick_is_back(struct cyclet_port *port);
int64_t cyclet_port_tick_phase(struct cyclet_port *port);
bool cyclet_port_has_slept(struct cyclet_port *port, uint64_t missed);

/* As cyclet_tick_restarts. */
void cyclet_port_tick_restarts(struct cyclet_port *port, uint32_t period);
#endif

/* The running program, for naming its addresses on the host. */
struct cyclet_program {
    uintptr_t bias;  /* what the loader added to its addresses */
    uintptr_t entry; /* with that added */
    uint64_t build;  /* the first 8 bytes of its GNU build ID, the first highest; or 0 */
};

/* A port under POSIX defines CYCLET_PORT_THREADS as 1. Each thread then has a struct cyclet_port,
 * and CYCLET_PORT_RELAX() lets another thread run. The port has these as well, and what
 * src/gate/core.h lists for threads. */
#if CYCLET_PORT_THREADS

void cyclet_port_describe_program(struct cyclet_program *program);

/* Runs as each start begins. Frees what the last start was given by the port, and returns the
 * memory to use, which may be the port's own. */
void *cyclet_port_begin(struct cyclet_port *port, void *memory, size_t *size);

/* At least `*size` more bytes, with that set to how many; or NULL if the memory is the caller's.
 * The spin lock is held. */
void *cyclet_port_more_memory(size_t *size);
bool cyclet_port_memory_grows(void);

/* Nanoseconds since the start, by a clock that all threads share. It is never 0. */
uint64_t cyclet_port_time(void);

/* The list that cyclet_start is to use in place of the caller's. Either may be NULL. */
const char *cyclet_port_list(struct cyclet_port *port, const char *events);

/* cyclet_port_lock does not hold a signal back, but the handler can ask cyclet_port_is_locked().
 * These do hold signals back. They nest, and the outermost pair makes system calls. */
void cyclet_port_block_signals(void);
void cyclet_port_unblock_signals(void);

/* Whether a reader should wait no longer for the write that has made this sequence number odd. */
bool cyclet_port_write_is_abandoned(const uint32_t *sequence, unsigned waits);

/* Gives back to the system what the running counters do not need. */
void cyclet_port_release(struct cyclet_port *port);

#endif

#ifdef __cplusplus
}
#endif

#endif
