/* Asking the kernel: opening one event, what this machine has, and why it refuses. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DEVICES "/sys/bus/event_source/devices/"
#define MAX_GENERAL 14

#define HARDWARE(name) \
    ((struct cyclet_linux_setting){CYCLET_LINUX_KIND_HARDWARE | PERF_COUNT_HW_##name, 0})

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct cyclet_linux_machine machine = {1, {0}, false};

void cyclet_linux_lock(void)
{
    pthread_mutex_lock(&lock);
}

void cyclet_linux_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

struct cyclet_linux_machine cyclet_linux_machine(void)
{
    cyclet_linux_lock();
    struct cyclet_linux_machine found = machine;
    cyclet_linux_unlock();
    return found;
}

/* In user mode alone these would read a false 0. */
static bool happens_in_kernel(const struct cyclet_linux_event *event)
{
    return event->type == PERF_TYPE_TRACEPOINT ||
           (event->type == PERF_TYPE_SOFTWARE &&
            (event->config[0] == PERF_COUNT_SW_CONTEXT_SWITCHES ||
             event->config[0] == PERF_COUNT_SW_CPU_MIGRATIONS ||
             event->config[0] > PERF_COUNT_SW_EMULATION_FAULTS));
}

static unsigned modes_of(const struct cyclet_linux_event *event, unsigned options)
{
    unsigned modes = options & (CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR);

    return modes ? modes : CYCLET_USER | (happens_in_kernel(event) ? CYCLET_KERNEL : 0);
}

int cyclet_linux_open(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct)
{
    struct cyclet_linux_event event = cyclet_linux_decode(setting.code);
    unsigned modes = modes_of(&event, setting.options);
    struct perf_event_attr attr = {
        .type = event.type,
        .size = sizeof attr,
        .config = event.config[0],
        .config1 = event.config[1],
        .config2 = event.config[2],
        .read_format =
            PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = leader < 0,
        .enable_on_exec = leader < 0, /* or Arm's driver takes one member too many */
        .exclude_user = !(modes & CYCLET_USER),
        .exclude_kernel = !(modes & CYCLET_KERNEL),
        .exclude_hv = !(modes & CYCLET_HYPERVISOR),
        .exclude_guest = true, /* as perf does; Apple's PMU takes nothing else */
    };

    /* Source: PERF_PMU_TYPE_SHIFT in include/uapi/linux/perf_event.h. */
    if (pmu && (attr.type == PERF_TYPE_HARDWARE || attr.type == PERF_TYPE_HW_CACHE))
        attr.config |= (uint64_t)pmu << 32;
    else if (pmu && attr.type == PERF_TYPE_RAW)
        attr.type = pmu;
    else if (pmu && attr.type != pmu)
        return -ENOENT;
#ifdef __aarch64__
    attr.config1 |= direct ? 2 : 0; /* Linux, Documentation/arch/arm64/perf.rst */
#else
    (void)direct;
#endif

    long fd = syscall(SYS_perf_event_open, &attr, 0L, -1L, (long)leader, PERF_FLAG_FD_CLOEXEC);
    if (fd < 0 && (errno == EINVAL || errno == EOPNOTSUPP)) {
        attr.exclude_guest = false; /* some PMUs know nothing of guests */
        fd = syscall(SYS_perf_event_open, &attr, 0L, -1L, (long)leader, PERF_FLAG_FD_CLOEXEC);
    }
    return fd < 0 ? -errno : (int)fd;
}

const volatile struct perf_event_mmap_page *cyclet_linux_map(int fd)
{
    void *page = mmap(NULL, (size_t)sysconf(_SC_PAGESIZE), PROT_READ, MAP_SHARED, fd, 0);

    return page == MAP_FAILED ? NULL : page;
}

void cyclet_linux_unmap(const volatile struct perf_event_mmap_page *page)
{
    if (page)
        munmap((void *)page, (size_t)sysconf(_SC_PAGESIZE));
}

void cyclet_linux_enable(int leader, bool on)
{
    (void)syscall(SYS_ioctl, (long)leader, on ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0L);
}

/* 0, or the errno with which the kernel refuses the event. */
static int try_event(struct cyclet_linux_setting setting, uint32_t pmu)
{
    int fd = cyclet_linux_open(setting, pmu, -1, false);

    if (fd < 0)
        return -fd;
    cyclet_linux_close(fd);
    return 0;
}

/* The number that follows `skip` characters of a sysfs file, or -1. */
static long read_number(const char *path, size_t skip)
{
    char text[64] = "";
    FILE *file = fopen(path, "re");

    if (!file)
        return -1;
    size_t length = fread(text, 1, sizeof text - 1, file);
    (void)fclose(file);
    return length > skip ? strtol(text + skip, NULL, 0) : -1;
}

/* The PMUs of cores are those that list their CPUs. Source: perf's is_sysfs_pmu_core. */
static void find_pmus(struct cyclet_linux_machine *found)
{
    struct cyclet_linux_machine hybrid = {0, {0}, false};
    glob_t paths;

    if (glob(DEVICES "*/cpus", 0, NULL, &paths) != 0)
        return;
    for (size_t i = 0; i < paths.gl_pathc && hybrid.pmu_count < CYCLET_LINUX_MAX_PMUS; i++) {
        char *path = paths.gl_pathv[i];

        memcpy(strrchr(path, '/'), "/type", sizeof "/type");
        long type = read_number(path, 0);
        if (type > 0 && !try_event(HARDWARE(CPU_CYCLES), (uint32_t)type))
            hybrid.pmus[hybrid.pmu_count++] = (uint32_t)type;
    }
    globfree(&paths);
    if (hybrid.pmu_count > 1)
        *found = hybrid;
}

