/* A thread's descriptors. A pass keeps its own while others run, so that a change of pass opens
 * nothing and takes no lock. */
#define _GNU_SOURCE
#include "perf.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Descriptors that one thread keeps for passes that are not counting. */
#define MAX_PARKED 64

static struct cyclet_port *ports;

/* An event that does not open is left out, and reviews then flag it. */
static void open_perf_group(struct cyclet_linux_bank *bank, uint32_t set, uint32_t pmu, bool direct)
{
    struct cyclet_linux_group *group = &bank->groups[bank->group_count];

    EACH_COUNTER(counter, set)
    {
        int leader = group->count ? group->members[0].fd : -1;
        int fd = cyclet_linux_open(bank->settings[counter], pmu, leader, direct);

        if (fd < 0)
            continue;
        fd = cyclet_linux_move_up(fd);
        group->members[group->count++] =
            (struct cyclet_linux_member){direct ? cyclet_linux_map(fd) : NULL, counter, fd};
        group->set |= UINT32_C(1) << counter;
    }
    bank->group_count += group->count > 0;
}

static void open_bank(struct cyclet_linux_bank *bank, const struct cyclet_linux_machine *machine)
{
    uint32_t hardware = bank->set & CYCLET_LINUX_HARDWARE;
    bool direct = machine->direct && hardware == bank->set;

    bank->way = CYCLET_LINUX_HYBRID;
    bank->pmu_count = hardware ? machine->pmu_count : 1;
    if (bank->pmu_count > 1) {
        for (unsigned i = 0; i < bank->pmu_count; i++)
            open_perf_group(bank, hardware, machine->pmus[i], false);
        open_perf_group(bank, bank->set & ~hardware, 0, false);
        return;
    }
    open_perf_group(bank, bank->set, 0, direct);

    bool usual = bank->groups->set == bank->set;
    for (unsigned i = 0; direct && i < bank->groups->count; i++)
        usual = usual && bank->groups->members[i].page;
    bank->way = !usual ? CYCLET_LINUX_UNUSUAL : direct ? CYCLET_LINUX_DIRECT : CYCLET_LINUX_BY_READ;
}

/* A child does not inherit the pages, and something else may have their addresses. */
static void close_banks(struct cyclet_linux_bank *bank, bool mapped)
{
    for (struct cyclet_linux_bank *next; bank; bank = next) {
        for (unsigned g = 0; g < bank->group_count; g++) {
            for (unsigned i = bank->groups[g].count; i--;) {
                const struct cyclet_linux_member *member = &bank->groups[g].members[i];

                cyclet_linux_unmap(mapped ? member->page : NULL);
                if (member->fd >= 0)
                    cyclet_linux_close(member->fd);
            }
        }
        next = bank->next;
        cyclet_linux_free(bank, bank->size);
    }
}

/* Closes the oldest banks, if there are too many. None is counting, and the lock is held. */
static void close_surplus(struct cyclet_port *port)
{
    struct cyclet_linux_bank **link = &port->banks;

    for (unsigned held = 0; *link; link = &(*link)->next) {
        held += (unsigned)__builtin_popcount((*link)->set) * (*link)->pmu_count;
        if (held > MAX_PARKED)
            break;
    }
    close_banks(*link, true);
    *link = NULL;
}

/* The lock is for a fork, which must find every open descriptor in the lists. */
static struct cyclet_linux_bank *add_bank(struct cyclet_port *port, uint32_t set)
{
    struct cyclet_linux_machine machine = cyclet_linux_machine();
    size_t groups = machine.pmu_count + (machine.pmu_count > 1);
    size_t size = sizeof(struct cyclet_linux_bank) + groups * sizeof(struct cyclet_linux_group);
    struct cyclet_linux_bank *bank = cyclet_linux_allocate(size);

    if (!bank)
        return NULL;
    bank->size = size;
    bank->set = set;
    memcpy(bank->settings, port->settings, sizeof bank->settings);
    EACH_COUNTER(counter, set)
    bank->times |= (uint32_t)(bank->settings[counter].code >= CYCLET_LINUX_ENABLED_) << counter;

    cyclet_linux_lock();
    close_surplus(port);
    open_bank(bank, &machine);
    bank->next = port->banks;
    port->banks = bank;
    if (!port->link) {
        port->next = ports;
        if (ports)
            ports->link = &port->next;
        port->link = &ports;
        ports = port;
    }
    cyclet_linux_unlock();
    return bank;
}

static bool suits(const struct cyclet_linux_bank *bank, const struct cyclet_port *port,
                  uint32_t set)
{
    EACH_COUNTER(counter, set)
    {
        if (bank->settings[counter].code != port->settings[counter].code ||
            bank->settings[counter].options != port->settings[counter].options)
            return false;
    }
    return bank->set == set;
}

struct cyclet_linux_bank *cyclet_linux_bank_get(struct cyclet_port *port, uint32_t set)
{
    for (struct cyclet_linux_bank *bank = port->banks; bank; bank = bank->next)
        if (suits(bank, port, set))
            return bank;
    return add_bank(port, set);
}

void cyclet_linux_banks_trim(struct cyclet_port *port)
{
    if (!port->banks)
        return;
    cyclet_linux_lock();
    for (struct cyclet_linux_bank **link = &port->banks; *link;) {
        struct cyclet_linux_bank *bank = *link;

        if (bank == port->bank) {
            link = &bank->next;
            continue;
        }
        *link = bank->next;
        bank->next = NULL;
        close_banks(bank, true);
    }
    if (!port->banks) {
        *port->link = port->next;
        if (port->next)
            port->next->link = port->link;
        port->link = NULL;
    }
    cyclet_linux_unlock();
}

void cyclet_linux_banks_disown(void)
{
    for (; ports; ports = ports->next) {
        close_banks(ports->banks, false);
        ports->bank = ports->banks = NULL;
        ports->link = NULL;
    }
}
