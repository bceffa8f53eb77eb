/* Cases that no machine here shows, against a stand-in for the kernel. Link with
 * --wrap=syscall,--wrap=mmap,--wrap=glob. Its descriptors are not open, so the port's inline system
 * call fails and it reads through `syscall`. The encodings are those of perf_event_open(2). */
/* board: linux */
#define _GNU_SOURCE
#include "check.h"
#include "coverage.h"

#include <cyclet/tasks.h>
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>

#define FIRST_FD 1000
#define EVENTS 64
#define ANY 0

/* The types in hybrid/. init_hw_perf_events in Linux gives Intel's big cores PERF_TYPE_RAW, and
 * every other PMU of a hybrid CPU the next free number. */
#define BIG PERF_TYPE_RAW
#define LITTLE 10
#define ARM_LITTLE 8
#define ARM_BIG 9

/* What every count of user instructions or branches is flagged with. */
#if defined(__x86_64__) || defined(__i386__)
#define INEXACT CYCLET_FLAG_APPROXIMATE
#else
#define INEXACT 0
#endif

static struct event {
    bool open, enabled;
    int leader;
    uint32_t pmu;
    struct perf_event_attr attr;
    uint64_t count, time_enabled, time_running;
    struct perf_event_mmap_page *page;
} events[EVENTS];

static struct machine {
    int refusal;
    const char *hybrid; /* its folder in hybrid/ */
    bool direct;
    bool no_filter;  /* PERF_PMU_CAP_NO_EXCLUDE */
    bool paranoid;   /* perf_event_paranoid is 2, and the caller has no privilege */
    unsigned usable; /* counters of the four that a watchdog leaves; 0 for all */
} machine;

static unsigned reads;

#define EACH_EVENT(event) \
    for (struct event *event = events; event < events + EVENTS; event++) \
        if (event->open)

static unsigned group_size(int leader)
{
    unsigned size = 0;

    EACH_EVENT(event)
    size += event->leader == leader && event->attr.type != PERF_TYPE_SOFTWARE;
    return size;
}

/* As perf_init_event: a generic event names its PMU in the upper half of its config, and goes to
 * PERF_TYPE_RAW if that is 0. If no PMU has that type, the first that will take the event gets it.
 */
static uint32_t pmu_of(const struct perf_event_attr *attr)
{
    bool generic = attr->type == PERF_TYPE_HARDWARE || attr->type == PERF_TYPE_HW_CACHE;
    uint32_t type = generic ? (uint32_t)(attr->config >> 32) : attr->type;

    if (!machine.hybrid || attr->type == PERF_TYPE_SOFTWARE)
        return ANY;
    if (type && type != PERF_TYPE_RAW)
        return type;
    return strcmp(machine.hybrid, "intel") == 0 ? BIG : ARM_LITTLE;
}

/* In the order of perf_event_open, the driver's event_init, and perf_try_init_event. */
static int refusal_of(const struct perf_event_attr *attr, int leader)
{
    bool excludes = attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
                    attr->exclude_idle || attr->exclude_host || attr->exclude_guest;

    if (machine.refusal)
        return machine.refusal;
    if (machine.paranoid && !attr->exclude_kernel)
        return EACCES;
    if (attr->type == PERF_TYPE_SOFTWARE)
        return 0;
    if (pmu_of(attr) == LITTLE && attr->type == PERF_TYPE_HW_CACHE &&
        (attr->config & 0xff) == PERF_COUNT_HW_CACHE_NODE)
        return ENOENT;
    if (leader >= 0 && (group_size(leader) == 4 || events[leader - FIRST_FD].pmu != pmu_of(attr)))
        return EINVAL;
    return machine.no_filter && excludes ? EINVAL : 0;
}

static long open_event(const struct perf_event_attr *attr, int leader)
{
    uint32_t pmu = pmu_of(attr);
    int at = 0;

    errno = refusal_of(attr, leader);
    if (errno)
        return -1;
    while (events[at].open)
        at++;
    events[at] = (struct event){
        .open = true, .leader = leader < 0 ? FIRST_FD + at : leader, .pmu = pmu, .attr = *attr};
    return FIRST_FD + at;
}

