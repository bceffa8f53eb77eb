/* Two harts. QEMU's counters also count the other hart's instructions, so wherever a count must be
 * exact, one hart sleeps while the other works. */
/* board: qemu-rv32 -Itests/rtos -DCYCLET_CONFIG_FILE=<harts.h> */
#include "hart_jobs.h"
#include "support.h"

#define ROUNDS 4000

static const char task[] = "mover";

static void join_in(void)
{
    CHECK_EQUAL(-cyclet_core_start(), 0);
    cyclet_task_switch(NULL, NULL);
}

static void start_both(void)
{
    start("instructions");
    cyclet_task_switch(NULL, NULL);
    on_hart(1, join_in);
}

static void nested(void)
{
    CYCLET_BEGIN("outer");
    NOPS(15);
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void each_hart_counts_exactly_and_the_results_add_up(void)
{
    start_both();
    for (unsigned i = 0; i < 3; i++) {
        nested();
        on_hart(1, nested);
    }
    CHECK_EQUAL(stats_of("outer").calls, 6);
    CHECK_EQUAL(stats_of("outer").total, 6 * 35);
    CHECK_EQUAL(stats_of("outer").flags, 0);
}

static void a_hart_that_has_not_joined_measures_nothing(void)
{
    start("instructions");
    on_hart(1, nested);
    nested();
    CHECK_EQUAL(stats_of("outer").calls, 1);
}

/* The switch is the handler's, as in a kernel, so the task's count has only what is written. */
#define SWITCH_TO(id) \
    CYCLET_ISR_BEGIN("switch"); \
    cyclet_task_switch(id, task); \
    CYCLET_ISR_END("switch")

static void first_part(void)
{
    SWITCH_TO(task);
    CYCLET_BEGIN("moved");
    NOPS(100);
    SWITCH_TO(NULL);
}

static void second_part(void)
{
    NOPS(500);
    SWITCH_TO(task);
    NOPS(50);
    CYCLET_END("moved");
    SWITCH_TO(NULL);
}

static void set_counter_far_ahead(void)
{
    CSR_WRITE(minstret, 900000000);
}

static void a_region_that_runs_100_on_one_hart_and_50_on_the_other_reads_150(void)
{
    on_hart(1, set_counter_far_ahead);
    start_both();
    first_part();
    on_hart(1, second_part);
    on_hart(1, first_part);
    second_part();
    CHECK_EQUAL(stats_of("moved").calls, 2);
    CHECK_EQUAL(stats_of("moved").min, 150);
    CHECK_EQUAL(stats_of("moved").max, 150);
    CHECK_EQUAL(stats_of("moved").flags, 0);
    CHECK_EQUAL(elapsed_of("moved").interruptions, 2);
    CHECK_EQUAL(elapsed_of("moved").flags, CYCLET_FLAG_PARTIAL);
    CHECK_EQUAL(load_of(task, NULL, CYCLET_SINCE_START).count, 300);
}

/* QEMU changes hart whenever a timer is due, so a near one makes the harts take short turns. */
static void hurry(unsigned hart, unsigned round)
{
    MTIMECMP[2 * hart + 1] = 0;
    MTIMECMP[2 * hart] = MTIME[0] + 2 + round % 7;
}

void harts_relax(void)
{
    if (MTIMECMP[0] < MTIME[0])
        hurry(0, 0);
}

static void churn(unsigned hart)
{
    static char ids[2][16];
    char name[] = {(char)('0' + hart), 'a', '\0'};

    for (unsigned i = 0; i < ROUNDS / 20; i++) {
        name[1] = (char)('a' + i % 16);
        cyclet_task_switch(&ids[hart][i % 16], name);
        for (unsigned j = 0; j < 20; j++) {
            hurry(hart, i + j);
            nested();
        }
        if (!hart)
            CHECK(stats_of("inner").calls >= UINT64_C(20) * (i + 1));
        hurry(hart, i);
        cyclet_task_exit(&ids[hart][i % 16]);
    }
}

static void churn_on_1(void)
{
    churn(1);
}

static void harts_that_create_measure_and_delete_at_once_lose_no_call(void)
{
    start_both();
    set_off(1, churn_on_1);
    churn(0);
    sleep_until_woken(0);
    CHECK_EQUAL(stats_of("outer").calls, 2 * ROUNDS);
    CHECK_EQUAL(stats_of("inner").calls, 2 * ROUNDS);
    CHECK_EQUAL(stats_of("inner").min, 20);
    CHECK(stats_of("inner").max > 20); /* or the harts never overlapped */
    CHECK_EQUAL(stats_of("inner").flags, 0);
    CHECK_EQUAL(info().unbalanced + info().lost, 0);
}

int main(void)
{
    RUN(each_hart_counts_exactly_and_the_results_add_up);
    RUN(a_hart_that_has_not_joined_measures_nothing);
    RUN(a_region_that_runs_100_on_one_hart_and_50_on_the_other_reads_150);
    RUN(harts_that_create_measure_and_delete_at_once_lose_no_call);
    return check_status();
}