/* Whether the kernel gives the group counters. It accepts one that needs the counter which its
 * watchdog holds, and then never runs it. */
static bool runs(int leader)
{
    struct cyclet_linux_sample before = {0};
    struct cyclet_linux_sample after = {0};

    (void)cyclet_linux_read_fd(leader, &before, sizeof before);
    cyclet_linux_enable(leader, true);
    cyclet_linux_enable(leader, false);
    (void)cyclet_linux_read_fd(leader, &after, sizeof after);
    return after.times.running > before.times.running;
}

/* Fills a group with an event that needs a general counter, then sees if cycles and instructions
 * still fit. `must_run` is of no use where the thread may be on another kind of core. */
static uint32_t find_counters(uint32_t pmu, bool must_run)
{
    struct cyclet_linux_setting filler = HARDWARE(BRANCH_MISSES);
    int fds[MAX_GENERAL + 2];
    unsigned count = 0;
    uint32_t present = 0;

    if (try_event(filler, pmu))
        filler =
            try_event(HARDWARE(INSTRUCTIONS), pmu) ? HARDWARE(CPU_CYCLES) : HARDWARE(INSTRUCTIONS);
    for (unsigned counter = 0; counter < MAX_GENERAL + 2; counter++) {
        struct cyclet_linux_setting setting = counter < MAX_GENERAL    ? filler
                                              : counter == MAX_GENERAL ? HARDWARE(CPU_CYCLES)
                                                                       : HARDWARE(INSTRUCTIONS);
        int fd = cyclet_linux_open(setting, pmu, count ? fds[0] : -1, false);

        if (fd >= 0 && (!must_run || runs(count ? fds[0] : fd))) {
            fds[count++] = fd;
            present |= UINT32_C(1) << counter;
            continue;
        }
        if (fd >= 0)
            cyclet_linux_close(fd);
        if (counter < MAX_GENERAL)
            counter = MAX_GENERAL - 1;
    }
    while (count)
        cyclet_linux_close(fds[--count]);
    return present;
}

/* With arm64's sysctl off, the page still claims the capability, but never has an index. */
static bool allows_direct_reads(void)
{
    int fd = CYCLET_LINUX_QUICK ? cyclet_linux_open(HARDWARE(CPU_CYCLES), 0, -1, true) : -1;

    if (fd < 0)
        return false;
    const volatile struct perf_event_mmap_page *page = cyclet_linux_map(fd);
    cyclet_linux_enable(fd, true);
    unsigned width = page ? CYCLET_LINUX_WIDTH(page) : 0;
    bool allowed = page && page->cap_user_rdpmc && page->index && page->pmc_width == width;
    cyclet_linux_unmap(page);
    cyclet_linux_close(fd);
    return allowed;
}

static void probe(struct cyclet_port *port)
{
    struct cyclet_linux_machine found = {1, {0}, false};
    uint32_t hardware = 0;

    port->refusal = try_event(HARDWARE(CPU_CYCLES), 0);
    if (!port->refusal) {
        find_pmus(&found);
        hardware = found.pmu_count == 1 ? find_counters(0, true) : 0;
        if (!(hardware & CYCLET_LINUX_GENERAL)) {
            hardware = CYCLET_LINUX_HARDWARE;
            for (unsigned i = 0; i < found.pmu_count; i++)
                hardware &= find_counters(found.pmus[i], false);
        }
        found.direct = found.pmu_count == 1 && allows_direct_reads();
    }
    port->present = hardware | CYCLET_LINUX_SOFTWARE;
    cyclet_linux_lock();
    machine = found;
    cyclet_linux_unlock();
}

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
        probe(port);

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

/* Arm's driver opens any raw code, and one that the core lacks reads 0. Of the architecture's own
 * events it lists those that the core has. Source: armv8pmu_event_attr_is_visible in Linux. */
static bool core_lacks(const struct cyclet_linux_event *event)
{
    glob_t paths;

    if (event->type != PERF_TYPE_RAW || !event->config[0] || event->config[0] >= 0x40 ||
        glob(DEVICES "armv[89]_*/events/*", 0, NULL, &paths) != 0)
        return false;

    bool listed = false;
    for (size_t i = 0; i < paths.gl_pathc && !listed; i++)
        listed = read_number(paths.gl_pathv[i], sizeof "event=" - 1) == (long)event->config[0];
    globfree(&paths);
    return !listed;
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
    unsigned modes = modes_of(&event, options);
    bool hardware = *counters & CYCLET_LINUX_HARDWARE;
    bool clock = event.type == PERF_TYPE_SOFTWARE && event.config[0] <= PERF_COUNT_SW_TASK_CLOCK;

    if (happens_in_kernel(&event) && !(modes & CYCLET_KERNEL))
        return "it happens only in the kernel: leave out the mode";
    if (clock && (options & ~CYCLET_PINNED) && (~modes & (CYCLET_USER | CYCLET_KERNEL)))
        return "the kernel's clocks cannot tell modes apart: leave out the mode";

    int error = try_event(setting, hardware ? found.pmus[0] : 0);
    for (unsigned i = 1; error && hardware && i < found.pmu_count; i++)
        error = try_event(setting, found.pmus[i]);
    if (!error && !hardware && port->planning)
        *counters = reserve(port, setting);
    if (!error && !core_lacks(&event))
        return NULL;

    const char *reason = explain(error, modes & CYCLET_KERNEL);
    return reason ? reason
                  : "the kernel has no such event for this CPU: choose another, or use the "
                    "vendor's name";
}