static long read_group(int leader, uint64_t *data)
{
    data[0] = 0;
    data[1] = events[leader - FIRST_FD].time_enabled;
    data[2] = events[leader - FIRST_FD].time_running;
    EACH_EVENT(event)
    if (event->leader == leader)
        data[3 + data[0]++] = event->count;
    reads++;
    return (long)((3 + data[0]) * sizeof *data);
}

long __wrap_syscall(long number, ...)
{
    va_list list;
    long argument[4] = {0};

    va_start(list, number);
    for (int i = 0; i < (number == SYS_perf_event_open ? 4 : number == SYS_close ? 1 : 2); i++)
        argument[i] = va_arg(list, long);
    va_end(list);
    if (number == SYS_perf_event_open)
        return open_event((void *)argument[0], (int)argument[3]);
    if (number == SYS_read)
        return read_group((int)argument[0], (void *)argument[1]);

    struct event *event = &events[argument[0] - FIRST_FD];
    if (number == SYS_close) {
        event->open = false;
    } else {
        bool fits = !machine.usable || group_size(event->leader) <= machine.usable;

        event->enabled = argument[1] == PERF_EVENT_IOC_ENABLE;
        event->time_enabled += !event->enabled;
        event->time_running += !event->enabled && fits;
        if (event->page) { /* perf_event_update_userpage */
            event->page->time_enabled = event->time_enabled;
            event->page->time_running = event->time_running;
            event->page->lock += 2;
        }
    }
    return 0;
}

void *__real_mmap(void *address, size_t size, int access, int flags, int fd, off_t offset);
void *__wrap_mmap(void *address, size_t size, int access, int flags, int fd, off_t offset)
{
    if (fd < 0)
        return __real_mmap(address, size, access, flags, fd, offset);

    struct perf_event_mmap_page *page =
        __real_mmap(address, size, access | PROT_WRITE, flags | MAP_ANONYMOUS, -1, offset);

    page->cap_user_rdpmc = 1;
    page->index = machine.direct;
    page->pmc_width = 48;
    return events[fd - FIRST_FD].page = page;
}

int __real_glob(const char *pattern, int flags, void *failed, glob_t *paths);
int __wrap_glob(const char *pattern, int flags, void *failed, glob_t *paths)
{
    if (!machine.hybrid || !strstr(pattern, "/cpus"))
        return GLOB_NOMATCH;

    char folder[] = __FILE__;
    char beside[sizeof folder + 32];
    (void)snprintf(beside, sizeof beside, "%s/hybrid/%s/*/cpus", dirname(folder), machine.hybrid);
    return __real_glob(beside, flags, failed, paths);
}

static void start(struct machine kind, const char *list)
{
    machine = kind;
    if (!CHECK_EQUAL(-cyclet_start(list, NULL, 0), 0))
        check_say(cyclet_error());
}

/* Time passes for a PMU's hardware groups. The first of a group counts `first`, the rest `others`.
 */
static void pass(uint32_t pmu, uint64_t enabled, uint64_t running, uint64_t first, uint64_t others)
{
    EACH_EVENT(event)
    {
        const struct event *leader = &events[event->leader - FIRST_FD];

        if (event->pmu != pmu || !leader->enabled)
            continue;
        event->time_enabled += enabled;
        event->time_running += running;
        event->count += event == leader ? first : others;
    }
}

static struct cyclet_stats measure_list(const char *list, uint64_t raw, uint64_t enabled,
                                        uint64_t running)
{
    start((struct machine){0}, list);
    pass(ANY, 5000, 70, 123, 0); /* what came before must not matter */
    CYCLET_BEGIN("r");
    pass(ANY, enabled, running, raw, 0);
    CYCLET_END("r");
    return check_get("r", "instructions");
}

