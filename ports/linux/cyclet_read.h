/* The two quick ways to read, on x86-64 and arm64. Each is false if it does not apply or fails. */
#ifndef CYCLET_LINUX_READ_H
#define CYCLET_LINUX_READ_H

#include <asm/unistd.h>
#include <linux/perf_event.h>

/* clang-format off */

/* Runs the statement with `counter` as each of the set, and `nth` as its place. For a quick gate's
 * constant set it folds to a straight line. */
#define CYCLET_LINUX_STEP_(statement) \
    if (left_) { \
        unsigned counter = (unsigned)__builtin_ctz(left_); \
        statement; \
        left_ &= left_ - 1; \
        nth++; \
    }
#define CYCLET_LINUX_EACH_(set, statement) \
    do { \
        uint32_t left_ = (set); \
        unsigned nth = 0; \
        if (__builtin_constant_p(set)) { \
            CYCLET_LINUX_STEP_(statement) CYCLET_LINUX_STEP_(statement) \
            CYCLET_LINUX_STEP_(statement) CYCLET_LINUX_STEP_(statement) \
        } \
        while (left_) \
            CYCLET_LINUX_STEP_(statement) \
        (void)nth; \
    } while (0)

/* clang-format on */

#if defined(__x86_64__) && defined(__LP64__)
#define CYCLET_LINUX_QUICK 1
#define CYCLET_LINUX_REGISTERS UINT32_MAX
#define CYCLET_LINUX_WIDTH(page) ((page)->pmc_width)

CYCLET_INLINE long cyclet_linux_call_read(long fd, void *buffer, long size)
{
    long result = __NR_read;

    __asm__ __volatile__("syscall"
                         : "+a"(result)
                         : "D"(fd), "S"(buffer), "d"(size)
                         : "rcx", "r11", "memory");
    return result;
}

/* RDPMC neither waits for the instructions before it nor holds back those after it. */
CYCLET_INLINE uint64_t cyclet_linux_register(uint32_t number)
{
    uint64_t low;
    uint64_t high;

    __asm__ __volatile__("lfence\nrdpmc\nlfence" : "=a"(low), "=d"(high) : "c"(number) : "memory");
    return high << 32 | low;
}

CYCLET_INLINE uint64_t cyclet_linux_timer(void)
{
    return __builtin_ia32_rdtsc();
}

#elif defined(__aarch64__) && defined(__LP64__)
#define CYCLET_LINUX_QUICK 1
#define CYCLET_LINUX_REGISTERS 32U
#define CYCLET_LINUX_WIDTH(page) 32U /* unless an event asks for 64, which none does */

CYCLET_INLINE long cyclet_linux_call_read(long fd, void *buffer, long size)
{
    register long x0 __asm__("x0") = fd;
    register void *x1 __asm__("x1") = buffer;
    register long x2 __asm__("x2") = size;
    register long x8 __asm__("x8") = __NR_read;

    __asm__ __volatile__("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x8) : "memory");
    return x0;
}

#ifdef __ARM_FEATURE_BTI_DEFAULT
#define CYCLET_LINUX_ROW_(name) ".balign 16\nbti j\nmrs %0, " name "\nb 2f\n"
#define CYCLET_LINUX_STRIDE_ "4"
#else
#define CYCLET_LINUX_ROW_(name) "mrs %0, " name "\nb 2f\n"
#define CYCLET_LINUX_STRIDE_ "3"
#endif

/* The register is part of the instruction, so there is a row for each: PMEVCNTR<n>_EL0 for 0 to
 * 30, then PMCCNTR_EL0. Source: Linux, tools/lib/perf/mmap.c, for that numbering. Without the
 * barriers the read may be made before or after the instructions round it. */
CYCLET_INLINE uint64_t cyclet_linux_register(uint32_t number)
{
    uint64_t value;

    /* clang-format off */
    __asm__ __volatile__("adr %0, 1f\nadd %0, %0, %w1, uxtw " CYCLET_LINUX_STRIDE_ "\nisb\nbr %0\n"
        ".p2align " CYCLET_LINUX_STRIDE_ "\n1:\n"
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30\n"
        CYCLET_LINUX_ROW_("pmevcntr\\n\\()_el0") ".endr\n"
        CYCLET_LINUX_ROW_("pmccntr_el0") "2: isb"
        : "=&r"(value) : "r"(number) : "memory");
    /* clang-format on */
    return value;
}

CYCLET_INLINE uint64_t cyclet_linux_timer(void)
{
    uint64_t value;

    __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(value));
    return value;
}

#else
#define CYCLET_LINUX_QUICK 0
#define CYCLET_LINUX_WIDTH(page) 0U
#define cyclet_linux_direct_first(port, set, sample, now, changed) ((void)(changed), false)
#define cyclet_linux_direct_last(port, set, mark) false
#define cyclet_linux_read_group(port, set, sample, now) ((void)(set), false)
#endif

#if CYCLET_LINUX_QUICK

