/* Reading the counters, and what to make of counts that the kernel has multiplexed.
 *
 * The same function serves as a gate's first and last read, so in the usual case it runs the same
 * instructions every time, both before and after it samples. */
#define _GNU_SOURCE
#include "perf.h"

#include <sys/syscall.h>
#include <unistd.h>

/* A hybrid CPU's groups are read one after another, so their times differ by this many ns. */
#define SKEW 50000

/* Source: perf_event_open(2), "Reading results". */
struct results {
    uint64_t count, enabled, running;
    uint64_t values[CYCLET_PORT_COUNTERS];
};

/* Returns other than 0 if the group has been off the counters since the read before. */
CYCLET_INLINE uint64_t note_times(struct cyclet_linux_group *group, uint64_t enabled, uint64_t away)
{
    group->earlier = group->now;
    group->now = (struct cyclet_linux_times){enabled, away};
    return away ^ group->earlier.away;
}

CYCLET_INLINE uint32_t note_doubts(struct cyclet_port *port, uint32_t doubts)
{
    port->earlier_doubts = port->doubts;
    port->doubts = doubts;
    return port->earlier_doubts;
}

CYCLET_INLINE bool fetch(const struct cyclet_linux_group *group, struct results *results)
{
    return cyclet_linux_read_fd(group->members[0].fd, results, sizeof *results) ==
           (long)(offsetof(struct results, values) + group->count * sizeof *results->values);
}

/* The program has closed the descriptors. Their numbers may be its own by now. */
static void abandon(struct cyclet_linux_group *group)
{
    for (unsigned i = 0; i < group->count; i++)
        group->members[i].fd = -1;
    group->set = 0;
}

static uint64_t read_groups(struct cyclet_port *port, cyclet_reading now[], uint32_t doubts)
{
    struct cyclet_linux_bank *bank = port->bank;

    EACH_COUNTER(counter, bank ? bank->set : port->running)
    now[counter] = port->base[counter];
    for (unsigned g = 0; bank && g < bank->group_count; g++) {
        struct cyclet_linux_group *group = &bank->groups[g];
        struct results results;

        if (!group->set || !fetch(group, &results)) {
            abandon(group);
            continue;
        }
        for (unsigned i = 0; i < group->count; i++)
            now[group->members[i].counter] += results.values[i];
        (void)note_times(group, results.enabled, results.enabled - results.running);
    }
    (void)note_doubts(port, doubts);
    return 1;
}

uint64_t cyclet_linux_read_any(struct cyclet_port *port, cyclet_reading now[])
{
    return read_groups(port, now, port->bank ? port->bank->doubts : 0);
}

uint64_t cyclet_linux_read_group(struct cyclet_port *port, cyclet_reading now[])
{
    struct cyclet_linux_group *group = port->bank->groups;
    struct results results;

    if (CYCLET_RARELY(!fetch(group, &results))) {
        abandon(group);
        port->read = port->bank->read = cyclet_linux_read_any;
        return cyclet_linux_read_any(port, now);
    }
    for (size_t i = group->count; i--;) {
        unsigned counter = group->members[i].counter;

        now[counter] = port->base[counter] + results.values[i];
    }
    return note_times(group, results.enabled, results.enabled - results.running);
}

#if CYCLET_LINUX_DIRECT

#ifdef __x86_64__
CYCLET_INLINE uint64_t read_register(uint32_t number)
{
    uint64_t low, high;

    __asm__ __volatile__("rdpmc" : "=a"(low), "=d"(high) : "c"(number) : "memory");
    return high << 32 | low;
}

CYCLET_INLINE uint64_t read_timer(void)
{
    return __builtin_ia32_rdtsc();
}
#else
/* The register is part of the instruction, so there is a row of them, each with a BTI landing pad:
 * PMEVCNTR<n>_EL0 for 0 to 30, then PMCCNTR_EL0. Source: Arm ARM, "Performance Monitors registers".
 */
