/* The Cortex-A PMU on QEMU, where an instruction is a cycle. The encodings are from the Arm
 * Architecture Reference Manual, not from the port. */
/* board: qemu-a53 */
#include <cyclet/counters.h>

#include "check.h"

#ifdef __aarch64__
#define GET(wide, narrow, to) __asm__ __volatile__("mrs %0, " wide : "=r"(to))
#define SET(wide, narrow, from) \
    __asm__ __volatile__("msr " wide ", %0\nisb" : : "r"((uintptr_t)(from)) : "memory")
#else
#define GET(wide, narrow, to) __asm__ __volatile__("mrc p15, 0, %0, " narrow : "=r"(to))
#define SET(wide, narrow, from) \
    __asm__ __volatile__("mcr p15, 0, %0, " narrow "\nisb" : : "r"((uintptr_t)(from)) : "memory")
#endif
#define SELECT(n) SET("pmselr_el0", "c9, c12, 5", n)
#define SET_COUNT(value) SET("pmxevcntr_el0", "c9, c13, 2", value)
#define SET_CYCLES(value) SET("pmccntr_el0", "c9, c13, 0", value)
#define SET_OVERFLOWS(bits) SET("pmovsset_el0", "c9, c14, 3", bits)
#define INCREMENT(bits) SET("pmswinc_el0", "c9, c12, 4", bits)

#define APART __attribute__((noinline))
#define PERIOD (UINT64_C(1) << 32)

static uint64_t memory[4096];

static void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
}

APART static void nops(void)
{
    CYCLET_BEGIN("nops");
    NOPS(100);
    CYCLET_END("nops");
}

static bool is_unavailable(const char *event)
{
    struct cyclet_stats stats;

    (void)cyclet_get("nops", event, &stats);
    return (stats.flags & CYCLET_FLAG_UNAVAILABLE) && !stats.samples;
}

static uintptr_t type_of(uintptr_t hardware_counter)
{
    uintptr_t type;

    SELECT(hardware_counter);
    GET("pmxevtyper_el0", "c9, c13, 1", type);
    return type;
}

static void the_default_set_is_one_pass_of_what_the_core_lists(void)
{
    struct cyclet_info info;

    start(NULL);
    CHECK_EQUAL(cyclet_get_info(&info), 0);
    CHECK_EQUAL(info.passes, 1);
    CHECK_EQUAL(info.events, 2);
    CHECK_EQUAL(cyclet_counters_present(), 0x7f);
}

static void an_event_that_pmceid_lacks_is_unavailable_and_not_0(void)
{
    start("instructions,loads,l1d-misses,br-retired,r6");
    nops();
    CHECK(is_unavailable("loads") && is_unavailable("l1d-misses") && is_unavailable("br-retired"));
    CHECK_EQUAL(check_get("nops", "instructions").total, 100);
}

static void a_raw_code_reaches_the_type_register(void)
{
    start("rc2");
    CHECK_EQUAL(type_of(0) & 0xffff, 0xc2);
}

