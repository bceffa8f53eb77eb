/* board: linux */
#define _GNU_SOURCE
#include "support.h"

#include <dirent.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define NOBODY 65534

void start(const char *events)
{
    if (!CHECK_EQUAL(-cyclet_start(events, NULL, 0), 0))
        check_say(cyclet_error());
}

/* A sanitizer's own writes would fault as well. */
APART __attribute__((no_sanitize("thread", "address"))) void touch(unsigned pages)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t size = (pages + 1) * page;
    volatile char *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED)
        abort();
    (void)madvise((void *)memory, size, MADV_NOHUGEPAGE);
    CYCLET_BEGIN("touch");
    for (size_t i = 0; i < pages; i++)
        memory[i * page] = 1;
    CYCLET_END("touch");
    munmap((void *)memory, size);
}

unsigned count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    unsigned count = 0;

    if (!folder)
        abort();
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char target[64] = "";

        if (readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1) > 0)
            count += strstr(target, "perf_event") != NULL;
    }
    closedir(folder);
    return count;
}

long in_child(void (*checks)(void))
{
    int status = -1;
    pid_t child = fork();

    if (child == 0) {
        check_run(checks, "  (its child)");
        exit(check_status());
    }
    CHECK(child > 0 && waitpid(child, &status, 0) == child);
    CHECK_EQUAL(status, 0);
    return child;
}

const char *note_of(unsigned event)
{
    struct cyclet_event_info info;

    CHECK_EQUAL(-cyclet_get_event(event, &info), 0);
    return info.flags & CYCLET_FLAG_UNAVAILABLE ? info.note : "";
}

bool has_pmu(void)
{
    struct perf_event_attr attr = {.size = sizeof attr, .exclude_kernel = 1, .exclude_hv = 1};
    long fd = syscall(SYS_perf_event_open, &attr, 0L, -1L, -1L, 0L);

    return fd >= 0 && close((int)fd) == 0;
}

void give_up_privileges(void)
{
    /* In a user namespace that has no other user, root has no right to perf_event anyway. */
    if (geteuid() == 0 && setuid(NOBODY) == 0)
        (void)prctl(PR_SET_DUMPABLE, 1L); /* or /proc/self/fd stays root's */
}

static FILE *open_sysctl(const char *sysctl, const char *mode)
{
    char path[80];

    (void)snprintf(path, sizeof path, "/proc/sys/kernel/%s", sysctl);
    return fopen(path, mode);
}

bool set_in_guest(const char *sysctl, int value)
{
#ifdef BOARD_QEMU_LINUX_ARM64
    FILE *file = open_sysctl(sysctl, "w");

    return file && fprintf(file, "%d", value) > 0 && fclose(file) == 0;
#else
    (void)sysctl, (void)value;
    return false;
#endif
}

int read_sysctl(const char *sysctl)
{
    FILE *file = open_sysctl(sysctl, "r");
    char text[16] = "";

    if (!file || !fgets(text, sizeof text, file) || fclose(file))
        abort();
    return (int)strtol(text, NULL, 10);
}