static struct cyclet_stats measure(uint64_t raw, uint64_t enabled, uint64_t running)
{
    return measure_list("instructions", raw, enabled, running);
}

static void a_multiplexed_count_is_scaled_and_flagged(void)
{
    CHECK_EQUAL(measure(1000, 300, 100).total, 3000);
    CHECK_EQUAL(measure(1000, 300, 100).flags, CYCLET_FLAG_ESTIMATED | INEXACT);
    CHECK_EQUAL(measure(40000000000, 20000000000, 10000000000).total, 80000000000);
    CHECK_EQUAL(measure(1000, 300, 300).total, 1000);
    CHECK_EQUAL(measure(1000, 300, 300).flags, INEXACT);
}

static void raw_1000_for_100_ns_of_300_is_an_estimate_of_3000_at_33_percent_coverage(void)
{
    struct cyclet_stats stats = measure_list("instructions,coverage", 1000, 300, 100);

    CHECK_EQUAL(stats.total, 3000);
    CHECK_EQUAL(stats.flags, CYCLET_FLAG_ESTIMATED | INEXACT);
    CHECK_EQUAL(coverage("r"), 333333);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("33.3"));
    (void)measure_list("instructions,coverage", 0, 300, 0);
    CHECK_EQUAL(coverage("r"), 0);
    (void)measure_list("instructions,coverage", 1000, 300, 300);
    CHECK_EQUAL(coverage("r"), 1000000);
}

static void a_call_in_which_the_counter_never_ran_is_not_a_0(void)
{
    CHECK_EQUAL(measure(0, 300, 0).flags, CYCLET_FLAG_PARTIAL | INEXACT);
    CYCLET_BEGIN("r");
    pass(ANY, 300, 300, 77, 0);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "instructions").min, 77);
}

static unsigned reads_in_nested_pairs(struct machine kind)
{
    start(kind, "cycles");
    for (unsigned call = 0; call < 2; call++) {
        reads = 0;
        CYCLET_BEGIN("outer");
        CYCLET_BEGIN("inner");
        CYCLET_END("inner");
        CYCLET_END("outer");
    }
    return reads;
}

static void only_a_nested_mark_reads_a_group_twice(void)
{
    CHECK_EQUAL(reads_in_nested_pairs((struct machine){0}), 6);
    CHECK_EQUAL(reads_in_nested_pairs((struct machine){.hybrid = "intel"}), 12);
}

static void counts_between_regions_reach_no_region_and_no_span(void)
{
    start((struct machine){0}, "cycles");
    for (uint64_t count = 1; count < UINT64_C(1) << 40; count *= 7) {
        pass(ANY, 300, 300, count * 3, 0);
        CYCLET_BEGIN("r");
        pass(ANY, 300, 300, count, 0);
        CYCLET_END("r");
        CHECK_EQUAL(check_get("r", "cycles").last, count);
    }
    pass(ANY, 300, 300, 5000, 0);
    cyclet_span_begin("span");
    pass(ANY, 300, 300, 70, 0);
    cyclet_span_end("span");
    CHECK_EQUAL(check_get("span", "cycles").total, 70);
}

static void more_estimated_misses_than_branches_give_a_flag(void)
{
    struct cyclet_metric rate;

    start((struct machine){0}, "branches,branch-miss-rate");
    CYCLET_BEGIN("r");
    pass(ANY, 200, 100, 500, 550);
    CYCLET_END("r");
    CHECK_EQUAL(-cyclet_get_metric("r", "branch-miss-rate", &rate), 0);
    CHECK_EQUAL(rate.numerator, 1100);
    CHECK_EQUAL(rate.denominator, 1000);
    CHECK_EQUAL(rate.flags, CYCLET_FLAG_ESTIMATED | CYCLET_FLAG_DOUBTFUL | INEXACT);
}

