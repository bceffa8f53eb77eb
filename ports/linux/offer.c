/* What the core is offered, and the cause and remedy of each refusal. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <string.h>

#include "../../src/tree/tree.h"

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
    cyclet_linux_watch_thread();
    if (!port->present)
        cyclet_linux_probe(port);

    struct cyclet_linux_machine found = cyclet_linux_machine();
    unit->cpu = cyclet_port_catalog[0]->cpu;
    unit->present = port->present;
    unit->source = port->refusal         ? "perf_event, software events only"
                   : found.unfiltered    ? "perf_event, kernel included"
                   : found.pmu_count > 1 ? "perf_event, hybrid"
                   : found.direct        ? "perf_event, direct reads"
                                         : "perf_event, by read";
    unit->missing = explain(port->refusal, false);
    if (port->refusal && found.unfiltered)
        unit->missing = "this PMU has no mode filter, and counting in the kernel is denied: set "
                        "kernel.perf_event_paranoid to 1, or grant CAP_PERFMON";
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
    if (error == EINVAL && hardware && found.unfiltered && (options & CYCLET_MODES) &&
        (~modes & (CYCLET_USER | CYCLET_KERNEL)))
        return "this PMU has no mode filter: ask for :uk";

    const char *reason = explain(error, modes & CYCLET_KERNEL);
    return reason ? reason
                  : "the kernel has no such event for this CPU: choose another, or use the "
                    "vendor's name";
}

/* Whether a raw code is the architecture's own, and so the same event on each kind of core.
 * Sources: intel_perfmon_event_map in Linux's arch/x86/events/intel/core.c, and the common events
 * of its include/linux/perf/arm_pmuv3.h. */
static bool is_architectural(uint64_t config, const struct cyclet_linux_machine *machine)
{
    static const uint16_t intel[] = {0x003c, 0x00c0, 0x00c4, 0x00c5, 0x013c, 0x412e, 0x4f2e};

    if (!cyclet_linux_raw_is_one_pmu(machine))
        return config < 0x40 || (config >= 0x4000 && config < 0x4040);
    for (size_t i = 0; i < sizeof intel / sizeof *intel; i++)
        if (config == intel[i])
            return true;
    return false;
}

/* On x86 an interrupt or a fault counts as one more user instruction, and one more branch. The
 * raw codes are those of retired instructions, and of retired branches on Intel and on AMD. */
static bool counts_interrupts(const struct cyclet_linux_event *event)
{
#if defined(__x86_64__) || defined(__i386__)
    uint64_t config = event->config[0];

    if (event->type == PERF_TYPE_HARDWARE)
        return config == PERF_COUNT_HW_INSTRUCTIONS || config == PERF_COUNT_HW_BRANCH_INSTRUCTIONS;
    return event->type >= PERF_TYPE_RAW &&
           ((config & 0xff) == 0xc0 || (config & 0xffff) == 0xc4 || (config & 0xffff) == 0xc2);
#else
    (void)event;
    return false;
#endif
}

/* The first reason is the one that is shown. */
static void flag_event(struct cyclet_event *event, uint16_t flag, const char *note)
{
    event->note = event->flags ? event->note : note;
    event->flags |= flag;
}

void cyclet_linux_flag_events(void)
{
    struct cyclet_linux_machine machine = cyclet_linux_machine();

    for (unsigned i = 0; i < cyclet_plan.event_count; i++) {
        struct cyclet_event *listed = &cyclet_plan.events[i];
        struct cyclet_linux_event event = cyclet_linux_decode(listed->code);

        if (!(listed->counters & CYCLET_LINUX_HARDWARE))
            continue;
        if (!(listed->options & CYCLET_MODES) && cyclet_linux_lacks_filter(listed->code, 0))
            flag_event(listed, CYCLET_FLAG_DOUBTFUL,
                       "this PMU has no mode filter, so the kernel is counted too: add :uk if that "
                       "will do");
        if (machine.pmu_count > 1 && event.type == PERF_TYPE_RAW && !event.one_pmu &&
            !is_architectural(event.config[0], &machine))
            flag_event(listed, CYCLET_FLAG_DOUBTFUL,
                       "each kind of core may count something else for this code: use the event's "
                       "name");
        if (counts_interrupts(&event) &&
            (cyclet_linux_modes(&event, listed->options) & CYCLET_USER))
            flag_event(listed, CYCLET_FLAG_APPROXIMATE,
                       "x86 counts one more for each interrupt or page fault: use the minimum");
    }
}
