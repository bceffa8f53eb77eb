/* board: cva6 */
/* CVA6's events on its RTL. The counts follow from each kernel and from the caches' geometry. */
#include "check.h"

#include <cyclet/counters.h>

#define LINE 16
#define LINES 100

static uint64_t memory[2048];

/* Not cleared, so nothing has brought it into the cache. */
static char cold[LINES * LINE] __attribute__((section(".noinit"), aligned(LINE)));

static void check_calls(const char *region, const char *event, uint64_t first, uint64_t last)
{
    struct cyclet_stats stats = check_get(region, event);

    CHECK_EQUAL(stats.flags, 0);
    CHECK_EQUAL(stats.samples, 2);
    CHECK_EQUAL(stats.total - stats.last, first);
    CHECK_EQUAL(stats.last, last);
}

__attribute__((noinline)) static void load_each_line_twice(void)
{
    register char *at __asm__("s1") = cold;

    __asm__ __volatile__("" : "+r"(at));
    CYCLET_BEGIN("lines");
    __asm__ __volatile__(".set at, 0\n.rept 2 * %1\nlw t0, at(%0)\n.set at, at + 8\n.endr"
                         :
                         : "r"(at), "i"(LINES)
                         : "t0", "memory");
    CYCLET_END("lines");
}

static void each_cold_line_misses_once(void)
{
    load_each_line_twice();
    load_each_line_twice();
    check_calls("lines", "loads", LINES + LINES, LINES + LINES);
    check_calls("lines", "l1d-misses", LINES, 0);

    /* 200 loads of four bytes. Fetch runs a few lines ahead, and the marks' code begins cold. */
    struct cyclet_stats fetches = check_get("lines", "l1i-misses");
    CHECK_WITHIN(fetches.max, 2 * LINES * 4 / LINE - 3, 2 * LINES * 4 / LINE + 6);
    CHECK_WITHIN(fetches.last, 0, 6);
}

/* Two calls make 2 jumps that link and 2 that return; 1 jump passes over the callee. */
__attribute__((noinline)) static void call_twice(void)
{
    CYCLET_BEGIN("calls");
    __asm__ __volatile__("jal t0, 1f\njal t0, 1f\nj 2f\n1: jr t0\n2:" : : : "t0");
    CYCLET_END("calls");
}

static void calls_returns_and_jumps_are_exact(void)
{
    call_twice();
    call_twice();
    check_calls("calls", "call", 2, 2);
    check_calls("calls", "ret", 2, 2);
    check_calls("calls", "branches", 5, 5);
}

/* A two-bit predictor is wrong for at least half of a branch's turns, if it alternates. */
static void a_branch_that_alternates_is_mispredicted_and_a_loop_is_not(void)
{
    CYCLET_BEGIN("alternate");
    __asm__ __volatile__("li t0, 100\n1: andi t1, t0, 1\nbeqz t1, 2f\nnop\n"
                         "2: addi t0, t0, -1\nbnez t0, 1b" ::
                             : "t0", "t1");
    CYCLET_END("alternate");
    CYCLET_BEGIN("loop");
    __asm__ __volatile__("li t0, 200\n1: addi t0, t0, -1\nbnez t0, 1b" : : : "t0");
    CYCLET_END("loop");
    CHECK_EQUAL(check_get("alternate", "branches").total, 200);
    CHECK_WITHIN(check_get("alternate", "branch-misses").total, 48, 108);
    CHECK_EQUAL(check_get("loop", "branches").total, 200);
    CHECK_WITHIN(check_get("loop", "branch-misses").total, 0, 8);
}

__attribute__((naked, aligned(4))) static void skip_ecall(void)
{
    __asm__("csrr t0, mepc\naddi t0, t0, 4\ncsrw mepc, t0\nmret");
}

static void exceptions_and_their_returns_are_exact(void)
{
    uintptr_t vectors;

    __asm__ __volatile__("csrrw %0, mtvec, %1" : "=r"(vectors) : "r"(skip_ecall));
    CYCLET_BEGIN("ecalls");
    __asm__ __volatile__("ecall\necall\necall" : : : "t0");
    CYCLET_END("ecalls");
    __asm__ __volatile__("csrw mtvec, %0" : : "r"(vectors));
    CHECK_EQUAL(check_get("ecalls", "exceptions").total, 3);
    CHECK_EQUAL(check_get("ecalls", "exception-ret").total, 3);
}

static void a_counter_that_is_zeroed_is_flagged(void)
{
    CYCLET_BEGIN("zeroed");
    __asm__ __volatile__("csrw 0xb07, zero");
    CYCLET_END("zeroed");
    CHECK_EQUAL(check_get("zeroed", "loads").flags, CYCLET_FLAG_STOPPED);
    CHECK_EQUAL(check_get("zeroed", "branches").flags, 0);
}

int main(void)
{
    CHECK_EQUAL(cyclet_start("loads,l1d-misses,l1i-misses,branches,branch-misses,call,ret,"
                             "exceptions,exception-ret",
                             memory, sizeof memory),
                0);
    RUN(each_cold_line_misses_once);
    RUN(calls_returns_and_jumps_are_exact);
    RUN(a_branch_that_alternates_is_mispredicted_and_a_loop_is_not);
    RUN(exceptions_and_their_returns_are_exact);
    RUN(a_counter_that_is_zeroed_is_flagged);
    return check_status();
}