/* Of 10 ms, with the little core's group read 2 us after the big one's. */
static void measure_hybrid(const char *list, uint64_t big_ms, uint64_t little_ms)
{
    start((struct machine){.hybrid = "intel"}, list);
    CYCLET_BEGIN("r");
    pass(BIG, 10002000, big_ms * 1000000, big_ms * 100, big_ms * 10);
    pass(LITTLE, 10000000, little_ms * 1000000, little_ms * 100, 0);
    pass(ANY, 10000000, 10000000, 5, 0);
    CYCLET_END("r");
}

static void a_hybrid_cpus_cores_add_up_and_are_not_scaled(void)
{
    measure_hybrid("instructions,page-faults", 6, 4);
    CHECK_EQUAL(check_get("r", "instructions").total, 1000);
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_APPROXIMATE);
    CHECK_EQUAL(check_get("r", "page-faults").total, 5);
    measure_hybrid("cycles", 0, 10);
    CHECK_EQUAL(check_get("r", "cycles").total, 1000);
    CHECK_EQUAL(check_get("r", "cycles").flags, 0);
}

static uint32_t flags_on_one_kind(const char *hybrid, uint32_t pmu, const char *event)
{
    start((struct machine){.hybrid = hybrid}, event);
    CYCLET_BEGIN("r");
    pass(pmu, 300, 300, 42, 0);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", event).total, 42);
    return check_get("r", event).flags;
}

/* 0xc5 is Intel's architectural code for mispredicted branches, and 0x10 is Arm's. */
static void on_a_hybrid_cpu_a_raw_code_is_doubtful_unless_it_is_architectural(void)
{
    CHECK_EQUAL(flags_on_one_kind("intel", LITTLE, "r1a"), CYCLET_FLAG_DOUBTFUL);
    CHECK_EQUAL(flags_on_one_kind("intel", LITTLE, "rc5"), 0);
    CHECK_EQUAL(flags_on_one_kind("intel", BIG, "rc5"), 0);
    CHECK_EQUAL(flags_on_one_kind("arm", ARM_BIG, "rc5"), CYCLET_FLAG_DOUBTFUL);
    CHECK_EQUAL(flags_on_one_kind("arm", ARM_BIG, "r10"), 0);
    CHECK_EQUAL(flags_on_one_kind("arm", ARM_LITTLE, "r10"), 0);
}

static void a_short_call_that_was_half_on_neither_pmu_is_an_estimate(void)
{
    start((struct machine){.hybrid = "intel"}, "cycles");
    CYCLET_BEGIN("r");
    pass(BIG, 40000, 10000, 100, 0);
    pass(LITTLE, 40000, 10000, 100, 0);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").total, 400);
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_ESTIMATED);
}

static const char *note_of(unsigned event)
{
    struct cyclet_event_info info;

    CHECK_EQUAL(-cyclet_get_event(event, &info), 0);
    return info.note ? info.note : "";
}

static void a_pmu_with_no_filter_counts_and_says_that_the_kernel_is_included(void)
{
    struct cyclet_stats stats;
    struct cyclet_info info;

    start((struct machine){.no_filter = true}, "cycles,branch-misses:uk,cycles:u,cycles:k,faults");
    CYCLET_BEGIN("r");
    pass(ANY, 300, 300, 42, 42);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "cycles").total, 42);
    CHECK_EQUAL(check_get("r", "cycles").flags, CYCLET_FLAG_DOUBTFUL);
    CHECK(strstr(note_of(0), "kernel is counted too"));
    CHECK_EQUAL(check_get("r", "branch-misses:uk").total, 42);
    CHECK_EQUAL(check_get("r", "branch-misses:uk").flags, 0);
    CHECK_EQUAL(cyclet_get("r", "cycles:u", &stats), CYCLET_ERR_UNAVAILABLE);
    CHECK(strstr(note_of(2), "no mode filter") && strstr(note_of(3), "no mode filter"));
    CHECK_EQUAL(check_get("r", "faults").flags, 0);
    CHECK(cyclet_get_info(&info) == 0 && strstr(info.source, "kernel included"));
}

