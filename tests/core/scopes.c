/* A scope's end ends that scope, or the region is flagged. */
#include <alloca.h>
#include <cyclet/trace.h>
#include <ucontext.h>

#include "test.h"

#define ROUTINES 3

static ucontext_t scheduler, routines[ROUTINES];
static unsigned running;
static bool with_timeline;

static void work_and_yield(unsigned steps)
{
    fake_run(steps);
    assert_ok(swapcontext(&routines[running], &scheduler));
    fake_run(steps);
}

static void in_a_scope(void)
{
    CYCLET_SCOPE("job");
    work_and_yield(10);
}

static void in_another_scope(void)
{
    CYCLET_SCOPE("other");
    work_and_yield(100);
}

static void in_a_copied_scope(void)
{
    char name[] = "job";

    CYCLET_SCOPE(name);
    work_and_yield(10);
}

static void between_marks(void)
{
    CYCLET_BEGIN("job");
    work_and_yield(10);
    CYCLET_END("job");
}

static void twice(void)
{
    in_a_scope();
    in_a_scope();
}

static void under_another_scope(void)
{
    CYCLET_SCOPE("other");
    in_a_scope();
}

/* Each digit of `turns` runs that coroutine until it yields or returns. */
static void take_turns(void (*first)(void), void (*others)(void), const char *turns)
{
    static char stacks[ROUTINES][1 << 17];
    static uint64_t ring[512];

    test_case("%s", turns);
    start("cycles");
    if (with_timeline)
        assert_ok(cyclet_trace_start(ring, sizeof ring));
    for (unsigned i = 0; i < ROUTINES; i++) {
        assert_ok(getcontext(&routines[i]));
        routines[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = sizeof stacks[i]};
        routines[i].uc_link = &scheduler;
        makecontext(&routines[i], i ? others : first, 0);
    }
    for (const char *volatile turn = turns; *turn; turn++) {
        running = (unsigned)(*turn - '0');
        assert_ok(swapcontext(&scheduler, &routines[running]));
    }
}

TEST(coroutines_that_cross_two_scopes_leave_one_right_and_the_other_flagged)
{
    take_turns(in_a_scope, in_another_scope, "0101");
    assert_equal(cycles("job").total, 10 + 100 + 10);
    assert_equal(cycles("job").flags, SCOPE_FLAGS);
    assert_true(cycles("other").flags & CYCLET_FLAG_UNBALANCED);
}

TEST(coroutines_that_cross_scopes_of_one_name_are_not_taken_for_recursion)
{
    static const struct {
        void (*first)(void), (*others)(void);
        const char *turns;
    } scenes[] = {
        {in_a_scope, in_a_scope, "0101"},          {in_a_scope, in_a_scope, "012012"},
        {in_a_scope, in_a_scope, "012102"},        {in_a_copied_scope, in_a_copied_scope, "0101"},
        {between_marks, between_marks, "0101"},    {twice, in_a_scope, "01001"},
        {in_a_scope, under_another_scope, "0101"},
    };

    for (unsigned round = 0; round < 2 * COUNT(scenes); round++) {
        unsigned i = round / 2;

        with_timeline = round % 2;
        take_turns(scenes[i].first, scenes[i].others, scenes[i].turns);
        test_case("scene %u, timeline %d", i, with_timeline);
        assert_equal(cycles("job").flags & CYCLET_FLAG_UNBALANCED, CYCLET_FLAG_UNBALANCED);
    }
    with_timeline = false;
}

static void descend_with_an_array(unsigned levels)
{
    CYCLET_SCOPE("deep");
    volatile char *array = alloca((size_t)16 * (1 + random_below(40)));

    *array = 0;
    fake_run(1);
    for (unsigned branch = 0; levels && branch < 2; branch++)
        descend_with_an_array(levels - 1);
}

TEST(recursion_whose_stack_grows_inside_the_scope_is_not_taken_for_coroutines)
{
    start("cycles");
    descend_with_an_array(11);
    assert_equal(cycles("deep").total, 4095);
    assert_equal(cycles("deep").flags, SCOPE_FLAGS);
}

#ifndef __clang__ /* which refuses the jump; GCC at most warns of it */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
__attribute__((noinline)) static void jump_in(const char *name, bool past_the_scope)
{
    if (past_the_scope)
        goto inside;
    {
        CYCLET_SCOPE(name);
    inside:
        fake_run(1);
    }
}

__attribute__((noinline)) static void switch_in(unsigned choice)
{
    switch (choice) {
    case 0:;
        CYCLET_SCOPE("case");
        fake_run(1);
        break;
    default:
        fake_run(1);
    }
}

TEST(a_jump_past_a_scope_into_its_block_ends_no_other_scope)
{
    start("cycles");
    {
        CYCLET_SCOPE("outer");

        /* The first call leaves the open region's name where the second has its variable. */
        REPEAT(2)
        {
            jump_in("outer", repeat);
        }
        REPEAT(2)
        {
            switch_in(repeat);
        }
        fake_run(100);
    }
    assert_equal(cycles("outer").total, 104);
    assert_equal(cycles("outer").calls, 2);
    assert_false(cycles("outer").flags & CYCLET_FLAG_UNBALANCED);
    assert_equal(info().unbalanced, 2);
}
#endif
