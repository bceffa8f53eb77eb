/* The self-test tells which of Marvell's two tables a Kirkwood follows. */
/* board: model-feroceon */
#include <model.h>

#include "report.h"

#define RIVAL " with the code of pj1"

static void where_the_hal_is_right_its_cells_are_confirmed(void)
{
    model_variant(MODEL_KIRKWOOD, 4, 0);
    CHECK(report_make(NULL) >= 0);
    CHECK_EQUAL(report_count("DATA_READ_ACCESS", " 0 0x20001 exact "), 1);
    CHECK_EQUAL(report_count("DATA_READ_ACCESS", " 1 0x8001 exact "), 1);
    CHECK_EQUAL(report_count("DATA_WRITE_ACCESS", " 0 0x10001 exact "), 1);
    CHECK_EQUAL(report_count("DATA_WRITE_ACCESS", " 3 0x40001 exact "), 1);
    CHECK_EQUAL(report_count("BRANCH_PREDICT_COUNT", " plausible 0 0 0 99 "), 1);
    CHECK_EQUAL(report_count(RIVAL, ""), 0);
}

static void where_the_hal_is_wrong_the_codes_of_the_pj1_are_found_to_count(void)
{
    model_variant(MODEL_KIRKWOOD, 4, MODEL_PJ1_CELLS);
    CHECK(report_make(NULL) >= 4);
    CHECK_EQUAL(report_count("DATA_READ_ACCESS", " dead "), 2);
    CHECK_EQUAL(report_count("DATA_WRITE_ACCESS", " dead "), 2);
    CHECK_EQUAL(report_count(" it counts exactly like", "loads"), 1);
    CHECK_EQUAL(report_count(RIVAL, " 0 0x80001 exact "), 1);
    CHECK_EQUAL(report_count(RIVAL, " 1 0x10001 exact "), 1);
    CHECK_EQUAL(report_count(RIVAL, " 0 0x40001 exact "), 1);
    CHECK_EQUAL(report_count(RIVAL, " 3 0x400001 exact "), 1);
    CHECK_EQUAL(report_count(RIVAL, " 0 0x2000001 plausible 0 0 0 99 "), 1);
    CHECK_EQUAL(report_count(RIVAL, ""), 5);
}

static void a_chip_with_no_counters_is_an_error_and_each_event_says_why(void)
{
    model_variant(MODEL_UNKNOWN_ARM, 0, 0);
    CHECK(report_make(NULL) == CYCLET_ERR_UNAVAILABLE);
    CHECK_EQUAL(report_count("CYCLES", "untested: the main ID"), 1);
    CHECK_EQUAL(report_count("INSTRUCTIONS", "untested: likewise"), 1);
}

int main(void)
{
    RUN(where_the_hal_is_right_its_cells_are_confirmed);
    RUN(where_the_hal_is_wrong_the_codes_of_the_pj1_are_found_to_count);
    RUN(a_chip_with_no_counters_is_an_error_and_each_event_says_why);
    return check_status();
}
