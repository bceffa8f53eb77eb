/* Cyclet: what a piece of code costs, from the CPU's own counters.
 *
 * The marking macros and cyclet_poll may be used in any task or handler that the lock can hold
 * off. So may the calls that only read results. Set-up calls are for tasks, or main. A call that
 * returns int gives 0 or a negative enum cyclet_error_code. */
#ifndef CYCLET_CYCLET_H
#define CYCLET_CYCLET_H

#include <stddef.h>
#include <stdint.h>

#include <cyclet/detail/marks.h>
#include <cyclet/events.h>

#define CYCLET_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

enum cyclet_error_code {
    CYCLET_ERR_ARGUMENT = -1,    /* a null pointer, or a value out of range */
    CYCLET_ERR_SYNTAX = -2,      /* the event list is malformed */
    CYCLET_ERR_UNKNOWN = -3,     /* no event or metric has this name */
    CYCLET_ERR_UNAVAILABLE = -4, /* this CPU cannot count it, or no figure exists */
    CYCLET_ERR_CONFLICT = -5,    /* events that must be counted together do not fit together */
    CYCLET_ERR_MEMORY = -6,      /* too little memory */
    CYCLET_ERR_NOT_STARTED = -7, /* no start has succeeded */
    CYCLET_ERR_NOT_FOUND = -8,   /* the region has not run, or the event was not in the list */
    CYCLET_ERR_BUSY = -9         /* in use by regions, or by another report */
};

/* Why a figure is doubtful. A flag stays until its region is reset. */
#define CYCLET_FLAG_NOT_SAMPLED 0x001U /* the event was on a counter for no whole call */
#define CYCLET_FLAG_UNAVAILABLE 0x002U /* this CPU cannot count the event */
#define CYCLET_FLAG_DOUBTFUL 0x004U    /* the event is known to mislead on this CPU */
#define CYCLET_FLAG_WRAPPED 0x008U     /* a counter may have wrapped unseen: too low */
#define CYCLET_FLAG_STOPPED 0x010U     /* a counter stood still or was changed by someone else */
#define CYCLET_FLAG_PARTIAL 0x020U     /* the event was off its counter for part of a call */
#define CYCLET_FLAG_UNBALANCED 0x040U  /* a missing, extra or crossed end */
#define CYCLET_FLAG_OPEN 0x080U        /* a first or recursive call has not ended (not sticky) */
#define CYCLET_FLAG_NO_MEMORY 0x100U   /* calls of this region, or inside it, were not recorded */
#define CYCLET_FLAG_TOO_DEEP 0x200U    /* the same, for nesting past CYCLET_MAX_DEPTH */
#define CYCLET_FLAG_APPROXIMATE 0x400U /* a few counts out, as by a plain call or a span */
#define CYCLET_FLAG_ESTIMATED 0x800U   /* scaled up, since the kernel shared the counter */
#define CYCLET_FLAG_INFLATED 0x1000U   /* -finstrument-functions adds much to what it counts */

/* ---- Starting ---- */

/* Starts measuring the events of a list such as "cycles,instructions,l1d-miss-rate"; NULL means
 * the CPU's default set. Cyclet owns `memory` until the next start. An event that this CPU lacks
 * is reported as unavailable and the rest are counted. A second call starts afresh; no other task
 * may be inside a cyclet call then, and from a callback, visitor or sink it is refused
 * (CYCLET_ERR_BUSY). After a failure the macros do nothing.
 *
 * On Linux, NULL memory is allocated and grows, and CYCLET_EVENTS replaces the list. */
int cyclet_start(const char *events, void *memory, size_t size);

struct cyclet_choice {
    uint16_t event;    /* a constant of events.h or of the port's cyclet_events.h */
    uint16_t options;  /* CYCLET_USER and so on, or 0 */
    const char *label; /* its name in reports, or NULL; it must last */
};

/* cyclet_start with events chosen by constant. With unused sections dropped it links no parser and
 * no event names. With a `count` of 1 that an optimising GNU compiler can see, it links no planner
 * and no rotation either, and for cycles alone only the gates that count them. */
