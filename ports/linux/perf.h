/* What the files of the Linux port share. */
#ifndef CYCLET_LINUX_PERF_H
#define CYCLET_LINUX_PERF_H

#include <cyclet/port.h>

/* What a read of a group returns, in bytes. */
#define CYCLET_LINUX_READ_SIZE(events) ((long)((3 + (events)) * sizeof(uint64_t)))

/* The counters of a set, in rising order. */
#define EACH_COUNTER(counter, set) \
    for (uint32_t left_ = (set), counter; \
         left_ && (counter = (uint32_t)__builtin_ctz(left_), true); left_ &= left_ - 1)

/* ---- names.c ---- */

struct cyclet_linux_event {
    uint32_t type;
    uint64_t config[3];
};

int cyclet_linux_parse(const char *name, size_t length, struct cyclet_row *row);
struct cyclet_linux_event cyclet_linux_decode(uint32_t code);

/* ---- port.c ---- */

/* In the child, the running counters are to count the child, and all else is given back. */
void cyclet_linux_before_fork(void);
void cyclet_linux_after_fork(struct cyclet_port *port, bool in_child);

/* ---- environment.c ---- */

/* Reads CYCLET_OUTPUT for a start. True if the results will be read after main has returned. */
bool cyclet_linux_dumps_at_exit(void);

/* ---- machine.c ---- */

struct cyclet_linux_machine {
    /* A hybrid CPU has a PMU for each kind of core. Any other has one, whose type is given as 0. */
    unsigned pmu_count;
    uint32_t pmus[CYCLET_LINUX_MAX_PMUS];
    bool direct; /* user space may read the counters itself */
};

/* What the last probe found. */
struct cyclet_linux_machine cyclet_linux_machine(void);

/* Probes anew, and sets the port's `present` and `refusal`. */
void cyclet_linux_probe(struct cyclet_port *port);

/* Whether an event that the kernel opens is known never to count on this core. */
bool cyclet_linux_core_lacks(const struct cyclet_linux_event *event);

/* ---- port.c ---- */

/* Guards the machine, the named events, and the opening and closing of banks against a fork. */
void cyclet_linux_lock(void);
void cyclet_linux_unlock(void);

/* ---- syscalls.c ---- */

/* Whether the event would read a false 0 in user mode alone. */
bool cyclet_linux_in_kernel(const struct cyclet_linux_event *event);

/* The modes that it is counted in: those of the options, or else its default. */
unsigned cyclet_linux_modes(const struct cyclet_linux_event *event, unsigned options);

/* Opens an event for this thread: a descriptor or a negative errno. A leader begins disabled. */
int cyclet_linux_open(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct);

/* 0, or the errno with which the kernel refuses the event. */
int cyclet_linux_try(struct cyclet_linux_setting setting, uint32_t pmu);

/* NULL on failure. */
const volatile struct perf_event_mmap_page *cyclet_linux_map(int fd);
void cyclet_linux_unmap(const volatile struct perf_event_mmap_page *page);
void cyclet_linux_enable(int leader, bool on);

/* Neither is a cancellation point, and the first runs the same instructions with threads. */
#define cyclet_linux_read_fd(fd, buffer, size) syscall(SYS_read, (long)(fd), buffer, (size_t)(size))
#define cyclet_linux_close(fd) ((void)syscall(SYS_close, (long)(fd)))

/* ---- bank.c ---- */

/* Events that the kernel puts on the counters together, and that one read returns. */
struct cyclet_linux_group {
    unsigned count;
    uint32_t set;
    struct cyclet_linux_member {
        const volatile struct perf_event_mmap_page *page;
        unsigned counter;
        int fd;
    } members[CYCLET_PORT_COUNTERS];
};

/* The descriptors for one pass: one group, or on a hybrid CPU one for each PMU and one for the
 * software events. */
struct cyclet_linux_bank {
    struct cyclet_linux_bank *next;
    uint32_t set;
    uint32_t times; /* those of the set that give the time enabled or running */
    enum cyclet_linux_way {
        CYCLET_LINUX_BY_READ,
        CYCLET_LINUX_DIRECT,
        CYCLET_LINUX_HYBRID,
        CYCLET_LINUX_UNUSUAL /* a descriptor or a page is missing */
    } way;
    unsigned pmu_count, group_count;
    struct cyclet_linux_setting settings[CYCLET_PORT_COUNTERS];
    struct cyclet_linux_group groups[];
};

/* The port's bank for these counters as they are now programmed. It is opened, disabled, if need
 * be. NULL if there is no memory. */
struct cyclet_linux_bank *cyclet_linux_bank_get(struct cyclet_port *port, uint32_t set);

/* Closes all of the port's banks but the one that is counting. */
void cyclet_linux_banks_trim(struct cyclet_port *port);

/* In a child, with the lock held: closes every thread's banks. */
void cyclet_linux_banks_disown(void);

#endif
