/* Events with a mode filter, and marks that run in another mode than the start did. */
/* board: model-74k */
#include "check.h"

#define APART __attribute__((noinline))

/* Calls the function in user mode, from where it may reach the counters. */
#if defined(__mips__)
APART static void in_user_mode(void (*function)(void))
{
    const uint32_t cp0_usable = UINT32_C(1) << 28, user = 0x10;
    uint32_t status;

    __asm__ __volatile__("mfc0 %0, $12" : "=r"(status));
    __asm__ __volatile__("mtc0 %0, $12" : : "r"(status | cp0_usable | user) : "memory");
    function();
    __asm__ __volatile__("mtc0 %0, $12" : : "r"(status) : "memory");
}
#else
void in_user_mode(void (*function)(void));
__asm__(".pushsection .text.in_user_mode, \"ax\"\n.globl in_user_mode\n"
        ".type in_user_mode, %function\nin_user_mode:\n"
#ifdef __aarch64__
        "mrs x1, vbar_el1\nmrs x2, daif\nstp x1, x2, [sp, -32]!\nstr x30, [sp, 16]\n"
        "msr daifset, 3\nadr x1, 2f\nmsr vbar_el1, x1\n"
        "mov x1, 1\nmsr pmuserenr_el0, x1\n"
        "mrs x1, sctlr_el1\norr x1, x1, 1 << 9\nmsr sctlr_el1, x1\n" /* UMA: EL0 may mask */
        "mov x1, sp\nmsr sp_el0, x1\nadr x1, 1f\nmsr elr_el1, x1\nmov x1, 0x3c0\nmsr spsr_el1, x1\n"
        "eret\n1: blr x0\nsvc 0\n"
        ".balign 2048\n2: .skip 0x400\n"
        "ldr x30, [sp, 16]\nldp x1, x2, [sp], 32\nmsr vbar_el1, x1\nmsr daif, x2\nret\n"
#else
        "mrc p15, 0, r1, c12, c0, 0\nmrs r2, cpsr\npush {r1-r3, lr}\n"
        "cpsid i\nadr r1, 2f\nmcr p15, 0, r1, c12, c0, 0\n"
        "mov r1, #1\nmcr p15, 0, r1, c9, c14, 0\n" /* PMUSERENR */
        "mov r1, #0xd0\nmsr spsr_cxsf, r1\nmov r1, sp\nadr lr, 1f\nmovs pc, lr\n"
        "1: mov sp, r1\nblx r0\nsvc 0\n"
        ".balign 32\n2: .skip 8\n"
        "pop {r1-r3, lr}\nmcr p15, 0, r1, c12, c0, 0\nmsr cpsr_c, r2\nbx lr\n"
#endif
        ".popsection");
#endif

static uint64_t memory[2048];

static void start(const char *events)
{
    CHECK_EQUAL(cyclet_start(events, memory, sizeof memory), 0);
}

static void check_figure(const char *region, const char *event, uint64_t each_call)
{
    struct cyclet_stats stats = check_get(region, event);

    CHECK_EQUAL(stats.min, each_call);
    CHECK_EQUAL(stats.max, each_call);
    CHECK_EQUAL(stats.flags, 0);
}

APART static void nops(void)
{
    CYCLET_BEGIN("outer");
    NOPS(20);
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void start_for_each_mode(void)
{
    start("instructions:u,instructions:k");
}

static void check_nops(const char *counted, const char *left_out)
{
    check_figure("inner", counted, 20);
    check_figure("outer", counted, 40);
    check_figure("outer", left_out, 0);
}

static void started_in_kernel_mode_20_nops_in_user_mode_read_20(void)
{
    start_for_each_mode();
    in_user_mode(nops);
    in_user_mode(nops);
    check_nops("instructions:u", "instructions:k");
}

static void they_read_20_in_kernel_mode_too(void)
{
    start_for_each_mode();
    nops();
    nops();
    check_nops("instructions:k", "instructions:u");
}

APART static void no_poll(void)
{
    NOPS(30);
}

APART static void poll(void)
{
    cyclet_poll();
    NOPS(30);
}

APART static void visit(void (*function)(void))
{
    CYCLET_FORGET(function);
    CYCLET_BEGIN("visit");
    in_user_mode(function);
    CYCLET_END("visit");
}

static void a_poll_in_another_mode_changes_nothing(void)
{
    start_for_each_mode();
    visit(no_poll);
    visit(poll);
    check_figure("visit", "instructions:k", check_get("visit", "instructions:k").last);

    /* A function that polls has a few instructions more to enter and leave by. */
    struct cyclet_stats user = check_get("visit", "instructions:u");
    CHECK_WITHIN(user.max - user.min, 0, 4);
    CHECK_WITHIN(user.min, 30, 45);
    CHECK_EQUAL(user.flags, 0);
}

APART static void end_crossing(void)
{
    CYCLET_END("crossing");
}

static void a_region_that_ends_in_another_mode_is_flagged(void)
{
    start("instructions:u,instructions");
    CYCLET_BEGIN("crossing");
    in_user_mode(end_crossing);
    CHECK_EQUAL(check_get("crossing", "instructions:u").flags, CYCLET_FLAG_APPROXIMATE);
    CHECK_EQUAL(check_get("crossing", "instructions").flags, 0);
}

int main(void)
{
    RUN(started_in_kernel_mode_20_nops_in_user_mode_read_20);
    RUN(they_read_20_in_kernel_mode_too);
    RUN(a_poll_in_another_mode_changes_nothing);
    RUN(a_region_that_ends_in_another_mode_is_flagged);
    return check_status();
}