int cyclet_start_events(const struct cyclet_choice *events, size_t count, void *memory,
                        size_t size);

/* The ways that it goes. They are not for applications. */
int cyclet_start_any_(const struct cyclet_choice *events, size_t count, void *memory, size_t size);
int cyclet_start_one_(const struct cyclet_choice *event, void *memory, size_t size);
int cyclet_start_cycles_(const struct cyclet_choice *event, void *memory, size_t size);
#if defined(__GNUC__) && defined(__OPTIMIZE__)
extern __inline__ __attribute__((gnu_inline, always_inline, no_instrument_function)) int
cyclet_start_events(const struct cyclet_choice *events, size_t count, void *memory, size_t size)
{
    if (!__builtin_constant_p(count) || count != 1 || !events)
        return cyclet_start_any_(events, count, memory, size);
    if (__builtin_constant_p(events->event) && events->event == CYCLET_CYCLES)
        return cyclet_start_cycles_(events, memory, size);
    return cyclet_start_one_(events, memory, size);
}
#endif

/* Bytes that are enough for `regions` places in the call tree, with a list of `events` events
 * that fit the counters at once. A metric counts as three. With rotation, give passes times
 * counters for `events`. docs/reference/api.md adds what histograms, tasks and copied names take.
 */
#define CYCLET_MEMORY_SIZE(regions, events) \
    ((64 * sizeof(void *) + (size_t)(events) * (160 + 16 * sizeof(void *)) + \
      ((size_t)(regions) + 2) * (12 * sizeof(void *) + 64 + (size_t)(events)*64) + \
      ((size_t)((regions) < CYCLET_MAX_DEPTH ? (regions) : CYCLET_MAX_DEPTH) + 2) * \
          (48 + 8 * sizeof(void *) + (size_t)(events)*32)) * \
     9 / 8)

/* Stops measuring on this core, or in every thread, and releases the counters. The results stay
 * readable. */
void cyclet_stop(void);

/* Why the last failed start, or call of counters.h, failed: one line that names the event or the
 * bytes needed. Empty if the last start succeeded. */
const char *cyclet_error(void);

/* Declares the core's clock in Hz, before or after a start, so that cycles are also shown as time.
 * The first rate also holds for the calls so far. After a change to another, those keep their time.
 * 0 withdraws it, and all earlier rates. */
void cyclet_set_clock(uint64_t hz);

/* Gives later starts a timer of 8 to 32 bits that counts upward at `hz`, also in sleep. Time,
 * elapsed time and load then come from it. So do cycles on a Cortex-M, if `hz` is the core's clock;
 * else it is the event "timer-ticks", after those of the list. Every mark calls `read`, with
 * interrupts masked. Call cyclet_poll twice in each lap of the timer. NULL withdraws it.
 *
 * A start fails if the timer is not running. On Arm, a task that has used floating-point registers
 * has them saved around each call of `read`. */
int cyclet_use_timer(uint32_t (*read)(void), unsigned bits, uint32_t hz);

/* ---- Marking ---- */

/* A name is any UTF-8 text, and equal text is the same region. With a string literal or __func__
 * the marks leave no trace in the counts. Any other name is handled as by cyclet_begin. */
#define CYCLET_BEGIN(name) CYCLET_NAMED_(cyclet_gate_begin, cyclet_begin, name)
#define CYCLET_END(name) CYCLET_NAMED_(cyclet_gate_end, cyclet_end, name)

/* A region from here to the end of the block, however that is left. */
#define CYCLET_SCOPE(name) CYCLET_SCOPE_(name)

/* First and last in an interrupt handler: it becomes a region of its own, and what it interrupts
 * leaves its work out. Handlers nest, and may have regions inside. */
#define CYCLET_ISR_BEGIN(name) \
    CYCLET_NAMED_(cyclet_gate_isr_begin, cyclet_gate_plain_isr_begin, name)
#define CYCLET_ISR_END(name) CYCLET_NAMED_(cyclet_gate_isr_end, cyclet_gate_plain_isr_end, name)

/* Makes the compiler compute one value of any type, and have it by this point. An object is not
 * copied. For an array or a pointer, what it points to is kept too. */