static void a_pmu_with_no_filter_is_not_called_missing_when_the_kernel_is_denied(void)
{
    machine = (struct machine){.no_filter = true, .paranoid = true};
    CHECK_EQUAL(cyclet_start("cycles", NULL, 0), CYCLET_ERR_UNAVAILABLE);
    CHECK(strstr(cyclet_error(), "no mode filter") && strstr(cyclet_error(), "paranoid to 1"));
    start((struct machine){.paranoid = true}, "cycles");
    CHECK(!*note_of(0));
}

static void a_hybrid_cpu_is_scaled_only_for_time_on_neither_pmu(void)
{
    measure_hybrid("instructions", 3, 2);
    CHECK_EQUAL(check_get("r", "instructions").total, 1000);
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_ESTIMATED | INEXACT);
}

static void a_hybrid_cpus_coverage_is_the_time_on_either_pmu(void)
{
    measure_hybrid("instructions,coverage", 6, 4);
    CHECK_EQUAL(coverage("r"), 1000000);
    measure_hybrid("instructions,coverage", 3, 2);
    CHECK_WITHIN(coverage("r"), 499800, 500000);
}

static void an_event_that_one_kind_of_core_lacks_is_partial_if_that_kind_ran(void)
{
    measure_hybrid("instructions,node-loads", 6, 4);
    CHECK_EQUAL(check_get("r", "node-loads").total, 60);
    CHECK_EQUAL(check_get("r", "node-loads").flags, CYCLET_FLAG_PARTIAL);
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_APPROXIMATE);
}

static void passes_leave_out_the_counter_that_a_watchdog_holds(void)
{
    static const char list[] = "cycles,instructions,branches,branch-misses";
    struct cyclet_info info;

    start((struct machine){0}, list);
    CHECK(cyclet_get_info(&info) == 0 && info.passes == 1);
    start((struct machine){.usable = 3}, list);
    CHECK(cyclet_get_info(&info) == 0 && info.passes == 2);
}

static void check_encoding(const char *name, uint32_t type, uint64_t config, bool user, bool kernel)
{
    unsigned found = 0;

    start((struct machine){0}, name);
    EACH_EVENT(event)
    {
        found++;
        CHECK_EQUAL(event->attr.type, type);
        CHECK_EQUAL(event->attr.config, config);
        CHECK_EQUAL(event->attr.exclude_user, !user);
        CHECK_EQUAL(event->attr.exclude_kernel, !kernel);
    }
    CHECK_EQUAL(found, 1);
}

static void names_reach_the_kernel_as_its_header_encodes_them(void)
{
    check_encoding("ref-cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES, true, false);
    check_encoding("branch-misses:k", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, false, true);
    check_encoding("dTLB-store-misses:uk", PERF_TYPE_HW_CACHE,
                   PERF_COUNT_HW_CACHE_DTLB | PERF_COUNT_HW_CACHE_OP_WRITE << 8 |
                       PERF_COUNT_HW_CACHE_RESULT_MISS << 16,
                   true, true);
    check_encoding("migrations", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_MIGRATIONS, true, true);
    check_encoding("r1a", PERF_TYPE_RAW, 0x1a, true, false);
    check_encoding("r20000002", PERF_TYPE_RAW, 0x20000002, true, false);
    check_encoding("r1000000c7", PERF_TYPE_RAW, 0x1000000c7, true, false);
}

static void each_refusal_has_its_own_cause_and_remedy(void)
{
    static const struct {
        int error;
        const char *cause, *remedy;
    } cases[] = {{ENOENT, "no PMU", "virtual PMU"},
                 {EACCES, "denied", "perf_event_paranoid to 2"},
                 {EPERM, "sandbox", "to the container"},
                 {ENOSYS, "no perf_event", "CONFIG_PERF_EVENTS"}};

    for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {
        machine = (struct machine){.refusal = cases[i].error};
        CHECK_EQUAL(cyclet_start("cycles", NULL, 0), CYCLET_ERR_UNAVAILABLE);
        CHECK(strstr(cyclet_error(), cases[i].cause) && strstr(cyclet_error(), cases[i].remedy));
    }
}

#ifdef __x86_64__

static volatile uint64_t counter_register;
static volatile unsigned counter_instructions;
static volatile unsigned fenced_instructions; /* of those, with an LFENCE on each side */
static volatile bool preempts_next_read;

/* A process that has mapped no real counter may not run RDPMC, so it comes here. */
static void emulate_rdpmc(int signal, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;

    (void)signal, (void)info;
    if (memcmp((void *)registers[REG_RIP], "\x0f\x33", 2) != 0 || (uint32_t)registers[REG_RCX])
        abort();
    if (memcmp((char *)registers[REG_RIP] - 3, "\x0f\xae\xe8\x0f\x33\x0f\xae\xe8", 8) == 0)
        fenced_instructions++;
    registers[REG_RAX] = (uint32_t)counter_register;
    registers[REG_RDX] = (greg_t)(counter_register >> 32);
    registers[REG_RIP] += 2;
    counter_instructions++;
    if (preempts_next_read)
        events->page->lock += 2;
    preempts_next_read = false;
}

static bool rdpmc_traps(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = emulate_rdpmc, .sa_flags = SA_SIGINFO},
              NULL);
    CYCLET_KEEP(__builtin_ia32_rdpmc(0));
    return counter_instructions;
}

