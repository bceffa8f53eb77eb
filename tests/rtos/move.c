/* A task that is moved to another core after every instruction of its marks in turn, which real
 * harts cannot be made to do. */
/* board: model-m55 -Itests/rtos -DCYCLET_CONFIG_FILE=<two_cores.h> */
#include <model.h>

#include "support.h"

volatile unsigned played_core;

static const char task[] = "task";
static volatile unsigned moves;

static void move(void)
{
    CYCLET_ISR_BEGIN("switch");
    cyclet_task_switch(NULL, NULL);
    CYCLET_ISR_END("switch");
    played_core ^= 1;
    moves++;
    CYCLET_ISR_BEGIN("switch");
    cyclet_task_switch(task, task);
    CYCLET_ISR_END("switch");
}

__attribute__((noinline)) static void nested(void)
{
    CYCLET_BEGIN("outer");
    NOPS(15);
    CYCLET_BEGIN("inner");
    NOPS(20);
    CYCLET_END("inner");
    CYCLET_END("outer");
}

static void sweep(bool first_calls)
{
    uint64_t unseen = 0;

    played_core = 0;
    start("instructions");
    cyclet_task_switch(NULL, NULL);
    played_core = 1;
    CHECK_EQUAL(-cyclet_core_start(), 0);
    cyclet_task_switch(task, task);
    nested();
    for (moves = 0;;) {
        unsigned after = moves;

        if (first_calls)
            CHECK_EQUAL(-cyclet_remove("outer"), 0);
        model_interrupt_after(after, move);
        nested();
        model_interrupt_after(0, NULL);
        if (moves == after)
            break;

        struct cyclet_stats outer = stats_of("outer"), inner = stats_of("inner");
        if (!unseen)
            unseen = outer.last - 35;
        if (!(CHECK(outer.last == 35 || outer.last == 35 + unseen) &&
              CHECK(inner.last == 20 || inner.last == outer.last - 15) &&
              CHECK_EQUAL(outer.calls, first_calls ? 1 : after + 2) &&
              CHECK_EQUAL(outer.flags | inner.flags, 0)))
            return;
    }
    CHECK(moves > 100);
    CHECK_WITHIN(unseen, 1, 12);
    CHECK_EQUAL(load_of(task, NULL, CYCLET_SINCE_START).runs, moves + 1);
    CHECK_EQUAL(info().unbalanced + info().lost, 0);
}

static void a_task_may_move_anywhere_in_its_marks(void)
{
    sweep(false);
}

static void a_task_may_move_anywhere_in_the_marks_of_first_calls(void)
{
    sweep(true);
}

int main(void)
{
    model_polling = 0;
    RUN(a_task_may_move_anywhere_in_its_marks);
    RUN(a_task_may_move_anywhere_in_the_marks_of_first_calls);
    return check_status();
}