#define CYCLET_KEEP(...) CYCLET_KEEP_(__VA_ARGS__)

/* Makes the compiler forget what a scalar variable holds, so that work which depends on it is
 * neither done at compile time nor moved above this point. */
#define CYCLET_FORGET(variable) CYCLET_FORGET_(variable)

/* What this task runs between the two is left out of its open regions, and regions that begin
 * there are not recorded. Pairs nest. */
#define CYCLET_PAUSE() CYCLET_BARE_(cyclet_gate_pause)
#define CYCLET_RESUME() CYCLET_BARE_(cyclet_gate_resume)

/* Plain calls, for names made at run time. The figures are flagged approximate. The name is copied
 * whole, however long. One of up to CYCLET_MAX_NAME bytes takes at most 256 of the memory. */
#define CYCLET_MAX_NAME 255
void cyclet_begin(const char *name);
void cyclet_end(const char *name);

/* Keeps narrow counters from wrapping unseen. Call it from a tick or overflow handler, at least as
 * often as `cyclet plan` says. */
void cyclet_poll(void);
#define cyclet_poll() CYCLET_POLL_()

/* ---- Results ---- */

/* A call that is nested in another of the same region counts in calls, samples and self. Total,
 * min, max and last are of the outermost calls; the last three leave out calls flagged stopped or
 * partial, and are 0 if that is all of them. */
struct cyclet_stats {
    uint64_t calls;   /* that have ended */
    uint64_t samples; /* calls in which the event was on a counter; the rest cover just these */
    uint64_t total;   /* the regions inside included */
    uint64_t self;    /* the regions inside left out */
    uint64_t min, max, last;
    uint32_t flags; /* CYCLET_FLAG_*; 0 means that nothing is doubtful */
    uint32_t reserved[3];
    uint64_t outermost; /* the samples that `total` is of: the mean is total / outermost */
};

/* One event of one region, summed over every place, task and thread in which it ran. `event` is
 * any spelling of an event in the list, or its label. On an error `out` has no samples and a flag;
 * for an unavailable event it still has the calls. */
int cyclet_get(const char *region, const char *event, struct cyclet_stats *out);

/* The same by the event's position in the list, from 0. It links no event names. */
int cyclet_get_nth(const char *region, unsigned event, struct cyclet_stats *out);

struct cyclet_metric {
    uint64_t millionths;             /* the value times 1,000,000, rounded: 50,000 is 5% */
    uint64_t numerator, denominator; /* totals over the same calls */
    uint64_t samples;
    uint32_t flags;
    uint32_t reserved[3];
};

/* A metric in the list, or "time", the mean nanoseconds of a call. CYCLET_ERR_UNAVAILABLE if an
 * operand is missing, the denominator is 0 or there is neither a clock nor a timer. */
int cyclet_get_metric(const char *region, const char *metric, struct cyclet_metric *out);

/* Cycles as nanoseconds, rounded. CYCLET_ERR_UNAVAILABLE if no clock was declared. */
int cyclet_cycles_to_ns(uint64_t cycles, uint64_t *ns);

enum cyclet_context_kind {
    CYCLET_CONTEXT_MAIN,
    CYCLET_CONTEXT_TASK,
    CYCLET_CONTEXT_HANDLERS,
    CYCLET_CONTEXT_SPANS
};

/* One place in a call tree, as it was at one instant. Valid until the visitor returns. */
struct cyclet_region {
    const char *name;
    const char *context;   /* "main", "interrupt", "span" or a task's name */
    uint32_t context_kind; /* an enum cyclet_context_kind, whose size compilers differ on */
    unsigned depth;        /* 0 for an outermost region */
    uint64_t calls;
    uint32_t flags; /* those that hold for every event */
};

/* Visits every region, parents first. A visitor that returns other than 0 ends the walk, which
 * returns that value. One walk, print or dump runs at a time; another gets CYCLET_ERR_BUSY. */
int cyclet_walk(int (*visit)(void *user, const struct cyclet_region *region), void *user);

