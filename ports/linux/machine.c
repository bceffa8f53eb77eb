/* What this machine has: its PMUs, their counters and events, and direct reads. */
#define _GNU_SOURCE
#include "perf.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DEVICES "/sys/bus/event_source/devices/"
/* Of the 16 hardware counter numbers, two are for cycles and instructions. */
#define MAX_GENERAL 14

#define HARDWARE(name) \
    ((struct cyclet_linux_setting){CYCLET_LINUX_KIND_HARDWARE | PERF_COUNT_HW_##name, 0})

static struct cyclet_linux_machine machine = {.pmu_count = 1};

struct cyclet_linux_machine cyclet_linux_machine(void)
{
    cyclet_linux_lock();
    struct cyclet_linux_machine found = machine;
    cyclet_linux_unlock();
    return found;
}

/* The number that follows `skip` characters of a sysfs file, or -1. */
static long read_file_number(const char *path, size_t skip)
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
    struct cyclet_linux_machine hybrid = {0};
    glob_t paths;

    if (glob(DEVICES "*/cpus", 0, NULL, &paths) != 0)
        return;
    for (size_t i = 0; i < paths.gl_pathc && hybrid.pmu_count < CYCLET_LINUX_MAX_PMUS; i++) {
        char *path = paths.gl_pathv[i];

        memcpy(strrchr(path, '/'), "/type", sizeof "/type");
        long type = read_file_number(path, 0);
        if (type > 0 && !cyclet_linux_try(HARDWARE(CPU_CYCLES), (uint32_t)type))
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

    if (cyclet_linux_try(filler, pmu))
        filler = cyclet_linux_try(HARDWARE(INSTRUCTIONS), pmu) ? HARDWARE(CPU_CYCLES)
                                                               : HARDWARE(INSTRUCTIONS);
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

void cyclet_linux_probe(struct cyclet_port *port)
{
    struct cyclet_linux_machine found = {.pmu_count = 1};
    uint32_t hardware = 0;

    port->refusal = cyclet_linux_try(HARDWARE(CPU_CYCLES), 0);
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
    found.unfiltered = cyclet_linux_lacks_filter(HARDWARE(CPU_CYCLES).code, 0);
    port->present = hardware | CYCLET_LINUX_SOFTWARE;
    cyclet_linux_lock();
    machine = found;
    cyclet_linux_unlock();
}

bool cyclet_linux_raw_is_one_pmu(const struct cyclet_linux_machine *found)
{
    for (unsigned i = 0; i < found->pmu_count; i++)
        if (found->pmus[i] == PERF_TYPE_RAW)
            return true;
    return false;
}

/* Arm's driver opens any raw code, and one that the core lacks reads 0. Of the architecture's own
 * events it lists those that the core has. Source: armv8pmu_event_attr_is_visible in Linux. */
bool cyclet_linux_core_lacks(const struct cyclet_linux_event *event)
{
    glob_t paths;

    if (event->type != PERF_TYPE_RAW || !event->config[0] || event->config[0] >= 0x40 ||
        glob(DEVICES "armv[89]_*/events/*", 0, NULL, &paths) != 0)
        return false;

    bool listed = false;
    for (size_t i = 0; i < paths.gl_pathc && !listed; i++)
        listed = read_file_number(paths.gl_pathv[i], sizeof "event=" - 1) == (long)event->config[0];
    globfree(&paths);
    return !listed;
}