CYCLET_INLINE uint64_t read_register(uint32_t number)
{
    uint64_t value;

    __asm__ __volatile__(
        "adr %0, 1f\nadd %0, %0, %1, lsl 4\nbr %0\n1:\n"
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,"
        "25,26,27,28,29,30\nhint 36\nmrs %0, pmevcntr\\n\\()_el0\nb 2f\nnop\n.endr\n"
        "hint 36\nmrs %0, pmccntr_el0\nb 2f\n2:"
        : "=&r"(value)
        : "r"((uint64_t)(number & 31))
        : "memory");
    return value;
}

CYCLET_INLINE uint64_t read_timer(void)
{
    uint64_t value;

    __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(value));
    return value;
}
#endif

/* Source: struct perf_event_mmap_page in include/uapi/linux/perf_event.h. The kernel changes a page
 * only while its thread is not running, and `lock` tells if it has. */
uint64_t cyclet_linux_read_direct(struct cyclet_port *port, cyclet_reading now[])
{
    struct cyclet_linux_group *group = port->bank->groups;
    const struct cyclet_linux_member *member = group->members + group->count;
    const volatile struct perf_event_mmap_page *page;
    uint64_t enabled;
    uint64_t away;
    uint32_t lock;

    do {
        page = (--member)->page;
    again:
        lock = page->lock;

        uint32_t index = page->index;
        if (CYCLET_RARELY(!index)) /* off the counters, where the instruction would trap */
            return read_groups(port, now, CYCLET_FLAG_APPROXIMATE);
        unsigned unused = -(unsigned)page->pmc_width & 63;
        int64_t count = (int64_t)(read_register(index - 1) << unused) >> unused;
        now[member->counter] = port->base[member->counter] + (uint64_t)(page->offset + count);
        if (CYCLET_RARELY(page->lock != lock))
            goto again;
    } while (member != group->members);

    /* The leader's times are those of the last change, and both have run on since. */
    enabled = page->time_enabled;
    away = enabled - page->time_running;
    enabled += page->time_offset +
               (uint64_t)(__extension__(unsigned __int128) read_timer() * page->time_mult >>
                          (page->time_shift & 63));
    if (CYCLET_RARELY(page->lock != lock))
        goto again;
    return note_times(group, enabled, away) | note_doubts(port, 0);
}

#else

uint64_t cyclet_linux_read_direct(struct cyclet_port *port, cyclet_reading now[])
{
    return cyclet_linux_read_group(port, now);
}

#endif

/* A direct read works its time out, so it may be a little behind the kernel's. */
static uint64_t since(uint64_t earlier, uint64_t now)
{
    return now > earlier ? now - earlier : 0;
}

uint32_t cyclet_linux_review(const struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    const struct cyclet_linux_bank *bank = port->bank;
    bool hybrid = bank && bank->pmu_count > 1 && (CYCLET_LINUX_HARDWARE >> counter & 1);
    uint32_t doubts = port->doubts | port->earlier_doubts;
    uint64_t enabled = 0;
    uint64_t running = 0;
    unsigned groups = 0;

    for (unsigned g = 0; bank && g < bank->group_count; g++) {
        const struct cyclet_linux_group *group = &bank->groups[g];
        uint64_t span = since(group->earlier.enabled, group->now.enabled);
        uint64_t away = since(group->earlier.away, group->now.away);

        if (!(group->set >> counter & 1))
            continue;
        if (!away)
            return doubts; /* it was on this kind of core, and on the counters, throughout */
        enabled = groups++ ? enabled : span;
        running += since(away, span);
    }
    if (!groups)
        *count = 0;
    if (!running || (hybrid && groups < bank->pmu_count))
        return CYCLET_FLAG_PARTIAL;
    if (since(running, enabled) <= (hybrid ? SKEW : 0))
        return doubts;
    *count = (uint64_t)((long double)*count * (long double)enabled / (long double)running + 0.5L);
    return CYCLET_FLAG_ESTIMATED;
}
