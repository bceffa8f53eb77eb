/* One event: opening, mapping and enabling it. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HIGH_DESCRIPTOR 512

bool cyclet_linux_in_kernel(const struct cyclet_linux_event *event)
{
    return event->type == PERF_TYPE_TRACEPOINT ||
           (event->type == PERF_TYPE_SOFTWARE &&
            (event->config[0] == PERF_COUNT_SW_CONTEXT_SWITCHES ||
             event->config[0] == PERF_COUNT_SW_CPU_MIGRATIONS ||
             event->config[0] > PERF_COUNT_SW_EMULATION_FAULTS));
}

unsigned cyclet_linux_modes(const struct cyclet_linux_event *event, unsigned options)
{
    unsigned modes = options & (CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR);

    return modes ? modes : CYCLET_USER | (cyclet_linux_in_kernel(event) ? CYCLET_KERNEL : 0);
}

static bool is_rejection(int result)
{
    return result == -EINVAL || result == -EOPNOTSUPP;
}

static int open_attr(const struct perf_event_attr *attr, int leader)
{
    long fd = syscall(SYS_perf_event_open, attr, 0L, -1L, (long)leader, PERF_FLAG_FD_CLOEXEC);

    return fd < 0 ? -errno : (int)fd;
}

static int open_in_modes(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct)
{
    struct cyclet_linux_event event = cyclet_linux_decode(setting.code);
    unsigned modes = cyclet_linux_modes(&event, setting.options);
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
    else if (pmu && attr.type == PERF_TYPE_RAW && !event.one_pmu)
        attr.type = pmu;
    else if (pmu && attr.type != pmu)
        return -ENOENT;
#ifdef __aarch64__
    attr.config1 |= direct ? 2 : 0; /* Linux, Documentation/arch/arm64/perf.rst */
#else
    (void)direct;
#endif

    int fd = open_attr(&attr, leader);
    attr.exclude_guest = false; /* some PMUs know nothing of guests */
    return is_rejection(fd) ? open_attr(&attr, leader) : fd;
}

/* A PMU with no filter refuses every exclude bit. Source: PERF_PMU_CAP_NO_EXCLUDE in Linux's
 * perf_try_init_event. */
static int open_unfiltered(uint32_t code, uint32_t pmu, int leader, bool direct)
{
    struct cyclet_linux_setting all = {code, CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR};

    return open_in_modes(all, pmu, leader, direct);
}

int cyclet_linux_open(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct)
{
    unsigned asked = setting.options & (CYCLET_USER | CYCLET_KERNEL | CYCLET_HYPERVISOR);
    int fd = open_in_modes(setting, pmu, leader, direct);

    if (!is_rejection(fd) || (asked && (~asked & (CYCLET_USER | CYCLET_KERNEL))))
        return fd;

    /* The right to count the kernel is checked before the event, so a denial says nothing of it. */
    int unfiltered = open_unfiltered(setting.code, pmu, leader, direct);
    return unfiltered < 0 ? fd : unfiltered;
}

bool cyclet_linux_lacks_filter(uint32_t code, uint32_t pmu)
{
    if (!is_rejection(-cyclet_linux_try((struct cyclet_linux_setting){code, CYCLET_USER}, pmu)))
        return false;

    int fd = open_unfiltered(code, pmu, -1, false);
    if (fd >= 0)
        cyclet_linux_close(fd);
    return fd >= 0 || fd == -EACCES;
}

int cyclet_linux_move_up(int fd)
{
    struct rlimit limit = {0, 0};

    (void)getrlimit(RLIMIT_NOFILE, &limit);

    int least = limit.rlim_cur / 2 < HIGH_DESCRIPTOR ? (int)(limit.rlim_cur / 2) : HIGH_DESCRIPTOR;
    int moved = fd < least ? fcntl(fd, F_DUPFD_CLOEXEC, least) : -1;
    if (moved < 0)
        return fd;
    cyclet_linux_close(fd);
    return moved;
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

int cyclet_linux_try(struct cyclet_linux_setting setting, uint32_t pmu)
{
    int fd = cyclet_linux_open(setting, pmu, -1, false);

    if (fd < 0)
        return -fd;
    cyclet_linux_close(fd);
    return 0;
}