/* An A53 would drop the top bits of 0x4004, and count data cache accesses. */
static void a_code_has_8_bits_on_armv7_and_10_on_armv8_0(void)
{
#ifdef __aarch64__
    start("r3ff");
    CHECK_EQUAL(cyclet_start("r400", memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
#else
    start("rff");
    CHECK_EQUAL(cyclet_start("r100", memory, sizeof memory), CYCLET_ERR_UNAVAILABLE);
#endif
}

static bool irq_is_masked(void)
{
    uintptr_t status;

#ifdef __aarch64__
    __asm__ __volatile__("mrs %0, daif" : "=r"(status) : : "memory");
#else
    __asm__ __volatile__("mrs %0, cpsr" : "=r"(status) : : "memory");
#endif
    return status & 0x80;
}

static void marks_leave_interrupts_masked_if_they_were_and_else_open(void)
{
    start(NULL);
    uintptr_t key = cyclet_port_lock();
    nops();
    nops();
    CHECK(irq_is_masked());
    cyclet_port_unlock(key);
    nops();
    CHECK(!irq_is_masked());
}

static void mode_filters_exclude_el1_and_el0_and_include_el2(void)
{
    start("instructions:u");
    CHECK_EQUAL(type_of(0), 0x80000008);
    start("instructions:k");
    CHECK_EQUAL(type_of(0), 0x40000008);
    start("instructions:h");
    CHECK_EQUAL(type_of(0), 0xc8000008);
    start("instructions");
    CHECK_EQUAL(type_of(0), 0x08000008);
}

static void privileged_code_counts_for_k_and_not_for_u(void)
{
    start("instructions:k,instructions:u,cycles:u");
    nops();
    CHECK_EQUAL(check_get("nops", "instructions:k").total, 100);
    CHECK_EQUAL(check_get("nops", "instructions:u").total, 0);
    CHECK_EQUAL(check_get("nops", "cycles:u").total, 0);
    CHECK_EQUAL(check_get("nops", "cycles:u").flags, 0);
    start("cycles");
    nops();
    CHECK_EQUAL(check_get("nops", "cycles").total, 100);
}

static void a_wrap_at_any_instruction_leaves_a_region_exact(void)
{
    start("cycles,instructions");
    for (uint32_t below = 1; below <= 400; below++) {
        SELECT(0);
        SET_COUNT(0U - below);
        SET_CYCLES(0U - below);
        nops();
    }
    for (unsigned i = 0; i < 2; i++) {
        struct cyclet_stats stats = check_get("nops", i ? "cycles" : "instructions");

        CHECK_EQUAL(stats.min, 100);
        CHECK_EQUAL(stats.max, 100);
        CHECK_EQUAL(stats.flags, 0);
    }
}

/* QEMU would take many seconds over so many events, so the counter is moved as they would. */
static void pass_events(uint32_t count)
{
    uintptr_t before;

    SELECT(0);
    GET("pmxevcntr_el0", "c9, c13, 2", before);
    SET_COUNT((uint32_t)(before + count));
    if ((uint32_t)(before + count) < before)
        SET_OVERFLOWS(1);
}

static void five_billion_events_are_right_when_polled_and_else_flagged(void)
{
    for (int polled = 0; polled < 2; polled++) {
        start("sw-incr");
        SELECT(0);
        SET_COUNT(0);
        CYCLET_BEGIN("long");
        for (int i = 0; i < 5; i++) {
            pass_events(1000000000);
            if (polled)
                cyclet_poll();
        }
        CYCLET_END("long");
        CHECK_EQUAL(check_get("long", "sw-incr").total, 5000000000);
        CHECK_EQUAL(check_get("long", "sw-incr").flags, polled ? 0 : CYCLET_FLAG_WRAPPED);
    }
}

#ifdef __aarch64__
/* The counter passes its top twice and ends below where it began, as it would after one wrap. */
static void the_cycle_counter_shows_that_there_was_time_for_another_wrap(void)
{
    uint64_t cycles;

    start("sw-incr");
    SELECT(0);
    SET_COUNT(PERIOD - 16);
    CYCLET_BEGIN("long");
    pass_events(UINT32_MAX);
    pass_events(33);
    GET("pmccntr_el0", "", cycles);
    SET_CYCLES(cycles + PERIOD + 32);
    CYCLET_END("long");
    CHECK_EQUAL(check_get("long", "sw-incr").flags, CYCLET_FLAG_WRAPPED);
}
#endif

/* It reads as if a sixteenth of a lap had passed, but there is no overflow flag. */
static void a_counter_that_is_zeroed_is_flagged(void)
{
    start("instructions");
    SELECT(0);
    SET_COUNT(0xf0000000);
    CYCLET_BEGIN("zeroed");
    SELECT(0);
    SET_COUNT(0);
    CYCLET_END("zeroed");
    CHECK_EQUAL(check_get("zeroed", "instructions").flags, CYCLET_FLAG_STOPPED);
}

/* The second call counts more after its zeroing than the counter held before. */
static void a_counter_that_is_zeroed_early_or_again_is_flagged(void)
{
    start("instructions");
    SELECT(0);
    SET_COUNT(0);
    start("instructions");
    for (unsigned call = 1; call <= 2; call++) {
        CHECK_EQUAL(cyclet_reset(NULL), 0);
        CYCLET_BEGIN("zeroed");
        SELECT(0);
        SET_COUNT(0);
        for (volatile unsigned turn = 0; turn < 20000 * call; turn++)
            continue;
        CYCLET_END("zeroed");
        CHECK_EQUAL(check_get("zeroed", "instructions").flags, CYCLET_FLAG_STOPPED);
    }
}

static void the_lock_masks_fiq_too(void)
{
    uintptr_t key = cyclet_port_lock(), status;

#ifdef __aarch64__
    __asm__ __volatile__("msr daifclr, #1");
    (void)cyclet_port_lock();
    __asm__ __volatile__("mrs %0, daif" : "=r"(status));
#else
    __asm__ __volatile__("cpsie f");
    (void)cyclet_port_lock();
    __asm__ __volatile__("mrs %0, cpsr" : "=r"(status));
#endif
    cyclet_port_unlock(key);
    CHECK(status & 0x40);
}

static void from_16_below_the_top_to_16_is_32(void)
{
    start("sw-incr");
    SELECT(0);
    SET_COUNT(PERIOD - 16);
    CYCLET_BEGIN("r");
    for (int i = 0; i < 32; i++)
        INCREMENT(1);
    CYCLET_END("r");
    CHECK_EQUAL(check_get("r", "sw-incr").total, 32);
    CHECK_EQUAL(check_get("r", "sw-incr").flags, 0);
}

static void the_cycle_counter_has_64_bits_only_in_aarch64_and_is_never_reset(void)
{
    struct cyclet_counter_info info;
    uint64_t cycles = 0;

    SET_CYCLES(1000000000);
    start("cycles");
    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_read(0, &cycles), 0);
    CHECK_WITHIN(cycles, 1000001000, 1001000000);
    CHECK_EQUAL(cyclet_counter_describe(0, &info), 0);
    CHECK_EQUAL(info.width, sizeof(void *) * 8);
    CHECK(info.shared);
}

static void looking_for_counters_leaves_a_count_as_it_was(void)
{
    uint64_t count = 0;

    cyclet_stop();
    CHECK_EQUAL(cyclet_counter_program(1, "instructions", CYCLET_INTERRUPT), 0);
    CHECK_EQUAL(cyclet_counter_write(1, 123), 0);
    CHECK_EQUAL(cyclet_counter_read(1, &count), 0);
    CHECK_EQUAL(count, 123);
    CHECK_EQUAL(type_of(0) & 0xff, 8);

    uintptr_t enabled;
    GET("pmintenset_el1", "c9, c14, 1", enabled);
    CHECK_EQUAL(enabled, 1);
}

static void more_events_than_counters_rotate(void)
{
    start("cycles,instructions,instructions:k,instructions:u,instructions:uk,instructions:kh,"
          "instructions:uh,instructions:h");
    for (int i = 0; i < 10; i++)
        nops();
    CHECK_EQUAL(check_get("nops", "cycles").total, 1000);
    CHECK_EQUAL(check_get("nops", "instructions:kh").total, 500);
    CHECK_EQUAL(check_get("nops", "instructions:uh").total, 0);
}

int main(void)
{
    RUN(the_default_set_is_one_pass_of_what_the_core_lists);
    RUN(an_event_that_pmceid_lacks_is_unavailable_and_not_0);
    RUN(a_raw_code_reaches_the_type_register);
    RUN(a_code_has_8_bits_on_armv7_and_10_on_armv8_0);
    RUN(marks_leave_interrupts_masked_if_they_were_and_else_open);
    RUN(mode_filters_exclude_el1_and_el0_and_include_el2);
    RUN(privileged_code_counts_for_k_and_not_for_u);
    RUN(a_wrap_at_any_instruction_leaves_a_region_exact);
    RUN(five_billion_events_are_right_when_polled_and_else_flagged);
#ifdef __aarch64__
    RUN(the_cycle_counter_shows_that_there_was_time_for_another_wrap);
#endif
    RUN(a_counter_that_is_zeroed_is_flagged);
    RUN(a_counter_that_is_zeroed_early_or_again_is_flagged);
    RUN(the_lock_masks_fiq_too);
    RUN(from_16_below_the_top_to_16_is_32);
    RUN(the_cycle_counter_has_64_bits_only_in_aarch64_and_is_never_reset);
    RUN(looking_for_counters_leaves_a_count_as_it_was);
    RUN(more_events_than_counters_rotate);
    return check_status();
}