static void a_direct_read_extends_the_registers_sign_and_makes_no_system_call(void)
{
    counter_register = 0;
    start((struct machine){.direct = true}, "instructions");
    reads = 0;
    CYCLET_BEGIN("r");
    events->page->offset = 0x7FFFFFFFFFFF;
    events->page->lock += 2;
    counter_register = 0x800000000065;
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "instructions").total, 100);
    CHECK_EQUAL(check_get("r", "instructions").flags, INEXACT);
    CHECK_EQUAL(reads, 0);
}

static void a_direct_read_that_starts_again_is_approximate(void)
{
    start((struct machine){.direct = true}, "cycles");
    CYCLET_BEGIN("preempted");
    counter_register += 100;
    preempts_next_read = true;
    CYCLET_END("preempted");
    CYCLET_BEGIN("next");
    counter_register += 100;
    events->page->lock += 2;
    CYCLET_END("next");
    CHECK_EQUAL(check_get("preempted", "cycles").flags, CYCLET_FLAG_APPROXIMATE);
    CHECK_EQUAL(check_get("next", "cycles").flags, 0);
}

static void a_direct_read_has_a_barrier_on_each_side(void)
{
    counter_instructions = fenced_instructions = 0;
    start((struct machine){.direct = true}, "cycles");
    CHECK(counter_instructions > 0);
    CHECK_EQUAL(fenced_instructions, counter_instructions);
}

static void counts_that_an_interrupt_adds_to_are_approximate(void)
{
    start((struct machine){0}, "instructions,branches,instructions:k,cycles");
    CYCLET_BEGIN("r");
    pass(ANY, 300, 300, 42, 42);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_APPROXIMATE);
    CHECK_EQUAL(check_get("r", "branches").flags, CYCLET_FLAG_APPROXIMATE);
    CHECK_EQUAL(check_get("r", "instructions:k").flags, 0);
    CHECK_EQUAL(check_get("r", "cycles").flags, 0);
    CHECK_EQUAL(-cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("instructions is approximate: x86 counts one more for each interrupt"));
    CHECK(!check_heard("doubtful"));
}

/* The timer's multiplier is 0 here, so the times are the page's own. */
static void a_direct_read_notices_that_the_group_was_away(void)
{
    counter_register = 0;
    start((struct machine){.direct = true}, "instructions");
    CYCLET_BEGIN("r");
    counter_register = 1000;
    events->page->time_enabled += 300;
    events->page->time_running += 100;
    events->page->lock += 2;
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "instructions").total, 3000);
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_ESTIMATED | INEXACT);
}

