/* One event: opening, mapping and enabling it. */
#define _GNU_SOURCE
#include "perf.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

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

int cyclet_linux_open(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct)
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

int cyclet_linux_try(struct cyclet_linux_setting setting, uint32_t pmu)
{
    int fd = cyclet_linux_open(setting, pmu, -1, false);

    if (fd < 0)
        return -fd;
    cyclet_linux_close(fd);
    return 0;
}