/* The kernel changes a page only while its thread is not running, and adds 2 to `lock` each time.
 * Source, for all that follows: struct perf_event_mmap_page in linux/perf_event.h. */
CYCLET_INLINE uint32_t cyclet_linux_stamp(const struct cyclet_port *port, uint32_t set)
{
    uint32_t sum = 0;

    CYCLET_LINUX_EACH_(set, sum += port->pages[counter]->lock);
    return sum;
}

/* False if the event is off the counters, where the instruction may trap. */
CYCLET_INLINE bool cyclet_linux_number(const struct cyclet_port *port, unsigned counter,
                                       uint32_t *number)
{
    *number = port->pages[counter]->index - 1;
    return !CYCLET_RARELY(*number >= CYCLET_LINUX_REGISTERS);
}

CYCLET_INLINE uint64_t cyclet_linux_bias(const struct cyclet_port *port, unsigned counter)
{
    return port->base[counter] + (uint64_t)port->pages[counter]->offset;
}

CYCLET_INLINE uint64_t cyclet_linux_value(const struct cyclet_port *port, unsigned counter,
                                          uint32_t number)
{
    unsigned unused = (64U - CYCLET_LINUX_WIDTH(port->pages[counter])) & 63;

    (void)port, (void)counter;
    return (uint64_t)((int64_t)(cyclet_linux_register(number) << unused) >> unused);
}

CYCLET_INLINE void cyclet_linux_take_times(const struct cyclet_port *port, uint32_t set,
                                           struct cyclet_linux_sample *sample)
{
    const volatile struct perf_event_mmap_page *leader = port->pages[__builtin_ctz(set)];

    sample->count = 0;
    sample->times.enabled = leader->time_enabled;
    sample->times.running = leader->time_running;
    sample->time_offset = leader->time_offset;
}

CYCLET_INLINE bool cyclet_linux_is_direct(const struct cyclet_port *port, uint32_t set)
{
    return !(set & ~CYCLET_LINUX_HARDWARE) && port->direct_set == set;
}

/* Whatever has happened, it runs the same instructions up to the registers. If the pages are as the
 * last read left them, `*changed` is false and the sample is not needed, nor filled. */
CYCLET_INLINE bool cyclet_linux_direct_first(const struct cyclet_port *port, uint32_t set,
                                             struct cyclet_linux_sample *sample, uint64_t now[],
                                             bool *changed)
{
    uint32_t stamp;
    uint32_t number;

    if (!cyclet_linux_is_direct(port, set))
        return false;
    for (;;) {
        stamp = cyclet_linux_stamp(port, set);
        CYCLET_LINUX_EACH_(set, if (!cyclet_linux_number(port, counter, &number)) return false;
                           now[counter] = cyclet_linux_value(port, counter, number));
        *changed = cyclet_linux_stamp(port, set) != port->stamp;
        if (!CYCLET_RARELY(*changed)) {
            CYCLET_LINUX_EACH_(set, now[counter] += port->biases[counter]);
            return true;
        }
        CYCLET_LINUX_EACH_(set, now[counter] += cyclet_linux_bias(port, counter));
        cyclet_linux_take_times(port, set, sample);
        sample->timer = cyclet_linux_timer();
        if (cyclet_linux_stamp(port, set) == stamp)
            return true;
        sample->repeated = true; /* until the next last read, which will see the change too */
    }
}

/* It may take its time before the registers, so it copies the pages only when they change. */
CYCLET_INLINE bool cyclet_linux_direct_last(struct cyclet_port *port, uint32_t set, uint64_t mark[])
{
    uint32_t stamp;

    if (!cyclet_linux_is_direct(port, set))
        return false;
    for (;;) {
        stamp = cyclet_linux_stamp(port, set);
        if (CYCLET_RARELY(stamp != port->stamp)) {
            CYCLET_LINUX_EACH_(
                set, if (!cyclet_linux_number(port, counter, &port->numbers[counter])) return false;
                port->biases[counter] = cyclet_linux_bias(port, counter));
            cyclet_linux_take_times(port, set, &port->last);
            port->stamp = stamp;
            port->first.repeated = false;
            continue; /* round again, so that the same instructions follow every read */
        }
        port->last.timer = cyclet_linux_timer();
        CYCLET_LINUX_EACH_(set, mark[counter] =
                                    port->biases[counter] +
                                    cyclet_linux_value(port, counter, port->numbers[counter]));
        if (!CYCLET_RARELY(cyclet_linux_stamp(port, set) != stamp))
            return true;
    }
}

CYCLET_INLINE bool cyclet_linux_read_group(const struct cyclet_port *port, uint32_t set,
                                           struct cyclet_linux_sample *sample, uint64_t now[])
{
    long size = port->size;

    if (CYCLET_RARELY(port->group_set != set ||
                      cyclet_linux_call_read(port->leader, sample, size) != size ||
                      sample->count != port->members))
        return false;
    CYCLET_LINUX_EACH_(set, now[counter] = port->base[counter] + sample->values[nth]);
    return true;
}

#endif

#endif
