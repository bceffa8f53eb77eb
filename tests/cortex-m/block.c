/* What perf_counter's measuring block offers, from one scope and the default set. */
/* board: model-m55 */
#include "support.h"

#define LINES 50

static uint32_t untouched[LINES * 8] __attribute__((aligned(32), section(".noinit")));

/* Two loads from each of 50 lines that nothing has touched. */
APART static void block(void)
{
    register const uint32_t *line __asm__("r4") = untouched;

    __asm__ __volatile__("" : "+r"(line));
    CYCLET_SCOPE("block");
    __asm__ __volatile__(".rept 50\nldr r3, [%0, #4]\nldr r3, [%0], #32\n.endr"
                         : "+r"(line)
                         :
                         : "r3");
}

static unsigned reports;

static void report(void *user, const char *region)
{
    struct cyclet_metric cpi, rate;
    uint64_t cycles = check_get(region, "cycles").total;

    (void)user;
    reports++;
    CHECK_TOTAL(region, "instructions", 100, 100, 0);
    CHECK_TOTAL(region, "memory-accesses", 100, 100, 0);
    /* The block may evict a line or two that its end reads before the counters. */
    CHECK_TOTAL(region, "l1d-misses", LINES, LINES + 3, 0);
    CHECK(cycles > 100 + LINES);
    CHECK_EQUAL(cyclet_get_metric(region, "cpi", &cpi), 0);
    CHECK_EQUAL(cpi.millionths, cycles * 10000);
    CHECK_EQUAL(cyclet_get_metric(region, "l1d-miss-rate", &rate), 0);
    CHECK_EQUAL(rate.millionths, check_get(region, "l1d-misses").total * 10000);
}

static void a_block_gives_four_counts_and_two_ratios_to_the_callers_code_and_to_the_report(void)
{
    start(NULL);
    CHECK_EQUAL(cyclet_call_every("block", 1, report, NULL), 0);
    block();
    CHECK_EQUAL(reports, 1);
    CHECK_EQUAL(cyclet_print(check_sink, NULL), 0);
    CHECK(check_heard("cpi") && check_heard("l1d-miss-rate") && !check_heard("not available"));
}

static uint32_t primask(void)
{
    uint32_t value;

    __asm__ __volatile__("mrs %0, primask" : "=r"(value) : : "memory");
    return value;
}

static void a_block_leaves_interrupts_masked_if_they_were_and_else_open(void)
{
    start(NULL);
    MASK();
    block();
    block();
    CHECK_EQUAL(primask(), 1);
    UNMASK();
    block();
    CHECK_EQUAL(primask(), 0);
}

int main(void)
{
    RUN(a_block_gives_four_counts_and_two_ratios_to_the_callers_code_and_to_the_report);
    RUN(a_block_leaves_interrupts_masked_if_they_were_and_else_open);
    return check_status();
}
