/* The self-test on a port that programs the wrong event. */
/* board: mor1kx */
#include <cyclet/port.h>

#include "../or1k/support.h"
#include "report.h"

#define LOAD 0x10U
#define STORE 0x20U
#define BRANCH_STALL 0x800U

static void wrong_events_a_dead_counter_and_a_live_event_listed_as_dead_are_all_found(void)
{
    CHECK_EQUAL(report_make(NULL), 4);
    CHECK_EQUAL(report_count("STORE", " 0 0x20 wrong 0 100 1 0 "), 1);
    CHECK_EQUAL(report_count("LOAD", " 0 0x10 exact "), 1);
    CHECK_EQUAL(report_count("LOAD", " 5 0x10 dead "), 1);
    CHECK_EQUAL(report_count("LOAD_STORE", " 5 0x30 dead "), 1);
    CHECK_EQUAL(report_count("BRANCH_STALL", " plausible "), 1);
    CHECK_EQUAL(report_count(" !", "the table has it as dead"), 1);
}

int main(void)
{
    RUN(wrong_events_a_dead_counter_and_a_live_event_listed_as_dead_are_all_found);
    return check_status();
}

static void miswire(uint32_t spr, uint32_t value)
{
    uint32_t modes = value & 0xc;

    if (spr == SPR_PCMR(5))
        value = 0;
    else if (value == (STORE | modes))
        value = LOAD | modes;
    else if (value == (BRANCH_STALL | modes))
        value = 0x80 | modes; /* cache misses, which only the mixed code has */
    spr_set(spr, value);
}

#define cyclet_or1k_set miswire
#include "../../ports/or1k/port.c" /* NOLINT(bugprone-suspicious-include) */
