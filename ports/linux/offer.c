/* What the core is offered, and the cause and remedy of each refusal. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <string.h>

static const char *explain(int error, bool in_kernel)
{
    switch (error) {
    case EACCES:
        return in_kernel ? "counting in the kernel is denied: set kernel.perf_event_paranoid to 1, "
                           "or grant CAP_PERFMON"
                         : "perf_event is denied: set kernel.perf_event_paranoid to 2, or grant "
                           "CAP_PERFMON";
    case EPERM:
        return "a sandbox forbids perf_event_open: allow it in the seccomp profile, or add "
               "CAP_PERFMON to the container";
    case ENOSYS:
        return "this kernel has no perf_event: use one built with CONFIG_PERF_EVENTS";
    case EMFILE:
    case ENFILE:
        return "no file descriptor is left: raise ulimit -n";
    case EBUSY:
        return "another profiler has the PMU to itself: stop it";
    case ENOMEM:
        return "the kernel is out of memory";
    default:
        return NULL;
    }
}

void cyclet_port_open(struct cyclet_port *port, struct cyclet_unit *unit)
{
    if (!port->present)
        cyclet_linux_probe(port);

    struct cyclet_linux_machine found = cyclet_linux_machine();
    unit->cpu = cyclet_port_catalog[0]->cpu;
    unit->present = port->present;
    unit->source = port->refusal         ? "perf_event, software events only"
                   : found.pmu_count > 1 ? "perf_event, hybrid"
                   : found.direct        ? "perf_event, direct reads"
                                         : "perf_event, by read";
    unit->missing = explain(port->refusal, false);
    if (port->refusal && !unit->missing)
        unit->missing = "no PMU here, so software events only: give the VM a virtual PMU, or use "
                        "bare metal";
}

/* A software event that has a counter to itself is in every pass. */
static uint32_t reserve(struct cyclet_port *port, struct cyclet_linux_setting setting)
{
    unsigned at = 0;

    setting.options &= ~CYCLET_PINNED;
    while (at < port->reserved && memcmp(&port->wishes[at], &setting, sizeof setting) != 0)
        at++;
    if (at == sizeof port->wishes / sizeof *port->wishes)
        return CYCLET_LINUX_SOFTWARE;
    port->wishes[at] = setting;
    port->reserved += at == port->reserved;
    return (CYCLET_LINUX_HARDWARE + 1) << at;
}

const char *cyclet_port_check(struct cyclet_port *port, uint32_t code, unsigned options,
                              uint32_t *counters)
{
    struct cyclet_linux_machine found = cyclet_linux_machine();
    struct cyclet_linux_event event = cyclet_linux_decode(code);
    struct cyclet_linux_setting setting = {code, options};
    unsigned modes = cyclet_linux_modes(&event, options);
    bool hardware = *counters & CYCLET_LINUX_HARDWARE;
    bool clock = event.type == PERF_TYPE_SOFTWARE && event.config[0] <= PERF_COUNT_SW_TASK_CLOCK;

    if (cyclet_linux_in_kernel(&event) && !(modes & CYCLET_KERNEL))
        return "it happens only in the kernel: leave out the mode";
    if (clock && (options & ~CYCLET_PINNED) && (~modes & (CYCLET_USER | CYCLET_KERNEL)))
        return "the kernel's clocks cannot tell modes apart: leave out the mode";

    int error = cyclet_linux_try(setting, hardware ? found.pmus[0] : 0);
    for (unsigned i = 1; error && hardware && i < found.pmu_count; i++)
        error = cyclet_linux_try(setting, found.pmus[i]);
    if (!error && !hardware && port->planning)
        *counters = reserve(port, setting);
    if (!error && !cyclet_linux_core_lacks(&event))
        return NULL;

    const char *reason = explain(error, modes & CYCLET_KERNEL);
    return reason ? reason
                  : "the kernel has no such event for this CPU: choose another, or use the "
                    "vendor's name";
}
