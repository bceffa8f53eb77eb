/* What the files of the Linux port share. */
#ifndef CYCLET_LINUX_PERF_H
#define CYCLET_LINUX_PERF_H

#include <cyclet/port.h>

#include "names.h"

/* What a read of a group returns, in bytes. */
#define CYCLET_LINUX_READ_SIZE(events) ((long)((3 + (events)) * sizeof(uint64_t)))

/* The counters of a set, in rising order. */
#define EACH_COUNTER(counter, set) \
    for (uint32_t left_ = (set), counter; \
         left_ && (counter = (uint32_t)__builtin_ctz(left_), true); left_ &= left_ - 1)

/* ---- names.c ---- */

struct cyclet_linux_event {
    uint32_t type;
    bool one_pmu; /* it is of one kind of core, although its type is PERF_TYPE_RAW */
    uint64_t config[3];
};

struct cyclet_linux_event cyclet_linux_decode(uint32_t code);

/* ---- port.c ---- */

/* In the child, the running counters are to count the child, and all else is given back. */
void cyclet_linux_before_fork(void);
void cyclet_linux_after_fork(struct cyclet_port *port, bool in_child);

/* ---- thread.c ---- */

/* Arranges for the descriptors that this thread opens to be closed at its end, and at a fork. */
void cyclet_linux_watch_thread(void);

/* ---- offer.c ---- */

/* Flags the plan's events that will count more, or other things, than their names say. */
void cyclet_linux_flag_events(void);

/* ---- image.c ---- */

/* Sets cyclet_linux_program, the first time. */
void cyclet_linux_find_program(void);

/* ---- memory.c ---- */

/* Zeroed pages, or NULL. Unlike malloc and free, these may be called in a signal's handler. */
void *cyclet_linux_allocate(size_t size);
void cyclet_linux_free(void *memory, size_t size);

/* ---- environment.c ---- */

/* Reads CYCLET_OUTPUT for a start. True if the results will be read after main has returned. */
bool cyclet_linux_dumps_at_exit(void);

/* ---- machine.c ---- */

struct cyclet_linux_machine {
    /* A hybrid CPU has a PMU for each kind of core. Any other has one, whose type is given as 0. */
    unsigned pmu_count;
    uint32_t pmus[CYCLET_LINUX_MAX_PMUS];
    bool direct;     /* user space may read the counters itself */
    bool unfiltered; /* the PMU refuses to leave any mode out */
};

/* What the last probe found. */
struct cyclet_linux_machine cyclet_linux_machine(void);

/* Probes anew, and sets the port's `present` and `refusal`. */
void cyclet_linux_probe(struct cyclet_port *port);

/* Whether it is an Intel hybrid, whose big cores have PERF_TYPE_RAW for their own type. Source:
 * init_hw_perf_events in Linux's arch/x86/events/core.c. */
bool cyclet_linux_raw_is_one_pmu(const struct cyclet_linux_machine *found);

/* Whether an event that the kernel opens is known never to count on this core. */
bool cyclet_linux_core_lacks(const struct cyclet_linux_event *event);

/* ---- locks.c ---- */

/* Guards the machine, the named events, the copies of names, and the opening and closing of banks
 * against a fork. Signals are blocked meanwhile. */
void cyclet_linux_lock(void);
void cyclet_linux_unlock(void);

/* ---- syscalls.c ---- */

/* Whether the event would read a false 0 in user mode alone. */
bool cyclet_linux_in_kernel(const struct cyclet_linux_event *event);

/* The modes that it is counted in: those of the options, or else its default. */
unsigned cyclet_linux_modes(const struct cyclet_linux_event *event, unsigned options);

/* Opens an event for this thread: a descriptor or a negative errno. A leader begins disabled. On a
 * PMU with no mode filter it counts every mode, unless the options ask for fewer. */
int cyclet_linux_open(struct cyclet_linux_setting setting, uint32_t pmu, int leader, bool direct);

/* 0, or the errno with which the kernel refuses the event. */
int cyclet_linux_try(struct cyclet_linux_setting setting, uint32_t pmu);

/* Whether the PMU refuses to count the event in user mode alone, and may count it in all. */
bool cyclet_linux_lacks_filter(uint32_t code, uint32_t pmu);

/* The same descriptor under a high number, if one is free. A program that closes all its
 * descriptors then does not get this number for the next files that it opens. */
int cyclet_linux_move_up(int fd);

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
    size_t size;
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