/* For a visitor: the figures of this one place. */
int cyclet_region_get(const struct cyclet_region *region, unsigned event, struct cyclet_stats *out);
int cyclet_region_get_metric(const struct cyclet_region *region, const char *metric,
                             struct cyclet_metric *out);

struct cyclet_event_info {
    const char *name;
    const char *note; /* why it is unavailable or doubtful; else NULL */
    uint32_t flags;
    uint32_t reserved[3];
};

/* The events being counted, by position. Metrics add their operands, and repeats are dropped. */
int cyclet_get_event(unsigned event, struct cyclet_event_info *out);

struct cyclet_info {
    const char *cpu;    /* as `cyclet list` names it */
    const char *source; /* the counter unit that start chose */
    unsigned events, passes;
    size_t memory_used, memory_needed; /* the second after CYCLET_ERR_MEMORY from a start */
    uint64_t clock_hz;
    uint64_t unbalanced; /* missing, extra and crossed ends */
    uint64_t lost;       /* calls not recorded, mostly for lack of memory or depth */
    uint64_t reserved[4];
};

/* Fills `out` as far as it is known, also when it returns CYCLET_ERR_NOT_STARTED. */
int cyclet_get_info(struct cyclet_info *out);

/* Is never called with interrupts masked by cyclet. */
typedef void (*cyclet_sink)(void *user, const char *text, size_t length);

/* A table for people, 80 columns wide. After a failed start it prints why, and fails. */
int cyclet_print(cyclet_sink sink, void *user);

/* What each counter is set to, pass by pass. */
int cyclet_print_counters(cyclet_sink sink, void *user);

/* Clears the figures of a region, and of those inside it; NULL means all. An open call still
 * counts, whole, when it ends. */
int cyclet_reset(const char *region);

/* The same, and the regions leave the reports. The memory of those that belong to the calling task
 * and are not open is used again. Not for handlers. */
int cyclet_remove(const char *region);

/* ---- Options for one region. The name is copied; they hold until the next start. ---- */

/* Calls `callback` after every `calls` calls of the region; 0 calls cancels. It runs where the
 * region ended, and what it costs is charged to no region. */
int cyclet_call_every(const char *region, uint32_t calls,
                      void (*callback)(void *user, const char *region), void *user);

/* Keeps the distribution of an event from now on, in about 1.6 KB of the memory. "elapsed" keeps
 * that of the elapsed time, in nanoseconds. */
int cyclet_keep_histogram(const char *region, const char *event);

/* The nearest-rank percentile (1 to 100; 50 is the median) lies in low..high. The two are equal
 * until the event has taken more than 96 different values. */
struct cyclet_percentile {
    uint64_t low, high;
    uint64_t samples;
    uint32_t flags;
    uint32_t reserved[3];
};
int cyclet_get_percentile(const char *region, const char *event, unsigned percent,
                          struct cyclet_percentile *out);

/* With more events than counters, each call of an outermost region takes one pass. This makes
 * another region do so too, for when the outermost one never ends. */
int cyclet_rotate_at(const char *region);

/* ---- Passes and overhead ---- */

/* Outermost regions take this pass (from 0) from now on. CYCLET_ANY_PASS rotates again. */
#define CYCLET_ANY_PASS (-1)
int cyclet_set_pass(int pass);

/* What is taken off each call: the count of an empty region, as calibrated at start. */
int cyclet_get_overhead(const char *event, uint32_t *count);
int cyclet_set_overhead(const char *event, uint32_t count);

#ifdef __cplusplus
}

namespace cyclet
{

/* A region that ends when the object dies. CYCLET_SCOPE is the exact form. */
class scope
{
  public:
    CYCLET_UNHOOKED_ explicit scope(const char *name)
        : token(CYCLET_ENABLED ? cyclet_gate_plain_scope(name) : name)
    {
    }
    CYCLET_UNHOOKED_ ~scope()
    {
        if (CYCLET_ENABLED)
            cyclet_gate_plain_scope_end(token);
    }
    scope(const scope &) = delete;
    scope &operator=(const scope &) = delete;

  private:
    const char *token;
};

} // namespace cyclet
#endif

#include <cyclet/dump.h>

#endif
