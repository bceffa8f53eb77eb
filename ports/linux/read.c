/* Reading in every case, and what to make of counts that the kernel has multiplexed. */
#define _GNU_SOURCE
#include "perf.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "../../src/gate/core.h"

/* A hybrid CPU's groups are read one after another, so their times differ by up to this many ns.
 * A gap that would matter to the count is never put down to that. */
#define MAX_SKEW 50000

static uint64_t skew_in(uint64_t enabled)
{
    return enabled / 256 < MAX_SKEW ? enabled / 256 : MAX_SKEW;
}

static bool fetch(const struct cyclet_linux_group *group, struct cyclet_linux_sample *sample)
{
    long size = CYCLET_LINUX_READ_SIZE(group->count);

    return group->set && cyclet_linux_read_fd(group->members[0].fd, sample, size) == size &&
           sample->count == group->count;
}

/* The program has closed the descriptors, and may get the same numbers for files of its own. */
static void abandon(struct cyclet_port *port, struct cyclet_linux_group *group)
{
    for (unsigned i = 0; i < group->count; i++)
        group->members[i].fd = -1;
    group->set = 0;
    port->bank->way = CYCLET_LINUX_UNUSUAL;
    port->direct_set = port->group_set = 0;
}

void cyclet_linux_read(struct cyclet_port *port, struct cyclet_linux_sample *sample, uint64_t now[])
{
    struct cyclet_linux_bank *bank = port->bank;
    struct cyclet_linux_times times = {0, 0};

    port->stamp = CYCLET_LINUX_STALE;
    EACH_COUNTER(counter, bank ? bank->set : port->running)
    now[counter] = port->base[counter];

    /* The first group comes last, as each is read into its place. */
    for (unsigned g = bank ? bank->group_count : 0; g--;) {
        struct cyclet_linux_group *group = &bank->groups[g];

        if (!fetch(group, sample)) {
            abandon(port, group);
            continue;
        }
        for (unsigned i = 0; i < group->count; i++)
            now[group->members[i].counter] += sample->values[i];
        if (g)
            sample->others[g - 1] = sample->times;
        times.enabled = sample->times.enabled;
        if (bank->pmu_count == 1 || (group->set & CYCLET_LINUX_HARDWARE))
            times.running += sample->times.running;
    }
    EACH_COUNTER(counter, bank ? bank->times : 0)
    {
        bool running = bank->settings[counter].code == CYCLET_LINUX_RUNNING_;

        now[counter] = port->base[counter] + (running ? times.running : times.enabled);
    }
}

static bool any_flag(const struct cyclet_port *port, uint32_t set)
{
    uint32_t flags = 0;
    uint64_t count = 0;

    EACH_COUNTER(counter, set)
    flags |= cyclet_linux_review(port, counter, &count);
    return flags;
}

bool cyclet_linux_needs_review(struct cyclet_port *port, uint32_t set)
{
    const struct cyclet_core *core = cyclet_this_core();

    if (!port->bank)
        return true;
    port->crowded = cyclet_core_is_measuring(core) && set == core->pass->set &&
                    (set & CYCLET_LINUX_HARDWARE) && port->bank->set != set;
    if (!port->crowded && port->bank->way == CYCLET_LINUX_HYBRID && !port->bank->times)
        return any_flag(port, set);
    return port->crowded || port->bank->way != CYCLET_LINUX_BY_READ || cyclet_linux_was_away(port);
}

static struct cyclet_linux_times times_of(const struct cyclet_port *port,
                                          const struct cyclet_linux_sample *sample, unsigned group)
{
    const volatile struct perf_event_mmap_page *page = port->bank->groups->members->page;
    struct cyclet_linux_times times = group ? sample->others[group - 1] : sample->times;

    /* Source: cap_user_time in include/uapi/linux/perf_event.h. */
    if (!sample->count && page && page->cap_user_time) {
        unsigned shift = page->time_shift;
        uint64_t whole = sample->timer >> shift;
        uint64_t since_change = sample->time_offset + whole * page->time_mult +
                                ((sample->timer - (whole << shift)) * page->time_mult >> shift);

        times.enabled += since_change;
        times.running += since_change;
    }
    return times;
}

/* A direct read's time is worked out, and may be a little ahead of the kernel's. */
static uint64_t since(uint64_t earlier, uint64_t now)
{
    return now > earlier ? now - earlier : 0;
}

/* A read of another kind than the calibrated one has another overhead. */
static uint32_t overhead_flags(const struct cyclet_port *port)
{
    enum cyclet_linux_way way = port->bank->way;

    return way == CYCLET_LINUX_UNUSUAL || port->crowded ||
                   (way == CYCLET_LINUX_DIRECT &&
                    (port->first.count || port->last.count || port->first.repeated))
               ? CYCLET_FLAG_APPROXIMATE
               : 0;
}

/* The times are never scaled. Coverage is whole where the counts are taken to be. */
static uint32_t review_time(const struct cyclet_port *port, uint64_t *count)
{
    if (port->bank->way == CYCLET_LINUX_UNUSUAL) {
        *count = 0;
        return CYCLET_FLAG_PARTIAL;
    }
    uint64_t enabled = since(port->last.times.enabled, port->first.times.enabled);
    if (port->bank->pmu_count > 1 && *count && since(*count, enabled) <= skew_in(enabled) &&
        since(enabled, *count) <= skew_in(enabled))
        *count = enabled;
    return 0;
}

uint32_t cyclet_linux_review(const struct cyclet_port *port, unsigned counter, uint64_t *count)
{
    const struct cyclet_linux_bank *bank = port->bank;
    bool hybrid = bank && bank->pmu_count > 1 && (CYCLET_LINUX_HARDWARE >> counter & 1);
    uint64_t enabled = 0;
    uint64_t running = 0;
    unsigned groups = 0;

    if (bank && (bank->times >> counter & 1))
        return review_time(port, count);
    for (unsigned g = 0; bank && g < bank->group_count; g++) {
        if (!(bank->groups[g].set >> counter & 1))
            continue;
        struct cyclet_linux_times from = times_of(port, &port->last, g);
        struct cyclet_linux_times to = times_of(port, &port->first, g);

        if (to.enabled - to.running <= from.enabled - from.running)
            return overhead_flags(port); /* on this kind of core, and counting, throughout */
        groups++;
        enabled = since(from.enabled, to.enabled);
        running += since(from.running, to.running);
    }
    if (!groups)
        *count = 0;
    if (!running || (hybrid && groups < bank->pmu_count))
        return CYCLET_FLAG_PARTIAL;
    if (since(running, enabled) <= (hybrid ? skew_in(enabled) : 0))
        /* After a move to another kind of core, the marks' cost is split between two reads. */
        return hybrid ? CYCLET_FLAG_APPROXIMATE : overhead_flags(port);
    *count = (uint64_t)((long double)*count * (long double)enabled / (long double)running + 0.5L);
    return CYCLET_FLAG_ESTIMATED;
}
