/* Counters that can be set, started and stopped one by one, on top of banks, which cannot. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <string.h>

static _Thread_local struct cyclet_port *own;

/* Reads without disturbing the review of a region that is open. */
static void look(struct cyclet_port *port, uint64_t now[])
{
    struct cyclet_linux_sample sample;
    bool changed;

    memcpy(now, port->base, sizeof port->base);
    if (!port->direct_set ||
        !cyclet_linux_direct_first(port, port->direct_set, &sample, now, &changed))
        cyclet_linux_read(port, &sample, now);
}

static void choose_way(struct cyclet_port *port, const struct cyclet_linux_bank *bank)
{
    const struct cyclet_linux_group *group = bank->groups;

    port->direct_set = bank->way == CYCLET_LINUX_DIRECT ? bank->set : 0;
    port->group_set = bank->way == CYCLET_LINUX_BY_READ && !bank->times ? bank->set : 0;
    port->stamp = CYCLET_LINUX_STALE;
    port->leader = group->members[0].fd;
    port->size = CYCLET_LINUX_READ_SIZE(group->count);
    port->members = group->count;
    for (unsigned i = 0; port->direct_set && i < group->count; i++)
        port->pages[group->members[i].counter] = group->members[i].page;
}

static void enable(const struct cyclet_linux_bank *bank, bool on)
{
    for (unsigned g = 0; g < bank->group_count; g++)
        cyclet_linux_enable(bank->groups[g].members[0].fd, on);
}

/* Puts the bank for `set` on the counters, each of which goes on from its count. */
static void change_bank(struct cyclet_port *port, uint32_t set)
{
    uint64_t counts[CYCLET_PORT_COUNTERS];

    look(port, counts);
    EACH_COUNTER(counter, port->running)
    port->base[counter] = counts[counter];
    if (port->bank)
        enable(port->bank, false);

    port->direct_set = port->group_set = 0;
    port->crowded = false;
    port->bank = set ? cyclet_linux_bank_get(port, set) : NULL;
    port->running = set;
    if (!port->bank)
        return;
    choose_way(port, port->bank);
    enable(port->bank, true);
    cyclet_linux_read_last(port, set, counts);
    EACH_COUNTER(counter, set)
    port->base[counter] -= counts[counter] - port->base[counter];
    port->stamp = CYCLET_LINUX_STALE;
}

void cyclet_port_program(struct cyclet_port *port, unsigned counter, uint32_t code,
                         unsigned options)
{
    port->settings[counter] = (struct cyclet_linux_setting){code, options};
}

void cyclet_port_start(struct cyclet_port *port, uint32_t set)
{
    int error = errno; /* a mark must leave it alone */

    own = port;
    port->planning = false;
    port->resting = false; /* the self-test reads the counters with no region open */
    EACH_COUNTER(counter, set & ~port->running)
    port->firsts[counter] = port->base[counter];
    if (set & ~port->running)
        change_bank(port, port->running | set);
    errno = error;
}

/* While others run, the bank stays and the count is only held: a change of pass is to follow. */
void cyclet_port_stop(struct cyclet_port *port, uint32_t set)
{
    uint64_t counts[CYCLET_PORT_COUNTERS];

    set &= port->running;
    if (!set)
        return;
    if (set == port->running) {
        change_bank(port, 0);
        return;
    }
    look(port, counts);
    EACH_COUNTER(counter, set)
    port->base[counter] = counts[counter];
    port->running &= ~set;
    port->stamp = CYCLET_LINUX_STALE;
}

uint64_t cyclet_port_read(struct cyclet_port *port, unsigned counter)
{
    uint64_t counts[CYCLET_PORT_COUNTERS];

    if (!(port->running >> counter & 1))
        return port->base[counter];
    look(port, counts);
    return counts[counter];
}

void cyclet_port_write(struct cyclet_port *port, unsigned counter, uint64_t value)
{
    own = port;
    port->base[counter] += value - cyclet_port_read(port, counter);
    port->stamp = CYCLET_LINUX_STALE;
}

uintptr_t cyclet_linux_peek(unsigned counter)
{
    return own ? (uintptr_t)cyclet_port_read(own, counter) : 0;
}

void cyclet_port_release(struct cyclet_port *port)
{
    if (port->bank && port->bank->set != port->running)
        change_bank(port, port->running);
    cyclet_linux_banks_trim(port);
    port->present = port->reserved = 0;
    port->planning = false;
}

void cyclet_linux_before_fork(void)
{
    cyclet_linux_lock();
}

void cyclet_linux_after_fork(struct cyclet_port *port, bool in_child)
{
    if (in_child) {
        cyclet_linux_banks_disown();
        port->direct_set = port->group_set = 0;
    }
    cyclet_linux_unlock();
    if (!in_child || !port->running)
        return;
    EACH_COUNTER(counter, port->running)
    port->base[counter] = port->firsts[counter] = 0;
    change_bank(port, port->running);
}