static void with_index_0_no_counter_instruction_runs(void)
{
    counter_register = 0;
    start((struct machine){.direct = true}, "instructions");
    CYCLET_BEGIN("r");
    pass(ANY, 300, 100, 1000, 0);
    events->page->index = 0;
    events->page->lock += 2;
    counter_instructions = 0;
    CYCLET_END("r");
    CHECK_EQUAL(counter_instructions, 0);
    CHECK_EQUAL(check_get("r", "instructions").total, 3000);
    CHECK_EQUAL(check_get("r", "instructions").flags, CYCLET_FLAG_ESTIMATED | INEXACT);
}

/* Intel's manual, volume 3B, has event 0xC5 with unit mask 0x20 for it on Skylake. */
static void a_vendors_name_is_encoded_by_libpfm4(void)
{
    start((struct machine){0}, "br-misp-retired:near-taken");
    CHECK_EQUAL(events->attr.type, PERF_TYPE_RAW);
    CHECK_EQUAL(events->attr.config & 0xffff, 0x20c5);
    CYCLET_BEGIN("r");
    pass(ANY, 1, 1, 42, 0);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "BR_MISP_RETIRED:NEAR_TAKEN").total, 42);
}

/* libpfm4 gives an event the type of its PMU. */
static void a_big_cores_event_is_not_opened_on_the_small_cores(void)
{
    static const char name[] = "BR_MISP_RETIRED:NEAR_TAKEN";

    measure_hybrid(name, 6, 4);
    EACH_EVENT(event)
    CHECK_EQUAL(event->attr.type, BIG);
    CHECK_EQUAL(check_get("r", name).total, 600);
    CHECK_EQUAL(check_get("r", name).flags, CYCLET_FLAG_PARTIAL);
    CHECK_EQUAL(flags_on_one_kind("intel", BIG, name), 0);
}

#endif

int main(void)
{
    setenv("LIBPFM_FORCE_PMU", "skl", 1);
    RUN(a_multiplexed_count_is_scaled_and_flagged);
    RUN(raw_1000_for_100_ns_of_300_is_an_estimate_of_3000_at_33_percent_coverage);
    RUN(a_call_in_which_the_counter_never_ran_is_not_a_0);
    RUN(only_a_nested_mark_reads_a_group_twice);
    RUN(counts_between_regions_reach_no_region_and_no_span);
    RUN(more_estimated_misses_than_branches_give_a_flag);
    RUN(a_hybrid_cpus_cores_add_up_and_are_not_scaled);
    RUN(a_hybrid_cpu_is_scaled_only_for_time_on_neither_pmu);
    RUN(a_hybrid_cpus_coverage_is_the_time_on_either_pmu);
    RUN(an_event_that_one_kind_of_core_lacks_is_partial_if_that_kind_ran);
    RUN(on_a_hybrid_cpu_a_raw_code_is_doubtful_unless_it_is_architectural);
    RUN(a_short_call_that_was_half_on_neither_pmu_is_an_estimate);
    RUN(a_pmu_with_no_filter_counts_and_says_that_the_kernel_is_included);
    RUN(a_pmu_with_no_filter_is_not_called_missing_when_the_kernel_is_denied);
    RUN(passes_leave_out_the_counter_that_a_watchdog_holds);
    RUN(names_reach_the_kernel_as_its_header_encodes_them);
    RUN(each_refusal_has_its_own_cause_and_remedy);
#ifdef __x86_64__
    RUN(a_vendors_name_is_encoded_by_libpfm4);
    RUN(a_big_cores_event_is_not_opened_on_the_small_cores);
    RUN(counts_that_an_interrupt_adds_to_are_approximate);
    if (rdpmc_traps()) {
        RUN(a_direct_read_that_starts_again_is_approximate);
        RUN(a_direct_read_has_a_barrier_on_each_side);
        RUN(a_direct_read_extends_the_registers_sign_and_makes_no_system_call);
        RUN(a_direct_read_notices_that_the_group_was_away);
        RUN(with_index_0_no_counter_instruction_runs);
    }
#endif
    return check_status();
}
