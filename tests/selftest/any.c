/* On every board. MUST_COUNT is as in the conformance suite. */
/* board: mor1kx -DMUST_COUNT=cycles */
#include "../../src/session/session.h"
#include "report.h"

#define TEXT_(...) #__VA_ARGS__
#define TEXT(...) TEXT_(__VA_ARGS__)

static uint64_t memory[2048];

static void cycles_are_plausible_and_all_else_that_the_board_must_count_is_exact(void)
{
    for (unsigned i = 0; i < sizeof report_scratch; i += 32)
        report_scratch[i] = (unsigned char)(i >> 12 | 0x40);

    int contradictions = report_make(NULL);
    CHECK_EQUAL(contradictions, report_count(" !", "the table"));
    CHECK_EQUAL(report_count("cyclet", "self-test on"), 1);
    CHECK_WITHIN(report_widest(), 70, 80);
    for (unsigned i = 0; i < sizeof report_scratch; i += 32)
        CHECK_EQUAL(report_scratch[i], i >> 12 | 0x40);

    CHECK_EQUAL(-cyclet_start(TEXT(MUST_COUNT), memory, sizeof memory), 0);
    for (unsigned i = 0; i < cyclet_plan.event_count; i++) {
        const struct cyclet_event *event = &cyclet_plan.events[i];
        const char *name = cyclet_own_name(cyclet_cpu_names(&cyclet_session.target), event->id);

        CHECK(report_count(name, event->portable == CYCLET_CYCLES ? " plausible " : " exact "));
        CHECK_EQUAL(report_count(name, " dead ") + report_count(name, " wrong "), 0);
    }
    cyclet_stop();
}

static void regions_count_afterwards_and_keep_the_self_test_out_meanwhile(void)
{
    CHECK_EQUAL(-cyclet_start("cycles", memory, sizeof memory), 0);
    CYCLET_BEGIN("r");
    CHECK(report_make(NULL) == CYCLET_ERR_BUSY);
    for (volatile unsigned i = 0; i < 100; i++)
        continue;
    CYCLET_END("r");
    CHECK(check_get("r", "cycles").total > 0);
    CHECK_EQUAL(report_widest(), 0);
    cyclet_stop();
}

static void idle(void)
{
}

static void bad_arguments_are_refused_before_anything_is_written(void)
{
    static const struct cyclet_workload misspelt[] = {{"cylces", idle}, {NULL, NULL}};
    static const struct cyclet_workload codeless[] = {{"cycles", NULL}, {NULL, NULL}};

    CHECK(cyclet_selftest(NULL, NULL, NULL, 0, NULL) == CYCLET_ERR_ARGUMENT);
    CHECK(cyclet_selftest(check_sink, NULL, NULL, 1, NULL) == CYCLET_ERR_ARGUMENT);
    CHECK(report_make(codeless) == CYCLET_ERR_ARGUMENT);
    CHECK(report_make(misspelt) == CYCLET_ERR_UNKNOWN);
    CHECK_EQUAL(report_widest(), 0);
    check_sink(NULL, cyclet_error(), cyclet_length(cyclet_error()));
    CHECK(check_heard("cylces"));
}

int main(void)
{
    RUN(cycles_are_plausible_and_all_else_that_the_board_must_count_is_exact);
    RUN(regions_count_afterwards_and_keep_the_self_test_out_meanwhile);
    RUN(bad_arguments_are_refused_before_anything_is_written);
    return check_status();
}
