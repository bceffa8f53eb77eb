/* The lock as BASEPRI, with an interrupt on either side of its ceiling. */
/* board: model-m55 -Itests/rtos -DCYCLET_CONFIG_FILE=<basepri.h> */
#include <model.h>

#include "support.h"

/* Source: CMSIS, NVIC->IPR. */
#define PRIORITY (((volatile uint8_t *)0xe000e400U)[MODEL_INJECTED - MODEL_IRQ_0])

#define IT_BLOCK 4 /* the model lets one finish */

static volatile uint32_t taken_at;

static void note_time(void)
{
    taken_at = (uint32_t)model_total(MODEL_INSTRUCTIONS);
}

static void marked(void)
{
    note_time();
    CYCLET_ISR_BEGIN("irq");
    NOPS(9);
    CYCLET_ISR_END("irq");
}

static void scenario(void)
{
    CYCLET_BEGIN("outer");
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    cyclet_task_switch("task", "task");
    cyclet_task_switch(NULL, NULL);
    CYCLET_END("outer");
}

/* Raises the interrupt after every instruction in turn, and returns the longest that it waited. */
static uint32_t longest_wait(uint8_t priority, model_handler handler)
{
    uint32_t least = UINT32_MAX, most = 0;

    PRIORITY = priority;
    start("instructions");
    scenario();
    for (uint32_t after = 0;; after++) {
        taken_at = 0;
        uint32_t armed_at = (uint32_t)model_total(MODEL_INSTRUCTIONS);
        model_interrupt_after(after, handler);
        scenario();
        model_interrupt_after(0, NULL);
        if (!taken_at)
            return most - least;

        uint32_t delay = taken_at - armed_at - after;
        least = delay < least ? delay : least;
        most = delay > most ? delay : most;
    }
}

static void an_interrupt_above_the_ceiling_never_waits_and_corrupts_nothing(void)
{
    CHECK_WITHIN(longest_wait(0, note_time), 0, IT_BLOCK);
    CHECK(stats_of("inner").calls > 500);
    CHECK_EQUAL(stats_of("inner").calls, stats_of("outer").calls);
    CHECK_EQUAL(stats_of("inner").min, 20);
    CHECK_WITHIN(stats_of("inner").max, 21, 20 + 30);
    CHECK_EQUAL(stats_of("inner").flags, 0);
}

static void one_at_the_ceiling_waits_and_may_measure(void)
{
    CHECK(longest_wait(CEILING, marked) > 30);
    CHECK_EQUAL(stats_of("irq").min, 9);
    CHECK_EQUAL(stats_of("irq").max, 9);
    CHECK_EQUAL(stats_of("inner").min, 20);
    CHECK_WITHIN(stats_of("inner").max, 21, 20 + 30);
    CHECK_EQUAL(info().unbalanced, 0);
}

#define SET_CONTROL(value) __asm__ volatile("msr control, %0\nisb" : : "r"(value) : "memory")
#define SVC() __asm__ volatile("svc 0" ::: "memory")

static void begin_for_the_task(void)
{
    CYCLET_BEGIN("unprivileged");
}

static void end_for_the_task(void)
{
    CYCLET_END("unprivileged");
    SET_CONTROL(0);
}

#define UNPRIVILEGED(nops) \
    model_vector(MODEL_SVC, begin_for_the_task); \
    SET_CONTROL(1); \
    SVC(); \
    NOPS(nops); \
    end_by_svc()

__attribute__((noinline)) static void end_by_svc(void)
{
    model_vector(MODEL_SVC, end_for_the_task);
    SVC();
}

static void an_unprivileged_task_can_mark_through_a_system_call(void)
{
    uint32_t overhead;

    start("instructions");
    UNPRIVILEGED(0);
    CHECK_EQUAL(-cyclet_get_overhead("instructions", &overhead), 0);
    overhead += (uint32_t)stats_of("unprivileged").last;
    CHECK_EQUAL(-cyclet_set_overhead("instructions", overhead), 0);
    UNPRIVILEGED(40);
    CHECK_EQUAL(stats_of("unprivileged").last, 40);
    CHECK_EQUAL(stats_of("unprivileged").flags, 0);
}

int main(void)
{
    RUN(an_interrupt_above_the_ceiling_never_waits_and_corrupts_nothing);
    RUN(one_at_the_ceiling_waits_and_may_measure);
    RUN(an_unprivileged_task_can_mark_through_a_system_call);
    return check_status();
}
